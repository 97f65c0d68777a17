//! Everything that runs, as the runtime's plain data.

mod carry;
mod names;
mod roster;
mod tick;

use std::sync::{Arc, Mutex};

use bevy_ecs::entity::{EntityHashMap, EntityIndexMap};
use bevy_ecs::prelude::*;
use gatewright_runtime::{
    Arena, Instance, MachineInstance, SequenceInstance, Signals, Stage, Variables, WatcherInstance,
};
pub(crate) use names::follow_names;
pub(crate) use tick::tick;

use crate::Sort;
use crate::bind::{Game, Program, Rules};
use crate::events::Outbox;

pub(crate) struct Run {
    pub rules: Rules,
    pub variables: Variables,
    pub signals: Signals,
    pub arena: Arena,
    pub seed: u64,
    /// The counts of the lists that systems evaluate, by owner.
    pub draws: Mutex<EntityHashMap<Instance>>,
    pub roster: Roster,
    outbox: Outbox,
}

/// What each entity runs, in the order in which they tick.
#[derive(Default)]
pub(crate) struct Roster {
    runners: EntityIndexMap<Vec<Runner>>,
    /// How many instances there have been. It gives each its own draws.
    instances: u64,
}

/// One name in one of an entity's components.
struct Runner {
    sort: Sort,
    name: Arc<str>,
    state: State,
}

pub(crate) enum State {
    /// It starts once its entity is active.
    Idle,
    /// The export has no such thing, which has been reported.
    Unknown,
    Machine(MachineInstance),
    Sequence(SequenceInstance),
    Watcher(WatcherInstance),
    /// A zone or damageable, which the arena holds.
    InArena,
}

/// A run that has the world to act on.
struct Driver<'a> {
    program: &'a Program,
    stage: Stage<'a, Game<'a, &'a mut World>>,
    arena: &'a mut Arena,
    roster: &'a mut Roster,
    outbox: &'a mut Outbox,
    seed: u64,
}

impl Roster {
    /// What an entity runs under a name.
    pub fn states(&self, entity: Entity, name: &str) -> impl Iterator<Item = &State> {
        let runners = self.runners.get(&entity).into_iter().flatten();
        runners.filter(move |it| *it.name == *name).map(|it| &it.state)
    }
}

impl Run {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let (signals, draws, roster, outbox) = Default::default();
        let (variables, arena) = (rules.program.variables(), Arena::new(seed));
        Self { rules, variables, signals, arena, seed, draws, roster, outbox }
    }

    fn drive(&mut self, world: &mut World, act: impl FnOnce(&mut Driver)) {
        let Self { rules, variables, signals, arena, seed, roster, outbox, .. } = self;
        let mut game = Game::new(&mut *world, rules);
        let stage = Stage::new(&mut game, variables, signals);
        act(&mut Driver { program: &rules.program, stage, arena, roster, outbox, seed: *seed });
        outbox.deliver(world);
    }
}
