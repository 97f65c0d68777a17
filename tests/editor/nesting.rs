//! Parents that expand in place, regions, and machines that others use.

use egui::{Event, Key, PointerButton, Pos2, Rect, vec2};
use gatewright_model::machine::Machine;

use crate::driver::{CMD, Driver};
use crate::machines::{arrows, machine, two_states};

/// Knight uses Melee twice, in regions that are active together. Melee strikes after `Delay`.
const KNIGHT: &str = r#"(
    version: 1,
    machines: {
        "Knight": (parallel: true, states: {
            "Left": (initial: "Jab", states: {
                "Jab": (uses: "Melee", with: {"Delay": 0.05}),
                "Rest": (),
            }),
            "Right": (initial: "Swing", states: {"Swing": (uses: "Melee", with: {"Delay": 9.0})}),
        }),
        "Melee": (parameters: {"Delay": 1.0}, initial: "Approach", states: {
            "Approach": (
                actions: [(kind: "wait", with: {"seconds": (param: "Delay")})],
                transitions: [(to: "Strike", check: OnStateFinished)],
            ),
            "Strike": (),
        }),
    },
    scenes: {"Yard": (objects: {"Sir": (machines: ["Knight"])})},
)"#;

pub fn opening(text: &str) -> Driver {
    let (_folder, path) = crate::files::project_file(text);
    Driver::opening(&path)
}

/// Idle, with an arrow to Alert in the expanded parent Combat.
fn combat() -> Driver {
    let mut editor = two_states();
    editor.click("State Alert").press(CMD, Key::G).enter("Combat");
    editor
}

fn rect(editor: &Driver, name: &str) -> Rect {
    editor.node(name).rect()
}

fn paths(machine: &Machine) -> Vec<String> {
    machine.paths().collect()
}

/// The caption of a box while its state is active.
fn light(editor: &Driver, name: &str) -> Option<String> {
    editor.node(name).value()
}

fn double_click(editor: &mut Driver, pos: Pos2) -> &mut Driver {
    editor.event(Event::PointerMoved(pos));
    let (button, modifiers) = (PointerButton::Primary, Default::default());
    let click =
        [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    editor.harness.input_mut().events.extend([click.clone(), click].concat());
    editor.settle()
}

fn menu<'a>(editor: &'a mut Driver, name: &str) -> &'a mut Driver {
    editor.node(name).click_secondary();
    editor.settle()
}

#[test]
fn folding_and_expanding_again_leaves_the_project_as_it_was() {
    let mut editor = Driver::example("Three-phase boss");
    let before = editor.project();
    editor.sees("Arrow Fight/Phase 1/Approach to Fight/Phase 1/Attack");
    editor.click("State Fight/Phase 1").key(Key::E).misses("State Fight/Phase 1/Attack");
    assert_eq!(machine(&editor).state("Fight/Phase 1").unwrap().expanded, Some(false));
    assert_eq!(editor.key(Key::E).click("Fold Fight").click("Expand Fight").project(), before);
    editor.command("fold all").misses("State Fight/Phase 3").command("expand all");
    assert_eq!(editor.project(), before);
}

#[test]
fn inner_states_are_added_joined_renamed_and_deleted_in_place() {
    let mut editor = combat();
    let before = editor.sees("Arrow Idle to Combat/Alert").misses("Outside").project();
    let floor = rect(&editor, "State Combat/Alert").left_bottom() + vec2(10.0, 12.0);
    double_click(&mut editor, floor).enter("Aim");
    assert!(!rect(&editor, "State Combat/Aim").intersects(rect(&editor, "State Combat/Alert")));
    editor.drag_onto("Connect from Combat/Aim", "State Idle", 0.0);
    editor.click("State Combat/Aim").key(Key::F2).enter("Fire");
    assert_eq!(arrows(&editor), ["Idle>Combat/Alert", "Combat/Fire>Idle"]);
    editor.click("State Combat/Fire").press(CMD, Key::D);
    assert!(machine(&editor).state("Combat/Fire 2").is_some());
    editor.click("State Combat/Alert").key(Key::Delete);
    assert_eq!(paths(&machine(&editor)), ["Idle", "Combat", "Combat/Fire", "Combat/Fire 2"]);
    // Adding, naming, joining, renaming, duplicating and deleting.
    assert_eq!((0..6).fold(&mut editor, |editor, _| editor.undo()).project(), before);
}

