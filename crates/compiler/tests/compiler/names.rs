//! What rows are called.

use gatewright_compiler::{row_name, row_title};

use crate::project;

fn name_and_title(row: &str) -> (String, String) {
    let project = project(&format!(r#"lists: {{"Main": (rows: [{row}])}}"#));
    let (row, catalog) = (&project.lists["Main"].rows[0], project.catalog());
    (row_name(row, &catalog), row_title(row, &catalog))
}

#[test]
fn a_row_is_named_after_its_values() {
    for (row, expected) in [
        ("()", "[Null]"),
        (r#"(kind: "studio/speed")"#, "[Unknown: studio/speed]"),
        (r#"(kind: "stats", with: {"check": "Nonsense"})"#, "Stats [?]"),
        (
            r#"(kind: "stats", with: {"compare": "LessEqual", "value": 20.0})"#,
            "Stats [Health] [Value ≤ 20]",
        ),
        (r#"(kind: "stats", with: {"check": "Full", "stat": "Mana"})"#, "Stats [Mana] [Full]"),
        (r#"(kind: "distance")"#, "Distance from [Dynamic] to [?] < [5]"),
        (
            r#"(kind: "distance", with: {"to": (role: Self), "distance": (var: "Range")}, target: Local("Bell"))"#,
            "Distance from [Bell] to [Self] < [Range]",
        ),
        (r#"(kind: "list", with: {"list": "Near", "Reach": 2.5})"#, "List [Near] [Reach = 2.5]"),
    ] {
        assert_eq!(name_and_title(row), (expected.to_owned(), expected.to_owned()));
    }
}

#[test]
fn a_title_shows_the_description_and_invert() {
    let titled = |options: &str| name_and_title(&format!(r#"(kind: "group", {options})"#));
    assert_eq!(
        titled(r#"description: "Alert", invert: true"#),
        ("Group".into(), "[NOT] Alert".into())
    );
    assert_eq!(titled(r#"description: " ""#).1, "Group");
}
