use std::sync::Arc;

use gatewright_catalog::file::Position;
use gatewright_model::store::Save;
use gatewright_model::{List, Row};

use crate::support::{Folder, TOWER, prepare, save, set_range, tower};

fn untidy() -> String {
    TOWER.replace("    ", "\t").replace("12.5,", "12.5, // metres").replace('\n', "\r\n")
}

#[test]
fn an_unchanged_project_keeps_every_byte() {
    let utf16 = format!("\u{feff}{TOWER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [untidy().into_bytes(), utf16] {
        let folder = Folder::with(&[]);
        folder.write("a.ron", &bytes);
        let (document, stored) = folder.open("a.ron");
        for path in [folder.path("a.ron"), folder.path("b.ron")] {
            let save = prepare(&document, &path, &stored).unwrap();
            assert_eq!(save.lost_comments(), []);
            save.write().unwrap();
            assert_eq!(std::fs::read(path).unwrap(), bytes);
        }
    }
}

#[test]
fn a_row_added_to_a_transition_and_undone_leaves_the_bytes_from_before() {
    let folder = Folder::with(&[("a.ron", &untidy())]);
    let (mut document, stored) = folder.open("a.ron");
    let added = document.edit("Add row", |project, _| {
        let idle = &mut Arc::make_mut(&mut project.machines["Watch"]).top.states["Idle"];
        Arc::make_mut(idle).transitions[0].when.rows.push(Row::default());
        Ok(())
    });
    added.unwrap();
    assert!(prepare(&document, stored.path(), &stored).unwrap().changes(&stored));
    document.undo();
    save(&document, stored.path(), &stored).unwrap();
    assert_eq!(folder.read("a.ron"), untidy());
}

#[test]
fn one_changed_number_changes_nothing_else() {
    let spellings = [
        TOWER.to_owned(),
        TOWER.replace('\n', "\r\n"),
        format!("\u{feff}{TOWER}"),
        format!("// Top\n\n{TOWER}").replace('\n', "\r\n"),
    ];
    for text in spellings {
        let folder = Folder::with(&[("a.ron", &text)]);
        let (mut document, mut stored) = folder.open("a.ron");
        for range in ["7.5", "0.1"] {
            set_range(&mut document, range.parse().unwrap());
            stored = save(&document, stored.path(), &stored).unwrap();
            assert_eq!(folder.read("a.ron"), text.replace("12.5", range));
        }
    }
}

#[test]
fn a_comment_that_would_be_lost_is_told_before_anything_is_written() {
    let text = untidy().replace("version: 1,", "version: 1, allow_unused: [], // none");
    let folder = Folder::with(&[("a.ron", &text)]);
    let (mut document, stored) = folder.open("a.ron");
    set_range(&mut document, 1.0);
    let save = prepare(&document, stored.path(), &stored).unwrap();
    assert_eq!(save.lost_comments(), [(folder.path("a.ron"), Position { line: 2, column: 32 })]);
    assert_eq!(folder.read("a.ron"), text);
    let stored = save.write().unwrap();
    set_range(&mut document, 2.0);
    assert_eq!(prepare(&document, stored.path(), &stored).unwrap().lost_comments(), []);
}

#[test]
fn a_half_finished_project_saves_and_reopens() {
    let (folder, mut document) = (Folder::with(&[]), tower());
    let unfinished = document.edit("Add list", |project, catalog| {
        let rows = catalog.conditions().flat_map(|kind| {
            kind.checks().iter().map(|check| {
                let mut row = Row::default();
                row.set_kind(kind, check);
                row
            })
        });
        project.lists.add("Blank", Arc::new(List::of(rows.chain([Row::default()]).collect())));
        Ok(())
    });
    unfinished.unwrap();
    let save = Save::prepare(document.project(), document.catalog(), &folder.path("a.ron"), None);
    save.unwrap().write().unwrap();
    assert_eq!(folder.open("a.ron").0.project(), document.project());
}

#[test]
fn what_would_not_open_again_is_not_written() {
    let folder = Folder::with(&[("a.ron", TOWER)]);
    let (document, stored) = folder.open("a.ron");
    let mut project = stored.project().clone();
    project.variables["Range"].value = f32::NAN.into();
    let save = Save::prepare(&project, document.catalog(), stored.path(), Some(&stored)).unwrap();
    assert!(save.write().unwrap_err().to_string().contains("would not open again"));
    assert_eq!(folder.read("a.ron"), TOWER);
}
