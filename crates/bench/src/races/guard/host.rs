//! The yard as Gatewright sees it.

use std::sync::Arc;

use gatewright_runtime::{
    Actor, EffectCall, Export, Host, Name, Object, Program, Progress, Property, Value, ValueRef,
    Vector, export,
};

use super::yard::{Guard, Yard};
use crate::races::Outcome;
use crate::races::body::{Body, progress};
use crate::races::counts::{self, Question};
use crate::races::drivers::SharedProgram;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Position,
    Rotation,
    SightRange,
    LastKnown,
    Route,
    Crouched,
    Stance,
    IsClear,
    /// Only lists that are not raced ask for it.
    Area,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Move,
    Turn,
}

const SNEAK: Name = Name::new("Sneak");
const UPRIGHT: Name = Name::new("Default");

fn field(property: &Property) -> Option<Field> {
    Some(match property.signature().as_str() {
        "Transform.position" => Field::Position,
        "Transform.rotation" => Field::Rotation,
        "LocalVariables.float[Sight range]" => Field::SightRange,
        "LocalVariables.vector[Last known]" => Field::LastKnown,
        "Route.waypoints" => Field::Route,
        "LocalVariables.bool[Crouched]" => Field::Crouched,
        "Animal.stance" => Field::Stance,
        "Sight.is_clear[*, *]" => Field::IsClear,
        "Area.shape" | "Area.radius" | "Area.size" => Field::Area,
        _ => return None,
    })
}

fn effect(effect: &export::Effect) -> Option<Effect> {
    match effect.name.as_str() {
        "move" => Some(Effect::Move),
        "turn" => Some(Effect::Turn),
        _ => None,
    }
}

impl<const COUNTS: bool> Yard<COUNTS> {
    /// Every name is bound to the player, as what is raced names no other object.
    pub fn bind(&self, export: &str) -> Outcome<SharedProgram<Self>> {
        let player = |_: &str| Some(Object(self.player as u64));
        Ok(Arc::new(Program::bind_with_effects(&Export::from_ron(export)?, field, player, effect)?))
    }

    #[inline]
    fn find_body(&self, object: Object) -> Option<&Body> {
        counts::note::<COUNTS>(Question::Read);
        self.bodies.get(object.0 as usize)
    }

    #[inline]
    fn find_guard(&self, object: Object) -> Option<&Guard> {
        counts::note::<COUNTS>(Question::Read);
        self.guards.get(object.0 as usize)
    }
}

impl<const COUNTS: bool> Host for Yard<COUNTS> {
    type Property = Field;

    #[inline]
    fn bool(&self, object: Object, _crouched: Field) -> Option<bool> {
        (object.0 as usize == self.player).then(|| self.player_is_crouched())
    }

    #[inline]
    fn float(&self, object: Object, field: Field) -> Option<f32> {
        match field {
            Field::SightRange => Some(self.find_guard(object)?.sight_range),
            _ => None,
        }
    }

    #[inline]
    fn vector(&self, object: Object, field: Field) -> Option<Vector> {
        match field {
            Field::Position => Some(self.find_body(object)?.position),
            Field::Rotation => Some(self.find_body(object)?.rotation),
            Field::LastKnown => Some(self.find_guard(object)?.last_known),
            _ => None,
        }
    }

    #[inline]
    fn name(&self, object: Object, field: Field) -> Option<Name> {
        match field {
            Field::Stance => {
                Some(if self.bool(object, Field::Crouched)? { SNEAK } else { UPRIGHT })
            }
            _ => None,
        }
    }

    #[inline]
    fn lookup(&self, _: Object, _is_clear: Field, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        let [ValueRef::Object(from), ValueRef::Object(to)] = *keys else { return None };
        Some(ValueRef::Bool(self.is_clear(from.0 as usize, to.0 as usize)))
    }

    #[inline]
    fn length(&self, object: Object, _route: Field, _: &[ValueRef]) -> Option<usize> {
        Some(self.find_guard(object)?.route.len())
    }

    #[inline]
    fn item(
        &self,
        object: Object,
        _route: Field,
        _: &[ValueRef],
        index: usize,
    ) -> Option<ValueRef<'_>> {
        Some(ValueRef::Object(Object((*self.find_guard(object)?.route.get(index)?).into())))
    }

    #[inline]
    fn exists(&self, object: Object) -> bool {
        counts::note::<COUNTS>(Question::Exists);
        (object.0 as usize) < self.bodies.len()
    }
}

impl<const COUNTS: bool> Actor for Yard<COUNTS> {
    type Effect = Effect;

    #[inline]
    fn write(&mut self, object: Object, field: Field, _: &[ValueRef], value: &Value) -> bool {
        let index = object.0 as usize;
        let place = match field {
            Field::Rotation => self.bodies.get_mut(index).map(|body| &mut body.rotation),
            Field::LastKnown => self.guards.get_mut(index).map(|guard| &mut guard.last_known),
            _ => None,
        };
        let (Some(place), &Value::Vector(vector)) = (place, value) else { return false };
        *place = vector;
        true
    }

    #[inline]
    fn effect(&mut self, call: EffectCall<Effect>) -> Progress {
        use Value::{Float, Vector};
        let body = &mut self.bodies[call.target.0 as usize];
        match (call.effect, call.arguments) {
            (Effect::Move, &[Vector(to), Float(speed), Float(within)]) => {
                progress(body.walk(to, speed, within, call.seconds))
            }
            (Effect::Turn, &[Vector(to), Float(speed)]) => {
                progress(body.turn(to, speed, call.seconds))
            }
            _ => Progress::Refused,
        }
    }
}
