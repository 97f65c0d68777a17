//! Making zones, and seeing why they do or do not activate.

use egui::vec2;
use gatewright_catalog::Literal;
use gatewright_model::zone::{StateAction, ZoneType};

use crate::driver::Driver;

/// A stance zone on Bush, and a creature that stands 3 m away, outside it.
fn bush() -> Driver {
    let mut editor = Driver::start();
    editor.click("New project").command("new zone").enter("Hiding");
    editor.pick("Watched object", "Bush").click("Add a creature").pick("Type", "stance");
    editor
}

fn walk_in(editor: &mut Driver) -> &mut Driver {
    editor.drag_onto("Creature in the scene", "Bush in the scene", 6.0)
}

#[test]
fn a_visitor_that_is_dragged_in_shows_each_step_and_really_changes() {
    let mut editor = bush();
    editor.sees("No problems").sees("Drag a creature into the zone").click("Debug");
    walk_in(&mut editor).sees("Creature activates it");
    editor.step(2).sees("Inside: Creature").sees("Using it: Creature");
    editor.click("Remove").sees("Inside: nobody").sees("Using it: nobody");
}

#[test]
fn the_list_that_refuses_opens_to_its_rows() {
    let mut editor = bush();
    editor
        .pick("Add condition to Activation Conditions", "grounded")
        .click("Invert row 1 of Activation Conditions");
    walk_in(&mut editor)
        .sees("Conditions stopped it")
        .sees("Live row 1: grounded is true (inverted)");
    editor
        .step(2)
        .sees("Refused by Conditions: \"NOT Animal Grounded\" fails")
        .click("Force")
        .sees("Creature activates it");
    editor.click("Earlier").sees("Refused by Conditions");
}

#[test]
fn a_creature_refuses_a_mode_that_it_lacks() {
    let mut editor = bush();
    walk_in(editor.pick("Type", "mode")).sees("Creature activates it");
    editor.pick("Mode", "Dodge").sees("Failed: ");
}

#[test]
fn settings_show_only_while_they_count_and_each_is_one_step_of_undo() {
    let mut editor = bush();
    editor.misses("Double side").fill("Angle", "90").click("Double side");
    editor
        .pick("Type", "state")
        .sees("State status")
        .pick("On enter", "disable")
        .misses("State status");
    let project = editor.project();
    assert!(project.zones["Hiding"].double_side);
    assert!(matches!(
        project.zones["Hiding"].does,
        ZoneType::State { on_enter: StateAction::Disable, .. }
    ));
    editor.undo().sees("State status").undo().sees("Set as default");
}

#[test]
fn an_area_is_resized_about_its_middle_in_the_scene() {
    let mut editor = bush();
    let across = |name| editor.node(name).rect().center().x;
    let half_width = across("Resize the width of Bush") - across("Bush in the scene");
    editor.drag("Resize the width of Bush", vec2(half_width, 0.0));
    let project = editor.project();
    let size = &project.scenes[0].objects["Bush"].components["Area"].values["size"];
    assert_eq!(*size, Literal::Vector([8.0, 4.0, 4.0].into()));
}

#[test]
fn a_problem_leads_to_its_page() {
    let mut editor = bush();
    editor.click("Reactions").pick("Add action to Exit Reaction", "set variable").click("General");
    let problem = editor.names().into_iter().find(|it| it.starts_with("Error: zone")).unwrap();
    editor.click(&problem).sees("Add action to Exit Reaction");
}

#[test]
fn a_suggestion_under_the_story_lets_the_visitor_through() {
    let mut editor = bush();
    editor
        .pick("Add condition to Activation Conditions", "grounded")
        .click("Invert row 1 of Activation Conditions");
    walk_in(&mut editor).sees("To let it through").click("Apply suggestion 1");
    editor.sees("Creature activates it");
}

#[test]
fn a_creature_in_the_very_middle_of_a_later_zone_can_be_dragged_out() {
    let mut editor = bush();
    editor.command("new zone").enter("Wading").pick("Watched object", "Pond");
    editor.drag_onto("Creature in the scene", "Pond in the scene", 0.0);
    let pond = editor.project().scenes[0].objects["Pond"].position;
    let project = editor.drag("Creature in the scene", vec2(150.0, 0.0)).project();
    assert_eq!(project.scenes[0].objects["Pond"].position, pond);
    assert!(project.scenes[0].objects["Creature"].position.x > pond.x + 1.0);
}
