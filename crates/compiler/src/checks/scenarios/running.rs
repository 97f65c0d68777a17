//! Checks the steps that name something which an object runs.

use gatewright_catalog::{NameIndex, RowSort};
use gatewright_model::scenario::{
    Callee, EventKind, Method, NAMELESS_CRITICAL, NAMELESS_PAUSE, NOT_A_TRANSITION, amount_fault,
    effect_kind,
};
use gatewright_model::{Referent, Sort};

use super::{Checked, ScenarioChecker, faulty, filled_in};
use crate::Code;
use crate::graphs::unknown_state;
use crate::scope::not_in;

impl ScenarioChecker<'_> {
    /// Requires the asset to exist, and the object to run it.
    pub(super) fn runs(&self, object: &str, sort: Sort, name: &String) -> Checked {
        self.object(object)?;
        let noun = sort.noun();
        filled_in(name, &format!("a {noun}"))?;
        self.scope.runnable(sort, name)?;
        match self.scenario.mock(object, self.project) {
            Some(mock) if !mock.running(sort).contains(name) => {
                Err(faulty(format!("{object} does not run the {noun} \"{name}\"")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn trigger(&self, object: &str, sequence: &String, trigger: &str) -> Checked {
        self.runs(object, Sort::Sequence, sequence)?;
        filled_in(trigger, "a trigger")?;
        let triggers = self.project.sequences[sequence].triggers.keys();
        let known = self.scope.index(Referent::Trigger(sequence.clone()), triggers);
        among(&known, trigger, Code::UnknownTrigger, "trigger")
    }

    /// No entry stands for being done.
    pub(super) fn entry(&self, object: &str, checklist: &String, entry: &str) -> Checked {
        self.runs(object, Sort::Checklist, checklist)?;
        let entries = self.project.checklists[checklist].entries.keys();
        let known = self.scope.index(Referent::Entry(checklist.clone()), entries);
        among(&known, entry, Code::UnknownEntry, "entry")
    }

    pub(super) fn call(&self, on: &str, callee: &Callee, method: Method, entry: &str) -> Checked {
        match callee {
            Callee::Watcher(name) => self.runs(on, Sort::Watcher, name)?,
            Callee::Checklist(name) => self.entry(on, name, entry)?,
        }
        match (callee, method) {
            (Callee::Checklist(_), Method::EvaluateAt) => filled_in(entry, "an entry"),
            _ if entry.is_empty() => Ok(()),
            _ => Err(faulty("only EvaluateAt of a checklist takes an entry")),
        }
    }

    pub(super) fn state(&self, object: &str, machine: &String, path: &str) -> Checked {
        self.runs(object, Sort::Machine, machine)?;
        filled_in(path, "a state")?;
        self.scope.graphs.state(machine, path)
    }

    /// Requires one of the machines that the object runs to have the state.
    fn state_of_object(&self, object: &str, path: &str) -> Checked {
        let Self { project, scenario, .. } = self;
        let has_it = |name: &&String| project.origin(name, path).is_some();
        filled_in(path, "a state")?;
        // For any object, trying each machine of the project for each step would be slow.
        if !object.is_empty() && scenario.machines_of(object, project).iter().any(has_it) {
            return Ok(());
        }
        let known = self.names.states_of_object(scenario, object, project);
        if known.all.contains(path) { Ok(()) } else { Err(unknown_state(&known, path)) }
    }

    pub(super) fn event(&self, object: &str, kind: EventKind, name: &str) -> Checked {
        self.object_if_any(object)?;
        let (catalog, id) = (&self.scope.catalog, effect_kind(name));
        let possible = |code, noun| {
            let known = self.names.subjects(self.scenario, object, kind, self.project);
            among(&known.names, name, code, noun)
        };
        match kind {
            _ if name.is_empty() || self.scene().is_err() => Ok(()),
            _ if kind.names_object() => self.object(kind.stem(name)),
            EventKind::Element | EventKind::StatEmpty => {
                self.name_of(kind.name_set().unwrap_or_default(), name)
            }
            EventKind::ProfileEnter | EventKind::ProfileExit => {
                possible(Code::UnknownProfile, "profile")
            }
            EventKind::Damaged => amount_fault(name).map(faulty).map_or(Ok(()), Err),
            EventKind::Critical => Err(faulty(NAMELESS_CRITICAL)),
            EventKind::Enabled
            | EventKind::Disabled
            | EventKind::Succeeded
            | EventKind::SequenceFailed => possible(Code::UnknownSequence, "sequence"),
            EventKind::Satisfied | EventKind::Complete => possible(Code::UnknownTrigger, "trigger"),
            EventKind::Then | EventKind::Else => possible(Code::UnknownEntry, "watcher or entry"),
            EventKind::Pause => Err(faulty(NAMELESS_PAUSE)),
            EventKind::Effect if catalog.kind(RowSort::Action, id).is_none() => {
                Err(self.scope.unknown_kind(RowSort::Action, "kind of action", id))
            }
            _ => {
                let paths = kind.states_in(name).ok_or_else(|| faulty(NOT_A_TRANSITION))?;
                paths.iter().try_for_each(|path| self.state_of_object(object, path))
            }
        }
    }
}

pub(super) fn among(known: &NameIndex, name: &str, code: Code, noun: &str) -> Checked {
    if name.is_empty() || known.contains(name) {
        return Ok(());
    }
    Err(not_in(code, noun, name, known))
}
