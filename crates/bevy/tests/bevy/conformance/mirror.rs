//! Keeps an entity for each mock.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use gatewright_bevy::runtime::{self, Host, Object, Value};
use gatewright_bevy::*;
use gatewright_sim::MockGame;

use super::bindings::Any;

/// Marks an entity that stands for a mock.
#[derive(Component)]
pub struct Mock(pub Object);

#[derive(Clone)]
pub struct Mirror(Arc<Mutex<Mocks>>);

pub struct Mocks {
    pub game: MockGame,
    entities: HashMap<Object, Entity>,
    objects: HashMap<Entity, Object>,
    pub tickets: HashMap<EffectId, u64>,
    /// Whether this tick has left an effect running whose time the mocks count.
    pub is_timing_an_effect: bool,
}

impl Mirror {
    pub fn new(game: MockGame) -> Self {
        let (entities, objects, tickets, is_timing_an_effect) = Default::default();
        Self(Arc::new(Mutex::new(Mocks { game, entities, objects, tickets, is_timing_an_effect })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Mocks> {
        self.0.lock().expect("no earlier panic")
    }

    /// Changes the mocks, and has the entities follow.
    pub fn change<T>(&self, world: &mut World, act: impl FnOnce(&mut MockGame) -> T) -> T {
        let mut mocks = self.lock();
        let result = act(&mut mocks.game);
        mocks.spawn_new(world);
        for (object, entity) in &mocks.entities {
            let (host, Ok(mut entity)) = (mocks.game.host(), world.get_entity_mut(*entity)) else {
                continue;
            };
            // Bevy is left to work out by itself that a child is off because of its parent.
            let has_active_parent =
                host.parent(*object).is_none_or(|it| host.is_active(it) == Some(true));
            match host.is_active(*object) {
                _ if !host.exists(*object) => entity.despawn(),
                Some(false) if has_active_parent => _ = entity.insert(Disabled),
                _ => _ = entity.remove::<Disabled>(),
            }
        }
        result
    }
}

impl Mocks {
    pub fn entity(&self, object: Object) -> Entity {
        self.entities[&object]
    }

    /// The stand-in for a named object that is not there means no mock.
    pub fn object(&self, entity: Entity) -> Object {
        self.objects.get(&entity).copied().unwrap_or(Object(0))
    }

    pub fn to_bevy(&self, value: &Value) -> Value {
        map_objects(value, &|it| self.entities.get(&it).map(|entity| Object(entity.to_bits())))
    }

    pub fn to_mocks(&self, value: &Value) -> Value {
        map_objects(value, &|it| Some(self.object(Entity::try_from_bits(it.0)?)))
    }

    fn spawn_new(&mut self, world: &mut World) {
        let new: Vec<_> =
            self.game.objects().filter(|it| !self.entities.contains_key(it)).collect();
        for object in &new {
            let entity = world.spawn(Mock(*object)).id();
            self.entities.insert(*object, entity);
            self.objects.insert(entity, *object);
        }
        new.into_iter()
            .for_each(|object| self.equip(object, world.entity_mut(self.entity(object))));
    }

    fn first_values(&self, object: Object) -> FirstValues {
        let mut values = FirstValues::default();
        for (name, value) in self.game.first_values_of(object) {
            values = values.variable(name, Any(self.to_bevy(&value)));
        }
        for (machine, name, value) in self.game.arguments_of(object) {
            values = values.argument(machine, name, Any(self.to_bevy(&value)));
        }
        values
    }

    fn equip(&self, object: Object, mut entity: EntityWorldMut) {
        let (game, name) = (&self.game, self.game.name(object));
        let names = |sort| game.assets_of(object).filter(move |it| it.0 == sort).map(|it| it.1);
        entity
            .insert((Name::new(name.to_owned()), DrawId(runtime::DrawId::of_mock(name, object.0))));
        entity.insert((Sequences::new(names(Sort::Sequence)), Machines::new(names(Sort::Machine))));
        entity
            .insert((Checklists::new(names(Sort::Checklist)), Watchers::new(names(Sort::Watcher))));
        entity.insert(self.first_values(object));
        if let Some(zone) = names(Sort::Zone).next() {
            entity.insert(Zone::new(zone));
        }
        if let Some(damageable) = names(Sort::Damageable).next() {
            entity.insert(Damageable::new(damageable));
        }
        if let Some(parent) = game.host().parent(object) {
            entity.insert(ChildOf(self.entity(parent)));
        }
        if let Some(target) = game.target_of(object) {
            entity.insert(DynamicTarget(self.entity(target)));
        }
    }
}

fn map_objects(value: &Value, map: &dyn Fn(Object) -> Option<Object>) -> Value {
    match value {
        Value::Object(object) => Value::Object(object.and_then(map)),
        Value::List(items) => Value::List(items.iter().map(|it| map_objects(it, map)).collect()),
        other => other.clone(),
    }
}
