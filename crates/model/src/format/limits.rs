//! What a file may hold beyond its syntax. Reading and editing both hold to it, so the editor never
//! writes what it cannot read.

use std::collections::HashSet;
use std::sync::Arc;

use gatewright_catalog::{Literal, file};
use gatewright_runtime::limits::NESTING;

use crate::damage::{DEFAULT_PROFILE, Damageable, Profile};
use crate::machine::{Machine, State, Transition};
use crate::scenario::Scenario;
use crate::sequence::{Sequence, Trigger};
use crate::watcher::{Checklist, Entry, Settings};
use crate::zone::Zone;
use crate::{
    HasLists, Inner, List, ListGraph, MockObject, Named, Operand, Project, Row, Scene, Variable,
};

/// Something that no file may hold.
pub(crate) struct Breach {
    /// The way to it from the top of the file.
    pub path: Vec<String>,
    pub cause: String,
}

type Within = Result<(), Breach>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Within {
    if holds { Ok(()) } else { Err(Breach { path: Vec::new(), cause: cause() }) }
}

fn require_depth(depth: usize, what: &str) -> Within {
    require(depth <= NESTING, || {
        format!("{what} are nested deeper than the limit of {NESTING} levels")
    })
}

/// The path is put together on the way out, so that a sound project pays nothing for it.
fn at(step: impl ToString, checked: Within) -> Within {
    checked.map_err(|mut breach| {
        breach.path.insert(0, step.to_string());
        breach
    })
}

fn each<T>(field: &str, items: &[T], mut check: impl FnMut(&T) -> Within) -> Within {
    at(field, items.iter().enumerate().try_for_each(|(index, item)| at(index, check(item))))
}

fn each_named<T>(field: &str, items: &Named<T>, check: impl Fn(&T) -> Within) -> Within {
    at(field, items.iter().try_for_each(|(name, item)| at(name, check(item))))
}

fn each_changed<T>(
    field: &str,
    assets: &Named<Arc<T>>,
    sound: &Named<Arc<T>>,
    check: fn(&T) -> Within,
) -> Within {
    at(field, assets.changed_since(sound).try_for_each(|(name, asset)| at(name, check(asset))))
}

impl Project {
    /// Checks all but the assets and states that it shares with `sound`.
    pub(crate) fn check_limits(&self, sound: &Self) -> Within {
        each_named("variables", &self.variables, variable)?;
        each_changed("lists", &self.lists, &sound.lists, list)?;
        let mut machines = self.machines.changed_since(&sound.machines);
        let sound_top = |name| sound.machines.get(name).map(|it| &it.top);
        at("machines", machines.try_for_each(|(name, it)| at(name, machine(it, sound_top(name)))))?;
        each_changed("sequences", &self.sequences, &sound.sequences, sequence)?;
        each_changed("watchers", &self.watchers, &sound.watchers, |it| {
            settings(&it.settings).and_then(|()| entry(&it.entry))
        })?;
        each_changed("checklists", &self.checklists, &sound.checklists, checklist)?;
        each_changed("zones", &self.zones, &sound.zones, zone)?;
        each_changed("damageables", &self.damageables, &sound.damageables, damageable)?;
        each_changed("reactions", &self.reactions, &sound.reactions, |it| {
            actions("actions", &it.actions)
        })?;
        each_named("templates", &self.templates, object)?;
        each_changed("scenes", &self.scenes, &sound.scenes, scene)?;
        each_changed("scenarios", &self.scenarios, &sound.scenarios, scenario)?;
        if self.lists.shares_or(&sound.lists, ListGraph::sees_alike) {
            return Ok(());
        }
        let graph = ListGraph::new(self);
        let uses =
            |(index, name)| at(name, require_depth(graph.depth(index), "lists that use lists"));
        at("lists", self.lists.keys().enumerate().try_for_each(uses))
    }
}

fn constant(constant: &Literal) -> Within {
    require(constant.is_finite(), || "a number has to be finite".to_owned())
}

fn variable(Variable { value_type, value }: &Variable) -> Within {
    constant(value)?;
    require(value_type.is_value() && value.fits(value_type), || {
        format!("a variable cannot hold this as {}", value_type.with_article())
    })
}

fn operand(held: &Operand, depth: usize) -> Within {
    match held {
        Operand::Constant(value) => constant(value),
        Operand::Property(read) => {
            require_depth(depth + 1, "values")?;
            read.keys.iter().chain(&read.of).try_for_each(|inner| operand(inner, depth + 1))
        }
        Operand::Unreadable(text) => require_depth(depth + file::bracket_depth(text), "values"),
        Operand::Variable(_) | Operand::Parameter(_) | Operand::Role(_) => Ok(()),
    }
}

fn fields(with: &Named<Operand>) -> Within {
    each_named("with", with, |held| operand(held, 0))
}

/// Two rows with one key would always draw alike.
fn new_key(key: u32, keys: &mut HashSet<u32>) -> Within {
    let is_new = key == 0 || keys.insert(key);
    at("key", require(is_new, || format!("duplicate key: {key} appears twice in this list")))
}

fn list(list: &List) -> Within {
    each_named("parameters", &list.parameters, variable)?;
    rows(&list.rows, 0, &mut HashSet::new())
}

fn rows(siblings: &[Row], groups_around: usize, keys: &mut HashSet<u32>) -> Within {
    each("rows", siblings, |row| {
        let depth = groups_around + usize::from(row.is_group() || !row.rows.is_empty());
        require_depth(depth, "groups")?;
        fields(&row.with)?;
        at("held_for", row.held_for.iter().try_for_each(|held| operand(held, 0)))?;
        new_key(row.key, keys)?;
        rows(&row.rows, depth, keys)
    })
}

