//! A new row, and what its menu finds.

use egui::Key;

use crate::driver::{CMD, Driver};

const PROJECT: &str = r#"Project(version: 1,
    own: (
        names: {"Ware": (values: ["Rope"])},
        components: {"Bag": (
            properties: {"potions": (type: Int)},
            tables: {"wares": (key: Name("Ware"), columns: {"stock": (type: Int)})},
        )},
    ),
    names: {"Stat": {"Thirst": ()}},
    variables: {
        "Gold": 10.0, "Motto": "", "Home": (0.0, 0.0, 0.0),
        "Best friend": (type: Object, value: ""), "Party": (type: List(Object), value: []),
        "Weakness": (type: Name("Element"), value: "Ice"),
    },
    object_variables: {"Airborne": false},
    lists: {"Rule": (parameters: {"Price": 3})},
    machines: {"Shop": (initial: "Open", states: {"Open": ()})},
    scenes: {"Town": (objects: {"Hero": (components: {"LocalVariables": (tables: {"ints": {"Keys": {}}})})})},
)"#;

/// Picks each search in the list with that button, and checks the title of the row.
#[track_caller]
fn makes(editor: &mut Driver, button: &str, cases: &[(&str, &str)]) {
    for (search, title) in cases {
        editor.pick(button, search).sees(&format!(": {title}"));
        if !title.contains('?') {
            editor.misses("Error:");
        }
        editor.undo().undo();
    }
}

fn conditions(cases: &[(&str, &str)]) {
    makes(Driver::with_project(PROJECT).command("Rule"), "Add condition", cases);
}

fn actions(cases: &[(&str, &str)]) {
    let mut editor = Driver::with_project(PROJECT);
    makes(editor.command("Shop").click("State Open"), "Add action to While active", cases);
}

#[test]
fn an_own_value_becomes_the_row_that_tests_it() {
    conditions(&[
        ("potions", "Integer [Bag.potions] > [0]"),
        ("rope", "Integer [Bag.stock(Rope)] > [0]"),
        ("keys", "Integer [Keys] > [0]"),
        ("price", "Integer [Price] > [0]"),
        ("gold", "Float [Gold] > [0]"),
        ("airborne", "Boolean [Airborne] = [true]"),
        ("motto", "String [Motto] Equal"),
        ("home", "Vector3 [Home] ="),
        ("party", "Set [Party] [Empty]"),
        ("friend", "exists(Best friend)"),
        ("weakness", "Weakness == 'Fire'"),
        ("Gold >= 2 * 3", "Gold >= 2 * 3"),
        ("thirst", "Stats [Thirst] [Value > 0]"),
    ]);
}

#[test]
fn an_own_value_becomes_the_action_that_changes_it() {
    actions(&[
        ("potions", "Set [Bag.potions] to [0]"),
        ("add potions", "Add [1] to [Bag.potions]"),
        ("subtract gold", "Subtract [1] from [Gold]"),
        ("thirst add", "Change [Thirst] of"),
        ("airborne", "Set [Airborne] to [true]"),
        ("party", "[Dynamic] Joins [Party]"),
        ("thirst", "Change [Thirst] of"),
    ]);
}

#[test]
fn the_words_that_designers_try_find_a_kind() {
    conditions(&[
        ("random", "Chance"),
        ("math", "?"),
        ("trigger", "Signal [?]"),
        ("event", "Signal [?]"),
        ("nearest", "[?] within"),
    ]);
    actions(&[
        ("timer", "Wait"),
        ("delay", "Wait"),
        ("random", "Choose one"),
        ("math", "Set [?]"),
        ("trigger", "Send [?]"),
        ("event", "Send [?]"),
        ("nearest", "Pick the [Nearest] of [?]"),
    ]);
    let mut editor = Driver::new_list("Rule");
    assert_eq!(editor.add_row("timer").add_row("delay").kinds(), ["after", "after"]);
    // The help of the kind Formula has these very words.
    editor.add_row("Gold >= Price * Count").sees("Row 3: Gold >= Price * Count");
}

#[test]
fn an_own_kind_is_found_by_its_keywords() {
    let mut editor = Driver::new_list("Rule");
    editor.command("new kind of condition").enter("solvent");
    editor.fill("Keywords of the kind", "wealthy, , can pay ");
    assert_eq!(editor.project().own.conditions["solvent"].keywords, ["wealthy", "can pay"]);
    assert!(editor.command("Rule").add_row("can pay").kinds()[0].ends_with("/solvent"));
}

#[test]
fn a_new_name_adds_a_variable_with_its_row_in_one_step() {
    let mut editor = Driver::new_list("Rule");
    editor.add_row("Doubloons").sees("Row 1: Integer [Doubloons] > [0]").misses("Error:");
    assert!(editor.undo().project().variables.is_empty());
}

#[test]
fn a_new_project_has_no_creatures_until_one_of_their_kinds_is_picked() {
    let mut editor = Driver::new_list("Rule");
    assert!(editor.project().packs.is_empty());
    editor.click("Add condition").misses("Animal").enter("grounded");
    assert_eq!(editor.project().packs, ["creatures"]);
}

#[test]
fn a_new_row_is_a_problem_only_once_it_is_left_empty() {
    let mut editor = Driver::new_list("Rule");
    editor.click("Problems tab").click("Add condition").sees("Row 1: [Null]");
    editor.misses("row is empty").misses("Row 1 is error");
    editor.key(Key::Escape).sees("the row is empty").sees("Row 1 is error");
    editor.press(CMD, Key::E).sees("The project has 1 error");
}
