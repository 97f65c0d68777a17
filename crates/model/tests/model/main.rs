//! The project document, its edits and its files, through the crate's public interface.

mod arena;
mod atomic;
mod clipboard;
mod comments;
mod extract;
mod folders;
mod history;
mod limits;
mod logic;
mod pack_files;
mod random_edits;
mod references;
mod renames;
mod round_trip;
mod rows;
mod saving;
mod scenes;
mod signals;
mod spellings;
mod states;
mod support;
mod triggers;
