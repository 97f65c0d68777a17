//! Merging two versions of a project or pack file.

use std::path::Path;

use gatewright_catalog::Pack;
use gatewright_catalog::file::{self, FileError};

use super::{StoreError, TextFile};
use crate::Project;

#[derive(Debug)]
pub enum Merged {
    Cleanly,
    /// The first conflict marker, or whatever else keeps the result from opening.
    WithFault(FileError),
}

/// Replaces `ours` with both its own changes since `base` and those of `theirs`.
pub fn merge_files(base: &Path, ours: &Path, theirs: &Path) -> Result<Merged, StoreError> {
    let read = |path| TextFile::read(path).map_err(|error| StoreError::new(path, error));
    let (base, ours, theirs) = (read(base)?, read(ours)?, read(theirs)?);
    let (text, marker) = match file::merge(base.text(), ours.text(), theirs.text()) {
        Ok(text) => (text, None),
        Err(text) => {
            let offset = text.find("<<<<<<<").unwrap_or_default();
            let marker = FileError::at(&text, offset, "both sides have changed this");
            (text, Some(marker))
        }
    };
    let refusal =
        |text: &str| Project::from_ron(text).err().filter(|_| Pack::from_ron(text).is_err());
    // The driver may be set for RON files of other kinds too, which are none the worse for it.
    let fault = marker.or_else(|| refusal(&text).filter(|_| refusal(ours.text()).is_none()));
    TextFile::write_all(&[&ours.with_text(ours.path(), text)])?;
    Ok(fault.map_or(Merged::Cleanly, Merged::WithFault))
}
