use serde::{Deserialize, Serialize};

use super::{
    Binding, CallUse, DamageMethod, Ending, Expr, HitUse, Row, Target, ZoneMethod, is_default,
    is_on, on,
};

/// Something that a state, transition, trigger or watcher does. It answers done, refused or running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// What events call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// One that is off is passed over, and nothing in it is checked or bound.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub active: bool,
    /// What [`Expr::Target`] means in its step, and for the actions that it holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Target,
    /// Identifies its random draws and its cooldown. With 0 they go by its position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: u32,
    /// Its gate: it is refused unless these rows pass as it starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Row>,
    /// Its gate has to go on passing: it is stopped, and refused, on a tick on which that fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_gate: bool,
    /// Its share in an [`Order::OneOf`], or its score in an [`Order::Best`], as a float. By default 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Option<Expr>,
    /// Refuses it for a while after each start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cooldown: Option<Cooldown>,
    /// For an [`Order::Best`], the float by which another score has to beat the running one's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: Option<Expr>,
    /// The seconds, read as it starts, after which it is stopped and refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time_limit: Option<Expr>,
    /// Runs its step again and again, until that is refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: Option<Laps>,
    /// What it does.
    pub step: Step,
}

/// How often an action runs its step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Laps {
    /// An int, read as it starts.
    Times(Expr),
    /// After a lap that takes no time, the next waits for the next tick.
    Forever,
}

impl Action {
    /// An action that is on, has no gate and acts on the Dynamic Target.
    pub fn new(step: Step) -> Self {
        let (title, target, key, when, weight, cooldown) = Default::default();
        let (keeps_gate, margin, time_limit, repeat) = Default::default();
        #[rustfmt::skip]
        let action = Self {
            title, active: true, target, key, when, keeps_gate, weight, cooldown, margin,
            time_limit, repeat, step,
        };
        action
    }

    /// Whether it is on, and can take more than the tick on which it starts.
    #[doc(hidden)]
    pub fn is_lasting(&self) -> bool {
        self.active && (self.repeat == Some(Laps::Forever) || self.step.is_lasting())
    }

    /// Its expressions, but for those of its target, gate and step.
    #[doc(hidden)]
    pub fn settings(&self) -> impl Iterator<Item = &Expr> {
        let laps = if let Some(Laps::Times(count)) = &self.repeat { Some(count) } else { None };
        let plain = [&self.weight, &self.margin, &self.time_limit].into_iter().flatten();
        plain.chain(self.cooldown.iter().map(|it| &it.seconds)).chain(laps)
    }
}

/// The time that has to pass between two starts of an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cooldown {
    /// A float, read as the action starts.
    pub seconds: Expr,
    /// The actions of one machine that give the same name share one timer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
}

impl Cooldown {
    /// A cooldown that the actions with this name share. With an empty name it is the action's own.
    pub fn new(seconds: Expr, name: impl Into<String>) -> Self {
        Self { seconds, name: name.into() }
    }
}

/// What an action does. A step that needs a missing value is refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Step {
    /// Reports a text.
    Log(Expr),
    /// Lasts for a float's seconds.
    Wait(Expr),
    /// Gives an [`Expr::Variable`] or [`Expr::VariableOf`], or the property of an [`Expr::Read`], a
    /// value of its type.
    Set(Expr, Expr),
    /// Gives such a variable an object. If that is missing it gives it none, and is refused silently.
    Pick(Expr, Expr),
    /// Adds an item to the named list variable, unless it is there.
    Insert(String, Expr),
    /// Takes an item out of the named list variable.
    Take(String, Expr),
    /// [`Step::Insert`] for an [`Expr::VariableOf`].
    InsertInto(Expr, Expr),
    /// [`Step::Take`] for an [`Expr::VariableOf`].
    TakeFrom(Expr, Expr),
    /// Sends a signal, which is seen throughout the next tick.
    Signal {
        /// A name.
        name: Expr,
        /// An object or a list of objects. Without it, the signal goes to everyone.
        #[serde(default, skip_serializing_if = "is_default")]
        to: Option<Expr>,
        /// A bool, number, text or object.
        #[serde(default, skip_serializing_if = "is_default")]
        payload: Option<Expr>,
    },
    /// Something that the game carries out.
    Effect(EffectUse),
    /// Steps one after another. It ends at the first that is refused, and is then refused too.
    Steps(Vec<Step>),
    /// The first step if the test is true as it starts, or else the second.
    If(Expr, Box<Step>, Box<Step>),
    /// Runs a step for each item of a list in turn. Objects that have been removed are left out.
    Each {
        /// What `step` calls the item.
        item: String,
        /// The items.
        of: Expr,
        /// What is done with one item.
        step: Box<Step>,
    },
    /// Works a value out once, and runs a step with it.
    Let {
        /// What `step` calls the value, as an [`Expr::Item`].
        item: String,
        /// A single value.
        value: Expr,
        /// What is done with it.
        step: Box<Step>,
    },
    /// Lasts for a while, and runs an instant step on each tick that it spends. It ends early if
    /// that step is refused.
    During {
        /// What `step` calls the share of the whole span that the tick covers. The shares are
        /// floats that sum to 1.
        item: String,
        /// A float, read as it starts. With 0, `step` runs once.
        seconds: Expr,
        /// What is done with one share.
        step: Box<Step>,
    },
    /// Queues a call of a watcher or checklist, for the game to hand over.
    Call(CallUse),
    /// Queues a hit, for when the game settles the arena.
    Hit(Box<HitUse>),
    /// Queues a call of an object's damageable.
    Damageable {
        /// The object that has it.
        #[serde(default, skip_serializing_if = "is_default")]
        on: Expr,
        /// What it is told to do.
        method: DamageMethod,
        /// The profile of [`DamageMethod::SetProfile`].
        #[serde(default, skip_serializing_if = "is_default")]
        profile: String,
    },
    /// Queues a call of an object's zone.
    Zone {
        /// The object that has it.
        #[serde(default, skip_serializing_if = "is_default")]
        on: Expr,
        /// What it is told to do.
        method: ZoneMethod,
        /// The object, for the methods that take one.
        #[serde(default, skip_serializing_if = "is_default")]
        visitor: Option<Expr>,
    },
    /// Ends the sequence, once the other events of its trigger have had their turn.
    End(Ending),
    /// Asks an editor to pause.
    Pause,
    /// Actions of its own. It is done if it has none that is on.
    Group(Order, Vec<Action>),
    /// An action that could not be compiled, and why. It is refused. Only previews hold these.
    Broken(String),
}

