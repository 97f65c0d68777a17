//! Event sequences, as the project file holds them.

use std::sync::Arc;

use serde::Deserialize;

use crate::row::action_list;
use crate::{List, Named};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sequence {
    pub enable: List,
    pub disable: List,
    pub triggers: Named<Arc<Trigger>>,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Sequence {}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// The triggers that it waits for.
    pub after: Vec<String>,
    pub start: List,
    #[serde(deserialize_with = "action_list")]
    pub events: List,
    pub end: List,
}

impl Default for Trigger {
    fn default() -> Self {
        let (after, start, end) = Default::default();
        Self { after, start, events: List::of_actions(Vec::new()), end }
    }
}

impl Sequence {
    pub(crate) fn lists_mut(&mut self) -> impl Iterator<Item = &mut List> {
        let triggers = self.triggers.values_mut().map(Arc::make_mut);
        let of_triggers = triggers.flat_map(|it| [&mut it.start, &mut it.events, &mut it.end]);
        [&mut self.enable, &mut self.disable].into_iter().chain(of_triggers)
    }
}
