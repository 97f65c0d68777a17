//! Tests that survive tuning: their steps, accepting a new run, and many seeds.

use egui::{Key, Modifiers};

use crate::driver::Driver;
use crate::scenarios::{GATE, gate, opened, parsed, run, steps};

const KNOCKS: &str = r#"(1, Set("Keys", 1)), (2, Signal("Knock"))"#;

fn after_knock(more: &str) -> String {
    format!("{KNOCKS}, {more}")
}

#[test]
fn the_steps_with_leeway_are_written_with_pickers() {
    let mut editor = gate(KNOCKS);
    editor.pick("Add expectation", "deadline").pick("Event name of step 3", "Open");
    editor.fill("Deadline of step 3", "7");
    editor.pick("Add expectation", "always");
    editor.pick("Add expectation", "tolerance").fill("Value of step 5", "2");
    editor.fill("Tolerance of step 5", "1");
    editor.pick("Add expectation", "order").click("Add an event to step 6");
    editor.pick("Event of event 3 of step 6", "exit").click("Move up event 3 of step 6");
    let written = r#"(2, ExpectEventBy(7, "Gate", Enter, "Open")),
        (2, ExpectAlways(12, "Has a key", "Gate")), (2, ExpectVariableNear("Keys", 2, 1.0)),
        (2, ExpectOrder([("Gate", Enter, "Shut"), ("Gate", Exit, ""), ("Gate", Enter, "Open")]))"#;
    assert_eq!(steps(&editor), parsed(&after_knock(written)));
    run(&mut editor, "Run the scenario").sees("Result: Passed 4 expectations");

    editor.pick("Claim of step 3", "on this tick").pick("Claim of step 4", "never");
    editor.pick("Claim of step 5", "exactly").click("Remove event 2 of step 6");
    let recast = r#"(2, ExpectEvent("Gate", Enter, "Open")), (2, ExpectNever(12, "Has a key", "Gate")),
        (2, ExpectVariable("Keys", 2)),
        (2, ExpectOrder([("Gate", Enter, "Shut"), ("Gate", Enter, "Open")]))"#;
    assert_eq!(steps(&editor), parsed(&after_knock(recast)));
    editor.misses("Remove event 1").sees("But at tick 2 it is true");
}

#[test]
fn a_deadline_moves_with_its_step_and_never_comes_before_it() {
    let step = |tick: u32, last: u32| format!(r#"({tick}, ExpectEventBy({last}, "", Enter, ""))"#);
    let mut editor = gate(&format!(r#"{}, (4, ExpectVariable("Keys", 0))"#, step(1, 3)));
    editor.pick("More for step 1", "move down");
    assert_eq!(
        (&steps(&editor)[1], editor.project().scenarios[0].ticks),
        (&parsed(&step(4, 6))[0], 6)
    );
    editor.fill("Tick of step 2", "5");
    assert_eq!(steps(&editor)[1..], parsed(&step(5, 6)));
    editor.fill("Tick of step 2", "8").fill("Deadline of step 2", "2");
    assert_eq!(steps(&editor)[1..], parsed(&step(8, 8)));
}

#[test]
fn accepting_is_one_undo_step_and_keeps_what_it_cannot_mend() {
    let lost = r#"(5, ExpectEvent("Gate", Exit, "Open"))"#;
    let mut editor = gate(&after_knock(&format!(
        r#"(4, ExpectEvent("Gate", Enter, "Open")), (4, ExpectVariable("Keys", 3)), {lost}"#
    )));
    let before = editor.project();
    run(&mut editor, "Run the scenario").sees("3 failures, of which accepting leaves 1");
    editor.sees("Expected run. Tick 4: Open").sees("Actual run. Tick 2: Open");
    editor.sees("Accepting moves it to tick 2").sees("Accepting expects Keys to be 1");
    editor.click("Accept the new run").sees("Mended 2 expectations, and left 1 failure");
    let mended = format!(
        r#"(2, ExpectEvent("Gate", Enter, "Open")), (4, ExpectVariable("Keys", 1)), {lost}"#
    );
    assert_eq!(steps(&editor), parsed(&after_knock(&mended)));
    editor.sees("Result: 1 failure").sees("Accepting cannot mend this");
    editor.key(Key::Delete).sees("Result: Passed 2 expectations").misses("Actual run");
    assert_eq!(editor.undo().undo().project(), before);
}

#[test]
fn a_step_with_a_typing_error_is_not_accepted() {
    let mut editor = gate(r#"(1, ExpectState("Gate", "Door", "Opne"))"#);
    let before = editor.project();
    run(&mut editor, "Run the scenario").sees("1 failure, which accepting cannot mend");
    assert_eq!(editor.click("Accept the new run").project(), before);
}

/// The gate opens on a knock for one seed in two.
fn gate_of_chance(seed: u64) -> Driver {
    let text =
        GATE.replace(r#"(kind: "list", with: {"list": "Has a key"})"#, r#"(kind: "chance")"#);
    let text = text.replace("ticks: 5", &format!("seed: {seed}, ticks: 5"));
    let mut editor =
        opened(&text.replace("STEPS", &after_knock(r#"(3, ExpectState("Gate", "Door", "Shut"))"#)));
    editor.click("Tests tab").press(Modifiers::COMMAND, Key::T);
    editor
}

#[test]
fn many_seeds_tell_which_fails_and_that_one_is_replayed_and_kept() {
    let fails = |seed: &u64| gate_of_chance(*seed).shows("1 of 1 failed");
    let own = (0..20).find(|seed| !fails(seed)).expect("a seed passes");
    let failing = (own..own + 20).find(fails).expect("a seed fails");
    let (mut editor, count) = (gate_of_chance(own), failing - own + 1);
    editor.fill("Seeds for each scenario", &count.to_string());
    editor.awaits(&format!("Fails with 1 of {count} seeds")).misses("Accept the new run");
    editor.sees(&format!("Replay a seed that fails: {failing}"));
    editor.click(&format!(
        "Seed {failing}, tick 3: expected Gate to be in Shut of Door, but it is in Open"
    ));
    editor.click("Console tab").sees("Gate enters Open").click(&format!("Use seed {failing}"));
    assert_eq!(editor.project().scenarios[0].seed, failing);
}
