//! Enables, ticks and disables one instance.

use super::instance::{Life, SequenceRun, TriggerRun};
use super::plan::{Gate, Plan};
use crate::evaluation::situation::Scope;
use crate::export::Ending;
use crate::running::act::{Actor, Event, Passed, Runner};
use crate::values::time::Nanos;

pub(super) struct Driver<'a, H: Actor> {
    pub plan: &'a Plan,
    pub standing: &'a mut SequenceRun,
    pub runner: Runner<'a, H>,
}

/// Counts the gate's held rows, and evaluates it: with each signal that it names, or else once.
#[inline(always)]
pub(super) fn try_gate<H: Actor>(
    runner: &mut Runner<H>,
    gate: &Gate,
    scope: &Scope,
) -> Option<Passed> {
    let Some(list) = gate.list else { return Some(Passed::default()) };
    runner.sample(&gate.watches, scope);
    if runner.stage.signals.may_have(runner.script.lists[list].names) {
        return try_with_signals(runner, gate, scope);
    }
    let tick = runner.tick;
    let (evaluator, memory, observe) = runner.parts();
    evaluator.try_list(gate.list, memory, scope, tick, observe)
}

#[inline(never)]
fn try_with_signals<H: Actor>(
    runner: &mut Runner<H>,
    gate: &Gate,
    scope: &Scope,
) -> Option<Passed> {
    let tick = runner.tick;
    let (evaluator, memory, observe) = runner.parts();
    match evaluator.next_signal(gate.list, memory, scope, 0) {
        Some(_) => evaluator.offer(gate.list, memory, scope, 0, observe),
        None => evaluator.try_list(gate.list, memory, scope, tick, observe),
    }
}

impl<H: Actor> Driver<'_, H> {
    pub fn tick(&mut self, elapsed: Nanos) {
        self.runner.stop_stray_effects();
        self.runner.tick = elapsed;
        if !*self.standing.is_published {
            self.publish();
        }
        match self.standing.life {
            Life::Spent if !self.plan.repeat => return,
            Life::New => self.standing.life = Life::Armed,
            _ => self.pass_time(elapsed),
        }
        self.runner.memory.open_holds();
        if self.standing.life == Life::Running {
            self.run(elapsed);
        } else {
            self.wait();
        }
        self.runner.memory.close_holds();
    }

    pub fn stop(&mut self) {
        self.runner.stop_stray_effects();
        if self.standing.life == Life::Running {
            self.disable();
            self.clean_up();
        }
        self.standing.triggers.iter_mut().for_each(TriggerRun::reset);
        self.standing.ending = None;
        self.begin(Life::New, 0);
        self.publish();
    }

    #[inline(never)]
    fn publish(&mut self) {
        *self.standing.is_published = true;
        for (status, is_so) in self.standing.statuses(self.plan) {
            self.runner.publish(Some(status), is_so);
        }
    }

    fn pass_time(&mut self, elapsed: Nanos) {
        self.runner.memory.now = self.runner.memory.now.saturating_add(elapsed);
        self.standing.clock.add(elapsed);
    }

    fn wait(&mut self) {
        match try_gate(&mut self.runner, &self.plan.enable, &self.standing.scope()) {
            None => self.standing.life = Life::Armed,
            // A span that has only just ended shows that the list failed earlier in this tick.
            Some(passed) if self.standing.life == Life::Armed || passed.is_by_span() => {
                self.enable(passed);
                self.run(0);
            }
            Some(_) => {}
        }
    }

    #[inline(never)]
    fn enable(&mut self, passed: Passed) {
        let head_start = passed.leftover.unwrap_or(0);
        self.begin(Life::Running, head_start);
        self.remember(passed);
        self.standing.triggers.iter_mut().for_each(TriggerRun::reset);
        self.standing.ending = None;
        self.publish();
        (self.runner.observe)(Event::Enabled);
        self.release_triggers(head_start);
    }

    fn run(&mut self, elapsed: Nanos) {
        let scope = &self.standing.scope();
        self.runner.sample(&self.plan.clean_up_watches, scope);
        let disable = self.plan.disable.as_ref();
        if let Some(passed) = disable.and_then(|it| try_gate(&mut self.runner, it, scope)) {
            self.remember(passed);
            return self.end_early(Ending::Failed, passed.leftover.unwrap_or(0));
        }
        for index in 0..self.plan.triggers.len() {
            self.step_trigger(index, elapsed);
            if let Some(ending) = self.runner.ending.take() {
                return self.end_early(ending, 0);
            }
        }
        // Only now, so that a trigger starts no sooner than the tick after those that it waits for.
        if !*self.standing.is_settled {
            self.follow_wires();
        }
    }

    #[inline(never)]
    fn follow_wires(&mut self) {
        *self.standing.is_settled = true;
        self.release_triggers(0);
        if self.standing.is_complete(self.plan) {
            let lasting = self.plan.triggers.iter().zip(&self.standing.triggers);
            let ends =
                lasting.filter(|(it, _)| it.keeps_running).filter_map(|(_, it)| *it.leftover);
            let head_start = ends.min().unwrap_or(0);
            self.end(Ending::Succeeded);
            self.rest(head_start);
        }
    }

    fn end(&mut self, ending: Ending) {
        (self.standing.life, self.standing.ending) = (Life::Spent, Some(ending));
        self.publish();
        (self.runner.observe)(Event::Ended(ending));
        self.disable();
    }

    #[inline(never)]
    fn end_early(&mut self, ending: Ending, head_start: Nanos) {
        self.end(ending);
        self.clean_up();
        self.rest(head_start);
    }

    fn disable(&mut self) {
        (0..self.plan.triggers.len()).for_each(|index| self.stop_events(index));
        (self.runner.observe)(Event::Disabled);
    }

    fn clean_up(&mut self) {
        let scope = self.standing.scope();
        self.runner.run_at_once(&self.plan.clean_up, &scope);
    }

    #[inline(never)]
    fn rest(&mut self, head_start: Nanos) {
        self.begin(Life::Spent, head_start);
        if self.plan.repeat {
            let (evaluator, memory, _) = self.runner.parts();
            evaluator.restart(
                &self.plan.enable.watches,
                memory,
                &self.standing.scope(),
                head_start,
            );
        }
    }

    fn begin(&mut self, life: Life, head_start: Nanos) {
        (self.standing.life, self.standing.clock) = (life, self.standing.new_clock(head_start));
        *self.standing.is_settled = false;
        self.runner.memory.restart();
        self.runner.memory.now = head_start;
    }

    fn remember(&mut self, Passed { source, .. }: Passed) {
        if let Some(signal) = self.runner.stage.signals.source(source) {
            self.runner.memory.remember(signal);
        }
    }
}
