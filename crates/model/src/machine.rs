//! State machines, as the project file holds them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{List, Named, Operand};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Machine {
    pub initial: String,
    /// The transitions from Any State.
    pub any: Vec<Transition>,
    pub states: Named<Arc<State>>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Machine {}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct State {
    pub initial: String,
    pub history: bool,
    pub is_final: bool,
    pub on_enter: Vec<Action>,
    pub on_exit: Vec<Action>,
    pub actions: Vec<Action>,
    pub repeat: Repeat,
    pub transitions: Vec<Transition>,
    pub states: Named<Arc<State>>,
}

/// How often a state runs its actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repeat {
    #[default]
    Once,
    Times(u32),
    Forever,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Transition {
    /// The full path of the state that it leads to, as in `Fight/Aim`.
    pub to: String,
    pub check: Timing,
    pub combine: Combine,
    pub reenter: bool,
    pub active: bool,
    pub when: List,
    pub actions: Vec<Action>,
}

impl Default for Transition {
    fn default() -> Self {
        Self {
            to: String::new(),
            check: Timing::default(),
            combine: Combine::default(),
            reenter: false,
            active: true,
            when: List::default(),
            actions: Vec::new(),
        }
    }
}

/// When a transition is tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    #[default]
    Continuous,
    OnStateFinished,
    OnIterationComplete,
}

/// How a transition reads the connectors of its top-level rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Combine {
    #[default]
    InOrder,
    All,
    Any,
}

/// Something that a state, transition or trigger does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    pub kind: String,
    pub with: Named<Operand>,
    pub active: bool,
    pub key: u32,
}

impl Default for Action {
    fn default() -> Self {
        Self { kind: String::new(), with: Named::default(), active: true, key: 0 }
    }
}

/// A list or an action, somewhere in a machine or sequence.
pub(crate) enum Logic<'a> {
    List(&'a mut List),
    Action(&'a mut Action),
}

impl Machine {
    pub(crate) fn visit_logic(&mut self, visit: &mut dyn FnMut(Logic)) {
        visit_parts(&mut self.any, &mut self.states, visit);
    }
}

fn visit_parts(
    transitions: &mut [Transition],
    states: &mut Named<Arc<State>>,
    visit: &mut dyn FnMut(Logic),
) {
    for transition in transitions {
        visit(Logic::List(&mut transition.when));
        transition.actions.iter_mut().map(Logic::Action).for_each(&mut *visit);
    }
    for state in states.values_mut().map(Arc::make_mut) {
        let actions = [&mut state.on_enter, &mut state.on_exit, &mut state.actions];
        actions.into_iter().flatten().map(Logic::Action).for_each(&mut *visit);
        visit_parts(&mut state.transitions, &mut state.states, visit);
    }
}
