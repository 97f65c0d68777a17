//! `gatewright [FILE]`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::CommandFactory;

use super::Cli;
use super::status::{Failure, Status, require_known};

/// Opens the editor, unless the words are more likely a mistyped command than a file.
pub fn run(words: &[OsString]) -> Result<Status, Failure> {
    let file = words.first().map(PathBuf::from);
    if let Some(file) = &file {
        let is_file = file.is_file() || file.extension().is_some() || file.iter().count() > 1;
        if !is_file {
            let cli = Cli::command();
            let commands = cli.get_subcommands().map(clap::Command::get_name);
            require_known("command or file", &file.to_string_lossy(), commands)?;
        }
    }
    if let Some(extra) = words.get(1) {
        return Err(Failure::refused(format!(
            "unexpected argument \"{}\"; the editor opens one file, and a command comes before \
             its file",
            extra.display()
        )));
    }
    open_editor(file).map(|()| Status::Done).map_err(Failure::refused)
}

#[cfg(feature = "editor")]
fn open_editor(file: Option<PathBuf>) -> Result<(), String> {
    crate::editor::run(file)
}

#[cfg(not(feature = "editor"))]
fn open_editor(_file: Option<PathBuf>) -> Result<(), String> {
    Err("this build has no editor; build it with the \"editor\" feature, or see \
         `gatewright --help` for the commands"
        .to_owned())
}
