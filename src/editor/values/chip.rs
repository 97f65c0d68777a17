//! A field's value as a chip in its row's sentence.

use egui::{Popup, Response, Sense, Ui};
use gatewright_catalog::{Literal, Source, Type};
use gatewright_model::Operand;
use gatewright_runtime::Compare;

use super::constant::compare_menu;
use super::targets::object_menu;
use super::{OperandEditor, constant_editor, references};
use crate::editor::session::Doc;
use crate::editor::widgets::{Chip, Popover, Status, follow_up, message, picker};

/// How a chip is changed.
#[derive(Clone, Copy)]
enum Control<'a> {
    Number(&'a Literal),
    Vector(&'a Literal),
    Switch(bool),
    Menu,
    /// The whole field, for a value that takes more than one pick.
    Popover,
}

impl OperandEditor<'_> {
    /// Shows the field as a chip, and returns the new operand.
    pub fn chip(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        chip: &Chip,
        operand: &Operand,
    ) -> Option<Operand> {
        let (popover, control) = (Popover(chip.id.with("popover")), self.control(operand));
        let edited = match control {
            Control::Number(value) => {
                let (edited, typed) = chip.fields(ui, |ui| self.number(ui, doc, &chip.name, value));
                chip.fit(ui, typed.as_deref());
                edited
            }
            Control::Vector(value) => chip
                .fields(ui, |ui| constant_editor(ui, doc, &chip.name, value, self.field))
                .map(Operand::Constant),
            Control::Switch(on) => chip.switch(ui, on).map(Operand::from),
            Control::Menu => self.menu(&chip.button(ui), doc, operand),
            Control::Popover => {
                if chip.button(ui).clicked() {
                    self.toggle(ui, &popover);
                }
                None
            }
        };
        let edited = edited.or(self.context_menu(ui, chip, doc, operand));
        if let Some(blank) = edited.as_ref().filter(|it| is_blank_source(it)) {
            self.ask_for(ui, chip, &popover, blank);
        }
        if ui.rect_contains_pointer(chip.rect) && !is_busy(ui) && !popover.is_open(ui.ctx()) {
            ui.interact(chip.rect, chip.id.with("tooltip"), Sense::hover())
                .on_hover_text(self.tooltip(control));
        }
        edited.or(popover.show(ui, chip.rect, |ui| self.in_popover(ui, doc, operand)).flatten())
    }

    /// The popover covers the row's problems, so it repeats that of its formula.
    fn in_popover(&self, ui: &mut Ui, doc: &mut Doc, operand: &Operand) -> Option<Operand> {
        let (compiled, edited) = (doc.compiled(), self.show(ui, doc, operand));
        if let Some(fault) = operand.formula(self.field).and_then(|it| self.fault(&compiled, it)) {
            message(ui, Status::Error, &fault.message);
        }
        edited
    }

    fn control<'a>(&self, operand: &'a Operand) -> Control<'a> {
        let wanted = &self.field.value_type;
        match operand {
            _ if matches!(self.field.source, Source::Property | Source::Formula) => {
                Control::Popover
            }
            Operand::Constant(value) if value.fits(wanted) => match value {
                Literal::Int(_) | Literal::Float(_) => Control::Number(value),
                Literal::Vector(_) => Control::Vector(value),
                Literal::Bool(on) => Control::Switch(*on),
                Literal::Text(_) if *wanted != Type::Text => Control::Menu,
                Literal::Text(_) | Literal::List(_) => Control::Popover,
            },
            Operand::Variable(_) | Operand::Parameter(_) | Operand::Role(_) => Control::Menu,
            _ => Control::Popover,
        }
    }

    fn menu(&self, button: &Response, doc: &mut Doc, operand: &Operand) -> Option<Operand> {
        if !picker::is_wanted(button) {
            return None;
        }
        match (operand, &self.field.value_type) {
            (Operand::Parameter(name), _) => self.parameter_menu(button, doc, name),
            (Operand::Variable(name), _) if name.is_empty() => {
                self.variable_menu(button, doc, operand)
            }
            (_, Type::Object) if self.has_sources() => {
                object_menu(button, doc, operand, self.field)
            }
            (Operand::Variable(_), _) => self.variable_menu(button, doc, operand),
            (Operand::Role(role), _) => self.role_menu(button, *role),
            (_, Type::Compare) => {
                compare_menu(button, Compare::from_name(operand.text()?)?).map(Operand::Constant)
            }
            _ => references::pick(button, doc, operand.text()?, self.field, self.list.name())
                .map(|name| Literal::Text(name).into()),
        }
    }

    fn toggle(&self, ui: &Ui, popover: &Popover) {
        if popover.is_open(ui.ctx()) {
            popover.close(ui.ctx());
        } else {
            popover.open(ui.ctx());
            follow_up(ui.ctx(), self.name);
        }
    }

    /// A right click offers the other sources of the value.
    fn context_menu(&self, ui: &Ui, chip: &Chip, doc: &Doc, operand: &Operand) -> Option<Operand> {
        if !self.has_sources() {
            return None;
        }
        let id = chip.id.with("sources");
        if ui.input(|it| it.pointer.secondary_clicked()) && ui.rect_contains_pointer(chip.rect) {
            picker::open_under(ui.ctx(), id);
        }
        let anchor = picker::is_open_under(ui.ctx(), id)
            .then(|| ui.interact(chip.rect, id, Sense::hover()))?;
        self.source_menu(&anchor, doc, operand)
    }

    /// Goes on to the variable, property or formula of a source that was just picked.
    fn ask_for(&self, ui: &Ui, chip: &Chip, popover: &Popover, blank: &Operand) {
        if matches!(self.control(blank), Control::Menu) {
            picker::open_under(ui.ctx(), chip.id);
        } else {
            popover.open(ui.ctx());
            follow_up(ui.ctx(), self.name);
        }
    }

    fn tooltip(&self, control: Control) -> String {
        let usage = match control {
            Control::Number(_) if self.has_sources() => {
                "Drag it, or click and type a number, a variable or a formula."
            }
            Control::Number(_) | Control::Vector(_) => "Drag it, or click and type.",
            Control::Switch(_) => "Click to switch it.",
            Control::Menu | Control::Popover => "Click to change it.",
        };
        let sources = "Right-click to choose where the value comes from.";
        let sources = if self.has_sources() { sources } else { "" };
        let lines = [self.label, &self.field.help, usage, sources];
        lines.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

fn is_blank_source(operand: &Operand) -> bool {
    match operand {
        Operand::Variable(text) | Operand::Parameter(text) | Operand::Formula(text) => {
            text.is_empty()
        }
        Operand::Property(read) => read.property.is_empty(),
        _ => false,
    }
}

/// A tooltip would cover the menu or the remark.
fn is_busy(ui: &Ui) -> bool {
    Popup::is_any_open(ui.ctx()) || ui.ctx().text_edit_focused()
}
