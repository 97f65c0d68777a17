//! The faults that state machines are known for, each with its right result.

use gatewright_sim::EventKind::{Enter, Log};

use crate::game::{Game, Parts, only};

const FLAG: &str = r#"kind: "bool", with: {"a": (var: "Flag"), "b": true}"#;
const WAIT: &str = r#"actions: [(kind: "wait", with: {"seconds": 1})]"#;

fn two_states(a: &str, b: &str) -> String {
    format!(r#"initial: "A", states: {{"A": ({a}), "B": ({b})}}"#)
}

#[test]
fn an_instant_loop_hops_once_a_tick() {
    let mut game =
        Game::of_machine(&two_states(r#"transitions: [(to: "B")]"#, r#"transitions: [(to: "A")]"#));
    assert_eq!(game.until(3).seen(Enter), ["0 A", "1 B", "2 A", "3 B"]);
}

#[test]
fn a_loop_through_a_wait_lasts_its_time_each_lap() {
    let b = format!(r#"{WAIT}, transitions: [(to: "A", check: OnStateFinished)]"#);
    let mut game = Game::of_machine(&two_states(r#"transitions: [(to: "B")]"#, &b));
    assert_eq!(game.until(22).seen(Enter), ["0 A", "1 B", "11 A", "12 B", "22 A"]);
    assert_eq!(game.codes(), [""; 0]);
}

#[test]
fn a_state_does_not_inherit_finished() {
    let leads_to = |to| format!(r#"{WAIT}, transitions: [(to: "{to}", check: OnStateFinished)]"#);
    let mut game = Game::of_machine(&two_states(&leads_to("B"), &leads_to("A")));
    assert_eq!(game.until(20).seen(Enter), ["0 A", "10 B", "20 A"]);
}

#[test]
fn a_state_stays_finished_until_its_transition_passes() {
    let when = format!("check: OnStateFinished, when: (rows: [({FLAG}, invert: true)])");
    let mut game =
        Game::of_machine(&two_states(&format!(r#"{WAIT}, transitions: [(to: "B", {when})]"#), ""));
    game.at(0, r#"Set("Flag", true)"#).at(20, r#"Set("Flag", false)"#);
    assert_eq!(game.seen(Enter), ["0 A", "20 B"]);
}

#[test]
fn a_signal_for_the_active_state_is_not_kept_for_later() {
    let on = |name| {
        format!(r#"(to: "{name}", when: (rows: [(kind: "signal", with: {{"name": "{name}"}})]))"#)
    };
    let mut game =
        Game::of_machine(&format!("any: [{}, {}], {}", on("A"), on("B"), two_states("", "")));
    assert_eq!(
        game.at(2, r#"Signal("A")"#).at(5, r#"Signal("B")"#).until(20).seen(Enter),
        ["0 A", "5 B"]
    );
}

#[test]
fn a_held_row_starts_over_when_it_is_interrupted() {
    let a =
        format!(r#"transitions: [(to: "B", when: (rows: [({FLAG}, invert: true, held_for: 2)]))]"#);
    let mut game = Game::of_machine(&two_states(&a, ""));
    game.at(10, r#"Set("Flag", true)"#).at(15, r#"Set("Flag", false)"#);
    assert_eq!(game.until(50).seen(Enter), ["0 A", "35 B"]);
}

#[test]
fn stopping_runs_every_exit_action_once_and_inner_first() {
    let mut game = Game::of_machine(&only(
        r#"initial: "Inner", on_exit: [(kind: "log", with: {"text": "Outer"})],
        states: {"Inner": (on_exit: [(kind: "log", with: {"text": "Inner"})])}"#,
    ));
    assert_eq!(game.at(2, r#"Remove("Hero")"#).until(9).seen(Log), ["2 Inner", "2 Outer"]);
}

#[test]
fn a_removed_target_is_missing_and_leaves_no_stale_distance() {
    let when = |row| {
        format!(r#"transitions: [(to: "B", when: (rows: [({row}, target: Variable("Foe"))]))]"#)
    };
    let has_no_target = r#"kind: "game_object", with: {"check": "Null"}"#;
    let is_not_near = r#"kind: "distance", with: {"to": "Hero", "distance": 5}, invert: true"#;
    for row in [has_no_target, is_not_near] {
        let mut game = Game::of_machine(&two_states(&when(row), ""));
        game.at(0, r#"Set("Foe", "Other")"#).at(4, r#"Remove("Other")"#);
        assert_eq!(game.seen(Enter), ["0 A", "4 B"], "{row}");
        assert_eq!(game.variable("Foe"), "".into());
    }
}

#[test]
fn two_objects_with_one_machine_keep_their_own_variables_and_timers() {
    let main = &two_states(
        r#"transitions: [(to: "B", when: (rows: [(kind: "signal", with: {"name": "Go"})]))]"#,
        r#"on_enter: [(kind: "set_property", with: {"property": (property: "LocalVariables.bool", keys: ["Gone"]), "value": true})],
        transitions: [(to: "A", when: (rows: [(kind: "after", with: {"seconds": 1})]))]"#,
    );
    let scenario = r#"ticks: 15, steps: [
        (0, SetProperty("Other", "LocalVariables.bool", ["Gone"], false)),
        (1, Send(name: "Go", to: "Hero")),
        (4, ExpectProperty("Hero", "LocalVariables.bool", ["Gone"], true)),
        (4, ExpectProperty("Other", "LocalVariables.bool", ["Gone"], false)),
        (5, Send(name: "Go", to: "Other")),
        (11, ExpectEvent("Hero", Enter, "A")),
        (15, ExpectEvent("Other", Enter, "A")),
    ]"#;
    let game = Parts { main, scenario, other: r#"machines: ["Main"]"#, ..Parts::default() }.game();
    assert_eq!(game.without_errors().report().failures, []);
}

#[test]
fn a_missing_target_or_initial_state_leaves_the_rest_playing() {
    let main = &two_states(
        r#"transitions: [(to: "Nowhere"), (to: "B")]"#,
        r#"initial: "Gone", states: {"C": ()}"#,
    );
    let machines = r#""Lost": (initial: "Gone", states: {"X": ()}), "Empty": ()"#;
    let other = r#"machines: ["Lost", "Unknown", "Empty", "Main"]"#;
    let mut game = Parts { main, machines, other, ..Parts::default() }.game();
    assert_eq!(game.codes().iter().filter(|code| **code == "unknown-state").count(), 3);
    game.until(5);
    assert_eq!(game.story_of(1), ["Hero exit A", "Hero enter B", "Other exit A", "Other enter B"]);
}
