//! Recordings, their replays, and the game's end of the live link.

mod damaged;
mod differences;
mod files;
mod link;
mod mocks;
mod moments;
mod yard;

use std::sync::Arc;

use gatewright_model::Project;
use gatewright_runtime::Export;
use gatewright_runtime::record::reel::{RecordedTick, TickReader};
use gatewright_sim::{Comparison, Difference, EventKind, Play};

fn export_of(project: &Arc<Project>) -> Export {
    let compiled = gatewright_compiler::compile(project, &Arc::new(project.catalog()));
    assert!(compiled.export_text().is_ok(), "{:?}", compiled.all_problems());
    compiled.play_export()
}

fn ticks_of(recording: &[u8]) -> Vec<RecordedTick> {
    let mut reader = TickReader::new(recording).expect("a recording");
    std::iter::from_fn(|| reader.read().expect("whole ticks")).collect()
}

fn blank_play(project: &Arc<Project>) -> Play {
    Play::for_recording(project, &Arc::new(project.catalog())).expect("it loads no logic")
}

/// `12 Guard 1 Chase` for each state that is entered. It panics if the replay is not exact.
fn entries(recording: &[u8]) -> Vec<String> {
    let events = gatewright_conformance::replay(recording).expect("it plays").concat();
    assert_eq!(events.iter().find(|it| it.event == EventKind::Error), None);
    let entries = events.iter().filter(|it| it.event == EventKind::Enter);
    entries.map(|it| format!("{} {} {}", it.tick, it.object, it.name)).collect()
}

fn difference(recording: &[u8], project: &Arc<Project>) -> Option<Difference> {
    let comparison = Comparison::new(export_of(project), project, &Arc::new(project.catalog()));
    let mut comparison = comparison.expect("the export loads");
    for tick in ticks_of(recording) {
        comparison.take(&tick).expect("the tick plays");
    }
    comparison.finish()
}
