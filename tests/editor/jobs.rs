//! The short ways that building a guard or a boss from nothing relies on.

use egui::{Key, vec2};
use gatewright_model::machine::Timing;
use gatewright_model::{Operand, Role, Target};

use crate::driver::{CMD, Driver};

/// A list whose cone reaches as far as the target's own variable says.
fn sight_list() -> Driver {
    let mut editor = Driver::new_list("Sees");
    editor.press(CMD, Key::Enter).enter("cone").enter("Player");
    editor.click("Source of Range of row 1").enter("property").enter("local float").enter("Sight");
    editor
}

#[test]
fn each_choice_opens_the_menu_of_the_blank_that_it_leaves() {
    let mut editor = sight_list();
    editor.sees("Row 1: [Player] in view of [Dynamic] [90]° [Sight] m").misses("Error:");
    editor.sees("nothing has or sets the local variable \"Sight\"");
    editor.click("Local row 1").enter("Guard");
    assert_eq!(editor.rows()[0].target, Target::Local("Guard".to_owned()));
    // A row without blanks opens nothing.
    editor.press(CMD, Key::Enter).enter("stats");
    assert!(!egui::Popup::is_any_open(&editor.harness.ctx));
}

#[test]
fn a_local_variable_is_picked_by_name_and_added_with_its_component() {
    let mut editor = sight_list();
    editor.click("Add object").enter("Guard").click("Add Local Variables to Guard");
    editor.fill("Float of Sight", "12").sees("Sight 12");
    editor.click("The list Sees").add_row("local variable: float").sees("Variable name: pick");
    editor.pick("Variable name of row 2", "sig").sees("Row 2: Local [Sight] = [0]");
}

#[test]
fn the_senders_local_variable_is_set_by_picking_alone() {
    let mut editor = Driver::new_machine("Guard");
    editor.click("State Idle").click("Add action to On enter").enter("set property");
    editor.enter("local vector").enter("Home").sees("Set [Home] to [(0");
    editor.pick("Source of Object of Property of row 1 of On enter", "sender");
    let row = editor.project().machines["Guard"].state("Idle").unwrap().on_enter.rows[0].clone();
    let Operand::Property(read) = &row.with["property"] else { panic!("{row:?}") };
    assert_eq!(read.of, Some(Operand::Role(Role::Sender)));
}

#[test]
fn a_comparison_is_found_as_it_is_typed() {
    let mut editor = Driver::new_list("Low");
    editor.add_row("stats");
    for (typed, shown) in [("<=", "≤"), (">=", "≥"), ("!=", "≠"), ("<", "<"), ("=", "=")] {
        editor.pick("Compare of row 1", typed).sees(&format!("[Value {shown} "));
    }
}

#[test]
fn the_type_menu_has_the_projects_lists_and_variables() {
    let mut editor = Driver::example("Three-phase boss");
    editor.press(CMD, Key::L).enter("Done").add_row("about 50").add_row("slams");
    let rows = &editor.project().lists["Done"].rows;
    assert_eq!(rows[0].used_list(), Some("About 50 slams"));
    assert_eq!(rows[1].kind, "int");
    assert_eq!(rows[1].with["a"], Operand::Variable("Slams".to_owned()));
    editor.click("Add condition").type_text("Done").misses("Project's lists");
}

#[test]
fn a_bare_arrow_offers_to_wait_for_the_actions_of_its_state() {
    let mut editor = Driver::new_machine("Boss");
    editor.click("State Idle").pick("Add transition", "Idle").misses("cuts Idle short");
    editor.click("State Idle").pick("Add action to While active", "wait");
    editor.click("Transition 1 to Idle").click("Wait until it has finished");
    let project = editor.misses("cuts Idle short").project();
    let idle = project.machines["Boss"].state("Idle").unwrap();
    assert_eq!(idle.transitions[0].check, Timing::OnStateFinished);
}

#[test]
fn a_weighted_choice_adds_options_with_one_click() {
    let mut editor = Driver::new_machine("Boss");
    editor.click("State Idle").pick("Add action to While active", "weighted");
    editor
        .click("Add option to row 1 of While active")
        .click("Add option to row 1 of While active");
    editor.fill("Weight of row 1.1 of While active", "3");
    editor.sees("Row 1.1 of While active: Option [weight 3]");
    editor.sees("Row 1.2 of While active: Option [weight 1]");
}

#[test]
fn a_graph_that_was_all_in_view_still_is_when_its_panel_shrinks() {
    let mut editor = Driver::new_machine("Boss");
    editor.click("Fold the panel Problems");
    let room = editor.node("Tests tab").rect().top() - editor.node("State Idle").rect().bottom();
    editor.drag("State Idle", vec2(0.0, room - 30.0)).click("Tests tab").misses("Minimap");
    assert!(editor.node("State Idle").rect().bottom() < editor.node("Tests tab").rect().top());
}

#[test]
fn the_handle_of_a_mock_at_the_edge_of_the_scene_is_in_view() {
    let mut editor = sight_list();
    editor.click("Add object").enter("Guard").fill("Position z", "40");
    let handle = editor.node("Turn Guard").rect().center();
    assert!(editor.node("Scene view").rect().contains(handle));
}

#[test]
fn a_mock_that_was_dragged_stays_in_view_when_the_scene_shrinks() {
    let mut editor = Driver::example("Can attack");
    editor.click("Fold the panel Project");
    let view = editor.node("Scene view").rect();
    let way =
        view.center_bottom() - vec2(0.0, 20.0) - editor.node("Player in the scene").rect().center();
    editor.drag("Player in the scene", way).click("Project tab");
    let smaller = editor.node("Scene view").rect();
    assert!(smaller.height() < view.height());
    assert!(smaller.contains(editor.node("Player in the scene").rect().center()));
}

#[test]
fn an_action_that_takes_time_says_so_in_the_menu_of_a_list_that_has_none() {
    let mut editor = Driver::new_machine("Boss");
    editor.click("State Idle").click("Add action to On enter").type_text("wait");
    editor.sees("belongs among a state's running actions").key(Key::Escape);
    editor.click("Add action to While active").type_text("wait");
    editor.misses("belongs among a state's running actions");
}

#[test]
fn adding_to_a_number_starts_with_one() {
    let mut editor = Driver::example("Three-phase boss");
    editor.command("New machine").enter("Count").click("State Idle");
    editor.click("Add action to On enter").enter("add to variable").enter("Slams");
    editor.sees("Add [1] to [Slams]");
}

#[test]
fn a_property_that_an_action_reads_is_added_to_its_mock_with_one_click() {
    let mut editor = Driver::new_machine("Guard");
    editor.pick("Watched object", "Sentry").click("State Idle");
    editor.click("Add action to While active").enter("set property");
    editor.enter("local vector").enter("Home");
    editor.click("Add Local Variables to Sentry").click("Add Home to Sentry");
    editor.click("Add action to While active").enter("patrol").key(Key::Escape);
    editor.click("Source of Waypoints of row 2 of While active").enter("property").enter("route");
    let project = editor.click("Add Route to Sentry").misses("What its actions need").project();
    let components = &project.scenes[0].objects["Sentry"].components;
    assert!(components["LocalVariables"].tables["vectors"].contains_key("Home"));
    assert!(components.contains_key("Route"));
}
