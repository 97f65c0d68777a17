//! All the terms of an asset, each held once however often it is used.

use std::ops::Index;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::binding::lower::Symbols;
use crate::evaluation::code::{Chance, Constant, DebugRow, HeldRow, Leaf, Life, Register, Turn};
use crate::evaluation::functions;
use crate::export::{Function, Join, Quantifier, Search};
use crate::values::scalar::Scalar;
use crate::values::time::Span;
use crate::{Compare, Value, VariableId};

/// What a ray, a loop or trigonometry is reckoned to cost, in operations.
const COSTLY: u32 = 8;

/// A term. Its arguments have lower ids than it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Leaf(Leaf),
    /// Of the loop at this depth.
    Item(usize),
    /// Stands for a term that an enclosing [`Kind::Given`] has worked out.
    Known(Id),
    /// Its arguments are the object, and then the open keys.
    Read {
        property: usize,
        search: Search,
    },
    /// Its argument is the object whose value it is.
    Stored(VariableId),
    Function(Function),
    Compare(Compare),
    Not,
    And,
    Or,
    If,
    Otherwise,
    Exists,
    /// Rows, each with its connector.
    Fold(Box<[Join]>),
    /// Its second argument, unless its first is missing.
    Given,
    Chance(Chance),
    Random(Chance),
    /// Without a span, its argument has the seconds. The same goes for a hold.
    After(Option<Span>),
    HasHeld(HeldRow, Option<Span>),
    Heard,
    EventsEnded,
    /// Its argument, if it has one, is the object whose list it is.
    IsBeingFilled(VariableId),
    /// Its arguments are the test, and then those of the items.
    Loop(ItemsKind, Quantifier, Option<Turn>),
    /// Works out its arguments for their effects, and gives the last.
    Do,
    /// Works out its second argument, and notes the result as that of its first.
    Remember,
    Log(DebugRow),
    Sample(HeldRow),
    Collect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ItemsKind {
    Listed,
    Variable(VariableId),
    Stored(VariableId),
    Read { property: usize, search: Search },
    Ancestors,
    Descendants,
    Range,
}

type Args = SmallVec<[Id; 4]>;

#[derive(Debug)]
pub(crate) struct Term {
    pub(super) kind: Kind,
    pub args: Args,
    pub scalar: Scalar,
    /// A bit for each [`Life`] whose end may change it.
    changes: u8,
    /// Roughly the operations that it takes.
    pub cost: u32,
    pub can_be_missing: bool,
    /// Whether it logs, samples or collects, so that it has to run each time.
    pub has_effect: bool,
}

impl Term {
    /// Whether its register is loaded on first use, with no operation of its own.
    pub fn is_loaded(&self) -> bool {
        match self.kind {
            Kind::Leaf(_) | Kind::Stored(_) => true,
            Kind::Read { .. } => self.args.len() == 1,
            _ => false,
        }
    }

    pub fn constant(&self) -> Option<&Value> {
        if let Kind::Leaf(Leaf::Constant(Constant(value))) = &self.kind {
            Some(value)
        } else {
            None
        }
    }

    fn life(&self) -> Life {
        let shortest_first = Life::TURNS.into_iter().rev().chain([Life::Evaluation, Life::World]);
        { shortest_first }.find(|it| self.changes & bit(*it) != 0).unwrap_or(Life::Constant)
    }
}

fn bit(life: Life) -> u8 {
    1 << life as u8
}

pub(crate) struct Graph<'a> {
    pub(super) symbols: &'a Symbols,
    terms: Vec<Term>,
    ids: FxHashMap<(Kind, Args, Scalar), Id>,
}

impl Index<Id> for Graph<'_> {
    type Output = Term;

    fn index(&self, id: Id) -> &Term {
        &self.terms[id.index()]
    }
}

