//! Rows and terms as flat, typed operations that jump to one another.
//!
//! Every distinct term has a register. Operations name the registers of their operands, and one that
//! holds something of the game's is loaded from its [`Source`] on first use. It then stays known for
//! its [`Life`], so the game is asked once however many rows want the answer.

use std::sync::Arc;

use super::compile::{Angles, Floats, Ints};
use super::execute::Plain;
pub(crate) use super::functions::Arithmetic;
use super::instance::DrawSite;
use crate::binding::node::StepItem;
use crate::export::{Function, HitField, Search};
use crate::values::scalar::Scalar;
use crate::values::time::Span;
use crate::{Compare, Host, Name, Object, Value, VariableId, limits};

/// The index of an operation or, from beyond the last, an outcome.
pub(crate) type Label = u32;
pub(crate) const PASS: Label = Label::MAX;
pub(crate) const FAIL: Label = Label::MAX - 1;
/// The first of the outcomes that tell which of several lists has passed.
pub(crate) const NTH_PASSES: Label = 1 << 31;

/// The code of one named list, or of all the lists and terms of an asset.
#[derive(Clone, Debug)]
pub(crate) struct Code<P> {
    /// Tells whose constants are in the registers.
    pub id: u64,
    pub ops: Vec<Op>,
    /// By register.
    pub sources: Vec<Source<P>>,
    /// By register.
    pub leaves: Vec<(Leaf, Scalar)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Register {
    pub index: u32,
    pub life: Life,
}

/// How long a value stays known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Life {
    /// An operation has just worked it out, so it needs no check.
    Computed,
    /// Until other code runs.
    Constant,
    /// Until something may have changed the game or the variables.
    World,
    /// For one evaluation, as it depends on clocks, signals or draws.
    Evaluation,
    /// For one turn of the loop at this depth.
    Turn0,
    Turn1,
    Turn2,
    Turn3,
}

impl Life {
    pub const TURNS: [Self; limits::LOOPS] = [Self::Turn0, Self::Turn1, Self::Turn2, Self::Turn3];
    pub const COUNT: usize = Self::Turn0 as usize + limits::LOOPS;
}

/// The quick way to load a register's [`Leaf`], which works where the object itself has the value.
/// Variables go by their index.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Source<P> {
    OfTarget(Property<P>),
    OfOwner(Property<P>),
    /// With the register that keeps the variable's object, once that is known to exist.
    OfVariable(Property<P>, Register, usize),
    OfRegister(Property<P>, Register),
    Variable(usize),
    Constant(Value),
    Other(OtherSource),
}

/// The sources that are loaded outside the executor's own loop.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OtherSource {
    Target,
    Owner,
    /// An object variable of the owner's.
    Own(usize),
    /// The same, even if the owner is gone.
    Argument(usize),
    /// Only the leaf tells.
    Leaf,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Property<P> {
    pub id: P,
    /// Among the program's properties.
    pub index: u32,
}

impl<P: Copy> Property<P> {
    #[inline(always)]
    pub fn read<T: Plain>(&self, host: &impl Host<Property = P>, object: Object) -> Option<T> {
        let value = T::ask(host, object, self.id)?;
        host.note_answer(self.index as usize, true);
        Some(value)
    }
}

/// What a register holds that is loaded on first use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Leaf {
    /// A property with fixed keys, as an index into the program's.
    Read {
        property: usize,
        of: Register,
        search: Search,
    },
    Target,
    Owner,
    /// The owner, even if it is gone.
    OwnerHandle,
    Variable(VariableId),
    Stored(VariableId, Register),
    StepItem(StepItem),
    Constant(Constant),
    Sender,
    Payload,
    Hit(HitField),
    /// An operation sets it.
    Computed,
}

/// A single value that is the same as another only if all its bits are.
#[derive(Clone, Debug)]
pub(crate) struct Constant(pub Value);

impl Constant {
    fn key(&self) -> (u128, Option<&str>) {
        let bits = |number: f32| u128::from(number.to_bits());
        match &self.0 {
            Value::Bool(value) => ((*value).into(), None),
            Value::Int(value) => (value.cast_unsigned().into(), None),
            Value::Float(value) => (bits(*value), None),
            Value::Vector(it) => (bits(it.x) << 64 | bits(it.y) << 32 | bits(it.z), None),
            Value::Name(name) => (name.bits().into(), None),
            Value::Object(Some(object)) => (object.0.into(), None),
            Value::Text(text) => (0, Some(text)),
            Value::Object(None) | Value::List(_) => (u128::MAX, None),
        }
    }
}

impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Constant {}

impl std::hash::Hash for Constant {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Op {
    pub kind: OpKind,
    pub exits: Exits,
}

/// Where an operation leads. One that is no test goes on at `on_true`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exits {
    pub on_true: Label,
    pub on_false: Label,
    pub on_missing: Label,
}

