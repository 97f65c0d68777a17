//! Rewrites that keep an expression's meaning, missing values included.

use super::{Binding, Expr, Function, Key, Quantifier};

/// A loop over constants is written out only while the result stays this small.
const UNROLLED_TERMS: usize = 1024;

/// Wording has its own, wider allowance, so that adding it does not change which keys are fixed.
const UNROLLED_WORDED_TERMS: usize = 16 * UNROLLED_TERMS;

/// What the terms that depend on a row's surroundings stand for.
#[derive(Clone, Copy)]
pub(crate) struct Substitution<'a> {
    pub target: &'a Expr,
    pub dynamic_target: &'a Expr,
    pub parameters: &'a [Binding],
}

impl<'a> Substitution<'a> {
    pub fn apply(self, expr: &mut Expr) {
        match self.replacement(expr) {
            Some(replacement) => *expr = replacement.clone(),
            None => expr.terms_mut().into_iter().for_each(|term| self.apply(term)),
        }
    }

    /// Whether `expr` would have at most `room` terms afterwards. It stops counting at that.
    pub fn fits(self, expr: &Expr, room: &mut usize) -> bool {
        let replacement = self.replacement(expr);
        let Some(left) = room.checked_sub(replacement.map_or(expr.own_size(), Expr::size)) else {
            return false;
        };
        *room = left;
        expr.terms().into_iter().all(|term| self.fits(term, room))
    }

    fn replacement(self, expr: &Expr) -> Option<&'a Expr> {
        match expr {
            Expr::Target => Some(self.target),
            Expr::DynamicTarget => Some(self.dynamic_target),
            Expr::Parameter(name) => {
                self.parameters.iter().find(|it| it.name == *name).map(|it| &it.value)
            }
            _ => None,
        }
    }
}

impl Expr {
    /// Works out what depends on constants alone, and writes out loops over constants, so that
    /// their items become keys that a game binds at load.
    #[doc(hidden)]
    pub fn simplify(&mut self) {
        self.terms_mut().into_iter().for_each(Self::simplify);
        *self = std::mem::take(self).folded();
    }

    fn folded(self) -> Self {
        match self {
            Self::Not(term) => match *term {
                Self::Bool(value) => Self::Bool(!value),
                Self::Not(inner) => *inner,
                term => Self::Not(Box::new(term)),
            },
            Self::And(terms) => fold_chain(terms, true, Self::And),
            Self::Or(terms) => fold_chain(terms, false, Self::Or),
            Self::If(condition, then, otherwise) => match *condition {
                Self::Bool(true) => *then,
                Self::Bool(false) => *otherwise,
                _ => Self::If(condition, then, otherwise),
            },
            Self::Exists(term) if *term == Self::NoObject => Self::Bool(false),
            Self::Otherwise(first, second) if *first == Self::NoObject => *second,
            Self::Compare(..) => self.folded_comparison().unwrap_or(self),
            Self::Call(..) => self.folded_call().unwrap_or(self),
            Self::Each { .. } => self.unrolled().unwrap_or(self),
            Self::Worded { term, .. } if term.is_single_constant() => *term,
            _ => self,
        }
    }

    fn is_single_constant(&self) -> bool {
        matches!(self, Self::NoObject | Self::Vector(_)) || Key::of_constant(self).is_some()
    }

    fn folded_comparison(&self) -> Option<Self> {
        let Self::Compare(left, compare, right) = self else { return None };
        let (left, right) = (Key::of_constant(left)?, Key::of_constant(right)?);
        let ordered = matches!(left, Key::Int(_) | Key::Float(_));
        // An ill-typed comparison is left for loading to report.
        let well_typed = std::mem::discriminant(&left) == std::mem::discriminant(&right)
            && (ordered || !compare.needs_order());
        well_typed.then(|| Self::Bool(compare.values(left.value(), right.value())))
    }

    fn folded_call(&self) -> Option<Self> {
        let Self::Call(function, arguments) = self else { return None };
        match (function, arguments.as_slice()) {
            (Function::ToFloat, [Self::Int(value)]) => Some(Self::Float(*value as f32)),
            (Function::Negate, [Self::Int(value)]) => Some(Self::Int(value.saturating_neg())),
            (Function::Negate, [Self::Float(value)]) => Some(Self::Float(-value)),
            (Function::Vector, [Self::Float(x), Self::Float(y), Self::Float(z)]) => {
                Some(Self::Vector([*x, *y, *z].into()))
            }
            _ => None,
        }
    }

    fn unrolled(&self) -> Option<Self> {
        let Self::Each { quantifier, item, of, test } = self else { return None };
        let Self::List(_, items) = &**of else { return None };
        let constant = items.iter().all(|item| Key::of_constant(item).is_some());
        let items_size = items.iter().map(Self::size).sum::<usize>();
        let fits = items_size.saturating_mul(test.unworded_size()) <= UNROLLED_TERMS
            && items_size.saturating_mul(test.size()) <= UNROLLED_WORDED_TERMS;
        // Only a loop's turns tell the random numbers of its items apart.
        if !constant || !fits || test.mentions(&|it| matches!(it, Self::Random(_))) {
            return None;
        }
        let turns = items.iter().map(|value| {
            let mut turn = (**test).clone();
            turn.replace_item(item, value);
            turn.simplify();
            turn
        });
        match quantifier {
            Quantifier::Any => Some(Self::Or(turns.collect()).folded()),
            Quantifier::All => Some(Self::And(turns.collect()).folded()),
            Quantifier::Count => turns
                .map(|turn| if let Self::Bool(passed) = turn { Some(passed as i32) } else { None })
                .sum::<Option<i32>>()
                .map(Self::Int),
            Quantifier::Sum | Quantifier::Lowest | Quantifier::Highest => None,
        }
    }

    fn replace_item(&mut self, name: &str, value: &Self) {
        match self {
            Self::Item(item) if item == name => *self = value.clone(),
            Self::Each { item, of, .. } if item == name => of.replace_item(name, value),
            _ => self.terms_mut().into_iter().for_each(|term| term.replace_item(name, value)),
        }
    }
}

/// Folds an And (`neutral` is true) or an Or. Terms before a deciding constant stay, since one of
/// them may be missing.
fn fold_chain(terms: Vec<Expr>, neutral: bool, chain: fn(Vec<Expr>) -> Expr) -> Expr {
    let mut kept = Vec::new();
    for term in terms.into_iter().filter(|term| *term != Expr::Bool(neutral)) {
        let decides = term == Expr::Bool(!neutral);
        kept.push(term);
        if decides {
            break;
        }
    }
    if kept.len() > 1 { chain(kept) } else { kept.pop().unwrap_or(Expr::Bool(neutral)) }
}
