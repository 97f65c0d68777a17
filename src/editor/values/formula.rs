//! A formula's field, with its fault and its present value.

use egui::{Label, RichText, Ui};

use super::OperandEditor;
use super::completions::Completer;
use crate::editor::session::{Doc, ShownFormula};
use crate::editor::theme::{self, colors};
use crate::editor::widgets::code_field;

impl OperandEditor<'_> {
    /// It has a line of its own, under the one with its label and its value.
    pub(super) fn formula(&self, ui: &mut Ui, doc: &Doc, text: &str) -> Option<String> {
        let (project, catalog, compiled) = (&doc.project(), &doc.catalog(), doc.compiled());
        let asset = &self.list.asset();
        let faults = compiled
            .problems_in(asset)
            .iter()
            .filter(|it| it.place.row.as_ref().map(|it| it.id) == self.row);
        let fault =
            faults.filter_map(|it| it.expression.clone()).find(|it| it.0 == text).map(|it| it.1);
        let complete = |typed: &str| Completer { project, catalog, asset }.complete(typed);
        code_field(ui, self.name, text, self.example(), fault, &complete)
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
