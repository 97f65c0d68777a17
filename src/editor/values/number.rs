//! A number in a row. Typing the name of a variable or a formula over it binds the field to that.

use egui::Ui;
use gatewright_catalog::{Formula, Literal};
use gatewright_model::{Operand, Variable};

use super::OperandEditor;
use super::constant::number_editor;
use crate::editor::session::Doc;

impl OperandEditor<'_> {
    pub(super) fn is_number(&self, value: &Literal) -> bool {
        value.as_number().is_some() && value.fits(&self.field.value_type)
    }

    /// Returns the new operand, and what the field holds while it has the keyboard.
    pub(super) fn number(
        &self,
        ui: &mut Ui,
        doc: &Doc,
        name: &str,
        value: &Literal,
    ) -> (Option<Operand>, Option<String>) {
        let meaning = |text: &str| {
            Some(match self.binding(doc, text)? {
                Operand::Variable(name) => format!("Uses the variable {name}"),
                Operand::Parameter(name) => format!("Uses the parameter {name}"),
                _ => "Becomes a formula".to_owned(),
            })
        };
        let entry = number_editor(ui, name, value, self.field, &meaning);
        let bound = entry.other.and_then(|text| self.binding(doc, &text));
        (bound.or(entry.number.map(Operand::Constant)), entry.typed)
    }

    /// The parameter, variable or formula that the text is, if that fits the field.
    fn binding(&self, doc: &Doc, text: &str) -> Option<Operand> {
        let (project, catalog, asset) = (doc.project(), &doc.catalog(), self.list.asset());
        let (text, wanted) = (text.trim(), &self.field.value_type);
        let fits = |it: Option<&Variable>| it.is_some_and(|it| wanted.accepts(&it.value_type));
        if !self.has_sources() {
            None
        } else if fits(project.parameters_of(&asset).and_then(|it| it.get(text))) {
            Some(Operand::Parameter(text.to_owned()))
        } else if fits(project.variable(text)) {
            Some(Operand::Variable(text.to_owned()))
        } else {
            let formula = Formula { text, catalog, vocabulary: &project.formula_names(&asset) };
            let is_meant = has_name(text)
                && match formula.expression(wanted, 0, |_, _| None) {
                    Ok(_) => true,
                    // Its variables can be added afterwards. A lone unknown word is likelier a slip.
                    Err(fault) => {
                        fault.range.len() < text.len()
                            && formula.missing_variable(fault.range).is_some()
                    }
                };
            is_meant.then(|| Operand::Formula(text.to_owned()))
        }
    }
}

/// Without a name it is only arithmetic that has gone wrong, such as `1/0` or `1e99`.
fn has_name(text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
    words.any(|word| word.starts_with(char::is_alphabetic))
}
