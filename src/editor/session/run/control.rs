//! Starting, stepping and rewinding the run.

use std::sync::Arc;

use gatewright_model::Renames;
use gatewright_model::scenario::{EventKind, Scenario};
use gatewright_sim::timeline::Timeline;
use gatewright_sim::{Failure, Play, Setup, TraceEvent};

use super::mocks::carry_over;
use super::{Console, EarlierTick, GLOW_SECONDS, Game, Playback, Run, RunView};
use crate::editor::session::document::Doc;
use crate::editor::widgets::{Status, counted};

/// After a longer frame the run falls behind the clock, rather than making the next one longer too.
const LONGEST_FRAME: f64 = 0.1;
const MOST_TICKS_A_FRAME: u32 = 500;

/// Something that the user asks of the run, and that can wait for the logic to be loaded.
pub(super) enum Order {
    PlayOrPause,
    Step,
    /// With another seed than its own, and the tick at which to pause.
    Scenario {
        name: String,
        seed: Option<u64>,
        until: Option<u32>,
    },
}

/// Works the run. While nothing plays, changes of mocks and variables are edits of the document.
pub struct RunControl<'a> {
    pub doc: &'a mut Doc,
    pub(super) playback: &'a mut Playback,
    pub(super) console: &'a mut Console,
}

impl<'a> RunControl<'a> {
    pub fn new(doc: &'a mut Doc, playback: &'a mut Playback, console: &'a mut Console) -> Self {
        Self { doc, playback, console }
    }

