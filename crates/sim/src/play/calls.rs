//! Hands calls to watchers and checklists.

use std::collections::VecDeque;

use gatewright_catalog::Literal;
use gatewright_model::Asset;
use gatewright_runtime::export::Method;
use gatewright_runtime::{Call, PendingCall, limits};

use super::inputs::payload_value;
use super::instance::{Command, Instance, watcher_id};
use super::runner::Runner;
use super::trace::Happening;
use super::{Deed, Play, TraceEvent};
use crate::EventKind;
use crate::changes::Changed;

impl Play {
    /// Carries out a method of the object's watcher or checklist at once, with the calls that this
    /// causes. `index` is the entry of [`Method::EvaluateAt`]. A call that cannot be made gives an
    /// error event.
    pub fn call(
        &mut self,
        object: &str,
        asset: &Asset,
        method: Method,
        index: usize,
        target: Option<&str>,
        payload: Option<&Literal>,
    ) -> Vec<TraceEvent> {
        let mut events = self.before_input_by_hand();
        let call = self.call_with(method, index, target, payload);
        if let Err(cause) = call.and_then(|it| self.carry_out(object, asset, &it, &mut events)) {
            let cause = format!("cannot call {} on {object}: {cause}", asset.name());
            events.push(Happening::new(EventKind::Error, cause).by_nobody(self.tick));
        }
        self.stop_fallen(&mut events);
        self.note(|play| {
            let step = play.call_step((object, asset), (method, index), target, payload)?;
            Some(Deed::Act(step, events.clone()))
        });
        events
    }

    pub(super) fn call_with(
        &self,
        method: Method,
        index: usize,
        target: Option<&str>,
        payload: Option<&Literal>,
    ) -> Result<Call, String> {
        let target = target.map(|name| self.require_object(name)).transpose()?;
        let payload = payload.map(payload_value).transpose()?;
        Ok(Call::new(method).index(index).target(target).payload(payload))
    }

    pub(super) fn carry_out(
        &mut self,
        object: &str,
        asset: &Asset,
        call: &Call,
        events: &mut Vec<TraceEvent>,
    ) -> Changed {
        self.require_object(object)?;
        let is_callee = |it: &Runner| {
            it.object == object && it.asset == *asset && matches!(it.instance, Instance::Watcher(_))
        };
        let index = self.runners.iter().position(|it| is_callee(it) && !it.is_dismissed);
        let index = index.ok_or_else(|| runs_no(asset))?;
        if !self.runners[index].should_run(&self.now.host) {
            return Err(format!("{object} is inactive"));
        }
        self.drive(index, Command::Call(call), events);
        Ok(())
    }

    /// Gives a runner a command, with all that follows from it. Answers whether an object was
    /// removed or switched.
    pub(super) fn drive(
        &mut self,
        index: usize,
        command: Command,
        events: &mut Vec<TraceEvent>,
    ) -> bool {
        let had_dropped_calls = self.signals.dropped_calls() > 0;
        self.tape_command(index, command);
        self.command(index, command, events)
            | self.follow_up(Some(index), had_dropped_calls, events)
    }

    /// Answers the calls to watchers and settles the arena, until neither has anything left. No
    /// caller means the arena. Answers whether an object was removed or switched.
    pub(super) fn follow_up(
        &mut self,
        caller: Option<usize>,
        had_dropped_calls: bool,
        events: &mut Vec<TraceEvent>,
    ) -> bool {
        let mut may_have_felled = self.answer_calls(caller, events);
        while let (true, has_felled) = self.settle_arena(events) {
            may_have_felled |= has_felled | self.answer_calls(None, events);
        }
        if !had_dropped_calls && self.signals.dropped_calls() > 0 {
            let cause = format!("calls stop at the limit of {} in one tick", limits::CALLS);
            events.push(self.caused_by(caller, Happening::new(EventKind::Error, cause)));
        }
        self.tape_done();
        may_have_felled
    }

    /// Answers the waiting calls and those that follow from them, oldest first.
    fn answer_calls(&mut self, caller: Option<usize>, events: &mut Vec<TraceEvent>) -> bool {
        let mut may_have_felled = false;
        let mut waiting: VecDeque<_> = self.calls_by(caller).collect();
        while let Some((caller, pending)) = waiting.pop_front() {
            if let Some(callee) = self.callee(&pending) {
                may_have_felled |= self.command(callee, Command::Answer(&pending), events);
                waiting.extend(self.calls_by(Some(callee)));
            } else {
                let refusal = Happening::new(EventKind::Refused, self.unanswered(&pending));
                events.push(self.caused_by(caller, refusal));
            }
        }
        may_have_felled
    }

    fn caused_by(&self, runner: Option<usize>, happening: Happening) -> TraceEvent {
        match runner {
            Some(index) => happening.by(&self.runners[index], self.tick),
            None => happening.by_nobody(self.tick),
        }
    }

    fn calls_by(
        &mut self,
        caller: Option<usize>,
    ) -> impl Iterator<Item = (Option<usize>, PendingCall)> {
        std::iter::from_fn(move || Some((caller, self.signals.take_call()?)))
    }

    fn callee(&self, pending: &PendingCall) -> Option<usize> {
        self.runners.iter().position(|runner| {
            let Instance::Watcher(it) = &runner.instance else { return false };
            (it.owner(), it.watcher()) == (pending.on, pending.watcher)
                && runner.should_run(&self.now.host)
        })
    }

    /// `Call Hint, which Dummy does not run`
    fn unanswered(&self, pending: &PendingCall) -> String {
        let (export, program) = (&self.now.export, &self.now.program);
        let watchers = export.watchers.iter().map(|it| Asset::Watcher(it.name.clone()));
        let checklists = export.checklists.iter().map(|it| Asset::Checklist(it.name.clone()));
        let callee =
            watchers.chain(checklists).find(|it| watcher_id(it, program) == Some(pending.watcher));
        let object = self.now.object_name(pending.on).unwrap_or("a removed object");
        format!("Call {}, which {object} does not run", callee.as_ref().map_or("?", Asset::name))
    }
}

pub(crate) fn runs_no(asset: &Asset) -> String {
    format!("it runs no {} \"{}\"", asset.noun(), asset.name())
}
