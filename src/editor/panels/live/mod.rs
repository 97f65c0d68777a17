//! The open list's result for a mock target, and how it came about.

mod inputs;
mod results;
mod row_line;
mod setup;

use egui::Ui;

use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::widgets::{Status, empty_state, message, panel_body, stable};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (project, list) = (session.project(), session.view.list.clone());
    let Some((name, list)) = list.and_then(|name| project.lists.get_key_value(&name)) else {
        empty_state(
            ui,
            icons::TARGET,
            "Open a list to see what it answers for a mock target.",
            None,
        );
        return;
    };
    panel_body(ui, "live", |ui| {
        if let Some(failure) = session.live.failure() {
            message(ui, Status::Error, &failure.to_string());
        }
        let Some(evaluation) = session.live.evaluation() else { return };
        stable(ui, "setup", |ui| setup::show(ui, session, name, &evaluation));
        if session.live.all_objects {
            stable(ui, "objects", |ui| results::each_object(ui, session, &evaluation));
        } else {
            stable(ui, "result", |ui| results::one_target(ui, session, list, &evaluation));
            stable(ui, "inputs", |ui| inputs::show(ui, session, &evaluation));
        }
    });
}
