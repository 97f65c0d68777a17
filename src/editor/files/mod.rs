//! Opening, importing, saving and exporting, with the questions that come on the way.

mod autosave;
mod dialogs;
mod exports;
mod packs;
mod paths;
mod recordings;
mod recovery;
mod reload;

use std::path::{Path, PathBuf};

pub use autosave::Autosave;
pub use dialogs::{FileDialogs, FileRequest, SystemDialogs, choose_in_background};
pub use exports::{Output, recorded_delivery};
use gatewright_model::Project;
use gatewright_model::store::{Save, StoreError, Stored};
pub use paths::{Consent, Purpose};
pub use recordings::is_recording;
pub use recovery::Offer;

use super::Editor;
use super::examples::Example;
use super::modals::{Modal, Progress};
use super::widgets::Status;
use crate::editor::session::{Doc, Session};

/// Something that would drop the open project.
#[derive(Clone)]
pub enum Intent {
    New,
    ChooseFile,
    ChooseImport,
    OpenFile(PathBuf),
    OpenExample(&'static Example),
    Recover,
    Close,
    Quit,
}

/// A save at `path` that would replace what another program has written to `files`.
pub struct Conflict {
    pub files: Vec<PathBuf>,
    pub path: PathBuf,
    pub then: Option<Intent>,
}

impl Editor {
    /// Carries out the intent, after asking about unsaved work.
    pub(super) fn leave_project(&mut self, intent: Intent) {
        if self.doc().is_some_and(|doc| doc.history().has_unsaved_changes()) {
            self.modal = Some(Modal::Unsaved(intent));
        } else {
            self.carry_out(intent);
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.session = Some(Session::new(Doc::new(Project::default(), None))),
            Intent::ChooseFile => self.ask_for_path(Purpose::Open),
            Intent::ChooseImport => self.ask_for_path(Purpose::Import),
            Intent::OpenFile(path) => self.open_file(&path),
            Intent::OpenExample(example) => match Project::from_ron(example.text) {
                Ok(project) => self.session = Some(Session::new(Doc::new(project, None))),
                Err(error) => self.fail(
                    "Cannot open the example",
                    &StoreError::new(Path::new(example.name), error),
                ),
            },
            Intent::Recover => self.offer_recovery(),
            Intent::Close => self.session = None,
            Intent::Quit => self.is_quitting = true,
        }
    }

    /// Opens a project, or imports a Unity controller. If the file is refused, the cause is shown
    /// and the open project stays.
    pub fn open_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if gatewright_unity::is_controller(&path) {
            return self.import_file(&path);
        } else if is_recording(&path) {
            return self.open_recording(&path);
        }
        let title = format!("Opening {}", file_name(&path));
        let open = move |progress: &Progress| {
            progress.begin("Reading the file", 0.05)?;
            let stored = Stored::open(&path);
            progress.begin("Compiling", 0.65)?;
            Some(stored.map(|stored| {
                (stored.path().to_owned(), Doc::new(stored.project().clone(), Some(stored)))
            }))
        };
        self.work(title, open, |editor, opened| match opened {
            Ok((path, doc)) => {
                editor.preferences.remember(&path);
                editor.session = Some(Session::new(doc));
            }
            Err(error) => editor.fail("Cannot open the project", &error),
        });
    }

    fn import_file(&mut self, path: &Path) {
        let (title, path) = (format!("Importing {}", file_name(path)), path.to_owned());
        let import = move |progress: &Progress| {
            progress.begin("Reading the controller", 0.05)?;
            let import = gatewright_unity::import(&path).map_err(|it| StoreError::new(&path, it));
            progress.begin("Compiling", 0.75)?;
            Some(import.map(|import| (Doc::new(import.project, None), import.report)))
        };
        self.work(title, import, |editor, imported| match imported {
            Ok((doc, report)) => {
                editor.session.insert(Session::new(doc)).import_report = Some(report.into());
                editor.modal = Some(Modal::ImportReport);
            }
            Err(error) => editor.fail("Cannot import the controller", &error),
        });
    }

    fn fail(&mut self, title: &'static str, error: &StoreError) {
        self.with_session(|session| session.console.note(Status::Error, &error.to_string()));
        self.modal = Some(Modal::FileError(title, error.clone()));
    }

    fn fail_to_save(&mut self, error: StoreError) {
        self.with_session(|it| it.console.note(Status::Error, &error.to_string()));
        self.modal = Some(Modal::SaveFailed(error));
    }

    /// Saves the project, and goes on with `then` if that works.
    pub(super) fn save(&mut self, then: Option<Intent>) {
        let Some(stored) = self.doc().and_then(|doc| doc.files.stored()) else {
            return self.ask_for_path(Purpose::SaveAs(then));
        };
        let path = stored.path().to_owned();
        self.save_at(&path, then);
    }

    fn save_at(&mut self, path: &Path, then: Option<Intent>) {
        let Some(doc) = self.doc() else { return };
        let files = doc.files.stored().map(|it| it.conflicts(&doc.project(), path));
        match files.filter(|files| !files.is_empty()) {
            Some(files) => {
                self.modal = Some(Modal::Conflict(Conflict { files, path: path.to_owned(), then }))
            }
            None => self.save_over_changes(path, then),
        }
    }

    pub(super) fn save_over_changes(&mut self, path: &Path, then: Option<Intent>) {
        let Some(doc) = self.doc() else { return };
        let project = doc.project();
        let before = doc.files.stored().map(|stored| stored.overruling(&project, path));
        let (title, catalog, path) = (saving(path), doc.catalog(), path.to_owned());
        let prepare = move |progress: &Progress| {
            progress.begin("Putting the text together", 0.05)?;
            Some(Save::prepare(&project, &catalog, &path, before.as_ref()))
        };
        self.work(title, prepare, |editor, prepared| match prepared {
            Ok(save) if save.lost_comments().is_empty() => editor.write(save, then),
            Ok(save) => editor.modal = Some(Modal::DropComments(Box::new(save), then)),
            Err(error) => editor.fail_to_save(error),
        });
    }

    pub(super) fn write(&mut self, save: Save, then: Option<Intent>) {
        let title = saving(save.path());
        let write = move |progress: &Progress| {
            progress.commit("Reading it back, and writing the file", 0.5)?;
            Some(save.write())
        };
        self.work(title, write, |editor, written| match (written, &mut editor.session) {
            (Ok(stored), Some(session)) => {
                editor.preferences.remember(stored.path());
                session.doc.mark_saved(stored);
                session.doc.tell(Status::Info, format!("saved {}", session.doc.title()));
                editor.export_after_save(then);
            }
            (Err(error), _) => editor.fail_to_save(error),
            (Ok(_), None) => {}
        });
    }
}

fn saving(path: &Path) -> String {
    format!("Saving {}", file_name(path))
}

/// The last part of a path, for messages.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
