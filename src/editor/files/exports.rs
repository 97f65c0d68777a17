//! Writing the export and its files of names, on request and with each save.

use std::path::{Path, PathBuf};

use gatewright_compiler::{Delivery, DeliveryError};
use gatewright_model::ExportSettings;
use gatewright_model::store::write_atomically;

use super::{Purpose, file_name};
use crate::editor::Editor;
use crate::editor::dock::Pane;
use crate::editor::modals::Modal;
use crate::editor::session::Session;
use crate::editor::widgets::{Status, counted};

/// One of the files that a project exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Export,
    Rust,
    CSharp,
}

impl Output {
    pub const ALL: [Self; 3] = [Self::Export, Self::Rust, Self::CSharp];

    pub fn label(self) -> &'static str {
        match self {
            Self::Export => "Export file",
            Self::Rust => "Rust names",
            Self::CSharp => "C# names",
        }
    }

    /// The path that the settings have for it.
    pub fn entry(self, settings: &mut ExportSettings) -> &mut String {
        match self {
            Self::Export => &mut settings.to,
            Self::Rust => &mut settings.rust,
            Self::CSharp => &mut settings.csharp,
        }
    }
}

/// The files that were written, as they were out of date.
type Outcome = Result<Vec<PathBuf>, DeliveryError>;

impl Session {
    /// The files that the project records. One that was never saved has no folder to find them from.
    pub fn recorded_delivery(&self) -> Option<Delivery> {
        let delivery = Delivery::recorded(&self.project().export, self.stored.as_ref()?);
        (!delivery.is_empty()).then_some(delivery)
    }

    pub fn set_output(&mut self, output: Output, entry: String) {
        let set = |settings: &mut ExportSettings| *output.entry(settings) = entry;
        self.set("Set export path", |project| Ok(&mut project.export), set);
    }

    fn deliver(&self, delivery: &Delivery) -> Outcome {
        if let Some(stored) = &self.stored {
            return delivery.write(&self.project(), stored, &self.catalog(), &self.compiled());
        }
        let text = self.compiled().export_text().map_err(DeliveryError::Problems)?;
        delivery.export.iter().try_for_each(|path| write_atomically(path, text.as_bytes()))?;
        Ok(delivery.export.iter().cloned().collect())
    }
}

impl Editor {
    /// Writes the files that the project records, or else asks where to export and records that.
    pub(in crate::editor) fn export(&mut self) {
        match self.session.as_ref().and_then(Session::recorded_delivery) {
            Some(delivery) => _ = self.deliver(&delivery),
            None => self.ask_where_to_export(Purpose::Export),
        }
    }

    /// Errors are told before a path is asked for in vain.
    pub(in crate::editor) fn ask_where_to_export(&mut self, purpose: Purpose) {
        match self.session.as_ref().and_then(|it| it.compiled().export_text().err()) {
            Some(errors) => self.refuse_export(DeliveryError::Problems(errors)),
            None => self.ask_for_path(purpose),
        }
    }

    /// Answers whether it worked.
    pub(super) fn export_to(&mut self, path: &Path) -> bool {
        let export = Some(path.to_owned());
        let is_done =
            self.deliver(&Delivery { export, replaces_any_file: true, ..Delivery::default() });
        if let Some(session) = self.session.as_mut().filter(|_| is_done) {
            session.last_export = Some(path.to_owned());
        }
        is_done
    }

    pub(super) fn export_and_record(&mut self, path: &Path) {
        if self.export_to(path) {
            // An edit clears the word that the export is done.
            let notice = self.session.as_mut().and_then(|session| session.notice.take());
            self.record_output(Output::Export, path);
            self.session.iter_mut().for_each(|session| session.notice.clone_from(&notice));
        }
    }

    pub(super) fn record_output(&mut self, output: Output, path: &Path) {
        let Some(session) = &mut self.session else { return };
        if let Some(entry) = session.stored.as_ref().map(|stored| stored.entry_for(path)) {
            session.set_output(output, entry);
        }
    }

    /// Answers whether it worked.
    fn deliver(&mut self, delivery: &Delivery) -> bool {
        let Some(session) = &mut self.session else { return false };
        let outcome = session.deliver(delivery);
        let told = outcome.map(|written| session.tell(Status::Info, in_words(&written)));
        told.map_err(|error| self.refuse_export(error)).is_ok()
    }

    fn refuse_export(&mut self, error: DeliveryError) {
        match error {
            DeliveryError::File(error) => self.fail("Cannot export", &error),
            DeliveryError::Problems(errors) => {
                let message = format!("not exported: {}", counted(errors.len(), "error"));
                self.session.iter_mut().for_each(|session| session.tell(Status::Error, &message));
                self.preferences.dock.reveal(Pane::Problems);
                self.modal = Some(Modal::ExportRefused(errors));
            }
        }
    }

    /// Exports a project that was just saved, if it asks for that. Errors in it raise no question,
    /// as saving half-finished work is routine, unless the project is about to go out of sight.
    pub(super) fn export_after_save(&mut self, is_leaving: bool) {
        let Some(session) = &mut self.session else { return };
        let delivery = session.recorded_delivery().filter(|_| session.project().export.on_save);
        match delivery.map(|delivery| session.deliver(&delivery)) {
            None => {}
            Some(Ok(written)) => {
                session.tell(Status::Info, format!("saved; {}", in_words(&written)))
            }
            Some(Err(DeliveryError::File(error))) => self.fail("Saved, but not exported", &error),
            Some(Err(DeliveryError::Problems(errors))) => {
                let count = counted(errors.len(), "error");
                let message = format!("saved, but not exported: {count}. The old export stays.");
                session.tell(Status::Warning, message);
                self.modal = is_leaving.then_some(Modal::ExportRefused(errors));
            }
        }
    }
}

fn in_words(written: &[PathBuf]) -> String {
    let names: Vec<_> = written.iter().map(|path| file_name(path)).collect();
    if names.is_empty() {
        "the export is up to date".to_owned()
    } else {
        format!("exported {}", names.join(", "))
    }
}
