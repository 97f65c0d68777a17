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
use super::{Play, TraceEvent};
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
        let mut events = Vec::new();
        let call = self.call_with(method, index, target, payload);
        if let Err(cause) = call.and_then(|it| self.carry_out(object, asset, &it, &mut events)) {
            let cause = format!("cannot call {} on {object}: {cause}", asset.name());
            events.push(Happening::new(EventKind::Error, cause).by_nobody(self.tick));
        }
        self.stop_fallen(&mut events);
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
        Ok(Call { method, index, target, payload: payload.map(payload_value).transpose()? })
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

    /// Gives a runner a command, and then answers the calls that follow from it, oldest first.
    /// Answers whether an object was removed or switched.
    pub(super) fn drive(
        &mut self,
        index: usize,
        command: Command,
        events: &mut Vec<TraceEvent>,
    ) -> bool {
        let had_dropped_calls = self.signals.dropped_calls() > 0;
        let mut may_have_felled = self.command(index, command, events);
        let mut waiting: VecDeque<_> = self.calls_by(index).collect();
        while let Some((caller, pending)) = waiting.pop_front() {
            if let Some(callee) = self.callee(&pending) {
                may_have_felled |= self.command(callee, Command::Answer(&pending), events);
                waiting.extend(self.calls_by(callee));
            } else {
                let refusal = Happening::new(EventKind::Refused, self.unanswered(&pending));
                events.push(refusal.by(&self.runners[caller], self.tick));
            }
        }
        if !had_dropped_calls && self.signals.dropped_calls() > 0 {
            let cause = format!("calls stop at the limit of {} in one tick", limits::CALLS);
            events
                .push(Happening::new(EventKind::Error, cause).by(&self.runners[index], self.tick));
        }
        may_have_felled
    }

    fn calls_by(&mut self, caller: usize) -> impl Iterator<Item = (usize, PendingCall)> {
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
