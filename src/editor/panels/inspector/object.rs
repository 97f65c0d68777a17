//! A mock object's place in its scene, and its components.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Catalog, builtin_packs, sentence_case};
use gatewright_model::{MockComponent, Scene};

use super::components;
use crate::editor::icons;
use crate::editor::panels::mock_values::{Labels, Mock, TRANSFORM};
use crate::editor::session::Session;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, dropdown, property, stable};

pub(super) fn show(ui: &mut Ui, session: &mut Session, name: &str) {
    let (project, catalog) = (session.project(), session.catalog());
    let Some((scene_name, scene)) =
        session.view.scene.as_ref().and_then(|it| project.scenes.get_key_value(it))
    else {
        return;
    };
    let Some(object) = scene.objects.get(name) else { return };
    let mock = Mock { scene: scene_name, name, object };
    for part in ["position", "rotation"] {
        let label = sentence_case(part);
        mock.transform_field(ui, session, part, Labels { shown: &label, accessible: &label });
    }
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
                parent_picker(ui, session, mock, scene);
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

fn parent_picker(ui: &mut Ui, session: &mut Session, mock: Mock, scene: &Scene) {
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
            project.scene_mut(mock.scene)?.set_parent(mock.name, parent)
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
    session.edit("Add component", |project, catalog| {
        let home = builtin_packs().iter().find(|pack| {
            pack.components.contains_key(name) && !catalog.components().contains_key(name)
        });
        home.into_iter().for_each(|pack| project.use_builtin_pack(&pack.name));
        project
            .object_mut(mock.scene, mock.name)
            .map(|it| drop(it.components.insert(name.clone(), MockComponent::new(declared))))
    });
}
