//! A question before an edit that drops some of the user's work.

use egui::Ui;

use super::{buttons, title};
use crate::editor::session::Session;

pub struct Confirmation {
    title: String,
    text: String,
    button: &'static str,
    edit: Box<dyn Fn(&mut Session)>,
}

impl Confirmation {
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        button: &'static str,
        edit: impl Fn(&mut Session) + 'static,
    ) -> Self {
        Self { title: title.into(), text: text.into(), button, edit: Box::new(edit) }
    }

    /// Answers whether it was answered.
    pub(super) fn show(&self, ui: &mut Ui, session: &mut Session) -> bool {
        title(ui, &self.title, &self.text);
        let answer = buttons(ui, &[self.button, "Cancel"]);
        if answer == Some(self.button) {
            (self.edit)(session);
        }
        answer.is_some()
    }
}
