//! `gatewright fmt`

use std::path::PathBuf;

use gatewright_catalog::file::Position;
use gatewright_model::store::Stored;

use super::output;
use super::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Fmt {
    /// The project file
    file: PathBuf,
    /// Change nothing, and exit with 1 if the file is not formatted
    #[arg(long)]
    check: bool,
    /// Rewrite the file even if that drops the comment of a field that has its default
    #[arg(long, conflicts_with = "check")]
    drop_comments: bool,
}

impl Fmt {
    pub fn run(self) -> Result<Status, Failure> {
        let stored = Stored::open(&self.file)?;
        let save = stored.reformat(&stored.project().catalog());
        if !save.changes(&stored) {
            return Ok(Status::Done);
        }
        if self.check {
            let line = first_different_line(stored.text(), save.text());
            output::tell(&format!("{}:{line}: the file is not formatted", self.file.display()));
            return Ok(Status::Faults);
        }
        if let Some((file, Position { line, column })) = save.lost_comments().first()
            && !self.drop_comments
        {
            return Err(Failure::faults(format!(
                "{}:{line}:{column}: formatting would drop the comment on line {line} with the \
                 field that it is about; move it, or pass --drop-comments",
                file.display()
            )));
        }
        save.write()?;
        Ok(Status::Done)
    }
}

fn first_different_line(old: &str, new: &str) -> usize {
    let pairs = old.split_inclusive('\n').zip(new.split_inclusive('\n'));
    pairs.take_while(|(old, new)| old == new).count() + 1
}
