//! Counts a run's events, so that a long run need not keep them.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::{FixedState, RandomState};
use indexmap::IndexMap;

use crate::{EventKind, TraceEvent};

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// The events so far, by their object, kind and name.
    events: IndexMap<(String, EventKind, String), Sightings, RandomState>,
    /// The indices of the events that may answer each [`question`].
    answers: HashMap<u64, Vec<usize>>,
}

/// An empty object or name means any. Two questions may share a number, which only makes for more
/// events to look at.
pub(super) fn question(object: &str, kind: EventKind, name: &str) -> u64 {
    FixedState::default().hash_one((object, kind, name))
}

/// How often something happened, and on which ticks first and last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sightings {
    pub count: u64,
    pub first: u32,
    pub last: u32,
}

impl Sightings {
    fn and(self, other: Self) -> Self {
        let (first, last) = (self.first.min(other.first), self.last.max(other.last));
        Self { count: self.count + other.count, first, last }
    }
}

impl Tally {
    pub fn count(&mut self, events: &[TraceEvent]) {
        for TraceEvent { tick, object, event, name, .. } in events {
            let once = Sightings { count: 1, first: *tick, last: *tick };
            let index = self.events.len();
            let entry = self.events.entry((object.clone(), *event, name.clone()));
            entry.and_modify(|so_far| *so_far = so_far.and(once)).or_insert(once);
            if self.events.len() > index {
                self.add_answer(index, object, *event, name);
            }
        }
    }

    fn add_answer(&mut self, index: usize, object: &str, kind: EventKind, name: &str) {
        for (object, name) in [object, ""]
            .into_iter()
            .flat_map(|it| [name, kind.stem(name), ""].map(|name| (it, name)))
        {
            let answers = self.answers.entry(question(object, kind, name)).or_default();
            if answers.last() != Some(&index) {
                answers.push(index);
            }
        }
    }

    /// The name and sightings of the events that are meant. An empty object or name means any.
    fn meant(
        &self,
        object: &str,
        kind: EventKind,
        name: &str,
    ) -> impl Iterator<Item = (&str, Sightings)> {
        let asked = question(object, kind, if kind.is_named_exactly() { name } else { "" });
        let events = self.answers.get(&asked).into_iter().flatten();
        let found =
            events.filter_map(|index| self.events.get_index(*index)).filter(move |(key, _)| {
                matches(object, &key.0) && key.1 == kind && kind.is_meant(name, &key.2)
            });
        found.map(|((.., name), sightings)| (name.as_str(), *sightings))
    }

    /// An empty object or name means any.
    pub fn sightings(&self, object: &str, kind: EventKind, name: &str) -> Option<Sightings> {
        self.meant(object, kind, name).map(|(_, sightings)| sightings).reduce(Sightings::and)
    }

    /// The names of the events of a kind on the latest tick.
    pub fn names_on(&self, tick: u32, object: &str, kind: EventKind) -> impl Iterator<Item = &str> {
        self.meant(object, kind, "").filter(move |(_, it)| it.last == tick).map(|(name, _)| name)
    }
}

fn matches(wanted: &str, found: &str) -> bool {
    wanted.is_empty() || wanted == found
}
