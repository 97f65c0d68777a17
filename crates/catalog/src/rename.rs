//! Renames within a pack, which reach into its tests, titles and gizmos.

use indexmap::IndexMap;

use crate::language::{rename_in_expression, rename_word};
use crate::pack::{Function, Gizmo, Kind, Owner};
use crate::{Field, Pack, Type, sentence_case};

/// A change of a name that tests refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rename<'a> {
    Component { old: &'a str, new: &'a str },
    Member { component: &'a str, old: &'a str, new: &'a str },
    Function { old: &'a str, new: &'a str },
}

/// Renames an entry of a map in its place, unless the new name is taken.
pub fn rename_key<T>(map: &mut IndexMap<String, T>, old: &str, new: &str) {
    if !map.contains_key(new)
        && let Some((index, _, item)) = map.shift_remove_full(old)
    {
        map.shift_insert(index, new.to_owned(), item);
    }
}

impl Pack {
    /// Renames the declaration, if this pack has it, and this pack's references to it.
    pub fn rename(&mut self, rename: Rename) {
        let bodies = self.functions.values_mut().map(|function| &mut function.body);
        let sources = self
            .conditions
            .values_mut()
            .chain(self.actions.values_mut())
            .flat_map(Kind::expressions_mut)
            .chain(bodies);
        let inverses = self
            .components
            .values_mut()
            .flat_map(|it| it.inverses.values_mut().chain(it.requires.values_mut()));
        sources.chain(inverses).for_each(|source| rename_in_expression(source, rename));
        match rename {
            Rename::Component { old, new } => {
                rename_key(&mut self.components, old, new);
                let named = self.owners.values_mut().flat_map(|owner| &mut owner.components);
                named.filter(|name| *name == old).for_each(|name| new.clone_into(name));
            }
            Rename::Function { old, new } => rename_key(&mut self.functions, old, new),
            Rename::Member { component, old, new } => {
                let Some(component) = self.components.get_mut(component) else { return };
                rename_field(&mut component.properties, old, new);
                rename_key(&mut component.tables, old, new);
                rename_key(&mut component.inverses, old, new);
                let askers = component.tables.values_mut().map(|table| &mut table.has);
                askers.filter(|has| *has == old).for_each(|has| new.clone_into(has));
                component
                    .tables
                    .values_mut()
                    .for_each(|table| rename_field(&mut table.columns, old, new));
            }
        }
    }

    /// Renames a set of names, if this pack declares it, and in each type that names it.
    pub fn rename_set(&mut self, old: &str, new: &str) {
        rename_key(&mut self.names, old, new);
        let rename = |it: &mut Type| {
            it.name_set_mut()
                .filter(|set| *set == old)
                .into_iter()
                .for_each(|it| new.clone_into(it))
        };
        self.fields_mut().for_each(|field| rename(&mut field.value_type));
        let tables = self.components.values_mut().flat_map(|it| it.tables.values_mut());
        tables.for_each(|table| rename(&mut table.key));
        self.functions.values_mut().flat_map(|it| it.parameters.values_mut()).for_each(rename);
    }

    /// The fields of its kinds and their checks, and the properties and columns of its components.
    pub fn fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        let kinds = self.conditions.values_mut().chain(self.actions.values_mut());
        let of_kinds = kinds.flat_map(|kind| {
            let of_checks = kind.variants.values_mut().flat_map(|it| it.fields.values_mut());
            kind.fields.values_mut().chain(of_checks)
        });
        let of_components = self.components.values_mut().flat_map(|component| {
            let columns = component.tables.values_mut().flat_map(|it| it.columns.values_mut());
            component.properties.values_mut().chain(columns)
        });
        of_kinds.chain(of_components)
    }
}

impl Function {
    /// Renames a parameter, in the body too.
    pub fn rename_parameter(&mut self, old: &str, new: &str) {
        rename_word(&mut self.body, old, new);
        rename_key(&mut self.parameters, old, new);
    }
}

impl Kind {
    /// Keeps its menu entry in step with its name, unless the entry has words of its own.
    pub fn follow_name(&mut self, old: &str, new: &str) {
        follow_name(&mut self.menu, old, new);
    }

    /// Renames a field, in the kind and in each of its variants.
    pub fn rename_field(&mut self, old: &str, new: &str) {
        let retitle = |title: &mut String| {
            *title = title.replace(&format!("{{{old}}}"), &format!("{{{new}}}"))
        };
        self.expressions_mut().for_each(|source| rename_word(source, old, new));
        rename_field(&mut self.fields, old, new);
        retitle(&mut self.title);
        retitle(&mut self.brief);
        for variant in self.variants.values_mut() {
            rename_field(&mut variant.fields, old, new);
            retitle(&mut variant.title);
            retitle(&mut variant.brief);
        }
    }

    fn expressions_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_variants =
            self.variants.values_mut().map(|it| ([&mut it.test, &mut it.body], &mut it.gizmos));
        let all = of_variants.chain([([&mut self.test, &mut self.body], &mut self.gizmos)]);
        all.flat_map(|(logic, gizmos)| gizmos.iter_mut().flat_map(Gizmo::parts_mut).chain(logic))
    }
}

impl Owner {
    /// Keeps its menu entry in step with its name, unless the entry has words of its own.
    pub fn follow_name(&mut self, old: &str, new: &str) {
        follow_name(&mut self.menu, old, new);
    }
}

fn follow_name(menu: &mut String, old: &str, new: &str) {
    let start = menu.rfind('/').map_or(0, |slash| slash + 1);
    if menu[start..] == sentence_case(old) {
        menu.replace_range(start.., &sentence_case(new));
    }
}

fn rename_field(fields: &mut IndexMap<String, Field>, old: &str, new: &str) {
    rename_key(fields, old, new);
    let dependencies = fields.values_mut().filter_map(|field| field.when.as_mut());
    dependencies.filter(|(name, _)| name == old).for_each(|(name, _)| new.clone_into(name));
}
