//! What compiling one asset needs to know of the machines and sequences.

use std::sync::{Arc, OnceLock};

use gatewright_model::machine::{BadUse, BadUses, Machine, State};
use gatewright_model::{Memo, Named, Project, StatePaths, Variable};
use gatewright_runtime::limits;

use crate::Code;
use crate::problem::Fault;
use crate::scope::{not_in, unknown};

/// An asset that asks it anything has to note so in its [findings](crate::findings::Findings).
#[derive(Debug)]
pub(crate) struct Graphs {
    /// It has only the machines and sequences.
    project: Project,
    bad_uses: OnceLock<BadUses>,
    paths: Memo<String, StatePaths>,
}

impl Graphs {
    pub fn of(whole: &Project) -> Self {
        let mut project = Project::default();
        (project.machines, project.sequences) = (whole.machines.clone(), whole.sequences.clone());
        Self { project, bad_uses: OnceLock::new(), paths: Memo::default() }
    }

    /// Whether both give the same answers.
    pub fn answers_like(&self, other: &Self) -> bool {
        let (one, other) = (&self.project, &other.project);
        let is_alike = |a: &Machine, b: &Machine| {
            a.parameters == b.parameters && has_same_paths(&a.top, &b.top)
        };
        one.machines.shares_or(&other.machines, is_alike)
            && one
                .sequences
                .shares_or(&other.sequences, |a, b| a.triggers.keys().eq(b.triggers.keys()))
    }

    pub fn parameters(&self, machine: &str) -> Option<&Named<Variable>> {
        Some(&self.project.machines.get(machine)?.parameters)
    }

    /// Why the state at `path` cannot use the machine `used`.
    pub fn use_fault(&self, machine: &str, path: &str, used: &str) -> Option<Fault> {
        let bad = self.bad_uses.get_or_init(|| BadUses::of(&self.project)).get(machine, path)?;
        let over = |limit, what| {
            Fault::new(Code::OverLimit, format!("it is over the limit of {limit} {what}"))
        };
        Some(match bad {
            BadUse::Cycle if used == machine => {
                Fault::new(Code::Cycle, "a machine cannot use itself")
            }
            BadUse::Cycle => Fault::new(
                Code::Cycle,
                format!("\"{used}\" uses this machine in turn, which makes a cycle"),
            ),
            BadUse::TooDeep => over(limits::NESTING, "levels of states"),
            BadUse::TooMany => {
                over(limits::USED_STATES, "states that all uses of machines bring in")
            }
        })
    }

    /// Whether a path leads only through uses that play.
    pub fn is_played(&self, machine: &str, path: &str) -> bool {
        let mut legs = self.project.legs(machine, path);
        legs.all(|leg| {
            leg.used.is_none_or(|used| self.use_fault(leg.machine, leg.path, used).is_none())
        })
    }

    /// Requires a run of the machine to have the state.
    pub fn state(&self, machine: &str, path: &str) -> Result<(), Fault> {
        let found = self.project.origin(machine, path).map(drop);
        found.ok_or_else(|| unknown_state(&self.paths(machine), path))
    }

    fn paths(&self, machine: &str) -> Arc<StatePaths> {
        let machine = &machine.to_owned();
        self.paths.get(machine.clone(), || StatePaths::of(&[machine], &self.project))
    }

    pub fn trigger(&self, sequence: &str, name: &str) -> Result<(), Fault> {
        match self.project.sequences.get(sequence).filter(|it| !it.triggers.contains_key(name)) {
            Some(lacking) => {
                Err(unknown(Code::UnknownTrigger, "trigger", name, lacking.triggers.keys()))
            }
            None => Ok(()),
        }
    }
}

/// Whether runs of both have states at the same paths.
pub(crate) fn has_same_paths(one: &State, other: &State) -> bool {
    one.used_machine() == other.used_machine()
        && one.states.shares_or(&other.states, has_same_paths)
}

pub(crate) fn unknown_state(known: &StatePaths, path: &str) -> Fault {
    // The likeliest slip is a bare name where the whole path is wanted.
    match known.namesakes(path).first() {
        Some(full) => Fault::new(
            Code::UnknownState,
            format!("there is no state \"{path}\"; did you mean \"{full}\"?"),
        ),
        None => not_in(Code::UnknownState, "state", path, &known.all),
    }
}
