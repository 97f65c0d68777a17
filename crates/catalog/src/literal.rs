use std::fmt;

use gatewright_runtime::export::Expr;
use gatewright_runtime::{Compare, Vector};
use ron::value::RawValue;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Type, file};

/// A constant as files write it. Its field's type says whether a text is a name or an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(String),
    Vector(Vector),
    List(Vec<Literal>),
}

impl Literal {
    /// The value that a field of this type has until it is given one.
    pub fn blank(value_type: &Type) -> Self {
        match value_type {
            Type::Bool => Self::Bool(false),
            Type::Int => Self::Int(0),
            Type::Float | Type::Any => Self::Float(0.0),
            Type::Vector => Self::Vector(Vector::ZERO),
            Type::List(_) => Self::List(Vec::new()),
            Type::Compare => Compare::Equal.name().into(),
            Type::Text
            | Type::Object
            | Type::Name(_)
            | Type::ConditionList
            | Type::Template
            | Type::Watcher
            | Type::Checklist
            | Type::Profile
            | Type::Reaction
            | Type::Machine
            | Type::State
            | Type::Sequence
            | Type::Trigger
            | Type::Variable(_) => "".into(),
        }
    }

    /// Reads one RON value, if it is a constant.
    ///
    /// It goes by the first character, because ron's own `Value` cannot tell a tuple from a list
    /// or from an enum variant.
    pub fn from_ron(raw: &RawValue) -> Option<Self> {
        let text = file::trimmed(raw.get_ron());
        match text.chars().next()? {
            '"' | 'r' => ron::from_str(text).ok().map(Self::Text),
            't' | 'f' => ron::from_str(text).ok().map(Self::Bool),
            '(' => ron::from_str(text).ok().map(Self::Vector),
            '[' => {
                let items: Vec<&RawValue> = ron::from_str(text).ok()?;
                let is_single = |item: &&RawValue| !file::trimmed(item.get_ron()).starts_with('[');
                let single = |item| Some(item).filter(is_single).and_then(Self::from_ron);
                items.into_iter().map(single).collect::<Option<_>>().map(Self::List)
            }
            _ if text.contains(['.', 'e', 'E']) && !text.contains('x') => {
                ron::from_str(text).ok().map(Self::Float)
            }
            _ => ron::from_str(text).ok().map(Self::Int),
        }
    }

