//! What one object's zone remembers.

use super::Stay;
use super::ordered::{Keyed, Ordered};
use super::touches::Touches;
use crate::arena::{ZoneId, ZoneStatus};
use crate::evaluation::situation::Encounter;
use crate::running::act::Memory;
use crate::values::time::{self, Nanos};
use crate::values::transient::Transient;
use crate::{Instance, Object};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::running::arena) struct ZoneInstance {
    pub zone: ZoneId,
    pub memory: Memory,
    pub(super) is_enabled: bool,
    /// When it is disabled for having been used.
    pub(super) disables_at: Option<Nanos>,
    /// Every collider in its region, so that those that stay can enter when it is enabled.
    pub(super) touches: Touches,
    pub(super) visits: Ordered<Visit>,
    /// How many of the visits take a place.
    pub(super) places_taken: usize,
    pub(super) visit_count: u64,
    /// The game's count of removals when the zone last looked for removed visitors.
    pub(super) removals_seen: Transient<Option<u64>>,
}

/// A visitor who is inside, was forgotten and is still to be released, or uses the zone from afar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Visit {
    pub visitor: Object,
    pub is_inside: bool,
    pub is_using: bool,
    pub has_activated: bool,
    /// The result of the weight, once it is rolled.
    pub weight: Option<bool>,
    pub since: Nanos,
    pub number: u64,
}

impl Keyed for Visit {
    type Key = Object;

    fn key(&self) -> Object {
        self.visitor
    }
}

impl ZoneInstance {
    pub(super) fn new(zone: ZoneId, owner: Object, seed: u64) -> Self {
        let memory = Memory::new(owner, Instance::new(seed, owner.0));
        let (disables_at, touches, visits, places_taken, visit_count, removals_seen) =
            Default::default();
        Self {
            zone,
            memory,
            is_enabled: true,
            disables_at,
            touches,
            visits,
            places_taken,
            visit_count,
            removals_seen,
        }
    }

    pub(super) fn visit(&self, visitor: Object) -> Option<&Visit> {
        self.visits.get(visitor)
    }

    pub(super) fn visit_mut(&mut self, visitor: Object) -> Option<&mut Visit> {
        self.visits.get_mut(visitor)
    }

    pub(super) fn set_using(&mut self, visitor: Object, is_using: bool) {
        if let Some(visit) = self.visits.get_mut(visitor) {
            self.places_taken += usize::from(is_using);
            self.places_taken -= usize::from(std::mem::replace(&mut visit.is_using, is_using));
        }
    }

    /// Starts a visit. One who has used the zone from afar keeps their place.
    pub(super) fn open_visit(&mut self, visitor: Object, is_inside: bool) {
        let earlier = self.visits.remove(visitor);
        self.visit_count = self.visit_count.wrapping_add(1);
        self.visits.push(Visit {
            visitor,
            is_inside,
            is_using: earlier.is_some_and(|it| it.is_using),
            has_activated: earlier.is_some_and(|it| it.has_activated),
            weight: None,
            since: self.memory.now,
            number: self.visit_count,
        });
    }

    pub(super) fn close_visit(&mut self, visitor: Object) {
        self.set_using(visitor, false);
        self.visits.remove(visitor);
    }

    pub(super) fn is_touched_by(&self, visitor: Object) -> bool {
        self.touches.has_entered(visitor)
    }

    /// A stay for each visit, with how long it has lasted.
    pub fn stays(&self) -> impl Iterator<Item = (Stay, Nanos)> {
        let Memory { owner: zone, now, .. } = self.memory;
        (self.visits.iter())
            .map(move |it| (Stay { visitor: it.visitor, zone }, now.saturating_sub(it.since)))
    }

    /// What rows see of a visitor. Their time counts from the entry.
    pub fn encounter(&self, visitor: Option<Object>) -> Encounter<'static> {
        let visit = visitor.and_then(|visitor| self.visit(visitor));
        let time = visit.map_or(0, |it| self.memory.now.saturating_sub(it.since));
        let number = visit.map_or(self.visit_count.wrapping_add(1), |it| it.number);
        Encounter { time, visit: number, ..Encounter::new(visitor, visitor) }
    }

    pub fn status(&self) -> ZoneStatus {
        let visitors = |is_wanted: fn(&Visit) -> bool| -> Vec<_> {
            self.visits.iter().filter(|it| is_wanted(it)).map(|it| it.visitor).collect()
        };
        let is_inside = |visitor| self.visit(visitor).is_some_and(|visit| visit.is_inside);
        let touches = self.touches.all().iter().filter(|it| it.counts && is_inside(it.visitor));
        ZoneStatus {
            zone: self.zone,
            is_enabled: self.is_enabled,
            disables_in: self
                .disables_at
                .map(|at| time::seconds(at.saturating_sub(self.memory.now))),
            colliders: touches.map(|touch| touch.collider).collect(),
            using: visitors(|visit| visit.is_using),
            inside: visitors(|visit| visit.is_inside),
        }
    }
}
