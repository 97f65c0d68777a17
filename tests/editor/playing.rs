//! Playing the scene, and editing while it plays.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::NodeT;

use crate::driver::Driver;
use crate::machines::{machine, two_states};

/// Sentry goes from Idle to Alert on the signal Noise, and has just done so.
fn alerted() -> Driver {
    let mut editor = two_states();
    editor.pick("Watched object", "Sentry").click("Arrow Idle to Alert");
    editor
        .pick("Add condition to Conditions", "signal")
        .pick("Signal of row 1 of Conditions", "Noise");
    editor.click("Graph").key(Key::F6).pick("Signal to send", "Noise").sees("Sentry is in Idle");
    editor.click("Send the signal").key(Key::F6).sees("Sentry is in Alert");
    editor
}

#[test]
fn the_run_keeps_a_fixed_rate_at_any_speed() {
    let mut editor = two_states();
    editor.play_for(5).sees("Tick 30 ");
    editor.pick("Speed", "2").play_for(5).sees("Tick 90 ");
    editor.press(Modifiers::SHIFT, Key::F5).misses("Tick");
}

#[test]
fn renaming_the_running_state_is_one_step_and_the_run_carries_on() {
    let mut editor = alerted();
    let before = editor.project();
    editor.click("State Alert").fill("Name of the state", "Hunt").sees("Sentry is in Hunt");
    assert_eq!(machine(&editor).state("Idle").unwrap().transitions[0].to, "Hunt");
    assert_eq!(editor.undo().sees("Sentry is in Alert").project(), before);
}

#[test]
fn logic_that_is_added_while_playing_takes_effect_from_the_same_state() {
    let mut editor = alerted();
    editor.click("New state").enter("Rest").click("State Alert").sees("Sentry is in Alert");
    editor.pick("Add transition", "Rest").key(Key::F6).sees("Sentry is in Rest");
    editor.click("State Rest").key(Key::Delete).key(Key::F6).sees("Sentry is in Idle");
}

#[test]
fn values_changed_while_playing_last_until_reset_and_never_reach_the_document() {
    let mut editor = Driver::example("Three-phase boss");
    let before = editor.project();
    editor
        .key(Key::F6)
        .fill("Running Slams", "7")
        .click("The object Boss")
        .fill("Value of Health", "0");
    editor.key(Key::F6).click("Graph").sees("Boss is in Dead");
    assert_eq!(editor.project(), before);
    assert!(!editor.title().contains('•'));
    editor.click("Reset the run").key(Key::F6).key(Key::F6).sees("Boss is in Fight/Phase 1");
}

#[test]
fn each_object_is_watched_in_its_own_state() {
    let mut editor = two_states();
    editor.pick("Watched object", "Ann").pick("Watched object", "Bob").click("Arrow Idle to Alert");
    editor
        .pick("Add condition to Conditions", "signal")
        .pick("Signal of row 1 of Conditions", "Noise");
    editor
        .click("Graph")
        .key(Key::F6)
        .pick("Signal to send", "Noise")
        .click("Receiver, sender and payload");
    editor.pick("Signal to", "Ann").click("Send the signal").key(Key::F6).sees("Bob is in Idle");
    editor.pick("Watched object", "Ann").sees("Ann is in Alert");
}

#[test]
fn spawned_copies_appear_in_the_scene_and_go_with_the_run() {
    let mut editor = Driver::new_machine("Nest");
    editor
        .pick("Watched object", "Hive")
        .click("State Idle")
        .pick("Add action to On enter", "spawn");
    editor
        .pick("Template of row 1 of On enter", "Wasp")
        .pick("Joins set of row 1 of On enter", "Swarm");
    editor
        .key(Key::F6)
        .sees("Wasp 1 in the scene")
        .click("The object Wasp 1")
        .sees("last until Reset");
    editor.click("Reset the run").misses("Wasp 1 in the scene");
    assert_eq!(editor.project().object_names().len(), 1);
}

#[test]
fn a_number_typed_into_a_running_scene_counts_only_once_it_is_entered() {
    let mut editor = Driver::example("Stealth guard");
    editor.click("The object Gate guard").harness.key_press(Key::F5);
    let x = |editor: &Driver| editor.node("Position x").accesskit_node().numeric_value().unwrap();
    // The guard walks along x from -6 to 6, so the number changes under the typing.
    editor.harness.run_steps(5);
    editor.node("Position x").click();
    for digit in ["7", "0"] {
        editor.harness.run_steps(2);
        editor.harness.event(Event::Text(digit.to_owned()));
    }
    editor.harness.run_steps(2);
    assert!(x(&editor) < 0.0);
    editor.harness.key_press(Key::Enter);
    editor.harness.run_steps(2);
    assert!((68.0..=70.0).contains(&x(editor.key(Key::F5))));
}