/// An operation that gives a value names its own register first.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum OpKind {
    IsTrue(Register),
    IntIn(Register, Ints),
    FloatIn(Register, Floats),
    NameIs(Register, Name),
    TextIs(Register, Box<str>),
    /// Fails only by being missing.
    HasObject(Register),
    /// Tests the squared distance between two points.
    DistanceIn(Register, Register, Floats),
    CompareDistance(Register, Register, Compare, Register),
    CompareFloats(Register, Compare, Register),
    After(Span),
    HasHeld(Box<HeldRow>, Span),
    Floats(Register, Register, Arithmetic, Register),
    /// Adds or subtracts.
    Vectors(Register, Register, Arithmetic, Register),
    /// True if the value is known. If not, it counts as known from here on.
    Recall(Register),
    /// Gives the result of rows that several places use, and runs their code if it is not known.
    Call(Register, Label),
    Return(Register, bool),
    Log(Box<DebugRow>, bool),
    Other(Box<OtherOp>),
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum OtherOp {
    AngleIn(Register, Register, Angles),
    CompareInts(Register, Compare, Register),
    SameObject(Register, Register),
    /// For the types that have no operation of their own.
    Compare(Register, Compare, Register),
    /// Fails only by being missing.
    Has(Register),
    Chance(Chance, Register),
    After(Register),
    HasHeld(HeldRow, Register),
    Heard(Register),
    EventsEnded,
    /// With the object whose list it is, if each has its own.
    IsBeingFilled(VariableId, Option<Register>),

    SetBool(Register, bool),
    SetFloat(Register, f32),
    CopyFloat(Register, Register),
    Copy(Register, Register),
    Ints(Register, Register, Arithmetic, Register),
    Random(Register, Chance),
    Abs(Register, Register),
    ToFloat(Register, Register),
    /// One of a vector's three numbers.
    Part(Register, Register, usize),
    Vector(Register, [Register; 3]),
    Scale(Register, Register, Register),
    Length(Register, Register),
    Distance(Register, Register, Register),
    Rotate(Register, Register, Register),
    Unrotate(Register, Register, Register),
    /// For the functions that have no operation of their own.
    Function(Register, Function, Box<[Register]>),
    /// Reads a property with open keys, unless it is known.
    Lookup(Register, Access),

    /// Takes a `Recall` back, as the value has turned out to be missing.
    Forget(Register),
    /// Notes a result for later calls.
    Remember(Register, bool),

    StartLoop(Arc<Loop>),
    /// True with the next item in its register, and false after the last.
    NextItem(Arc<Loop>),
    /// The same for an item that is a term. False passes it over.
    OfferItem(Arc<Loop>, Register),
    CountItem(Register),
    /// Keeps the present item if its score is the best so far.
    RateItem {
        best: Register,
        item: Register,
        score: Register,
        wants_highest: bool,
    },
    /// Is missing unless the loop has kept an item.
    HasBest(Register),
    CollectItem(Register),
    /// Notes that a held row is true now.
    Sample(HeldRow),
}

impl From<OtherOp> for OpKind {
    fn from(op: OtherOp) -> Self {
        Self::Other(Box::new(op))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chance {
    pub site: DrawSite,
    pub is_per_visit: bool,
    /// How many loops are around it.
    pub depth: usize,
}

/// The object that a row looks at, whether or not it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RowTarget {
    Dynamic,
    Owner,
    Sender,
    Variable(VariableId),
    /// [`Object::WORLD`] stands for none.
    Passed(Register),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HeldRow {
    /// An index into the script's holds.
    pub row: u32,
    pub target: RowTarget,
    /// The object that the nearest `Passes` around the row hands to its list.
    pub passed: Option<Register>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DebugRow {
    pub title: Arc<str>,
    pub target: RowTarget,
}

/// A property of any type, with any keys.
#[derive(Clone, Debug)]
pub(crate) struct Access {
    /// An index into the program's properties.
    pub property: usize,
    pub of: Register,
    pub open_keys: Box<[Register]>,
    pub search: Search,
}

#[derive(Debug)]
pub(crate) struct Loop {
    /// The register of its own term, under which its progress is kept.
    pub own: Register,
    pub items: Items,
    /// Without it, the loop only asks whether there is an item.
    pub turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    pub item: Register,
    pub depth: usize,
    /// What one turn takes from the budget.
    pub cost: usize,
}

#[derive(Debug)]
pub(crate) enum Items {
    /// Where the code of each item starts.
    Listed(Box<[Label]>),
    Variable(VariableId),
    Stored(VariableId, Register),
    Read(Access),
    Ancestors(Register),
    Descendants(Register),
    Range(Register),
}

/// How to work out an expression of an action.
#[derive(Clone, Debug)]
pub(crate) enum TermCode {
    Constant(Value),
    Value(Label, Register),
    /// A property to write to.
    Place(Label, Access),
    /// It collects the items of a list.
    Items(Label),
}
