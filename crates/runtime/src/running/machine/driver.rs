//! Starts and stops one instance, and takes it from state to state.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::candidates::Candidate;
use super::chart::{Area, Chart, ROOT, StateIndex};
use super::rounds::PlainRound;
use super::route::{Firing, Move, Planner, Route, Taken};
use super::standing::{Gap, Life, MachineRun};
use crate::evaluation::situation::Scope;
use crate::running::act::script::Watches;
use crate::running::act::{Actor, Event, Runner};

pub(super) struct Driver<'a, H: Actor> {
    pub chart: &'a Chart,
    pub standing: &'a mut MachineRun,
    pub runner: Runner<'a, H>,
}

/// The states that have just been left. Their visits stay in place until new ones replace them, so
/// that a firing in one region need not move those of all later regions.
struct Left {
    positions: Range<usize>,
    with_holds: SmallVec<[StateIndex; 16]>,
}

impl<'a, H: Actor> Driver<'a, H> {
    /// `target` is the state to start in, or the root.
    pub fn start(&mut self, target: StateIndex) {
        let slots = self.runner.script.slots;
        self.standing.life = Life::Running;
        self.standing.run.reserve(slots as usize);
        self.standing.run.clear(0..slots, slots);
        self.runner.stop_stray_effects();
        self.runner.memory.restart();
        self.publish();
        if self.fill(self.chart.inside(ROOT), target).is_none() && target != ROOT {
            self.fill(self.chart.inside(ROOT), ROOT);
        }
        self.sample();
        self.offer_signals(&[], PlainRound::Outdated);
    }

    pub fn stop(&mut self) {
        self.runner.stop_stray_effects();
        self.exit(self.chart.inside(ROOT));
        self.standing.active.clear();
        self.runner.memory.clear_holds();
        self.standing.life = Life::Stopped;
    }

    /// Leaves only what is in the way of a state, and enters it.
    pub fn go_to(&mut self, target: StateIndex) {
        if self.standing.life != Life::Running && !self.wake() {
            return self.start(target);
        }
        let (chart, lineage) = (self.chart, &self.chart.states[target].lineage);
        let first_new = lineage.iter().copied().find(|it| self.standing.visit_of(*it).is_none());
        let area = chart.whole(first_new.unwrap_or(target));
        let is_active_region = first_new.is_none() && chart.states[area.parent].is_parallel;
        self.fill(if is_active_region { area } else { chart.inside(area.parent) }, target);
    }

    /// Does what a restore has left to do. Returns whether the instance runs.
    #[cold]
    pub(super) fn wake(&mut self) -> bool {
        let Life::Restored { enters_on } = self.standing.life else { return false };
        self.standing.life = Life::Running;
        self.runner.stop_stray_effects();
        self.publish();
        if enters_on {
            self.fill_gaps();
        }
        true
    }

    fn fill_gaps(&mut self) {
        let mut filled_up_to = ROOT;
        for Gap { area, target } in self.standing.gaps(self.chart) {
            if area.first < filled_up_to {
                continue;
            }
            filled_up_to = self.fill(area, target).unwrap_or(area).end;
            // A parallel state has all its regions, even one in which no way leads on.
            if target != area.parent
                && filled_up_to == area.end
                && self.standing.visit_of(target).is_none()
            {
                self.replace(&Route { area, moves: smallvec![Move::Enter(target)] });
            }
        }
    }

    fn publish(&mut self) {
        for (status, is_active) in self.standing.statuses(self.chart) {
            self.runner.publish(Some(status), is_active);
        }
    }

    #[inline]
    pub(super) fn planner(&mut self) -> Planner<'a, '_, H> {
        let tick = self.runner.tick;
        let (evaluator, memory, observe) = self.runner.parts();
        Planner { chart: self.chart, standing: self.standing, evaluator, memory, observe, tick }
    }

    /// Enters an area anew by way of `target`, without guards. If any way leads on, returns the area
    /// that has changed, which entry transitions may have widened.
    fn fill(&mut self, area: Area, target: StateIndex) -> Option<Area> {
        let route = self.planner().route_to(area, target)?;
        self.replace(&route);
        Some(route.area)
    }

    fn replace(&mut self, route: &Route) {
        let left = self.exit(route.area);
        self.follow(route, left);
    }

    pub(super) fn fire(&mut self, Firing { candidate, source, head_start, route }: &Firing) {
        let Candidate { transition, source: position, .. } = *candidate;
        let scope = self.standing.scope_at(position, self.runner.memory.now);
        self.runner.head_start = *head_start;
        self.announce(Taken { transition, source: *source });
        let left = self.exit(route.area);
        self.runner.run_at_once(&transition.actions, &scope);
        self.follow(route, left);
        if transition.is_from_any {
            self.restart_any_holds(&transition.watches, transition.from);
        }
        self.runner.head_start = 0;
    }

