//! A room as Gatewright sees it.

use std::sync::Arc;

use gatewright_runtime::{
    Actor, EffectCall, Export, Host, Logic, Name, Object, Program, Progress, Property, Sort, Value,
    ValueRef, Vector, export,
};

use super::room::{Room, Strike, Thing};
use crate::races::Outcome;
use crate::races::body::progress;
use crate::races::counts::{self, Question};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Position,
    Rotation,
    Health,
    MinHealth,
    MaxHealth,
    HealthIsEnabled,
    HealthIsImmune,
    Roaring,
    AreaShape,
    AreaRadius,
    AreaSize,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Move,
    Strike,
    Play,
    Spawn,
    Remove,
}

const BOX: Name = Name::new("Box");

/// Each export has one template, whose machine has the same name.
const MINIONS: [&str; 2] = ["Imp", "Skeleton"];

fn field(property: &Property) -> Option<Field> {
    Some(match property.signature().as_str() {
        "Transform.position" => Field::Position,
        "Transform.rotation" => Field::Rotation,
        "Stats.value[Health]" => Field::Health,
        "Stats.min[Health]" => Field::MinHealth,
        "Stats.max[Health]" => Field::MaxHealth,
        "Stats.enabled[Health]" => Field::HealthIsEnabled,
        "Stats.immune[Health]" => Field::HealthIsImmune,
        "LocalVariables.bool[Roaring]" => Field::Roaring,
        "Area.shape" => Field::AreaShape,
        "Area.radius" => Field::AreaRadius,
        "Area.size" => Field::AreaSize,
        _ => return None,
    })
}

fn effect(effect: &export::Effect) -> Option<Effect> {
    Some(match effect.name.as_str() {
        "move" => Effect::Move,
        "project/strike" => Effect::Strike,
        "play_animation" | "play_effect" => Effect::Play,
        "spawn" => Effect::Spawn,
        "remove" => Effect::Remove,
        _ => return None,
    })
}

/// `names` are those of a room's objects, in the order of their handles.
pub fn bind(export: &str, names: &[&str]) -> Outcome<Arc<Program<Field, Effect>>> {
    let object = |name: &str| Some(Object(names.iter().position(|known| *known == name)? as u64));
    Ok(Arc::new(Program::bind_with_effects(&Export::from_ron(export)?, field, object, effect)?))
}

/// The name of the machine that spawned objects run.
pub fn minion(program: &Program<Field, Effect>) -> &'static str {
    MINIONS.into_iter().find(|name| program.machine(name).is_some()).unwrap_or_default()
}

impl<const COUNTS: bool> Room<COUNTS> {
    #[inline]
    fn find(&self, object: Object) -> Option<&Thing> {
        counts::note::<COUNTS>(Question::Read);
        self.things.get(object.0 as usize)
    }
}

impl<const COUNTS: bool> Host for Room<COUNTS> {
    type Property = Field;

    #[inline]
    fn bool(&self, object: Object, field: Field) -> Option<bool> {
        let thing = self.find(object)?;
        match field {
            Field::HealthIsEnabled => Some(thing.health.is_enabled),
            Field::HealthIsImmune => Some(thing.health.is_immune),
            Field::Roaring => Some(thing.is_roaring),
            _ => None,
        }
    }

    #[inline]
    fn float(&self, object: Object, field: Field) -> Option<f32> {
        let health = &self.find(object)?.health;
        match field {
            Field::Health => Some(health.value),
            Field::MinHealth => Some(health.min),
            Field::MaxHealth => Some(health.max),
            _ => None,
        }
    }

    #[inline]
    fn vector(&self, object: Object, field: Field) -> Option<Vector> {
        let thing = self.find(object)?;
        match field {
            Field::Position => Some(thing.body.position),
            Field::Rotation => Some(thing.body.rotation),
            Field::AreaSize => Some(thing.area),
            _ => None,
        }
    }

    #[inline]
    fn name(&self, object: Object, _area_shape: Field) -> Option<Name> {
        self.find(object).map(|_| BOX)
    }

    #[inline]
    fn exists(&self, object: Object) -> bool {
        self.has(object.0 as usize)
    }
}

impl<const COUNTS: bool> Actor for Room<COUNTS> {
    type Effect = Effect;

    #[inline]
    fn write(&mut self, object: Object, field: Field, _: &[ValueRef], value: &Value) -> bool {
        let thing = &mut self.things[object.0 as usize];
        match (field, value) {
            (Field::Position, &Value::Vector(position)) => thing.body.position = position,
            (Field::Health, &Value::Float(health)) => thing.health.value = health,
            (Field::Roaring, &Value::Bool(is_roaring)) => thing.is_roaring = is_roaring,
            _ => return false,
        }
        true
    }

    #[inline]
    fn effect(&mut self, call: EffectCall<Effect>) -> Progress {
        use Value::{Float, Vector};
        let EffectCall { seconds, is_first, .. } = call;
        let (owner, target) = (call.owner.0 as usize, call.target.0 as usize);
        match (call.effect, call.arguments) {
            (Effect::Move, &[Vector(to), Float(speed), Float(within)]) => {
                progress(self.things[target].body.walk(to, speed, within, seconds))
            }
            (Effect::Strike, &[Float(damage), Float(wind_up), Float(reach)]) => {
                progress(self.strike(owner, Strike { damage, wind_up, reach }, seconds, is_first))
            }
            (Effect::Play, &[_, Float(length)]) => {
                progress(self.play(owner, length, seconds, is_first))
            }
            (Effect::Spawn, &[_, Vector(at)]) => Progress::Spawned(Object(self.spawn(at) as u64)),
            (Effect::Remove, []) => {
                self.remove(target);
                Progress::Done
            }
            _ => Progress::Refused,
        }
    }

    fn populate(&mut self, spawned: Object, logic: &mut Logic<Field, Effect>) {
        let machine = minion(logic.program());
        logic.attach(self, spawned, Sort::Machine, machine).expect("the export has a minion");
    }
}