#[test]
fn a_frame_carries_its_states_and_is_copied_once() {
    let mut editor = combat();
    let before = rect(&editor, "State Combat/Alert");
    editor.drag("State Combat", vec2(0.0, 80.0));
    assert_eq!(rect(&editor, "State Combat/Alert"), before.translate(vec2(0.0, 80.0)));
    editor.press(CMD, Key::A).press(CMD, Key::D);
    let copied = ["Idle", "Combat", "Combat/Alert", "Idle 2", "Combat 2", "Combat 2/Alert"];
    assert_eq!(paths(&machine(&editor)), copied);
}

#[test]
fn a_state_is_dropped_into_a_frame_and_moved_out_again() {
    let mut editor = combat();
    editor.drag_onto("State Idle", "State Combat", 0.0);
    assert_eq!(arrows(&editor), ["Combat/Idle>Combat/Alert"]);
    editor.click("State Combat/Idle").press(crate::driver::CMD_SHIFT, Key::G).sees("State Idle");
    assert_eq!(arrows(&editor), ["Idle>Combat/Alert"]);
}

#[test]
fn a_problem_inside_a_frame_is_shown_in_place() {
    let mut editor = combat();
    editor.click("State Combat/Alert").pick("Add action to On enter", "wait").click("State Idle");
    let problem = editor.names().into_iter().find(|name| name.starts_with("Error: machine"));
    editor.click(&problem.unwrap()).sees("State Combat/Alert").sees("row 1 of On enter");
}

#[test]
fn a_machine_and_a_state_are_made_parallel_and_given_regions() {
    let mut editor = two_states();
    editor.click("Graph").click("Switch parallel").sees("Region Idle").sees("Region Alert");
    editor.misses("Arrow Entry to");
    assert!(machine(&editor).top.parallel && !editor.names().contains(&"Entry".to_owned()));
    assert_eq!(rect(&editor, "Region Idle").right(), rect(&editor, "Region Alert").left());
    editor.undo().sees("Arrow Entry to Idle");
    menu(&mut editor, "State Alert").click("Switch parallel");
    menu(&mut editor, "State Alert").click("Add a state inside").enter("Legs");
    assert!(machine(editor.sees("Region Alert/Legs")).state("Alert").unwrap().parallel);
}

#[test]
fn each_region_has_its_active_state_lit_and_each_use_its_own_run() {
    let mut editor = opening(KNIGHT);
    editor.misses("Error:").step(13);
    assert_eq!(light(&editor, "State Left/Jab").unwrap(), "Strike · 0.2 s");
    assert_eq!(light(&editor, "State Right/Swing").unwrap(), "Approach · 0.2 s");
    assert_eq!(light(&editor, "State Left/Rest"), None);
    let lit =
        |editor: &Driver| ["State Approach", "State Strike"].map(|it| light(editor, it).is_some());
    assert_eq!(lit(editor.click("State Left/Jab").key(Key::Enter)), [false, true]);
    editor.click("Go back to Knight");
    assert_eq!(lit(editor.click("State Right/Swing").key(Key::Enter)), [true, false]);
    assert_eq!(lit(editor.pick("Watched object", "Left/Jab")), [false, true]);
    editor.click("State Strike").key(Key::F2).enter("Hit").key(Key::Backspace);
    assert!(light(&editor, "State Left/Jab").unwrap().starts_with("Hit"));
}

#[test]
fn the_context_menu_makes_a_state_use_a_machine() {
    let mut editor = opening(KNIGHT);
    menu(&mut editor, "State Left/Rest").click("Use a machine").enter("Melee");
    assert_eq!(machine(&editor).state("Left/Rest").unwrap().uses, "Melee");
    editor.click("State Left/Rest").key(Key::Enter).sees("State Approach");
    // The use is gone, and with it the way back.
    editor.sees("Go back to Knight").undo().misses("Go back to Knight");
}
