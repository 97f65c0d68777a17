//! An export whose parts are found by name at once.

use std::ops::Deref;

use foldhash::HashMap;
use gatewright_catalog::{NameIndex, Type};
use gatewright_model::machine::{child_path, split_path};
use gatewright_model::{Memo, Referent};
use gatewright_runtime::Export;
use gatewright_runtime::export::{
    Checklist, Damageable, EXIT, Machine, Part, Site, State, Status, Transition, Zone,
};

#[derive(Debug)]
pub(crate) struct IndexedExport {
    export: Export,
    machines: Positions,
    checklists: Positions,
    zones: Positions,
    damageables: Positions,
    /// For each path, the machines that have a state there, and its position at each level.
    states: HashMap<String, HashMap<usize, Vec<usize>>>,
    /// For each machine, the machines that use it and the paths of the states that do.
    users: HashMap<String, HashMap<usize, Vec<String>>>,
    object_variables: HashMap<String, Type>,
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
    /// For an export that has loaded, in which no machine uses itself.
    pub fn new(export: &Export) -> Self {
        let mut indexed = Self {
            export: export.clone(),
            machines: positions(export.machines.iter().map(|it| &it.name)),
            checklists: positions(export.checklists.iter().map(|it| &it.name)),
            zones: positions(export.zones.iter().map(|it| &it.name)),
            damageables: positions(export.damageables.iter().map(|it| &it.name)),
            states: HashMap::default(),
            users: HashMap::default(),
            object_variables: export
                .object_variables
                .iter()
                .map(|it| (it.name.clone(), Type::of_constant(&it.value)))
                .collect(),
            names: Memo::default(),
        };
        for (index, machine) in export.machines.iter().enumerate() {
            indexed.add_states(export, index, ("", &[]), &machine.states);
        }
        indexed
    }

    fn add_states(
        &mut self,
        export: &Export,
        machine: usize,
        (path, way): (&str, &[usize]),
        states: &[State],
    ) {
        for (position, state) in states.iter().enumerate() {
            let (path, way) = (child_path(path, &state.name), [way, &[position]].concat());
            let used = self.machines.get(&state.uses).map(|it| &export.machines[*it]);
            if used.is_some() {
                self.users
                    .entry(state.uses.clone())
                    .or_default()
                    .entry(machine)
                    .or_default()
                    .push(path.clone());
            }
            self.add_states(
                export,
                machine,
                (&path, &way),
                used.map_or(&state.states, |it| &it.states),
            );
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
        Some(below.iter().fold(top, |state, position| &self.children(state)[*position]))
    }

    /// The path of the innermost region that a state is in, or nothing if it is in none.
    pub fn region<'p>(&self, machine: &str, path: &'p str) -> &'p str {
        let is_parallel = |parent: &str| match self.state(machine, parent) {
            Some(state) => state.parallel || self.used_by(state).is_some_and(|it| it.parallel),
            None => self.machines.get(machine).is_some_and(|it| self.export.machines[*it].parallel),
        };
        let mut region = path;
        while !region.is_empty() {
            let parent = region.rsplit_once('/').map_or("", |(parent, _)| parent);
            if is_parallel(parent) {
                break;
            }
            region = parent;
        }
        region
    }

    fn children<'a>(&'a self, state: &'a State) -> &'a [State] {
        self.used_by(state).map_or(&state.states, |it| &it.states)
    }

    pub fn used_by(&self, state: &State) -> Option<&Machine> {
        self.machine(Some(&state.uses).filter(|it| !it.is_empty())?)
    }

    /// The paths of the states of `user` that use the machine `used`, directly or not.
    pub fn uses_of(&self, used: &str, user: &str) -> &[String] {
        let paths = || self.users.get(used)?.get(self.machines.get(user)?);
        paths().map_or(&[], Vec::as_slice)
    }

    /// A status, and for a state of a machine also that state in each use of the machine.
    pub fn with_uses(&self, status: &Status) -> Vec<Status> {
        let mut all = vec![status.clone()];
        if let Status::InState(used, path) = status {
            for (user, uses) in self.users.get(used).into_iter().flatten() {
                let user = &self.export.machines[*user].name;
                all.extend(
                    uses.iter().map(|it| Status::InState(user.clone(), child_path(it, path))),
                );
            }
        }
        all
    }

    /// The states on a path that use a machine, from the outside in, each with its own path.
    pub fn uses_on<'a>(
        &'a self,
        machine: &'a str,
        path: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a State)> {
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        let states =
            ends.filter_map(move |end| Some((&path[..end], self.state(machine, &path[..end])?)));
        states.filter(|(_, state)| !state.uses.is_empty())
    }

    /// The transition at a site of a run, and the path in that run of the state that it leads to.
    pub fn transition(&self, machine: &str, site: &Site) -> Option<(&Transition, String)> {
        let state = self.state(machine, &site.state);
        let top = match state {
            Some(state) => self.used_by(state),
            None => self.machine(machine),
        };
        let (transition, is_of_top) = match (site.part, state, top) {
            (Part::Entry(index), _, Some(top)) => (top.entry.get(index), true),
            (Part::Any(index), _, Some(top)) | (Part::Transition(index), None, Some(top)) => {
                (top.any.get(index), true)
            }
            (Part::Entry(index), Some(state), None) => (state.entry.get(index), false),
            (Part::Transition(index), Some(state), _) => (state.transitions.get(index), false),
            _ => return None,
        };
        let written_in = if is_of_top { &site.state } else { split_path(&site.state).0 };
        let user = self.uses_on(machine, written_in).last().map_or("", |(path, _)| path);
        transition
            .map(|it| (it, if it.to == EXIT { it.to.clone() } else { child_path(user, &it.to) }))
    }

    pub fn object_variable(&self, name: &str) -> Option<&Type> {
        self.object_variables.get(name)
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

    pub fn unknown_object_variable(&self, name: &str) -> String {
        not_in(
            "object variable",
            name,
            &NameIndex::new(self.export.object_variables.iter().map(|it| &it.name)),
        )
    }

    pub fn unknown_list(&self, name: &str) -> String {
        let known = || NameIndex::new(self.export.lists.iter().map(|it| &it.name));
        not_in("list", name, &self.names.get(Referent::List, known))
    }
}

pub(crate) fn not_in(what: &str, name: &str, known: &NameIndex) -> String {
    format!("there is no {what} \"{name}\"{}", known.did_you_mean(name))
}
