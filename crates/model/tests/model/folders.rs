//! The folders of the Project panel.

use gatewright_model::{Asset, EditError, Project, Referent, Sort, Subject};

fn project() -> Project {
    Project::from_ron(
        r#"Project(version: 1,
            folders: {
                "Enemies/Bosses": (holds: [(Machine, "Orc")]),
                "Enemies b": (holds: [(List, "Orc")]),
                "ambush": (),
            },
            lists: {"Orc": ()},
            machines: {"Orc": ()},
        )"#,
    )
    .expect("it reads")
}

fn machine(name: &str) -> Subject {
    Subject::new(Referent::Runnable(Sort::Machine), name)
}

#[test]
fn folders_list_by_name_with_their_own_after_them_and_survive_saving() {
    let project = project();
    assert_eq!(project.folder_paths(), ["ambush", "Enemies", "Enemies/Bosses", "Enemies b"]);
    assert_eq!(Project::from_ron(&project.to_ron(&project.catalog())).unwrap(), project);
}

#[test]
fn an_asset_keeps_its_folder_when_renamed_or_copied_and_leaves_it_when_deleted() {
    let mut project = project();
    project.rename(&machine("Orc"), "Troll", &project.catalog()).unwrap();
    let copy = project.duplicate_asset(&Asset::runnable(Sort::Machine, "Troll")).unwrap();
    assert_eq!(project.folder_of(&machine(&copy)), Some("Enemies/Bosses"));
    assert_eq!(project.folder_of(&Subject::new(Referent::List, "Orc")), Some("Enemies b"));
    project.delete(&machine("Troll")).unwrap();
    assert_eq!(project.folders["Enemies/Bosses"].holds.len(), 1);
}

#[test]
fn a_folder_moves_with_its_contents_and_deleting_it_deletes_no_asset() {
    let mut project = project();
    assert!(matches!(project.move_folder("Enemies", "Enemies/In"), Err(EditError::Refused(_))));
    assert!(matches!(project.move_folder("ambush", "Enemies"), Err(EditError::NameTaken(_))));
    project.move_folder("Enemies", "ambush/Foes").unwrap();
    assert_eq!(project.folder_of(&machine("Orc")), Some("ambush/Foes/Bosses"));
    assert_eq!(project.folder_of(&Subject::new(Referent::List, "Orc")), Some("Enemies b"));
    project.delete_folder("ambush");
    project.delete_folder("Foes/Bosses");
    assert_eq!(project.folder_of(&machine("Orc")), Some("Foes"));
    project.delete_folder("Foes");
    assert_eq!((project.folder_of(&machine("Orc")), project.machines.len()), (None, 1));
}

#[test]
fn a_folder_without_a_name_or_too_deep_is_a_located_error() {
    for (path, cause) in [("A//B".to_owned(), "needs a name"), (["A"; 500].join("/"), "limit")] {
        let text = format!("Project(version: 1,\nfolders: {{\"{path}\": ()}})");
        let error = Project::from_ron(&text).unwrap_err();
        assert!(error.cause.contains(cause), "{error:?}");
        assert_eq!(error.position.map(|it| it.line), Some(2));
    }
}
