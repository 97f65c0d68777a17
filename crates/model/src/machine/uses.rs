//! Follows paths through the states that use other machines.

use gatewright_runtime::export::Site;
use gatewright_runtime::limits;

use super::{Machine, State, child_path};
use crate::Project;

impl State {
    /// The machine whose states stand for its children. Beside states or entries of its own, which
    /// is an error, there is none.
    pub fn used_machine(&self) -> Option<&str> {
        let is_use = !self.uses.is_empty() && self.states.is_empty() && self.entry.is_empty();
        is_use.then_some(&self.uses)
    }

    /// Adds the machine that this state uses, and those that the states inside it do.
    pub fn add_uses<'a>(&'a self, uses: &mut Vec<&'a str>) {
        uses.extend(self.used_machine());
        self.states.values().for_each(|child| child.add_uses(uses));
    }
}

impl Machine {
    /// If the path goes on inside a used machine: the length of the path of the state that uses it,
    /// and its name.
    pub fn use_on(&self, path: &str) -> Option<(usize, &str)> {
        let (mut state, mut start) = (&self.top, 0);
        for (slash, _) in path.match_indices('/') {
            state = state.states.get(&path[start..slash])?;
            if let Some(used) = state.used_machine() {
                return Some((slash, used));
            }
            start = slash + 1;
        }
        None
    }
}

/// The part of a state's path in a run that lies in one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg<'a> {
    pub machine: &'a str,
    pub path: &'a str,
    /// The machine that the state at this path uses, if the whole path goes on inside that.
    pub used: Option<&'a str>,
}

impl Project {
    /// Splits the path of a state in a run of the machine at each state that uses another.
    pub fn legs<'a>(&'a self, machine: &'a str, path: &'a str) -> impl Iterator<Item = Leg<'a>> {
        let mut rest = Some((machine, path));
        std::iter::from_fn(move || {
            let (machine, path) = rest.take()?;
            let Some((length, used)) = self.machines.get(machine).and_then(|it| it.use_on(path))
            else {
                return Some(Leg { machine, path, used: None });
            };
            rest = Some((used, &path[length + 1..]));
            Some(Leg { machine, path: &path[..length], used: Some(used) })
        })
    }

    /// The machine in which the state with this path in a run was written, and its path there.
    pub fn origin<'p>(&self, machine: &str, path: &'p str) -> Option<(&str, &'p str)> {
        let last = self.legs(machine, path).last()?;
        let (name, machine) = self.machines.get_key_value(last.machine)?;
        let path = &path[path.len() - last.path.len()..];
        machine.state(path).map(|_| (name.as_str(), path))
    }

    /// [`Self::origin`] for a site of a run.
    pub fn origin_of_site(&self, machine: &str, site: &Site) -> Option<(&str, Site)> {
        let (machine, path) = self.origin(machine, &site.state)?;
        let own = Site { state: path.to_owned(), ..site.clone() };
        let used = self.machines[machine].state(path)?.used_machine();
        Some(used.zip(own.inside_use(path)).unwrap_or((machine, own)))
    }

    /// The state that has this path in a run of the machine.
    pub fn state_in_run(&self, machine: &str, path: &str) -> Option<&State> {
        let (machine, path) = self.origin(machine, path)?;
        self.machines.get(machine)?.state(path)
    }

    /// Every state that a run of the machine has, with its path, each parent before its children.
    pub fn states_in_run(&self, machine: &str) -> Vec<(String, &State)> {
        let (mut states, mut room) = (Vec::new(), limits::USED_STATES);
        if let Some((name, machine)) = self.machines.get_key_value(machine) {
            self.add_states("", &machine.top, &mut vec![name], &mut room, &mut states);
        }
        states
    }

    /// `open` has the machines that the parent lies in. `room` is for the states of used ones.
    fn add_states<'a>(
        &'a self,
        path: &str,
        parent: &'a State,
        open: &mut Vec<&'a str>,
        room: &mut usize,
        states: &mut Vec<(String, &'a State)>,
    ) {
        for (name, state) in &parent.states {
            let Some(left) = room.checked_sub(usize::from(open.len() > 1)) else { return };
            let path = child_path(path, name);
            states.push((path.clone(), state));
            *room = left;
            let may_use = state.used_machine().is_some()
                && open.len() < limits::NESTING
                && !open.contains(&&*state.uses);
            match self.machines.get(&state.uses).filter(|_| may_use) {
                Some(used) => {
                    open.push(&state.uses);
                    self.add_states(&path, &used.top, open, room, states);
                    open.pop();
                }
                None => self.add_states(&path, state, open, room, states),
            }
        }
    }
}
