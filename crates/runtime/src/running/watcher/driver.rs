//! Enables, ticks and disables one instance.

use std::mem::take;

use super::Call;
use super::instance::{Switch, WatcherRun};
use super::sheet::Sheet;
use crate::Object;
use crate::export::Method;
use crate::running::act::{Actor, Runner};
use crate::values::time::Nanos;

pub(super) struct Driver<'a, H: Actor> {
    pub sheet: &'a Sheet,
    pub standing: &'a mut WatcherRun,
    pub runner: Runner<'a, H>,
}

impl<H: Actor> Driver<'_, H> {
    pub fn tick(&mut self, elapsed: Nanos) {
        self.runner.tick = elapsed;
        if self.standing.switch == Switch::New {
            self.enable();
        }
        // A call may have enabled it earlier in this very tick.
        let is_first = self.standing.enabled_on.take() == Some(self.runner.stage.signals.tick);
        if !is_first {
            self.pass_time(elapsed);
        }
        let has_evaluated = is_first && self.sheet.on_enable;
        if self.standing.switch == Switch::On {
            self.sample();
            if !has_evaluated {
                self.repeat();
            }
        }
    }

    pub fn stop(&mut self) {
        self.disable();
        let WatcherRun { entries, given_target, visits, .. } = take(self.standing);
        *self.standing = WatcherRun { visits, ..WatcherRun::new(entries.len(), given_target) };
        self.runner.memory.restart();
    }

    pub fn enable(&mut self) -> Option<bool> {
        if self.standing.switch == Switch::On {
            return None;
        }
        let standing = &mut *self.standing;
        // A new one keeps what calls have done to it before its first turn.
        if std::mem::replace(&mut standing.switch, Switch::On) == Switch::Off {
            standing.current = 0;
            standing.reset_entries();
        }
        standing.enabled_on = Some(self.runner.stage.signals.tick);
        standing.since_repeat = self.sheet.on_enable.then_some(0);
        (0..standing.entries.len()).for_each(|index| standing.restart_clock(index, 0));
        self.sample();
        self.sheet.on_enable.then(|| self.offer_signals().or_else(|| self.evaluate_by_itself()))?
    }

    pub fn disable(&mut self) -> Option<bool> {
        let evaluates = self.standing.switch == Switch::On && self.sheet.on_disable;
        let result = evaluates.then(|| self.evaluate_by_itself()).flatten();
        self.standing.switch = Switch::Off;
        self.runner.memory.clear_holds();
        result
    }

    fn evaluate_by_itself(&mut self) -> Option<bool> {
        self.call(&Call::new(Method::Evaluate))
    }

    /// Cooldowns run out while it is disabled too, as its methods still work.
    fn pass_time(&mut self, elapsed: Nanos) {
        self.runner.memory.now = self.runner.memory.now.saturating_add(elapsed);
        if self.standing.switch == Switch::On {
            let WatcherRun { entries, since_repeat, .. } = &mut *self.standing;
            let clocks = entries.iter_mut().map(|entry| &mut entry.time).chain(since_repeat);
            clocks.for_each(|time| *time = time.saturating_add(elapsed));
        }
    }

    fn repeat(&mut self) {
        let due = self.take_repeat();
        if self.offer_signals().is_none()
            && let Some(of_interval) = due
        {
            self.evaluate_in_tick(of_interval);
        }
    }

    /// If a repeat is due, returns what its interval hands on. The time beyond it counts towards the
    /// next, so that they do not drift.
    fn take_repeat(&mut self) -> Option<Option<Nanos>> {
        let (evaluator, memory, observe) = self.runner.parts();
        let repeat = self.sheet.repeat.as_ref();
        let span = repeat
            .and_then(|it| evaluator.span(it.length, memory, &self.standing.scope(), observe));
        let (span, since) = (span?, self.standing.since_repeat);
        since.is_none_or(|since| span.is_over(since)).then(|| {
            self.standing.since_repeat = Some(span.remainder(since.unwrap_or(0)));
            // An interval within one tick is no wait at all.
            let has_waited = span.0 > self.runner.tick;
            since.filter(|_| has_waited).map(|since| span.leftover(since, self.runner.tick))
        })
    }

    /// Points the rows and actions at `target`, or else at the usual one.
    pub fn aim(&mut self, target: Option<Object>) {
        let (evaluator, memory, _) = self.runner.parts();
        let target = target.or_else(|| self.standing.target(self.sheet, &evaluator, memory));
        if target != self.runner.memory.target() {
            self.runner.memory.set_target(target);
            self.runner.note_change();
        }
    }

    fn sample(&mut self) {
        self.aim(None);
        if self.runner.script.watches.is_empty() {
            return;
        }
        let (evaluator, memory, _) = self.runner.parts();
        if let Some(repeat) = &self.sheet.repeat {
            evaluator.gather_samples(&repeat.watches, memory, || self.standing.scope());
        }
        for (entry, state) in self.sheet.entries.iter().zip(&self.standing.entries) {
            evaluator.gather_samples(&entry.watches, memory, || state.scope());
        }
        self.runner.keep_only_samples();
    }
}
