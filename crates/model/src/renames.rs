//! Works out what was renamed between two states of a project.
//!
//! Assets, their parts and mock objects are recognised by their ids. Variables, names and what
//! packs declare have no ids, so there a new name in the place of a missing one is a rename.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gatewright_catalog::SIGNAL_SET;
use indexmap::IndexSet;

use crate::ids::Identified;
use crate::{Asset, ListRef, Named, PartId, Project, Referent, SORTS, Scene, Subject};

/// The things that have another name, or are gone, in a later state of a project.
#[derive(Clone, Debug, Default)]
pub struct Renames(HashMap<Referent, NewNames>);

/// The new name for each old one that has changed, or `None` for what is gone.
type NewNames = HashMap<String, Option<String>>;

/// A name, with the id of what bears it.
type Entry<'a> = (Cow<'a, str>, Option<PartId>);

/// The referents that stand on their own, rather than inside another thing, but for the sorts.
const TOP_LEVEL: [Referent; 12] = [
    Referent::Variable,
    Referent::Signal,
    Referent::List,
    Referent::Reaction,
    Referent::Template,
    Referent::Scene,
    Referent::Scenario,
    Referent::NameSet,
    Referent::Kind,
    Referent::Component,
    Referent::Function,
    Referent::Owner,
];

impl Renames {
    /// Any number of edits, undos and reloads may lie between the two, in either direction.
    pub fn between(before: &Project, after: &Project) -> Self {
        let sets = before.names.keys().map(|set| Referent::in_set(set));
        let components = before.own_packs().flat_map(|(.., pack)| pack.components.keys());
        let members = components.cloned().map(Referent::Member);
        let changes = TOP_LEVEL
            .into_iter()
            .chain(SORTS.map(Referent::Runnable))
            .chain(sets)
            .chain(members)
            .map(|referent| {
                let names = new_names(&entries(before, &referent), &entries(after, &referent));
                (referent, names)
            });
        let mut renames = Self(changes.filter(|(_, names)| !names.is_empty()).collect());
        renames.0.insert(Referent::Object, renames.new_object_names(before, after));
        for name in before.machines.keys() {
            let new_name = renames.follow(&Referent::Runnable(crate::Sort::Machine), name);
            let [old, new] = [name, new_name].map(|it| Referent::MachineParameter(it.to_owned()));
            let names = new_names(&entries(before, &old), &entries(after, &new));
            if !names.is_empty() {
                renames.0.insert(old, names);
            }
        }
        renames
    }

    /// Mocks of one name stand for the same object, which lasts while any scene has one.
    fn new_object_names(&self, before: &Project, after: &Project) -> NewNames {
        let mut names = NewNames::new();
        for (name, old) in before.scenes.iter() {
            let new = self.name(&Referent::Scene, name).and_then(|name| after.scenes.get(name));
            if !new.is_some_and(|new| Arc::ptr_eq(old, new)) {
                let new = new.map(|scene| identified(&scene.objects)).unwrap_or_default();
                names.extend(new_names(&identified(&old.objects), &new));
            }
        }
        let exists = |name: &str| after.scenes.values().any(|it| it.objects.contains_key(name));
        names.retain(|old, new| new.is_some() || !exists(old));
        names
    }

    /// The new name of something, or `None` if it is gone.
    pub fn name<'a>(&'a self, referent: &Referent, old: &'a str) -> Option<&'a str> {
        self.0.get(referent).and_then(|names| names.get(old)).map_or(Some(old), Option::as_deref)
    }

    /// Like [`Self::name`], but what is gone keeps its name.
    pub fn follow<'a>(&'a self, referent: &Referent, old: &'a str) -> &'a str {
        self.name(referent, old).unwrap_or(old)
    }

    pub fn subject(&self, old: &Subject) -> Option<Subject> {
        Some(Subject::new(old.referent.clone(), self.name(&old.referent, &old.name)?))
    }

    pub fn asset(&self, old: &Asset) -> Option<Asset> {
        let Some(subject) = old.subject() else { return Some(old.clone()) };
        self.subject(&subject)?.asset()
    }

    pub fn list(&self, old: &ListRef) -> Option<ListRef> {
        Some(old.clone().renamed(self.asset(&old.asset())?.name().to_owned()))
    }

    /// Everything that was renamed, with its new name.
    pub fn iter(&self) -> impl Iterator<Item = (Subject, &str)> {
        self.0.iter().flat_map(|(referent, names)| {
            let renamed = names.iter().filter_map(|(old, new)| Some((old, new.as_deref()?)));
            renamed.map(|(old, new)| (Subject::new(referent.clone(), old), new))
        })
    }

