//! The steps that hit, or call a zone or damageable.

use super::{Lowerer, Lowering};
use crate::Type;
use crate::export::{self, DamageMethod, Expr, ZoneMethod};
use crate::running::act::step::{HitUse, RequestUse};

impl Lowerer<'_> {
    pub(super) fn hit_use(&mut self, hit: &export::HitUse, around: &Expr) -> Lowering<RequestUse> {
        if !hit.reaction.is_empty() && !self.reactions.contains(hit.reaction.as_str()) {
            return Err(format!("there is no reaction \"{}\"", hit.reaction));
        }
        Ok(RequestUse::Hit(Box::new(HitUse {
            on: self.term_of(&hit.on, &Type::Object, around)?,
            attacker: self.term_of(&hit.attacker, &Type::Object, around)?,
            stat: self.term_of(&hit.stat, &Type::Name, around)?,
            amount: self.term_of(&hit.amount, &Type::Float, around)?,
            element: self.term_of(&hit.element, &Type::Name, around)?,
            critical: self.term_of(&hit.critical, &Type::Bool, around)?,
            pure: self.term_of(&hit.pure, &Type::Bool, around)?,
            miss_chance: self.term_of(&hit.miss_chance, &Type::Float, around)?,
            reaction: self.symbols.intern_name(&hit.reaction),
        })))
    }

    pub(super) fn damageable_use(
        &mut self,
        on: &Expr,
        method: DamageMethod,
        profile: &str,
        around: &Expr,
    ) -> Lowering<RequestUse> {
        let on = self.term_of(on, &Type::Object, around)?;
        Ok(RequestUse::Damageable { on, method, profile: self.symbols.intern_name(profile) })
    }

    pub(super) fn zone_use(
        &mut self,
        on: &Expr,
        method: ZoneMethod,
        visitor: Option<&Expr>,
        around: &Expr,
    ) -> Lowering<RequestUse> {
        let on = self.term_of(on, &Type::Object, around)?;
        let visitor = visitor.filter(|_| method.takes_visitor());
        let visitor = visitor.map(|it| self.term_of(it, &Type::Object, around)).transpose()?;
        Ok(RequestUse::Zone { on, method, visitor })
    }
}
