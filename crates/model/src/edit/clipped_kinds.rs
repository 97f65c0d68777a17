//! The own kinds, components, functions and sets of names that copied rows bring along.

use std::sync::Arc;

use gatewright_catalog::pack::Kind;
use gatewright_catalog::{Catalog, Pack, RowSort};
use indexmap::IndexMap;

use super::Clipping;
use crate::{OWN_PACK, Project, Referent};

/// Copies those entries of `from` that are wanted, and that `to` lacks.
fn extend_with<T: Clone>(
    to: &mut IndexMap<String, T>,
    from: &IndexMap<String, T>,
    is_wanted: impl Fn(&str) -> bool,
) {
    for (name, item) in from.iter().filter(|(name, _)| is_wanted(name)) {
        to.entry(name.clone()).or_insert_with(|| item.clone());
    }
}

/// The names of all that kinds are made of.
fn ingredients(pack: &Pack) -> impl Iterator<Item = &String> {
    pack.names.keys().chain(pack.components.keys()).chain(pack.functions.keys())
}

impl Clipping {
    /// Adds what a reference names, if one of the project's own packs declares it.
    pub(super) fn take_definition(&mut self, project: &Project, referent: &Referent, name: &str) {
        if let (Referent::Kind | Referent::Component, Some((kind, sort))) =
            (referent, project.own_kind(name).zip(project.sort_of_kind(name)))
        {
            self.own.kinds_mut(sort).insert(name.to_owned(), kind.clone());
        }
        for (.., pack) in project.own_packs() {
            match referent {
                Referent::Component => {
                    extend_with(&mut self.own.components, &pack.components, |it| it == name)
                }
                Referent::Function => {
                    extend_with(&mut self.own.functions, &pack.functions, |it| it == name)
                }
                Referent::NameSet => extend_with(&mut self.own.names, &pack.names, |it| it == name),
                Referent::Name(set) if project.owns_set(set) => {
                    extend_with(&mut self.own.names, &pack.names, |it| it == set)
                }
                _ => {}
            }
        }
    }

    pub(super) fn take_what_definitions_need(&mut self, project: &Project, catalog: &Catalog) {
        if self.own == Pack::default() {
            return;
        }
        let mut known = Pack::default();
        // What is taken may itself need more.
        while known != self.own {
            known = self.own.clone();
            let is_needed = |name: &str| known.may_mention(name);
            // A function sees only those before it, so they are taken anew in their order.
            self.own.functions.clear();
            for (.., pack) in project.own_packs() {
                extend_with(&mut self.own.names, &pack.names, is_needed);
                extend_with(&mut self.own.components, &pack.components, is_needed);
                extend_with(&mut self.own.functions, &pack.functions, |it| {
                    is_needed(it) || known.functions.contains_key(it)
                });
            }
        }
        for (set, names) in project.names.iter().filter(|(set, _)| known.may_mention(set)) {
            names.keys().for_each(|name| self.take_name(project, set, name));
        }
        for pack in catalog.packs() {
            self.take_pack(|it| {
                it.name == *pack && ingredients(it).any(|it| known.may_mention(it))
            });
        }
    }
}

impl Project {
    /// Puts the definitions that it lacks into its own pack, whichever pack they came from.
    pub(super) fn take_in_definitions(&mut self, clipping: &mut Clipping) {
        let (brought, mut own) = (std::mem::take(&mut clipping.own), Pack::clone(&self.own));
        let is_new = |name: &str, declares: fn(&Pack, &str) -> bool| {
            !self.own_packs().any(|(.., pack)| declares(pack, name))
        };
        extend_with(&mut own.names, &brought.names, |name| {
            is_new(name, |pack, name| pack.names.contains_key(name))
        });
        extend_with(&mut own.components, &brought.components, |name| {
            is_new(name, |pack, name| pack.components.contains_key(name))
        });
        extend_with(&mut own.functions, &brought.functions, |name| {
            is_new(name, |pack, name| pack.functions.contains_key(name))
        });
        let kinds = RowSort::ALL
            .into_iter()
            .flat_map(|sort| brought.kinds(sort).iter().map(move |(id, kind)| (sort, id, kind)));
        let mut lacking: Vec<_> = kinds.filter(|(_, id, _)| self.own_kind(id).is_none()).collect();
        // Those that keep their ids go first, so that no other takes one.
        lacking.sort_by_key(|(_, id, _)| !id.starts_with(&format!("{OWN_PACK}/")));
        // An untouched pack stays shared, which spares making the catalog again.
        if own != *self.own {
            self.own = Arc::new(own);
        }
        for (sort, id, kind) in lacking {
            let stem = id.split_once('/').map_or(id.as_str(), |(_, stem)| stem);
            let is_copy = |(name, it): &(&String, &Kind)| name.starts_with(stem) && *it == kind;
            let copy = self.own.kinds(sort).iter().find(is_copy);
            let name = copy.map_or(self.free_kind_name(OWN_PACK, stem), |it| it.0.clone());
            clipping.change_rows(&|row| {
                if row.kind == *id {
                    row.kind = format!("{OWN_PACK}/{name}");
                }
            });
            Arc::make_mut(&mut self.own).kinds_mut(sort).insert(name, kind.clone());
        }
    }
}
