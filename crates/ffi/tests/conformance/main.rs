//! The exports of the five example jobs give the editor's traces through the public Rust API.
//!
//! Each scenario and scene is played on the mocks and recorded. A game that knows only the export
//! and the tape then plays it again. With `GATEWRIGHT_TAPES` set to a folder, that game also writes
//! down all that it did and was answered, for the tests of the other bindings.

#![allow(clippy::unwrap_used, reason = "all of it is a test")]

mod game;
mod host;
mod script;
mod trace;

use std::path::Path;
use std::sync::Arc;

use game::Game;
use gatewright_compiler::compile;
use gatewright_model::Project;
use gatewright_model::scenario::{Scenario, Step};
use gatewright_runtime::Export;
use gatewright_sim::{Play, ScenarioRun, Setup};

/// Its scenarios, and a minute of each scene that is left to itself.
fn runs_of(project: &Project) -> Vec<(String, Arc<Scenario>)> {
    let left_alone = project.scenes.keys().map(|scene| {
        let mut run = Scenario::default();
        (run.scene, run.ticks_per_second, run.ticks, run.seed) = (scene.clone(), 10, 600, 7);
        (format!("A minute of {scene}"), Arc::new(run))
    });
    project
        .scenarios
        .iter()
        .map(|(name, it)| (name.clone(), it.clone()))
        .chain(left_alone)
        .collect()
}

/// `kinds` are events that the runs must have among them, so that no job passes by doing nothing.
fn conforms(job: &str, kinds: &[&str]) {
    let folder = if job == "workshop" { "tests" } else { "../../projects" };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{folder}/{job}.ron"));
    let project = Arc::new(Project::from_ron(&std::fs::read_to_string(path).unwrap()).unwrap());
    let catalog = Arc::new(project.catalog());
    let compiled = compile(&project, &catalog);
    assert_eq!(compiled.all_problems(), []);
    let export = compiled.export_text().unwrap();

    let mut scripts = String::new();
    for (name, scenario) in runs_of(&project) {
        let setup = Setup::of(&scenario, &project);
        let play = Play::new(&compiled.play_export(), &project, &catalog, setup).unwrap();
        scripts += &replay(&name, scenario, play, &Export::from_ron(&export).unwrap());
    }
    for kind in kinds {
        assert!(scripts.contains(&format!("\t{kind}\t")), "{job} has no {kind} event");
    }
    if let Some(folder) = std::env::var_os("GATEWRIGHT_TAPES") {
        std::fs::write(Path::new(&folder).join(format!("{job}.export.ron")), export).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{job}.tape")), scripts).unwrap();
    }
}

/// Answers the script of the run.
fn replay(name: &str, scenario: Arc<Scenario>, mut play: Play, export: &Export) -> String {
    println!("{name}");
    // Recording changes how mock bodies run, so the trace comes from a run that is not recorded.
    let (mut editor, mut editors_run) = (play.clone(), ScenarioRun::new(scenario.clone()));
    let (tape, mut run) = (play.record().unwrap(), editors_run.clone());
    let mut game = Game::new(name, export, scenario.seed, play.moment());
    while !run.is_over(&play) {
        let (events, failures) = editors_run.step(&mut editor);
        run.step(&mut play);
        let tick = play.tick().unwrap();
        assert_eq!(failures, []);
        let entries = tape.take();
        let expected = trace::of_editor(&events, &entries);
        assert_eq!(game.play(entries), expected, "tick {tick}");
        game.host.script.expect(tick, &expected);
        for (_, step) in scenario.steps.iter().filter(|(at, _)| *at == tick) {
            if let Step::ExpectList(list, target, result) = step {
                game.expect_list(play.moment(), list, target, *result);
            }
        }
    }
    game.host.script.into_text()
}

#[test]
fn stealth_guard() {
    conforms("stealth-guard", &["Enter", "Exit", "Transition", "Signal", "Debug", "Log"]);
}

#[test]
fn boss() {
    conforms("boss", &["Enter", "Transition", "Log"]);
}

#[test]
fn tutorial() {
    conforms("tutorial", &["Then", "Effect"]);
}

#[test]
fn trap_room() {
    conforms("trap-room", &["Enabled", "Satisfied", "Complete", "Disabled", "Effect"]);
}

#[test]
fn calls_refusals_and_removals() {
    conforms("workshop", &["Else", "Blocked", "Failed", "Missed", "Critical", "StatEmpty"]);
}

#[test]
fn shield_and_parry() {
    let zones = ["ZoneEnter", "ZoneExit", "Activated"];
    conforms("shield-parry", &[&zones[..], &["Damaged", "Ignored", "ProfileEnter"]].concat());
}
