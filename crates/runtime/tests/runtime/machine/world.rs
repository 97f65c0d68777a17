//! A game that can be written to, and that notes the effects it is asked for.

use std::collections::BTreeMap;

use gatewright_runtime::{
    Actor, EffectCall, Export, Host, LoadError, Object, Program, Progress, Value, ValueRef,
};

use crate::game;

/// The guard's weapon, which has no stats of its own.
pub const SWORD: Object = Object(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Runs until it has spent its first argument's seconds.
    Work,
    Spawn,
    Remove,
    Fail,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// Every float property.
    pub health: BTreeMap<Object, f32>,
    pub removed: Vec<Object>,
    pub calls: Vec<String>,
    /// The effects that are running.
    pub working: i32,
    /// Of every call and stop.
    pub tickets: Vec<u64>,
    worked: f32,
    spawned: u64,
}

impl Host for World {
    type Property = ();

    fn float(&self, object: Object, (): ()) -> Option<f32> {
        self.health.get(&object).copied()
    }
    fn exists(&self, object: Object) -> bool {
        !self.removed.contains(&object)
    }
    fn parent(&self, object: Object) -> Option<Object> {
        (object == SWORD).then_some(game::GUARD)
    }
}

impl Actor for World {
    type Effect = Effect;

    fn write(&mut self, object: Object, (): (), keys: &[ValueRef], value: &Value) -> bool {
        self.calls.push(format!("write {} {} {value:?}", object.0, keys.len()));
        if let (Some(health), Value::Float(value)) = (self.health.get_mut(&object), value) {
            *health = *value;
        }
        self.health.contains_key(&object)
    }

    fn effect(&mut self, call: EffectCall<Effect>) -> Progress {
        self.tickets.push(call.ticket);
        match (call.effect, call.arguments) {
            (Effect::Work, [Value::Float(seconds), ..]) => {
                self.calls.push(format!("work {} {}", call.target.0, call.seconds));
                self.worked = call.seconds + if call.is_first { 0.0 } else { self.worked };
                let goes_on = self.worked < seconds - 1e-4;
                self.working += i32::from(call.is_first) - i32::from(!goes_on);
                if goes_on { Progress::Running } else { Progress::Done }
            }
            (Effect::Spawn, _) => {
                self.spawned += 1;
                Progress::Spawned(Object(100 + self.spawned))
            }
            (Effect::Remove, _) => {
                self.removed.push(call.target);
                Progress::Done
            }
            _ => Progress::Refused,
        }
    }

    fn stop_effect(&mut self, stop: gatewright_runtime::EffectStop<Effect>) {
        self.working -= 1;
        self.tickets.push(stop.ticket);
        self.calls.push(format!("stop {}", stop.target.0));
    }
}

pub fn bind(export: &Export) -> Result<Program<(), Effect>, LoadError> {
    let object = |name: &str| if name == "Sword" { Some(SWORD) } else { game::object(name) };
    Program::bind_with_effects(
        export,
        |it| (!it.path.starts_with("LocalVariables")).then_some(()),
        object,
        |effect| match effect.name.as_str() {
            "work" => Some(Effect::Work),
            "spawn" => Some(Effect::Spawn),
            "remove" => Some(Effect::Remove),
            "fail" => Some(Effect::Fail),
            _ => None,
        },
    )
}
