//! What a file may hold beyond its syntax. Reading and editing both hold to it, so the editor never
//! writes what it cannot read.

use std::collections::HashSet;
use std::sync::Arc;

use gatewright_catalog::{Literal, RowSort, file};
use gatewright_runtime::limits::NESTING;

use crate::contents::{Content, Visit};
use crate::damage::DEFAULT_PROFILE;
use crate::machine::{State, child_path};
use crate::scenario::{Scenario, Step};
use crate::{
    Asset, List, ListGraph, MockObject, Named, Operand, Place, Project, Row, Scene, Sort, Target,
    Variable,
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

fn within(place: impl Fn() -> Place, checked: Within) -> Within {
    checked.map_err(|breach| Breach { path: [place().file_path(), breach.path].concat(), ..breach })
}

fn each<T>(items: &[T], mut check: impl FnMut(&T) -> Within) -> Within {
    items.iter().enumerate().try_for_each(|(index, item)| at(index, check(item)))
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
        // The logic assets are checked through the table of sorts.
        #[rustfmt::skip]
        let Self {
            variables, lists, templates, scenes, scenarios, machines: _, sequences: _, watchers: _,
            checklists: _, zones: _, damageables: _, reactions: _, version: _, name: _, packs: _,
            export: _, folders, own: _, pack_files: _, packs_as_read: _, spellings: _, names: _,
            signals: _, allow_unused: _, object_variables,
        } = self;
        each_named("variables", variables, variable)?;
        each_named("object_variables", object_variables, variable)?;
        at("folders", folders.keys().try_for_each(|path| at(path, folder(path))))?;
        each_changed("lists", lists, &sound.lists, list)?;
        for (asset, now) in self.logic_assets() {
            if !sound.logic_asset(&asset).is_some_and(|was| std::ptr::addr_eq(was, &*now)) {
                let sound_top = match &asset {
                    Asset::Runnable(Sort::Machine, name) => {
                        sound.machines.get(name).map(|machine| &machine.top)
                    }
                    _ => None,
                };
                contents(&asset.into(), "", &*now, sound_top)?;
            }
        }
        each_named("templates", templates, object)?;
        each_changed("scenes", scenes, &sound.scenes, scene)?;
        each_changed("scenarios", scenarios, &sound.scenarios, scenario)?;
        if self.lists.shares_or(&sound.lists, ListGraph::sees_alike) {
            return Ok(());
        }
        let graph = ListGraph::new(self);
        let uses =
            |(index, name)| at(name, require_depth(graph.depth(index), "lists that use lists"));
        at("lists", self.lists.keys().enumerate().try_for_each(uses))
    }
}

fn folder(path: &str) -> Within {
    require_depth(path.split('/').count(), "folders")?;
    require(path.split('/').all(|name| !name.trim().is_empty()), || {
        "a folder needs a name".to_owned()
    })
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
        Operand::VariableOf(_, of) => {
            require_depth(depth + 1, "values")?;
            operand(of, depth + 1)
        }
        Operand::Unreadable(text) => require_depth(depth + file::bracket_depth(text), "values"),
        Operand::Variable(_) | Operand::Parameter(_) | Operand::Role(_) | Operand::Formula(_) => {
            Ok(())
        }
    }
}

fn target(target: &Target) -> Within {
    if let Target::Value(held) = target { operand(held, 0) } else { Ok(()) }
}

/// Two rows with one key would always draw alike.
fn new_key(key: u32, keys: &mut HashSet<u32>) -> Within {
    let is_new = key == 0 || keys.insert(key);
    at("key", require(is_new, || format!("duplicate key: {key} appears twice in this list")))
}

fn list(list: &List) -> Within {
    let List { parameters, rows: own, identity: _, sort: _, active: _, owner: _, allow: _ } = list;
    each_named("parameters", parameters, variable)?;
    at("rows", rows(own, 0, &mut HashSet::new()))
}

