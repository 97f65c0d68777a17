//! The rules for a missing target, component or payload, and for the search of the hierarchy. They
//! are tried on the cases of every check.

use gatewright_catalog::Catalog;
use gatewright_runtime::export::{Expr, Search};

use crate::setting::Setting;
use crate::table::{Case, assert_all, cases};
use crate::trial::Trial;

/// What a check asks of its target.
#[derive(Clone, Copy, PartialEq)]
enum Asks {
    Nothing,
    /// Whatever its rows ask.
    Rows,
    Absence,
    /// Something that every object has.
    Itself,
    OwnTags,
    TagsAbove,
    /// A component anywhere in its hierarchy. A check that is not listed asks for this.
    Component,
}

fn asks(case: &Case) -> Asks {
    match (case.kind, case.variant.unwrap_or_default()) {
        ("group" | "list", _) => Asks::Rows,
        ("bool" | "int" | "float" | "string" | "vector2" | "chance", _) | ("vector3", "Values") => {
            Asks::Nothing
        }
        ("after" | "signal" | "enemies_dead" | "area_entered", _) => Asks::Nothing,
        (kind, _) if kind.starts_with("payload_") => Asks::Nothing,
        ("object_set" | "any_in_set" | "all_in_set" | "count_in_set", _) => Asks::Nothing,
        ("game_object" | "transform", "Null") => Asks::Absence,
        ("game_object" | "transform" | "transform_values" | "has_component" | "layers", _)
        | ("distance" | "angle" | "angle_from_origin" | "vector3", _)
        | ("view_cone" | "line_of_sight" | "in_area", _)
        | ("nearby" | "far_away" | "look_away", _) => Asks::Itself,
        ("tags", "Has Any Tag In Parent") => Asks::TagsAbove,
        ("tags", _) => Asks::OwnTags,
        _ => Asks::Component,
    }
}

fn asking(wanted: &[Asks]) -> impl Iterator<Item = Case> {
    cases().filter(|case| wanted.contains(&asks(case)))
}

fn expected_without_target(case: &Case) -> bool {
    asks(case) == Asks::Absence || (asks(case) == Asks::Nothing && case.expected)
}

#[test]
fn with_no_target_a_check_of_it_is_false_but_null_passes() {
    assert_all(cases().filter(|case| asks(case) != Asks::Rows), |case| {
        case.result_in(&case.setting().and(r#"target = """#)) == expected_without_target(case)
    });
}

#[test]
fn a_removed_local_target_is_no_target() {
    assert_all(cases().filter(|case| case.expected && asks(case) != Asks::Rows), |case| {
        let row = case.row(r#"target: Local("Removed"),"#);
        Trial::new(&row, &case.setting()).result() == expected_without_target(case)
    });
}

#[test]
fn a_check_offers_a_local_target_only_if_it_looks_at_one() {
    assert_all(cases(), |case| {
        let check = Catalog::builtin().condition(case.kind).unwrap().check(case.variant).unwrap();
        check.has_target == (asks(case) != Asks::Nothing)
    });
}

#[test]
fn without_its_component_a_check_is_false() {
    assert_all(asking(&[Asks::Component, Asks::OwnTags, Asks::TagsAbove]), |case| {
        !case.result_in(&case.setting().and(r#"Stranger: Object; target = "Stranger""#))
    });
}

#[test]
fn a_component_is_found_on_a_parent() {
    assert_all(asking(&[Asks::Component]), |case| {
        let from_below = case.setting().and(r#"Paw: parent = "Target"; target = "Paw""#);
        case.result_in(&from_below) == case.expected
    });
}

#[test]
fn a_component_is_found_on_a_child() {
    assert_all(asking(&[Asks::Component]).filter(|case| case.expected), |case| {
        case.result_in(&case.setting().and(r#"Rig: Object; parent = "Rig"; target = "Rig""#))
    });
}

#[test]
fn a_check_of_the_object_itself_never_searches_the_hierarchy() {
    let searches =
        |term: &Expr| matches!(term, Expr::Read { search, .. } if *search != Search::Own);
    assert_all(asking(&[Asks::Itself, Asks::OwnTags]), |case| {
        !Trial::new(&case.row(""), &case.setting()).test().mentions(&searches)
    });
}

#[test]
fn with_no_payload_a_check_of_it_is_false() {
    assert_all(cases().filter(|case| case.kind.starts_with("payload_")), |case| {
        !case.result_in(&Setting { payload: None, ..case.setting() })
    });
}

#[test]
fn invert_makes_a_missing_component_true_and_the_trace_names_it() {
    let row = r#"(kind: "stats", with: {"compare": "Less", "value": 20}, invert: true)"#;
    let setting = Setting::of("");
    let trial = Trial::new(row, &setting);
    assert!(trial.result());
    assert_eq!(trial.explanation(), "Stats is missing on Target");
}
