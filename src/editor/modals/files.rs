//! The questions on the way to a save.

use std::path::Path;

use egui::{RichText, Ui};
use gatewright_catalog::file::Position;
use gatewright_model::store::StoreError;

use super::{Modal, buttons, title};
use crate::editor::Editor;
use crate::editor::files::{Intent, Purpose};
use crate::editor::theme::{self, colors};
use crate::editor::widgets::{Status, message};

const CANCEL: &str = "Cancel";

impl Editor {
    pub(super) fn unsaved_question(&mut self, ui: &mut Ui, intent: &Intent) -> bool {
        let name = self.session.as_ref().map(|session| session.title()).unwrap_or_default();
        title(ui, &format!("Save the changes to {name}?"), "They are lost if you do not.");
        let answer = buttons(ui, &["Save", CANCEL, "Discard changes"]);
        match answer {
            Some("Save") => self.save(Some(intent.clone())),
            Some(CANCEL) | None => {}
            Some(_) => self.carry_out(intent.clone()),
        }
        answer.is_some()
    }

    pub(super) fn overwrite_question(
        &mut self,
        ui: &mut Ui,
        purpose: &Purpose,
        path: &Path,
    ) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        title(ui, &format!("Replace {name}?"), &format!("{} is there already.", path.display()));
        let answer = buttons(ui, &["Replace", CANCEL]);
        if answer.is_some_and(|answer| answer != CANCEL) {
            self.take_path(purpose.clone(), path, true);
        }
        answer.is_some()
    }

    pub(super) fn conflict_question(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        then: Option<&Intent>,
    ) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = "Something else has written to it since it was opened or saved here.";
        title(ui, &format!("{name} has changed on disk"), text);
        let answer = buttons(ui, &["Save a copy…", CANCEL, "Replace it"]);
        match answer {
            Some("Replace it") => self.save_at(path, then.cloned()),
            Some(CANCEL) | None => {}
            Some(_) => self.ask_for_path(Purpose::SaveAs(then.cloned())),
        }
        answer.is_some()
    }

    pub(super) fn comments_question(&mut self, ui: &mut Ui, modal: Modal) -> Option<Modal> {
        let Modal::DropComments(save, then) = modal else { return None };
        title(
            ui,
            "Save without the comments?",
            "Saving keeps only the comments at the very top of a file. The first that would go:",
        );
        for (path, position) in save.lost_comments() {
            location(ui, path, Some(*position));
        }
        match buttons(ui, &["Save without them", CANCEL]) {
            None => return Some(Modal::DropComments(save, then)),
            Some(CANCEL) => {}
            Some(_) => self.write(*save, then),
        }
        None
    }
}

pub(super) fn error_notice(ui: &mut Ui, heading: &str, error: &StoreError) -> bool {
    title(ui, heading, "");
    location(ui, &error.path, error.error.position);
    message(ui, Status::Error, &error.error.cause.chars().take(600).collect::<String>());
    buttons(ui, &["OK"]).is_some()
}

fn location(ui: &mut Ui, path: &Path, position: Option<Position>) {
    let place = position
        .map(|Position { line, column }| format!(", line {line}, column {column}"))
        .unwrap_or_default();
    let text = RichText::new(format!("{}{place}", path.display()))
        .font(theme::code())
        .color(colors(ui).text);
    ui.add(egui::Label::new(text).wrap().selectable(true));
}
