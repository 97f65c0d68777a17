use gatewright_model::store::read_pack;
use gatewright_model::{Document, Referent, Subject};

use crate::support::{Folder, prepare, save};

const ENTRY: &str = "packs/studio.ron";
const PROJECT: &str = r#"Project(version: 1, packs: ["packs/studio.ron"]) // Keep me"#;
const PACK: &str = r#"// Top
Pack(needs: [], /* None */ name: "studio", // Inside
  conditions: {"yes": (menu: "Yes", test: "'a' == 'a'")})"#;

fn folder() -> Folder {
    Folder::with(&[("a.ron", PROJECT), (ENTRY, PACK), ("other/note.txt", "")])
}

fn edit_pack(document: &mut Document, help: &str) {
    let edited =
        document.edit("Edit", |project, _| project.pack_mut(ENTRY).map(|it| it.help = help.into()));
    edited.expect("the pack is edited");
}

#[test]
fn a_pack_is_found_from_the_projects_folder_with_either_slash() {
    let folder = folder();
    folder.write("other/b.ron", r#"Project(version: 1, packs: ["..\\packs\\studio.ron"])"#);
    for name in ["a.ron", "other/b.ron"] {
        assert!(folder.open(name).0.catalog().condition("studio/yes").is_some(), "{name}");
    }
}

#[test]
fn an_edited_pack_is_saved_and_the_unchanged_project_keeps_its_bytes() {
    let folder = folder();
    let (mut document, stored) = folder.open("a.ron");
    edit_pack(&mut document, "Ours");
    let save = prepare(&document, stored.path(), &stored).unwrap();
    let lost: Vec<_> =
        save.lost_comments().iter().map(|(path, at)| (path.clone(), at.line)).collect();
    assert_eq!(lost, [(folder.path(ENTRY), 2)]);
    save.write().unwrap();
    assert_eq!(folder.read("a.ron"), PROJECT);
    assert!(folder.read(ENTRY).starts_with("// Top\nPack(\n"));
    assert!(folder.read(ENTRY).contains("name: \"studio\", // Inside\n"));
    assert!(folder.read(ENTRY).contains(r#"test: "'a' == 'a'""#));
    assert_eq!(folder.open("a.ron").0.project(), document.project());
}

#[test]
fn a_change_on_disk_is_never_overwritten() {
    let (folder, theirs) = (folder(), PACK.replace("Yes", "Theirs"));
    let (mut document, stored) = folder.open("a.ron");
    folder.write(ENTRY, &theirs);
    let stored = save(&document, stored.path(), &stored).unwrap();
    edit_pack(&mut document, "Ours");
    let error = save(&document, stored.path(), &stored).unwrap_err();
    assert!(error.to_string().contains("changed on disk"), "{error}");
    assert_eq!(folder.read(ENTRY), theirs);
}

#[test]
fn a_pack_can_be_added_and_edited_before_the_next_save() {
    let folder = folder();
    folder.write("a.ron", "Project(version: 1)");
    let (mut document, stored) = folder.open("a.ron");
    let contents = read_pack(&folder.path(ENTRY));
    document.edit("Add pack", |project, _| project.use_pack_file(ENTRY, contents)).unwrap();
    edit_pack(&mut document, "Ours");
    let save = prepare(&document, stored.path(), &stored).unwrap();
    assert_eq!(save.lost_comments().len(), 1);
    save.write().unwrap();
    assert_eq!(read_pack(&folder.path(ENTRY)).unwrap().help, "Ours");
}

#[test]
fn save_as_takes_packs_along_even_broken_ones() {
    for pack in [PACK, "Pack(name: "] {
        let folder = folder();
        folder.write(ENTRY, pack);
        let (document, stored) = folder.open("a.ron");
        save(&document, &folder.path("other/b.ron"), &stored).unwrap();
        assert_eq!(folder.read("other/packs/studio.ron"), pack);
    }
}

#[test]
fn save_as_puts_edits_in_the_copy_alone() {
    let folder = folder();
    let (mut document, stored) = folder.open("a.ron");
    edit_pack(&mut document, "Ours");
    save(&document, &folder.path("other/b.ron"), &stored).unwrap();
    assert_eq!(read_pack(&folder.path("other/packs/studio.ron")).unwrap().help, "Ours");
    assert_eq!(folder.read(ENTRY), PACK);
}

#[test]
fn save_as_refuses_a_strangers_pack_its_own_pack_and_a_missing_folder() {
    let folder = folder();
    folder.write("other/packs/studio.ron", "Pack(name: \"stranger\")");
    folder.write("a.ron", r#"Project(version: 1, packs: ["packs/studio.ron", "own.ron"])"#);
    folder.write("own.ron", "Pack(name: \"own\")");
    let (document, stored) = folder.open("a.ron");
    for path in ["other/b.ron", "own.ron", ENTRY, "absent/b.ron"] {
        assert!(save(&document, &folder.path(path), &stored).is_err(), "{path}");
    }
    assert!(!folder.path("other/b.ron").exists() && !folder.path("absent").exists());
    assert_eq!([folder.read("own.ron"), folder.read(ENTRY)], ["Pack(name: \"own\")", PACK]);
}

#[test]
fn a_missing_pack_keeps_its_entry_and_is_not_invented() {
    let folder = Folder::with(&[("a.ron", PROJECT)]);
    let (document, stored) = folder.open("a.ron");
    assert!(document.project().pack_files[ENTRY].is_err());
    save(&document, stored.path(), &stored).unwrap();
    assert_eq!((folder.read("a.ron").as_str(), folder.file_count()), (PROJECT, 1));
}

#[test]
fn a_kind_moves_between_packs_by_its_id_and_the_catalog_follows_undo() {
    let (mut document, _) = folder().open("a.ron");
    let kind = Subject::new(Referent::Kind, "studio/yes");
    let has = |document: &Document| {
        ["studio/yes", "project/yes"].map(|id| document.catalog().condition(id).is_some())
    };
    document
        .edit("Move", |project, catalog| project.rename(&kind, "project/yes", catalog))
        .unwrap();
    assert_eq!(has(&document), [false, true]);
    document.undo();
    assert_eq!(has(&document), [true, false]);
}
