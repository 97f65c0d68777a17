//! Zones: who enters and exits, what each type does to a creature, and how a refusal is told.

use gatewright_model::scenario::ZoneMethod;
use gatewright_model::{Asset, Referent, Sort};
use gatewright_runtime::Vector;
use gatewright_runtime::export::{Part, Site};
use gatewright_sim::EventKind::{Activated, Blocked, Disabled, Failed, Log, ZoneEnter, ZoneExit};
use gatewright_sim::Play;

use crate::game::{Game, rename};
use crate::pit::{IN, OUT, Pit, WELCOME, with_zone};

const FOX_IN: &str = r#"Move("Fox", (0, 0, 0))"#;
const IS_OPEN: &str = r#"conditions: (rows: [(kind: "bool", with: {"a": (var: "Open")})])"#;

fn welcoming(fields: &str) -> Game {
    with_zone(&format!("{WELCOME}, {fields}"))
}

#[test]
fn refused_visitors_take_no_place() {
    let mut game = with_zone(r#"limit: 1, does: Stance(stance: "Sneak")"#);
    game.at(1, r#"Move("Fox", (0, 0, 0)), Move("Hare", (0, 0, 0)), Move("Crow", (0, 0, 0))"#);
    assert_eq!(game.at(2, IN).seen(Failed), ["1 Fox: Effect", "1 Hare: Effect", "1 Crow: Effect"]);
    assert_eq!(game.seen(Activated), ["2 Wolf"]);
    let status = game.play.zone_status("Pad").unwrap();
    assert_eq!(status.inside, ["Fox", "Hare", "Crow", "Wolf"]);
    assert_eq!(status.using, ["Wolf"]);
    assert_eq!(status.colliders, ["Fox", "Hare", "Crow", "Wolf", "Head"]);
}

#[test]
fn one_who_leaves_frees_a_place_within_the_tick() {
    let mut game = welcoming("limit: 1");
    game.at(1, FOX_IN).at(2, &format!(r#"{IN}, Move("Fox", (9, 0, 0))"#)).at(3, FOX_IN);
    assert_eq!(game.seen(Activated), ["1 Fox", "2 Wolf"]);
    assert_eq!(game.story().outcome, "Refused by Limit: 1 of 1 in use.");
}

#[test]
fn conditions_refuse_without_on_zone_failed_and_the_angle_with_it() {
    let failed = r#"on_failed: [(kind: "log", with: {"text": "Failed"})]"#;
    let mut game = welcoming(&format!("angle: 90, {IS_OPEN}, {failed}"));
    game.at(1, r#"Set("Open", false), Move("Wolf", (1, 0, -1))"#);
    assert_eq!((game.seen(Blocked), game.seen(Log)), (vec!["1 Wolf: Conditions".into()], vec![]));
    let list = game.story().lines.last().unwrap().list.as_ref().unwrap();
    assert_eq!(
        (&list.asset, list.site.part),
        (&Asset::runnable(Sort::Zone, "Pad"), Part::Conditions)
    );
    assert!(!list.trace.result);

    game.at(2, OUT).at(3, r#"Set("Open", true), Move("Wolf", (1, 0, -1))"#);
    assert_eq!([game.seen(Failed), game.seen(Log)], [["3 Wolf: Angle"], ["3 Failed"]]);
    let story = game.story();
    assert_eq!((story.number, story.tick, &*story.title), (2, 3, "Wolf enters Pad"));
    assert!(!story.succeeded && story.lines.last().unwrap().list.is_none());
    let lines = [
        "Skipped Layer: any",
        "Skipped Tags: any",
        "Skipped Bone: any",
        "Skipped Limit: none",
        "Passed Conditions: they pass",
        "Stopped Angle: bearing 135°, needs ≤ 45°",
    ];
    assert_eq!(game.lines(), lines);
}

#[test]
fn a_filter_is_told_once_for_a_creature_with_its_values() {
    let filters = [
        (r#"layers: ["Water"]"#, "Layer: on the layer Default, needs Water"),
        (r#"tags: ["Enemy"]"#, "Tags: not tagged Enemy"),
        (r#"bone_only: true, bone: "Tail""#, "Bone: the collider is \"Wolf\", needs Tail"),
    ];
    for (filter, why) in filters {
        let mut game = welcoming(filter);
        assert_eq!(game.at(1, IN).story().outcome, format!("Filtered out by {why}."));
        assert_eq!((game.story().number, game.seen(ZoneEnter)), (1, vec![]));
    }
    assert!(welcoming("weight: 0").at(1, IN).story().outcome.ends_with("at odds of 0."));
}

#[test]
fn a_creature_enters_with_its_first_collider_and_exits_with_its_last() {
    let mut game = welcoming("");
    // Its head is in, then only its body, then neither.
    game.at(1, r#"Move("Wolf", (0, 0, -3))"#).at(2, r#"Move("Wolf", (0, 0, 2))"#).at(3, OUT);
    assert_eq!([game.seen(ZoneEnter), game.seen(ZoneExit)], [["1 Wolf"], ["3 Wolf"]]);

    let mut game = welcoming("bone_only: true");
    game.at(1, r#"Move("Wolf", (0, 0, 2))"#).at(2, IN).at(3, r#"Move("Wolf", (0, 0, 2))"#);
    assert_eq!([game.seen(ZoneEnter), game.seen(ZoneExit)], [["2 Wolf"], ["3 Wolf"]]);
}

#[test]
fn a_collider_reaches_as_far_as_its_radius_unless_it_is_off() {
    let is_in = |at: &str, inputs: &str| {
        let mut game = welcoming("");
        !game.at(1, &format!(r#"Move("Crow", {at}), {inputs}"#)).seen(ZoneEnter).is_empty()
    };
    // The box ends at 2 m. Off its corner, 0.3 m each way is 0.42 m, and 0.4 m is 0.57 m.
    let places = ["(2.5, 0, 0)", "(2.6, 0, 0)", "(2.3, 0, 2.3)", "(2.4, 0, 2.4)"];
    assert_eq!(places.map(|at| is_in(at, "")), [true, false, true, false]);
    let sphere = r#"SetProperty("Pad", "Area.shape", [], "Sphere")"#;
    assert_eq!(places.map(|at| is_in(at, sphere)), [true, false, false, false]);
    assert!(!is_in("(0, 0, 0)", r#"SetProperty("Crow", "Collider.enabled", [], false)"#));
}

#[test]
fn a_box_turns_with_its_object_and_a_sphere_is_round() {
    let is_in = |setup: &str| {
        let mut game = welcoming("");
        !game.at(1, &format!(r#"Move("Fox", (1.9, 0, 1.9)), {setup}"#)).seen(ZoneEnter).is_empty()
    };
    let sphere = r#"SetProperty("Pad", "Area.shape", [], "Sphere")"#;
    assert_eq!(["", r#"Turn("Pad", 45)"#, sphere].map(is_in), [true, false, false]);
}

#[test]
fn a_visitor_exits_if_it_or_the_zone_goes() {
    let off = |object| format!(r#"SetProperty("{object}", "Object.active", [], false)"#);
    for input in [&off("Wolf"), &off("Pad"), r#"Remove("Wolf")"#, r#"Remove("Pad")"#] {
        let mut game = welcoming("");
        assert_eq!(game.at(1, IN).at(2, input).until(4).seen(ZoneExit), ["2 Wolf"], "{input}");
    }
    let mut game = welcoming("");
    game.at(1, IN).at(2, &off("Pad"));
    assert_eq!((game.play.zone_status("Pad"), game.animal("zone")), (None, String::new()));
    game.at(3, &off("Pad").replace("false", "true"));
    assert_eq!(game.seen(Activated), ["1 Wolf", "3 Wolf"]);
}

#[test]
fn one_that_the_zone_removes_still_exits_by_name() {
    let mut game = with_zone(r#"activation_reaction: [(kind: "remove")]"#);
    game.at(1, FOX_IN).until(3);
    assert_eq!([game.seen(Activated), game.seen(ZoneExit)], [["1 Fox"], ["2 Fox"]]);
}

#[test]
fn a_spawned_copy_has_its_zone() {
    let actions = r#"(kind: "spawn", with: {"template": "Cub"}, target: Local("Hare"))"#;
    let mut game = Pit { zone: WELCOME, actions, ..Pit::default() }.game();
    assert_eq!(game.until(2).story().title, "Hare enters Cub 1");
    assert!(game.play.damageable_status("Cub 1").is_some());
}

#[test]
fn a_manual_zone_waits_for_a_call_and_can_call_a_watcher() {
    let alarm = r#"(kind: "call_watcher", with: {"check": "Invoke Then", "watcher": "Alarm"})"#;
    let mut game = with_zone(&format!(
        "automatic: false, disable_after_use: true, disable_delay: 0.5, activation_reaction: [{alarm}]"
    ));
    assert_eq!(game.at(1, IN).story().outcome, "Wolf is inside, and it waits for a call.");
    game.events = game.play.call_zone("Pad", ZoneMethod::ActivateAll, None);
    assert_eq!([game.seen(Activated), game.seen(Log)], [["1 Wolf"], ["1 Alarm"]]);
    assert!((game.play.zone_status("Pad").unwrap().disables_in.unwrap() - 0.5).abs() < 1e-4);
    assert_eq!(game.until(9).seen(Disabled), ["6 Pad"]);
}

#[test]
fn a_mode_plays_for_as_long_as_its_status_says() {
    let last_tick = |status: &str| {
        let mut game = with_zone(&format!(
            r#"does: Mode(mode: "Attack", ability: 2, time: 0.5, status: {status})"#
        ));
        let input =
            |tick| [(1, IN), (15, OUT), (20, IN)].iter().find(|it| it.0 == tick).map(|it| it.1);
        (1..30)
            .take_while(|it| game.at(*it, input(*it).unwrap_or("")).animal("mode") == "Attack")
            .last()
    };
    let statuses = ["PlayOnce", "ForSeconds", "Charged", "Toggle", "Forever"];
    assert_eq!(statuses.map(last_tick), [10, 5, 14, 19, 29].map(Some));
}

#[test]
fn a_state_that_allows_an_exit_gives_way() {
    let mut game = with_zone(r#"does: State(state: "Jump", on_exit: AllowExit, status: 2)"#);
    assert_eq!([game.at(1, IN).animal("state"), game.animal("state_status")], ["Jump", "2"]);
    game.at(5, OUT).until(6);
    assert_eq!([game.animal("state"), game.animal("last_state")], ["Idle", "Jump"]);
}

#[test]
fn a_stance_lasts_until_the_exit() {
    let mut game = with_zone(r#"does: Stance(stance: "Sneak")"#);
    assert_eq!([game.at(1, IN).animal("stance"), game.animal("zone")], ["Sneak", "Pad"]);
    assert_eq!([game.at(2, OUT).animal("stance"), game.animal("zone")], ["Default", ""]);
}

#[test]
fn a_force_throws_a_creature_up_and_it_lands_where_it_left_the_ground() {
    let mut game = with_zone(
        "does: Force(force: 30, enter_acceleration: 0, limit: 15), reset_on_active: true",
    );
    game.at(1, IN).until(3);
    assert!((game.position("Head").y - 3.0).abs() < 1e-4 && game.animal("grounded") == "false");
    game.at(4, r#"Move("Pad", (50, 0, 0))"#).until(40);
    assert_eq!((game.position("Wolf"), game.animal("grounded")), (Vector::ZERO, "true".into()));
}

#[test]
fn without_air_control_a_thrown_creature_walks_on_only_once_it_has_landed() {
    let actions = r#"(kind: "move_to", with: {"check": "Point", "to": (100, 0, 0), "speed": 1})"#;
    let gone = |air_control: bool, tick| {
        let zone =
            &format!("does: Force(force: 8, enter_acceleration: 0, air_control: {air_control})");
        let mut game = Pit { zone, actions, ..Pit::default() }.game();
        game.at(1, IN).at(2, r#"Move("Pad", (-50, 0, 0))"#).until(tick).position("Wolf").x
    };
    assert!((gone(true, 5) - 0.5).abs() < 0.01);
    assert_eq!(gone(false, 5), 0.0);
    assert!(gone(false, 40) > 1.0);
}

#[test]
fn a_grounded_force_pushes_along_the_zones_up_until_the_drag_stops_it() {
    let mut game =
        with_zone("does: Force(force: 5, enter_acceleration: 0, exit_drag: 5, grounded: true)");
    game.at(1, &format!(r#"{IN}, SetProperty("Pad", "Transform.rotation", [], (90, 0, 0))"#));
    // It is first outside at 2.5 m, and then goes 0.25 m, 0.125 m and so on.
    let position = game.until(40).position("Wolf");
    assert!(position.distance(Vector::FORWARD * 3.0) < 0.01, "{position}");
    assert_eq!(game.animal("velocity"), Vector::ZERO.to_string());
}

#[test]
fn a_creature_that_refuses_says_why() {
    let refusals = [
        (r#"Mode(mode: "Attack")"#, "the animal lacks the mode"),
        (r#"State(state: "Jump")"#, "the animal lacks the state"),
        (r#"Stance(stance: "Sneak")"#, "the animal lacks the stance"),
        ("Force()", "the animal is asleep"),
        (r#"ReactionsOnly, activation_reaction: [(kind: "stop_mode")]"#, "the mode is not playing"),
        ("ReactionsOnly", "it has no Activation Reaction"),
    ];
    for (does, why) in refusals {
        let mut game = with_zone(&format!("does: {does}"));
        game.at(1, &format!(r#"{FOX_IN}, SetProperty("Fox", "Animal.sleep", [], true)"#));
        assert_eq!(game.story().outcome, format!("Failed: {why}."));
        assert_eq!(game.seen(Failed), ["1 Fox: Effect"]);
    }
}

#[test]
fn a_renamed_zone_keeps_its_visitors_and_a_deleted_one_lets_them_go() {
    let mut game = with_zone(r#"does: Stance(stance: "Sneak")"#);
    game.at(1, IN).edit(rename(Referent::Runnable(Sort::Zone), "Pad", "Grass"));
    game.edit(rename(Referent::Object, "Wolf", "Dog")).edit(rename(
        Referent::Object,
        "Dog",
        "Wolf",
    ));
    assert_eq!(game.until(3).play.zone_status("Pad").unwrap().using, ["Wolf"]);
    assert_eq!(game.story().assets, [Asset::runnable(Sort::Zone, "Grass")]);
    game.edit(|project, _| project.zones.clear()).until(5);
    assert_eq!([game.seen(ZoneEnter), game.seen(ZoneExit)], [["1 Wolf"], ["4 Wolf"]]);
    assert_eq!(game.animal("stance"), "Default");
}

#[test]
fn a_zone_that_changes_its_type_lets_go_of_its_visitors_first() {
    let mut game = welcoming(r#"does: Stance(stance: "Sneak")"#);
    game.at(1, IN).edit(|project, _| project.zone_mut("Pad").unwrap().does = Default::default());
    assert_eq!(game.until(3).seen(Activated), ["1 Wolf", "2 Wolf"]);
    assert_eq!(game.animal("stance"), "Default");
}

#[test]
fn at_rest_the_conditions_are_tried_on_the_nearest_creature_or_a_supposed_one() {
    let row = r#"(kind: "animal_mode", with: {"check": "Has Mode", "mode": "Dodge"})"#;
    let Game { project, catalog, compiled, .. } =
        with_zone(&format!("conditions: (rows: [{row}])"));
    let (export, zone) = (compiled.play_export(), &Asset::runnable(Sort::Zone, "Pad"));
    for object in [Some("Pad"), None] {
        let mut play =
            Play::at_rest_in(&export, &project, &catalog, Some("Pit"), zone, object).unwrap();
        for (supposed, visitor, result) in [(None, "Wolf", true), (Some("Fox"), "Fox", false)] {
            play.suppose(supposed, None);
            let watch = play.watch_asset(object.unwrap_or(""), zone).unwrap();
            let trace = watch.trace(&Site::new("", Part::Conditions)).unwrap();
            assert_eq!((watch.target(), trace.result), (Some(visitor), result));
        }
    }
}

#[test]
fn a_visitor_that_is_removed_as_it_enters_frees_its_place_for_the_next_at_once() {
    let mut game = with_zone(r#"limit: 1, activation_reaction: [(kind: "remove")]"#);
    game.at(1, r#"Move("Fox", (0, 0, 0)), Move("Hare", (0, 0, 0)), Move("Crow", (0, 0, 0))"#);
    assert_eq!(game.seen(Activated), ["1 Fox", "1 Hare", "1 Crow"]);
    assert!(["Fox", "Hare", "Crow"].iter().all(|it| !game.play.scene().objects.contains_key(*it)));
}
