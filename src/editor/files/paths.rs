//! Getting a path from the user, and checking it before anything is written there.

use std::path::{Path, PathBuf};

use gatewright_model::store::{Overwrite, StoreError, Stored, UserFile, check_outputs};

use super::exports::ADVICE;
use super::exports::recorded_delivery;
use super::{FileRequest, Intent, Output, file_name, recordings};
use crate::editor::Editor;
use crate::editor::modals::{Modal, PathQuestion};
use crate::editor::widgets::Status;

/// What a path is wanted for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    Import,
    /// With what to do once the project is saved.
    SaveAs(Option<Intent>),
    /// [`Self::SaveAs`] when the project's own file is not to be written.
    SaveCopy(Option<Intent>),
    /// The first export, whose path the project records.
    Export,
    ExportCopy,
    /// A path for the project to record. Nothing is written yet.
    Output(Output),
    NewPack,
    AddPack,
    OpenRecording,
    SaveRecording,
}

/// Whether the user has agreed to replace the file at a chosen path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    NotAsked,
    /// In the system's dialog, which does not say what the file holds.
    InFileDialog,
    Given,
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a project",
            Self::Import => "Import a Unity Animator Controller",
            Self::SaveAs(_) => "Save the project",
            Self::SaveCopy(_) => "Save a copy",
            Self::Export => "Export for the game",
            Self::ExportCopy => "Export a copy",
            Self::Output(Output::Export) => "Where the export goes",
            Self::Output(Output::Rust) => "Where the Rust names go",
            Self::Output(Output::CSharp) => "Where the C# names go",
            Self::NewPack => "New pack file",
            Self::AddPack => "Use a pack file",
            Self::OpenRecording => "Open a recording",
            Self::SaveRecording => "Save the recording",
        }
    }

    pub fn writes(&self) -> bool {
        !matches!(self, Self::Open | Self::Import | Self::AddPack | Self::OpenRecording)
    }

    fn saves(&self) -> bool {
        matches!(self, Self::SaveAs(_) | Self::SaveCopy(_))
    }

    fn is_for_export(&self) -> bool {
        matches!(self, Self::Export | Self::ExportCopy | Self::Output(Output::Export))
    }

    fn filter(&self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Import => ("Animator Controller", &[gatewright_unity::EXTENSION]),
            Self::OpenRecording | Self::SaveRecording => ("Recording", &[recordings::EXTENSION]),
            Self::Output(Output::Rust) => ("Rust", &["rs"]),
            Self::Output(Output::CSharp) => ("C#", &["cs"]),
            // Unity loads only some extensions as a TextAsset.
            _ if self.is_for_export() => ("Export", &["ron", "txt", "bytes"]),
            _ => ("RON", &["ron"]),
        }
    }

    /// Adds the usual extension where it is missing. An export may have any, as the game decides.
    fn complete(&self, path: &Path) -> PathBuf {
        let usual = self.filter().1[0];
        let has_one = (path.extension())
            .is_some_and(|extension| self.is_for_export() || extension.eq_ignore_ascii_case(usual));
        if has_one || !self.writes() || path.is_dir() {
            path.to_owned()
        } else {
            path.with_added_extension(usual)
        }
    }

    /// Whether to ask before `path` is written.
    fn needs_question(&self, path: &Path, consent: Consent) -> bool {
        if !self.writes() || matches!(self, Self::Output(_)) {
            return false;
        }
        match (consent, UserFile::at(path)) {
            (Consent::Given, _) => false,
            (Consent::NotAsked, None) => !self.is_for_export() && path.exists(),
            (Consent::NotAsked, Some(_)) => true,
            (Consent::InFileDialog, None | Some(UserFile::Other)) => false,
            // Saving over a project is what the system's question is taken to mean.
            (Consent::InFileDialog, Some(file)) => !(self.saves() && file == UserFile::Project),
        }
    }
}

impl Editor {
    /// [`Self::ask_for_path`] for a path that the project holds, and finds from its own folder.
    pub(in crate::editor) fn ask_for_entry(&mut self, purpose: Purpose) {
        match &mut self.session {
            Some(session) if session.doc.files.stored().is_none() => {
                let advice = "save the project first: it finds other files from its own folder";
                session.doc.tell(Status::Warning, advice);
            }
            _ => self.ask_for_path(purpose),
        }
    }

    pub(in crate::editor) fn ask_for_path(&mut self, purpose: Purpose) {
        let (folder, file_name) = match self.earlier_path(&purpose) {
            Some(path) => (path.parent().map(Path::to_owned), file_name(&path)),
            None => (self.nearest_folder(), self.usual_name(&purpose)),
        };
        let request = FileRequest {
            title: purpose.title(),
            is_new: purpose.writes(),
            filter: purpose.filter(),
            folder: folder.unwrap_or_default(),
            file_name,
        };
        self.modal = Some(Modal::Path(Box::new(PathQuestion::new(purpose, request))));
    }

