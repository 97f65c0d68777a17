//! The problems of machines, and the labels of their arrows.

use gatewright_compiler::transition_label;

use crate::problems::{assert_problem, compiled};
use crate::project;

const RESTING: &str = r#"initial: "A", states: {"A": ("#;

fn with_machine(machine: &str) -> String {
    format!(r#"variables: {{"Alarm": false, "Ammo": 2}}, machines: {{"M": ({machine})}}"#)
}

/// A machine whose only state has the given fields.
fn with_state(fields: &str) -> String {
    with_machine(&format!("{RESTING}{fields})}}"))
}

#[test]
fn missing_states_are_located() {
    let states = r#"states: {"Idle": (), "Fight": (initial: "Aim", states: {"Aim": ()})}"#;
    let check = |head: &str, expected, hint| {
        assert_problem(&with_machine(&format!("{head}, {states}")), expected, hint);
    };
    check(r#"initial: "Idel""#, "unknown-state machines/M/initial", "did you mean \"Idle\"");
    check(r#"initial: """#, "unknown-state machines/M/initial", "pick the state");
    check(
        r#"initial: "Idle", any: [(to: "Aim")]"#,
        "unknown-state machines/M/any/0/to",
        "\"Fight/Aim\"",
    );
    check(
        r#"initial: "Idle", entry: [()]"#,
        "unknown-state machines/M/entry/0/to",
        "pick the state",
    );
    let circular = with_state(r#"initial: "B", entry: [(to: "A")], states: {"B": ()}"#);
    assert_problem(&circular, "unknown-state machines/M/states/A/entry/0/to", "back to itself");
}

#[test]
fn the_faults_of_actions_are_located() {
    let check = |action: &str, code: &str, steps: &str, hint| {
        let fields = with_state(&format!(r#"on_enter: [(kind: "group", actions: [({action})])]"#));
        assert_problem(
            &fields,
            &format!("{code} machines/M/states/A/on_enter/0/actions/0{steps}"),
            hint,
        );
    };
    check("", "empty-row", "", "pick an action");
    check(r#"kind: "lgo""#, "unknown-kind", "", "did you mean \"log\"");
    check(r#"kind: "wait""#, "lasting-action", "", "running actions");
    check(
        r#"kind: "set", with: {"variable": "Alram", "value": true}"#,
        "unknown-variable",
        "/with/variable",
        "\"Alarm\"",
    );
    check(
        r#"kind: "set", with: {"variable": "Ammo", "value": 0.5}"#,
        "wrong-type",
        "/with/value",
        "expected an int",
    );
    check(r#"kind: "add", with: {"variable": "Alarm"}"#, "wrong-type", "", "\"Alarm\" is a bool");
    check(
        r#"kind: "set_property", with: {"property": (property: "Object.name")}"#,
        "wrong-type",
        "",
        "cannot be set",
    );
    check(
        r#"kind: "spawn", with: {"template": "Wolf"}"#,
        "unknown-template",
        "/with/template",
        "Wolf",
    );
    check(
        r#"kind: "remove", target: Variable("Ammo")"#,
        "wrong-type",
        "/target",
        "expected an object",
    );
    check(
        r#"kind: "log", when: (rows: [(kind: "bool"), ()])"#,
        "empty-row",
        "/when/rows/1",
        "pick a condition",
    );
}

#[test]
fn a_place_in_a_machine_reads_from_the_state_inwards() {
    let fields = with_state(
        r#"transitions: [(to: "A", active: false, actions: [(kind: "log", when: (rows: [()]))])]"#,
    );
    let place = compiled(&fields).problems()[0].place.to_string();
    assert_eq!(place, r#"machine "M", state "A", transition 1, action 1, row 1"#);
}

#[test]
fn a_row_can_be_held_only_where_a_machine_counts_the_time() {
    let lists = r#"lists: {"Calm": (rows: [(kind: "bool", held_for: 2.0)]), "Via": (rows: [(kind: "list", with: {"list": "Calm"})])}"#;
    assert_problem(lists, "held-without-owner lists/Calm/rows/0/held_for", "machine");
    let user = with_state(r#"can_exit: (rows: [(kind: "list", with: {"list": "Via"})])"#);
    assert_eq!(compiled(&format!("{lists}, {user}")).all_problems(), []);
}

#[test]
fn a_mock_names_machines_that_exist() {
    let fields = with_machine("") + r#", templates: {"Wolf": (machines: ["M", "N"])}"#;
    assert_problem(&fields, "unknown-machine templates/Wolf/machines/1", "\"N\"");
}

#[test]
fn an_arrow_is_labelled_as_its_rows_fold() {
    let label = |head: &str| {
        let rows = r#"(kind: "signal", with: {"name": "Hit"}),
            (kind: "int", with: {"a": (var: "Ammo"), "compare": "Greater", "b": 0}, join: Or),
            (kind: "bool", description: "Seen", invert: true, held_for: 3.0),
            (kind: "after", active: false)"#;
        let project = project(&with_machine(&format!("any: [({head} when: (rows: [{rows}]))]")));
        transition_label(&project.machines["M"].top.transitions[0], &project.catalog())
    };
    assert_eq!(label(""), "(On Hit or Ammo > 0) and NOT Seen for 3 s");
    assert_eq!(
        label("combine: Any, check: OnStateFinished,"),
        "Finished, On Hit or Ammo > 0 or NOT Seen for 3 s"
    );
}