impl<'a> Graph<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        Self { symbols, terms: Vec::new(), ids: FxHashMap::default() }
    }

    pub(super) fn terms(&self) -> impl DoubleEndedIterator<Item = &Term> + ExactSizeIterator {
        self.terms.iter()
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.terms.len() as u32).map(Id)
    }

    /// Where an operation finds the term's value.
    pub(super) fn register(&self, id: Id) -> Register {
        match self[id].kind {
            Kind::Known(term) => self.register(term),
            _ if self[id].is_loaded() => self.lasting_register(id),
            _ => Register { index: id.0, life: Life::Computed },
        }
    }

    /// The term's register, for asking whether an earlier result still stands.
    pub(super) fn lasting_register(&self, id: Id) -> Register {
        Register { index: id.0, life: self[id].life() }
    }

    pub(super) fn constant(&mut self, value: Value) -> Id {
        let scalar = match value {
            Value::Bool(_) => Scalar::Bool,
            Value::Int(_) => Scalar::Int,
            Value::Float(_) => Scalar::Float,
            Value::Text(_) => Scalar::Text,
            Value::Vector(_) => Scalar::Vector,
            Value::Name(_) => Scalar::Name,
            Value::Object(_) | Value::List(_) => Scalar::Object,
        };
        self.add(Kind::Leaf(Leaf::Constant(Constant(value))), &[], scalar)
    }

    pub(super) fn test(&mut self, kind: Kind, args: &[Id]) -> Id {
        self.add(kind, args, Scalar::Bool)
    }

    /// The id of this term, or of a simpler one that means the same.
    pub(super) fn add(&mut self, kind: Kind, args: &[Id], scalar: Scalar) -> Id {
        self.simplified(&kind, args).unwrap_or_else(|| self.insert(kind, args, scalar))
    }

    fn simplified(&mut self, kind: &Kind, args: &[Id]) -> Option<Id> {
        match (kind, args) {
            (Kind::And | Kind::Or | Kind::Fold(_) | Kind::Do, &[only]) => Some(only),
            (Kind::Otherwise, &[first, _]) if !self[first].can_be_missing => Some(first),
            (Kind::Function(function), _) => {
                let values = args.iter().map(|it| self[*it].constant()?.borrowed());
                let values: SmallVec<[_; 3]> = values.collect::<Option<_>>()?;
                let value = functions::on_values(*function, &values)?.into();
                drop(values);
                Some(self.constant(value))
            }
            (Kind::Compare(compare), &[left, right]) => self.comparison(left, *compare, right),
            _ => None,
        }
    }

    /// Moves a distance to the left, and a constant to the right and into the branches of the other side.
    fn comparison(&mut self, left: Id, compare: Compare, right: Id) -> Option<Id> {
        let is_distance = |kind: &Kind| *kind == Kind::Function(Function::Distance);
        let branch = |this: &mut Self, left| this.test(Kind::Compare(compare), &[left, right]);
        match (self[left].constant(), self[right].constant(), &self[left].kind) {
            (Some(left), Some(right), _) => {
                let result = compare.values(left.borrowed()?, right.borrowed()?);
                Some(self.constant(result.into()))
            }
            (None, None, kind) if !is_distance(kind) && is_distance(&self[right].kind) => {
                Some(self.test(Kind::Compare(compare.mirrored()), &[right, left]))
            }
            (Some(_), None, _) => {
                Some(self.test(Kind::Compare(compare.mirrored()), &[right, left]))
            }
            (None, Some(_), Kind::If) => {
                let &[condition, then, otherwise] = &self[left].args[..] else { return None };
                let args = [condition, branch(self, then), branch(self, otherwise)];
                Some(self.test(Kind::If, &args))
            }
            _ => None,
        }
    }

    fn insert(&mut self, kind: Kind, args: &[Id], scalar: Scalar) -> Id {
        let key = (kind, Args::from_slice(args), scalar);
        if let Some(known) = self.ids.get(&key) {
            return *known;
        }
        let (id, kind) = (Id(self.terms.len() as u32), &key.0);
        let parts = || args.iter().map(|it| &self[*it]);
        let has_own_effect = matches!(kind, Kind::Log(_) | Kind::Sample(_) | Kind::Collect);
        self.terms.push(Term {
            kind: kind.clone(),
            args: key.1.clone(),
            scalar,
            changes: self.changes(kind, args),
            cost: parts().fold(self.own_cost(kind, args), |sum, it| sum.saturating_add(it.cost)),
            can_be_missing: self.can_be_missing(kind, args),
            has_effect: has_own_effect || parts().any(|it| it.has_effect),
        });
        self.ids.insert(key, id);
        id
    }

    fn changes(&self, kind: &Kind, args: &[Id]) -> u8 {
        let inherited = args.iter().fold(0, |bits, it| bits | self[*it].changes);
        let turns = |depth| Life::TURNS[..depth].iter().fold(0, |bits, it| bits | bit(*it));
        match kind {
            Kind::Leaf(Leaf::Constant(_)) => 0,
            Kind::Leaf(Leaf::Target | Leaf::Owner | Leaf::OwnerHandle | Leaf::Variable(_))
            | Kind::Read { .. }
            | Kind::Stored(_)
            | Kind::Function(Function::Parent | Function::Root)
            | Kind::IsBeingFilled(_)
            | Kind::Loop(.., None) => inherited | bit(Life::World),
            Kind::Leaf(_) | Kind::After(_) | Kind::Heard | Kind::EventsEnded => {
                inherited | bit(Life::Evaluation)
            }
            Kind::HasHeld(HeldRow { passed, .. }, _) => {
                let of_passed = passed.map_or(0, |it| self.terms[it.index as usize].changes);
                inherited | of_passed | bit(Life::Evaluation)
            }
            Kind::Chance(chance) | Kind::Random(chance) => {
                inherited | turns(chance.depth) | bit(Life::Evaluation)
            }
            Kind::Item(depth) => bit(Life::TURNS[*depth]),
            Kind::Known(term) => self[*term].changes,
            Kind::Loop(.., Some(turn)) => {
                inherited & !bit(Life::TURNS[turn.depth]) | bit(Life::World)
            }
            _ => inherited,
        }
    }

    fn own_cost(&self, kind: &Kind, args: &[Id]) -> u32 {
        use Function::{Angle, Distance, Rotate, RotationAngle, SignedAngle, Unrotate, Yaw};
        match kind {
            // What a game works out to answer a kind may cost anything.
            Kind::Read { property, .. }
                if args.len() > 1
                    || self.symbols.properties[*property].path.ends_with(".answer") =>
            {
                COSTLY
            }
            Kind::Function(Angle | SignedAngle | RotationAngle | Rotate | Unrotate | Yaw)
            | Kind::Loop(..) => COSTLY,
            Kind::Leaf(_)
            | Kind::Item(_)
            | Kind::Known(_)
            | Kind::Read { .. }
            | Kind::Stored(_) => 0,
            Kind::Not | Kind::Otherwise | Kind::Function(Distance) => 0,
            Kind::And | Kind::Or | Kind::Fold(_) | Kind::If => {
                args.iter().filter(|it| self[**it].cost == 0).count() as u32
            }
            _ => 1,
        }
    }

    fn can_be_missing(&self, kind: &Kind, args: &[Id]) -> bool {
        match (kind, args) {
            (Kind::Leaf(Leaf::Constant(Constant(value))), _) => value.borrowed().is_none(),
            (Kind::Exists, _) => false,
            (Kind::Otherwise | Kind::Do, [.., last]) => self[*last].can_be_missing,
            (Kind::Not | Kind::And | Kind::Or | Kind::Fold(_) | Kind::If | Kind::Compare(_), _) => {
                args.iter().any(|it| self[*it].can_be_missing)
            }
            _ => true,
        }
    }
}
