//! The steps that allow some leeway: a span of ticks, or a tolerance.

use gatewright_catalog::Literal;

use super::{MAX_TICKS, Step};

/// Whether a value can be near another.
pub fn takes_tolerance(value: &Literal) -> bool {
    matches!(value, Literal::Int(_) | Literal::Float(_) | Literal::Vector(_))
}

impl Step {
    /// The last tick of a step that spans several.
    pub fn deadline(&self) -> Option<u32> {
        match self {
            Self::ExpectEventBy(last, ..)
            | Self::ExpectAlways(last, ..)
            | Self::ExpectNever(last, ..) => Some(*last),
            _ => None,
        }
    }

    pub fn deadline_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::ExpectEventBy(last, ..)
            | Self::ExpectAlways(last, ..)
            | Self::ExpectNever(last, ..) => Some(last),
            _ => None,
        }
    }

    /// The last tick that it is about, if it stands at `tick`.
    pub fn last_tick(&self, tick: u32) -> u32 {
        self.deadline().map_or(tick, |last| last.max(tick))
    }

    /// Keeps its span as long as it was, when the step goes from one tick to another.
    pub fn move_deadline(&mut self, from: u32, to: u32) {
        if let Some(last) = self.deadline_mut() {
            *last = last.saturating_sub(from).saturating_add(to).min(MAX_TICKS);
        }
    }

    /// The value that a variable or property has to have.
    pub fn expected_value(&self) -> Option<&Literal> {
        match self {
            Self::ExpectVariable(_, value)
            | Self::ExpectVariableNear(_, value, _)
            | Self::ExpectVariableOf(_, _, value)
            | Self::ExpectVariableOfNear(_, _, value, _)
            | Self::ExpectProperty(_, _, _, value)
            | Self::ExpectPropertyNear(_, _, _, value, _) => Some(value),
            _ => None,
        }
    }

    /// How far that value may be off.
    pub fn tolerance(&self) -> Option<f32> {
        match self {
            Self::ExpectVariableNear(.., tolerance)
            | Self::ExpectVariableOfNear(.., tolerance)
            | Self::ExpectPropertyNear(.., tolerance) => Some(*tolerance),
            _ => None,
        }
    }

    /// The same expectation of a value, with this tolerance or with none. Other steps stay as they are.
    #[must_use]
    pub fn with_tolerance(self, tolerance: Option<f32>) -> Self {
        match self {
            Self::ExpectVariable(name, value) | Self::ExpectVariableNear(name, value, _) => {
                match tolerance {
                    Some(tolerance) => Self::ExpectVariableNear(name, value, tolerance),
                    None => Self::ExpectVariable(name, value),
                }
            }
            Self::ExpectVariableOf(object, name, value)
            | Self::ExpectVariableOfNear(object, name, value, _) => match tolerance {
                Some(tolerance) => Self::ExpectVariableOfNear(object, name, value, tolerance),
                None => Self::ExpectVariableOf(object, name, value),
            },
            Self::ExpectProperty(object, path, keys, value)
            | Self::ExpectPropertyNear(object, path, keys, value, _) => match tolerance {
                Some(tolerance) => Self::ExpectPropertyNear(object, path, keys, value, tolerance),
                None => Self::ExpectProperty(object, path, keys, value),
            },
            other => other,
        }
    }

    /// Why its span, tolerance or order makes no sense, if it stands at `tick`.
    pub fn leeway_fault(&self, tick: u32) -> Option<String> {
        if let Some(last) = self.deadline().filter(|last| *last < tick) {
            return Some(format!("its deadline, tick {last}, comes before its own tick, {tick}"));
        }
        if matches!(self, Self::ExpectOrder(events) if events.len() < 2) {
            return Some("an order takes at least two events".to_owned());
        }
        let (value, tolerance) = self.expected_value().zip(self.tolerance())?;
        if !(0.0..=f32::MAX).contains(&tolerance) {
            return Some(format!("a tolerance is 0 or more, not {tolerance}"));
        }
        let value = (!takes_tolerance(value)).then(|| Self::value_text(value))?;
        Some(format!("a tolerance is for a number or a vector, and {value} is neither"))
    }
}
