use crate::support::*;

pub const NONE: [&str; 0] = [];

pub fn to(state: &str, rows: &[String]) -> String {
    format!(r#"(to: "{state}", when: {})"#, list(rows))
}

pub fn machine(any: &[String], from_start: &[String], others: &str) -> Vec<String> {
    let (any, own) = (any.join(", "), from_start.join(", "));
    let states = format!(r#"{{"Start": (transitions: [{own}]), {others}}}"#);
    let machine =
        format!(r#"machines: {{"M": (initial: "Start", any: [{any}], states: {states})}}"#);
    warnings(&project(&machine)).iter().map(|it| it.replace(r#"machine "M", "#, "")).collect()
}

#[test]
fn a_wider_transition_shadows_a_later_one_and_strands_its_target() {
    let (wide, narrow) = (to("P", &[int("Less", 50)]), to("Q", &[int("Less", 20)]));
    assert_eq!(
        machine(&[], &[wide.clone(), narrow.clone()], r#""P": (), "Q": ()"#),
        [r#"shadowed-transition: state "Start", transition 2"#, r#"unreachable-state: state "Q""#]
    );
    assert_eq!(machine(&[], &[narrow, wide], r#""P": (), "Q": ()"#), NONE);
}

#[test]
fn a_transition_that_may_be_passed_over_shadows_nothing() {
    let (first, second) = (to("P", &[flag("A")]), to("Q", &[flag("A")]));
    let guarded = format!(r#""P": (can_enter: {}), "Q": ()"#, list(&[flag("B")]));
    assert_eq!(machine(&[], &[first.clone(), second.clone()], &guarded), NONE);
    let late = with("check: OnStateFinished", first.clone());
    assert_eq!(machine(&[], &[late, second.clone()], r#""P": (), "Q": ()"#), NONE);
    // Each is passed over in its own target, so the two take turns.
    let in_turns = machine(&[first, second.clone()], &[], r#""P": (), "Q": ()"#);
    assert_eq!(in_turns, ["instant-loop: Any State, transition 2"]);
    let there_and_back = machine(&[to("Start", &[flag("A")])], &[second], r#""Q": ()"#);
    assert_eq!(there_and_back, [r#"instant-loop: state "Start", transition 1"#]);
}

#[test]
fn any_state_comes_first() {
    let found =
        machine(&[to("P", &[flag("A")])], &[to("P", &[flag("A"), flag("B")])], r#""P": ()"#);
    assert_eq!(found, [r#"shadowed-transition: state "Start", transition 1"#]);
}

#[test]
fn a_shadowed_transition_is_told_the_numbers_of_those_that_win() {
    let message = |any: &[String], own: &[String]| {
        let (any, own) = (any.join(", "), own.join(", "));
        let states = format!(r#"{{"Start": (transitions: [{own}]), "P": ()}}"#);
        let machine = format!(r#"(initial: "Start", any: [{any}], states: {states})"#);
        let found = report(&project(&format!(r#"machines: {{"M": {machine}}}"#))).warnings;
        found.into_iter().find(|it| it.code.name() == "shadowed-transition").unwrap().message
    };
    let [low, high, one, wide] = [("Less", 1), ("Greater", 0), ("Equal", 1), ("NotEqual", 5)]
        .map(|(compare, bound)| to("P", &[int(compare, bound)]));
    let off = with("active: false", low.clone());
    for (found, winner) in [
        (message(&[], &[off, low.clone(), high.clone(), one.clone()]), r#"3 to "P""#),
        (message(std::slice::from_ref(&high), &[one]), r#"1 from Any State to "P""#),
        (message(&[], &[low, high, wide]), "1 or transition 2"),
    ] {
        assert!(found.ends_with(&format!(": transition {winner} always comes first")), "{found}");
    }
}

#[test]
fn a_transition_to_a_junction_shadows_only_if_that_always_leads_on() {
    let own = [to("J", &[flag("A")]), to("P", &[flag("A")])];
    let with_way = |rows: &[String]| format!(r#""J": (entry: [{}]), "P": ()"#, to("P", rows));
    assert_eq!(machine(&[], &own, &with_way(&[flag("B")])), NONE);
    assert_eq!(
        machine(&[], &own, &with_way(&[])),
        [r#"shadowed-transition: state "Start", transition 2"#]
    );
}

#[test]
fn going_straight_to_a_child_passes_the_initial_one_by() {
    let parent = r#""P": (initial: "One", states: {"One": (), "Two": ()})"#;
    assert_eq!(
        machine(&[], &[to("P/Two", &[flag("A")])], parent),
        [r#"unreachable-state: state "P/One""#]
    );
    assert_eq!(
        machine(&[], &[], parent),
        ["P", "P/One", "P/Two"].map(|it| format!(r#"unreachable-state: state "{it}""#))
    );
}

#[test]
fn a_roll_on_every_tick_is_a_mistake_unless_a_signal_prompts_it() {
    let signal = r#"(kind: "signal", with: {"name": "Go"})"#.to_owned();
    let sender = r#""P": (on_enter: [(kind: "signal", with: {"name": "Go"})])"#;
    assert_eq!(
        machine(&[], &[to("P", &[chance()])], sender),
        [r#"chance-every-tick: state "Start", transition 1, row 1"#]
    );
    let prompted = [to("P", &[signal, chance()])];
    assert_eq!(machine(&[], &prompted, sender), NONE);
    assert_eq!(
        machine(&[], &prompted, r#""P": ()"#),
        [r#"signal-never-sent: state "Start", transition 1, row 1"#]
    );
}

#[test]
fn a_trigger_that_cannot_end_holds_up_those_after_it() {
    let never = list(&[flag("A"), not(flag("A"))]);
    let triggers = format!(r#"{{"One": (end: {never}), "Two": (after: ["One"]), "Free": ()}}"#);
    assert_eq!(
        warnings(&project(&format!(
            r#"lists: {{"Spare": ()}}, sequences: {{"S": (triggers: {triggers})}}"#
        ))),
        [
            r#"never-true: sequence "S", trigger "One", end"#,
            r#"trigger-never-completes: sequence "S", trigger "One""#,
            r#"trigger-never-completes: sequence "S", trigger "Two""#,
            r#"unused-list: list "Spare""#,
        ]
    );
}

#[test]
fn the_gate_of_an_action_is_a_list_too() {
    let never = list(&[flag("A"), not(flag("A"))]);
    let state =
        format!(r#""P": (on_enter: [(kind: "log", with: {{"text": "Hi"}}, when: {never})])"#);
    assert_eq!(
        machine(&[], &[to("P", &[flag("B")])], &state),
        [r#"never-true: state "P", on enter, action 1"#]
    );
}

#[test]
fn the_examples_have_no_warnings() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../projects")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert_eq!(report(&gatewright_model::Project::from_ron(&text).unwrap()).warnings, []);
    }
}

/// Start goes to P on the one, and P comes back on the other.
fn round_trip(there: String, back: String, of_p: &str) -> Vec<String> {
    let p = format!(r#""P": ({of_p} transitions: [{}])"#, to("Start", &[back]));
    machine(&[], &[to("P", &[there])], &p)
}

#[test]
fn a_loop_is_instant_if_its_conditions_overlap() {
    let found = [r#"instant-loop: state "Start", transition 1"#];
    assert_eq!(round_trip(int("Less", 10), int("Greater", 8), ""), found);
    assert_eq!(round_trip(int("Less", 10), int("Greater", 9), ""), NONE);
    assert_eq!(round_trip(health("Less", 50.0), health("Greater", 20.0), ""), found);
    assert_eq!(round_trip(health("Less", 20.0), health("Greater", 50.0), ""), NONE);
    assert_eq!(round_trip(not(health("Less", 20.0)), not(health("Greater", 10.0)), ""), NONE);
}

#[test]
fn a_loop_that_waits_or_resets_its_cause_is_not_instant() {
    assert_eq!(round_trip(flag("A"), with("held_for: 0.5", flag("B")), ""), NONE);
    let after = r#"(kind: "after", with: {"seconds": 1.0})"#.to_owned();
    assert_eq!(round_trip(flag("A"), after, ""), NONE);
    let reset = r#"on_enter: [(kind: "set", with: {"variable": "A", "value": false})],"#;
    assert_eq!(round_trip(flag("A"), flag("B"), reset), NONE);
}
