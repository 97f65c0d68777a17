//! Variables, to and from their saved form.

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
            self.variable(name).is_some_and(|id| variables.is_being_filled(id, |_| true))
        };
        self.variable_names().filter(is_filling).map(str::to_owned).collect()
    }

    fn own_values(&self, variables: &Variables) -> Vec<form::OwnValues> {
        let symbols = &self.bound.symbols;
        let are_this_programs = !variables.values_for(self.id()).is_empty();
        let saved = variables.own.iter().filter(|_| are_this_programs).map(|(object, values)| {
            let values = values.iter().map(|(index, value)| {
                (symbols.key(symbols.id_at(*index)).to_owned(), form::Value::of(value))
            });
            form::OwnValues { object: object.0, values: values.collect() }
        });
        let mut saved: Vec<_> = saved.collect();
        saved.sort_unstable_by_key(|it| it.object);
        saved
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
        for form::OwnValues { object, values } in own {
            for (key, value) in values {
                let id = symbols.variable(key).filter(|id| symbols.role(*id).is_per_object());
                id.and_then(|id| variables.exchange(id, Some(Object(*object)), &mut value.live()));
            }
        }
        let sets = sets.iter().filter_map(|name| self.variable(name));
        variables.waves = Waves::restored(sets.map(|id| id.0.index()).collect());
        Some(variables)
    }
}
