//! Starts and stops one instance, and takes it from state to state.

use smallvec::SmallVec;

use super::candidates::Candidate;
use super::chart::{Area, Chart, ROOT, StateIndex};
use super::rounds::PlainRound;
use super::route::{Firing, Move, Planner, Route, Taken};
use super::standing::{Life, MachineRun};
use crate::evaluation::situation::Scope;
use crate::running::act::script::Watches;
use crate::running::act::{Actor, Event, Runner};

pub(super) struct Driver<'a, H: Actor> {
    pub chart: &'a Chart,
    pub standing: &'a mut MachineRun,
    pub runner: Runner<'a, H>,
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
        if !self.fill(self.chart.inside(ROOT), target) && target != ROOT {
            self.fill(self.chart.inside(ROOT), ROOT);
        }
        self.sample();
        self.offer_signals(&[], PlainRound::Outdated);
    }

    pub fn stop(&mut self) {
        self.runner.stop_stray_effects();
        self.exit(self.chart.inside(ROOT));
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
        let is_region = chart.states[area.parent].is_parallel;
        self.fill(if is_region { area } else { chart.inside(area.parent) }, target);
    }

    /// Does what a restore has left to do. Returns whether the instance runs.
    #[cold]
    pub(super) fn wake(&mut self) -> bool {
        let Life::Restored { enters_on } = self.standing.life else { return false };
        self.standing.life = Life::Running;
        self.runner.stop_stray_effects();
        self.publish();
        let mut from = ROOT;
        while let Some((area, target)) =
            self.standing.next_gap(self.chart, from).filter(|_| enters_on)
        {
            self.fill(area, target);
            from = area.end;
        }
        true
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

    /// Enters an area anew by way of `target`, without guards. Returns whether any way leads on.
    fn fill(&mut self, area: Area, target: StateIndex) -> bool {
        let Some(route) = self.planner().route_to(area, target) else { return false };
        let left = self.exit(route.area);
        self.forget_holds_of(&left);
        self.follow(&route);
        true
    }

    pub(super) fn fire(&mut self, Firing { candidate, source, head_start, route }: &Firing) {
        let Candidate { transition, source: position, .. } = *candidate;
        let scope = self.standing.scope_at(position, self.runner.memory.now);
        self.runner.head_start = *head_start;
        self.announce(Taken { transition, source: *source });
        let left = self.exit(route.area);
        self.runner.run_at_once(&transition.actions, &scope);
        self.forget_holds_of(&left);
        self.follow(route);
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

    /// Leaves the active states of an area, the last first. Returns those that have held rows.
    fn exit(&mut self, area: Area) -> SmallVec<[StateIndex; 16]> {
        let mut with_holds = SmallVec::new();
        for position in self.standing.positions_in(area).rev() {
            let visit = self.standing.active.remove(position);
            let state = &self.chart.states[visit.state()];
            self.runner.publish(state.status, false);
            (self.runner.observe)(Event::Exit(&state.path));
            self.runner.stop(&state.stay.actions, visit.progress.step(), &mut self.standing.run);
            self.runner.run_at_once(&state.stay.on_exit, &visit.scope());
            if state.stay.watches.start < state.stay.any_watches.end {
                with_holds.push(visit.state());
            }
        }
        with_holds
    }

    fn follow(&mut self, route: &Route) {
        let states = &self.chart.states;
        for step in &route.moves {
            match *step {
                Move::Take(entry) => self.fire_entry(entry),
                Move::Enter(state) => self.enter(state),
            }
        }
        let entered = self.standing.positions_in(route.area);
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

    fn enter(&mut self, index: StateIndex) {
        let (visit, state) = (self.standing.enter(self.chart, index), &self.chart.states[index]);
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
