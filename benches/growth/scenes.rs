//! Crowded scenes and long scenarios, for `test`.

use crate::crowd::{each, guards, spot};
use crate::projects::{Case, machine, project, scenario, scene};

const fn case(size: usize, name: &'static str, project: fn(usize) -> String) -> Case {
    Case { command: "test", size, name, project, has_errors: false }
}

pub const CASES: &[Case] = &[
    case(50, "stealth guards", |count| guards(count, 1)),
    case(50, "guards and walls", |count| guards(count, count)),
    case(50, "machines, a scenario for five", scenarios),
    case(500, "creatures and zones", creatures_and_zones),
    case(500, "creatures in one zone", |count| one_zone(count, "")),
    case(500, "creatures at a full zone", |count| one_zone(count, "limit: 100")),
    case(500, "creatures at a zone with a held row", |count| {
        one_zone(
            count,
            r#"conditions: (rows: [(kind: "after", with: {"seconds": 0.0}, held_for: 0.5)])"#,
        )
    }),
    case(500, "creatures turned away", |count| one_zone(count, r#"tags: ["Friend"]"#)),
    case(500, "creatures that are hit", hits),
    case(500, "objects removed at once", removals),
    case(40, "objects that spawn", spawns),
    case(500, "owners of items", items),
    case(500, "objects in one list", long_list),
    case(500, "objects with markers", markers),
    case(500, "objects with own machines", own_machines),
    case(500, "states in a chain", chain_of_states),
    case(500, "triggers that are expected", expected_triggers),
];

const CREATURE: &str =
    r#"components: {"Animal": (), "Stats": (tables: {"stats": {"Health": {}}})}"#;

fn door(number: usize) -> String {
    let wait =
        |to| format!(r#"(to: "{to}", when: (rows: [(kind: "after", with: {{"seconds": 0.05}})]))"#);
    let (to_open, to_shut) = (wait("Open"), wait("Shut"));
    format!(
        r#""Door {number}": (initial: "Shut", states: {{
            "Shut": (transitions: [{to_open}]), "Open": (transitions: [{to_shut}])}})"#
    )
}

