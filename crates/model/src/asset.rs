use crate::{Referent, Sort, Subject};

/// A top-level part of a project.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Asset {
    /// Its list of packs.
    Packs,
    /// Its export settings.
    Export,
    /// One of its own packs: [`OWN_PACK`](crate::OWN_PACK), or a pack file's entry.
    Pack(String),
    /// The names that it adds to this set.
    Names(String),
    Variable(String),
    List(String),
    /// Something that objects run.
    Runnable(Sort, String),
    Reaction(String),
    Template(String),
    Scene(String),
    Scenario(String),
}

impl Asset {
    pub fn runnable(sort: Sort, name: impl Into<String>) -> Self {
        Self::Runnable(sort, name.into())
    }

    /// Its sort, if objects run it.
    pub fn sort(&self) -> Option<Sort> {
        if let Self::Runnable(sort, _) = self { Some(*sort) } else { None }
    }

    /// Its bare name.
    pub fn name(&self) -> &str {
        self.noun_and_name().1
    }

    /// What it is, in lower case.
    pub fn noun(&self) -> &'static str {
        self.noun_and_name().0
    }

    /// The asset as something to refer to, if it can be.
    pub fn subject(&self) -> Option<Subject> {
        let referent = match self {
            Self::Variable(_) => Referent::Variable,
            Self::List(_) => Referent::List,
            Self::Runnable(sort, _) => Referent::Runnable(*sort),
            Self::Reaction(_) => Referent::Reaction,
            Self::Template(_) => Referent::Template,
            Self::Scene(_) => Referent::Scene,
            Self::Scenario(_) => Referent::Scenario,
            Self::Packs | Self::Export | Self::Pack(_) | Self::Names(_) => return None,
        };
        Some(Subject::new(referent, self.name()))
    }

    fn noun_and_name(&self) -> (&'static str, &str) {
        match self {
            Self::Packs => ("project", "packs"),
            Self::Export => ("project", "export"),
            Self::Pack(name) => ("pack", name),
            Self::Names(name) => ("names", name),
            Self::Variable(name) => ("variable", name),
            Self::List(name) => ("list", name),
            Self::Runnable(sort, name) => (sort.noun(), name),
            Self::Reaction(name) => ("reaction", name),
            Self::Template(name) => ("template", name),
            Self::Scene(name) => ("scene", name),
            Self::Scenario(name) => ("scenario", name),
        }
    }
}

impl Subject {
    /// The asset that it is, if it is one.
    pub fn asset(&self) -> Option<Asset> {
        let asset = match self.referent {
            Referent::Variable => Asset::Variable,
            Referent::List => Asset::List,
            Referent::Runnable(sort) => return Some(Asset::runnable(sort, &self.name)),
            Referent::Reaction => Asset::Reaction,
            Referent::Template => Asset::Template,
            Referent::Scene => Asset::Scene,
            Referent::Scenario => Asset::Scenario,
            Referent::State(_)
            | Referent::Trigger(_)
            | Referent::Entry(_)
            | Referent::Profile(_)
            | Referent::Object
            | Referent::Signal
            | Referent::Name(_)
            | Referent::NameSet
            | Referent::Parameter(_)
            | Referent::MachineParameter(_)
            | Referent::Kind
            | Referent::Field(_)
            | Referent::Check(_)
            | Referent::Component
            | Referent::Member(_)
            | Referent::Function
            | Referent::Owner => return None,
        };
        Some(asset(self.name.clone()))
    }
}
