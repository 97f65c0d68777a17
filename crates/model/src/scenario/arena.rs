//! What a step needs to send a hit, or to call a zone or damageable.

use gatewright_catalog::file::is_default;
use gatewright_runtime::export::{DamageMethod, ZoneMethod};
use serde::{Deserialize, Serialize};

/// One blow, with everything by its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HitStep {
    /// The object that is struck.
    pub part: String,
    /// The object that deals it, or nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub attacker: String,
    #[serde(skip_serializing_if = "is_usual_stat")]
    pub stat: String,
    pub amount: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub element: String,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    /// Whether it skips the multipliers.
    #[serde(skip_serializing_if = "is_default")]
    pub pure: bool,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub miss_chance: f32,
    /// Its custom reaction, or nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub reaction: String,
}

const USUAL_STAT: &str = "Health";

fn is_usual_stat(stat: &str) -> bool {
    stat == USUAL_STAT
}

impl Default for HitStep {
    fn default() -> Self {
        let (part, attacker, element, critical, pure, miss_chance, reaction) = Default::default();
        let (stat, amount) = (USUAL_STAT.to_owned(), 10.0);
        Self { part, attacker, stat, amount, element, critical, pure, miss_chance, reaction }
    }
}

impl HitStep {
    /// Why its numbers make no hit.
    pub fn number_fault(&self) -> Option<String> {
        let Self { amount, miss_chance, .. } = self;
        if !(0.0..=f32::MAX).contains(amount) {
            return Some(format!("the amount of a hit is 0 or more, not {amount}"));
        }
        (!(0.0..=1.0).contains(miss_chance))
            .then(|| format!("a miss chance is from 0 to 1, not {miss_chance}"))
    }
}

/// Whether the method is about one visitor.
pub fn takes_visitor(method: ZoneMethod) -> bool {
    use ZoneMethod::{Activate, ForceActivate, Remove, ResetStored};
    matches!(method, Activate | ForceActivate | Remove | ResetStored)
}

/// Why a method of a zone cannot be called with this visitor, which may be nothing.
pub fn visitor_fault(method: ZoneMethod, visitor: &str) -> Option<String> {
    let verb = match (takes_visitor(method), visitor.is_empty()) {
        (true, true) => "needs a",
        (false, false) => "takes no",
        _ => return None,
    };
    Some(format!("{} {verb} visitor", zone_method_label(method)))
}

/// Why a method of a damageable cannot be called with this profile, which may be nothing.
pub fn profile_fault(method: DamageMethod, profile: &str) -> Option<String> {
    (method != DamageMethod::SetProfile && !profile.is_empty())
        .then(|| format!("{} takes no profile", damage_method_label(method)))
}

/// `Force activate`
pub fn zone_method_label(method: ZoneMethod) -> &'static str {
    match method {
        ZoneMethod::ActivateAll => "Activate all",
        ZoneMethod::Activate => "Activate",
        ZoneMethod::ForceActivate => "Force activate",
        ZoneMethod::Remove => "Remove",
        ZoneMethod::ResetStored => "Reset stored",
        ZoneMethod::ResetAll => "Reset all",
        ZoneMethod::Enable => "Enable",
        ZoneMethod::Disable => "Disable",
        _ => "A method",
    }
}

/// `Set profile`
pub fn damage_method_label(method: DamageMethod) -> &'static str {
    match method {
        DamageMethod::SetProfile => "Set profile",
        DamageMethod::RestoreProfile => "Restore profile",
        DamageMethod::Enable => "Enable",
        DamageMethod::Disable => "Disable",
        _ => "A method",
    }
}
