//! Finds the uses of machines that cannot be played.

use std::collections::HashMap;

use gatewright_runtime::limits;

use super::{State, child_path};
use crate::Project;
use crate::graph::cycles;

/// Why a state cannot use its machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadUse {
    Cycle,
    /// The states would lie deeper than [`limits::NESTING`].
    TooDeep,
    /// All uses together would bring in more than [`limits::USED_STATES`].
    TooMany,
}

/// The uses without which all others keep to the limits.
#[derive(Debug, Default)]
pub struct BadUses {
    by_machine_and_path: HashMap<(String, String), BadUse>,
}

/// How large a run of a machine is.
#[derive(Clone, Copy, Default)]
struct Extent {
    states: usize,
    levels: usize,
}

struct Search<'a> {
    project: &'a Project,
    cycles: Vec<usize>,
    extents: Vec<Extent>,
    used_states: usize,
    found: BadUses,
}

impl BadUses {
    pub fn of(project: &Project) -> Self {
        let machines = &project.machines;
        let edges = machines.values().enumerate().flat_map(|(user, machine)| {
            let mut uses = Vec::new();
            machine.top.add_uses(&mut uses);
            uses.into_iter().filter_map(move |it| Some((user, machines.get_index_of(it)?)))
        });
        let (cycles, extents) =
            (cycles(machines.len(), edges), vec![Extent::default(); machines.len()]);
        let mut used_first = Vec::from_iter(0..machines.len());
        used_first.sort_by_key(|it| cycles[*it]);
        let mut search =
            Search { project, cycles, extents, used_states: 0, found: Self::default() };
        for index in used_first {
            search.extents[index] = search.inside(index, "", &machines[index].top, 0);
        }
        search.found
    }

    pub fn get(&self, machine: &str, path: &str) -> Option<BadUse> {
        self.by_machine_and_path.get(&(machine.to_owned(), path.to_owned())).copied()
    }
}

impl Search<'_> {
    /// The extent of what lies inside a state, which has `depth` levels above that.
    fn inside(&mut self, machine: usize, path: &str, state: &State, depth: usize) -> Extent {
        if let Some(used) =
            state.used_machine().and_then(|it| self.project.machines.get_index_of(it))
        {
            return self.take_use(machine, path, used, depth);
        }
        state.states.iter().fold(Extent::default(), |all, (name, child)| {
            let own = self.inside(machine, &child_path(path, name), child, depth + 1);
            Extent { states: all.states + own.states + 1, levels: all.levels.max(own.levels + 1) }
        })
    }

    fn take_use(&mut self, user: usize, path: &str, used: usize, depth: usize) -> Extent {
        let extent = self.extents[used];
        let fault = if self.cycles[user] == self.cycles[used] {
            BadUse::Cycle
        } else if depth + extent.levels > limits::NESTING {
            BadUse::TooDeep
        } else if self.used_states + extent.states > limits::USED_STATES {
            BadUse::TooMany
        } else {
            self.used_states += extent.states;
            return extent;
        };
        let name = self.project.machines.keys()[user].clone();
        self.found.by_machine_and_path.insert((name, path.to_owned()), fault);
        Extent::default()
    }
}
