//! An arena, to and from its saved form.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Arena;
use super::damage::{DamageableInstance, Link, Remainder};
use super::zone::{Stay, Stays, ZoneInstance};
use crate::running::act::Script;
use crate::saved::form;
use crate::saved::values::{coordinates, handle, vector};
use crate::{Name, Object, Program, RestoreError};

impl<P: Copy, E: Copy> Program<P, E> {
    pub(crate) fn save_arena(&self, arena: &Arena) -> form::Arena {
        let damageables = arena.damageables.values().filter_map(|it| self.save_damageable(it));
        form::Arena {
            seed: arena.seed,
            explains: arena.explains,
            zones: arena.zones.values().filter_map(|it| self.save_zone(it)).collect(),
            damageables: damageables.collect(),
        }
    }

    pub(crate) fn restore_arena(&self, saved: &form::Arena) -> Result<Arena, RestoreError> {
        let zones = saved.zones.iter().filter_map(|it| self.restore_zone(it));
        let damageables = saved.damageables.iter().filter_map(|it| self.restore_damageable(it));
        let mut arena = Arena {
            explains: saved.explains,
            zones: zones.map(|it| (it.memory.owner, it)).collect(),
            damageables: damageables.map(|it| (it.memory.owner, it)).collect(),
            ..Arena::new(saved.seed)
        };
        arena.stays = stays_in_order(&arena, &[]);
        arena.reserve_remainders();
        Ok(arena)
    }

    pub(crate) fn save_arena_details(&self, arena: &Arena) -> Option<form::ArenaDetails> {
        let remainders = arena.remainders.iter().map(|((holder, stat), it)| {
            let Remainder { level, exact, margin } = *it;
            form::Remainder { holder: holder.0, stat: stat.bits(), level, exact, margin }
        });
        let stay = |it: &Stay| form::Stay { visitor: it.visitor.0, zone: it.zone.0 };
        let mut details = form::ArenaDetails {
            remainders: remainders.collect(),
            stays: arena.stays.overlapping().map(stay).collect(),
        };
        details.remainders.sort_unstable_by_key(|it| (it.holder, it.stat));
        (!details.remainders.is_empty() || !details.stays.is_empty()).then_some(details)
    }

    pub(crate) fn restore_arena_details(
        &self,
        mut arena: Arena,
        _: &form::Arena,
        saved: &form::ArenaDetails,
    ) -> Arena {
        arena.remainders.extend(saved.remainders.iter().map(|it| {
            let form::Remainder { holder, stat, level, exact, margin } = *it;
            ((Object(holder), Name::from_bits(stat)), Remainder { level, exact, margin })
        }));
        arena.stays = stays_in_order(&arena, &saved.stays);
        arena
    }

    fn save_damageable(&self, instance: &DamageableInstance) -> Option<form::Damageable> {
        let link = Link::new(self, instance)?;
        let reactions = instance.reactions.iter().filter_map(|(name, memory)| {
            Some((name.bits(), form::Memory::of(memory, self.reaction_script(*name)?)))
        });
        Some(form::Damageable {
            name: link.rules.name.clone(),
            memory: form::Memory::of(&instance.memory, &link.compiled.script),
            is_enabled: instance.is_enabled,
            profile: (instance.profile != 0).then(|| link.profile.name.clone()),
            since: instance.since,
            changes: instance.changes,
            last_damager: handle(instance.last_damager),
            last_direction: instance.last_direction.map(coordinates),
            reactions: reactions.collect(),
        })
    }

    fn restore_damageable(&self, saved: &form::Damageable) -> Option<DamageableInstance> {
        let damageable = self.damageable(&saved.name)?;
        let asset = &self.damageables[damageable.0];
        let reactions = saved.reactions.iter().filter_map(|(bits, memory)| {
            let name = Name::from_bits(*bits);
            Some((name, memory.live(self.reaction_script(name)?)))
        });
        let mut instance = DamageableInstance {
            damageable,
            memory: saved.memory.live(&asset.compiled.script),
            is_enabled: saved.is_enabled,
            profile: 0,
            since: saved.since,
            changes: saved.changes,
            last_damager: saved.last_damager.map(Object),
            last_direction: saved.last_direction.map(vector),
            reactions: reactions.collect(),
        };
        match asset.rules.profile_index(saved.profile.as_deref().map_or(Name::NONE, Name::new)) {
            Some(index) => instance.profile = index,
            None => instance.activate_profile(0),
        }
        Some(instance)
    }

    fn reaction_script(&self, name: Name) -> Option<&Script> {
        self.reactions.iter().find(|it| it.rules.name == name).map(|it| &it.compiled.script)
    }
}

/// Where a save does not give the order, the visit that has lasted longest comes first.
fn stays_in_order(arena: &Arena, order: &[form::Stay]) -> Stays {
    let places: HashMap<_, _> = order.iter().map(|it| (it.visitor, it.zone)).zip(0..).collect();
    let mut stays: Vec<_> = arena.zones.values().flat_map(ZoneInstance::stays).collect();
    stays.sort_by_key(|(it, time)| (places.get(&(it.visitor.0, it.zone.0)), Reverse(*time)));
    Stays::new(stays.into_iter().map(|(stay, _)| stay).collect())
}
