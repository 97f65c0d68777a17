use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use gatewright_bevy::runtime::Phase;
use gatewright_bevy::runtime::export::Method;
use gatewright_bevy::*;

use crate::rig::*;

const LISTENER: &str = r#"machines: [(name: "Ear", initial: "Idle", states: [
    (name: "Idle", transitions: [(to: "Alert", when: [(check: Test(Heard(Name("Noise"))))])]),
    (name: "Alert", initial: "Shout", states: [(name: "Shout", on_enter: [
        (step: Signal(name: Name("Help"), payload: Some(Payload(Int)))),
    ])]),
])]"#;

const TRAP: &str = r#"sequences: [(name: "Trap", clean_up: [(step: Log(Text("Reset")))], triggers: [
    (name: "Rumble", events: [(step: Wait(Float(0.5)))], end: [(check: Test(EventsEnded))]),
])]"#;

#[test]
fn a_machine_starts_on_its_first_tick_and_counts_time_from_the_next() {
    let mut app = running(&door("Shut"));
    let entity = app.spawn(Machines::new(["Door"]));
    assert_eq!(app.ticks(10), [entered("Open")]);
    assert_eq!(app.ticks(1), [exited("Open"), entered("Shut")]);
    assert_eq!(app.state(entity, "Door"), Some("Shut"));
}

#[test]
fn removing_despawning_or_disabling_a_parent_leaves_the_states() {
    let ways: [fn(&mut World, Entity); 4] = [
        |world, entity| _ = world.entity_mut(entity).remove::<Machines>(),
        |world, entity| _ = world.entity_mut(entity).insert(Machines::default()),
        |world, entity| _ = world.despawn(entity),
        |world, entity| _ = world.spawn(Disabled).add_child(entity),
    ];
    for stop in ways {
        let mut app = running(&door("Shut"));
        let entity = app.spawn(Machines::new(["Door"]));
        app.ticks(1);
        stop(app.world_mut(), entity);
        assert_eq!(app.ticks(20), [exited("Open")]);
    }
}

#[test]
fn inserting_again_goes_on_and_enabling_again_starts_afresh() {
    let mut app = running(&door("Shut"));
    let entity = app.spawn(Machines::new(["Door"]));
    app.ticks(11);
    app.world_mut().entity_mut(entity).insert(Machines::new(["Door", "Door"]));
    assert_eq!(app.ticks(1), []);
    app.world_mut().entity_mut(entity).insert(Disabled);
    assert_eq!(app.ticks(1), [exited("Shut")]);
    app.world_mut().entity_mut(entity).remove::<Disabled>();
    assert_eq!(app.ticks(1), [entered("Open")]);
}

#[test]
fn an_entity_from_before_the_plugin_runs() {
    let mut app = App::new();
    app.spawn(Machines::new(["Door"]));
    let assets =
        bevy_asset::AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() };
    app.add_plugins((TaskPoolPlugin::default(), bevy_time::TimePlugin, assets));
    app.add_plugins(GatewrightPlugin::default()).load(&door("Shut"));
    assert_eq!(app.ticks(1), [entered("Open")]);
}

#[test]
fn active_states_count_as_changed_only_when_a_state_has() {
    #[derive(Resource, Default)]
    struct Seen(usize);
    let count = |changed: Query<(), Changed<ActiveStates>>, mut seen: ResMut<Seen>| {
        seen.0 += changed.iter().count();
    };
    let mut app = running(&door("Shut"));
    app.init_resource::<Seen>().add_systems(PostUpdate, count).spawn(Machines::new(["Door"]));
    app.ticks(20);
    assert_eq!(app.world().resource::<Seen>().0, 2);
}

#[test]
fn signals_go_both_ways_with_their_payloads() {
    let mut app = running(LISTENER);
    let [near, far] = [(); 2].map(|()| app.spawn(Machines::new(["Ear"])));
    app.ticks(1);
    app.send(Signal::new("Noise").to(near).with_payload(7));
    app.ticks(1);
    let states = app.get::<ActiveStates>(near);
    assert!(states.is_in("Ear", "Alert") && states.is_in("Ear", "Alert/Shout"));
    assert!(!states.is_in("Ear", "Ale"));
    assert_eq!(app.state(far, "Ear"), Some("Idle"));
    assert_eq!(
        app.take::<SignalSent>(),
        [SignalSent(Signal::new("Help").sent_by(near).with_payload(7))]
    );
}

