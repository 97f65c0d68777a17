//! What keeps the editor quick on a large project. Its speed is for the benchmark to measure.

#[path = "../../benches/editor/generated.rs"]
mod generated;

use std::time::Duration;

use egui::ViewportId;
use egui_kittest::kittest::NodeT;

use crate::driver::Driver;

#[track_caller]
fn assert_idle(editor: &mut Driver) {
    // The longest animation is over by then.
    editor.harness.run_steps(12);
    let delay = editor.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, Duration::MAX, "{:?}", editor.harness.ctx.repaint_causes());
}

fn open(states: usize) -> (Driver, tempfile::TempDir) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("large.ron");
    std::fs::write(&path, generated::project(states)).expect("a file");
    let mut editor = Driver::opening(&path);
    editor.command("Frame all");
    (editor, folder)
}

#[test]
fn an_editor_that_is_left_alone_asks_for_no_frame() {
    assert_idle(&mut Driver::start());
    let (mut editor, _folder) = open(12);
    assert_idle(&mut editor);
    assert_idle(editor.command("Run all tests"));
    assert_idle(editor.click("Arrow S1 to S2").click("Invert row 1 of Conditions"));
    assert_idle(editor.command("List 10").click("Invert row 1"));
    assert_idle(editor.command("Brain").step(3));
}

#[test]
fn a_large_graph_follows_an_edit_of_a_row_and_its_undo() {
    let (mut editor, _folder) = open(150);
    let label = |editor: &Driver| editor.node("Arrow S66 to S67").accesskit_node().value();
    let before = label(&editor);
    editor.click("Arrow S66 to S67").sees("Result: true");
    editor.click("Invert row 1 of Conditions").sees("Result: false");
    assert_ne!(label(&editor), before);
    assert_eq!(label(editor.undo()), before);
}

#[test]
fn a_state_of_a_large_graph_stays_where_it_is_dropped_until_that_is_undone() {
    let (mut editor, _folder) = open(150);
    let below = |editor: &Driver| {
        editor.node("State S66").rect().center().y - editor.node("State S67").rect().center().y
    };
    assert!(below(editor.drag("State S66", egui::vec2(0.0, 20.0))) > 10.0);
    assert_eq!(below(editor.undo()), 0.0);
}
