//! Statuses and traces. Looking changes nothing.

use super::damage::{Chain, Link};
use super::{Arena, DamageableStatus, Hit, View, ZoneStatus};
use crate::evaluation::situation::Encounter;
use crate::export::{Part, Site};
use crate::running::act::{CompiledScript, Memory};
use crate::trace::Trace;
use crate::values::time;
use crate::{Host, Name, Object, Program};

impl<P: Copy, E: Copy> Program<P, E> {
    /// Where an object's zone stands.
    pub fn zone_status(&self, arena: &Arena, object: Object) -> Option<ZoneStatus> {
        arena.zones.get(&object).map(|zone| zone.status())
    }

    /// Where an object's damageable stands.
    pub fn damageable_status<H: Host<Property = P>>(
        &self,
        arena: &Arena,
        view: &View<'_, H>,
        object: Object,
    ) -> Option<DamageableStatus> {
        let instance = arena.damageables.get(&object)?;
        let link = Link::new(self, instance)?;
        Some(DamageableStatus {
            damageable: instance.damageable,
            is_enabled: link.is_enabled,
            profile: link.profile.name.clone(),
            profile_seconds: time::seconds(link.time),
            surface: link.profile.surface,
            root: link.root(&arena.damageables, view).ok().flatten(),
            last_damager: instance.last_damager,
            last_direction: instance.last_direction,
        })
    }

    /// Shows, row by row, what the list at a site would give now, or `None` if no list is there.
    /// The layer and bone filters take a collider as `visitor`.
    pub fn trace_in_zone<H: Host<Property = P>>(
        &self,
        arena: &Arena,
        view: &View<'_, H>,
        zone: Object,
        site: &Site,
        visitor: Option<Object>,
    ) -> Option<Trace> {
        let instance = arena.zones.get(&zone)?;
        let compiled = &self.zones.get(instance.zone.0)?.compiled;
        self.trace_encounter(compiled, view, site, &instance.memory, &instance.encounter(visitor))
    }

    /// The same for a damageable, as a hit arrives. A profile that is not active shows as just begun.
    pub fn trace_in_damageable<H: Host<Property = P>>(
        &self,
        arena: &Arena,
        view: &View<'_, H>,
        object: Object,
        site: &Site,
        hit: Option<&Hit>,
    ) -> Option<Trace> {
        let instance = arena.damageables.get(&object)?;
        let link = Link::new(self, instance)?;
        let mut at =
            link.encounter(Chain::character_of(self, &arena.damageables, view, object), hit);
        if !site.state.is_empty() && site.state != link.profile.name {
            at.time = 0;
        }
        if site.part == Part::DamagerReaction {
            at.target = at.cause.sender;
        }
        self.trace_encounter(link.compiled, view, site, &instance.memory, &at)
    }

    /// The same for a gate in a named reaction, as an object's damageable would play it.
    pub fn trace_in_reaction<H: Host<Property = P>>(
        &self,
        arena: &Arena,
        view: &View<'_, H>,
        object: Object,
        reaction: &str,
        site: &Site,
        hit: Option<&Hit>,
    ) -> Option<Trace> {
        let reaction = self.reactions.iter().find(|it| it.rules.name == Name::new(reaction))?;
        let mut instance = arena.damageables.get(&object)?.clone();
        let character = Chain::character_of(self, &arena.damageables, view, object);
        let at = Link::new(self, &instance)?.encounter(character, hit);
        self.trace_encounter(
            &reaction.compiled,
            view,
            site,
            instance.reaction_memory(reaction.rules.name),
            &at,
        )
    }

    fn trace_encounter<H: Host<Property = P>>(
        &self,
        compiled: &CompiledScript<P>,
        view: &View<H>,
        site: &Site,
        memory: &Memory,
        at: &Encounter,
    ) -> Option<Trace> {
        compiled.trace(&self.bound, view, site, (memory, at.scope()))
    }
}
