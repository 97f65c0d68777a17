//! Gives the things in a save their names in a later export.

use super::form::{self, Callee, Content, Mark, Memory};
use crate::binding::lower::{KEY_SEPARATOR, parameter_key};

/// Something in a save, by its name there. A part comes after the old name of its asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OldName<'a> {
    /// A project or object variable.
    Variable(&'a str),
    /// A named object.
    Object(&'a str),
    /// A machine.
    Machine(&'a str),
    /// A machine, and the whole path of one of its states.
    State(&'a str, &'a str),
    /// A machine, and one of its parameters.
    Parameter(&'a str, &'a str),
    /// A sequence.
    Sequence(&'a str),
    /// A sequence, and one of its triggers.
    Trigger(&'a str, &'a str),
    /// A watcher.
    Watcher(&'a str),
    /// A checklist.
    Checklist(&'a str),
    /// A checklist, and one of its entries.
    Entry(&'a str, &'a str),
    /// A zone.
    Zone(&'a str),
    /// A damageable.
    Damageable(&'a str),
    /// A damageable, and one of its profiles.
    Profile(&'a str, &'a str),
}

type NewName<'a> = &'a dyn Fn(OldName<'_>) -> Option<String>;

pub(super) fn apply(content: &mut Content, new: NewName) {
    match content {
        Content::Instance(_) => {}
        Content::Variables(saved) => variables(saved, new),
        Content::VariablesWithWaves(saved, sets) => {
            variables(saved, new);
            rename(sets, |it| new(OldName::Variable(it)));
        }
        Content::VariablesWithObjects(saved, sets, objects) => {
            variables(saved, new);
            let own = objects.iter_mut().flat_map(|form::OwnValues { values, filling, .. }| {
                values.iter_mut().map(|it| &mut it.0).chain(filling)
            });
            rename(own.chain(sets), |it| new_key(it, new));
        }
        Content::Signals(signals) | Content::SignalsWithCallers(signals, _) => {
            signals.calls.iter_mut().for_each(|call| {
                callee(&mut call.callee, new);
                rename(&mut call.result, |it| new(OldName::Variable(it)));
            })
        }
        Content::Machine(form::Machine { name, memory, active, history, .. }) => {
            let states = active.iter_mut().map(|it| &mut it.state).chain(history);
            rename(states.chain(places(memory)), |it| new(OldName::State(name, it)));
            rename([name], |it| new(OldName::Machine(it)));
        }
        Content::Sequence(sequence) | Content::SequenceWithEnding(sequence, _) => {
            let form::Sequence { name, memory, triggers, .. } = sequence;
            let triggers = triggers.iter_mut().map(|it| &mut it.name);
            rename(triggers.chain(places(memory)), |it| new(OldName::Trigger(name, it)));
            rename([name], |it| new(OldName::Sequence(it)));
        }
        Content::Watcher(form::Watcher { name, memory, current, entries, .. }) => {
            if let Callee::Checklist(name) = name {
                let entries = entries.iter_mut().map(|it| &mut it.name).chain(current);
                rename(entries.chain(places(memory)), |it| new(OldName::Entry(name, it)));
            }
            callee(name, new);
        }
        Content::Arena(arena) | Content::ArenaWithDetails(arena, _) => {
            let form::Arena { zones, damageables, .. } = arena;
            rename(zones.iter_mut().map(|it| &mut it.name), |it| new(OldName::Zone(it)));
            for form::Damageable { name, memory, profile, .. } in damageables {
                rename(places(memory).chain(profile), |it| new(OldName::Profile(name, it)));
                rename([name], |it| new(OldName::Damageable(it)));
            }
        }
    }
}

fn variables(form::Variables { values, objects }: &mut form::Variables, new: NewName) {
    rename(values.iter_mut().map(|it| &mut it.0), |it| new_key(it, new));
    rename(objects.iter_mut().map(|it| &mut it.0), |it| new(OldName::Object(it)));
}

/// A status needs no new key, as its instance tells it anew.
fn new_key(key: &str, new: NewName) -> Option<String> {
    match key.split_once(KEY_SEPARATOR) {
        None => new(OldName::Variable(key)),
        Some(("", _)) => None,
        Some((machine, name)) => Some(parameter_key(
            new(OldName::Machine(machine)).as_deref().unwrap_or(machine),
            new(OldName::Parameter(machine, name)).as_deref().unwrap_or(name),
        )),
    }
}

fn callee(callee: &mut Callee, new: NewName) {
    match callee {
        Callee::Watcher(name) => rename([name], |it| new(OldName::Watcher(it))),
        Callee::Checklist(name) => rename([name], |it| new(OldName::Checklist(it))),
    }
}

fn rename<'a>(
    names: impl IntoIterator<Item = &'a mut String>,
    new_name: impl Fn(&str) -> Option<String>,
) {
    for name in names {
        if let Some(new) = new_name(name) {
            *name = new;
        }
    }
}

/// The parts that its marks lie in. The asset as a whole has no name to change.
fn places(memory: &mut Memory) -> impl Iterator<Item = &mut String> {
    let counts = memory.draws.counts.iter_mut().chain(&mut memory.cooldowns).map(|it| &mut it.0);
    counts.chain(memory.holds.iter_mut().map(|it| &mut it.row)).filter_map(|mark| match mark {
        Mark::Within(place, _) if !place.is_empty() => Some(place),
        _ => None,
    })
}
