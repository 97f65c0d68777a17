//! `gatewright export`

use std::path::PathBuf;
use std::sync::Arc;

use gatewright_compiler::compile;
use gatewright_model::store::{Stored, write_atomically};

use super::output::counted;
use super::problems::tell_problems;
use super::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Export {
    /// The project file
    file: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(self) -> Result<Status, Failure> {
        let stored = Stored::open(&self.file)?;
        if stored.has_file(&self.output) {
            return Err(Failure::refused(format!(
                "{} is the project or one of its pack files; export to another file",
                self.output.display()
            )));
        }
        let compiled = compile(stored.project(), &Arc::new(stored.project().catalog()));
        let text = compiled.export_text().map_err(|errors| {
            let count = counted(errors.len(), "error");
            tell_problems(errors, &stored);
            Failure::faults(format!("not exported, as the project has {count}"))
        })?;
        tell_problems(compiled.problems().to_vec(), &stored);
        write_atomically(&self.output, text.as_bytes())?;
        Ok(Status::Done)
    }
}
