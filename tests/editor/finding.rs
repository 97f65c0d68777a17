//! Searching, usages and folders.

use egui::{Key, Modifiers};
use gatewright_model::{Referent, Subject};

use crate::driver::{CMD, CMD_SHIFT, Driver};
use crate::nesting::opening;

const PROJECT: &str = r#"Project(
    version: 1,
    own: (components: {"Purse": (properties: {"gold": (type: Int)})}),
    variables: {"Alarm": (type: Bool, value: false)},
    lists: {
        "Calm": (rows: [
            (kind: "bool", with: {"a": (var: "Alarm")}, description: "The bell is quiet"),
        ]),
    },
    machines: {
        "Guard": (initial: "Rest", states: {
            "Rest": (transitions: [(to: "Hunt", when: (rows: [(kind: "signal", with: {"name": "Footsteps"})]))]),
            "Hunt": (initial: "Search left", states: {"Search left": (), "Search right": ()}),
        }),
    },
    sequences: {"Heist": (triggers: {"Open the vault": ()})},
)"#;

fn name_in_inspector(editor: &Driver, noun: &str) -> String {
    editor.node(&format!("Name of the {noun}")).value().unwrap_or_default()
}

#[test]
fn the_palette_goes_to_states_triggers_rows_properties_and_signals() {
    let mut editor = opening(PROJECT);
    assert_eq!(name_in_inspector(editor.command("search right"), "state"), "Search right");
    assert_eq!(name_in_inspector(editor.command("vault"), "trigger"), "Open the vault");
    assert_eq!(name_in_inspector(editor.command("bell quiet"), "list"), "Calm");
    assert_eq!(name_in_inspector(editor.command("gold"), "component"), "Purse");
    editor.command("footsteps").sees("\"Footsteps\". It is used in 1 place.");
}

#[test]
fn the_project_search_lists_what_is_inside_assets_and_follows_edits() {
    let mut editor = opening(PROJECT);
    editor.type_over("Search the project", "SEARCH").sees("Found Search left: Guard, in Hunt");
    editor.click("Found Search right: Guard, in Hunt").fill("Name of the state", "Wait");
    editor.misses("Found Search right").sees("Found Search left");
    // A described row is still found by what it reads.
    editor
        .type_over("Search the project", "alarm")
        .sees("The variable Alarm")
        .sees("Found The bell");
    editor.type_over("Search the project", "zebra").sees("Nothing found");
}

#[test]
fn find_steps_through_the_matches_of_the_open_graph_alone() {
    let mut editor = opening(PROJECT);
    editor.click("The machine Guard").press(CMD, Key::F).type_text("search").sees("1 of 2");
    assert_eq!(name_in_inspector(&editor, "state"), "Search left");
    assert_eq!(name_in_inspector(editor.key(Key::Enter).sees("2 of 2"), "state"), "Search right");
    editor.key(Key::Enter).sees("1 of 2").press(Modifiers::SHIFT, Key::Enter).sees("2 of 2");
    editor.press(CMD, Key::F).type_text("vault").sees("No match");
    editor.key(Key::Escape).misses("Find in the machine");
}

#[test]
fn usages_stay_listed_while_they_are_visited_renamed_and_removed() {
    let mut editor = opening(PROJECT);
    editor.click("The variable Alarm").press(CMD_SHIFT, Key::F).sees("It is used in 1 place.");
    editor.fill("Name of the variable", "Bell").click("List \"Calm\", row 1");
    editor.sees("Usages of the variable \"Bell\". It is used in 1 place.");
    editor.key(Key::Delete).sees("Usages of the variable \"Bell\". Nothing uses it.");
}

#[test]
fn assets_are_dragged_into_folders_which_fold_and_can_be_deleted() {
    let mut editor = opening(PROJECT);
    let folder = |editor: &Driver| {
        editor.project().folder_of(&Subject::new(Referent::List, "Calm")).map(str::to_owned)
    };
    editor.click("New folder").enter("Guards").drag_onto("The list Calm", "The folder Guards", 0.0);
    assert_eq!(folder(&editor).as_deref(), Some("Guards"));
    editor.click("The folder Guards").misses("The list Calm");
    editor.type_over("Search the project", "calm").sees("The list Calm").click("Clear the search");

    editor.click("New folder").enter("Castle").drag_onto(
        "The folder Guards",
        "The folder Castle",
        0.0,
    );
    assert_eq!(folder(&editor).as_deref(), Some("Castle/Guards"));
    editor.node("The folder Castle/Guards").click_secondary();
    editor.settle().click("Delete the folder");
    assert_eq!(folder(&editor).as_deref(), Some("Castle"));
    assert_eq!(folder(editor.undo()).as_deref(), Some("Castle/Guards"));
}
