//! On what, and when, a watcher or checklist evaluates.

use egui::Ui;
use gatewright_catalog::{Field, Type};
use gatewright_model::watcher::Settings;
use gatewright_model::{Asset, EditError, ListRef, ListSlot, Project, Sort, Target};

use super::machine;
use crate::editor::icons;
use crate::editor::panels::part_problems;
use crate::editor::session::{Doc, RunControl};
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::{OperandEditor, target_details, target_picker};
use crate::editor::widgets::{
    IconButton, assign, checkbox, heading, leaving_room, property, stable,
};

pub(super) fn show(ui: &mut Ui, control: &mut RunControl, asset: &Asset) {
    let project = control.doc.project();
    let (settings, once) = match asset {
        Asset::Runnable(Sort::Watcher, name) => {
            (project.watchers.get(name).map(|it| &it.settings), None)
        }
        Asset::Runnable(Sort::Checklist, name) => {
            project.checklists.get(name).map(|it| (&it.settings, it.once)).unzip()
        }
        _ => return,
    };
    let Some((settings, id)) = settings.zip(project.id_of(asset)) else { return };
    let mut edited = settings.clone();
    let list = &ListRef::inner(asset, id, ListSlot::When);
    target(ui, control.doc, &mut edited.target);
    let details = stable(ui, "details", |ui| {
        target_details(ui, control.doc, (list, None), "Value of the target", &settings.target)
    });
    assign(&mut edited.target, details);
    if let Some(loops) = once.and_then(|once| {
        switch(ui, "Loop", "After the last entry it starts again, with none completed.", !once)
    }) {
        control.doc.set("Switch Loop", |it| it.checklist_mut(asset.name()), |it| it.once = !loops);
    }
    let help = "Logs the result of every evaluation, and warns if the list is off.";
    edited.debug = switch(ui, "Debug", help, settings.debug).unwrap_or(settings.debug);
    heading(ui, "Evaluates");
    timing(ui, control.doc, list, &mut edited);
    if edited != *settings {
        let accessible = &format!("Edit {}", asset.noun());
        control.doc.set(accessible, |it| settings_mut(it, asset), |it| *it = edited);
    }
    part_problems(ui, control.doc, asset, id);
    machine::runners(ui, control.run(), asset);
}

fn settings_mut<'a>(
    project: &'a mut Project,
    asset: &Asset,
) -> Result<&'a mut Settings, EditError> {
    match asset {
        Asset::Runnable(Sort::Watcher, name) => {
            project.watcher_mut(name).map(|it| &mut it.settings)
        }
        Asset::Runnable(Sort::Checklist, name) => {
            project.checklist_mut(name).map(|it| &mut it.settings)
        }
        _ => Err(EditError::Gone),
    }
}

fn target(ui: &mut Ui, doc: &mut Doc, target: &mut Target) {
    let help = "The Dynamic Target of its conditions and of its Then and Else.";
    property(ui, "Target", help, |ui| {
        let is_set = *target != Target::Dynamic;
        let picked = leaving_room(ui, if is_set { ROW_HEIGHT } else { 0.0 }, |ui| {
            target_picker(ui, doc, "Target of its lists", target)
        });
        assign(target, picked);
        if is_set && ui.add(IconButton::new(icons::CLOSE, "Clear the target")).clicked() {
            *target = Target::Dynamic;
        }
    });
}

fn timing(ui: &mut Ui, doc: &mut Doc, list: &ListRef, settings: &mut Settings) {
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
        (field.min, field.unit, field.help) = (
            Some(0.0),
            "s".to_owned(),
            "With 0 it evaluates on every tick. It hears signals in between too.".to_owned(),
        );
        let editor = OperandEditor {
            list,
            row: None,
            label: "Repeat time",
            name: "Repeat time",
            field: &field,
        };
        assign(seconds, editor.show(ui, doc, seconds));
    }
}

pub(super) fn switch(ui: &mut Ui, label: &str, help: &str, on: bool) -> Option<bool> {
    property(ui, label, help, |ui| checkbox(ui, label, on))
}
