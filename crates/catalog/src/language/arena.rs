//! The terms that ask about the incoming hit, and the steps that hit or call a zone or damageable.

use gatewright_runtime::export::{DamageMethod, Expr, HitField, HitUse, Step, ZoneMethod};

use super::methods::method;
use super::syntax::Syntax;
use super::{Checked, Checker, error};
use crate::Type;

const DAMAGE_METHODS: [(&str, DamageMethod); 4] = [
    ("SetProfile", DamageMethod::SetProfile),
    ("RestoreProfile", DamageMethod::RestoreProfile),
    ("Enable", DamageMethod::Enable),
    ("Disable", DamageMethod::Disable),
];

const ZONE_METHODS: [(&str, ZoneMethod); 8] = [
    ("ActivateAll", ZoneMethod::ActivateAll),
    ("Activate", ZoneMethod::Activate),
    ("ForceActivate", ZoneMethod::ForceActivate),
    ("Remove", ZoneMethod::Remove),
    ("ResetStored", ZoneMethod::ResetStored),
    ("ResetAll", ZoneMethod::ResetAll),
    ("Enable", ZoneMethod::Enable),
    ("Disable", ZoneMethod::Disable),
];

/// What a function such as `hit_amount` gives.
pub(super) fn hit_term(function: &str) -> Option<(Expr, Type)> {
    let (field, value_type) = match function {
        "hit_attacker" => (HitField::Attacker, Type::Object),
        "hit_part" => (HitField::Part, Type::Object),
        "hit_stat" => (HitField::Stat, Type::name("Stat")),
        "hit_element" => (HitField::Element, Type::name("Element")),
        "hit_amount" => (HitField::Amount, Type::Float),
        "hit_final_amount" => (HitField::FinalAmount, Type::Float),
        "hit_is_critical" => (HitField::IsCritical, Type::Bool),
        "hit_is_pure" => (HitField::IsPure, Type::Bool),
        "hit_direction" => (HitField::Direction, Type::Vector),
        _ => return None,
    };
    Some((Expr::Hit(field), value_type))
}

/// Each of these returns `None` if the arguments do not have the step's shape.
impl<'a> Checker<'a> {
    pub(super) fn hit(&mut self, arguments: &'a [Syntax]) -> Checked<Option<Step>> {
        let [on, attacker, stat, amount, element, critical, pure, miss_chance, rest @ ..] =
            arguments
        else {
            return Ok(None);
        };
        let mut hit = HitUse::new(
            self.value(on, &Type::Object)?,
            self.value(stat, &Type::name("Stat"))?,
            self.value(amount, &Type::Float)?,
        );
        hit.attacker = self.value(attacker, &Type::Object)?;
        hit.element = self.value(element, &Type::name("Element"))?;
        hit.critical = self.value(critical, &Type::Bool)?;
        hit.pure = self.value(pure, &Type::Bool)?;
        hit.miss_chance = self.value(miss_chance, &Type::Float)?;
        match rest {
            [] => {}
            [reaction] => hit.reaction = self.picked(reaction, &Type::Reaction)?,
            _ => return Ok(None),
        }
        Ok(Some(Step::Hit(hit.into())))
    }

    pub(super) fn damageable_call(&mut self, arguments: &'a [Syntax]) -> Checked<Option<Step>> {
        let [on, name, rest @ ..] = arguments else { return Ok(None) };
        let (on, method) = (self.value(on, &Type::Object)?, method(name, &DAMAGE_METHODS)?);
        let profile = match (method == DamageMethod::SetProfile, rest) {
            (true, [profile]) => self.picked(profile, &Type::Profile)?,
            (true, []) => return error(&name.range, "this method needs a profile"),
            (false, []) => String::new(),
            _ => return Ok(None),
        };
        Ok(Some(Step::Damageable { on, method, profile }))
    }

    pub(super) fn zone_call(&mut self, arguments: &'a [Syntax]) -> Checked<Option<Step>> {
        use ZoneMethod::{Activate, ForceActivate, Remove, ResetStored};
        let [on, name, rest @ ..] = arguments else { return Ok(None) };
        let (on, method) = (self.value(on, &Type::Object)?, method(name, &ZONE_METHODS)?);
        let visitor =
            match (matches!(method, Activate | ForceActivate | Remove | ResetStored), rest) {
                (true, [visitor]) => Some(self.value(visitor, &Type::Object)?),
                (true, []) => return error(&name.range, "this method needs a visitor"),
                (false, []) => None,
                _ => return Ok(None),
            };
        Ok(Some(Step::Zone { on, method, visitor }))
    }

    /// The name that a row has picked in a field of this type.
    pub(super) fn picked(&mut self, syntax: &'a Syntax, wanted: &Type) -> Checked<String> {
        match self.typed(syntax, wanted)? {
            Expr::Text(name) | Expr::Parameter(name) => Ok(name),
            _ => error(
                &syntax.range,
                format!("expected a field that picks {}", wanted.with_article()),
            ),
        }
    }
}
