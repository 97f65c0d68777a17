//! Opening, importing, saving and exporting, with the questions that come on the way.

mod dialogs;
mod packs;
mod paths;

use std::path::{Path, PathBuf};

pub use dialogs::{FileDialogs, FileRequest, SystemDialogs, choose_in_background};
use gatewright_model::Project;
use gatewright_model::store::{Save, StoreError, Stored, write_atomically};
pub use paths::Purpose;

use super::Editor;
use super::dock::Pane;
use super::examples::Example;
use super::modals::Modal;
use super::session::Session;
use super::widgets::{Status, counted};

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
    Close,
    Quit,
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

    /// Saves the project, and goes on with `then` if that works.
    pub(super) fn save(&mut self, then: Option<Intent>) {
        let Some(stored) = self.session.as_ref().and_then(|session| session.stored.as_ref()) else {
            return self.ask_for_path(Purpose::SaveAs(then));
        };
        let path = stored.path().to_owned();
        if stored.has_changed_on_disk() {
            self.modal = Some(Modal::ChangedOnDisk(path, then));
        } else {
            self.save_at(&path, then);
        }
    }

    pub(super) fn save_at(&mut self, path: &Path, then: Option<Intent>) {
        let Some(session) = &self.session else { return };
        match Save::prepare(&session.project(), &session.catalog(), path, session.stored.as_ref()) {
            Ok(save) if save.lost_comments().is_empty() => self.write(save, then),
            Ok(save) => self.modal = Some(Modal::DropComments(Box::new(save), then)),
            Err(error) => self.fail("Cannot save the project", &error),
        }
    }

    pub(super) fn write(&mut self, save: Save, then: Option<Intent>) {
        match (save.write(), &mut self.session) {
            (Ok(stored), Some(session)) => {
                self.preferences.remember(stored.path());
                session.mark_saved(stored);
                session.tell(Status::Info, format!("saved {}", session.title()));
                then.into_iter().for_each(|intent| self.carry_out(intent));
            }
            (Err(error), _) => self.fail("Cannot save the project", &error),
            (Ok(_), None) => {}
        }
    }

    /// Asks where to export, unless errors stand in the way.
    pub(super) fn export(&mut self) {
        if self.export_text().is_some() {
            self.ask_for_path(Purpose::Export);
        }
    }

    fn export_text(&mut self) -> Option<String> {
        let errors = match self.session.as_ref()?.compiled().export_text() {
            Ok(text) => return Some(text),
            Err(errors) => errors,
        };
        self.session
            .as_mut()?
            .tell(Status::Error, format!("not exported: {}", counted(errors.len(), "error")));
        self.preferences.dock.reveal(Pane::Problems);
        self.modal = Some(Modal::ExportRefused(errors));
        None
    }

    fn export_to(&mut self, path: &Path) {
        let Some(text) = self.export_text() else { return };
        match (write_atomically(path, text.as_bytes()), &mut self.session) {
            (Ok(()), Some(session)) => {
                session.last_export = Some(path.to_owned());
                session.tell(Status::Info, format!("exported {}", path.display()));
            }
            (Err(error), _) => self.fail("Cannot export", &error),
            (Ok(()), None) => {}
        }
    }
}
