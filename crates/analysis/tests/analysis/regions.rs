//! What regions mean for the warnings.

use crate::runnables::NONE;
use crate::support::*;

/// A region that starts in One, and has a final state Two.
fn region(of_one: &str, of_two: &str) -> String {
    format!(r#"(initial: "One", states: {{"One": ({of_one}), "Two": (is_final: true, {of_two})}})"#)
}

fn goes(test: &str, state: &str) -> String {
    format!("transitions: [{}],", on(test, state))
}

/// The machine starts in P, which has the regions L and R.
fn chart(of_p: &str, left: &str, right: &str, others: &str) -> Vec<String> {
    let p = format!(r#"(parallel: true, {of_p} states: {{"L": {left}, "R": {right}}})"#);
    of_chart(&format!(r#"initial: "P", states: {{"P": {p}, {others}}}"#), "", "")
}

fn plain(name: &str, test: &str) -> String {
    region(&goes(test, &format!("P/{name}/Two")), "")
}

#[test]
fn every_region_is_entered_and_none_shadows_another() {
    assert_eq!(chart("", &plain("L", "A"), &plain("R", "A"), ""), NONE);
    assert_eq!(
        chart("", &plain("L", "A"), &region("", ""), ""),
        [r#"unreachable-state: state "P/R/Two""#]
    );
    assert_eq!(of_chart(r#"parallel: true, states: {"L": (), "R": ()}"#, "", ""), NONE);
}

#[test]
fn a_parallel_machine_goes_on_in_a_final_region() {
    let left = format!(
        r#"(is_final: true, initial: "One", states: {{"One": ({}), "Two": ()}})"#,
        goes("A", "L/Two")
    );
    assert_eq!(
        of_chart(&format!(r#"parallel: true, states: {{"L": {left}, "R": ()}}"#), "", ""),
        NONE
    );
}

#[test]
fn finishing_needs_all_regions() {
    let with_right = |right: &str| {
        chart(
            r#"transitions: [(to: "Q", check: OnStateFinished)],"#,
            &plain("L", "A"),
            right,
            r#""Q": ()"#,
        )
    };
    assert_eq!(with_right(&plain("R", "B")), NONE);
    assert_eq!(with_right("(repeat: Forever)"), [r#"unreachable-state: state "Q""#]);
}

#[test]
fn an_outer_transition_shadows_a_later_region_unless_an_earlier_one_may_act_between() {
    let shadowed = |left: &str| {
        let found = chart(&goes("A", "Q"), left, &plain("R", "A"), r#""Q": ()"#);
        found.contains(&r#"shadowed-transition: state "P/R/One", transition 1"#.to_owned())
    };
    let sets = |name| {
        let action =
            format!(r#"on_enter: [(kind: "set", with: {{"variable": "{name}", "value": true}})]"#);
        region(&goes("B", "P/L/Two"), &action)
    };
    assert!(shadowed(&sets("C")));
    assert!(!shadowed(&sets("A")));
}

#[test]
fn a_guard_in_another_region_can_hold_a_transition_back() {
    let ways = format!("transitions: [{}, {}]", on("A", "Q"), on("A", "P/L/Two"));
    let with_right = |right: &str| chart("", &region(&ways, ""), right, r#""Q": ()"#);
    assert_eq!(with_right("()")[0], r#"shadowed-transition: state "P/L/One", transition 2"#);
    assert_eq!(with_right(&format!("(can_exit: {})", when("B"))), NONE);
}

#[test]
fn any_state_is_passed_over_while_its_target_is_active_in_another_region() {
    let with_any = |to| {
        let p = format!(r#"(parallel: true, states: {{"L": {}, "R": ()}})"#, plain("L", "A"));
        let q = format!("({})", goes("not A", "P"));
        of_chart(
            &format!(r#"initial: "Q", any: [{}], states: {{"P": {p}, "Q": {q}}}"#, on("A", to)),
            "",
            "",
        )
    };
    assert_eq!(with_any("P/R"), NONE);
    assert_eq!(with_any("Q")[0], r#"shadowed-transition: state "P/L/One", transition 1"#);
}

#[test]
fn a_loop_is_found_within_a_region_and_through_a_parallel_state() {
    let left = |back| region(&goes("A", "P/L/Two"), &goes(back, "P/L/One"));
    assert_eq!(chart("", &left("B"), "()", ""), [r#"instant-loop: state "P/L/One", transition 1"#]);
    assert_eq!(chart("", &left("not A"), "()", ""), NONE);
    let through =
        |right: &str| chart(&goes("A", "Q"), "()", right, &format!(r#""Q": ({})"#, goes("B", "P")));
    assert_eq!(through("()"), [r#"instant-loop: state "P", transition 1"#]);
    assert_eq!(
        through(r#"(on_enter: [(kind: "set", with: {"variable": "A", "value": false})])"#),
        NONE
    );
}

/// A state that answers Ping by sending it to its own object.
pub fn echo(path: &str) -> String {
    let send = r#"(kind: "signal_to", with: {"name": "Ping", "object": (role: Self)})"#;
    format!(
        r#"(transitions: [(to: "{path}", when: {}, actions: [{send}])])"#,
        list(&[signal("Ping")])
    )
}

#[test]
fn a_signal_multiplies_if_two_regions_answer_it() {
    assert_eq!(chart("", &echo("P/L"), "()", ""), NONE);
    let both = ["L", "R"].map(|it| format!(r#"signal-loop: state "P/{it}", transition 1"#));
    assert_eq!(chart("", &echo("P/L"), &echo("P/R"), ""), both);
}
