//! What a game asks of damageables.

mod chain;
mod instance;
mod multipliers;
mod pipeline;
mod profiles;
mod reactions;
mod remainder;
mod stat;

use std::collections::btree_map::Entry;

pub(super) use chain::{Chain, Link};
pub(super) use instance::DamageableInstance;
pub(super) use remainder::{Remainder, Remainders};

use super::{Arena, DamageableId, Hit, HitOutcome, Stop, View};
use crate::evaluation::budget::Budget;
use crate::export::DamageMethod;
use crate::{Actor, Event, Host, Name, Object, Program, Stage};

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a damageable up by name.
    pub fn damageable(&self, name: &str) -> Option<DamageableId> {
        self.damageables.named(name).next().map(DamageableId)
    }

    /// The name of a damageable.
    pub fn damageable_name(&self, damageable: DamageableId) -> Option<&str> {
        self.damageables.get(damageable.0).map(|it| it.rules.name.as_str())
    }

    /// Gives an object a damageable, in its default profile. Returns false if it has one already.
    pub fn add_damageable(
        &self,
        arena: &mut Arena,
        object: Object,
        damageable: DamageableId,
    ) -> bool {
        let (Entry::Vacant(room), Some(asset)) =
            (arena.damageables.entry(object), self.damageables.get(damageable.0))
        else {
            return false;
        };
        let is_enabled = !asset.rules.starts_disabled;
        room.insert(DamageableInstance::new(damageable, object, arena.seed, is_enabled));
        arena.reserve_remainders();
        true
    }

    /// Takes an object's damageable away. Returns whether it had one.
    pub fn remove_damageable(&self, arena: &mut Arena, object: Object) -> bool {
        arena.damageables.remove(&object).is_some()
    }

    /// Sends a hit through the pipeline. What its actions queue waits for [`Program::settle`].
    pub fn hit<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        hit: &Hit,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> HitOutcome {
        self.arena_driver(arena, stage, &mut observe).hit(hit)
    }

    /// Whether a hit would get as far as the roll for a miss. Asking changes nothing.
    ///
    /// # Errors
    /// With what would stop it.
    pub fn would_accept<H: Host<Property = P>>(
        &self,
        arena: &Arena,
        view: &View<'_, H>,
        hit: &Hit,
    ) -> Result<(), Stop> {
        let chain = Chain::find(self, &arena.damageables, view, hit.part).map_err(Stop::Fault)?;
        if let Some(link) = chain.iter().find(|link| !link.is_enabled) {
            return Err(Stop::Disabled(link.object));
        }
        let rejects = |link: &&Link<P>| {
            let at = link.encounter(chain.character(), Some(hit));
            let gate = link.profile.can_receive.list.zip(arena.damageables.get(&link.object));
            gate.is_some_and(|(list, it)| {
                !link.compiled.evaluating(&self.bound, view, &Budget::default(), |evaluator| {
                    evaluator.evaluate(list, &it.memory, &at.scope(), &mut |_| {})
                })
            })
        };
        chain.iter().find(rejects).map_or(Ok(()), |link| Err(Stop::Ignored(link.object)))
    }

    /// Carries out a method of an object's damageable, enabled or not. Only `SetProfile` reads
    /// `profile`. Returns false after an [`Event::Fault`].
    pub fn call_damageable<H: Actor<Property = P, Effect = E>>(
        &self,
        arena: &mut Arena,
        stage: &mut Stage<'_, H>,
        object: Object,
        method: DamageMethod,
        profile: &str,
        mut observe: impl FnMut(Object, Event<'_>),
    ) -> bool {
        let mut driver = self.arena_driver(arena, stage, &mut observe);
        driver.call_damageable(object, method, Name::new(profile))
    }
}
