//! Drawing state machines.

use egui::{Event, Key, Modifiers, vec2};
use gatewright_model::Project;
use gatewright_model::machine::{Machine, Timing};

use crate::driver::{CMD, Driver};

pub fn machine(editor: &Driver) -> Machine {
    Machine::clone(&editor.project().machines[0])
}

/// Every transition as `from>to`, where Any State has no name.
pub fn arrows(editor: &Driver) -> Vec<String> {
    let machine = machine(editor);
    let levels = machine.levels().flat_map(|(path, state)| {
        state.transitions.iter().map(move |it| format!("{path}>{}", it.to))
    });
    levels.collect()
}

fn text(editor: &Driver) -> String {
    editor.project().to_ron(&editor.project().catalog())
}

/// Idle, with an arrow to Alert.
pub fn two_states() -> Driver {
    let mut editor = Driver::new_machine("Guard");
    editor.drag("Connect from Idle", vec2(160.0, 140.0)).enter("Alert");
    editor
}

#[test]
fn a_machine_is_drawn_from_an_empty_project_given_conditions_and_played() {
    let mut editor = two_states();
    editor.drag_onto("Connect from Alert", "State Idle", 0.0);
    editor.pick("When it is tried", "finished").sees("Arrow Alert to Idle");
    editor.sees(
        "Warning: machine \"Guard\", state \"Idle\", transition 1: nothing waits in the loop",
    );
    editor
        .click("State Alert")
        .pick("Add action to While active", "wait")
        .fill("Seconds of row 1 of While active", "0,5");
    editor
        .pick("Add action to On enter", "log")
        .fill("Text of row 1 of On enter", "Who goes there?");
    editor.pick("Watched object", "Sentry");
    editor
        .click("Arrow Idle to Alert")
        .pick("Add condition to Conditions", "distance")
        .pick("To of row 1 of Conditions", "Player");
    // The second mock stands 3 m from the first.
    editor
        .sees("Conditions is true")
        .fill("Distance of row 1 of Conditions", "2")
        .sees("Conditions is false")
        .sees("No problems");
    assert_eq!(arrows(&editor), ["Idle>Alert", "Alert>Idle"]);

    let drawn = editor.project();
    editor
        .play_for(3)
        .click("Graph")
        .sees("Sentry is in Idle")
        .sees("To Alert: its conditions fail");
    editor.click("The object Player").fill("Position z", "1").click("Step one tick");
    editor.click("Graph").sees("Sentry is in Alert").sees("To Idle: the state has not finished");
    editor.click("The object Player").fill("Position z", "9").click("Graph");
    // The wait is 30 ticks long.
    editor.step(29);
    editor.sees("Sentry is in Alert").key(Key::F6).sees("Sentry is in Idle");
    editor.click("Console tab").sees("Sentry: Who goes there?");
    assert_eq!(editor.project(), drawn);
}

#[test]
fn a_row_added_to_a_transition_and_undone_leaves_the_bytes_from_before() {
    let mut editor = two_states();
    let before = text(&editor);
    editor.click("Arrow Idle to Alert").click("Add condition to Conditions").key(Key::Escape);
    assert_ne!(text(&editor), before);
    assert_eq!(text(editor.undo()), before);
}

#[test]
fn a_transition_with_a_blank_field_reopens_and_only_the_export_objects() {
    let mut editor = two_states();
    editor.click("Arrow Idle to Alert").pick("Add condition to Conditions", "distance");
    assert_eq!(Project::from_ron(&text(&editor)).unwrap(), *editor.project());
    editor.press(CMD, Key::E).sees("Cannot export yet").click("Close").click("State Idle");
    editor
        .click("Error: machine \"Guard\", state \"Idle\", transition 1, row 1: To: pick an object");
    editor.sees("To of row 1 of Conditions");
}

#[test]
fn the_copied_arrow_joins_the_copies_and_the_originals_are_untouched() {
    let mut editor = two_states();
    editor.click("Graph").press(CMD, Key::A).press(CMD, Key::D);
    assert_eq!(arrows(&editor), ["Idle>Alert", "Idle 2>Alert 2"]);
    editor.click("Arrow Idle 2 to Alert 2").pick("When it is tried", "iteration");
    let checks =
        ["Idle", "Idle 2"].map(|it| machine(&editor).state(it).unwrap().transitions[0].check);
    assert_eq!(checks, [Timing::Continuous, Timing::OnIterationComplete]);
}

#[test]
fn states_are_cut_and_pasted_into_another_machine() {
    let mut editor = two_states();
    let copied = editor.click("Graph").press(CMD, Key::A).clipboard_after(Event::Cut);
    assert_eq!(machine(&editor).paths().count(), 0);
    editor.click("Add machine").enter("Other").click("Graph").event(Event::Paste(copied));
    let other = editor.project().machines["Other"].clone();
    assert_eq!(other.paths().collect::<Vec<_>>(), ["Idle", "Idle 2", "Alert"]);
    assert_eq!(other.state("Idle 2").unwrap().transitions[0].to, "Alert");
}

