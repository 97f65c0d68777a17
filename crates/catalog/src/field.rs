use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::{Literal, Type};

/// A typed value that a designer sets: a field of a kind, or a property of a mock component.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    #[serde(rename = "type")]
    pub value_type: Type,
    /// What the editor calls it. By default, its name in sentence case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub default: Option<Literal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: String,
    /// What it means to leave a name, object or list empty, such as `any`. Without it, that is an
    /// error in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub empty: String,
    /// A vector of which only x and y are shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub planar: bool,
    /// It applies only while another field has this constant. Otherwise it has its default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Option<(String, Literal)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    #[serde(default, skip_serializing_if = "is_default")]
    pub help: String,
}

/// Where a field may take its value from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A constant, a variable, a parameter, a property or a formula.
    #[default]
    Any,
    /// A property of an object, and nothing else.
    Property,
    /// A constant, and nothing else.
    Constant,
    /// A formula, which a row writes as plain text.
    Formula,
}

impl Field {
    pub fn of_type(value_type: Type) -> Self {
        Self { value_type, ..Self::default() }
    }

    pub fn default_value(&self) -> Literal {
        self.default.clone().unwrap_or_else(|| Literal::blank(&self.value_type))
    }

    /// What the editor calls the field of this name.
    pub fn label_for(&self, name: &str) -> String {
        if self.label.is_empty() { sentence_case(name) } else { self.label.clone() }
    }

    /// Whether a row has to fill it in.
    pub fn is_required(&self) -> bool {
        self.empty.is_empty() && self.value_type != Type::Text
    }

    pub fn range(&self) -> std::ops::RangeInclusive<f32> {
        self.min.unwrap_or(f32::MIN)..=self.max.unwrap_or(f32::MAX)
    }
}

/// `Max value` for `max_value`.
pub fn sentence_case(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
