//! What an evaluation saw, row by row.

use std::sync::Arc;

use crate::export::{HitField, Join};
use crate::{Compare, Object, Property, Value};

/// One evaluation of a list, with no row left out for being moot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The list's result.
    pub result: bool,
    /// One entry for each of the list's rows.
    pub rows: Vec<RowTrace>,
}

/// What became of one row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RowTrace {
    /// The row's title.
    pub title: Arc<str>,
    /// Its connector.
    pub join: Join,
    /// Whether its Invert switch is on.
    pub invert: bool,
    /// Whether its Debug switch is on.
    pub debug: bool,
    /// Its result, after Invert.
    pub outcome: Outcome,
    /// The result of the fold up to and including this row, once a row has seeded it.
    pub so_far: Option<bool>,
    /// Whether the result is this row's doing: it is the last row that changed it or, if none did,
    /// the last before a row that could not have.
    pub decided: bool,
    /// The object that it looked at.
    pub target: Option<Object>,
    /// What its test saw, in order.
    pub facts: Vec<Fact>,
    /// What was missing inside a [worded](crate::export::Expr::Worded) term that did without it.
    pub tolerated: Vec<Missing>,
    /// The variables and properties that its test asked for.
    pub inputs: Vec<Input>,
    /// The seconds that its timer, and its hold if that is counting, still have to go.
    pub seconds_to_go: Option<f32>,
    /// The rows of a group or used list.
    pub rows: Vec<RowTrace>,
}

/// A row's part in the fold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It passed.
    True,
    /// It failed.
    False,
    /// It is off, or is a group with no row left.
    Skipped,
    /// It is broken, for this reason, and was skipped.
    Error(Arc<str>),
}

impl Outcome {
    /// The row's result, unless it was skipped.
    pub fn result(&self) -> Option<bool> {
        match self {
            Self::True => Some(true),
            Self::False => Some(false),
            Self::Skipped | Self::Error(_) => None,
        }
    }
}

impl From<bool> for Outcome {
    fn from(passed: bool) -> Self {
        if passed { Self::True } else { Self::False }
    }
}

/// Something that a test saw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// Two values were compared.
    Compared(Seen, Compare, Seen),
    /// A value was tested in some other way.
    Saw(Seen),
    /// Something was not there.
    Missing(Missing),
    /// A sentence, in which `{1}` stands for the first of the values, and so on.
    Said(String, Vec<Value>),
}

/// A value, and where it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seen {
    /// A short name such as `Health` or `distance`. A constant has none.
    pub label: Option<String>,
    /// The value.
    pub value: Value,
}

/// What a test needed and did not get.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Missing {
    /// The list was given no target.
    Target,
    /// The list was given no payload.
    Payload,
    /// The payload cannot be read as this type.
    PayloadOfType(crate::Type),
    /// A named object, or a variable that holds one, by its name, is unset or has been removed.
    Named(String),
    /// This object is at the top of its hierarchy.
    Parent(Object),
    /// Some other object is not there.
    Object,
    /// Nothing within reach of this object has the property's component.
    Component(Object, Property),
    /// This object has the component, but no value for the property.
    Value(Object, Property),
    /// A loop gave up, as the [budget of work](crate::limits::WORK) was spent.
    LoopResult,
    /// The term needs an owner that ticks, such as a machine, and the list was evaluated on its own.
    Machine,
    /// The term needs a trigger of a sequence, and stands elsewhere.
    Trigger,
    /// No signal has given a sender, or the sender has been removed.
    Sender,
    /// The term asks about the incoming hit, and there is none.
    Hit,
    /// The incoming hit has no attacker, no direction or no final amount yet.
    OfHit(HitField),
}

/// Something outside the list that a test asked for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A variable, by its name.
    Variable(String),
    /// An object variable that the runtime keeps.
    ObjectVariable {
        /// Whose it is.
        object: Object,
        /// Its name.
        name: String,
    },
    /// The payload.
    Payload,
    /// A random draw.
    Draw,
    /// A property.
    Property {
        /// The object that has the component, or else the one that the search started from.
        object: Object,
        /// What was read.
        property: Property,
        /// Its keys, whether fixed or open.
        keys: Vec<Value>,
    },
}

/// What a row with Debug on reports each time it is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugLine<'a> {
    /// The row's title.
    pub title: &'a str,
    /// Its result, after Invert.
    pub result: bool,
    /// The object that it looked at.
    pub target: Option<Object>,
}

impl Fact {
    pub(crate) const HELD: &str = "held {1} s of {2} s";

    /// Whether it tells how far a row's hold has come.
    #[doc(hidden)]
    pub fn is_hold(&self) -> bool {
        matches!(self, Self::Said(sentence, _) if sentence == Self::HELD)
    }
}
