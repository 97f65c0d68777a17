//! Counts the questions that a contender asks of its world.
//!
//! A world counts only if its `COUNTS` is true, so the one that is timed pays nothing for this.

use std::cell::Cell;

#[derive(Clone, Copy)]
pub enum Question {
    Ray,
    Read,
    Exists,
}

/// How often each [`Question`] was asked, in their order.
pub type Counts = [u64; 3];

thread_local! {
    static ASKED: Cell<Counts> = const { Cell::new([0; 3]) };
}

#[inline]
pub fn note<const COUNTS: bool>(question: Question) {
    if COUNTS {
        let mut asked = ASKED.get();
        asked[question as usize] += 1;
        ASKED.set(asked);
    }
}

/// Adds the questions of `work` to `counts`.
pub fn add_to<T>(counts: &mut Counts, work: impl FnOnce() -> T) -> T {
    ASKED.set(*counts);
    let outcome = work();
    *counts = ASKED.get();
    outcome
}
