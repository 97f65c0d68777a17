//! Making and trying watchers and checklists.

use egui::{Key, vec2};

use crate::driver::Driver;

fn new(asset: &str) -> Driver {
    let mut editor = Driver::start();
    editor.click("New project").command(&format!("new {asset}")).enter("Judge");
    editor.pick("Watched object", "Dummy");
    editor
}

#[test]
fn a_watcher_is_evaluated_by_hand_with_a_payload() {
    let mut editor = new("watcher");
    editor.pick("Add condition to Conditions", "payload bool");
    editor.pick("Add action to Then", "log").fill("Text of row 1 of Then", "Yes");
    editor.pick("Add action to Else", "log").fill("Text of row 1 of Else", "No");
    editor.click("Console tab").step(1).sees("Not evaluated yet");
    editor.step(1).sees("Enabled, last result false").sees("Dummy: No").misses("Dummy: Yes");
    editor.pick("Payload type of the evaluation", "Bool").click("Payload of the evaluation");
    editor.click("Evaluate All").sees("last result true").sees("Dummy: Yes");
}

#[test]
fn an_action_pauses_the_editor() {
    let mut editor = new("watcher");
    editor.pick("Add action to Then", "pause editor").key(Key::F5).sees("Tick 1 ");
}

/// Two entries that always pass, and are evaluated only when they are called.
fn two_entries() -> Driver {
    let mut editor = new("checklist");
    editor.click("Graph").click("On enable").click("Repeat");
    editor.click("Card Entry").key(Key::F2).enter("Walk").click("New entry").enter("Jump");
    editor
}

#[test]
fn the_buttons_of_a_checklist_move_it_on_or_leave_it() {
    let mut editor = two_entries();
    editor
        .click("Graph")
        .step(3)
        .sees("Walk: Current")
        .sees("Jump: Not completed")
        .misses("Last result");
    editor
        .click("Evaluate Current")
        .sees("Walk: Completed. Last result true")
        .sees("Jump: Current");
    editor.click("Restart").sees("Walk: Current").misses("Last result");
    editor
        .click("Card Jump")
        .click("Test Condition")
        .click("Graph")
        .sees("Walk: Current")
        .sees("Jump: Completed");
    editor.click("Evaluate All").sees("Walk: Current. Last result true");
}

#[test]
fn an_entry_dragged_past_another_changes_places_with_it() {
    let mut editor = two_entries();
    let across = |name| editor.node(name).rect().center().x;
    let by = across("Card Jump") - across("Card Walk") + 40.0;
    editor.drag("Card Walk", vec2(by, 0.0));
    assert!(editor.project().checklists["Judge"].entries.keys().eq(["Jump", "Walk"]));
}
