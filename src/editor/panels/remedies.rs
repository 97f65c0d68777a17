//! The buttons that answer a warning.

use egui::Ui;
use gatewright_analysis::Reading;
use gatewright_compiler::{Code, Problem};

use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::widgets::{Button, IconButton};

const READINGS: [(Reading, &str, &str); 2] = [
    (Reading::AndFirst, "AND first", "Regroup as 1 OR (2 AND 3), which changes the result"),
    (Reading::TopToBottom, "Group as is", "Regroup as (1 OR 2) AND 3, which is what it does now"),
];

/// For a layout that runs from right to left.
pub fn remedies(ui: &mut Ui, session: &mut Session, problem: &Problem, is_silenced: bool) {
    if problem.is_error() || !problem.place.can_allow() {
        return;
    }
    let (icon, verb, help) = match is_silenced {
        true => (icons::RESTORE, "Restore", "Warn of this again"),
        false => (icons::SILENCE, "Silence", "This is meant: silence the warning here"),
    };
    let name = format!("{verb} {} at {}", problem.code.name(), problem.place);
    if ui.add(IconButton::new(icon, &name).tooltip(help)).clicked() {
        session.set_silenced(problem, !is_silenced);
    }
    if problem.code == Code::MixedConnectors && !is_silenced {
        for (reading, label, help) in READINGS {
            if ui.add(Button::filled(label)).on_hover_text(help).clicked() {
                session.regroup(problem, reading);
            }
        }
    }
}
