//! A field that takes its value from a variable or a parameter.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};
use gatewright_model::{EditError, Operand, Project, Variable};

use super::references::{other_types, reference_picker};
use super::{OperandEditor, type_label};
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{blank_dropdown, dropdown};

/// What tells the two ways of adding a variable apart.
pub(super) const SHARED: &str = "Project";
pub(super) const PER_OBJECT: &str = "Each object";

enum Picked {
    Known(String),
    New(String),
    NewPerObject(String),
}

type Declared<'a> = Vec<(&'a String, &'a Variable)>;

impl OperandEditor<'_> {
    fn declared_picker(
        &self,
        ui: &mut Ui,
        noun: &str,
        current: &str,
        declared: Declared,
        adding: fn(Menu<Picked>) -> Menu<Picked>,
    ) -> Option<Picked> {
        let color = if declared.iter().any(|it| it.0 == current) {
            colors(ui).accent
        } else {
            colors(ui).error
        };
        let button = match current {
            "" => blank_dropdown(ui, self.name, &format!("Pick a {noun}")),
            _ => dropdown(ui, self.name, current, Some(color)),
        };
        let fitting =
            declared.iter().filter(|(_, it)| self.field.value_type.accepts(&it.value_type));
        let choices = fitting.map(|&(name, it)| Choice {
            detail: type_label(&it.value_type),
            ..Choice::new(Picked::Known(name.clone()), name).current(name == current)
        });
        picker::popup(&button, || {
            adding(choices.collect()).refusing(other_types(
                noun,
                declared.iter().copied(),
                &self.field.value_type,
            ))
        })
    }

    /// A variable or parameter that starts with the value that the field had.
    fn new_variable(&self, ui: &Ui) -> Variable {
        let replaced = ui.data(|data| data.get_temp::<Literal>(self.replaced_id()));
        let value = replaced.filter(|it| it.fits(&self.field.value_type));
        Variable::holding(
            self.field.value_type.clone(),
            &value.unwrap_or_else(|| self.field.default_value()),
        )
    }

    pub(super) fn variable_picker(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        current: &str,
    ) -> Option<String> {
        if matches!(self.field.value_type, Type::Variable(_)) {
            return reference_picker(ui, doc, self.name, current, self.field);
        }
        let project = doc.project();
        let adding = |menu: Menu<_>| {
            menu.adding_as(
                "a variable",
                &[(SHARED, Picked::New), (PER_OBJECT, Picked::NewPerObject)],
            )
        };
        let (name, is_per_object) = match self.declared_picker(
            ui,
            "variable",
            current,
            project.all_variables().collect(),
            adding,
        )? {
            Picked::Known(name) => return Some(name),
            Picked::New(name) => (name, false),
            Picked::NewPerObject(name) => (name, true),
        };
        doc.edit("Add variable", |project, _| {
            Ok(project.add_variable(&name, self.new_variable(ui), is_per_object))
        })
    }

    /// The operand with another variable, which stays of the same object if it can.
    pub(super) fn with_variable(&self, project: &Project, old: &Operand, name: String) -> Operand {
        match old {
            Operand::VariableOf(_, of) if project.is_object_variable(&name) => {
                Operand::VariableOf(name, of.clone())
            }
            _ if matches!(self.field.value_type, Type::Variable(_)) => Literal::Text(name).into(),
            _ => Operand::Variable(name),
        }
    }

    /// Whose variable is meant, if each object has its own.
    pub(super) fn holder(&self, ui: &mut Ui, doc: &mut Doc, operand: &Operand) -> Option<Operand> {
        let (project, picks_one) =
            (doc.project(), matches!(self.field.value_type, Type::Variable(_)));
        let name = operand.variable_name().filter(|_| picks_one || operand.constant().is_none())?;
        let of = match operand {
            Operand::VariableOf(_, of) => Operand::clone(of),
            _ => project.is_object_variable(name).then(|| "".into())?,
        };
        let help = "Each object has its own value of this variable.".to_owned();
        let field = Field { empty: "Self".to_owned(), help, ..Field::of_type(Type::Object) };
        Some(match self.detail(ui, doc, "Whose", &field, &of)? {
            of if of.text() == Some("") => self.with_variable(&project, &of, name.to_owned()),
            of => Operand::VariableOf(name.to_owned(), Box::new(of)),
        })
    }

    pub(super) fn parameter_picker(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        current: &str,
    ) -> Option<Operand> {
        let (project, asset) = (doc.project(), &self.list.asset());
        let declared = project.parameters_of(asset).into_iter().flatten().collect();
        let name = match self.declared_picker(ui, "parameter", current, declared, |menu| {
            menu.adding("a parameter", Picked::New)
        })? {
            Picked::Known(name) => name,
            Picked::New(name) | Picked::NewPerObject(name) => {
                doc.edit("Add parameter", |project, _| {
                    Ok(project
                        .parameters_mut(asset)
                        .ok_or(EditError::Gone)?
                        .add(&name, self.new_variable(ui)))
                })?
            }
        };
        Some(Operand::Parameter(name))
    }
}

/// The field in which a use of a list or machine sets one of its parameters.
pub fn argument_field(parameter: &Variable) -> Field {
    Field {
        default: Some(parameter.value.clone()),
        empty: "none".to_owned(),
        help: "A parameter. Until it is set here, it follows its default.".to_owned(),
        ..Field::of_type(parameter.value_type.clone())
    }
}
