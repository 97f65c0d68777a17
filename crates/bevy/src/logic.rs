use bevy_ecs::prelude::*;
use gatewright_runtime::{InstanceId, SequenceStatus, VariableId, WatcherStatus, WrongType};

use crate::bind::Rules;
use crate::run::{self, GameLogic, Run};
use crate::values::object;
use crate::{ActiveState, Convert, Ending, NameId, SavedLogic, Sort};

/// The export that runs: its variables, and where each entity stands.
///
/// It is out of the world during a tick, so bindings and the observers that they trigger cannot
/// have it.
#[derive(Resource)]
pub struct Logic {
    seed: u64,
    debug: bool,
    run: Option<Run>,
    to_restore: Option<SavedLogic>,
    /// One with no export, which keeps a recording or a link until the first export takes it over.
    early: Option<GameLogic>,
}

/// Why a variable was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariableError {
    /// No export runs yet.
    #[error("no export runs yet")]
    NotReady,
    /// The export has no project variable of this name.
    #[error("the export has no variable \"{0}\"")]
    NoSuchVariable(String),
    /// The export has no object variable of this name.
    #[error("the export has no object variable \"{0}\"")]
    NoSuchObjectVariable(String),
    /// The export lacks the machine, or that lacks the parameter.
    #[error("the export has no machine \"{machine}\" with the parameter \"{name}\"")]
    NoSuchParameter {
        /// The machine's name.
        machine: String,
        /// The parameter's name.
        name: String,
    },
    /// The variable is of another type.
    #[error(transparent)]
    WrongType(#[from] WrongType),
}

impl Logic {
    /// Whether an export runs.
    pub fn is_ready(&self) -> bool {
        self.run.is_some()
    }

    /// A project variable's value, if it has one of that type.
    pub fn variable<T: Convert>(&self, name: &str) -> Option<T> {
        let run = self.run()?;
        T::from_value(run.logic.variables().get(run.rules.program.variable(name)?)?)
    }

    /// Changes a project variable.
    ///
    /// # Errors
    /// If there is no variable of that name and type.
    pub fn set_variable(&mut self, name: &str, value: impl Convert) -> Result<(), VariableError> {
        let run = self.run_mut().ok_or(VariableError::NotReady)?;
        let id = run.rules.program.variable(name);
        let id = id.ok_or_else(|| VariableError::NoSuchVariable(name.to_owned()))?;
        Ok(run.logic.variables_mut().set(id, value.into_value())?)
    }

    /// An entity's value of an object variable, if it has one of that type. Where the app has bound
    /// the variable and answers, rows see that answer instead.
    pub fn variable_of<T: Convert>(&self, entity: Entity, name: &str) -> Option<T> {
        let logic = &self.run()?.logic;
        let id = logic.program().object_variable(name)?;
        T::from_value(logic.variables().get_for(object(entity), id)?)
    }

    /// Changes an entity's value of an object variable. It is forgotten with the entity.
    ///
    /// # Errors
    /// If there is no object variable of that name and type.
    pub fn set_variable_of(
        &mut self,
        entity: Entity,
        name: &str,
        value: impl Convert,
    ) -> Result<(), VariableError> {
        let logic = &mut self.run_mut().ok_or(VariableError::NotReady)?.logic;
        let id = object_variable(logic, name)?;
        Ok(logic.variables_mut().set_for(object(entity), id, value.into_value())?)
    }

    /// What an entity's run of a machine has for a parameter, if that is of this type.
    pub fn argument<T: Convert>(&self, entity: Entity, machine: &str, name: &str) -> Option<T> {
        let logic = &self.run()?.logic;
        let id = logic.program().parameter(machine, name)?;
        T::from_value(logic.variables().get_for(object(entity), id)?)
    }

    /// Gives an entity's run of a machine another argument for a parameter.
    ///
    /// # Errors
    /// If the machine has no parameter of that name and type.
    pub fn set_argument(
        &mut self,
        entity: Entity,
        machine: &str,
        name: &str,
        value: impl Convert,
    ) -> Result<(), VariableError> {
        let logic = &mut self.run_mut().ok_or(VariableError::NotReady)?.logic;
        let id = parameter(logic, machine, name)?;
        Ok(logic.variables_mut().set_for(object(entity), id, value.into_value())?)
    }

    /// Switches the reports of rows, watchers and zones with Debug on. Off, they cost nothing.
    ///
    /// They are on at first. The setting holds for every export, also one that is still loading.
    pub fn set_debug(&mut self, on: bool) {
        self.debug = on;
        if let Some(run) = self.run_mut() {
            run.logic.set_debug(on);
        }
    }

    /// The text of a name that the export mentions.
    pub fn name_text(&self, name: NameId) -> Option<&str> {
        self.run()?.rules.program.name_text(name)
    }

