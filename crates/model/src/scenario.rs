//! Scenarios, as the project file holds them.

mod arena;
mod call;
mod event;
mod leeway;
mod numbers;
mod wording;

pub use arena::{
    HitStep, damage_method_label, profile_fault, takes_visitor, visitor_fault, zone_method_label,
};
pub use call::{Callee, method_label};
pub use event::{
    ANY_STATE, ARROW, DETAIL, ENTRY, EventKind, EventPattern, NAMELESS_CRITICAL, NAMELESS_PAUSE,
    NOT_A_TRANSITION, ZONE_CHECKS, effect_kind,
};
use gatewright_catalog::Literal;
pub use gatewright_runtime::TriggerStage;
use gatewright_runtime::Vector;
pub use gatewright_runtime::export::{DamageMethod, Ending, Method, ZoneMethod};
pub use leeway::takes_tolerance;
pub use numbers::amount_fault;
use serde::{Deserialize, Serialize};
pub use wording::{ending_label, stage_label};

use crate::Identity;

/// The most ticks that a scenario may last: over four hours at 60 a second.
pub const MAX_TICKS: u32 = 1_000_000;

/// The highest tick rate of the mock scene.
pub const MAX_TICKS_PER_SECOND: u32 = 10_000;

/// Timed inputs and expectations for one scene.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    #[serde(skip)]
    pub identity: Identity,
    /// The name of its scene, or nothing for the first.
    pub scene: String,
    pub seed: u64,
    pub ticks_per_second: u32,
    /// Its last tick. The first is 0.
    pub ticks: u32,
    /// Each step with its tick.
    pub steps: Vec<(u32, Step)>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Scenario {}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            scene: String::new(),
            seed: 0,
            ticks_per_second: 60,
            ticks: 0,
            steps: Vec::new(),
        }
    }
}

impl Scenario {
    /// Why it lasts too long to be played.
    pub fn length_fault(&self) -> Option<String> {
        (self.ticks > MAX_TICKS)
            .then(|| format!("{} ticks are over the limit of {MAX_TICKS}", self.ticks))
    }
}

/// Why nothing can be played at this tick rate.
pub fn rate_fault(ticks_per_second: u32) -> Option<String> {
    (!(1..=MAX_TICKS_PER_SECOND).contains(&ticks_per_second)).then(|| {
        format!("there are 1 to {MAX_TICKS_PER_SECOND} ticks in a second, not {ticks_per_second}")
    })
}

/// An input, which is applied as its tick starts, or an expectation, which is checked as it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    /// A variable and its new value.
    Set(String, Literal),
    /// An object, an object variable, and the object's new value of that.
    SetFor(String, String, Literal),
    /// An object, its machine, and the path of the state that this is sent to.
    GoTo(String, String, String),
    /// An object and its new position.
    Move(String, Vector),
    /// An object and its new yaw, in degrees.
    Turn(String, f32),
    /// An object, the path and keys of one of its properties, and the new value.
    SetProperty(String, String, Vec<Literal>, Literal),
    /// A signal to everyone, from nobody.
    Signal(String),
    /// A signal in full.
    Send {
        name: String,
        /// The object that gets it, or nothing for everyone.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        to: String,
        /// The object that sends it, or nothing.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        from: String,
        /// A bool, number or text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        payload: Option<Literal>,
    },
    /// An object, which goes with its children.
    Remove(String),
    /// A method of a watcher or checklist.
    Call {
        /// The object that runs the callee.
        on: String,
        callee: Callee,
        method: Method,
        /// The entry of [`Method::EvaluateAt`].
        #[serde(default, skip_serializing_if = "String::is_empty")]
        entry: String,
        /// The object of [`Method::SetTarget`], or another target for this one evaluation.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        target: String,
        /// A bool, number or text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        payload: Option<Literal>,
    },
    /// A blow on an object that has a damageable.
    Hit(HitStep),
    /// A method of an object's zone.
    CallZone {
        on: String,
        method: ZoneMethod,
        /// For the methods that are about one visitor.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        visitor: String,
    },
    /// A method of an object's damageable.
    CallDamageable {
        on: String,
        method: DamageMethod,
        /// The profile of [`DamageMethod::SetProfile`].
        #[serde(default, skip_serializing_if = "String::is_empty")]
        profile: String,
    },
    /// An object, its machine, and the path of a state that has to be active.
    ExpectState(String, String, String),
    /// An object, its machine, and the path of a state that must not be active.
    ExpectNotState(String, String, String),
    /// An object, its sequence, a trigger, and the stage that this has to be in.
    ExpectStage(String, String, String, TriggerStage),
    /// An object, its sequence, and whether that has to be running.
    ExpectRunning(String, String, bool),
    /// An object, its sequence, and how that has to have ended.
    ExpectEnding(String, String, Ending),
    /// An object, its checklist, and the entry that has to be current, or nothing for being done.
    ExpectEntry(String, String, String),
    /// An object, and the profile of its damageable that has to be active.
    ExpectProfile(String, String),
    /// An object that has a zone, a visitor, and whether that has to be inside.
    ExpectInside(String, String, bool),
    /// An object that has a zone, a visitor, and whether that has to be using it.
    ExpectUsing(String, String, bool),
    /// A variable and the value that it has to have.
    ExpectVariable(String, Literal),
    /// An object, an object variable, and the value that the object has to have.
    ExpectVariableOf(String, String, Literal),
    /// An object, the path and keys of one of its properties, and the value that it has to have.
    ExpectProperty(String, String, Vec<Literal>, Literal),
    /// A named list, its Dynamic Target or nothing, and the result that it has to give.
    ExpectList(String, String, bool),
    /// The object, kind and name of an event of this tick. An empty object or name means any.
    ExpectEvent(String, EventKind, String),
    /// An event that must not have happened, up to and including this tick.
    ExpectNoEvent(String, EventKind, String),
    /// An event, and how often it has to have happened so far.
    ExpectCount(String, EventKind, String, u32),
    /// A deadline, and an event that has to happen on a tick from this one to that.
    ExpectEventBy(u32, String, EventKind, String),
    /// Events that have to have happened in this order so far. Others may come between them.
    ExpectOrder(Vec<EventPattern>),
    /// A last tick, and a named list that has to be true for its target from this tick to that.
    ExpectAlways(u32, String, String),
    /// The same for a list that has to be false.
    ExpectNever(u32, String, String),
    /// [`Self::ExpectVariable`] with a tolerance.
    ExpectVariableNear(String, Literal, f32),
    /// [`Self::ExpectVariableOf`] with a tolerance.
    ExpectVariableOfNear(String, String, Literal, f32),
    /// [`Self::ExpectProperty`] with a tolerance.
    ExpectPropertyNear(String, String, Vec<Literal>, Literal, f32),
}

