//! Takes triggers through their stages.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::TriggerStage;
use super::driver::{Driver, try_gate};
use super::instance::{Fate, SequenceRun, TriggerRun};
use super::plan::{Gate, TriggerIndex};
use crate::evaluation::situation::{Place, Scope};
use crate::running::act::block::Action;
use crate::running::act::script::{List, Watches};
use crate::running::act::{Actor, Event, Pass, Passed, Resumed, Status};
use crate::values::time::{self, Nanos};

/// The time that a trigger's events get.
#[derive(Clone, Copy)]
enum Time {
    /// They start, with what a span has left over.
    Leftover(Nanos),
    Tick(Nanos),
}

/// What the last of the `needed` earliest triggers to complete has left of this tick.
fn handed_on<'a>(completed: impl Iterator<Item = &'a TriggerRun>, needed: usize) -> Option<Nanos> {
    let mut leftovers: SmallVec<[_; 8]> = completed.map(|it| *it.leftover).collect();
    leftovers.sort_unstable_by_key(|it| it.map(Reverse));
    *leftovers.get(needed.checked_sub(1)?)?
}

impl<H: Actor> Driver<'_, H> {
    /// Starts the clock of each trigger that has nothing more to wait for. One that waits for none
    /// starts with `head_start`.
    pub(super) fn release_triggers(&mut self, head_start: Nanos) {
        for (index, trigger) in self.plan.triggers.iter().enumerate() {
            let standing = &mut *self.standing;
            if standing.triggers[index].is_released || !standing.is_free(trigger) {
                continue;
            }
            let earlier = trigger.after.iter().rev().map(|it| &standing.triggers[*it]);
            let completed = earlier.filter(|it| it.completions > 0);
            let head_start = handed_on(completed.clone(), trigger.needed).unwrap_or(head_start);
            standing.triggers[index].cause = { completed }.find_map(|it| it.cause.clone());
            standing.triggers[index].is_released = true;
            self.enter(index, TriggerStage::Unsatisfied, &trigger.start.watches, head_start);
        }
    }

    #[inline(always)]
    pub(super) fn step_trigger(&mut self, index: TriggerIndex, elapsed: Nanos) {
        let state = &mut self.standing.triggers[index];
        *state.leftover = None;
        if !state.is_released || state.stage == TriggerStage::Complete {
            return;
        }
        // A stage that passes at its first try hands on what it was itself handed.
        let handed = state.clock.time.min(self.runner.tick);
        state.clock.add(elapsed);
        if state.stage == TriggerStage::Satisfied {
            self.go_on(index, elapsed, handed);
        }
        // A repeating trigger that has just completed is Unsatisfied too.
        let state = &self.standing.triggers[index];
        if state.stage == TriggerStage::Unsatisfied && self.runner.ending.is_none() {
            let is_first_try = elapsed == 0 || self.plan.triggers[index].start.list.is_none();
            let handed = state.leftover.or(is_first_try.then_some(handed));
            if let Some(start) =
                try_gate(&mut self.runner, &self.plan.triggers[index].start, &state.scope())
            {
                self.make_laps(index, start, handed);
            }
        }
        // Each trigger hears the tick's signals for itself.
        self.runner.memory.forget_used_signals();
    }

    #[inline(always)]
    fn go_on(&mut self, index: TriggerIndex, elapsed: Nanos, handed: Nanos) {
        let (trigger, state) = (&self.plan.triggers[index], &self.standing.triggers[index]);
        let has_work = !state.have_events_ended() || !trigger.event_watches.is_empty();
        let (end, of_events) = (
            &trigger.end,
            has_work.then(|| self.advance_events(index, Time::Tick(elapsed))).flatten(),
        );
        let scope = &self.standing.triggers[index].scope();
        let Some(passed) = try_gate(&mut self.runner, end, scope) else { return };
        let of_events = of_events.filter(|_| self.list(end).is_some_and(|it| it.awaits_events));
        let leftover = time::later(passed.leftover, of_events);
        self.complete(
            index,
            leftover.or(self.only_awaits_events(end).then_some(handed)).unwrap_or(0),
        );
    }

    /// Starts a trigger whose Start has passed, and again for each further signal while it completes
    /// at once.
    #[inline(never)]
    fn make_laps(&mut self, index: TriggerIndex, first: Passed, handed: Option<Nanos>) {
        let (trigger, mut start) = (&self.plan.triggers[index], Some(first));
        while let Some(Passed { source, leftover }) = start {
            let head_start = leftover.or(handed).unwrap_or(0);
            self.satisfy(index, source, head_start);
            let later = source.map(|it| it + 1);
            let next = if self.ends_at_once(index) {
                self.complete(index, head_start);
                later
            } else if let Some(end) = later.and_then(|from| self.offer(index, &trigger.end, from)) {
                self.complete(index, 0);
                end.source
            } else {
                None
            };
            let next = next.filter(|_| trigger.repeat && self.runner.ending.is_none());
            start = next.and_then(|from| self.offer(index, &trigger.start, from));
        }
    }

    fn offer(&mut self, index: TriggerIndex, gate: &Gate, from: usize) -> Option<Passed> {
        let (evaluator, memory, observe) = self.runner.parts();
        evaluator.offer(gate.list, memory, &self.standing.triggers[index].scope(), from, observe)
    }

    fn list(&self, gate: &Gate) -> Option<&List> {
        gate.list.map(|list| &self.runner.script.lists[list])
    }

    fn only_awaits_events(&self, gate: &Gate) -> bool {
        self.list(gate).is_none_or(|it| it.only_awaits_events)
    }

    /// Whether it repeats and needs no time: its events have ended as they started, and its End asks
    /// for no more.
    fn ends_at_once(&mut self, index: TriggerIndex) -> bool {
        let (trigger, state) = (&self.plan.triggers[index], &self.standing.triggers[index]);
        trigger.repeat
            && state.have_events_ended()
            && self.only_awaits_events(&trigger.end)
            && try_gate(&mut self.runner, &trigger.end, &state.scope()).is_some()
    }

    fn satisfy(&mut self, index: TriggerIndex, source: Option<usize>, head_start: Nanos) {
        let trigger = &self.plan.triggers[index];
        if let Some(signal) = self.runner.stage.signals.source(source) {
            self.standing.triggers[index].cause = Some(signal.clone());
        }
        (self.runner.observe)(Event::Satisfied(&trigger.name));
        self.runner.answering = source;
        self.enter(index, TriggerStage::Satisfied, &trigger.event_watches, head_start);
        self.advance_events(index, Time::Leftover(head_start));
        self.restart_holds(index, &trigger.end.watches, head_start);
        self.runner.use_signal();
    }

    #[inline(never)]
    fn complete(&mut self, index: TriggerIndex, leftover: Nanos) {
        let trigger = &self.plan.triggers[index];
        self.stop_events(index);
        (self.runner.observe)(Event::Complete(&trigger.name));
        let state = &mut self.standing.triggers[index];
        (state.stage, state.completions) =
            (TriggerStage::Complete, state.completions.saturating_add(1));
        (*state.leftover, *self.standing.is_settled) = (Some(leftover), false);
        if trigger.repeat {
            state.fates.fill(Fate::Idle);
            self.enter(index, TriggerStage::Unsatisfied, &trigger.start.watches, leftover);
        }
        self.publish_stage(index);
    }

    fn publish_stage(&mut self, index: TriggerIndex) {
        for (stage, status) in &self.plan.triggers[index].statuses {
            self.runner.publish(Some(*status), *stage == self.standing.triggers[index].stage);
        }
    }

    fn enter(
        &mut self,
        index: TriggerIndex,
        stage: TriggerStage,
        watches: &Watches,
        head_start: Nanos,
    ) {
        let clock = self.standing.new_clock(head_start);
        let state = &mut self.standing.triggers[index];
        (state.stage, state.clock) = (stage, clock);
        self.publish_stage(index);
        self.restart_holds(index, watches, head_start);
    }

    fn restart_holds(&mut self, index: TriggerIndex, watches: &Watches, head_start: Nanos) {
        let (evaluator, memory, _) = self.runner.parts();
        evaluator.restart(watches, memory, &self.standing.triggers[index].scope(), head_start);
    }

    /// Gives the whole of the time to each event that has not ended. If some end, returns what the
    /// last of them hands on.
    fn advance_events(&mut self, index: TriggerIndex, time: Time) -> Option<Nanos> {
        let trigger = &self.plan.triggers[index];
        let SequenceRun { triggers, run, .. } = &mut *self.standing;
        let TriggerRun { clock, cause, fates, .. } = &mut triggers[index];
        let place = Place::Trigger { events_ended: false };
        let scope = &Scope { cause: cause.as_ref(), ..clock.scope(place) };
        self.runner.sample(&trigger.event_watches, scope);
        let (events, mut leftover) =
            (trigger.events.group.actions.iter().filter_map(Action::thread).zip(fates), None);
        for (event, fate) in events.filter(|(_, fate)| !fate.has_ended()) {
            let (status, handed_on) = match (time, run.thread(event.slot)) {
                (Time::Tick(elapsed), Some(at)) => {
                    match self.runner.resume(at, run, elapsed, || *scope) {
                        Resumed::StillRunning => continue,
                        Resumed::Moved(status, leftover) => (status, leftover),
                    }
                }
                _ => {
                    let pass = &mut match time {
                        Time::Leftover(time) => Pass::of_leftover(run, scope, time),
                        Time::Tick(elapsed) => Pass::of_tick(run, scope, elapsed, 0),
                    };
                    (self.runner.run(event.start, pass), pass.leftover())
                }
            };
            run.set_thread(event.slot, status.running_at());
            *fate = match status {
                Status::Done => Fate::Done,
                Status::Refused => Fate::Refused,
                Status::Running(_) => Fate::Running,
            };
            leftover = time::later(leftover, fate.has_ended().then_some(handed_on));
        }
        leftover
    }

    pub(super) fn stop_events(&mut self, index: TriggerIndex) {
        let (events, fates) =
            (&self.plan.triggers[index].events, &mut self.standing.triggers[index].fates);
        self.runner.stop(events, Some(events.start()), &mut self.standing.run);
        fates.iter_mut().filter(|it| **it == Fate::Running).for_each(|it| *it = Fate::Stopped);
    }
}
