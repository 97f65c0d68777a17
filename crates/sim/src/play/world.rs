//! The mock scene as actions see it.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use gatewright_catalog::{Literal, RowKind, RowSort};
use gatewright_model::Project;
use gatewright_runtime::export::Key;
use gatewright_runtime::logic::Turn;
use gatewright_runtime::record::format::Remark;
use gatewright_runtime::{
    Actor, EffectCall, EffectStop, Host, Name, Object, Progress, Value, ValueRef, Vector,
};

use super::MAX_COPIES;
use super::contacts::Contacts;
use super::creatures::Creatures;
use super::markers::{Flashes, Mark, Shows};
use super::motion::Motion;
use super::spawning::{Refusal, Spawner};
use super::trace::Happening;
use super::tracer::Tracer;
use crate::EventKind;
use crate::effects::{self, MockEffect, MockLogic, MockProgram};
use crate::host::{BoundProperty, MockHost};
use crate::indexed_export::IndexedExport;

/// What a game has besides its objects: physics, spawning, and animations that play.
#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    pub spawner: Spawner,
    pub motion: Motion,
    pub shows: Shows,
    pub flashes: Flashes,
    pub creatures: Creatures,
    pub contacts: Contacts,
}

impl Surroundings {
    /// Lets the time between two ticks pass.
    pub fn move_on(&mut self, host: &mut MockHost, time: Duration) {
        self.spawner.start_tick(host);
        self.motion.forget_removed(host);
        self.flashes.pass(time);
        self.creatures.move_on(host, time);
    }
}

/// One call of an effect, as in the runtime's [`EffectCall`].
#[derive(Clone, Copy, Debug)]
pub struct MockCall<'a> {
    pub effect: MockEffect,
    pub owner: Object,
    pub target: Object,
    pub arguments: &'a [Value],
    pub seconds: f32,
    pub ticket: u64,
}

pub(super) struct World<'a> {
    pub host: &'a mut MockHost,
    pub program: Arc<MockProgram>,
    pub export: &'a IndexedExport,
    pub project: &'a Project,
    pub surroundings: &'a mut Surroundings,
    pub tick_length: Duration,
    /// Shared with the runtime's observer, so that both tell of things in their order. Each
    /// comes with the object whose action it was.
    pub happenings: &'a RefCell<Vec<(Option<Object>, Happening)>>,
    /// Without it, no trace is kept.
    pub tracer: Option<Tracer<'a>>,
    /// The lines of the trace that a recording could not work out for itself.
    pub remarks: Vec<Remark>,
}

