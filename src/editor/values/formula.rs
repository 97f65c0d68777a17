//! A formula's field, with its fault and its present value.

use egui::{Label, RichText, Ui};
use gatewright_catalog::{Formula, Type};
use gatewright_compiler::{Compiled, Problem};
use gatewright_model::Variable;

use super::completions::Completer;
use super::{OperandEditor, type_label};
use crate::editor::icons;
use crate::editor::session::{Doc, ShownFormula};
use crate::editor::theme::{self, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, code_field};

impl OperandEditor<'_> {
    /// It has a line of its own, under the one with its label and its value.
    pub(super) fn formula(&self, ui: &mut Ui, doc: &Doc, text: &str) -> Option<String> {
        let (project, catalog, compiled) = (&doc.project(), &doc.catalog(), doc.compiled());
        let asset = &self.list.asset();
        let fault = self.fault(&compiled, text).and_then(|it| Some(it.expression.clone()?.1));
        let complete = |typed: &str| Completer { project, catalog, asset }.complete(typed);
        code_field(ui, self.name, text, self.example(), fault, &complete)
    }

    pub(super) fn fault<'c>(&self, compiled: &'c Compiled, text: &str) -> Option<&'c Problem> {
        compiled.problems_in(&self.list.asset()).iter().find(|it| {
            it.place.row.as_ref().map(|it| it.id) == self.row
                && it.expression.as_ref().is_some_and(|it| it.0 == text)
        })
    }

    fn example(&self) -> &'static str {
        use gatewright_catalog::Type::{Bool, Float, Int, List};
        match self.field.value_type {
            Bool => "Gold >= Price * Count",
            Int | Float => "Price * Count",
            List(_) => "Object.nearby['Enemy', 10]",
            _ => "Type a name",
        }
    }

    pub(super) fn present_value(&self, ui: &mut Ui, text: &str) {
        let (list, wanted) = (self.list.clone(), self.field.value_type.clone());
        if let Some(words) =
            (ShownFormula { list, row: self.row, text: text.to_owned(), wanted }).value(ui.ctx())
        {
            let shown = RichText::new(&words).font(theme::small()).color(colors(ui).weak);
            ui.add(Label::new(shown).truncate())
                .accessible_name(format!("Value of {}: {words}", self.name));
        }
    }
}

/// A button that adds the variable whose lack is the problem of a formula.
pub fn missing_variable_button(ui: &mut Ui, doc: &mut Doc, problem: &Problem) {
    const TYPES: [Type; 6] =
        [Type::Int, Type::Float, Type::Bool, Type::Text, Type::Vector, Type::Object];
    let Some((text, fault)) = &problem.expression else { return };
    let (project, catalog) = (doc.project(), &doc.catalog());
    let vocabulary = &project.formula_names(&problem.place.asset);
    let Some(name) = (Formula { text, catalog, vocabulary }).missing_variable(fault.clone()) else {
        return;
    };
    let button = ui.add(Button::flat(icons::ADD, &format!("Add the variable {name}")));
    let choices = TYPES.into_iter().map(|it| Choice::new(it.clone(), type_label(&it)));
    if let Some(held) = picker::popup(&button, || choices.collect()) {
        doc.update("Add variable", |it| _ = it.add_variable(&name, Variable::blank(held), false));
    }
}
