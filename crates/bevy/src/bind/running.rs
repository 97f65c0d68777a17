//! The lasting effects that run, and the game's answers to them.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use gatewright_runtime::Value;

use super::{EffectAnswer, EffectId, EffectStopped, Outcome};

pub(super) struct RunningEffect {
    /// What the game is told if it is cut short.
    pub identity: EffectStopped,
    /// Those of its last call.
    pub arguments: Vec<Value>,
    pub answer: Option<Outcome>,
}

#[derive(Resource, Default)]
pub(crate) struct RunningEffects {
    pub(super) by_id: HashMap<EffectId, RunningEffect>,
    restores: u32,
}

impl RunningEffects {
    pub(super) fn id(&self, ticket: u64) -> EffectId {
        EffectId { ticket, restores: self.restores }
    }

    /// The effect ends at its next call.
    pub fn answer(&mut self, answer: EffectAnswer) {
        let (id, outcome) = match answer {
            EffectAnswer::Done(id) => (id, Outcome::Done),
            EffectAnswer::Refused(id) => (id, Outcome::Refused),
            EffectAnswer::Spawned(id, entity) => (id, Outcome::Spawned(entity)),
        };
        if let Some(effect) = self.by_id.get_mut(&id) {
            effect.answer.get_or_insert(outcome);
        }
    }

    /// Stops those that the runtime will not, as it no longer knows of them.
    pub fn stop_where(world: &mut World, is_forgotten: impl Fn(&EffectStopped) -> bool) {
        let mut effects = world.resource_mut::<Self>();
        let forgotten = effects.by_id.extract_if(|_, it| is_forgotten(&it.identity));
        let mut stopped: Vec<_> = forgotten.map(|(_, it)| it.identity).collect();
        stopped.sort_unstable_by_key(|it| it.id.ticket);
        world.write_message_batch(stopped);
    }

    /// Stops all. Those of a restored game get new ids, so that no stop or late answer is taken
    /// for theirs.
    pub fn start_over(world: &mut World) {
        Self::stop_where(world, |_| true);
        let restores = &mut world.resource_mut::<Self>().restores;
        *restores = restores.wrapping_add(1);
    }
}
