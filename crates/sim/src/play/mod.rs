//! Plays the logic of a mock scene, tick by tick.

mod arena_calls;
mod arena_events;
mod arena_views;
mod assets;
mod calls;
mod contacts;
mod creatures;
mod game;
mod in_order;
mod inputs;
mod journal;
mod markers;
mod motion;
mod replay;
mod retry;
mod spawning;
mod starts;
mod swap;
mod tick;
mod trace;
mod tracer;
mod uses;
mod variables;
mod watch;
mod world;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use arena_views::Supposed;
pub use arena_views::{DamageableView, ZoneView};
pub(crate) use calls::runs_no;
pub use contacts::Overlap;
pub use game::MockGame;
use gatewright_catalog::{Catalog, Literal};
use gatewright_model::scenario::{Scenario, rate_fault};
use gatewright_model::{Asset, Project, Renames, Scene, Sort};
use gatewright_runtime::{Export, LoadError};
pub(crate) use inputs::unknown;
pub(crate) use journal::RecordedOp;
pub use markers::Marker;
use replay::Replay;
pub use replay::{Comparison, Difference, MockMoment};
pub use spawning::MAX_COPIES;
pub use trace::TraceEvent;
use tracer::History;
use watch::StandIn;
pub use watch::Watch;
pub use world::MockCall;
use world::Surroundings;

use crate::coverage::Tracker;
use crate::{Playable, Preview};

/// What a run starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The name of the scene, or none for an empty one.
    pub scene: Option<String>,
    pub seed: u64,
    pub ticks_per_second: u32,
}

impl Setup {
    pub fn of(scenario: &Scenario, project: &Project) -> Self {
        let scene = scenario.scene_name(project).map(str::to_owned);
        Self { scene, seed: scenario.seed, ticks_per_second: scenario.ticks_per_second }
    }

    fn fault(&self, project: &Project) -> Option<String> {
        let unknown = self.scene.as_ref().filter(|name| !project.scenes.contains_key(*name));
        let unknown = unknown.map(|name| format!("there is no scene \"{name}\""));
        unknown.or_else(|| rate_fault(self.ticks_per_second))
    }

    /// The time between a tick and the one before it. Ticks differ by a nanosecond, so that they add up
    /// to exact seconds.
    pub fn tick_length(&self, tick: u32) -> Duration {
        let end =
            |tick: u32| u64::from(tick) * 1_000_000_000 / u64::from(self.ticks_per_second.max(1));
        Duration::from_nanos(end(tick.max(1)) - end(tick.max(1) - 1))
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { scene: None, seed: 0, ticks_per_second: Scenario::default().ticks_per_second }
    }
}

/// A run of one scene. It works on its own copy of the mocks, and a clone goes on independently.
#[derive(Clone, Debug)]
pub struct Play {
    /// The mocks and the logic.
    pub(crate) now: Preview,
    pub(crate) playable: Playable,
    pub(crate) setup: Setup,
    tick: Option<u32>,
    surroundings: Surroundings,
    history: History,
    supposed: Supposed,
    stand_in: Option<StandIn>,
    /// Whether an input or an edit may have removed or switched a mock since the logic last looked.
    needs_refresh: bool,
    /// The project from before the latest edit, and what that edit has renamed.
    last_edit: Option<(Arc<Project>, Arc<Renames>)>,
    /// What an edit caused, which the next step tells.
    untold: Vec<TraceEvent>,
    pub(crate) tracker: Option<Tracker>,
    /// What is being done to it, while a timeline listens.
    pub(crate) journal: Option<Vec<RecordedOp>>,
    /// Set if it plays a recording.
    replay: Option<Replay>,
}

impl Play {
    /// Loads an export for one run. See [`Play::start`].
    ///
    /// # Errors
    /// If the export cannot be bound, the scene is unknown, or the tick rate is over a limit.
    pub fn new(
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
        setup: Setup,
    ) -> Result<Self, LoadError> {
        Self::start(&Playable::new(export, project, catalog)?, setup)
    }

