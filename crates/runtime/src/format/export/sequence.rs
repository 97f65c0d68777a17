use serde::{Deserialize, Serialize};

use super::{Action, Row, is_default};

/// An event sequence: triggers that run side by side while it is enabled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sequence {
    /// The name that games know it by.
    pub name: String,
    /// It is enabled once these rows pass.
    #[serde(skip_serializing_if = "is_default")]
    pub enable: Vec<Row>,
    /// It is disabled early, and has failed, once these rows pass. With no row left, they never do.
    #[serde(skip_serializing_if = "is_default")]
    pub disable: Vec<Row>,
    /// Starts it afresh when, after it was disabled, `enable` has been false and is true again.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: bool,
    /// Instant actions, run when it is disabled before its triggers are complete.
    #[serde(skip_serializing_if = "is_default")]
    pub clean_up: Vec<Action>,
    /// Its triggers, in the order in which they step.
    pub triggers: Vec<Trigger>,
}

/// Events, with what starts and what ends them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// Its name within the sequence.
    pub name: String,
    /// The triggers that have to be complete first.
    #[serde(skip_serializing_if = "is_default")]
    pub after: Vec<String>,
    /// How many of those it waits for.
    #[serde(skip_serializing_if = "is_default")]
    pub awaits: Awaited,
    /// It does not keep its sequence running.
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Goes back to Unsatisfied on completing. It does not keep its sequence running.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: bool,
    /// It becomes Satisfied once these rows pass.
    #[serde(skip_serializing_if = "is_default")]
    pub start: Vec<Row>,
    /// The actions that then start together.
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<Action>,
    /// It becomes Complete once these rows pass, which stops the events that are still running.
    #[serde(skip_serializing_if = "is_default")]
    pub end: Vec<Row>,
}

/// How many of the triggers before it a trigger waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Awaited {
    /// Every one.
    #[default]
    All,
    /// One, if there is any.
    Any,
    /// This many. With fewer before it, it never starts.
    AtLeast(u32),
}

impl Awaited {
    /// How many that is, with `count` triggers before it.
    pub fn of(self, count: usize) -> usize {
        match self {
            Self::All => count,
            Self::Any => count.min(1),
            Self::AtLeast(least) => least as usize,
        }
    }
}

/// How a sequence has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    /// Its triggers completed, or an action said so.
    Succeeded,
    /// Its disable list passed, or an action said so.
    Failed,
}
