//! A machine after lowering.

use std::collections::HashMap;

use crate::VariableId;
use crate::binding::lower::Symbols;
use crate::export::{Repeat, Site, Status, Timing};
use crate::running::act::script::{ListIndex, Watches};
use crate::running::act::{Block, Slot};

/// An index into a chart's states.
pub(crate) type StateIndex = usize;

/// The machine itself, as the parent of the top-level states. Its transitions are Any State's.
pub(crate) const ROOT: StateIndex = 0;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub name: String,
    /// Depth first, so those inside a state follow it.
    pub states: Vec<State>,
    pub paths: HashMap<String, StateIndex>,
    /// The states with held rows that count while they are not active.
    pub awaited: Vec<StateIndex>,
    pub with_history: Vec<StateIndex>,
    /// The states that rows ask about.
    pub with_status: Vec<StateIndex>,
    pub has_regions: bool,
}

impl Chart {
    pub fn new(name: String, states: Vec<State>, paths: HashMap<String, StateIndex>) -> Self {
        let those =
            |has: fn(&State) -> bool| (0..states.len()).filter(|it| has(&states[*it])).collect();
        Self {
            name,
            paths,
            awaited: those(|it| !it.arrival.watches.is_empty()),
            with_history: those(|it| it.history.is_some()),
            with_status: Vec::new(),
            has_regions: states.iter().any(|it| it.is_parallel),
            states,
        }
    }

    pub fn find_statuses(&mut self, symbols: &Symbols) {
        for (index, state) in self.states.iter_mut().enumerate().skip(1) {
            state.status = symbols.status(&Status::InState(self.name.clone(), state.path.clone()));
            self.with_status.extend(state.status.map(|_| index));
        }
    }

    pub fn find(&self, path: &str) -> Option<StateIndex> {
        self.paths.get(path).copied().filter(|it| *it != ROOT)
    }

    #[inline]
    pub fn inside(&self, parent: StateIndex) -> Area {
        Area::inside(parent, self.states[parent].end)
    }

    /// A state with all that is inside it.
    pub fn whole(&self, state: StateIndex) -> Area {
        Area { parent: self.states[state].parent, first: state, end: self.states[state].end }
    }

    /// The outermost states of an area.
    pub fn children_in(&self, area: Area) -> impl Iterator<Item = StateIndex> {
        let next = |child: &StateIndex| self.states.get(*child).map(|it| it.end);
        std::iter::successors(Some(area.first), next).take_while(move |it| *it < area.end)
    }

    /// The states from the one after `outer` down to `inner`.
    #[inline]
    pub fn between(&self, outer: StateIndex, inner: StateIndex) -> &[StateIndex] {
        self.states[inner].lineage.get(self.states[outer].lineage.len()..).unwrap_or_default()
    }
}

/// The states that a firing leaves and enters anew: all inside a parent, or just one of its regions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub parent: StateIndex,
    pub first: StateIndex,
    pub end: StateIndex,
}

impl Area {
    #[inline]
    pub fn inside(parent: StateIndex, end: StateIndex) -> Self {
        Self { parent, first: parent + 1, end }
    }

    #[inline]
    pub fn has(self, state: StateIndex) -> bool {
        (self.first..self.end).contains(&state)
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && other.end <= self.end
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub path: String,
    /// The states from the top level down to this one. The root has none.
    pub lineage: Vec<StateIndex>,
    pub parent: StateIndex,
    /// The index after that of its last descendant.
    pub end: StateIndex,
    pub has_children: bool,
    pub is_parallel: bool,
    /// Where rows look for whether it is active, if any does.
    pub status: Option<VariableId>,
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
    /// Its own, and then Any State's if it is the top of a machine.
    pub transitions: Vec<Transition>,
    pub can_exit: Option<ListIndex>,
    pub on_exit: Block,
    pub watches: Watches,
    /// Those of Any State's transitions, which go by another clock.
    pub any_watches: Watches,
}

/// A transition that is on.
#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub site: Site,
    /// For one from Any State, the top of its machine. One to Exit leads there.
    pub from: StateIndex,
    pub to: StateIndex,
    pub area: Area,
    pub is_from_any: bool,
    pub check: Timing,
    pub reenter: bool,
    pub when: Option<ListIndex>,
    pub actions: Block,
    pub watches: Watches,
}

impl Transition {
    /// For an entry transition: whether it leads out of its state, which is then not entered.
    pub fn leads_out(&self) -> bool {
        self.area.parent != self.from
    }
}
