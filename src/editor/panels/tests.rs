use egui::Ui;

use crate::editor::session::Session;

pub(super) fn show(_ui: &mut Ui, _session: &mut Session) {}
