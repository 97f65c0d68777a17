//! What watchers and checklists can be told to do.

use super::Call;
use super::driver::Driver;
use super::instance::Switch;
use super::sheet::{Course, Entry};
use crate::evaluation::situation::Scope;
use crate::export::Method;
use crate::running::act::{Actor, Event};
use crate::trace::DebugLine;
use crate::values::time::{self, Nanos};

impl<H: Actor> Driver<'_, H> {
    /// Returns the result, if something was evaluated.
    pub(super) fn call(&mut self, call: &Call) -> Option<bool> {
        let owner = self.runner.memory.owner;
        match call.method {
            Method::Evaluate => return self.evaluate_current(call),
            Method::EvaluateAll => return self.evaluate_all(call),
            Method::EvaluateAt => return self.evaluate(call.index, call),
            Method::Enable => return self.enable(),
            Method::Disable => return self.disable(),
            Method::InvokeThen => self.invoke(true, call),
            Method::InvokeElse => self.invoke(false, call),
            Method::SetTarget => self.standing.called_target = call.target.or(Some(owner)),
            Method::ClearTarget => self.standing.called_target = Some(owner),
            Method::MoveNext => self.move_next(),
            Method::Restart => self.restart(),
            Method::ResetAll => self.standing.reset_entries(),
        }
        None
    }

    fn evaluate_current(&mut self, call: &Call) -> Option<bool> {
        let result = self.evaluate(self.standing.current, call)?;
        if result {
            self.move_next();
        }
        Some(result)
    }

    fn evaluate_all(&mut self, call: &Call) -> Option<bool> {
        let results = (0..self.sheet.entries.len()).filter_map(|index| self.evaluate(index, call));
        results.reduce(|all, result| all && result)
    }

    fn evaluate(&mut self, index: usize, call: &Call) -> Option<bool> {
        let entry = self.sheet.entries.get(index)?;
        let scope = self.prepare(index, call);
        let (evaluator, memory, observe) = self.runner.parts();
        let passing = evaluator.passing(entry.when, memory, scope, observe);
        self.conclude(index, passing.is_some(), passing.unwrap_or(scope));
        Some(passing.is_some())
    }

    /// Evaluates the current entry as its repeat comes due. The next entry starts with what that
    /// interval or the entry's own rows have left of the tick.
    pub(super) fn evaluate_in_tick(&mut self, of_interval: Option<Nanos>) {
        let Some(index) = self.standing.current() else { return };
        self.aim(None);
        let (scope, tick) = (self.standing.scope(), self.runner.tick);
        let (evaluator, memory, observe) = self.runner.parts();
        let passed =
            evaluator.try_list(self.sheet.entries[index].when, memory, &scope, tick, observe);
        self.runner.head_start =
            time::later(passed.and_then(|it| it.leftover), of_interval).unwrap_or(0);
        self.conclude(index, passed.is_some(), scope);
        if passed.is_some() {
            self.move_next();
        }
    }

    /// If it repeats, offers it each signal that its current entry names. Returns whether any passed,
    /// unless there were none.
    pub(super) fn offer_signals(&mut self) -> Option<bool> {
        self.sheet.repeat.as_ref()?;
        self.aim(None);
        let (first, scope) = (self.standing.current()?, self.standing.scope());
        let (evaluator, memory, _) = self.runner.parts();
        evaluator.next_signal(self.sheet.entries[first].when, memory, &scope, 0)?;
        let mut from = 0;
        while let Some(source) = self.offer_current(from) {
            from = source + 1;
        }
        self.runner.memory.forget_used_signals();
        if from == 0 {
            self.conclude(first, false, scope);
        }
        Some(from > 0)
    }

    /// Responds to the first signal from `from` on with which the current entry passes, and returns it.
    fn offer_current(&mut self, from: usize) -> Option<usize> {
        let (index, scope) = (self.standing.current()?, self.standing.scope());
        self.aim(None);
        let (evaluator, memory, observe) = self.runner.parts();
        let source =
            evaluator.offer(self.sheet.entries[index].when, memory, &scope, from, observe)?.source;
        self.runner.answering = source;
        self.conclude(index, true, Scope { source, ..scope });
        self.runner.use_signal();
        self.move_next();
        source
    }

    /// Tells of an entry's result, responds to it, and records it.
    fn conclude(&mut self, index: usize, result: bool, scope: Scope) {
        let entry = &self.sheet.entries[index];
        if self.sheet.debug && self.runner.stage.host.wants_debug() {
            self.report(entry, result);
        }
        (self.runner.observe)(Event::Evaluated { entry: &entry.name, result });
        self.respond(entry, result, scope);

        let status = &mut self.standing.entries[index].status;
        status.last_result = Some(result);
        status.is_completed |= result && self.sheet.course != Course::Stays;
    }

    fn invoke(&mut self, result: bool, call: &Call) {
        let Some(index) = self.standing.current() else { return };
        let (entry, scope) = (&self.sheet.entries[index], self.prepare(index, call));
        (self.runner.observe)(Event::Responded { entry: &entry.name, result });
        self.respond(entry, result, scope);
    }

    /// Applies the call's target, and answers the entry's scope with the call's payload.
    fn prepare<'c>(&mut self, index: usize, call: &'c Call) -> Scope<'c> {
        self.aim(call.target);
        Scope { payload: call.payload.as_ref(), ..self.standing.entries[index].scope() }
    }

    fn report(&mut self, entry: &Entry, result: bool) {
        let title = if entry.name.is_empty() { &self.sheet.name } else { &entry.name };
        if entry.is_off {
            (self.runner.observe)(Event::ListIsOff(title));
        }
        let target = self.runner.memory.target();
        (self.runner.observe)(Event::Debug(DebugLine { title, result, target }));
    }

    fn respond(&mut self, entry: &Entry, result: bool, scope: Scope) {
        let response = if result { &entry.then } else { &entry.otherwise };
        self.runner.run_at_once(response, &scope);
    }

    fn move_next(&mut self) {
        let Some(next) = self.standing.current().map(|index| index + 1) else { return };
        match self.sheet.course {
            Course::Stays => {}
            Course::Loops if next == self.sheet.entries.len() => self.restart(),
            Course::Loops | Course::Ends => self.move_to(next),
        }
    }

    fn restart(&mut self) {
        self.standing.reset_entries();
        self.move_to(0);
    }

    fn move_to(&mut self, index: usize) {
        self.standing.current = index;
        let Some(entry) = self.sheet.entries.get(index) else { return };
        let head_start = self.runner.head_start;
        self.standing.restart_clock(index, head_start);
        if self.standing.switch == Switch::On {
            self.aim(None);
            let (evaluator, memory, _) = self.runner.parts();
            evaluator.restart(&entry.watches, memory, &self.standing.scope(), head_start);
        }
    }
}
