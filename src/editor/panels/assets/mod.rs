//! The open assets, as tabs that can be dragged into splits.

mod find_bar;
mod splits;

use egui::Ui;
use gatewright_model::{Referent, Sort, Subject};

use super::{arena, definitions, graph, scenario, watcher};
use crate::editor::requests::{Request, request};
use crate::editor::session::{Session, TabKind};
use crate::editor::widgets::{Button, empty_state};
use crate::editor::{conditions, icons};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    if session.view.tabs.active().is_some() {
        return splits::show(ui, session);
    }
    let text = if session.doc.project().lists.is_empty() {
        "A condition list answers one question, such as \"Can attack\"."
    } else {
        "Pick something in the Project panel, or make more logic."
    };
    if empty_state(ui, icons::LIST, text, Some("Make a list")) {
        request(ui, Request::Create(Referent::List));
    }
    for (label, referent) in [
        ("Make a state machine", Referent::Runnable(Sort::Machine)),
        ("Make a sequence", Referent::Runnable(Sort::Sequence)),
    ] {
        if ui.vertical_centered(|ui| ui.add(Button::filled(label))).inner.clicked() {
            request(ui, Request::Create(referent));
        }
    }
}

/// The contents of a tab, which has to be the active one.
fn editor(ui: &mut Ui, session: &mut Session, tab: &Subject) {
    let Some(kind) = TabKind::of(&tab.referent) else { return };
    match kind {
        TabKind::Kind => definitions::kind_editor(ui, &mut session.doc, &tab.name),
        TabKind::Component => definitions::component_editor(ui, &mut session.doc, &tab.name),
        TabKind::Runnable(Sort::Machine | Sort::Sequence | Sort::Checklist) => {
            graph::show(ui, session)
        }
        TabKind::Runnable(Sort::Zone) => arena::zone_editor(ui, session, &tab.name),
        TabKind::Runnable(Sort::Damageable) => arena::damageable_editor(ui, session, &tab.name),
        TabKind::Reaction => arena::reaction_editor(ui, session, &tab.name),
        TabKind::Runnable(Sort::Watcher) => watcher::editor(ui, session, &tab.name),
        TabKind::Scenario => scenario::editor(ui, session, &tab.name),
        TabKind::List => conditions::list_editor(ui, session, &tab.name),
    }
}
