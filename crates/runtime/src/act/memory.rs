use serde::{Deserialize, Serialize};

use super::Script;
use super::script::Counts;
use crate::holds::Holds;
use crate::instance::{Mark, mark};
use crate::time::{Nanos, Span};
use crate::{Instance, Object, Signal, Value};

/// What one owner's rows and actions remember.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub owner: Object,
    pub target: Option<Object>,
    /// The time since the owner started.
    pub now: Nanos,
    pub draws: Instance,
    pub holds: Holds,
    /// When each cooldown ends.
    cooldowns: Vec<(Mark, Nanos)>,
    pub(super) sender: Option<Object>,
    pub(super) payload: Option<Value>,
    /// Room for a list while a step works on it. It is empty in between.
    #[serde(skip)]
    pub(super) spare: Vec<Value>,
}

impl Memory {
    pub fn new(owner: Object, draws: Instance) -> Self {
        let (now, holds, cooldowns, sender, payload, spare) = Default::default();
        Self { owner, target: Some(owner), now, draws, holds, cooldowns, sender, payload, spare }
    }

    /// Draws go on, so that a second run does not repeat the first.
    pub fn restart(&mut self) {
        (self.now, self.sender, self.payload) = (0, None, None);
        self.holds.clear();
        self.cooldowns.clear();
    }

    pub fn remember(&mut self, signal: &Signal) {
        self.sender = signal.sender;
        self.payload.clone_from(&signal.payload);
    }

    #[inline]
    pub(super) fn count(&mut self, counts: &Counts) {
        for (mark, times) in counts {
            self.draws.count_evaluations(*mark, *times);
        }
    }

    pub(super) fn is_cooling(&self, cooldown: Mark) -> bool {
        self.cooldowns.iter().any(|(mark, end)| *mark == cooldown && self.now < *end)
    }

    pub(super) fn start_cooldown(&mut self, cooldown: Mark, span: Span) {
        self.cooldowns.retain(|(mark, _)| *mark != cooldown);
        self.cooldowns.push((cooldown, self.now.saturating_add(span.end())));
    }

    /// Keeps what the new script still has a place for.
    pub fn carry_over(&mut self, old: &Script, new: &Script, new_place: impl Fn(&str) -> String) {
        let new_mark = |old_mark| match old.origins.get(&old_mark) {
            Some(origin) => Some(mark(&new_place(&origin.place), origin.identity))
                .filter(|mark| new.origins.contains_key(mark)),
            // Named lists count by their names, and named cooldowns too.
            None => Some(old_mark),
        };
        self.draws.remark(new_mark);
        self.holds.remark(new_mark);
        self.cooldowns.retain_mut(|(mark, _)| new_mark(*mark).map(|new| *mark = new).is_some());
    }
}

/// Where each state, trigger or entry is after some were renamed. The whole has no name to change.
pub(crate) fn new_places(renamed: impl Fn(&str) -> Option<String>) -> impl Fn(&str) -> String {
    move |place| match place {
        "" => String::new(),
        _ => renamed(place).unwrap_or_else(|| place.to_owned()),
    }
}
