//! Plays two minutes in the stealth guard's courtyard without a window, and prints what happens.
//!
//! ```sh
//! gatewright export projects/stealth-guard.ron -o target/stealth-guard.export.ron
//! cargo run -p gatewright-bevy --example stealth_guard -- target/stealth-guard.export.ron
//! ```
//!
//! With `--link` after the export it plays on in real time, for the editor to debug.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_math::Dir3;
use bevy_math::bounding::{Aabb3d, IntersectsVolume, RayCast3d};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use gatewright_bevy::*;

#[derive(Component)]
struct Route(Vec<Entity>);

/// It stands in for the game's physics.
#[derive(Resource)]
struct Walls([Aabb3d; 2]);

fn bind(app: &mut App) {
    app.bind_property(Property::list("Route.waypoints", |it: &Route, ()| Some(&it.0)))
        .bind_property(Property::global("Sight.is_clear", is_sight_clear));
}

fn is_sight_clear(world: &World, (from, to): (Entity, Entity)) -> Option<bool> {
    let from = world_transform(world, from)?.translation;
    let way = world_transform(world, to)?.translation - from;
    let Ok((direction, length)) = Dir3::new_and_length(way) else { return Some(true) };
    let ray = RayCast3d::new(from, direction, length);
    Some(!world.resource::<Walls>().0.iter().any(|wall| ray.intersects(wall)))
}

const WAYPOINTS: [(&str, f32, f32); 9] = [
    ("Gate", 6.0, 6.0),
    ("Stables", -6.0, 6.0),
    ("Well", -10.0, 2.0),
    ("Tower", -10.0, -6.0),
    ("Cart", 4.0, -6.0),
    ("Barracks", -4.0, -6.0),
    ("Crates", 2.0, 4.0),
    ("Ditch", 19.0, -16.0),
    ("Hideout", 10.0, -17.0),
];

/// Each starts at the end of its route.
const GUARDS: [(&str, f32, [&str; 2]); 3] = [
    ("Gate guard", 10.0, ["Gate", "Stables"]),
    ("Tower guard", 14.0, ["Well", "Tower"]),
    ("Yard guard", 6.0, ["Cart", "Barracks"]),
];

fn spawn_courtyard(mut commands: Commands) {
    commands.insert_resource(Walls([
        Aabb3d::new([0.0, 0.0, -1.0], [5.0, 1.5, 0.25]),
        Aabb3d::new([11.0, 0.0, -14.0], [5.0, 1.0, 0.5]),
    ]));
    let waypoints = HashMap::from(WAYPOINTS.map(|(name, x, z)| {
        let place = Transform::from_xyz(x, 0.0, z);
        (name, (commands.spawn(place).id(), place))
    }));
    let route = |names: &[&str]| Route(names.iter().map(|name| waypoints[name].0).collect());

    for (name, sight_range, [first, last]) in GUARDS {
        commands.spawn((
            Name::new(name),
            waypoints[last].1.looking_at(waypoints[first].1.translation, Dir3::Y),
            FirstValues::default().variable("Sight range", sight_range),
            route(&[first, last]),
            Machines::new(["Guard"]),
        ));
    }
    commands.spawn((
        // The export finds the player by this name.
        Name::new("Player"),
        waypoints["Ditch"].1,
        route(&["Ditch", "Crates", "Ditch", "Hideout"]),
        Machines::new(["Intruder"]),
    ));
}

fn narrate(mut events: MessageReader<LogicEvent>, names: Query<&Name>, time: Res<Time>) {
    for event in events.read() {
        let (Ok(name), seconds) = (names.get(event.entity), time.elapsed_secs()) else { continue };
        match &event.what {
            Happening::Entered(state) => println!("{seconds:5.1} s  {name} enters {state}"),
            Happening::Log(text) => println!("{seconds:5.1} s  {name}: {text}"),
            _ => {}
        }
    }
}

/// Loads the export and starts the machines. From then on, each update is a tenth of a second.
pub fn start(app: &mut App, export: &Path) -> Result<(), Box<dyn Error>> {
    let export = std::path::absolute(export)?;
    let (folder, file) = export.parent().zip(export.file_name()).ok_or("that is no file")?;
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        AssetPlugin {
            file_path: folder.display().to_string(),
            watch_for_changes_override: Some(false),
            ..AssetPlugin::default()
        },
        GatewrightPlugin::new(Path::new(file).to_owned()),
        bind,
    ))
    .add_systems(Startup, spawn_courtyard)
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));

    while !app.world().resource::<Logic>().is_ready() {
        app.update();
        if let Some(problem) = app.world_mut().resource_mut::<Messages<Problem>>().drain().next() {
            return Err(problem.to_string().into());
        }
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    Ok(())
}

fn main() -> AppExit {
    let mut app = App::new();
    app.add_systems(Update, narrate.after(GatewrightSystems));
    let path = std::env::args_os().nth(1).ok_or_else(|| "name an export to run".into());
    if let Err(cause) = path.and_then(|path| start(&mut app, path.as_ref())) {
        eprintln!("{cause}");
        return AppExit::error();
    }
    let mut rest = std::env::args().skip(2);
    if rest.next().as_deref() != Some("--link") {
        (0..1200).for_each(|_| app.update());
    } else if let Err(cause) = play_for_the_editor(&mut app, &rest.next().unwrap_or_default()) {
        eprintln!("{cause}");
        return AppExit::error();
    }
    AppExit::Success
}

/// Without a port, it dials the editor's default one.
fn play_for_the_editor(app: &mut App, port: &str) -> Result<(), Box<dyn Error>> {
    const FRAME: Duration = Duration::from_nanos(16_666_667);
    app.world_mut().resource_mut::<Logic>().link("Bevy guard", LinkAddress::new(port, "")?)?;
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    loop {
        app.update();
        std::thread::sleep(FRAME);
    }
}
