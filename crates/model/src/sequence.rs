//! Event sequences, as the project file holds them.

use std::sync::Arc;

use serde::Deserialize;

use crate::machine::{Action, Logic};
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

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// The triggers that it waits for.
    pub after: Vec<String>,
    pub start: List,
    pub events: Vec<Action>,
    pub end: List,
}

impl Sequence {
    pub(crate) fn visit_logic(&mut self, visit: &mut dyn FnMut(Logic)) {
        visit(Logic::List(&mut self.enable));
        visit(Logic::List(&mut self.disable));
        for trigger in self.triggers.values_mut().map(Arc::make_mut) {
            visit(Logic::List(&mut trigger.start));
            trigger.events.iter_mut().map(Logic::Action).for_each(&mut *visit);
            visit(Logic::List(&mut trigger.end));
        }
    }
}