    /// Reads a value of the wanted type as a person types it: `true`, `3`, `2,75`, `1, 0, 2`, `text`.
    pub fn from_typed(text: &str, wanted: &Type) -> Option<Self> {
        let trimmed = text.trim();
        let parts = || {
            let inner = trimmed.trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
            inner.split(',').map(str::trim).filter(|part| !part.is_empty())
        };
        let float = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite());
        match wanted {
            Type::Bool => trimmed.to_lowercase().parse().ok().map(Self::Bool),
            Type::Int => trimmed.parse().ok().map(Self::Int),
            Type::Float if may_group_thousands(trimmed) => None,
            Type::Float => float(&trimmed.replace(',', ".")).map(Self::Float),
            Type::Vector => {
                let parts: Vec<f32> = parts().map(float).collect::<Option<_>>()?;
                <[f32; 3]>::try_from(parts).ok().map(|parts| Self::Vector(parts.into()))
            }
            Type::List(item) => parts()
                .map(|part| Self::from_typed(part, item))
                .collect::<Option<_>>()
                .map(Self::List),
            _ => Some(text.into()),
        }
    }

    /// Whether it holds no NaN and no infinity, which files refuse.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Float(number) => number.is_finite(),
            Self::Vector(it) => [it.x, it.y, it.z].iter().all(|part| part.is_finite()),
            Self::List(items) => items.iter().all(Self::is_finite),
            Self::Bool(_) | Self::Int(_) | Self::Text(_) => true,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The value of an int or a float.
    pub fn as_number(&self) -> Option<f32> {
        match self {
            Self::Int(value) => Some(*value as f32),
            Self::Float(value) => Some(*value),
            _ => None,
        }
    }

    /// A list's items, or else the value alone.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// Whether it is an empty text or list.
    pub fn is_empty(&self) -> bool {
        self.as_text() == Some("") || self.items().is_empty()
    }

    /// The constant as an expression of the wanted type, if it is one. An int passes for a float.
    pub fn expression(&self, wanted: &Type) -> Option<Expr> {
        Some(match (self, wanted) {
            (Self::Bool(value), Type::Bool) => Expr::Bool(*value),
            (Self::Int(value), Type::Int) => Expr::Int(*value),
            (_, Type::Float) => Expr::Float(self.as_number()?),
            (Self::Vector(value), Type::Vector) => Expr::Vector(*value),
            (
                Self::Text(text),
                Type::Text
                | Type::ConditionList
                | Type::Watcher
                | Type::Checklist
                | Type::Profile
                | Type::Reaction
                | Type::Machine
                | Type::State
                | Type::Sequence
                | Type::Trigger,
            ) => Expr::Text(text.clone()),
            (Self::Text(text), Type::Compare) => {
                Expr::Text(Compare::from_name(text)?.name().into())
            }
            (Self::Text(text), Type::Name(_) | Type::Template) => Expr::Name(text.clone()),
            (Self::Text(name), Type::Variable(_)) => Expr::Variable(name.clone()),
            (Self::Text(text), Type::Object) if text.is_empty() => Expr::NoObject,
            (Self::Text(text), Type::Object) => Expr::Object(text.clone()),
            (Self::List(items), Type::List(item_type)) => {
                let items = items.iter().map(|item| item.expression(item_type));
                Expr::List(item_type.runtime(), items.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// Whether it can stand where the type is wanted.
    pub fn fits(&self, wanted: &Type) -> bool {
        self.expression(wanted).is_some()
    }

    /// The type that it has when nothing else says. A list has none.
    pub fn plain_type(&self) -> Option<Type> {
        Some(match self {
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::Text,
            Self::Vector(_) => Type::Vector,
            Self::List(_) => return None,
        })
    }
}

/// `1,500` is 1500 to some people and 1.5 to others.
fn may_group_thousands(number: &str) -> bool {
    number.trim_start_matches(['-', '+']).split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<bool> for Literal {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i32> for Literal {
    fn from(value: i32) -> Self {
        Self::Int(value)
    }
}

impl From<f32> for Literal {
    fn from(value: f32) -> Self {
        Self::Float(value)
    }
}

/// Shows the value as titles do: `20`, `Health`, `Boss, Flying`.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Vector(vector) => vector.fmt(f),
            Self::List(items) => {
                items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ").fmt(f)
            }
        }
    }
}

impl Serialize for Literal {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(to),
            Self::Int(value) => value.serialize(to),
            Self::Float(value) => value.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::Vector(vector) => vector.serialize(to),
            Self::List(items) => items.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_ron(<&RawValue>::deserialize(from)?).ok_or_else(|| {
            D::Error::custom(
                "expected true, false, a 32-bit number, \"text\", (x, y, z) or [a list]",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<Literal> {
        Literal::from_ron(RawValue::from_ron(text).unwrap())
    }

    #[test]
    fn ron_values_keep_their_shape() {
        assert_eq!(read("3"), Some(3.into()));
        assert_eq!(read("0x1e"), Some(30.into()));
        assert_eq!(read(" 3.0 /* metres */"), Some(3.0.into()));
        assert_eq!(read("(1, 2.5, 3)"), Some(Literal::Vector(Vector::new(1.0, 2.5, 3.0))));
        assert_eq!(read("[1, 2]"), Some(Literal::List(vec![1.into(), 2.into()])));
        for other in ["Less", "Turn(1, 2, 3)", "(1, 2)", "[[1]]", "3000000000", "'e'", "()"] {
            assert_eq!(read(other), None, "{other}");
        }
    }

    #[test]
    fn typed_values_follow_the_wanted_type() {
        assert_eq!(Literal::from_typed("2,75", &Type::Float), Some(2.75.into()));
        assert_eq!(Literal::from_typed("0,125", &Type::Float), Some(0.125.into()));
        assert_eq!(Literal::from_typed("1,500", &Type::Float), None);
        assert_eq!(Literal::from_typed("3", &Type::Text), Some("3".into()));
        assert_eq!(Literal::from_typed("2.5", &Type::Int), None);
        assert_eq!(Literal::from_typed("NaN", &Type::Float), None);
        assert_eq!(
            Literal::from_typed("(0, 1, 0)", &Type::Vector),
            Some(Literal::Vector(Vector::UP))
        );
    }
}
