//! A designer's own kinds of action.

use egui::{Key, Modifiers};
use gatewright_catalog::pack::Answer;
use gatewright_catalog::{Source, Type};

use crate::driver::Driver;

fn new_action(name: &str) -> Driver {
    let mut editor = Driver::new_machine("Brain");
    editor.command("new kind of action").enter(name);
    editor
}

#[test]
fn a_body_shows_its_faults_as_it_is_typed() {
    let mut editor = new_action("heal");
    editor.click("Add field").enter("amount").fill("Brief name of the kind", "+{amount}");
    editor.type_over("Body of the kind", "[wiat(amount)]");
    editor.sees("There is no step \"wiat\"; did you mean \"wait\"?");
    editor.fill("Body of the kind", "[wait(amount)]").sees("Ready to use");
    let kind = &editor.project().own.actions["heal"];
    assert_eq!(
        [&kind.menu, &kind.brief, &kind.body],
        ["Custom/Heal", "+{amount}", "[wait(amount)]"]
    );
}

#[test]
fn a_step_is_inserted_with_its_arguments_ready_to_be_typed_over() {
    let mut editor = new_action("pause");
    editor.pick("Insert into Body of the kind", "wait").type_text("2").sees("Ready to use");
    assert_eq!(editor.project().own.actions["pause"].body, "wait(2)");
}

#[test]
fn enter_finishes_a_body_and_shift_enter_breaks_its_line() {
    let mut editor = new_action("two");
    editor.type_over("Body of the kind", "[wait(1),").press(Modifiers::SHIFT, Key::Enter);
    editor.enter("wait(2)]").type_text("no field takes this");
    assert_eq!(editor.project().own.actions["two"].body, "[wait(1),\nwait(2)]");
}

#[test]
fn fields_can_be_variables_templates_and_of_any_type() {
    let mut editor = new_action("store");
    editor.click("Add field").enter("slot").pick("Type of field slot", "variable of any");
    editor.click("Add field").enter("new").pick("Type of field new", "any type, as");
    editor.click("Add field").enter("prefab").pick("Type of field prefab", "template");
    editor.click("Add field").enter("rise").click("More about field rise");
    editor.pick("What field rise takes", "only a constant");
    editor
        .fill("Body of the kind", "[set(slot, new), spawn(prefab, up * rise)]")
        .sees("Ready to use");
    let fields = &editor.project().own.actions["store"].fields;
    assert_eq!(fields["slot"].value_type, Type::Variable(Box::new(Type::Any)));
    assert_eq!(fields["rise"].source, Source::Constant);
}

#[test]
fn the_game_carries_an_action_out_and_a_mock_body_stands_in() {
    let mut editor = new_action("sing");
    editor.click("Add field").enter("seconds").pick("Carried out by", "game");
    editor.fill("Mock body of the kind", "wait(seconds)").sees("has to be a lasting one");
    editor.click("Lasting of the kind").sees("Ready to use");
    editor.sees("the lasting effect project/sing, and is handed the target and seconds (float)");
    assert_eq!(editor.project().own.actions["sing"].answer, Answer::Effect { lasting: true });
}

#[test]
fn each_mode_has_a_body_of_its_own() {
    let mut editor = new_action("door");
    editor.fill("Body of the kind", "log('open')").pick("Carried out by", "several");
    editor.click("Add mode").enter("Shut").fill("Body of mode Shut", "log(1)");
    editor.sees("Mode \"Shut\", body: expected a text");
    assert_eq!(editor.project().own.actions["door"].variants["First mode"].body, "log('open')");
}

#[test]
fn an_unused_kind_becomes_an_action_and_its_copy_is_one_too() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add kind").enter("ring").pick("Condition or action", "action");
    editor.sees("Body of the kind").sees("Ready to use").command("duplicate");
    assert!(editor.project().own.actions.keys().eq(["ring", "ring_2"]));
    editor.fill("Body of the kind", "wait(1)").pick("Condition or action", "condition");
    editor.sees("Its bodies go").click("Change it");
    assert_eq!(editor.project().own.conditions["ring_2"].test, "true");

    editor.click("The list Rule").add_row("ring_2").click("The kind project/ring_2");
    editor.pick("Condition or action", "action");
    assert!(editor.project().own.conditions.contains_key("ring_2"));
}