#[test]
fn delete_while_dragging_a_new_arrow_cancels_the_drag() {
    let mut editor = two_states();
    let before = editor.click("State Alert").project();
    let end = editor.hold_and_move("Connect from Alert", vec2(0.0, 120.0));
    editor.harness.key_press(Key::Delete);
    editor.harness.run_steps(2);
    editor.harness.drop_at(end);
    assert_eq!(editor.settle().project(), before);
}

#[test]
fn delete_in_a_name_field_changes_only_the_text() {
    let mut editor = two_states();
    editor
        .click("State Alert")
        .click("Name of the state")
        .key(Key::Home)
        .key(Key::Delete)
        .key(Key::Enter);
    assert_eq!(arrows(&editor), ["Idle>lert"]);
    editor.click("State lert").key(Key::F2).key(Key::Home).key(Key::Delete).key(Key::Enter);
    assert_eq!(arrows(&editor), ["Idle>ert"]);
    assert_eq!(arrows(editor.click("State ert").key(Key::Delete)), [""; 0]);
}

#[test]
fn an_arrow_is_retargeted_and_changes_priority() {
    let mut editor = two_states();
    editor.click("Graph").click("New state").enter("Flee");
    editor.click("State Idle").pick("Add transition", "Idle");
    editor.click("Arrow Idle to Alert").drag_onto("End of arrow Idle to Alert", "State Flee", 0.0);
    assert_eq!(arrows(&editor), ["Idle>Flee", "Idle>Idle"]);
    assert_eq!(arrows(editor.press(Modifiers::ALT, Key::ArrowDown)), ["Idle>Idle", "Idle>Flee"]);
    editor.drag_onto("End of arrow Entry to Idle", "State Flee", 0.0);
    assert_eq!(machine(&editor).top.initial, "Flee");
}

#[test]
fn a_parent_opens_and_shows_the_arrows_that_cross_its_border() {
    let mut editor = two_states();
    editor.click("State Alert").press(CMD, Key::G).enter("Combat").click("Fold Combat");
    assert_eq!(arrows(&editor), ["Idle>Combat/Alert"]);
    editor.sees("Arrow Idle to Combat").click("State Combat").key(Key::Enter);
    editor.sees("Outside Idle").sees("Arrow Idle to Alert").drag_onto(
        "Connect from Alert",
        "Outside Idle",
        0.0,
    );
    assert_eq!(arrows(&editor), ["Idle>Combat/Alert", "Combat/Alert>Idle"]);
    editor.click("Go to Guard").sees("Arrow Combat to Idle");
}

#[test]
fn looking_around_changes_nothing_and_moving_a_state_is_one_step() {
    let mut editor = Driver::example("Three-phase boss");
    let before = editor.project();
    editor
        .click("State Fight")
        .key(Key::Enter)
        .click("State Phase 1")
        .key(Key::Backspace)
        .click("Any State");
    assert_eq!(editor.project(), before);
    editor.drag("State Dead", vec2(0.0, -20.0));
    assert!(machine(&editor).state("Dead").unwrap().position.is_some());
    assert_eq!(editor.undo().project(), before);
}

#[test]
fn deleting_a_state_that_a_scenario_names_asks_first() {
    let mut editor = Driver::example("Three-phase boss");
    editor
        .click("State Stagger")
        .key(Key::Delete)
        .sees("Delete the state \"Stagger\"?")
        .click("Delete");
    assert!(arrows(&editor).iter().all(|arrow| !arrow.contains("Stagger")));
}

#[test]
fn actions_take_gates_and_hold_others_and_rows_are_held() {
    let mut editor = Driver::new_machine("Boss");
    editor
        .click("State Idle")
        .pick("Add action to While active", "weighted")
        .pick("Add to group 1 of While active", "option");
    editor
        .fill("Weight of row 1.1 of While active", "3")
        .pick("Add to group 1.1 of While active", "set variable");
    editor
        .pick("Variable of row 1.1.1 of While active", "Rage")
        .fill("Value of row 1.1.1 of While active", "2");
    editor
        .click("Gate row 1.1.1 of While active")
        .enter("chance")
        .click("Hold row 1 of the gate of row 1.1.1 of While active");
    let idle = machine(&editor).state("Idle").unwrap().clone();
    let option = &idle.actions.rows[0].rows[0];
    assert_eq!((&option.with["weight"], &option.rows[0].with["value"]), (&3.0.into(), &2.0.into()));
    assert_eq!(option.rows[0].gate().unwrap().rows[0].held_for, Some(1.0.into()));
    editor.sees("No problems");
}

#[test]
fn an_action_is_dragged_into_another_list_of_its_state() {
    let mut editor = Driver::new_machine("Door");
    editor.click("State Idle").pick("Add action to On enter", "wait").sees("it takes time");
    editor.drag_onto("Drag row 1 of On enter", "The list While active", 0.0).sees("No problems");
    let idle = machine(&editor).state("Idle").unwrap().clone();
    assert_eq!((idle.on_enter.rows.len(), idle.actions.rows.len()), (0, 1));
}
