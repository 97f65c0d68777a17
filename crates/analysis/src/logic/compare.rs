//! Encodes comparisons. Each compared term gets a scale of whole numbers, on which a comparison
//! with a constant is one or two thresholds.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use gatewright_runtime::export::{Expr, Function};
use gatewright_runtime::{Compare, Type};

use super::terms::Truth;
use super::{Aspect, Encoder, Lit};
use crate::facts::Domain;

const INTS: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const INFINITY: i64 = f32::INFINITY.to_bits() as i64;
/// Every float but NaN, in order. See [`float_at`].
const FLOATS: RangeInclusive<i64> = -INFINITY..=INFINITY;

#[derive(Default)]
pub(super) struct Scale {
    /// Whether the term is at least at each of these points.
    thresholds: BTreeMap<i64, Lit>,
    /// The points of names and texts.
    points: HashMap<String, i64>,
}

/// Where on a term's scale it is Equal to something.
struct Band {
    scale: String,
    whole: RangeInclusive<i64>,
    /// The first point that is not Less, and the first that is Greater.
    edges: [i64; 2],
}

impl Encoder<'_> {
    pub(super) fn comparison(
        &mut self,
        left: &Expr,
        compare: Compare,
        right: &Expr,
        depth: usize,
    ) -> Truth {
        if self.is_bool(left) || self.is_bool(right) {
            let [left, right] = [left, right].map(|it| self.truth(it, depth));
            let differ = self.circuit.differ(left.value, right.value);
            let value = if compare == Compare::Equal { !differ } else { differ };
            return Truth {
                is_present: self.circuit.and(left.is_present, right.is_present),
                value,
            };
        }
        let is_swapped = match (is_constant(left), is_constant(right)) {
            (false, false) => self.key(left) > self.key(right),
            (is_constant, _) => is_constant,
        };
        let (left, compare, right) =
            if is_swapped { (right, compare.mirrored(), left) } else { (left, compare, right) };
        self.footing.has_blind_spot |= !is_constant(right);
        self.rest_on(left, right);
        self.note_hidden(left);
        self.note_hidden(right);
        let band = self.band(left, right);
        let holds = self.holds(&band, compare);
        let numbers = [left, right].map(|it| self.is_not_nan(it));
        let present = [left, right].map(|it| self.presence(it));
        let value = numbers.into_iter().fold(holds, |all, it| self.circuit.and(all, it));
        Truth { is_present: self.circuit.and(present[0], present[1]), value }
    }

    fn band(&mut self, term: &Expr, other: &Expr) -> Band {
        match (term, other) {
            (Expr::Call(Function::ToFloat, int), Expr::Float(constant)) if int.len() == 1 => {
                float_band(self.key(&int[0]), INTS, |point| point as f32, *constant)
            }
            (_, Expr::Float(constant)) => float_band(self.key(term), FLOATS, float_at, *constant),
            (_, Expr::Int(constant)) => {
                let point = i64::from(*constant);
                Band { scale: self.key(term), whole: INTS, edges: [point, point + 1] }
            }
            (_, Expr::Name(text) | Expr::Text(text)) => self.name_band(term, text),
            // Two unknown values are Less, Equal or Greater.
            _ => {
                let scale = format!("{} against {}", self.key(term), self.key(other));
                Band { scale, whole: -1..=1, edges: [0, 1] }
            }
        }
    }

    fn name_band(&mut self, term: &Expr, text: &str) -> Band {
        let scale = self.key(term);
        let (whole, point) = if let Some(Domain::OneOf(names)) = self.domain(term) {
            // The last name is the variable's first value, which is usually among the others.
            let point_of = |text: &str| names.iter().position(|it| it == text);
            let last = names.iter().rev().take(2).filter_map(|it| point_of(it)).max();
            (0..=last.unwrap_or(0) as i64, point_of(text).map_or(-1, |it| it as i64))
        } else {
            let points = &mut self.scales.entry(scale.clone()).or_default().points;
            let next = points.len() as i64;
            (INTS, *points.entry(text.to_owned()).or_insert(next))
        };
        Band { scale, whole, edges: [point, point + 1] }
    }

    fn holds(&mut self, band: &Band, compare: Compare) -> Lit {
        let [not_less, greater] = band.edges.map(|point| self.at_least(band, point));
        match compare {
            Compare::Equal => self.circuit.and(not_less, !greater),
            Compare::NotEqual => self.circuit.or(!not_less, greater),
            Compare::Less => !not_less,
            Compare::LessEqual => !greater,
            Compare::Greater => greater,
            Compare::GreaterEqual => not_less,
        }
    }

    fn at_least(&mut self, band: &Band, point: i64) -> Lit {
        if point <= *band.whole.start() || point > *band.whole.end() {
            return self.circuit.constant(point <= *band.whole.start());
        }
        let thresholds = &mut self.scales.entry(band.scale.clone()).or_default().thresholds;
        if let Some(known) = thresholds.get(&point) {
            return *known;
        }
        let new = self.circuit.unknown();
        if let Some((_, lower)) = thresholds.range(..point).next_back() {
            self.circuit.imply(new, *lower);
        }
        if let Some((_, higher)) = thresholds.range(point..).next() {
            self.circuit.imply(*higher, new);
        }
        thresholds.insert(point, new);
        new
    }

    fn is_not_nan(&mut self, term: &Expr) -> Lit {
        match (self.domain(term), term) {
            (Some(Domain::Float), _) => {
                let is_number = self.unknown_about(Aspect::Number, term);
                self.circuit.or(self.circuit.no_nan, is_number)
            }
            (Some(_), _) | (_, Expr::Call(Function::ToFloat, _)) => self.circuit.always,
            (_, Expr::Read { value_type, .. } | Expr::Payload(value_type))
                if !matches!(value_type, Type::Float | Type::Vector) =>
            {
                self.circuit.always
            }
            _ if is_constant(term) => self.circuit.always,
            _ => self.unknown_about(Aspect::Number, term),
        }
    }
}

fn is_constant(term: &Expr) -> bool {
    matches!(term, Expr::Int(_) | Expr::Float(_) | Expr::Name(_) | Expr::Text(_))
}

fn float_at(point: i64) -> f32 {
    let size = f32::from_bits(point.unsigned_abs() as u32);
    if point < 0 { -size } else { size }
}

/// Finds the edges by asking the runtime, so that its tolerance is met to the last bit.
fn float_band(
    scale: String,
    whole: RangeInclusive<i64>,
    value_at: fn(i64) -> f32,
    constant: f32,
) -> Band {
    let edges = [Compare::GreaterEqual, Compare::Greater].map(|compare| {
        let (mut low, mut high) = (*whole.start(), whole.end() + 1);
        while low < high {
            let middle = low + (high - low) / 2;
            if compare.floats(value_at(middle), constant) {
                high = middle
            } else {
                low = middle + 1
            }
        }
        low
    });
    Band { scale, whole, edges }
}
