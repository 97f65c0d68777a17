//! Zones.

use super::{Lowerer, Lowering};
use crate::arena::grant::Grant;
use crate::arena::rules::{Gate, Zone};
use crate::export::{self, Expr, Flaw, Part, Site};
use crate::running::act::script::{Length, Term};
use crate::running::act::{Block, Script};
use crate::{Name, Sort, Type};

impl Lowerer<'_> {
    pub(super) fn zone(&mut self, zone: &export::Zone) -> Result<(Zone, Script), Flaw> {
        let flaw = |setting: &str, cause| Flaw::new(Sort::Zone, &zone.name, cause).at(setting);
        self.open_script(Sort::Zone, &zone.name);
        let limit = zone.limit.as_ref().map(|it| self.setting("limit", it, &Type::Int));
        let limit = limit.transpose().map_err(|cause| flaw("limit", cause))?;
        self.open_setting(Name::new("delay").bits());
        let delay = zone.disable_after_use.as_ref().map(|it| self.length(it, &Expr::DynamicTarget));
        let delay = delay.transpose().map_err(|cause| flaw("disable delay", cause))?;
        let rules = self.zone_rules(zone, limit, delay);
        Ok((
            rules.map_err(|cause| self.flaw_in(Sort::Zone, &zone.name, cause))?,
            self.close_script(),
        ))
    }

    fn zone_rules(
        &mut self,
        zone: &export::Zone,
        limit: Option<Term>,
        disable_after_use: Option<Length>,
    ) -> Lowering<Zone> {
        Ok(Zone {
            name: zone.name.clone(),
            automatic: zone.automatic,
            disable_after_use,
            reset_on_active: zone.reset_on_active,
            limit,
            reactions_only: zone.reactions_only,
            debug: zone.debug,
            grant: Grant::of(zone, &self.symbols),
            layer: self.gate_at(&zone.layer, "", Part::Layer)?,
            tags: self.gate_at(&zone.tags, "", Part::Tags)?,
            bone: self.gate_at(&zone.bone, "", Part::Bone)?,
            conditions: self.gate_at(&zone.conditions, "", Part::Conditions)?,
            angle: self.gate_at(&zone.angle, "", Part::Angle)?,
            weight: self.gate_at(&zone.weight, "", Part::Weight)?,
            prepare: self.block_at(&zone.prepare, "", Part::Prepare)?,
            apply: self.block_at(&zone.apply, "", Part::Apply)?,
            release: self.block_at(&zone.release, "", Part::Release)?,
            mark: self.block_at(&zone.mark, "", Part::Mark)?,
            while_inside: self.block_at(&zone.while_inside, "", Part::WhileInside)?,
            unmark: self.block_at(&zone.unmark, "", Part::Unmark)?,
            on_enter: self.block_at(&zone.on_enter, "", Part::OnEnter)?,
            on_exit: self.block_at(&zone.on_exit, "", Part::OnExit)?,
            on_active: self.block_at(&zone.on_active, "", Part::OnActive)?,
            on_failed: self.block_at(&zone.on_failed, "", Part::OnFailed)?,
            enter_reaction: self.block_at(&zone.enter_reaction, "", Part::EnterReaction)?,
            exit_reaction: self.block_at(&zone.exit_reaction, "", Part::ExitReaction)?,
            activation_reaction: self.block_at(
                &zone.activation_reaction,
                "",
                Part::ActivationReaction,
            )?,
        })
    }

    pub(super) fn gate_at(
        &mut self,
        rows: &[export::Row],
        place: &str,
        part: Part,
    ) -> Lowering<Gate> {
        let site = Site::new(place, part);
        Ok(Gate { list: self.own_list(rows, &site, &Expr::DynamicTarget, true)?, site })
    }

    pub(super) fn block_at(
        &mut self,
        actions: &[export::Action],
        place: &str,
        part: Part,
    ) -> Lowering<Block> {
        self.block(actions, &Site::new(place, part))
    }

    /// Lowers a term that belongs to no action. `name` keeps its draws apart from those of others.
    pub(super) fn setting(&mut self, name: &str, term: &Expr, wanted: &Type) -> Lowering<Term> {
        self.open_setting(Name::new(name).bits());
        self.term_of(term, wanted, &Expr::DynamicTarget)
    }

    fn open_setting(&mut self, identity: u64) {
        self.block = Default::default();
        (self.block.identity, self.block.next_draw) =
            (identity, self.draft.draw_identity(0, identity));
    }
}