impl World<'_> {
    fn tell(&self, owner: Object, kind: EventKind, name: String) {
        self.happenings.borrow_mut().push((Some(owner), Happening::new(kind, name)));
    }

    fn store(
        &mut self,
        object: Object,
        property: usize,
        keys: &[ValueRef],
        value: &Value,
    ) -> Option<()> {
        let properties = self.host.properties.clone();
        let BoundProperty { member, fixed_keys, .. } = properties.get(property)?;
        let literal = |value: &Value| self.host.literal(value, &self.program);
        let keys = fixed_keys.iter().map(Key::value).chain(keys.iter().copied());
        let keys: Vec<Literal> = keys.map(|key| literal(&key.into())).collect::<Option<_>>()?;
        let value = literal(value)?;
        self.host.store(object, member, &keys, value).ok()
    }

    fn spawn(&mut self, owner: Object, template: Name, at: Vector) -> Progress {
        match self.surroundings.spawner.spawn(template, at, self.project, self.host) {
            Ok((name, object)) => {
                self.tell(owner, EventKind::Spawn, name);
                return Progress::Spawned(object);
            }
            Err(Refusal::OverLimit { is_first: true }) => {
                let cause = format!("spawning stops at the limit of {MAX_COPIES} copies");
                self.remarks.push(Remark::Error(cause.clone()));
                self.tell(owner, EventKind::Error, cause);
            }
            Err(_) => {}
        }
        Progress::Refused
    }

    fn kind(&self, index: usize) -> Option<&RowKind> {
        self.host.catalog.kinds(RowSort::Action).nth(index)
    }

    fn announce(&self, owner: Object, kind: usize, arguments: &[Value]) -> Progress {
        let id = self.kind(kind).map_or("", |kind| &kind.id);
        self.tell(owner, EventKind::Effect, effects::announcement(id, arguments));
        Progress::Done
    }

    fn mark(&self, target: Object, text: &str, kind: Option<usize>, seconds: f32) -> Mark {
        let label = kind.and_then(|it| self.kind(it)).map_or("", RowKind::label);
        Mark::new(target, text, label, seconds)
    }

    fn remove(&mut self, owner: Object, object: Object) -> Progress {
        for name in self.host.remove(object) {
            self.remarks.push(Remark::Removed(name.clone()));
            self.tell(owner, EventKind::Remove, name);
        }
        Progress::Done
    }

    pub fn carry_out(&mut self, call: MockCall<'_>) -> Progress {
        use Value::{Float, Text, Vector};
        let MockCall { effect, owner, target, arguments, seconds, ticket } = call;
        let reach = |speed: f32| f64::from(speed.max(0.0)) * f64::from(seconds);
        match (effect, arguments) {
            (MockEffect::Move | MockEffect::Turn, _) if self.host.is_adrift(target) => {
                Progress::Running
            }
            (MockEffect::Move, &[Vector(to), Float(speed), Float(within)]) => {
                self.surroundings.motion.travel(self.host, target, to, reach(speed), within)
            }
            (MockEffect::Turn, &[Vector(to), Float(speed)]) => {
                let reach = if speed > 0.0 { reach(speed) } else { 180.0 };
                self.surroundings.motion.turn(self.host, target, to, reach)
            }
            (
                MockEffect::Align,
                &[Vector(way), Float(length), Value::Name(curve), Float(offset)],
            ) => self.surroundings.creatures.align(self.host, target, way, length, curve, offset),
            (MockEffect::Spawn, &[Value::Name(template), Vector(at)]) => {
                self.spawn(owner, template, at)
            }
            (MockEffect::Remove, []) => self.remove(owner, target),
            (MockEffect::Show { kind }, [Text(text), Float(length)]) => {
                // The float is not exact, so a whole tick is taken as it really is.
                let given = Duration::try_from_secs_f32(seconds).unwrap_or_default();
                let is_whole = given.abs_diff(self.tick_length) < Duration::from_micros(1);
                let time = if is_whole { self.tick_length } else { given };
                let mark = self.mark(target, text, kind, *length);
                self.surroundings.shows.keep_up(ticket, mark, time)
            }
            (MockEffect::Flash { kind }, [Text(text), Float(length)]) => {
                let mark = self.mark(target, text, kind, *length);
                self.surroundings.flashes.add(mark);
                Progress::Done
            }
            (MockEffect::Announce { kind }, _) => self.announce(owner, kind, arguments),
            (MockEffect::End, _) => Progress::Done,
            _ => Progress::Refused,
        }
    }
}

impl Actor for World<'_> {
    type Effect = MockEffect;

    fn write(&mut self, on: Object, property: usize, keys: &[ValueRef], value: &Value) -> bool {
        self.store(on, property, keys, value).is_some()
    }

    fn effect(&mut self, call: EffectCall<'_, MockEffect>) -> Progress {
        let EffectCall { effect, owner, target, arguments, seconds, ticket, .. } = call;
        self.carry_out(MockCall { effect, owner, target, arguments, seconds, ticket })
    }

    fn stop_effect(&mut self, stop: EffectStop<MockEffect>) {
        self.surroundings.shows.take_down(stop.ticket);
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    fn removals(&self) -> Option<u64> {
        Some(self.host.removals)
    }

    fn populate(&mut self, spawned: Object, logic: &mut MockLogic) {
        self.host.equip(spawned, self.export, logic);
    }

    /// The mock names its target, which may have come or gone.
    fn aim(&self, owner: Object, target: &mut Option<Object>) {
        if self.host.exists(owner) {
            *target = self.host.target_of(owner);
        }
    }

    fn after_turn(&mut self, turn: Turn, logic: &mut MockLogic) {
        let contacts = &mut self.surroundings.contacts;
        if let Some(tracer) = &mut self.tracer {
            tracer.note_turn(turn, self.happenings.take(), (self.host, contacts), logic);
        }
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
        is_active() -> Option<bool>;
        parent() -> Option<Object>;
        child(index: usize) -> Option<Object>;
        has_component(property: usize) -> bool;
    }

    fn label(&self, object: Object) -> Option<String> {
        self.host.label(object)
    }
}
