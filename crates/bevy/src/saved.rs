//! The form of a saved game.

use bevy_ecs::entity::{EntityMapper, MapEntities};
use gatewright_runtime::{Object, Saved};
use serde::{Deserialize, Serialize};

use crate::Sort;
use crate::values::{entity, object};

/// Where all logic stood, by names, so that it also restores under a later export.
///
/// Store it with serde. The components that properties are bound to are the game's to save.
///
/// ```
/// # use bevy_ecs::entity::{EntityHashMap, MapEntities};
/// # use bevy_ecs::prelude::*;
/// # use gatewright_bevy::{Logic, SavedLogic};
/// /// `respawned` leads from each entity of the saved game to its successor.
/// fn load(mut saved: SavedLogic, mut respawned: EntityHashMap<Entity>, logic: &mut Logic) {
///     saved.map_entities(&mut respawned);
///     logic.restore(saved);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedLogic(pub(crate) Versioned);

/// The version is a variant, so that even a format without field names can tell it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Versioned {
    V1(SavedRun),
}

/// Entities are kept as their bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRun {
    pub variables: Saved,
    pub signals: Saved,
    pub arena: Saved,
    pub runners: Vec<SavedRunner>,
    pub draws: Vec<(u64, Saved)>,
    pub instances: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRunner {
    pub entity: u64,
    pub sort: Sort,
    pub name: String,
    pub state: SavedState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SavedState {
    Idle,
    Instance(Saved),
    InArena,
}

impl MapEntities for SavedLogic {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let mut successor = |old| entity(old).map_or(old, |it| object(mapper.get_mapped(it)));
        let Versioned::V1(SavedRun { variables, signals, arena, runners, draws, .. }) = &mut self.0;
        let mut parts = vec![variables, signals, arena];
        for SavedRunner { entity, state, .. } in runners {
            *entity = successor(Object(*entity)).0;
            if let SavedState::Instance(instance) = state {
                parts.push(instance);
            }
        }
        for part in parts {
            *part = part.clone().map_objects(&mut successor);
        }
        for (owner, _) in draws {
            *owner = successor(Object(*owner)).0;
        }
    }
}
