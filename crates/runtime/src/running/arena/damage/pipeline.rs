//! The steps of a hit, in their order.

use super::{Chain, Link};
use crate::arena::performer::Listing;
use crate::arena::rules::{Damageable, Gate};
use crate::arena::{
    DamageEvent, Driver, Hit, HitOutcome, HitReport, HitStage, Report, ReportStep, StepResult, Stop,
};
use crate::evaluation::instance::DrawSite;
use crate::evaluation::situation::Encounter;
use crate::running::act::Block;
use crate::running::act::script::Term;
use crate::{Actor, Event, Name, Object, Value};

/// The draws that decide whether hits miss.
const MISS: DrawSite = DrawSite { list: u64::MAX - 3, earlier_uses: 0, row: u64::MAX - 3 };

/// One hit on its way.
pub(super) struct Pipeline<'h, 'a, 's, H: Actor> {
    pub driver: &'h mut Driver<'a, 's, H>,
    pub chain: &'h Chain<'a, H::Property>,
    pub hit: &'h Hit,
    final_amount: Option<f32>,
    /// How many have applied.
    pub multipliers: u32,
    steps: &'h mut Vec<ReportStep<HitStage>>,
}

impl<H: Actor> Driver<'_, '_, H> {
    pub(in crate::running::arena) fn hit(&mut self, hit: &Hit) -> HitOutcome {
        let program = self.performer.program;
        let chain = Chain::find(program, self.damageables, &self.performer.view(), hit.part);
        let mut steps = Vec::new();
        let landed = chain.as_ref().map_err(|fault| Stop::Fault(*fault)).and_then(|chain| {
            Pipeline {
                driver: self,
                chain,
                hit,
                final_amount: None,
                multipliers: 0,
                steps: &mut steps,
            }
            .go()
        });
        if let Err(Stop::Fault(fault)) = landed {
            self.performer.fault(hit.part, fault);
        }
        let outcome = landed.unwrap_or_else(HitOutcome::Stopped);
        self.performer.report(|| {
            let links = chain.iter().flat_map(Chain::iter);
            let profiles = links.map(|link| (link.object, link.profile.name.clone())).collect();
            Report::Hit(HitReport { hit: *hit, profiles, steps, outcome })
        });
        outcome
    }
}

impl<'h, H: Actor> Pipeline<'h, '_, '_, H> {
    fn go(&mut self) -> Result<HitOutcome, Stop> {
        self.check_enabled()?;
        self.check_conditions()?;
        self.store_damager();
        self.roll_miss()?;
        let on_arrival = self.level();
        self.react();
        let amount = self.multiply();
        self.final_amount = Some(amount);
        self.announce_landing(amount);
        let emptied = self.modify(amount, on_arrival)?;
        self.align();
        Ok(HitOutcome::Landed { amount, surface: self.chain.part().profile.surface, emptied })
    }

    /// A root that is off makes the whole character immortal.
    fn check_enabled(&mut self) -> Result<(), Stop> {
        let off = self.chain.iter().find(|link| !link.is_enabled).map(|link| link.object);
        let object = off.unwrap_or(self.hit.part);
        self.note(HitStage::Enabled, object, verdict(off.is_none()), None);
        off.map_or(Ok(()), |object| Err(Stop::Disabled(object)))
    }

    fn check_conditions(&mut self) -> Result<(), Stop> {
        for link in self.chain.iter() {
            let (passed, list) = self.passes(link, &link.profile.can_receive);
            self.note(HitStage::CanReceive, link.object, verdict(passed), list);
            if !passed {
                self.announce(DamageEvent::Ignored(self.hit.attacker), |it| &it.on_ignored);
                return Err(Stop::Ignored(link.object));
            }
        }
        Ok(())
    }

    fn store_damager(&mut self) {
        for link in self.chain.iter() {
            if let Some(it) = self.driver.damageables.get_mut(&link.object) {
                (it.last_damager, it.last_direction) = (self.hit.attacker, self.hit.direction);
            }
        }
    }

