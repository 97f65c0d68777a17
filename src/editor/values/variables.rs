//! A field that takes its value from a variable or a parameter.

use egui::{Context, Response, Ui};
use gatewright_catalog::{Field, Literal, Type};
use gatewright_model::{EditError, Operand, Project, Variable};

use super::references::{other_types, reference_menu};
use super::{OperandEditor, type_label};
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{blank_dropdown, dropdown, stable};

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
    /// The button of the menu of variables or parameters.
    pub(super) fn declared_button(
        &self,
        ui: &mut Ui,
        noun: &str,
        current: &str,
        exists: bool,
    ) -> Response {
        let color = if exists { colors(ui).accent } else { colors(ui).error };
        match current {
            "" => blank_dropdown(ui, self.name, &format!("Pick a {noun}")),
            _ => dropdown(ui, self.name, current, Some(color)),
        }
    }

    /// The variables or parameters that fit, and the reasons why the others do not.
    fn declared_menu(
        &self,
        noun: &str,
        current: &str,
        declared: Declared,
        adding: fn(Menu<Picked>) -> Menu<Picked>,
    ) -> Menu<Picked> {
        let wanted = &self.field.value_type;
        let fitting = declared.iter().filter(|(_, it)| wanted.accepts(&it.value_type));
        let choices = fitting.map(|&(name, it)| Choice {
            detail: type_label(&it.value_type),
            ..Choice::new(Picked::Known(name.clone()), name).current(name == current)
        });
        adding(choices.collect()).refusing(other_types(noun, declared.iter().copied(), wanted))
    }

    /// A variable or parameter that starts with the value that the field had.
    fn new_variable(&self, ctx: &Context) -> Variable {
        let replaced = ctx.data(|data| data.get_temp::<Literal>(self.replaced_id()));
        let value = replaced.filter(|it| it.fits(&self.field.value_type));
        Variable::holding(
            self.field.value_type.clone(),
            &value.unwrap_or_else(|| self.field.default_value()),
        )
    }

    pub(super) fn variable_menu(
        &self,
        button: &Response,
        doc: &mut Doc,
        operand: &Operand,
    ) -> Option<Operand> {
        let name = self.pick_variable(button, doc, operand.variable_name()?)?;
        Some(self.with_variable(&doc.project(), operand, name))
    }

    fn pick_variable(&self, button: &Response, doc: &mut Doc, current: &str) -> Option<String> {
        if matches!(self.field.value_type, Type::Variable(_)) {
            return reference_menu(button, doc, current, self.field);
        }
        let project = doc.project();
        let adding = |menu: Menu<_>| {
            menu.adding_as(
                "a variable",
                &[(SHARED, Picked::New), (PER_OBJECT, Picked::NewPerObject)],
            )
        };
        let menu =
            || self.declared_menu("variable", current, project.all_variables().collect(), adding);
        let (name, is_per_object) = match picker::popup(button, menu)? {
            Picked::Known(name) => return Some(name),
            Picked::New(name) => (name, false),
            Picked::NewPerObject(name) => (name, true),
        };
        doc.edit("Add variable", |project, _| {
            Ok(project.add_variable(&name, self.new_variable(&button.ctx), is_per_object))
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
        Some(
            match stable(ui, (self.label, "of"), |ui| self.detail(ui, doc, "Whose", &field, &of))? {
                of if of.text() == Some("") => self.with_variable(&project, &of, name.to_owned()),
                of => Operand::VariableOf(name.to_owned(), Box::new(of)),
            },
        )
    }

    pub(super) fn parameter_menu(
        &self,
        button: &Response,
        doc: &mut Doc,
        current: &str,
    ) -> Option<Operand> {
        let (project, asset) = (doc.project(), &self.list.asset());
        let menu = || {
            let declared = project.parameters_of(asset).into_iter().flatten().collect();
            let adding = |menu: Menu<_>| menu.adding("a parameter", Picked::New);
            self.declared_menu("parameter", current, declared, adding)
        };
        let name = match picker::popup(button, menu)? {
            Picked::Known(name) => name,
            Picked::New(name) | Picked::NewPerObject(name) => {
                doc.edit("Add parameter", |project, _| {
                    Ok(project
                        .parameters_mut(asset)
                        .ok_or(EditError::Gone)?
                        .add(&name, self.new_variable(&button.ctx)))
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
