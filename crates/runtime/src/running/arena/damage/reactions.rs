//! Which reactions a hit plays.

use super::Link;
use super::pipeline::{Pipeline, done};
use crate::arena::rules::{Profile, Reaction, Scripted};
use crate::arena::{Fault, HitStage, ReactionKind, StepResult};
use crate::evaluation::situation::Encounter;
use crate::running::act::Block;
use crate::{Actor, Name, Object};

/// Picks one sort of reaction from a profile.
type Sort = fn(&Profile) -> &Block;

impl<'h, 'a, H: Actor> Pipeline<'h, 'a, '_, H> {
    pub fn react(&mut self) {
        let attacker = self.hit.attacker.filter(|it| self.driver.performer.exists(*it));
        self.play(HitStage::DamagerReaction, |it| &it.damager_reaction, attacker);

        let (character, critical): (_, Sort) =
            (Some(self.chain.character()), |it| &it.critical_reaction);
        if self.hit.is_critical && self.nearest_with(critical).is_some() {
            self.play(HitStage::Reaction(ReactionKind::Critical), critical, character);
        } else if let Some(custom) = self.custom_reaction() {
            self.play_custom(custom);
        } else {
            self.play(
                HitStage::Reaction(ReactionKind::Damage),
                |it| &it.damage_reaction,
                character,
            );
        }
    }

    fn nearest_with(&self, sort: Sort) -> Option<&'h Link<'a, H::Property>> {
        self.chain.iter().find(|link| !sort(link.profile).is_empty())
    }

    fn play(&mut self, stage: HitStage, sort: Sort, target: Option<Object>) {
        let Some(link) = self.nearest_with(sort).filter(|_| target.is_some()) else {
            return self.note(stage, self.hit.part, StepResult::Skipped, None);
        };
        let at = Encounter { target, ..self.encounter(link) };
        let result = self.run(link, sort(link.profile), &at);
        self.note(stage, link.object, result, None);
    }

    fn custom_reaction(&mut self) -> Option<&'a Scripted<Reaction, H::Property>> {
        let name = Some(self.hit.reaction).filter(|name| *name != Name::NONE)?;
        if let Some(link) = self.chain.iter().find(|link| link.profile.ignores_custom_reaction) {
            let stage = HitStage::Reaction(ReactionKind::Custom(name));
            self.note(stage, link.object, StepResult::Skipped, None);
            return None;
        }
        let found = self.driver.performer.program.reactions.iter().find(|it| it.rules.name == name);
        if found.is_none() {
            self.driver.performer.fault(self.hit.part, Fault::NoReaction(name));
        }
        found
    }

    fn play_custom(&mut self, Scripted { rules, compiled }: &Scripted<Reaction, H::Property>) {
        let (part, at) = (self.hit.part, self.encounter(self.chain.part()));
        let Some(instance) = self.driver.damageables.get_mut(&part) else { return };
        let role = (compiled, instance.reaction_memory(rules.name));
        let result = done(self.driver.performer.run(role, &rules.actions, &at));
        self.note(HitStage::Reaction(ReactionKind::Custom(rules.name)), part, result, None);
    }
}