    pub fn run(&self) -> RunView<'_> {
        RunView::new(self.doc, self.playback)
    }

    pub fn play_or_pause(&mut self) {
        if self.playback.game_run().is_some() {
            self.play_or_pause_game();
        } else if self.playback.run.is_some() && self.playback.orders.is_empty() {
            self.play_or_pause_now();
        } else {
            self.order(Order::PlayOrPause);
        }
    }

    /// Runs one tick, and pauses. The first starts the machines.
    pub fn step(&mut self) {
        match self.playback.game_run() {
            Some(_) => self.step_game(),
            None => self.order(Order::Step),
        }
    }

    /// Plays a scenario in the scene view, or runs it up to a tick and pauses there. Without a seed
    /// it has its own.
    pub fn play_scenario(&mut self, name: &str, seed: Option<u64>, until: Option<u32>) {
        self.order(Order::Scenario { name: name.to_owned(), seed, until });
    }

    fn order(&mut self, order: Order) {
        self.playback.orders.push(order);
        self.serve_orders_if_loaded();
    }

    fn serve_orders_if_loaded(&mut self) {
        if !self.playback.orders.is_empty() && self.playback.loader.if_quick(self.doc).is_some() {
            self.serve_orders();
        }
    }

    fn serve_orders(&mut self) {
        for order in std::mem::take(&mut self.playback.orders) {
            match order {
                Order::PlayOrPause => self.play_or_pause_now(),
                Order::Step => self.step_now(),
                Order::Scenario { name, seed, until } => self.play_scenario_now(&name, seed, until),
            }
        }
    }

    fn play_or_pause_now(&mut self) {
        let starts = self.playback.run.is_none();
        if starts {
            self.step_now();
        }
        if let Some(run) = self.playback.run.as_mut().filter(|it| !(starts && it.is_at_breakpoint))
        {
            (run.is_paused, run.goal) = (!run.is_paused, None);
        }
    }

    fn step_now(&mut self) {
        self.follow_edits();
        match &mut self.playback.run {
            Some(run) => run.pause(),
            None => self.start(self.run().free_setup(), None),
        }
        self.tick();
    }

    /// Starts a run, paused after its first tick, unless there is one. It waits for the logic to be
    /// loaded, as the caller goes on to use the run.
    pub fn ensure_started(&mut self) {
        self.serve_orders();
        self.follow_edits();
        if self.playback.run.is_none() {
            self.step_now();
        }
    }

    /// Runs for a time, but at least one tick, and pauses.
    pub fn play_on(&mut self, seconds: f32) {
        self.ensure_started();
        let Some(run) = &mut self.playback.run else { return };
        let ticks = ((seconds * run.play.setup().ticks_per_second as f32).round() as u32).max(1);
        run.pause();
        run.goal = run.play.tick().map(|now| now.saturating_add(ticks));
        self.hurry();
    }

    fn play_scenario_now(&mut self, name: &str, seed: Option<u64>, until: Option<u32>) {
        let project = self.doc.project();
        let Some(scenario) = project.scenarios.get(name) else { return };
        let setup = Setup { seed: seed.unwrap_or(scenario.seed), ..Setup::of(scenario, &project) };
        if setup.scene.as_ref().is_some_and(|scene| !project.scenes.contains_key(scene)) {
            let message = format!("cannot play \"{name}\": its scene is missing");
            return self.doc.tell(Status::Error, message);
        }
        self.doc.open_scene(setup.scene.clone());
        self.start(setup, Some((name, scenario)));
        let Some(run) = &mut self.playback.run else { return };
        run.goal = until.map(|tick| tick.min(scenario.ticks));
        if let Some(seed) = seed {
            self.console.note_at(0, Status::Info, &format!("\"{name}\" plays with seed {seed}"));
        }
        self.tick();
        self.hurry();
        if let Some(run) = &mut self.playback.run {
            run.is_paused = until.is_some() || !run.timeline.is_scripted() || run.is_at_breakpoint;
        }
    }

    /// Does something to the run between two ticks. If nothing plays, a run starts, paused.
    pub fn act(&mut self, act: impl FnOnce(&mut Play) -> Vec<TraceEvent>) {
        self.ensure_started();
        self.playback.shown_story = None;
        for event in self.change(act).unwrap_or_default() {
            self.console.trace(&event);
        }
    }

    /// Pauses, and shows the run as it was at a tick. What came after stays until the run changes.
    pub fn seek(&mut self, tick: u32) {
        self.go_back(tick, Timeline::seek);
    }

    /// [`Self::seek`] for a drag. It takes little time, and may need some frames to get there.
    pub fn approach(&mut self, tick: u32) {
        self.go_back(tick, Timeline::approach);
    }

    fn go_back(&mut self, tick: u32, seek: fn(&mut Timeline, u32) -> Option<Play>) {
        self.follow_edits();
        let Some(run) = &mut self.playback.run else { return };
        run.pause();
        let is_there = run.play.tick() == Some(run.timeline.nearest(tick));
        let Some(mut play) = (!is_there).then(|| seek(&mut run.timeline, tick)).flatten() else {
            return;
        };
        let played = play.played_project().clone();
        run.earlier = None;
        if run.game.is_some() {
            play.name_by(&run.project, &self.doc.catalog());
        } else if !Arc::ptr_eq(&played, &run.project) {
            run.earlier = (!played.plays_like(&run.project)).then(|| EarlierTick {
                play: Arc::new(play.clone()),
                renames: Renames::between(&run.project, &played),
            });
            let was = play.setup().scene.as_ref().and_then(|name| played.scenes.get(name));
            // If it fails, the tick stays as it ran.
            carry_over(&mut play, &self.playback.loader.now(self.doc), was, run.scene.as_ref())
                .ok();
        }
        self.playback.breakpoints.start_from(&play);
        run.play = Arc::new(play);
        run.fired.clear();
        self.playback.changes += 1;
        self.playback.shown_story = None;
        self.console.dismiss_notice();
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

    fn start(&mut self, setup: Setup, scenario: Option<(&str, &Arc<Scenario>)>) {
        self.playback.reset();
        let playable = self.playback.loader.now(self.doc).playable;
        let play = match playable.and_then(|it| Play::start(&it, setup)) {
            Ok(play) => play,
            Err(error) => return self.doc.tell(Status::Error, format!("cannot play: {error}")),
        };
        self.begin(Timeline::new(scenario.map(|(_, scenario)| scenario.clone())), play);
        if let Some(run) = &mut self.playback.run {
            run.scenario = scenario.map(|(name, _)| name.to_owned());
        }
    }

    pub(super) fn begin(&mut self, timeline: Timeline, play: Play) {
        // Repeats are counted, and those of two runs would look like one's.
        self.console.clear();
        self.console.dismiss_notice();
        self.playback.breakpoints.start_from(&play);
        self.playback.run = Some(Run::new(play, timeline, self.doc.project()));
    }

    /// Runs the ticks that the clock has made due.
    pub fn keep_time(&mut self, ctx: &egui::Context) {
        self.playback.loader.ctx.get_or_insert_with(|| ctx.clone());
        self.keep_up_with_games(ctx);
        let has_moved_on = self.follow_finished_load();
        let is_current = self.follow_edits_if_quick();
        self.serve_orders_if_loaded();
        self.end_with_its_scene();
        // The run waits for an edit. But a long drag of a value must not stop it altogether.
        if is_current || has_moved_on {
            self.run_due_ticks(ctx);
        }
    }

    /// Ends the run if another scene has been opened.
    fn end_with_its_scene(&mut self) {
        let is_elsewhere = |this: &Self| {
            let run = this.playback.run.as_ref().filter(|it| it.game.is_none());
            run.is_some_and(|run| run.scene.as_ref() != this.doc.scene())
        };
        if is_elsewhere(self) {
            // Its scene may only have been renamed.
            self.follow_edits();
        }
        if is_elsewhere(self) {
            self.playback.reset();
        }
    }

    fn run_due_ticks(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|input| input.time);
        let elapsed =
            (now - std::mem::replace(&mut self.playback.now, now)).clamp(0.0, LONGEST_FRAME);
        self.hurry();
        let is_live = self.playback.game().is_some_and(Game::is_live);
        let Some(run) = &mut self.playback.run else { return };
        self.console.forget_after(run.timeline.end());
        run.fired.retain(|_, at| now - *at < GLOW_SECONDS);
        if !run.is_paused {
            let rate = f64::from(run.play.setup().ticks_per_second);
            run.owed += elapsed * f64::from(self.playback.speed) * rate;
        }
        // A running game wakes the window with each tick.
        let needs_clock = !run.is_paused && !is_live;
        if needs_clock || run.goal.is_some() || !run.fired.is_empty() {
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
        if self.playback.game_run().is_some() {
            return self.play_recorded_tick();
        }
        let (Some(run), console) = (&mut self.playback.run, &mut *self.console) else { return };
        let play = Arc::make_mut(&mut run.play);
        if run.is_at_breakpoint {
            console.dismiss_notice();
        }
        run.earlier = None;
        if let Some(tick) = play.tick() {
            console.forget_after(tick);
        }
        let was_scripted = run.timeline.is_scripted();
        let (events, failures) = run.timeline.step(play);
        let now = play.tick().unwrap_or(0);
        let ended = run.scenario.as_ref().filter(|_| was_scripted && !run.timeline.is_scripted());
        let halt = self.playback.breakpoints.check(play, &events).filter(|_| run.goal.is_none());
        run.is_at_breakpoint = halt.is_some();
        run.is_paused |= run.is_at_breakpoint;
        run.is_paused |= ended.is_some() || events.iter().any(|it| it.event == EventKind::Pause);
        let ended = ended.cloned();
        run.light_transitions(&events, self.playback.now);
        self.playback.changes += 1;
        events.iter().for_each(|event| console.trace(event));
        for Failure { tick, expected, happened, .. } in failures {
            let text = format!("Tick {tick}: expected {expected}, but {happened}");
            console.note_at(now, Status::Error, &text);
        }
        if let Some(cause) = halt {
            console.tell_at(now, Status::Warning, &format!("breakpoint: {cause}"));
        }
        if let Some(name) = ended {
            let (status, result) = match run.timeline.failures().len() {
                0 => (Status::True, "passed".to_owned()),
                failures => (Status::Error, format!("has {}", counted(failures, "failure"))),
            };
            console.tell_at(now, status, &format!("\"{name}\" {result}"));
        }
    }
}
