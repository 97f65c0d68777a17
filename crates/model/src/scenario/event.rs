use std::fmt;

use serde::{Deserialize, Serialize};

/// What stands between the two ends in the name of a transition's event.
pub const ARROW: &str = " -> ";

/// The source in that name, for a transition from Any State.
pub const ANY_STATE: &str = "Any State";

/// The source in that name, for an entry transition.
pub const ENTRY: &str = "Entry";

/// What is wrong with a name of a transition's event that has no [`ARROW`].
pub const NOT_A_TRANSITION: &str = "a transition goes by its two ends, as in \"Patrol -> Chase\"";

/// What an event of a run's trace tells of. Each says what the event's name then is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// A state was entered: its path.
    Enter,
    /// A state was left: its path.
    Exit,
    /// A line was logged: its text.
    Log,
    /// An action that the game carries out was started: the id of its kind.
    Effect,
    /// A template was copied: the name of the copy.
    Spawn,
    /// An object was removed: its name.
    Remove,
    /// The mock scene could not do something: why.
    Error,
    /// A transition fired: `Patrol -> Chase`.
    Transition,
    /// A signal was sent: its name.
    Signal,
    /// An action was refused: its title.
    Refused,
    /// A row with Debug on was evaluated: its title.
    Debug,
}

impl EventKind {
    pub const ALL: [Self; 11] = [
        Self::Enter,
        Self::Exit,
        Self::Log,
        Self::Effect,
        Self::Spawn,
        Self::Remove,
        Self::Error,
        Self::Transition,
        Self::Signal,
        Self::Refused,
        Self::Debug,
    ];

    /// The name that traces print.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Log => "log",
            Self::Effect => "effect",
            Self::Spawn => "spawn",
            Self::Remove => "remove",
            Self::Error => "error",
            Self::Transition => "transition",
            Self::Signal => "signal",
            Self::Refused => "refused",
            Self::Debug => "debug",
        }
    }

    /// The paths of the states in the name of such an event, unless no event could have that name.
    pub fn states_in(self, name: &str) -> Option<Vec<&str>> {
        Some(match self {
            Self::Enter | Self::Exit => vec![name],
            Self::Transition => match name.split_once(ARROW)? {
                (ANY_STATE | ENTRY, target) => vec![target],
                (source, target) => vec![source, target],
            },
            _ => Vec::new(),
        })
    }

    /// Whether it is a detail that traces show only when asked to.
    pub fn is_chatty(self) -> bool {
        matches!(self, Self::Transition | Self::Signal | Self::Refused | Self::Debug)
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
