//! Writes the export and its files of names, for the command line and the editor alike.

use std::fs;
use std::path::{Path, PathBuf};

use gatewright_catalog::Catalog;
use gatewright_catalog::file::FileError;
use gatewright_model::store::{StoreError, Stored, write_together};
use gatewright_model::{ExportSettings, Project};

use crate::constants::{Constants, MARK};
use crate::{Compiled, Problem};

/// The files to write. Any may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Delivery {
    pub export: Option<PathBuf>,
    pub rust: Option<PathBuf>,
    /// Its class is named after the file.
    pub csharp: Option<PathBuf>,
    /// Whether the export may replace a file that is no export. That takes the user's own say, as a
    /// project may come from anywhere. Files of names never replace anything but their like.
    pub replaces_any_file: bool,
}

#[derive(Debug)]
pub enum DeliveryError {
    /// The project's errors.
    Problems(Vec<Problem>),
    File(StoreError),
}

impl From<StoreError> for DeliveryError {
    fn from(error: StoreError) -> Self {
        Self::File(error)
    }
}

/// The texts of a [`Delivery`], ready to be written.
pub struct Parcel<'a>(Vec<Output<'a>>);

struct Output<'a> {
    path: &'a Path,
    text: String,
    /// How the text of a file that may be replaced starts.
    mark: &'static str,
}

impl Delivery {
    /// The files that a project's settings name, from the folder that it is stored in.
    pub fn recorded(settings: &ExportSettings, stored: &Stored) -> Self {
        let path = |entry: &String| (!entry.is_empty()).then(|| stored.path_of(entry));
        let [export, rust, csharp] = [&settings.to, &settings.rust, &settings.csharp].map(path);
        Self { export, rust, csharp, replaces_any_file: false }
    }

    pub fn is_empty(&self) -> bool {
        self.export.is_none() && self.rust.is_none() && self.csharp.is_none()
    }

    /// Writes the files for `compiled`, which is `project`'s, and tells those that changed. The
    /// project may have been edited since it was `stored`.
    ///
    /// Nothing is written if the project has errors or a path is refused. A file that is up to date
    /// is left alone, so that no game reloads or recompiles for nothing.
    pub fn write(
        &self,
        project: &Project,
        stored: &Stored,
        catalog: &Catalog,
        compiled: &Compiled,
    ) -> Result<Vec<PathBuf>, DeliveryError> {
        self.prepare(project, catalog, compiled)?.write(Some(stored))
    }

    /// The long part of [`Self::write`], which touches no file.
    pub fn prepare(
        &self,
        project: &Project,
        catalog: &Catalog,
        compiled: &Compiled,
    ) -> Result<Parcel<'_>, DeliveryError> {
        let (export, text) = compiled.finished_export().map_err(DeliveryError::Problems)?;
        let constants = || Constants::of(project, catalog, &export);
        let rust = (self.rust.as_deref()).map(|path| Output {
            path,
            text: constants().to_rust(),
            mark: MARK,
        });
        let csharp = self.csharp.as_deref().map(|path| {
            let title = path.file_stem().unwrap_or_default().to_string_lossy();
            Output { path, text: constants().to_csharp(&title), mark: MARK }
        });
        let mark = if self.replaces_any_file { "" } else { "Export(" };
        let export = self.export.as_deref().map(|path| Output { path, text, mark });
        Ok(Parcel([export, rust, csharp].into_iter().flatten().collect()))
    }
}

impl Parcel<'_> {
    /// The rest of [`Delivery::write`], also for a project that has never been stored.
    pub fn write(self, stored: Option<&Stored>) -> Result<Vec<PathBuf>, DeliveryError> {
        let (Self(outputs), mut stale) = (&self, Vec::new());
        for (index, output) in outputs.iter().enumerate() {
            output.check_path(stored, &outputs[..index])?;
            stale.extend(output.is_stale()?.then_some(output));
        }
        write_together(stale.iter().map(|it| (it.path, it.text.as_bytes())))?;
        Ok(stale.iter().map(|it| it.path.to_owned()).collect())
    }
}

impl Output<'_> {
    fn refusal(&self, cause: &str) -> StoreError {
        StoreError::new(self.path, FileError::whole(cause))
    }

    fn check_path(&self, stored: Option<&Stored>, earlier: &[Self]) -> Result<(), StoreError> {
        if stored.is_some_and(|it| it.has_file(self.path)) {
            let cause = "this is the project or one of its pack files; export to another file";
            return Err(self.refusal(cause));
        }
        let Some(own) = real_path(self.path) else {
            return Err(self.refusal("cannot write the file: its folder does not exist"));
        };
        if earlier.iter().any(|other| real_path(other.path).as_ref() == Some(&own)) {
            return Err(self.refusal("this is given for two outputs; each needs a file of its own"));
        }
        Ok(())
    }

    /// Whether the file has to be written, or an error if it is not ours to replace.
    fn is_stale(&self) -> Result<bool, StoreError> {
        let old = self.path.is_file().then(|| fs::read(self.path).ok()).flatten();
        // Git and editors may have added a byte order mark or carriage returns.
        let old = old.map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
        let old = old.as_deref().map(|text| text.trim_start_matches('\u{feff}'));
        let is_ours = |text: &str| text.is_empty() || text.starts_with(self.mark);
        if self.mark.is_empty() || !self.path.exists() || old.is_some_and(is_ours) {
            return Ok(old != Some(&self.text));
        }
        Err(self.refusal("something that Gatewright did not write is there; move it away first"))
    }
}

/// Like `canonicalize`, also for a file that is not there yet in a folder that is.
fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    })
}
