//! What the steps that are under way have to remember.

use std::ops::Range;

use super::step::Pc;
use crate::Object;
use crate::values::time::{Nanos, Span};

/// The place of a word in a [`Run`]. Lowering gives each step its own, and tells what they mean.
pub(crate) type Slot = u32;

/// An instance's slots, and after them the [items](super::items) of its loops.
///
/// They are plain words in one piece, as a game may have many thousands of instances.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run(pub(super) Box<[u64]>);

/// Room that is not in use does not count.
impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        let used = |run: &Self| run.0.iter().rposition(|it| *it != 0).map_or(0, |last| last + 1);
        self.0[..used(self)] == other.0[..used(other)]
    }
}

/// How far a span has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    pub elapsed: Nanos,
    pub span: Span,
}

impl Timer {
    pub const SLOTS: Slot = 2;
    const UNSET: Self = Self { elapsed: 0, span: Span(0) };
}

/// An effect that has answered that it is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Acting {
    pub target: Object,
    pub ticket: u64,
}

impl Acting {
    pub const SLOTS: Slot = 2;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunningEffect {
    /// An index into the program's effects.
    pub effect: usize,
    pub acting: Acting,
}

/// In a thread's slot, for an action that has ended while others beside it go on.
const ENDED: u64 = u64::MAX;

impl Run {
    pub fn new(slots: Slot) -> Self {
        Self(vec![0; slots as usize].into())
    }

    /// Makes sure of this many words, taking no more room than that.
    #[inline]
    pub fn reserve(&mut self, words: usize) {
        if self.0.len() < words {
            self.grow(words);
        }
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.0 = self.0.iter().copied().chain(std::iter::repeat(0)).take(words).collect();
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> u64 {
        self.0[slot as usize]
    }

    /// An instance that has never started has no slots yet.
    pub fn get_if_reserved(&self, slot: Slot) -> Option<u64> {
        self.0.get(slot as usize).copied()
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, word: u64) {
        self.0[slot as usize] = word;
    }

    #[inline]
    pub fn take(&mut self, slot: Slot) -> u64 {
        std::mem::take(&mut self.0[slot as usize])
    }

    #[inline]
    fn pair(&self, slot: Slot) -> [u64; 2] {
        let words = &self.0[slot as usize..slot as usize + 2];
        [words[0], words[1]]
    }

    #[inline]
    fn set_pair(&mut self, slot: Slot, words: [u64; 2]) {
        self.0[slot as usize..slot as usize + 2].copy_from_slice(&words);
    }

    #[inline]
    pub fn timer(&self, slot: Slot) -> Timer {
        let [elapsed, span] = self.pair(slot);
        Timer { elapsed, span: Span(span) }
    }

    /// Lets time pass for a timer, unless that would end it. Returns whether it has.
    #[inline(always)]
    pub fn add_time_short_of_end(&mut self, slot: Slot, time: Nanos) -> bool {
        let [elapsed, span] = &mut self.0[slot as usize..slot as usize + 2] else { return false };
        let later = elapsed.saturating_add(time);
        let goes_on = !Span(*span).is_over(later);
        if goes_on {
            *elapsed = later;
        }
        goes_on
    }

    #[inline]
    pub fn timer_if_set(&self, slot: Slot) -> Option<Timer> {
        Some(self.timer(slot)).filter(|it| *it != Timer::UNSET)
    }

    #[inline]
    pub fn set_timer(&mut self, slot: Slot, timer: Option<Timer>) {
        let Timer { elapsed, span } = timer.unwrap_or(Timer::UNSET);
        self.set_pair(slot, [elapsed, span.0]);
    }

    #[inline]
    pub fn acting(&self, slot: Slot) -> Acting {
        let [target, ticket] = self.pair(slot);
        Acting { target: Object(target), ticket }
    }

    #[inline]
    pub fn set_acting(&mut self, slot: Slot, acting: Option<Acting>) {
        self.set_pair(slot, acting.map_or([0, 0], |it| [it.target.0, it.ticket]));
    }

    /// The step that a thread is running. None runs step 0, as the step that starts it comes first.
    #[inline]
    pub fn thread(&self, slot: Slot) -> Option<Pc> {
        Pc::try_from(self.get(slot)).ok().filter(|at| *at != 0)
    }

    #[inline]
    pub fn set_thread(&mut self, slot: Slot, at: Option<Pc>) {
        self.set(slot, at.map_or(0, u64::from));
    }

    pub fn has_thread_ended(&self, slot: Slot) -> bool {
        self.get(slot) == ENDED
    }

    pub fn end_thread(&mut self, slot: Slot) {
        self.set(slot, ENDED);
    }

    /// Forgets all that these slots hold. `fixed` is the number of all slots.
    pub fn clear(&mut self, slots: Range<Slot>, fixed: Slot) {
        while let Some(slot) = self.first_loop_in(&slots, fixed) {
            self.end_loop(slot, fixed);
        }
        self.0[slots.start as usize..slots.end as usize].fill(0);
    }
}
