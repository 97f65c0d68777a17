//! Playing the open scene at a fixed tick rate, with its own copy of the mocks and variables, or
//! showing a game in its place.
//!
//! [`Playback`] holds the run. Panels read it through a [`RunView`], and work it through a
//! [`RunControl`].

mod console;
mod control;
mod games;
mod loader;
mod mocks;
mod reading;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::{PartId, Project, Referent, Renames};
use gatewright_sim::timeline::{Breakpoints, Probe, Timeline};
use gatewright_sim::{EventKind, Play, TraceEvent};

pub use console::Console;
use control::Order;
pub use control::RunControl;
use games::GameRun;
pub use games::{Compared, Game, GameId, Games, LogicState, OpenedRecording};
use loader::Loader;
pub use reading::{Moment, RunView, incomplete_warning};

use super::view::Use;
use crate::editor::background::discard;

const GLOW_SECONDS: f64 = 0.9;

pub struct Playback {
    run: Option<Run>,
    loader: Loader,
    /// What the user has asked for while the logic is still being loaded.
    orders: Vec<Order>,
    /// Counts the changes of the run, for whatever is derived from it.
    changes: u64,
    /// The time of the present frame.
    now: f64,
    /// Seconds of the run for each second on the clock.
    pub speed: f32,
    /// Chance rows hold their rolls until this changes, and a free run starts with it.
    pub seed: u64,
    /// The objects that were chosen, the latest first. An asset shows the first of them that runs it.
    watched: Vec<String>,
    /// The object that the open asset is shown for.
    pub(super) on_show: Option<String>,
    pub games: Games,
    /// The use that the open machine is watched through, if the user has chosen one.
    pub watched_use: Option<Use>,
    /// The number of the story that is shown in place of the latest.
    pub shown_story: Option<u64>,
    pub breakpoints: Breakpoints,
    pub timeline_view: TimelineView,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            run: None,
            loader: Loader::default(),
            orders: Vec::new(),
            changes: 0,
            now: 0.0,
            speed: 1.0,
            seed: 0,
            watched: Vec::new(),
            on_show: None,
            games: Games::default(),
            watched_use: None,
            shown_story: None,
            breakpoints: Breakpoints::default(),
            timeline_view: TimelineView::default(),
        }
    }
}

#[derive(Default)]
pub struct TimelineView {
    /// The first tick in view and how many are, unless the whole run is.
    pub span: Option<(f64, f64)>,
    /// They stay from one run to the next.
    pub probes: Vec<Probe>,
}

struct Run {
    play: Arc<Play>,
    /// The project whose edits it has been given.
    project: Arc<Project>,
    earlier: Option<EarlierTick>,
    scene: Option<String>,
    is_paused: bool,
    /// The editor has yet to hear of its start.
    is_new: bool,
    /// The ticks that the clock is ahead of the run.
    owed: f64,
    timeline: Timeline,
    /// The name of the scenario that it started with.
    scenario: Option<String>,
    /// Whether its latest tick met a breakpoint.
    is_at_breakpoint: bool,
    /// The tick that it is hurrying to.
    goal: Option<u32>,
    /// When each transition last fired, by the object that runs it.
    fired: HashMap<(String, PartId), f64>,
    /// Set if it shows a game or a recording, and not the mock scene.
    game: Option<GameRun>,
}

/// A tick that ran before an edit is there twice. This is the tick as it ran, which gives all
/// results. [`Run::play`] is the tick carried over to the document, which the run goes on from.
struct EarlierTick {
    play: Arc<Play>,
    /// From the document's names to those of that tick.
    renames: Renames,
}

impl Run {
    /// One that is paused.
    fn new(play: Play, timeline: Timeline, project: Arc<Project>) -> Self {
        Self {
            scene: play.setup().scene.clone(),
            play: Arc::new(play),
            project,
            earlier: None,
            is_paused: true,
            is_new: true,
            owed: 0.0,
            timeline,
            scenario: None,
            is_at_breakpoint: false,
            goal: None,
            fired: HashMap::new(),
            game: None,
        }
    }

    /// Stops at the tick on show.
    fn pause(&mut self) {
        (self.is_paused, self.goal) = (true, None);
        if let Some(game) = &mut self.game {
            game.is_following = false;
        }
    }

