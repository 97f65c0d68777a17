//! The `--force` of every command that writes an output.

use gatewright_model::store::Overwrite;

#[derive(clap::Args)]
pub struct Force {
    /// Replace a file even if it is no earlier export, report or recording, such as a project
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Forced } else { Overwrite::OutputsOnly }
    }
}
