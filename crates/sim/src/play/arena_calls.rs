//! Hits, and calls to zones and damageables, from outside the logic.

use gatewright_model::scenario::{
    DamageMethod, HitStep, Step, ZoneMethod, profile_fault, visitor_fault,
};
use gatewright_runtime::arena::{HitOutcome, Stop};
use gatewright_runtime::{Hit, Name, Object};

use super::{Play, RecordedOp, TraceEvent, unknown};
use crate::EventKind;
use crate::changes::Changed;
use crate::host::MockHost;

impl Play {
    /// Deals a hit at once, with all that follows from it. One that cannot be dealt gives an error
    /// event, as do the calls below.
    pub fn hit(&mut self, hit: &HitStep) -> Vec<TraceEvent> {
        self.between_ticks(&Step::Hit(hit.clone()))
    }

    /// Carries out a method of the object's zone at once. One that takes no visitor ignores it.
    pub fn call_zone(
        &mut self,
        object: &str,
        method: ZoneMethod,
        visitor: Option<&str>,
    ) -> Vec<TraceEvent> {
        let visitor = visitor.filter(|it| visitor_fault(method, it).is_none()).unwrap_or_default();
        self.between_ticks(&Step::CallZone { on: object.into(), method, visitor: visitor.into() })
    }

    /// Carries out a method of the object's damageable at once. One that takes no profile ignores it.
    pub fn call_damageable(
        &mut self,
        object: &str,
        method: DamageMethod,
        profile: &str,
    ) -> Vec<TraceEvent> {
        let profile = if method == DamageMethod::SetProfile { profile } else { "" }.to_owned();
        self.between_ticks(&Step::CallDamageable { on: object.into(), method, profile })
    }

    /// Asks first, as a weapon does, whether a hit would get past the gates. It changes nothing.
    ///
    /// # Errors
    /// Why it would not.
    pub fn would_accept(&self, step: &HitStep) -> Result<(), String> {
        let hit = self.require_hit(step)?;
        let answer = self.now.program().would_accept(self.now.logic.arena(), &self.view(), &hit);
        answer.map_err(|stop| self.now.stop_text(stop, hit.part))
    }

    fn between_ticks(&mut self, input: &Step) -> Vec<TraceEvent> {
        let mut events = self.before_input_by_hand();
        self.refresh(&mut events);
        self.apply_all([input], &mut events);
        self.now.host.sweep();
        self.note(|_| Some(RecordedOp::Act(input.clone(), events.clone())));
        events
    }

    pub(super) fn deal(&mut self, step: &HitStep, events: &mut Vec<TraceEvent>) -> Changed {
        self.refresh_if_needed(events);
        let hit = self.require_hit(step)?;
        let outcome = self.perform(events, |logic, world, observe| logic.hit(world, &hit, observe));
        let HitOutcome::Stopped(Stop::Fault(fault)) = outcome else { return Ok(()) };
        // The step's own error takes the place of the runtime's.
        if let Some(index) = events.iter().rposition(|it| it.event == EventKind::Error) {
            events.remove(index);
        }
        Err(self.now.fault_text(fault, hit.part))
    }

    pub(super) fn tell_zone(
        &mut self,
        on: &str,
        method: ZoneMethod,
        visitor: &str,
        events: &mut Vec<TraceEvent>,
    ) -> Changed {
        self.refresh_if_needed(events);
        let zone = self.require_live(on)?;
        self.now.logic.arena().zone_of(zone).ok_or_else(|| format!("{on} has no zone"))?;
        visitor_fault(method, visitor).map_or(Ok(()), Err)?;
        let visitor = self.require_object_if_any(visitor)?;
        self.perform(events, |logic, world, observe| {
            logic.call_zone(world, zone, method, visitor, observe)
        });
        Ok(())
    }

    pub(super) fn tell_damageable(
        &mut self,
        on: &str,
        method: DamageMethod,
        profile: &str,
        events: &mut Vec<TraceEvent>,
    ) -> Changed {
        self.refresh_if_needed(events);
        profile_fault(method, profile).map_or(Ok(()), Err)?;
        let object = self.require_profile(on, profile)?;
        self.perform(events, |logic, world, observe| {
            logic.call_damageable(world, object, method, profile, observe)
        });
        Ok(())
    }

    /// The object, if it has a damageable with this profile. Nothing stands for the default one.
    pub(crate) fn require_profile(&self, on: &str, profile: &str) -> Result<Object, String> {
        let (object, program) = (self.require_live(on)?, self.now.program());
        let name =
            self.now.logic.arena().damageable_of(object).and_then(|id| program.damageable_name(id));
        let damageable = name.and_then(|name| self.now.export.damageable(name));
        let damageable = damageable.ok_or_else(|| format!("{on} has no damageable"))?;
        let known = || damageable.profiles.iter().map(|it| &it.name);
        if profile.is_empty() || known().any(|it| it == profile) {
            return Ok(object);
        }
        Err(unknown("profile", profile, known()))
    }

    fn require_hit(&self, step: &HitStep) -> Result<Hit, String> {
        let part = self.require_profile(&step.part, "")?;
        self.require_object_if_any(&step.attacker)?;
        step.number_fault().map_or(Ok(()), Err)?;
        if step.stat.is_empty() {
            return Err("the hit names no stat".to_owned());
        }
        self.require_name("Stat", &step.stat)?;
        self.require_name("Element", &step.element)?;
        let known = || self.now.export.reactions.iter().map(|it| &it.name);
        if !step.reaction.is_empty() && !known().any(|it| *it == step.reaction) {
            return Err(unknown("reaction", &step.reaction, known()));
        }
        Ok(self.now.host.hit_on(part, step))
    }

    /// Requires a name of the set, or nothing.
    pub(crate) fn require_name(&self, set: &str, name: &str) -> Changed {
        let known = || self.playable.project.names_in(set, &self.now.host.catalog);
        if name.is_empty() || known().into_iter().any(|it| it == name) {
            return Ok(());
        }
        Err(unknown(&set.to_lowercase(), name, known()))
    }

    fn require_live(&self, name: &str) -> Result<Object, String> {
        let object = self.require_object(name)?;
        self.now.host.is_live(object).then_some(object).ok_or_else(|| format!("{name} is inactive"))
    }

    fn require_object_if_any(&self, name: &str) -> Result<Option<Object>, String> {
        (!name.is_empty()).then(|| self.require_object(name)).transpose()
    }
}

impl MockHost {
    /// Like an action's hit it has no direction, and so comes from where its attacker stands.
    pub(super) fn hit_on(&self, part: Object, step: &HitStep) -> Hit {
        let name = |text: &str| if text.is_empty() { Name::NONE } else { Name::new(text) };
        Hit::new(part, name(&step.stat), step.amount)
            .attacker(self.find(&step.attacker))
            .element(name(&step.element))
            .is_critical(step.critical)
            .is_pure(step.pure)
            .miss_chance(step.miss_chance)
            .reaction(name(&step.reaction))
    }
}
