//! Holds a binding to the editor's traces.
//!
//! The binding gets a [`MockGame`] as its world and a scenario's inputs, and nothing else: which
//! instance starts, ticks or stops when is up to it. After each tick, its events and its world have
//! to be the editor's.

#![allow(clippy::expect_used, clippy::unwrap_used, reason = "all of it is a test")]

mod inputs;
mod jobs;
mod random;
mod recorded;
mod trace;

use std::path::Path;
use std::sync::Arc;

pub use gatewright_model::Scene;
use gatewright_model::scenario::{Scenario, Step};
use gatewright_sim::{EventKind, MockGame, Play, ScenarioRun, Setup, TraceEvent};
pub use inputs::{Frame, Input, Inputs};
pub use jobs::Job;
pub use recorded::{Recorded, replay};
pub use trace::Line;

/// An export with object variables of every type, regions, a parameter and an ending.
pub const SQUAD: &str = include_str!("../squad.export.ron");

/// A game that runs its logic through one binding.
pub trait Binding {
    /// The kinds of event that it does not tell in order with the rest.
    const UNTOLD: &[EventKind];

    /// Loads the world's export, and gives each object its assets.
    fn new(game: MockGame, seed: u64) -> Self;

    /// Runs a tick with the frame's inputs in its middle, and returns the events.
    fn tick(&mut self, frame: Frame) -> Vec<Line>;

    fn scene(&self) -> Arc<Scene>;

    /// Loads the same export again, between two ticks.
    fn reload(&mut self);

    /// Saves the game as text, and goes on from that.
    fn save_and_restore(&mut self);

    /// Starts a recording, which ends when the game is dropped.
    fn record_to(&mut self, path: &Path);
}

/// A binding that is reloaded or restored after some of its ticks, which has to change nothing.
pub struct Interrupted<B>(B);

impl<B: Binding> Binding for Interrupted<B> {
    const UNTOLD: &[EventKind] = B::UNTOLD;

    fn new(game: MockGame, seed: u64) -> Self {
        Self(B::new(game, seed))
    }

    fn tick(&mut self, frame: Frame) -> Vec<Line> {
        // Reloading is slow, so long runs do it less often.
        let phase = frame.tick % if frame.tick < 60 { 7 } else { 97 };
        let lines = self.0.tick(frame);
        match phase {
            2 => self.save_and_restore(),
            5 => self.reload(),
            _ => {}
        }
        lines
    }

    fn scene(&self) -> Arc<Scene> {
        self.0.scene()
    }

    fn reload(&mut self) {
        self.0.reload();
    }

    fn save_and_restore(&mut self) {
        self.0.save_and_restore();
    }

    fn record_to(&mut self, path: &Path) {
        self.0.record_to(path);
    }
}

/// Plays each run of the job in the editor and in the binding, which `after` then gets.
///
/// # Panics
/// At the first difference, or if the runs lack an event that the job is meant to show.
pub fn conform<B: Binding>(job: &Job, mut after: impl FnMut(&str, B)) {
    let catalog = Arc::new(job.project.catalog());
    let compiled = gatewright_compiler::compile(&job.project, &catalog);
    compiled.export_text().unwrap_or_else(|_| panic!("{:?}", compiled.all_problems()));
    let mut seen = Vec::new();
    for (name, scenario) in job.runs() {
        let setup = Setup::of(&scenario, &job.project);
        let play = Play::new(&compiled.play_export(), &job.project, &catalog, setup).unwrap();
        after(&name, compare(play, &scenario, &format!("{}, {name}", job.name), &mut seen));
    }
    for kind in job.shows {
        assert!(seen.contains(kind), "{} has no {kind:?} event", job.name);
    }
}

fn compare<B: Binding>(
    mut editor: Play,
    scenario: &Arc<Scenario>,
    title: &str,
    seen: &mut Vec<EventKind>,
) -> B {
    let mut binding = B::new(MockGame::new(editor.clone()), scenario.seed);
    let run = ScenarioRun::new(scenario.clone());
    while !run.is_over(&editor) {
        let tick = editor.tick().map_or(0, |last| last + 1);
        let steps = scenario.steps.iter().filter(|(at, _)| *at == tick);
        let mut steps: Vec<Step> = steps.map(|(_, step)| step.clone()).collect();
        let events = editor.step(&steps);
        steps.retain(|step| !was_refused(step, &events));

        let expected = events.iter().filter(|it| !B::UNTOLD.contains(&it.event));
        let expected: Vec<_> = expected.filter_map(Line::of).collect();
        let told = binding.tick(Frame { tick, length: editor.setup().tick_length(tick), steps });
        assert!(
            told == expected,
            "{title}, tick {tick}\neditor: {expected:#?}\nbinding: {told:#?}"
        );
        assert!(binding.scene() == *editor.scene(), "{title}, tick {tick}: the worlds differ");
        for event in events {
            if !seen.contains(&event.event) {
                seen.push(event.event);
            }
        }
    }
    binding
}

/// The editor checks a step, such as for an object that is gone, before the logic sees it.
fn was_refused(step: &Step, events: &[TraceEvent]) -> bool {
    let start = format!("{step}: ");
    events.iter().any(|it| it.event == EventKind::Error && it.name.starts_with(&start))
}
