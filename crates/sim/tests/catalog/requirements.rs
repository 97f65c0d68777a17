//! A mock on which related checks would disagree gets a warning.

use std::sync::Arc;

use gatewright_model::Project;
use gatewright_sim::impossible_mocks;

/// The warnings for a scene of a character `C` and the given other objects.
fn warnings(character: &str, others: &str) -> Vec<String> {
    let text = format!(
        r#"Project(version: 1, packs: ["items", "creatures"], scenes: {{"S": (objects: {{
            "C": (components: {{{character}}}), {others} }})}})"#
    );
    let project = Project::from_ron(&text).expect("the project reads");
    let problems = impossible_mocks(&project, &Arc::new(project.catalog()));
    problems.iter().map(|it| format!("{}: {}", it.place.steps[1], it.message)).collect()
}

fn item(name: &str, values: &str) -> String {
    format!(r#""{name}": (components: {{"Item": (values: {{"user": "C", {values}}})}}),"#)
}

const MANAGER: &str = r#""ItemManager": ()"#;
const NONE: [&str; 0] = [];

#[test]
fn one_item_in_each_hand_and_holster_is_possible() {
    let items =
        item("A", "") + &item("B", r#""side": "Left""#) + &item("H", r#""holstered": true"#);
    assert_eq!(warnings(MANAGER, &items), NONE);
    assert_eq!(warnings("", r#""Loose": (components: {"Item": ()})"#), NONE);
}

#[test]
fn two_items_cannot_share_a_hand_or_a_holster() {
    let held = item("A", "") + &item("B", "");
    assert_eq!(warnings(MANAGER, &held), ["C: Super Item Manager: two items are in one hand"]);
    let stored = item("A", r#""holstered": true"#) + &item("B", r#""holstered": true"#);
    assert_eq!(warnings(MANAGER, &stored), ["C: Super Item Manager: two items are in one holster"]);
}

#[test]
fn an_item_needs_a_manager_with_a_place_for_it() {
    assert_eq!(warnings("", &item("A", "")), ["A: Super Item: its user has no Super Item Manager"]);
    let one_handed = r#""ItemManager": (values: {"equip_points": ["Left"], "holsters": []})"#;
    assert_eq!(
        warnings(one_handed, &(item("A", "") + &item("B", r#""holstered": true"#))),
        [
            "C: Super Item Manager: an item is in a hand that it does not have",
            "C: Super Item Manager: an item is in a holster that it does not have",
        ]
    );
}

#[test]
fn an_animal_is_only_in_a_state_stance_and_mode_that_it_has() {
    let tables = r#"tables: {"states": {"Idle": {}}, "stances": {"Default": {}}}"#;
    assert_eq!(warnings(&format!(r#""Animal": ({tables})"#), ""), NONE);
    let values = r#"values: {"state": "Fall", "stance": "Sneak", "mode": "Dodge"}"#;
    assert_eq!(warnings(&format!(r#""Animal": ({values}, {tables})"#), "").len(), 3);
}
