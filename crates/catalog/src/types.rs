use std::fmt;

use gatewright_runtime as runtime;
use gatewright_runtime::export::Expr;
use serde::{Deserialize, Serialize};

/// The set of the names of signals.
pub const SIGNAL_SET: &str = "Signal";

/// The type of a field, property, variable or expression.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Bool,
    Int,
    #[default]
    Float,
    Text,
    Vector,
    Object,
    /// A name from the given set, such as `Name("Stat")`.
    Name(String),
    /// Any number of values of one of the types above.
    List(Box<Type>),
    /// One of the six comparisons. Only a field can have it, and only as a constant.
    Compare,
    /// A named condition list. Only a field called `list` can have it, and only as a constant.
    ConditionList,
    /// An object template. Only a field can have it, and only as a constant.
    Template,
    /// A watcher. Only a field can have it, and only as a constant.
    Watcher,
    /// A checklist. Only a field can have it, and only as a constant.
    Checklist,
    /// A profile of a damageable. Only a field can have it, and only as a constant.
    Profile,
    /// A named reaction. Only a field can have it, and only as a constant.
    Reaction,
    /// A machine. Only a field can have it, and only as a constant. The same goes for the next three.
    Machine,
    /// The path of a state, in the machine that another field names.
    State,
    Sequence,
    /// A trigger of the sequence that another field names.
    Trigger,
    /// The name of a variable of this type, for an action to change. Only a field can have it.
    Variable(Box<Type>),
    /// In an action's fields, the type of the variable or property that its row picks.
    Any,
}

impl Type {
    pub fn list_of(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// The type of a name from this set.
    pub fn name(set: &str) -> Self {
        Self::Name(set.to_owned())
    }

    /// The type of a signal's name.
    pub fn signal() -> Self {
        Self::name(SIGNAL_SET)
    }

    /// Whether variables, parameters and properties can have this type.
    pub fn is_value(&self) -> bool {
        match self {
            Self::Compare
            | Self::ConditionList
            | Self::Template
            | Self::Watcher
            | Self::Checklist
            | Self::Profile
            | Self::Reaction
            | Self::Machine
            | Self::State
            | Self::Sequence
            | Self::Trigger
            | Self::Variable(_)
            | Self::Any => false,
            Self::List(item) => item.is_value() && !matches!(**item, Self::List(_)),
            _ => true,
        }
    }

    /// Whether a value of type `given` can stand where this type is wanted.
    pub fn accepts(&self, given: &Self) -> bool {
        self == given || *self == Self::Any || (*self == Self::Float && *given == Self::Int)
    }

    /// The type of an exported variable or parameter, told by its first value. That of a name has
    /// no set.
    pub fn of_constant(constant: &Expr) -> Self {
        match constant {
            Expr::Bool(_) => Self::Bool,
            Expr::Int(_) => Self::Int,
            Expr::Float(_) => Self::Float,
            Expr::Text(_) => Self::Text,
            Expr::Vector(_) => Self::Vector,
            Expr::Name(_) => Self::name(""),
            Expr::List(item, _) => {
                let types =
                    [Self::Bool, Self::Int, Self::Float, Self::Text, Self::Vector, Self::name("")];
                Self::list_of(
                    types.into_iter().find(|it| it.runtime() == *item).unwrap_or(Self::Object),
                )
            }
            _ => Self::Object,
        }
    }

    /// For a part of an asset, the type of the field that names the asset.
    pub fn whole(&self) -> Option<Self> {
        match self {
            Self::State => Some(Self::Machine),
            Self::Trigger => Some(Self::Sequence),
            _ => None,
        }
    }

    /// The type itself, or that of a list's items.
    pub fn item(&self) -> &Self {
        if let Self::List(item) = self { item } else { self }
    }

    /// The type that expressions see in a field of this type.
    pub fn in_expressions(&self) -> &Self {
        if let Self::Variable(held) = self { held } else { self }
    }

    /// The same type, with `found` in place of [`Type::Any`].
    #[must_use]
    pub fn with_any_as(&self, found: &Self) -> Self {
        match self {
            Self::Any => found.clone(),
            Self::Variable(held) => Self::Variable(Box::new(held.with_any_as(found))),
            other => other.clone(),
        }
    }

    /// The set that a name, or each name of a list, comes from.
    pub fn name_set(&self) -> Option<&str> {
        if let Self::Name(set) = self.item() { Some(set) } else { None }
    }

    /// The set that the type names, however deep inside.
    pub fn name_set_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Name(set) => Some(set),
            Self::List(inner) | Self::Variable(inner) => inner.name_set_mut(),
            _ => None,
        }
    }

    /// The type as the runtime knows it.
    pub fn runtime(&self) -> runtime::Type {
        match self {
            Self::Bool => runtime::Type::Bool,
            Self::Int => runtime::Type::Int,
            Self::Float | Self::Any => runtime::Type::Float,
            Self::Variable(held) => held.runtime(),
            Self::Text
            | Self::Compare
            | Self::ConditionList
            | Self::Watcher
            | Self::Checklist
            | Self::Profile
            | Self::Machine
            | Self::State
            | Self::Sequence
            | Self::Trigger
            | Self::Reaction => runtime::Type::Text,
            Self::Vector => runtime::Type::Vector,
            Self::Object => runtime::Type::Object,
            Self::Name(_) | Self::Template => runtime::Type::Name,
            Self::List(item) => runtime::Type::List(Box::new(item.runtime())),
        }
    }

    /// The type's name after "a" or "an", for messages.
    pub fn with_article(&self) -> String {
        with_article(&self.to_string())
    }
}

/// A noun after "a" or "an".
pub fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(|letter: char| "aeiouAEIOU".contains(letter));
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(set) => write!(f, "{set} name"),
            Self::List(item) => write!(f, "list of {item}s"),
            Self::Compare => f.write_str("comparison"),
            Self::ConditionList => f.write_str("condition list"),
            Self::Template => f.write_str("template"),
            Self::Watcher => f.write_str("watcher"),
            Self::Checklist => f.write_str("checklist"),
            Self::Profile => f.write_str("profile"),
            Self::Reaction => f.write_str("reaction"),
            Self::Machine => f.write_str("machine"),
            Self::State => f.write_str("state"),
            Self::Sequence => f.write_str("sequence"),
            Self::Trigger => f.write_str("trigger"),
            Self::Variable(_) => f.write_str("variable"),
            Self::Any => f.write_str("value"),
            _ => self.runtime().fmt(f),
        }
    }
}
