//! A designer's own components, kinds and reusable lists.

use egui::{Key, Modifiers};
use gatewright_model::Operand;

use crate::driver::{CMD, Driver};

const SPEED_TEST: &str = "compare(label('speed', length(Rigidbody.velocity)), compare, speed)";

#[test]
fn the_rigidbody_speed_tutorial_works_as_written() {
    let mut editor = Driver::new_list("Breaks");
    editor.click("Add component").enter("Rigidbody");
    editor.fill("Name of property value", "velocity").pick("Type of property velocity", "vector");

    editor.click("Add kind").enter("rigidbody_speed");
    editor.click("Add field").enter("compare").pick("Type of field compare", "comparison");
    editor.pick("Default of field compare", "greater");
    editor.click("Add field").enter("speed").fill("Default of field speed", "1");
    editor.fill("Title of the kind", "Rigidbody Speed {compare} {speed}");
    editor.type_over("Test of the kind", &SPEED_TEST.replace("velocity", "velocty"));
    editor.sees("Rigidbody has no property \"velocty\"; did you mean \"velocity\"?");
    editor.type_over("Test of the kind", SPEED_TEST).sees("No problems");

    editor.click("The list Breaks").add_row("rigidbody speed").sees("Row 1: Rigidbody Speed > 1");
    editor
        .click("Add a mock target")
        .enter("Barrel")
        .click("Add Rigidbody to Barrel")
        .sees("The list is false");
    editor.fill("Live Velocity of Barrel x", "3").fill("Live Velocity of Barrel z", "4");
    editor.sees("speed 5 > 1").sees("The list is true");
}

#[test]
fn a_fault_in_one_kind_leaves_the_rest_usable() {
    let mut editor = Driver::example("Rigidbody Speed");
    editor.click("The kind project/rigidbody_speed").type_over("Test of the kind", "speed >");
    editor.sees("Expected a value, found the end").click("The list Breaks on impact");
    editor.sees("Row 1 is error").sees("Row 2 is true");
}

#[test]
fn renames_reach_into_tests_rows_and_mocks() {
    let mut editor = Driver::example("Rigidbody Speed");
    editor
        .click("The component Rigidbody")
        .fill("Name of property velocity", "motion")
        .fill("Name of the component", "Body");
    editor
        .click("The kind project/rigidbody_speed")
        .fill("Name of field speed", "limit")
        .fill("Name of the kind", "pace");
    assert_eq!(
        editor.project().own.conditions["pace"].test,
        "compare(label('speed', length(Body.motion)), compare, limit)"
    );
    editor
        .sees("No problems")
        .click("The list Breaks on impact")
        .sees("Row 1: Rigidbody Speed > 4")
        .sees("The list is true");
}

#[test]
fn a_kind_that_the_game_answers_has_a_mock_answer_and_a_default_description() {
    let mut editor = Driver::example("Can attack");
    editor.click("Add kind").enter("is_night").fill("Menu of the kind", "World/Is Night");
    editor.fill("Description of the kind", "After dusk").pick("Answer given by", "game");
    editor
        .click("The list Can attack")
        .add_row("is night")
        .sees("Row 4: After dusk")
        .sees("Row 4 is true");
    editor.click("Live Is Night (mock) of Guard").sees("Row 4 is false");
    editor.click("The object Guard").sees("Fold Mock answers").misses("Fold Is Night");
    editor.node("Mock answer of Is Night").scroll_to_me();
    editor.settle().click("Mock answer of Is Night").sees("Row 4 is true");
}

#[test]
fn a_kind_gets_a_dropdown_of_checks_whose_rows_follow_a_rename() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add kind").enter("weather").pick("Answer given by", "several").click("Add check");
    editor
        .type_over("Test of check Check", "false")
        .click("The list Rule")
        .add_row("weather: check")
        .sees("Row 1 is false");
    editor.click("The kind project/weather").fill("Name of check Check", "Rain");
    assert_eq!(editor.rows()[0].with["check"], "Rain".into());
}

#[test]
fn a_kind_moves_to_a_pack_file_that_another_project_can_use() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second, pack) = (
        folder.path().join("a.ron"),
        folder.path().join("b.ron"),
        folder.path().join("studio.ron"),
    );
    let mut editor = Driver::example("Rigidbody Speed");
    editor
        .choosing(&first, |it| it.press(CMD, Key::S))
        .choosing(&pack, |it| it.command("new pack file"));
    editor.click("The component Rigidbody").pick("Lives in", "studio");
    editor.click("The kind project/rigidbody_speed").pick("Lives in", "studio").press(CMD, Key::S);
    assert_eq!(
        Driver::opening(&first).sees("The list is true").kinds()[0],
        "studio/rigidbody_speed"
    );

    let mut other = Driver::new_list("Rule");
    other
        .choosing(&second, |it| it.press(CMD, Key::S))
        .choosing(&pack, |it| it.command("existing pack file"));
    other.click("The list Rule").add_row("rigidbody speed").sees("Row 1: Rigidbody Speed > 1");
}

