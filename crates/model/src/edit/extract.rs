//! Turning rows into a reusable list.

use std::sync::Arc;

use gatewright_catalog::{Catalog, LIST_FIELD, Source, in_backticks};

use super::EditError;
use crate::{
    LIST_KIND, List, ListRef, Operand, Project, Referent, Row, RowId, Subject, Target, Variable,
};

/// A field of one of the rows, which becomes a parameter of the new list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewParameter {
    pub row: RowId,
    pub field: String,
    pub name: String,
}

impl Project {
    /// Moves rows into a new named list, and puts a row that uses it in their place.
    ///
    /// Each new parameter is handed what its field held, and the parameters of `from` that the rows
    /// read are handed on. Returns the id of the new row.
    pub fn extract_list(
        &mut self,
        from: impl Into<ListRef>,
        chosen: &[RowId],
        name: &str,
        new_parameters: &[NewParameter],
        catalog: &Catalog,
    ) -> Result<RowId, EditError> {
        let from = &from.into();
        let name = &*self.check_new_name(&Subject::new(Referent::List, ""), name, catalog)?;
        let (call, rows) = self.list_mut(from)?.replace(chosen, Row::new(LIST_KIND, []))?;
        let mut list = List::of(rows);
        let mut arguments = vec![(LIST_FIELD.to_owned(), name.into())];

        let mut placed = list.clone();
        for parameter in new_parameters {
            placed.row_mut(parameter.row)?.with.shift_remove(&parameter.field);
        }
        let mut references = Vec::new();
        self.visit_rows(from.asset(), &mut placed.rows, catalog, &mut |_, referent, name| {
            references.push(Subject::new(referent, &*name));
        });
        for (handed_on, declared) in self.parameters_among(&from.asset(), &references) {
            list.parameters.insert(handed_on.clone(), declared.clone());
            arguments.push((handed_on.clone(), Operand::Parameter(handed_on.clone())));
        }
        for parameter in new_parameters {
            arguments.push(make_parameter(&mut list, parameter, catalog)?);
        }

        self.row_mut(from, call)?.with = arguments.into_iter().collect();
        self.lists.insert(name.to_owned(), Arc::new(list));
        Ok(call)
    }
}

/// Makes a field read a new parameter, and returns the argument that stands for its old value.
fn make_parameter(
    list: &mut List,
    new: &NewParameter,
    catalog: &Catalog,
) -> Result<(String, Operand), EditError> {
    let name = new.name.trim();
    if name.is_empty() {
        return Err(EditError::EmptyName);
    }
    if name == LIST_FIELD || list.parameters.contains_key(name) {
        return Err(EditError::NameTaken(name.to_owned()));
    }
    let local_target = local_target(list, new.row);
    let row = list.row_mut(new.row)?;
    let field = row.check(catalog).and_then(|(_, check)| check.fields.get(&new.field));
    let field = field.ok_or(EditError::Gone)?;
    if !field.value_type.is_value() || matches!(field.source, Source::Property | Source::Formula) {
        let label = field.label_for(&new.field);
        return Err(EditError::Refused(format!("{label} cannot be a parameter")));
    }
    let mut held = row.operand(&new.field, field);
    if let Some(object) = local_target {
        read_from(&mut held, &object);
    }
    row.with.insert(new.field.clone(), Operand::Parameter(name.to_owned()));
    let default = held.constant().cloned().unwrap_or_else(|| field.default_value());
    list.parameters.insert(name.to_owned(), Variable::holding(field.value_type.clone(), &default));
    Ok((name.to_owned(), held))
}

/// The Local Target that a row has, itself or from the nearest group around it.
fn local_target(list: &List, row: RowId) -> Option<String> {
    let inside_out = list.groups_around(row).into_iter().chain([row]).rev();
    inside_out.filter_map(|id| list.row(id)).find_map(|row| match &row.target {
        Target::Local(object) => Some(object.clone()),
        _ => None,
    })
}

/// An argument is read by the row that uses the list, so it has to name the object that it meant.
fn read_from(operand: &mut Operand, object: &str) {
    match operand {
        Operand::Property(read) => {
            read.keys.iter_mut().chain(&mut read.of).for_each(|inner| read_from(inner, object));
            read.of.get_or_insert_with(|| object.into());
        }
        Operand::VariableOf(_, of) => read_from(of, object),
        Operand::Formula(text) => *text = format!("for_target({}, {text})", in_backticks(object)),
        _ => {}
    }
}
