use gatewright_sim::{Effort, Why};

use crate::stage::{of_list, offers, reasons};

pub const NEAR: &str =
    r#"kind: "distance", with: {"to": "Player", "compare": "Less", "distance": 12.0}"#;
pub const ALARM: &str = r#"kind: "bool", with: {"a": (var: "Alarm"), "b": true}"#;

pub fn number(kind: &str, variable: &str, compare: &str, bound: impl std::fmt::Debug) -> String {
    format!(
        r#"kind: "{kind}", with: {{"a": (var: "{variable}"), "compare": "{compare}", "b": {bound:?}}}"#
    )
}

pub fn yard(assets: &str, runs: &str) -> String {
    format!(
        r#"Project(version: 1, {assets},
        variables: {{"Alarm": false, "Open": true, "Ammo": 4, "Heat": 2.5}},
        scenes: {{"Yard": (objects: {{
            "Guard": ({runs} components: {{"Stats": (tables: {{"stats": {{"Health": {{"value": 50}}}}}})}}),
            "Player": (position: (0, 0, 12.4)),
        }})}})"#
    )
}

fn why(rows: &str) -> Why {
    let text =
        yard(&format!(r#"lists: {{"Main": (rows: [{rows}]), "Near": (rows: [({NEAR})])}}"#), "");
    of_list(&text, "Main", "Guard").why(Effort::THOROUGH).expect("an answer")
}

#[test]
fn a_distance_says_what_it_was_and_needs_to_be() {
    let why = why(&format!("({NEAR})"));
    assert_eq!(reasons(&why), ["1: distance was 12.4 and needs to be under 12"]);
    assert!(offers(&why).contains(&"move Player 0.5 m to (0, 0, 11.9)"), "{why:#?}");
}

#[test]
fn invert_groups_and_named_lists_are_seen_through() {
    let why =
        why(r#"(kind: "group", invert: true, rows: [(kind: "list", with: {"list": "Near"})])"#);
    assert_eq!(why.aim, "make it false");
    assert_eq!(reasons(&why), ["1.1.1: distance was 12.4; to fail, it would need to be under 12"]);
}

#[test]
fn rows_fold_without_precedence_and_the_fewest_changes_come_first() {
    let (ammo, heat) = (number("int", "Ammo", "Greater", 6), number("float", "Heat", "Less", 1.0));
    let both = why(&format!("({ALARM}), ({ammo}), ({heat}, join: Or)"));
    assert_eq!(offers(&both), ["set Heat to 0.9", "set Alarm to true and set Ammo to 7"]);
    let last = why(&format!("({ALARM}, invert: true), ({ammo}, join: Or), ({heat})"));
    assert_eq!(reasons(&last), ["3: Heat was 2.5 and needs to be under 1"]);
}

#[test]
fn a_narrow_gap_is_found_and_none_is_made_up() {
    let over = number("float", "Heat", "Greater", 5.0);
    let under = |bound| why(&format!("({over}), ({})", number("float", "Heat", "Less", bound)));
    assert_eq!(offers(&under(5.05)), ["set Heat to 5.04"]);
    assert_eq!(offers(&under(4.0)), [""; 0]);
}

#[test]
fn a_property_is_changed_through_arithmetic() {
    let why = why(
        r#"(kind: "stats", with: {"check": "Value Normalized", "stat": "Health", "compare": "Less", "value": 0.2})"#,
    );
    assert!(offers(&why).contains(&"set Health of Guard to 19.9"), "{why:#?}");
}

#[test]
fn a_missing_payload_is_given() {
    let why = why(r#"(kind: "payload_int", with: {"compare": "Greater", "value": 3})"#);
    assert_eq!(offers(&why), ["give the payload 4"]);
}

#[test]
fn the_search_says_when_its_work_ran_out() {
    let text = yard(&format!(r#"lists: {{"Main": (rows: [({NEAR})])}}"#), "");
    let why = of_list(&text, "Main", "Guard").why(Effort { work: 2, ..Effort::QUICK }).unwrap();
    assert!(why.gave_up && why.suggestions.is_empty() && !why.reasons.is_empty());
}

#[test]
fn a_list_that_passes_says_what_would_make_it_fail() {
    let warm = why(&format!("({})", number("float", "Heat", "Greater", 1.0)));
    assert_eq!(reasons(&warm), ["1: Heat was 2.5; to fail, it would need to be at most 1"]);
}
