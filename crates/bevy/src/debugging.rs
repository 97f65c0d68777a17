//! Recordings and the live link.

use std::io;
use std::path::Path;
use std::time::Duration;

use bevy_ecs::prelude::*;
#[cfg(feature = "link")]
use gatewright_runtime::link::{LinkAddress, LinkState};

use crate::Logic;
use crate::values::object;

/// A run condition for the game's own systems: `move_player.run_if(not(logic_is_paused))`.
pub fn logic_is_paused(logic: Option<Res<Logic>>) -> bool {
    logic.is_some_and(|it| it.is_paused())
}

/// All of these can be called while the export is still loading.
impl Logic {
    /// Records into a file from the next tick on, until [`Logic::stop_recording`] or the end of the
    /// app. After a crash the file plays up to about a second before.
    ///
    /// # Errors
    /// If the file cannot be made, or an earlier one could not be written.
    pub fn record_to(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        self.recorded_mut()?.record_to(path)
    }

    /// Keeps the latest `time` of play in memory, or as much as fits into `most_bytes`.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn keep_recent(&mut self, time: Duration, most_bytes: usize) -> io::Result<()> {
        self.recorded_mut()?.keep_recent(time, most_bytes)
    }

    /// Writes what [`Logic::keep_recent`] has kept, and goes on keeping.
    ///
    /// # Errors
    /// If no tick has been kept, or the file cannot be written.
    pub fn save_recent(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.recorded()
            .ok_or_else(|| io::Error::other("no ticks have been kept"))?
            .save_recent(path)
    }

    /// Finishes the file, and lets go of what is kept in memory.
    ///
    /// # Errors
    /// If the file could not be written in full.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.recorded_mut()?.stop_recording()
    }

    /// Has recordings hold all that an entity's lists could ask, so that the editor can explain any row.
    pub fn watch(&mut self, entity: Entity, is_watched: bool) {
        if let Ok(logic) = self.recorded_mut() {
            logic.watch(object(entity), is_watched);
        }
    }

    /// Whether an editor has paused the logic over the live link. See [`logic_is_paused`].
    pub fn is_paused(&self) -> bool {
        self.recorded().is_some_and(|it| it.is_paused())
    }
}

#[cfg(feature = "link")]
impl Logic {
    /// Dials the editor, and again whenever the connection is lost. An export that the editor sends
    /// takes the place of the [`ActiveExport`](crate::ActiveExport)'s asset, in memory only.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn link(&mut self, game_name: &str, address: LinkAddress) -> io::Result<()> {
        self.recorded_mut()?.link(game_name, address)
    }

    /// Hangs up, and dials no more.
    pub fn unlink(&mut self) {
        if let Ok(logic) = self.recorded_mut() {
            logic.unlink();
        }
    }

    /// Where the live link stands.
    pub fn link_state(&self) -> LinkState {
        self.recorded().map_or(LinkState::Off, |it| it.link_state())
    }
}
