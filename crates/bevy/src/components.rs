//! The components that say what an entity runs. The instances themselves are in [`crate::Logic`],
//! where they outlive a despawn for long enough to stop.

use std::fmt;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// What an entity can run, in the order in which they take their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its component")]
pub enum Sort {
    Watcher,
    Checklist,
    Machine,
    Sequence,
    Zone,
    Damageable,
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What an entity runs of one sort from now on.
pub(crate) struct Change {
    pub entity: Entity,
    pub sort: Sort,
    pub names: Vec<String>,
}

#[derive(Resource, Default)]
pub(crate) struct Changes(pub Vec<Change>);

impl Change {
    fn to_present<C: Runs>(world: &World, entity: Entity) -> Self {
        let names = world.get::<C>(entity).map(C::to_names).unwrap_or_default();
        Self { entity, sort: C::SORT, names }
    }
}

impl Changes {
    /// Replaces what waits with what the components now say, of its entities and of these.
    pub fn restate(world: &mut World, entities: impl Iterator<Item = Entity>) {
        let waiting = std::mem::take(&mut world.resource_mut::<Self>().0);
        let sorts = [
            Change::to_present::<Watchers>,
            Change::to_present::<Checklists>,
            Change::to_present::<Machines>,
            Change::to_present::<Sequences>,
            Change::to_present::<Zone>,
            Change::to_present::<Damageable>,
        ];
        let entities = entities.chain(waiting.iter().map(|change| change.entity));
        let changes = entities.flat_map(|entity| sorts.map(|of| of(world, entity))).collect();
        world.resource_mut::<Self>().0 = changes;
    }
}

trait Runs: Component {
    const SORT: Sort;
    fn to_names(&self) -> Vec<String>;
}

fn inserted<C: Runs>(world: DeferredWorld, context: HookContext) {
    let change = Change::to_present::<C>(&world, context.entity);
    note(world, change);
}

fn removed<C: Runs>(world: DeferredWorld, context: HookContext) {
    note(world, Change { entity: context.entity, sort: C::SORT, names: Vec::new() });
}

fn note(mut world: DeferredWorld, change: Change) {
    match world.get_resource_mut::<Changes>() {
        Some(mut changes) => changes.0.push(change),
        // The plugin has not been added yet.
        None => world.commands().queue(|world: &mut World| {
            world.get_resource_or_init::<Changes>().0.push(change);
        }),
    }
}

macro_rules! runs_many {
    ($(#[$attribute:meta])* $component:ident, $sort:ident) => {
        #[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
        $(#[$attribute])*
        ///
        /// Inserting it again starts those that are new, stops those that are left out, and leaves
        /// the rest running. Removing it, despawning the entity, or `Disabled` on it or on a parent
        /// stops them all.
        #[component(immutable, on_insert = inserted::<$component>, on_remove = removed::<$component>)]
        #[reflect(Component)]
        pub struct $component(Vec<String>);

        impl $component {
            /// From their names in the export.
            pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self(names.into_iter().map(Into::into).collect())
            }

            /// Their names.
            pub fn names(&self) -> &[String] {
                &self.0
            }
        }

        impl Runs for $component {
            const SORT: Sort = Sort::$sort;
            fn to_names(&self) -> Vec<String> {
                self.0.clone()
            }
        }
    };
}

macro_rules! runs_one {
    ($(#[$attribute:meta])* $component:ident) => {
        $(#[$attribute])*
        #[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
        #[component(immutable, on_insert = inserted::<$component>, on_remove = removed::<$component>)]
        #[reflect(Component)]
        pub struct $component(String);

        impl $component {
            /// From its name in the export.
            pub fn new(name: impl Into<String>) -> Self {
                Self(name.into())
            }

            /// Its name.
            pub fn name(&self) -> &str {
                &self.0
            }
        }

        impl Runs for $component {
            const SORT: Sort = Sort::$component;
            fn to_names(&self) -> Vec<String> {
                vec![self.0.clone()]
            }
        }
    };
}

runs_many! {
    /// The state machines that an entity runs. One that stops leaves its states.
    #[require(ActiveStates)]
    Machines, Machine
}
runs_many! {
    /// The sequences that an entity runs. One that stops while it is enabled cleans up.
    Sequences, Sequence
}
runs_many! {
    /// The watchers that an entity runs. One that stops is disabled.
    Watchers, Watcher
}
runs_many! {
    /// The checklists that an entity runs. One that stops is disabled.
    Checklists, Checklist
}
runs_one! {
    /// An entity's zone, for which the game reports each [`Overlap`](crate::Overlap). Those inside
    /// exit when it is removed.
    Zone
}
runs_one! {
    /// An entity's damageable, for which the game reports each [`Hit`](crate::Hit).
    Damageable
}

/// The Dynamic Target of what an entity runs. Without it, that is the entity itself.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct DynamicTarget(#[entities] pub Entity);

/// The states that an entity's [`Machines`] are in. It counts as changed only when one of them has.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
pub struct ActiveStates(Vec<(String, String)>);

impl ActiveStates {
    /// The path of a machine's innermost active state, such as `Chase/Run`.
    pub fn of(&self, machine: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == machine).map(|(_, path)| path.as_str())
    }

    /// Whether a machine is in the state with this path, or in one inside it.
    pub fn is_in(&self, machine: &str, state: &str) -> bool {
        let rest = self.of(machine).and_then(|path| path.strip_prefix(state));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    pub(crate) fn show(world: &mut World, entity: Entity, machine: &str, path: Option<&str>) {
        if let Some(mut states) = world.get_mut::<Self>(entity)
            && states.of(machine) != path
        {
            states.0.retain(|(name, _)| name != machine);
            states.0.extend(path.map(|path| (machine.to_owned(), path.to_owned())));
        }
    }
}
