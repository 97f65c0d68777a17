//! Each sort of problem, with its place and its hint.

use std::sync::Arc;

use gatewright_compiler::{Compiled, Severity, compile};

use crate::project;

pub fn compiled(fields: &str) -> Compiled {
    let project = project(fields);
    compile(&project, &Arc::new(project.catalog()))
}

/// Holds a project to one problem, given as its code and its path in the file.
#[track_caller]
pub fn assert_problem(fields: &str, expected: &str, hint: &str) {
    let compiled = compiled(fields);
    let problems = compiled.all_problems();
    let [problem] = &problems[..] else { panic!("not one problem for {expected}: {problems:?}") };
    assert_eq!(
        format!("{} {}", problem.code.name(), problem.place.file_path().join("/")),
        expected
    );
    assert!(problem.message.contains(hint), "{:?} does not say {hint:?}", problem.message);
    assert_eq!(compiled.export_text().is_err(), problem.severity() == Severity::Error);
}

/// The same for the second row of a group, where `step` leads on from the row.
#[track_caller]
fn assert_row_problem(row: &str, code: &str, step: &str, hint: &str) {
    let fields = format!(
        r#"variables: {{"Range": 2.5, "Alarm": true}},
        lists: {{
            "Main": (parameters: {{"Limit": 1}}, rows: [(kind: "group", rows: [(kind: "bool"), ({row})])]),
            "Near": (parameters: {{"Reach": 1.0}}),
        }},
        scenes: {{"Yard": (objects: {{"Player": ()}})}}"#
    );
    assert_problem(&fields, &format!("{code} lists/Main/rows/0/rows/1{step}"), hint);
}

