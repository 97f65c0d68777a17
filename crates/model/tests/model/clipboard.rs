use gatewright_model::Project;
use gatewright_model::edit::{Clipping, Slot};

use crate::support::{TOWER, project, row_id};

const BARE: &str = r#"Project(version: 1, lists: {"To": ()})"#;

/// Copies one of the fixture's rows, by way of text, to the end of the list `To`.
fn pasted(list: &str, path: &[usize], into: &str) -> Project {
    let (from, mut to) = (project(TOWER), project(into));
    let copied = from.copy_rows(list, &[row_id(&from, list, path)], &from.catalog());
    let text = copied.expect("a row is chosen").to_ron().replace('\n', "\r\n");
    let clipping = Clipping::from_ron(&text).expect("the clipping reads");
    to.paste_rows("To", Slot::End(None), clipping).expect("it is pasted");
    to
}

#[test]
fn rows_bring_the_lists_and_variables_that_they_need_and_no_more() {
    let (from, to) = (project(TOWER), pasted("Main", &[1], BARE));
    assert_eq!(to.lists["To"].rows, from.lists["Main"].rows[1..2]);
    assert_eq!(to.lists["Near"], from.lists["Near"]);
    assert!(to.variables.keys().eq(["Range"]));
    assert!(to.lists["To"].parameters.is_empty() && to.packs.is_empty() && to.names.is_empty());
}

#[test]
fn rows_bring_the_parameters_that_they_read() {
    let to = pasted("Near", &[0], BARE);
    assert_eq!(to.lists["To"].parameters, project(TOWER).lists["Near"].parameters);
}

#[test]
fn names_come_along_from_fields_and_from_variables() {
    for path in [&[2, 2][..], &[5]] {
        assert_eq!(pasted("Main", path, BARE).names, project(TOWER).names, "{path:?}");
    }
}

#[test]
fn built_in_packs_come_along_for_properties_and_for_kinds() {
    assert_eq!(pasted("Main", &[4], BARE).packs, ["creatures"]);

    let from = project(
        r#"Project(version: 1, packs: ["creatures"], lists: {"L": (rows: [(kind: "animal")])})"#,
    );
    let clipping = from.copy_rows("L", &[row_id(&from, "L", &[0])], &from.catalog()).unwrap();
    let mut to = project(BARE);
    to.paste_rows("To", Slot::End(None), clipping).unwrap();
    assert_eq!(to.packs, ["creatures"]);
}

#[test]
fn what_the_project_already_has_wins() {
    let into = r#"Project(version: 1, variables: {"Range": 1.0}, lists: {"To": (), "Near": ()})"#;
    let to = pasted("Main", &[1], into);
    assert_eq!(to.variables, project(into).variables);
    assert!(to.lists["Near"].rows.is_empty());
}

#[test]
fn each_paste_has_ids_and_keys_of_its_own() {
    let mut project = project(TOWER);
    let original = project.lists["Main"].rows[3].clone();
    let clipping = project.copy_rows("Main", &[original.id], &project.catalog()).unwrap();
    let ids = project.paste_rows("Main", Slot::After(original.id), clipping).unwrap();
    let copy = &project.lists["Main"].rows[4];
    assert_eq!((ids, &copy.with), (vec![copy.id], &original.with));
    assert!(copy.id != original.id && ![0, original.key].contains(&copy.key));
}

#[test]
fn a_list_that_uses_itself_can_be_copied() {
    let from = project(
        r#"Project(version: 1, lists: {"L": (rows: [(kind: "list", with: {"list": "L"})])})"#,
    );
    let clipping = from.copy_rows("L", &[row_id(&from, "L", &[0])], &from.catalog()).unwrap();
    assert_eq!(Clipping::from_ron(&clipping.to_ron()), Ok(clipping));
}

#[test]
fn lines_of_a_project_file_paste_and_other_text_does_not() {
    let mut to = project(BARE);
    let lines = Clipping::from_ron("  (kind: \"bool\"),\n  (kind: \"int\"), // Two").unwrap();
    assert_eq!(to.paste_rows("To", Slot::End(None), lines).unwrap().len(), 2);
    for other in ["", "hello", "[]", "Rows()", "(1, 2, 3)", TOWER] {
        assert!(Clipping::from_ron(other).is_err(), "{other}");
    }
}
