//! The command line. Results go to standard output, and messages to standard error.

mod catalog;
mod check;
mod eval;
mod export;
mod fmt;
mod force;
mod import;
mod merge;
mod open;
mod output;
mod problems;
mod program;
mod replay;
mod run;
mod status;
mod test;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use status::Failure;

/// An editor for game logic. Without a command it opens the editor, with FILE if one is given.
#[derive(Parser)]
#[command(
    name = "gatewright",
    version,
    override_usage = "gatewright [FILE]\n       gatewright <COMMAND>",
    after_help = "Exit status: 0 done; 1 errors found, a test failed, a replay differs, file \
                  unformatted or export refused; 2 bad usage or a refused file."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List a project's problems, with file, line and asset
    Check(check::Check),
    /// Evaluate one list on a mock scene and show each row
    Eval(eval::Eval),
    /// Play a scenario and print its trace
    Run(run::Run),
    /// Play a recording and print its trace, or compare it with a project's logic
    Replay(replay::Replay),
    /// Play every scenario and check its expectations
    Test(test::Test),
    /// Write the RON that games load, and constants for its names
    Export(export::Export),
    /// Rewrite a project file as the editor saves it
    Fmt(fmt::Fmt),
    /// Merge two versions of a project or pack file, asset by asset
    Merge(merge::Merge),
    /// List the kinds of all built-in packs, or of a project
    Catalog(catalog::ListKinds),
    /// Make a project from another tool's file
    #[command(subcommand)]
    Import(import::Import),
    /// A file to open, or a mistyped command.
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

/// Runs the program with the arguments that it was started with.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(Command::Check(command)) => command.run(),
        Some(Command::Eval(command)) => command.run(),
        Some(Command::Run(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Test(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Fmt(command)) => command.run(),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Catalog(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Other(words)) => open::run(&words),
        None => open::run(&[]),
    };
    let status = outcome.unwrap_or_else(|Failure { status, message }| {
        output::tell(&format!("error: {message}"));
        status
    });
    ExitCode::from(status as u8)
}
