//! What runs have been through.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gatewright_model::Project;
use gatewright_runtime::export::Site;
use gatewright_runtime::{Event, RowKey};

use crate::{EventKind, TraceEvent};

/// The states, transitions, triggers and row outcomes that runs have reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reached {
    /// The asset, what happened, and the state or trigger to which it did.
    pub(super) parts: HashSet<(String, EventKind, String)>,
    pub(super) transitions: HashSet<(String, Site)>,
    pub(super) rows: HashSet<(RowKey, bool)>,
}

impl Reached {
    pub fn add(&mut self, other: &Self) {
        self.parts.extend(other.parts.iter().cloned());
        self.transitions.extend(other.transitions.iter().cloned());
        self.rows.extend(&other.rows);
    }

    /// What was reached in any use of a machine counts for that machine.
    pub(super) fn with_uses_counted(&self, project: &Project) -> Self {
        let mut all = self.clone();
        let states = self.parts.iter().filter(|(_, event, _)| *event == EventKind::Enter);
        let states = states.filter_map(|(machine, _, path)| project.origin(machine, path));
        all.parts.extend(
            states.map(|(machine, path)| (machine.to_owned(), EventKind::Enter, path.to_owned())),
        );
        let transitions = self
            .transitions
            .iter()
            .filter_map(|(machine, site)| project.origin_of_site(machine, site));
        all.transitions.extend(transitions.map(|(machine, site)| (machine.to_owned(), site)));
        all
    }
}

/// Takes note of what the runs that it is [given to](crate::Play::cover) reach.
#[derive(Clone, Debug, Default)]
pub struct Tracker(Arc<Mutex<Reached>>);

impl Tracker {
    pub fn reached(&self) -> Reached {
        self.notes().clone()
    }

    fn notes(&self) -> MutexGuard<'_, Reached> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn note_row(&self, key: RowKey, result: bool) {
        self.notes().rows.insert((key, result));
    }

    pub(crate) fn observe(&self, event: Event) {
        if let Event::Row { key, result } = event {
            self.note_row(key, result);
        }
    }

    pub(crate) fn note_events(&self, events: &[TraceEvent]) {
        let mut notes = self.notes();
        for TraceEvent { asset, event, name, site, .. } in events {
            match (event, site) {
                (EventKind::Enter | EventKind::Satisfied | EventKind::Complete, _) => {
                    notes.parts.insert((asset.clone(), *event, name.clone()));
                }
                (EventKind::Transition, Some(site)) => {
                    notes.transitions.insert((asset.clone(), site.clone()));
                }
                _ => {}
            }
        }
    }
}
