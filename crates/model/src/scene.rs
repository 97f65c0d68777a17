use gatewright_catalog::Literal;
use gatewright_catalog::pack::Component;
use gatewright_runtime::Vector;
use serde::{Deserialize, Serialize};

use crate::{Hierarchy, Identity, Named};

/// Mock objects to try logic on.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    #[serde(skip)]
    pub identity: Identity,
    pub objects: Named<MockObject>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Scene {}

/// A stand-in for one of the game's objects. Its transform is in world space.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MockObject {
    #[serde(skip)]
    pub identity: Identity,
    /// The name of its parent, or nothing.
    pub parent: String,
    pub position: Vector,
    /// Euler angles in degrees.
    pub rotation: Vector,
    pub scale: Vector,
    /// One at most.
    pub zones: Vec<String>,
    /// One at most.
    pub damageables: Vec<String>,
    pub watchers: Vec<String>,
    pub checklists: Vec<String>,
    pub machines: Vec<String>,
    pub sequences: Vec<String>,
    /// The Dynamic Target of what it runs, if that is not itself.
    pub target: String,
    /// Its own first values of object variables.
    pub variables: Named<Literal>,
    /// By machine, its values for that one's parameters.
    pub arguments: Named<Named<Literal>>,
    pub components: Named<MockComponent>,
}

impl Default for MockObject {
    fn default() -> Self {
        Self::at(Vector::ZERO)
    }
}

impl MockObject {
    pub fn at(position: Vector) -> Self {
        Self {
            identity: Identity::default(),
            parent: String::new(),
            position,
            rotation: Vector::ZERO,
            scale: Vector::ONE,
            zones: Vec::new(),
            damageables: Vec::new(),
            watchers: Vec::new(),
            checklists: Vec::new(),
            machines: Vec::new(),
            sequences: Vec::new(),
            target: String::new(),
            variables: Named::default(),
            arguments: Named::default(),
            components: Named::default(),
        }
    }
}

/// A table's entries by key, each with those of its columns that were set.
pub type MockTable = Named<Named<Literal>>;

/// A component of a mock object. What it does not hold has the pack's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MockComponent {
    #[serde(skip_serializing_if = "gatewright_catalog::file::is_default")]
    pub values: Named<Literal>,
    #[serde(skip_serializing_if = "gatewright_catalog::file::is_default")]
    pub tables: Named<MockTable>,
}

impl MockComponent {
    /// The component as it is when newly added.
    pub fn new(declared: &Component) -> Self {
        let started = declared.tables.iter().filter(|(_, table)| !table.starts_with.is_empty());
        let tables = started.map(|(name, table)| {
            (name, table.starts_with.iter().map(|key| (key, Named::default())).collect())
        });
        Self { values: Named::default(), tables: tables.collect() }
    }

    /// An entry of a table, which is added if need be.
    pub fn entry(&mut self, table: &str, key: &str) -> &mut Named<Literal> {
        self.tables.entry(table.to_owned()).or_default().entry(key.to_owned()).or_default()
    }
}

impl Scene {
    /// The names of the object's parents, nearest first. A cycle ends once every object is passed.
    pub fn ancestors<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let parent = |name: &str| {
            let parent = &self.objects.get(name)?.parent;
            (!parent.is_empty() && self.objects.contains_key(parent)).then_some(parent.as_str())
        };
        std::iter::successors(parent(name), move |name| parent(name)).take(self.objects.len())
    }

    /// Whether `name` is `top` or lies below it.
    pub fn is_within(&self, name: &str, top: &str) -> bool {
        name == top || self.ancestors(name).any(|ancestor| ancestor == top)
    }

    /// Every object with its depth, each parent before its children. Objects in a cycle of parents
    /// count as top-level ones.
    pub fn outline(&self) -> Vec<(&str, usize)> {
        Hierarchy::of(self).outline()
    }
}
