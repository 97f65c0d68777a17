//! The signals of one tick that have made an instance act. They are forgotten when the tick is over.

use std::num::NonZeroU32;

use super::Memory;
use crate::{Name, Signals};

/// Most instances use at most one signal in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FirstUsed {
    /// The low half of the tick's number.
    tick: u32,
    /// Its position among the present signals, counted from 1.
    number: Option<NonZeroU32>,
}

/// Those after the first.
#[derive(Clone, Debug, Default)]
pub(super) struct MoreUsed {
    /// Among the present signals, sorted.
    positions: Vec<usize>,
    /// Sorted by name.
    counts: Vec<(Name, usize)>,
}

impl MoreUsed {
    pub const NONE: Self = Self { positions: Vec::new(), counts: Vec::new() };

    fn add(&mut self, position: usize, name: Name) {
        self.positions.insert(self.positions.partition_point(|it| *it < position), position);
        match self.find(name) {
            Ok(at) => self.counts[at].1 += 1,
            Err(at) => self.counts.insert(at, (name, 1)),
        }
    }

    fn find(&self, name: Name) -> Result<usize, usize> {
        self.counts.binary_search_by_key(&name, |it| it.0)
    }
}

impl Memory {
    #[inline]
    fn first_used(&self, signals: &Signals) -> Option<usize> {
        let number =
            self.first_used.number.filter(|_| self.first_used.tick == signals.tick as u32)?;
        Some(number.get() as usize - 1)
    }

    pub fn has_used(&self, position: usize, signals: &Signals) -> bool {
        self.first_used(signals).is_some_and(|first| {
            first == position || self.extras.get().used.positions.binary_search(&position).is_ok()
        })
    }

    #[inline]
    pub fn count_used(&self, name: Name, signals: &Signals) -> usize {
        let Some(first) = signals.source(self.first_used(signals)) else { return 0 };
        let more = &self.extras.get().used;
        usize::from(first.name == name) + more.find(name).map_or(0, |at| more.counts[at].1)
    }

    pub fn use_signal(&mut self, position: usize, signals: &Signals) {
        let Some(signal) = signals.present().get(position) else { return };
        if self.first_used(signals).is_some() {
            return self.extras.grow().used.add(position, signal.name);
        }
        if let Some(extras) = self.extras.existing() {
            extras.used.positions.clear();
            extras.used.counts.clear();
        }
        let number = u32::try_from(position + 1).ok().and_then(NonZeroU32::new);
        *self.first_used = FirstUsed { tick: signals.tick as u32, number };
    }

    #[inline]
    pub fn forget_used_signals(&mut self) {
        self.first_used.number = None;
    }
}
