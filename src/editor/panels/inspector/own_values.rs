//! A mock's values of the object variables, and its arguments for its machines.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Field, Literal};
use gatewright_model::MockObject;

use super::{components, variable_field};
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

/// All that an object of the run has for itself: its object variables and its components.
pub fn running_values(ui: &mut Ui, control: &mut RunControl, name: &str) {
    let (scene, catalog) = (control.run().scene().unwrap_or_default(), control.doc.catalog());
    let Some(object) = scene.objects.get(name) else { return };
    let mock = Mock { home: Home::Scene, name, object };
    let is_attached = |name: &&String| {
        catalog.components().get(*name).is_some_and(|it| it.scope == Scope::Attached)
    };
    let attached = Vec::from_iter(object.components.keys().filter(is_attached));
    if attached.is_empty() && control.doc.project().object_variables.is_empty() {
        return;
    }
    heading(ui, &format!("{name}'s own values"));
    variable_lines(ui, control, mock, |variable| format!("Running {variable} of {name}"));
    for component in attached {
        skip_or_show(ui, ("component", component), false, |ui| {
            components::values(ui, control, mock, component)
        });
    }
}

pub(super) fn variables(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    if !control.doc.project().object_variables.is_empty() {
        heading(ui, "Object variables");
    }
    variable_lines(ui, control, mock, |variable| format!("{variable} of the object"));
}

fn variable_lines(
    ui: &mut Ui,
    control: &mut RunControl,
    mock: Mock,
    accessible_name: impl Fn(&str) -> String,
) {
    let project = control.doc.project();
    let is_played = mock.home == Home::Scene && control.run().playback.play().is_some();
    for name in project.object_variables.keys().filter(|it| project.is_object_variable(it)) {
        let holder = if is_played { mock.name } else { "" };
        let Some(variable) = control.run().variable_of(holder, mock.object, name) else { continue };
        let (field, is_own) =
            (variable_field(&variable), !is_played && mock.object.variables.contains_key(name));
        let line = Line {
            label: name,
            name: accessible_name(name),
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
