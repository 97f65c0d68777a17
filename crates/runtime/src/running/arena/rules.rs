//! Zones, damageables and reactions after lowering.

use super::grant::Grant;
use crate::export::Site;
use crate::running::act::Block;
use crate::running::act::CompiledScript;
use crate::running::act::script::{Length, ListIndex, Term, Watches};
use crate::{Name, VariableId};

/// An asset, with its lists.
#[derive(Clone, Debug)]
pub(crate) struct Scripted<T, P> {
    pub rules: T,
    pub compiled: CompiledScript<P>,
}

/// A list, with the site that reports know it by.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub site: Site,
    pub list: Option<ListIndex>,
}

#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub name: String,
    pub automatic: bool,
    pub disable_after_use: Option<Length>,
    pub reset_on_active: bool,
    pub limit: Option<Term>,
    pub reactions_only: bool,
    pub debug: bool,
    pub grant: Option<Grant>,
    pub layer: Gate,
    pub tags: Gate,
    pub bone: Gate,
    pub conditions: Gate,
    pub angle: Gate,
    pub weight: Gate,
    pub prepare: Block,
    pub apply: Block,
    pub release: Block,
    pub mark: Block,
    pub while_inside: Block,
    pub unmark: Block,
    pub on_enter: Block,
    pub on_exit: Block,
    pub on_active: Block,
    pub on_failed: Block,
    pub enter_reaction: Block,
    pub exit_reaction: Block,
    pub activation_reaction: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Damageable {
    pub name: String,
    pub root: Root,
    pub starts_disabled: bool,
    pub level: Option<Term>,
    /// The property that has the level, if it is one.
    pub level_place: Option<Term>,
    pub floor: Option<Term>,
    pub modify: Block,
    pub align: Block,
    pub on_received: Block,
    pub on_damager: Block,
    pub on_critical: Block,
    pub on_element: Block,
    pub on_stat_empty: Block,
    pub on_ignored: Block,
    pub on_missed: Block,
    /// Those outside the profiles.
    pub watches: Watches,
    /// There is at least one.
    pub profiles: Vec<Profile>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Root {
    None,
    Above,
    Object(VariableId),
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub name: String,
    pub surface: Name,
    pub aligns: bool,
    pub ignores_custom_reaction: bool,
    pub can_receive: Gate,
    pub multipliers: Vec<Multiplier>,
    pub damage_reaction: Block,
    pub critical_reaction: Block,
    pub damager_reaction: Block,
    pub on_enter: Block,
    pub on_exit: Block,
    pub watches: Watches,
}

#[derive(Clone, Debug)]
pub(crate) struct Multiplier {
    pub name: String,
    pub value: Term,
    pub element: Name,
    pub all_parts: bool,
    pub when: Gate,
}

#[derive(Clone, Debug)]
pub(crate) struct Reaction {
    pub name: Name,
    pub actions: Block,
}

/// What the first profile is called, whatever its own name.
pub(crate) const DEFAULT_PROFILE: &str = "Default";

pub(crate) fn means_default(profile: Name) -> bool {
    profile == Name::NONE || profile == Name::new(DEFAULT_PROFILE)
}

impl Damageable {
    pub fn profile_index(&self, name: Name) -> Option<usize> {
        if means_default(name) {
            return Some(0);
        }
        self.profiles.iter().position(|profile| Name::new(&profile.name) == name)
    }
}
