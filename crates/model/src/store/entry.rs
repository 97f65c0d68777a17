//! The paths that a project holds, which lead from its own folder.

use std::path::{Component, Path, PathBuf};

/// An entry that was written on Windows leads to the same file elsewhere.
pub(super) fn entry_path(project_path: &Path, entry: &str) -> PathBuf {
    project_path.parent().unwrap_or(Path::new("")).join(entry.replace('\\', "/"))
}

/// The way from a folder to a file, with forward slashes so that it holds on every system.
pub(super) fn relative_entry(folder: &Path, file: &Path) -> String {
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
    if crate::is_pack_file(&entry) { entry } else { format!("./{entry}") }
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
