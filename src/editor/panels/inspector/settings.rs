//! On what, and when, a watcher or checklist evaluates.

use egui::Ui;
use gatewright_catalog::{Field, Type};
use gatewright_model::machine::Shelf;
use gatewright_model::watcher::Settings;
use gatewright_model::{Asset, EditError, ListRef, Project, Target};

use super::machine;
use crate::editor::icons;
use crate::editor::panels::part_problems;
use crate::editor::session::Session;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::{OperandEditor, Surroundings, target_picker};
use crate::editor::widgets::{IconButton, checkbox, heading, leaving_room, property};

pub(super) fn show(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    let project = session.project();
    let (settings, once) = match asset {
        Asset::Watcher(name) => (project.watchers.get(name).map(|it| &it.settings), None),
        _ => project.checklists.get(asset.name()).map(|it| (&it.settings, it.once)).unzip(),
    };
    let Some((settings, id)) = settings.zip(project.id_of(asset)) else { return };
    let mut edited = settings.clone();
    target(ui, session, &mut edited.target);
    if let Some(loops) = once.and_then(|once| {
        switch(ui, "Loop", "After the last entry it starts again, with none completed.", !once)
    }) {
        session.set("Switch Loop", |it| it.checklist_mut(asset.name()), |it| it.once = !loops);
    }
    let help = "Logs the result of every evaluation, and warns if the list is off.";
    edited.debug = switch(ui, "Debug", help, settings.debug).unwrap_or(settings.debug);
    heading(ui, "Evaluates");
    timing(ui, session, &ListRef::inner(asset, id, Shelf::When), &mut edited);
    if edited != *settings {
        session.set(
            &format!("Edit {}", asset.noun()),
            |it| settings_mut(it, asset),
            |it| *it = edited,
        );
    }
    part_problems(ui, session, asset, id);
    machine::runners(ui, session, asset);
}

fn settings_mut<'a>(
    project: &'a mut Project,
    asset: &Asset,
) -> Result<&'a mut Settings, EditError> {
    match asset {
        Asset::Watcher(name) => project.watcher_mut(name).map(|it| &mut it.settings),
        _ => project.checklist_mut(asset.name()).map(|it| &mut it.settings),
    }
}

fn target(ui: &mut Ui, session: &mut Session, target: &mut Target) {
    property(
        ui,
        "Target",
        "The Dynamic Target of its conditions and of its Then and Else.",
        |ui| {
            let is_set = *target != Target::Dynamic;
            let picked = leaving_room(ui, if is_set { ROW_HEIGHT } else { 0.0 }, |ui| {
                target_picker(ui, session, "Target of its lists", target)
            });
            picked.into_iter().for_each(|picked| *target = picked);
            if is_set && ui.add(IconButton::new(icons::CLOSE, "Clear the target")).clicked() {
                *target = Target::Dynamic;
            }
        },
    );
}

fn timing(ui: &mut Ui, session: &mut Session, list: &ListRef, settings: &mut Settings) {
    let help = "As it is switched on, which is on the first tick of its object.";
    settings.on_enable =
        switch(ui, "On enable", help, settings.on_enable).unwrap_or(settings.on_enable);
    let help = "As it is switched off, or its object is deactivated or removed.";
    settings.on_disable =
        switch(ui, "On disable", help, settings.on_disable).unwrap_or(settings.on_disable);
    if let Some(repeats) =
        switch(ui, "Repeat", "Again and again while it is on.", settings.repeat.is_some())
    {
        settings.repeat = repeats.then(|| 0.5.into());
    }
    if let Some(seconds) = &mut settings.repeat {
        let mut field = Field::of_type(Type::Float);
        (field.min, field.unit, field.help) =
            (Some(0.0), "s".to_owned(), "With 0 it evaluates on every tick.".to_owned());
        let editor = OperandEditor {
            surroundings: Surroundings { list },
            label: "Repeat time",
            name: "Repeat time",
            field: &field,
        };
        editor.show(ui, session, seconds).into_iter().for_each(|edited| *seconds = edited);
    }
}

pub(super) fn switch(ui: &mut Ui, label: &str, help: &str, on: bool) -> Option<bool> {
    property(ui, label, help, |ui| checkbox(ui, label, on))
}
