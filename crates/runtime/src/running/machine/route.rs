//! Decides whether a transition can fire, and which states it would enter, before anything runs.

use smallvec::SmallVec;

use super::chart::{Chart, ROOT, StateIndex, Transition};
use super::standing::{MachineRun, Progress};
use crate::evaluation::situation::Scope;
use crate::export::Timing;
use crate::running::act::script::ListIndex;
use crate::running::act::{Evaluator, Event, Memory, Observer, Passed};
use crate::values::time::{self, Nanos};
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
    /// Among all that the active states and Any State have, by priority.
    pub position: usize,
}

/// A transition whose rows have passed.
#[derive(Clone, Copy)]
pub(super) struct Taken<'a> {
    pub transition: &'a Transition,
    /// The present signal that made them pass.
    pub source: Option<usize>,
}

/// A transition that can fire.
#[derive(Clone)]
pub(super) struct Firing<'a> {
    pub candidate: Candidate<'a>,
    /// The present signal that made its rows pass.
    pub source: Option<usize>,
    /// The time that the states which it enters start with.
    pub head_start: Nanos,
    pub route: Route<'a>,
}

/// The way to the state that will be innermost.
#[derive(Clone)]
pub(super) struct Route<'a> {
    /// How many of the active states, from the outermost, stay active.
    pub kept: usize,
    pub end: StateIndex,
    /// The entry transitions on the way, in order.
    pub entries: SmallVec<[Taken<'a>; 6]>,
}

impl Route<'_> {
    /// How many entry transitions it takes up to the last one that leads out of its state.
    pub fn detour(&self, chart: &Chart) -> usize {
        let numbered = self.entries.iter().zip(1..);
        let outward = numbered.filter(|(entry, _)| chart.leads_out(entry.transition));
        outward.last().map_or(0, |(_, number)| number)
    }
}

pub(super) struct Planner<'a, 'p, H: Host> {
    pub chart: &'a Chart,
    pub standing: &'p MachineRun,
    pub evaluator: Evaluator<'p, H>,
    pub memory: &'p mut Memory,
    pub observe: &'p mut Observer<'p>,
    /// The length of the tick.
    pub tick: Nanos,
}

/// One search for a route.
struct Search<'a> {
    route: Route<'a>,
    heeds_guards: bool,
    /// Entry transitions that fail far down are taken back, which could multiply without bound.
    tries_left: usize,
}

impl Search<'_> {
    fn new(kept: usize, heeds_guards: bool) -> Self {
        let route = Route { kept, end: ROOT, entries: SmallVec::new() };
        Self { route, heeds_guards, tries_left: limits::ENTRY_TRIES }
    }
}

/// Fails unless the state at this level has done what a transition's `check` waits for.
#[inline]
pub(super) fn check_timing(
    check: Timing,
    level: usize,
    chart: &Chart,
    standing: &MachineRun,
) -> Result<(), Obstacle> {
    let active = &standing.active[..];
    let source = active.get(level);
    match check {
        Timing::OnStateFinished
            if !source.is_some_and(|it| it.is_finished(chart, active.get(level + 1))) =>
        {
            Err(Obstacle::NotFinished)
        }
        Timing::OnIterationComplete
            if source.is_none_or(|it| it.progress != Progress::COMPLETED) =>
        {
            Err(Obstacle::NoIterationEnded)
        }
        _ => Ok(()),
    }
}

impl Candidate<'_> {
    /// Fails if its `check` or its target rules it out for now.
    fn check_due(self, chart: &Chart, standing: &MachineRun) -> Result<(), Obstacle> {
        let Self { transition, level, .. } = self;
        check_timing(
            transition.check,
            level.unwrap_or(standing.active.len().saturating_sub(1)),
            chart,
            standing,
        )?;
        if level.is_none() && !transition.reenter && standing.visit_of(transition.to).is_some() {
            return Err(Obstacle::TargetIsActive);
        }
        Ok(())
    }

    /// The scope of its rows.
    fn scope(self, standing: &MachineRun, now: Nanos) -> Scope<'static> {
        self.level.map_or_else(|| standing.any_scope(now), |level| standing.active[level].scope())
    }
}

