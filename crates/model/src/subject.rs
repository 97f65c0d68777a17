//! What can be referred to.

use gatewright_catalog::SIGNAL_SET;

use crate::Sort;
use crate::machine::is_within;

/// What sort of thing a reference names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// A project or an object variable.
    Variable,
    List,
    /// An asset that objects run.
    Runnable(Sort),
    /// A state of this machine, by its path.
    State(String),
    /// A trigger of this sequence.
    Trigger(String),
    /// An entry of this checklist.
    Entry(String),
    /// A profile of this damageable.
    Profile(String),
    Reaction,
    Template,
    Scene,
    Scenario,
    /// A named object. Mocks of one name stand for the same object in every scene.
    Object,
    /// A signal, declared or not.
    Signal,
    /// A name of this set, which is not that of the signals. See [`Self::in_set`].
    Name(String),
    /// A set of names that one of the project's own packs declares.
    NameSet,
    /// A parameter of this list.
    Parameter(String),
    /// A parameter of this machine.
    MachineParameter(String),
    /// A kind, by its id.
    Kind,
    /// A field of the kind with this id.
    Field(String),
    /// A variant of the kind with this id.
    Check(String),
    Component,
    /// A property, table or column of this component.
    Member(String),
    /// A function of a pack.
    Function,
    /// What evaluates a list in the game, by its id.
    Owner,
}

impl Referent {
    /// What the names of a set are.
    pub fn in_set(set: &str) -> Self {
        if set == SIGNAL_SET { Self::Signal } else { Self::Name(set.to_owned()) }
    }

    /// The set that it is a name of.
    pub fn set(&self) -> Option<&str> {
        match self {
            Self::Signal => Some(SIGNAL_SET),
            Self::Name(set) => Some(set),
            _ => None,
        }
    }

    /// What it is, in lower case.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Variable => "variable",
            Self::List => "list",
            Self::Runnable(sort) => sort.noun(),
            Self::State(_) => "state",
            Self::Trigger(_) => "trigger",
            Self::Entry(_) => "entry",
            Self::Reaction => "reaction",
            Self::Profile(_) => "profile",
            Self::Template => "template",
            Self::Scene => "scene",
            Self::Scenario => "scenario",
            Self::Object => "object",
            Self::Signal => "signal",
            Self::Name(_) => "name",
            Self::NameSet => "set of names",
            Self::Parameter(_) | Self::MachineParameter(_) => "parameter",
            Self::Kind => "kind",
            Self::Check(_) => "check",
            Self::Field(_) => "field",
            Self::Component => "component",
            Self::Member(_) => "property",
            Self::Function => "function",
            Self::Owner => "owner",
        }
    }
}

/// One thing that can be referred to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub referent: Referent,
    pub name: String,
}

impl Subject {
    pub fn new(referent: Referent, name: impl Into<String>) -> Self {
        Self { referent, name: name.into() }
    }

    /// Whether a reference leads to it. To the mock scene, a kind that the game answers is a
    /// component of the same id.
    pub(crate) fn is_meant(&self, referent: &Referent, name: &str) -> bool {
        let is_answer = (&self.referent, referent) == (&Referent::Kind, &Referent::Component);
        match referent {
            // A path refers to each state on its way.
            Referent::State(_) => *referent == self.referent && is_within(name, &self.name),
            _ => (*referent == self.referent || is_answer) && name == self.name,
        }
    }

    /// What it is, in lower case.
    pub fn noun(&self) -> &'static str {
        self.referent.noun()
    }
}