impl Step {
    pub fn is_expectation(&self) -> bool {
        match self {
            Self::Set(..)
            | Self::SetFor(..)
            | Self::GoTo(..)
            | Self::Move(..)
            | Self::Turn(..)
            | Self::SetProperty(..)
            | Self::Signal(_)
            | Self::Send { .. }
            | Self::Remove(_)
            | Self::Call { .. }
            | Self::Hit(_)
            | Self::CallZone { .. }
            | Self::CallDamageable { .. } => false,
            Self::ExpectState(..)
            | Self::ExpectNotState(..)
            | Self::ExpectStage(..)
            | Self::ExpectRunning(..)
            | Self::ExpectEnding(..)
            | Self::ExpectVariableOf(..)
            | Self::ExpectEntry(..)
            | Self::ExpectProfile(..)
            | Self::ExpectInside(..)
            | Self::ExpectUsing(..)
            | Self::ExpectVariable(..)
            | Self::ExpectProperty(..)
            | Self::ExpectList(..)
            | Self::ExpectEvent(..)
            | Self::ExpectNoEvent(..)
            | Self::ExpectCount(..)
            | Self::ExpectEventBy(..)
            | Self::ExpectOrder(_)
            | Self::ExpectAlways(..)
            | Self::ExpectNever(..)
            | Self::ExpectVariableNear(..)
            | Self::ExpectVariableOfNear(..)
            | Self::ExpectPropertyNear(..) => true,
        }
    }

    /// The object, kind and name of the events that it is about.
    pub fn event(&self) -> Option<(&str, EventKind, &str)> {
        match self {
            Self::ExpectEvent(object, kind, name)
            | Self::ExpectNoEvent(object, kind, name)
            | Self::ExpectEventBy(_, object, kind, name)
            | Self::ExpectCount(object, kind, name, _) => Some((object, *kind, name)),
            _ => None,
        }
    }

    /// [`Self::event`], or each of the events whose order it expects.
    pub fn events(&self) -> impl Iterator<Item = (&str, EventKind, &str)> {
        let ordered = if let Self::ExpectOrder(events) = self { events.as_slice() } else { &[] };
        self.event().into_iter().chain(ordered.iter().map(EventPattern::parts))
    }

    /// Whether it holds no NaN and no infinity, which files refuse.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Set(_, value)
            | Self::SetFor(_, _, value)
            | Self::ExpectVariable(_, value)
            | Self::ExpectVariableOf(_, _, value) => value.is_finite(),
            Self::ExpectVariableNear(_, value, tolerance)
            | Self::ExpectVariableOfNear(_, _, value, tolerance) => {
                value.is_finite() && tolerance.is_finite()
            }
            Self::ExpectPropertyNear(_, _, keys, value, tolerance) => {
                keys.iter().chain([value]).all(Literal::is_finite) && tolerance.is_finite()
            }
            Self::Move(_, position) => Literal::Vector(*position).is_finite(),
            Self::Turn(_, yaw) => yaw.is_finite(),
            Self::Hit(hit) => hit.amount.is_finite() && hit.miss_chance.is_finite(),
            Self::SetProperty(_, _, keys, value) | Self::ExpectProperty(_, _, keys, value) => {
                keys.iter().chain([value]).all(Literal::is_finite)
            }
            Self::Send { payload, .. } | Self::Call { payload, .. } => {
                payload.iter().all(Literal::is_finite)
            }
            _ => true,
        }
    }
}
