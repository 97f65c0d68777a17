//! Sets a run that failed beside what its scenario expects, and works out how the scenario would
//! have to change to accept that run.

mod event_log;
mod lanes;
mod mending;
mod probe;

use std::collections::BTreeMap;

use event_log::EventLog;
use gatewright_model::scenario::{MAX_TICKS, Scenario, Step};
pub use lanes::{Lanes, Mark};
use probe::Probe;

use super::{Failure, ScenarioRun};
use crate::Playable;

/// A step with its tick.
type TimedStep = (u32, Step);

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// For each object that has a failure, with the earliest first.
    pub lanes: Vec<Lanes>,
    /// What failed steps would become, by their indices. The others cannot be mended.
    pub mended: BTreeMap<usize, TimedStep>,
}

impl Comparison {
    /// Plays the scenario again with the seed that gave these failures. Returns nothing if it cannot
    /// be played, or once it is cancelled.
    pub fn of(
        playable: &Playable,
        name: &str,
        seed: u64,
        failures: &[Failure],
        is_cancelled: impl Fn() -> bool,
    ) -> Option<Self> {
        let (mut run, mut play) = ScenarioRun::start_with_seed(playable, name, Some(seed)).ok()?;
        let scenario = run.scenario.clone();
        let failed = mending::mendable_steps(&scenario, failures);
        let mut log = EventLog::new(lanes::shown_events(&scenario, failures));
        let mut probes = Probe::all(&scenario, &failed);
        // What has become later may now lie beyond the last tick.
        let end = (scenario.ticks + reach(&scenario, scenario.ticks)).min(MAX_TICKS);
        while play.tick() < Some(end) {
            if is_cancelled() {
                return None;
            }
            log.take(run.step(&mut play).0);
            let examiner = run.examiner(&play);
            probes.iter_mut().for_each(|probe| probe.look(&examiner));
        }
        let mut mended = mending::mend_events(&scenario, &failed, &log);
        mended.extend(probes.into_iter().filter_map(|probe| probe.mend(&scenario)));
        Some(Self { lanes: lanes::of(&scenario, failures, &mended, &log), mended })
    }

    /// Mends the scenario that was compared. No step is added or removed, and each keeps its index.
    pub fn accept(&self, scenario: &mut Scenario) {
        for (index, (tick, step)) in &self.mended {
            if let Some(own) = scenario.steps.get_mut(*index) {
                *own = (*tick, step.clone());
                scenario.ticks = scenario.ticks.max(step.last_tick(*tick));
            }
        }
    }
}

/// How far from a tick something may have moved and still be taken for the same thing: a quarter of
/// the time so far, but from half a second to ten.
fn reach(scenario: &Scenario, tick: u32) -> u32 {
    let second = scenario.ticks_per_second;
    (tick / 4).clamp(second.div_ceil(2), second * 10)
}
