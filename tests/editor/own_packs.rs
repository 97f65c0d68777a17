//! Sets of names, and sharing kinds and components through pack files.

use std::path::Path;

use egui::Key;
use gatewright_catalog::Type;

use crate::driver::{CMD, Driver};

fn with_pack_file(editor: &mut Driver, folder: &Path) {
    editor
        .choosing(&folder.join("a.ron"), |it| it.press(CMD, Key::S))
        .choosing(&folder.join("studio.ron"), |it| it.command("new pack file"));
}

/// A component Sky, whose property `value` is a Weather name and by default Rain.
fn with_weather() -> Driver {
    let mut editor = Driver::new_list("Rule");
    editor.click("Add component").enter("Sky").pick("Type of property value", "Weather");
    editor.pick("Default of property value", "Rain");
    editor
}

#[test]
fn a_component_takes_its_names_along_to_a_pack_file() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), with_weather());
    editor.pick("Default of property value", "Sun");
    with_pack_file(&mut editor, folder.path());
    editor.click("The component Sky").pick("Lives in", "studio").misses("Other projects cannot");
    let project = editor.sees("No problems").project();
    let pack = project.pack_files["studio.ron"].as_ref().unwrap();
    assert_eq!(pack.names["Weather"].values, ["Rain", "Sun"]);
    assert!(project.own.names.is_empty());
}

#[test]
fn a_pack_file_that_relies_on_the_project_says_so_until_it_does_not() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Driver::example("Rigidbody Speed"));
    with_pack_file(&mut editor, folder.path());
    editor.click("The kind project/rigidbody_speed").pick("Lives in", "studio");
    editor.sees("Other projects cannot use \"rigidbody_speed\"");
    editor.click("Settings and packs").sees("Other projects cannot use");
    editor.node("Add what it lacks").scroll_to_me();
    editor.settle().click("Add what it lacks").misses("Other projects cannot use");
    assert_eq!(editor.project().home_of_component("Rigidbody").unwrap(), "studio.ron");

    editor.click("Pack creatures").click("The kind studio/rigidbody_speed");
    editor.fill("Test of the kind", "Animal.grounded").click("Add what it lacks");
    let project = editor.misses("Other projects cannot use").project();
    assert_eq!(project.pack_files["studio.ron"].as_ref().unwrap().needs, ["creatures"]);
}

#[test]
fn an_own_set_of_names_is_renamed_and_deleted() {
    let mut editor = with_weather();
    editor.click("Add variable").enter("Today").pick("Type of the variable", "weather name");
    editor.click("Names").click("Stat names").misses("Delete the set of names");
    editor.click("Weather names").fill("Name of the set of names", "Climate");
    editor.click("Silence unused-variable at variable \"Today\"").sees("No problems");
    let (project, climate) = (editor.project(), Type::Name("Climate".into()));
    assert_eq!(project.own.components["Sky"].properties["value"].value_type, climate);
    assert_eq!(project.variables["Today"].value_type, climate);

    editor.click("Delete the set of names").sees("It is used in 2 places").click("Delete");
    assert!(editor.project().own.names.is_empty() && editor.project().names.is_empty());
}

#[test]
fn an_own_set_of_names_is_closed_and_opened_again() {
    let mut editor = with_weather();
    editor.click("Names").click("Weather names").fill("Number of Rain", "3");
    let open = editor.project();

    editor.pick("Membership of the set", "Closed").misses("Add name").sees("No problems");
    let closed = editor.sees("Weather names").project();
    let set = &closed.own.names["Weather"];
    assert!(set.closed && set.values == ["Rain"] && set.numbers["Rain"] == 3);
    assert!(closed.names.is_empty());

    assert!(editor.pick("Membership of the set", "Free").project().own.names["Weather"].free);
    assert_eq!(editor.pick("Membership of the set", "Open").project(), open);
}

#[test]
fn a_packs_problem_leads_to_its_entry() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Driver::new_list("Rule"));
    with_pack_file(&mut editor, folder.path());
    editor.press(CMD, Key::S);
    std::fs::remove_file(folder.path().join("studio.ron")).unwrap();

    let mut editor = Driver::start_with(Default::default(), egui::vec2(1280.0, 560.0));
    editor.harness.state_mut().open_file(&folder.path().join("a.ron"));
    let problem = editor
        .settle()
        .click("Problems tab")
        .names()
        .into_iter()
        .find(|it| it.starts_with("Error: packs"));
    editor.click(&problem.unwrap());
    let (entry, below) = (editor.node("Stop using studio.ron"), editor.node("Live evaluation tab"));
    assert!(entry.rect().bottom() <= below.rect().top());
}
