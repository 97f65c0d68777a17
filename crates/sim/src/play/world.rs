//! The mock scene as actions see it.

use std::cell::RefCell;
use std::time::Duration;

use gatewright_catalog::{Literal, RowKind, Sort};
use gatewright_model::Project;
use gatewright_model::scenario::DETAIL;
use gatewright_runtime::export::Key;
use gatewright_runtime::{
    Actor, EffectCall, EffectStop, Host, Name, Object, Progress, Value, ValueRef, Vector,
};

use super::MAX_COPIES;
use super::creatures::Creatures;
use super::markers::{Flashes, Mark, Shows};
use super::motion::Motion;
use super::spawning::{Refusal, Spawner};
use super::tape::{Deed, Tape};
use super::trace::Happening;
use crate::EventKind;
use crate::effects::{MockEffect, MockProgram};
use crate::host::{BoundProperty, MockHost};

pub(super) struct World<'a> {
    pub host: &'a mut MockHost,
    pub program: &'a MockProgram,
    pub project: &'a Project,
    pub spawner: &'a mut Spawner,
    pub motion: &'a mut Motion,
    /// Those of the runner whose actions these are.
    pub shows: &'a mut Shows,
    pub flashes: &'a mut Flashes,
    pub creatures: &'a mut Creatures,
    pub tick_length: Duration,
    /// Shared with the runtime's observer, so that both tell of things in their order. Each
    /// comes with the object whose action it was.
    pub happenings: &'a RefCell<Vec<(Object, Happening)>>,
    pub upheaval: Upheaval,
    pub tape: Option<&'a Tape>,
}

/// The changes that may start or stop runners.
#[derive(Default)]
pub(super) struct Upheaval {
    pub spawned: Vec<Object>,
    /// Whether an object was removed or switched.
    pub may_have_felled: bool,
}

impl World<'_> {
    fn tell(&self, owner: Object, kind: EventKind, name: String) {
        self.happenings.borrow_mut().push((owner, Happening::new(kind, name)));
    }

    fn store(
        &mut self,
        object: Object,
        property: usize,
        keys: &[ValueRef],
        value: &Value,
    ) -> Option<()> {
        let properties = self.host.properties.clone();
        let BoundProperty { member, fixed_keys } = properties.get(property)?;
        let literal = |value: &Value| self.host.literal(value, self.program);
        let keys = fixed_keys.iter().map(Key::value).chain(keys.iter().copied());
        let keys: Vec<Literal> = keys.map(|key| literal(&key.into())).collect::<Option<_>>()?;
        let value = literal(value)?;
        self.upheaval.may_have_felled |= member.component == "Object" && member.name == "active";
        self.host.store(object, member, &keys, value).ok()
    }

    fn spawn(&mut self, owner: Object, template: Name, at: Vector) -> Progress {
        match self.spawner.spawn(template, at, self.project, self.host) {
            Ok((name, object)) => {
                self.tell(owner, EventKind::Spawn, name);
                self.upheaval.spawned.push(object);
                return Progress::Spawned(object);
            }
            Err(Refusal::OverLimit { is_first: true }) => {
                let cause = format!("spawning stops at the limit of {MAX_COPIES} copies");
                self.tell(owner, EventKind::Error, cause);
            }
            Err(_) => {}
        }
        Progress::Refused
    }

    fn kind(&self, index: usize) -> Option<&RowKind> {
        self.host.catalog.kinds(Sort::Action).nth(index)
    }

    fn announce(&self, owner: Object, kind: usize, arguments: &[Value]) -> Progress {
        let id = self.kind(kind).map_or("", |kind| &kind.id);
        let name = match arguments.iter().find(|it| matches!(it, Value::Text(_))) {
            Some(Value::Text(text)) if !text.is_empty() => format!("{id}{DETAIL}{text}"),
            _ => id.to_owned(),
        };
        self.tell(owner, EventKind::Effect, name);
        Progress::Done
    }

    fn mark(&self, target: Object, text: &str, kind: Option<usize>, seconds: f32) -> Mark {
        let label = kind.and_then(|it| self.kind(it)).map_or("", RowKind::label);
        Mark::new(target, text, label, seconds)
    }

    fn remove(&mut self, owner: Object, object: Object) -> Progress {
        self.host
            .remove(object)
            .into_iter()
            .for_each(|name| self.tell(owner, EventKind::Remove, name));
        self.upheaval.may_have_felled = true;
        Progress::Done
    }

    fn carry_out(&mut self, call: EffectCall<'_, MockEffect>) -> Progress {
        use Value::{Float, Text, Vector};
        let EffectCall { effect, owner, target, arguments, seconds, is_first, .. } = call;
        let reach = |speed: f32| f64::from(speed.max(0.0)) * f64::from(seconds);
        match (effect, arguments) {
            (MockEffect::Move | MockEffect::Turn, _) if self.host.is_adrift(target) => {
                Progress::Running
            }
            (MockEffect::Move, &[Vector(to), Float(speed), Float(within)]) => {
                self.motion.travel(self.host, target, to, reach(speed), within)
            }
            (MockEffect::Turn, &[Vector(to), Float(speed)]) => {
                let reach = if speed > 0.0 { reach(speed) } else { 180.0 };
                self.motion.turn(self.host, target, to, reach)
            }
            (
                MockEffect::Align,
                &[Vector(way), Float(length), Value::Name(curve), Float(offset)],
            ) => self.creatures.align(self.host, target, way, length, curve, offset),
            (MockEffect::Spawn, &[Value::Name(template), Vector(at)]) => {
                self.spawn(owner, template, at)
            }
            (MockEffect::Remove, []) => self.remove(owner, target),
            (MockEffect::Show { kind, id }, [Text(text), Float(length)]) => {
                // An effect gets all of a tick or none of it, and the float is not exact.
                let time = if seconds > 0.0 { self.tick_length } else { Duration::ZERO };
                let mark = self.mark(target, text, kind, *length);
                self.shows.keep_up(id, mark, is_first, time)
            }
            (MockEffect::Flash { kind }, [Text(text), Float(length)]) => {
                let mark = self.mark(target, text, kind, *length);
                self.flashes.add(mark);
                Progress::Done
            }
            (MockEffect::Announce { kind }, _) => self.announce(owner, kind, arguments),
            (MockEffect::Conclude, _) => Progress::Done,
            _ => Progress::Refused,
        }
    }
}

