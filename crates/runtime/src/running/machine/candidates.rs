//! The transitions of the active states, in the order in which they are tried.

use super::chart::{Chart, ROOT, StateIndex, Transition};
use super::standing::MachineRun;
use crate::evaluation::situation::Scope;
use crate::export::Timing;
use crate::values::time::Nanos;

/// Why a transition is passed over.
#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle {
    RowsFail,
    NotFinished,
    NotFailed,
    NoIterationEnded,
    TargetIsActive,
    MachineEnded,
    CannotExit(StateIndex),
    CannotEnter(StateIndex),
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub transition: &'a Transition,
    /// Where the state that it waits for is among the active ones, if any is active.
    pub source: Option<usize>,
    /// Among those that have been offered, by priority.
    pub number: usize,
}

impl Transition {
    /// Fails if its `check` or its target rules it out for now.
    #[inline]
    pub(super) fn check_due(
        &self,
        source: Option<usize>,
        chart: &Chart,
        standing: &MachineRun,
    ) -> Result<(), Obstacle> {
        let progress = || source.map(|it| standing.active[it].progress);
        Err(match self.check {
            Timing::OnStateFinished
                if !source.is_some_and(|it| standing.is_finished(chart, it)) =>
            {
                Obstacle::NotFinished
            }
            Timing::OnStateFailed if !progress().is_some_and(|it| it.has_failed()) => {
                Obstacle::NotFailed
            }
            Timing::OnIterationComplete
                if !progress().is_some_and(|it| it.has_just_completed()) =>
            {
                Obstacle::NoIterationEnded
            }
            _ if !self.is_from_any => return Ok(()),
            _ if standing.is_at_end(chart, self.from) => Obstacle::MachineEnded,
            _ if self.may_not_reenter() && standing.visit_of(self.to).is_some() => {
                Obstacle::TargetIsActive
            }
            _ => return Ok(()),
        })
    }

    /// Whether it is passed over while its target is active. Exit never is.
    #[inline]
    pub(super) fn may_not_reenter(&self) -> bool {
        self.is_from_any && !self.reenter && self.to != self.from
    }
}

/// The transitions of Any State, and then those of each active state, from the state `from` on.
pub(super) fn by_priority<'a>(
    chart: &'a Chart,
    standing: &MachineRun,
    from: StateIndex,
) -> impl Iterator<Item = Candidate<'a>> {
    let active = standing.active.iter().enumerate().skip(standing.position_of(from));
    let states = (from == ROOT).then_some((0, ROOT)).into_iter();
    let all = states.chain(active.map(|(position, it)| (position, it.state()))).flat_map(
        |(position, state)| {
            chart.states[state].stay.transitions.iter().map(move |it| (it, position))
        },
    );
    all.enumerate().map(|(number, (transition, position))| {
        let source = if transition.is_from_any {
            standing.first_leaf(chart, position)
        } else {
            Some(position)
        };
        Candidate { transition, source, number }
    })
}

/// Offers the transitions that are due, each with the scope of its rows, until one is taken.
pub(super) fn find<'a, T>(
    (chart, standing, now): (&'a Chart, &MachineRun, Nanos),
    from: StateIndex,
    mut take: impl FnMut(Candidate<'a>, &Scope) -> Option<T>,
) -> Option<T> {
    // `find_map` would copy the result, which is large, through each of the iterator's layers.
    for candidate in by_priority(chart, standing, from) {
        if candidate.transition.check_due(candidate.source, chart, standing).is_ok()
            && let taken @ Some(_) = take(candidate, &standing.scope_at(candidate.source, now))
        {
            return taken;
        }
    }
    None
}
