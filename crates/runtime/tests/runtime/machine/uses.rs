//! A machine inside another, and machines' parameters.

use gatewright_runtime::Export;
use gatewright_runtime::saved::OldName;

use super::rig::{Rig, export_of};
use super::world::bind;
use crate::game::GUARD;
use crate::scene::refusal;

/// It waits for its parameter's seconds, and is then at its end.
const NAP: &str = r#"parameters: [(name: "For", value: Float(0.2))], initial: "x", states: [
    (name: "x", transitions: [(to: "y", when: [(check: Test(After(Parameter("For"))))])]),
    (name: "y", is_final: true)]"#;

/// The machines "M" and "U".
fn export(main: &str, used: &str) -> Export {
    export_of(&format!(r#"machines: [(name: "M", initial: "A", {main}), (name: "U", {used})]"#))
}

fn started(main: &str, used: &str) -> Rig {
    let mut rig = Rig::new(&export(main, used), 1);
    rig.start();
    rig
}

/// The regions "A" and "B", each of which uses "U".
fn twice(first_arguments: &str) -> String {
    format!(
        r#"parallel: true, states: [(name: "A", uses: "U", arguments: [{first_arguments}]), (name: "B", uses: "U")]"#
    )
}

#[test]
fn a_state_is_finished_when_the_machine_that_it_uses_is_in_a_final_state() {
    let main = r#"states: [(name: "A", uses: "U", transitions: [(to: "Z", check: OnStateFinished)]), (name: "Z")]"#;
    let mut rig = started(main, NAP);
    assert_eq!(rig.states(), ["A", "A/x"]);
    assert_eq!(rig.until_also_reloaded(4), "2 -A/x, 2 +A/y, 3 -A/y, 3 -A, 3 +Z");
}

#[test]
fn a_final_state_of_a_used_machine_tries_its_own_transitions_but_not_any_states() {
    let used = r#"initial: "x", any: [(to: "z")], states: [
        (name: "x", is_final: true, transitions: [(to: "y")]), (name: "y"), (name: "z")]"#;
    let mut rig = started(r#"states: [(name: "A", uses: "U")]"#, used);
    assert_eq!(rig.until_also_reloaded(2), "1 -A/x, 1 +A/y, 2 -A/y, 2 +A/z");
}

#[test]
fn an_argument_is_worked_out_whenever_it_is_read_and_the_other_uses_keep_the_default() {
    let mut rig = started(&twice(r#"(name: "For", value: Variable("x"))"#), NAP);
    assert_eq!(rig.set("x", 9.0).until_also_reloaded(3), "2 -B/x, 2 +B/y");
    assert_eq!(rig.set("x", 0.5).until_also_reloaded(6), "5 -A/x, 5 +A/y");
}

#[test]
fn an_objects_argument_is_handed_on_to_a_use_and_outlasts_renames() {
    let main = r#"parameters: [(name: "Rest", value: Float(0.1))],
        states: [(name: "A", uses: "U", arguments: [(name: "For", value: Parameter("Rest"))])]"#;
    assert_eq!(started(main, NAP).until(5), "1 -A/x, 1 +A/y");

    let mut rig = started(main, NAP);
    rig.variables.set_for(GUARD, rig.program.parameter("M", "Rest").unwrap(), 0.4).unwrap();
    assert_eq!(rig.until_also_reloaded(5), "4 -A/x, 4 +A/y");

    let new = bind(&export(&main.replace("Rest", "Pause"), NAP)).unwrap();
    let renamed = |old: OldName| (old == OldName::Parameter("M", "Rest")).then(|| "Pause".into());
    rig.variables = new.restore(&rig.program.save(&rig.variables).renamed(renamed)).unwrap();
    let pause = new.parameter("M", "Pause").unwrap();
    assert_eq!(rig.variables.get_for(GUARD, pause), Some(&0.4.into()));
}

#[test]
fn any_state_and_exit_mean_the_top_of_the_used_machine() {
    let used = r#"initial: "x", any: [(to: "y", when: [<is a>])], states: [
        (name: "x"), (name: "y", transitions: [(to: "/Exit", when: [<not a>])])]"#;
    let mut rig = started(r#"states: [(name: "A", uses: "U", history: true)]"#, used);
    assert_eq!(rig.set("a", true).until(2), "1 -A/x, 1 +A/y");
    assert_eq!(rig.fired, [r#"state "A", Any State, transition 1"#]);
    assert_eq!(rig.set("a", false).until(4), "3 -A/y, 3 +A/x");
}

#[test]
fn its_any_state_comes_after_the_users_own_transitions_and_rests_at_its_end() {
    let main = r#"states: [(name: "A", uses: "U", transitions: [(to: "Z", when: [<is b>])]), (name: "Z")]"#;
    let used = &format!(r#"any: [(to: "x", reenter: true, when: [<is a>])], {NAP}"#);
    assert_eq!(started(main, used).set("a", true).tick(), "1 -A/x, 1 +A/x");
    assert_eq!(started(main, used).set("a", true).set("b", true).tick(), "1 -A/x, 1 -A, 1 +Z");
    let mut rig = started(main, used);
    rig.until(2);
    assert_eq!(rig.set("a", true).until(4), "");
}

#[test]
fn a_transition_between_its_regions_enters_the_user_again_as_it_would_a_parallel_state() {
    let used = r#"parallel: true, states: [(name: "L", transitions: [(to: "R")]), (name: "R")]"#;
    let mut rig = started(r#"states: [(name: "A", uses: "U")]"#, used);
    assert_eq!(rig.tick(), "1 -A/R, 1 -A/L, 1 -A, 1 +A, 1 +A/L, 1 +A/R");
}

const SHOUT: &str = r#"initial: "x", states: [(name: "x", repeat: Forever,
    actions: [(cooldown: Some((seconds: Float(0.5), name: "Shout")), step: Log(Text("hey")))])]"#;

#[test]
fn each_use_has_its_own_cooldowns_which_follow_a_rename() {
    let mut rig = started(&twice(""), SHOUT);
    assert_eq!(rig.until_also_reloaded(2), "1 hey, 1 hey");
    let renamed = twice("").replace(r#"name: "B""#, r#"name: "C""#);
    rig.swap(&export(&renamed, SHOUT), |path| Some(path.replace('B', "C")));
    assert_eq!(rig.until(6), "6 hey, 6 hey");
}

#[test]
fn each_use_has_its_own_holds_and_draws() {
    let held = r#"initial: "x", states: [(name: "x", transitions: [(to: "x",
        when: [(key: 1, held_for: Some(Float(0.3)), check: Test(Bool(true)))])])]"#;
    let mut rig = started(&twice(""), held);
    rig.tick();
    rig.go_to("B");
    assert_eq!(rig.until_also_reloaded(4), "3 -A/x, 3 +A/x, 4 -B/x, 4 +B/x");

    let drawn = r#"initial: "x", states: [(name: "x", transitions: [(to: "x",
        when: [(key: 1, check: Test(Chance(Float(0.5))))])])]"#;
    let mut rig = started(&twice(""), drawn);
    // Two fair coins differ half the time; this is more than four standard deviations wide.
    let apart = (0..400).filter(|_| rig.tick().matches('+').count() == 1).count();
    assert!((155..245).contains(&apart), "{apart}");
}

