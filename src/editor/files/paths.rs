//! Getting a path from the user, and checking it before anything is written there.

use std::path::{Path, PathBuf};

use gatewright_catalog::file::FileError;
use gatewright_model::store::{StoreError, Stored};

use super::{FileRequest, Intent, Output};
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
    /// The first export, whose path the project records.
    Export,
    ExportCopy,
    /// A path for the project to record. Nothing is written yet.
    Output(Output),
    NewPack,
    AddPack,
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a project",
            Self::Import => "Import a Unity Animator Controller",
            Self::SaveAs(_) => "Save the project",
            Self::Export => "Export for the game",
            Self::ExportCopy => "Export a copy",
            Self::Output(Output::Export) => "Where the export goes",
            Self::Output(Output::Rust) => "Where the Rust names go",
            Self::Output(Output::CSharp) => "Where the C# names go",
            Self::NewPack => "New pack file",
            Self::AddPack => "Use a pack file",
        }
    }

    pub fn writes(&self) -> bool {
        !matches!(self, Self::Open | Self::Import | Self::AddPack)
    }

    fn filter(&self) -> (&'static str, &'static str) {
        match self {
            Self::Import => ("Animator Controller", gatewright_unity::EXTENSION),
            Self::Output(Output::Rust) => ("Rust", "rs"),
            Self::Output(Output::CSharp) => ("C#", "cs"),
            _ => ("RON", "ron"),
        }
    }
}

impl Editor {
    /// [`Self::ask_for_path`] for a path that the project holds, and finds from its own folder.
    pub(in crate::editor) fn ask_for_entry(&mut self, purpose: Purpose) {
        match &mut self.session {
            Some(session) if session.stored.is_none() => {
                let advice = "save the project first: it finds other files from its own folder";
                session.tell(Status::Warning, advice);
            }
            _ => self.ask_for_path(purpose),
        }
    }

    pub(in crate::editor) fn ask_for_path(&mut self, purpose: Purpose) {
        let stored = self.session.as_ref().and_then(|session| session.stored.as_ref());
        let last_export = self
            .session
            .as_ref()
            .and_then(|it| it.last_export.as_deref())
            .filter(|_| matches!(purpose, Purpose::Export | Purpose::ExportCopy));
        let near = last_export.or(stored.map(Stored::path)).or(self
            .preferences
            .recent
            .first()
            .map(PathBuf::as_path));
        let folder = near
            .and_then(Path::parent)
            .map(Path::to_owned)
            .or_else(|| std::env::current_dir().ok());
        let title = self
            .session
            .as_ref()
            .map(|session| session.title().replace(['/', '\\'], "-"))
            .unwrap_or_default();
        let stem = title.strip_suffix(".ron").unwrap_or(&title);
        let file_name = match (&purpose, last_export.and_then(Path::file_name)) {
            (_, Some(name)) => name.to_string_lossy().into_owned(),
            (Purpose::SaveAs(_), _) => format!("{stem}.ron"),
            (Purpose::Export | Purpose::ExportCopy | Purpose::Output(Output::Export), _) => {
                format!("{stem}.export.ron")
            }
            (Purpose::Output(Output::Rust), _) => "names.rs".to_owned(),
            (Purpose::Output(Output::CSharp), _) => "LogicNames.cs".to_owned(),
            (Purpose::NewPack, _) => "studio.pack.ron".to_owned(),
            (Purpose::Open | Purpose::Import | Purpose::AddPack, _) => String::new(),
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

    /// Takes a chosen path. `confirmed` says that the user already agreed to replace that very file.
    pub(in crate::editor) fn take_path(
        &mut self,
        purpose: Purpose,
        chosen: &Path,
        confirmed: bool,
    ) {
        let (_, extension) = purpose.filter();
        let path =
            if purpose.writes() { with_extension(chosen, extension) } else { chosen.to_owned() };
        let writes_now = purpose.writes() && !matches!(purpose, Purpose::Output(_));
        if let Some(cause) = self.reason_to_refuse(&purpose, &path) {
            self.fail("Choose another name", &StoreError::new(&path, FileError::whole(cause)));
        } else if writes_now && path.exists() && !(confirmed && path == chosen) {
            self.modal = Some(Modal::Overwrite(purpose, path));
        } else {
            match purpose {
                Purpose::Open => self.open_file(&path),
                Purpose::Import => self.import_file(&path),
                Purpose::SaveAs(then) => self.save_at(&path, then),
                Purpose::Export => self.export_and_record(&path),
                Purpose::ExportCopy => self.export_to(&path, |_, _| {}),
                Purpose::Output(output) => self.record_output(output, &path),
                Purpose::NewPack => self.create_pack(&path),
                Purpose::AddPack => self.add_pack(&path),
            }
        }
    }

    fn reason_to_refuse(&self, purpose: &Purpose, path: &Path) -> Option<&'static str> {
        let stored = self.session.as_ref()?.stored.as_ref()?;
        let would_replace =
            purpose.writes() && !matches!(purpose, Purpose::SaveAs(_)) && stored.has_file(path);
        would_replace.then_some("this is the project's own file, or one of its pack files")
    }
}

fn with_extension(path: &Path, wanted: &str) -> PathBuf {
    let has_it = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    if has_it || path.is_dir() { path.to_owned() } else { path.with_added_extension(wanted) }
}
