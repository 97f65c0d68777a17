//! The expectations that allow for some leeway, and playing a scenario with many seeds.

use std::ops::ControlFlow;

use gatewright_sim::{Playable, Seeds, Verdict};

use crate::game::{Game, Parts};

/// Enters Busy on the signal Go, and Idle on the signal Stop.
const MAIN: &str = r#"initial: "Idle", states: {
    "Idle": (transitions: [(to: "Busy", when: (rows: [(kind: "signal", with: {"name": "Go"})]))]),
    "Busy": (transitions: [(to: "Idle", when: (rows: [(kind: "signal", with: {"name": "Stop"})]))]),
}"#;

/// A scenario of 20 ticks with these steps.
pub fn trial(steps: &str) -> Game {
    let scenario = &format!("ticks: 20, steps: [{steps}]");
    Parts { main: MAIN, scenario, ..Parts::default() }.game().without_errors()
}

fn happened(steps: &str) -> Vec<String> {
    trial(steps).report().failures.into_iter().map(|it| it.happened).collect()
}

#[test]
fn an_event_with_a_deadline_passes_on_the_ticks_of_its_span_and_on_no_other() {
    for tick in 6..=14 {
        let steps =
            format!(r#"({tick}, Signal("Go")), (8, ExpectEventBy(12, "Hero", Enter, "Busy"))"#);
        let expected = match tick {
            ..8 => vec![format!("it happened too early, at tick {tick}")],
            8..=12 => vec![],
            _ => vec![format!("it happened too late, at tick {tick}")],
        };
        assert_eq!(happened(&steps), expected);
    }
    assert_eq!(happened(r#"(8, ExpectEventBy(12, "", Exit, ""))"#), ["it has not happened"]);
    // Of one before and one after, the nearer is told.
    let around = |before: u32, after: u32| {
        happened(&format!(
            r#"({before}, Signal("Go")), (7, Signal("Stop")), ({after}, Signal("Go")),
            (8, ExpectEventBy(12, "Hero", Enter, "Busy"))"#
        ))
    };
    assert_eq!(around(2, 15), ["it happened too late, at tick 15"]);
    assert_eq!(around(6, 15), ["it happened too early, at tick 6"]);
}

#[test]
fn an_order_takes_one_event_for_each_item_and_counts_within_a_tick() {
    let (idle, busy, exit) =
        (r#"("Hero", Enter, "Idle")"#, r#"("", Enter, "Busy")"#, r#"("Hero", Exit, "Idle")"#);
    let passes = |tick: u32, events: &[&str]| {
        let order = format!("({tick}, ExpectOrder([{}]))", events.join(", "));
        happened(&format!(r#"(2, Signal("Go")), (5, Signal("Stop")), {order}"#)).is_empty()
    };
    assert!(passes(5, &[idle, busy, idle]) && !passes(4, &[idle, busy, idle]));
    assert!(passes(9, &[idle, idle]) && !passes(9, &[busy, busy]));
    assert!(passes(9, &[exit, busy]) && !passes(9, &[busy, exit]));
    assert_eq!(
        happened(&format!(r#"(2, Signal("Go")), (9, ExpectOrder([{busy}, {idle}]))"#)),
        [r#"enter "Idle" from Hero last happened at tick 0, and not after enter "Busy" at tick 2"#]
    );
}

#[test]
fn always_and_never_look_at_every_tick_of_their_span_and_fail_once() {
    // Other is near on all ticks but 7 and 8.
    let failures = |step: &str| {
        let away = r#"(7, Move("Other", (0, 0, 9))), (9, Move("Other", (0, 0, 3)))"#;
        let report = trial(&format!("{away}, {step}")).report();
        assert_eq!(report.checked, 1);
        Vec::from_iter(report.failures.iter().map(|it| it.found_at))
    };
    assert_eq!(failures(r#"(0, ExpectAlways(6, "Near", "Hero"))"#), [0; 0]);
    assert_eq!(failures(r#"(9, ExpectAlways(20, "Near", "Hero"))"#), [0; 0]);
    assert_eq!(failures(r#"(0, ExpectAlways(7, "Near", "Hero"))"#), [7]);
    assert_eq!(failures(r#"(0, ExpectAlways(20, "Near", "Hero"))"#), [7]);
    assert_eq!(failures(r#"(7, ExpectNever(8, "Near", "Hero"))"#), [0; 0]);
    assert_eq!(failures(r#"(6, ExpectNever(8, "Near", "Hero"))"#), [6]);
    assert_eq!(failures(r#"(7, ExpectNever(20, "Near", "Hero"))"#), [9]);
}

#[test]
fn a_tolerance_includes_its_ends_and_is_a_distance_or_an_angle() {
    let place = |value, most| {
        format!(r#"ExpectPropertyNear("Other", "Transform.position", [], {value}, {most})"#)
    };
    let turn = |yaw, most| {
        format!(r#"ExpectPropertyNear("Hero", "Transform.rotation", [], (0, {yaw}, 0), {most})"#)
    };
    let near = |name, value, most| format!(r#"ExpectVariableNear("{name}", {value}, {most})"#);
    let cases = [
        (near("Speed", "1.7", 0.2), true),
        (near("Speed", "1.3", 0.2), true),
        (near("Speed", "1.71", 0.2), false),
        (near("Speed", "1.29", 0.2), false),
        (near("Speed", "1.5", 0.0), true),
        (near("Count", "2", 2.0), true),
        (near("Count", "-2", 1.9), false),
        (place("(3, 4, 3)", 5.0), true),
        (place("(3, 4, 3)", 4.9), false),
        (turn(355, 6), true),
        (turn(355, 4), false),
    ];
    for (step, passes) in cases {
        assert_eq!(happened(&format!("(1, {step})")).is_empty(), passes, "{step}");
    }
}

#[test]
fn the_seeds_that_fail_among_many_are_those_that_fail_alone() {
    let main = r#"initial: "Idle", states: {"Busy": (), "Idle": (transitions: [(to: "Busy", when: (rows: [
        (kind: "signal", with: {"name": "Go"}), (kind: "chance"),
    ]))])}"#;
    let game = |seed: u64| {
        let steps = r#"(1, Signal("Go")), (2, ExpectState("Hero", "Main", "Idle"))"#;
        let scenario = &format!("seed: {seed}, ticks: 2, steps: [{steps}]");
        Parts { main, scenario, ..Parts::default() }.game().without_errors()
    };
    let first = u64::MAX - 9;
    let seeds = (0..30).map(|offset| first.wrapping_add(offset));
    let alone: Vec<_> = seeds.filter(|seed| !game(*seed).report().failures.is_empty()).collect();
    assert!((1..30).contains(&alone.len()), "{alone:?}");

    let Game { project, catalog, compiled, .. } = game(first);
    let playable = Playable::new(&compiled.play_export(), &project, &catalog).unwrap();
    let seeds = Seeds { first: None, count: 30 };
    let verdict =
        Verdict::of(&playable, "Trial", seeds, None, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!((verdict.failed_seeds, verdict.failures.len()), (alone, 1));
}