    fn announce(&mut self, Taken { transition, source }: Taken) {
        if let Some(signal) = self.runner.stage.signals.source(source) {
            self.runner.memory.remember(signal);
        }
        (self.runner.observe)(Event::Fired(&transition.site));
    }

    /// Leaves the active states of an area, the last first.
    fn exit(&mut self, area: Area) -> Left {
        let (positions, mut with_holds) = (self.standing.positions_in(area), SmallVec::new());
        for position in positions.clone().rev() {
            let visit = self.standing.active[position];
            let state = &self.chart.states[visit.state()];
            self.runner.publish(state.status, false);
            (self.runner.observe)(Event::Exit(&state.path));
            self.runner.stop(&state.stay.actions, visit.progress.step(), &mut self.standing.run);
            self.runner.run_at_once(&state.stay.on_exit, &visit.scope());
            if state.stay.watches.start < state.stay.any_watches.end {
                with_holds.push(visit.state());
            }
        }
        Left { positions, with_holds }
    }

    fn follow(&mut self, route: &Route, left: Left) {
        self.forget_holds_of(&left.with_holds);
        let count = route.moves.iter().filter(|it| matches!(it, Move::Enter(_))).count();
        let (states, entered) = (&self.chart.states, self.standing.resize(left.positions, count));
        let mut position = entered.start;
        for step in &route.moves {
            match *step {
                Move::Take(entry) => self.fire_entry(entry),
                Move::Enter(state) => {
                    self.enter(state, position);
                    position += 1;
                }
            }
        }
        let head_start = self.runner.head_start;
        self.standing.active[entered.clone()].iter_mut().for_each(|it| it.time = head_start);
        for position in entered {
            let visit = self.standing.active[position];
            let state = &states[visit.state()];
            self.restart_holds(&state.arrival.watches, self.standing.arrival_scope());
            self.restart_holds(&state.stay.watches, visit.scope());
            self.restart_any_holds(&state.stay.any_watches, visit.state());
        }
    }

    fn enter(&mut self, index: StateIndex, position: usize) {
        let (visit, state) = (self.standing.new_visit(index), &self.chart.states[index]);
        self.standing.active[position] = visit;
        self.standing.note_child(self.chart, index);
        self.runner.publish(state.status, true);
        (self.runner.observe)(Event::Enter(&state.path));
        self.runner.run_at_once(&state.arrival.on_enter, &visit.scope());
    }

    fn fire_entry(&mut self, entry: Taken) {
        self.announce(entry);
        self.runner.run_at_once(&entry.transition.actions, &self.standing.arrival_scope());
    }

    /// Samples every held row that counts now, and drops all other holds.
    pub(super) fn sample(&mut self) {
        if self.runner.script.watches.is_empty() {
            return;
        }
        let ((evaluator, memory, _), chart) = (self.runner.parts(), self.chart);
        let standing = &*self.standing;
        let gather_any = |top: StateIndex| {
            let scope = || standing.any_scope(chart, top, memory.now);
            evaluator.gather_samples(&chart.states[top].stay.any_watches, memory, scope);
        };
        gather_any(ROOT);
        for state in &chart.awaited {
            let scope = || standing.arrival_scope();
            evaluator.gather_samples(&chart.states[*state].arrival.watches, memory, scope);
        }
        for visit in &standing.active {
            let watches = &chart.states[visit.state()].stay.watches;
            evaluator.gather_samples(watches, memory, || visit.scope());
            gather_any(visit.state());
        }
        self.runner.keep_only_samples();
    }

    #[inline]
    fn restart_holds(&mut self, watches: &Watches, scope: Scope) {
        if !watches.is_empty() {
            let (head_start, (evaluator, memory, _)) =
                (self.runner.head_start, self.runner.parts());
            evaluator.restart(watches, memory, &scope, head_start);
        }
    }

    #[inline]
    fn restart_any_holds(&mut self, watches: &Watches, top: StateIndex) {
        if !watches.is_empty() {
            self.restart_holds(
                watches,
                self.standing.any_scope(self.chart, top, self.runner.memory.now),
            );
        }
    }

    fn forget_holds_of(&mut self, left: &[StateIndex]) {
        for stay in left.iter().map(|it| &self.chart.states[*it].stay) {
            let (evaluator, memory, _) = self.runner.parts();
            evaluator.forget(&(stay.watches.start..stay.any_watches.end), memory);
        }
    }
}
