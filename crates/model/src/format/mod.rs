//! A project as RON text.

mod limits;
mod write;

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_catalog::file::{self, FileError, Outline};

pub(crate) use write::{list as list_doc, rows_doc};

use crate::machine::Logic;
use crate::{List, Project};

/// The project format version that this build reads and writes.
pub const FORMAT_VERSION: u32 = 1;

impl Project {
    /// Reads a project file's text. Its pack files are not read.
    pub fn from_ron(text: &str) -> Result<Self, FileError> {
        let project =
            file::parse_versioned(text, "Project", FORMAT_VERSION, |it: &Self| it.version)?;
        project.check_limits().map_err(|(place, cause)| FileError {
            position: Some(Outline::new(text).position(&place.file_path())),
            cause,
        })?;
        Ok(project)
    }

    /// The text of the project's file. Each row is written with every field that applies to it, so
    /// that a later change of a default cannot change the project.
    pub fn to_ron(&self, catalog: &Catalog) -> String {
        let mut project = self.clone();
        let complete = |list: &mut List| list.rows.iter_mut().for_each(|row| row.complete(catalog));
        let mut in_logic = |logic: Logic| {
            if let Logic::List(list) = logic {
                complete(list);
            }
        };
        project.lists.values_mut().map(Arc::make_mut).for_each(complete);
        project.machines.values_mut().for_each(|it| Arc::make_mut(it).visit_logic(&mut in_logic));
        project.sequences.values_mut().for_each(|it| Arc::make_mut(it).visit_logic(&mut in_logic));
        write::project(&project).render()
    }
}
