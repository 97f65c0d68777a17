//! `gatewright run`

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use gatewright_compiler::{Problem, compile};
use gatewright_model::Asset;
use gatewright_model::store::Stored;
use gatewright_runtime::LoadError;
use gatewright_runtime::export::{Awaited, Sequence};
use gatewright_sim::{EventKind, Playable, Preview, ScenarioRun, TraceEvent};
use serde_json::json;

use super::output;
use super::problems::{StepLocator, tell_problems};
use super::program::{read_export, refused_export};
use super::status::{Failure, Status, require_known};

#[derive(clap::Args)]
pub struct Run {
    /// The project file
    file: PathBuf,
    /// The name of the scenario
    scenario: String,
    /// Also print transitions, signals, Else responses, refused actions, how any sequence ended, and what has Debug on
    #[arg(long)]
    all: bool,
    /// Play with this seed in place of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run this exported file against the project's mocks
    #[arg(long, value_name = "EXPORT")]
    program: Option<PathBuf>,
    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,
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
        let mut failures = Vec::new();
        let ticks = std::iter::from_fn(|| {
            let (events, failed) = (!run.is_over(&play)).then(|| run.step(&mut play))?;
            failures.extend(failed);
            Some(events)
        });
        let quests = export.sequences.iter().filter(|it| is_quest(it));
        let quests: HashSet<_> = quests.map(|it| &it.name).collect();
        let ends_quest = |it: &TraceEvent| {
            matches!(it.event, EventKind::Succeeded | EventKind::SequenceFailed)
                && quests.contains(&it.asset)
        };
        let shown =
            ticks.flatten().filter(|it| self.all || !it.event.is_chatty() || ends_quest(it));
        output::print(shown.map(if self.json { json_line } else { plain_line }))?;

        let locator = StepLocator::new(&stored);
        for failure in failures {
            let line = locator.line(&self.scenario, failure.step);
            output::tell(&format!("{}:{line}: {failure}", self.file.display()));
        }
        Ok(Status::Done)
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

/// Whether a sequence has more than one way to its end. The end of any other is told by `disabled`.
fn is_quest(sequence: &Sequence) -> bool {
    sequence.triggers.iter().any(|trigger| {
        trigger.optional
            || trigger.awaits != Awaited::All
            || trigger.events.iter().any(|it| it.step.ends_sequence())
    })
}

fn json_line(
    TraceEvent { tick, object, asset, event, name, site, result, .. }: TraceEvent,
) -> String {
    let mut entries = vec![
        ("tick", json!(tick)),
        ("object", json!(object)),
        ("asset", json!(asset)),
        ("event", json!(event.name())),
        ("name", json!(name)),
    ];
    entries.extend(site.map(|site| ("site", json!(site.to_string()))));
    entries.extend(result.map(|result| ("result", json!(result))));
    let entries: Vec<_> =
        entries.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{{}}}", entries.join(", "))
}

/// The columns have fixed widths, as a line is printed before the next is known.
fn plain_line(TraceEvent { tick, object, asset, event, name, result, .. }: TraceEvent) -> String {
    let result = result.map(|result| format!(": {result}")).unwrap_or_default();
    format!("{tick:>5}  {object:12}  {asset:12}  {event:10}  {name}{result}")
}
