//! The problems of sequences, watchers and checklists.

use crate::problems::{assert_problem, compiled};

fn with_triggers(triggers: &str) -> String {
    format!(r#"sequences: {{"S": (triggers: {{{triggers}}})}}"#)
}

#[test]
fn a_wait_for_a_missing_trigger_or_for_itself_is_located() {
    let check = |after: &str, expected, hint| {
        let triggers = format!(r#""Open": (), "Shut": (after: ["Open", "{after}"])"#);
        assert_problem(&with_triggers(&triggers), expected, hint);
    };
    check("Opne", "unknown-trigger sequences/S/triggers/Shut/after/1", "did you mean \"Open\"");
    check("Shut", "cycle sequences/S/triggers/Shut/after/1", "itself");
}

#[test]
fn only_the_triggers_on_a_cycle_are_blamed() {
    let ring = r#""A": (after: ["C"]), "B": (after: ["A"]), "C": (after: ["B"])"#;
    let compiled = compiled(&with_triggers(&format!(r#"{ring}, "Tail": (after: ["C"])"#)));
    let blamed: Vec<_> =
        compiled.all_problems().iter().map(|it| it.place.file_path()[3].clone()).collect();
    assert_eq!(blamed, ["A", "B", "C"]);
}

#[test]
fn a_lasting_event_needs_an_end_row_that_counts() {
    let with_end = |end: &str| {
        let events = r#"[(kind: "log"), (kind: "wait"), (kind: "wait", active: false)]"#;
        with_triggers(&format!(r#""A": (events: {events}, end: ({end}))"#))
    };
    for end in [
        "",
        r#"rows: [(kind: "events_ended", active: false)]"#,
        r#"rows: [(kind: "group")]"#,
        r#"active: false, rows: [(kind: "events_ended")]"#,
    ] {
        let expected = "event-cut-short sequences/S/triggers/A/events/1";
        assert_problem(&with_end(end), expected, "Events Ended");
    }
    assert_eq!(compiled(&with_end(r#"rows: [(kind: "after")]"#)).all_problems().len(), 0);
}

#[test]
fn a_sequence_of_repeating_triggers_only_is_warned_of() {
    let fields = with_triggers(r#""A": (repeat: true)"#);
    assert_problem(&fields, "event-cut-short sequences/S/triggers", "every trigger repeats");
}

#[test]
fn clean_up_then_and_else_take_instant_actions_only() {
    for (fields, path) in [
        (r#"sequences: {"S": (clean_up: [(kind: "wait")])}"#, "sequences/S/clean_up/0"),
        (r#"watchers: {"W": (then: [(kind: "wait")])}"#, "watchers/W/then/0"),
        (
            r#"checklists: {"C": (entries: {"E": (else: [(kind: "wait")])})}"#,
            "checklists/C/entries/E/else/0",
        ),
    ] {
        assert_problem(fields, &format!("lasting-action {path}"), "takes time");
    }
}

#[test]
fn the_faults_of_a_watchers_settings_are_located() {
    let check = |settings: &str, expected, hint| {
        let rest = r#"variables: {"Pace": 0.5}, scenes: {"Yard": (objects: {"Player": ()})}"#;
        assert_problem(&format!(r#"{rest}, watchers: {{"W": ({settings})}}"#), expected, hint);
    };
    check(r#"target: Local("Playr")"#, "unknown-object watchers/W/target", "\"Player\"");
    check(r#"repeat: (var: "Pase")"#, "unknown-variable watchers/W/repeat", "\"Pace\"");
    check(r#"repeat: "often""#, "wrong-type watchers/W/repeat", "expected a float");
}
