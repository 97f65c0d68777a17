//! Variables, to and from their saved form.

use std::collections::BTreeMap;

use super::form::{self, Content};
use super::values::handle;
use crate::binding::lower::Role;
use crate::values::waves::Waves;
use crate::{Object, Program, Variables};

impl<P: Copy, E: Copy> Program<P, E> {
    /// In the shortest form that holds them.
    pub(super) fn save_variables(&self, variables: &Variables) -> Content {
        let shared = form::Variables {
            values: self.shared_values(variables),
            objects: self.repointed_objects(variables),
        };
        match (self.sets_being_filled(variables), self.own_values(variables)) {
            (sets, own) if !own.is_empty() => Content::VariablesWithObjects(shared, sets, own),
            (sets, _) if !sets.is_empty() => Content::VariablesWithWaves(shared, sets),
            _ => Content::Variables(shared),
        }
    }

    /// With the first value of each object variable for which the game has set that.
    fn shared_values(&self, variables: &Variables) -> Vec<(String, form::Value)> {
        let symbols = &self.bound.symbols;
        let saved = |key: &str| {
            let id = symbols.variable(key)?;
            let value = variables.get(id)?;
            (!symbols.role(id).is_per_object() || Some(value) != self.first_values.get(id))
                .then(|| (key.to_owned(), form::Value::of(value)))
        };
        let roles = [Role::Variable, Role::ObjectVariable, Role::Parameter];
        roles.into_iter().flat_map(|role| symbols.keys(role)).filter_map(saved).collect()
    }

    fn repointed_objects(&self, variables: &Variables) -> Vec<(String, Option<form::Handle>)> {
        let repointed = |name: &str| {
            let id = self.named_object(name)?;
            let object = variables.object(id);
            (object != self.first_values.object(id)).then(|| (name.to_owned(), handle(object)))
        };
        self.object_names().filter_map(repointed).collect()
    }

    fn sets_being_filled(&self, variables: &Variables) -> Vec<String> {
        let is_filling = |name: &&str| {
            self.variable(name).is_some_and(|id| variables.is_being_filled(id, None, |_| true))
        };
        self.variable_names().filter(is_filling).map(str::to_owned).collect()
    }

    fn own_values(&self, variables: &Variables) -> Vec<form::OwnValues> {
        let symbols = &self.bound.symbols;
        if variables.values_for(self.id()).is_empty() {
            return Vec::new();
        }
        let key = |index: usize| symbols.key(symbols.id_at(index)).to_owned();
        let blank = |it: Object| form::OwnValues { object: it.0, values: vec![], filling: vec![] };
        let mut saved = BTreeMap::new();
        for (object, values) in variables.own.iter() {
            let values = values.iter().map(|(index, it)| (key(*index), form::Value::of(it)));
            saved.insert(object, form::OwnValues { values: values.collect(), ..blank(object) });
        }
        for (set, owner) in variables.waves.iter() {
            if symbols.role(symbols.id_at(set)).is_per_object() {
                let filling = &mut saved.entry(owner).or_insert_with(|| blank(owner)).filling;
                filling.push(key(set));
                filling.dedup();
            }
        }
        saved.into_values().collect()
    }

    /// A variable that is gone or has another type is passed over.
    pub(super) fn restore_variables(&self, saved: &Content) -> Option<Variables> {
        let (shared, sets, own) = match saved {
            Content::Variables(shared) => (shared, &[][..], &[][..]),
            Content::VariablesWithWaves(shared, sets) => (shared, &sets[..], &[][..]),
            Content::VariablesWithObjects(shared, sets, own) => (shared, &sets[..], &own[..]),
            _ => return None,
        };
        let (symbols, mut variables) = (&self.bound.symbols, self.variables());
        let values = shared.values.iter().map(|(key, it)| (symbols.variable(key), it.live()));
        let objects = shared
            .objects
            .iter()
            .map(|(name, it)| (self.named_object(name), it.map(Object).into()));
        for (id, mut value) in values.chain(objects) {
            id.and_then(|id| variables.exchange(id, None, &mut value));
        }
        for form::OwnValues { object, values, .. } in own {
            for (key, value) in values {
                let id = symbols.variable(key).filter(|id| symbols.role(*id).is_per_object());
                id.and_then(|id| variables.exchange(id, Some(Object(*object)), &mut value.live()));
            }
        }
        variables.waves = self.restore_waves(sets, own);
        Some(variables)
    }

    fn restore_waves(&self, shared: &[String], own: &[form::OwnValues]) -> Waves {
        let shared = shared.iter().filter_map(|name| Some((self.variable(name)?, None)));
        let own = own.iter().flat_map(|it| {
            let sets = it.filling.iter().filter_map(|name| self.object_variable(name));
            sets.map(|set| (set, Some(Object(it.object))))
        });
        Waves::restored(shared.chain(own).map(|(set, holder)| (set.0.index(), holder)))
    }
}
