//! Playing the open scene at a fixed tick rate. A run has its own copy of the mocks and variables.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::scenario::{EventKind, Scenario};
use gatewright_model::{PartId, Project};
use gatewright_sim::timeline::{Breakpoints, Timeline};
use gatewright_sim::{Failure, Play, Setup, TraceEvent};

use super::scrubbing::TimelineView;
use super::{Request, Session};
use crate::editor::widgets::{Status, counted};

/// The rate of a run that is not a scenario's.
const TICKS_PER_SECOND: u32 = 60;
/// After a longer frame the run falls behind the clock, rather than making the next one longer too.
const LONGEST_FRAME: f64 = 0.1;
const MOST_TICKS_A_FRAME: u32 = 500;
const GLOW_SECONDS: f64 = 0.9;

pub struct Playback {
    pub(super) run: Option<Run>,
    /// Seconds of the run for each second on the clock.
    pub speed: f32,
    /// Counts the changes of the run, for whatever is derived from it.
    pub(super) changes: u64,
    /// The time of the present frame.
    now: f64,
    pub breakpoints: Breakpoints,
    pub view: TimelineView,
}

impl Default for Playback {
    fn default() -> Self {
        let (breakpoints, view) = Default::default();
        Self { run: None, speed: 1.0, changes: 0, now: 0.0, breakpoints, view }
    }
}

pub(super) struct Run {
    pub play: Arc<Play>,
    /// The tick on show as it ran, if that was before an edit.
    pub earlier: Option<Arc<Play>>,
    pub scene: Option<String>,
    ticks_per_second: u32,
    is_paused: bool,
    /// The ticks that the clock is ahead of the run.
    owed: f64,
    pub timeline: Timeline,
    /// The name of the scenario that it started with.
    scenario: Option<String>,
    /// Whether its latest tick met a breakpoint.
    is_at_breakpoint: bool,
    /// The tick that it is hurrying to.
    goal: Option<u32>,
    /// When each transition last fired, by the object that runs it.
    pub fired: HashMap<(String, PartId), f64>,
}

impl Run {
    pub fn pause(&mut self) {
        (self.is_paused, self.goal) = (true, None);
    }
}

impl Playback {
    /// The run, be it paused or not.
    pub fn play(&self) -> Option<&Arc<Play>> {
        self.run.as_ref().map(|run| &run.play)
    }

    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_paused)
    }

    /// The name of the scenario that feeds the run.
    pub fn scenario(&self) -> Option<&str> {
        self.run.as_ref().filter(|run| run.timeline.is_scripted())?.scenario.as_deref()
    }

    /// The transitions that have just fired for an object, each from 1 down to 0 as it fades.
    pub fn glows<'a>(&'a self, object: &'a str) -> impl Iterator<Item = (PartId, f32)> {
        let fired = self.run.iter().flat_map(|run| &run.fired);
        let own = fired.filter(move |((runner, _), _)| runner == object);
        own.map(|((_, id), at)| (*id, (1.0 - (self.now - at) / GLOW_SECONDS) as f32))
    }

    /// Changes the run, if there is one. At a past tick, that drops what came after.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Play) -> T) -> Option<T> {
        self.changes += 1;
        let run = self.run.as_mut()?;
        run.earlier = None;
        Some(run.timeline.change(Arc::make_mut(&mut run.play), change))
    }

    pub fn reset(&mut self) {
        (self.run, self.changes) = (None, self.changes + 1);
        self.view.span = None;
    }
}

impl Session {
    pub fn play_or_pause(&mut self) {
        if self.playback.run.is_none() {
            self.step();
            if self.playback.run.as_ref().is_some_and(|run| run.is_at_breakpoint) {
                return;
            }
        }
        self.playback
            .run
            .iter_mut()
            .for_each(|run| (run.is_paused, run.goal) = (!run.is_paused, None));
    }

    /// Runs one tick, and pauses. The first starts the machines.
    pub fn step(&mut self) {
        if self.playback.run.is_none() {
            self.start_run(self.free_setup(), None);
            self.mention_idle_asset();
        }
        self.playback.run.iter_mut().for_each(Run::pause);
        self.tick();
    }

    /// Runs for a time, but at least one tick, and pauses.
    pub(super) fn play_on(&mut self, seconds: f32) {
        if self.playback.run.is_none() {
            self.step();
        }
        let Some(run) = &mut self.playback.run else { return };
        let ticks = ((seconds * run.ticks_per_second as f32).round() as u32).max(1);
        run.pause();
        run.goal = run.play.tick().map(|now| now.saturating_add(ticks));
        self.hurry();
    }

    /// That of a run that is not a scenario's.
    pub(super) fn free_setup(&self) -> Setup {
        Setup {
            scene: self.view.scene.clone(),
            seed: self.live.seed,
            ticks_per_second: TICKS_PER_SECOND,
        }
    }

    /// Plays a scenario in the scene view, or runs it up to a tick and pauses there.
    pub fn play_scenario(&mut self, name: &str, until: Option<u32>) {
        let project = self.project();
        let Some(scenario) = project.scenarios.get(name) else { return };
        let setup = Setup::of(scenario, &project);
        if setup.scene.as_ref().is_some_and(|scene| !project.scenes.contains_key(scene)) {
            return self
                .tell(Status::Error, format!("cannot play \"{name}\": its scene is missing"));
        }
        self.view.scene.clone_from(&setup.scene);
        self.start_run(setup, Some((name, scenario)));
        self.playback
            .run
            .iter_mut()
            .for_each(|run| run.goal = until.map(|it| it.min(scenario.ticks)));
        self.tick();
        self.hurry();
        let goes_on =
            |run: &&mut Run| until.is_none() && run.timeline.is_scripted() && !run.is_at_breakpoint;
        self.playback.run.iter_mut().filter(goes_on).for_each(|run| run.is_paused = false);
    }

