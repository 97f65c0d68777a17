//! `gatewright merge`

use std::path::PathBuf;

use gatewright_model::store::{Merged, merge_files};

use super::status::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "As a merge driver of git: gatewright merge %O %A %B")]
pub struct Merge {
    /// The version that both started from
    base: PathBuf,
    /// One edited version, which the result replaces
    ours: PathBuf,
    /// The other edited version
    theirs: PathBuf,
}

impl Merge {
    pub fn run(self) -> Result<Status, Failure> {
        match merge_files(&self.base, &self.ours, &self.theirs)? {
            Merged::Cleanly => Ok(Status::Done),
            Merged::WithFault(fault) => {
                Err(Failure::faults(format!("the merged file needs mending: {fault}")))
            }
        }
    }
}
