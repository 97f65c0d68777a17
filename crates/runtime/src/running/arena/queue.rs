//! The hits and calls of actions, which wait until the game settles the arena.

use std::collections::VecDeque;

use super::Hit;
use super::trail::{Arrival, Trail};
use crate::export::{DamageMethod, ZoneMethod};
use crate::{Name, Object, limits};

/// It holds names rather than ids, so it outlasts a swap of the export.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request {
    Hit(Hit),
    Damageable { on: Object, method: DamageMethod, profile: Name },
    Zone { on: Object, method: ZoneMethod, visitor: Option<Object> },
}

impl Request {
    pub fn object(&self) -> Object {
        match self {
            Self::Hit(Hit { part: on, .. })
            | Self::Damageable { on, .. }
            | Self::Zone { on, .. } => *on,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RequestQueue {
    /// Each with its place in its chain, counted from 1.
    pub waiting: VecDeque<(Request, usize)>,
    /// On this tick.
    pub queued: usize,
    /// The place in its chain of what is being carried out, or 0.
    pub depth: usize,
    /// The object of the first request that was dropped since the last settling.
    pub first_dropped: Option<Object>,
    /// While settling is under way, how many of those waiting are older than what is being carried
    /// out. The rest follow from that.
    pub older: Option<usize>,
    pub trail: Trail,
}

impl RequestQueue {
    #[inline]
    pub fn start_tick(&mut self) {
        self.queued = self.waiting.len();
    }

    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.older.is_some()
    }

    #[inline]
    pub fn needs_settling(&self) -> bool {
        !self.waiting.is_empty() || self.first_dropped.is_some() || self.is_under_way()
    }

    pub fn push(&mut self, request: Request) {
        if self.queued < limits::HITS {
            self.queued += 1;
            self.waiting.push_back((request, self.depth.saturating_add(1)));
        } else {
            self.first_dropped.get_or_insert(request.object());
        }
    }

    /// Sets the depth of a call from outside, unless that only goes on with a chain.
    pub(super) fn reset_depth(&mut self, depth: usize) {
        if !self.is_under_way() {
            self.depth = depth;
        }
    }

    pub(super) fn next_object(&self) -> Option<Object> {
        let next = self.older.and_then(|older| self.waiting.get(older)).or(self.waiting.front());
        next.map(|(request, _)| request.object())
    }

    /// Gives what the last request has set off before the older ones. What is pushed from now on
    /// follows from the request that this gives.
    pub(super) fn take(&mut self) -> Option<(Request, Arrival)> {
        if let Some(older) = self.older.take() {
            self.waiting.rotate_right(self.waiting.len().saturating_sub(older));
        }
        let Some((request, depth)) = self.waiting.pop_front() else {
            self.trail.clear();
            return None;
        };
        (self.depth, self.older) = (depth, Some(self.waiting.len()));
        Some((request, self.trail.arrive(&request, depth)))
    }
}