    /// The new path or name of each state, trigger, entry or profile that an asset still has.
    pub fn parts(
        &self,
        asset: &Asset,
        before: &Project,
        after: &Project,
    ) -> HashMap<String, String> {
        let new = self.asset(asset).and_then(|asset| parts_of(after, &asset));
        let mut new: HashMap<_, _> =
            new.into_iter().flatten().map(|(name, id)| (id, name)).collect();
        let old = parts_of(before, asset).into_iter().flatten();
        old.filter_map(|(name, id)| Some((name.into_owned(), new.remove(&id)?.into_owned())))
            .collect()
    }
}

fn new_names(old: &[Entry], new: &[Entry]) -> NewNames {
    if old == new {
        return NewNames::new();
    }
    let (in_old, in_new): (HashSet<_>, HashSet<_>) = (old.iter().collect(), new.iter().collect());
    let came: Vec<_> = new.iter().filter(|entry| !in_old.contains(entry)).collect();
    let by_id: HashMap<_, _> = came.iter().filter_map(|it| Some((it.1?, *it))).collect();
    let by_name: HashMap<_, _> = came.iter().map(|it| (&it.0, *it)).collect();
    let went = old.iter().enumerate().filter(|(_, entry)| !in_new.contains(entry));
    let successors = went.map(|(index, (name, id))| {
        let successor = match id {
            Some(id) => by_id.get(id).or_else(|| by_name.get(name)).copied(),
            None if old.len() != new.len() => None,
            None if !in_old.contains(&new[index]) => Some(&new[index]),
            // A kind or an owner that moves to another pack keeps only the end of its name.
            None => came.iter().copied().find(|it| unprefixed(&it.0) == unprefixed(name)),
        };
        (name.to_string(), successor.map(|(name, _)| name.to_string()))
    });
    successors.filter(|(old, new)| Some(old) != new.as_ref()).collect()
}

fn unprefixed(id: &str) -> &str {
    id.split_once('/').map_or(id, |(_, name)| name)
}

fn identified<T: Identified>(items: &Named<T>) -> Vec<Entry<'_>> {
    items.iter().map(|(name, item)| (name.into(), Some(item.identity().0))).collect()
}

fn without_ids<'a>(names: impl Iterator<Item = impl Into<Cow<'a, str>>>) -> Vec<Entry<'a>> {
    let names: IndexSet<_> = names.map(Into::into).collect();
    names.into_iter().map(|name| (name, None)).collect()
}

fn entries<'a>(project: &'a Project, referent: &Referent) -> Vec<Entry<'a>> {
    let packs = project.own_packs();
    match referent {
        Referent::List => identified(&project.lists),
        Referent::Runnable(sort) => {
            let assets = project.runnables(*sort).all().into_iter();
            assets.map(|(name, asset)| (name.into(), Some(asset.identity().0))).collect()
        }
        Referent::Reaction => identified(&project.reactions),
        Referent::Template => identified(&project.templates),
        Referent::Scene => identified(&project.scenes),
        Referent::Scenario => identified(&project.scenarios),
        Referent::State(machine) => {
            let states = project.machines.get(machine).into_iter().flat_map(|it| it.levels());
            states.map(|(path, state)| (path.into(), Some(state.id()))).collect()
        }
        Referent::Trigger(of) => {
            project.sequences.get(of).map_or(vec![], |it| identified(&it.triggers))
        }
        Referent::Entry(of) => {
            project.checklists.get(of).map_or(vec![], |it| identified(&it.entries))
        }
        Referent::Profile(of) => {
            let profiles = project.damageables.get(of).into_iter().flat_map(|it| it.all_profiles());
            profiles.map(|(name, profile)| (name.into(), Some(profile.id()))).collect()
        }
        Referent::Variable => {
            project.all_variables().map(|(name, _)| (name.into(), None)).collect()
        }
        Referent::Object => without_ids(project.object_names().into_iter()),
        Referent::Signal => without_ids(project.own_names(SIGNAL_SET)),
        Referent::Name(set) => without_ids(project.own_names(set)),
        Referent::Parameter(list) => {
            without_ids(project.lists.get(list).into_iter().flat_map(|it| it.parameters.keys()))
        }
        Referent::MachineParameter(machine) => without_ids(
            project.machines.get(machine).into_iter().flat_map(|it| it.parameters.keys()),
        ),
        Referent::NameSet => without_ids(packs.flat_map(|(.., pack)| pack.names.keys())),
        Referent::Function => without_ids(packs.flat_map(|(.., pack)| pack.functions.keys())),
        Referent::Component => without_ids(packs.flat_map(|(.., pack)| pack.components.keys())),
        Referent::Member(component) => {
            let declared = packs.filter_map(|(.., pack)| pack.components.get(component));
            without_ids(declared.flat_map(|it| it.member_names()))
        }
        Referent::Kind => without_ids(packs.flat_map(|(_, name, pack)| {
            let kinds = pack.conditions.keys().chain(pack.actions.keys());
            kinds.map(move |kind| format!("{name}/{kind}"))
        })),
        Referent::Owner => without_ids(packs.flat_map(|(_, name, pack)| {
            pack.owners.keys().map(move |owner| format!("{name}/{owner}"))
        })),
        Referent::Field(kind) => {
            without_ids(project.own_kind(kind).into_iter().flat_map(|it| it.fields.keys()))
        }
        Referent::Check(kind) => {
            without_ids(project.own_kind(kind).into_iter().flat_map(|it| it.variants.keys()))
        }
    }
}

