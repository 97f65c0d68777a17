//! Version 1 of the saved form.
//!
//! Players keep saves for ever, so no field or variant here may be renamed, moved or removed: a change
//! is a variant at the end of its enum, or a new version beside this one. For the same reason it uses none of the runtime's own types.
//! No type holds itself, so reading needs little stack in any format.

use serde::{Deserialize, Serialize};

/// The game's handle for an object.
pub(crate) type Handle = u64;
/// The hash of a name.
pub(crate) type NameBits = u64;
pub(crate) type Nanos = u64;
/// An index into the steps of a [`Progress`].
pub(crate) type StepIndex = u32;

macro_rules! frozen {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

frozen! {
    pub(crate) enum Content {
        Instance(Draws),
        Variables(Variables),
        Signals(Signals),
        Machine(Machine),
        Sequence(Sequence),
        Watcher(Watcher),
        Arena(Arena),
        ArenaWithDetails(Arena, ArenaDetails),
        /// With the names of the sets that waves are filling.
        VariablesWithWaves(Variables, Vec<String>),
        /// With those names, and the values of each object that has some of its own.
        VariablesWithObjects(Variables, Vec<String>, Vec<OwnValues>),
        /// With the caller of each call.
        SignalsWithCallers(Signals, Vec<Handle>),
        /// With how it last ended.
        SequenceWithEnding(Sequence, Ending),
    }

    pub(crate) enum Item {
        Bool(bool),
        Int(i32),
        Float(f32),
        Text(String),
        Vector([f32; 3]),
        Object(Option<Handle>),
        Name(NameBits),
    }

    pub(crate) enum Value {
        One(Item),
        List(Vec<Item>),
    }

    pub(crate) struct Variables {
        pub values: Vec<(String, Value)>,
        /// The named objects that point elsewhere than they were bound.
        pub objects: Vec<(String, Option<Handle>)>,
    }

    pub(crate) struct OwnValues {
        pub object: Handle,
        pub values: Vec<(String, Value)>,
        /// The names of its sets that waves are filling.
        pub filling: Vec<String>,
    }

    /// What a count, hold or cooldown is filed under.
    pub(crate) enum Mark {
        /// A named list or cooldown, by a hash of its name.
        Named(u64),
        /// A state, trigger, entry or profile, and a hash of a key or position in it.
        Within(String, u64),
    }

    pub(crate) struct Draws {
        pub seed: u64,
        pub id: u64,
        pub counts: Vec<(Mark, u64)>,
    }

    pub(crate) struct Hold {
        pub row: Mark,
        pub target: Option<Handle>,
        pub passed: Option<Handle>,
        pub since: Nanos,
    }

    pub(crate) struct Memory {
        pub owner: Handle,
        pub target: Option<Handle>,
        pub now: Nanos,
        pub draws: Draws,
        pub holds: Vec<Hold>,
        /// When each ends.
        pub cooldowns: Vec<(Mark, Nanos)>,
        pub sender: Option<Handle>,
        pub payload: Option<Value>,
        pub effects_started: u64,
    }

    /// The steps that are under way in one list of actions. Each comes after those that it holds.
    #[derive(Default)]
    pub(crate) struct Progress {
        pub steps: Vec<Step>,
    }

    pub(crate) enum Step {
        Wait(Timer),
        During(Timer),
        Effect(Effect, Option<Timer>),
        Steps { index: u32, count: u32, step: StepIndex },
        If { is_else: bool, step: StepIndex },
        Each { items: Vec<Item>, index: u32, any_done: bool, step: StepIndex },
        Group { order: Order, any_done: bool, actions: Vec<Action> },
        /// Stands alone, for an iteration that has ended and hands this time on to the next.
        Leftover(Nanos),
        /// Comes last, for a state that has failed.
        Failed,
        While(StepIndex),
        TimeLimit(Timer, StepIndex),
        /// Between two laps, nothing is under way.
        Repeat { laps_left: Option<u32>, step: Option<StepIndex> },
    }

    pub(crate) enum Order { InTurn, Together, OneOf, FirstThatWorks, AllMustWork, Best }

    pub(crate) struct Timer {
        pub elapsed: Nanos,
        pub length: Nanos,
    }

    pub(crate) struct Effect {
        pub name: String,
        /// The name and type of each.
        pub parameters: Vec<(String, String)>,
        pub target: Handle,
        pub ticket: u64,
    }

    pub(crate) struct Action {
        pub key: u32,
        pub title: String,
        /// In its group, counting those that are off.
        pub position: u32,
        pub fate: Fate,
    }

    pub(crate) enum Fate {
        Running(StepIndex),
        /// In a group, it stands for any ending.
        Done,
        Refused,
        Stopped,
    }

    pub(crate) struct Machine {
        pub name: String,
        pub memory: Memory,
        pub is_running: bool,
        /// Depth first.
        pub active: Vec<Visit>,
        /// What the innermost state held, which tells whether a later export has added to it.
        pub inside: Inside,
        pub entries: u64,
        /// The path of the last active child of each state with history.
        pub history: Vec<String>,
        /// Whether the next tick goes on inwards.
        pub enters_on: bool,
        /// What the next tick stops.
        pub stray_effects: Vec<Effect>,
    }

    pub(crate) enum Inside { Nothing, States, InitialState }

    pub(crate) struct Visit {
        pub state: String,
        pub number: u64,
        pub time: Nanos,
        pub iterations: u32,
        pub has_ticked: bool,
        pub completed_iteration: bool,
        pub progress: Progress,
    }

    pub(crate) struct Sequence {
        pub name: String,
        pub memory: Memory,
        pub life: Life,
        pub clock: Clock,
        pub visits: u64,
        pub triggers: Vec<Trigger>,
        pub stray_effects: Vec<Effect>,
    }

    pub(crate) enum Life { New, Armed, Running, Spent }

    pub(crate) enum Ending { Succeeded, Failed }

    pub(crate) struct Clock {
        pub time: Nanos,
        pub visit: u64,
    }

    pub(crate) struct Trigger {
        pub name: String,
        pub stage: TriggerStage,
        pub is_released: bool,
        pub clock: Clock,
        pub completions: u32,
        pub cause: Option<Signal>,
        /// Those that have started.
        pub events: Vec<Action>,
        pub progress: Progress,
    }

    pub(crate) enum TriggerStage { Unsatisfied, Satisfied, Complete }

    pub(crate) enum Callee {
        Watcher(String),
        Checklist(String),
    }

    pub(crate) struct Watcher {
        pub name: Callee,
        pub memory: Memory,
        pub switch: Switch,
        pub enabled_on: Option<u64>,
        pub since_repeat: Option<Nanos>,
        pub given_target: Option<Handle>,
        pub called_target: Option<Handle>,
        /// A checklist that is done has none.
        pub current: Option<String>,
        pub entries: Vec<Entry>,
        pub visits: u64,
    }

    pub(crate) enum Switch { New, On, Off }

    pub(crate) struct Entry {
        pub name: String,
        pub last_result: Option<bool>,
        pub is_completed: bool,
        pub clock: Clock,
    }

    pub(crate) struct Arena {
        pub seed: u64,
        pub explains: bool,
        pub zones: Vec<Zone>,
        pub damageables: Vec<Damageable>,
    }

    pub(crate) struct ArenaDetails {
        pub remainders: Vec<Remainder>,
        /// Those of the visitors that are in several zones, in the order in which the zones acted.
        pub stays: Vec<Stay>,
    }

    /// What hits have left of a stat.
    pub(crate) struct Remainder {
        pub holder: Handle,
        pub stat: NameBits,
        pub level: f32,
        pub exact: f64,
        pub margin: f64,
    }

    pub(crate) struct Stay {
        pub visitor: Handle,
        pub zone: Handle,
    }

    pub(crate) struct Zone {
        pub name: String,
        pub memory: Memory,
        pub is_enabled: bool,
        pub disables_at: Option<Nanos>,
        pub touches: Vec<Touch>,
        pub visitors: Vec<Visitor>,
        pub visits: u64,
    }

    pub(crate) struct Touch {
        pub visitor: Handle,
        pub collider: Handle,
        pub counts: bool,
    }

    pub(crate) struct Visitor {
        pub object: Handle,
        pub is_inside: bool,
        pub is_using: bool,
        pub has_activated: bool,
        pub weight: Option<bool>,
        pub since: Nanos,
        pub number: u64,
    }

    pub(crate) struct Damageable {
        pub name: String,
        pub memory: Memory,
        pub is_enabled: bool,
        /// The default has none.
        pub profile: Option<String>,
        pub since: Nanos,
        pub changes: u64,
        pub last_damager: Option<Handle>,
        pub last_direction: Option<[f32; 3]>,
        pub reactions: Vec<(NameBits, Memory)>,
    }

    pub(crate) struct Signals {
        pub tick: u64,
        pub present: Vec<Signal>,
        pub pending: Vec<Signal>,
        pub calls: Vec<Call>,
        pub calls_taken: u32,
        pub calls_dropped: u32,
        /// Each with its place in its chain.
        pub requests: Vec<(Request, u32)>,
        pub requests_queued: u32,
        pub chain_depth: u32,
        pub first_dropped: Option<Handle>,
    }

    pub(crate) struct Signal {
        pub name: NameBits,
        pub sender: Option<Handle>,
        pub to: Option<Handle>,
        pub payload: Option<Value>,
    }

    pub(crate) struct Call {
        pub on: Handle,
        pub callee: Callee,
        pub method: Method,
        pub target: Option<Handle>,
        pub payload: Option<Value>,
        pub index: u32,
        /// The name of a variable.
        pub result: Option<String>,
    }

    pub(crate) enum Request {
        Hit(Hit),
        Damageable { on: Handle, method: DamageMethod, profile: NameBits },
        Zone { on: Handle, method: ZoneMethod, visitor: Option<Handle> },
    }

    pub(crate) struct Hit {
        pub part: Handle,
        pub attacker: Option<Handle>,
        pub stat: NameBits,
        pub amount: f32,
        pub element: NameBits,
        pub is_critical: bool,
        pub is_pure: bool,
        pub miss_chance: f32,
        pub reaction: NameBits,
        pub direction: Option<[f32; 3]>,
    }

    pub(crate) enum Method {
        Evaluate, EvaluateAll, EvaluateAt, InvokeThen, InvokeElse, SetTarget, ClearTarget,
        MoveNext, Restart, ResetAll, Enable, Disable,
    }

    pub(crate) enum DamageMethod { SetProfile, RestoreProfile, Enable, Disable }

    pub(crate) enum ZoneMethod {
        ActivateAll, Activate, ForceActivate, Remove, ResetStored, ResetAll, Enable, Disable,
    }
}
