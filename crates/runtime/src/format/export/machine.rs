use serde::{Deserialize, Serialize};

use super::{Action, Binding, Row, is_default, is_on, on};

/// The target of a transition that leaves every state of its machine, and enters that again as on
/// starting.
pub const EXIT: &str = "/Exit";

/// A state machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Machine {
    /// The name that games know it by.
    pub name: String,
    /// Its parameters, with the values that they have unless a use or an object gives others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parameters: Vec<Binding>,
    /// All its top-level states are active at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parallel: bool,
    /// The top-level state that it starts in, unless an entry transition passes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial: String,
    /// The transitions that are tried on starting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: Vec<Transition>,
    /// The transitions from Any State.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any: Vec<Transition>,
    /// The top-level states.
    #[serde(default)]
    pub states: Vec<State>,
}

impl Machine {
    /// A machine without states.
    pub fn new(name: impl Into<String>) -> Self {
        let (parameters, parallel, initial, entry, any, states) = Default::default();
        Self { name: name.into(), parameters, parallel, initial, entry, any, states }
    }
}

/// A state, which may hold others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct State {
    /// Its name among its siblings, without a slash.
    pub name: String,
    /// The machine whose states stand for its children, and which gives it `parallel`, `initial`
    /// and `entry` too.
    #[serde(skip_serializing_if = "is_default")]
    pub uses: String,
    /// Values for that machine's parameters; the others keep their defaults.
    #[serde(skip_serializing_if = "is_default")]
    pub arguments: Vec<Binding>,
    /// All its children are active at once, and each is a region.
    #[serde(skip_serializing_if = "is_default")]
    pub parallel: bool,
    /// The child that is entered when neither history nor an entry transition picks one.
    #[serde(skip_serializing_if = "is_default")]
    pub initial: String,
    /// Resumes the child that was last active, unless that one was final.
    #[serde(skip_serializing_if = "is_default")]
    pub history: bool,
    /// While it is active its parent is finished. At the top level it ends all transitions.
    #[serde(skip_serializing_if = "is_default")]
    pub is_final: bool,
    /// A transition that would enter it is passed over unless these rows pass.
    #[serde(skip_serializing_if = "is_default")]
    pub can_enter: Vec<Row>,
    /// A transition that would leave it is passed over unless these rows pass.
    #[serde(skip_serializing_if = "is_default")]
    pub can_exit: Vec<Row>,
    /// Instant actions, run on entering.
    #[serde(skip_serializing_if = "is_default")]
    pub on_enter: Vec<Action>,
    /// Instant actions, run on leaving.
    #[serde(skip_serializing_if = "is_default")]
    pub on_exit: Vec<Action>,
    /// Its running actions.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Vec<Action>,
    /// Runs them side by side, rather than one after another.
    #[serde(skip_serializing_if = "is_default")]
    pub together: bool,
    /// How often it runs them.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Repeat,
    /// The transitions that pick where to go on as it is about to be entered. If one leads out, the
    /// state is not entered. A state that has these but no children is a junction, and never active.
    #[serde(skip_serializing_if = "is_default")]
    pub entry: Vec<Transition>,
    /// The transitions that leave it, by priority.
    #[serde(skip_serializing_if = "is_default")]
    pub transitions: Vec<Transition>,
    /// Its children.
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<State>,
}

/// How often a state runs its actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Repeat {
    /// One iteration.
    #[default]
    Once,
    /// This many iterations.
    Times(u32),
    /// For as long as it is active, so that it never finishes.
    Forever,
}

/// A way from one state to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Transition {
    /// The full path of the state that it leads to, as in `Fight/Aim`, or [`EXIT`].
    pub to: String,
    /// One that is off is passed over, and nothing in it is checked or bound.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub active: bool,
    /// On which ticks it is tried.
    #[serde(default, skip_serializing_if = "is_default")]
    pub check: Timing,
    /// Lets a transition from Any State fire while its target is active.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reenter: bool,
    /// The rows that have to pass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Row>,
    /// Instant actions, run between the exits and the entries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actions: Vec<Action>,
}

impl Transition {
    /// A transition that is on, is tried on every tick, and always passes.
    pub fn new(to: impl Into<String>) -> Self {
        let (check, reenter, when, actions) = Default::default();
        Self { to: to.into(), active: true, check, reenter, when, actions }
    }
}

/// On which ticks a transition is tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Timing {
    /// On every tick.
    #[default]
    Continuous,
    /// On every tick on which its source is finished.
    OnStateFinished,
    /// On a tick on which its source completed an iteration.
    OnIterationComplete,
    /// On every tick on which its source has failed: the last action of its last iteration was refused.
    OnStateFailed,
}
