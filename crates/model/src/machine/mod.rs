//! State machines, as the project file holds them.

mod paths;
mod use_graph;
mod uses;

use std::sync::Arc;

pub use gatewright_runtime::export::{EXIT, Part, Repeat, Timing};
use paths::Bookmark;
pub use paths::{Found, child_path, entry_may_lead, is_inside, is_within, split_path};
use serde::{Deserialize, Serialize};
pub use use_graph::{BadUse, BadUses};
pub use uses::Leg;

use crate::row::action_list;
use crate::{Identity, List, Named, Operand, PartId, Variable};

/// A place on the canvas.
pub type Point = (i32, i32);

/// A machine is its top level: a state without a name, whose transitions are Any State's.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "MachineInFile")]
pub struct Machine {
    pub parameters: Named<Variable>,
    pub top: State,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Machine {}
impl Eq for State {}

#[derive(Default, Deserialize)]
#[serde(rename = "Machine", default, deny_unknown_fields)]
struct MachineInFile {
    parameters: Named<Variable>,
    parallel: bool,
    initial: String,
    entry: Vec<Transition>,
    any: Vec<Transition>,
    states: Named<Arc<State>>,
    notes: Vec<Note>,
    markers: Named<Point>,
}

impl From<MachineInFile> for Machine {
    fn from(file: MachineInFile) -> Self {
        let MachineInFile { parameters, parallel, initial, entry, any, states, notes, markers } =
            file;
        Self {
            parameters,
            top: State {
                parallel,
                initial,
                entry,
                transitions: any,
                states,
                notes,
                markers,
                ..State::default()
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    #[serde(skip)]
    pub identity: Identity,
    #[serde(skip)]
    pub bookmark: Bookmark,
    /// The middle of its box. Without one it is laid out automatically.
    pub position: Option<Point>,
    /// Words about it, which change nothing.
    pub note: String,
    /// Whether its box shows the states inside it. See [`Self::is_expanded`].
    pub expanded: Option<bool>,
    /// The colour of its box, and of its bars in a timeline.
    pub color: Option<Color>,
    /// The machine whose states stand for its children.
    pub uses: String,
    /// The arguments for that machine's parameters.
    pub with: Named<Operand>,
    /// Whether all its children are active at once.
    pub parallel: bool,
    /// The name of the child that it starts in.
    pub initial: String,
    pub history: bool,
    pub is_final: bool,
    pub can_enter: List,
    pub can_exit: List,
    #[serde(deserialize_with = "action_list")]
    pub on_enter: List,
    #[serde(deserialize_with = "action_list")]
    pub on_exit: List,
    #[serde(deserialize_with = "action_list")]
    pub actions: List,
    /// Whether its running actions go side by side.
    pub together: bool,
    pub repeat: Repeat,
    /// The transitions that pick a state inside it as it is entered.
    pub entry: Vec<Transition>,
    pub transitions: Vec<Transition>,
    pub states: Named<Arc<State>>,
    pub notes: Vec<Note>,
    /// Where the boxes that are not its children stand in its graph: Entry, Any State, Exit, and
    /// states beyond its border.
    pub markers: Named<Point>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            bookmark: Bookmark::default(),
            position: None,
            note: String::new(),
            expanded: None,
            color: None,
            uses: String::new(),
            with: Named::default(),
            parallel: false,
            initial: String::new(),
            history: false,
            is_final: false,
            can_enter: List::default(),
            can_exit: List::default(),
            on_enter: List::of_actions(Vec::new()),
            on_exit: List::of_actions(Vec::new()),
            actions: List::of_actions(Vec::new()),
            together: false,
            repeat: Repeat::Once,
            entry: Vec::new(),
            transitions: Vec::new(),
            states: Named::default(),
            notes: Vec::new(),
            markers: Named::default(),
        }
    }
}

impl State {
    /// Whether it only leads on by its entry transitions, and so is never active itself.
    pub fn is_junction(&self) -> bool {
        self.states.is_empty()
            && self.uses.is_empty()
            && self.entry.iter().any(|entry| entry.active)
    }

    /// Children show until they are folded away.
    pub fn is_expanded(&self) -> bool {
        self.expanded.unwrap_or(true)
    }

    /// A parallel state has no initial child and no history.
    pub fn set_parallel(&mut self, parallel: bool) {
        let first = self.states.keys().next().filter(|_| !parallel);
        if parallel != self.parallel {
            (self.initial, self.history) = (first.cloned().unwrap_or_default(), false);
        }
        self.parallel = parallel;
    }

    pub fn id(&self) -> PartId {
        self.identity.0
    }

    /// Its entry transitions and then those that leave it, each with the part that it is.
    pub fn all_transitions(&self) -> impl Iterator<Item = (Part, &Transition)> {
        let entry = self.entry.iter().enumerate().map(|(index, it)| (Part::Entry(index), it));
        entry.chain(
            self.transitions.iter().enumerate().map(|(index, it)| (Part::Transition(index), it)),
        )
    }

    pub fn all_transitions_mut(&mut self) -> impl Iterator<Item = (Part, &mut Transition)> {
        let entry = self.entry.iter_mut().enumerate().map(|(index, it)| (Part::Entry(index), it));
        let leaving = self.transitions.iter_mut().enumerate();
        entry.chain(leaving.map(|(index, it)| (Part::Transition(index), it)))
    }

    pub fn transition(&self, part: Part) -> Option<&Transition> {
        match part {
            Part::Entry(index) => self.entry.get(index),
            Part::Transition(index) => self.transitions.get(index),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transition {
    #[serde(skip)]
    pub identity: Identity,
    /// The full path of the state that it leads to, as in `Fight/Aim`, or [`EXIT`].
    pub to: String,
    pub check: Timing,
    pub combine: Combine,
    pub reenter: bool,
    pub active: bool,
    pub when: List,
    #[serde(deserialize_with = "action_list")]
    pub actions: List,
}

impl Default for Transition {
    fn default() -> Self {
        Self::to(String::new())
    }
}

impl Transition {
    pub fn to(path: impl Into<String>) -> Self {
        let (identity, check, combine, reenter, when) = Default::default();
        let actions = List::of_actions(Vec::new());
        Self { identity, to: path.into(), check, combine, reenter, active: true, when, actions }
    }

    pub fn id(&self) -> PartId {
        self.identity.0
    }
}

/// How a transition reads the connectors of its top-level rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Combine {
    #[default]
    InOrder,
    All,
    Any,
}

impl Combine {
    /// The connector that stands for those of all top-level rows.
    pub fn join(self) -> Option<crate::Join> {
        match self {
            Self::InOrder => None,
            Self::All => Some(crate::Join::And),
            Self::Any => Some(crate::Join::Or),
        }
    }
}

/// It goes by name, so that each theme can have a shade of it that reads well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Color {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
}

impl Color {
    pub const ALL: [Self; 8] = {
        use Color::*;
        [Red, Orange, Yellow, Green, Teal, Blue, Purple, Pink]
    };
}

/// Words on the canvas, which change nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    #[serde(skip)]
    pub identity: Identity,
    pub text: String,
    pub position: Point,
}

impl Note {
    pub fn new(text: impl Into<String>, position: Point) -> Self {
        Self { identity: Identity::default(), text: text.into(), position }
    }

    pub fn id(&self) -> PartId {
        self.identity.0
    }
}
