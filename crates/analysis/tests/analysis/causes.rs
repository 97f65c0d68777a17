//! The cause is reported once, and what follows from it is not.

use gatewright_compiler::{Code, Problem};
use gatewright_model::Project;

use crate::runnables::{NONE, to};
use crate::support::*;

/// A machine "M" that starts in "Start", beside other sections.
fn chart(states: &[(&str, &[String])], sections: &str) -> Project {
    let state = |(name, ways): &(&str, &[String])| {
        format!(r#""{name}": (transitions: [{}]),"#, ways.join(", "))
    };
    let states: String = states.iter().map(state).collect();
    project(&format!(r#"machines: {{"M": (initial: "Start", states: {{{states}}})}}, {sections}"#))
}

fn after(state: &str) -> String {
    to(state, &[r#"(kind: "after")"#.to_owned()])
}

fn only(project: &Project) -> Problem {
    let mut found = report(project).warnings;
    found.retain(|it| it.code != Code::UnusedVariable);
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

fn silence(project: &mut Project, warning: &Problem) {
    project.set_allowed(&warning.place, warning.code.name(), true).expect("it has a keeper");
}

fn blocked_by(first: String) -> Project {
    let ways = [first, on("A and B", "Q"), on("A and C", "R")];
    chart(&[("Start", &ways), ("P", &[]), ("Q", &[after("S")]), ("R", &[]), ("S", &[])], "")
}

#[test]
fn a_transition_that_shadows_several_is_reported_in_their_place() {
    let result = "as a result 2 transitions never fire and 3 states are never entered";
    assert_eq!(
        only(&blocked_by(to("P", &[]))).to_string(),
        format!(
            r#"machine "M", state "Start", transition 1: the transition to "P" has no conditions; {result}"#
        )
    );
    let wide = blocked_by(on("A", "P"));
    assert_eq!(reported(&wide), [r#"shadowing-transition: state "Start", transition 1"#]);
    assert!(only(&wide).full_message().ends_with(result));
    let always = blocked_by(on("A or not A", "P"));
    assert_eq!(reported(&always), [r#"always-true: state "Start", transition 1"#]);
    assert_eq!(reported(&blocked_by(on("not A", "P"))), NONE);
}

#[test]
fn one_shadowed_transition_is_reported_itself_with_the_state_that_it_strands() {
    let ways = [on("A", "P"), on("A and B", "Q")];
    let found = only(&chart(&[("Start", &ways), ("P", &[]), ("Q", &[])], ""));
    assert_eq!(found.code, Code::ShadowedTransition);
    assert!(found.full_message().ends_with(r#"as a result "Q" is never entered"#), "{found}");
}

#[test]
fn of_a_chain_of_lost_states_only_the_head_is_reported_wherever_it_stands() {
    let (to_last, to_middle, to_head) = ([after("Last")], [after("Middle")], [after("Head")]);
    let states: [(_, &[_]); 4] =
        [("Start", &[]), ("Last", &[]), ("Middle", &to_last), ("Head", &to_middle)];
    assert_eq!(reported(&chart(&states, "")), [r#"unreachable-state: state "Head""#]);
    assert!(only(&chart(&states, "")).full_message().ends_with("2 more states are never entered"));

    let ring = [&states[..1], &[("Last", &to_head[..])], &states[2..]].concat();
    assert_eq!(only(&chart(&ring, "")).hidden.len(), 2);
    let apart = [&states[..], &[("Island", &[][..])]].concat();
    assert_eq!(reported(&chart(&apart, "")).len(), 2);
}

#[test]
fn a_lost_parent_stands_for_its_children_and_for_where_they_lead() {
    let children = format!(r#"{{"One": (), "Two": (transitions: [{}])}}"#, after("Q"));
    let states = format!(r#"{{"Start": (), "Q": (), "P": (initial: "One", states: {children})}}"#);
    let project = project(&format!(r#"machines: {{"M": (initial: "Start", states: {states})}}"#));
    assert_eq!(reported(&project), [r#"unreachable-state: state "P""#]);
    assert_eq!(only(&project).hidden.len(), 3);
}

#[test]
fn a_machine_that_cannot_finish_is_the_cause_for_its_users() {
    let user = r#"(initial: "P", states: {
        "P": (uses: "U", transitions: [(to: "Q", check: OnStateFinished)]), "Q": ()})"#;
    let used = r#"(initial: "One", states: {"One": (), "Done": (is_final: true)})"#;
    let project = project(&format!(r#"machines: {{"M": {user}, "U": {used}}}"#));
    assert_eq!(reported(&project), [r#"unreachable-state: machine "U", state "Done""#]);
}

/// Three transitions use the list "L", one of them through "Outer", and have these rows too.
fn users_of(used: &[String], beside: &[String]) -> Project {
    let way = |state, list| to(state, &[&[uses(list)], beside].concat());
    let lists =
        format!(r#"lists: {{"L": {}, "Outer": {}}}"#, list(used), list(&[uses("L"), flag("C")]));
    let (start, p, q) = ([way("P", "L")], [way("Q", "L")], [way("R", "Outer")]);
    chart(&[("Start", &start), ("P", &p), ("Q", &q), ("R", &[])], &lists)
}

#[test]
fn a_list_that_is_settled_is_reported_once_however_often_it_is_used() {
    let never = [flag("A"), not(flag("A"))];
    assert_eq!(reported(&users_of(&never, &[])), [r#"never-true: list "L""#]);
    let always = [flag("A"), or(not(flag("A")))];
    assert_eq!(reported(&users_of(&always, &[flag("B")])), [r#"always-true: list "L""#]);
    let empty = only(&users_of(&[], &[flag("B")]));
    assert!(empty.message.contains(r#"the list "L" is empty or off"#), "{empty}");
    assert_eq!(only(&users_of(&[chance()], &[])).code, Code::ChanceEveryTick);
}

#[test]
fn a_user_with_a_mistake_of_its_own_keeps_its_warning() {
    let found = reported(&users_of(&[flag("A"), not(flag("A"))], &[flag("B"), not(flag("B"))]));
    assert_eq!(found.len(), 4, "{found:?}");
    assert!(found.iter().all(|it| it.starts_with("never-true")));
}

#[test]
fn only_the_first_of_a_chain_of_stuck_triggers_is_reported() {
    let triggers = format!(
        r#"{{"Three": (after: ["Two"]), "Two": (after: ["One"]), "One": (start: {})}}"#,
        when("A and not A")
    );
    let found = only(&project(&format!(r#"sequences: {{"S": (triggers: {triggers})}}"#)));
    assert_eq!(found.place.to_string(), r#"sequence "S", trigger "One", start"#);
    assert!(found.full_message().ends_with("as a result 3 triggers never complete"), "{found}");
}

#[test]
fn a_signal_that_nobody_sends_is_reported_once_and_silenced_on_any_of_its_rows() {
    let (start, p) = ([to("P", &[signal("Go")])], [to("Start", &[signal("Go")])]);
    let mut project = chart(&[("Start", &start), ("P", &p)], "");
    let found = only(&project);
    assert_eq!(found.hidden.len(), 1);
    silence(&mut project, &found.hidden[0]);
    assert_eq!(reported(&project), NONE);
}

#[test]
fn silencing_a_cause_covers_what_follows_from_it_and_nothing_else() {
    let ways = [to("P", &[]), on("A", "Q"), on("B", "Q")];
    let mut project = chart(&[("Start", &ways), ("P", &[]), ("Q", &[]), ("Island", &[])], "");
    let cause = report(&project).warnings.remove(0);
    silence(&mut project, &cause);
    assert_eq!(reported(&project), [r#"unreachable-state: state "Island""#]);
    assert_eq!(report(&project).silenced, [cause]);
}

#[test]
fn a_project_that_has_silenced_each_shadowed_transition_gets_no_new_warning() {
    let mut project = blocked_by(to("P", &[]));
    let hidden = only(&project).hidden;
    hidden.iter().for_each(|it| silence(&mut project, it));
    assert_eq!(reported(&project), NONE);
    assert_eq!(report(&project).silenced.len(), hidden.len());
}
