//! Starts and stops one instance, and takes it from state to state.

use super::chart::{Chart, ROOT, StateIndex};
use super::rounds::PlainRound;
use super::route::{Candidate, Firing, Planner, Route, Taken};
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
    pub fn start(&mut self) {
        let slots = self.runner.script.slots;
        self.standing.life = Life::Running;
        self.standing.run.reserve(slots as usize);
        self.standing.run.clear(0..slots, slots);
        self.runner.stop_stray_effects();
        self.runner.memory.restart();
        self.enter_on();
        self.sample();
        self.offer_signals(&[], PlainRound::Outdated);
    }

    pub fn stop(&mut self) {
        self.runner.stop_stray_effects();
        self.exit_to(0);
        self.runner.memory.clear_holds();
        self.standing.life = Life::Stopped;
    }

    #[inline]
    pub(super) fn planner(&mut self) -> Planner<'a, '_, H> {
        let tick = self.runner.tick;
        let (evaluator, memory, observe) = self.runner.parts();
        Planner { chart: self.chart, standing: self.standing, evaluator, memory, observe, tick }
    }

    pub(super) fn fire(&mut self, Firing { candidate, source, head_start, route }: &Firing) {
        let Candidate { transition, level, .. } = *candidate;
        let any_scope = self.standing.any_scope(self.runner.memory.now);
        let scope = level.map_or(any_scope, |level| self.standing.active[level].scope());
        let left = self.standing.innermost();
        self.runner.head_start = *head_start;
        self.announce(Taken { transition, source: *source });
        self.exit_to(route.kept);
        self.runner.run_at_once(&transition.actions, &scope);
        self.forget_holds_of(left, route.kept);
        self.follow(route);
        if level.is_none() {
            self.restart_holds(
                &transition.watches,
                self.standing.any_scope(self.runner.memory.now),
            );
        }
        self.runner.head_start = 0;
    }

    fn announce(&mut self, Taken { transition, source }: Taken) {
        if let Some(signal) = self.runner.stage.signals.source(source) {
            self.runner.memory.remember(signal);
        }
        (self.runner.observe)(Event::Fired(&transition.site));
    }

    /// Leaves states, inner first, until `kept` remain.
    fn exit_to(&mut self, kept: usize) {
        while self.standing.active.len() > kept
            && let Some(visit) = self.standing.active.pop()
        {
            let state = &self.chart.states[visit.state()];
            (self.runner.observe)(Event::Exit(&state.path));
            self.runner.stop(&state.stay.actions, visit.progress.step(), &mut self.standing.run);
            self.runner.run_at_once(&state.stay.on_exit, &visit.scope());
        }
    }

    pub(super) fn enter_on(&mut self) {
        if let Some(route) = self.planner().route_inwards() {
            self.exit_to(route.kept);
            self.follow(&route);
        }
    }

    fn follow(&mut self, route: &Route) {
        let (states, kept) = (&self.chart.states, self.standing.active.len());
        let mut entries = route.entries.iter().copied().peekable();
        for entry in entries.by_ref().take(route.detour(self.chart)) {
            self.fire_entry(entry);
        }
        for (level, state) in states[route.end].lineage.iter().enumerate().skip(kept) {
            if let Some(entry) = entries.next_if(|entry| entry.transition.kept == level) {
                self.fire_entry(entry);
            }
            let visit = self.standing.enter(self.chart, *state);
            (self.runner.observe)(Event::Enter(&states[*state].path));
            self.runner.run_at_once(&states[*state].arrival.on_enter, &visit.scope());
        }
        for level in kept..self.standing.active.len() {
            self.standing.active[level].time = self.runner.head_start;
            let visit = self.standing.active[level];
            self.restart_holds(
                &states[visit.state()].arrival.watches,
                self.standing.arrival_scope(),
            );
            self.restart_holds(&states[visit.state()].stay.watches, visit.scope());
        }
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
        let ((evaluator, memory, _), states) = (self.runner.parts(), &self.chart.states);
        let standing = &*self.standing;
        evaluator
            .gather_samples(&states[ROOT].stay.watches, memory, || standing.any_scope(memory.now));
        for state in &self.chart.awaited {
            evaluator.gather_samples(&states[*state].arrival.watches, memory, || {
                standing.arrival_scope()
            });
        }
        for visit in &standing.active {
            evaluator.gather_samples(&states[visit.state()].stay.watches, memory, || visit.scope());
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

    fn forget_holds_of(&mut self, innermost_left: StateIndex, kept: usize) {
        let ((evaluator, memory, _), states) = (self.runner.parts(), &self.chart.states);
        for state in states[innermost_left].lineage.iter().skip(kept) {
            evaluator.forget(&states[*state].stay.watches, memory);
        }
    }
}
