//! Selecting, arranging and copying rows.

use egui::{Event, Key, Modifiers, vec2};
use gatewright::editor::Preferences;
use gatewright_model::Operand;

use crate::driver::{CMD, CMD_SHIFT, Driver};

const NONE: Modifiers = Modifiers::NONE;

#[test]
fn the_type_menu_is_browsed_from_the_keyboard_alone() {
    let mut editor = Driver::new_list("Rule");
    editor.press(CMD, Key::Enter).sees("General").misses("Check Distance");
    editor.key(Key::ArrowRight).sees("Back").key(Key::ArrowLeft).misses("Back");
    editor.key(Key::ArrowDown).key(Key::Enter).key(Key::ArrowDown).key(Key::Enter);
    assert_eq!(editor.kinds(), ["distance"]);
}

#[test]
fn the_first_row_has_no_connector_and_a_value_row_no_target_switch() {
    let mut editor = Driver::new_list("Rule");
    editor.add_row("boolean").add_row("stats");
    editor
        .misses("Connector of row 1")
        .misses("Local row 1")
        .sees("Connector of row 2")
        .sees("Local row 2");
}

#[test]
fn rows_move_by_keys_and_go_by_the_delete_key() {
    let mut editor = Driver::example("Can attack");
    editor.key(Key::ArrowDown).press(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(editor.kinds(), ["distance", "stats", "animal"]);
    editor.press(Modifiers::SHIFT, Key::ArrowDown).key(Key::Delete);
    assert_eq!(editor.kinds(), ["distance"]);
}

#[test]
fn selected_rows_are_grouped_and_ungrouped() {
    let mut editor = Driver::example("Can attack");
    let before = editor.project();
    editor.select_row("2", NONE).select_row("3", Modifiers::SHIFT).press(CMD, Key::G);
    editor.sees("(1 AND (2.1 OR NOT 2.2))").press(CMD_SHIFT, Key::G);
    assert_eq!(editor.project(), before);
}

#[test]
fn a_row_is_dragged_into_a_group_but_a_group_not_into_itself() {
    let mut editor = Driver::example("Can attack");
    editor.add_row("group").drag_onto("Drag row 1", "Add to group 4", 0.0);
    assert_eq!(editor.kinds(), ["distance", "animal", "group"]);
    assert_eq!(editor.rows()[2].rows[0].kind, "stats");
    let before = editor.project();
    editor.drag_onto("Drag row 3", "Add to group 3", 0.0);
    assert_eq!(editor.project(), before);
}

#[test]
fn escape_abandons_a_drag_of_rows() {
    let mut editor = Driver::example("Can attack");
    let end = editor.hold_and_move("Drag row 1", vec2(0.0, 62.0));
    editor.key(Key::Escape).harness.drop_at(end);
    assert_eq!(editor.settle().kinds(), ["stats", "distance", "animal"]);
}

#[test]
fn rows_picked_with_the_command_key_are_duplicated_together() {
    let mut editor = Driver::example("Can attack");
    editor.select_row("1", NONE).select_row("3", CMD).press(CMD, Key::D);
    assert_eq!(editor.kinds(), ["stats", "distance", "animal", "stats", "animal"]);
}

#[test]
fn copied_rows_bring_their_variables_into_another_project() {
    let mut source = Driver::example("Guard senses");
    let text = source.select_row("2.1", NONE).clipboard_after(Event::Copy);
    let mut editor = Driver::new_list("Rule");
    editor.event(Event::Paste(text));
    assert_eq!(editor.rows()[0].with["distance"], Operand::Variable("Hearing range".into()));
    assert_eq!(editor.project().variables["Hearing range"].value, 3.0.into());
}

#[test]
fn cut_rows_are_pasted_after_the_selection() {
    let mut editor = Driver::example("Can attack");
    let text = editor.select_row("1", NONE).clipboard_after(Event::Cut);
    editor.event(Event::Paste(text));
    assert_eq!(editor.kinds(), ["distance", "stats", "animal"]);
}

#[test]
fn pasting_other_text_says_so_and_changes_nothing() {
    let mut editor = Driver::example("Can attack");
    editor.event(Event::Paste("a shopping list".into())).sees("The clipboard does not hold rows");
    assert_eq!(editor.title(), "Can attack");
}

#[test]
fn groups_stop_at_the_limit_that_files_have() {
    let mut editor = Driver::example("Can attack");
    editor.select_row("1", NONE);
    (0..17).for_each(|_| _ = editor.press(CMD, Key::G));
    editor.sees("limit of 16");
    assert_eq!(editor.rows()[0].group_depth(), 16);
}

#[test]
fn the_switches_keep_their_size_in_the_smallest_window() {
    let mut editor = Driver::start_with(Preferences::default(), vec2(900.0, 560.0));
    editor.click("Example Can attack");
    let names = ["Connector of", "Invert", "Local", "Describe", "Debug", "Delete"];
    let rects = names.map(|name| editor.node(&format!("{name} row 2")).rect());
    assert!(rects.iter().all(|rect| rect.width() >= 24.0), "{rects:?}");
    assert!(rects.windows(2).all(|pair| pair[0].right() <= pair[1].left() + 0.1), "{rects:?}");
}

#[test]
fn a_long_list_draws_only_the_rows_in_view() {
    let mut editor = Driver::new_list("Long");
    editor.event(Event::Paste("(kind: \"bool\"),\n".repeat(2000))).sees("Row 2000:");
    assert!(editor.names().iter().filter(|name| name.starts_with("Drag row")).count() < 50);
}

#[test]
fn the_delete_key_never_falls_from_the_rows_onto_their_list() {
    let mut editor = Driver::example("Can attack");
    editor.select_row("1", NONE).press(CMD, Key::D).undo().key(Key::Delete);
    assert_eq!(editor.title(), "Can attack");
    editor.press(CMD, Key::A).key(Key::Delete).key(Key::Delete).misses("Delete the list \"");
    assert_eq!(editor.rows(), []);
}

#[test]
fn a_list_with_rows_goes_only_after_a_question_and_undo_reopens_it() {
    let mut editor = Driver::example("Can attack");
    editor.click("The list Can attack").key(Key::Delete).sees("Delete the list \"Can attack\"?");
    editor.click("Delete").misses("Row 1").undo().sees("Row 1: Stats");
}

#[test]
fn a_row_is_added_and_filled_in_from_the_keyboard_even_out_of_view() {
    let mut editor = Driver::start_with(Preferences::default(), vec2(1280.0, 720.0));
    editor.click("Example Can attack").click("Fold row 2").click("Fold row 1");
    editor.press(CMD, Key::Enter).enter("view cone").enter("Player");
    editor.key(Key::Tab).key(Key::Tab).key(Key::Tab).enter("60");
    assert_eq!(editor.rows()[3].with["to"], "Player".into());
    assert_eq!(editor.rows()[3].with["angle"], 60.0.into());
}
