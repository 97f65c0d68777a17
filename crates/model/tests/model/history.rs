use std::sync::Arc;

use gatewright_model::{Document, EditError};

use crate::support::{set_range, tower};

fn range(document: &Document) -> f32 {
    document.project().variables["Range"].value.as_number().expect("a number")
}

#[test]
fn undo_and_redo_walk_the_edits_and_stop_at_the_ends() {
    let mut document = tower();
    set_range(&mut document, 1.0);
    set_range(&mut document, 2.0);
    let steps = [
        Document::undo,
        Document::undo,
        Document::undo,
        Document::redo,
        Document::redo,
        Document::redo,
    ];
    let seen = steps.map(|step| {
        step(&mut document);
        range(&document)
    });
    assert_eq!(seen, [1.0, 12.5, 12.5, 1.0, 2.0, 2.0]);
    assert_eq!((document.undo_label(), document.redo_label()), (Some("Set range"), None));
}

#[test]
fn a_new_edit_ends_redo() {
    let mut document = tower();
    set_range(&mut document, 1.0);
    document.undo();
    set_range(&mut document, 2.0);
    document.redo();
    assert_eq!((range(&document), document.redo_label()), (2.0, None));
}

#[test]
fn an_edit_that_fails_or_changes_nothing_leaves_no_trace() {
    let mut document = tower();
    let revision = document.revision();
    set_range(&mut document, 12.5);
    let failed = document.edit("Fail", |project, _| {
        project.variables.clear();
        project.list_mut("Absent").map(drop)
    });
    assert_eq!(failed, Err(EditError::Gone));
    assert_eq!(
        (range(&document), document.revision(), document.undo_label()),
        (12.5, revision, None)
    );
}

#[test]
fn a_gesture_is_one_step_however_it_ends() {
    for end in [Document::commit, Document::mark_saved, |_: &mut Document| {}] {
        let mut document = tower();
        for value in [1.0, 2.0, 3.0] {
            document.begin();
            set_range(&mut document, value);
        }
        end(&mut document);
        document.undo();
        assert_eq!((range(&document), document.undo_label()), (12.5, None));
        document.redo();
        assert_eq!(range(&document), 3.0);
    }
}

#[test]
fn a_gesture_that_is_cancelled_or_comes_back_keeps_redo() {
    let come_back = |document: &mut Document| {
        set_range(document, 12.5);
        document.commit();
    };
    for end in [Document::cancel, come_back] {
        let mut document = tower();
        set_range(&mut document, 1.0);
        document.undo();
        document.begin();
        set_range(&mut document, 2.0);
        end(&mut document);
        assert_eq!((range(&document), document.has_unsaved_changes()), (12.5, false));
        assert_eq!((document.undo_label(), document.redo_label()), (None, Some("Set range")));
    }
}

#[test]
fn only_the_state_on_disk_counts_as_saved() {
    let mut document = tower();
    set_range(&mut document, 1.0);
    assert!(document.has_unsaved_changes());
    document.mark_saved();
    document.undo();
    assert!(document.has_unsaved_changes());
    document.redo();
    assert!(!document.has_unsaved_changes());
}

#[test]
fn the_last_thousand_steps_are_kept() {
    let mut document = tower();
    (1..=1005_u16).for_each(|step| set_range(&mut document, step.into()));
    (0..1005).for_each(|_| document.undo());
    assert_eq!(range(&document), 5.0);
}

#[test]
fn an_edit_shares_what_it_leaves_alone() {
    let mut document = tower();
    let (before, catalog) = (document.project().clone(), document.catalog().clone());
    set_range(&mut document, 1.0);
    assert!(Arc::ptr_eq(&before.lists["Main"], &document.project().lists["Main"]));
    assert!(Arc::ptr_eq(&catalog, document.catalog()));
}
