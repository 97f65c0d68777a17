//! Notices a property that the game has bound but never answers, such as for a forgotten getter.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use crate::binding::lower::Symbols;
use crate::{Property, Type};

/// One object may simply lack a component, so it takes this many questions in vain.
const PATIENCE: u32 = 32;

/// Stands for the count of a property that has been answered or reported.
const SETTLED: u32 = u32::MAX;

/// The counts are atomic, as lists are evaluated through a shared reference.
#[derive(Debug)]
pub(super) struct Answers {
    /// For each of the program's properties.
    misses: Box<[AtomicU32]>,
    /// Has the bit of each property that is not settled. Properties share bits beyond the 64th.
    unsettled: AtomicU64,
    has_news: AtomicBool,
}

impl Answers {
    pub fn new(symbols: &Symbols) -> Self {
        Self::with_settled(symbols, |_| false)
    }

    /// For a reload: what has been answered or reported stays so.
    pub fn carried_over(&self, old: &Symbols, new: &Symbols) -> Self {
        let settled =
            old.properties.iter().zip(&self.misses).filter(|(_, it)| it.load(Relaxed) == SETTLED);
        let settled: HashSet<_> = settled.map(|(property, _)| property.signature()).collect();
        Self::with_settled(new, |property| settled.contains(&property.signature()))
    }

    fn with_settled(symbols: &Symbols, is_settled: impl Fn(&Property) -> bool) -> Self {
        let misses = symbols.properties.iter().enumerate().map(|(index, property)| {
            // No answer is also how the game says "no object", or leaves a variable to the runtime.
            let is_settled = property.value_type == Type::Object
                || symbols.variable_of(index).is_some()
                || is_settled(property);
            AtomicU32::new(if is_settled { SETTLED } else { 0 })
        });
        let answers =
            Self { misses: misses.collect(), unsettled: u64::MAX.into(), has_news: false.into() };
        (0..u64::BITS as usize).for_each(|bit| answers.update_bit(bit));
        answers
    }

    /// What a host checks before it takes the time to [note](Self::note) an answer.
    #[inline(always)]
    pub fn unsettled(&self) -> u64 {
        self.unsettled.load(Relaxed)
    }

    #[cold]
    pub fn note(&self, property: usize, has_value: bool) {
        let Some(misses) = self.misses.get(property) else { return };
        match misses.load(Relaxed) {
            SETTLED => {}
            _ if has_value => {
                misses.store(SETTLED, Relaxed);
                self.update_bit(property % u64::BITS as usize);
            }
            PATIENCE.. => self.has_news.store(true, Relaxed),
            count => _ = misses.compare_exchange(count, count + 1, Relaxed, Relaxed),
        }
    }

    fn update_bit(&self, bit: usize) {
        let mut sharing = self.misses.iter().skip(bit).step_by(u64::BITS as usize);
        if sharing.all(|it| it.load(Relaxed) == SETTLED) {
            self.unsettled.fetch_and(!(1 << bit), Relaxed);
        }
    }

    /// Tells of each property that has run out of patience, once.
    #[inline]
    pub fn report(&self, symbols: &Symbols, mut tell: impl FnMut(&str)) {
        if !self.has_news.load(Relaxed) {
            return;
        }
        self.has_news.store(false, Relaxed);
        for (property, misses) in symbols.properties.iter().zip(&self.misses) {
            if misses.compare_exchange(PATIENCE, SETTLED, Relaxed, Relaxed).is_ok() {
                tell(&property.signature());
            }
        }
    }
}
