//! The components that say what an entity runs. The instances themselves are in [`crate::Logic`],
//! where they outlive a despawn for long enough to stop.

use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use gatewright_runtime::logic::Attached;
use gatewright_runtime::{self as runtime, Sort};

use crate::logic::active_states;
use crate::run::GameLogic;
use crate::values::entity;

pub(crate) enum Change {
    /// What an entity runs of one sort from now on.
    Runs {
        entity: Entity,
        sort: Sort,
        names: Vec<String>,
    },
    DrawId(Entity, DrawId),
    FirstValues(Entity),
    /// The entity has new [`ActiveStates`], which have to be filled in.
    States(Entity),
}

#[derive(Resource, Default)]
pub(crate) struct Changes {
    waiting: Vec<Change>,
    /// How many of those [`Changes::take_new`] has passed over.
    passed_over: usize,
}

impl Change {
    pub fn entity(&self) -> Entity {
        let (Self::Runs { entity, .. }
        | Self::DrawId(entity, _)
        | Self::FirstValues(entity)
        | Self::States(entity)) = self;
        *entity
    }

    fn to_present(world: &World, entity: Entity, sort: Sort) -> Self {
        let names = match sort {
            Sort::Watcher => world.get(entity).map(Watchers::to_names),
            Sort::Checklist => world.get(entity).map(Checklists::to_names),
            Sort::Machine => world.get(entity).map(Machines::to_names),
            Sort::Sequence => world.get(entity).map(Sequences::to_names),
            Sort::Zone => world.get(entity).map(Zone::to_names),
            Sort::Damageable => world.get(entity).map(Damageable::to_names),
        };
        Self::Runs { entity, sort, names: names.unwrap_or_default() }
    }
}

impl Changes {
    pub fn take(&mut self) -> Vec<Change> {
        std::mem::take(self).waiting
    }

    /// Takes those of new entities. It looks at each change once, as a tick may spawn many.
    pub fn take_new(&mut self, is_new: impl Fn(Entity) -> bool) -> Vec<Change> {
        let new = self.waiting.extract_if(self.passed_over.., |it| is_new(it.entity())).collect();
        self.passed_over = self.waiting.len();
        new
    }

    /// Replaces what waits with what the components now say, of its entities and of these.
    pub fn restate(world: &mut World, entities: impl Iterator<Item = Entity>) {
        let waiting = world.resource_mut::<Self>().take();
        let mut changes = Vec::new();
        for entity in entities.chain(waiting.iter().map(Change::entity)).collect::<EntityIndexSet>()
        {
            changes.extend(world.get(entity).map(|id| Change::DrawId(entity, *id)));
            changes.push(Change::FirstValues(entity));
            changes.extend(Sort::ALL.map(|sort| Change::to_present(world, entity, sort)));
        }
        world.resource_mut::<Self>().waiting = changes;
    }
}

trait Runs: Component {
    const SORT: Sort;
    fn to_names(&self) -> Vec<String>;
}

fn inserted<C: Runs>(world: DeferredWorld, context: HookContext) {
    let change = Change::to_present(&world, context.entity, C::SORT);
    note(world, change);
}

fn removed<C: Runs>(world: DeferredWorld, context: HookContext) {
    note(world, Change::Runs { entity: context.entity, sort: C::SORT, names: Vec::new() });
}

pub(crate) fn note(mut world: DeferredWorld, change: Change) {
    match world.get_resource_mut::<Changes>() {
        Some(mut changes) => changes.waiting.push(change),
        // The plugin has not been added yet.
        None => world.commands().queue(|world: &mut World| {
            world.get_resource_or_init::<Changes>().waiting.push(change);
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

/// What sets an entity's random draws apart. Without it, the entity itself does, which may be
/// another in each session.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = draw_id_inserted)]
pub struct DrawId(pub runtime::DrawId);

fn draw_id_inserted(world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(id) = world.get(entity).copied() {
        note(world, Change::DrawId(entity, id));
    }
}

/// The states that an entity's [`Machines`] are in. It counts as changed only when one of them has.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[component(on_insert = states_inserted)]
#[reflect(Component)]
pub struct ActiveStates(Vec<(String, String)>);

fn states_inserted(world: DeferredWorld, context: HookContext) {
    note(world, Change::States(context.entity));
}

impl ActiveStates {
    /// The path of a machine's innermost active state, such as `Chase/Run`. With regions, it is the
    /// last region's.
    pub fn of(&self, machine: &str) -> Option<&str> {
        self.all_of(machine).last()
    }

    /// The paths of all of a machine's active states: each before those inside it, and regions in
    /// their order.
    pub fn all_of<'a>(&'a self, machine: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(name, _)| name == machine).map(|(_, path)| path.as_str())
    }

    /// Whether a machine is in the state with this path, or in one inside it.
    pub fn is_in(&self, machine: &str, state: &str) -> bool {
        self.all_of(machine).any(|path| path == state)
    }

    pub(crate) fn show(world: &mut World, logic: &GameLogic, instance: Attached) {
        let (machine, paths) =
            (instance.name, || active_states(logic, instance.id).map(|it| it.path));
        if instance.sort == Sort::Machine
            && let Some(mut states) =
                entity(instance.object).and_then(|it| world.get_mut::<Self>(it))
            && !states.all_of(machine).eq(paths())
        {
            states.0.retain(|(name, _)| name != machine);
            states.0.extend(paths().map(|path| (machine.to_owned(), path.to_owned())));
        }
    }
}
