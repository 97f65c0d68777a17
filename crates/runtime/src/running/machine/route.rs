//! Decides whether a transition can fire, and which states it would enter, before anything runs.

use std::mem::replace;

use smallvec::SmallVec;

use super::candidates::{Candidate, Obstacle};
use super::chart::{Area, Chart, StateIndex, Transition};
use super::standing::MachineRun;
use crate::evaluation::situation::Scope;
use crate::export::Timing;
use crate::running::act::script::ListIndex;
use crate::running::act::{Evaluator, Event, Memory, Observer, Passed};
use crate::values::time::{self, Nanos};
use crate::{Host, limits};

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

/// What a firing leaves, and what it does then.
#[derive(Clone, Default)]
pub(super) struct Route<'a> {
    pub area: Area,
    pub moves: SmallVec<[Move<'a>; 12]>,
}

#[derive(Clone, Copy)]
pub(super) enum Move<'a> {
    Enter(StateIndex),
    /// An entry transition.
    Take(Taken<'a>),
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
    way: Way<'a>,
    moves: SmallVec<[Move<'a>; 12]>,
    /// The present signal that has made the transition pass.
    source: Option<usize>,
    heeds_guards: bool,
    /// Entry transitions that fail far down are taken back, which could multiply without bound.
    tries_left: usize,
    /// How many more entry transitions this way and those around it may take.
    steps_left: usize,
    /// Where the way to the target ends, if an entry transition has led it out of a state.
    end_of_detour: Option<StateIndex>,
}

/// The way to one innermost state. Each region that lies beside it has a way of its own.
#[derive(Default)]
struct Way<'a> {
    area: Area,
    /// It is such a region's, and may not lead out of that.
    is_beside: bool,
    /// The entry transitions on it, in order.
    entries: SmallVec<[Taken<'a>; 6]>,
}

impl<'a> Search<'a> {
    fn new(area: Area, source: Option<usize>) -> Self {
        Self {
            way: Way { area, ..Way::default() },
            moves: SmallVec::new(),
            source,
            heeds_guards: true,
            tries_left: limits::ENTRY_TRIES,
            steps_left: limits::ENTRY_STEPS,
            end_of_detour: None,
        }
    }

    fn into_route(self) -> Route<'a> {
        Route { area: self.way.area, moves: self.moves }
    }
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
        let (Candidate { transition, source, .. }, MachineRun { active, run, .. }) =
            (candidate, self.standing);
        let awaited =
            source.filter(|_| transition.check != Timing::Continuous).map(|it| &active[it]);
        let of_actions = awaited.and_then(|it| it.leftover(&self.chart.states[it.state()], run));
        let head_start = time::later(passed.leftover, of_actions).unwrap_or(0);
        let route = self.route(transition, passed.source)?;
        Ok(Firing { candidate, source: passed.source, head_start, route })
    }

    /// Tests a transition with whichever of its signals makes it pass.
    pub fn test(&mut self, candidate: Candidate<'a>) -> Result<(), Obstacle> {
        candidate.transition.check_due(candidate.source, self.chart, self.standing)?;
        let scope = self.standing.scope_at(candidate.source, self.memory.now);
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
        let mut search = Search::new(Area::default(), source);
        self.take(transition, &mut search)?;
        let ends_in_active =
            search.end_of_detour.is_some_and(|it| self.standing.visit_of(it).is_some());
        if ends_in_active && transition.is_from_any && !transition.reenter {
            return Err(Obstacle::TargetIsActive);
        }
        Ok(search.into_route())
    }

    /// The route that fills an area by way of `target`, whatever the guards say.
    pub fn route_to(&mut self, area: Area, target: StateIndex) -> Option<Route<'a>> {
        let mut search = Search { heeds_guards: false, ..Search::new(area, None) };
        self.enter(area.parent, target, &mut search).ok().map(|()| search.into_route())
    }

    /// Leaves the active states in a transition's area, and enters its target.
    fn take(&mut self, transition: &Transition, search: &mut Search<'a>) -> Result<(), Obstacle> {
        let (area, left) = (transition.area, search.way.area);
        if !left.covers(area) {
            if search.way.is_beside {
                return Err(Obstacle::CannotEnter(transition.from));
            }
            let visits = self.standing.active[self.standing.positions_in(area)].iter().rev();
            for visit in visits.filter(|it| search.heeds_guards && !left.has(it.state())) {
                let can_exit = self.chart.states[visit.state()].stay.can_exit;
                self.passing(can_exit, Scope { source: search.source, ..visit.scope() })
                    .ok_or(Obstacle::CannotExit(visit.state()))?;
            }
            search.way.area = area;
        }
        match transition.to {
            // Exit starts its machine afresh, even in a state with history.
            top if top == area.parent => self.descend(top, None, search),
            to => self.enter(area.parent, to, search),
        }
    }

    /// Enters the states inside `outer` down to `target`, and then on.
    fn enter(
        &mut self,
        outer: StateIndex,
        target: StateIndex,
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
        let scope = Scope { source: search.source, ..self.standing.arrival_scope() };
        for state in self.chart.between(outer, target).iter().filter(|_| search.heeds_guards) {
            self.passing(self.chart.states[*state].arrival.can_enter, scope)
                .ok_or(Obstacle::CannotEnter(*state))?;
        }
        self.descend(target, self.standing.resumed_child(self.chart, target), search)
    }

    fn descend(
        &mut self,
        parent: StateIndex,
        resumed: Option<StateIndex>,
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
        // A way that comes back to a state whose entry transition it took would go round for ever.
        if search.way.entries.iter().any(|entry| entry.transition.from == parent) {
            return Err(Obstacle::CannotEnter(parent));
        }
        let state = &self.chart.states[parent];
        if resumed.is_none() && self.takes_entry_transition(parent, search) {
            return Ok(());
        }
        match resumed.or(state.initial) {
            Some(child) => self.enter(parent, child, search),
            None if state.is_junction() => Err(Obstacle::CannotEnter(parent)),
            None => self.arrive(parent, search),
        }
    }

    /// Goes on by the first entry transition that leads to an end. Returns whether there is one.
    fn takes_entry_transition(&mut self, parent: StateIndex, search: &mut Search<'a>) -> bool {
        let (area, source) = (search.way.area, search.source);
        let scope = Scope { source, ..self.standing.arrival_scope() };
        for transition in &self.chart.states[parent].arrival.entry {
            if search.tries_left == 0 || search.steps_left == 0 {
                break;
            }
            search.tries_left -= 1;
            let Some(passing) = self.passing(transition.when, scope) else { continue };
            search.way.entries.push(Taken { transition, source: passing.source });
            (search.source, search.steps_left) = (passing.source, search.steps_left - 1);
            let is_taken = self.take(transition, search).is_ok();
            (search.source, search.steps_left) = (source, search.steps_left + 1);
            if is_taken {
                return true;
            }
            search.way.entries.pop();
            search.way.area = area;
        }
        false
    }

    /// Writes down the moves of a way that has come to its end.
    fn arrive(&mut self, end: StateIndex, search: &mut Search<'a>) -> Result<(), Obstacle> {
        let (Way { area, entries, is_beside }, first_move) = (&search.way, search.moves.len());
        let detour =
            entries.iter().rposition(|it| it.transition.leads_out()).map_or(0, |it| it + 1);
        search.moves.extend(entries[..detour].iter().copied().map(Move::Take));
        if !is_beside {
            search.end_of_detour = (detour > 0).then_some(end);
        }
        self.fill(*area, self.chart.between(area.parent, end), detour, search)
            .inspect_err(|_| search.moves.truncate(first_move))
    }

    /// Enters the states of a way, with the regions beside them. `entry` is its next entry transition.
    fn fill(
        &mut self,
        area: Area,
        states: &[StateIndex],
        mut entry: usize,
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
        if let Some(taken) =
            search.way.entries.get(entry).filter(|it| it.transition.from == area.parent)
        {
            search.moves.push(Move::Take(*taken));
            entry += 1;
        }
        let (chart, next) = (self.chart, states.first().copied());
        let is_parallel = chart.states[area.parent].is_parallel;
        let regions = is_parallel.then(|| chart.children_in(area)).into_iter().flatten();
        for child in regions.chain(next.filter(|_| !is_parallel)) {
            if Some(child) == next {
                search.moves.push(Move::Enter(child));
                self.fill(chart.inside(child), &states[1..], entry, search)?;
            } else {
                self.enter_beside(child, search)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn enter_beside(
        &mut self,
        region: StateIndex,
        search: &mut Search<'a>,
    ) -> Result<(), Obstacle> {
        let area = self.chart.whole(region);
        let main = replace(&mut search.way, Way { area, is_beside: true, ..Way::default() });
        let result = self.enter(area.parent, region, search);
        search.way = main;
        result
    }

    #[inline]
    fn passing<'s>(&mut self, list: Option<ListIndex>, scope: Scope<'s>) -> Option<Scope<'s>> {
        match list {
            Some(_) => self.evaluator.passing(list, self.memory, scope, self.observe),
            None => Some(scope),
        }
    }
}