/// The same for one entry of a row's `with`.
#[track_caller]
fn assert_entry_problem(kind: &str, (field, value): (&str, &str), code: &str, hint: &str) {
    let row = format!(r#"kind: "{kind}", with: {{"{field}": {value}}}"#);
    assert_row_problem(&row, code, &format!("/with/{field}"), hint);
}

fn meant(name: &str) -> String {
    format!("did you mean \"{name}\"")
}

#[test]
fn a_row_needs_a_known_kind() {
    assert_row_problem("", "empty-row", "", "empty");
    assert_row_problem(r#"kind: "distnace""#, "unknown-kind", "", &meant("distance"));
    assert_row_problem(r#"kind: "animal""#, "unknown-kind", "", r#"the pack "creatures""#);
    assert_entry_problem("stats", ("check", r#""Valeu""#), "wrong-type", &meant("Value"));
}

#[test]
fn a_rows_own_fields_are_checked() {
    assert_row_problem(
        r#"kind: "bool", target: Local("Playr")"#,
        "unknown-object",
        "/target",
        &meant("Player"),
    );
    assert_row_problem(
        r#"kind: "bool", target: Local("")"#,
        "blank-field",
        "/target",
        "pick an object",
    );
    assert_row_problem(r#"kind: "bool", rows: [()]"#, "unknown-field", "/rows", "only a group");
    assert_row_problem(r#"kind: "distance""#, "blank-field", "/with/to", "pick an object");
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    for (kind, entry, code, suggestion) in [
        ("chance", ("wieght", "1"), "unknown-field", "weight"),
        ("float", ("a", r#"(var: "Rnage")"#), "unknown-variable", "Range"),
        ("float", ("a", r#"(param: "limit")"#), "unknown-parameter", "Limit"),
        (
            "float",
            ("a", r#"(property: "Stats.valeu", keys: ["Health"])"#),
            "unknown-property",
            "Stats.value",
        ),
        ("float", ("a", r#"(property: "Stats.value", keys: ["Helth"])"#), "unknown-name", "Health"),
        ("float", ("compare", r#""Les""#), "wrong-type", "Less"),
        ("float", ("compare", "Less"), "wrong-type", "Less"),
        ("stats", ("stat", r#""Helth""#), "unknown-name", "Health"),
        ("tags", ("tags", r#"["Enemy", "Bos"]"#), "unknown-name", "Boss"),
        ("distance", ("to", r#""player""#), "unknown-object", "Player"),
        ("list", ("list", r#""Naer""#), "unknown-list", "Near"),
    ] {
        assert_entry_problem(kind, entry, code, &meant(suggestion));
    }
}

#[test]
fn a_field_takes_only_its_own_type() {
    for (kind, entry, hint) in [
        ("int", ("a", "2.5"), "expected an int"),
        ("int", ("a", r#"(var: "Range")"#), "is a float"),
        ("bool", ("a", r#"(param: "Limit")"#), "is an int"),
        ("float", ("a", "(role: Self)"), "is an object"),
        ("float", ("a", r#"(property: "Stats.value")"#), "key"),
        ("float", ("a", r#"(variable: "Range")"#), "did you mean (var:"),
        ("float", ("compare", r#"(var: "Alarm")"#), "expected a comparison"),
    ] {
        assert_entry_problem(kind, entry, "wrong-type", hint);
    }
}

#[test]
fn arguments_are_checked_against_the_used_lists_parameters() {
    let with = |entry: &str| format!(r#"kind: "list", with: {{"list": "Near", {entry}}}"#);
    assert_row_problem(&with(r#""Raech": 2"#), "unknown-field", "/with/Raech", &meant("Reach"));
    assert_row_problem(&with(r#""Reach": true"#), "wrong-type", "/with/Reach", "expected a float");
    assert_entry_problem("list", ("list", r#""Main""#), "cycle", "itself");
}

#[test]
fn a_number_out_of_range_is_a_warning() {
    assert_entry_problem("chance", ("weight", "1.5"), "out-of-range", "above the maximum of 1");
    assert!(
        compiled(r#"lists: {"Main": (rows: [(kind: "chance", with: {"weight": -1})])}"#)
            .export_text()
            .is_ok()
    );
}

#[test]
fn every_fault_of_a_row_is_reported() {
    let lists = r#"lists: {"Main": (rows: [(kind: "int", with: {"a": true, "b": (var: "Gone"), "c": 1})])}"#;
    let codes: Vec<_> =
        compiled(lists).problems_of("Main").iter().map(|it| it.code.name()).collect();
    assert_eq!(codes, ["wrong-type", "unknown-variable", "unknown-field"]);
}

#[test]
fn declarations_are_checked() {
    assert_problem(r#"packs: ["cretures"]"#, "unknown-pack packs/0", &meant("creatures"));
    let variable = r#"variables: {"Stat": (type: Name("Stat"), value: "Helth")}"#;
    assert_problem(variable, "unknown-name variables/Stat", &meant("Health"));
    assert_problem(
        r#"names: {"Direction": {"Sideways": ()}}"#,
        "unknown-name names/Direction",
        "closed",
    );
    assert_problem(
        r#"lists: {"Main": (owner: "watchr")}"#,
        "unknown-owner lists/Main/owner",
        &meant("watcher"),
    );
    let parameter = r#"lists: {"Main": (parameters: {"list": 1})}"#;
    assert_problem(parameter, "unknown-parameter lists/Main/parameters/list", "cannot be called");

    let pack = r#"own: (conditions: {"fast": (menu: "Own/Fast", test: "1 +")})"#;
    assert_problem(pack, "faulty-pack own/conditions/fast", "");
}

#[test]
fn mocks_are_checked() {
    for (guard, code, step, hint) in [
        (r#"parent: "Gaurd""#, "unknown-object", "parent", meant("Guard")),
        (r#"parent: "Guard""#, "cycle", "parent", "its own parents".into()),
        (r#"components: {"Stat": ()}"#, "faulty-mock", "components/Stat", meant("Stats")),
        (
            r#"components: {"Stats": (tables: {"stats": {"Health": {"valeu": 1}}})}"#,
            "faulty-mock",
            "components/Stats/tables/stats/Health/valeu",
            meant("value"),
        ),
    ] {
        let scenes = format!(r#"scenes: {{"Yard": (objects: {{"Guard": ({guard})}})}}"#);
        assert_problem(&scenes, &format!("{code} scenes/Yard/objects/Guard/{step}"), &hint);
    }
}

#[test]
fn a_limit_that_only_loading_shows_is_put_on_its_list() {
    let read = |of: String, _| format!(r#"(property: "Link.next", of: {of})"#);
    let deeper = (0..5).fold(r#"(param: "p")"#.to_owned(), read);
    let list = |index: usize| {
        let row = format!(r#"(kind: "list", with: {{"list": "{}", "p": {deeper}}})"#, index + 1);
        format!(
            r#""{index}": (parameters: {{"p": (type: Object, value: "")}}, rows: [{}]),"#,
            if index < 13 { &row } else { "" }
        )
    };
    let own = r#"own: (components: {"Link": (properties: {"next": (type: Object)})})"#;
    let fields = format!("{own}, lists: {{{}}}", (0..14).map(list).collect::<String>());
    assert_problem(&fields, "over-limit lists/12", "row 1: over the limit of 64 levels");
    assert!(compiled(&fields).all_problems()[0].message.starts_with("row 1"));
}

#[test]
fn problems_come_in_the_order_of_the_file() {
    let compiled = compiled(
        r#"packs: ["nonsense"], variables: {"Stat": (type: Name("Stat"), value: "?")}, lists: {"Main": (rows: [()])},
        machines: {"Sentry": (initial: "?")}, scenes: {"Yard": (objects: {"Guard": (parent: "?")})}"#,
    );
    let sections: Vec<_> =
        compiled.problems().iter().map(|it| it.place.file_path().remove(0)).collect();
    assert_eq!(sections, ["packs", "variables", "lists", "machines", "scenes"]);
}
