//! Conditions, priority, Any State, mute and solo, and triggers.

use gatewright_catalog::Literal;
use gatewright_unity::Topic;

use crate::draft::{BASE, BOOL, Draft, FLOAT, INT, Id, TRIGGER};

/// The states Idle, Walk and Run, with a parameter of each type.
pub fn three_states() -> (Draft, [Id; 3]) {
    let mut draft = Draft::with(&[("Go", BOOL), ("Speed", FLOAT), ("Gear", INT), ("Hit", TRIGGER)]);
    let states = draft.states(BASE, ["Idle", "Walk", "Run"]);
    (draft, states)
}

fn idle_to_walk(conditions: &str) -> Draft {
    let (mut draft, [idle, walk, _]) = three_states();
    draft.link(idle, walk, conditions);
    draft
}

#[test]
fn parameters_start_at_their_defaults() {
    let mut draft = Draft::with(&[]);
    for (name, kind, first) in [("F", FLOAT, 2), ("I", INT, 3), ("B", BOOL, 1), ("T", TRIGGER, 0)] {
        draft.parameter(name, kind, first);
    }
    draft.play().has("F", 2.0).has("I", 3).has("B", true).has("T", false);
}

#[test]
fn each_mode_fails_on_one_side_of_its_bound_and_passes_on_the_other() {
    let cases: [(_, _, Literal, Literal); 11] = [
        ("Go", "Go", false.into(), true.into()),
        ("!Go", "Go", true.into(), false.into()),
        ("Speed > .5", "Speed", 0.5.into(), 0.51.into()),
        ("Speed < -0.5", "Speed", (-0.5).into(), (-0.51).into()),
        ("Speed < 1e-45", "Speed", 0.01.into(), 0.0.into()),
        ("Speed > -1e-45", "Speed", (-0.01).into(), 0.0.into()),
        ("Speed > 0", "Speed", 0.0.into(), 0.001.into()),
        ("Gear > 2", "Gear", 2.into(), 3.into()),
        ("Gear < 2", "Gear", 2.into(), 1.into()),
        ("Gear == 2", "Gear", 3.into(), 2.into()),
        ("Gear != 2", "Gear", 2.into(), 3.into()),
    ];
    for (condition, variable, failing, passing) in cases {
        println!("{condition}");
        let mut stage = idle_to_walk(condition).play();
        stage.set(variable, failing).after(3, "Idle").set(variable, passing).after(1, "Walk");
    }
}

#[test]
fn all_conditions_have_to_hold() {
    let mut stage = idle_to_walk("Go, Gear == 1").play();
    stage.set("Go", true).after(1, "Idle").set("Go", false).set("Gear", 1).after(1, "Idle");
    stage.set("Go", true).after(1, "Walk");
}

#[test]
fn the_order_of_the_list_is_priority() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.link(idle, run, "Speed > 2");
    draft.link(idle, walk, "Speed > 1");
    draft.play().set("Speed", 3.0).after(1, "Run");
    draft.play().set("Speed", 1.5).after(1, "Walk");
}

#[test]
fn any_state_comes_first_even_from_a_sub_machine() {
    let (mut draft, [idle, walk, _]) = three_states();
    let air = draft.sub_machine(BASE, "Air");
    let [fall] = draft.states(air, ["Fall"]);
    draft.link(idle, walk, "Go");
    draft.any_state(air, fall, "Go");
    draft.play().set("Go", true).after(1, "Air/Fall");
}

#[test]
fn any_state_enters_its_target_again_only_with_the_self_flag() {
    for (flag, entered) in [(1, vec!["Run"]), (0, vec![])] {
        let (mut draft, [.., run]) = three_states();
        let transition = draft.any_state(BASE, run, "Go");
        let mut stage = draft.set(transition, "m_CanTransitionToSelf", flag).play();
        assert_eq!(stage.set("Go", true).after(1, "Run").tick(1).entered(), entered);
    }
}

#[test]
fn the_self_flag_means_nothing_on_a_state() {
    let (mut draft, [idle, ..]) = three_states();
    let transition = draft.link(idle, idle, "Go");
    let mut stage = draft.set(transition, "m_CanTransitionToSelf", 0).play();
    assert_eq!(stage.set("Go", true).tick(1).entered(), ["Idle"]);
}

