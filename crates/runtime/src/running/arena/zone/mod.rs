//! What a game asks of zones.

mod activation;
mod instance;
mod methods;
mod ordered;
mod overlaps;
mod saved;
mod stays;
mod touches;
mod visits;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::mem::{replace, swap};
use std::ops::Bound;

pub(super) use instance::ZoneInstance;
pub(super) use stays::{Stay, Stays};

use super::performer::Performer;
use super::rules::{Scripted, Zone};
use super::{Arena, Driver, Fault, ReportStep, ZoneCheck, ZoneId, ZoneOutcome};
use crate::export::ZoneMethod;
use crate::running::act::Block;
use crate::running::act::CompiledScript;
use crate::values::time::Nanos;
use crate::{Actor, Event, Object, Program, Stage};

/// One collider of a visitor, in the region of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Contact {
    /// The object that has the zone.
    pub zone: Object,
    /// The character that the collider belongs to.
    pub visitor: Object,
    /// The collider, which may be the visitor itself.
    pub collider: Object,
}

impl Contact {
    /// Brings the three together.
    pub fn new(zone: Object, visitor: Object, collider: Object) -> Self {
        Self { zone, visitor, collider }
    }
}

impl Arena {
    /// Whether the visitor is among those that the status of the object's zone has inside.
    #[doc(hidden)]
    pub fn is_inside(&self, zone: Object, visitor: Object) -> bool {
        self.zones.get(&zone).and_then(|it| it.visit(visitor)).is_some_and(|it| it.is_inside)
    }

    /// Like [`Arena::is_inside`], for those that take a place.
    #[doc(hidden)]
    pub fn is_using(&self, zone: Object, visitor: Object) -> bool {
        self.zones.get(&zone).and_then(|it| it.visit(visitor)).is_some_and(|it| it.is_using)
    }
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a zone up by name.
    pub fn zone(&self, name: &str) -> Option<ZoneId> {
        self.zones.named(name).next().map(ZoneId)
    }

    /// The name of a zone.
    pub fn zone_name(&self, zone: ZoneId) -> Option<&str> {
        self.zones.get(zone.0).map(|it| it.rules.name.as_str())
    }

    /// Gives an object a zone that is on and empty. Returns false if it has one already.
    pub fn add_zone(&self, arena: &mut Arena, object: Object, zone: ZoneId) -> bool {
        let (Entry::Vacant(room), Some(_)) = (arena.zones.entry(object), self.zones.get(zone.0))
        else {
            return false;
        };
        room.insert(ZoneInstance::new(zone, object, arena.seed));
        true
    }

    /// Makes those inside an object's zone exit, and takes it away. Returns whether it had one.
    pub fn remove_zone<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        object: Object,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> bool {
        if let Some(mut zone) = self.arena_driver(arena, stage, &mut observe).zone(object) {
            zone.dismiss_all();
        }
        arena.zones.remove(&object).is_some()
    }

    /// Reports that a collider has come into a zone's region, whether or not the zone is on.
    pub fn enter_zone<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        contact: Contact,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> ZoneOutcome {
        let mut driver = self.arena_driver(arena, stage, &mut observe);
        let zone = driver.living_zone(contact.zone);
        zone.map_or(ZoneOutcome::NoZone, |mut it| it.touch(contact.visitor, contact.collider))
    }

    /// Reports that a collider has left a zone's region. Returns whether its visitor exited.
    pub fn exit_zone<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        contact: Contact,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> bool {
        let mut driver = self.arena_driver(arena, stage, &mut observe);
        driver.zone(contact.zone).is_some_and(|mut it| it.leave(contact.visitor, contact.collider))
    }

    /// Carries out a method of an object's zone. Returns whether it activated or changed anything.
    pub fn call_zone<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        zone: Object,
        method: ZoneMethod,
        visitor: Option<Object>,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> bool {
        self.arena_driver(arena, stage, &mut observe).call_zone(zone, method, visitor)
    }
}

impl<'a, 's, H: Actor> Driver<'a, 's, H> {
    pub(super) fn tick_zones(&mut self, elapsed: Nanos) {
        let mut after = Bound::Unbounded;
        while let Some((&object, _)) = self.zones.range((after, Bound::Unbounded)).next() {
            self.tick_zone(object, elapsed);
            after = Bound::Excluded(object);
        }
    }

    pub(super) fn tick_zone(&mut self, object: Object, elapsed: Nanos) {
        if let Some(mut zone) = self.zone(object) {
            zone.tick(elapsed);
        }
    }

    pub(super) fn call_zone(
        &mut self,
        on: Object,
        method: ZoneMethod,
        visitor: Option<Object>,
    ) -> bool {
        let zone = self.living_zone(on).ok_or(Fault::NoZone);
        let answer = zone.and_then(|mut zone| zone.call(method, visitor));
        answer.inspect_err(|fault| self.performer.fault(on, *fault)).unwrap_or(false)
    }

    fn living_zone(&mut self, object: Object) -> Option<ZoneDriver<'_, 'a, 's, H>> {
        self.zone(object).filter(|zone| zone.performer.exists(object))
    }

    fn zone(&mut self, object: Object) -> Option<ZoneDriver<'_, 'a, 's, H>> {
        let Self { zones: others, stays, performer, .. } = self;
        let place = others.get_mut(&object)?;
        let Scripted { rules, compiled } = performer.program.zones.get(place.zone.0)?;
        let instance = replace(place, ZoneInstance::new(place.zone, object, 0));
        let (steps, places) = Default::default();
        Some(ZoneDriver { rules, compiled, instance, others, stays, performer, steps, places })
    }
}

/// Works on one object's zone.
struct ZoneDriver<'z, 'a, 's, H: Actor> {
    rules: &'a Zone,
    compiled: &'a CompiledScript<H::Property>,
    instance: ZoneInstance,
    /// An empty zone keeps this one's place among them, until the driver is dropped.
    others: &'z mut BTreeMap<Object, ZoneInstance>,
    stays: &'z mut Stays,
    performer: &'z mut Performer<'a, 's, H>,
    /// Those of the report being made.
    steps: Vec<ReportStep<ZoneCheck>>,
    places: Option<(usize, usize)>,
}

impl<H: Actor> Drop for ZoneDriver<'_, '_, '_, H> {
    fn drop(&mut self) {
        if let Some(place) = self.others.get_mut(&self.instance.memory.owner) {
            swap(place, &mut self.instance);
        }
    }
}

impl<H: Actor> ZoneDriver<'_, '_, '_, H> {
    fn stay(&self, visitor: Object) -> Stay {
        Stay { visitor, zone: self.instance.memory.owner }
    }

    fn close_visit(&mut self, visitor: Object) {
        self.instance.close_visit(visitor);
        self.stays.remove(self.stay(visitor));
    }

    fn tell(&mut self, event: super::ZoneEvent) {
        self.performer.tell(self.instance.memory.owner, Event::Zone(event));
    }

    fn run(&mut self, block: &Block, visitor: Object) -> bool {
        let at = self.instance.encounter(Some(visitor));
        self.performer.run((self.compiled, &mut self.instance.memory), block, &at)
    }

    fn run_quietly(&mut self, block: &Block, visitor: Object) {
        let at = self.instance.encounter(Some(visitor));
        self.performer.run_quietly((self.compiled, &mut self.instance.memory), block, &at);
    }
}
