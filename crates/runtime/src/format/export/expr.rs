use serde::{Deserialize, Serialize};

use super::{Function, HitField, Status, Wording, is_default};
use crate::{Compare, Type, Vector, limits};

/// A typed, pure expression.
///
/// Terms are evaluated from left to right. The first that is missing (no target, no component, no
/// payload, a removed object) makes the row's whole test false, unless it stands inside
/// [`Expr::Exists`] or [`Expr::Otherwise`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Expr {
    /// A constant bool.
    Bool(bool),
    /// A constant int.
    Int(i32),
    /// A constant float.
    Float(f32),
    /// A constant text.
    Text(String),
    /// A constant vector.
    Vector(Vector),
    /// A constant name.
    Name(String),
    /// A named object, which the game binds.
    Object(String),
    /// An object that is always missing.
    NoObject,
    /// [`Object::WORLD`](crate::Object::WORLD).
    World,
    /// A list of items of the given type.
    List(Type, Vec<Expr>),
    /// The row's target.
    #[default]
    Target,
    /// The list's Dynamic Target, whatever the row's own target is.
    DynamicTarget,
    /// The object that runs the list.
    Owner,
    /// The object that sent the signal which is being tried, or else the one that last fired a
    /// transition.
    Sender,
    /// A project variable, or the [owner's](Expr::Owner) object variable.
    Variable(String),
    /// An object variable of this object.
    VariableOf(String, Box<Expr>),
    /// A parameter of the list or machine.
    Parameter(String),
    /// The present item of the enclosing [`Expr::Each`] that declares this name.
    Item(String),
    /// The payload, read as the given type.
    Payload(Type),
    /// Something about the incoming hit. It is missing outside a hit.
    Hit(HitField),
    /// A property of an object.
    Read {
        /// The component and property, as in `Stats.value`.
        property: String,
        /// The type of its value.
        #[serde(rename = "type")]
        value_type: Type,
        /// Which entry is read, as in the name of a stat.
        #[serde(default, skip_serializing_if = "is_default")]
        keys: Vec<Expr>,
        /// The object to start from.
        #[serde(default, skip_serializing_if = "is_default")]
        of: Box<Expr>,
        /// Where the component is looked for.
        #[serde(default, skip_serializing_if = "is_default")]
        search: Search,
    },
    /// The list of an object's parents, nearest first.
    Ancestors(Box<Expr>),
    /// The list of everything below an object, depth first.
    Descendants(Box<Expr>),
    /// The list of the ints from 0 up to, but not including, an int or [`limits::VISITS`].
    Range(Box<Expr>),
    /// Whether a list has items, counting objects that have been removed, and no running `Each` step
    /// has an effect that joins it.
    WasFilled(Box<Expr>),
    /// The opposite.
    Not(Box<Expr>),
    /// True unless a term is false. It stops at the first that is.
    And(Vec<Expr>),
    /// False unless a term is true. It stops at the first that is.
    Or(Vec<Expr>),
    /// The second term if the first is true, or else the third.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Whether the term has a value, rather than being missing.
    Exists(Box<Expr>),
    /// The first term, or the second if the first is missing.
    Otherwise(Box<Expr>, Box<Expr>),
    /// Compares two terms of one type.
    Compare(Box<Expr>, Compare, Box<Expr>),
    /// A built-in function.
    Call(Function, Vec<Expr>),
    /// True with the given probability.
    Chance(Box<Expr>),
    /// Like [`Expr::Chance`], but with one roll for each visit of the state.
    ChancePerVisit(Box<Expr>),
    /// A float from 0 up to, but not including, 1. Those of one row that have the same number give
    /// the same.
    Random(u32),
    /// Whether this is so of an object.
    Is(Status, Box<Expr>),
    /// Whether the state, trigger stage or entry has lasted for a float's seconds.
    After(Box<Expr>),
    /// Whether a signal of this name reaches the owner on this tick.
    Heard(Box<Expr>),
    /// Whether all events of the trigger have ended. It is false while the trigger is Unsatisfied,
    /// and missing outside a trigger.
    EventsEnded,
    /// Tests each item of a list. Objects that have been removed are left out.
    Each {
        /// What is made of the results.
        quantifier: Quantifier,
        /// What `test` calls the item.
        item: String,
        /// The items.
        of: Box<Expr>,
        /// The test of one item.
        test: Box<Expr>,
    },
    /// The result of a named list, with the given object as its Dynamic Target.
    Passes(String, Box<Expr>),
    /// The value of `term`. A trace shows `words` in place of what was compared inside it.
    Worded {
        /// What a trace shows.
        words: Wording,
        /// What is evaluated.
        term: Box<Expr>,
        /// What the words mention. Only a trace works them out.
        #[serde(default, skip_serializing_if = "is_default")]
        values: Vec<Expr>,
    },
}

