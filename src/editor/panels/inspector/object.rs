//! A mock object's place in its scene, and its components.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Catalog, Field, Type, builtin_packs, sentence_case};
use gatewright_model::{Referent, Subject};

use super::components;
use crate::editor::icons;
use crate::editor::panels::mock_values::{Home, Labels, Mock, TRANSFORM};
use crate::editor::session::Session;
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::reference_picker;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Button, IconButton, Item, dropdown, hint, leaving_room, property, stable,
};

pub(super) fn show(ui: &mut Ui, session: &mut Session, name: &str) {
    let scene = session.shown_scene().unwrap_or_default();
    if let Some(object) = scene.objects.get(name) {
        fields(ui, session, Mock { home: Home::Scene, name, object });
    }
}

pub(super) fn show_template(ui: &mut Ui, session: &mut Session, name: &str) {
    if let Some(object) = session.project().templates.get(name) {
        hint(
            ui,
            &format!("A Spawn action makes copies of it, called {name} 1, {name} 2 and so on."),
        );
        fields(ui, session, Mock { home: Home::Templates, name, object });
    }
}

fn fields(ui: &mut Ui, session: &mut Session, mock: Mock) {
    let (catalog, object) = (session.catalog(), mock.object);
    for part in ["position", "rotation"].into_iter().skip(usize::from(mock.home == Home::Templates))
    {
        let label = sentence_case(part);
        mock.transform_field(ui, session, part, Labels { shown: &label, accessible: &label });
    }
    stable(ui, "machines", |ui| machines(ui, session, mock));
    stable(ui, "add", |ui| component_adder(ui, session, mock));
    let is_everywhere = |name: &String| {
        catalog.components().get(name).is_some_and(|it| it.scope == Scope::Everywhere)
    };
    for component in object.components.keys().filter(|name| !is_everywhere(name)) {
        stable(ui, component, |ui| components::section(ui, session, mock, component, |_, _| {}));
    }
    let everywhere =
        catalog.components().iter().filter(|(name, _)| is_everywhere(name) && *name != TRANSFORM);
    for (index, (component, _)) in everywhere.enumerate() {
        let general = |ui: &mut Ui, session: &mut Session| {
            if index == 0 {
                if mock.home == Home::Scene {
                    parent_picker(ui, session, mock);
                }
                mock.transform_field(
                    ui,
                    session,
                    "scale",
                    Labels { shown: "Scale", accessible: "Scale" },
                );
            }
        };
        stable(ui, component, |ui| components::section(ui, session, mock, component, general));
    }
}

/// The machines that it runs, and their Dynamic Target.
fn machines(ui: &mut Ui, session: &mut Session, mock: Mock) {
    let (project, running) = (session.project(), &mock.object.machines);
    if project.machines.is_empty() && running.is_empty() {
        return;
    }
    property(ui, "Machines", "It runs them in this order.", |ui| {
        ui.vertical(|ui| {
            for (index, name) in running.iter().enumerate() {
                stable(ui, index, |ui| {
                    ui.horizontal(|ui| machine_line(ui, session, mock, index, name))
                });
            }
            let button = stable(ui, "add", |ui| ui.add(Button::flat(icons::ADD, "Add a machine")));
            let others = project.machines.keys().filter(|name| !running.contains(name));
            if let Some(name) =
                picker::popup(&button, || others.map(|it| Choice::new(it.clone(), it)).collect())
            {
                mock.restructure(session, "Add machine", |it| it.machines.push(name));
            }
        })
    });
    if !running.is_empty() {
        let mut field = Field::of_type(Type::Object);
        "itself".clone_into(&mut field.empty);
        let picker = |ui: &mut Ui| {
            reference_picker(ui, session, "Dynamic Target", &mock.object.target, &field)
        };
        if let Some(target) = property(
            ui,
            "Dynamic Target",
            "What the rows and actions of its machines look at.",
            picker,
        ) {
            mock.restructure(session, "Set Dynamic Target", |it| it.target = target);
        }
    }
}

fn machine_line(ui: &mut Ui, session: &mut Session, mock: Mock, index: usize, name: &str) {
    let accessible = format!("Open the machine {name}");
    let line = leaving_room(ui, ROW_HEIGHT, |ui| {
        Item { name: Some(&accessible), ..Item::new(icons::MACHINE, name) }.show(ui)
    });
    if line.clicked() && session.project().machines.contains_key(name) {
        session.view.activate(Subject::new(Referent::Machine, name));
    }
    if ui.add(IconButton::new(icons::CLOSE, &format!("Stop running {name}"))).clicked() {
        mock.restructure(session, "Remove machine", |it| drop(it.machines.remove(index)));
    }
}

fn parent_picker(ui: &mut Ui, session: &mut Session, mock: Mock) {
    let Some((scene_name, scene)) = session.view.scene.clone().zip(session.shown_scene()) else {
        return;
    };
    let current = mock.object.parent.as_str();
    let picked = property(
        ui,
        "Parent",
        "Rows look for a component on the target, then its parents, then its children.",
        |ui| {
            let button = dropdown(
                ui,
                "Parent",
                if current.is_empty() { "None" } else { current },
                current.is_empty().then_some(colors(ui).weak),
            );
            let others = scene
                .objects
                .keys()
                .filter(|other| !scene.is_within(other, mock.name))
                .map(|it| (it.as_str(), it.as_str()));
            let choices = std::iter::once(("", "None"))
                .chain(others)
                .map(|(name, label)| Choice::new(name, label).current(name == current));
            picker::popup(&button, || choices.collect())
        },
    );
    if let Some(parent) = picked {
        session.edit("Set parent", |project, _| {
            project.scene_mut(&scene_name)?.set_parent(mock.name, parent)
        });
    }
}

fn component_adder(ui: &mut Ui, session: &mut Session, mock: Mock) {
    let catalog = session.catalog();
    let button = ui.add(Button::filled("Add a component").icon(icons::ADD));
    let unused = Catalog::builtin()
        .components()
        .iter()
        .filter(|(name, _)| !catalog.components().contains_key(*name));
    let all = catalog
        .components()
        .iter()
        .map(|it| (it, ""))
        .chain(unused.map(|it| (it, "From other packs")));
    let addable = all.filter(|((name, it), _)| {
        it.scope == Scope::Attached && !mock.object.components.contains_key(*name)
    });
    let choices = addable.map(|((name, declared), folder)| Choice {
        folder: folder.to_owned(),
        help: declared.help.clone(),
        ..Choice::new((name, declared), declared.label_for(name))
    });
    let Some((name, declared)) = picker::popup(&button, || choices.collect()) else { return };
    if let Some(home) = builtin_packs()
        .iter()
        .find(|it| it.components.contains_key(name) && !catalog.packs().contains(&it.name))
    {
        session.set(
            "Add component",
            |project| Ok(project),
            |project| project.use_builtin_pack(&home.name),
        );
    }
    mock.add_component(session, name, declared);
}