    fn light_transitions(&mut self, events: &[TraceEvent], now: f64) {
        let transitions = events.iter().filter_map(|event| fired(event, &self.project));
        self.fired.extend(transitions.map(|key| (key, now)));
    }
}

impl Playback {
    /// Has an object watched in all that it runs.
    pub fn watch(&mut self, object: &str) {
        const REMEMBERED: usize = 16;
        self.watched.retain(|it| it != object);
        self.watched.insert(0, object.to_owned());
        self.watched.truncate(REMEMBERED);
    }

    /// The run, be it paused or not.
    pub fn play(&self) -> Option<&Arc<Play>> {
        self.run.as_ref().map(|run| &run.play)
    }

    /// The tick on show as it ran, if the project has been edited since.
    pub fn earlier(&self) -> Option<&Arc<Play>> {
        Some(&self.run.as_ref()?.earlier.as_ref()?.play)
    }

    /// The run that gives the results of the tick on show.
    pub fn as_played(&self) -> Option<&Arc<Play>> {
        self.earlier().or(self.play())
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        Some(&self.run.as_ref()?.timeline)
    }

    /// The tick that the panels show.
    pub fn tick(&self) -> Option<u32> {
        self.play()?.tick()
    }

    pub fn can_go_back(&self) -> bool {
        self.timeline().is_some_and(|it| self.tick() > Some(it.start()))
    }

    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_paused)
    }

    /// The name of the scenario that feeds the run.
    pub fn scenario(&self) -> Option<&str> {
        self.run.as_ref().filter(|run| run.timeline.is_scripted())?.scenario.as_deref()
    }

    /// Returns whether there is a run that no scenario has started.
    pub(super) fn is_free_run(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.scenario.is_none())
    }

    pub(super) fn take_start(&mut self) -> bool {
        self.run.as_mut().is_some_and(|run| std::mem::take(&mut run.is_new))
    }

    /// The transitions that have just fired for an object, each from 1 down to 0 as it fades.
    pub fn glows<'a>(&'a self, object: &'a str) -> impl Iterator<Item = (PartId, f32)> {
        let fired = self.run.iter().flat_map(|run| &run.fired);
        let own = fired.filter(move |((runner, _), _)| runner == object);
        own.map(|((_, id), at)| (*id, (1.0 - (self.now - at) / GLOW_SECONDS) as f32))
    }

    /// Brings the plots a little nearer to the chosen values. Returns whether there is more to do.
    pub fn fill_plots(&mut self) -> bool {
        let Some(run) = &mut self.run else { return false };
        run.timeline.plot(&self.timeline_view.probes);
        run.timeline.fill_plots()
    }

    /// Changes the run, if there is one. At a past tick, that drops what came after.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Play) -> T) -> Option<T> {
        self.changes += 1;
        let run = self.run.as_mut().filter(|it| it.game.is_none())?;
        run.earlier = None;
        Some(run.timeline.change(Arc::make_mut(&mut run.play), change))
    }

    pub fn change_breakpoints(&mut self, change: impl FnOnce(&mut Breakpoints)) {
        change(&mut self.breakpoints);
        if let Some(run) = &self.run {
            self.breakpoints.start_from(&run.play);
        }
    }

    pub fn reset(&mut self) {
        self.let_game_go();
        discard(self.run.take());
        self.orders.clear();
        self.changes += 1;
        (self.timeline_view.span, self.shown_story) = (None, None);
    }

    pub(super) fn follow(&mut self, renames: &Renames) {
        for name in &mut self.watched {
            *name = renames.follow(&Referent::Object, name).to_owned();
        }
        for list in self.breakpoints.lists_mut() {
            if let Some(renamed) = renames.list(list) {
                *list = renamed;
            }
        }
    }
}

/// The object and the transition of an event that tells of a firing.
fn fired(event: &TraceEvent, project: &Project) -> Option<(String, PartId)> {
    let site = event.site.as_ref().filter(|_| event.event == EventKind::Transition)?;
    let (machine, site) = project.origin_of_site(&event.asset, site)?;
    let transition = project.machines.get(machine)?.state(&site.state)?.transition(site.part)?;
    Some((event.object.clone(), transition.id()))
}
