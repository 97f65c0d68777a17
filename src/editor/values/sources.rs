//! Where a field takes its value from: a constant, a variable, a formula and so on.

use egui::{Rect, Response, Ui};
use gatewright_catalog::{Source, Type};
use gatewright_model::{Operand, Role};

use super::OperandEditor;
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{follow_up, menu_button};

/// The room for the longest of the words on the button.
pub(super) const SOURCE_WIDTH: f32 = 78.0;

/// The icon, label and help of each place that a value can come from.
const SOURCES: [(&str, &str, &str); 5] = [
    (icons::CONSTANT, "Constant", "A value that is set here."),
    (icons::VARIABLE, "Variable", "One of the project, or one of which each object has its own."),
    (icons::PARAMETER, "Parameter", "A value that each use of this list or machine can set."),
    (icons::PROPERTY, "Property of an object", "A value read from a component."),
    (icons::KIND, "Formula", "A calculation with variables, parameters and properties."),
];

fn role_help(role: Role) -> &'static str {
    match role {
        Role::DynamicTarget => "The object that is handed to the list.",
        Role::Owner => "The object that runs the list.",
        Role::Sender => "The object that sent the signal.",
        _ => "What came with the signal or the call.",
    }
}

/// The source of the operand, in one word.
fn source_word(operand: &Operand) -> &'static str {
    match operand {
        Operand::Constant(_) | Operand::Unreadable(_) => "Constant",
        Operand::Variable(_) | Operand::VariableOf(..) => "Variable",
        Operand::Parameter(_) => "Parameter",
        Operand::Property(_) => "Property",
        Operand::Formula(_) => "Formula",
        Operand::Role(Role::DynamicTarget) => "Dynamic",
        Operand::Role(role) => role.label(),
    }
}

impl OperandEditor<'_> {
    /// Whether the field can take its value from elsewhere.
    pub(super) fn has_sources(&self) -> bool {
        self.field.value_type.is_value() && self.field.source == Source::Any
    }

    pub(super) fn source_button(
        &self,
        ui: &Ui,
        rect: Rect,
        doc: &Doc,
        operand: &Operand,
    ) -> Option<Operand> {
        let ink = if operand.constant().is_some() { colors(ui).weak } else { colors(ui).accent };
        let name = format!("Source of {}", self.name);
        let button = menu_button(ui, rect, &name, source_word(operand), ink).on_hover_text(
            "Take the value from a variable, a property or a formula, or set it here",
        );
        let picked = self.source_menu(&button, doc, operand)?;
        follow_up(ui.ctx(), self.name);
        Some(picked)
    }

    /// Returns an operand of the newly picked source, which may have blanks to fill in.
    pub(super) fn source_menu(
        &self,
        button: &Response,
        doc: &Doc,
        operand: &Operand,
    ) -> Option<Operand> {
        let is_current = |source: &Operand| {
            source_word(source) == source_word(operand)
                && !matches!(operand, Operand::Unreadable(_))
        };
        let marked = |it: Choice<Operand>| Choice { is_current: is_current(&it.value), ..it };
        let menu = || self.sources(doc, operand).into_iter().map(marked).collect();
        let picked = picker::popup(button, menu).filter(|source| !is_current(source))?;
        if let Some(constant) = operand.constant() {
            button.ctx.data_mut(|data| data.insert_temp(self.replaced_id(), constant.clone()));
        }
        Some(picked)
    }

    pub(super) fn role_menu(&self, button: &Response, current: Role) -> Option<Operand> {
        let choice = |it: Role| Choice::new(Operand::Role(it), it.label()).current(it == current);
        picker::popup(button, || self.roles().iter().copied().map(choice).collect())
    }

    fn roles(&self) -> &'static [Role] {
        match self.field.value_type {
            Type::Object => &[Role::DynamicTarget, Role::Owner, Role::Sender, Role::Payload],
            Type::Bool | Type::Int | Type::Float | Type::Text => &[Role::Payload],
            _ => &[],
        }
    }

    fn sources(&self, doc: &Doc, operand: &Operand) -> Vec<Choice<Operand>> {
        let project = doc.project();
        // Going back to a constant keeps the value that the field had.
        let held = match operand {
            Operand::Variable(name) | Operand::VariableOf(name, _) => project.variable(name),
            Operand::Parameter(name) => {
                project.parameters_of(&self.list.asset()).and_then(|it| it.get(name))
            }
            _ => None,
        };
        let held =
            held.map(|it| it.value.clone()).filter(|value| value.fits(&self.field.value_type));
        let constant = held.unwrap_or_else(|| self.field.default_value()).into();
        let blanks = [
            constant,
            Operand::Variable(String::new()),
            Operand::Parameter(String::new()),
            Operand::Property(Box::default()),
            Operand::Formula(String::new()),
        ];
        let roles = self.roles().iter().map(|role| Choice {
            icon: icons::ROLE,
            help: role_help(*role).to_owned(),
            ..Choice::new(Operand::Role(*role), role.label())
        });
        let choice = |(value, (icon, label, help)): (Operand, &(&'static str, &str, &str))| {
            Choice { icon, help: (*help).to_owned(), ..Choice::new(value, *label) }
        };
        let is_offered = |(value, _): &(Operand, _)| {
            !matches!(value, Operand::Parameter(_))
                || project.parameters_of(&self.list.asset()).is_some()
        };
        blanks.into_iter().zip(&SOURCES).filter(is_offered).map(choice).chain(roles).collect()
    }

    /// Where the constant that a switch of source replaced is remembered.
    pub(super) fn replaced_id(&self) -> egui::Id {
        egui::Id::unique(("replaced constant", self.list, self.name))
    }
}
