//! Lists after lowering: type-checked, with used lists written out and names turned into ids.

use std::sync::Arc;

use crate::evaluation::instance::DrawSite;
use crate::export::{Function, HitField, Join, Quantifier, Search, Wording};
use crate::running::act::Slot;
use crate::values::scalar::Scalar;
use crate::values::time::Span;
use crate::{Compare, RowKey, Type, Value, VariableId};

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub key: RowKey,
    pub title: Arc<str>,
    pub join: Join,
    pub invert: bool,
    pub debug: bool,
    pub target: Node,
    pub held: Option<Box<Held>>,
    pub check: Check,
}

#[derive(Clone, Debug)]
pub(crate) struct Held {
    /// An index into the script's holds.
    pub index: u32,
    pub seconds: Seconds,
}

#[derive(Clone, Debug)]
pub(crate) enum Seconds {
    Fixed(Span),
    Varying(Node),
}

#[derive(Clone, Debug)]
pub(crate) enum Check {
    /// The row is off, or lies in a group or list that is. A group keeps its rows for the trace.
    Off(Vec<Row>),
    Broken(Arc<str>),
    Test(Node),
    Group(Vec<Row>),
    List(Vec<Row>),
}

impl Row {
    /// Whether the row takes part in the fold.
    pub fn counts(&self) -> bool {
        match &self.check {
            Check::Off(_) | Check::Broken(_) => false,
            Check::Test(_) | Check::List(_) => true,
            Check::Group(rows) => rows.iter().any(Self::counts),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Constant(Value),
    /// A variable or a named object.
    Variable(VariableId),
    /// A variable of which each object has its own, and whose it is.
    Stored(VariableId, Box<Node>),
    Target,
    Owner,
    /// The owner, even if it is gone.
    OwnerHandle,
    Sender,
    World,
    /// The item of the loop at this depth, counted from the outermost.
    Item(usize),
    StepItem(StepItem),
    Payload(Type),
    Hit(HitField),
    Read(Box<Read>),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    If(Box<[Node; 3]>),
    Exists(Box<Node>),
    Otherwise(Box<[Node; 2]>),
    Compare(Box<Comparison>),
    Call(Function, Vec<Node>),
    Chance(DrawSite, Box<Node>),
    ChancePerVisit(DrawSite, Box<Node>),
    Random(DrawSite),
    After(Box<Seconds>),
    Heard(Box<Node>),
    EventsEnded,
    WasFilled(Box<Items>),
    Each(Box<Loop>),
    Passes(Box<Node>, Vec<Row>),
    Worded(Box<Worded>),
}

impl Node {
    /// The node that gives the value, for evaluators that take no notes.
    pub fn unworded(&self) -> &Self {
        if let Self::Worded(worded) = self { worded.term.unworded() } else { self }
    }
}

/// The item of an enclosing step, by the slot that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StepItem {
    Each(Slot, Scalar),
    /// The share of a `During` that the tick covers.
    Share(Slot),
}

impl StepItem {
    pub fn scalar(self) -> Scalar {
        if let Self::Each(_, scalar) = self { scalar } else { Scalar::Float }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Worded {
    pub words: Wording,
    pub term: Node,
    pub values: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) struct Read {
    /// An index into the program's properties.
    pub property: usize,
    pub of: Node,
    /// Empty if the keys are fixed.
    pub open_keys: Vec<Node>,
    pub search: Search,
}

impl Read {
    pub fn terms(&self) -> impl Iterator<Item = &Node> {
        std::iter::once(&self.of).chain(&self.open_keys)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub left: Node,
    pub compare: Compare,
    pub right: Node,
}

#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub quantifier: Quantifier,
    pub depth: usize,
    pub items: Items,
    pub item_type: Scalar,
    pub test: Node,
    pub result: Scalar,
    /// What one turn takes from the budget.
    pub cost: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Items {
    Listed(Vec<Node>),
    Variable(VariableId),
    Stored(VariableId, Node),
    Read(Read),
    Ancestors(Node),
    Descendants(Node),
    Range(Node),
}
