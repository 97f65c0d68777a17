use crate::Type;

/// The type of a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Bool,
    Int,
    Float,
    Text,
    Vector,
    Object,
    Name,
}

impl Scalar {
    /// For a list, the type of its items.
    pub fn of(value_type: &Type) -> Self {
        match value_type {
            Type::Bool => Self::Bool,
            Type::Int => Self::Int,
            Type::Float => Self::Float,
            Type::Text => Self::Text,
            Type::Vector => Self::Vector,
            Type::Object => Self::Object,
            Type::Name => Self::Name,
            Type::List(item_type) => Self::of(item_type),
        }
    }

    #[inline]
    pub fn as_type(self) -> &'static Type {
        match self {
            Self::Bool => &Type::Bool,
            Self::Int => &Type::Int,
            Self::Float => &Type::Float,
            Self::Text => &Type::Text,
            Self::Vector => &Type::Vector,
            Self::Object => &Type::Object,
            Self::Name => &Type::Name,
        }
    }
}