/// Where a component is looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Search {
    /// On the object, then its parents nearest first, then its children depth first.
    #[default]
    Hierarchy,
    /// On the object, then its parents.
    Upward,
    /// On the object alone.
    Own,
}

/// What [`Expr::Each`] makes of its items' results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Quantifier {
    /// Whether one passes.
    Any,
    /// Whether none fails.
    All,
    /// How many pass, as an int.
    Count,
    /// The sum of them all. Here the test is an int, a float or a vector.
    Sum,
    /// The first object for which the test, here a float, is lowest. One for which that is missing
    /// or NaN is passed over, and with none left the result is missing.
    Lowest,
    /// The same for the highest.
    Highest,
}

/// What a text adds to the count of terms, as each use of a list copies it.
pub(crate) fn text_size(text: &str) -> usize {
    text.len() / limits::TERM_BYTES
}

/// Lists an expression's terms, once for shared and once for mutable borrows.
macro_rules! terms {
    ($expr:expr) => {
        match $expr {
            Expr::List(_, terms) | Expr::And(terms) | Expr::Or(terms) | Expr::Call(_, terms) => {
                IntoIterator::into_iter(terms).collect()
            }
            Expr::Read { of: first, keys: rest, .. }
            | Expr::Worded { term: first, values: rest, .. } => {
                let mut terms: Vec<_> = IntoIterator::into_iter(rest).collect();
                terms.insert(0, first);
                terms
            }
            Expr::Ancestors(term)
            | Expr::Descendants(term)
            | Expr::Range(term)
            | Expr::WasFilled(term)
            | Expr::Not(term)
            | Expr::Exists(term)
            | Expr::Chance(term)
            | Expr::ChancePerVisit(term)
            | Expr::After(term)
            | Expr::Heard(term)
            | Expr::VariableOf(_, term)
            | Expr::Is(_, term)
            | Expr::Passes(_, term) => vec![term],
            Expr::Otherwise(first, second)
            | Expr::Compare(first, _, second)
            | Expr::Each { of: first, test: second, .. } => vec![first, second],
            Expr::If(condition, then, otherwise) => vec![condition, then, otherwise],
            _ => Vec::new(),
        }
    };
}

impl Expr {
    /// Compares two terms.
    pub fn compare(left: Self, compare: Compare, right: Self) -> Self {
        Self::Compare(Box::new(left), compare, Box::new(right))
    }

    /// Whether this term, or any below it, satisfies `found`.
    #[doc(hidden)]
    pub fn mentions(&self, found: &impl Fn(&Self) -> bool) -> bool {
        found(self) || self.terms().into_iter().any(|term| term.mentions(found))
    }

    /// Whether it draws random numbers itself, rather than through the lists that it uses.
    #[doc(hidden)]
    pub fn draws(&self) -> bool {
        self.mentions(&|it| {
            matches!(it, Self::Chance(_) | Self::ChancePerVisit(_) | Self::Random(_))
        })
    }

    /// The number of terms, this one included. A long text [counts as more](limits::TERM_BYTES).
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        self.own_size() + self.terms().into_iter().map(Self::size).sum::<usize>()
    }

    /// The size that it would have without its wording.
    pub(crate) fn unworded_size(&self) -> usize {
        match self {
            Self::Worded { term, .. } => term.unworded_size(),
            _ => self.own_size() + self.terms().into_iter().map(Self::unworded_size).sum::<usize>(),
        }
    }

    pub(crate) fn own_size(&self) -> usize {
        1 + match self {
            Self::Text(text)
            | Self::Name(text)
            | Self::Object(text)
            | Self::Variable(text)
            | Self::VariableOf(text, _)
            | Self::Parameter(text)
            | Self::Item(text)
            | Self::Read { property: text, .. }
            | Self::Each { item: text, .. }
            | Self::Passes(text, _) => text_size(text),
            Self::Worded { words, .. } => words.size(),
            Self::Is(status, _) => status.size(),
            _ => 0,
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        !self.mentions(&|term| match term {
            Self::Float(number) => !number.is_finite(),
            Self::Vector(it) => ![it.x, it.y, it.z].iter().all(|part| part.is_finite()),
            _ => false,
        })
    }

    /// How deep its terms nest, this one included.
    #[doc(hidden)]
    pub fn depth(&self) -> usize {
        1 + self.terms().into_iter().map(Self::depth).max().unwrap_or(0)
    }

    /// The terms directly below it.
    #[doc(hidden)]
    pub fn terms(&self) -> Vec<&Self> {
        terms!(self)
    }

    /// The terms directly below it, to be changed.
    #[doc(hidden)]
    pub fn terms_mut(&mut self) -> Vec<&mut Self> {
        terms!(self)
    }
}
