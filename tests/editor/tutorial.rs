//! The steps of `docs/tutorial.md`.

use egui::{Key, Modifiers, vec2};

use crate::driver::{CMD, Driver};

fn list(editor: &mut Driver) {
    editor.click("New project").click("Make a list").enter("Sees player");
    editor.click("Add condition").enter("view cone").enter("Player");
    editor.click("Add condition").enter("line of sight").enter("Player").sees("(1 AND 2)");
    editor.pick("Target", "Guard").fill("Live Position of Player z", "15");
    editor.sees("distance 12 ≤ 10").sees("Result: false");
    editor.drag("Angle in row 1", vec2(30.0, 0.0)).misses("[90]°").undo().click("Debug row 1");
    let way = editor.node("Guard in the scene").rect().center()
        - editor.node("Player in the scene").rect().center();
    editor.drag("Player in the scene", way / 2.0).sees("Result: true");
    editor.undo().sees("Result: false");
}

fn machine(editor: &mut Driver) {
    editor.click("Add machine").enter("Sentry");
    editor.drag("Connect from Idle", vec2(160.0, 0.0)).enter("Chase");
    editor.click("Add action to While active").enter("move to").enter("Player");
    editor.fill("Stop within of row 1 of While active", "1");
    editor.click("Arrow Idle to Chase").pick("Add condition to Conditions", "Sees player");
    editor.click("Hold row 1 of Conditions").pick("Pick the object that runs it", "Guard");
    editor.misses("Error:").misses("Warning:");
}

/// Goes from the welcome page to a test. `picture` is called wherever the tutorial has one.
pub fn follow(editor: &mut Driver, picture: fn(&mut Driver, &str)) {
    list(editor);
    picture(editor, "tutorial-list");
    machine(editor);
    picture(editor, "tutorial-machine");
    editor.play_for(3).sees("distance was 12 and needs to be at most 10").sees("To make it fire");
    picture(editor, "tutorial-why");
    editor.click("Apply suggestion 1").play_for(15).sees("Idle is no longer active");
    editor.sees("Fired").misses("Result: false").misses("to go").misses("held 0 s");

    editor
        .click("Timeline tab")
        .click("Save as test")
        .click("Save the test")
        .press(Modifiers::SHIFT, Key::F5);
    editor.click("Tests tab").sees("1 of 1 passed");
    editor.fill("Held for of row 1 of Conditions", "2").sees("1 of 1 failed");
    picture(editor, "tutorial-test");
    editor.undo().sees("1 of 1 passed");
}

#[test]
fn it_leads_from_an_empty_project_to_a_test_and_an_export() {
    let mut editor = Driver::start();
    follow(&mut editor, |_, _| {});
    let folder = tempfile::tempdir().unwrap();
    let [project, export] = ["sentry.ron", "sentry.export.ron"].map(|it| folder.path().join(it));
    editor.choosing(&project, |it| it.press(CMD, Key::S));
    editor.choosing(&export, |it| it.press(CMD, Key::E));
    let export = std::fs::read_to_string(export).unwrap();
    assert!(export.contains("\"Sentry\"") && export.contains("\"Sees player\""));
}
