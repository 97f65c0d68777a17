//! The skirmishes as Gatewright sees them.

use std::sync::Arc;

use gatewright_runtime::{
    Actor, EffectCall, Export, Host, Name, Object, Program, Progress, Property, Value, ValueRef,
    Vector, export,
};

use super::field::{Field, Side, slot};
use crate::races::Outcome;
use crate::races::body::progress;
use crate::races::counts::{self, Question};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Position,
    Rotation,
    Value,
    Min,
    Max,
    IsEnabled,
    IsImmune,
    Allies,
    Enemies,
    IsClear,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Move,
    Remove,
}

const HEALTH: Name = Name::new("Health");

fn key(property: &Property) -> Option<Key> {
    Some(match property.signature().as_str() {
        "Transform.position" => Key::Position,
        "Transform.rotation" => Key::Rotation,
        "Stats.value[Health]" | "Stats.value[*]" => Key::Value,
        "Stats.min[Health]" | "Stats.min[*]" => Key::Min,
        "Stats.max[Health]" | "Stats.max[*]" => Key::Max,
        "Stats.enabled[Health]" | "Stats.enabled[*]" => Key::IsEnabled,
        "Stats.immune[*]" => Key::IsImmune,
        "Object.nearby[Ally, 15]" => Key::Allies,
        "Object.nearby[Enemy, 15]" => Key::Enemies,
        "Sight.is_clear[*, *]" => Key::IsClear,
        _ => return None,
    })
}

fn effect(effect: &export::Effect) -> Option<Effect> {
    match effect.name.as_str() {
        "move" => Some(Effect::Move),
        "remove" => Some(Effect::Remove),
        _ => None,
    }
}

pub fn bind(export: &str) -> Outcome<Arc<Program<Key, Effect>>> {
    Ok(Arc::new(Program::bind_with_effects(&Export::from_ron(export)?, key, |_| None, effect)?))
}

fn side(nearby: Key) -> Side {
    if nearby == Key::Allies { Side::Ally } else { Side::Enemy }
}

impl<const COUNTS: bool> Host for Field<COUNTS> {
    type Property = Key;

    #[inline]
    fn bool(&self, object: Object, key: Key) -> Option<bool> {
        match key {
            Key::IsEnabled => Some(self.fighter(slot(object)).health.is_enabled),
            Key::IsImmune => Some(self.fighter(slot(object)).health.is_immune),
            _ => None,
        }
    }

    #[inline]
    fn float(&self, object: Object, key: Key) -> Option<f32> {
        match key {
            Key::Value => Some(self.fighter(slot(object)).health.value),
            Key::Min => Some(self.fighter(slot(object)).health.min),
            Key::Max => Some(self.fighter(slot(object)).health.max),
            _ => None,
        }
    }

    #[inline]
    fn vector(&self, object: Object, key: Key) -> Option<Vector> {
        let body = &self.fighter(slot(object)).body;
        Some(if key == Key::Position { body.position } else { body.rotation })
    }

    #[inline]
    fn lookup(&self, object: Object, key: Key, keys: &[ValueRef]) -> Option<ValueRef<'_>> {
        match *keys {
            [ValueRef::Object(from), ValueRef::Object(to)] => {
                Some(ValueRef::Bool(self.is_clear(slot(from), slot(to))))
            }
            [ValueRef::Name(HEALTH)] => {
                let number = self.float(object, key).map(ValueRef::Float);
                number.or_else(|| self.bool(object, key).map(ValueRef::Bool))
            }
            _ => None,
        }
    }

    #[inline]
    fn length(&self, object: Object, key: Key, _: &[ValueRef]) -> Option<usize> {
        Some(self.nearby(slot(object), side(key)).count())
    }

    #[inline]
    fn item(&self, object: Object, key: Key, _: &[ValueRef], index: usize) -> Option<ValueRef<'_>> {
        let other = self.nearby(slot(object), side(key)).nth(index)?;
        Some(ValueRef::Object(self.fighters[other].handle))
    }

    #[inline]
    fn exists(&self, object: Object) -> bool {
        counts::note::<COUNTS>(Question::Exists);
        self.fighters.get(slot(object)).is_some_and(|it| it.exists && it.handle == object)
    }
}

impl<const COUNTS: bool> Actor for Field<COUNTS> {
    type Effect = Effect;

    #[inline]
    fn write(&mut self, object: Object, key: Key, _: &[ValueRef], value: &Value) -> bool {
        let (Key::Value, &Value::Float(health)) = (key, value) else { return false };
        self.fighters[slot(object)].health.value = health;
        true
    }

    #[inline]
    fn effect(&mut self, call: EffectCall<Effect>) -> Progress {
        use Value::{Float, Vector};
        let fighter = &mut self.fighters[slot(call.target)];
        match (call.effect, call.arguments) {
            (Effect::Move, &[Vector(to), Float(speed), Float(within)]) => {
                progress(fighter.body.walk(to, speed, within, call.seconds))
            }
            (Effect::Remove, _) => {
                fighter.exists = false;
                Progress::Done
            }
            _ => Progress::Refused,
        }
    }
}
