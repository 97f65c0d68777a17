//! Every state of a machine and where it lies, with those of the machines that it uses.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::{Lowering, USED_TWICE, within};
use crate::export::{self, Flaw, Part, Site};
use crate::machine::chart::{Area, ROOT, StateIndex};
use crate::{Sort, limits};

/// The states come depth first, so those inside one follow it.
pub(super) struct Outline<'m> {
    pub machine: &'m export::Machine,
    pub places: Vec<Place<'m>>,
    pub paths: HashMap<String, StateIndex>,
}

pub(super) struct Place<'m> {
    pub state: &'m export::State,
    /// The machine whose top it is: the one that it uses or, for the root, the whole.
    pub machine: Option<&'m export::Machine>,
    pub path: String,
    pub lineage: Vec<StateIndex>,
    pub parent: StateIndex,
    /// The top of the machine in which it was written.
    pub top: StateIndex,
    /// The index after that of its last descendant.
    pub end: StateIndex,
}

/// A state that uses a machine.
pub(super) struct User<'m> {
    /// The outermost machine that it lies in.
    pub machine: &'m str,
    pub path: String,
}

/// By the name of the used machine.
pub(super) type Users<'m> = HashMap<&'m str, Vec<User<'m>>>;

type Machines<'m> = HashMap<&'m str, &'m export::Machine>;

pub(super) fn users<'m>(outlines: &[Outline<'m>]) -> Users<'m> {
    let mut users = Users::new();
    for Outline { machine, places, .. } in outlines {
        for (used, place) in places[1..].iter().filter_map(|it| Some((it.machine?, it))) {
            let user = User { machine: &machine.name, path: place.path.clone() };
            users.entry(&used.name).or_default().push(user);
        }
    }
    users
}

impl<'m> Place<'m> {
    pub fn site(&self, part: Part) -> Site {
        Site::new(&self.path, part)
    }

    pub fn is_parallel(&self) -> bool {
        self.machine.map_or(self.state.parallel, |it| it.parallel)
    }

    pub fn entry(&self) -> &'m [export::Transition] {
        self.machine.map_or(&self.state.entry, |it| &it.entry)
    }

    fn children(&self) -> &'m [export::State] {
        self.machine.map_or(&self.state.states, |it| &it.states)
    }

    fn child_path(&self, name: &str) -> String {
        if self.lineage.is_empty() { name.to_owned() } else { format!("{}/{name}", self.path) }
    }
}

impl<'m> Outline<'m> {
    pub fn of_all(machines: &'m [Arc<export::Machine>]) -> Result<Vec<Self>, Flaw> {
        let by_name = machines.iter().map(|it| (it.name.as_str(), &**it)).collect();
        let used_states = &mut 0;
        machines.iter().map(|it| Self::of(it, &by_name, used_states)).collect()
    }

    fn of(
        machine: &'m export::Machine,
        all: &Machines<'m>,
        used_states: &mut usize,
    ) -> Result<Self, Flaw> {
        static BLANK: LazyLock<export::State> = LazyLock::new(Default::default);
        let (path, lineage, parent, top, end) = (String::new(), Vec::new(), ROOT, ROOT, ROOT);
        let root = Place { state: &BLANK, machine: Some(machine), path, lineage, parent, top, end };
        let paths = HashMap::from([(String::new(), ROOT)]);
        let mut outline = Self { machine, places: vec![root], paths };
        outline.add_children(ROOT, all, used_states).map(|()| outline)
    }

    fn add_children(
        &mut self,
        parent: StateIndex,
        all: &Machines<'m>,
        used_states: &mut usize,
    ) -> Result<(), Flaw> {
        for state in self.places[parent].children() {
            let path = self.places[parent].child_path(&state.name);
            let added = self.add(state, parent, all, used_states);
            let index = added.map_err(|cause| self.flaw(&path, cause))?;
            self.add_children(index, all, used_states)?;
        }
        self.places[parent].end = self.places.len();
        Ok(())
    }

