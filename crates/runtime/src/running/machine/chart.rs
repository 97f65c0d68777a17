//! A machine after lowering.

use std::collections::HashMap;

use crate::export::{Repeat, Site, Timing};
use crate::running::act::script::{ListIndex, Watches};
use crate::running::act::{Block, Slot};

/// An index into a chart's states.
pub(crate) type StateIndex = usize;

/// The machine itself, as the parent of the top-level states. Its transitions are Any State's.
pub(crate) const ROOT: StateIndex = 0;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub name: String,
    pub states: Vec<State>,
    pub paths: HashMap<String, StateIndex>,
    /// The states with held rows that count while they are not active.
    pub awaited: Vec<StateIndex>,
    pub with_history: Vec<StateIndex>,
}

impl Chart {
    /// Whether an entry transition leads out of its state, which is then not entered.
    pub fn leads_out(&self, entry: &Transition) -> bool {
        entry.kept < self.states[entry.from].lineage.len()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub path: String,
    /// The states from the top level down to this one. The root has none.
    pub lineage: Vec<StateIndex>,
    pub parent: StateIndex,
    pub has_children: bool,
    pub initial: Option<StateIndex>,
    /// The slot that has the child which was entered last, if it is to be resumed.
    pub history: Option<Slot>,
    pub is_final: bool,
    pub repeat: Repeat,
    pub arrival: Arrival,
    pub stay: Stay,
}

impl State {
    /// Whether it only leads on by its entry transitions, and so is never active itself.
    pub fn is_junction(&self) -> bool {
        !self.has_children && !self.arrival.entry.is_empty()
    }
}

/// What is evaluated on the way into a state. Its held rows count while the machine runs.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub can_enter: Option<ListIndex>,
    pub on_enter: Block,
    pub entry: Vec<Transition>,
    pub watches: Watches,
}

/// What is evaluated in a state and on the way out. Its held rows count while it is active.
#[derive(Clone, Debug)]
pub(crate) struct Stay {
    pub actions: Block,
    pub transitions: Vec<Transition>,
    pub can_exit: Option<ListIndex>,
    pub on_exit: Block,
    pub watches: Watches,
}

/// A transition that is on.
#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub site: Site,
    pub from: StateIndex,
    pub to: StateIndex,
    /// How many of the active states, from the outermost, stay active when it fires.
    pub kept: usize,
    pub check: Timing,
    pub reenter: bool,
    pub when: Option<ListIndex>,
    pub actions: Block,
    pub watches: Watches,
}
