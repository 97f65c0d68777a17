//! The layout of a project file: a row or action to a line, and nothing that has its default.

use std::borrow::Borrow;
use std::fmt::Debug;

use gatewright_catalog::Pack;
use gatewright_catalog::file::Doc;
use ron::value::RawValue;
use serde::ser::{Error as _, Serialize, Serializer};

use crate::damage::{Align, Damageable, Multiplier, Profile, Reaction};
use crate::machine::{Machine, State, Transition};
use crate::scenario::Scenario;
use crate::sequence::{Sequence, Trigger};
use crate::watcher::{Checklist, Entry, Settings, Watcher};
use crate::zone::{StanceAction, StateAction, Zone, ZoneType};
use crate::{Folder, List, MockObject, Named, Project, Row, Scene};

/// Adds the fields of a struct to a record. It does not compile unless it names them all.
///
/// `field` is written unless it has its default, and `field: writer` unless it is empty.
/// `field as "key"` gives it another name in the file. Those after the semicolon are left out.
macro_rules! fields {
    ($record:expr, $of:expr => $type:ident {
        $($field:ident $(as $key:literal)? $(: $writer:expr)?),+; $($unsaved:ident),*
    }) => {{
        let (of, record) = ($of, $record);
        let _names_every_field = |it: $type| $type {
            $($field: it.$field,)+ $($unsaved: it.$unsaved),*
        };
        let _default = $type::default();
        $(
            let key = [$($key,)? stringify!($field)][0];
            let record = fields!(@add record, of, _default, $field, key $(, $writer)?);
        )+
        record
    }};
    (@add $record:ident, $of:ident, $default:ident, $field:ident, $key:expr) => {
        $record.unless($key, &$of.$field, &$default.$field)
    };
    (@add $record:ident, $of:ident, $default:ident, $field:ident, $key:expr, $writer:expr) => {
        $record.part($key, $writer(&$of.$field))
    };
}

pub(crate) use fields;

/// Makes a writer of a map, with one entry to a line.
pub(crate) fn map<T, V: Borrow<T>>(writer: impl Fn(&T) -> Doc) -> impl Fn(&Named<V>) -> Doc {
    move |items| Doc::map_lines(items, |item| writer(item.borrow()))
}

pub(crate) fn values(items: &[impl Serialize]) -> Doc {
    Doc::list_lines(items.iter().map(Doc::value))
}

fn named_values<T: Serialize>(items: &Named<T>) -> Doc {
    Doc::map_lines(items, Doc::value)
}

/// A struct stays on one line until one of its fields needs more.
fn compact(record: Doc) -> Doc {
    if record.has_lines() { record } else { record.on_one_line() }
}

fn folder(of: &Folder) -> Doc {
    compact(fields! { Doc::record_lines(), of => Folder { holds: values; } })
}

pub(super) fn project(of: &Project) -> Doc {
    let head = Doc::record_lines().named("Project").field("version", Doc::value(&of.version));
    fields! { head, of => Project {
        name, packs, export, folders: map(folder),
        own: Pack::to_doc, names: map(named_values), signals: named_values,
        variables: named_values, object_variables: named_values,
        allow_unused, lists: map(list), machines: map(machine), sequences: map(sequence),
        watchers: map(watcher), checklists: map(checklist), zones: map(zone),
        damageables: map(damageable), reactions: map(reaction), templates: map(object),
        scenes: map(scene), scenarios: map(scenario);
        version, pack_files, packs_as_read, spellings
    }}
}

pub(crate) fn list(of: &List) -> Doc {
    fields! { Doc::record(), of => List {
        active, owner, parameters, allow, rows: rows; identity, sort
    }}
}

pub(crate) fn rows(rows: &[Row]) -> Doc {
    Doc::list_lines(rows.iter().map(row))
}

fn row(of: &Row) -> Doc {
    fields! { Doc::record(), of => Row {
        kind, with, join, invert, active, target, held_for, debug, description, allow, key,
        rows: rows;
        id, sort, when
    }}
}

pub(crate) fn actions(list: &List) -> Doc {
    action_rows(&list.rows)
}

fn action_rows(rows: &[Row]) -> Doc {
    Doc::list_lines(rows.iter().map(action))
}

fn action(of: &Row) -> Doc {
    let gate = |gate: &Option<Box<List>>| gate.as_deref().map_or_else(Doc::record, list);
    fields! { Doc::record(), of => Row {
        kind, with, active, target, description, allow, key, when: gate,
        rows as "actions": action_rows;
        id, sort, join, invert, held_for, debug
    }}
}

