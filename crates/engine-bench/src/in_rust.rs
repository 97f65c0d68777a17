//! The yard on the runtime's own `Logic`, which the others are measured against.

use std::time::Duration;

use gatewright_runtime::{
    Actor, EffectCall, Event, Export, Host, InstanceId, Logic, Object, Program, Progress, Property,
    Sort, Value, ValueRef, Vector,
};

use crate::Outcome;
use crate::race::{Contender, Plot, timed};
use crate::yard::{self, Body, TICK};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    Position,
    Rotation,
    LastKnown,
    /// It is the only one that its getter is asked for.
    Other,
}

fn field(property: &Property) -> Option<Field> {
    Some(match property.path.as_str() {
        "Transform.position" => Field::Position,
        "Transform.rotation" => Field::Rotation,
        "LocalVariables.vector" => Field::LastKnown,
        _ => Field::Other,
    })
}

/// An object is the index of its body.
struct Yard {
    bodies: Vec<Body>,
    /// For each body, whether it exists and whether it is active.
    flags: Vec<[bool; 2]>,
    guards: usize,
}

impl Yard {
    #[inline]
    fn body(&self, object: Object) -> Option<&Body> {
        self.bodies.get(object.0 as usize)
    }
}

impl Host for Yard {
    type Property = Field;

    #[inline]
    fn bool(&self, object: Object, _: Field) -> Option<bool> {
        Some(self.body(object)?.is_crouched)
    }

    #[inline]
    fn float(&self, object: Object, _: Field) -> Option<f32> {
        Some(self.body(object)?.sight_range)
    }

    #[inline]
    fn vector(&self, object: Object, field: Field) -> Option<Vector> {
        self.body(object).map(|body| match field {
            Field::Position => body.position,
            Field::Rotation => body.rotation,
            _ => body.last_known,
        })
    }

    #[inline]
    fn lookup(&self, _: Object, _: Field, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        let [ValueRef::Object(from), ValueRef::Object(to)] = *keys else { return None };
        Some(ValueRef::Bool(yard::is_clear(self.body(from)?.position, self.body(to)?.position)))
    }

    #[inline]
    fn length(&self, _: Object, _: Field, _: &[ValueRef]) -> Option<usize> {
        Some(2)
    }

    #[inline]
    fn item(&self, guard: Object, _: Field, _: &[ValueRef], index: usize) -> Option<ValueRef<'_>> {
        let waypoint = *yard::route(guard.0 as usize, self.guards).get(index)?;
        Some(ValueRef::Object(Object(waypoint as u64)))
    }

    #[inline]
    fn exists(&self, object: Object) -> bool {
        self.flags.get(object.0 as usize).map_or(object == Object::WORLD, |[exists, _]| *exists)
    }

    #[inline]
    fn is_active(&self, object: Object) -> Option<bool> {
        self.flags.get(object.0 as usize).map(|[_, is_active]| *is_active)
    }
}

impl Actor for Yard {
    type Effect = ();

    #[inline]
    fn write(&mut self, object: Object, field: Field, _: &[ValueRef], value: &Value) -> bool {
        let (body, &Value::Vector(to)) = (&mut self.bodies[object.0 as usize], value) else {
            return false;
        };
        *if field == Field::Rotation { &mut body.rotation } else { &mut body.last_known } = to;
        true
    }

    #[inline]
    fn effect(&mut self, call: EffectCall<()>) -> Progress {
        use Value::{Float, Vector};
        let body = &mut self.bodies[call.target.0 as usize];
        let is_done = match *call.arguments {
            [Vector(to), Float(speed), Float(within)] => body.walk(to, speed, within, call.seconds),
            [Vector(to), Float(speed)] => body.turn(to, speed, call.seconds),
            _ => return Progress::Refused,
        };
        if is_done { Progress::Done } else { Progress::Running }
    }
}

struct Game {
    plot: Plot,
    yard: Yard,
    logic: Logic<Field>,
    brains: Vec<InstanceId>,
    ticks: usize,
    events: u64,
}

impl Game {
    fn tick(&mut self) {
        if let (Plot::Raid, Some(player)) = (self.plot, self.yard.bodies.last_mut()) {
            player.raid(self.ticks);
        }
        self.ticks += 1;
        self.logic.tick(&mut self.yard, TICK, |_, event| {
            self.events += u64::from(matches!(event, Event::Enter(_) | Event::Debug(_)));
        });
    }

    fn add(&mut self, guard: usize) -> Outcome<InstanceId> {
        Ok(self.logic.attach(&self.yard, Object(guard as u64), Sort::Machine, "Guard")?)
    }

    fn replace_guards(&mut self) -> Outcome {
        for guard in 0..self.yard.guards {
            self.logic.remove_object(&mut self.yard, Object(guard as u64), |_, _| {});
            self.brains[guard] = self.add(guard)?;
        }
        self.tick();
        Ok(())
    }
}

pub struct InRust {
    export: Export,
    game: Option<Game>,
}

impl InRust {
    pub fn new(export: Export) -> Self {
        Self { export, game: None }
    }

    fn game(&mut self) -> Outcome<&mut Game> {
        Ok(self.game.as_mut().ok_or("the game has not started")?)
    }
}

impl Contender for InRust {
    fn start(&mut self, plot: Plot, guards: usize) -> Outcome {
        let (bodies, player) = (yard::bodies(guards), |_: &str| Some(Object(3 * guards as u64)));
        let yard = Yard { flags: vec![[true; 2]; bodies.len()], bodies, guards };
        let logic =
            Logic::new(Program::bind_with_effects(&self.export, field, player, |_| Some(()))?, 1);
        let game =
            self.game.insert(Game { plot, yard, logic, brains: vec![], ticks: 0, events: 0 });
        game.brains = (0..guards).map(|guard| game.add(guard)).collect::<Outcome<_>>()?;
        game.tick();
        Ok(())
    }

    fn tick(&mut self, count: usize) -> Outcome<Duration> {
        let game = self.game()?;
        timed(count, || {
            game.tick();
            Ok(())
        })
    }

    fn replace_guards(&mut self, count: usize) -> Outcome<Duration> {
        let game = self.game()?;
        timed(count, || game.replace_guards())
    }

    fn checksum(&mut self) -> Outcome<u64> {
        let Game { yard, logic, brains, events, .. } = self.game()?;
        let states = brains.iter().map(|brain| logic.state(*brain).unwrap_or_default());
        Ok(yard::checksum(*events, yard.bodies.iter().zip(states)))
    }
}
