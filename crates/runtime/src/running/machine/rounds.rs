//! The rounds in which a tick's transitions are tried: a plain one, and then one for each signal.

use smallvec::SmallVec;

use super::candidates::{self, Candidate};
use super::chart::{ROOT, StateIndex};
use super::driver::Driver;
use super::route::Firing;
use crate::evaluation::code::{Label, NTH_PASSES};
use crate::evaluation::situation::Scope;
use crate::running::act::Actor;
use crate::running::act::script::ListIndex;

/// A list that the plain round has tried, and the first signal that it names. Lists are numbered
/// by priority, so these come sorted.
type Tried = (ListIndex, usize);

/// Whether the plain round's results still stand.
#[derive(Clone, Copy)]
pub(super) enum PlainRound<'f, 'a> {
    /// Nothing has fired since. This transition, if any, has passed and waits for its signal's round.
    Current(Option<&'f Firing<'a>>),
    /// A transition has fired since, so its lists may now give other results.
    Outdated,
}

/// What schedules have already found out about the transitions, which are numbered by priority.
#[derive(Clone, Copy)]
pub(super) enum Known {
    /// Those before this one fail.
    FailBefore(usize),
    /// This is the first whose rows pass.
    Passes(usize),
}

impl Known {
    pub const NOTHING: Self = Self::FailBefore(0);

    /// From the outcome of a schedule's chain, and the number of that schedule's first transition.
    #[inline]
    pub fn passes(outcome: Label, first: usize) -> Self {
        Self::Passes(first + (outcome - NTH_PASSES) as usize)
    }
}

impl<'a, H: Actor> Driver<'a, H> {
    #[inline(never)]
    pub(super) fn try_transitions(&mut self, known: Known) {
        let mut tried = SmallVec::new();
        let Some(ref first) = self.first_to_pass(ROOT, known, &mut tried) else {
            if !tried.is_empty() {
                self.offer_signals(&tried, PlainRound::Current(None));
            }
            return;
        };
        let mut plain = PlainRound::Current(Some(first));
        if first.source.is_none() {
            self.fire(first);
            plain = PlainRound::Outdated;
        }
        // The regions after a transition's area have their own turn.
        let mut from = first.route.area.end;
        while self.chart.has_regions
            && let Some(ref firing) = self.first_to_pass(from, Known::NOTHING, &mut tried)
        {
            if firing.source.is_none() {
                self.fire(firing);
            }
            (from, plain) = (firing.route.area.end, PlainRound::Outdated);
        }
        self.offer_signals(&tried, plain);
    }

    /// One that names a signal of this tick is tried with the first of those, and then waits for
    /// that signal's round.
    fn first_to_pass(
        &mut self,
        from: StateIndex,
        known: Known,
        tried: &mut SmallVec<[Tried; 8]>,
    ) -> Option<Firing<'a>> {
        let mut planner = self.planner();
        let now = (planner.chart, planner.standing, planner.memory.now);
        candidates::find(now, from, |candidate, scope| {
            match known {
                Known::FailBefore(it) | Known::Passes(it) if candidate.number < it => return None,
                Known::Passes(it) if candidate.number == it => {
                    return planner.plan_passed(candidate, scope);
                }
                _ => {}
            }
            let when = candidate.transition.when;
            let source = planner.evaluator.next_signal(when, planner.memory, scope, 0);
            tried.extend(when.zip(source));
            planner.plan(candidate, &Scope { source, ..*scope })
        })
    }

    /// Offers each signal to the states that are active by then.
    pub(super) fn offer_signals(&mut self, tried: &[Tried], mut plain: PlainRound<'_, 'a>) {
        let mut from = 0;
        while from < self.runner.stage.signals.present().len()
            && !self.standing.has_ended(self.chart)
            && let Some(signal) = self.next_signal(from)
        {
            let mut state = ROOT;
            while let Some(ref firing) = self.first_to_take(signal, state, tried, plain) {
                self.runner.answering = Some(signal);
                self.fire(firing);
                (state, plain) = (firing.route.area.end, PlainRound::Outdated);
            }
            self.runner.use_signal();
            from = signal + 1;
        }
    }

    /// The next signal that a transition names.
    fn next_signal(&mut self, from: usize) -> Option<usize> {
        let (planner, mut next) = (self.planner(), None::<usize>);
        let now = (planner.chart, planner.standing, planner.memory.now);
        candidates::find(now, ROOT, |candidate, scope| {
            let when = candidate.transition.when;
            let own = planner.evaluator.next_signal(when, planner.memory, scope, from)?;
            next = Some(next.map_or(own, |it| it.min(own)));
            None::<()>
        });
        next
    }

    /// The first transition, from a state on, that names the signal and passes with it.
    fn first_to_take(
        &mut self,
        signal: usize,
        from: StateIndex,
        tried: &[Tried],
        plain: PlainRound<'_, 'a>,
    ) -> Option<Firing<'a>> {
        let mut planner = self.planner();
        let now = (planner.chart, planner.standing, planner.memory.now);
        candidates::find(now, from, |candidate: Candidate<'a>, scope| {
            let list = candidate.transition.when?;
            let next = planner.evaluator.next_signal(Some(list), planner.memory, scope, signal);
            let scope = &Scope { source: Some(next.filter(|it| *it == signal)?), ..*scope };
            // A list that the plain round has tried with this signal counts as evaluated once.
            match (tried.binary_search(&(list, signal)).is_ok(), plain) {
                (false, _) => planner.plan(candidate, scope),
                (true, PlainRound::Outdated) => planner.plan_again(candidate, scope),
                (true, PlainRound::Current(waiting)) => {
                    waiting.filter(|it| it.candidate.transition.when == Some(list)).cloned()
                }
            }
        })
    }
}
