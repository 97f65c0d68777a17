//! Parallel states, rows that ask for a state, and sending an instance to one.

use gatewright_runtime::{Export, Stage, Verdict};

use super::rig::{Rig, export};
use super::world::bind;

/// A region that starts in its state "x", which has these fields.
fn region(name: &str, fields: &str) -> String {
    format!(
        r#"(name: "{name}", initial: "x", states: [(name: "x", {fields}), (name: "y", is_final: true)]),"#
    )
}

/// The parallel state "A", with the regions "L" and "R", beside a plain state "Z".
fn machine(own: &str, left: &str, right: &str) -> String {
    let regions = region("L", left) + &region("R", right);
    format!(r#"states: [(name: "A", parallel: true, states: [{regions}], {own}), (name: "Z")]"#)
}

fn edited(machine: &str) -> Export {
    export("", &format!(r#"initial: "A", {machine}"#))
}

fn to(path: &str, rows: &str) -> String {
    format!(r#"transitions: [(to: "{path}", when: [{rows}])]"#)
}

const ALL_LEFT: &str = "1 -A/R/x, 1 -A/R, 1 -A/L/x, 1 -A/L, 1 -A";

#[test]
fn states_are_entered_and_run_depth_first_and_are_left_in_reverse() {
    let [own, left, right] = ["own", "left", "right"].map(|it| format!("actions: [<log {it}>]"));
    let mut rig = Rig::new(&edited(&machine(&own, &left, &right)), 1);
    assert_eq!(rig.start(), "0 +A, 0 +A/L, 0 +A/L/x, 0 +A/R, 0 +A/R/x");
    assert_eq!(rig.tick(), "1 own, 1 left, 1 right");
    assert_eq!(rig.stop(), ALL_LEFT);
}

#[test]
fn each_region_fires_once_in_a_round_and_leaves_the_others_alone() {
    let mut rig = Rig::started(&machine("", &to("A/L/x", ""), &to("A/R/y", "")));
    assert_eq!(
        rig.until_also_reloaded(2),
        "1 -A/L/x, 1 +A/L/x, 1 -A/R/x, 1 +A/R/y, 2 -A/L/x, 2 +A/L/x"
    );
    let mut rig = Rig::started(&machine("", &to("A/L", ""), ""));
    assert_eq!(rig.tick(), "1 -A/L/x, 1 -A/L, 1 +A/L, 1 +A/L/x");
}

#[test]
fn an_outer_transition_beats_inner_ones_and_a_state_that_was_left_is_passed_over() {
    let (left, right) = (&to("A/L/y", ""), &to("A/R/y", ""));
    for text in [machine(&to("Z", ""), left, right), machine("", &to("Z", ""), right)] {
        assert_eq!(Rig::started(&text).tick(), format!("{ALL_LEFT}, 1 +Z"));
    }
    assert_eq!(
        Rig::started(&machine("", left, &to("Z", ""))).tick(),
        "1 -A/L/x, 1 +A/L/y, 1 -A/R/x, 1 -A/R, 1 -A/L/y, 1 -A/L, 1 -A, 1 +Z"
    );
}

#[test]
fn a_transition_into_another_region_enters_the_parallel_state_again() {
    let mut rig = Rig::started(&machine("", &to("A/R/y", ""), ""));
    assert_eq!(rig.tick(), format!("{ALL_LEFT}, 1 +A, 1 +A/L, 1 +A/L/x, 1 +A/R, 1 +A/R/y"));
}

#[test]
fn it_does_so_up_to_the_nearest_ancestor_that_is_not_parallel() {
    let inner = r#"(name: "Q", parallel: true, states: [
        (name: "L", transitions: [(to: "A/P/Q/R")]), (name: "R")])"#;
    let outer = format!(r#"(name: "P", parallel: true, states: [{inner}, (name: "S")])"#);
    assert_eq!(
        Rig::in_state(&format!(r#"initial: "P", states: [{outer}]"#)).tick(),
        "1 -A/P/S, 1 -A/P/Q/R, 1 -A/P/Q/L, 1 -A/P/Q, 1 -A/P, \
         1 +A/P, 1 +A/P/Q, 1 +A/P/Q/L, 1 +A/P/Q/R, 1 +A/P/S"
    );
}

#[test]
fn a_signal_is_offered_to_every_region_and_is_used_once_its_round_is_over() {
    let left = r#"(name: "A", initial: "x", states: [
        (name: "x", transitions: [(to: "A/y", when: [<heard go>])]),
        (name: "y", transitions: [(to: "A/x", when: [<heard next>, <heard go>])])]),"#;
    let right = region("R", &to("R/y", "<heard go>"));
    let mut rig = Rig::started(&format!("parallel: true, states: [{left} {right}]"));
    assert_eq!(rig.send("go").send("next").until(2), "1 -A/x, 1 +A/y, 1 -R/x, 1 +R/y");
}

#[test]
fn a_parallel_state_is_finished_while_all_its_regions_are() {
    let own = r#"transitions: [(to: "Z", check: OnStateFinished)]"#;
    let (left, right) = (to("A/L/y", "<after 0.1>"), to("A/R/y", "<after 0.3>"));
    let mut rig = Rig::started(&machine(own, &left, &right));
    assert_eq!(rig.until_also_reloaded(2), "1 -A/L/x, 1 +A/L/y");
    assert_eq!(rig.verdicts()[0].1, Verdict::NotFinished);
    assert_eq!(
        rig.until_also_reloaded(4),
        "3 -A/R/x, 3 +A/R/y, 4 -A/R/y, 4 -A/R, 4 -A/L/y, 4 -A/L, 4 -A, 4 +Z"
    );
}

#[test]
fn any_state_goes_by_the_first_active_state_without_children() {
    // The left region's clock starts again on tick 2, and the right one's never does.
    let states = machine("", &to("A/L/y", "<after 0.2>"), "actions: [<wait 9.0>]");
    let timed = r#"(to: "Z", when: [<after 0.3>])"#;
    let finished = r#"(to: "Z", check: OnStateFinished, when: [<in M A/L/y>])"#;
    for (any, tick) in [(timed, 5), (finished, 3)] {
        let events = Rig::started(&format!("any: [{any}], {states}")).until_also_reloaded(6);
        assert!(events.ends_with(&format!("{tick} +Z")), "{events}");
    }
}

#[test]
fn a_guard_in_any_region_keeps_the_parallel_state_from_being_left() {
    let mut rig = Rig::started(&machine("", &to("Z", ""), "can_exit: [<is a>]"));
    assert_eq!(rig.tick(), "");
    assert_eq!(rig.verdicts()[0].1, Verdict::CannotExit("A/R/x".into()));
    assert!(rig.set("a", true).tick().ends_with("2 +Z"));
}

#[test]
fn an_entry_transition_cannot_lead_out_of_a_region_that_is_only_entered_beside_the_target() {
    let regions = r#"(name: "L"), (name: "R", initial: "x", entry: [(to: "Z"), (to: "A/R/y")],
        states: [(name: "x"), (name: "y")])"#;
    let text =
        format!(r#"states: [(name: "A", parallel: true, states: [{regions}]), (name: "Z")]"#);
    let mut rig = Rig::started(&text);
    assert_eq!(rig.states(), ["A", "A/L", "A/R", "A/R/y"]);
    rig.go_to("A/R");
    assert_eq!(rig.states(), ["Z"]);
}

#[test]
fn a_region_sees_at_once_which_state_an_earlier_one_has_entered() {
    let (left, right) = (to("A/L/y", "<after 0.2>"), to("A/R/y", "<in M A/L/y>"));
    let mut rig = Rig::started(&machine("", &left, &right));
    assert_eq!(rig.until_also_reloaded(3), "2 -A/L/x, 2 +A/L/y, 2 -A/R/x, 2 +A/R/y");
}

#[test]
fn going_to_a_state_leaves_only_what_is_in_the_way_whatever_the_guards_say() {
    let mut rig = Rig::started(&machine("", "can_exit: [<is a>]", ""));
    assert_eq!(rig.go_to("A/L/y"), "0 -A/L/x, 0 +A/L/y");
    assert_eq!(rig.go_to("A/R"), "0 -A/R/x, 0 -A/R, 0 +A/R, 0 +A/R/x");
    rig.stop();
    assert_eq!(rig.go_to("A/R/y"), "0 +A, 0 +A/L, 0 +A/L/x, 0 +A/R, 0 +A/R/y");

    let stage = &mut Stage::new(&mut rig.world, &mut rig.variables, &mut rig.signals);
    let error = rig.program.go_to(&mut rig.instance, stage, "A/Q", |_| {}).unwrap_err();
    assert_eq!(error.to_string(), r#"the machine has no state "A/Q""#);
}

#[test]
fn a_parallel_machine_that_could_not_start_gets_all_its_regions_when_it_is_sent_to_one() {
    let junction = r#"entry: [(to: "R/y", when: [<is a>])]"#;
    let text = format!(r#"parallel: true, states: [(name: "A"), {}]"#, region("R", junction));
    let mut rig = Rig::started(&text);
    assert_eq!(rig.set("a", true).until_also_reloaded(2), "");
    assert_eq!(rig.go_to("A"), "2 +A, 2 +R, 2 +R/y");
}

#[test]
fn a_reload_keeps_each_region_and_enters_what_is_new_or_has_lost_its_state() {
    let (left, right) = (region("L", "actions: [<wait 0.4>, <log done>]"), region("R", ""));
    let emptied = r#"(name: "L", entry: [(to: "A/L/z")], states: [(name: "z")]),"#;
    let blocked = region("N", r#"entry: [(to: "A/N/y", when: [<is a>])]"#);
    for (regions, expected) in [
        (format!("{right} {left}"), "4 done"),
        (format!(r#"(name: "N"), {left} {right} (name: "O")"#), "3 +A/N, 3 +A/O, 4 done"),
        (format!("{emptied} {right}"), "3 +A/L/z"),
        (format!("{blocked} {left} {right}"), "3 +A/N, 4 done"),
        (left.clone(), "4 done"),
    ] {
        let text = |it| format!(r#"states: [(name: "A", parallel: true, states: [{it}])]"#);
        let mut rig = Rig::started(&text(format!("{left} {right}")));
        rig.until(2);
        rig.swap(&edited(&text(regions)), |_| None);
        assert_eq!(rig.until(5), expected);
    }
}

#[test]
fn a_state_that_is_no_longer_parallel_keeps_its_last_region_and_stops_the_others_effects() {
    let text = machine("", "actions: [<work 9.0>]", "");
    let mut rig = Rig::started(&text);
    rig.tick();
    rig.swap(&edited(&text.replace("parallel: true", r#"initial: "L""#)), |_| None);
    rig.tick();
    assert_eq!((rig.states(), rig.world.working), (vec!["A", "A/R", "A/R/x"], 0));
}

#[test]
fn a_junction_cannot_be_a_region() {
    let text = r#"parallel: true, states: [(name: "A", entry: [(to: "B")]), (name: "B")]"#;
    assert_eq!(
        bind(&export("", text)).unwrap_err().to_string(),
        r#"machine "M", state "A": a region cannot be a junction"#
    );
}
