//! The colliders in a zone's region.

use rustc_hash::FxHashMap;

use super::ordered::{Keyed, Ordered};
use crate::Object;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touch {
    pub visitor: Object,
    pub collider: Object,
    /// Whether it has passed the filters since the zone was enabled.
    pub counts: bool,
}

impl Keyed for Touch {
    type Key = (Object, Object);

    fn key(&self) -> Self::Key {
        (self.visitor, self.collider)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Touches {
    all: Ordered<Touch>,
    /// How many of each visitor's touches count, if any do.
    counting: FxHashMap<Object, usize>,
}

impl Touches {
    pub fn all(&self) -> &Ordered<Touch> {
        &self.all
    }

    /// Whether one of the visitor's touches counts.
    pub fn has_entered(&self, visitor: Object) -> bool {
        self.counting.contains_key(&visitor)
    }

    /// Adds a touch unless it is known, and returns it as it stands.
    pub fn add(&mut self, visitor: Object, collider: Object) -> Touch {
        let new = Touch { visitor, collider, counts: false };
        self.all.push(new);
        self.all.get(new.key()).copied().unwrap_or(new)
    }

    pub fn let_count(&mut self, touch: Touch) {
        if let Some(touch) = self.all.get_mut(touch.key()).filter(|it| !it.counts) {
            touch.counts = true;
            *self.counting.entry(touch.visitor).or_default() += 1;
        }
    }

    pub fn let_none_count(&mut self) {
        self.all.iter_mut().for_each(|touch| touch.counts = false);
        self.counting.clear();
    }

    pub fn remove(&mut self, visitor: Object, collider: Object) {
        if self.all.remove((visitor, collider)).is_some_and(|touch| touch.counts)
            && let Some(count) = self.counting.get_mut(&visitor)
        {
            *count -= 1;
            if *count == 0 {
                self.counting.remove(&visitor);
            }
        }
    }

    pub fn tidy(&mut self) {
        self.all.tidy();
    }
}
