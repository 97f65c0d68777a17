//! An export whose parts are found by name at once.

use std::ops::Deref;

use foldhash::HashMap;
use gatewright_catalog::NameIndex;
use gatewright_model::machine::child_path;
use gatewright_model::{Memo, Referent};
use gatewright_runtime::Export;
use gatewright_runtime::export::{Checklist, Damageable, Machine, State, Zone};

#[derive(Debug)]
pub(crate) struct IndexedExport {
    export: Export,
    machines: Positions,
    checklists: Positions,
    zones: Positions,
    damageables: Positions,
    /// For each path, the machines that have a state there, and its position at each level.
    states: HashMap<String, HashMap<usize, Vec<usize>>>,
    names: Memo<Referent, NameIndex>,
}

type Positions = HashMap<String, usize>;

fn positions<'a>(names: impl Iterator<Item = &'a String>) -> Positions {
    names.cloned().zip(0..).collect()
}

impl Deref for IndexedExport {
    type Target = Export;

    fn deref(&self) -> &Export {
        &self.export
    }
}

impl IndexedExport {
    pub fn new(export: &Export) -> Self {
        let mut indexed = Self {
            export: export.clone(),
            machines: positions(export.machines.iter().map(|it| &it.name)),
            checklists: positions(export.checklists.iter().map(|it| &it.name)),
            zones: positions(export.zones.iter().map(|it| &it.name)),
            damageables: positions(export.damageables.iter().map(|it| &it.name)),
            states: HashMap::default(),
            names: Memo::default(),
        };
        for (index, machine) in export.machines.iter().enumerate() {
            indexed.add_states(index, ("", &[]), &machine.states);
        }
        indexed
    }

    fn add_states(&mut self, machine: usize, (path, way): (&str, &[usize]), states: &[State]) {
        for (position, state) in states.iter().enumerate() {
            let (path, way) = (child_path(path, &state.name), [way, &[position]].concat());
            self.add_states(machine, (&path, &way), &state.states);
            self.states.entry(path).or_default().insert(machine, way);
        }
    }

    pub fn machine(&self, name: &str) -> Option<&Machine> {
        Some(&self.export.machines[*self.machines.get(name)?])
    }

    pub fn checklist(&self, name: &str) -> Option<&Checklist> {
        Some(&self.export.checklists[*self.checklists.get(name)?])
    }

    pub fn zone(&self, name: &str) -> Option<&Zone> {
        Some(&self.export.zones[*self.zones.get(name)?])
    }

    pub fn damageable(&self, name: &str) -> Option<&Damageable> {
        Some(&self.export.damageables[*self.damageables.get(name)?])
    }

    pub fn state(&self, machine: &str, path: &str) -> Option<&State> {
        let machine = *self.machines.get(machine)?;
        let (top, below) = self.states.get(path)?.get(&machine)?.split_first()?;
        let top = &self.export.machines[machine].states[*top];
        Some(below.iter().fold(top, |state, position| &state.states[*position]))
    }

    /// The names of the machines that have a state at the path.
    pub fn machines_with(&self, path: &str) -> impl Iterator<Item = &String> {
        let machines = self.states.get(path).into_iter().flat_map(HashMap::keys);
        machines.map(|index| &self.export.machines[*index].name)
    }

    pub fn unknown_variable(&self, name: &str) -> String {
        let known = || NameIndex::new(self.export.variables.iter().map(|it| &it.name));
        not_in("variable", name, &self.names.get(Referent::Variable, known))
    }

    pub fn unknown_list(&self, name: &str) -> String {
        let known = || NameIndex::new(self.export.lists.iter().map(|it| &it.name));
        not_in("list", name, &self.names.get(Referent::List, known))
    }
}

pub(crate) fn not_in(what: &str, name: &str, known: &NameIndex) -> String {
    format!("there is no {what} \"{name}\"{}", known.did_you_mean(name))
}
