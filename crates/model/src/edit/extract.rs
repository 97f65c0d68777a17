//! Turning rows into a reusable list.

use std::sync::Arc;

use gatewright_catalog::{Catalog, LIST_FIELD, Source, in_backticks};

use super::EditError;
use crate::{
    LIST_KIND, List, ListRef, Operand, Project, Referent, Role, Row, RowId, Subject, Target,
    Variable,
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
        self.refuse_hiding(name, new_parameters, catalog).map(|()| call)
    }

    /// Only its own field reads a new parameter, unless a formula meant something else by the name.
    fn refuse_hiding(
        &self,
        list: &str,
        new: &[NewParameter],
        catalog: &Catalog,
    ) -> Result<(), EditError> {
        let references = self.references_in_list(&list.into(), catalog);
        let hides = |name: &&str| {
            let parameter = Subject::new(Referent::Parameter(list.to_owned()), *name);
            references.iter().filter(|it| **it == parameter).count() > 1
        };
        let hiding = new.iter().map(|it| it.name.trim()).find(hides);
        hiding.map_or(Ok(()), |name| Err(EditError::NameTaken(name.to_owned())))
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
    let targets = targets_of(list, new.row);
    let row = list.row_mut(new.row)?;
    let field = row.check(catalog).and_then(|(_, check)| check.fields.get(&new.field));
    let field = field.ok_or(EditError::Gone)?;
    if !field.value_type.is_value() || matches!(field.source, Source::Property | Source::Formula) {
        let label = field.label_for(&new.field);
        return Err(EditError::Refused(format!("{label} cannot be a parameter")));
    }
    let mut held = row.operand(&new.field, field);
    for object in &targets {
        read_from(&mut held, object)?;
    }
    row.with.insert(new.field.clone(), Operand::Parameter(name.to_owned()));
    let default = held.constant().cloned().unwrap_or_else(|| field.default_value());
    list.parameters.insert(name.to_owned(), Variable::holding(field.value_type.clone(), &default));
    Ok((name.to_owned(), held))
}

/// The targets of a row and of the groups around it, from the inside out, without the Dynamic ones.
fn targets_of(list: &List, row: RowId) -> Vec<Operand> {
    let inside_out = list.groups_around(row).into_iter().chain([row]).rev();
    let object = |id| match &list.row(id)?.target {
        Target::Dynamic => None,
        Target::Local(name) => Some(name.as_str().into()),
        Target::Owner => Some(Operand::Role(Role::Owner)),
        Target::Sender => Some(Operand::Role(Role::Sender)),
        Target::Variable(name) => Some(Operand::Variable(name.clone())),
        Target::Value(operand) => Some(operand.clone()),
    };
    inside_out.filter_map(object).collect()
}

/// An argument is read by the row that uses the list, so it has to name the object that it meant.
fn read_from(operand: &mut Operand, object: &Operand) -> Result<(), EditError> {
    match operand {
        Operand::Property(read) => {
            let mut inner = read.keys.iter_mut().chain(&mut read.of);
            inner.try_for_each(|inner| read_from(inner, object))?;
            read.of.get_or_insert_with(|| object.clone());
        }
        Operand::VariableOf(_, of) => read_from(of, object)?,
        Operand::Formula(text) => *text = format!("for_target({}, {text})", in_formula(object)?),
        _ => {}
    }
    Ok(())
}

fn in_formula(object: &Operand) -> Result<String, EditError> {
    Ok(match object {
        _ if let Some(name) = object.text() => in_backticks(name),
        Operand::Variable(name) | Operand::Parameter(name) => in_backticks(name),
        Operand::VariableOf(name, of) => format!("({}).{}", in_formula(of)?, in_backticks(name)),
        Operand::Formula(text) => text.clone(),
        Operand::Role(Role::Owner) => "self".to_owned(),
        Operand::Role(Role::Sender) => "sender".to_owned(),
        _ => {
            let cause = format!("a formula that looks at {object} cannot be a parameter");
            return Err(EditError::Refused(cause));
        }
    })
}
