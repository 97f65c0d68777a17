//! The yard as a Bevy app. Its vectors are `Extent`s, which keep Gatewright's axes.

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use gatewright_bevy::{
    ActiveExport, ActiveStates, BindExt, Effect, ExportAsset, Extent, GatewrightPlugin, Happening,
    LogicEvent, Machines, Outcome as Progress, Property,
};
use gatewright_runtime::{Export, Vector};

use crate::Outcome;
use crate::race::{Contender, Plot, timed};
use crate::yard::{self, TICK};

#[derive(Component, Clone)]
struct Body(yard::Body);

#[derive(Component, Clone)]
struct Route([Entity; 2]);

fn vector(Extent(extent): Extent) -> Vector {
    extent.to_array().into()
}

fn vector_property(name: &str, read: fn(&yard::Body) -> Vector) -> Property {
    Property::new(name, move |body: &Body| Extent(<[f32; 3]>::from(read(&body.0)).into()))
}

fn bind(app: &mut App) {
    let is_clear = |world: &World, (from, to): (Entity, Entity)| {
        let position = |entity| world.get::<Body>(entity).map(|body| body.0.position);
        Some(yard::is_clear(position(from)?, position(to)?))
    };
    let properties = [
        vector_property("Transform.position", |body| body.position),
        vector_property("Transform.rotation", |body| body.rotation)
            .writes(|body: &mut Body, to| body.0.rotation = vector(to)),
        vector_property("LocalVariables.vector[Last known]", |body| body.last_known)
            .writes(|body: &mut Body, to| body.0.last_known = vector(to)),
        Property::new("LocalVariables.float[Sight range]", |body: &Body| body.0.sight_range),
        Property::new("LocalVariables.bool[Crouched]", |body: &Body| body.0.is_crouched),
        Property::list("Route.waypoints", |route: &Route, ()| Some(&route.0[..])),
        Property::global("Sight.is_clear", is_clear),
    ];
    for property in properties {
        app.bind_property(property);
    }
    for name in ["move", "turn"] {
        app.handle_effect(name, |world, effect| match has_arrived(world, effect) {
            Some(true) => Progress::Done,
            Some(false) => Progress::Running,
            None => Progress::Refused,
        });
    }
}

fn has_arrived(world: &mut World, effect: &Effect) -> Option<bool> {
    let body = &mut world.get_mut::<Body>(effect.target?)?.0;
    let (to, speed) = (vector(effect.argument("to")?), effect.argument("speed")?);
    Some(match effect.argument("within") {
        Some(within) => body.walk(to, speed, within, effect.seconds),
        None => body.turn(to, speed, effect.seconds),
    })
}

pub struct InBevy {
    export: Export,
    app: App,
    /// The player, if there is a raid.
    raider: Option<Entity>,
    guards: Vec<Entity>,
    ticks: usize,
    events: u64,
}

impl InBevy {
    pub fn new(export: Export) -> Self {
        Self { export, app: App::new(), raider: None, guards: Vec::new(), ticks: 0, events: 0 }
    }

    fn update(&mut self) -> Outcome {
        if let Some(player) = self.raider {
            let player = self.app.world_mut().get_mut::<Body>(player);
            player.ok_or("the player is gone")?.0.raid(self.ticks);
        }
        self.ticks += 1;
        self.app.update();
        let mut events = self.app.world_mut().resource_mut::<Messages<LogicEvent>>();
        let counts =
            |it: &LogicEvent| matches!(it.what, Happening::Entered(_) | Happening::Debug { .. });
        self.events += events.drain().filter(counts).count() as u64;
        Ok(())
    }

    fn respawn_guards(&mut self) -> Outcome {
        let world = self.app.world_mut();
        for guard in &mut self.guards {
            let (body, route) =
                world.get(*guard).zip(world.get(*guard)).ok_or("a guard is gone")?;
            let parts = (Body::clone(body), Route::clone(route), Machines::new(["Guard"]));
            world.despawn(*guard);
            *guard = world.spawn(parts).id();
        }
        self.update()
    }
}

impl Contender for InBevy {
    fn start(&mut self, plot: Plot, guards: usize) -> Outcome {
        *self = Self::new(self.export.clone());
        let assets = AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() };
        let plugins = (TaskPoolPlugin::default(), TimePlugin, assets, GatewrightPlugin::default());
        bind(self.app.add_plugins(plugins));
        let world = self.app.world_mut();
        let export = ExportAsset::new(self.export.clone());
        let export = world.resource_mut::<Assets<ExportAsset>>().add(export);
        world.insert_resource(ActiveExport(export));
        world.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));

        let bodies = yard::bodies(guards).into_iter();
        let entities: Vec<_> = bodies.map(|body| world.spawn(Body(body)).id()).collect();
        for (index, guard) in entities[..guards].iter().enumerate() {
            let route = Route(yard::route(index, guards).map(|at| entities[at]));
            world.entity_mut(*guard).insert((route, Machines::new(["Guard"])));
        }
        let player = world.entity_mut(entities[3 * guards]).insert(Name::new("Player")).id();
        self.raider = (plot == Plot::Raid).then_some(player);
        self.guards = entities[..guards].to_vec();
        self.update()
    }

    fn tick(&mut self, count: usize) -> Outcome<Duration> {
        timed(count, || self.update())
    }

    fn replace_guards(&mut self, count: usize) -> Outcome<Duration> {
        timed(count, || self.respawn_guards())
    }

    fn checksum(&mut self) -> Outcome<u64> {
        let world = self.app.world();
        let guards = self.guards.iter().filter_map(|guard| {
            Some((&world.get::<Body>(*guard)?.0, world.get::<ActiveStates>(*guard)?.of("Guard")?))
        });
        Ok(yard::checksum(self.events, guards))
    }
}
