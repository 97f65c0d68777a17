//! Has everything go on in a new export, or from a saved game.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use gatewright_runtime::{Object, RestoreError};

use super::{Roster, Run, Runner, State};
use crate::bind::{Program, Rules, RunningEffects};
use crate::components::Changes;
use crate::saved::{SavedRun, SavedRunner, SavedState};
use crate::values::entity;
use crate::{ActiveStates, Problem, Sort};

impl Run {
    pub fn save(&self) -> SavedRun {
        let program = &self.rules.program;
        let runners = self.roster.runners.iter().flat_map(|(entity, runners)| {
            runners.iter().map(|runner| runner.save(*entity, program))
        });
        let draws = self.draws.lock().unwrap_or_else(PoisonError::into_inner);
        SavedRun {
            variables: program.save(&self.variables),
            signals: program.save(&self.signals),
            arena: program.save(&self.arena),
            runners: runners.collect(),
            draws: draws.iter().map(|(owner, it)| (owner.to_bits(), program.save(it))).collect(),
            instances: self.roster.instances,
        }
    }

    pub fn swap(&mut self, mut rules: Rules, world: &mut World) {
        // Only the old export knows how to leave what the new one lacks.
        self.drive(world, |driver| {
            driver.each_runner(|driver, entity, index| {
                if !driver.roster.runners[&entity][index].is_in(&rules.program) {
                    driver.stop(entity, index);
                }
            });
        });
        // Of several entities with one name, the same one stays the named object.
        for (name, holder) in &mut rules.named {
            *holder = self.rules.named.get(name).copied().flatten().or(*holder);
        }
        let saved = self.save();
        self.rules = rules;
        self.go_on_from(&saved, world);
        RunningEffects::stop_where(world, |effect| !self.rules.has_effect(&effect.name));
    }

    pub fn restore(&mut self, saved: &SavedRun, world: &mut World) {
        let before: Vec<_> = self.roster.runners.keys().copied().collect();
        if self.go_on_from(saved, world) {
            RunningEffects::start_over(world);
            // The components have the last word on what runs.
            Changes::restate(world, before.into_iter().chain(self.roster.runners.keys().copied()));
        }
    }

    /// Answers whether it did. If not, nothing has changed.
    fn go_on_from(&mut self, saved: &SavedRun, world: &mut World) -> bool {
        let roster = Roster::restore(saved, &self.rules.program);
        if let Err(error) = self.restore_shared(saved) {
            Problem::BadSave(error).report(world);
            return false;
        }
        let before = std::mem::replace(&mut self.roster, roster);
        for (entity, runners) in &before.runners {
            let machines = runners.iter().filter(|it| it.sort == Sort::Machine);
            for machine in machines.filter(|it| !self.roster.runs_machine(*entity, &it.name)) {
                ActiveStates::show(world, *entity, &machine.name, None);
            }
        }
        for (entity, runners) in &self.roster.runners {
            runners.iter().for_each(|it| it.show_state(&self.rules.program, world, *entity));
        }
        self.point_named_objects();
        true
    }

    fn restore_shared(&mut self, saved: &SavedRun) -> Result<(), RestoreError> {
        let program = &self.rules.program;
        let draws = (saved.draws.iter())
            .filter_map(|(owner, it)| Some((entity(Object(*owner))?, program.restore(it).ok()?)));
        (self.variables, self.signals, self.arena, self.draws) = (
            program.restore(&saved.variables)?,
            program.restore(&saved.signals)?,
            program.restore(&saved.arena)?,
            Mutex::new(draws.collect()),
        );
        Ok(())
    }
}

impl Roster {
    fn restore(saved: &SavedRun, program: &Program) -> Self {
        let mut roster = Self { instances: saved.instances, ..Self::default() };
        for runner in &saved.runners {
            if let Some(entity) = entity(Object(runner.entity)) {
                roster.runners.entry(entity).or_default().push(Runner::restore(runner, program));
            }
        }
        roster
    }

    fn runs_machine(&self, entity: Entity, name: &str) -> bool {
        self.states(entity, name).any(|state| matches!(state, State::Machine(_)))
    }
}

impl Runner {
    fn save(&self, entity: Entity, program: &Program) -> SavedRunner {
        let state = match &self.state {
            State::Idle | State::Unknown => SavedState::Idle,
            State::Machine(instance) => SavedState::Instance(program.save(instance)),
            State::Sequence(instance) => SavedState::Instance(program.save(instance)),
            State::Watcher(instance) => SavedState::Instance(program.save(instance)),
            State::InArena => SavedState::InArena,
        };
        SavedRunner {
            entity: entity.to_bits(),
            sort: self.sort,
            name: self.name.to_string(),
            state,
        }
    }

    /// One that the export lacks becomes idle, and is reported when it would start.
    fn restore(saved: &SavedRunner, program: &Program) -> Self {
        let idle = Self { sort: saved.sort, name: saved.name.as_str().into(), state: State::Idle };
        let state = match (&saved.state, saved.sort) {
            (SavedState::Instance(it), Sort::Machine) => program.restore(it).map(State::Machine),
            (SavedState::Instance(it), Sort::Sequence) => program.restore(it).map(State::Sequence),
            (SavedState::Instance(it), _) => program.restore(it).map(State::Watcher),
            (SavedState::InArena, _) if idle.is_in(program) => Ok(State::InArena),
            _ => Ok(State::Idle),
        };
        Self { state: state.unwrap_or(State::Idle), ..idle }
    }
}
