//! What the plugin adds to the runtime's tick: messages that come late, and reports.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use gatewright_bevy::*;

use crate::rig::*;

#[derive(Message)]
struct Spawn(Entity);

#[test]
fn a_sequence_that_the_game_inserts_for_a_spawn_counts_from_the_tick_of_the_spawn() {
    let fuse = r#"sequences: [(name: "Fuse", triggers: [
        (name: "Burn", events: [(step: Wait(Float(0.3)))], end: [(check: Test(EventsEnded))]),
    ])]"#;
    let mut app = running(&format!("{fuse}, {}", doing(&[r#"Effect((name: "spawn"))"#])));
    let fill_in = |mut spawns: MessageReader<Spawn>, mut commands: Commands| {
        for Spawn(entity) in spawns.read() {
            commands.entity(*entity).insert(Sequences::new(["Fuse"]));
        }
    };
    app.bind_spawn("spawn", |_, entity| Some(Spawn(entity)));
    app.add_systems(Update, fill_in.after(GatewrightSystems)).spawn(Machines::new(["Main"]));
    // The machine starts on the first tick and spawns on the second. Three more burn the fuse.
    let burnt = Happening::Completed("Burn".into());
    assert!(!app.ticks(4).contains(&burnt));
    assert!(app.ticks(1).contains(&burnt));
}

#[test]
fn a_property_that_no_entity_has_is_reported_once() {
    let row = format!("(check: Test(Compare({HEALTH}, Less, Float(1.0))))");
    let mut app = running(&format!(r#"lists: [(name: "Dead", rows: [{row}])]"#));
    bind_health(&mut app);
    let ghost = app.spawn(());
    let mut problems = Vec::new();
    for _ in 0..100 {
        app.ticks(1);
        problems.extend(app.problems());
        assert_eq!(Conditions::new(app.world()).passes("Dead", ghost), Ok(false));
    }
    assert_eq!(problems, ["Stats.value[Health] is bound, but has never had a value"]);
}

#[test]
fn a_component_that_is_removed_and_inserted_in_one_frame_starts_over() {
    let mut app = running(&door("Shut"));
    let entity = app.spawn(Machines::new(["Door"]));
    app.ticks(11);
    app.world_mut().entity_mut(entity).remove::<Machines>().insert(Machines::new(["Door"]));
    assert_eq!(app.ticks(1), [exited("Shut"), entered("Open")]);
}

#[test]
fn debug_rows_stay_off_from_before_the_load_until_they_are_switched_on() {
    let row = format!(
        r#"(title: "Dead", debug: true, check: Test(Compare({HEALTH}, Less, Float(1.0))))"#
    );
    let fields = format!(
        r#"machines: [(name: "Main", initial: "Alive", states: [
            (name: "Alive", transitions: [(to: "Dead", when: [{row}])]),
            (name: "Dead"),
        ])]"#
    );
    let mut app = running(&fields);
    bind_health(&mut app);
    app.logic().set_debug(false);
    app.spawn((Health(5.0), Machines::new(["Main"])));
    assert_eq!(app.ticks(3), [entered("Alive")]);
    app.load(&fields);
    assert_eq!(app.ticks(3), []);
    app.logic().set_debug(true);
    assert_eq!(app.ticks(1), [Happening::Debug { title: "Dead".into(), result: false }]);
}
