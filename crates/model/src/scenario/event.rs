use std::fmt;

use serde::{Deserialize, Serialize};

use super::numbers::{is_same_amount, is_same_wording};

/// What stands between the two ends in the name of a transition's event.
pub const ARROW: &str = " -> ";

/// The source in that name, for a transition from Any State.
pub const ANY_STATE: &str = "Any State";

/// The source in that name, for an entry transition.
pub const ENTRY: &str = "Entry";

/// What is wrong with a name of a transition's event that has no [`ARROW`].
pub const NOT_A_TRANSITION: &str = "a transition goes by its two ends, as in \"Patrol -> Chase\"";

/// What is wrong with any name of a pause's event.
pub const NAMELESS_PAUSE: &str = "a pause has no name";

/// What is wrong with any name of a critical hit's event.
pub const NAMELESS_CRITICAL: &str = "the event of a critical hit has no name";

/// What stands between the kind and its first text in the name of an effect's event.
pub const DETAIL: &str = ": ";

/// The checks of a zone in their order, as the names of events have them.
pub const ZONE_CHECKS: [&str; 8] =
    ["Layer", "Tags", "Bone", "Limit", "Conditions", "Angle", "Weight", "Effect"];

/// The id of the kind in the name of an effect's event.
pub fn effect_kind(name: &str) -> &str {
    name.split_once(DETAIL).map_or(name, |(kind, _)| kind)
}

/// What an event of a run's trace tells of. Each says what the event's name then is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EventKind {
    /// A state was entered: its path.
    Enter,
    /// A state was left: its path.
    Exit,
    /// A line was logged: its text.
    Log,
    /// A sequence, zone or damageable was enabled: its name.
    Enabled,
    /// A sequence, zone or damageable was disabled: its name.
    Disabled,
    /// A sequence ended as Succeeded: its name.
    Succeeded,
    /// A sequence ended as Failed: its name.
    SequenceFailed,
    /// A trigger started its events: its name.
    Satisfied,
    /// A trigger completed: its name.
    Complete,
    /// A watcher or a checklist's entry runs its Then: the name of the watcher or entry.
    Then,
    /// A watcher or a checklist's entry runs its Else: the name of the watcher or entry.
    Else,
    /// A visitor entered a zone: the visitor.
    ZoneEnter,
    /// A visitor exited a zone: the visitor.
    ZoneExit,
    /// A visitor activated a zone: the visitor.
    Activated,
    /// On Zone Failed: the visitor and the check that refused it, as in `Wolf: Angle`.
    Failed,
    /// A zone's filters or conditions turned a visitor away: as in `Wolf: Conditions`.
    Blocked,
    /// A hit landed: its final amount, to two decimals at most.
    Damaged,
    /// A hit landed: its attacker.
    Damager,
    /// A critical hit landed: nothing.
    Critical,
    /// A hit with an element landed: the element.
    Element,
    /// A hit took a stat to its minimum: the stat.
    StatEmpty,
    /// A Can Receive Damage list rejected a hit: its attacker.
    Ignored,
    /// A hit missed: its attacker.
    Missed,
    /// A profile became active: its name.
    ProfileEnter,
    /// A profile was replaced: its name.
    ProfileExit,
    /// An action asked the editor to pause: nothing.
    Pause,
    /// An action that the game carries out was started: the id of its kind, and its first text if
    /// it has one, as in `play_effect: Spikes`.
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
    /// With Debug on, a list was true only for being off: a sentence that says so.
    Warning,
}

impl EventKind {
    pub const ALL: [Self; 35] = [
        Self::Enter,
        Self::Exit,
        Self::Log,
        Self::Enabled,
        Self::Disabled,
        Self::Succeeded,
        Self::SequenceFailed,
        Self::Satisfied,
        Self::Complete,
        Self::Then,
        Self::Else,
        Self::ZoneEnter,
        Self::ZoneExit,
        Self::Activated,
        Self::Failed,
        Self::Blocked,
        Self::Damaged,
        Self::Damager,
        Self::Critical,
        Self::Element,
        Self::StatEmpty,
        Self::Ignored,
        Self::Missed,
        Self::ProfileEnter,
        Self::ProfileExit,
        Self::Pause,
        Self::Effect,
        Self::Spawn,
        Self::Remove,
        Self::Error,
        Self::Transition,
        Self::Signal,
        Self::Refused,
        Self::Debug,
        Self::Warning,
    ];

