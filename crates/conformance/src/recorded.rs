//! Holds a binding's recordings to what it told its game.

use std::path::Path;
use std::sync::Arc;

use gatewright_model::{Project, Scene};
use gatewright_runtime::record::RecordError;
use gatewright_runtime::record::reel::TickReader;
use gatewright_sim::{EventKind, MockGame, Play, TraceEvent};
use tempfile::TempDir;

use crate::{Binding, Frame, Line};

const FILE: &str = "game.gwrec";

/// The events of each tick of a recording, which is played with no project.
///
/// # Errors
/// If it is refused.
pub fn replay(recording: &[u8]) -> Result<Vec<Vec<TraceEvent>>, RecordError> {
    let project = Arc::new(Project::default());
    let mut play = Play::for_recording(&project, &Arc::new(project.catalog())).unwrap();
    let (mut reader, mut ticks) = (TickReader::new(recording)?, Vec::new());
    while let Some(tick) = reader.read()? {
        ticks.push(play.replay(&tick)?);
    }
    Ok(ticks)
}

/// A binding that records all of its run.
pub struct Recorded<B> {
    game: B,
    folder: TempDir,
    told: Vec<Vec<Line>>,
}

impl<B: Binding> Recorded<B> {
    /// # Panics
    /// If a tick of the recording has other events than the game was told.
    pub fn check(self) {
        drop(self.game);
        let ticks = replay(&std::fs::read(self.folder.path().join(FILE)).unwrap()).unwrap();
        assert_eq!(ticks.len(), self.told.len());
        for (tick, (events, told)) in ticks.iter().zip(self.told).enumerate() {
            let strays = |it: &&TraceEvent| it.event == EventKind::Error && it.object.is_empty();
            assert_eq!(events.iter().find(strays), None);
            let lines = events.iter().filter(|it| !B::UNTOLD.contains(&it.event));
            let lines = Vec::from_iter(lines.filter_map(Line::of).filter_map(Line::nameless));
            let told = Vec::from_iter(told.into_iter().filter_map(Line::nameless));
            assert_eq!(lines, told, "at tick {tick}");
        }
    }
}

impl<B: Binding> Binding for Recorded<B> {
    const UNTOLD: &[EventKind] = B::UNTOLD;

    fn new(game: MockGame, seed: u64) -> Self {
        let (mut game, folder) = (B::new(game, seed), tempfile::tempdir().unwrap());
        game.record_to(&folder.path().join(FILE));
        Self { game, folder, told: Vec::new() }
    }

    fn tick(&mut self, frame: Frame) -> Vec<Line> {
        let lines = self.game.tick(frame);
        self.told.push(lines.clone());
        lines
    }

    fn scene(&self) -> Arc<Scene> {
        self.game.scene()
    }

    fn reload(&mut self) {
        self.game.reload();
    }

    fn save_and_restore(&mut self) {
        self.game.save_and_restore();
    }

    fn record_to(&mut self, path: &Path) {
        self.game.record_to(path);
    }
}
