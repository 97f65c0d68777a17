//! The example app, against the editor's own run of the same scene.

#[path = "../../examples/stealth_guard.rs"]
#[allow(dead_code, reason = "its `main` only prints")]
mod game;

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use gatewright_bevy::{Happening, LogicEvent};
use gatewright_model::Project;
use gatewright_sim::{EventKind, Play, Setup};

use crate::rig::Rig;

const TICKS: u32 = 1200;

#[test]
fn two_minutes_in_the_courtyard_give_the_editors_trace() {
    let project = include_str!("../../../../projects/stealth-guard.ron");
    let project = Arc::new(Project::from_ron(project).unwrap());
    let catalog = Arc::new(project.catalog());
    let compiled = gatewright_compiler::compile(&project, &catalog);

    let setup = Setup { scene: Some("Courtyard".into()), seed: 0, ticks_per_second: 10 };
    let mut play = Play::new(&compiled.play_export(), &project, &catalog, setup).unwrap();
    let expected: Vec<_> = (0..TICKS)
        .flat_map(|_| play.step(&[]))
        .filter(|it| matches!(it.event, EventKind::Enter | EventKind::Exit | EventKind::Log))
        .map(|it| (it.tick, it.object, it.event, it.name))
        .collect();
    for state in ["Patrol", "Chase/Run", "Chase/Confront", "Search"] {
        assert!(expected.iter().any(|(.., name)| name == state), "no guard comes to {state}");
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stealth-guard.export.ron");
    std::fs::write(&path, compiled.export_text().unwrap()).unwrap();
    let mut app = App::new();
    game::start(&mut app, &path).unwrap();
    let mut trace = Vec::new();
    for tick in 0..TICKS {
        for event in app.take::<LogicEvent>() {
            let (kind, name) = match event.what {
                Happening::Entered(path) => (EventKind::Enter, path),
                Happening::Exited(path) => (EventKind::Exit, path),
                Happening::Log(text) => (EventKind::Log, text),
                _ => continue,
            };
            trace.push((tick, app.get::<Name>(event.entity).to_string(), kind, name));
        }
        app.update();
    }
    trace.iter().zip(&expected).for_each(|(own, editors)| assert_eq!(own, editors));
    assert_eq!(trace.len(), expected.len());
}

#[test]
fn a_file_that_is_missing_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error =
        game::start(&mut App::new(), &folder.path().join("nowhere.export.ron")).unwrap_err();
    assert!(error.to_string().contains("nowhere.export.ron"), "{error}");
}
