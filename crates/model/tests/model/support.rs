use std::path::{Path, PathBuf};

use gatewright_model::store::{Save, StoreError, Stored};
use gatewright_model::{Document, Project, RowId};

/// A project, as the editor saves it, that refers to everything in every way.
pub const TOWER: &str = include_str!("tower.ron");

#[track_caller]
pub fn project(text: &str) -> Project {
    Project::from_ron(text).expect("the project reads")
}

pub fn tower() -> Document {
    Document::new(project(TOWER))
}

pub fn text_of(document: &Document) -> String {
    document.project().to_ron(document.catalog())
}

/// The id of the row with this index at each level of groups.
pub fn row_id(project: &Project, list: &str, path: &[usize]) -> RowId {
    let top = &project.lists[list].rows[path[0]];
    path[1..].iter().fold(top, |group, index| &group.rows[*index]).id
}

/// Sets the variable `Range`, as one edit.
pub fn set_range(document: &mut Document, range: f32) {
    let edited = document.edit("Set range", |project, _| {
        project.variables["Range"].value = range.into();
        Ok(())
    });
    edited.expect("the edit is made");
}

pub fn prepare(document: &Document, path: &Path, before: &Stored) -> Result<Save, StoreError> {
    Save::prepare(document.project(), document.catalog(), path, Some(before))
}

pub fn save(document: &Document, path: &Path, before: &Stored) -> Result<Stored, StoreError> {
    prepare(document, path, before)?.write()
}

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder"));
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a parent")).expect("its folder is made");
        std::fs::write(path, contents).expect("the file is written");
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("the file is read")
    }

    #[track_caller]
    pub fn open(&self, name: &str) -> (Document, Stored) {
        let stored = Stored::open(&self.path(name)).expect("the project opens");
        (Document::new(stored.project().clone()), stored)
    }

    pub fn file_count(&self) -> usize {
        std::fs::read_dir(self.0.path()).expect("the folder is read").count()
    }
}
