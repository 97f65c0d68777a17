//! The layout of zones, damageables and reactions.

use std::fmt::Debug;

use gatewright_catalog::file::Doc;
use ron::value::RawValue;
use serde::ser::{Error as _, Serialize, Serializer};

use super::write::{actions, compact, list};
use crate::damage::{Align, Damageable, Multiplier, Profile, Reaction};
use crate::zone::{StanceAction, StateAction, Zone, ZoneType};

/// Adds those of the fields that differ from a plain value's.
macro_rules! changed {
    ($record:expr, $of:ident, $plain:expr, [$($field:ident),+]) => {{
        let plain = $plain;
        $record$(.unless(stringify!($field), &$of.$field, &plain.$field))+
    }};
}

/// Adds those of the lists of actions that have any.
macro_rules! action_lists {
    ($record:expr, $of:ident, [$($field:ident),+]) => {
        $record$(.part(stringify!($field), actions(&$of.$field.rows)))+
    };
}

pub(super) fn zone(of: &Zone) -> Doc {
    let mut record = Doc::record_lines();
    if of.does != ZoneType::ReactionsOnly {
        record = record.field("does", zone_type(&of.does));
    }
    let record = changed! { record, of, Zone::default(), [
        automatic, disable_after_use, disable_delay, reset_on_active, limit, id, debug, tags,
        layers, weight, angle, double_side, flip, bone_only, bone
    ]};
    compact(action_lists! { record.part("conditions", list(&of.conditions)), of, [
        on_enter, on_exit, on_active, on_failed, enter_reaction, exit_reaction, activation_reaction
    ]})
}

/// A variant by its bare name, where ron would write `r#None`.
#[derive(Default, PartialEq)]
struct Bare<T>(T);

impl<T: Debug> Serialize for Bare<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        RawValue::from_ron(&format!("{:?}", self.0)).map_err(S::Error::custom)?.serialize(to)
    }
}

fn zone_type(of: &ZoneType) -> Doc {
    let record = Doc::record().named(of.label());
    match of {
        ZoneType::Mode { mode, ability, status, time, power, prepare, force } => record
            .field("mode", Doc::value(mode))
            .unless("ability", ability, &1.into())
            .optional("status", status)
            .unless("time", time, &3.0.into())
            .unless("power", power, &0.0.into())
            .unless("prepare", prepare, &true)
            .optional("force", force),
        ZoneType::State { state, on_enter, on_exit, status } => record
            .field("state", Doc::value(state))
            .optional("on_enter", &Bare(*on_enter))
            .unless("on_exit", &Bare(*on_exit), &Bare(StateAction::None))
            .unless("status", status, &(-1).into()),
        ZoneType::Stance { stance, on_enter, on_exit, set_default } => record
            .field("stance", Doc::value(stance))
            .optional("on_enter", &Bare(*on_enter))
            .unless("on_exit", &Bare(*on_exit), &Bare(StanceAction::Exit))
            .optional("set_default", set_default),
        ZoneType::Force { force, enter_acceleration, exit_drag, limit, air_control, grounded } => {
            record
                .field("force", Doc::value(force))
                .unless("enter_acceleration", enter_acceleration, &2.0.into())
                .unless("exit_drag", exit_drag, &4.0.into())
                .unless("limit", limit, &8.0.into())
                .unless("air_control", air_control, &true)
                .optional("grounded", grounded)
        }
        ZoneType::ReactionsOnly => record,
    }
}

pub(super) fn damageable(of: &Damageable) -> Doc {
    let record = changed!(Doc::record_lines(), of, Damageable::default(), [enabled, root, stats])
        .part("align", align(&of.align))
        .part("default", profile(&of.default))
        .part("profiles", Doc::map_lines(&of.profiles, profile));
    compact(action_lists! { record, of, [
        on_received, on_damager, on_critical, on_element, on_stat_empty, on_ignored, on_missed
    ]})
}

fn align(of: &Align) -> Doc {
    changed!(Doc::record(), of, Align::default(), [only_when_still, time, curve, offset])
}

fn profile(of: &Profile) -> Doc {
    let record = Doc::record_lines()
        .optional("surface", &of.surface)
        .optional("aligns", &of.aligns)
        .optional("ignores_custom_reaction", &of.ignores_custom_reaction)
        .part("can_receive", list(&of.can_receive))
        .part("multipliers", Doc::map_lines(&of.multipliers, multiplier));
    compact(action_lists! { record, of, [
        damage_reaction, critical_reaction, damager_reaction, on_enter, on_exit
    ]})
}

fn multiplier(of: &Multiplier) -> Doc {
    changed!(Doc::record(), of, Multiplier::default(), [value, element, all_parts])
        .part("when", list(&of.when))
}

pub(crate) fn reaction(of: &Reaction) -> Doc {
    Doc::record().part("actions", actions(&of.actions.rows))
}
