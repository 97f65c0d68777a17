//! Docking, and what is remembered from one start to the next.

use egui::{Key, Modifiers, vec2};

use crate::driver::Driver;

#[test]
fn a_docked_panel_and_the_theme_are_remembered_until_the_layout_is_reset() {
    let is_beside_project = |editor: &Driver| {
        let [console, project] = ["Console tab", "Project tab"].map(|tab| editor.node(tab).rect());
        console.top() == project.top() && console.left() < 300.0
    };
    let mut editor = Driver::example("Can attack");
    assert!(!is_beside_project(&editor));
    let tab = editor.node("Project tab").rect();
    let way = tab.right_center() + vec2(20.0, 0.0) - editor.node("Console tab").rect().center();
    assert!(is_beside_project(editor.drag("Console tab", way).command("light")));

    let stored = ron::to_string(editor.harness.state().preferences()).unwrap();
    let mut editor = Driver::start_with(ron::from_str(&stored).unwrap(), vec2(1400.0, 900.0));
    assert!(is_beside_project(editor.click("Example Can attack")));
    assert_eq!(editor.harness.ctx.theme(), egui::Theme::Light);
    assert!(!is_beside_project(editor.command("reset the layout")));
}

#[test]
fn the_scene_enlarges_and_shrinks_again() {
    let mut editor = Driver::example("Can attack");
    let usual = editor.node("Scene view").rect();
    let enlarged = editor.click("Enlarge or shrink the scene").node("Scene view").rect();
    assert!(enlarged.height() > 2.0 * usual.height() && enlarged.width() > usual.width());
    let shrunk = editor.press(Modifiers::SHIFT, Key::F4).node("Scene view").rect();
    assert!((shrunk.size() - usual.size()).length() < 1.0);
}

#[test]
fn a_mac_is_shown_no_ctrl() {
    let mut editor = Driver::example("Can attack");
    editor.harness.ctx.set_os(egui::os::OperatingSystem::Nix);
    editor.key(Key::F1).sees("Save: Ctrl+S").sees("Add to the selection: Ctrl+click");
    editor.harness.ctx.set_os(egui::os::OperatingSystem::Mac);
    editor
        .settle()
        .sees("Save: Cmd+S")
        .sees("Move up: Option+Up")
        .misses("Ctrl")
        .sees("Delete: Cmd+Backspace");
}
