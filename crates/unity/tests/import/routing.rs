//! Sub-machines, Entry and Exit.

use crate::draft::{BASE, Draft, EXIT, Id, pointer};
use crate::transitions::three_states;

/// Idle leads on Go to the sub-machine Air, which holds Rise and Fall.
fn with_air() -> (Draft, [Id; 3], [Id; 3]) {
    let (mut draft, ground) = three_states();
    let air = draft.sub_machine(BASE, "Air");
    let [rise, fall] = draft.states(air, ["Rise", "Fall"]);
    draft.link(ground[0], air, "Go");
    (draft, ground, [air, rise, fall])
}

#[test]
fn a_layer_starts_by_its_entry_transitions_or_else_in_its_default() {
    let (mut draft, [_, walk, run]) = three_states();
    draft.entry(BASE, run, "Gear == 2");
    draft.set(BASE, "m_DefaultState", pointer(walk));
    draft.play().after(0, "Walk");
    draft.play().set("Gear", 2).after(0, "Run");
}

#[test]
fn a_sub_machine_is_entered_likewise() {
    let (mut draft, _, [air, _, fall]) = with_air();
    draft.entry(air, fall, "Speed < 0");
    draft.play().set("Go", true).after(1, "Air/Rise");
    draft.play().set("Go", true).set("Speed", -1.0).after(1, "Air/Fall");
}

#[test]
fn an_entry_transition_without_conditions_always_passes() {
    let (mut draft, _, [air, _, fall]) = with_air();
    draft.entry(air, fall, "");
    draft.play().set("Go", true).after(1, "Air/Fall");
}

#[test]
fn a_trigger_that_leads_in_also_picks_the_state() {
    let (mut draft, [idle, ..], [air, _, fall]) = with_air();
    draft.link(idle, air, "Hit");
    draft.entry(air, fall, "Hit");
    draft.play().set("Hit", true).after(1, "Air/Fall").has("Hit", false);
}

#[test]
fn transitions_cross_borders_both_ways() {
    let (mut draft, [idle, _, run], [.., fall]) = with_air();
    draft.link(idle, fall, "Hit");
    draft.link(fall, run, "Hit");
    draft.play().set("Hit", true).after(1, "Air/Fall").set("Hit", true).after(1, "Run");
}

#[test]
fn a_default_state_may_belong_to_another_machine() {
    let (mut draft, [_, walk, _], [air, _, fall]) = with_air();
    draft.set(air, "m_DefaultState", pointer(walk)).play().set("Go", true).after(1, "Walk");
    draft.set(BASE, "m_DefaultState", pointer(fall)).play().after(0, "Air/Fall");
}

#[test]
fn exit_follows_the_parents_transitions_in_the_same_tick() {
    let (mut draft, [_, walk, run], [air, rise, _]) = with_air();
    draft.link(rise, EXIT, "!Go");
    draft.after_exit(BASE, air, &[(run, "Speed > 2"), (walk, "Speed > 1")]);
    for (speed, reached) in [(3.0, "Run"), (1.5, "Walk"), (0.0, "Idle")] {
        let mut stage = draft.play();
        stage.set("Speed", speed).set("Go", true).after(2, "Air/Rise").set("Go", false);
        assert_eq!(stage.tick(1).entered(), [reached]);
    }
}

#[test]
fn exit_passes_several_levels_and_uses_the_triggers_on_its_way() {
    let (mut draft, [idle, _, run], [air, ..]) = with_air();
    let tricks = draft.sub_machine(air, "Tricks");
    let [flip] = draft.states(tricks, ["Flip"]);
    draft.link(idle, flip, "Gear == 1");
    draft.link(flip, EXIT, "Gear == 0");
    draft.after_exit(air, tricks, &[(EXIT, "Hit")]);
    draft.after_exit(BASE, air, &[(run, "")]);
    for (is_hit, reached) in [(true, "Run"), (false, "Air/Rise")] {
        let mut stage = draft.play();
        stage.set("Gear", 1).after(1, "Air/Tricks/Flip").set("Gear", 0).set("Hit", is_hit);
        stage.after(1, reached).has("Hit", false);
    }
}

#[test]
fn the_layers_exit_comes_back_through_its_entry() {
    let (mut draft, [idle, walk, run]) = three_states();
    for (state, gear) in [(walk, 1), (run, 2)] {
        draft.entry(BASE, state, &format!("Gear == {gear}"));
        draft.link(state, EXIT, &format!("Gear != {gear}"));
    }
    draft.link(idle, EXIT, "Gear != 0");
    let mut stage = draft.play();
    stage.after(2, "Idle").set("Gear", 2).after(1, "Run").set("Gear", 1).after(1, "Walk");
    stage.set("Gear", 0).after(1, "Idle");
    assert!(stage.warnings().iter().all(|it| it.starts_with("unused-variable")));
}

#[test]
fn a_transition_up_to_the_layer_goes_through_its_entry() {
    let (mut draft, [_, walk, _], [_, rise, _]) = with_air();
    draft.entry(BASE, walk, "Gear == 1");
    draft.link(rise, BASE, "!Go");
    let mut stage = draft.play();
    stage.set("Go", true).after(1, "Air/Rise").set("Go", false).set("Gear", 1).after(1, "Walk");
}

#[test]
fn empty_layers_and_sub_machines_play() {
    let mut draft = Draft::with(&[]);
    draft.play().after(1, "");
    draft.sub_machine(BASE, "Later");
    draft.states(BASE, ["Idle"]);
    draft.play().after(1, "Idle");
}
