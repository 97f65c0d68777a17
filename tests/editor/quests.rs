//! The settings of a quest's triggers, and its outcome.

use gatewright_model::scenario::{Ending, Step};
use gatewright_model::sequence::Awaited;

use crate::driver::Driver;

#[test]
fn a_trigger_needs_some_of_those_before_it_and_can_be_optional() {
    let mut editor = Driver::example("Quest");
    let reward = |editor: &Driver| editor.project().sequences[0].triggers["Reward"].clone();
    editor.command("Reward").fill("Number needed", "3");
    assert_eq!(reward(&editor).awaits, Awaited::AtLeast(3));
    editor.pick("Needs", "any").click("Optional");
    assert_eq!((reward(&editor).awaits, reward(&editor).optional), (Awaited::Any, true));
}

#[test]
fn the_console_and_a_new_step_tell_failure() {
    let mut editor = Driver::example("Quest");
    editor.step(1).fill("Running Time limit", "0").step(3);
    editor.click("Console tab").sees("Save the village of Elder has failed");
    editor.command("new scenario").enter("Late").pick("Add expectation", "outcome");
    let failed = Step::ExpectEnding("Elder".into(), "Save the village".into(), Ending::Failed);
    assert_eq!(editor.project().scenarios["Late"].steps[0].1, failed);
}