    fn roll_miss(&mut self) -> Result<(), Stop> {
        let Hit { part, attacker, miss_chance, .. } = *self.hit;
        let roller = self.driver.damageables.get_mut(&part).filter(|_| miss_chance > 0.0);
        let misses = roller.map(|it| it.memory.draw_once(MISS) < miss_chance);
        self.note(
            HitStage::Miss,
            part,
            misses.map_or(StepResult::Skipped, |it| verdict(!it)),
            None,
        );
        if misses == Some(true) {
            self.announce(DamageEvent::Missed(attacker), |it| &it.on_missed);
            return Err(Stop::Missed);
        }
        Ok(())
    }

    fn announce_landing(&mut self, amount: f32) {
        self.note(HitStage::Events(amount), self.hit.part, StepResult::Passed, None);
        self.announce(DamageEvent::Received(amount), |it| &it.on_received);
        self.announce(DamageEvent::Damager(self.hit.attacker), |it| &it.on_damager);
        if self.hit.is_critical {
            self.announce(DamageEvent::Critical, |it| &it.on_critical);
        }
        if self.hit.element != Name::NONE {
            self.announce(DamageEvent::Element(self.hit.element), |it| &it.on_element);
        }
    }

    fn align(&mut self) {
        let (object, result) = match self.chain.iter().find(|link| link.profile.aligns) {
            Some(link) => (link.object, self.run(link, &link.rules.align, &self.encounter(link))),
            None => (self.hit.part, StepResult::Skipped),
        };
        self.note(HitStage::Align, object, result, None);
    }

    /// Fires an event on the part, and then on each root.
    pub fn announce(&mut self, event: DamageEvent, actions: fn(&Damageable) -> &Block) {
        for link in self.chain.iter() {
            self.driver.performer.tell(link.object, Event::Damage(event));
            let mut at = self.encounter(link);
            at.cause.payload = payload(event);
            self.run(link, actions(link.rules), &at);
        }
    }

    pub fn encounter(&self, link: &Link<H::Property>) -> Encounter<'h> {
        let at = link.encounter(self.chain.character(), Some(self.hit));
        Encounter { final_amount: self.final_amount, ..at }
    }

    pub fn run(&mut self, link: &Link<H::Property>, block: &Block, at: &Encounter) -> StepResult {
        let Driver { damageables, performer, .. } = self.driver;
        match damageables.get_mut(&link.object).filter(|_| !block.is_empty()) {
            Some(it) => done(performer.run((link.compiled, &mut it.memory), block, at)),
            None => StepResult::Skipped,
        }
    }

    pub fn passes(&mut self, link: &Link<H::Property>, gate: &Gate) -> (bool, Listing) {
        let at = self.encounter(link);
        let Some(it) = self.driver.damageables.get_mut(&link.object) else { return (false, None) };
        self.driver.performer.passes((link.compiled, &mut it.memory), gate, &at)
    }

    pub fn float(&mut self, link: &Link<H::Property>, term: &Term) -> Option<f32> {
        let at = self.encounter(link);
        let memory = &mut self.driver.damageables.get_mut(&link.object)?.memory;
        match self.driver.performer.value((link.compiled, memory), term, &at)? {
            Value::Float(value) => Some(value),
            _ => None,
        }
    }

    pub fn note(&mut self, kind: HitStage, object: Object, result: StepResult, list: Listing) {
        if self.driver.performer.explains() {
            self.steps.push(ReportStep { kind, object, result, list });
        }
    }
}

fn verdict(passed: bool) -> StepResult {
    if passed { StepResult::Passed } else { StepResult::Stopped }
}

pub(super) fn done(is_done: bool) -> StepResult {
    if is_done { StepResult::Passed } else { StepResult::Refused }
}

fn payload(event: DamageEvent) -> Option<Value> {
    use DamageEvent::{Damager, Element, Ignored, Missed, Received, StatEmpty};
    match event {
        Received(amount) => Some(amount.into()),
        Damager(attacker) | Ignored(attacker) | Missed(attacker) => Some(attacker.into()),
        Element(name) | StatEmpty(name) => Some(name.into()),
        _ => None,
    }
}