fn rows(siblings: &[Row], groups_around: usize, keys: &mut HashSet<u32>) -> Within {
    each(siblings, |row| {
        #[rustfmt::skip]
        let Row {
            sort, with, held_for, key, when, rows: inner, id: _, kind: _, join: _, invert: _,
            active: _, target: looked_at, debug: _, description: _, allow: _,
        } = row;
        let depth = groups_around + usize::from(row.is_group() || !inner.is_empty());
        require_depth(depth, "groups")?;
        each_named("with", with, |held| operand(held, 0))?;
        at("held_for", held_for.as_ref().map_or(Ok(()), |seconds| operand(seconds, 0)))?;
        at("target", target(looked_at))?;
        new_key(*key, keys)?;
        at("when", when.as_deref().map_or(Ok(()), list))?;
        at(if *sort == RowSort::Action { "actions" } else { "rows" }, rows(inner, depth, keys))
    })
}

/// Checks an asset or the state at `path`, but for the states that it shares with `sound`.
fn contents(asset: &Place, path: &str, of: &dyn Visit, sound: Option<&State>) -> Within {
    let mut checked = Ok(());
    of.visit(path, &mut |at, steps, content| {
        let place = || asset.inside(at.clone()).then(steps);
        let on = |slot| move || asset.inside(at.on(slot));
        if checked.is_ok() {
            checked = match content {
                Content::List(slot, held) if slot.holds_actions() => {
                    within(on(slot), rows(&held.rows, 0, &mut HashSet::new()))
                }
                Content::List(slot, held) => within(on(slot), list(held)),
                Content::Number(number) => within(place, operand(number, 0)),
                Content::Part => within(place, part_name(steps)),
                Content::States(states) => {
                    let none = Named::default();
                    let sound = sound.map_or(&none, |state| &state.states);
                    states.changed_since(sound).try_for_each(|(name, state)| {
                        within(|| place().then(&["states", name]), state_name(path, name))?;
                        contents(
                            asset,
                            &child_path(path, name),
                            state,
                            sound.get(name).map(Arc::as_ref),
                        )
                    })
                }
                Content::Target(looked_at) => within(place, target(looked_at)),
                Content::Use(_, with) => within(
                    || asset.inside(at.clone()),
                    each_named("with", with, |it| operand(it, 0)),
                ),
                Content::Parameters(all) => {
                    within(|| asset.clone(), each_named("parameters", all, variable))
                }
                Content::Id(_) | Content::Name(..) => Ok(()),
            };
        }
    });
    checked
}

fn state_name(parent: &str, name: &str) -> Within {
    require_depth(parent.split_terminator('/').count() + 1, "states")?;
    require(!name.is_empty() && !name.contains('/'), || {
        "a state needs a name without a slash".to_owned()
    })
}

fn part_name(field_and_name: &[&str]) -> Within {
    // A place with an empty name would mean the asset itself.
    require(!matches!(field_and_name, [_, ""]), || "a name cannot be empty".to_owned())?;
    require(field_and_name != ["profiles", DEFAULT_PROFILE], || {
        format!("the profile \"{DEFAULT_PROFILE}\" belongs in the field `default`")
    })
}

fn scene(Scene { objects, identity: _ }: &Scene) -> Within {
    each_named("objects", objects, object)
}

fn object(object: &MockObject) -> Within {
    #[rustfmt::skip]
    let MockObject {
        position, rotation, scale, components, variables, arguments, identity: _, parent: _, target: _, zones: _,
        damageables: _, watchers: _, checklists: _, machines: _, sequences: _,
    } = object;
    let transform = [*position, *rotation, *scale].map(Literal::Vector);
    let mocks = || components.values();
    let entries = mocks().flat_map(|mock| mock.tables.values()).flat_map(|table| table.values());
    let maps = mocks().map(|mock| &mock.values).chain(entries).chain(arguments.values());
    let values = maps.chain([variables]).flat_map(|values| values.values());
    values.chain(&transform).try_for_each(constant)
}

fn scenario(scenario: &Scenario) -> Within {
    let Scenario { steps, identity: _, scene: _, seed: _, ticks_per_second: _, ticks: _ } =
        scenario;
    let finite = |(_, step): &(u32, Step)| {
        require(step.is_finite(), || "a number has to be finite".to_owned())
    };
    at("steps", each(steps, finite))
}
