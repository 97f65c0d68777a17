//! The built-in functions.

use crate::Host;
use crate::ValueRef::{self, Bool, Float, Int, Object, Text, Vector};
use crate::evaluation::hierarchy;
use crate::export::Function as F;
use crate::values::vector;

/// A function of two numbers of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Arithmetic {
    pub fn of(function: F) -> Option<Self> {
        Some(match function {
            F::Add => Self::Add,
            F::Subtract => Self::Subtract,
            F::Multiply => Self::Multiply,
            F::Divide => Self::Divide,
            F::Min => Self::Min,
            F::Max => Self::Max,
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn of_floats(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }

    /// No export divides ints.
    #[inline]
    pub fn of_ints(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

/// Calls a built-in function. `None` means that the object it answers is missing.
pub(super) fn call<H: Host>(
    host: &H,
    function: F,
    arguments: &[ValueRef],
) -> Option<ValueRef<'static>> {
    match (function, arguments) {
        (F::Parent, &[Object(of)]) => host.parent(of).filter(|it| host.exists(*it)).map(Object),
        (F::Root, &[Object(of)]) => {
            Some(Object(hierarchy::ancestors(host, of).last().unwrap_or(of)))
        }
        _ => on_values(function, arguments),
    }
}

/// Calls a function that does not ask the game.
pub(super) fn on_values(function: F, arguments: &[ValueRef]) -> Option<ValueRef<'static>> {
    Some(match (function, arguments) {
        (F::Remainder, &[Int(a), Int(b)]) => Int(remainder_of_ints(a, b)),
        (F::Remainder, &[Float(a), Float(b)]) => Float(remainder_of_floats(a, b)),
        (F::Pow, &[Float(base), Float(power)]) => Float(libm::powf(base, power)),
        // Rust's own `clamp` panics if the bounds cross.
        (F::Clamp, &[Int(it), Int(least), Int(most)]) => Int(it.max(least).min(most)),
        (F::Clamp, &[Float(it), Float(least), Float(most)]) => Float(it.max(least).min(most)),
        // In this form, a share of 1 gives exactly the second.
        (F::Lerp, &[Float(a), Float(b), Float(share)]) => Float(a * (1.0 - share) + b * share),
        (F::Lerp, &[Vector(a), Vector(b), Float(share)]) => Vector(a * (1.0 - share) + b * share),
        (_, &[Int(a)]) => on_int(function, a)?,
        (_, &[Int(a), Int(b)]) => Int(Arithmetic::of(function)?.of_ints(a, b)),
        (_, &[Float(a)]) => on_float(function, a)?,
        (_, &[Float(a), Float(b)]) => Float(Arithmetic::of(function)?.of_floats(a, b)),
        (_, &[Vector(a)]) => on_vector(function, a)?,
        (_, &[Vector(a), Vector(b)]) => on_vectors(function, a, b)?,
        (F::Multiply, &[Vector(a), Float(factor)]) => Vector(a * factor),
        (F::Vector, &[Float(x), Float(y), Float(z)]) => Vector([x, y, z].into()),
        (F::SignedAngle, &[Vector(a), Vector(b), Vector(axis)]) => Float(a.signed_angle(b, axis)),
        (F::InArc, &[Float(angle), Float(from), Float(to)]) => {
            Bool(vector::in_arc(angle, from, to))
        }
        (F::Contains, &[Text(text), Text(part)]) => Bool(text.contains(part)),
        (F::ContainsIgnoringCase, &[Text(text), Text(part)]) => Bool(contains_any_case(text, part)),
        _ => return None,
    })
}

fn on_int(function: F, a: i32) -> Option<ValueRef<'static>> {
    Some(match function {
        F::Negate => Int(a.saturating_neg()),
        F::Abs => Int(a.saturating_abs()),
        F::ToFloat => Float(a as f32),
        _ => return None,
    })
}

fn on_float(function: F, a: f32) -> Option<ValueRef<'static>> {
    Some(match function {
        F::Negate => Float(-a),
        F::Abs => Float(a.abs()),
        F::Round => Int(a.round_ties_even() as i32),
        F::Floor => Int(a.floor() as i32),
        F::Ceil => Int(a.ceil() as i32),
        F::Sqrt => Float(a.sqrt()),
        F::WrapAngle => Float(vector::wrap_angle(a)),
        _ => return None,
    })
}

fn on_vector(function: F, a: crate::Vector) -> Option<ValueRef<'static>> {
    Some(match function {
        F::Negate => Vector(-a),
        F::X => Float(a.x),
        F::Y => Float(a.y),
        F::Z => Float(a.z),
        F::Yaw => Float(a.yaw()),
        F::Length => Float(a.length()),
        F::Normalized => Vector(normalized(a)),
        _ => return None,
    })
}

fn on_vectors(function: F, a: crate::Vector, b: crate::Vector) -> Option<ValueRef<'static>> {
    Some(match function {
        F::Add => Vector(a + b),
        F::Subtract => Vector(a - b),
        F::Distance => Float(a.distance(b)),
        F::Dot => Float(a.dot(b)),
        F::Angle => Float(a.angle(b)),
        F::RotationAngle => Float(a.rotation_angle(b)),
        F::Rotate => Vector(a.rotated(b)),
        F::Unrotate => Vector(a.unrotated(b)),
        _ => return None,
    })
}

fn remainder_of_ints(a: i32, b: i32) -> i32 {
    let left = a.checked_rem(b).unwrap_or(0);
    if left != 0 && (left < 0) != (b < 0) { left + b } else { left }
}

fn remainder_of_floats(a: f32, b: f32) -> f32 {
    let left = libm::fmodf(a, b);
    let wrapped = if left != 0.0 && (left < 0.0) != (b < 0.0) { left + b } else { left };
    // A tiny remainder of the other sign rounds to the divisor itself.
    if wrapped == b { 0.0 } else { wrapped }
}

/// In 64 bits, the squares of very long and very short vectors stay in range.
fn normalized(vector: crate::Vector) -> crate::Vector {
    let parts = <[f32; 3]>::from(vector).map(f64::from);
    let length = parts.iter().map(|it| it * it).sum::<f64>().sqrt();
    if length == 0.0 { crate::Vector::ZERO } else { parts.map(|it| (it / length) as f32).into() }
}

/// Lowers letters as it goes, so as not to allocate.
fn contains_any_case(text: &str, part: &str) -> bool {
    fn lowered(text: &str) -> impl Iterator<Item = char> {
        text.chars().flat_map(char::to_lowercase)
    }
    let starts_with_part = |(start, _)| {
        let mut rest = lowered(&text[start..]);
        lowered(part).all(|letter| rest.next() == Some(letter))
    };
    part.is_empty() || text.char_indices().any(starts_with_part)
}
