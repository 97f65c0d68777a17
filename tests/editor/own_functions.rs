//! A pack's functions and owners, and a component's inverses and requirements.

use crate::driver::Driver;

/// The barrel's speed is 5, and its row wants more than 4.
fn with_halved_speed() -> Driver {
    let mut editor = Driver::example("Rigidbody Speed");
    editor.command("new function").enter("half").type_over("Body of the function", "value / 2");
    editor.click("The kind project/rigidbody_speed");
    editor.type_over("Test of the kind", "half(length(Rigidbody.velocity)) > speed");
    editor
}

#[test]
fn a_function_is_called_by_a_kind_and_renames_reach_its_callers_and_its_body() {
    let mut editor = with_halved_speed();
    editor.click("The list Breaks on impact").sees("Row 1 is false");
    editor.click("The function half").fill("Name of parameter value", "whole");
    editor.fill("Name of the function", "halved").sees("No problems");
    let own = &editor.project().own;
    assert_eq!(own.functions["halved"].body, "whole / 2");
    assert_eq!(
        own.conditions["rigidbody_speed"].test,
        "halved(length(Rigidbody.velocity)) > speed"
    );

    editor.type_over("Body of the function", "whole * 2");
    editor.click("The list Breaks on impact").sees("Row 1 is true");
}

#[test]
fn a_function_refuses_names_that_tests_could_not_call() {
    let mut editor = with_halved_speed();
    editor.click("The function half");
    for taken in ["length", "facing", "Rigidbody", "two words"] {
        editor.fill("Name of the function", taken).key(egui::Key::Escape);
        assert!(editor.project().own.functions.contains_key("half"), "{taken}");
    }
    editor.click("Add parameter").fill("Name of parameter value_2", "value");
    assert_eq!(editor.project().own.functions["half"].parameters.len(), 2);
}

#[test]
fn a_function_can_call_another_once_that_comes_before_it() {
    let mut editor = with_halved_speed();
    editor.command("new function").enter("two").click("Delete parameter value");
    editor.type_over("Body of the function", "2");
    editor.click("The function half").type_over("Body of the function", "value / two()");
    editor.misses("No problems").click("Declare it later").sees("No problems");
}

#[test]
fn an_owner_offers_its_mock_and_its_lists_follow_a_rename() {
    let mut editor = Driver::new_list("Can feed");
    editor.command("new owner").enter("trough").type_over("Mock of the owner", "Cow");
    editor.type_over("Dynamic Target of the owner", "the hungry animal");
    editor.pick("Add a component to the mock", "stats");
    editor.click("The list Can feed").pick("Owner", "trough");
    editor.sees("The Dynamic Target is the hungry animal.").sees("Add a mock Cow");

    editor.click("The owner project/trough").fill("Name of the owner", "manger");
    let project = editor.project();
    assert_eq!(project.lists["Can feed"].owner, "project/manger");
    assert_eq!(project.own.owners["manger"].menu, "Custom/Manger");
    assert_eq!(project.own.owners["manger"].components, ["Stats"]);
}

#[test]
fn a_component_gets_an_inverse_and_a_requirement_that_warns_of_a_mock() {
    let mut editor = Driver::example("Rigidbody Speed");
    editor.click("The component Rigidbody").key(egui::Key::F4);
    editor.click("Add property").enter("holder").pick("Type of property holder", "object");
    editor.pick("Add inverse", "Rigidbody.holder").enter("held");
    assert_eq!(editor.project().own.components["Rigidbody"].inverses["held"], "Rigidbody.holder");

    editor.click("Add requirement").type_over("Warning of requirement 1", "it is too fast");
    editor.type_over("Test of requirement 1", "length(Rigidbody.velocity) < 5");
    editor.key(egui::Key::F4).sees("t is too fast");
}
