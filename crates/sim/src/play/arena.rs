//! Keeps the runtime's arena of zones and damageables in step with the scene.

use std::collections::HashSet;
use std::time::Duration;

use gatewright_model::Asset;
use gatewright_runtime::arena::Contact;
use gatewright_runtime::{Arena, Event, Object, Stage};

use super::instance::Instance;
use super::markers::Shows;
use super::performance::Aftermath;
use super::runner::Runner;
use super::tape::Act;
use super::world::World;
use super::{Play, TraceEvent};
use crate::effects::MockProgram;

/// What the runtime's methods for an arena take.
pub(super) struct Ring<'a, 's, 'w> {
    pub program: &'a MockProgram,
    pub arena: &'a mut Arena,
    pub stage: &'a mut Stage<'s, World<'w>>,
    pub observe: &'a dyn Fn(Object, Event<'_>),
}

impl Play {
    /// Does something in the arena, with all that follows from it. Also answers whether an object
    /// was removed or switched.
    fn stir_arena<T>(
        &mut self,
        events: &mut Vec<TraceEvent>,
        act: impl FnOnce(Ring) -> T,
    ) -> (T, bool) {
        let had_dropped_calls = self.signals.dropped_calls() > 0;
        let (answer, may_have_felled) = self.lend_arena(events, act);
        (answer, may_have_felled | self.follow_up(None, had_dropped_calls, events))
    }

    /// The same, and then stops what has fallen.
    pub(super) fn in_arena<T>(
        &mut self,
        events: &mut Vec<TraceEvent>,
        act: impl FnOnce(Ring) -> T,
    ) -> T {
        let (answer, may_have_felled) = self.stir_arena(events, act);
        if may_have_felled {
            self.stop_fallen(events);
        }
        answer
    }

    /// Answers whether actions had queued anything, and whether an object was removed or switched.
    pub(super) fn settle_arena(&mut self, events: &mut Vec<TraceEvent>) -> (bool, bool) {
        self.lend_arena(events, |it| it.program.settle(it.arena, it.stage, it.observe))
    }

    pub(super) fn tick_arena(&mut self, time: Duration, events: &mut Vec<TraceEvent>) {
        self.tape_act(|| Act::BeginTick(time));
        self.in_arena(events, |it| it.program.tick_arena(it.arena, it.stage, time, it.observe));
    }

    fn lend_arena<T>(
        &mut self,
        events: &mut Vec<TraceEvent>,
        act: impl FnOnce(Ring) -> T,
    ) -> (T, bool) {
        let (last_story, mut lent) = (self.last_story(), std::mem::take(&mut self.arena));
        // The actions here are instant, so they keep no marker up.
        let (answer, Aftermath { happenings, starts, upheaval }) =
            self.perform("", &mut Shows::default(), |program, stage, observe| {
                act(Ring { program, arena: &mut lent, stage, observe })
            });
        self.arena = lent;

        self.tell_of_arena(happenings, events);
        self.keep_starts_of_arena(starts, last_story);
        self.welcome(&upheaval.spawned);
        (answer, upheaval.may_have_felled)
    }

    /// The runners of the zones and damageables that should be in the arena, in scene order.
    fn posted(&self) -> impl Iterator<Item = &Runner> {
        let in_arena = self.runners.iter().filter(|it| matches!(it.instance, Instance::InArena(_)));
        in_arena.filter(|it| it.should_run(&self.now.host))
    }

    /// Adds the zones and damageables that the arena lacks. It refuses an object's second.
    pub(super) fn fill_arena(&mut self) {
        let (mut arena, program) = (std::mem::take(&mut self.arena), &self.now.program);
        for Runner { asset, instance, .. } in self.posted() {
            add_to(&mut arena, program, instance.owner(), asset);
        }
        self.arena = arena;
    }

