//! Carries out the inputs of a recording.

use std::collections::HashMap;
use std::time::Duration;

use crate::logic::{Question, Source};
use crate::record::format::{Input, InstanceName, ListQuestion, RecordedValue, VariableName};
use crate::{Actor, Call, DrawId, Event, InstanceId, Logic, Object, RestoreError, Value};

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    /// Does what the game did, and returns the result of a list. What the program lacks is passed
    /// over, and so is a reload, for which the caller has the program.
    ///
    /// # Errors
    /// If the input holds a damaged save.
    #[doc(hidden)]
    pub fn replay<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        input: &Input,
        observe: &mut dyn FnMut(Source<'_>, Event<'_>),
    ) -> Result<Option<bool>, RestoreError> {
        match input {
            Input::BeginTick(nanos) => self.begin_tick(host, Duration::from_nanos(*nanos), observe),
            Input::FinishTick => self.finish_tick(host, observe),
            Input::Refresh => self.refresh(host, observe),
            Input::Attach(it) => _ = self.attach(host, it.object, it.sort, &it.asset),
            Input::RemoveObject(object) => self.remove_object(host, *object, observe),
            Input::Hit(hit) => _ = self.hit(host, &hit.into(), observe),
            Input::EnterZone(it) => _ = self.enter_zone(host, (*it).into(), observe),
            Input::ExitZone(it) => _ = self.exit_zone(host, (*it).into(), observe),
            Input::CallZone(on, method, visitor) => {
                self.call_zone(host, *on, *method, *visitor, observe);
            }
            Input::CallDamageable(on, method, profile) => {
                self.call_damageable(host, *on, *method, profile, observe);
            }
            Input::SetDrawId(object, name, number) => {
                self.set_draw_id(*object, DrawId { name: *name, number: *number });
            }
            Input::Reorder(order) => self.replay_order(order),
            Input::Send(signal) => self.signals.send(signal.into()),
            Input::SendNow(signal) => self.signals.send_now(signal.into()),
            Input::Set(name, holder, value) => self.set_by_name(name, *holder, value),
            Input::ForgetValues(object) => self.variables.forget(*object),
            Input::Variables(saved) => self.variables = self.program.restore(saved)?,
            Input::Signals(saved) => self.signals = self.program.restore(saved)?,
            Input::Restore(saved) => self.restore(saved)?,
            Input::Debug(is_on) => self.debug = *is_on,
            Input::Evaluate(question) => return Ok(self.replay_list(host, question, observe)),
            _ => self.replay_on_instance(host, input, observe),
        }
        Ok(None)
    }

    fn replay_on_instance<H: Actor<Property = P, Effect = E>>(
        &mut self,
        host: &mut H,
        input: &Input,
        observe: &mut dyn FnMut(Source<'_>, Event<'_>),
    ) {
        match input {
            Input::TickInstance(it, nanos) => {
                self.tick_instance(host, self.id_of(it), Duration::from_nanos(*nanos), observe);
            }
            Input::Detach(it) => self.detach(self.id_of(it)),
            Input::Forget(it) => self.forget(self.id_of(it)),
            Input::Stop(it) => self.stop(host, self.id_of(it), observe),
            Input::Start(it) => self.start(host, self.id_of(it), observe),
            Input::GoTo(it, path) => _ = self.go_to(host, self.id_of(it), path, observe),
            Input::Call { callee, method, target, payload, index } => {
                let call = Call::new(*method).target(*target).index(*index as usize);
                let call = call.payload(payload.as_ref().map(Value::from));
                self.call(host, self.id_of(callee), &call, observe);
            }
            Input::SetTarget(it, target) => self.set_target(self.id_of(it), *target),
            Input::SetInstanceDrawId(it, id) => self.set_instance_draw_id(self.id_of(it), *id),
            _ => {}
        }
    }

    /// One that is never given out, if the object lacks the asset.
    fn id_of(&self, name: &InstanceName) -> InstanceId {
        let mut instances = self.instances_of(name.object);
        let found = instances.find(|it| it.sort == name.sort && it.name == name.asset);
        found.map_or(InstanceId::from_bits(0), |it| it.id)
    }

    fn replay_order(&mut self, order: &[InstanceName]) {
        let places = || order.iter().zip(0..);
        let objects: HashMap<_, usize> = places().map(|(it, at)| (it.object, at)).collect();
        let assets: HashMap<_, usize> =
            places().map(|(it, at)| ((it.object, it.sort, it.asset.clone()), at)).collect();
        self.reorder(
            |object| objects.get(&object).copied().unwrap_or(usize::MAX),
            |object, sort, name| assets.get(&(object, sort, name.to_owned())).copied(),
        );
    }

    /// A variable that the program lacks, or that has another type, is passed over.
    pub(super) fn set_by_name(
        &mut self,
        name: &VariableName,
        holder: Option<Object>,
        value: &RecordedValue,
    ) {
        let id = match name {
            VariableName::Variable(key) => self.program.bound.symbols.variable(key),
            VariableName::NamedObject(name) => self.program.named_object(name),
        };
        let (variables, value) = (self.variables_mut(), Value::from(value));
        match (id, holder) {
            (Some(id), Some(holder)) => _ = variables.set_for(holder, id, value),
            (Some(id), None) => _ = variables.set(id, value),
            (None, _) => {}
        }
    }

    fn replay_list<H: Actor<Property = P, Effect = E>>(
        &self,
        host: &H,
        ListQuestion { list, row, target, owner, payload, is_logged }: &ListQuestion,
        observe: &mut dyn FnMut(Source<'_>, Event<'_>),
    ) -> Option<bool> {
        let (whole, payload) = (self.program.list(list)?, payload.as_ref().map(Value::from));
        let list = if row.is_empty() { whole } else { self.program.row_at(whole, row)? };
        let question = Question::new(list).target(*target).owner(*owner).payload(payload.as_ref());
        match is_logged {
            true => self.evaluate_logged(host, question, observe).ok(),
            false => self.evaluate(host, question).ok(),
        }
    }
}