/// How a group runs its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// One after another. It is done if any is.
    InOrder,
    /// Side by side, until all have ended. It is done if any is.
    Together,
    /// One, drawn by weight from those that are on, pass their gates and are not cooling down.
    OneOf,
    /// One after another, until one is done. It is refused if none is.
    FirstThatWorks,
    /// One after another, until one is refused. It is then refused too.
    AllMustWork,
    /// The one with the highest score, for as long as no other beats that by the margin. It ends
    /// as that one does.
    Best,
}

impl Order {
    pub(crate) fn is_one_after_another(self) -> bool {
        matches!(self, Self::InOrder | Self::FirstThatWorks | Self::AllMustWork)
    }
}

/// One use of an effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EffectUse {
    /// The name that the game binds, as in `move` or `studio/play_sound`.
    pub name: String,
    /// Whether it may answer that it is running.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasting: bool,
    /// The object that it acts on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Expr,
    /// Single values, worked out anew on each tick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arguments: Vec<Binding>,
    /// The list variable that the object it spawns is added to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joins: String,
}

impl EffectUse {
    /// An instant effect without arguments.
    pub fn new(name: impl Into<String>, target: Expr) -> Self {
        let (lasting, arguments, joins) = Default::default();
        Self { name: name.into(), lasting, target, arguments, joins }
    }
}

impl Step {
    /// Whether it can take more than the tick on which it starts.
    #[doc(hidden)]
    pub fn is_lasting(&self) -> bool {
        match self {
            Self::Wait(_) | Self::During { .. } => true,
            Self::Effect(effect) => effect.lasting,
            Self::Steps(steps) => steps.iter().any(Self::is_lasting),
            Self::If(_, then, otherwise) => then.is_lasting() || otherwise.is_lasting(),
            Self::Each { step, .. } | Self::Let { step, .. } => step.is_lasting(),
            Self::Group(_, actions) => actions.iter().any(Action::is_lasting),
            _ => false,
        }
    }

    /// The steps directly inside it. A group's belong to its actions.
    #[doc(hidden)]
    pub fn steps(&self) -> Vec<&Self> {
        match self {
            Self::Steps(steps) => steps.iter().collect(),
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Each { step, .. } | Self::Let { step, .. } | Self::During { step, .. } => {
                vec![step]
            }
            _ => Vec::new(),
        }
    }

    /// Whether it is an [`End`](Self::End), or holds one at any depth.
    #[doc(hidden)]
    pub fn ends_sequence(&self) -> bool {
        match self {
            Self::End(_) => true,
            Self::Group(_, actions) => actions.iter().any(|it| it.step.ends_sequence()),
            _ => self.steps().into_iter().any(Self::ends_sequence),
        }
    }

    /// Its own expressions, without those of the steps and actions inside it.
    #[doc(hidden)]
    pub fn terms(&self) -> Vec<&Expr> {
        match self {
            Self::Log(term)
            | Self::Wait(term)
            | Self::Insert(_, term)
            | Self::Take(_, term)
            | Self::Damageable { on: term, .. }
            | Self::If(term, ..)
            | Self::During { seconds: term, .. }
            | Self::Let { value: term, .. }
            | Self::Each { of: term, .. } => vec![term],
            Self::Set(place, value)
            | Self::Pick(place, value)
            | Self::InsertInto(place, value)
            | Self::TakeFrom(place, value) => vec![place, value],
            Self::Signal { name, to, payload } => to.iter().chain(payload).chain([name]).collect(),
            Self::Effect(it) => {
                it.arguments.iter().map(|it| &it.value).chain([&it.target]).collect()
            }
            Self::Call(it) => {
                [&it.target, &it.payload, &it.index].into_iter().flatten().chain([&it.on]).collect()
            }
            Self::Hit(hit) => hit.terms(),
            Self::Zone { on, visitor, .. } => visitor.iter().chain([on]).collect(),
            Self::End(_) | Self::Pause | Self::Steps(_) | Self::Group(..) | Self::Broken(_) => {
                Vec::new()
            }
        }
    }
}