/// The transitions of Any State, and then those of each active state.
pub(super) fn by_priority<'a>(
    chart: &'a Chart,
    standing: &MachineRun,
) -> impl Iterator<Item = Candidate<'a>> {
    let active =
        standing.active.iter().enumerate().map(|(level, visit)| (Some(level), visit.state()));
    let all = [(None, ROOT)].into_iter().chain(active).flat_map(|(level, state)| {
        chart.states[state].stay.transitions.iter().map(move |transition| (transition, level))
    });
    all.enumerate().map(|(position, (transition, level))| Candidate { transition, level, position })
}

/// Offers the transitions that are due, each with the scope of its rows, until one is taken.
pub(super) fn find_candidate<'a, T>(
    chart: &'a Chart,
    standing: &MachineRun,
    now: Nanos,
    mut take: impl FnMut(Candidate<'a>, &Scope) -> Option<T>,
) -> Option<T> {
    let mut due = by_priority(chart, standing).filter(|it| it.check_due(chart, standing).is_ok());
    due.find_map(|candidate| take(candidate, &candidate.scope(standing, now)))
}

impl<'a, H: Host> Planner<'a, '_, H> {
    /// Tests a transition's rows, with the scope's own source, and then its way.
    pub fn plan(&mut self, candidate: Candidate<'a>, scope: &Scope) -> Option<Firing<'a>> {
        let when = candidate.transition.when;
        let passed = self.evaluator.try_list(when, self.memory, scope, self.tick, self.observe)?;
        self.firing(candidate, passed).ok()
    }

    /// The same for rows that have just passed, and whose draws have not been counted yet.
    pub fn plan_passed(&mut self, candidate: Candidate<'a>, scope: &Scope) -> Option<Firing<'a>> {
        let mut passed = Passed::default();
        if let Some(list) = candidate.transition.when {
            passed = self.evaluator.passed(list, self.memory, scope, self.tick);
            self.memory.count(&self.evaluator.script.lists[list].counts);
        }
        self.firing(candidate, passed).ok()
    }

    /// The same for rows that have been evaluated in this tick: they draw as they did, and log nothing.
    pub fn plan_again(&mut self, candidate: Candidate<'a>, scope: &Scope) -> Option<Firing<'a>> {
        if let Some(list) = candidate.transition.when {
            self.memory.uncount(&self.evaluator.script.lists[list].counts);
        }
        let observe = &mut |event: Event<'_>| {
            if !matches!(event, Event::Debug(_)) {
                (self.observe)(event);
            }
        };
        let (evaluator, memory) = (Evaluator { ..self.evaluator }, &mut *self.memory);
        let (chart, standing, tick) = (self.chart, self.standing, self.tick);
        Planner { evaluator, memory, observe, chart, standing, tick }.plan(candidate, scope)
    }

    /// Tests the way of a transition whose rows have passed.
    fn firing(&mut self, candidate: Candidate<'a>, passed: Passed) -> Result<Firing<'a>, Obstacle> {
        let (Candidate { transition, level, .. }, MachineRun { active, run, .. }) =
            (candidate, self.standing);
        let source = level.map_or(active.last(), |it| active.get(it));
        let awaited = source.filter(|_| transition.check != Timing::Continuous);
        let of_actions = awaited.and_then(|it| it.leftover(&self.chart.states[it.state()], run));
        let head_start = time::later(passed.leftover, of_actions).unwrap_or(0);
        let route = self.route(transition, passed.source)?;
        Ok(Firing { candidate, source: passed.source, head_start, route })
    }

    /// Tests a transition with whichever of its signals makes it pass.
    pub fn test(&mut self, candidate: Candidate<'a>) -> Result<(), Obstacle> {
        candidate.check_due(self.chart, self.standing)?;
        let scope = candidate.scope(self.standing, self.memory.now);
        let source =
            self.passing(candidate.transition.when, scope).ok_or(Obstacle::RowsFail)?.source;
        self.route(candidate.transition, source).map(drop)
    }

    /// Tests the guards of the states that a transition would leave and enter.
    fn route(
        &mut self,
        transition: &Transition,
        source: Option<usize>,
    ) -> Result<Route<'a>, Obstacle> {
        let mut search = Search::new(self.standing.active.len(), true);
        self.take(transition, source, &mut search)?;
        let route = search.route;
        let may_not_reenter = transition.from == ROOT && !transition.reenter;
        if may_not_reenter
            && route.detour(self.chart) > 0
            && self.standing.visit_of(route.end).is_some()
        {
            return Err(Obstacle::TargetIsActive);
        }
        Ok(route)
    }

    /// The route on from the innermost active state, whatever the guards say.
    pub fn route_inwards(&mut self) -> Option<Route<'a>> {
        let mut search = Search::new(self.standing.active.len(), false);
        self.descend(self.standing.innermost(), None, &mut search).ok().map(|()| search.route)
    }

    /// Leaves the active states that a transition does not keep, and enters its target.
    fn take(
        &mut self,
        transition: &Transition,
        source: Option<usize>,
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
        let kept = transition.kept.min(search.route.kept);
        let left = &self.standing.active[kept..search.route.kept];
        for visit in left.iter().rev().filter(|_| search.heeds_guards) {
            let can_exit = self.chart.states[visit.state()].stay.can_exit;
            self.passing(can_exit, Scope { source, ..visit.scope() })
                .ok_or(Obstacle::CannotExit(visit.state()))?;
        }
        search.route.kept = kept;
        self.enter(transition.kept, transition.to, source, search)
    }

    /// Enters the states from `level` down to `target`, and then on.
    fn enter(
        &mut self,
        level: usize,
        target: StateIndex,
        source: Option<usize>,
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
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
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
        // A way that comes back to a state whose entry transition it took would go round for ever.
        if search.route.entries.iter().any(|entry| entry.transition.from == parent) {
            return Err(Obstacle::CannotEnter(parent));
        }
        let state = &self.chart.states[parent];
        let resumed = self.standing.resumed_child(self.chart, parent);
        if resumed.is_none() && self.takes_entry_transition(parent, source, search) {
            return Ok(());
        }
        match resumed.or(state.initial) {
            Some(child) => self.enter(state.lineage.len(), child, source, search),
            None if state.is_junction() => Err(Obstacle::CannotEnter(parent)),
            None => {
                search.route.end = parent;
                Ok(())
            }
        }
    }

    /// Goes on by the first entry transition that leads to an end. Returns whether there is one.
    fn takes_entry_transition(
        &mut self,
        parent: StateIndex,
        source: Option<usize>,
        search: &mut Search<'a>,
    ) -> bool {
        let scope = Scope { source, ..self.standing.arrival_scope() };
        let (step, kept) = (search.route.entries.len(), search.route.kept);
        for transition in &self.chart.states[parent].arrival.entry {
            if search.tries_left == 0 || step == limits::ENTRY_STEPS {
                break;
            }
            search.tries_left -= 1;
            let Some(Scope { source, .. }) = self.passing(transition.when, scope) else { continue };
            search.route.entries.push(Taken { transition, source });
            if self.take(transition, source, search).is_ok() {
                return true;
            }
            search.route.entries.truncate(step);
            search.route.kept = kept;
        }
        false
    }

    #[inline]
    fn passing<'s>(&mut self, list: Option<ListIndex>, scope: Scope<'s>) -> Option<Scope<'s>> {
        match list {
            Some(_) => self.evaluator.passing(list, self.memory, scope, self.observe),
            None => Some(scope),
        }
    }
}
