//! Importing a Unity Animator Controller.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Key;

use crate::driver::{CMD, Driver};

fn door() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/door.controller")
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(editor: &mut Driver, path: PathBuf) -> &mut Driver {
    editor.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    editor.settle()
}

#[test]
fn the_report_shows_leads_to_its_states_and_comes_back() {
    let mut editor = Driver::start();
    editor.choosing(&door(), |it| it.click("Import Unity controller…"));
    editor.sees("2 states, 2 transitions").sees("0.25 s to Ajar").click("Hinge: Ajar");
    editor.misses("0.25 s to Ajar").sees("Clip of");
    editor.command("import report").sees("0.25 s to Ajar");
}

#[test]
fn a_dropped_controller_is_saved_as_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, path) = (Driver::start(), folder.path().join("door.ron"));
    drop_file(&mut editor, door()).sees("Imported Door").click("Close");
    editor.choosing(&path, |it| it.press(CMD, Key::S));
    assert!(fs::read_to_string(path).unwrap().contains("\"Ajar\""));
}

#[test]
fn a_binary_controller_leaves_the_open_project_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.controller");
    fs::write(&path, [0, 0, 0, 9]).unwrap();
    let mut editor = Driver::example("Can attack");
    let before = editor.project();
    drop_file(&mut editor, path).sees("Force Text").click("OK");
    assert_eq!(editor.project(), before);
}

#[test]
fn a_state_that_is_never_entered_is_marked_on_the_graph() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) =
        (folder.path().join("stuck.controller"), fs::read_to_string(door()).unwrap());
    fs::write(&path, text.replace("m_HasExitTime: 0", "m_HasExitTime: 0\n  m_Mute: 1")).unwrap();
    let mut editor = Driver::opening(&path);
    editor.click("Close").click("Console tab").misses("never entered");
    editor.node("State Ajar").hover();
    editor.harness.run_steps(10);
    editor.sees("\"Ajar\" is never entered");
}
