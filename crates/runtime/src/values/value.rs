use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Vector;

/// A game's handle for one of its objects: an index, an entity's bits, an instance id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Object(pub u64);

impl Object {
    /// What a property of the game as a whole is read from, such as line of sight.
    pub const WORLD: Self = Self(u64::MAX);
}

/// A stat, mode, tag or other designer's name, as a number that is the same in every export.
///
/// ```
/// # use gatewright_runtime::Name;
/// const CHASE: Name = Name::new("Chase");
/// assert_ne!(CHASE, Name::new("chase"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(u64);

impl Name {
    /// The empty name, such as the mode of a creature that plays none.
    pub const NONE: Self = Self::new("");

    /// The 64-bit FNV-1a hash of the text.
    pub const fn new(text: &str) -> Self {
        Self(0xcbf2_9ce4_8422_2325).followed_by(text)
    }

    /// The name whose text is this one's with more at its end.
    pub(crate) const fn followed_by(self, text: &str) -> Self {
        let (bytes, mut hash) = (text.as_bytes(), self.0);
        let mut index = 0;
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }

    /// The name with this [hash](Name::bits).
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The hash itself.
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// The type of a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Bool,
    /// A 32-bit whole number.
    Int,
    /// A 32-bit float.
    Float,
    /// A string.
    Text,
    /// A [`Vector`].
    Vector,
    /// An [`Object`].
    Object,
    /// A [`Name`].
    Name,
    /// Any number of values of one of the other types.
    List(Box<Type>),
}

impl Type {
    pub(crate) fn item_type(&self) -> Option<&Self> {
        if let Self::List(item_type) = self { Some(item_type) } else { None }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::Text => "text",
            Self::Vector => "vector",
            Self::Object => "object",
            Self::Name => "name",
            Self::List(item) => return write!(f, "{item} list"),
        })
    }
}

/// A value that owns its data: what a variable holds and a trace records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants are those of `Type`")]
pub enum Value {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(String),
    Vector(Vector),
    Object(Option<Object>),
    Name(Name),
    List(Vec<Value>),
}

/// One borrowed value: a key handed to the host, or an item that it hands back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants are those of `Type`")]
pub enum ValueRef<'a> {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(&'a str),
    Vector(Vector),
    Object(Object),
    Name(Name),
}

impl Value {
    /// Borrows the value, unless it is a list or no object.
    #[inline]
    pub fn borrowed(&self) -> Option<ValueRef<'_>> {
        Some(match self {
            Self::Bool(value) => ValueRef::Bool(*value),
            Self::Int(value) => ValueRef::Int(*value),
            Self::Float(value) => ValueRef::Float(*value),
            Self::Text(value) => ValueRef::Text(value),
            Self::Vector(value) => ValueRef::Vector(*value),
            Self::Object(value) => ValueRef::Object((*value)?),
            Self::Name(value) => ValueRef::Name(*value),
            Self::List(_) => return None,
        })
    }

    /// The objects that it refers to.
    #[cfg(feature = "record")]
    pub(crate) fn objects(&self) -> impl Iterator<Item = Object> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        items.iter().filter_map(|item| if let Self::Object(object) = item { *object } else { None })
    }

    pub(crate) fn is(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (Self::Object(_), Type::Object) => true,
            (Self::List(items), Type::List(item_type)) => items.iter().all(|it| it.is(item_type)),
            _ => self.borrowed().is_some_and(|value| value.is(wanted)),
        }
    }

    /// The value as the wanted type, if it is one. An int is accepted for a float.
    pub(crate) fn converted(self, wanted: &Type) -> Option<Self> {
        match (self, wanted) {
            (Self::Int(value), Type::Float) => Some(Self::Float(value as f32)),
            (Self::Object(None), Type::Object) => Some(Self::Object(None)),
            (Self::List(items), Type::List(item_type)) => {
                let items = items.into_iter().map(|item| item.converted(item_type));
                items.collect::<Option<_>>().map(Self::List)
            }
            (value, wanted) => value.borrowed()?.is(wanted).then_some(value),
        }
    }
}

impl ValueRef<'_> {
    #[inline]
    pub(crate) fn is(self, wanted: &Type) -> bool {
        matches!(
            (self, wanted),
            (Self::Bool(_), Type::Bool)
                | (Self::Int(_), Type::Int)
                | (Self::Float(_), Type::Float)
                | (Self::Text(_), Type::Text)
                | (Self::Vector(_), Type::Vector)
                | (Self::Object(_), Type::Object)
                | (Self::Name(_), Type::Name)
        )
    }
}

impl From<ValueRef<'_>> for Value {
    #[inline]
    fn from(value: ValueRef<'_>) -> Self {
        match value {
            ValueRef::Bool(value) => value.into(),
            ValueRef::Int(value) => value.into(),
            ValueRef::Float(value) => value.into(),
            ValueRef::Text(value) => value.into(),
            ValueRef::Vector(value) => value.into(),
            ValueRef::Object(value) => value.into(),
            ValueRef::Name(value) => value.into(),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(
    bool => Bool, i32 => Int, f32 => Float, &str => Text, String => Text, Vector => Vector,
    Object => Object, Option<Object> => Object, Name => Name, Vec<Value> => List
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_the_published_fnv1a_hashes() {
        assert_eq!(Name::new("a").bits(), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(Name::new("foobar").bits(), 0x8594_4171_f739_67e8);
    }
}
