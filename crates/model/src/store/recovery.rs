//! The files that keep unsaved work through a crash.
//!
//! Each has a lock file beside it, which its editor holds. The system lets go of the lock however
//! that editor ends, so a recovery file whose lock is free has been abandoned.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gatewright_catalog::file::FileError;

use super::atomic::failure;
use super::{StoreError, Unsaved, write_atomically};

const EXTENSION: &str = "recovery";

/// A recovery file that no other editor can claim. Dropping this leaves the file for the next.
#[derive(Debug)]
pub struct RecoveryFile {
    path: PathBuf,
    lock: File,
}

impl RecoveryFile {
    /// Claims a fresh name in `folder`, which it makes if need be.
    pub fn create(folder: &Path) -> Result<Self, StoreError> {
        let name = format!("{}-{:016x}.{EXTENSION}", std::process::id(), fastrand::u64(..));
        let path = folder.join(name);
        make_private_folder(folder).and_then(|()| Self::claim(&path)).map_err(failure(&path))
    }

    /// Claims the files in `folder` whose editors have ended, the newest first.
    pub fn abandoned(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
        let mut files: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|it| it == EXTENSION))
            .filter_map(|path| Self::claim(&path).ok())
            // Its editor may have saved and let go just now.
            .filter(|file| file.path.is_file())
            .collect();
        files.sort_by_cached_key(|file| Reverse(file.written_at()));
        files
    }

    fn claim(path: &Path) -> io::Result<Self> {
        let lock = File::create(lock_path(path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // On a disk without locks, offering work twice is better than keeping none.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.to_owned(), lock }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn written_at(&self) -> Option<SystemTime> {
        self.path.metadata().ok()?.modified().ok()
    }

    pub fn write(&self, work: &Unsaved) -> Result<(), StoreError> {
        let text = work.to_ron().map_err(|error| StoreError::new(&self.path, error))?;
        write_atomically(&self.path, text.as_bytes())
    }

    /// It holds a project twice over, so the limit on a file's size does not apply.
    pub fn read(&self) -> Result<Unsaved, StoreError> {
        let text = fs::read_to_string(&self.path).map_err(FileError::whole);
        text.and_then(|it| Unsaved::from_ron(&it)).map_err(|it| StoreError::new(&self.path, it))
    }

    pub fn discard(self) {
        fs::remove_file(&self.path).ok();
    }
}

impl Drop for RecoveryFile {
    fn drop(&mut self) {
        // Closing alone would leave it locked while a program that is being started shares it.
        self.lock.unlock().ok();
        if !self.path.exists() {
            fs::remove_file(lock_path(&self.path)).ok();
        }
    }
}

fn lock_path(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

/// The project may be closed to other users, so its copy is too.
fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
