//! The step of a hit that lowers the stat.

use super::pipeline::Pipeline;
use super::remainder::{Remainder, is_empty};
use crate::arena::{DamageEvent, Fault, HitStage, StepResult, Stop};
use crate::evaluation::situation::Encounter;
use crate::{Actor, Object};

impl<H: Actor> Pipeline<'_, '_, '_, H> {
    /// The present value of the hit's stat.
    pub fn level(&mut self) -> Option<f32> {
        let part = self.chain.part();
        self.float(part, part.rules.level.as_ref()?)
    }

    /// Returns whether the hit has emptied the stat. `on_arrival` is the level before the hit's
    /// reactions and events, which may have lowered it too.
    pub fn modify(&mut self, amount: f32, on_arrival: Option<f32>) -> Result<bool, Stop> {
        let part = self.chain.part();
        if part.rules.level.is_none() {
            // A damageable without a level has no stat to miss.
            let result = self.run(part, &part.rules.modify, &self.encounter(part));
            self.note_stat(None, None, result);
            return Ok(false);
        }
        let Some(before) = self.level() else {
            // The hit's own reaction or event may have removed the object.
            if on_arrival.is_some() {
                self.note_stat(None, None, StepResult::Skipped);
                return Ok(false);
            }
            self.note_stat(None, None, StepResult::Stopped);
            return Err(Stop::Fault(Fault::NoStat(self.hit.stat)));
        };
        let floor = part.rules.floor.as_ref().and_then(|it| self.float(part, it)).unwrap_or(0.0);
        let after = self.lower(before, amount, floor);

        let highest = on_arrival.map_or(before, |it| it.max(before));
        let emptied =
            highest > floor && after.is_some_and(|it| it < highest && is_empty(it, floor));
        if emptied {
            self.announce(DamageEvent::StatEmpty(self.hit.stat), |it| &it.on_stat_empty);
        }
        Ok(emptied)
    }

    /// Runs `modify` with an amount that makes up for earlier rounding. Returns the new level.
    fn lower(&mut self, before: f32, amount: f32, floor: f32) -> Option<f32> {
        let (part, key) = (self.chain.part(), (self.holder(), self.hit.stat));
        let mut left = Remainder::at(before, self.driver.remainders.get(&key).copied());
        left.subtract(amount, self.multipliers);
        let written = left.amount_to_write(amount, floor);
        let at = Encounter { final_amount: Some(written), ..self.encounter(part) };
        let result = self.run(part, &part.rules.modify, &at);
        let after = self.level();
        self.note_stat(Some(before), after, result);

        if result == StepResult::Passed {
            // A game that makes something else of the amount keeps its own count.
            match after.filter(|it| *it == before - written && *it > floor && it.is_finite()) {
                Some(level) => self.driver.remainders.insert(key, Remainder { level, ..left }),
                None => self.driver.remainders.remove(&key),
            };
        }
        after
    }

    /// The object on which the level is read or, if it is no property, the character.
    fn holder(&mut self) -> Object {
        let (part, at) = (self.chain.part(), self.encounter(self.chain.part()));
        let holder = self.driver.damageables.get_mut(&part.object).and_then(|it| {
            self.driver.performer.evaluating((part.compiled, &mut it.memory), |it, memory, _| {
                it.place(
                    part.rules.level_place?,
                    memory,
                    &at.scope(),
                    (&mut Vec::new(), &mut |_| {}),
                )
            })
        });
        holder.map_or(self.chain.character(), |(_, holder)| holder)
    }

    fn note_stat(&mut self, before: Option<f32>, after: Option<f32>, result: StepResult) {
        self.note(HitStage::Stat { before, after }, self.hit.part, result, None);
    }
}
