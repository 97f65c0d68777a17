use std::sync::{Arc, LazyLock};

use gatewright_analysis::{Report, analyse};
use gatewright_catalog::Catalog;
use gatewright_compiler::{Code, Problem, compile};
use gatewright_model::Project;

pub const OBJECT_VARIABLES: &str =
    r#"object_variables: {"Ammo": 0, "Foe": (type: Object, value: "")},"#;

/// A project with the bools A, B and C, the int N, the float X, and the given sections.
pub fn project(sections: &str) -> Project {
    let variables = r#"{"A": false, "B": false, "C": false, "N": 0, "X": 0.0}"#;
    let text =
        format!(r#"Project(version: 1, packs: ["creatures"], variables: {variables}, {sections})"#);
    Project::from_ron(&text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

pub fn with_list(rows: &[String]) -> Project {
    project(&format!(r#"lists: {{"L": {}}}"#, list(rows)))
}

/// Building a catalog takes longer than most tests, so the usual one is shared.
pub fn catalog(of: &Project) -> Arc<Catalog> {
    static USUAL: LazyLock<Arc<Catalog>> = LazyLock::new(|| project("").catalog().into());
    let is_usual = of.packs == ["creatures"] && of.own == Default::default();
    if is_usual { USUAL.clone() } else { of.catalog().into() }
}

pub fn report(project: &Project) -> Report {
    let catalog = catalog(project);
    let compiled = compile(project, &catalog);
    assert_eq!(compiled.problems().iter().find(|it| it.is_error()), None);
    analyse(project, &catalog, &compiled)
}

/// All that is proven, hidden or not.
pub fn proven(project: &Project) -> Vec<Problem> {
    report(project).warnings.into_iter().flat_map(Problem::with_hidden).collect()
}

/// Each warning as its code and place, but for the variables that a test has no use for.
pub fn codes_and_places(warnings: &[Problem]) -> Vec<String> {
    let found = warnings.iter().filter(|it| it.code != Code::UnusedVariable);
    found.map(|it| format!("{}: {}", it.code.name(), it.place)).collect()
}

/// [`codes_and_places`] of all that is proven.
pub fn warnings(project: &Project) -> Vec<String> {
    codes_and_places(&proven(project))
}

/// [`codes_and_places`] of what is reported, without the name of the machine "M".
pub fn reported(project: &Project) -> Vec<String> {
    let found = codes_and_places(&report(project).warnings);
    found.iter().map(|it| it.replace(r#"machine "M", "#, "")).collect()
}

pub fn list(rows: &[String]) -> String {
    format!("(rows: [{}])", rows.join(", "))
}

pub fn flag(name: &str) -> String {
    format!(r#"(kind: "bool", with: {{"a": (var: "{name}"), "b": true}})"#)
}

pub fn int(compare: &str, value: i32) -> String {
    format!(r#"(kind: "int", with: {{"a": (var: "N"), "compare": "{compare}", "b": {value}}})"#)
}

pub fn float(compare: &str, value: f32) -> String {
    format!(r#"(kind: "float", with: {{"a": (var: "X"), "compare": "{compare}", "b": {value:?}}})"#)
}

pub fn health(compare: &str, value: f32) -> String {
    let with = format!(
        r#""check": "Value", "stat": "Health", "compare": "{compare}", "value": {value:?}"#
    );
    format!(r#"(kind: "stats", with: {{{with}}})"#)
}

/// The row, and also the action.
pub fn signal(name: &str) -> String {
    format!(r#"(kind: "signal", with: {{"name": "{name}"}})"#)
}

pub fn formula(test: &str) -> String {
    format!(r#"(kind: "formula", with: {{"test": "{test}"}})"#)
}

/// A list of one formula.
pub fn when(test: &str) -> String {
    list(&[formula(test)])
}

/// A transition on a formula.
pub fn on(test: &str, state: &str) -> String {
    format!(r#"(to: "{state}", when: {})"#, when(test))
}

/// The warnings of a machine "M" with these fields, beside other machines and sections.
pub fn of_chart(fields: &str, machines: &str, sections: &str) -> Vec<String> {
    let all = project(&format!(r#"machines: {{"M": ({fields}), {machines}}}, {sections}"#));
    warnings(&all).iter().map(|it| it.replace(r#"machine "M", "#, "")).collect()
}

pub fn chance() -> String {
    r#"(kind: "chance", with: {"weight": 0.5})"#.to_owned()
}

pub fn uses(list: &str) -> String {
    format!(r#"(kind: "list", with: {{"list": "{list}"}})"#)
}

/// The row with one more field.
pub fn with(field: &str, row: String) -> String {
    format!("({field}, {}", &row[1..])
}

pub fn or(row: String) -> String {
    with("join: Or", row)
}

pub fn not(row: String) -> String {
    with("invert: true", row)
}
