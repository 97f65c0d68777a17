//! The timeline of a game or a recording, whose ticks come from outside and cannot be changed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gatewright_runtime::record::RecordError;
use gatewright_runtime::record::reel::{RecordedTick, Reel};

use super::{KEYFRAME_SPACING, Timeline};
use crate::{Play, TraceEvent};

/// Lanes and plots take room for each tick, however little it holds.
const MOST_TICKS: u32 = 1_000_000;

/// The ticks of a game. Another thread may add to them, and drop the oldest.
#[derive(Clone, Debug, Default)]
pub struct SharedReel(Arc<Mutex<Reel>>);

impl SharedReel {
    pub fn lock(&self) -> MutexGuard<'_, Reel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops the oldest ticks until it is within the limit, and returns whether there were any.
    ///
    /// # Errors
    /// If the ticks since the last snapshot are over the limit by themselves.
    pub fn trim(&self, most_bytes: usize) -> Result<bool, RecordError> {
        let (mut reel, mut has_dropped) = (self.lock(), false);
        let is_long = |reel: &Reel| {
            reel.first().zip(reel.last()).is_some_and(|(a, b)| b.number() - a.number() > MOST_TICKS)
        };
        while reel.byte_count() > most_bytes || is_long(&reel) {
            if !reel.drop_first_piece() {
                return Err(RecordError::TooLarge { size: reel.byte_count(), limit: most_bytes });
            }
            has_dropped = true;
        }
        Ok(has_dropped)
    }

    /// The tick to play next on the way to `goal`. A snapshot near that spares a long way.
    pub(super) fn next_towards(&self, from: Option<u32>, goal: u32) -> Option<RecordedTick> {
        let reel = self.lock();
        let is_far = from.is_none_or(|it| goal.saturating_sub(it) > KEYFRAME_SPACING);
        let shortcut = reel.start_before(goal).filter(|it| is_far && Some(it.number()) > from);
        shortcut.or_else(|| reel.after(from)).cloned()
    }
}

#[derive(Debug)]
pub(super) struct Feed {
    pub reel: SharedReel,
    /// The run at the last tick that the timeline has taken in.
    head: Play,
}

impl Timeline {
    /// `play` is one [for a recording](Play::for_recording).
    pub fn of_recording(reel: SharedReel, play: Play) -> Self {
        Self { feed: Some(Feed { reel, head: play }), ..Self::default() }
    }

    /// A recording's run at the last tick that has been taken in.
    pub fn head(&self) -> Option<&Play> {
        self.feed.as_ref().map(|it| &it.head).filter(|it| it.tick().is_some())
    }

    /// How many ticks it has yet to take in.
    pub fn backlog(&self) -> u32 {
        let Some(Feed { reel, head }) = &self.feed else { return 0 };
        let reel = reel.lock();
        reel.after(head.tick())
            .zip(reel.last())
            .map_or(0, |(next, last)| last.number() - next.number() + 1)
    }

    /// Takes in the recording's next tick, if there is one. With `skips` that is the one at the latest
    /// snapshot. The ticks between then have no bars, but can still be gone back to.
    ///
    /// # Errors
    /// If the tick is damaged.
    pub fn take_in(&mut self, skips: bool) -> Result<Option<Vec<TraceEvent>>, RecordError> {
        let Some(Feed { reel, head }) = &mut self.feed else { return Ok(None) };
        let (last, locked) = (head.tick(), reel.lock());
        let latest = locked
            .start_before(u32::MAX)
            .filter(|it| skips && last.is_some_and(|last| it.number() > last));
        let (next, first) =
            (latest.or(locked.after(last)).cloned(), locked.first().map(RecordedTick::number));
        drop(locked);
        let Some((next, first)) = next.zip(first) else { return Ok(None) };
        let events = head.replay(&next)?;

        self.end = next.number();
        if last.is_none() || first > self.start {
            self.start = first.min(self.end);
            self.keyframes.forget_before(self.start);
            self.lanes.forget_before(self.start);
            self.plots.iter_mut().for_each(|plot| plot.forget_before(self.start));
        }
        let is_next = last.is_some_and(|it| it + 1 == self.end);
        if let Some(last) = last.filter(|_| !is_next) {
            self.lanes.leave_gap(last + 1);
        }
        self.lanes.follow(head, &events, !is_next || !next.reloads.is_empty());
        self.plots.iter_mut().for_each(|plot| plot.sample_after(last, head));
        match is_next {
            true => self.keyframes.offer(head, &None),
            false => self.keyframes.keep(head, &None),
        }
        Ok(Some(events))
    }

    /// Plays a past moment of a recording one tick on, unless it is the last that has been taken in.
    pub fn play_on(&self, play: &mut Play) -> Option<Vec<TraceEvent>> {
        let next = self.feed.as_ref()?.reel.lock().after(play.tick()).cloned();
        play.replay(&next.filter(|it| it.number() <= self.end)?).ok()
    }

    /// The nearest tick that there is. A recording may have gaps.
    pub fn nearest(&self, tick: u32) -> u32 {
        let tick = tick.clamp(self.start, self.end);
        let Some(Feed { reel, .. }) = &self.feed else { return tick };
        let reel = reel.lock();
        let found = reel.up_to(tick).or(reel.first());
        found.map_or(tick, RecordedTick::number).min(self.end)
    }

    /// See [`Play::name_by`].
    pub fn head_mut(&mut self) -> Option<&mut Play> {
        self.feed.as_mut().map(|it| &mut it.head)
    }
}
