//! Stops what runs on objects that are gone or switched off, and puts the zones and damageables of
//! those that are on again back to work.

use std::collections::BTreeSet;
use std::mem::take;

use rustc_hash::FxHashMap;

use super::attachment::{Attachment, Command};
use super::driver::{Calls, Driver};
use super::roster::{Member, Place, Rank};
use super::watched_host::Touched;
use super::{Logic, Sort, Turn};
use crate::binding::program::Bound;
use crate::evaluation::hierarchy::ancestors;
use crate::{Actor, Host, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Active,
    Inactive,
    Gone,
}

impl Presence {
    #[inline(always)]
    pub fn of<H: Host>(host: &H, active_property: Option<H::Property>, object: Object) -> Self {
        if !host.exists(object) {
            return Self::Gone;
        }
        match host.is_active(object).or_else(|| Some(is_on(host, active_property?, object))) {
            Some(false) => Self::Inactive,
            Some(true) | None => Self::Active,
        }
    }
}

#[inline(never)]
fn is_on<H: Host>(host: &H, active_property: H::Property, object: Object) -> bool {
    let mut lineage = std::iter::once(object).chain(ancestors(host, object));
    lineage.all(|it| host.bool(it, active_property) != Some(false))
}

/// What has happened in the game that the logic still has to follow up.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    pub touched: Touched,
    pub calls: Calls,
    /// The objects whose attachments have to be stopped or put in the arena.
    due: BTreeSet<Rank>,
    /// The members below each object. A removed object no longer tells its children, so they are
    /// noted at a tick's first change, and each further change costs only its own family.
    families: Option<FxHashMap<Object, Vec<Object>>>,
    /// The objects that are gone or have detached assets, until the tick ends.
    leaving: Vec<Object>,
}

impl Changes {
    #[inline(always)]
    pub fn need_catching_up(&self) -> bool {
        !(self.touched.switched.is_empty()
            && self.touched.affected.is_empty()
            && self.due.is_empty())
    }

    pub fn note_member<H: Host>(&mut self, host: &H, object: Object) {
        if let Some(families) = self.families.as_mut().filter(|_| host.exists(object)) {
            for ancestor in ancestors(host, object) {
                families.entry(ancestor).or_default().push(object);
            }
        }
    }
}

pub(super) fn active_property<P: Copy>(bound: &Bound<P>) -> Option<P> {
    let index = bound.symbols.properties.iter().position(|it| it.path == "Object.active")?;
    bound.ids.get(index).copied()
}

impl Attachment {
    fn has_to_stop(&self, presence: Presence) -> bool {
        self.is_running && !(self.is_wanted() && presence == Presence::Active)
    }
}

impl Member {
    fn is_out_of_step(&self, presence: Presence) -> bool {
        let waits_for_arena = |it: &Attachment| {
            it.sort.is_in_arena()
                && it.is_wanted()
                && presence == Presence::Active
                && !self.attachments.iter().any(|other| other.sort == it.sort && other.is_running)
        };
        presence == Presence::Gone
            || self.attachments.iter().any(|it| it.has_to_stop(presence) || waits_for_arena(it))
    }
}

impl<P: Copy + Ord, E: Copy> Logic<P, E> {
    #[inline]
    pub(super) fn presence<H: Host<Property = P>>(&self, host: &H, object: Object) -> Presence {
        Presence::of(host, self.active_property, object)
    }

    /// Ends a tick: forgets the objects that are gone, and the assets that have been detached.
    pub(super) fn drop_leavers<H: Host<Property = P>>(&mut self, host: &H) {
        while let Some(object) = self.changes.leaving.pop() {
            let Some(rank) = self.roster.rank(object) else { continue };
            self.roster.drop_detached(rank);
            let is_idle = |it: &Member| !it.attachments.iter().any(|it| it.is_running);
            if !host.exists(object) && self.roster.member(rank).is_some_and(is_idle) {
                self.roster.remove(object);
            }
        }
        self.list_draws.retain(|object| host.exists(object));
        self.variables.own.retain_objects(|object| host.exists(object));
        if self.changes.families.is_some() {
            self.changes.families = None;
        }
        self.roster.tidy();
    }
}

