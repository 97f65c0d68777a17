//! What a state's actions mean for the transitions that wait for them.

use crate::runnables::{NONE, machine, to};
use crate::support::*;

const WAIT: &str = r#"(kind: "wait", with: {"seconds": 1.0})"#;

fn group(kind: &str, rows: &[&str]) -> String {
    format!(r#"(kind: "{kind}", actions: [{}])"#, rows.join(", "))
}

fn for_ever(row: &str) -> String {
    with(r#"with: {"forever": true}"#, group("repeat", &[row]))
}

fn gated(test: &str, action: &str) -> String {
    with(&format!("when: {}", when(test)), action.to_owned())
}

fn state(actions: &str, check: &str) -> Vec<String> {
    let p = format!(r#"(actions: [{actions}], transitions: [(to: "Q", check: {check})])"#);
    of_chart(&format!(r#"initial: "P", states: {{"P": {p}, "Q": ()}}"#), "", "")
}

/// Whether a state with these actions is thought able to finish, and to fail.
fn may_end(actions: &str) -> [bool; 2] {
    ["OnStateFinished", "OnStateFailed"].map(|check| state(actions, check).is_empty())
}

#[test]
fn a_repeat_for_ever_ends_only_by_being_refused() {
    let endless = &for_ever(WAIT);
    assert_eq!(may_end(endless), [false, false]);
    assert_eq!(state(endless, "OnIterationComplete"), [r#"unreachable-state: state "Q""#]);
    assert_eq!(may_end(&for_ever(&gated("A", WAIT))), [true, true]);
    assert_eq!(may_end(&group("time_limit", &[endless])), [true, true]);
    assert_eq!(may_end(&gated("A", &group("while", &[endless]))), [true, true]);
    assert_eq!(may_end(&group("repeat", &[WAIT])), [true, false]);
}

#[test]
fn a_state_fails_only_if_its_last_action_can_be_refused() {
    let (refusable, endless) = (&gated("A", WAIT), &for_ever(WAIT));
    assert_eq!(may_end(""), [true, false]);
    assert_eq!(may_end(&format!("{refusable}, {WAIT}")), [true, false]);
    assert_eq!(may_end(&group("all_must_work", &[refusable, WAIT])), [true, true]);
    assert_eq!(may_end(&group("first_that_works", &[refusable, WAIT])), [true, false]);
    assert_eq!(may_end(&group("first_that_works", &[refusable, endless])), [true, false]);
    assert_eq!(may_end(&group("first_that_works", &[endless, WAIT])), [false, false]);
    assert_eq!(may_end(&group("best_choice", &[&gated("A", endless)])), [true, true]);
}

#[test]
fn a_state_that_has_failed_is_finished_too() {
    let in_order = |first, second, inside: &str| {
        let ways = format!(r#"[(to: "Q", check: {first}), (to: "R", check: {second})]"#);
        let p = format!("(actions: [{}], transitions: {ways}, {inside})", gated("A", WAIT));
        of_chart(&format!(r#"initial: "P", states: {{"P": {p}, "Q": (), "R": ()}}"#), "", "")
    };
    assert_eq!(in_order("OnStateFailed", "OnStateFinished", ""), NONE);
    assert_eq!(
        in_order("OnStateFinished", "OnStateFailed", "")[0],
        r#"shadowed-transition: state "P", transition 2"#
    );
    let children = format!(
        r#"initial: "One", states: {{"One": (transitions: [{}]), "Two": (is_final: true)}}"#,
        on("B", "P/Two")
    );
    assert_eq!(in_order("OnStateFinished", "OnStateFailed", &children), NONE);
}

#[test]
fn waiting_for_a_failure_makes_no_instant_loop() {
    let back =
        format!(r#""P": (transitions: [{}])"#, with("check: OnStateFailed", on("A", "Start")));
    assert_eq!(machine(&[], &[on("A", "P")], &back), NONE);
}

#[test]
fn the_gate_of_a_while_is_tried_on_every_tick() {
    let rolled = |kind| state(&gated("random() < 0.5", &group(kind, &[WAIT])), "OnStateFinished");
    assert_eq!(rolled("all_must_work"), NONE);
    let found = rolled("while");
    assert!(found.len() == 1 && found[0].starts_with("chance-every-tick"), "{found:?}");
}

#[test]
fn a_random_number_on_every_tick_is_a_chance_on_every_tick() {
    let sender = format!(r#""P": (on_enter: [{}])"#, signal("Go"));
    let found = [r#"chance-every-tick: state "Start", transition 1, row 1"#];
    assert_eq!(machine(&[], &[on("random(0, 10) < X", "P")], &sender), found);
    assert_eq!(machine(&[], &[to("P", &[signal("Go"), formula("random() < 0.5")])], &sender), NONE);
}

#[test]
fn a_pick_may_be_what_ends_a_loop() {
    let pick =
        r#"(kind: "pick", with: {"check": "Nearest", "set": (formula: "[self]"), "into": "Foe"})"#;
    let with = |action: &str| {
        let p = format!("(on_enter: [{action}], transitions: [{}])", on("Ammo > 0", "Q"));
        let states = format!(
            r#"initial: "P", states: {{"P": {p}, "Q": (transitions: [{}])}}"#,
            on("Ammo > 1", "P")
        );
        of_chart(&states, "", OBJECT_VARIABLES)
    };
    assert_eq!(with(""), [r#"instant-loop: state "P", transition 1"#]);
    assert_eq!(with(pick), NONE);
}
