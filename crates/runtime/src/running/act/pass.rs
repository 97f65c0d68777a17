//! The time that steps get, and hand on to one another.

use super::Run;
use super::evaluator::At;
use crate::evaluation::situation::Scope;
use crate::values::time::Nanos;

/// One block's turn on one tick.
pub(crate) struct Pass<'a> {
    pub run: &'a mut Run,
    pub scope: &'a Scope<'a>,
    /// The time that no step has spent yet.
    pub time: Nanos,
    /// Whether `time` is what a span has left over in this tick.
    pub is_leftover: bool,
    /// How much earlier than the ticks allow the next action should have started.
    pub head_start: Nanos,
    /// Nothing may last.
    pub is_instant: bool,
}

impl<'a> Pass<'a> {
    /// For actions that go on, or that start a tick after a span has left `head_start` over.
    #[inline]
    pub fn of_tick(run: &'a mut Run, scope: &'a Scope, elapsed: Nanos, head_start: Nanos) -> Self {
        let time = elapsed.saturating_add(head_start);
        Self { run, scope, time, is_leftover: false, head_start, is_instant: false }
    }

    /// For actions that start in the tick in which a span has left `time` over.
    #[inline]
    pub fn of_leftover(run: &'a mut Run, scope: &'a Scope, time: Nanos) -> Self {
        Self { run, scope, time, is_leftover: true, head_start: time, is_instant: false }
    }

    #[inline]
    pub fn instant(run: &'a mut Run, scope: &'a Scope, head_start: Nanos) -> Self {
        Self { run, scope, time: 0, is_leftover: false, head_start, is_instant: true }
    }

    /// What the steps so far hand on.
    #[inline]
    pub fn leftover(&self) -> Nanos {
        if self.is_leftover { self.time } else { 0 }
    }

    #[inline]
    pub(super) fn at(&self) -> At<'_> {
        At { scope: self.scope, run: Some(self.run) }
    }
}
