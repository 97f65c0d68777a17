use gatewright_catalog::file;
use ron::value::RawValue;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Operand;

/// The object that a row or an action looks at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Target {
    /// The target of the group that the row is in, or else the one handed to its list.
    #[default]
    Dynamic,
    /// A named object.
    Local(String),
    /// The object that runs the list.
    #[serde(rename = "Self")]
    Owner,
    /// The object that sent the signal.
    Sender,
    /// The object that this variable holds.
    Variable(String),
    /// Any other object, which files write as a field's value: `(property: "Item.user")`.
    #[serde(skip)]
    Value(Operand),
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(operand) => operand.serialize(to),
            _ => Self::serialize(self, to),
        }
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Variant(#[serde(with = "Target")] Target);

        let raw = <&RawValue>::deserialize(from)?;
        let text = file::trimmed(raw.get_ron());
        if text.starts_with(['(', '"']) {
            let operand = Operand::from_ron(raw);
            let object = operand.text().map(|name| Self::Local(name.to_owned()));
            return Ok(object.unwrap_or(Self::Value(operand)));
        }
        file::parse(text).map(|Variant(it)| it).map_err(|error| D::Error::custom(error.cause))
    }
}
