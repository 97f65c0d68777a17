use std::fmt;

use gatewright_catalog::{Field, Literal, Source, file};
use ron::value::RawValue;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What a field of a row holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Constant(Literal),
    /// `(var: "Alarm")`
    Variable(String),
    /// `(var: "Ammo", of: "Player")`
    VariableOf(String, Box<Operand>),
    /// `(formula: "Price * Count")`
    Formula(String),
    /// `(param: "Range")`
    Parameter(String),
    /// `(role: Self)`
    Role(Role),
    /// `(property: "Stats.value", keys: ["Health"], of: "Player")`
    Property(Box<PropertyRead>),
    /// Valid RON that is none of the above. It is kept as written, so that saving loses nothing.
    Unreadable(String),
}

/// Something that is known only when a list runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// The object that runs the list.
    #[serde(rename = "Self")]
    Owner,
    DynamicTarget,
    /// The object that sent the signal.
    Sender,
    /// What came with the signal, or with the evaluation. It need not be an object.
    Payload,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Owner, Self::DynamicTarget, Self::Sender, Self::Payload];

    pub fn label(self) -> &'static str {
        match self {
            Self::Owner => "Self",
            Self::DynamicTarget => "Dynamic Target",
            Self::Sender => "Sender",
            Self::Payload => "Payload",
        }
    }
}

/// A property of an object, as a field's value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropertyRead {
    /// The component and property, as in `Stats.value`.
    pub property: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Operand>,
    /// The object, if it is not the row's target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<Operand>,
}

/// The forms that are neither a constant nor a property.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Reference {
    #[serde(skip_serializing_if = "Option::is_none")]
    var: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    param: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    of: Option<Operand>,
}

impl Operand {
    /// What a new row has in this field.
    pub fn default_for(field: &Field) -> Self {
        match field.source {
            Source::Property => Self::Property(Box::default()),
            Source::Formula => "".into(),
            _ => Self::Constant(field.default_value()),
        }
    }

    pub fn constant(&self) -> Option<&Literal> {
        if let Self::Constant(constant) = self { Some(constant) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        self.constant()?.as_text()
    }

    /// The text of its formula, if it is one in this field.
    pub fn formula(&self, field: &Field) -> Option<&str> {
        match self {
            Self::Formula(text) => Some(text),
            _ => self.text().filter(|_| field.source == Source::Formula),
        }
    }

    /// The name of the variable that it picks or reads.
    pub fn variable_name(&self) -> Option<&str> {
        match self {
            Self::Variable(name) | Self::VariableOf(name, _) => Some(name),
            _ => self.text(),
        }
    }

    pub(crate) fn from_ron(raw: &RawValue) -> Self {
        let text = file::trimmed(raw.get_ron());
        let reference = || {
            let Reference { var, param, role, formula, of } = file::parse(text).ok()?;
            Some(match (var, param, role, formula, of) {
                (Some(name), None, None, None, None) => Self::Variable(name),
                (Some(name), None, None, None, Some(of)) => Self::VariableOf(name, Box::new(of)),
                (None, Some(name), None, None, None) => Self::Parameter(name),
                (None, None, Some(role), None, None) => Self::Role(role),
                (None, None, None, Some(text), None) => Self::Formula(text),
                _ => return None,
            })
        };
        Literal::from_ron(raw)
            .map(Self::Constant)
            .or_else(reference)
            .or_else(|| file::parse(text).ok().map(Self::Property))
            .unwrap_or_else(|| Self::Unreadable(text.to_owned()))
    }
}

impl<T: Into<Literal>> From<T> for Operand {
    fn from(constant: T) -> Self {
        Self::Constant(constant.into())
    }
}

/// Shows the operand as a row's name does.
impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(constant) => constant.fmt(f),
            Self::Variable(text) | Self::Parameter(text) | Self::Unreadable(text) => text.fmt(f),
            Self::Formula(text) => text.replace('`', "").fmt(f),
            Self::VariableOf(name, of) => write!(f, "{of}'s {name}"),
            Self::Role(role) => role.label().fmt(f),
            Self::Property(read) => {
                if let Some(of) = &read.of {
                    write!(f, "{of} ")?;
                }
                let keys: Vec<_> = read.keys.iter().map(Self::to_string).collect();
                let keys =
                    if keys.is_empty() { String::new() } else { format!("({})", keys.join(", ")) };
                write!(f, "{}{keys}", read.property)
            }
        }
    }
}

impl Serialize for Operand {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let none = Reference::default();
        match self {
            Self::Constant(constant) => constant.serialize(to),
            Self::Variable(name) => Reference { var: Some(name.clone()), ..none }.serialize(to),
            Self::Parameter(name) => Reference { param: Some(name.clone()), ..none }.serialize(to),
            Self::Role(role) => Reference { role: Some(*role), ..none }.serialize(to),
            Self::Formula(text) => Reference { formula: Some(text.clone()), ..none }.serialize(to),
            Self::VariableOf(name, of) => {
                Reference { var: Some(name.clone()), of: Some((**of).clone()), ..none }
                    .serialize(to)
            }
            Self::Property(read) => read.serialize(to),
            Self::Unreadable(text) => {
                RawValue::from_ron(text).map_err(S::Error::custom)?.serialize(to)
            }
        }
    }
}

impl<'de> Deserialize<'de> for Operand {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(from).map(Self::from_ron)
    }
}
