//! Works out what an edit renamed, by comparing the project before it with the one after.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::machine::Machine;
use gatewright_model::{Named, Project};

/// The old name and the new, if one name went and one came in its place.
pub(crate) fn one_renamed<'a, T>(
    old: &'a Named<T>,
    new: &'a Named<T>,
) -> Option<(&'a str, &'a str)> {
    let only_in = |these: &'a Named<T>, others: &'a Named<T>| {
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

/// The new name of each machine that has one.
pub(crate) fn machines<'a>(old: &'a Project, new: &'a Project) -> HashMap<&'a str, &'a str> {
    let is_in = |project: &Project, name: &str, machine: &Machine| {
        project.machines.get(name).is_some_and(|it| it.top.id() == machine.top.id())
    };
    let renamed = |(name, machine): (&'a String, &'a Arc<Machine>)| {
        let mut names = new.machines.keys().filter(|_| !is_in(new, name, machine));
        let found = names.find(|it| is_in(new, it, machine) && !is_in(old, it, machine))?;
        Some((name.as_str(), found.as_str()))
    };
    old.machines.iter().filter_map(renamed).collect()
}

/// The new path of each state that is still there, by its old one.
pub(crate) fn states(old: &Arc<Machine>, new: &Arc<Machine>) -> HashMap<String, String> {
    if Arc::ptr_eq(old, new) {
        return HashMap::new();
    }
    let mut paths: HashMap<_, _> = new.levels().map(|(path, state)| (state.id(), path)).collect();
    old.levels().filter_map(|(path, state)| Some((path, paths.remove(&state.id())?))).collect()
}
