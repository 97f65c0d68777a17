//! Which triggers of a quest are said never to complete.

use crate::runnables::NONE;
use crate::support::*;

/// The names, in a sequence that also has "Live", and "Dead" and "Gone", which never start.
fn stuck(triggers: &str) -> Vec<String> {
    let dead = format!("(optional: true, start: {})", when("A and not A"));
    let all =
        format!(r#""Live": (start: {}), "Dead": {dead}, "Gone": {dead}, {triggers}"#, when("A"));
    let found = warnings(&project(&format!(r#"sequences: {{"S": (triggers: {{{all}}})}}"#)));
    let names = found
        .iter()
        .filter_map(|it| it.strip_prefix(r#"trigger-never-completes: sequence "S", trigger "#));
    let names = names.map(|it| it.trim_matches('"').to_owned());
    let (given, others): (Vec<_>, _) = names.partition(|it| it == "Dead" || it == "Gone");
    assert_eq!(given, ["Dead", "Gone"]);
    others
}

#[test]
fn a_trigger_needs_only_as_many_as_it_waits_for() {
    let waits = |awaits, after| stuck(&format!(r#""T": (awaits: {awaits}, after: {after})"#));
    assert_eq!(waits("Any", r#"["Dead", "Live", "Gone"]"#), NONE);
    assert_eq!(waits("Any", r#"["Dead", "Gone"]"#), ["T"]);
    assert_eq!(waits("AtLeast(1)", r#"["Dead", "Live"]"#), NONE);
    assert_eq!(waits("AtLeast(2)", r#"["Dead", "Live", "Gone"]"#), ["T"]);
    assert_eq!(waits("All", r#"["Dead", "Live"]"#), ["T"]);
}

#[test]
fn nothing_comes_after_an_end_sequence_unless_that_has_a_gate() {
    let after = |gate: &str| {
        let end = format!(r#"(kind: "end_sequence", with: {{"check": "Failed"}}, {gate})"#);
        stuck(&format!(r#""Quit": (events: [{end}]), "T": (after: ["Quit"])"#))
    };
    assert_eq!(after(""), ["T"]);
    assert_eq!(after(&format!("when: {}", when("B"))), NONE);
}

#[test]
fn an_optional_trigger_comes_too_late_after_the_last_that_is_needed() {
    let bonus = r#""Bonus": (optional: true, after: ["Live"]),"#;
    assert_eq!(stuck(bonus), ["Bonus"]);
    assert_eq!(stuck(&format!(r#"{bonus} "Last": (after: ["Live"], start: {})"#, when("B"))), NONE);
}

#[test]
fn events_that_repeat_for_ever_never_end() {
    let ends_on = |end: &str| {
        let events = r#"[(kind: "repeat", with: {"forever": true}, actions: [(kind: "wait")])]"#;
        stuck(&format!(r#""T": (events: {events}, end: {})"#, when(end)))
    };
    assert_eq!(ends_on("events_ended()"), ["T"]);
    assert_eq!(ends_on("events_ended() or B"), NONE);
}
