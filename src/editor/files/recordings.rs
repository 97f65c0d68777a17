//! Opening and saving recordings.

use std::path::Path;

use gatewright_catalog::file::FileError;
use gatewright_model::store::{StoreError, write_atomically};

use super::file_name;
use crate::editor::Editor;
use crate::editor::modals::Progress;
use crate::editor::session::{OpenedRecording, Pane};
use crate::editor::widgets::Status;

pub const EXTENSION: &str = "gwrec";

pub fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
}

impl Editor {
    /// Shows a recording with the open project's graphs.
    pub(in crate::editor) fn open_recording(&mut self, path: &Path) {
        const TITLE: &str = "Cannot open the recording";
        if self.session.is_none() {
            let cause = FileError::whole("open its project first, whose graphs it is shown on");
            return self.fail(TITLE, &StoreError::new(path, cause));
        }
        let (name, path) = (file_name(path), path.to_owned());
        let read = move |progress: &Progress| {
            progress.begin("Reading the file", 0.3)?;
            Some(
                OpenedRecording::read(&path)
                    .map_err(|it| StoreError::new(&path, FileError::whole(it))),
            )
        };
        self.work(format!("Opening {name}"), read, |editor, opened| match opened {
            Ok(opened) => editor.with_session(|session| {
                session.control().open_recording(name, opened);
                session.view.reveal(Pane::Timeline);
            }),
            Err(error) => editor.fail(TITLE, &error),
        });
    }

    /// Writes all that the editor has of the game on show.
    pub(super) fn save_recording(&mut self, path: &Path) {
        let Some(game) = self.session.as_ref().and_then(|it| it.playback.game()) else { return };
        let (reel, name, path) = (game.reel.lock().clone(), file_name(path), path.to_owned());
        let write = move |progress: &Progress| {
            progress.commit("Writing the file", 0.5)?;
            let mut bytes = Vec::with_capacity(reel.byte_count());
            let encoded = reel
                .write_to(&mut bytes)
                .map_err(|it| StoreError::new(&path, FileError::whole(it)));
            Some(encoded.and_then(|()| write_atomically(&path, &bytes)))
        };
        self.work(format!("Saving {name}"), write, move |editor, written| match written {
            Ok(()) => editor.tell(Status::Info, format!("saved {name}")),
            Err(error) => editor.fail("Cannot save the recording", &error),
        });
    }
}
