//! Event sequences, as the project file holds them.

pub use gatewright_runtime::export::{Awaited, Ending};
use serde::Deserialize;

use crate::graph::cycles;
use crate::machine::{Note, Point};
use crate::row::action_list;
use crate::{Identity, List, Named, PartId};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sequence {
    #[serde(skip)]
    pub identity: Identity,
    pub enable: List,
    pub disable: List,
    /// Whether it starts afresh when its enable list has been false and is true again.
    pub repeat: bool,
    /// What it does when it is disabled before its triggers are complete.
    #[serde(deserialize_with = "action_list")]
    pub clean_up: List,
    pub triggers: Named<Trigger>,
    pub notes: Vec<Note>,
    /// Where the Enable and Disable cards stand.
    pub markers: Named<Point>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Sequence {}

impl Default for Sequence {
    fn default() -> Self {
        let (identity, enable, disable, repeat, triggers, notes, markers) = Default::default();
        Self {
            identity,
            enable,
            disable,
            repeat,
            clean_up: List::of_actions(Vec::new()),
            triggers,
            notes,
            markers,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trigger {
    #[serde(skip)]
    pub identity: Identity,
    /// The middle of its card. Without one it is laid out automatically.
    pub position: Option<Point>,
    /// The triggers that it waits for.
    pub after: Vec<String>,
    /// How many of those it waits for.
    pub awaits: Awaited,
    /// Whether the sequence can succeed without it.
    pub optional: bool,
    /// Whether it goes back to Unsatisfied on completing.
    pub repeat: bool,
    pub start: List,
    #[serde(deserialize_with = "action_list")]
    pub events: List,
    pub end: List,
}

impl Default for Trigger {
    fn default() -> Self {
        let (identity, position, after, awaits, optional, repeat, start, end) = Default::default();
        let events = List::of_actions(Vec::new());
        Self { identity, position, after, awaits, optional, repeat, start, events, end }
    }
}

impl Trigger {
    pub fn id(&self) -> PartId {
        self.identity.0
    }
}

impl Sequence {
    pub fn id(&self) -> PartId {
        self.identity.0
    }

    /// The trigger with this id, and its name.
    pub fn trigger(&self, id: PartId) -> Option<(&String, &Trigger)> {
        self.triggers.iter().find(|(_, trigger)| trigger.id() == id)
    }

    /// A number for each trigger, which those share that wait for one another, directly or not.
    pub fn cycles_of_waits(&self) -> Vec<usize> {
        let waits = self.triggers.values().enumerate().flat_map(|(waiter, trigger)| {
            trigger
                .after
                .iter()
                .filter_map(move |it| Some((waiter, self.triggers.get_index_of(it)?)))
        });
        cycles(self.triggers.len(), waits)
    }

    /// The triggers on a chain of waits from `waiter` to `awaited`, both included, if there is one.
    pub fn chain_of_waits<'a>(&'a self, waiter: &'a str, awaited: &str) -> Option<Vec<&'a str>> {
        // Each trigger that has been reached, with the index of the one that waits for it.
        let (mut reached, mut next) = (indexmap::IndexMap::from([(waiter, None)]), 0);
        while let Some((name, _)) = reached.get_index(next).map(|(name, from)| (*name, *from)) {
            if name == awaited {
                let back = std::iter::successors(Some(next), |index| reached[*index]);
                let mut chain: Vec<_> =
                    back.filter_map(|index| Some(*reached.get_index(index)?.0)).collect();
                chain.reverse();
                return Some(chain);
            }
            for earlier in self.triggers.get(name).iter().flat_map(|trigger| &trigger.after) {
                reached.entry(earlier).or_insert(Some(next));
            }
            next += 1;
        }
        None
    }
}