/// Each scenario has a scene of its own, with one object.
fn scenarios(count: usize) -> String {
    let scenes = each(count / 5, |it| {
        format!(r#""Room {it}": (objects: {{"Door": (machines: ["Door {it}"])}})"#)
    });
    let scenarios = each(count / 5, |it| {
        let step = format!(r#"(1, ExpectState("Door", "Door {it}", "Shut"))"#);
        format!(r#""Test {it}": (scene: "Room {it}", ticks: 10, steps: [{step}])"#)
    });
    let doors = each(count, door);
    project(&format!("machines: {{{doors}}}, scenes: {{{scenes}}}, scenarios: {{{scenarios}}}"))
}

fn own_machines(count: usize) -> String {
    let objects = each(count, |it| format!(r#""Door {it}": (machines: ["Door {it}"])"#));
    let steps = each(count, |it| format!(r#"(3, ExpectEvent("Door {it}", Enter, "Open"))"#));
    let doors = each(count, door);
    project(&format!("machines: {{{doors}}}, {}{}", scene(&objects), scenario(20, &steps)))
}

fn chain_of_states(count: usize) -> String {
    let states = each(count, |it| {
        let wait = r#"(kind: "after", with: {"seconds": 0.01})"#;
        format!(
            r#""S{it}": (transitions: [(to: "S{}", when: (rows: [{wait}]))])"#,
            (it + 1) % count
        )
    });
    let steps = each(count, |it| format!(r#"({count}, ExpectNoEvent("Walker", Log, "S{it}"))"#))
        + &each(count, |it| format!(r#"({it}, ExpectEvent("Walker", Enter, "S{it}"))"#));
    let (scene, scenario) = (scene(r#""Walker": (machines: ["Chain"])"#), scenario(count, &steps));
    let machines = format!(r#"machines: {{"Chain": (initial: "S0", states: {{{states}}})}}"#);
    project(&format!("{machines}, {scene}{scenario}"))
}

fn expected_triggers(count: usize) -> String {
    let triggers = each(count, |it| format!(r#""T{}": (after: ["T{it}"])"#, it + 1));
    let steps =
        each(count, |it| format!(r#"(0, ExpectStage("Hero", "Quest", "T{it}", Unsatisfied))"#));
    let (scene, scenario) = (scene(r#""Hero": (sequences: ["Quest"])"#), scenario(5, &steps));
    project(&format!(
        r#"sequences: {{"Quest": (triggers: {{"T0": (), {triggers}}})}}, {scene}{scenario}"#
    ))
}

fn creatures(count: usize, fields: &str) -> String {
    each(count, |it| format!(r#""Creature {it}": ({}, {fields}{CREATURE})"#, spot(it, 0, 0)))
}

fn creatures_and_zones(count: usize) -> String {
    let zones = each(count, |it| {
        let place = spot(it, 0, 0);
        format!(r#""Zone {it}": ({place}, zones: ["Pad"], components: {{"Area": ()}})"#)
    });
    let (scene, scenario) = (scene(&(creatures(count, "") + &zones)), scenario(20, ""));
    project(&format!(r#"zones: {{"Pad": ()}}, {scene}{scenario}"#))
}

/// They all enter on one tick, and exit on another.
fn one_zone(count: usize, settings: &str) -> String {
    let area = r#""Area": (values: {"shape": "Sphere", "radius": 10000.0})"#;
    let zone = format!(r#""Zone": (zones: ["Pad"], components: {{{area}}})"#);
    let is_inside = !settings.contains("tags");
    let step = |it| format!(r#"(5, ExpectInside("Zone", "Creature {it}", {is_inside}))"#);
    let steps = each(count, step) + r#"(10, Move("Zone", (0.0, 50000.0, 0.0)))"#;
    let (scene, scenario) = (scene(&(creatures(count, "") + &zone)), scenario(10, &steps));
    let names = r#"names: {"Tag": {"Friend": ()}}"#;
    project(&format!(r#"{names}, zones: {{"Pad": ({settings})}}, {scene}{scenario}"#))
}

fn hits(count: usize) -> String {
    let steps = each(count, |it| format!(r#"(1, Hit((part: "Creature {it}", amount: 5.0)))"#));
    let (scene, scenario) =
        (scene(&creatures(count, r#"damageables: ["Body"], "#)), scenario(2, &steps));
    project(&format!(r#"damageables: {{"Body": ()}}, {scene}{scenario}"#))
}

/// Objects that run one machine, whose only state has these fields.
fn crowd(count: usize, state: &str, ticks: usize) -> String {
    let objects = each(count, |it| format!(r#""Imp {it}": (machines: ["Imp"])"#));
    let machine = machine("Imp", state);
    project(&format!("machines: {{{machine}}}, {}{}", scene(&objects), scenario(ticks, "")))
}

fn removals(count: usize) -> String {
    crowd(count, r#"actions: [(kind: "remove")]"#, 3)
}

fn markers(count: usize) -> String {
    let actions = r#"(kind: "show_message", with: {"text": "Hey", "seconds": 1.0}),
        (kind: "play_animation", with: {"animation": "Wave", "seconds": 0.05})"#;
    crowd(count, &format!("repeat: Forever, actions: [{actions}]"), 20)
}

/// Each nest spawns a copy on every other tick, which removes itself.
fn spawns(count: usize) -> String {
    let spawn =
        r#"(kind: "spawn", with: {"template": "Imp"}), (kind: "wait", with: {"seconds": 0.03})"#;
    let nest = machine("Nest", &format!("repeat: Forever, actions: [{spawn}]"));
    let imp = machine("Imp", r#"actions: [(kind: "remove")]"#);
    let objects = each(count, |it| format!(r#""Nest {it}": (machines: ["Nest"])"#));
    let (scene, scenario) = (scene(&objects), scenario(20, ""));
    let templates = r#"templates: {"Imp": (machines: ["Imp"])}"#;
    project(&format!("machines: {{{nest}, {imp}}}, {templates}, {scene}{scenario}"))
}

/// A machine that tests a row on every tick.
fn tester(row: &str) -> String {
    let action = format!(r#"(kind: "wait", with: {{"seconds": 0.0}}, when: (rows: [{row}]))"#);
    format!("machines: {{{}}},", machine("Test", &format!("repeat: Forever, actions: [{action}]")))
}

fn items(count: usize) -> String {
    let objects = each(count, |it| {
        format!(
            r#""Owner {it}": (machines: ["Test"], components: {{"ItemManager": ()}}),
            "Sword {it}": (parent: "Owner {it}", components: {{"Item": (values: {{"user": "Owner {it}"}})}})"#
        )
    });
    project(&(tester(r#"(kind: "manager_holstered")"#) + &scene(&objects) + &scenario(5, "")))
}

fn long_list(count: usize) -> String {
    let names = each(count, |it| format!(r#""Post {it}""#));
    let route = format!(r#""Route": (values: {{"waypoints": [{names}]}})"#);
    let objects = each(count, |it| format!(r#""Post {it}": ()"#))
        + &format!(r#""Walker": (machines: ["Test"], components: {{{route}}})"#);
    let row =
        r#"(kind: "all_in_set", with: {"set": (property: "Route.waypoints"), "list": "Any"})"#;
    let lists = r#"lists: {"Any": ()},"#;
    project(&format!("{lists}{}{}{}", tester(row), scene(&objects), scenario(5, "")))
}
