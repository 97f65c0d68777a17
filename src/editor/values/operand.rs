//! A field of a row, which can hold a constant or take its value from elsewhere.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Field, Literal, Member, Source, Storage, Type};
use gatewright_model::{ListRef, Operand, PropertyRead, Role, RowId};

use super::constant::misfit;
use super::constant_editor;
use super::references::list_picker;
use super::sets::{NEARBY, set_picker, takes_set};
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::{INDENT, ROW_HEIGHT, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    IconButton, blank_dropdown, dropdown, follow_up, leaving_room, property, stable,
};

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
        let edited = property(ui, self.label, &self.field.help, |ui| {
            let value = leaving_room(ui, ROW_HEIGHT, |ui| self.value(ui, doc, operand));
            let switchable = self.field.value_type.is_value() && self.field.source == Source::Any;
            value.or(switchable.then(|| self.source_switch(ui, doc, operand)).flatten())
        });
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
            _ => edited.or(stable(ui, (self.label, "of"), |ui| self.holder(ui, doc, operand))),
        }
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
            Operand::Constant(value) => {
                constant_editor(ui, doc, self.name, value, self.field).map(Operand::Constant)
            }
            Operand::Variable(name) | Operand::VariableOf(name, _) => {
                let name = self.variable_picker(ui, doc, name)?;
                Some(self.with_variable(&doc.project(), operand, name))
            }
            Operand::Parameter(name) => self.parameter_picker(ui, doc, name),
            Operand::Property(read) => self.property_picker(ui, doc, &read.property),
            Operand::Role(role) => {
                let choice =
                    |it: Role| Choice::new(Operand::Role(it), it.label()).current(it == *role);
                picker::popup(&dropdown(ui, self.name, role.label(), None), || {
                    self.roles().iter().copied().map(choice).collect()
                })
            }
            _ => misfit(ui, self.name, &operand.to_string(), self.field)
                .map(|_| Operand::default_for(self.field)),
        }
    }

    fn roles(&self) -> &'static [Role] {
        match self.field.value_type {
            Type::Object => &[Role::DynamicTarget, Role::Owner, Role::Sender, Role::Payload],
            Type::Bool | Type::Int | Type::Float | Type::Text => &[Role::Payload],
            _ => &[],
        }
    }

    fn source_switch(&self, ui: &mut Ui, doc: &Doc, operand: &Operand) -> Option<Operand> {
        let sources = self.sources(doc, operand);
        let is_current = |source: &Operand| match source {
            Operand::Role(_) => source == operand,
            Operand::Variable(_) => {
                matches!(operand, Operand::Variable(_) | Operand::VariableOf(..))
            }
            _ => std::mem::discriminant(source) == std::mem::discriminant(operand),
        };
        let (icon, label) = sources
            .iter()
            .find(|it| is_current(&it.value))
            .map_or((icons::CONSTANT, ""), |it| (it.icon, &it.label));
        let (name, tooltip) = (
            format!("Source of {}", self.name),
            format!("{label}. Click to take the value from elsewhere."),
        );
        let is_bound = !matches!(operand, Operand::Constant(_));
        let button = ui.add(
            IconButton::new(icon, &name).tooltip(&tooltip).switch(is_bound, colors(ui).accent),
        );
        let menu = || {
            sources
                .iter()
                .cloned()
                .map(|it| Choice { is_current: is_current(&it.value), ..it })
                .collect()
        };
        let picked = picker::popup(&button, menu).filter(|source| !is_current(source))?;
        if let Some(constant) = operand.constant() {
            ui.data_mut(|data| data.insert_temp(self.replaced_id(), constant.clone()));
        }
        follow_up(ui.ctx(), self.name);
        Some(picked)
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
