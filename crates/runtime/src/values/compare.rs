use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::ValueRef;

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;

/// One of the six ways to compare two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Compare {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Compare {
    /// All six, in menu order.
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessEqual,
        Self::Greater,
        Self::GreaterEqual,
    ];

    /// The name that files use.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Equal => "Equal",
            Self::NotEqual => "NotEqual",
            Self::Less => "Less",
            Self::LessEqual => "LessEqual",
            Self::Greater => "Greater",
            Self::GreaterEqual => "GreaterEqual",
        }
    }

    /// The comparison that files call `name`.
    #[doc(hidden)]
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|compare| compare.name() == name)
    }

    /// The comparison with its sides swapped.
    #[doc(hidden)]
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessEqual => Self::GreaterEqual,
            Self::Greater => Self::Less,
            Self::GreaterEqual => Self::LessEqual,
            same => same,
        }
    }

    /// The mathematical sign.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "≠",
            Self::Less => "<",
            Self::LessEqual => "≤",
            Self::Greater => ">",
            Self::GreaterEqual => "≥",
        }
    }

    /// Whether it needs values that have an order, which only numbers do.
    #[doc(hidden)]
    pub fn needs_order(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual)
    }

    /// Compares floats. They are Equal within 1e-6 times the larger of 1 and their magnitudes, and
    /// then neither Less nor Greater. A NaN fails all six.
    #[inline(always)]
    #[doc(hidden)]
    pub fn floats(self, left: f32, right: f32) -> bool {
        // Most numbers are well apart, which takes less to see than the exact tolerance.
        if (left - right).abs() > 2e-6 * (left.abs() + right.abs() + 1.0) {
            return self.accepts(if left < right { LESS } else { GREATER });
        }
        self.close_floats(left, right)
    }

    #[inline(never)]
    fn close_floats(self, left: f32, right: f32) -> bool {
        // The cap keeps an infinity from being Equal to every finite number.
        let tolerance = 1e-6 * left.abs().max(right.abs()).clamp(1.0, f32::MAX);
        match left.partial_cmp(&right) {
            Some(_) if (left - right).abs() <= tolerance => self.accepts(EQUAL),
            Some(order) => self.orders(order),
            None => false,
        }
    }

    /// Compares whole numbers exactly.
    #[inline]
    #[doc(hidden)]
    pub fn ints(self, left: i32, right: i32) -> bool {
        self.orders(left.cmp(&right))
    }

    /// Answers for values without an order, given whether they are the same.
    #[inline]
    pub(crate) fn sameness(self, same: bool) -> bool {
        same == (self == Self::Equal)
    }

    pub(crate) fn values(self, left: ValueRef<'_>, right: ValueRef<'_>) -> bool {
        match (left, right) {
            (ValueRef::Float(left), ValueRef::Float(right)) => self.floats(left, right),
            (ValueRef::Int(left), ValueRef::Int(right)) => self.ints(left, right),
            (ValueRef::Vector(left), ValueRef::Vector(right)) => {
                let pairs = [(left.x, right.x), (left.y, right.y), (left.z, right.z)];
                let numbers = pairs.iter().all(|(a, b)| !a.is_nan() && !b.is_nan());
                numbers && self.sameness(pairs.iter().all(|(a, b)| Self::Equal.floats(*a, *b)))
            }
            _ => self.sameness(left == right),
        }
    }

    #[inline]
    fn orders(self, order: Ordering) -> bool {
        self.accepts(match order {
            Ordering::Less => LESS,
            Ordering::Equal => EQUAL,
            Ordering::Greater => GREATER,
        })
    }

    /// As bits, this takes no branch.
    #[inline(always)]
    fn accepts(self, order: u8) -> bool {
        let accepted = match self {
            Self::Equal => EQUAL,
            Self::NotEqual => LESS | GREATER,
            Self::Less => LESS,
            Self::LessEqual => LESS | EQUAL,
            Self::Greater => GREATER,
            Self::GreaterEqual => GREATER | EQUAL,
        };
        accepted & order != 0
    }
}

#[cfg(test)]
mod tests {
    use super::Compare::{self, *};

    fn passing(left: f32, right: f32) -> Vec<Compare> {
        Compare::ALL.into_iter().filter(|compare| compare.floats(left, right)).collect()
    }

    #[test]
    fn nearly_equal_floats_are_neither_less_nor_greater() {
        assert_eq!(passing(19.999_99, 20.0), [Equal, LessEqual, GreaterEqual]);
        assert_eq!(passing(19.999_9, 20.0), [NotEqual, Less, LessEqual]);
        assert_eq!(passing(0.0, 9e-7), [Equal, LessEqual, GreaterEqual]);
        assert_eq!(passing(2e-6, 0.0), [NotEqual, Greater, GreaterEqual]);
    }

    #[test]
    fn nan_fails_all_six() {
        assert_eq!(passing(f32::NAN, 1.0), []);
        assert_eq!(passing(f32::NAN, f32::NAN), []);
    }

    #[test]
    fn infinity_is_greater_than_any_number() {
        assert_eq!(passing(f32::INFINITY, 1e30), [NotEqual, Greater, GreaterEqual]);
        assert_eq!(passing(f32::INFINITY, f32::INFINITY), [Equal, LessEqual, GreaterEqual]);
    }
}