    /// Takes out the zones and damageables of the objects that are gone, off or no longer have them.
    /// Answers whether the exits that this causes removed or switched an object.
    pub(super) fn clear_arena(&mut self, events: &mut Vec<TraceEvent>) -> bool {
        let program = self.now.program.clone();
        let (mut zones, mut damageables) = (HashSet::new(), HashSet::new());
        for Runner { asset, instance, .. } in self.posted() {
            match asset {
                Asset::Zone(name) => zones.insert((instance.owner(), program.zone(name))),
                _ => damageables.insert((instance.owner(), program.damageable(asset.name()))),
            };
        }
        let stale =
            self.arena.damageables().filter(|&(on, it)| !damageables.contains(&(on, Some(it))));
        for (object, _) in stale.collect::<Vec<_>>() {
            program.remove_damageable(&mut self.arena, object);
        }
        let stale = self.arena.zones().filter(|&(on, it)| !zones.contains(&(on, Some(it))));
        let mut may_have_felled = false;
        for (zone, _) in stale.collect::<Vec<_>>() {
            may_have_felled |= self.take_out_zone(zone, events);
        }
        may_have_felled
    }

    /// Those inside exit. Answers whether that removed or switched an object.
    pub(super) fn take_out_zone(&mut self, zone: Object, events: &mut Vec<TraceEvent>) -> bool {
        self.contacts.retain(|it| it.zone != zone);
        self.tape_act(|| Act::RemoveZone(zone));
        self.stir_arena(events, |it| it.program.remove_zone(it.arena, it.stage, zone, it.observe)).1
    }

    /// Reports the colliders that have left or entered the zones' Areas.
    pub(super) fn sense_areas(&mut self, events: &mut Vec<TraceEvent>) {
        let zones = self.posted().filter(|it| matches!(it.asset, Asset::Zone(_)));
        let mut zones: Vec<_> = zones.map(|it| it.instance.owner()).collect();
        zones.dedup();
        let now = self.now.host.contacts(&zones);
        if now == self.contacts {
            return;
        }
        let before = std::mem::replace(&mut self.contacts, now.clone());
        let visits: HashSet<_> = now.iter().map(|it| (it.zone, it.visitor)).collect();
        // Those who leave free their places first. One who only changes colliders must not exit.
        let (staying, leaving): (Vec<_>, Vec<_>) =
            only_in(&before, &now).partition(|it| visits.contains(&(it.zone, it.visitor)));
        leaving.into_iter().for_each(|contact| self.exit(contact, events));
        only_in(&now, &before).for_each(|contact| self.enter(contact, events));
        staying.into_iter().for_each(|contact| self.exit(contact, events));
    }

    fn enter(&mut self, contact: Contact, events: &mut Vec<TraceEvent>) {
        // An earlier visitor's actions may have taken the zone away.
        if self.arena.zones().any(|(zone, _)| zone == contact.zone) {
            self.tape_act(|| Act::Enter(contact));
            self.in_arena(events, |it| {
                it.program.enter_zone(it.arena, it.stage, contact, it.observe)
            });
        }
    }

    pub(super) fn exit(&mut self, contact: Contact, events: &mut Vec<TraceEvent>) {
        self.tape_act(|| Act::Exit(contact));
        self.in_arena(events, |it| it.program.exit_zone(it.arena, it.stage, contact, it.observe));
    }
}

/// Gives the object the zone or damageable, unless it has one already.
pub(super) fn add_to(arena: &mut Arena, program: &MockProgram, object: Object, asset: &Asset) {
    match asset {
        Asset::Zone(name) => program.zone(name).map(|it| program.add_zone(arena, object, it)),
        Asset::Damageable(name) => {
            program.damageable(name).map(|it| program.add_damageable(arena, object, it))
        }
        _ => None,
    };
}

fn only_in(these: &[Contact], others: &[Contact]) -> impl Iterator<Item = Contact> {
    let others: HashSet<_> = others.iter().collect();
    these.iter().copied().filter(move |it| !others.contains(it))
}