#[test]
fn an_edit_reaches_every_use_in_the_middle_of_a_run() {
    let mut rig = started(&twice(""), NAP);
    rig.tick();
    rig.swap(&export(&twice(""), &NAP.replace("0.2", "0.4")), |_| None);
    assert_eq!(rig.until(5), "4 -A/x, 4 +A/y, 4 -B/x, 4 +B/y");
}

#[test]
fn a_row_finds_a_state_by_the_used_machines_name_or_by_the_whole_path() {
    for row in ["<in U y>", "<in M A/y>"] {
        let main = format!(
            r#"states: [(name: "A", uses: "U", transitions: [(to: "Z", when: [{row}])]), (name: "Z")]"#
        );
        assert!(started(&main, NAP).until_also_reloaded(3).ends_with("3 +Z"), "{row}");
    }
}

#[test]
fn a_use_that_makes_no_sense_is_refused_with_its_place() {
    let argument = |name| format!(r#"(name: "{name}", value: Float(1.0)),"#);
    let with = |arguments: String| format!(r#"uses: "U", arguments: [{arguments}]"#);
    let back = r#"states: [(name: "x", uses: "M")]"#;
    for (fields, used, expected) in [
        (r#"uses: "V""#.into(), NAP, r#""A": there is no machine "V""#),
        (r#"uses: "M""#.into(), NAP, r#""A": the machine "M" uses itself"#),
        (r#"uses: "U""#.into(), back, r#""A/x": the machine "M" uses itself"#),
        (with(argument("Far")), NAP, r#""A": the machine "U" has no parameter "Far""#),
        (with(argument("For").repeat(2)), NAP, r#""A": the argument "For" is given twice"#),
        (
            r#"uses: "U", states: [(name: "B")]"#.into(),
            NAP,
            r#""A": a state that uses a machine has no states or entries of its own"#,
        ),
        (
            with(r#"(name: "For", value: Bool(true))"#.into()),
            NAP,
            r#""A/x", transition 1, row 1: expected float, found bool"#,
        ),
    ] {
        let export = export(&format!(r#"states: [(name: "A", {fields})]"#), used);
        assert_eq!(refusal(&export), format!(r#"machine "M", state {expected}"#));
    }
    let declared = format!(r#"parameters: [{}], states: [(name: "A")]"#, argument("P").repeat(2));
    assert_eq!(
        refusal(&export(&declared, NAP)),
        r#"machine "M": parameter "P": the name is used twice"#
    );
}

#[test]
fn a_chain_of_uses_that_multiplies_is_refused_before_it_is_written_out() {
    // It would come to 8 to the power of 14 states.
    let machine = |level: usize| {
        let state = |it| format!(r#"(name: "{it}", uses: "{}"),"#, level + 1);
        format!(r#"(name: "{level}", states: [{}]),"#, (0..8).map(state).collect::<String>())
    };
    let machines: String = (0..14).map(machine).collect();
    let error = refusal(&export_of(&format!(r#"machines: [{machines} (name: "14")]"#)));
    assert!(
        error.ends_with("over the limit of 50000 states brought in by used machines"),
        "{error}"
    );
}
