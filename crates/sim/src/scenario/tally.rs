//! Counts a run's events, so that a long run need not keep them.

use indexmap::IndexMap;

use crate::{EventKind, TraceEvent};

/// The events so far, by their object, kind and name.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally(IndexMap<(String, EventKind, String), Sightings>);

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
            let entry = self.0.entry((object.clone(), *event, name.clone()));
            entry.and_modify(|so_far| *so_far = so_far.and(once)).or_insert(once);
        }
    }

    /// The name and sightings of the events of a kind. An empty object means any.
    fn of_kind(&self, object: &str, kind: EventKind) -> impl Iterator<Item = (&str, Sightings)> {
        let entries = self.0.iter();
        let found = entries.filter(move |((own, it, _), _)| *it == kind && matches(object, own));
        found.map(|((.., name), sightings)| (name.as_str(), *sightings))
    }

    /// An empty object or name means any.
    pub fn sightings(&self, object: &str, kind: EventKind, name: &str) -> Option<Sightings> {
        let named = self.of_kind(object, kind).filter(|(own, _)| kind.is_meant(name, own));
        named.map(|(_, sightings)| sightings).reduce(Sightings::and)
    }

    /// The names of the events of a kind on the latest tick.
    pub fn names_on(&self, tick: u32, object: &str, kind: EventKind) -> impl Iterator<Item = &str> {
        self.of_kind(object, kind).filter(move |(_, it)| it.last == tick).map(|(name, _)| name)
    }
}

fn matches(wanted: &str, found: &str) -> bool {
    wanted.is_empty() || wanted == found
}
