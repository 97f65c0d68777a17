//! What happens to a damageable between hits: calls, and the passing of time.

use std::ops::Bound;

use super::{Chain, Link};
use crate::arena::{DamageEvent, Driver, Fault};
use crate::export::DamageMethod;
use crate::running::act::{Block, CompiledScript};
use crate::values::time::Nanos;
use crate::{Actor, Event, Name, Object};

impl<'a, H: Actor> Driver<'a, '_, H> {
    pub(in crate::running::arena) fn tick_damageables(&mut self, elapsed: Nanos) {
        let program = self.performer.program;
        let holds_rows = |it: &CompiledScript<_>| !it.script.watches.is_empty();
        let mut any_holds_rows = program.reactions.iter().any(|it| holds_rows(&it.compiled));
        let mut last_seen = None;
        for it in self.damageables.values_mut() {
            it.memory.now = it.memory.now.saturating_add(elapsed);
            if last_seen.replace(it.damageable) != Some(it.damageable) {
                let asset = program.damageables.get(it.damageable.0);
                any_holds_rows |= asset.is_some_and(|it| holds_rows(&it.compiled));
            }
        }
        let mut after = Bound::Unbounded;
        while any_holds_rows
            && let Some((&object, _)) = self.damageables.range((after, Bound::Unbounded)).next()
        {
            self.sample_profile(object);
            self.sample_reactions(object);
            after = Bound::Excluded(object);
        }
    }

    pub(in crate::running::arena) fn call_damageable(
        &mut self,
        on: Object,
        method: DamageMethod,
        profile: Name,
    ) -> bool {
        let link = self.link(on).filter(|_| self.performer.exists(on)).ok_or(Fault::NoDamageable);
        let done = link.and_then(|link| {
            match method {
                DamageMethod::SetProfile => {
                    let index = link.rules.profile_index(profile);
                    self.set_profile(&link, index.ok_or(Fault::NoProfile(profile))?);
                }
                DamageMethod::RestoreProfile => self.set_profile(&link, 0),
                DamageMethod::Enable => self.switch(on, true),
                DamageMethod::Disable => self.switch(on, false),
            }
            Ok(())
        });
        done.inspect_err(|fault| self.performer.fault(on, *fault)).is_ok()
    }

    fn switch(&mut self, on: Object, is_enabled: bool) {
        if let Some(it) = self.damageables.get_mut(&on).filter(|it| it.is_enabled != is_enabled) {
            it.is_enabled = is_enabled;
            let event = if is_enabled { DamageEvent::Enabled } else { DamageEvent::Disabled };
            self.performer.tell(on, Event::Damage(event));
        }
    }

    /// The profile that is active already goes on as it is.
    fn set_profile(&mut self, old: &Link<H::Property>, index: usize) {
        if self.damageables.get(&old.object).is_some_and(|it| it.profile == index) {
            return;
        }
        self.announce(old, DamageEvent::ProfileExited(&old.profile.name), &old.profile.on_exit);
        self.damageables.entry(old.object).and_modify(|it| it.activate_profile(index));
        self.sample_profile(old.object);
        if let Some(new) = self.link(old.object) {
            self.announce(
                &new,
                DamageEvent::ProfileEntered(&new.profile.name),
                &new.profile.on_enter,
            );
        }
    }

    fn announce(&mut self, link: &Link<H::Property>, event: DamageEvent, actions: &Block) {
        self.performer.tell(link.object, Event::Damage(event));
        let at = link.encounter(self.character(link.object), None);
        if let Some(it) = self.damageables.get_mut(&link.object) {
            self.performer.run((link.compiled, &mut it.memory), actions, &at);
        }
    }

    fn sample_profile(&mut self, object: Object) {
        let link = self.link(object).filter(|it| !it.compiled.script.watches.is_empty());
        let Some(link) = link else { return };
        let at = link.encounter(self.character(object), None);
        let Some(it) = self.damageables.get_mut(&object) else { return };
        self.performer.evaluating((link.compiled, &mut it.memory), |evaluator, memory, _| {
            memory.open_holds();
            evaluator.sample(&link.rules.watches, memory, &at.scope());
            evaluator.sample(&link.profile.watches, memory, &at.scope());
            memory.close_holds();
        });
    }

    fn sample_reactions(&mut self, object: Object) {
        let reactions = self.performer.program.reactions.iter();
        for reaction in reactions.filter(|it| !it.compiled.script.watches.is_empty()) {
            let Some(link) = self.link(object) else { return };
            let at = link.encounter(self.character(object), None);
            let Some(it) = self.damageables.get_mut(&object) else { return };
            let role = (&reaction.compiled, it.reaction_memory(reaction.rules.name));
            self.performer.evaluating(role, |evaluator, memory, _| {
                memory.open_holds();
                evaluator.sample(&(0..reaction.compiled.script.watches.len()), memory, &at.scope());
                memory.close_holds();
            });
        }
    }

    fn link(&self, object: Object) -> Option<Link<'a, H::Property>> {
        Link::new(self.performer.program, self.damageables.get(&object)?)
    }

    fn character(&self, object: Object) -> Object {
        Chain::character_of(
            self.performer.program,
            self.damageables,
            &self.performer.view(),
            object,
        )
    }
}
