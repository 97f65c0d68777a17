//! Opening, importing, saving and exporting, with the questions that come on the way.

mod autosave;
mod dialogs;
mod exports;
mod packs;
mod paths;
mod recovery;
mod reload;
mod watch;

use std::path::{Path, PathBuf};

pub use autosave::Autosave;
pub use dialogs::{FileDialogs, FileRequest, SystemDialogs, choose_in_background};
pub use exports::Output;
use gatewright_model::Project;
use gatewright_model::store::{Save, StoreError, Stored};
pub use paths::Purpose;
pub use recovery::Offer;
pub use watch::DiskWatch;

use super::Editor;
use super::examples::Example;
use super::modals::Modal;
use super::session::Session;
use super::widgets::Status;

/// The pack that a new project starts with, beside `core`.
const STARTING_PACK: &str = "creatures";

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
        if self.session.as_ref().is_some_and(|session| session.document().has_unsaved_changes()) {
            self.modal = Some(Modal::Unsaved(intent));
        } else {
            self.carry_out(intent);
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => {
                let mut project = Project::default();
                project.use_builtin_pack(STARTING_PACK);
                self.session = Some(Session::new(project, None));
            }
            Intent::ChooseFile => self.ask_for_path(Purpose::Open),
            Intent::ChooseImport => self.ask_for_path(Purpose::Import),
            Intent::OpenFile(path) => self.open_file(&path),
            Intent::OpenExample(example) => match Project::from_ron(example.text) {
                Ok(project) => self.session = Some(Session::new(project, None)),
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
        }
        match Stored::open(&path) {
            Ok(stored) => {
                self.preferences.remember(&path);
                self.session = Some(Session::new(stored.project().clone(), Some(stored)));
            }
            Err(error) => self.fail("Cannot open the project", &error),
        }
    }

    fn import_file(&mut self, path: &Path) {
        match gatewright_unity::import(path) {
            Ok(import) => {
                let session = self.session.insert(Session::new(import.project, None));
                session.import_report = Some(import.report.into());
                self.modal = Some(Modal::ImportReport);
            }
            Err(error) => self.fail("Cannot import the controller", &StoreError::new(path, error)),
        }
    }

    fn fail(&mut self, title: &'static str, error: &StoreError) {
        self.session
            .iter_mut()
            .for_each(|session| session.console.note(Status::Error, &error.to_string()));
        self.modal = Some(Modal::FileError(title, error.clone()));
    }

    fn fail_to_save(&mut self, error: StoreError) {
        self.session.iter_mut().for_each(|it| it.console.note(Status::Error, &error.to_string()));
        self.modal = Some(Modal::SaveFailed(error));
    }

    /// Saves the project, and goes on with `then` if that works.
    pub(super) fn save(&mut self, then: Option<Intent>) {
        let Some(stored) = self.session.as_ref().and_then(|session| session.stored.as_ref()) else {
            return self.ask_for_path(Purpose::SaveAs(then));
        };
        let path = stored.path().to_owned();
        self.save_at(&path, then);
    }

    fn save_at(&mut self, path: &Path, then: Option<Intent>) {
        let Some(session) = &self.session else { return };
        let files = session.stored.as_ref().map(|it| it.conflicts(&session.project(), path));
        match files.filter(|files| !files.is_empty()) {
            Some(files) => {
                self.modal = Some(Modal::Conflict(Conflict { files, path: path.to_owned(), then }))
            }
            None => self.save_over_changes(path, then),
        }
    }

    pub(super) fn save_over_changes(&mut self, path: &Path, then: Option<Intent>) {
        let Some(session) = &self.session else { return };
        let project = session.project();
        let before = session.stored.as_ref().map(|stored| stored.overruling(&project, path));
        match Save::prepare(&project, &session.catalog(), path, before.as_ref()) {
            Ok(save) if save.lost_comments().is_empty() => self.write(save, then),
            Ok(save) => self.modal = Some(Modal::DropComments(Box::new(save), then)),
            Err(error) => self.fail_to_save(error),
        }
    }

    pub(super) fn write(&mut self, save: Save, then: Option<Intent>) {
        match (save.write(), &mut self.session) {
            (Ok(stored), Some(session)) => {
                self.preferences.remember(stored.path());
                session.mark_saved(stored);
                session.tell(Status::Info, format!("saved {}", session.title()));
                self.export_after_save(then.is_some());
                if let Some(intent) = then.filter(|_| self.modal.is_none()) {
                    self.carry_out(intent);
                }
            }
            (Err(error), _) => self.fail_to_save(error),
            (Ok(_), None) => {}
        }
    }
}

/// The last part of a path, for messages.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