impl Actor for World<'_> {
    type Effect = MockEffect;

    fn write(&mut self, on: Object, property: usize, keys: &[ValueRef], value: &Value) -> bool {
        let is_done = self.store(on, property, keys, value).is_some();
        if let Some((tape, bound)) = self.tape.zip(self.host.properties.get(property)) {
            let keys = bound.fixed_keys.iter().map(Key::value).chain(keys.iter().copied());
            let (keys, value) = (keys.map(Value::from).collect(), value.clone());
            let path = format!("{}.{}", bound.member.component, bound.member.name);
            tape.push(Deed::Write { on, path, keys, value, is_done }, self.host);
        }
        is_done
    }

    fn effect(&mut self, call: EffectCall<'_, MockEffect>) -> Progress {
        let progress = self.carry_out(call);
        self.tape.iter().for_each(|tape| tape.effect(call, progress, self.host));
        progress
    }

    fn stop_effect(&mut self, stop: EffectStop<MockEffect>) {
        if let MockEffect::Show { id, .. } = stop.effect {
            self.shows.take_down(id, stop.target);
        }
        self.tape.iter().for_each(|tape| tape.stop_effect(stop, self.host));
    }
}

macro_rules! ask_the_mocks {
    ($($method:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $method(&self, object: Object, $($argument: $type),*) -> $answer {
            self.host.$method(object, $($argument),*)
        }
    )*};
}

impl Host for World<'_> {
    type Property = usize;

    ask_the_mocks! {
        bool(property: usize) -> Option<bool>;
        int(property: usize) -> Option<i32>;
        float(property: usize) -> Option<f32>;
        text(property: usize) -> Option<&str>;
        vector(property: usize) -> Option<Vector>;
        name(property: usize) -> Option<Name>;
        object(property: usize) -> Option<Object>;
        lookup(property: usize, keys: &[ValueRef]) -> Option<ValueRef<'_>>;
        length(property: usize, keys: &[ValueRef]) -> Option<usize>;
        item(property: usize, keys: &[ValueRef], index: usize) -> Option<ValueRef<'_>>;
        exists() -> bool;
        parent() -> Option<Object>;
        child(index: usize) -> Option<Object>;
        has_component(property: usize) -> bool;
    }
}
