//! Warnings as one edits, what answers them, and the truth table.

use crate::driver::Driver;

const HEALTH: &str = r#"kind: "int", with: {"a": (var: "Health"), "compare""#;

fn with_rows(rows: &[(&str, i32, &str)]) -> Driver {
    let row = |(compare, value, join): &(&str, i32, &str)| {
        format!(r#"({HEALTH}: "{compare}", "b": {value}}}, join: {join}),"#)
    };
    let rows: String = rows.iter().map(row).collect();
    let text = format!(
        r#"Project(version: 1, variables: {{"Health": 0}}, lists: {{"Hurt": (rows: [{rows}])}})"#
    );
    opened(&text)
}

pub fn opened(text: &str) -> Driver {
    Driver::with_file("game.ron", text)
}

fn impossible() -> Driver {
    with_rows(&[("Less", 20, "And"), ("Greater", 50, "And")])
}

#[test]
fn a_warning_is_silenced_and_restored_from_the_problems_panel() {
    let mut editor = impossible();
    editor.sees("This list is never true: rows 1 and 2 cannot pass together");
    editor.sees("Warning: list \"Hurt\"").click("Silence never-true at list \"Hurt\"");
    editor.misses("Warning: list").sees("No problems").sees("Silenced: list \"Hurt\"");
    assert_eq!(editor.project().lists["Hurt"].allow, ["never-true"]);
    editor.click("Restore never-true at list \"Hurt\"").sees("Warning: list \"Hurt\"");
}

#[test]
fn one_click_regroups_mixed_connectors_either_way() {
    let mut editor =
        with_rows(&[("Less", 20, "And"), ("Greater", 50, "Or"), ("NotEqual", 5, "And")]);
    let formula = |editor: &Driver| editor.project().lists["Hurt"].formula(&|_| false).unwrap();
    editor.click("Group as is").misses("This AND applies").misses("this AND applies");
    assert_eq!(formula(&editor), "((1.1 OR 1.2) AND 2)");
    editor.undo().click("AND first").misses("this AND applies");
    assert_eq!(formula(&editor), "(1 OR (2.1 AND 2.2))");
}

#[test]
fn the_truth_table_names_an_inverted_row_as_the_list_does() {
    let mut editor = Driver::example("Stealth guard");
    editor.click("Detects player tab").click("Truth table").sees("none is ruled out");
    editor.sees("Column 2.2: [NOT] Crouched");
}

#[test]
fn the_truth_table_marks_what_cannot_happen() {
    let mut editor = impossible();
    editor.command("truth table").sees("true, true gives true impossible");
    editor.sees("1 of 4 combinations cannot happen").click("Close").misses("cannot happen");
}

#[test]
fn a_group_of_warnings_is_folded_silenced_and_restored_at_once() {
    let mut editor = opened(r#"Project(version: 1, variables: {"A": 0, "B": 0, "C": 0})"#);
    editor.click("Unused variable: 3 warnings").misses("Warning: variable");
    editor.click("Silence all unused-variable").sees("No problems");
    assert_eq!(editor.project().allow_unused, ["A", "B", "C"]);
    assert!(editor.undo().project().allow_unused.is_empty());
    editor.redo().sees("Unused variable: 3 silenced").click("Restore all unused-variable");
    editor.sees("Unused variable: 3 warnings");
}

#[test]
fn what_follows_from_a_cause_is_listed_under_it_on_request() {
    let mut editor = opened(
        r#"Project(version: 1, machines: {"M": (initial: "Idle", any: [(to: "Dead")], states: {
            "Idle": (transitions: [(to: "Walk", when: (rows: [(kind: "after")]))]),
            "Walk": (), "Dead": (),
        })})"#,
    );
    editor.sees("Unconditional transition: 1 warning").misses("Hidden: ");
    editor.click("2 hidden").sees("Hidden: machine \"M\", state \"Idle\", transition 1");
}
