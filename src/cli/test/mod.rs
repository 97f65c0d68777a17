//! `gatewright test`

mod coverage;
mod junit;
mod suite;

use std::path::{Path, PathBuf};

use gatewright_model::store::{StoreError, Stored, check_outputs, write_atomically};
use gatewright_sim::{MAX_SEEDS, Seeds};
use serde_json::{Value, json};
use suite::{Case, Shortfall, Suite};

use super::force::Force;
use super::output::{self, counted};
use super::status::{Failure, Status};
use crate::words::seed_list;

#[derive(clap::Args)]
pub struct Test {
    /// The project files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Also list the states, transitions, triggers and row outcomes that no scenario reaches
    #[arg(long)]
    coverage: bool,
    /// Play each scenario with this many seeds, counting up from its own, and tell which fail
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SEEDS)))]
    seeds: Option<u32>,
    /// Play each scenario with this seed in place of its own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Test {
    pub fn run(self) -> Result<Status, Failure> {
        let (mut projects, mut refused) = (Vec::new(), Vec::new());
        for file in &self.files {
            match Stored::open(file) {
                Ok(stored) => projects.push(stored),
                Err(error) => refused.push(error),
            }
        }
        if let Some(out) = &self.junit {
            let inputs = projects.iter().flat_map(Stored::files).chain(self.files.iter().cloned());
            check_outputs(&[out], &inputs.collect::<Vec<_>>(), self.force.overwrite())?;
        }
        if !refused.is_empty() {
            return self.refuse(&projects, &refused);
        }

        let suites: Vec<_> =
            projects.iter().map(|it| Suite::play(it, self.seeds(), self.coverage)).collect();
        let covered = projects.iter().zip(&suites);
        let covered = covered.filter_map(|(stored, it)| Some((stored, it.coverage.as_ref()?)));
        let failed: usize = suites.iter().map(Suite::failed).sum();
        let passed = suites.iter().map(|suite| suite.cases.len()).sum::<usize>() - failed;
        let errors = suites.iter().map(|suite| suite.errors.len()).sum();
        if self.json {
            let failures: Vec<_> = suites.iter().flat_map(failures_json).collect();
            let mut results =
                json!({"passed": passed, "failed": failed, "errors": errors, "failures": failures});
            if let Some(seeds) = self.seeds() {
                results["seeds"] = seeds.count.into();
                results["failed_seeds"] = suites.iter().flat_map(failed_seeds_json).collect();
            }
            if self.coverage {
                results["coverage"] = covered.map(|(file, it)| coverage::json(file, it)).collect();
            }
            output::print_json(&results)?;
        } else {
            let gaps = covered.flat_map(|(file, it)| coverage::lines(file, it));
            let results = suites.iter().flat_map(|suite| lines(suite, self.seeds)).chain(gaps);
            output::print(results.chain([summary(passed, failed, errors)]))?;
        }
        self.junit.iter().try_for_each(|out| write_junit(out, &suites))?;
        Ok(if failed + errors > 0 { Status::Faults } else { Status::Done })
    }

    /// None unless any were asked for.
    fn seeds(&self) -> Option<Seeds> {
        let seeds = Seeds { first: self.seed, count: self.seeds.unwrap_or(1) };
        (self.seed.is_some() || self.seeds.is_some()).then_some(seeds)
    }

    /// The report is still written, or a build server would show that of the run before.
    fn refuse(&self, projects: &[Stored], refused: &[StoreError]) -> Result<Status, Failure> {
        refused.iter().for_each(|error| output::tell(&format!("error: {error}")));
        if let Some(out) = &self.junit {
            let played = projects.iter().map(|stored| Suite::play(stored, self.seeds(), false));
            write_junit(
                out,
                &refused.iter().map(Suite::refused).chain(played).collect::<Vec<_>>(),
            )?;
        }
        Ok(Status::Refused)
    }
}

fn write_junit(out: &Path, suites: &[Suite]) -> Result<(), Failure> {
    let refusal = |error| Failure::refused(format!("{}: {error}", out.display()));
    Ok(write_atomically(out, &junit::report(suites).map_err(refusal)?)?)
}

fn summary(passed: usize, failed: usize, errors: usize) -> String {
    match errors {
        0 => format!("{passed} passed, {failed} failed"),
        _ => format!("{passed} passed, {failed} failed, {}", counted(errors, "error")),
    }
}

fn lines(suite: &Suite, seeds: Option<u32>) -> impl Iterator<Item = String> {
    let seeds = seeds.map(|count| counted(count as usize, "seed"));
    suite.cases.iter().flat_map(move |case| {
        let details = case.details(&suite.file).into_iter().map(|line| format!("  {line}"));
        std::iter::once(heading(&suite.file, case, seeds.as_deref())).chain(details)
    })
}

fn heading(file: &str, case: &Case, seeds: Option<&str>) -> String {
    let Case { name, checked, shortfalls, failed_seeds } = case;
    let checked = counted(*checked, "expectation");
    match seeds {
        None if shortfalls.is_empty() => format!("ok      {file}: {name} ({checked})"),
        Some(seeds) if shortfalls.is_empty() => {
            format!("ok      {file}: {name} ({checked}, {seeds})")
        }
        Some(seeds) if !failed_seeds.is_empty() => {
            let (count, list) = (failed_seeds.len(), seed_list(failed_seeds));
            format!("FAILED  {file}: {name} ({count} of {seeds}: {list})")
        }
        _ => format!("FAILED  {file}: {name}"),
    }
}

fn failures_json(suite: &Suite) -> impl Iterator<Item = Value> {
    suite.cases.iter().flat_map(|case| {
        case.shortfalls.iter().map(|Shortfall { line, tick, expected, happened }| {
            let mut failure = json!({
                "file": suite.file,
                "line": line,
                "scenario": case.name,
                "tick": tick,
                "expected": expected,
                "happened": happened,
            });
            if let Some(seed) = case.failed_seeds.first() {
                failure["seed"] = json!(seed);
            }
            failure
        })
    })
}

fn failed_seeds_json(suite: &Suite) -> impl Iterator<Item = Value> {
    let failed = suite.cases.iter().filter(|case| !case.failed_seeds.is_empty());
    failed
        .map(|case| json!({"file": suite.file, "scenario": case.name, "seeds": case.failed_seeds}))
}
