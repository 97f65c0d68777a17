//! Moves an arena from one program to a later one.

use super::damage::{DamageableInstance, Link};
use super::zone::ZoneInstance;
use super::{Arena, OldName};
use crate::act::new_places;
use crate::{Name, Program};

type Renamed<'a> = &'a dyn Fn(OldName<'_>) -> Option<String>;

impl<P: Copy, E: Copy> Program<P, E> {
    /// Makes an arena that goes on from where one of an earlier program stands.
    ///
    /// `renamed` gives each new name; with `None` the old one is looked for. A zone or damageable
    /// that is gone is dropped, and a profile that is gone gives way to the default. No action runs.
    pub fn carry_arena<OldP: Copy, OldE: Copy>(
        &self,
        old_program: &Program<OldP, OldE>,
        old_arena: &Arena,
        renamed: impl Fn(OldName<'_>) -> Option<String>,
    ) -> Arena {
        let mut arena = old_arena.clone();
        arena.zones.retain(|_, it| self.carry_zone(old_program, it, &renamed).is_some());
        arena
            .damageables
            .retain(|_, it| self.carry_damageable(old_program, it, &renamed).is_some());
        arena
    }

    fn carry_zone<OldP, OldE>(
        &self,
        old_program: &Program<OldP, OldE>,
        instance: &mut ZoneInstance,
        renamed: Renamed,
    ) -> Option<()> {
        let old = old_program.zones.get(instance.zone.0)?;
        let name = &old.rules.name;
        instance.zone = self.zone(renamed(OldName::Zone(name)).as_ref().unwrap_or(name))?;
        let new = &self.zones[instance.zone.0];
        instance.memory.carry_over(&old.logic.script, &new.logic.script, str::to_owned);
        Some(())
    }

    fn carry_damageable<OldP: Copy, OldE>(
        &self,
        old_program: &Program<OldP, OldE>,
        instance: &mut DamageableInstance,
        renamed: Renamed,
    ) -> Option<()> {
        let old = Link::new(old_program, instance)?;
        let name = &old.rules.name;
        instance.damageable =
            self.damageable(renamed(OldName::Damageable(name)).as_ref().unwrap_or(name))?;
        let new = &self.damageables[instance.damageable.0];
        let new_name = new_places(|profile| renamed(OldName::Profile(name, profile)));
        instance.memory.carry_over(&old.logic.script, &new.logic.script, &new_name);
        match new.rules.profile_index(Name::new(&new_name(&old.profile.name))) {
            _ if instance.profile == 0 => {}
            Some(index) => instance.profile = index,
            None => instance.activate_profile(0),
        }
        self.carry_reactions(old_program, instance);
        Some(())
    }

    fn carry_reactions<OldP, OldE>(
        &self,
        old: &Program<OldP, OldE>,
        instance: &mut DamageableInstance,
    ) {
        instance.reactions.retain_mut(|(name, memory)| {
            let old = old.reactions.iter().find(|it| it.rules.name == *name);
            let both = old.zip(self.reactions.iter().find(|it| it.rules.name == *name));
            both.inspect(|(old, new)| {
                memory.carry_over(&old.logic.script, &new.logic.script, str::to_owned)
            })
            .is_some()
        });
    }
}
