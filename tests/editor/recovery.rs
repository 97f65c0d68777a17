//! Unsaved work that outlives its editor.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use egui::Key;

use crate::disk_changes::{edit_pack, with_pack};
use crate::driver::{CMD, Driver, wait_until};
use crate::files::{CAN_ATTACK, project_file, text_of};

/// The texts of the recovery files in a folder.
pub fn kept_in(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let files = paths.filter(|path| path.extension().is_some_and(|it| it == "recovery"));
    files.filter_map(|path| fs::read_to_string(path).ok()).collect()
}

fn panic_with(editor: Driver) {
    let crash = move || {
        let _editor = editor;
        panic!("on purpose");
    };
    assert!(catch_unwind(AssertUnwindSafe(crash)).is_err());
}

#[test]
fn after_a_panic_the_last_edits_to_a_project_and_its_pack_are_offered() {
    let (folder, pack, editor) = with_pack();
    let (recovery, path) = (folder.path().join("recovery"), folder.path().join("guard.ron"));
    fs::write(&path, text_of(&path).replace('\n', "\r\n")).unwrap();
    let mut editor = editor.autosaving(&recovery);
    let edited = edit_pack(editor.click("Invert row 1")).project();
    panic_with(editor);

    let mut editor = Driver::start().autosaving(&recovery);
    editor.sees("Recover the edits to guard.ron?").click("Recover");
    assert_eq!((editor.project(), editor.title()), (edited, "guard.ron •".to_owned()));
    assert!(!text_of(&path).contains("20.0}, invert") && text_of(&pack).contains("1 < 2"));
    editor.press(CMD, Key::S);
    assert!(
        text_of(&path).contains("20.0}, invert: true),\r\n") && text_of(&pack).contains("1 < 3")
    );
    drop(editor);
    assert_eq!(fs::read_dir(&recovery).unwrap().count(), 0);
}

#[test]
fn each_window_keeps_its_own_work_and_none_is_offered_while_it_runs() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Driver::start().autosaving(folder.path());
    let windows = ["First", "Second"].map(|name| {
        let mut editor = start();
        editor.misses("Recover the").click("New project").click("Make a list").enter(name);
        wait_until("it is kept", || kept_in(folder.path()).iter().any(|it| it.contains(name)));
        editor
    });
    drop(windows);

    let mut one = start();
    one.sees("After this one: 1 other");
    start().misses("Recover the");
    one.sees("Recover the edits to Untitled?").click("Recover");
    let mut other = start();
    other.misses("After this one").click("Recover");
    let mut names = [one, other].map(|it| it.project().lists.keys().cloned().collect::<String>());
    names.sort();
    assert_eq!(names, ["First", "Second"]);
    assert_eq!(kept_in(folder.path()).len(), 2);
}

#[test]
fn work_that_is_undone_or_discarded_is_not_offered() {
    let folder = tempfile::tempdir().unwrap();
    let endings: [fn(&mut Driver) -> &mut Driver; 3] = [
        Driver::undo,
        |it| it.press(CMD, Key::Q).click("Discard changes"),
        |it| it.press(CMD, Key::N).click("Discard changes"),
    ];
    for ending in endings {
        let mut editor = Driver::example("Can attack").autosaving(folder.path());
        editor.click("Invert row 1");
        wait_until("it is kept", || !kept_in(folder.path()).is_empty());
        ending(&mut editor);
        drop(editor);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn an_offer_that_is_put_off_stays_until_it_is_discarded() {
    let folder = tempfile::tempdir().unwrap();
    Driver::example("Can attack").autosaving(folder.path()).click("Invert row 1");
    let mut editor = Driver::start().autosaving(folder.path());
    editor.click("Later").command("recover unsaved").sees("edits to Can attack?").key(Key::Escape);
    editor.command("recover unsaved").click("Discard it");
    editor.command("recover unsaved").sees("There is nothing to recover");
}

#[test]
fn recovered_work_does_not_silently_replace_what_was_pulled_since() {
    let (folder, path) = project_file(CAN_ATTACK);
    Driver::opening(&path).autosaving(folder.path()).click("Invert row 1");
    let pulled = CAN_ATTACK.replace("20.0", "25.0");
    fs::write(&path, &pulled).unwrap();
    let mut editor = Driver::opening(&path).autosaving(folder.path());
    editor.click("Recover").awaits("has changed on disk").click("Keep my edits");
    editor.press(CMD, Key::S).sees("Saving would replace");
    assert!(editor.rows()[0].invert && text_of(&path) == pulled);
}

#[test]
fn work_is_recovered_though_its_file_is_gone_whatever_text_it_holds() {
    let (folder, path) = project_file(CAN_ATTACK);
    let mut editor = Driver::opening(&path).autosaving(folder.path());
    let edited = editor.fill("Name of the list", r###"r#"Tür"## \n"###).project();
    drop(editor);
    fs::remove_file(&path).unwrap();
    Driver::start().autosaving(folder.path()).click("Recover").press(CMD, Key::S);
    assert_eq!(Driver::opening(&path).project(), edited);
}

#[test]
fn a_damaged_recovery_file_is_shown_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.recovery"), "(title: ").unwrap();
    let mut editor = Driver::start().autosaving(folder.path());
    editor.sees("cannot be read").sees("1.recovery").click("Later");
    assert_eq!(kept_in(folder.path()), ["(title: "]);
}

#[test]
fn an_autosave_that_fails_is_told() {
    let (_folder, path) = project_file(CAN_ATTACK);
    let mut editor = Driver::opening(&path).autosaving(&path.join("no folder"));
    editor.click("Invert row 1").awaits("Autosave failed");
}
