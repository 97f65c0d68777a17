use crate::binding::lower::Symbols;
use crate::evaluation::instance::Draws;
use crate::evaluation::situation::{Situation, Subject};
use crate::{Host, Instance, Object, Type, Value, ValueRef, Variables};

/// What a list is evaluated against.
#[derive(Debug)]
pub struct Context<'a, H> {
    pub(crate) host: &'a H,
    pub(crate) variables: &'a Variables,
    pub(crate) target: Option<Object>,
    pub(crate) owner: Option<Object>,
    pub(crate) payload: Option<Payload<'a>>,
}

impl<'a, H> Context<'a, H> {
    /// A context with no target and no payload.
    #[inline]
    pub fn new(host: &'a H, variables: &'a Variables) -> Self {
        Self { host, variables, target: None, owner: None, payload: None }
    }

    /// Sets the Dynamic Target.
    #[inline]
    #[must_use]
    pub fn target(self, target: impl Into<Option<Object>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Sets the object that runs the list, which rows call Self. By default it is the target.
    #[inline]
    #[must_use]
    pub fn owner(self, owner: impl Into<Option<Object>>) -> Self {
        Self { owner: owner.into(), ..self }
    }

    /// Sets the value that Payload rows test.
    #[inline]
    #[must_use]
    pub fn payload(self, payload: impl Into<Option<Payload<'a>>>) -> Self {
        Self { payload: payload.into(), ..self }
    }
}

/// A list that a game evaluates by itself.
pub(crate) struct Standalone<'a, H> {
    pub context: &'a Context<'a, H>,
    pub instance: &'a Instance,
}

impl<H> Subject for Standalone<'_, H> {
    #[inline]
    fn target(&self) -> Option<Object> {
        self.context.target
    }

    #[inline]
    fn owner(&self) -> Option<Object> {
        self.context.owner.or(self.context.target)
    }

    fn payload<'a>(&'a self, _: &'a Symbols) -> Option<Payload<'a>> {
        self.context.payload
    }

    fn draws(&self) -> Draws<'_> {
        self.instance.draws()
    }

    #[inline]
    fn situation(&self) -> Option<&Situation<'_>> {
        None
    }
}

/// A value sent along with one evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Payload<'a> {
    /// Also reads as the number 0 or 1.
    Bool(bool),
    /// Also reads as a float, and as a bool that is false for 0.
    Int(i32),
    /// Also reads as an int, with halves rounded to even, and as a bool that is false for 0.
    Float(f32),
    /// Reads as text only.
    Text(&'a str),
    /// Also reads as a bool that is false for no object.
    Object(Option<Object>),
    /// A designer's name. It reads as its text, as true, and as its fixed number if it has one.
    Id {
        /// The name as written.
        text: &'a str,
        /// The name's fixed number.
        number: Option<i32>,
    },
}

impl<'a> Payload<'a> {
    pub(crate) fn of(value: &'a Value, symbols: &'a Symbols) -> Option<Self> {
        Some(match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(value) => Self::Int(*value),
            Value::Float(value) => Self::Float(*value),
            Value::Text(text) => Self::Text(text),
            Value::Object(object) => Self::Object(*object),
            Value::Name(name) => {
                let text = symbols.name_text(*name).unwrap_or_default();
                Self::Id { text, number: None }
            }
            Value::Vector(_) | Value::List(_) => return None,
        })
    }

    /// An object that has been removed is no object.
    pub(crate) fn living(self, host: &impl Host) -> Self {
        match self {
            Self::Object(object) => Self::Object(object.filter(|it| host.exists(*it))),
            payload => payload,
        }
    }

    pub(crate) fn as_bool(self) -> Option<bool> {
        match self {
            Self::Object(object) => Some(object.is_some()),
            Self::Id { .. } => Some(true),
            _ => self.as_float().map(|number| number != 0.0),
        }
    }

    pub(crate) fn as_int(self) -> Option<i32> {
        match self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            Self::Float(value) => (!value.is_nan()).then(|| value.round_ties_even() as i32),
            Self::Id { number, .. } => number,
            Self::Text(_) | Self::Object(_) => None,
        }
    }

    pub(crate) fn as_float(self) -> Option<f32> {
        match self {
            Self::Float(value) => Some(value),
            _ => self.as_int().map(|value| value as f32),
        }
    }

    pub(crate) fn read_as(self, wanted: &Type) -> Option<ValueRef<'a>> {
        match (wanted, self) {
            (Type::Bool, _) => self.as_bool().map(ValueRef::Bool),
            (Type::Int, _) => self.as_int().map(ValueRef::Int),
            (Type::Float, _) => self.as_float().map(ValueRef::Float),
            (Type::Text, Self::Text(text) | Self::Id { text, .. }) => Some(ValueRef::Text(text)),
            (Type::Object, Self::Object(object)) => object.map(ValueRef::Object),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Payload::*;

    #[test]
    fn halves_round_to_even() {
        let read = [2.5, 3.5, -2.5, 2.6].map(|value| Float(value).as_int());
        assert_eq!(read, [Some(2), Some(4), Some(-2), Some(3)]);
        assert_eq!(Float(f32::NAN).as_int(), None);
    }

    #[test]
    fn other_types_convert_where_that_has_a_meaning() {
        assert_eq!(Bool(true).as_int(), Some(1));
        assert_eq!(Id { text: "Fire", number: Some(7) }.as_int(), Some(7));
        assert_eq!(Text("3").as_int(), None);
        assert_eq!(Float(0.25).as_bool(), Some(true));
        assert_eq!(Int(0).as_bool(), Some(false));
        assert_eq!(Object(None).as_bool(), Some(false));
    }
}
