//! A mock object's place in its scene, and its components.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Catalog, Field, Type, builtin_packs, sentence_case};
use gatewright_model::{Asset, MockObject, Referent, Sort, Subject};

use super::{components, own_values};
use crate::editor::icons;
use crate::editor::panels::icon_of;
use crate::editor::panels::mock_values::{Home, Labels, Mock, TRANSFORM};
use crate::editor::requests::{Request, request};
use crate::editor::session::RunControl;
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::values::reference_picker;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Button, IconButton, Item, capitalised, dropdown, hint, leaving_room, property, stable,
};

pub(super) fn show(ui: &mut Ui, control: &mut RunControl, name: &str) {
    let scene = control.run().scene().unwrap_or_default();
    if let Some(object) = scene.objects.get(name) {
        fields(ui, control, Mock { home: Home::Scene, name, object });
    }
}

pub(super) fn show_template(ui: &mut Ui, control: &mut RunControl, name: &str) {
    if let Some(object) = control.doc.project().templates.get(name) {
        hint(
            ui,
            &format!("A Spawn action makes copies of it, called {name} 1, {name} 2 and so on."),
        );
        fields(ui, control, Mock { home: Home::Templates, name, object });
    }
}

fn fields(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    let (catalog, object) = (control.doc.catalog(), mock.object);
    for part in ["position", "rotation"].into_iter().skip(usize::from(mock.home == Home::Templates))
    {
        let label = sentence_case(part);
        mock.transform_field(ui, control, part, Labels { shown: &label, accessible: &label });
    }
    stable(ui, "assets", |ui| assets(ui, control, mock));
    for machine in &object.machines {
        stable(ui, ("arguments", machine), |ui| own_values::arguments(ui, control, mock, machine));
    }
    stable(ui, "variables", |ui| own_values::variables(ui, control, mock));
    stable(ui, "add", |ui| component_adder(ui, control, mock));
    let is_everywhere = |name: &String| {
        catalog.components().get(name).is_some_and(|it| it.scope == Scope::Everywhere)
    };
    for component in object.components.keys().filter(|name| !is_everywhere(name)) {
        stable(ui, component, |ui| components::section(ui, control, mock, component, false));
    }
    // To the mock scene, a kind that the game answers is a component of the same id.
    let (answers, everywhere): (Vec<_>, Vec<_>) = (catalog.components().keys())
        .filter(|name| is_everywhere(name) && *name != TRANSFORM)
        .partition(|name| catalog.condition(name).is_some());
    for (index, component) in everywhere.into_iter().enumerate() {
        stable(ui, component, |ui| components::section(ui, control, mock, component, index == 0));
    }
    stable(ui, "answers", |ui| components::mock_answers(ui, control, mock, &answers));
}

pub(super) fn parent_and_scale(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    if mock.home == Home::Scene {
        parent_picker(ui, control, mock);
    }
    mock.transform_field(ui, control, "scale", Labels { shown: "Scale", accessible: "Scale" });
}

/// The logic that it runs, and its Dynamic Target.
fn assets(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    let (project, running): (_, Vec<_>) = (control.doc.project(), mock.object.assets().collect());
    let all = MockObject::sorts()
        .flat_map(|sort| project.names_of(sort).into_iter().map(move |name| (sort, name)));
    let others: Vec<_> =
        all.filter(|(sort, name)| !running.contains(&Asset::runnable(*sort, *name))).collect();
    if others.is_empty() && running.is_empty() {
        return;
    }
    let choice = |(sort, name): (Sort, &String)| Choice {
        icon: icon_of(&Referent::Runnable(sort)),
        detail: capitalised(sort.noun()),
        ..Choice::new((sort, name.clone()), name)
    };
    property(ui, "Runs", "It runs them in this order on each tick.", |ui| {
        ui.vertical(|ui| {
            for (index, asset) in running.iter().enumerate() {
                stable(ui, index, |ui| ui.horizontal(|ui| asset_line(ui, control, mock, asset)));
            }
            let button =
                stable(ui, "add", |ui| ui.add(Button::flat(icons::ADD, "Add logic to run")));
            if let Some((sort, name)) =
                picker::popup(&button, || others.into_iter().map(choice).collect())
            {
                mock.restructure(control, &format!("Add {}", sort.noun()), |it| {
                    it.start_running(sort, name)
                });
            }
        })
    });
    if !running.is_empty() {
        let mut field = Field::of_type(Type::Object);
        "itself".clone_into(&mut field.empty);
        let picker = |ui: &mut Ui| {
            reference_picker(ui, control.doc, "Dynamic Target", &mock.object.target, &field)
        };
        let help = "What the rows and actions that it runs look at.";
        if let Some(target) = property(ui, "Dynamic Target", help, picker) {
            mock.restructure(control, "Set Dynamic Target", |it| it.target = target);
        }
    }
}

fn asset_line(ui: &mut Ui, control: &mut RunControl, mock: Mock, asset: &Asset) {
    let (Some(sort), name) = (asset.sort(), asset.name()) else { return };
    let (accessible, icon) =
        (format!("Open the {} {name}", asset.noun()), icon_of(&Referent::Runnable(sort)));
    let line = leaving_room(ui, ROW_HEIGHT, |ui| {
        Item { name: Some(&accessible), ..Item::new(icon, name) }.show(ui)
    });
    if line.clicked() && control.doc.project().id_of(asset).is_some() {
        request(ui, Request::Open(Subject::new(Referent::Runnable(sort), name)));
    }
    if ui.add(IconButton::new(icons::CLOSE, &format!("Stop running {name}"))).clicked() {
        mock.restructure(control, &format!("Remove {}", asset.noun()), |it| {
            it.running_mut(sort).retain(|it| it != name);
            it.arguments.retain(|machine, _| it.machines.contains(machine));
        });
    }
}

fn parent_picker(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    let Some((scene_name, scene)) = control.doc.scene().cloned().zip(control.run().scene()) else {
        return;
    };
    let current = mock.object.parent.as_str();
    let help = "Rows look for a component on the target, then its parents, then its children.";
    let picked = property(ui, "Parent", help, |ui| {
        let shown = if current.is_empty() { "None" } else { current };
        let button = dropdown(ui, "Parent", shown, current.is_empty().then_some(colors(ui).weak));
        let others = scene
            .objects
            .keys()
            .filter(|other| !scene.is_within(other, mock.name))
            .map(|it| (it.as_str(), it.as_str()));
        let choices = std::iter::once(("", "None"))
            .chain(others)
            .map(|(name, label)| Choice::new(name, label).current(name == current));
        picker::popup(&button, || choices.collect())
    });
    if let Some(parent) = picked {
        control.doc.edit("Set parent", |project, _| {
            project.scene_mut(&scene_name)?.set_parent(mock.name, parent)
        });
    }
}

fn component_adder(ui: &mut Ui, control: &mut RunControl, mock: Mock) {
    let catalog = control.doc.catalog();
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
        control.doc.update("Add component", |project| project.use_builtin_pack(&home.name));
    }
    mock.add_component(control, name, declared);
}