    /// The name that traces print.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Log => "log",
            Self::Enabled => "enabled",
            Self::Disabled => "disabled",
            Self::Succeeded => "succeeded",
            Self::SequenceFailed => "sequence failed",
            Self::Satisfied => "satisfied",
            Self::Complete => "complete",
            Self::Then => "then",
            Self::Else => "else",
            Self::ZoneEnter => "zone enter",
            Self::ZoneExit => "zone exit",
            Self::Activated => "activated",
            Self::Failed => "failed",
            Self::Blocked => "blocked",
            Self::Damaged => "damaged",
            Self::Damager => "damager",
            Self::Critical => "critical",
            Self::Element => "element",
            Self::StatEmpty => "stat empty",
            Self::Ignored => "ignored",
            Self::Missed => "missed",
            Self::ProfileEnter => "profile",
            Self::ProfileExit => "profile exit",
            Self::Pause => "pause",
            Self::Effect => "effect",
            Self::Spawn => "spawn",
            Self::Remove => "remove",
            Self::Error => "error",
            Self::Transition => "transition",
            Self::Signal => "signal",
            Self::Refused => "refused",
            Self::Debug => "debug",
            Self::Warning => "warning",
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

    /// Whether a step that asks for the name `wanted` means such an event of the name `found`.
    pub fn is_meant(self, wanted: &str, found: &str) -> bool {
        match self {
            _ if wanted.is_empty() || wanted == found => true,
            Self::Damaged => is_same_amount(wanted, found),
            // Gatewright spells the numbers in these. Those in a log line are the user's own text.
            Self::Refused | Self::Debug | Self::Error => is_same_wording(wanted, found),
            _ => wanted == self.stem(found),
        }
    }

    /// Whether [`Self::is_meant`] holds only for no name, the event's own or its [stem](Self::stem).
    pub fn is_named_exactly(self) -> bool {
        !matches!(self, Self::Damaged | Self::Refused | Self::Debug | Self::Error)
    }

    /// The name of such an event, without the detail that may follow its kind or visitor.
    pub fn stem(self, name: &str) -> &str {
        match self {
            Self::Effect => effect_kind(name),
            Self::Failed | Self::Blocked => {
                let parts = name.rsplit_once(DETAIL).filter(|(_, it)| ZONE_CHECKS.contains(it));
                parts.map_or(name, |(visitor, _)| visitor)
            }
            _ => name,
        }
    }

    /// Whether the [stem](Self::stem) of such an event's name is an object.
    pub fn names_object(self) -> bool {
        use EventKind::*;
        matches!(
            self,
            Spawn
                | Remove
                | ZoneEnter
                | ZoneExit
                | Activated
                | Failed
                | Blocked
                | Damager
                | Ignored
                | Missed
        )
    }

    /// The set that the name of such an event is from.
    pub fn name_set(self) -> Option<&'static str> {
        match self {
            Self::Element => Some("Element"),
            Self::StatEmpty => Some("Stat"),
            _ => None,
        }
    }

    /// Whether it is a detail that traces show only when asked to.
    pub fn is_chatty(self) -> bool {
        matches!(
            self,
            Self::Else
                | Self::Succeeded
                | Self::SequenceFailed
                | Self::Damager
                | Self::ProfileExit
                | Self::Transition
                | Self::Signal
                | Self::Refused
                | Self::Debug
                | Self::Warning
        )
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// The events that a step means. An empty object or name means any. Files hold it as a tuple.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(String, EventKind, String)", into = "(String, EventKind, String)")]
pub struct EventPattern {
    pub object: String,
    pub kind: EventKind,
    pub name: String,
}

impl EventPattern {
    pub fn new(object: &str, kind: EventKind, name: &str) -> Self {
        Self { object: object.to_owned(), kind, name: name.to_owned() }
    }

    pub fn parts(&self) -> (&str, EventKind, &str) {
        (&self.object, self.kind, &self.name)
    }
}

impl From<(String, EventKind, String)> for EventPattern {
    fn from((object, kind, name): (String, EventKind, String)) -> Self {
        Self { object, kind, name }
    }
}

impl From<EventPattern> for (String, EventKind, String) {
    fn from(EventPattern { object, kind, name }: EventPattern) -> Self {
        (object, kind, name)
    }
}
