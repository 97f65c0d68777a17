use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::Expr;

/// The object that a row looks at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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
    /// Any other object. In it, [`Expr::Target`] is what [`Target::Dynamic`] would be.
    Value(Box<Expr>),
}

// An export that loads has only finite numbers, so equality is total.
impl Eq for Target {}

impl Hash for Target {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        if let Self::Local(name) | Self::Variable(name) = self {
            name.hash(state);
        }
    }
}

impl Target {
    /// The object as a term, in which [`Expr::Target`] is the target of the surroundings.
    #[doc(hidden)]
    pub fn term(&self) -> Expr {
        match self {
            Self::Dynamic => Expr::Target,
            Self::Local(name) => Expr::Object(name.clone()),
            Self::Owner => Expr::Owner,
            Self::Sender => Expr::Sender,
            Self::Variable(name) => Expr::Variable(name.clone()),
            Self::Value(term) => (**term).clone(),
        }
    }
}