fn actions(field: &str, actions: &List) -> Within {
    fn check(
        field: &str,
        siblings: &[Row],
        groups_around: usize,
        keys: &mut HashSet<u32>,
    ) -> Within {
        each(field, siblings, |action| {
            let depth = groups_around + usize::from(action.is_group() || !action.rows.is_empty());
            require_depth(depth, "groups")?;
            fields(&action.with)?;
            new_key(action.key, keys)?;
            at("when", action.gate().map_or(Ok(()), list))?;
            check("actions", &action.rows, depth, keys)
        })
    }
    check(field, &actions.rows, 0, &mut HashSet::new())
}

fn machine(machine: &Machine, sound: Option<&State>) -> Within {
    each("any", &machine.top.transitions, transition)?;
    level(&machine.top, sound, 0)
}

fn level(of: &State, sound: Option<&State>, depth: usize) -> Within {
    each("entry", &of.entry, transition)?;
    let none = Named::default();
    let sound = sound.map_or(&none, |it| &it.states);
    let check = |(name, child): (&String, _)| {
        at(name, state(name, child, sound.get(name).map(Arc::as_ref), depth + 1))
    };
    at("states", of.states.changed_since(sound).try_for_each(check))
}

fn state(name: &str, of: &State, sound: Option<&State>, depth: usize) -> Within {
    require_depth(depth, "states")?;
    require(!name.is_empty() && !name.contains('/'), || {
        "a state needs a name without a slash".to_owned()
    })?;
    at("can_enter", list(&of.can_enter))?;
    at("can_exit", list(&of.can_exit))?;
    actions("on_enter", &of.on_enter)?;
    actions("on_exit", &of.on_exit)?;
    actions("actions", &of.actions)?;
    each("transitions", &of.transitions, transition)?;
    level(of, sound, depth)
}

fn transition(transition: &Transition) -> Within {
    at("when", list(&transition.when))?;
    actions("actions", &transition.actions)
}

fn sequence(sequence: &Sequence) -> Within {
    at("enable", list(&sequence.enable))?;
    at("disable", list(&sequence.disable))?;
    actions("clean_up", &sequence.clean_up)?;
    at("triggers", has_names(&sequence.triggers))?;
    each_named("triggers", &sequence.triggers, trigger)
}

/// A place with an empty name would mean the asset itself.
fn has_names<T>(parts: &Named<T>) -> Within {
    at("", require(!parts.contains_key(""), || "a name cannot be empty".to_owned()))
}

fn settings(settings: &Settings) -> Within {
    at("repeat", settings.repeat.iter().try_for_each(|seconds| operand(seconds, 0)))
}

fn entry(entry: &Entry) -> Within {
    at("when", list(&entry.when))?;
    actions("then", &entry.then)?;
    actions("else", &entry.otherwise)
}

fn checklist(checklist: &Checklist) -> Within {
    settings(&checklist.settings)?;
    at("entries", has_names(&checklist.entries))?;
    each_named("entries", &checklist.entries, entry)
}

fn trigger(trigger: &Trigger) -> Within {
    at("start", list(&trigger.start))?;
    actions("events", &trigger.events)?;
    at("end", list(&trigger.end))
}

/// Checks lists that lie in fields of their own, side by side.
fn shelves<'a>(lists: impl IntoIterator<Item = (Inner, &'a List)>) -> Within {
    lists.into_iter().try_for_each(|(inner, held)| match inner.shelf {
        Some(shelf) if shelf.holds_actions() => actions(shelf.field(), held),
        Some(shelf) => at(shelf.field(), list(held)),
        None => Ok(()),
    })
}

fn zone(zone: &Zone) -> Within {
    for (steps, number) in zone.numbers() {
        steps.iter().rev().fold(operand(number, 0), |checked, step| at(step, checked))?;
    }
    shelves(zone.lists())
}

fn damageable(of: &Damageable) -> Within {
    at("align", at("time", operand(&of.align.time, 0)))?;
    at("align", at("offset", operand(&of.align.offset, 0)))?;
    at("default", profile(&of.default))?;
    at("profiles", has_names(&of.profiles))?;
    let is_free = require(!of.profiles.contains_key(DEFAULT_PROFILE), || {
        format!("the profile \"{DEFAULT_PROFILE}\" belongs in the field `default`")
    });
    at("profiles", at(DEFAULT_PROFILE, is_free))?;
    each_named("profiles", &of.profiles, profile)?;
    shelves(of.lists().into_iter().filter(|(inner, _)| inner.state.is_empty()))
}

fn profile(of: &Profile) -> Within {
    at("multipliers", has_names(&of.multipliers))?;
    each_named("multipliers", &of.multipliers, |it| {
        at("value", operand(&it.value, 0)).and_then(|()| at("when", list(&it.when)))
    })?;
    shelves(of.lists("").into_iter().filter(|(inner, _)| inner.transition.is_none()))
}

fn scene(scene: &Scene) -> Within {
    each_named("objects", &scene.objects, object)
}

fn object(object: &MockObject) -> Within {
    let transform = [object.position, object.rotation, object.scale].map(Literal::Vector);
    let mocks = || object.components.values();
    let entries = mocks().flat_map(|mock| mock.tables.values()).flat_map(|table| table.values());
    let values = mocks().map(|mock| &mock.values).chain(entries).flat_map(|values| values.values());
    values.chain(&transform).try_for_each(constant)
}

fn scenario(scenario: &Scenario) -> Within {
    each("steps", &scenario.steps, |(_, step)| {
        require(step.is_finite(), || "a number has to be finite".to_owned())
    })
}