#[test]
fn a_signal_waits_out_a_pause() {
    #[derive(Resource)]
    struct Paused;
    let mut app = running(LISTENER);
    app.configure_sets(Update, GatewrightSystems.run_if(not(resource_exists::<Paused>)));
    app.spawn(Machines::new(["Ear"]));
    app.ticks(1);
    app.insert_resource(Paused).send(Signal::new("Noise"));
    assert_eq!(app.ticks(10), []);
    app.world_mut().remove_resource::<Paused>();
    assert!(app.ticks(1).contains(&entered("Alert")));
}

#[test]
fn ticks_can_follow_the_fixed_clock() {
    let mut app = waiting(GatewrightPlugin::default().in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_seconds(0.2)).load(&door("Shut"));
    app.spawn(Machines::new(["Door"]));
    // The first update takes no time, so the first fixed step is in the third.
    assert_eq!(app.ticks(2), []);
    assert_eq!(app.ticks(10), [entered("Open")]);
    assert_eq!(app.ticks(1), [exited("Open"), entered("Shut")]);
}

#[test]
fn a_sequence_runs_to_its_end() {
    let mut app = running(TRAP);
    let trap = app.spawn(Sequences::new(["Trap"]));
    assert_eq!(app.ticks(1), [], "the very first tick only starts machines");
    assert_eq!(app.ticks(5), [Happening::Enabled, Happening::Satisfied("Rumble".into())]);
    assert_eq!(
        app.ticks(1),
        [
            Happening::Completed("Rumble".into()),
            Happening::Ended(Ending::Succeeded),
            Happening::Disabled
        ]
    );
    assert_eq!(app.logic().sequence_status(trap, "Trap").map(|it| it.phase), Some(Phase::Ended));
}

#[test]
fn a_sequence_that_is_despawned_early_cleans_up() {
    let mut app = running(TRAP);
    let trap = app.spawn(Sequences::new(["Trap"]));
    app.ticks(2);
    app.world_mut().despawn(trap);
    assert_eq!(app.ticks(1), [Happening::Disabled, logged("Reset")]);
}

#[test]
fn a_watcher_answers_calls_of_the_game_and_of_actions() {
    let watcher = r#"watchers: [(name: "Hard", entry: (
        when: [(check: Test(Compare(Payload(Int), Greater, Int(10))))],
        then: [(step: Log(Text("Ouch")))],
    ))]"#;
    let call = r#"Call((callee: Watcher("Hard"), method: Evaluate, payload: Some(Int(3))))"#;
    let evaluated = |result| Happening::Evaluated { entry: String::new(), result };
    let mut app = running(&format!("{watcher}, {}", doing(&[call])));
    let dummy = app.spawn((Watchers::new(["Hard"]), Machines::new(["Main"])));
    assert_eq!(app.ticks(2), [entered("Busy"), evaluated(false)]);
    app.send(CallWatcher::new(dummy, "Hard", Method::Evaluate).with_payload(25));
    assert_eq!(app.ticks(1), [evaluated(true), logged("Ouch")]);
}

#[test]
fn a_checklist_moves_on_as_its_entries_pass() {
    let mut app = running(
        r#"checklists: [(name: "Tutorial", settings: (repeat: Some(Float(0.1))), entries: [
            (name: "Walk"), (name: "Jump", when: [(check: Test(Heard(Name("Jumped"))))]),
        ])]"#,
    );
    app.spawn(Checklists::new(["Tutorial"]));
    let evaluated = |entry: &str, result| Happening::Evaluated { entry: entry.into(), result };
    assert_eq!(app.ticks(3), [evaluated("Walk", true), evaluated("Jump", false)]);
}

#[test]
fn actions_act_on_the_dynamic_target() {
    let mut app = running(&doing(&[&format!("Set({HEALTH}, Float(1.0))")]));
    let victim = app.add_plugins(bind_health).spawn(Health(9.0));
    let owner = app.spawn((Health(9.0), Machines::new(["Main"]), DynamicTarget(victim)));
    app.ticks(2);
    assert_eq!([victim, owner].map(|it| app.get::<Health>(it).0), [1.0, 9.0]);
}

#[test]
fn active_states_that_the_game_replaces_are_filled_in_again() {
    let mut app = running(&door("Shut"));
    let entity = app.spawn(Machines::new(["Door"]));
    app.ticks(2);
    app.world_mut().entity_mut(entity).insert(ActiveStates::default());
    app.ticks(1);
    assert_eq!(app.state(entity, "Door"), Some("Open"));
}
