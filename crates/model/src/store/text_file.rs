use std::path::{Path, PathBuf};
use std::sync::Arc;

use gatewright_catalog::file::{self, FileError, Position};

use super::{StoreError, write_atomically};

/// A file's bytes, and its text with plain line breaks.
#[derive(Clone, Debug)]
pub(super) struct TextFile {
    path: PathBuf,
    bytes: Arc<[u8]>,
    text: Arc<str>,
    line_break: &'static str,
}

impl TextFile {
    pub fn new(path: &Path, text: &str) -> Self {
        Self {
            path: path.to_owned(),
            bytes: text.as_bytes().into(),
            text: text.into(),
            line_break: "\n",
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = file::read_bytes(path)?;
        let text = file::decode(&bytes)?;
        let first_line = text.split_once('\n').map_or("", |(line, _)| line);
        let line_break = if first_line.ends_with('\r') { "\r\n" } else { "\n" };
        Ok(Self {
            path: path.to_owned(),
            bytes: bytes.into(),
            text: text.replace("\r\n", "\n").into(),
            line_break,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same bytes at another path.
    pub fn moved(&self, path: &Path) -> Self {
        Self { path: path.to_owned(), ..self.clone() }
    }

    /// New text in UTF-8, with this file's line breaks and the comments at its top.
    pub fn rewritten(&self, path: &Path, body: &str) -> Self {
        let text = match &self.text[..self.header_end()] {
            "" => body.to_owned(),
            header => format!("{header}\n{body}"),
        };
        if *text == *self.text {
            return self.moved(path);
        }
        let bytes = text.replace('\n', self.line_break).into_bytes().into();
        Self { path: path.to_owned(), bytes, text: text.into(), line_break: self.line_break }
    }

    /// The end of the comments that nothing else comes before.
    fn header_end(&self) -> usize {
        let mut end = 0;
        for comment in file::comments(&self.text) {
            if !self.text[end..comment.start].trim().is_empty() {
                break;
            }
            end = comment.end;
        }
        end
    }

    /// The first of this file's comments that `successor` does not have.
    pub fn first_lost_comment(&self, successor: &Self) -> Option<(PathBuf, Position)> {
        let mut kept =
            file::comments(&successor.text).map(|range| &successor.text[range]).peekable();
        let mut comments = file::comments(&self.text);
        let lost = comments.find(|range| kept.next_if_eq(&&self.text[range.clone()]).is_none())?;
        Some((self.path.clone(), Position::at(&self.text, lost.start)))
    }

    pub fn write(&self) -> Result<(), StoreError> {
        if self.bytes.len() as u64 > file::MAX_BYTES {
            let cause = "not saved, as it would be over the limit of 128 MiB";
            return Err(StoreError::new(&self.path, FileError::whole(cause)));
        }
        write_atomically(&self.path, &self.bytes)
    }
}
