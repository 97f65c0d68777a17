//! Damageables and reactions.

use super::{Lowerer, Lowering, check_unique_parts};
use crate::arena::rules::{
    DEFAULT_PROFILE, Damageable, Multiplier, Profile, Reaction, Root, means_default,
};
use crate::export::{self, Expr, Flaw, Flawed, Part, text_size};
use crate::running::act::Script;
use crate::running::act::script::Term;
use crate::{Name, Sort, Type};

impl Lowerer<'_> {
    pub(super) fn damageable(
        &mut self,
        it: &export::Damageable,
    ) -> Result<(Damageable, Script), Flaw> {
        check_profile_names(&it.name, &it.profiles)?;
        self.open_script(Sort::Damageable, &it.name);
        let mut float = |name: &str, term: &Option<Expr>| {
            let term = term.as_ref().map(|term| self.setting(name, term, &Type::Float));
            term.transpose().map_err(|cause| Flaw::new(Sort::Damageable, &it.name, cause).at(name))
        };
        let stat = [float("level", &it.level)?, float("floor", &it.floor)?];
        let rules = self.damageable_rules(it, stat);
        Ok((
            rules.map_err(|cause| self.flaw_in(Sort::Damageable, &it.name, cause))?,
            self.close_script(),
        ))
    }

    fn damageable_rules(
        &mut self,
        it: &export::Damageable,
        [level, floor]: [Option<Term>; 2],
    ) -> Lowering<Damageable> {
        Ok(Damageable {
            name: it.name.clone(),
            root: match &it.root {
                export::Root::None => Root::None,
                export::Root::Above => Root::Above,
                export::Root::Object(name) => Root::Object(self.symbols.intern_object(name)),
            },
            starts_disabled: it.starts_disabled,
            level,
            level_place: level.and_then(|it| self.place_of(it)),
            floor,
            modify: self.block_at(&it.modify, "", Part::Modify)?,
            align: self.block_at(&it.align, "", Part::Align)?,
            on_received: self.block_at(&it.on_received, "", Part::OnReceived)?,
            on_damager: self.block_at(&it.on_damager, "", Part::OnDamager)?,
            on_critical: self.block_at(&it.on_critical, "", Part::OnCritical)?,
            on_element: self.block_at(&it.on_element, "", Part::OnElement)?,
            on_stat_empty: self.block_at(&it.on_stat_empty, "", Part::OnStatEmpty)?,
            on_ignored: self.block_at(&it.on_ignored, "", Part::OnIgnored)?,
            on_missed: self.block_at(&it.on_missed, "", Part::OnMissed)?,
            watches: 0..self.watch_count(),
            profiles: self.profiles(&it.profiles)?,
        })
    }

    fn profiles(&mut self, profiles: &[export::Profile]) -> Lowering<Vec<Profile>> {
        let plain = [export::Profile { name: DEFAULT_PROFILE.to_owned(), ..Default::default() }];
        let profiles = if profiles.is_empty() { &plain } else { profiles };
        profiles.iter().map(|profile| self.profile(profile)).collect()
    }

    fn profile(&mut self, it: &export::Profile) -> Lowering<Profile> {
        let (name, first_watch) = (&it.name, self.watch_count());
        self.terms += 1;
        self.check_size()?;
        let multipliers = it.multipliers.iter().enumerate();
        let multipliers = multipliers.map(|(index, it)| self.multiplier(it, name, index));
        Ok(Profile {
            name: name.clone(),
            multipliers: multipliers.collect::<Lowering<_>>()?,
            surface: self.symbols.intern_name(&it.surface),
            aligns: it.aligns,
            ignores_custom_reaction: it.ignores_custom_reaction,
            can_receive: self.gate_at(&it.can_receive, name, Part::CanReceive)?,
            damage_reaction: self.block_at(&it.damage_reaction, name, Part::DamageReaction)?,
            critical_reaction: self.block_at(
                &it.critical_reaction,
                name,
                Part::CriticalReaction,
            )?,
            damager_reaction: self.block_at(&it.damager_reaction, name, Part::DamagerReaction)?,
            on_enter: self.block_at(&it.on_enter, name, Part::OnEnter)?,
            on_exit: self.block_at(&it.on_exit, name, Part::OnExit)?,
            watches: first_watch..self.watch_count(),
        })
    }

    fn multiplier(
        &mut self,
        it: &export::Multiplier,
        profile: &str,
        index: usize,
    ) -> Lowering<Multiplier> {
        self.terms += text_size(&it.name);
        Ok(Multiplier {
            name: it.name.clone(),
            when: self.gate_at(&it.when, profile, Part::Multiplier(index))?,
            value: self.setting(&it.name, &it.value, &Type::Float)?,
            element: self.symbols.intern_name(&it.element),
            all_parts: it.all_parts,
        })
    }

    pub(super) fn reaction(&mut self, it: &export::Reaction) -> Result<(Reaction, Script), Flaw> {
        self.open_script(Flawed::Reaction, &it.name);
        let actions = self.block_at(&it.actions, "", Part::Reaction);
        let actions = actions.map_err(|cause| self.flaw_in(Flawed::Reaction, &it.name, cause))?;
        Ok((Reaction { name: self.symbols.intern_name(&it.name), actions }, self.close_script()))
    }
}

fn check_profile_names(asset: &str, profiles: &[export::Profile]) -> Result<(), Flaw> {
    check_unique_parts(Sort::Damageable, asset, "profile", profiles.iter().map(|it| &it.name))?;
    let Some(second) = profiles.iter().skip(1).find(|it| means_default(Name::new(&it.name))) else {
        return Ok(());
    };
    let flaw = Flaw::new(Sort::Damageable, asset, "the name means the first profile");
    Err(flaw.at(format!("profile \"{}\"", second.name)))
}
