use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gatewright_catalog::file::FileError;

use super::StoreError;

/// Replaces a file in one step, so that a reader, a crash or a full disk finds all of the old
/// contents or all of the new. A symbolic link and the file's permissions are kept.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    replace(path, bytes).map_err(|error| {
        // tempfile's own message goes on to name the temporary file, which tells a user nothing.
        let cause = error.to_string();
        let cause = cause.split(" at path ").next().unwrap_or_default();
        StoreError::new(path, FileError::whole(format!("cannot write the file: {cause}")))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or device cannot be replaced, and a folder refuses with the right words.
        Some(metadata) if !metadata.is_file() => return fs::write(path, bytes),
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let path = behind_links(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    // Opened like any new file, so that it gets the user's usual permissions.
    let mut temporary = tempfile::Builder::new()
        .prefix(".gatewright-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    // Makes the new name durable where folders can be synced. The file is whole either way.
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// Where a path leads. Unlike `canonicalize`, this follows a link to a file that is not there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(destination) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(destination);
    }
    Err(io::Error::other("its symbolic links lead in a circle"))
}
