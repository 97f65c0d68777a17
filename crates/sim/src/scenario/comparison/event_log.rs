//! The events of a run that a comparison needs.

use std::collections::HashMap;

use crate::{EventKind, TraceEvent};

/// A longer run is compared by its start.
const MOST_EVENTS: usize = 100_000;

pub(super) struct EventLog {
    events: Vec<TraceEvent>,
    /// The indices of the events of each object and kind that is kept. An empty object means any.
    kept: HashMap<(String, EventKind), Vec<usize>>,
}

impl EventLog {
    pub fn new<'a>(wanted: impl Iterator<Item = (&'a str, EventKind)>) -> Self {
        let kept = wanted.map(|(object, kind)| ((object.to_owned(), kind), Vec::new())).collect();
        Self { events: Vec::new(), kept }
    }

    pub fn take(&mut self, events: Vec<TraceEvent>) {
        for event in events.into_iter().take(MOST_EVENTS - self.events.len()) {
            let (index, mut is_kept) = (self.events.len(), false);
            for object in [event.object.clone(), String::new()] {
                let indices = self.kept.get_mut(&(object, event.event));
                if let Some(indices) = indices.filter(|it| it.last() != Some(&index)) {
                    indices.push(index);
                    is_kept = true;
                }
            }
            self.events.extend(is_kept.then_some(event));
        }
    }

    /// The events that a step means, each with its place in the order of all.
    pub fn meant<'a>(
        &'a self,
        (object, kind, name): (&str, EventKind, &'a str),
    ) -> impl Iterator<Item = (usize, &'a TraceEvent)> + use<'a> {
        let indices = self.kept.get(&(object.to_owned(), kind)).into_iter().flatten();
        let events = indices.map(|index| (*index, &self.events[*index]));
        events.filter(move |(_, event)| kind.is_meant(name, &event.name))
    }
}
