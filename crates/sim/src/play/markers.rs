//! The labelled, timed markers that stand in for animations, effects and messages.

use std::collections::VecDeque;
use std::time::Duration;

use gatewright_runtime::{Name, Object, Progress};

use super::Play;

/// The most markers that stay by themselves. A new one pushes the oldest out.
const MAX_FLASHES: usize = 1_000;

/// By how much the summed ticks may fall short of a length that is over.
const SLACK: Duration = Duration::from_micros(1);

/// A text that shows on an object for a while.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// The markers that one runner's lasting effects keep up.
#[derive(Clone, Debug, Default)]
pub(super) struct Shows(Vec<Show>);

#[derive(Clone, Debug)]
struct Show {
    /// Tells the effect from the others of its asset.
    id: Name,
    mark: Mark,
    /// Whether its effect has been called since the last sweep.
    is_kept_up: bool,
}

impl Shows {
    /// Starts the marker or goes on with it, for the time that the call may spend.
    pub fn keep_up(
        &mut self,
        id: Name,
        mut mark: Mark,
        is_first: bool,
        time: Duration,
    ) -> Progress {
        let earlier = self.take_down(id, mark.target).filter(|_| !is_first);
        mark.elapsed = earlier.map_or(time, |it| it.elapsed.saturating_add(time));
        if mark.is_over() {
            return Progress::Done;
        }
        self.0.push(Show { id, mark, is_kept_up: true });
        Progress::Running
    }

    pub fn take_down(&mut self, id: Name, target: Object) -> Option<Mark> {
        let index = self.0.iter().position(|it| it.id == id && it.mark.target == target)?;
        Some(self.0.remove(index).mark)
    }

    /// Drops those whose effect an edit has taken away, so that nothing is left to stop them.
    pub fn sweep(&mut self) {
        self.0.retain_mut(|show| std::mem::take(&mut show.is_kept_up));
    }
}

/// The markers that stay by themselves, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Flashes(VecDeque<Mark>);

impl Flashes {
    /// One that is already there starts over.
    pub fn add(&mut self, mark: Mark) {
        self.0
            .retain(|it| (it.target, &it.text, &it.kind) != (mark.target, &mark.text, &mark.kind));
        self.0.extend(Some(mark).filter(|it| !it.is_over()));
        if self.0.len() > MAX_FLASHES {
            self.0.pop_front();
        }
    }

    pub fn pass(&mut self, time: Duration) {
        self.0.iter_mut().for_each(|mark| mark.elapsed = mark.elapsed.saturating_add(time));
        self.0.retain(|mark| !mark.is_over());
    }
}

impl Play {
    /// The markers that show now.
    pub fn markers(&self) -> Vec<Marker> {
        let shows = self.runners.iter().flat_map(|it| &it.shows.0).map(|show| &show.mark);
        let marker = |mark: &Mark| {
            let Mark { target, text, kind, elapsed, length } = mark.clone();
            let object = self.now.object_name(target)?.to_owned();
            Some(Marker { object, text, kind, elapsed, length })
        };
        shows.chain(&self.flashes.0).filter_map(marker).collect()
    }
}
