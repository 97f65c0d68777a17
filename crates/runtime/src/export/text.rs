//! An export as RON text.

use serde::Deserialize;

use super::{Export, VERSION, layout};
use crate::LoadError;

/// Room for the deepest groups around the deepest test; ron spends several levels on each.
const RECURSION_LIMIT: usize = 448;

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(RECURSION_LIMIT)
}

impl Export {
    /// Reads an export.
    ///
    /// # Errors
    /// If the text is not an export, or has another format version.
    pub fn from_ron(text: &str) -> Result<Self, LoadError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let export = options().from_str::<Self>(text);
        // A newer export may fail to parse, and its version is then the better explanation.
        let version = export.as_ref().map_or_else(|_| stated_version(text), |it| Some(it.version));
        if let Some(version) = version.filter(|version| *version != VERSION) {
            return Err(LoadError::Version(version));
        }
        export.map_err(|error| LoadError::Syntax {
            line: error.span.start.line,
            column: error.span.start.col,
            cause: error.code.to_string(),
        })
    }

    /// Writes the export, as the same bytes on every platform.
    ///
    /// # Errors
    /// If it nests too deeply to be read back.
    pub fn to_ron(&self) -> Result<String, LoadError> {
        layout::export(self)
            .map_err(|cause| LoadError::Invalid { place: "the export".to_owned(), cause })
    }
}

fn stated_version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Export {
        version: u32,
    }
    options().from_str::<Export>(text).ok().map(|export| export.version)
}
