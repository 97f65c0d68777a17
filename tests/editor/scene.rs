//! Arranging mocks, in the scene view and in the hierarchy.

use egui::{Key, Vec2, vec2};
use gatewright_model::MockObject;
use gatewright_runtime::Vector;

use crate::driver::{CMD, Driver};

fn mock(editor: &Driver, name: &str) -> MockObject {
    editor.project().scenes[0].objects[name].clone()
}

/// The way on the screen from the guard to the player, which is 3 m.
fn three_metres(editor: &Driver) -> Vec2 {
    editor.node("Player in the scene").rect().center()
        - editor.node("Guard in the scene").rect().center()
}

#[test]
fn dragging_an_object_tries_a_distance_in_one_undo_step() {
    let mut editor = Driver::example("Can attack");
    editor
        .drag("Player in the scene", three_metres(&editor))
        .sees("distance 6 < 5")
        .sees("The list is false");
    assert_eq!(mock(&editor, "Player").position, Vector::new(0.0, 0.0, 6.0));
    assert_eq!(editor.undo().title(), "Can attack");
}

#[test]
fn turning_an_object_tries_an_angle() {
    let mut editor = Driver::example("Can attack");
    editor.add_row("view cone").pick("Object of row 4", "Player").sees("Row 4 is true");
    editor.click("Guard in the scene").drag("Turn Guard", vec2(60.0, 34.0)).sees("Row 4 is false");
    assert_eq!(mock(&editor, "Guard").rotation, Vector::UP * 90.0);
}

#[test]
fn a_child_borrows_its_parents_components_and_moves_with_it() {
    let mut editor = Driver::example("Can attack");
    editor.pick("Target", "Player").sees("Stats is missing on Player");
    editor.drag_onto("The object Player", "The object Guard", 0.0).sees("Health 100 > 20");
    editor.click("The object Guard").fill("Position x", "2");
    assert_eq!(mock(&editor, "Player").position, Vector::new(2.0, 0.0, 3.0));
    editor.drag_onto("The object Guard", "The object Player", 0.0).sees("cannot go inside itself");
    editor.click("The object Player").pick("Parent", "None").sees("Stats is missing on Player");
}

#[test]
fn an_object_is_duplicated_tagged_and_deleted() {
    let mut editor = Driver::example("Can attack");
    editor
        .click("Guard in the scene")
        .press(CMD, Key::D)
        .click("Remove Animal")
        .click("Fold Stats");
    editor
        .pick("Add a component", "tags")
        .pick("Add to tags", "Elite")
        .pick("Layer of Object", "Character");
    let copy = mock(&editor, "Guard 2");
    assert_eq!(copy.components.keys().collect::<Vec<_>>(), ["Stats", "Tags", "Object"]);
    assert!(copy.components["Tags"].tables["tags"].contains_key("Elite"));
    editor.key(Key::Delete).misses("The object Guard 2");
}

#[test]
fn each_scene_has_its_own_mocks() {
    let mut editor = Driver::example("Can attack");
    editor
        .pick("Open scene", "Cellar")
        .misses("Guard in the scene")
        .click("Add a mock target")
        .enter("Guard");
    editor
        .sees("Stats is missing on Guard")
        .click("Add Player to the scene")
        .sees("distance 3 < 5");
    editor.click("The scene Yard").sees("Health 100 > 20");
}

#[test]
fn the_view_holds_still_unless_a_new_object_is_out_of_it() {
    let mut editor = Driver::example("Can attack");
    let before = editor.node("Guard in the scene").rect();
    editor.click("Add an object to the scene").key(Key::Escape).key(Key::Delete);
    editor.click("Guard in the scene").pick("Add a component", "area").undo();
    assert_eq!(editor.node("Guard in the scene").rect(), before);
    editor.drag("Scene view", vec2(600.0, 0.0)).misses("Guard in the scene");
    editor.click("Add an object to the scene").sees("Object in the scene");
}
