//! A watcher's tab: its list, its two responses, and its methods to try while playing.

use egui::{Align, Label, Layout, RichText, Ui};
use gatewright_catalog::Literal;
use gatewright_model::machine::Shelf;
use gatewright_model::{Asset, ListRef, PartId};
use gatewright_runtime::export::Method;

use super::graph::watch_picker;
use super::signal_values::{object_row, payload_row};
use crate::editor::conditions::ListSection;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::{self, colors};
use crate::editor::widgets::{Button, heading, panel_body, stable, toolbar};

pub(super) fn editor(ui: &mut Ui, session: &mut Session, name: &str) {
    let asset = Asset::Watcher(name.to_owned());
    let Some(id) = session.project().id_of(&asset) else { return };
    session.view.list.get_or_insert_with(|| ListRef::inner(&asset, id, Shelf::When));
    toolbar(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            watch_picker(ui, session, &asset);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(name).font(theme::strong(14.0))).truncate());
                ui.add(
                    Label::new(RichText::new(status(session, &asset)).color(colors(ui).weak))
                        .truncate(),
                );
            });
        });
    });
    panel_body(ui, "watcher", |ui| {
        entry_lists(ui, session, &asset, id);
        ui.separator();
        stable(ui, "methods", |ui| methods(ui, session, &asset));
    });
}

fn status(session: &Session, asset: &Asset) -> String {
    let Some(status) = session.watch(asset).and_then(|watch| watch.watcher()) else {
        return String::new();
    };
    match status.entries.first().and_then(|entry| entry.last_result) {
        Some(result) if status.is_enabled => format!("Enabled, last result {result}"),
        Some(result) => format!("Disabled, last result {result}"),
        None => "Not evaluated yet".to_owned(),
    }
}

/// The conditions, Then and Else of a watcher, or of a checklist's entry.
pub(super) fn entry_lists(ui: &mut Ui, session: &mut Session, asset: &Asset, entry: PartId) {
    let lists = [
        (Shelf::When, "Conditions", "What it evaluates.", "none, so it is true"),
        (Shelf::Then, "Then", "Instant actions and signals, run when the conditions pass.", ""),
        (Shelf::Else, "Else", "Instant actions and signals, run when the conditions fail.", ""),
    ];
    for (shelf, title, help, while_empty) in lists {
        ui.separator();
        ListSection {
            while_empty,
            ..ListSection::new(ListRef::inner(asset, entry, shelf), title, help)
        }
        .show(ui, session);
    }
}

/// A button that works while the watched object runs the asset. Answers whether it was clicked.
pub fn method_button(
    ui: &mut Ui,
    session: &Session,
    asset: &Asset,
    label: &str,
    help: &str,
) -> bool {
    let button =
        ui.add_enabled(session.watch(asset).is_some(), Button::filled(label).icon(icons::PLAY));
    button
        .on_hover_text(help)
        .on_disabled_hover_text(format!("{help} It works while playing."))
        .clicked()
}

/// What the next evaluation by hand is given.
#[derive(Clone, Default)]
struct Trial {
    target: String,
    payload: Option<Literal>,
}

fn methods(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    heading(ui, "While playing");
    let id = ui.scope_id().with("trial");
    let mut trial: Trial = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        for (method, label, help) in [
            (
                Method::Evaluate,
                "Evaluate All",
                "Evaluates the list with the target and payload below, and responds.",
            ),
            (Method::InvokeThen, "Invoke Then", "Runs Then without evaluating."),
            (Method::InvokeElse, "Invoke Else", "Runs Else without evaluating."),
        ] {
            if method_button(ui, session, asset, label, help) {
                let target = Some(trial.target.as_str()).filter(|it| !it.is_empty());
                session.call(asset, method, 0, target, trial.payload.as_ref());
            }
        }
    });
    object_row(ui, session, ("Target", "Target of the evaluation"), "its own", &mut trial.target);
    payload_row(ui, session, "the evaluation", &mut trial.payload);
    ui.data_mut(|data| data.insert_temp(id, trial));
}
