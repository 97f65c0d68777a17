//! A formula's field: completing, its fault and its value.

use egui::Key;
use gatewright_model::Operand;

use crate::driver::Driver;

const FIELD: &str = "Formula of row 1";

fn shop() -> Driver {
    let mut editor = Driver::new_list("Can buy");
    for (name, value) in [("Gold", "10"), ("Unit price", "4")] {
        editor.click("Add variable").enter(name).fill("Value of the variable", value);
    }
    editor.command("Can buy").add_row("formula");
    editor
}

fn text(editor: &Driver) -> String {
    editor.rows()[0].with["test"].text().expect("a formula").to_owned()
}

#[test]
fn names_are_completed_by_tab_enter_or_a_click() {
    let mut editor = shop();
    editor.type_over(FIELD, "go").sees("Complete as Gold").key(Key::Tab);
    editor.type_text(" >= uni").sees("Complete as `Unit price`").key(Key::Enter);
    editor.type_text(" + flo").click("Complete as floor(float)").enter("2.5");
    assert_eq!(text(&editor), "Gold >= `Unit price` + floor(2.5)");
    editor.misses("Complete as").sees("The list is true");
}

#[test]
fn it_shows_its_present_value_or_its_fault() {
    let mut editor = shop();
    editor.fill(FIELD, "Gold >= `Unit price` * 3").sees("Value of Formula of row 1: = false");
    editor.fill("Live Gold", "12").sees("Value of Formula of row 1: = true");
    editor.fill(FIELD, "Glod >= 1").sees("did you mean \"Gold\"?").misses("Value of Formula");
}

#[test]
fn any_field_can_become_a_formula_and_follows_a_rename() {
    let mut editor = shop();
    editor.add_row("float").pick("Source of Value 1 of row 2", "formula");
    editor.fill("Value 1 of row 2", "Gold / 4").sees("Value of Value 1 of row 2: = 2.5");
    editor.command("Gold").fill("Name of the variable", "Old coins");
    let row = &editor.project().lists["Can buy"].rows[1];
    assert_eq!(row.with["a"], Operand::Formula("`Old coins` / 4".to_owned()));
}

#[test]
fn the_variables_that_it_lacks_are_added_from_its_error() {
    let mut editor = Driver::new_list("Can buy");
    editor.add_row("Coins").fill("Value 2 in row 1", "`Unit price` * Count");
    editor.pick("Add the variable Unit price", "int").pick("Add the variable Count", "int");
    editor.misses("Error:").sees("Row 1: Integer [Coins] > [Unit price * Count]");
    editor.click("Add condition").enter("math").enter("Coins > Size").sees("variable Size");
    editor.fill("Formula of row 2", "florr(2.5) > 1").sees("Error:").misses("Add the variable");
}
