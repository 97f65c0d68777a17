use crate::arena::{DamageEvent, Fault, ZoneEvent};
use crate::export::{Ending, Site};
use crate::trace::DebugLine;
use crate::{Object, Progress, RowKey, Signal};

/// Something that happened while an instance ran.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The state with this path was entered. Its enter actions follow.
    Enter(&'a str),
    /// The state with this path was left. Its exit actions follow.
    Exit(&'a str),
    /// A transition or entry transition fired. What it does follows.
    Fired(&'a Site),
    /// An action reported a text.
    Log(&'a str),
    /// An action sent a signal.
    Signal(&'a Signal),
    /// An effect was called for the first time.
    Effect {
        /// The effect's name.
        name: &'a str,
        /// The object that it acts on.
        target: Object,
        /// What the game answered.
        progress: Progress,
    },
    /// A step missed a value, was refused by the game, or is broken. Gates and cooldowns are silent.
    #[non_exhaustive]
    Refused {
        /// Where its action stands.
        site: &'a Site,
        /// Its action's title.
        title: &'a str,
        /// Why it did nothing.
        cause: Refusal,
    },
    /// A row, watcher, checklist or zone with Debug on was evaluated.
    Debug(DebugLine<'a>),
    /// A row was evaluated, in a program that [reports rows](crate::Program::report_rows).
    #[doc(hidden)]
    Row {
        /// Which row it is.
        key: RowKey,
        /// What it gave, after Invert and its hold.
        result: bool,
    },
    /// The action at this site starts, in a program that [reports actions](crate::Program::report_actions).
    #[doc(hidden)]
    Action(&'a Site),
    /// The sequence was enabled.
    Enabled,
    /// The sequence was disabled, and its events are stopped. If that is early, its clean-up follows.
    Disabled,
    /// The sequence has succeeded or failed. It is disabled next.
    Ended(Ending),
    /// The trigger with this name became Satisfied. Its events follow.
    Satisfied(&'a str),
    /// The trigger with this name completed.
    Complete(&'a str),
    /// A watcher's list, or that of a checklist's entry, was evaluated. The response follows.
    Evaluated {
        /// The entry's name, which for a watcher is empty.
        entry: &'a str,
        /// The list's result.
        result: bool,
    },
    /// A response was invoked without an evaluation. Its actions follow.
    Responded {
        /// The entry's name, which for a watcher is empty.
        entry: &'a str,
        /// True for Then, and false for Else.
        result: bool,
    },
    /// With Debug on, the list of the watcher or entry with this name was true for being off.
    ListIsOff(&'a str),
    /// Something happened to a zone.
    Zone(ZoneEvent),
    /// Something happened to a damageable.
    Damage(DamageEvent<'a>),
    /// A hit or a call went wrong, or an instance was given to the wrong program.
    Fault(Fault),
    /// An action of a [`Logic`](crate::Logic) called a watcher or checklist that does not run.
    CallUnanswered {
        /// The object that was called.
        on: Object,
        /// The name of the watcher or checklist.
        callee: &'a str,
    },
    /// A [`Logic`](crate::Logic) has often asked for the property with this signature, and the host
    /// has never had a value. It is told once.
    PropertyUnanswered(&'a str),
    /// An action asked an editor to pause.
    Pause,
}

/// Why a step did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// Its target is missing, or a value that it reads or writes, or room under a [limit](crate::limits).
    Missing,
    /// The game or the action's own body said no, or the action is broken.
    Declined,
}
