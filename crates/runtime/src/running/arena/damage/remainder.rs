//! What is really left of a stat.
//!
//! A game keeps a stat as a 32-bit float, and rounding it after each hit adds up: a thousand hits of
//! 0.1 would leave some of 100. So the arena keeps the sum of its own hits more finely.

use rustc_hash::FxHashMap;

use crate::{Compare, Name, Object};

/// By the object that holds the stat, which several damageables may share, and the stat's name.
pub(in crate::running::arena) type Remainders = FxHashMap<(Object, Name), Remainder>;

/// The most that one rounding to a 32-bit float can change a number by, as a share of it.
const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;

/// How often a fraction may have been rounded before it arrives, as in `damage * seconds / 3`.
const EARLIER_ROUNDINGS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::running::arena) struct Remainder {
    /// The game's value after the last hit. If that has changed, the rest is out of date.
    pub level: f32,
    pub exact: f64,
    /// How far `exact` may be off, since a float cannot hold an amount such as a third.
    pub margin: f64,
}

/// The test of the Empty row.
pub(super) fn is_empty(level: f32, floor: f32) -> bool {
    Compare::LessEqual.floats(level, floor)
}

fn is_whole(number: f32) -> bool {
    number.fract() == 0.0
}

fn margin_of_level(level: f32) -> f64 {
    let roundings = if is_whole(level) { 0 } else { EARLIER_ROUNDINGS };
    f64::from(level.abs()) * f64::from(roundings) * ROUNDING
}

impl Remainder {
    /// Goes on from what the last hit left, unless something else has changed the stat since.
    pub(super) fn at(level: f32, last: Option<Self>) -> Self {
        let kept_margin = match last {
            Some(last) if last.level == level => return last,
            // Healing by some amount keeps the error of earlier hits, and a round value has none.
            Some(last) if !is_whole(level) => last.margin,
            _ => 0.0,
        };
        Self { level, exact: level.into(), margin: margin_of_level(level).max(kept_margin) }
    }

    /// Takes a hit off. Each multiplier was rounded itself, and has rounded the product.
    pub(super) fn subtract(&mut self, amount: f32, multipliers: u32) {
        let roundings = if is_whole(amount) { 1 } else { EARLIER_ROUNDINGS + 2 * multipliers };
        self.exact -= f64::from(amount);
        self.margin += f64::from(amount) * f64::from(roundings) * ROUNDING;
    }

    /// What the game has to subtract from `level`, in place of `amount`, to come to what is left.
    pub(super) fn amount_to_write(&self, amount: f32, floor: f32) -> f32 {
        let left = self.exact as f32;
        let is_used_up = self.exact - f64::from(floor) <= self.margin + margin_of_level(floor);
        if is_used_up || is_empty(left, floor) {
            let all = self.level - floor;
            amount.max(if self.level - all > floor { all.next_up() } else { all })
        } else if self.level - amount == left {
            amount
        } else {
            (self.level - left).max(0.0)
        }
    }
}
