use std::sync::Arc;

use gatewright_model::{Document, EditError, Referent, Subject};

use crate::support::{TOWER, project, text_of, tower};

const FAST_TITLE: &str = "condition fast, title";
const FAST_TEST: &str = "condition fast, test";

fn subject(referent: Referent, name: &str) -> Subject {
    Subject::new(referent, name)
}

fn tag(name: &str) -> Subject {
    subject(Referent::Name("Tag".into()), name)
}

fn reach() -> Subject {
    subject(Referent::Parameter("Near".into()), "Reach")
}

fn pace() -> Subject {
    subject(Referent::Field("project/fast".into()), "pace")
}

fn speed() -> Subject {
    subject(Referent::Member("Motor".into()), "speed")
}

fn rename(document: &mut Document, subject: &Subject, new: &str) -> Result<(), EditError> {
    document.edit("Rename", |project, catalog| project.rename(subject, new, catalog))
}

fn usages(document: &Document, subject: &Subject) -> Vec<String> {
    let places = document.project().usages(subject, document.catalog());
    places.iter().map(|place| place.to_string().replace('"', "")).collect()
}

fn deleted(subject: &Subject) -> Document {
    let mut document = tower();
    document.edit("Delete", |project, _| project.delete(subject)).expect("it is deleted");
    document
}

/// Each name is a word of its own in the fixture, so a rename is a search and replace.
#[test]
fn a_rename_reaches_every_reference_in_one_undo_step() {
    let subjects = [
        subject(Referent::Variable, "Alarm"),
        subject(Referent::Variable, "Range"),
        subject(Referent::Variable, "Prey"),
        subject(Referent::List, "Near"),
        subject(Referent::Scene, "Roof"),
        subject(Referent::Object, "Hero"),
        subject(Referent::Component, "Motor"),
        tag("Burning"),
        reach(),
        pace(),
        speed(),
    ];
    for subject in subjects {
        let mut document = tower();
        rename(&mut document, &subject, " renamed ").unwrap();
        assert_eq!(text_of(&document), TOWER.replace(&subject.name, "renamed"), "{subject:?}");
        assert_eq!(document.catalog().problems(), []);
        document.undo();
        assert_eq!(text_of(&document), TOWER);
    }
}

#[test]
fn a_kind_is_renamed_by_its_id() {
    let mut document = tower();
    rename(&mut document, &subject(Referent::Kind, "project/fast"), "project/quick").unwrap();
    assert_eq!(text_of(&document), TOWER.replace("fast", "quick").replace("Own/Fast", "Own/Quick"));
}

#[test]
fn a_rename_leaves_other_things_of_that_name_alone() {
    let text = |variable: &str| {
        format!(
            r#"Project(version: 1, variables: {{"{variable}": "X"}}, scenes: {{"X": (objects: {{"X": ()}})}},
            lists: {{"X": (parameters: {{"X": "X"}}, rows: [
                (kind: "string", with: {{"a": (var: "{variable}"), "b": "X"}}, target: Local("X")),
                (kind: "unknown", with: {{"X": (param: "X"), "b": (var: "{variable}")}}),
            ])}})"#
        )
    };
    let mut document = Document::new(project(&text("X")));
    let scene = document.project().scenes["X"].clone();
    rename(&mut document, &subject(Referent::Variable, "X"), "Y").unwrap();
    assert_eq!(**document.project(), project(&text("Y")));
    assert!(Arc::ptr_eq(&scene, &document.project().scenes["X"]));
}

#[test]
fn a_taken_name_is_refused() {
    let cases = [
        (subject(Referent::Variable, "Alarm"), "Range"),
        (subject(Referent::List, "Near"), "Main"),
        (subject(Referent::Scene, "Roof"), "Cellar"),
        (subject(Referent::Object, "Hero"), "Cart"),
        (subject(Referent::Component, "Motor"), "Stats"),
        (tag("Burning"), "Boss"),
        (reach(), "list"),
        (pace(), "check"),
        (speed(), "driver"),
    ];
    for (subject, taken) in cases {
        assert_eq!(rename(&mut tower(), &subject, taken), Err(EditError::NameTaken(taken.into())));
        assert_eq!(rename(&mut tower(), &subject, " "), Err(EditError::EmptyName));
        assert_eq!(rename(&mut tower(), &subject, &subject.name), Ok(()));
    }
}

