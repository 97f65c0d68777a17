//! Plays the logic of a mock scene, tick by tick.

mod arena;
mod arena_calls;
mod arena_events;
mod arena_views;
mod calls;
mod creatures;
mod inputs;
mod instance;
mod journal;
mod markers;
mod motion;
mod performance;
mod retry;
mod runner;
mod spawning;
mod starts;
mod swap;
pub mod tape;
mod tick;
mod trace;
mod watch;
mod world;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use arena_views::Supposed;
pub use arena_views::{DamageableView, ZoneView};
pub(crate) use calls::runs_no;
use creatures::Creatures;
use gatewright_catalog::{Catalog, Literal};
use gatewright_model::scenario::{Scenario, rate_fault};
use gatewright_model::{Asset, Project, Scene};
use gatewright_runtime::arena::Contact;
use gatewright_runtime::{Arena, Export, LoadError, Signals};
pub(crate) use inputs::unknown;
pub(crate) use journal::Deed;
use markers::Flashes;
pub use markers::Marker;
use motion::Motion;
use runner::Runner;
pub use spawning::MAX_COPIES;
use spawning::Spawner;
use starts::Start;
use tick::Opening;
pub use trace::TraceEvent;
pub(crate) use trace::state_at;
pub use watch::Watch;

use crate::coverage::Tracker;
use crate::{Preview, SetError, Story};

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

    /// The length of a tick, to the nearest nanosecond.
    fn tick_length(&self) -> Duration {
        let rate = u64::from(self.ticks_per_second.max(1));
        Duration::from_nanos((1_000_000_000 + rate / 2) / rate)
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
    /// The mocks, the program and the variables.
    pub(crate) now: Preview,
    pub(crate) project: Arc<Project>,
    pub(crate) setup: Setup,
    tick: Option<u32>,
    /// That of the next tick, if a hit or call by hand has brought it forward.
    opening: Option<Opening>,
    starts: Vec<Start>,
    signals: Signals,
    /// In scene order.
    runners: Vec<Runner>,
    spawner: Spawner,
    motion: Motion,
    flashes: Flashes,
    creatures: Creatures,
    arena: Arena,
    /// The colliders that the arena has been told are in a zone.
    contacts: Vec<Contact>,
    /// The latest, oldest first.
    stories: VecDeque<Arc<Story>>,
    supposed: Supposed,
    /// What an edit caused, which the next step tells.
    untold: Vec<TraceEvent>,
    pub(crate) tracker: Option<Tracker>,
    tape: Option<tape::Tape>,
    /// What is being done to it, while a timeline listens.
    pub(crate) journal: Option<Vec<Deed>>,
}

impl Play {
    /// A run in which nothing has happened yet.
    ///
    /// # Errors
    /// If the export cannot be bound, the scene is unknown, or the tick rate is over a limit.
    pub fn new(
        export: &Export,
        project: &Arc<Project>,
        catalog: &Arc<Catalog>,
        setup: Setup,
    ) -> Result<Self, LoadError> {
        if let Some(cause) = setup.fault(project) {
            return Err(LoadError::Invalid { place: "cannot play".to_owned(), cause });
        }
        let now = Preview::new(export, project, catalog, setup.scene.as_deref())?;
        let (signals, runners, spawner, motion, flashes, untold) = Default::default();
        let (creatures, contacts, stories, supposed) = Default::default();
        let (project, mut arena) = (project.clone(), Arena::new(setup.seed));
        arena.explains = true;
        let mut play = Self {
            now,
            project,
            setup,
            tick: None,
            opening: None,
            starts: Vec::new(),
            signals,
            runners,
            spawner,
            motion,
            flashes,
            creatures,
            arena,
            contacts,
            stories,
            supposed,
            untold,
            tracker: None,
            tape: None,
            journal: None,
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
            &Asset::Machine(machine.to_owned()),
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
            let stand_in = Runner::new(object, asset.clone(), &play.now, play.setup.seed);
            play.runners.extend(stand_in.map(Runner::dismissed));
        }
        Ok(play)
    }

    /// Has the tracker told of all that is reached from now on. The run goes as it would without.
    pub fn cover(&mut self, tracker: &Tracker) {
        Arc::make_mut(&mut self.now.program).report_rows();
        self.tracker = Some(tracker.clone());
    }

    /// The tick that was run last.
    pub fn tick(&self) -> Option<u32> {
        self.tick
    }

    /// The time that has been played.
    pub fn seconds(&self) -> f32 {
        (f64::from(self.tick.unwrap_or(0)) / f64::from(self.setup.ticks_per_second)) as f32
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The living mocks, as they now are.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.now.host.scene
    }

    /// Goes on with other mocks. The assets that came or went start or stop in the next step.
    pub fn set_scene(&mut self, scene: Arc<Scene>) {
        self.note(|play| Some(Deed::Scene(play.now.host.clone(), scene.clone())));
        self.now.host.set_scene(scene);
        self.take_in_scene();
    }

    fn take_in_scene(&mut self) {
        self.spawner.reserve_names(&self.now.host.scene);
        self.now.host.clone().objects().for_each(|object| self.now.point_name_at(object));
        self.runners =
            runner::muster(std::mem::take(&mut self.runners), &self.now, self.setup.seed);
        self.fill_arena();
    }

    /// The present value of a variable.
    pub fn variable(&self, name: &str) -> Option<Literal> {
        let Preview { host, program, variables, .. } = &self.now;
        host.literal(variables.get(program.variable(name)?)?, program)
    }

    /// # Errors
    /// If there is no such variable, or the value is not of its type.
    pub fn set_variable(&mut self, name: &str, value: &Literal) -> Result<(), SetError> {
        let value_type = self.variable_type(name).ok_or(SetError::UnknownVariable)?;
        self.now.set_variable(name, value, &value_type)?;
        self.note(|_| Some(Deed::Set(name.to_owned(), value.clone())));
        Ok(())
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
        match self.opening {
            Some(_) => self.signals.send_now(signal),
            None => self.signals.send(signal),
        }
        self.note_signal(name, [to, from], payload);
    }

    /// [`Play::runners_of`] a machine.
    pub fn runners(&self, machine: &str) -> Vec<String> {
        self.runners_of(&Asset::Machine(machine.to_owned()))
    }

    /// The names of the objects that run an asset, in scene order. For a reaction, they are those
    /// that have a damageable.
    pub fn runners_of(&self, asset: &Asset) -> Vec<String> {
        let runners = self.runners.iter().filter(|it| it.stands_for(asset) && !it.is_dismissed);
        runners.map(|runner| runner.object.clone()).collect()
    }

    /// [`Play::watch_asset`] for a machine.
    pub fn watch(&self, object: &str, machine: &str) -> Option<Watch<'_>> {
        self.watch_asset(object, &Asset::Machine(machine.to_owned()))
    }

    /// One object's run of one asset.
    pub fn watch_asset(&self, object: &str, asset: &Asset) -> Option<Watch<'_>> {
        let runner = self.runners.iter().find(|it| it.object == object && it.stands_for(asset))?;
        let reaction = match asset {
            Asset::Reaction(name) => {
                Some(self.now.export.reactions.iter().find(|it| it.name == *name)?.name.as_str())
            }
            _ => None,
        };
        Some(Watch { play: self, runner, reaction })
    }

    /// The run as it is, for evaluating named lists and explaining traces.
    pub fn preview(&self) -> Preview {
        self.now.clone()
    }
}