impl<H: Actor<Property: Ord>> Driver<'_, H> {
    /// Brings every object in step with the game.
    pub fn refresh_all(&mut self) {
        let mut next = 0;
        while let Some(rank) = self.first_unsettled(next) {
            self.check(rank);
            next = rank + 1;
        }
        self.logic.changes.touched.switched.clear();
        self.logic.changes.touched.affected.clear();
        self.catch_up();
    }

    /// The first member from a rank on that may have something to start or stop.
    #[inline]
    fn first_unsettled(&self, from: Rank) -> Option<Rank> {
        let is_in_step =
            |it: &Member| it.is_settled && self.presence(it.object) == Presence::Active;
        self.logic.roster.members_from(from).find(|(_, it)| !is_in_step(it)).map(|(rank, _)| rank)
    }

    /// Brings one object in step with the game, and returns whether it is active.
    pub fn refresh(&mut self, rank: Rank) -> bool {
        let Some(member) = self.logic.roster.member(rank) else { return false };
        let (object, presence) = (member.object, self.presence(member.object));
        if !member.is_out_of_step(presence) {
            return presence == Presence::Active;
        }
        self.logic.changes.due.insert(rank);
        self.catch_up();
        self.presence(object) == Presence::Active
    }

    pub fn refresh_object(&mut self, object: Object) {
        if let Some(rank) = self.logic.roster.rank(object) {
            self.refresh(rank);
        }
    }

    /// Follows up what actions have removed or switched. Exit actions can remove more objects, so
    /// it repeats until none do.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        if self.logic.changes.need_catching_up() {
            self.catch_up_with_changes();
        }
    }

    #[inline(never)]
    fn catch_up_with_changes(&mut self) {
        self.look_at_touched();
        if self.logic.changes.due.is_empty() {
            return;
        }
        let mut seen = BTreeSet::new();
        while !self.logic.changes.due.is_empty() {
            let round = take(&mut self.logic.changes.due);
            self.clear_arena(&round);
            self.stop_instances(&round);
            seen.extend(round);
        }
        seen.into_iter().for_each(|rank| self.finish_with(rank));
    }

    fn check(&mut self, rank: Rank) {
        let Logic { roster, changes, active_property, .. } = self.logic;
        let Some(member) = roster.member_keeping_settled(rank) else { return };
        member.is_settled = member.attachments.iter().all(|it| it.is_running == it.is_wanted());
        if member.is_out_of_step(Presence::of(self.host, *active_property, member.object)) {
            changes.due.insert(rank);
        }
    }

    #[inline]
    fn look_at_touched(&mut self) {
        while let Some(object) = self.logic.changes.touched.switched.pop() {
            self.check_family(object);
        }
        while let Some(object) = self.logic.changes.touched.affected.pop() {
            let (presence, member) = (self.presence(object), self.logic.roster.member_of(object));
            if presence != Presence::Active || member.is_some_and(|it| it.is_out_of_step(presence))
            {
                self.check_family(object);
            }
        }
    }

    fn check_family(&mut self, top: Object) {
        let Logic { changes, roster, .. } = self.logic;
        let ranks: Vec<_> = if let Some(families) = &changes.families {
            let family = families.get(&top).into_iter().flatten().chain([&top]);
            family.filter_map(|object| roster.rank(*object)).collect()
        } else {
            changes.families = Some(FxHashMap::default());
            roster.members().for_each(|(_, it)| changes.note_member(self.host, it.object));
            (0..roster.end()).collect()
        };
        ranks.into_iter().for_each(|rank| self.check(rank));
    }

    /// Damageables go first, so that the exits from a zone cannot hit one that is going.
    fn clear_arena(&mut self, round: &BTreeSet<Rank>) {
        let objects = |driver: &mut Self, sort| -> Vec<_> {
            round.iter().filter_map(|rank| driver.mark_stopped(*rank, sort)).collect()
        };
        for object in objects(self, Sort::Damageable) {
            self.logic.program.remove_damageable(&mut self.logic.arena, object);
        }
        for zone in objects(self, Sort::Zone) {
            self.run_in_arena(Turn::ZoneRemoved(zone), |it| {
                it.program.remove_zone(it.arena, it.stage, zone, it.observe)
            });
            self.look_at_touched();
        }
    }

    /// Returns the object, if its zone or damageable has to leave the arena.
    fn mark_stopped(&mut self, rank: Rank, sort: Sort) -> Option<Object> {
        let presence = self.presence(self.logic.roster.member(rank)?.object);
        let Member { object, attachments, .. } = self.logic.roster.member_mut(rank)?;
        attachments.iter_mut().find(|it| it.sort == sort && it.has_to_stop(presence))?.is_running =
            false;
        Some(*object)
    }

    /// Goes through the round in order, and also through those further on that fall due meanwhile.
    fn stop_instances(&mut self, round: &BTreeSet<Rank>) {
        let mut from = 0;
        let next = |due: &BTreeSet<Rank>, from| {
            [round, due].into_iter().filter_map(|it| it.range(from..).next().copied()).min()
        };
        while let Some(rank) = next(&self.logic.changes.due, from) {
            let mut place = Place { rank, index: 0 };
            while let Some((object, attachment)) = self.logic.roster.get(place) {
                if !attachment.sort.is_in_arena() && attachment.has_to_stop(self.presence(object)) {
                    self.run(place, Command::Stop);
                    self.look_at_touched();
                }
                place.index += 1;
            }
            from = rank + 1;
        }
    }

    fn finish_with(&mut self, rank: Rank) {
        let Some(member) = self.logic.roster.member(rank) else { return };
        let (presence, count) = (self.presence(member.object), member.attachments.len());
        if presence == Presence::Gone || member.attachments.iter().any(|it| it.is_detached) {
            self.logic.changes.leaving.push(member.object);
        }
        if presence == Presence::Active {
            (0..count).for_each(|index| self.logic.put_in_arena(Place { rank, index }));
        }
    }
}
