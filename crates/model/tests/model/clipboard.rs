use std::sync::Arc;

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

const SMITHY: &str = r#"Project(version: 1, packs: ["creatures"],
    own: (
        names: {"Metal": (closed: true, values: ["Iron", "Gold"]), "Wood": (values: ["Oak"])},
        components: {
            "Forge": (properties: {"heat": (type: Float), "metal": (type: Name("Metal"))}),
            "Bellows": (properties: {"air": (type: Float)}),
        },
        functions: {"glow": (body: "Forge.heat * 2"), "is_hot": (body: "glow() > 10")},
        conditions: {
            "ready": (menu: "Custom/Ready", test: "is_hot() and Animal.grounded"),
            "windy": (menu: "Custom/Windy", test: "Bellows.air > 0"),
        },
    ),
    lists: {"L": (rows: [(kind: "group", rows: [(kind: "project/ready")])])},
)"#;

fn paste_first_row(from: &Project, to: &mut Project) {
    let copied = from.copy_rows("L", &[row_id(from, "L", &[0])], &from.catalog());
    let clipping = Clipping::from_ron(&copied.expect("a row is chosen").to_ron());
    to.paste_rows("To", Slot::End(None), clipping.expect("it reads")).expect("it is pasted");
}

#[test]
fn own_kinds_come_along_with_what_they_are_made_of_and_no_more() {
    let (from, mut to) = (project(SMITHY), project(BARE));
    paste_first_row(&from, &mut to);
    assert!(to.own.conditions.keys().eq(["ready"]) && to.own.components.keys().eq(["Forge"]));
    assert!(to.own.functions.keys().eq(["glow", "is_hot"]) && to.own.names.keys().eq(["Metal"]));
    assert_eq!(to.packs, ["creatures"]);
    assert_eq!(to.catalog().problems(), []);
    assert_eq!(to.lists["To"].rows, from.lists["L"].rows);
}

#[test]
fn a_pack_files_kind_becomes_one_own_kind_unless_the_project_uses_that_pack() {
    let mut from = project(&SMITHY.replace("project/ready", "smithy/ready"));
    let mut pack = std::mem::take(&mut from.own);
    "smithy".clone_into(&mut Arc::make_mut(&mut pack).name);
    from.use_pack_file("smithy.pack.ron", Ok(pack.clone())).unwrap();

    let taken = r#"Project(version: 1, lists: {"To": ()},
        own: (conditions: {"ready": (menu: "Custom/Other", test: "true")}))"#;
    let mut to = project(taken);
    (0..2).for_each(|_| paste_first_row(&from, &mut to));
    assert!(to.own.conditions.keys().eq(["ready", "ready_2"]));
    assert!(to.lists["To"].rows.iter().all(|it| it.rows[0].kind == "project/ready_2"));

    let mut sharing = project(BARE);
    sharing.use_pack_file("smithy.pack.ron", Ok(pack)).unwrap();
    paste_first_row(&from, &mut sharing);
    assert_eq!(sharing.own, project(BARE).own);
    assert_eq!(sharing.lists["To"].rows[0].rows[0].kind, "smithy/ready");
}