#[test]
fn names_that_tests_cannot_spell_and_things_of_built_in_packs_are_refused() {
    let cases = [
        (speed(), "top speed"),
        (pace(), "and"),
        (tag("Boss"), "Chief"),
        (subject(Referent::Kind, "bool"), "project/flag"),
        (subject(Referent::Field("bool".into()), "a"), "left"),
        (subject(Referent::Component, "Animal"), "Beast"),
        (subject(Referent::Member("Animal".into()), "grounded"), "landed"),
    ];
    for (subject, new) in cases {
        let renamed = rename(&mut tower(), &subject, new);
        assert!(matches!(renamed, Err(EditError::Refused(_))), "{subject:?}: {renamed:?}");
    }
}

#[test]
fn usages_name_each_place_once() {
    let cart = "scene Roof, object Cart";
    let cases: [(Subject, &[&str]); 10] = [
        (
            subject(Referent::Variable, "Alarm"),
            &[
                "list Main, row 1",
                "list Main, row 5",
                "machine Watch, state Idle, on enter, action 1",
                "scenario Raid, step 1",
            ],
        ),
        (
            subject(Referent::List, "Near"),
            &["list Main, row 2", "machine Watch, state Idle, transition 1, row 1"],
        ),
        (subject(Referent::Scene, "Roof"), &["scenario Raid"]),
        (
            subject(Referent::Object, "Hero"),
            &[
                "variable Prey",
                "list Near, row 1",
                "list Main, row 3",
                "list Main, row 3.2",
                "machine Watch, state Idle, on enter, action 2",
                cart,
                "scenario Raid, step 2",
                "scenario Raid, step 3",
            ],
        ),
        (tag("Burning"), &["variable Mark", "list Main, row 3.3", "scene Roof, object Hero"]),
        (
            reach(),
            &[
                "list Near, row 1",
                "list Main, row 2",
                "machine Watch, state Idle, transition 1, row 1",
            ],
        ),
        (
            subject(Referent::Kind, "project/fast"),
            &["list Main, row 3.1", "sequence Chase, enable, row 1"],
        ),
        (pace(), &["list Main, row 3.1", "sequence Chase, enable, row 1", FAST_TITLE, FAST_TEST]),
        (subject(Referent::Component, "Motor"), &["list Main, row 3.2", cart, FAST_TEST]),
        (speed(), &["list Main, row 3.2", cart, FAST_TEST]),
    ];
    for (subject, places) in cases {
        assert_eq!(usages(&tower(), &subject), places, "{subject:?}");
    }
}

#[test]
fn deleting_leaves_references_dangling_and_frees_the_name() {
    let cases = [
        (subject(Referent::Variable, "Alarm"), "Range"),
        (subject(Referent::List, "Near"), "Main"),
        (subject(Referent::Scene, "Roof"), "Cellar"),
        (tag("Burning"), "Other"),
        (subject(Referent::Kind, "project/fast"), "project/other"),
    ];
    for (gone, other) in cases {
        let document = deleted(&gone);
        assert_eq!(usages(&document, &gone), usages(&tower(), &gone), "{gone:?}");
        let other = subject(gone.referent.clone(), other);
        let is_free =
            |it: &Document| it.project().check_new_name(&other, &gone.name, it.catalog()).is_ok();
        assert!(is_free(&document) && !is_free(&tower()), "{gone:?}");
    }
}

#[test]
fn a_deleted_object_goes_from_every_scene_and_its_children_stay() {
    let document = deleted(&subject(Referent::Object, "Hero"));
    assert!(document.project().object_names().into_iter().eq(["Cart"]));
    assert_eq!(document.project().scenes["Roof"].objects["Cart"].parent, "");
}

#[test]
fn arguments_fields_and_mock_values_go_with_their_declaration() {
    assert_eq!(usages(&deleted(&reach()), &reach()), ["list Near, row 1"]);
    assert_eq!(usages(&deleted(&pace()), &pace()), [FAST_TITLE, FAST_TEST]);
    assert_eq!(usages(&deleted(&speed()), &speed()), ["list Main, row 3.2", FAST_TEST]);
    assert!(deleted(&speed()).catalog().member("Motor.speed").is_none());
    let motor = subject(Referent::Component, "Motor");
    assert_eq!(usages(&deleted(&motor), &motor), ["list Main, row 3.2", FAST_TEST]);
}

#[test]
fn a_deleted_field_goes_from_the_variants_too() {
    let mut own = project(
        r#"Project(version: 1, own: (conditions: {"fast": (menu: "Fast", variants: {
            "Over": (fields: {"pace": (type: Float)}, test: "true"),
        })}))"#,
    );
    own.delete(&pace()).unwrap();
    assert!(own.own_kind("project/fast").unwrap().variants["Over"].fields.is_empty());
}
