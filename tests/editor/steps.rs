//! Selecting, dragging and copying the steps of a scenario, and what new ones start with.

use egui::{Event, Key, Modifiers};
use gatewright_model::scenario::{EventKind, Step};

use crate::driver::{CMD, Driver};
use crate::scenarios::{OPENS, gate, parsed, steps, ticks};

fn also_select<'a>(editor: &'a mut Driver, step: &str, modifiers: Modifiers) -> &'a mut Driver {
    editor.node(&format!("Drag step {step}")).click_modifiers(modifiers);
    editor.settle()
}

#[test]
fn a_dragged_step_takes_the_tick_of_the_one_that_it_is_dropped_beside() {
    let mut editor = gate(OPENS);
    editor.drag_onto("Drag step 2", "Drag step 1", -6.0);
    let first = r#"(1, Signal("Knock")), (1, Set("Keys", 1))"#;
    assert_eq!(steps(&editor)[..2], parsed(first));
    assert_eq!(steps(editor.undo()), parsed(OPENS));
}

#[test]
fn an_input_dropped_below_an_expectation_happens_after_it() {
    let mut editor = gate(OPENS);
    also_select(editor.click("Drag step 1"), "2", CMD).drag_onto("Drag step 1", "Drag step 3", 6.0);
    let moved =
        r#"(3, ExpectState("Gate", "Door", "Open")), (4, Set("Keys", 1)), (5, Signal("Knock"))"#;
    assert_eq!(steps(&editor), parsed(moved));
}

#[test]
fn an_expectation_moved_above_an_input_is_checked_before_it() {
    let mut editor = gate(OPENS);
    editor.click("Drag step 3").press(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(ticks(&editor), [1, 1, 2]);
    assert!(steps(&editor)[1].1.is_expectation());
}

#[test]
fn pasted_steps_follow_the_selection_or_else_keep_their_ticks() {
    let mut editor = gate(OPENS);
    editor.click("Drag step 2").press(Modifiers::SHIFT, Key::ArrowDown);
    let copied = editor.clipboard_after(Event::Copy);
    assert_eq!(ticks(editor.event(Event::Paste(copied.clone()))), [1, 2, 3, 4, 5]);
    assert_eq!(ticks(editor.event(Event::Paste(copied.clone()))), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(editor.project().scenarios[0].ticks, 7);

    editor.command("new scenario").enter("Again").event(Event::Paste(copied.clone()));
    assert_eq!(editor.project().scenarios["Again"].steps, parsed(OPENS)[1..]);
    editor.command("Has a key").event(Event::Paste(copied)).sees("steps go into a scenario");
}

#[test]
fn the_delete_key_removes_steps_and_never_their_scenario() {
    let mut editor = gate(OPENS);
    editor.pick("Add input", "move").key(Key::Delete);
    assert_eq!(steps(&editor), parsed(OPENS));
    editor.press(CMD, Key::A).key(Key::Delete).key(Key::Delete).sees("Add inputs that change");
    editor.misses("Cancel");
}

#[test]
fn a_new_step_comes_at_the_selected_one() {
    let mut editor = gate(OPENS);
    editor.click("Drag step 1").pick("Add expectation", "variable");
    assert_eq!(ticks(&editor), [1, 1, 2, 3]);
}

#[test]
fn new_steps_are_about_a_character_and_what_the_scene_runs() {
    let mut editor = Driver::start();
    editor.click("New project").command("new zone").enter("Well").pick("Watched object", "Well");
    editor.command("new damageable").enter("Body").pick("Watched object", "Knight");
    editor.command("new scenario").enter("Duel").pick("Add input", "move");
    editor.pick("Add input", "set a property").pick("Object of step 2", "Well");
    editor
        .sees("No problems")
        .pick("Object of step 2", "Knight")
        .pick("Add expectation", "an event");
    let added = steps(&editor);
    assert!(matches!(&added[0].1, Step::Move(object, _) if object == "Knight"));
    assert!(matches!(&added[1].1, Step::SetProperty(_, path, ..) if path == "Stats.value"));
    assert_eq!(added[2].1, Step::ExpectEvent("Knight".into(), EventKind::Damaged, String::new()));
}
