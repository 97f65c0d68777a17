//! Decides whether a transition can fire, and which states it would enter, before anything runs.

use super::chart::{Chart, ROOT, StateIndex, Transition};
use super::standing::Standing;
use crate::act::script::ListIndex;
use crate::act::{Judge, Memory, Observer};
use crate::export::Timing;
use crate::situation::Scope;
use crate::{Host, limits};

/// Why a transition is passed over.
#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle {
    RowsFail,
    NotFinished,
    NoIterationEnded,
    TargetIsActive,
    CannotExit(StateIndex),
    CannotEnter(StateIndex),
}

/// A transition, and the level of its source among the active states. Any State has none.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub transition: &'a Transition,
    pub level: Option<usize>,
}

/// A transition whose rows have passed.
#[derive(Clone, Copy)]
pub(super) struct Passed<'a> {
    pub transition: &'a Transition,
    /// The present signal that made them pass.
    pub source: Option<usize>,
}

/// The way down to the state that will be innermost.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub end: StateIndex,
    /// The entry transition that fires before the state at each level is entered.
    pub entries: [Option<Passed<'a>>; limits::NESTING],
}

pub(super) struct Planner<'a, 'p, H: Host> {
    pub chart: &'a Chart,
    pub standing: &'p Standing,
    pub judge: Judge<'p, H>,
    pub memory: &'p mut Memory,
    pub observe: &'p mut Observer<'p>,
}

/// One search for a route.
struct Search {
    heeds_guards: bool,
    /// Entry transitions that fail far down are taken back, which could multiply without bound.
    tries_left: usize,
}

impl Search {
    fn new(heeds_guards: bool) -> Self {
        Self { heeds_guards, tries_left: limits::ENTRY_TRIES }
    }
}

/// Offers the transitions of Any State and of the active states, by priority, until one is taken.
#[inline]
pub(super) fn find_candidate<'a, T>(
    chart: &'a Chart,
    standing: &Standing,
    mut take: impl FnMut(Candidate<'a>) -> Option<T>,
) -> Option<T> {
    for level in (0..=standing.active.len()).map(|number| number.checked_sub(1)) {
        let state = level.map_or(ROOT, |level| standing.active[level].state);
        for transition in &chart.states[state].stay.transitions {
            if let Some(taken) = take(Candidate { transition, level }) {
                return Some(taken);
            }
        }
    }
    None
}

impl<'a, H: Host> Planner<'a, '_, H> {
    /// Tests what a transition itself asks for.
    #[inline]
    pub fn test(&mut self, candidate: Candidate<'a>) -> Result<Passed<'a>, Obstacle> {
        let (Candidate { transition, level }, standing) = (candidate, self.standing);
        let source_level = level.unwrap_or(standing.active.len().saturating_sub(1));
        let source = standing.active.get(source_level);
        match transition.check {
            Timing::OnStateFinished if !standing.is_finished(self.chart, source_level) => {
                return Err(Obstacle::NotFinished);
            }
            Timing::OnIterationComplete if !source.is_some_and(|it| it.completed_iteration) => {
                return Err(Obstacle::NoIterationEnded);
            }
            _ => {}
        }
        if level.is_none() && !transition.reenter && standing.visit_of(transition.to).is_some() {
            return Err(Obstacle::TargetIsActive);
        }
        let scope = source.map_or_else(|| standing.any_scope(self.memory.now), |it| it.scope());
        let scope = self.passing(transition.when, scope).ok_or(Obstacle::RowsFail)?;
        Ok(Passed { transition, source: scope.source })
    }

    /// Tests the guards of the states that a transition would leave and enter.
    pub fn route(&mut self, Passed { transition, source }: Passed) -> Result<Route<'a>, Obstacle> {
        for visit in self.standing.active.iter().skip(transition.kept).rev() {
            let can_exit = self.chart.states[visit.state].stay.can_exit;
            self.passing(can_exit, Scope { source, ..visit.scope() })
                .ok_or(Obstacle::CannotExit(visit.state))?;
        }
        self.enter(transition.kept, transition.to, source, &mut Search::new(true))
    }

    /// The route on from the innermost active state, whatever the guards say.
    pub fn route_inwards(&mut self) -> Option<Route<'a>> {
        self.descend(self.standing.innermost(), None, &mut Search::new(false)).ok()
    }

    /// Enters the states from `level` down to `target`, and then on.
    fn enter(
        &mut self,
        level: usize,
        target: StateIndex,
        source: Option<usize>,
        search: &mut Search,
    ) -> Result<Route<'a>, Obstacle> {
        let (states, scope) =
            (&self.chart.states, Scope { source, ..self.standing.arrival_scope() });
        for state in states[target].lineage.iter().skip(level).filter(|_| search.heeds_guards) {
            self.passing(states[*state].arrival.can_enter, scope)
                .ok_or(Obstacle::CannotEnter(*state))?;
        }
        self.descend(target, source, search)
    }

    fn descend(
        &mut self,
        parent: StateIndex,
        source: Option<usize>,
        search: &mut Search,
    ) -> Result<Route<'a>, Obstacle> {
        let state = &self.chart.states[parent];
        let resumed = self.standing.resumed_child(self.chart, parent);
        if resumed.is_none()
            && let Some(route) = self.by_entry_transition(parent, source, search)
        {
            return Ok(route);
        }
        match resumed.or(state.initial) {
            Some(child) => self.enter(state.lineage.len(), child, source, search),
            None => Ok(Route { end: parent, entries: [None; limits::NESTING] }),
        }
    }

    fn by_entry_transition(
        &mut self,
        parent: StateIndex,
        source: Option<usize>,
        search: &mut Search,
    ) -> Option<Route<'a>> {
        let state = &self.chart.states[parent];
        let (level, scope) =
            (state.lineage.len(), Scope { source, ..self.standing.arrival_scope() });
        state.arrival.entry.iter().find_map(|transition| {
            search.tries_left = search.tries_left.checked_sub(1)?;
            let source = self.passing(transition.when, scope)?.source;
            let mut route = self.enter(level, transition.to, source, search).ok()?;
            *route.entries.get_mut(level)? = Some(Passed { transition, source });
            Some(route)
        })
    }

    #[inline]
    fn passing<'s>(&mut self, list: Option<ListIndex>, scope: Scope<'s>) -> Option<Scope<'s>> {
        self.judge.passing(list, self.memory, scope, self.observe)
    }
}