    /// The active states of one of an entity's machines, with their times and whether they have
    /// finished or failed. Each comes before those inside it.
    pub fn active_states<'a>(
        &'a self,
        entity: Entity,
        machine: &str,
    ) -> impl Iterator<Item = ActiveState<'a>> + use<'a> {
        let found = self.run().and_then(|Run { logic, .. }| {
            Some(active_states(logic, logic.find(object(entity), Sort::Machine, machine)?))
        });
        found.into_iter().flatten()
    }

    /// How one of an entity's sequences has ended, until it is enabled again.
    pub fn ending(&self, entity: Entity, sequence: &str) -> Option<Ending> {
        let logic = &self.run()?.logic;
        logic.ending(logic.find(object(entity), Sort::Sequence, sequence)?)
    }

    /// Where one of an entity's sequences stands.
    pub fn sequence_status(&self, entity: Entity, name: &str) -> Option<SequenceStatus> {
        let run = self.run()?;
        let sequence =
            run.logic.sequence(run.logic.find(object(entity), Sort::Sequence, name)?)?;
        Some(run.rules.program.sequence_status(sequence))
    }

    /// Where one of an entity's watchers or checklists stands.
    pub fn watcher_status(&self, entity: Entity, name: &str) -> Option<WatcherStatus> {
        let run = self.run()?;
        let find = |sort| run.logic.find(object(entity), sort, name);
        let watcher = run.logic.watcher(find(Sort::Watcher).or_else(|| find(Sort::Checklist))?)?;
        Some(run.rules.program.watcher_status(watcher))
    }

    /// Writes down where everything stood after the last tick, once an export runs.
    pub fn save(&self) -> Option<SavedLogic> {
        let present = || Some(SavedLogic::new(self.run()?.logic.save()));
        self.to_restore.clone().or_else(present)
    }

    /// Goes on from a saved game at the next tick, for which the export may still be loading.
    ///
    /// What ran before is dropped without its last actions, and its effects are stopped. By then
    /// the entities need their components: what the save lacks starts afresh, and what they lack
    /// stops.
    pub fn restore(&mut self, saved: SavedLogic) {
        self.to_restore = Some(saved);
    }

    /// Carries out the messages that have been written so far at once, rather than in the next
    /// tick. Called after each message, it keeps their order.
    pub fn deliver(world: &mut World) {
        run::deliver(world);
    }

    /// Stops what runs on the entities that are despawned or disabled now, rather than in the next
    /// tick.
    pub fn refresh(world: &mut World) {
        run::refresh(world);
    }

    /// The run that is about to tick.
    pub(crate) fn prepare(&mut self, world: &mut World) -> Option<&mut Run> {
        let run = self.run.as_mut()?;
        if let Some(saved) = self.to_restore.take() {
            run.restore(&saved.into_latest(), world);
        }
        Some(run)
    }

    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, debug: true, run: None, to_restore: None, early: None }
    }

    pub(crate) fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub(crate) fn run_mut(&mut self) -> Option<&mut Run> {
        self.run.as_mut()
    }

    pub(crate) fn adopt(&mut self, rules: Rules, world: &mut World) {
        match &mut self.run {
            Some(run) => run.swap(rules, world),
            None => self.run = Some(Run::new(rules, self.seed, self.early.take(), world)),
        }
        self.set_debug(self.debug);
    }
}

#[cfg(feature = "record")]
impl Logic {
    pub(crate) fn recorded(&self) -> Option<&GameLogic> {
        self.run().map(|run| &run.logic).or(self.early.as_ref())
    }

    pub(crate) fn recorded_mut(&mut self) -> std::io::Result<&mut GameLogic> {
        use gatewright_runtime::{Export, Program};
        Ok(match (&mut self.run, &mut self.early) {
            (Some(run), _) => &mut run.logic,
            (None, Some(early)) => early,
            (None, early) => {
                let empty =
                    Program::bind_with_effects(&Export::default(), |_| None, |_| None, |_| None);
                early.insert(GameLogic::new(empty.map_err(std::io::Error::other)?, self.seed))
            }
        })
    }
}

pub(crate) fn object_variable(logic: &GameLogic, name: &str) -> Result<VariableId, VariableError> {
    let id = logic.program().object_variable(name);
    id.ok_or_else(|| VariableError::NoSuchObjectVariable(name.to_owned()))
}

pub(crate) fn parameter(
    logic: &GameLogic,
    machine: &str,
    name: &str,
) -> Result<VariableId, VariableError> {
    let id = logic.program().parameter(machine, name);
    id.ok_or_else(|| VariableError::NoSuchParameter { machine: machine.into(), name: name.into() })
}

pub(crate) fn active_states(
    logic: &GameLogic,
    machine: InstanceId,
) -> impl Iterator<Item = ActiveState<'_>> {
    logic.machine(machine).into_iter().flat_map(|it| logic.program().active_states(it))
}