fn parts_of<'a>(project: &'a Project, asset: &Asset) -> Option<Vec<Entry<'a>>> {
    Some(entries(project, &asset.parts_referent()?))
}

impl Scene {
    /// The earlier name of each mock that has been renamed, by its name here.
    pub fn renamed_since(&self, earlier: &Self) -> HashMap<String, String> {
        let names = new_names(&identified(&earlier.objects), &identified(&self.objects));
        names.into_iter().filter_map(|(old, new)| Some((new?, old))).collect()
    }
}

impl Project {
    /// The names of everything of one sort that the project declares, in its order.
    pub fn declared(&self, referent: &Referent) -> Vec<Cow<'_, str>> {
        entries(self, referent).into_iter().map(|(name, _)| name).collect()
    }

    /// Becomes `newer`, which was read from disk. Its assets take over the ids of those that they
    /// replace, and an unchanged asset keeps the ids of its parts and rows too.
    pub fn reload(&mut self, newer: &Self) {
        let old = std::mem::replace(self, newer.clone());
        #[rustfmt::skip]
        let Self {
            lists, machines, sequences, watchers, checklists, zones, damageables, reactions,
            templates, scenes, scenarios, version: _, name: _, packs: _, export: _, own: _,
            pack_files: _, packs_as_read: _, spellings: _, names: _, variables: _, allow_unused: _,
            object_variables: _, folders: _, signals: _,
        } = &old;
        inherit(&mut self.lists, lists);
        inherit(&mut self.machines, machines);
        inherit(&mut self.sequences, sequences);
        inherit(&mut self.watchers, watchers);
        inherit(&mut self.checklists, checklists);
        inherit(&mut self.zones, zones);
        inherit(&mut self.damageables, damageables);
        inherit(&mut self.reactions, reactions);
        inherit(&mut self.templates, templates);
        inherit(&mut self.scenes, scenes);
        inherit(&mut self.scenarios, scenarios);
        for scene in self.scenes.values_mut() {
            let earlier = scenes.values().find(|it| it.identity.0 == scene.identity.0);
            if let Some(earlier) = earlier.filter(|it| !Arc::ptr_eq(it, scene)) {
                inherit(&mut Arc::make_mut(scene).objects, &earlier.objects);
            }
        }
    }
}

/// Files hold no ids. An item replaces the old one of its name, or else a missing one: the one
/// with the same contents, or the one that had its place.
fn inherit<T: Identified + PartialEq + Clone>(items: &mut Named<T>, old: &Named<T>) {
    let is_missing =
        |index: &usize| old.get_index(*index).is_some_and(|it| !items.contains_key(it.0));
    let mut missing: IndexSet<_> = (0..old.len()).filter(is_missing).collect();
    let places_match = items.len() == old.len();
    for (place, (name, item)) in items.iter_mut().enumerate() {
        let origin = old.get_index_of(name).or_else(|| {
            let same = missing.iter().copied().find(|index| old[*index] == *item);
            missing.shift_take(&same.or(places_match.then_some(place))?)
        });
        match origin.map(|index| &old[index]) {
            Some(origin) if origin == item => item.clone_from(origin),
            Some(origin) => *item.identity_mut() = origin.identity(),
            None => {}
        }
    }
}
