//! The labelled, timed markers that stand in for animations, effects and messages.

use std::time::Duration;

use gatewright_runtime::{Object, Progress};

use super::Play;
use super::in_order::InOrder;

/// The most markers that stay by themselves. A new one pushes the oldest out.
const MAX_FLASHES: usize = 1_000;

/// By how much the summed ticks may fall short of a length that is over.
const SLACK: Duration = Duration::from_micros(1);

/// A text that shows on an object for a while.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    pub object: String,
    pub text: String,
    /// The label of the game's kind of action that showed it, as in `Play Animation`, or nothing.
    pub kind: String,
    pub elapsed: Duration,
    pub length: Duration,
}

/// A marker, on an object that may be renamed or removed.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    target: Object,
    text: String,
    kind: String,
    elapsed: Duration,
    length: Duration,
}

impl Mark {
    pub fn new(target: Object, text: &str, kind: &str, seconds: f32) -> Self {
        let (text, kind) = (text.to_owned(), kind.to_owned());
        Self { target, text, kind, elapsed: Duration::ZERO, length: as_written(seconds) }
    }

    fn is_over(&self) -> bool {
        self.elapsed >= self.length.saturating_sub(SLACK)
    }
}

/// The decimal that was written, which the nearest float may miss by more than the slack.
fn as_written(seconds: f32) -> Duration {
    let decimal = seconds.max(0.0).to_string().parse().unwrap_or_default();
    Duration::try_from_secs_f64(decimal).unwrap_or(Duration::MAX)
}

/// The markers that lasting effects keep up, by their tickets.
#[derive(Clone, Debug, Default)]
pub(super) struct Shows(InOrder<u64, Show>);

#[derive(Clone, Debug)]
struct Show {
    mark: Mark,
    /// Whether its effect has been called since the last sweep.
    is_kept_up: bool,
}

impl Shows {
    /// Starts the marker or goes on with it, for the time that the call may spend.
    pub fn keep_up(&mut self, ticket: u64, mut mark: Mark, time: Duration) -> Progress {
        let earlier = self.0.get_mut(&ticket).map_or(Duration::ZERO, |it| it.mark.elapsed);
        mark.elapsed = earlier.saturating_add(time);
        if mark.is_over() {
            self.take_down(ticket);
            return Progress::Done;
        }
        let show = Show { mark, is_kept_up: true };
        match self.0.get_mut(&ticket) {
            Some(earlier) => *earlier = show,
            None => self.0.push(ticket, show),
        }
        Progress::Running
    }

    pub fn take_down(&mut self, ticket: u64) {
        self.0.remove(&ticket);
    }

    /// Drops those whose effect an edit has taken away, so that nothing is left to stop them.
    pub fn sweep(&mut self) {
        self.0.retain(|show| std::mem::take(&mut show.is_kept_up));
    }
}

/// The markers that stay by themselves, oldest first. They go by their object, text and kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Flashes(InOrder<(Object, String, String), Mark>);

impl Flashes {
    /// One that is already there starts over.
    pub fn add(&mut self, mark: Mark) {
        let key = (mark.target, mark.text.clone(), mark.kind.clone());
        if mark.is_over() {
            return self.0.remove(&key);
        }
        self.0.push(key, mark);
        if self.0.count() > MAX_FLASHES {
            self.0.remove_first();
        }
    }

    pub fn pass(&mut self, time: Duration) {
        self.0.retain(|mark| {
            mark.elapsed = mark.elapsed.saturating_add(time);
            !mark.is_over()
        });
    }
}

impl Play {
    /// The markers that show now.
    pub fn markers(&self) -> Vec<Marker> {
        let shows = self.surroundings.shows.0.values().map(|show| &show.mark);
        let marker = |mark: &Mark| {
            let Mark { target, text, kind, elapsed, length } = mark.clone();
            let object = self.now.object_name(target)?.to_owned();
            Some(Marker { object, text, kind, elapsed, length })
        };
        shows.chain(self.surroundings.flashes.0.values()).filter_map(marker).collect()
    }
}
