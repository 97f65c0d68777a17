//! The fold, skipped rows, groups, targets and missing things.

use gatewright_runtime::trace::Outcome;
use gatewright_sim::{MockPayload, Question};

use crate::trial::{FALSE, HURT, TRUE, Trial, on};

#[test]
fn true_or_false_and_false_is_false() {
    assert!(!Trial::of_rows(&format!("({TRUE}), ({FALSE}, join: Or), ({FALSE})")).passes("Guard"));
}

#[test]
fn the_row_after_a_disabled_one_seeds_the_result() {
    let trial = Trial::of_rows(&format!("({TRUE}, active: false), ({FALSE}, join: Or)"));
    assert!(!trial.passes("Guard"));
    assert_eq!(trial.outcomes(on("Guard")), [Outcome::Skipped, Outcome::False]);
}

#[test]
fn a_list_that_is_off_or_empty_is_true() {
    assert!(
        Trial::of_lists(&format!(r#""Main": (active: false, rows: [({FALSE})])"#)).passes("Guard")
    );
    assert!(Trial::of_rows("").passes("Guard"));
}

#[test]
fn empty_and_broken_rows_are_skipped_as_errors() {
    let trial = Trial::of_rows(&format!(
        r#"(), ({FALSE}, join: Or), (kind: "nonsense", join: Or, invert: true)"#
    ));
    assert!(!trial.trace(on("Guard")).result);
    assert!(matches!(
        trial.outcomes(on("Guard"))[..],
        [Outcome::Error(_), Outcome::False, Outcome::Error(_)]
    ));
    assert!(trial.first_explanation(on("Guard")).contains("empty"));
    assert!(Trial::of_rows("(invert: true)").trace(on("Guard")).result);
}

#[test]
fn groups_write_a_and_b_or_c_and_d() {
    for bits in 0..16 {
        let values = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let [a, b, c, d] = values.map(|value| if value { TRUE } else { FALSE });
        let rows = format!(
            r#"(kind: "group", rows: [({a}), ({b})]), (kind: "group", join: Or, rows: [({c}), ({d})])"#
        );
        let expected = (values[0] && values[1]) || (values[2] && values[3]);
        assert_eq!(Trial::of_rows(&rows).passes("Guard"), expected, "{values:?}");
    }
}

#[test]
fn a_group_with_no_row_left_is_skipped_inverted_or_not() {
    let trial = Trial::of_rows(&format!(
        r#"(kind: "group"), (kind: "group", invert: true, rows: [({TRUE}, active: false), ()])"#
    ));
    assert_eq!(trial.outcomes(on("Guard")), [Outcome::Skipped, Outcome::Skipped]);
}

#[test]
fn not_hurt_is_true_without_stats_and_says_that_they_are_missing() {
    let trial = Trial::of_rows(&format!("({HURT}, invert: true)"));
    assert!(trial.passes("Crate"));
    assert_eq!(trial.first_explanation(on("Crate")), "Stats is missing on Crate");
    assert!(!trial.passes("Guard"));
    assert_eq!(trial.first_explanation(on("Guard")), "Health 10 < 20");
}

#[test]
fn without_a_target_only_rows_with_a_local_target_pass() {
    let trial = Trial::of_rows(&format!(r#"({HURT}), ({HURT}, target: Local("Guard"))"#));
    let question = Question { target: None, ..on("") };
    assert_eq!(trial.outcomes(question), [Outcome::False, Outcome::True]);
    assert_eq!(trial.first_explanation(question), "the target is missing");
}

#[test]
fn stats_are_found_on_a_parent_but_the_objects_own_tags_are_not() {
    let tags =
        |check| format!(r#"(kind: "tags", with: {{"check": "{check}", "tags": ["Enemy"]}})"#);
    let rows = [
        format!("({HURT})"),
        tags("Has Any Tag"),
        tags("Has All Tags"),
        tags("Has Any Tag In Parent"),
    ];
    let trial = Trial::of_rows(&rows.join(", "));
    assert_eq!(trial.outcomes(on("Sword")), [true, false, false, true].map(Outcome::from));
    assert_eq!(trial.outcomes(on("Guard")), [true; 4].map(Outcome::from));
}

#[test]
fn there_is_no_distance_to_an_object_that_is_gone() {
    let trial = Trial::of_rows(
        r#"(kind: "distance", with: {"to": "Player", "compare": "Less", "distance": 5})"#,
    );
    assert!(trial.passes("Guard"));
    let later = trial.preview_of(&trial.compiled.preview_export("Main"), "Later");
    assert_eq!(later.evaluate(on("Guard")), Some(false));
    assert_eq!(later.explain(&later.trace(on("Guard")).unwrap().rows[0]), "Player is missing");
}

#[test]
fn payload_int_reads_halves_as_the_even_number() {
    let row =
        |value| format!(r#"(kind: "payload_int", with: {{"compare": "Equal", "value": {value}}})"#);
    let trial = Trial::of_rows(&[2, 3, 4].map(row).join(", "));
    for (payload, expected) in [(2.5, [true, false, false]), (3.5, [false, false, true])] {
        let question = Question { payload: Some(&MockPayload::Float(payload)), ..on("Guard") };
        assert_eq!(trial.outcomes(question), expected.map(Outcome::from));
    }
    assert_eq!(trial.first_explanation(on("Guard")), "the payload is missing");
}

#[test]
fn less_and_greater_equal_never_both_pass() {
    for (value, less) in
        [("19.9999", true), ("19.99999", false), ("20", false), ("20.00001", false)]
    {
        let row = |how| {
            format!(r#"(kind: "float", with: {{"a": {value}, "compare": "{how}", "b": 20}})"#)
        };
        let trial = Trial::of_rows(&["Less", "GreaterEqual"].map(row).join(", "));
        assert_eq!(trial.outcomes(on("Guard")), [less, !less].map(Outcome::from), "{value}");
    }
}

#[test]
fn angles_wrap_at_a_half_turn() {
    let trial = Trial::of_text(
        r#"Project(version: 1,
            lists: {"Main": (rows: [
                (kind: "angle", with: {"other": "Player", "signed": true, "compare": "Greater", "angle": 9}),
                (kind: "angle", with: {"other": "Player", "signed": true, "compare": "Less", "angle": 11}),
            ])},
            scenes: {"Yard": (objects: {"Guard": (rotation: (0, 175, 0)), "Player": (rotation: (0, -175, 0))})},
        )"#,
    );
    assert!(trial.passes("Guard"));
}

#[test]
fn a_moot_debug_row_logs_under_its_name() {
    let trial = Trial::of_rows(&format!("({FALSE}), ({HURT}, debug: true)"));
    let mut lines = Vec::new();
    let preview = trial.preview("Main");
    let result = preview.evaluate_logged(on("Guard"), |line| {
        lines.push(format!("{}: {}", line.title, line.result))
    });
    assert_eq!(result, Some(false));
    assert_eq!(lines, ["Stats [Health] [Value < 20]: true"]);
}

#[test]
fn a_keyed_chance_row_keeps_its_draws_when_a_row_is_inserted() {
    let chance = r#"(kind: "chance", with: {"weight": 0.5}, key: 77)"#;
    let draws = |rows: &str| -> Vec<bool> {
        let preview = Trial::of_rows(rows).preview("Main");
        (0..32).map(|seed| preview.evaluate(Question { seed, ..on("Guard") }).unwrap()).collect()
    };
    let alone = draws(chance);
    assert!(alone.contains(&true) && alone.contains(&false));
    assert_eq!(draws(&format!("({TRUE}), {chance}")), alone);
}
