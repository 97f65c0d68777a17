//! A field of a row, which can hold a constant or take its value from elsewhere.

use egui::{Ui, vec2};
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Field, Literal, Member, Source, Storage, Type};
use gatewright_model::{ListRef, Operand, PropertyRead, RowId};

use super::constant::misfit;
use super::constant_editor;
use super::references::{list_picker, reference_button};
use super::sets::{NEARBY, set_picker, takes_set};
use super::sources::SOURCE_WIDTH;
use super::targets::object_menu;
use crate::editor::session::Doc;
use crate::editor::theme::{INDENT, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{blank_dropdown, dropdown, follow_up, leaving_room, property, stable};

/// In a narrower panel, a long value gets a line of its own.
const ROOMY: f32 = 360.0;

pub struct OperandEditor<'a> {
    /// The list that the row is in, whose parameters the field can read.
    pub list: &'a ListRef,
    /// None for a setting or an argument.
    pub row: Option<RowId>,
    pub label: &'a str,
    /// Its accessible name.
    pub name: &'a str,
    pub field: &'a Field,
}

impl OperandEditor<'_> {
    /// Shows the labelled field, and returns the new operand.
    pub fn show(&self, ui: &mut Ui, doc: &mut Doc, operand: &Operand) -> Option<Operand> {
        let edited = self.labelled_value(ui, doc, operand);
        match operand {
            _ if let Some(text) = operand.formula(self.field) => {
                let typed = stable(ui, (self.label, "formula"), |ui| self.formula(ui, doc, text));
                let is_plain = self.field.source == Source::Formula;
                edited.or(typed.map(|it| {
                    if is_plain { Literal::Text(it).into() } else { Operand::Formula(it) }
                }))
            }
            Operand::Property(read) => {
                edited.or(stable(ui, (self.label, "read"), |ui| self.read_details(ui, doc, read)))
            }
            _ => edited.or(self.holder(ui, doc, operand)),
        }
    }

    fn labelled_value(&self, ui: &mut Ui, doc: &mut Doc, operand: &Operand) -> Option<Operand> {
        let is_long = match operand {
            Operand::Property(_) | Operand::Constant(Literal::Vector(_) | Literal::List(_)) => true,
            Operand::Constant(_) => self.field.value_type == Type::Text,
            _ => false,
        };
        let is_stacked = is_long && self.has_sources() && ui.available_width() < ROOMY;
        let edited = property(ui, self.label, &self.field.help, |ui| {
            if !self.has_sources() {
                return self.value(ui, doc, operand);
            }
            let value = |ui: &mut Ui| if is_stacked { None } else { self.value(ui, doc, operand) };
            let edited = leaving_room(ui, SOURCE_WIDTH, value);
            let (_, rect) = ui.allocate_space(vec2(SOURCE_WIDTH, ROW_HEIGHT));
            edited.or(self.source_button(ui, rect, doc, operand))
        });
        if !is_stacked {
            return edited;
        }
        let line = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = SMALL_GAP;
            self.value(ui, doc, operand)
        };
        edited.or(stable(ui, (self.label, "value"), |ui| ui.horizontal_top(line).inner))
    }

    fn value(&self, ui: &mut Ui, doc: &mut Doc, operand: &Operand) -> Option<Operand> {
        match operand {
            _ if let Some(text) = operand.formula(self.field) => {
                self.present_value(ui, text);
                None
            }
            Operand::Constant(_) if self.field.source == Source::Property => {
                self.property_picker(ui, doc, "")
            }
            Operand::Constant(Literal::List(items))
                if items.is_empty() && takes_set(self.field) =>
            {
                set_picker(ui, doc, self.name, self.field)
            }
            Operand::Constant(Literal::Text(used))
                if self.field.value_type == Type::ConditionList =>
            {
                let own = self.list.name();
                list_picker(ui, doc, self.name, used, self.field, own)
                    .map(|it| Literal::Text(it).into())
            }
            Operand::Constant(Literal::Text(object))
                if self.field.value_type == Type::Object && self.has_sources() =>
            {
                let button = reference_button(ui, self.name, object, self.field);
                object_menu(&button, doc, operand, self.field)
            }
            Operand::Constant(value) if self.is_number(value) => {
                self.number(ui, doc, self.name, value).0
            }
            Operand::Constant(value) => {
                constant_editor(ui, doc, self.name, value, self.field).map(Operand::Constant)
            }
            Operand::Variable(name) | Operand::VariableOf(name, _) => {
                let exists = doc.project().variable(name).is_some();
                let button = self.declared_button(ui, "variable", name, exists);
                self.variable_menu(&button, doc, operand)
            }
            Operand::Parameter(name) => {
                let project = doc.project();
                let declared = project.parameters_of(&self.list.asset());
                let exists = declared.is_some_and(|it| it.contains_key(name));
                self.parameter_menu(&self.declared_button(ui, "parameter", name, exists), doc, name)
            }
            Operand::Property(read) => self.property_picker(ui, doc, &read.property),
            Operand::Role(role) => {
                self.role_menu(&dropdown(ui, self.name, role.label(), None), *role)
            }
            _ => misfit(ui, self.name, &operand.to_string(), self.field)
                .map(|_| Operand::default_for(self.field)),
        }
    }

    fn property_picker(&self, ui: &mut Ui, doc: &Doc, current: &str) -> Option<Operand> {
        let (project, catalog) = (doc.project(), doc.catalog());
        let button = match current {
            "" => blank_dropdown(ui, self.name, "Pick a property"),
            _ => {
                let shown = catalog.member(current).map_or(current.to_owned(), |it| {
                    let component = catalog.component_label(&it.component);
                    format!("{component}: {}", it.field.label_for(&it.name))
                });
                dropdown(ui, self.name, &shown, Some(colors(ui).accent))
            }
        };
        let fitting = catalog.members().iter().filter(|(_, it)| match &self.field.value_type {
            Type::Any => it.is_writable(),
            wanted => wanted.accepts(&it.field.value_type),
        });
        // A value is wanted more often than whether it is there.
        let (presences, values): (Vec<_>, Vec<_>) =
            fitting.partition(|(_, it)| matches!(it.storage, Storage::HasEntry(_)));
        let choices = values.into_iter().chain(presences).map(|(path, member)| Choice {
            folder: catalog.component_label(&member.component).to_owned(),
            help: member.field.help.clone(),
            ..Choice::new(member, member.field.label_for(&member.name)).current(path == current)
        });
        let member: &Member = picker::popup(&button, || choices.collect())
            .filter(|member| member.path() != current)?;
        // No name of a free set is a likelier guess than another.
        let first_key = |key: &Type| match key
            .name_set()
            .filter(|set| !catalog.name_sets().get(*set).is_some_and(|it| it.free))
            .and_then(|set| project.names_in(set, &catalog).first().copied())
        {
            Some(name) => name.into(),
            None => Operand::default_for(&Field::of_type(key.clone())),
        };
        let keys = member.keys.iter().map(first_key).collect();
        follow_up(ui.ctx(), self.name);
        Some(Operand::Property(Box::new(PropertyRead { property: member.path(), keys, of: None })))
    }

    /// A field that is set in under this one.
    pub(super) fn detail(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        label: &str,
        field: &Field,
        operand: &Operand,
    ) -> Option<Operand> {
        let name = format!("{label} of {}", self.name);
        let label = format!("{}{label}", " ".repeat(INDENT as usize / 4));
        OperandEditor { label: &label, name: &name, field, ..*self }.show(ui, doc, operand)
    }

    /// The keys and the object of a property, set in under its field.
    fn read_details(&self, ui: &mut Ui, doc: &mut Doc, read: &PropertyRead) -> Option<Operand> {
        let catalog = doc.catalog();
        let member = catalog.member(&read.property)?;
        let mut edited = read.clone();
        for (index, (key, key_type)) in read.keys.iter().zip(&member.keys).enumerate() {
            let label = match (key_type.name_set(), &member.storage) {
                (Some(set), _) => set.to_owned(),
                (None, _) if read.property == NEARBY => "Radius".to_owned(),
                (None, Storage::Query) => format!("Argument {}", index + 1),
                (None, _) => "Key".to_owned(),
            };
            if let Some(key) = stable(ui, index, |ui| {
                self.detail(ui, doc, &label, &Field::of_type(key_type.clone()), key)
            }) {
                edited.keys[index] = key;
            }
        }
        let mut object = Field::of_type(Type::Object);
        "the row's target".clone_into(&mut object.empty);
        if member.scope != Scope::World
            && let Some(of) =
                self.detail(ui, doc, "Object", &object, read.of.as_ref().unwrap_or(&"".into()))
        {
            edited.of = Some(of).filter(|of| of.text() != Some(""));
        }
        (edited != *read).then(|| Operand::Property(Box::new(edited)))
    }
}
