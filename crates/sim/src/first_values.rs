//! What a mock starts with: its values of the object variables, and its arguments for its machines.

use gatewright_catalog::{Literal, Storage, Type};
use gatewright_model::MockObject;
use gatewright_runtime::export::{Key, Keys};
use gatewright_runtime::{Object, Property, Value};

use crate::effects::MockLogic;
use crate::host::MockHost;
use crate::indexed_export::IndexedExport;

/// Whether the property stands for an object variable, which the mocks leave to the runtime.
pub(crate) fn is_object_variable(
    property: &Property,
    type_of: impl Fn(&str) -> Option<Type>,
) -> bool {
    let Keys::Fixed(keys) = &property.keys else { return false };
    let [Key::Name(name)] = keys.as_slice() else { return false };
    type_of(name).and_then(|it| Property::of_object_variable(name, &it.runtime())).as_ref()
        == Some(property)
}

impl MockHost {
    /// A mock's own first values of object variables, which its Local Variables may hold too.
    pub fn first_values<'a>(
        &'a self,
        mock: &'a MockObject,
        export: &'a IndexedExport,
    ) -> impl Iterator<Item = (&'a str, Value)> {
        let tables = mock.components.get("LocalVariables").into_iter().flat_map(|it| &it.tables);
        let locals = tables.flat_map(|(_, entries)| entries).filter_map(|(name, columns)| {
            let (column, value) = columns.first()?;
            let member = self.catalog.member(&format!("LocalVariables.{column}"))?;
            let is_alike = matches!(member.storage, Storage::Column(_))
                && export.object_variable(name) == Some(&member.field.value_type);
            (is_alike && !mock.variables.contains_key(name)).then_some((name, value))
        });
        locals.chain(&mock.variables).filter_map(|(name, value): (&String, &Literal)| {
            Some((name.as_str(), self.owned_value(value, export.object_variable(name)?)?))
        })
    }

    /// A mock's arguments, each after the names of its machine and parameter.
    pub fn arguments<'a>(
        &'a self,
        mock: &'a MockObject,
        export: &'a IndexedExport,
    ) -> impl Iterator<Item = (&'a str, &'a str, Value)> {
        let machines =
            mock.arguments.iter().filter_map(|(name, given)| Some((export.machine(name)?, given)));
        machines.flat_map(move |(machine, given)| {
            machine.parameters.iter().filter_map(move |it| {
                Some((
                    &*machine.name,
                    &*it.name,
                    self.owned_value(given.get(&it.name)?, &Type::of_constant(&it.value))?,
                ))
            })
        })
    }

    /// Gives a mock its arguments, and the first values of the variables that it has no value of yet.
    pub fn give_first_values(&self, object: Object, export: &IndexedExport, logic: &mut MockLogic) {
        let Some((_, mock)) = self.mock(object) else { return };
        let (program, variables) = (logic.program().clone(), logic.variables_mut());
        let own = self.first_values(mock, export);
        let own = own.filter_map(|(name, value)| Some((program.object_variable(name)?, value)));
        let mut values = Vec::from_iter(own.filter(|(id, _)| !variables.is_set_for(object, *id)));
        // An edit may have taken an argument away, which brings the default back.
        for machine in mock.machines.iter().filter_map(|name| export.machine(name)) {
            let ids = machine
                .parameters
                .iter()
                .filter_map(|it| program.parameter(&machine.name, &it.name));
            let given = ids.filter(|id| variables.is_set_for(object, *id));
            values.extend(given.filter_map(|id| Some((id, variables.get(id)?.clone()))));
        }
        for (machine, name, value) in self.arguments(mock, export) {
            values.extend(program.parameter(machine, name).map(|id| (id, value)));
        }
        for (id, value) in values {
            // Each value has the type that its variable was bound with.
            variables.set_for(object, id, value).ok();
        }
    }
}