pub(crate) fn machine(Machine { parameters, top }: &Machine) -> Doc {
    compact(fields! { Doc::record_lines().optional("parameters", parameters), top => State {
        parallel, initial, entry: transitions, transitions as "any": transitions, states: map(state),
        notes: values, markers: named_values;
        identity, bookmark, position, note, history, is_final, can_enter, can_exit, on_enter,
        on_exit, actions, together, repeat, expanded, color, uses, with
    }})
}

pub(crate) fn state(of: &State) -> Doc {
    compact(fields! { Doc::record_lines(), of => State {
        position, expanded, color, note, uses, with, parallel, initial, history,
        is_final, can_enter: list, can_exit: list,
        on_enter: actions, on_exit: actions, actions: actions, together, repeat, entry: transitions,
        transitions: transitions, states: map(state), notes: values, markers: named_values;
        identity, bookmark
    }})
}

fn transitions(transitions: &[Transition]) -> Doc {
    Doc::list_lines(transitions.iter().map(|of| {
        fields! { Doc::record(), of => Transition {
            to, check, combine, reenter, active, when: list, actions: actions; identity
        }}
    }))
}

fn sequence(of: &Sequence) -> Doc {
    compact(fields! { Doc::record_lines(), of => Sequence {
        enable: list, disable: list, repeat, clean_up: actions, triggers: map(trigger),
        notes: values, markers: named_values;
        identity
    }})
}

pub(crate) fn trigger(of: &Trigger) -> Doc {
    compact(fields! { Doc::record_lines(), of => Trigger {
        position, after, awaits, optional, repeat,
        start: list, events: actions, end: list; identity
    }})
}

fn settings(of: &Settings) -> Doc {
    fields! { Doc::record_lines(), of => Settings { target, on_enable, on_disable, repeat, debug; }}
}

fn entry(head: Doc, of: &Entry) -> Doc {
    compact(fields! { head, of => Entry {
        when: list, then: actions, otherwise as "else": actions; identity
    }})
}

fn watcher(Watcher { settings: head, entry: own }: &Watcher) -> Doc {
    entry(settings(head), own)
}

pub(crate) fn checklist_entry(of: &Entry) -> Doc {
    entry(Doc::record_lines(), of)
}

fn checklist(of: &Checklist) -> Doc {
    compact(fields! { settings(&of.settings), of => Checklist {
        once, entries: map(checklist_entry); identity, settings
    }})
}

fn zone(of: &Zone) -> Doc {
    compact(fields! { Doc::record_lines(), of => Zone {
        does: zone_type, automatic, disable_after_use, disable_delay, reset_on_active, limit, id,
        debug, tags, layers, weight, angle, double_side, flip, bone_only, bone, conditions: list,
        on_enter: actions, on_exit: actions, on_active: actions, on_failed: actions,
        enter_reaction: actions, exit_reaction: actions, activation_reaction: actions;
        identity
    }})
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

fn damageable(of: &Damageable) -> Doc {
    compact(fields! { Doc::record_lines(), of => Damageable {
        enabled, root, stats, align: align, default: profile, profiles: map(profile),
        on_received: actions, on_damager: actions, on_critical: actions, on_element: actions,
        on_stat_empty: actions, on_ignored: actions, on_missed: actions;
        identity
    }})
}

fn align(of: &Align) -> Doc {
    fields! { Doc::record(), of => Align { only_when_still, time, curve, offset; }}
}

fn profile(of: &Profile) -> Doc {
    compact(fields! { Doc::record_lines(), of => Profile {
        surface, aligns, ignores_custom_reaction, can_receive: list, multipliers: map(multiplier),
        damage_reaction: actions, critical_reaction: actions, damager_reaction: actions,
        on_enter: actions, on_exit: actions;
        identity
    }})
}

fn multiplier(of: &Multiplier) -> Doc {
    fields! { Doc::record(), of => Multiplier { value, element, all_parts, when: list; identity }}
}

pub(crate) fn reaction(of: &Reaction) -> Doc {
    fields! { Doc::record(), of => Reaction { actions: actions; identity }}
}

fn scene(of: &Scene) -> Doc {
    fields! { Doc::record(), of => Scene { objects: map(object); identity }}
}

fn object(of: &MockObject) -> Doc {
    fields! { Doc::record(), of => MockObject {
        parent, position, rotation, scale, zones, damageables, watchers, checklists, machines,
        sequences, target, variables, arguments, components: named_values;
        identity
    }}
}

fn scenario(of: &Scenario) -> Doc {
    fields! { Doc::record(), of => Scenario {
        scene, seed, ticks_per_second, ticks, steps: values; identity
    }}
}
