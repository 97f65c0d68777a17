//! A comparison with a constant, as the range of numbers that pass it.

use crate::{Compare, Vector};

/// The floats on one side of a bound, the bound included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Floats {
    /// 1 for those below it, and -1 for those above. It spares a second comparison.
    sign: f32,
    signed_bound: f32,
}

impl Floats {
    /// The numbers that pass [`Compare::floats`], tolerance and all, if they lie on one side.
    pub fn passing(compare: Compare, constant: f32) -> Option<Self> {
        Self::measuring(compare, constant, |number| number)
    }

    /// The numbers whose square roots do.
    pub fn with_roots_passing(compare: Compare, constant: f32) -> Option<Self> {
        Self::measuring(compare, constant, |square| square.abs().sqrt().copysign(square))
    }

    /// `measure` never falls as its argument rises, and keeps the infinities.
    fn measuring(compare: Compare, constant: f32, measure: impl Fn(f32) -> f32) -> Option<Self> {
        let first = |passing: Compare| first_float(|it| passing.floats(measure(it), constant));
        let (sign, bound) = match compare {
            _ if !constant.is_finite() => return None,
            Compare::Equal | Compare::NotEqual => return None,
            Compare::Less => (1.0, first(Compare::GreaterEqual).next_down()),
            Compare::LessEqual => (1.0, first(Compare::Greater).next_down()),
            Compare::Greater | Compare::GreaterEqual => (-1.0, first(compare)),
        };
        Some(Self { sign, signed_bound: sign * bound })
    }

    #[inline(always)]
    pub fn contains(self, number: f32) -> bool {
        number * self.sign <= self.signed_bound
    }
}

/// Bisects for the least float that passes a test which infinity passes and its negative fails.
fn first_float(passes: impl Fn(f32) -> bool) -> f32 {
    let of_rank = |rank: i64| f32::from_bits(rank.unsigned_abs() as u32).copysign(rank as f32);
    let mut passing = i64::from(f32::INFINITY.to_bits());
    let mut failing = -passing;
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        *(if passes(of_rank(middle)) { &mut passing } else { &mut failing }) = middle;
    }
    of_rank(passing)
}

/// The ints from one upwards, going round from the greatest to the least.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ints {
    first: i32,
    further: u32,
}

impl Ints {
    /// The numbers that pass [`Compare::ints`], if any do.
    pub fn passing(compare: Compare, constant: i32) -> Option<Self> {
        let (first, last) = match compare {
            Compare::Equal => (constant, constant),
            Compare::NotEqual => (constant.wrapping_add(1), constant.wrapping_sub(1)),
            Compare::Less => (i32::MIN, constant.checked_sub(1)?),
            Compare::LessEqual => (i32::MIN, constant),
            Compare::Greater => (constant.checked_add(1)?, i32::MAX),
            Compare::GreaterEqual => (constant, i32::MAX),
        };
        Some(Self { first, further: last.wrapping_sub(first).cast_unsigned() })
    }

    #[inline(always)]
    pub fn contains(self, number: i32) -> bool {
        number.wrapping_sub(self.first).cast_unsigned() <= self.further
    }
}

/// The angles between two directions that pass. Only one that is close to the bound is worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Angles {
    compare: Compare,
    constant: f32,
    /// The angle is clearly less if its cosine is above the first, and greater if below the second.
    cosines: (f64, f64),
}

impl Angles {
    pub fn passing(compare: Compare, constant: f32) -> Self {
        // Both are far wider than the tolerance of a comparison, and than any rounding.
        const DEGREES: f64 = 0.01;
        const COSINE: f64 = 1e-9;
        let cosine = |degrees: f64| libm::cos(degrees.clamp(0.0, 180.0).to_radians());
        let bound = f64::from(constant);
        let cosines = (cosine(bound - DEGREES) + COSINE, cosine(bound + DEGREES) - COSINE);
        Self { compare, constant, cosines }
    }

    #[inline]
    pub fn contains(&self, from: Vector, to: Vector) -> bool {
        match from.cosine(to) {
            cosine if cosine > self.cosines.0 => self.compare.ints(0, 1),
            cosine if cosine < self.cosines.1 => self.compare.ints(1, 0),
            _ => self.compare.floats(from.angle(to), self.constant),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONSTANTS: [f32; 11] =
        [0.0, -0.0, 1e-6, -1e-6, 0.3, 1.0, -20.0, 15.0, 1e19, f32::MAX, f32::MIN];

    /// Floats on both sides of `centre`, past the tolerance, and the odd ones.
    fn around(centre: f32) -> impl Iterator<Item = f32> {
        let edges = [centre, centre + 1e-6, centre - 1e-6, 1e-12];
        let steps = |start: f32, step: fn(f32) -> f32| {
            std::iter::successors(Some(start), move |it| Some(step(*it))).take(80)
        };
        let near = edges.map(|it| steps(it, f32::next_up).chain(steps(it, f32::next_down)));
        near.into_iter().flatten().chain(CONSTANTS).chain([f32::NAN, f32::INFINITY, -f32::INFINITY])
    }

    #[test]
    fn an_interval_holds_the_floats_that_pass() {
        for (compare, constant) in Compare::ALL.iter().flat_map(|it| CONSTANTS.map(|c| (*it, c))) {
            let Some(floats) = Floats::passing(compare, constant) else {
                assert!(!compare.needs_order());
                continue;
            };
            for number in around(constant) {
                let passes = compare.floats(number, constant);
                assert_eq!(floats.contains(number), passes, "{number} {compare:?} {constant}");
            }
            let squares = Floats::with_roots_passing(compare, constant).unwrap();
            for square in around(constant * constant).map(f32::abs) {
                let passes = compare.floats(square.sqrt(), constant);
                assert_eq!(squares.contains(square), passes, "√{square} {compare:?} {constant}");
            }
        }
    }

    #[test]
    fn a_cone_holds_the_directions_that_pass() {
        let odd =
            [Vector::ZERO, Vector::ONE * f32::MAX, Vector::ONE * f32::INFINITY, Vector::UP * 1e-40];
        for constant in [-1.0, 0.0, 0.004, 45.0, 90.0, 179.999, 180.0, 200.0] {
            let near =
                (-30..30).flat_map(|it| [1e-5, 1e-3, 7.0].map(|step| constant + it as f32 * step));
            let directions = near.map(|yaw| Vector::FORWARD.rotated(Vector::UP * yaw) * 3.0);
            for (to, compare) in
                directions.chain(odd).flat_map(|it| Compare::ALL.map(|how| (it, how)))
            {
                let passes = compare.floats(Vector::FORWARD.angle(to), constant);
                let angles = Angles::passing(compare, constant);
                assert_eq!(
                    angles.contains(Vector::FORWARD, to),
                    passes,
                    "{to:?} {compare:?} {constant}"
                );
            }
        }
    }

    #[test]
    fn a_range_holds_the_ints_that_pass() {
        let ints = [i32::MIN, i32::MIN + 1, -1, 0, 1, 2, i32::MAX - 1, i32::MAX];
        for (compare, constant) in Compare::ALL.iter().flat_map(|it| ints.map(|c| (*it, c))) {
            for number in ints {
                let contains =
                    Ints::passing(compare, constant).is_some_and(|it| it.contains(number));
                assert_eq!(contains, compare.ints(number, constant));
            }
        }
    }
}
