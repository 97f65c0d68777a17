//! What is typed is what is stored, and goes where it was meant to.

use egui::{Event, Key, Modifiers, PointerButton, ViewportEvent, ViewportId};
use gatewright_model::Row;

use crate::driver::Driver;

const VALUE: &str = "Value of row 1";

/// Its first row wants a health over 20.
fn unfolded() -> Driver {
    let mut editor = Driver::example("Can attack");
    editor.click("Fold row 1");
    editor
}

#[test]
fn arithmetic_is_worked_out_once_it_is_entered() {
    let mut editor = unfolded();
    editor.type_over(VALUE, "60").type_text("*5").sees("= 300").sees("> 20]");
    editor.key(Key::Enter).sees("> 300]").fill(VALUE, "10/4").sees("> 2.5]");
    editor.type_over(VALUE, "*=2").key(Key::Tab).sees("> 5]");
    editor.click(VALUE).type_keys("+=1\n").sees("> 6]").undo().sees("> 5]");
}

#[test]
fn text_that_is_no_number_leaves_the_value_though_its_start_was_one() {
    let mut editor = unfolded();
    let before = editor.project();
    for rest in ["x", "*", "/0", "e99", ",000"] {
        editor.type_over(VALUE, "6").type_text(rest).sees("so the value stays").key(Key::Enter);
        assert_eq!(editor.project(), before, "6{rest}");
    }
    assert_eq!(editor.title(), "Can attack");
}

#[test]
fn a_number_is_edited_with_all_its_digits() {
    let mut editor = unfolded();
    editor.fill(VALUE, "0.12345").click(VALUE).key(Key::End).enter("*2");
    assert_eq!(editor.rows()[0].with["value"], 0.2469.into());
}

#[test]
fn a_tap_that_takes_the_field_off_the_screen_enters_its_number() {
    let mut editor = unfolded();
    let pos = editor.type_over(VALUE, "3*3").node("Fold row 1").rect().center();
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    editor.harness.input_mut().events.extend([Event::PointerMoved(pos)].into_iter().chain(tap));
    editor.settle().misses(VALUE).sees("> 9]");
}

#[test]
fn closing_the_window_asks_about_a_number_that_is_being_typed() {
    let mut editor = unfolded();
    let viewports = &mut editor.type_over(VALUE, "7").harness.input_mut().viewports;
    viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    assert!(!editor.settle().harness.state().is_quitting());
    assert_eq!(editor.rows()[0].with["value"], 7.0.into());
}

/// Picks an action and types on, with no frame in between.
fn action_after(keys: &str) -> Row {
    let mut editor = Driver::new_machine("Sign");
    editor.click("State Idle").click("Add action to While active").type_keys(keys);
    let project = editor.project();
    let states = &project.machines["Sign"].top.states;
    assert_eq!(states.len(), 1, "N added no state");
    let row = states["Idle"].actions.rows[0].clone();
    assert!(row.active, "Space did not switch the row off");
    row
}

#[test]
fn typing_after_a_new_row_goes_to_its_first_field() {
    assert_eq!(action_after("show message\nno entry\n").with["text"], "no entry".into());
    assert_eq!(action_after("wait\n2 * 3\n").with["seconds"], 6.0.into());
}

#[test]
fn typing_after_a_new_row_without_fields_does_nothing() {
    assert!(action_after("pause editor\nnot now").with.is_empty());
}

#[test]
fn a_new_parameter_takes_its_name() {
    let mut editor = Driver::new_list("Near");
    editor.click("Add parameter").enter("Reach");
    assert!(editor.project().lists["Near"].parameters.contains_key("Reach"));
}

#[test]
fn a_name_that_cannot_be_used_is_refused_with_the_reason() {
    let mut editor = Driver::new_list("Rich");
    editor.command("new variable").enter("Gold").click("The list Rich").add_row("integer");
    editor.click("Source of Value 1 of row 1").enter("variable").enter("Gold");
    editor.sees("The variable \"Gold\" holds a float, and this field takes an int");
    editor.key(Key::Escape).click("Add condition").enter("list").enter("Rich");
    editor.sees("A list cannot use itself");
    let project = editor.project();
    assert_eq!((project.variables.len(), project.lists.len()), (1, 1));
}