#[test]
fn a_transition_with_nothing_to_wait_for_is_ignored() {
    idle_to_walk("").play().after(30, "Idle").notes(Topic::Transition, "Idle", "neither");
}

#[test]
fn mute_and_solo_switch_transitions_off_and_mute_wins() {
    let cases: [(&[_], &[_], _); 5] = [
        (&["m_Mute"], &[], "Run"),
        (&[], &["m_Solo"], "Run"),
        (&["m_Solo"], &["m_Solo"], "Walk"),
        (&["m_Solo", "m_Mute"], &["m_Solo"], "Run"),
        (&["m_Mute"], &["m_Mute"], "Idle"),
    ];
    for (first, second, reached) in cases {
        let (mut draft, [idle, walk, run]) = three_states();
        for (to, flags) in [(walk, first), (run, second)] {
            let transition = draft.link(idle, to, "Go");
            flags.iter().for_each(|flag| _ = draft.set(transition, flag, 1));
        }
        let mut stage = draft.play();
        stage.set("Go", true).after(1, reached);
        assert_eq!(stage.project.machines["Base"].top.states["Idle"].transitions.len(), 2);
    }
}

#[test]
fn solo_leaves_other_sources_alone() {
    let (mut draft, [idle, walk, run]) = three_states();
    let solo = draft.link(idle, walk, "Go");
    draft.link(walk, run, "Go");
    draft.set(solo, "m_Solo", 1).play().set("Go", true).after(1, "Walk").after(1, "Run");
}

#[test]
fn a_trigger_stays_set_until_one_transition_uses_it() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.link(idle, walk, "Hit, Go");
    draft.link(walk, run, "Hit");
    let mut stage = draft.play();
    stage.set("Hit", true).after(20, "Idle").has("Hit", true);
    stage.set("Go", true).after(1, "Walk").has("Hit", false).has("Go", true).after(5, "Walk");
    stage.set("Hit", true).after(1, "Run");
}

#[test]
fn all_layers_see_a_trigger_in_the_same_tick_and_none_in_the_next() {
    let mut draft = idle_to_walk("Hit");
    let face = draft.layer("Face");
    let [calm, wince, cry] = draft.states(face, ["Calm", "Wince", "Cry"]);
    draft.link(calm, wince, "Hit");
    draft.link(wince, cry, "Hit");
    let mut stage = draft.play();
    for face in ["Wince", "Cry"] {
        stage.set("Hit", true).after(1, "Walk").has("Hit", false);
        assert_eq!(stage.state_of("Face"), face);
        assert_eq!(stage.tick(3).state_of("Face"), face);
    }
    stage.set("Hit", true).tick(3).has("Hit", true);
}

#[test]
fn each_object_has_its_own_triggers() {
    let mut draft = idle_to_walk("Hit");
    let face = draft.layer("Face");
    let [calm, wince] = draft.states(face, ["Calm", "Wince"]);
    draft.link(calm, wince, "Hit");
    let mut stage = draft.play_with_twin();
    stage.tick(1).on("Twin").set("Hit", true).after(1, "Walk").has("Hit", false);
    assert_eq!(stage.state_of("Face"), "Wince");
    assert_eq!(stage.on("Animator").after(3, "Idle").state_of("Face"), "Calm");
    stage.set("Hit", true).after(1, "Walk");
}

#[test]
fn a_parameter_that_is_missing_is_added() {
    let mut stage = idle_to_walk("Gone").play();
    stage.after(1, "Idle").set("Gone", true).after(1, "Walk");
    stage.notes(Topic::Parameter, "", "\"Gone\", which the controller lacks");
}

#[test]
fn the_analysis_finds_a_dead_transition() {
    let (mut draft, [idle, walk, run]) = three_states();
    draft.link(idle, walk, "Speed > 1, Go, Gear > 0, Hit");
    draft.link(idle, walk, "Speed > 1");
    draft.link(idle, run, "Speed > 2");
    let warnings = draft.play().warnings();
    let codes: Vec<_> = warnings.iter().filter_map(|it| it.split(':').next()).collect();
    assert_eq!(codes, ["shadowed-transition"]);
    assert!(warnings[0].ends_with("\"Run\" is never entered"), "{warnings:?}");
}
