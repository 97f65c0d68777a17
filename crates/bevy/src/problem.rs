use std::fmt;

use bevy_ecs::prelude::*;
use gatewright_runtime::{LoadError, RestoreError};

use crate::{GoToState, Sort, VariableError};

/// Something that a programmer or designer has to mend. It is also logged.
#[derive(Message, Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file is missing or is not an export. The export that ran before goes on.
    #[error("{0}")]
    Unreadable(String),
    /// The export does not make sense. The one that ran before goes on.
    #[error("the export is refused: {0}")]
    Invalid(LoadError),
    /// The export needs what the app has not bound. The one that ran before goes on.
    #[error("the export is refused, as the app does not provide:{0}")]
    Unbound(Unbound),
    /// A saved game is damaged. What ran before goes on.
    #[error("the saved game is refused: {0}")]
    BadSave(RestoreError),
    /// No entity has these `Name`s. The export runs, and each is missing until one has.
    #[error("no entity is named {0:?} yet")]
    Unnamed(Vec<String>),
    /// Logic has often asked for the property with this signature, and no entity has had a value.
    #[error("{0} is bound, but has never had a value")]
    Unanswered(String),
    /// A component names what the export lacks. It starts once an export has it.
    #[error("{entity} runs the {sort} \"{name}\", which the export does not have")]
    NotInExport {
        /// The entity that has the component.
        entity: Entity,
        /// Which component it is.
        sort: Sort,
        /// The name in it.
        name: String,
    },
    /// One of an entity's [`FirstValues`](crate::FirstValues) does not fit the export. It is given
    /// once an export has a place for it.
    #[error("{entity} does not get its first value of \"{name}\": {error}")]
    BadFirstValue {
        /// The entity that has the component.
        entity: Entity,
        /// The object variable or parameter.
        name: String,
        /// What is wrong.
        error: VariableError,
    },
    /// A machine was sent to a state that it lacks, and has stayed where it was.
    #[error("{} cannot go to \"{}\", as the machine \"{}\" has no such state", .0.entity, .0.state, .0.machine)]
    NoSuchState(GoToState),
}

/// Everything that an export needs and the app lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unbound {
    /// Each property with its type, and what is wrong with its binding if it has one.
    pub properties: Vec<String>,
    /// Each effect with its parameters.
    pub effects: Vec<String>,
    /// The `Name`s that no entity has. They alone would not refuse the export.
    pub objects: Vec<String>,
}

impl fmt::Display for Unbound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.properties.iter().try_for_each(|it| write!(f, "\n  the property {it}"))?;
        self.effects.iter().try_for_each(|it| write!(f, "\n  the effect {it}"))?;
        self.objects.iter().try_for_each(|it| write!(f, "\n  an entity named {it:?}"))
    }
}

impl Problem {
    pub(crate) fn report(self, world: &mut World) {
        match self {
            Self::Unnamed(_) | Self::Unanswered(_) => log::warn!("{self}"),
            _ => log::error!("{self}"),
        }
        world.write_message(self);
    }
}
