//! What the rounds of signals mean for the warnings.

use crate::runnables::{NONE, machine, to};
use crate::support::*;

fn without_unsent(mut warnings: Vec<String>) -> Vec<String> {
    warnings.retain(|it| !it.starts_with("signal-never-sent"));
    warnings
}

fn of_start(transitions: &[String]) -> Vec<String> {
    without_unsent(machine(&[], transitions, r#""P": (), "Q": ()"#))
}

/// Each watcher hears one signal and sends another. It repeats at an interval.
fn watchers(pairs: &[(&str, &str)]) -> Vec<String> {
    let watcher = |(number, (heard, sent)): (usize, &(&str, &str))| {
        format!(
            r#""{number}": (repeat: 0.5, when: {}, then: [{}]),"#,
            list(&[signal(heard)]),
            signal(sent)
        )
    };
    let all: String = pairs.iter().enumerate().map(watcher).collect();
    without_unsent(warnings(&project(&format!("watchers: {{{all}}}"))))
}

#[test]
fn a_transition_shadows_one_on_a_signal_only_if_it_names_that_signal_too() {
    let shadowed =
        [r#"shadowed-transition: state "Start", transition 2"#, r#"unreachable-state: state "Q""#];
    let on_hit = to("Q", &[signal("Hit"), flag("A")]);
    assert_eq!(of_start(&[to("P", &[flag("A")]), on_hit.clone()]), NONE);
    assert_eq!(of_start(&[to("P", &[signal("Die"), or(signal("Hit"))]), on_hit]), shadowed);
    let on_both = to("Q", &[signal("Hit"), signal("Die")]);
    assert_eq!(of_start(&[to("P", &[signal("Die")]), on_both]), NONE);
    let each = ["Hit", "Die"].map(|name| to("P", &[signal(name)]));
    let on_either = to("Q", &[signal("Hit"), or(signal("Die"))]);
    assert_eq!(of_start(&[&each[..], &[on_either]].concat()).len(), 2);
}

#[test]
fn a_signal_that_leads_back_to_itself_can_multiply() {
    let of = |name| format!(r#"signal-loop: watcher "{name}", conditions"#);
    assert_eq!(watchers(&[("Ping", "Ping")]), [of(0)]);
    assert_eq!(watchers(&[("Ping", "Pong"), ("Pong", "Log"), ("Pong", "Ping")]), [of(0), of(2)]);
    assert_eq!(watchers(&[("Ping", "Pong"), ("Pong", "Log")]), NONE);
}

#[test]
fn a_machine_multiplies_a_signal_only_if_it_can_take_it_again_at_once() {
    let passes_on =
        |state| with(&format!("actions: [{}]", signal("Alarm")), to(state, &[signal("Alarm")]));
    let found = [r#"signal-loop: state "Start", transition 1"#];
    assert_eq!(machine(&[], &[passes_on("Start")], ""), found);
    assert_eq!(machine(&[], &[passes_on("P")], r#""P": ()"#), NONE);
    let back = |name| format!(r#""P": (transitions: [{}])"#, to("Start", &[signal(name)]));
    assert_eq!(machine(&[], &[passes_on("P")], &back("Alarm")), found);
    assert_eq!(without_unsent(machine(&[], &[passes_on("P")], &back("Calm"))), NONE);
}

#[test]
fn a_project_that_silences_a_warning_of_the_first_release_still_opens() {
    let when = list(&[with(r#"allow: ["signal-missed"]"#, signal("Go"))]);
    let project = project(&format!(r#"watchers: {{"W": (repeat: 0.5, when: {when})}}"#));
    assert_eq!(without_unsent(warnings(&project)), NONE);
}

/// The warnings of a watcher on "Hit", which is declared so.
fn of_declared(declared: &str, rows: &[String], then: &str) -> Vec<String> {
    let when = list(&[&[signal("Hit")], rows].concat());
    let watcher = format!("(repeat: 0.5, when: {when}, then: [{then}])");
    warnings(&project(&format!(
        r#"signals: {{"Hit": ({declared})}}, watchers: {{"W": {watcher}}}"#
    )))
}

#[test]
fn a_signal_that_the_game_sends_needs_no_other_sender() {
    assert_eq!(of_declared("from_game: true", &[], ""), NONE);
    assert_eq!(of_declared("", &[], ""), [r#"signal-never-sent: watcher "W", conditions, row 1"#]);
}

#[test]
fn a_payload_has_to_be_readable_by_the_rows_and_actions_that_its_signal_prompts() {
    let set = r#"(kind: "set", with: {"variable": "N", "value": (role: Payload)})"#;
    let codes = |payload: &str, rows: &[String], then| {
        let found = of_declared(&format!("payload: {payload}, from_game: true"), rows, then);
        found.iter().map(|it| it.starts_with("unreadable-payload")).collect::<Vec<_>>()
    };
    let as_int = [formula("payload_int() > 3")];
    for (payload, is_readable) in [
        ("Any", true),
        ("Float", true),
        ("Bool", true),
        ("Text", false),
        ("Object", false),
        ("Nothing", false),
    ] {
        let expected = if is_readable { vec![] } else { vec![true] };
        assert_eq!(codes(payload, &as_int, ""), expected, "{payload}");
        assert_eq!(codes(payload, &[], set), expected, "{payload}");
    }
    // The payload may be that of the other signal.
    assert!(!codes("Text", &[or(signal("Other"))], set).contains(&true));
}
