//! A mock's values of the object variables, and its arguments for its machines.

use egui::Ui;
use gatewright_catalog::{Field, Literal};
use gatewright_model::MockObject;

use super::variable_field;
use crate::editor::icons;
use crate::editor::panels::mock_values::{Home, Mock};
use crate::editor::session::{Doc, RunControl};
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::{argument_field, constant_editor};
use crate::editor::widgets::{IconButton, heading, leaving_room, property, skip_or_show, stable};

enum Edit {
    Set(Literal),
    /// It follows the declaration again.
    Reset,
}

/// A value that follows its declaration unless the mock has its own.
struct Line<'a> {
    label: &'a str,
    name: String,
    field: Field,
    value: &'a Literal,
    is_own: bool,
}

impl Line<'_> {
    fn show(&self, ui: &mut Ui, doc: &mut Doc) -> Option<Edit> {
        property(ui, self.label, &self.field.help, |ui| {
            let edited = leaving_room(ui, ROW_HEIGHT, |ui| {
                constant_editor(ui, doc, &self.name, self.value, &self.field)
            });
            let name = format!("Reset {}", self.name);
            let reset = self.is_own
                && ui
                    .add(IconButton::new(icons::CLOSE, &name).tooltip("Follow the default"))
                    .clicked();
            edited.map(Edit::Set).or(reset.then_some(Edit::Reset))
        })
    }
}

pub(super) fn variables(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    let project = control.doc.project();
    if !project.object_variables.is_empty() {
        heading(ui, "Object variables");
    }
    let is_played = mock.home == Home::Scene && control.run().playback.play().is_some();
    for name in project.object_variables.keys().filter(|it| project.is_object_variable(it)) {
        let holder = if is_played { mock.name } else { "" };
        let Some(variable) = control.run().variable_of(holder, mock.object, name) else { continue };
        let (field, is_own) =
            (variable_field(&variable), !is_played && mock.object.variables.contains_key(name));
        let line = Line {
            label: name,
            name: format!("{name} of the object"),
            field,
            value: &variable.value,
            is_own,
        };
        skip_or_show(ui, name, false, |ui| match line.show(ui, control.doc) {
            Some(Edit::Set(value)) if is_played => {
                control.set_variable_for(mock.name, name, &value)
            }
            Some(Edit::Set(value)) => mock.set(control, &format!("Set {name}"), |it| {
                _ = it.variables.insert(name.clone(), value)
            }),
            Some(Edit::Reset) => mock
                .set(control, &format!("Reset {name}"), |it| _ = it.variables.shift_remove(name)),
            None => {}
        });
    }
}

pub(super) fn arguments(ui: &mut Ui, control: &mut RunControl, mock: Mock, machine: &str) {
    let project = control.doc.project();
    let Some(declared) =
        project.machines.get(machine).map(|it| &it.parameters).filter(|it| !it.is_empty())
    else {
        return;
    };
    heading(ui, &format!("Arguments for {machine}"));
    for (name, parameter) in declared {
        let own = mock.object.arguments.get(machine).and_then(|it| it.get(name));
        let (field, value) = (argument_field(parameter), own.unwrap_or(&parameter.value));
        let line = Line {
            label: name,
            name: format!("{name} for {machine}"),
            field,
            value,
            is_own: own.is_some(),
        };
        if let Some(edit) = stable(ui, name, |ui| line.show(ui, control.doc)) {
            mock.restructure(control, &format!("Set {name}"), |it| {
                set_argument(it, machine, name, edit)
            });
        }
    }
}

fn set_argument(mock: &mut MockObject, machine: &str, name: &str, edit: Edit) {
    let given = mock.arguments.entry(machine.to_owned()).or_default();
    match edit {
        Edit::Set(value) => drop(given.insert(name.to_owned(), value)),
        Edit::Reset => drop(given.shift_remove(name)),
    }
    mock.arguments.retain(|_, given| !given.is_empty());
}
