//! What a machine inside another means for the warnings.

use crate::regions::echo;
use crate::runnables::NONE;
use crate::support::*;

/// "M" starts in P, which uses "U".
fn chart(of_p: &str, others: &str, used: &str) -> Vec<String> {
    let states = format!(r#"initial: "P", states: {{"P": (uses: "U", {of_p}), {others}}}"#);
    of_chart(&states, &format!(r#""U": ({used})"#), "")
}

/// A machine that starts in One, which leads to Two.
fn two_states(of_two: &str, others: &str) -> String {
    let one = format!("(transitions: [{}])", on("A", "Two"));
    format!(r#"initial: "One", states: {{"One": {one}, "Two": ({of_two}), {others}}}"#)
}

#[test]
fn a_state_finishes_as_the_machine_that_it_uses_does() {
    let with = |of_p: &str, of_two| {
        let of_p = format!(r#"{of_p} transitions: [(to: "Q", check: OnStateFinished)]"#);
        chart(&of_p, r#""Q": ()"#, &two_states(of_two, ""))
    };
    assert_eq!(with("repeat: Forever,", "is_final: true"), NONE);
    assert_eq!(with("", ""), [r#"unreachable-state: state "Q""#]);
}

#[test]
fn a_transition_into_a_use_reaches_the_state_and_its_user() {
    let used = format!(r#""U": ({})"#, two_states("", r#""Side": ()"#));
    let to = |path| {
        let start = format!("(transitions: [{}])", on("B", path));
        of_chart(
            &format!(r#"initial: "Start", states: {{"Start": {start}, "P": (uses: "U")}}"#),
            &used,
            "",
        )
    };
    assert_eq!(to("P/Side"), NONE);
    assert_eq!(to("P"), [r#"unreachable-state: machine "U", state "Side""#]);
}

#[test]
fn a_scenario_can_send_a_machine_to_a_state_and_it_goes_on_from_there() {
    let used = format!(r#""U": ({})"#, two_states("", r#""Side": ()"#));
    let states = format!(
        r#"initial: "Start", states: {{"Start": (), "P": (uses: "U", transitions: [{}]), "Q": ()}}"#,
        on("B", "Q")
    );
    let sent_to = |path| {
        let sections = format!(
            r#"scenes: {{"Main": (objects: {{"Hero": (machines: ["M"])}})}},
            scenarios: {{"T": (ticks: 2, steps: [(1, GoTo("Hero", "M", "{path}"))])}}"#
        );
        of_chart(&states, &used, &sections)
    };
    assert_eq!(sent_to("P/Side"), NONE);
    assert_eq!(
        sent_to("Q"),
        [r#"unreachable-state: state "P""#, r#"unreachable-state: machine "U", state "Side""#]
    );
}

#[test]
fn a_final_state_still_has_its_transitions_in_a_use() {
    let used = two_states(
        &format!("is_final: true, transitions: [{}]", on("not A", "Side")),
        r#""Side": ()"#,
    );
    assert_eq!(chart("", "", &used), NONE);
    assert_eq!(of_chart(&used, "", ""), [r#"unreachable-state: state "Side""#]);
    // Any State is not tried there, so it shadows nothing.
    assert_eq!(chart("", "", &format!("any: [{}], {used}", on("not A", "One"))), NONE);
}

#[test]
fn the_history_of_a_user_resumes_a_state_of_the_used_machine() {
    let two = r#""Two": (initial: "First", states: {"First": (), "Second": ()})"#;
    let used = format!(
        r#"initial: "One", states: {{"One": (transitions: [{}]), {two}}}"#,
        on("A", "Two/Second")
    );
    assert_eq!(chart("history: true", "", &used), NONE);
    assert_eq!(chart("", "", &used), [r#"unreachable-state: machine "U", state "Two/First""#]);
}

#[test]
fn the_guards_of_a_used_machine_can_hold_its_user_back() {
    let ways = format!("transitions: [{}, {}]", on("B", "Q"), on("B", "R"));
    let leaving = |of_two: &str| chart(&ways, r#""Q": (), "R": ()"#, &two_states(of_two, ""));
    assert_eq!(leaving("")[0], r#"shadowed-transition: state "P", transition 2"#);
    assert_eq!(leaving(&format!("can_exit: {}", when("C"))), NONE);
    let entering = |of_two: &str| {
        let start = format!("(transitions: [{}, {}])", on("B", "P/Two"), on("B", "Q"));
        let states =
            format!(r#"initial: "Start", states: {{"Start": {start}, "P": (uses: "U"), "Q": ()}}"#);
        of_chart(&states, &format!(r#""U": ({})"#, two_states(of_two, "")), "")
    };
    assert_eq!(entering("")[0], r#"shadowed-transition: state "Start", transition 2"#);
    assert_eq!(entering(&format!("can_enter: {}", when("C"))), NONE);
}

#[test]
fn a_transition_between_used_regions_may_be_held_back_by_the_user() {
    let one = format!("(transitions: [{}, {}])", on("A", "R"), on("A", "L/Two"));
    let used = format!(
        r#"parallel: true, states: {{"L": (initial: "One", states: {{"One": {one}, "Two": ()}}), "R": ()}}"#
    );
    assert_eq!(chart(&format!("can_exit: {}", when("B")), "", &used), NONE);
    assert_eq!(of_chart(&used, "", "")[0], r#"shadowed-transition: state "L/One", transition 2"#);
}

#[test]
fn a_parameter_may_have_any_value_and_a_random_one_changes_at_each_reading() {
    let with = |argument: &str, test| {
        let one = format!("(transitions: [{}])", on(test, "Two"));
        let used = format!(
            r#"parameters: {{"Reach": 1.0}}, initial: "One", states: {{"One": {one}, "Two": ()}}"#
        );
        chart(&format!(r#"with: {{"Reach": {argument}}}"#), "", &used)
    };
    assert_eq!(with("1.0", "Reach > 5"), NONE);
    let clash = "Reach < 0.3 and Reach > 0.7";
    assert_eq!(
        with(r#"(var: "X")"#, clash)[0],
        r#"never-true: machine "U", state "One", transition 1"#
    );
    assert_eq!(with(r#"(formula: "random()")"#, clash), NONE);
}

#[test]
fn a_loop_through_a_use_is_instant_unless_the_used_machine_sets_something() {
    let with = |of_two| {
        let q = format!(r#""Q": (transitions: [{}])"#, on("C", "P"));
        chart(&format!("transitions: [{}]", on("B", "Q")), &q, &two_states(of_two, ""))
    };
    assert_eq!(with(""), [r#"instant-loop: state "P", transition 1"#]);
    assert_eq!(with(r#"on_enter: [(kind: "set", with: {"variable": "B", "value": false})]"#), NONE);
}

#[test]
fn signals_are_followed_into_a_use() {
    let used = format!(r#"initial: "One", states: {{"One": (on_enter: [{}])}}"#, signal("Ping"));
    let on_ping = |to| format!(r#"transitions: [(to: "{to}", when: {})]"#, list(&[signal("Ping")]));
    assert_eq!(chart(&on_ping("Q"), r#""Q": ()"#, &used), NONE);
    assert_eq!(chart(&on_ping("P"), "", &used), [r#"signal-loop: state "P", transition 1"#]);
}

#[test]
fn a_signal_multiplies_in_a_machine_that_two_regions_use() {
    let used = format!(r#""U": (initial: "One", states: {{"One": {}}})"#, echo("One"));
    let with = |right| {
        of_chart(
            &format!(r#"parallel: true, states: {{"L": (uses: "U"), "R": {right}}}"#),
            &used,
            "",
        )
    };
    assert_eq!(with("()"), NONE);
    assert_eq!(with(r#"(uses: "U")"#), [r#"signal-loop: machine "U", state "One", transition 1"#]);
}

#[test]
fn a_mistake_in_a_machine_is_reported_once_however_often_it_is_used() {
    let user = |level| {
        let regions = ["L", "R"].map(|name| format!(r#""{name}": (uses: "U{}"),"#, level + 1));
        format!(r#""U{level}": (parallel: true, states: {{{}}}),"#, regions.concat())
    };
    let users: String = (0..10).map(user).collect();
    let machines = format!(r#"machines: {{{users} "U10": ({})}}"#, two_states("", r#""Side": ()"#));
    assert_eq!(
        warnings(&project(&machines)),
        [r#"unreachable-state: machine "U10", state "Side""#]
    );
}
