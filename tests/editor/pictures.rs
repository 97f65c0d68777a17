//! Pictures of the main panels, among them those of the manual. `UPDATE_SNAPSHOTS=1` writes them anew.

use egui::vec2;
use egui_kittest::SnapshotOptions;
use gatewright::editor::Preferences;

use crate::driver::Driver;

fn window() -> Driver {
    // The harness keeps a margin of 8 points around what it shows.
    Driver::start_with(Preferences::default(), vec2(1296.0, 736.0))
}

#[track_caller]
fn compare(editor: &mut Driver, name: &str) {
    compare_in("tests/editor/pictures", editor, name);
}

#[track_caller]
fn compare_with_manual(editor: &mut Driver, name: &str) {
    compare_in("docs/images", editor, name);
}

#[track_caller]
fn compare_in(folder: &str, editor: &mut Driver, name: &str) {
    editor.harness.remove_cursor();
    // Software renderers differ a little in how they smooth edges.
    let options = SnapshotOptions::new().output_path(folder).threshold(2.0).max_failed_pixels(60);
    editor.settle().harness.snapshot_options(name, &options);
}

#[test]
fn welcome_page() {
    compare(&mut window(), "welcome");
}

#[test]
fn rows_in_each_state_with_their_problems() {
    let mut editor = window();
    editor
        .click("Example Can attack")
        .click("Active row 1")
        .click("Local row 2")
        .click("Debug row 3");
    editor.click("Add condition").type_text("tag");
    compare(&mut editor, "rows");
}

#[test]
fn scene_gizmos_and_console() {
    let mut editor = window();
    compare(
        editor.click("Example Guard senses").click("The object Gate guard").click("Console tab"),
        "scene",
    );
}

#[test]
fn the_boss_while_it_plays() {
    let mut editor = Driver::start_with(Preferences::default(), vec2(1616.0, 916.0));
    compare_with_manual(editor.click("Example Three-phase boss").play_for(30), "editor");
}

#[test]
fn the_tutorial() {
    let mut editor = Driver::start_with(Preferences::default(), vec2(1456.0, 1016.0));
    crate::tutorial::follow(&mut editor, compare_with_manual);
}

#[test]
fn row_fields_in_the_light_theme() {
    let mut editor = window();
    compare(editor.click("Example Can attack").click("Fold row 1").command("light"), "light");
}

#[test]
fn kind_editor() {
    let mut editor = window();
    editor.click("Example Rigidbody Speed").command("project/rigidbody_speed");
    editor.node("Test of the kind").scroll_to_me();
    editor
        .settle()
        .type_over("Test of the kind", "compare(length(Rigidbody.velocty), compare, speed)");
    compare_with_manual(&mut editor, "own-kind");
}

#[test]
fn machine_while_it_plays() {
    let mut editor = window();
    compare_with_manual(
        editor.click("Example Stealth guard").step(2).click("Arrow Any State to Chase"),
        "machine",
    );
}

#[test]
fn sequence_while_it_plays() {
    let mut editor = Driver::start_with(Preferences::default(), vec2(1716.0, 736.0));
    compare_with_manual(editor.click("Example Trap room").step(2), "sequence");
}

#[test]
fn hit_tester() {
    let mut editor = window();
    editor.click("Example Shield and parry").pick("Attacker", "Bandit").pick("Part", "Head");
    compare_with_manual(editor.pick("Hit element", "Fire"), "damage");
}