#[test]
fn selected_rows_become_a_reusable_list_with_a_parameter() {
    let mut editor = Driver::example("Can attack");
    editor.select_row("1", Modifiers::NONE).select_row("2", Modifiers::SHIFT).command("reusable");
    editor.type_over("Name of the new list", "Fit and near").click("Check Distance: Distance = 5");
    editor
        .click("Make the list")
        .sees("Row 1: List [Fit and near] [Distance = 5]")
        .sees("The list is true");
    assert_eq!(
        editor.project().lists["Fit and near"].rows[1].with["distance"],
        Operand::Parameter("Distance".into())
    );
    editor
        .click("Fold row 1")
        .fill("Distance of row 1", "2")
        .sees("distance 3 < 2")
        .sees("The list is false");
}

#[test]
fn a_default_that_is_a_new_name_is_declared_by_the_pack() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add component").enter("Sky").pick("Type of property value", "Weather");
    editor.pick("Default of property value", "Rain").sees("No problems");
    assert_eq!(editor.project().own.names["Weather"].values, ["Rain"]);
}

#[test]
fn leaving_several_checks_asks_first_and_tidies_the_rows() {
    let mut editor = Driver::example("Rigidbody Speed");
    editor.click("The kind project/rigidbody_speed").pick("Answer given by", "several");
    editor.click("Add check").enter("Still").sees("No problems");
    editor.fill("Test of check Still", "true").sees("No problems");
    assert_eq!(editor.rows()[0].with["check"], "First check".into());

    editor.pick("Answer given by", "a test").sees("This deletes \"Still\"").click("Cancel");
    assert_eq!(editor.project().own.conditions["rigidbody_speed"].variants.len(), 2);
    editor.pick("Answer given by", "a test").click("Keep the first").sees("No problems");
    assert_eq!(editor.project().own.conditions["rigidbody_speed"].test, SPEED_TEST);
    assert!(editor.rows()[0].with.keys().eq(["compare", "speed"]));
}

#[test]
fn a_kind_that_the_game_no_longer_answers_leaves_nothing_on_the_mocks() {
    let mut editor = Driver::example("Rigidbody Speed");
    editor.click("Live Is Fragile (mock) of Barrel").click("The kind project/is_fragile");
    editor.pick("Answer given by", "a test").fill("Test of the kind", "true");
    editor
        .click("Silence row-has-no-effect at list \"Breaks on impact\", row 2")
        .sees("No problems");
}

#[test]
fn the_menu_follows_the_name_until_it_is_edited_and_a_search_finds_the_id() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add kind").enter("is_wet");
    assert_eq!(editor.project().own.conditions["is_wet"].menu, "Custom/Is wet");
    editor.fill("Menu of the kind", "Weather/Soaked").fill("Name of the kind", "is_damp");
    editor.click("The list Rule").add_row("is_damp").sees("Row 1: Soaked");
}

#[test]
fn deleting_a_field_lists_its_uses_in_the_kind() {
    let mut editor = Driver::example("Rigidbody Speed");
    editor.click("The kind project/rigidbody_speed").click("Delete field speed");
    editor
        .sees("used in 3 places")
        .sees("\"rigidbody_speed\", title")
        .sees("\"rigidbody_speed\", test");
}

#[test]
fn a_fault_in_the_title_moves_nothing() {
    let mut editor = Driver::example("Rigidbody Speed");
    let before = editor.click("The kind project/rigidbody_speed").node("Test of the kind").rect();
    editor.type_over("Title of the kind", "{sped}").sees("Title: there is no field \"sped\"");
    assert_eq!(editor.node("Test of the kind").rect(), before);
}

#[test]
fn the_default_stays_within_the_bounds() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add kind").enter("near").click("Add field").enter("reach");
    editor.fill("Default of field reach", "50").click("More about field reach");
    let default = |it: &Driver| it.project().own.conditions["near"].fields["reach"].default_value();
    editor.click("Limit field reach by a maximum").type_over("Maximum of field reach", "1");
    editor.type_text("0").enter("0");
    assert_eq!(default(&editor), 50.0.into());
    editor.fill("Maximum of field reach", "20");
    assert_eq!(default(&editor), 20.0.into());
    editor
        .click("Limit field reach by a minimum")
        .fill("Minimum of field reach", "30")
        .sees("No problems");
}

#[test]
fn a_field_that_holds_a_list_takes_the_name_that_it_has_to_have() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add kind").enter("asks").click("Add field").enter("question");
    editor.pick("Type of field question", "condition list").sees("No problems");
    assert!(editor.project().own.conditions["asks"].fields.keys().eq(["list"]));
}

#[test]
fn a_table_says_how_tests_read_it() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add component").enter("Bag").click("Add table").enter("slots");
    editor
        .click("Add column to slots")
        .enter("weight")
        .sees("Bag.weight[key]")
        .sees("Bag.has[key]");
}
