//! `gatewright run`

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gatewright_compiler::{Problem, compile};
use gatewright_model::Asset;
use gatewright_model::store::{Stored, check_outputs};
use gatewright_runtime::LoadError;
use gatewright_sim::{Play, Playable, Preview, ScenarioRun};

use super::force::Force;
use super::output;
use super::problems::{StepLocator, tell_problems};
use super::program::{read_export, refused_export};
use super::status::{Failure, Status, require_known};
use super::trace::{TraceFormat, quests};

#[derive(clap::Args)]
pub struct Run {
    /// The project file
    file: PathBuf,
    /// The name of the scenario
    scenario: String,
    /// Play with this seed in place of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run this exported file against the project's mocks
    #[arg(long, value_name = "EXPORT")]
    program: Option<PathBuf>,
    /// Also record the run into this file, for `replay` and the editor
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    format: TraceFormat,
}

impl Run {
    pub fn run(mut self) -> Result<Status, Failure> {
        let stored = Stored::open(&self.file)?;
        self.scenario = stored.project().spellings().known(&self.scenario);
        let project = &Arc::new(stored.project().clone());
        require_known("scenario", &self.scenario, project.scenarios.keys())?;
        let catalog = &Arc::new(project.catalog());
        let compiled = compile(project, catalog);
        let export = match &self.program {
            Some(path) => {
                let export = read_export(path, project)?;
                // Binding it apart tells its faults from those of the scenario.
                Preview::new(&export, project, catalog, None)
                    .map_err(|error| refused_export(path, error))?;
                export
            }
            None => compiled.play_export(),
        };
        let errors = compiled.problems().iter().filter(|problem| self.minds(problem));
        tell_problems(errors.cloned().collect(), &stored);

        let cannot_run =
            |error: LoadError| Failure::faults(format!("{}: {error}", self.file.display()));
        let playable = Playable::new(&export, project, catalog).map_err(cannot_run)?;
        let (mut run, mut play) =
            ScenarioRun::start_with_seed(&playable, &self.scenario, self.seed)
                .map_err(cannot_run)?;
        self.start_recording(&mut play, &stored)?;
        let (mut failures, quests) = (Vec::new(), quests(&export));
        let mut ticks = std::iter::from_fn(|| {
            let (events, failed) = (!run.is_over(&play)).then(|| run.step(&mut play))?;
            failures.extend(failed);
            Some(events)
        });
        output::print(ticks.by_ref().flat_map(|events| self.format.lines(events, &quests)))?;
        // The reader of the trace may have left early, but a recording has to be whole.
        if let Some(path) = &self.record {
            ticks.for_each(drop);
            play.stop_recording().map_err(|cause| unwritable(path, &cause))?;
        }

        let locator = StepLocator::new(&stored);
        for failure in failures {
            let line = locator.line(&self.scenario, failure.step);
            output::tell(&format!("{}:{line}: {failure}", self.file.display()));
        }
        Ok(Status::Done)
    }

    fn start_recording(&self, play: &mut Play, stored: &Stored) -> Result<(), Failure> {
        let Some(path) = &self.record else { return Ok(()) };
        let inputs = Vec::from_iter(stored.files().into_iter().chain(self.program.clone()));
        check_outputs(&[path], &inputs, self.force.overwrite())?;
        let started = File::create(path).and_then(|file| play.record_into(file));
        started.map_err(|cause| unwritable(path, &cause))
    }

    /// Whether the problem is an error that bears on this run.
    fn minds(&self, problem: &Problem) -> bool {
        problem.is_error()
            && match &problem.place.asset {
                Asset::Scenario(name) => *name == self.scenario,
                Asset::Export => false,
                Asset::List(_) => self.program.is_none(),
                asset => self.program.is_none() || asset.sort().is_none(),
            }
    }
}

fn unwritable(path: &Path, cause: &std::io::Error) -> Failure {
    Failure::refused(format!("{}: {cause}", path.display()))
}
