//! Scrubbing, breakpoints, and saving a run as a test.

use egui::{Key, Modifiers, vec2};
use gatewright_model::scenario::{EventKind, Step};

use crate::driver::Driver;

fn guard() -> Driver {
    let mut editor = Driver::example("Stealth guard");
    editor.click("Timeline tab");
    editor
}

/// The stealth guard, paused by a breakpoint as the gate guard starts the chase.
fn at_the_chase() -> Driver {
    let mut editor = guard();
    editor.click("State Chase").key(Key::F9).pick("Speed", "10").key(Key::F5);
    editor.sees("Breakpoint: Gate guard enters Chase").sees("Gate guard is in Chase/Run");
    editor
}

fn tick_of(editor: &Driver) -> u32 {
    let tick = |name: &String| name.strip_prefix("Tick ")?.split_once(" of ")?.0.parse().ok();
    editor.names().iter().find_map(tick).expect("the Timeline tells its tick")
}

#[test]
fn scrubbing_shows_the_past_and_resuming_drops_the_future() {
    let mut editor = at_the_chase();
    let chase = tick_of(&editor);
    editor.press(Modifiers::SHIFT, Key::F6).sees("Gate guard is in Patrol");
    editor.sees(&format!("Tick {} of {chase}", chase - 1));
    editor.drag("Playhead", vec2(-2000.0, 0.0)).sees(&format!("Tick 0 of {chase}"));
    // The two start 25 m and 22 m apart along the axes.
    editor.pick("Plot a value", "Gate guard to Player").sees("Plot of Gate guard to Player: 33.3");
    editor.drag("Playhead", vec2(2000.0, 0.0)).sees("Gate guard is in Chase/Run");
    editor.drag("Playhead", vec2(-2000.0, 0.0)).key(Key::F6).sees("Tick 1 of 1");
    assert_eq!(tick_of(editor.key(Key::F5)), chase);
}

#[test]
fn a_saved_run_passes_and_fails_at_its_tick_once_a_rule_is_broken() {
    let mut editor = at_the_chase();
    let chase = tick_of(&editor);
    editor.drag("Tower guard in the scene", vec2(-40.0, 0.0)).step(3);
    editor.click("Save as test").misses("does not repeat").type_over("Name of the test", "Alarm");
    editor.click("Save the test").sees("Saved the test");
    let steps = editor.project().scenarios["Alarm"].steps.clone();
    let moves = steps.iter().filter(|(_, step)| matches!(step, Step::Move(..)));
    assert_eq!(moves.map(|(tick, _)| *tick).collect::<Vec<_>>(), [chase + 1]);

    editor.command("Alarm").sees("Result: Passed");
    editor.click("Guard tab").click("Arrow Any State to Chase").command("Switch the transition");
    editor.command("Alarm").sees("failure");
    let entry = Some(("Gate guard", EventKind::Enter, "Chase"));
    let index = steps.iter().position(|(_, step)| step.event() == entry).unwrap();
    assert!(steps[index].0 < chase && steps[index].1.deadline() > Some(chase));
    editor.sees(&format!("Step {} failed", index + 1)).misses(&format!("Step {index} failed"));
}

#[test]
fn a_test_says_when_it_cannot_repeat_the_run_and_needs_a_free_name() {
    let mut editor = at_the_chase();
    editor.click("Arrow Any State to Chase").command("Switch the transition");
    let (chase, before) = (tick_of(&editor), editor.project());
    editor.click("Save as test").sees(&format!("by tick {chase} they differ")).sees("was edited");
    for name in [before.scenarios.keys().next().unwrap(), " "] {
        editor.type_over("Name of the test", name).click("Save the test").sees("Save as test:");
    }
    assert_eq!(editor.project(), before);
}

#[test]
fn a_breakpoint_on_a_row_pauses_when_its_result_changes_and_is_no_edit() {
    let mut editor = guard();
    editor.click("Arrow Patrol to Search").select_row("1 of Conditions", Modifiers::NONE);
    editor.key(Key::F9).sees("Breakpoint on row 1").pick("Speed", "10").key(Key::F5);
    editor.sees("Breakpoint: \"An ally calls\" turns true for");
    editor.command("Clear all breakpoints").misses("Breakpoint on row");
    assert!(!editor.title().contains('•'));
}

#[test]
fn a_breakpoint_on_an_action_pauses_as_it_starts() {
    let mut editor = guard();
    editor.click("State Chase").select_row("2 of On enter", Modifiers::NONE).key(Key::F9);
    editor.pick("Speed", "10").key(Key::F5);
    editor.sees("Breakpoint: Gate guard starts \"Alert the allies\"");
}

#[test]
fn the_console_goes_back_with_the_playhead() {
    let mut editor = at_the_chase();
    editor.click("Console tab").sees("Gate guard enters Chase/Run");
    editor.press(Modifiers::SHIFT, Key::F6).misses("enters Chase").sees("Gate guard enters Patrol");
    editor.key(Key::F6).sees("Gate guard enters Chase/Run");
}

#[test]
fn a_tick_from_before_an_edit_shows_the_rules_that_it_had() {
    let mut editor = guard();
    editor.click("Arrow Patrol to Search").step(3).sees("Result: false");
    editor.click("Invert row 1 of Conditions").sees("Result: true").misses("before an edit");
    editor.press(Modifiers::SHIFT, Key::F6).sees("before an edit").sees("Result: false");
    editor.sees("Alert not heard").misses("Apply suggestion").sees("Tick 1 of 2");
    editor.click("Use the edited rules from here").sees("Result: true").sees("Tick 1 of 1");
}

#[test]
fn a_steady_value_is_plotted_as_one_line() {
    let mut editor = guard();
    editor.play_for(10).pick("Plot a value", "Sight range of Gate guard");
    let points = tick_of(&editor) as usize + 1;
    let is_the_plot = |shape: &egui::Shape| {
        let egui::Shape::Path(path) = shape else { return false };
        path.points.len() == points && path.points.iter().all(|it| it.y == path.points[0].y)
    };
    assert!(editor.harness.output().shapes.iter().any(|it| is_the_plot(&it.shape)));
}
