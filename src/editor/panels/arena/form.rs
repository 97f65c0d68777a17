//! Labelled fields that change a value in place.

use std::ops::RangeInclusive;

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};
use gatewright_model::{Asset, ListRef, ListSlot, Operand, PartId};

use crate::editor::session::Doc;
use crate::editor::values::{OperandEditor, constant_editor, reference_picker};
use crate::editor::widgets::{assign, checkbox, number_field, one_of, property, text_field};

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    doc: &'a mut Doc,
    list: ListRef,
    /// What ends the accessible names, where several forms have the same labels.
    pub suffix: String,
}

/// The sorts of number that settings have.
#[derive(Clone, Copy)]
pub enum Number {
    /// A whole one, where -1 means none.
    Whole,
    Plain,
    Factor,
    Share,
    Seconds,
    Metres,
    Degrees,
}

impl Number {
    fn field(self) -> Field {
        let (value_type, min, max, unit) = match self {
            Self::Whole => (Type::Int, Some(-1.0), None, ""),
            Self::Plain => (Type::Float, None, None, ""),
            Self::Factor => (Type::Float, Some(0.0), None, ""),
            Self::Share => (Type::Float, Some(0.0), Some(1.0), ""),
            Self::Seconds => (Type::Float, Some(0.0), None, "s"),
            Self::Metres => (Type::Float, None, None, "m"),
            Self::Degrees => (Type::Float, Some(0.0), Some(360.0), "°"),
        };
        Field { min, max, unit: unit.to_owned(), ..Field::of_type(value_type) }
    }
}

/// A field whose empty value means something.
pub fn optional(value_type: Type, while_empty: &str) -> Field {
    Field { empty: while_empty.to_owned(), ..Field::of_type(value_type) }
}

pub fn name_of(set: &str) -> Type {
    Type::Name(set.to_owned())
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, doc: &'a mut Doc, asset: &Asset, holder: PartId) -> Self {
        Self { ui, doc, list: ListRef::inner(asset, holder, ListSlot::When), suffix: String::new() }
    }

    fn name(&self, label: &str) -> String {
        format!("{label}{}", self.suffix)
    }

    pub fn switch(&mut self, label: &str, help: &str, on: &mut bool) {
        let name = self.name(label);
        let edited = property(self.ui, label, help, |ui| checkbox(ui, &name, *on));
        assign(on, edited);
    }

    pub fn number(&mut self, label: &str, help: &str, sort: Number, operand: &mut Operand) {
        let (mut field, name) = (sort.field(), self.name(label));
        help.clone_into(&mut field.help);
        let editor =
            OperandEditor { list: &self.list, row: None, label, name: &name, field: &field };
        let edited = editor.show(self.ui, self.doc, operand);
        assign(operand, edited);
    }

    pub fn constant(
        &mut self,
        label: &str,
        help: &str,
        range: RangeInclusive<f32>,
        number: &mut f32,
    ) {
        let (name, step) = (self.name(label), if *range.end() > 1.0 { 0.5 } else { 0.01 });
        let edited =
            property(self.ui, label, help, |ui| number_field(ui, &name, *number, range, step, ""));
        assign(number, edited);
    }

    pub fn text(&mut self, label: &str, help: &str, text: &mut String) {
        let name = self.name(label);
        let edited = property(self.ui, label, help, |ui| text_field(ui, &name, text, ""));
        assign(text, edited);
    }

    pub fn reference(&mut self, label: &str, help: &str, field: &Field, current: &mut String) {
        let name = self.name(label);
        let edited = property(self.ui, label, help, |ui| {
            reference_picker(ui, self.doc, &name, current, field)
        });
        assign(current, edited);
    }

    /// Several names of a set, where none means any.
    pub fn names(&mut self, label: &str, help: &str, set: &str, names: &mut Vec<String>) {
        let (field, name) = (optional(Type::List(Box::new(name_of(set))), "any"), self.name(label));
        let held = Literal::List(names.iter().cloned().map(Literal::Text).collect());
        if let Some(Literal::List(items)) =
            property(self.ui, label, help, |ui| constant_editor(ui, self.doc, &name, &held, &field))
        {
            *names = items.iter().filter_map(Literal::as_text).map(str::to_owned).collect();
        }
    }

    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        help: &str,
        choices: &[T],
        title: fn(T) -> &'static str,
        current: &mut T,
    ) {
        let (choices, name): (Vec<_>, _) =
            (choices.iter().map(|it| (*it, title(*it), "")).collect(), self.name(label));
        let edited = property(self.ui, label, help, |ui| one_of(ui, &name, *current, &choices));
        assign(current, edited);
    }
}
