//! Adding pack files to the project.

use std::path::{Component, Path};
use std::sync::Arc;

use gatewright_catalog::Pack;
use gatewright_catalog::file::FileError;
use gatewright_model::store::{StoreError, read_pack, write_atomically};

use super::Purpose;
use crate::editor::Editor;
use crate::editor::widgets::Status;

const FAILURE: &str = "Cannot use the pack";

impl Editor {
    pub(in crate::editor) fn ask_for_pack(&mut self, purpose: Purpose) {
        match &mut self.session {
            Some(session) if session.stored.is_none() => {
                session.tell(
                    Status::Warning,
                    "save the project first: it finds its pack files from its own folder",
                );
            }
            _ => self.ask_for_path(purpose),
        }
    }

    pub(super) fn create_pack(&mut self, path: &Path) {
        let mut pack = Pack::default();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        pack.name = file_name.split('.').next().unwrap_or_default().to_owned();
        let is_taken = |editor: &Self| {
            editor.project().is_some_and(|it| it.own_packs().any(|(_, name, _)| name == pack.name))
        };
        if pack.name.is_empty()
            || is_taken(self)
            || gatewright_catalog::builtin_packs().iter().any(|it| it.name == pack.name)
        {
            let cause = "a pack takes its name from its file, and this name is empty or taken";
            return self.fail(FAILURE, &StoreError::new(path, FileError::whole(cause)));
        }
        match write_atomically(path, pack.to_ron().as_bytes()) {
            Ok(()) => self.use_pack(path, Arc::new(pack)),
            Err(error) => self.fail(FAILURE, &error),
        }
    }

    pub(super) fn add_pack(&mut self, path: &Path) {
        match read_pack(path) {
            Ok(pack) => self.use_pack(path, pack),
            Err(error) => self.fail(FAILURE, &StoreError::new(path, error)),
        }
    }

    fn use_pack(&mut self, path: &Path, pack: Arc<Pack>) {
        let Some(session) = &mut self.session else { return };
        let Some(stored) = &session.stored else { return };
        let entry = relative_entry(stored.path().parent().unwrap_or(Path::new("")), path);
        session.edit("Use pack file", |project, _| project.use_pack_file(&entry, Ok(pack)));
        session.show_pack(Some(&entry));
    }
}

/// The way from a folder to a file, with forward slashes so that it holds on every system.
fn relative_entry(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into_owned();
    }
    let ups = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Vec<_> = ups
        .chain(file.components().skip(shared))
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    let entry = parts.join("/");
    // Without a dot or a slash it would read as the name of a built-in pack.
    if gatewright_model::is_pack_file(&entry) { entry } else { format!("./{entry}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_lead_from_the_project_folder() {
        let entry = |file| relative_entry(Path::new("/game/logic"), Path::new(file));
        assert_eq!(entry("/game/logic/studio.ron"), "studio.ron");
        assert_eq!(entry("/game/packs/studio.ron"), "../packs/studio.ron");
        assert_eq!(entry("/game/logic/studio"), "./studio");
    }
}
