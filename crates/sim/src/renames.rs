//! Works out what an edit renamed, by comparing the project before it with the one after.

use std::collections::HashMap;

use gatewright_catalog::Catalog;
use gatewright_model::{Asset, PartId, Project, Referent, Runnable, Subject};
use indexmap::IndexMap;

/// The old name and the new, if one name went and one came in its place.
pub(crate) fn one_renamed<'a, T>(
    old: &'a IndexMap<String, T>,
    new: &'a IndexMap<String, T>,
) -> Option<(&'a str, &'a str)> {
    let only_in = |these: &'a IndexMap<String, T>, others: &'a IndexMap<String, T>| {
        let mut names = these.keys().enumerate().filter(|(_, name)| !others.contains_key(*name));
        names.next().filter(|_| names.next().is_none())
    };
    let ((old_index, went), (new_index, came)) = only_in(old, new).zip(only_in(new, old))?;
    (old_index == new_index).then_some((went, came))
}

/// The name after a rename, if it is the one that was renamed.
pub(crate) fn follow<'a>(name: &'a str, renamed: Option<(&str, &'a str)>) -> &'a str {
    renamed.filter(|(old, _)| *old == name).map_or(name, |(_, new)| new)
}

/// What has become of each asset that has another name.
pub(crate) fn assets(old: &Project, new: &Project) -> HashMap<Asset, Asset> {
    let all = |project: &Project| -> Vec<Asset> {
        let of_sort =
            |sort: Runnable| project.names_of(sort).into_iter().map(move |it| sort.asset(it));
        let reactions = project.reactions.keys().cloned().map(Asset::Reaction);
        Runnable::ALL.into_iter().flat_map(of_sort).chain(reactions).collect()
    };
    let differs = |asset: &Asset| old.id_of(asset) != new.id_of(asset);
    let came: Vec<_> = all(new).into_iter().filter(differs).collect();
    let renamed = |went: Asset| {
        let found = came.iter().find(|it| new.id_of(it) == old.id_of(&went))?;
        Some((went, found.clone()))
    };
    all(old).into_iter().filter(differs).filter_map(renamed).collect()
}

/// The new path or name of each state, trigger, entry or profile that is still there, by its old one.
pub(crate) fn parts(old: (&Project, &Asset), new: (&Project, &Asset)) -> HashMap<String, String> {
    let mut names: HashMap<_, _> = parts_of(new).unwrap_or_default().into_iter().collect();
    let old_parts = parts_of(old).unwrap_or_default().into_iter();
    old_parts.filter_map(|(id, name)| Some((name, names.remove(&id)?))).collect()
}

fn parts_of((project, asset): (&Project, &Asset)) -> Option<Vec<(PartId, String)>> {
    Some(match asset {
        Asset::Machine(name) => {
            project.machines.get(name)?.levels().map(|(path, it)| (it.id(), path)).collect()
        }
        Asset::Sequence(name) => {
            let triggers = project.sequences.get(name)?.triggers.iter();
            triggers.map(|(name, it)| (it.id(), name.clone())).collect()
        }
        Asset::Checklist(name) => {
            let entries = project.checklists.get(name)?.entries.iter();
            entries.map(|(name, it)| (it.id(), name.clone())).collect()
        }
        Asset::Damageable(name) => {
            let profiles = project.damageables.get(name)?.all_profiles();
            profiles.map(|(name, it)| (it.id(), name.to_owned())).collect()
        }
        _ => return None,
    })
}

/// The component or property that was renamed, with its new name.
pub(crate) fn in_catalog<'a>(old: &'a Catalog, new: &'a Catalog) -> Option<(Subject, &'a str)> {
    if let Some((went, came)) = one_renamed(old.components(), new.components()) {
        return Some((Subject::new(Referent::Component, went), came));
    }
    let (went, came) = one_renamed(old.members(), new.members())?;
    let (went, came) = (old.member(went)?, new.member(came)?);
    let subject = Subject::new(Referent::Member(went.component.clone()), &went.name);
    (went.component == came.component).then_some((subject, &came.name))
}
