//! Carries out the inputs of a scenario, and checks what steps refer to.

use gatewright_catalog::{Catalog, Literal, Member, NameIndex, Type};
use gatewright_model::scenario::{Callee, Method, Step};
use gatewright_model::{Asset, PayloadType};
use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::record::format::Remark;
use gatewright_runtime::{Call, Name, Object, Signal, Sort, Value, Vector};

use super::trace::Happening;
use super::{Play, RecordedOp, TraceEvent, runs_no};
use crate::EventKind;
use crate::changes::Changed;
use crate::host::ABSENT;
use crate::indexed_export::not_in;

impl Play {
    pub(super) fn apply(&mut self, input: &Step, events: &mut Vec<TraceEvent>) -> Changed {
        match input {
            Step::Set(name, value) => {
                self.require_value(value, &self.require_variable(name)?)?;
                self.set_variable(name, value).map_err(|_| "it holds another type".to_owned())
            }
            Step::SetFor(object, name, value) => self.put_variable(object, name, value),
            Step::SetProperty(object, path, keys, value)
                if let Some(name) = self.object_variable_at(path, keys) =>
            {
                self.put_variable(object, name, value)
            }
            Step::GoTo(object, machine, path) => self.send_to_state(object, machine, path, events),
            Step::Move(object, to) => self.put(object, |_, rotation| (*to, rotation)),
            Step::Turn(object, yaw) => {
                self.put(object, |at, turned| (at, Vector { y: *yaw, ..turned }))
            }
            Step::SetProperty(object, path, keys, value) => {
                let catalog = self.now.host.catalog.clone();
                let member = self.require_member(path, keys, &catalog)?;
                self.require_value(value, &member.field.value_type)?;
                self.needs_refresh |= member.component == "Object";
                self.now.host.store(self.require_object(object)?, member, keys, value.clone())
            }
            Step::Signal(name) => self.send_now(name, "", "", None),
            Step::Send { name, to, from, payload } => {
                self.send_now(name, to, from, payload.as_ref())
            }
            Step::Remove(object) => {
                let names = self.now.host.remove(self.require_object(object)?);
                self.needs_refresh = true;
                names.iter().for_each(|name| self.now.logic.remark(Remark::Removed(name.clone())));
                let removal = |name| Happening::new(EventKind::Remove, name).by_nobody(self.tick);
                events.extend(names.into_iter().map(removal));
                Ok(())
            }
            Step::Call { on, callee, method, entry, target, payload } => {
                let call = self.call_of_step(callee, *method, entry, target, payload.as_ref())?;
                self.carry_out(on, &callee.asset(), &call, events)
            }
            Step::Hit(hit) => self.deal(hit, events),
            Step::CallZone { on, method, visitor } => self.tell_zone(on, *method, visitor, events),
            Step::CallDamageable { on, method, profile } => {
                self.tell_damageable(on, *method, profile, events)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn call_of_step(
        &self,
        callee: &Callee,
        method: Method,
        entry: &str,
        target: &str,
        payload: Option<&Literal>,
    ) -> Result<Call, String> {
        let index = match (callee, method) {
            (Callee::Checklist(name), Method::EvaluateAt) => self.require_entry(name, entry)?,
            _ if entry.is_empty() => 0,
            _ => return Err("only EvaluateAt of a checklist takes an entry".to_owned()),
        };
        self.call_with(method, index, Some(target).filter(|name| !name.is_empty()), payload)
    }

    fn send_to_state(
        &mut self,
        object: &str,
        machine: &str,
        path: &str,
        events: &mut Vec<TraceEvent>,
    ) -> Changed {
        let asset = Asset::runnable(Sort::Machine, machine);
        let instance = self
            .instance_of(self.require_object(object)?, &asset)
            .ok_or_else(|| runs_no(&asset))?;
        self.refresh_if_needed(events);
        let went = self
            .perform(events, |logic, world, observe| logic.go_to(world, instance, path, observe));
        went.map_err(|error| error.to_string())
    }

    /// Sends the machine that the object runs or uses to a state, at once.
    pub fn go_to(&mut self, object: &str, machine: &str, path: &str) -> Vec<TraceEvent> {
        let (asset, site) = self.in_run(
            object,
            &Asset::runnable(Sort::Machine, machine),
            &Site::new(path, Part::OnEnter),
        );
        let step = Step::GoTo(object.to_owned(), asset.name().to_owned(), site.state);
        let mut events = self.before_input_by_hand();
        self.apply_all([&step], &mut events);
        self.refresh(&mut events);
        self.now.host.sweep();
        self.note(|_| Some(RecordedOp::Act(step, events.clone())));
        events
    }

    /// Changes the position and rotation of an object.
    fn put(&mut self, name: &str, change: impl Fn(Vector, Vector) -> (Vector, Vector)) -> Changed {
        let object = self.require_object(name)?;
        let mock = &self.now.host.scene.objects[name];
        let (position, rotation) = change(mock.position, mock.rotation);
        self.now.host.place(object, position, rotation)
    }

    fn send_now(&mut self, name: &str, to: &str, from: &str, payload: Option<&Literal>) -> Changed {
        let [to, from] = [to, from].map(|name| Some(name).filter(|name| !name.is_empty()));
        to.iter().chain(&from).try_for_each(|name| self.require_object(name).map(drop))?;
        if name.is_empty() {
            return Err("the signal has no name".to_owned());
        }
        payload.map(payload_value).transpose()?;
        let signal = self.signal(name, to, from, payload);
        self.now.logic.send(signal);
        Ok(())
    }

    /// An exported file may have variables that the project lacks. Their values tell their types.
    pub(super) fn variable_type(&self, name: &str) -> Option<Type> {
        let present = self.variable(name)?;
        self.playable.project.variable_type(name).or_else(|| present.plain_type())
    }

    pub(crate) fn require_variable(&self, name: &str) -> Result<Type, String> {
        self.variable_type(name).ok_or_else(|| self.now.export.unknown_variable(name))
    }

    pub(crate) fn require_object(&self, name: &str) -> Result<Object, String> {
        self.now.host.find(name).ok_or_else(|| format!("the scene has no object \"{name}\" now"))
    }

    /// The names of a checklist's entries.
    pub(crate) fn entries(&self, checklist: &str) -> Vec<&str> {
        let found = self.now.export.checklist(checklist);
        found.iter().flat_map(|it| &it.entries).map(|entry| entry.name.as_str()).collect()
    }

    /// The index of a checklist's entry.
    pub(crate) fn require_entry(&self, checklist: &str, entry: &str) -> Result<usize, String> {
        let known = self.entries(checklist);
        known.iter().position(|it| *it == entry).ok_or_else(|| unknown("entry", entry, &known))
    }

    /// The member at a path, if these are keys for it.
    pub(crate) fn require_member<'a>(
        &self,
        path: &str,
        keys: &[Literal],
        catalog: &'a Catalog,
    ) -> Result<&'a Member, String> {
        let member = catalog.member(path);
        let member = member.ok_or_else(|| unknown("property", path, catalog.members().keys()))?;
        if keys.len() != member.keys.len() {
            return Err(format!("these are not the keys of {path}"));
        }
        keys.iter()
            .zip(&member.keys)
            .try_for_each(|(key, wanted)| self.require_value(key, wanted))?;
        Ok(member)
    }

    /// Requires a value of the type, whose objects are in the scene.
    pub(super) fn require_value(&self, value: &Literal, wanted: &Type) -> Changed {
        if !value.fits(wanted) {
            return Err(format!("{} is not {}", Step::value_text(value), wanted.with_article()));
        }
        let texts = value.items().iter().filter_map(Literal::as_text);
        let mut objects = texts.filter(|name| *wanted.item() == Type::Object && !name.is_empty());
        objects.try_for_each(|name| self.require_object(name).map(drop))
    }

    pub(super) fn signal(
        &self,
        name: &str,
        to: Option<&str>,
        from: Option<&str>,
        payload: Option<&Literal>,
    ) -> Signal {
        let (host, mut signal) = (&self.now.host, Signal::new(Name::new(name)));
        signal.to = to.map(|name| host.find(name).unwrap_or(ABSENT));
        signal.sender = from.and_then(|name| host.find(name));
        signal.payload = match (self.playable.project.signal(name).payload, payload) {
            (PayloadType::Object, Some(Literal::Text(name))) => {
                Some(Value::Object(host.find(name)))
            }
            _ => payload.and_then(|it| payload_value(it).ok()),
        };
        signal
    }
}

pub(crate) fn unknown<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    not_in(what, name, &NameIndex::new(known))
}

pub(super) fn payload_value(payload: &Literal) -> Result<Value, String> {
    Ok(match payload {
        Literal::Bool(value) => Value::Bool(*value),
        Literal::Int(value) => Value::Int(*value),
        Literal::Float(value) => Value::Float(*value),
        Literal::Text(text) => Value::Text(text.clone()),
        Literal::Vector(_) | Literal::List(_) => {
            return Err("a payload is a bool, a number or a text".to_owned());
        }
    })
}
