//! Plays the scenarios of one project.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use gatewright_compiler::{Problem, compile};
use gatewright_model::store::{StoreError, Stored};
use gatewright_model::{Asset, Project};
use gatewright_runtime::LoadError;
use gatewright_sim::coverage::{Coverage, Tracker};
use gatewright_sim::{Failure, Playable, Seeds, Verdict};

use crate::cli::output;
use crate::cli::problems::{Located, StepLocator, locate};

pub struct Suite {
    pub file: String,
    /// The errors outside its scenarios. What they break is passed over, so a pass proves less.
    pub errors: Vec<String>,
    pub cases: Vec<Case>,
    pub coverage: Option<Coverage>,
}

/// How one scenario went.
#[derive(Default)]
pub struct Case {
    pub name: String,
    pub checked: usize,
    /// Those of the first seed that fails.
    pub shortfalls: Vec<Shortfall>,
    /// Empty unless seeds were asked for.
    pub failed_seeds: Vec<u64>,
}

impl Case {
    /// Its failures, and how to replay them if they take a certain seed.
    pub fn details(&self, file: &str) -> Vec<String> {
        let seed = self.failed_seeds.first();
        let prefix = seed.map(|seed| format!("seed {seed}: ")).unwrap_or_default();
        let replay = seed.map(|seed| {
            format!(
                "to replay it: gatewright run {} {} --seed {seed}",
                quoted(file),
                quoted(&self.name)
            )
        });
        let failures = self.shortfalls.iter().map(|it| format!("{file}:{}: {prefix}{it}", it.line));
        failures.chain(replay).collect()
    }
}

/// As one word for a shell.
fn quoted(word: &str) -> String {
    if word.chars().all(|it| it.is_alphanumeric() || "./-_".contains(it)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

pub struct Shortfall {
    pub line: usize,
    /// None if it is about the scenario as a whole.
    pub tick: Option<u32>,
    pub expected: String,
    pub happened: String,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tick.iter().try_for_each(|tick| write!(f, "tick {tick}: "))?;
        write!(f, "expected {}, but {}", self.expected, self.happened)
    }
}

impl Suite {
    /// Tells of the project's errors as it goes.
    pub fn play(stored: &Stored, seeds: Option<Seeds>, with_coverage: bool) -> Self {
        let project = Arc::new(stored.project().clone());
        let catalog = Arc::new(project.catalog());
        let compiled = compile(&project, &catalog);
        let errors = || compiled.problems().iter().filter(|it| it.is_error()).cloned();
        let mut in_scenarios = HashMap::<_, Vec<_>>::new();
        for error in errors().filter(|it| matches!(it.place.asset, Asset::Scenario(_))) {
            in_scenarios.entry(error.place.asset.name().to_owned()).or_default().push(error);
        }
        let elsewhere = errors().filter(Problem::breaks_logic).collect();

        let file = stored.path().display().to_string();
        let errors: Vec<_> = locate(elsewhere, stored).iter().map(Located::to_string).collect();
        errors.iter().for_each(|error| output::tell(error));
        if project.scenarios.is_empty() {
            output::tell(&format!("{file}: the project has no scenarios"));
        }
        let playable = Playable::new(&compiled.play_export(), &project, &catalog);
        let playable = playable.map(|it| if with_coverage { it.for_coverage() } else { it });
        let (locator, tracker) = (StepLocator::new(stored), with_coverage.then(Tracker::default));
        let player = Player { project, playable, seeds, errors: in_scenarios, locator, tracker };
        let cases = player.project.scenarios.keys().map(|name| player.case(name)).collect();
        let coverage = player.tracker.map(|tracker| {
            Coverage::of(&player.project, &catalog, compiled.problems(), &tracker.reached())
        });
        Self { file, errors, cases, coverage }
    }

    /// Stands for a file that cannot be opened, with one failed case.
    pub fn refused(StoreError { path, error }: &StoreError) -> Self {
        let shortfall = Shortfall {
            line: error.position.map_or(1, |position| position.line),
            tick: None,
            expected: "to open it".to_owned(),
            happened: error.cause.clone(),
        };
        let case = Case {
            name: "The project opens".to_owned(),
            shortfalls: vec![shortfall],
            ..Case::default()
        };
        let file = path.display().to_string();
        Self { file, errors: Vec::new(), cases: vec![case], coverage: None }
    }

    pub fn failed(&self) -> usize {
        self.cases.iter().filter(|case| !case.shortfalls.is_empty()).count()
    }
}

struct Player<'a> {
    project: Arc<Project>,
    playable: Result<Playable, LoadError>,
    seeds: Option<Seeds>,
    /// The errors in each scenario.
    errors: HashMap<String, Vec<Problem>>,
    locator: StepLocator<'a>,
    tracker: Option<Tracker>,
}

impl Player<'_> {
    fn case(&self, name: &str) -> Case {
        let case = Case { name: name.to_owned(), ..Case::default() };
        match self.play(name) {
            Ok(Verdict { checked, mut failed_seeds, failures }) => {
                failed_seeds.retain(|_| self.seeds.is_some());
                Case { checked, shortfalls: self.shortfalls(name, failures), failed_seeds, ..case }
            }
            Err(error) => {
                let own = self.errors_of(name).find(|(step, _)| step.is_none());
                let happened = own.map_or_else(|| error.to_string(), |(_, it)| it.to_owned());
                let (line, expected) = (self.locator.line(name, None), "to play it".to_owned());
                Case {
                    shortfalls: vec![Shortfall { line, tick: None, expected, happened }],
                    ..case
                }
            }
        }
    }

    fn play(&self, name: &str) -> Result<Verdict, LoadError> {
        let (playable, seeds) =
            (self.playable.as_ref().map_err(Clone::clone)?, self.seeds.unwrap_or_default());
        Verdict::of(playable, name, seeds, self.tracker.as_ref(), |_| ControlFlow::Continue(()))
    }

    /// A step with an error fails whatever the run made of it, and its error says best why.
    fn shortfalls(&self, name: &str, failures: Vec<Failure>) -> Vec<Shortfall> {
        let (of_steps, of_run): (Vec<_>, Vec<_>) =
            failures.into_iter().partition(|it| it.step.is_some());
        let failures = of_steps.into_iter().filter_map(|it| Some((it.step?, it.happened)));
        let errors = self.errors_of(name).filter_map(|(step, it)| Some((step?, it.to_owned())));
        let causes: BTreeMap<_, _> = failures.chain(errors).collect();
        let shortfall = |(index, happened): (usize, String)| {
            let (tick, step) = self.project.scenarios.get(name)?.steps.get(index)?;
            let line = self.locator.line(name, Some(index));
            Some(Shortfall { line, tick: Some(*tick), expected: step.purpose(), happened })
        };
        let mut shortfalls: Vec<_> = causes.into_iter().filter_map(shortfall).collect();
        shortfalls.extend(of_run.into_iter().map(
            |Failure { tick, expected, happened, .. }| Shortfall {
                line: self.locator.line(name, None),
                tick: Some(tick),
                expected,
                happened,
            },
        ));
        shortfalls.sort_by_key(|it| it.tick);
        shortfalls
    }

    /// The message of each error of a scenario, with the index of its step.
    fn errors_of(&self, name: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
        let own = self.errors.get(name).into_iter().flatten();
        own.map(|it| (it.place.key_after("steps").and_then(|it| it.parse().ok()), &*it.message))
    }
}
