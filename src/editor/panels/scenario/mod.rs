use egui::Ui;

use crate::editor::session::Session;

pub(super) fn editor(_ui: &mut Ui, _session: &mut Session, _name: &str) {}

pub(super) fn settings(_ui: &mut Ui, _session: &mut Session, _name: &str) {}
