//! What a field can hold beside a constant.

use gatewright_catalog::Type;

use crate::trial::{Trial, on};

fn equals(operand: &str, value: &str, target: &str) -> bool {
    let row =
        format!(r#"(kind: "float", with: {{"a": {operand}, "compare": "Equal", "b": {value}}})"#);
    Trial::of_rows(&row).passes(target)
}

#[test]
fn a_variable_is_read_when_the_list_is_evaluated() {
    let trial = Trial::of_rows(r#"(kind: "bool", with: {"a": (var: "Alarm"), "b": true})"#);
    let mut preview = trial.preview("Main");
    assert_eq!(preview.evaluate(on("Guard")), Some(true));
    preview.set_variable("Alarm", &false.into(), &Type::Bool).unwrap();
    assert_eq!(preview.evaluate(on("Guard")), Some(false));
}

#[test]
fn an_int_stands_for_a_float() {
    assert!(equals("4", "4.0", "Guard"));
    assert!(equals(r#"(var: "Ammo")"#, "4.0", "Guard"));
    assert!(!equals(r#"(var: "Ammo")"#, "4.5", "Guard"));
}

#[test]
fn a_property_is_read_from_the_target_unless_it_names_an_object() {
    let health = |of: &str| format!(r#"(property: "Stats.value", keys: ["Health"], {of})"#);
    assert!(equals(&health(""), "10", "Guard"));
    assert!(equals(&health(""), "90", "Player"));
    assert!(equals(&health(r#"of: "Player""#), "90", "Guard"));
    assert!(equals(&health(r#"of: (var: "Foe")"#), "90", "Guard"));
    assert!(!equals(&health(""), &health(""), "Crate"));
}

#[test]
fn a_variable_can_name_the_stat() {
    assert!(equals(r#"(property: "Stats.value", keys: [(var: "Watched")])"#, "50", "Guard"));
    let trial = Trial::of_rows(
        r#"(kind: "stats", with: {"check": "Value", "stat": (var: "Watched"), "compare": "Equal", "value": 50})"#,
    );
    assert!(trial.passes("Guard") && !trial.passes("Player"));
}

#[test]
fn roles_reach_past_a_local_target() {
    for role in ["Self", "DynamicTarget"] {
        let trial = Trial::of_rows(&format!(
            r#"(kind: "distance", with: {{"to": (role: {role}), "compare": "Equal", "distance": 7}}, target: Local("Crate"))"#
        ));
        assert!(trial.passes("Player") && !trial.passes("Guard"), "{role}");
    }
}

#[test]
fn in_a_used_list_self_stays_and_the_dynamic_target_follows_the_row() {
    let passes = |role: &str| {
        let lists = format!(
            r#""Main": (rows: [(kind: "list", with: {{"list": "At crate"}}, target: Local("Crate"))]),
            "At crate": (rows: [
                (kind: "distance", with: {{"to": (role: {role}), "compare": "Equal", "distance": 0}}, target: Local("Crate")),
            ])"#
        );
        Trial::of_lists(&lists).passes("Guard")
    };
    assert!(passes("DynamicTarget") && !passes("Self"));
}

#[test]
fn a_set_variable_leaves_out_objects_that_are_gone() {
    let trial = Trial::of_rows(
        r#"(kind: "object_set", with: {"check": "Size", "set": (var: "Squad"), "size": 1})"#,
    );
    assert!(!trial.passes("Guard"));
    let later = trial.preview_of(&trial.compiled.preview_export("Main"), "Later");
    assert_eq!(later.evaluate(on("Guard")), Some(true));
}
