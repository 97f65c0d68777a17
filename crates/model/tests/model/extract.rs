use gatewright_model::edit::NewParameter;
use gatewright_model::{EditError, Project};

use crate::support::{project, row_id};

const NEAR: &str = r#"(kind: "distance", with: {"to": "Hero", "compare": "Less", "distance": 4.0}"#;

fn with_lists(lists: &str) -> Project {
    project(&format!("Project(version: 1, lists: {{{lists}}})"))
}

/// Extracts rows of `Main` as `name`. Each parameter is a row's index, its field and a name.
fn extract(
    mut project: Project,
    rows: &[usize],
    name: &str,
    parameters: &[(usize, &str, &str)],
) -> Result<Project, EditError> {
    let id = |index: &usize| row_id(&project, "Main", &[*index]);
    let chosen: Vec<_> = rows.iter().map(id).collect();
    let parameter = |(row, field, name): &(usize, &str, &str)| NewParameter {
        row: id(row),
        field: (*field).to_owned(),
        name: (*name).to_owned(),
    };
    let parameters: Vec<_> = parameters.iter().map(parameter).collect();
    let catalog = project.catalog();
    project.extract_list("Main", &chosen, name, &parameters, &catalog).map(|_| project)
}

#[test]
fn a_row_that_uses_the_new_list_takes_the_place_of_the_rows() {
    let before =
        with_lists(&format!(r#""Main": (rows: [(kind: "a"), {NEAR}, join: Or), (kind: "b")])"#));
    let after = with_lists(
        r#""Main": (rows: [(kind: "a"), (kind: "list", with: {"list": "New", "Reach": 4.0}, join: Or)]),
        "New": (parameters: {"Reach": 4.0}, rows: [
            (kind: "distance", with: {"to": "Hero", "compare": "Less", "distance": (param: "Reach")}),
            (kind: "b"),
        ])"#,
    );
    assert_eq!(extract(before, &[1, 2], " New", &[(1, "distance", "Reach")]), Ok(after));
}

#[test]
fn the_parameters_that_the_rows_read_are_handed_on() {
    let head = r#""Main": (parameters: {"Read": 1, "Unread": 2}"#;
    let row = r#"(kind: "int", with: {"a": (param: "Read")})"#;
    let after = with_lists(&format!(
        r#"{head}, rows: [(kind: "list", with: {{"list": "New", "Read": (param: "Read")}})]),
        "New": (parameters: {{"Read": 1}}, rows: [{row}])"#
    ));
    assert_eq!(
        extract(with_lists(&format!("{head}, rows: [{row}])")), &[0], "New", &[]),
        Ok(after)
    );
}

#[test]
fn a_property_that_becomes_an_argument_is_still_read_from_its_local_target() {
    let before = with_lists(
        r#""Main": (rows: [(kind: "bool", with: {"a": (property: "Object.active")}, target: Local("Bell"))])"#,
    );
    let call = with_lists(
        r#""Main": (rows: [(kind: "list", with: {"list": "New", "On": (property: "Object.active", of: "Bell")})])"#,
    );
    assert_eq!(extract(before, &[0], "New", &[(0, "a", "On")]).unwrap().lists[0], call.lists[0]);
}

#[test]
fn bad_names_and_fields_are_refused() {
    let refusal = |name, parameters: &[_]| {
        extract(with_lists(&format!(r#""Main": (rows: [{NEAR})])"#)), &[0], name, parameters)
            .unwrap_err()
    };
    assert_eq!(refusal("Main", &[]), EditError::NameTaken("Main".into()));
    assert_eq!(refusal("", &[]), EditError::EmptyName);
    assert_eq!(refusal("New", &[(0, "to", " ")]), EditError::EmptyName);
    assert_eq!(
        refusal("New", &[(0, "to", "P"), (0, "distance", "P")]),
        EditError::NameTaken("P".into())
    );
    assert!(matches!(refusal("New", &[(0, "compare", "How")]), EditError::Refused(_)));
}

#[test]
fn an_argument_is_read_from_whatever_its_row_looked_at() {
    let row = |a: &str| {
        format!(
            r#"(kind: "group", target: Variable("Foe"), rows: [(kind: "float", with: {{"a": {a}}}, target: (property: "Item.user"))])"#
        )
    };
    let mut project =
        with_lists(&format!(r#""Main": (rows: [{}])"#, row(r#"(property: "Body.mass")"#)));
    let (group, inner) = (row_id(&project, "Main", &[0]), row_id(&project, "Main", &[0, 0]));
    let parameter = NewParameter { row: inner, field: "a".into(), name: "Mass".into() };
    project.extract_list("Main", &[group], "New", &[parameter], &project.catalog()).unwrap();
    let mass = r#"(property: "Body.mass", of: (property: "Item.user", of: (var: "Foe")))"#;
    let expected = with_lists(&format!(
        r#""Main": (rows: [(kind: "list", with: {{"list": "New", "Mass": {mass}}})])"#
    ));
    assert_eq!(project.lists["Main"], expected.lists["Main"]);
}
