//! An export as RON text.

use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::{Export, VERSION};
use crate::LoadError;

/// Room for the deepest groups around the deepest test; ron spends several levels on each.
const RECURSION_LIMIT: usize = 384;

fn options() -> ron::Options {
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
        let body = options().to_string_pretty(self, PrettyConfig::new().new_line("\n"));
        body.map(|body| format!("Export{body}\n")).map_err(|error| LoadError::Invalid {
            place: "the export".to_owned(),
            cause: error.to_string(),
        })
    }
}

fn stated_version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Export {
        version: u32,
    }
    options().from_str::<Export>(text).ok().map(|export| export.version)
}

fn raw_line(value: &impl Serialize) -> Result<Box<RawValue>, ron::Error> {
    let line = options().to_string_pretty(value, PrettyConfig::new().depth_limit(0))?;
    RawValue::from_boxed_ron(line.into()).map_err(|error| error.code)
}

pub(super) fn one_line<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    raw_line(value).map_err(S::Error::custom)?.serialize(to)
}

pub(super) fn one_per_line<S: Serializer, T: Serialize>(
    values: &[T],
    to: S,
) -> Result<S::Ok, S::Error> {
    let lines: Result<Vec<_>, _> = values.iter().map(raw_line).collect();
    lines.map_err(S::Error::custom)?.serialize(to)
}