    fn add(
        &mut self,
        state: &'m export::State,
        parent: StateIndex,
        all: &Machines<'m>,
        used_states: &mut usize,
    ) -> Lowering<StateIndex> {
        let (index, around) = (self.places.len(), &self.places[parent]);
        let top = if around.machine.is_some() { parent } else { around.top };
        let (path, lineage) =
            (around.child_path(&state.name), [&around.lineage[..], &[index]].concat());
        let machine = self.used_machine(state, &around.lineage, all)?;
        let place = Place { state, machine, path, lineage, parent, top, end: index };
        *used_states += usize::from(top != ROOT);
        within(*used_states, limits::USED_STATES, "states brought in by used machines")?;
        self.check(&place)?;
        self.paths.insert(place.path.clone(), index);
        self.places.push(place);
        Ok(index)
    }

    fn used_machine(
        &self,
        state: &export::State,
        ancestors: &[StateIndex],
        all: &Machines<'m>,
    ) -> Lowering<Option<&'m export::Machine>> {
        let name = state.uses.as_str();
        if name.is_empty() {
            return Ok(None);
        }
        let mut around = ancestors.iter().chain([&ROOT]).filter_map(|it| self.places[*it].machine);
        if around.any(|it| it.name == name) {
            return Err(format!("the machine \"{name}\" uses itself"));
        }
        if !state.states.is_empty() || !state.entry.is_empty() {
            return Err(
                "a state that uses a machine has no states or entries of its own".to_owned()
            );
        }
        all.get(name).map(|it| Some(*it)).ok_or_else(|| format!("there is no machine \"{name}\""))
    }

    fn check(&self, place: &Place) -> Lowering<()> {
        within(place.lineage.len(), limits::NESTING, "levels of states")?;
        within(self.places.len(), limits::STATES, "states in a machine")?;
        within(place.path.len(), limits::PATH_BYTES, "bytes in a state's path")?;
        let is_junction = place.children().is_empty() && place.entry().iter().any(|it| it.active);
        match place.state.name.as_str() {
            "" => Err("a state needs a name".to_owned()),
            name if name.contains('/') => Err("a state's name cannot have a slash".to_owned()),
            _ if self.paths.contains_key(&place.path) => Err(USED_TWICE.to_owned()),
            _ if is_junction && self.places[place.parent].is_parallel() => {
                Err("a region cannot be a junction".to_owned())
            }
            _ => Ok(()),
        }
    }

    pub fn flaw(&self, path: &str, cause: String) -> Flaw {
        let flaw = Flaw::new(Sort::Machine, &self.machine.name, cause);
        if path.is_empty() { flaw } else { flaw.at(format!("state \"{path}\"")) }
    }

    /// The state that a path leads to from the top of a machine.
    pub fn find(&self, top: StateIndex, path: &str) -> Lowering<StateIndex> {
        if path == export::EXIT {
            return Ok(top);
        }
        let found = self.paths.get(&self.places[top].child_path(path)).filter(|it| **it != top);
        found.copied().ok_or_else(|| format!("there is no state \"{path}\""))
    }

    pub fn initial(&self, index: StateIndex) -> Lowering<Option<StateIndex>> {
        let place = &self.places[index];
        let name = place.machine.map_or(&place.state.initial, |it| &it.initial);
        if name.is_empty() || place.is_parallel() {
            return Ok(None);
        }
        let child = self.find(index, name).ok().filter(|_| !name.contains('/'));
        child.map(Some).ok_or_else(|| format!("there is no initial state \"{name}\""))
    }

    fn inside(&self, parent: StateIndex) -> Area {
        Area::inside(parent, self.places[parent].end)
    }

    /// What a transition of the machine with this `top` leaves, and enters anew.
    pub fn area(
        &self,
        top: StateIndex,
        (from, part): (StateIndex, Part),
        to: StateIndex,
    ) -> Lowering<Area> {
        let is_entry = matches!(part, Part::Entry(_));
        if is_entry && from == to {
            return Err("an entry transition cannot lead to its own state".to_owned());
        }
        if is_entry && self.inside(from).has(to) {
            return Ok(self.inside(from));
        }
        if from == top || to == top {
            return Ok(self.inside(top));
        }
        // The outermost of the states that are left, were there no regions.
        let mut lineage = self.places[from].lineage.iter().rev().copied();
        let left = lineage.find(|it| self.inside(self.places[*it].parent).has(to)).unwrap_or(from);
        let Place { mut parent, end, .. } = self.places[left];
        if self.places[parent].is_parallel() && (left..end).contains(&to) {
            return Ok(Area { parent, first: left, end });
        }
        while parent != ROOT && self.places[parent].is_parallel() {
            parent = self.places[parent].parent;
        }
        Ok(self.inside(parent))
    }
}
