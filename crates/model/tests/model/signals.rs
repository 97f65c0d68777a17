//! A signal's declaration goes wherever the signal does.

use gatewright_model::edit::{Clipping, Slot};
use gatewright_model::{PayloadType, Project, Referent, SignalInfo, Subject};

const FOUND: SignalInfo = SignalInfo { payload: PayloadType::Object, from_game: true };

fn project() -> Project {
    let text = r#"Project(version: 1,
        names: {"Signal": {"Listed": ()}},
        signals: {"Found": (payload: Object, from_game: true)},
        lists: {"L": (rows: [(kind: "signal", with: {"name": "Found"})])},
        scenes: {"Yard": (objects: {"Key": ()})},
        scenarios: {"T": (ticks: 1, steps: [(1, Send(name: "Found", payload: "Key"))])},
    )"#;
    Project::from_ron(text).expect("it is readable")
}

#[test]
fn renames_reach_the_declaration_its_uses_and_an_object_that_it_carries() {
    let (mut project, catalog) = (project(), project().catalog());
    let found = Subject::new(Referent::Signal, "Found");
    assert!(project.clone().rename(&found, "Listed", &catalog).is_err());
    project.rename(&found, "Taken", &catalog).unwrap();
    project.rename(&Subject::new(Referent::Object, "Key"), "Coin", &catalog).unwrap();
    let text = project.to_ron(&catalog);
    assert!(!text.contains("Found") && !text.contains("Key"), "{text}");
    let reopened = Project::from_ron(&text).unwrap();
    assert_eq!(reopened.signal("Taken"), FOUND);
    assert_eq!(reopened.usages(&Subject::new(Referent::Signal, "Taken"), &catalog).len(), 2);
}

#[test]
fn a_name_that_was_only_listed_becomes_the_declaration() {
    let mut project = project();
    assert_eq!(project.declared(&Referent::Signal), ["Listed", "Found"]);
    project.declare_signal("Listed").from_game = true;
    assert!(project.names.is_empty());
    assert_eq!(project.declared(&Referent::Signal), ["Found", "Listed"]);
}

#[test]
fn a_copied_row_brings_the_declaration_along() {
    let (from, catalog) = (project(), project().catalog());
    let copied = from.copy_rows("L", &[from.lists["L"].rows[0].id], &catalog).unwrap().to_ron();
    let mut to = Project::from_ron(r#"Project(version: 1, lists: {"M": ()})"#).unwrap();
    to.paste_rows("M", Slot::End(None), Clipping::from_ron(&copied).unwrap()).unwrap();
    assert_eq!(to.signal("Found"), FOUND);
}
