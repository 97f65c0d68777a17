//! Calls to watchers and checklists from outside the logic.

use gatewright_catalog::Literal;
use gatewright_model::Asset;
use gatewright_runtime::Call;
use gatewright_runtime::export::Method;

use super::inputs::payload_value;
use super::trace::Happening;
use super::{Play, RecordedOp, TraceEvent};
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
        self.refresh(&mut events);
        self.now.host.sweep();
        self.note(|play| {
            let step = play.call_step((object, asset), (method, index), target, payload)?;
            Some(RecordedOp::Act(step, events.clone()))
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
        let owner = self.require_object(object)?;
        let callee =
            self.instance_of(owner, asset).filter(|it| self.now.logic.watcher(*it).is_some());
        let callee = callee.ok_or_else(|| runs_no(asset))?;
        if !self.now.host.is_live(owner) {
            return Err(format!("{object} is inactive"));
        }
        self.perform(events, |logic, world, observe| logic.call(world, callee, call, observe));
        Ok(())
    }
}

pub(crate) fn runs_no(asset: &Asset) -> String {
    format!("it runs no {} \"{}\"", asset.noun(), asset.name())
}
