//! Taking in what has changed on disk.

use std::path::PathBuf;

use gatewright_model::Project;
use gatewright_model::store::Stored;

use super::file_name;
use super::watch::{DiskChange, DiskWatch};
use crate::editor::Editor;
use crate::editor::modals::Modal;
use crate::editor::session::Session;
use crate::editor::widgets::Status;

impl Editor {
    /// Reloads changed files, or asks if that would drop edits. A question or a drag is let finish.
    pub(in crate::editor) fn follow_disk(&mut self, ctx: &egui::Context) {
        let Some(session) = &mut self.session else { return };
        let Some(stored) = &session.stored else { return };
        let watch = session.disk_watch.get_or_insert_with(|| DiskWatch::start(ctx, stored.clone()));
        let is_busy = self.modal.is_some() || ctx.dragged_id().is_some();
        let Some(change) = (!is_busy).then(|| watch.latest()).flatten() else { return };
        match change {
            DiskChange::Gone => {
                let message =
                    format!("{} is gone from the disk; saving writes it again", session.title());
                session.tell(Status::Warning, message);
            }
            DiskChange::Undone => session.tell(Status::Info, "the files on disk are as they were"),
            DiskChange::Unreadable(error) => {
                let message = format!(
                    "{} changed on disk and does not open: {}",
                    session.title(),
                    error.error
                );
                session.tell(Status::Error, message);
            }
            DiskChange::Newer(files, newer) if !session.document().has_unsaved_changes() => {
                session.reload(*newer, &files);
            }
            DiskChange::Newer(files, newer) => {
                match stored.with_newer_packs(&newer, &session.project()) {
                    Some(project) => {
                        session.take_in(&project, *newer, &files);
                        session.mark_unsaved();
                    }
                    None => self.modal = Some(Modal::Reload(files)),
                }
            }
        }
        ctx.request_repaint();
    }

    /// Reloads the project whether or not it has edits, which Undo brings back.
    pub(in crate::editor) fn reload(&mut self) {
        let Some(session) = &mut self.session else { return };
        let Some(stored) = &session.stored else { return };
        let files = [stored.path().to_owned()];
        match stored.reopen() {
            Ok(newer) => session.reload(newer, &files),
            Err(error) => self.fail("Cannot reload the project", &error),
        }
    }
}

impl Session {
    fn reload(&mut self, newer: Stored, files: &[PathBuf]) {
        self.take_in(&newer.project().clone(), newer, files);
    }

    /// As an edit, so that the open tabs and the run carry on.
    fn take_in(&mut self, project: &Project, newer: Stored, files: &[PathBuf]) {
        self.commit();
        let reloaded = self.edit("Reload", |own, _| {
            own.reload(project);
            Ok(())
        });
        if reloaded.is_some() {
            self.mark_saved(newer);
            let names: Vec<_> = files.iter().map(|path| file_name(path)).collect();
            self.tell(Status::Info, format!("reloaded {}", names.join(", ")));
        }
    }
}
