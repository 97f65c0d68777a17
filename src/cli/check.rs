//! `gatewright check`

use std::path::PathBuf;
use std::sync::Arc;

use gatewright_analysis::analyse;
use gatewright_compiler::{Problem, compile};
use gatewright_model::store::Stored;
use gatewright_sim::impossible_mocks;
use serde_json::json;

use super::output::{self, counted};
use super::problems::{Located, locate};
use super::status::{Failure, Status};

#[derive(clap::Args)]
pub struct Check {
    /// The project file
    file: PathBuf,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Also list the warnings that follow from others
    #[arg(long)]
    all: bool,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<Status, Failure> {
        let stored = Stored::open(&self.file)?;
        let (project, catalog) = (stored.project(), &Arc::new(stored.project().catalog()));
        let compiled = compile(project, catalog).with_problems(impossible_mocks(project, catalog));
        let mut found = analyse(project, catalog, &compiled).warnings;
        if self.all {
            found = found.into_iter().flat_map(Problem::with_hidden).collect();
        }
        let problems = locate(compiled.with_problems(found).all_problems(), &stored);
        let errors = problems.iter().filter(|it| it.problem.is_error()).count();
        let warnings = problems.len() - errors;
        if self.json {
            let problems: Vec<_> = problems.iter().map(Located::json).collect();
            output::print_json(&json!({ "problems": problems }))?;
        } else {
            output::print(problems.iter().map(Located::to_string))?;
            output::tell(&format!("{}: {}", self.file.display(), summary(errors, warnings)));
        }
        let fails = errors > 0 || (self.deny_warnings && warnings > 0);
        Ok(if fails { Status::Faults } else { Status::Done })
    }
}

fn summary(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => "no problems".to_owned(),
        _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}
