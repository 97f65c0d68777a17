//! Starts and stops instances as components and entities come and go.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use gatewright_runtime::limits;

use super::{Driver, Runner, State};
use crate::bind::Program;
use crate::components::{Change, Changes};
use crate::values::object;
use crate::{ActiveStates, Problem, Sort};

/// Whether the entity is there, and neither it nor a parent is disabled.
pub(super) fn is_active(world: &World, entity: Entity) -> bool {
    let parent = |child: &Entity| world.get::<ChildOf>(*child).map(ChildOf::parent);
    let mut lineage = std::iter::successors(Some(entity), parent).take(limits::HIERARCHY_DEPTH);
    lineage.all(|it| world.get_entity(it).is_ok_and(|it| !it.contains::<Disabled>()))
}

impl Runner {
    pub fn is_in(&self, program: &Program) -> bool {
        match self.sort {
            Sort::Machine => program.machine(&self.name).is_some(),
            Sort::Sequence => program.sequence(&self.name).is_some(),
            Sort::Watcher => program.watcher(&self.name).is_some(),
            Sort::Checklist => program.checklist(&self.name).is_some(),
            Sort::Zone => program.zone(&self.name).is_some(),
            Sort::Damageable => program.damageable(&self.name).is_some(),
        }
    }

    pub fn show_state(&self, program: &Program, world: &mut World, entity: Entity) {
        if let State::Machine(instance) = &self.state {
            let path = program.active_states(instance).last().map(|state| state.path);
            ActiveStates::show(world, entity, &self.name, path);
        }
    }
}

impl Driver<'_> {
    /// Brings the roster in line with the world. Machines are made, but not yet started.
    pub fn muster(&mut self) {
        let changes = std::mem::take(&mut self.stage.host.world.resource_mut::<Changes>().0);
        if !changes.is_empty() {
            changes.into_iter().for_each(|change| self.apply(change));
            self.roster.runners.retain(|_, runners| !runners.is_empty());
        }
        self.each_runner(|driver, entity, index| {
            match is_active(driver.stage.host.world, entity) {
                true => driver.wake(entity, index),
                false => driver.stop(entity, index),
            }
        });
    }

    pub fn each_runner(&mut self, mut act: impl FnMut(&mut Self, Entity, usize)) {
        let mut place = 0;
        while let Some((&entity, runners)) = self.roster.runners.get_index(place) {
            (0..runners.len()).for_each(|index| act(self, entity, index));
            place += 1;
        }
    }

    fn apply(&mut self, Change { entity, sort, names }: Change) {
        let is_dropped =
            |it: &Runner| it.sort == sort && !names.iter().any(|name| **name == *it.name);
        while let Some(index) =
            self.roster.runners.entry(entity).or_default().iter().position(is_dropped)
        {
            self.stop(entity, index);
            self.roster.runners[&entity].remove(index);
        }
        let runners = &mut self.roster.runners[&entity];
        for name in names {
            if !runners.iter().any(|it| it.sort == sort && *it.name == *name) {
                runners.push(Runner { sort, name: name.into(), state: State::Idle });
            }
        }
        runners.sort_by_key(|runner| runner.sort);
    }

    fn wake(&mut self, entity: Entity, index: usize) {
        let Runner { sort, name, state: State::Idle } = &self.roster.runners[&entity][index] else {
            return;
        };
        let (sort, name) = (*sort, name.clone());
        let state = self.new_state(entity, sort, &name).unwrap_or_else(|| {
            let problem = Problem::NotInExport { entity, sort, name: name.to_string() };
            problem.report(self.stage.host.world);
            State::Unknown
        });
        self.roster.runners[&entity][index].state = state;
    }

    fn new_state(&mut self, entity: Entity, sort: Sort, name: &str) -> Option<State> {
        self.roster.instances = self.roster.instances.wrapping_add(1);
        let (program, owner) = (self.program, object(entity));
        let (seed, id) = (self.seed, self.roster.instances);
        let watcher = |watcher| State::Watcher(program.watcher_instance(watcher, owner, seed, id));
        Some(match sort {
            Sort::Machine => {
                State::Machine(program.instance(program.machine(name)?, owner, seed, id))
            }
            Sort::Sequence => {
                State::Sequence(program.sequence_instance(program.sequence(name)?, owner, seed, id))
            }
            Sort::Watcher => watcher(program.watcher(name)?),
            Sort::Checklist => watcher(program.checklist(name)?),
            Sort::Zone => {
                program.add_zone(self.arena, owner, program.zone(name)?);
                State::InArena
            }
            Sort::Damageable => {
                program.add_damageable(self.arena, owner, program.damageable(name)?);
                State::InArena
            }
        })
    }

    pub fn stop(&mut self, entity: Entity, index: usize) {
        let Self { program, stage, arena, roster, outbox, .. } = self;
        let runner = &mut roster.runners[&entity][index];
        if matches!(runner.state, State::Idle | State::Unknown) {
            return;
        }
        let name = &runner.name;
        match &mut runner.state {
            State::Machine(it) => program.stop(it, stage, outbox.of_runner(entity, name)),
            State::Sequence(it) => program.stop_sequence(it, stage, outbox.of_runner(entity, name)),
            State::Watcher(it) => program.stop_watcher(it, stage, outbox.of_runner(entity, name)),
            _ if runner.sort == Sort::Zone => {
                program.remove_zone(arena, stage, object(entity), outbox.of_arena());
            }
            _ => _ = program.remove_damageable(arena, object(entity)),
        }
        runner.show_state(program, stage.host.world, entity);
        runner.state = State::Idle;
        self.follow_up();
    }
}
