//! Problems with their places in files.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;

use gatewright_catalog::file::{Outline, Position};
use gatewright_compiler::Problem;
use gatewright_model::store::Stored;
use gatewright_model::{Asset, Place, is_pack_file};
use serde_json::{Value, json};

use super::output;

pub struct Located {
    pub problem: Problem,
    pub file: PathBuf,
    pub position: Position,
}

impl Located {
    pub fn json(&self) -> Value {
        let Self { problem, file, position } = self;
        json!({
            "severity": problem.severity().name(),
            "code": problem.code.name(),
            "asset": problem.place.asset.name(),
            "file": file.to_string_lossy(),
            "line": position.line,
            "column": position.column,
            "message": problem.full_message(),
        })
    }
}

/// `guard.ron:12:9: error[unknown-kind]: list "Can attack", row 2: …`
impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, file, position: Position { line, column } } = self;
        let (severity, code) = (problem.severity().name(), problem.code.name());
        write!(f, "{}:{line}:{column}: {severity}[{code}]: {problem}", file.display())
    }
}

/// The problems in the order of their lines, those of pack files first.
pub fn locate(problems: Vec<Problem>, stored: &Stored) -> Vec<Located> {
    let mut locator = Locator { stored, outlines: HashMap::new() };
    let mut located: Vec<_> = problems.into_iter().map(|it| locator.locate(it)).collect();
    located.sort_by_cached_key(|it| (it.file == stored.path(), it.file.clone(), it.position));
    located
}

pub fn tell_problems(problems: Vec<Problem>, stored: &Stored) {
    locate(problems, stored).iter().for_each(|problem| output::tell(&problem.to_string()));
}

/// Finds the lines of scenarios and their steps.
pub struct StepLocator<'a>(Outline<'a>);

impl<'a> StepLocator<'a> {
    pub fn new(stored: &'a Stored) -> Self {
        Self(Outline::new(stored.text()))
    }

    pub fn line(&self, scenario: &str, step: Option<usize>) -> usize {
        let whole = Place::from(Asset::Scenario(scenario.to_owned()));
        let place = step.map_or(whole.clone(), |step| whole.then(&["steps", &step.to_string()]));
        self.0.position(&place.file_path()).line
    }
}

struct Locator<'a> {
    stored: &'a Stored,
    outlines: HashMap<PathBuf, Outline<'a>>,
}

impl Locator<'_> {
    fn locate(&mut self, mut problem: Problem) -> Located {
        let stored = self.stored;
        let (file, text, unreadable) = match &problem.place.asset {
            Asset::Pack(entry) if is_pack_file(entry) => {
                let (file, text) = stored.pack_source(entry);
                let error = stored.project().pack_files.get(entry).and_then(|it| it.as_ref().err());
                (file, text.unwrap_or_default(), error)
            }
            _ => (stored.path().to_owned(), stored.text(), None),
        };
        if let Some(error) = unreadable
            && let Some(position) = error.position
        {
            problem.message.clone_from(&error.cause);
            return Located { problem, file, position };
        }
        let outline = self.outlines.entry(file.clone()).or_insert_with(|| Outline::new(text));
        let path = stored.project().file_path(&problem.place);
        let position = match &problem.expression {
            Some((source, fault)) => outline.position_in_string(&path, source, fault.start),
            None => outline.position(&path),
        };
        Located { problem, file, position }
    }
}
