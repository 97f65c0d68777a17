//! The example project, its export, and the example game that loads it.

#[path = "../../../runtime/examples/can_attack.rs"]
#[allow(dead_code, reason = "its `main` only prints")]
mod game;

use std::sync::Arc;

use gatewright_runtime::{Export, Vector};
use gatewright_sim::Question;

use crate::trial::{Trial, on};

const PROJECT: &str = include_str!("../../../../projects/can-attack.ron");
const EXPORT: &str = include_str!("../../../runtime/examples/can_attack.export.ron");

/// A checkout may have turned the line ends into CRLF.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn can_attack(trial: &Trial) -> bool {
    trial.trace(Question { list: "Can attack", ..on("Guard") }).result
}

fn staged(yard: &game::Yard) -> Trial {
    let mut trial = Trial::of_text(PROJECT);
    let objects = &mut Arc::make_mut(&mut trial.project.scenes["Yard"]).objects;
    objects["Player"].position = Vector::FORWARD * yard.distance;
    let components = &mut objects["Guard"].components;
    components["Stats"].entry("stats", "Health").insert("value".into(), yard.health.into());
    components["Animal"].values.insert("grounded".into(), yard.grounded.into());
    trial
}

#[test]
fn the_project_is_as_the_editor_saves_it_and_its_guard_can_attack() {
    let trial = Trial::of_text(PROJECT);
    let saved = trial.project.to_ron(&trial.catalog);
    assert!(with_plain_line_ends(PROJECT) == saved, "the project should read:\n{saved}");
    assert_eq!(trial.compiled.all_problems(), []);
    assert!(can_attack(&trial));
}

#[test]
fn the_examples_export_is_current() {
    let current = Trial::of_text(PROJECT).compiled.export_text().unwrap();
    assert!(with_plain_line_ends(EXPORT) == current, "the export should read:\n{current}");
}

#[test]
fn the_game_and_the_preview_give_the_answers_that_the_rule_does() {
    let answers = game::answers(&Export::from_ron(EXPORT).unwrap()).unwrap();
    // Fit and near; too weak; too far; neither, but off the ground.
    assert_eq!(answers.each_ref().map(|(_, answer)| *answer), [true, false, false, true]);
    for (yard, answer) in answers {
        assert_eq!(answer, (yard.health > 20.0 && yard.distance < 5.0) || !yard.grounded);
        assert_eq!(can_attack(&staged(&yard)), answer, "{yard:?}");
    }
}
