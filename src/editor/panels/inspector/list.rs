//! A list's owner and parameters.

use egui::Ui;
use gatewright_catalog::pack::Owner;
use gatewright_catalog::{Catalog, builtin_packs};
use gatewright_model::{Asset, List};

use super::parameters;
use crate::editor::icons;
use crate::editor::session::{Doc, Live, TargetChoice};
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, dropdown, hint, property};

pub(super) fn show(ui: &mut Ui, doc: &mut Doc, live: &mut Live, name: &str) {
    let (project, catalog) = (doc.project(), doc.catalog());
    let Some(list) = project.lists.get(name) else { return };
    owner_picker(ui, doc, name, list);
    if let Some(owner) = catalog.owners().get(&list.owner) {
        hint(ui, &format!("The Dynamic Target is {}.", owner.target));
        fitting_mock(ui, doc, live, name, owner);
    }
    parameters::show(ui, doc, &Asset::List(name.to_owned()));
}

fn owner_picker(ui: &mut Ui, doc: &mut Doc, name: &str, list: &List) {
    let catalog = doc.catalog();
    let label = |owner: &Owner| owner.menu.replace('/', ": ");
    let help = "What evaluates the list in the game. It decides the Dynamic Target.";
    let picked = property(ui, "Owner", help, |ui| {
        let button = match catalog.owners().get(&list.owner) {
            Some(owner) => dropdown(ui, "Owner", &label(owner), None),
            None if list.owner.is_empty() => dropdown(ui, "Owner", "None", Some(colors(ui).weak)),
            None => dropdown(ui, "Owner", &list.owner, Some(colors(ui).error)),
        };
        let unused = Catalog::builtin()
            .owners()
            .iter()
            .filter(|(id, _)| !catalog.owners().contains_key(*id));
        let choices = catalog.owners().iter().chain(unused).map(|(id, owner)| Choice {
            help: format!("The Dynamic Target is {}.", owner.target),
            ..Choice::new(id.clone(), label(owner)).current(*id == list.owner)
        });
        picker::popup(&button, || {
            std::iter::once(Choice::new(String::new(), "None")).chain(choices).collect()
        })
    });
    let Some(id) = picked else { return };
    doc.edit("Set owner", |project, catalog| {
        let home = builtin_packs()
            .iter()
            .find(|pack| pack.owners.contains_key(&id) && !catalog.packs().contains(&pack.name));
        if let Some(pack) = home {
            project.use_builtin_pack(&pack.name);
        }
        project.list_mut(name).map(|list| list.owner = id)
    });
}

/// Offers a mock of the owner's Dynamic Target, unless the scene has one.
fn fitting_mock(ui: &mut Ui, doc: &mut Doc, live: &mut Live, list: &str, owner: &Owner) {
    let project = doc.project();
    let scene = doc.scene().and_then(|name| project.scenes.get(name));
    let mut mocks = scene.iter().flat_map(|scene| scene.objects.values());
    if mocks.any(|mock| owner.components.iter().all(|name| mock.components.contains_key(name))) {
        return;
    }
    if ui.add(Button::filled(&format!("Add a mock {}", owner.mock)).icon(icons::OBJECT)).clicked()
        && let Some(name) = doc.add_mock(&owner.mock, &owner.components)
    {
        live.setup_mut(list).target = TargetChoice::Object(name);
    }
}