    /// Runs towards the goal, but for one frame only, so that a late one does not freeze the window.
    fn hurry(&mut self) {
        for _ in 0..MOST_TICKS_A_FRAME {
            let Some(run) = &mut self.playback.run else { return };
            run.goal.take_if(|goal| run.play.tick() >= Some(*goal));
            if run.goal.is_none() {
                return;
            }
            self.tick();
        }
    }

    fn start_run(&mut self, setup: Setup, scenario: Option<(&str, &Arc<Scenario>)>) {
        self.playback.reset();
        // Repeats are counted, and those of two runs would look like one's.
        self.console.clear();
        let (scene, ticks_per_second) = (setup.scene.clone(), setup.ticks_per_second);
        let timeline = Timeline::new(scenario.map(|(_, scenario)| scenario.clone()));
        match Play::new(&self.compiled.play_export(), &self.project(), &self.catalog(), setup) {
            Ok(play) => {
                self.playback.breakpoints.start_from(&play);
                self.requests.push(Request::RunStarted);
                let (play, fired) = (Arc::new(play), HashMap::new());
                (self.notice, self.arena.earlier_story) = (None, None);
                self.playback.run = Some(Run {
                    play,
                    earlier: None,
                    scene,
                    ticks_per_second,
                    is_paused: true,
                    owed: 0.0,
                    goal: None,
                    timeline,
                    scenario: scenario.map(|(name, _)| name.to_owned()),
                    is_at_breakpoint: false,
                    fired,
                });
            }
            Err(error) => self.tell(Status::Error, format!("cannot play: {error}")),
        }
    }

    fn mention_idle_asset(&mut self) {
        if let Some(asset) = self.view.active_runnable().filter(|it| self.runners(it).is_empty()) {
            self.tell(Status::Warning, format!("no object in the scene runs \"{}\"", asset.name()));
        }
    }

    /// Runs the ticks that the clock has made due.
    pub(super) fn keep_time(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|input| input.time);
        let elapsed =
            (now - std::mem::replace(&mut self.playback.now, now)).clamp(0.0, LONGEST_FRAME);
        if self.playback.run.as_ref().is_some_and(|run| run.scene != self.view.scene) {
            self.playback.reset();
        }
        self.hurry();
        let Some(run) = &mut self.playback.run else { return };
        self.console.forget_after(run.timeline.end());
        run.fired.retain(|_, at| now - *at < GLOW_SECONDS);
        if !run.is_paused {
            run.owed += elapsed * f64::from(self.playback.speed) * f64::from(run.ticks_per_second);
        }
        if !run.is_paused || run.goal.is_some() || !run.fired.is_empty() {
            ctx.request_repaint();
        }
        let due = (run.owed as u32).min(MOST_TICKS_A_FRAME);
        run.owed = run.owed.fract();
        for _ in 0..due {
            // An action, or the end of a scenario, may pause the run.
            if self.playback.is_running() {
                self.tick();
            }
        }
    }

    fn tick(&mut self) {
        let Some(run) = &mut self.playback.run else { return };
        let play = Arc::make_mut(&mut run.play);
        if run.is_at_breakpoint {
            self.notice = None;
        }
        run.earlier = None;
        play.tick().into_iter().for_each(|tick| self.console.forget_after(tick));
        let was_scripted = run.timeline.is_scripted();
        let (events, failures) = run.timeline.step(play);
        let now = play.tick().unwrap_or(0);
        let transitions = events.iter().filter_map(|event| fired(event, self.document.project()));
        run.fired.extend(transitions.map(|key| (key, self.playback.now)));
        let ended = run.scenario.as_ref().filter(|_| was_scripted && !run.timeline.is_scripted());
        let ended = ended.map(|name| (name.clone(), run.timeline.failures().len()));
        let halt = self.playback.breakpoints.check(play, &events).filter(|_| run.goal.is_none());
        run.is_at_breakpoint = halt.is_some();
        run.is_paused |= run.is_at_breakpoint;
        run.is_paused |= ended.is_some() || events.iter().any(|it| it.event == EventKind::Pause);
        self.playback.changes += 1;
        events.iter().for_each(|event| self.console.trace(event));
        for Failure { tick, expected, happened, .. } in failures {
            self.console.note_at(
                now,
                Status::Error,
                &format!("Tick {tick}: expected {expected}, but {happened}"),
            );
        }
        halt.into_iter()
            .for_each(|cause| self.tell_at(now, Status::Warning, &format!("breakpoint: {cause}")));
        match ended {
            Some((name, 0)) => self.tell_at(now, Status::True, &format!("\"{name}\" passed")),
            Some((name, failures)) => {
                self.tell_at(
                    now,
                    Status::Error,
                    &format!("\"{name}\" has {}", counted(failures, "failure")),
                );
            }
            None => {}
        }
    }
}

/// The object and the transition of an event that tells of a firing.
fn fired(event: &TraceEvent, project: &Project) -> Option<(String, PartId)> {
    let site = event.site.as_ref().filter(|_| event.event == EventKind::Transition)?;
    let transition =
        project.machines.get(&event.asset)?.state(&site.state)?.transition(site.part)?;
    Some((event.object.clone(), transition.id()))
}