    /// A run in which nothing has happened yet.
    ///
    /// # Errors
    /// If the scene is unknown, or the tick rate is over a limit.
    pub fn start(playable: &Playable, setup: Setup) -> Result<Self, LoadError> {
        if let Some(cause) = setup.fault(&playable.project) {
            return Err(LoadError::Invalid { place: "cannot play".to_owned(), cause });
        }
        let mut now = playable.in_scene(setup.scene.as_deref(), setup.seed);
        now.logic.keep_reports(true);
        let mut play = Self {
            now,
            playable: playable.clone(),
            setup,
            tick: None,
            surroundings: Surroundings::default(),
            history: History::default(),
            supposed: Supposed::default(),
            stand_in: None,
            needs_refresh: false,
            last_edit: None,
            untold: Vec::new(),
            tracker: None,
            journal: None,
            replay: None,
        };
        play.take_in_scene();
        Ok(play)
    }

    /// [`Play::at_rest_in`] for a machine.
    ///
    /// # Errors
    /// If the export cannot be bound, or the scene is unknown.
    pub fn at_rest(
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
        scene: Option<&str>,
        machine: &str,
        object: Option<&str>,
    ) -> Result<Self, LoadError> {
        Self::at_rest_in(
            export,
            project,
            catalog,
            scene,
            &Asset::runnable(Sort::Machine, machine),
            object,
        )
    }

    /// A run that is only for looking at the lists of one asset, as `object` would run it. Without
    /// an object, [`Play::watch_asset`] knows the runner by the empty name.
    ///
    /// # Errors
    /// If the export cannot be bound, or the scene is unknown.
    pub fn at_rest_in(
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
        scene: Option<&str>,
        asset: &Asset,
        object: Option<&str>,
    ) -> Result<Self, LoadError> {
        let setup = Setup { scene: scene.map(str::to_owned), ..Setup::default() };
        let mut play = Self::new(export, project, catalog, setup)?;
        let object = object.unwrap_or_default();
        if play.watch_asset(object, asset).is_none() {
            play.add_stand_in(object, asset);
        }
        Ok(play)
    }

    /// Has the tracker told of all that is reached from now on. The run goes as it would without.
    pub fn cover(&mut self, tracker: &Tracker) {
        if !self.playable.reports_rows {
            self.now.logic.report_rows();
        }
        self.tracker = Some(tracker.clone());
    }

    /// Records the run from its next tick on, with every object watched.
    ///
    /// # Errors
    /// If the first bytes cannot be written.
    pub fn record_into(&mut self, out: impl Write + Send + 'static) -> io::Result<()> {
        self.now.logic.record_into(out)?;
        let mut names = Vec::from_iter(self.now.host.names.values().cloned());
        names.sort_unstable();
        self.now.logic.record_as_mock(names);
        Ok(())
    }

    /// # Errors
    /// If the recording could not be written in full.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.now.logic.stop_recording()
    }

    /// The tick that was run last.
    pub fn tick(&self) -> Option<u32> {
        self.tick
    }

    /// The time that has been played.
    pub fn seconds(&self) -> f32 {
        let by_rate = f64::from(self.tick.unwrap_or(0)) / f64::from(self.setup.ticks_per_second);
        self.replay.as_ref().map_or(by_rate as f32, Replay::seconds)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The living mocks, as they now are.
    pub fn scene(&self) -> &Arc<Scene> {
        debug_assert!(!self.now.host.roster.has_gaps(), "whatever removes mocks has to sweep");
        &self.now.host.scene
    }

    /// Goes on with other mocks. The assets that came or went start or stop in the next step.
    pub fn set_scene(&mut self, scene: Arc<Scene>) {
        self.note(|play| Some(RecordedOp::Scene(play.now.host.clone(), scene.clone())));
        self.now.host.set_scene(scene);
        self.take_in_scene();
    }

    /// Sends a signal that is seen in the next step. One to an unknown object reaches nobody.
    pub fn send(
        &mut self,
        name: &str,
        to: Option<&str>,
        from: Option<&str>,
        payload: Option<&Literal>,
    ) {
        let signal = self.signal(name, to, from, payload);
        self.now.logic.send(signal);
        self.note_signal(name, [to, from], payload);
    }

    /// The run as it is, for evaluating named lists and explaining traces.
    pub fn preview(&self) -> Preview {
        Preview::of(&self.now.host, &self.now.export, &self.now.logic)
    }
}
