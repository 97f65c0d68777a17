//! Everything that one game runs, behind handles.

mod handles;
mod instances;
mod lists;
mod runner;
mod saves;

use std::collections::BTreeMap;
use std::time::Duration;

use gatewright_runtime::arena::View;
use gatewright_runtime::{
    Arena, Event, Export, Instance, ListId, Object, Signals, Stage, VariableId, Variables, limits,
};
use handles::{Lookups, Runners};
use lists::Switches;
pub(crate) use lists::{ListName, Subject, VariableName};
pub(crate) use runner::{Live, Sort};

use crate::game::{Game, GameProgram, Source};
use crate::status::Result;

pub(crate) struct Session {
    pub program: GameProgram,
    pub game: Game,
    pub variables: Variables,
    pub signals: Signals,
    pub arena: Arena,
    /// As it was loaded, without the switches.
    export: Export,
    switches: Switches,
    seed: u64,
    runners: Runners,
    lists: Lookups<ListName, ListId>,
    variable_names: Lookups<VariableName, VariableId>,
    /// The Chance counts of named lists, for each object that has rolled any.
    draws: BTreeMap<Option<Object>, Instance>,
    has_told_of_dropped_calls: bool,
}

/// What the runtime's methods for an arena take.
pub(crate) struct Ring<'a> {
    pub program: &'a GameProgram,
    pub arena: &'a mut Arena,
    pub stage: &'a mut Stage<'a, Game>,
    pub observe: &'a dyn Fn(Object, Event<'_>),
}

impl Session {
    pub fn new(text: &str, mut game: Game, seed: u64) -> Result<Self> {
        let export = Export::from_ron(text)?;
        let program;
        (program, game.signatures) = game.bind(&export)?;
        Ok(Self {
            variables: program.variables(),
            program,
            game,
            signals: Signals::default(),
            arena: Arena::new(seed),
            export,
            switches: Switches::default(),
            seed,
            runners: Runners::default(),
            lists: Lookups::new("list"),
            variable_names: Lookups::new("variable"),
            draws: BTreeMap::new(),
            has_told_of_dropped_calls: false,
        })
    }

    pub fn begin_tick(&mut self, elapsed: Duration) {
        self.signals.advance();
        self.has_told_of_dropped_calls = false;
        self.in_arena(|it| it.program.tick_arena(it.arena, it.stage, elapsed, it.observe));
    }

    pub fn view(&self) -> View<'_, Game> {
        View::new(&self.game, &self.variables, &self.signals)
    }

    /// Does something in the arena, with all that follows from it.
    pub fn in_arena<T>(&mut self, act: impl FnOnce(Ring) -> T) -> T {
        let answer = self.lend_arena(act);
        self.follow_up();
        answer
    }

    fn lend_arena<T>(&mut self, act: impl FnOnce(Ring) -> T) -> T {
        let Self { program, game, variables, signals, arena, .. } = self;
        let (program, listener) = (&*program, game.listener());
        let observe =
            &|on: Object, event: Event<'_>| listener.hear(program, Source::object(on), event);
        act(Ring { program, arena, stage: &mut Stage::new(game, variables, signals), observe })
    }

    /// Answers the calls to watchers and settles the arena, until neither has anything left.
    fn follow_up(&mut self) {
        self.answer_calls();
        while self.lend_arena(|it| it.program.settle(it.arena, it.stage, it.observe)) {
            self.answer_calls();
        }
        if self.signals.dropped_calls() > 0 && !self.has_told_of_dropped_calls {
            self.has_told_of_dropped_calls = true;
            let cause = format!("calls stop at the limit of {} in one tick", limits::CALLS);
            self.game.listener().fault(Source::default(), &cause);
        }
    }

    /// Stops and frees the object's instances, and takes its zone and damageable away.
    pub fn remove_object(&mut self, object: Object) -> Result {
        while let Some(handle) = self.runners.first_of(object) {
            self.free_instance(handle)?;
        }
        self.program.remove_damageable(&mut self.arena, object);
        self.in_arena(|it| it.program.remove_zone(it.arena, it.stage, object, it.observe));
        self.draws.remove(&Some(object));
        Ok(())
    }
}