    /// The path to offer if the project or its export has one already. A copy goes beside it.
    fn earlier_path(&self, purpose: &Purpose) -> Option<PathBuf> {
        let session = self.session.as_ref()?;
        let recorded = recorded_delivery(&session.doc).and_then(|it| it.ok()?.export);
        match purpose {
            Purpose::SaveCopy(_) => copy_of(session.doc.files.stored()?.path()),
            Purpose::ExportCopy
                if session.last_export.is_none() || session.last_export == recorded =>
            {
                copy_of(&recorded?)
            }
            Purpose::Export | Purpose::ExportCopy => session.last_export.clone(),
            Purpose::Output(Output::Export) => recorded,
            _ => None,
        }
    }

    fn nearest_folder(&self) -> Option<PathBuf> {
        let stored = self.doc().and_then(|doc| doc.files.stored());
        let near =
            stored.map(Stored::path).or(self.preferences.recent.first().map(PathBuf::as_path));
        near.and_then(Path::parent).map(Path::to_owned).or_else(|| std::env::current_dir().ok())
    }

    fn usual_name(&self, purpose: &Purpose) -> String {
        let title = self.doc().map(|doc| doc.title().replace(['/', '\\'], "-"));
        let title = title.unwrap_or_default();
        let stem = title.strip_suffix(".ron").unwrap_or(&title);
        match purpose {
            Purpose::SaveAs(_) | Purpose::SaveCopy(_) => format!("{stem}.ron"),
            Purpose::Export | Purpose::ExportCopy | Purpose::Output(Output::Export) => {
                format!("{stem}.export.ron")
            }
            Purpose::Output(Output::Rust) => "names.rs".to_owned(),
            Purpose::Output(Output::CSharp) => "LogicNames.cs".to_owned(),
            Purpose::NewPack => "studio.pack.ron".to_owned(),
            Purpose::SaveRecording => format!("{stem}.{}", recordings::EXTENSION),
            Purpose::Open | Purpose::Import | Purpose::AddPack | Purpose::OpenRecording => {
                String::new()
            }
        }
    }

    pub(in crate::editor) fn take_path(
        &mut self,
        purpose: Purpose,
        chosen: &Path,
        consent: Consent,
    ) {
        let path = purpose.complete(chosen);
        let consent = if path == chosen { consent } else { Consent::NotAsked };
        if let Err(error) = self.check_path(&purpose, &path) {
            return self.fail("Choose another name", &error);
        }
        if purpose.needs_question(&path, consent) {
            self.modal = Some(Modal::Overwrite(purpose, UserFile::at(&path), path));
            return;
        }
        let overwrite =
            if consent == Consent::NotAsked { Overwrite::OutputsOnly } else { Overwrite::Forced };
        match purpose {
            Purpose::Open => self.open_file(&path),
            Purpose::Import => self.import_file(&path),
            Purpose::SaveAs(then) | Purpose::SaveCopy(then) => self.save_at(&path, then),
            Purpose::Export => self.export_and_record(&path, overwrite),
            Purpose::ExportCopy => self.export_to(&path, overwrite, |_, _| {}),
            Purpose::Output(output) => self.record_output(output, &path),
            Purpose::NewPack => self.create_pack(&path),
            Purpose::AddPack => self.add_pack(&path),
            Purpose::OpenRecording => self.open_recording(&path),
            Purpose::SaveRecording => self.save_recording(&path),
        }
    }

    /// Refuses a path that no answer of the user's would make right.
    fn check_path(&self, purpose: &Purpose, path: &Path) -> Result<(), StoreError> {
        if !purpose.writes() || purpose.saves() {
            return Ok(());
        }
        let stored = self.doc().and_then(|doc| doc.files.stored());
        let inputs = stored.map(Stored::files).unwrap_or_default();
        // A path that is only recorded is written later, with nobody there to ask.
        let is_recorded = matches!(purpose, Purpose::Output(_));
        let overwrite = if is_recorded { Overwrite::OutputsOnly } else { Overwrite::Forced };
        check_outputs(&[path], &inputs, overwrite).map_err(|error| error.with_advice(ADVICE))
    }
}

/// The first of `guard copy.ron`, `guard copy 2.ron`… that is free.
fn copy_of(path: &Path) -> Option<PathBuf> {
    let name = file_name(path);
    // An engine may go by all of `.export.ron`.
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    let numbers = std::iter::once(String::new()).chain((2..).map(|number| format!(" {number}")));
    numbers
        .map(|number| path.with_file_name(format!("{stem} copy{number}{extensions}")))
        .find(|copy| !copy.exists())
}
