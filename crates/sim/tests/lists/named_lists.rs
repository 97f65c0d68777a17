//! Rows that use other lists.

use gatewright_compiler::Code;
use gatewright_runtime::trace::Outcome;
use gatewright_sim::Question;

use crate::trial::{FALSE, HURT, TRUE, Trial, on};

const NEAR: &str = r#""Near": (parameters: {"Reach": 1.0, "Whom": (type: Object, value: "Player")}, rows: [
    (kind: "distance", with: {"to": (param: "Whom"), "compare": "Less", "distance": (param: "Reach")}),
])"#;

fn uses(list: &str) -> String {
    format!(r#"kind: "list", with: {{"list": "{list}"}}"#)
}

#[test]
fn each_use_has_its_own_arguments() {
    let cases = [
        ("", false),
        (r#""Reach": 4"#, true),
        (r#""Reach": 4, "Whom": "Crate""#, false),
        (r#""Reach": (var: "Ammo")"#, true),
        (r#""Reach": (var: "Range")"#, false),
        (r#""Whom": (role: Self)"#, true),
        (r#""Reach": (property: "Stats.value", keys: ["Mana"]), "Whom": "Crate""#, true),
    ];
    let rows =
        cases.map(|(with, _)| format!(r#"(kind: "list", with: {{"list": "Near", {with}}})"#));
    let trial = Trial::of_lists(&format!(r#""Main": (rows: [{}]), {NEAR}"#, rows.join(", ")));
    assert_eq!(trial.outcomes(on("Guard")), cases.map(|(_, passes)| Outcome::from(passes)));
}

#[test]
fn a_parameter_is_handed_on_and_has_its_default_when_asked_directly() {
    let trial = Trial::of_lists(&format!(
        r#""Main": (rows: [(kind: "list", with: {{"list": "Middle", "Reach": 4}})]),
        "Middle": (parameters: {{"Reach": 2}}, rows: [(kind: "list", with: {{"list": "Near", "Reach": (param: "Reach")}})]),
        {NEAR}"#
    ));
    assert!(trial.passes("Guard"));
    assert!(!trial.trace(Question { list: "Middle", ..on("Guard") }).result);
}

#[test]
fn a_used_list_looks_at_the_target_of_the_row_that_uses_it() {
    let hurt = uses("Hurt");
    let trial = Trial::of_lists(&format!(
        r#""Main": (rows: [({hurt}), ({hurt}, target: Local("Guard"))]), "Hurt": (rows: [({HURT})])"#
    ));
    assert_eq!(trial.outcomes(on("Player")), [Outcome::False, Outcome::True]);
}

#[test]
fn a_used_list_that_is_empty_or_off_counts_as_true() {
    let (empty, off) = (uses("Empty"), uses("Off"));
    let trial = Trial::of_lists(&format!(
        r#""Main": (rows: [({empty}), ({empty}, invert: true), ({off})]),
        "Empty": (), "Off": (active: false, rows: [({FALSE})])"#
    ));
    assert_eq!(trial.outcomes(on("Guard")), [true, false, true].map(Outcome::from));
}

#[test]
fn only_the_rows_on_a_cycle_break() {
    let (a, b) = (uses("A"), uses("B"));
    let trial = Trial::of_lists(&format!(
        r#""Main": (rows: [({a})]), "A": (rows: [({b}), ({FALSE})]), "B": (rows: [({TRUE}), ({a})])"#
    ));
    let problems = trial.compiled.all_problems();
    let places: Vec<_> = problems.iter().map(|it| (it.code, it.place.to_string())).collect();
    assert_eq!(
        places,
        [r#"list "A", row 1"#, r#"list "B", row 2"#].map(|it| (Code::Cycle, it.to_owned()))
    );
    assert_eq!(trial.outcomes(on("Guard")), [Outcome::False]);
}

/// The main list and fifteen more, each using the next `times` times.
fn sixteen_lists(times: usize) -> Trial {
    let name = |index| if index == 0 { "Main".to_owned() } else { format!("List {index}") };
    let list = |index| {
        let row = if index < 15 { uses(&name(index + 1)) } else { HURT.to_owned() };
        format!(r#""{}": (rows: [{}]),"#, name(index), format!("({row}),").repeat(times))
    };
    Trial::of_lists(&(0..16).map(list).collect::<String>())
}

#[test]
fn sixteen_lists_that_each_use_the_next_once_work() {
    let trial = sixteen_lists(1);
    assert!(trial.passes("Guard") && !trial.passes("Player"));
}

#[test]
fn sixteen_lists_that_each_use_the_next_ten_times_are_refused_naming_the_limit() {
    let trial = sixteen_lists(10);
    let errors = trial.compiled.export_text().unwrap_err();
    assert!(
        errors.iter().all(|it| it.code == Code::OverLimit && it.message.contains("limit of 10000"))
    );
    assert!(trial.outcomes(on("Guard")).iter().all(|it| matches!(it, Outcome::Error(_))));
    assert_eq!(
        trial.outcomes(Question { list: "List 13", ..on("Guard") }),
        vec![Outcome::True; 10]
    );
}
