//! `gatewright replay`

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gatewright_compiler::compile;
use gatewright_model::Project;
use gatewright_model::store::Stored;
use gatewright_runtime::record::RecordError;
use gatewright_runtime::record::reel::TickReader;
use gatewright_sim::{Comparison, Difference, GameProgram, Play};
use serde_json::json;

use super::output::{self, counted};
use super::problems::tell_problems;
use super::status::{Failure, Status};
use super::trace::{TraceFormat, quests};

#[derive(clap::Args)]
pub struct Replay {
    /// A recording that a game, the editor or `run --record` has written
    recording: PathBuf,
    /// Play the recorded world under this project's logic, and name the first difference
    #[arg(long, value_name = "PROJECT", conflicts_with = "all")]
    with: Option<PathBuf>,
    #[command(flatten)]
    format: TraceFormat,
}

type Ticks = TickReader<BufReader<File>>;

impl Replay {
    pub fn run(self) -> Result<Status, Failure> {
        let file = File::open(&self.recording).map_err(|cause| self.refusal(cause))?;
        let mut ticks = TickReader::new(BufReader::new(file)).map_err(|it| self.refusal(it))?;
        let status = match &self.with {
            Some(project) => self.compare(&mut ticks, project)?,
            None => self.print_trace(&mut ticks)?,
        };
        if ticks.is_cut_short() {
            let path = self.recording.display();
            output::tell(&format!("{path}: it was cut short, and has been played up to there"));
        }
        Ok(status)
    }

    fn refusal(&self, cause: impl Display) -> Failure {
        Failure::refused(format!("{}: {cause}", self.recording.display()))
    }

    fn print_trace(&self, ticks: &mut Ticks) -> Result<Status, Failure> {
        let project = Arc::new(Project::default());
        let play = Play::for_recording(&project, &Arc::new(project.catalog()));
        let mut play = play.map_err(|cause| self.refusal(cause))?;
        let mut known: (Option<Arc<GameProgram>>, HashSet<String>) = Default::default();
        let mut next_lines = || {
            let Some(tick) = ticks.read()? else { return Ok(None) };
            let events = play.replay(&tick)?;
            let program = play.game_program();
            if known.0.as_ref().map(Arc::as_ptr) != program.map(Arc::as_ptr) {
                known =
                    (program.cloned(), program.iter().flat_map(|it| quests(&it.export)).collect());
            }
            Ok(Some(self.format.lines(events, &known.1)))
        };
        let mut fault: Option<RecordError> = None;
        let lines = std::iter::from_fn(|| next_lines().map_err(|it| fault = Some(it)).ok()?);
        output::print(lines.flatten())?;
        fault.map_or(Ok(Status::Done), |cause| Err(self.refusal(cause)))
    }

    fn compare(&self, ticks: &mut Ticks, project: &Path) -> Result<Status, Failure> {
        let (mut comparison, mut count) = (comparison_with(project)?, 0);
        while !comparison.is_over()
            && let Some(tick) = ticks.read().map_err(|cause| self.refusal(cause))?
        {
            comparison.take(&tick).map_err(|cause| self.refusal(cause))?;
            count += 1;
        }
        // A test that has looked at nothing must not pass.
        if count == 0 {
            return Err(self.refusal("it holds no whole tick"));
        }
        let difference = comparison.finish();
        match (&difference, self.format.json) {
            (_, true) => output::print_json(&as_json(difference.as_ref()))?,
            (Some(difference), _) => output::print([difference.to_string()])?,
            (None, _) => output::print([format!("nothing differs in {}", counted(count, "tick"))])?,
        }
        Ok(if difference.is_some() { Status::Faults } else { Status::Done })
    }
}

/// Broken rows are passed over in a run, so a project with errors could seem to differ in nothing.
fn comparison_with(path: &Path) -> Result<Comparison, Failure> {
    let stored = Stored::open(path)?;
    let project = Arc::new(stored.project().clone());
    let catalog = Arc::new(project.catalog());
    let compiled = compile(&project, &catalog);
    if let Err(errors) = compiled.export_text() {
        let count = counted(errors.len(), "error");
        tell_problems(errors, &stored);
        return Err(Failure::faults(format!("not compared, as the project has {count}")));
    }
    Comparison::new(compiled.play_export(), &project, &catalog)
        .map_err(|cause| Failure::faults(format!("{}: {cause}", path.display())))
}

fn as_json(difference: Option<&Difference>) -> serde_json::Value {
    let Some(Difference { tick, object, text, is_unrecorded }) = difference else {
        return json!({"result": "same"});
    };
    let result = if *is_unrecorded { "unrecorded" } else { "differs" };
    json!({"result": result, "tick": tick, "object": object, "text": text})
}
