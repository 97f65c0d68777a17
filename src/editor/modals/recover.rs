//! Offers the work that was left unsaved, one project at a time.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Ui;

use super::files::{located_cause, location};
use super::{buttons, title};
use crate::editor::Editor;
use crate::editor::files::Offer;
use crate::editor::widgets::{counted, hint};

const RECOVER: &str = "Recover";
const LATER: &str = "Later";
const DISCARD: &str = "Discard it";

impl Editor {
    pub(super) fn recovery_question(&mut self, ui: &mut Ui, offers: &mut VecDeque<Offer>) -> bool {
        let Some(offer) = offers.pop_front() else {
            let text = "Edits are kept while you work, and show here if Gatewright stops before they are saved.";
            title(ui, "There is nothing to recover", text);
            return buttons(ui, &["OK"]).is_some();
        };
        describe(ui, &offer);
        if !offers.is_empty() {
            hint(ui, &format!("After this one: {}.", counted(offers.len(), "other")));
        }
        let answers: &[_] =
            if offer.work.is_ok() { &[RECOVER, LATER, DISCARD] } else { &[LATER, DISCARD] };
        match buttons(ui, answers) {
            None => offers.push_front(offer),
            Some(RECOVER) => self.recover(offer, std::mem::take(offers).len()),
            Some(DISCARD) => offer.file.discard(),
            Some(_) => {}
        }
        offers.is_empty()
    }
}

fn describe(ui: &mut Ui, offer: &Offer) {
    let age = offer.file.written_at().and_then(|time| time.elapsed().ok()).unwrap_or_default();
    let text = format!("They were made {}, and never saved.", ago(age));
    match &offer.work {
        Ok(work) => {
            title(ui, &format!("Recover the edits to {}?", work.title()), &text);
            match work.path() {
                Some(path) => location(ui, path, None),
                None => hint(ui, "This project has no file yet."),
            }
        }
        Err(error) => {
            title(ui, "Some unsaved edits cannot be read", &text);
            located_cause(ui, error);
        }
    }
}

fn ago(age: Duration) -> String {
    let (count, unit) = match age.as_secs() / 60 {
        0 => return "a moment ago".to_owned(),
        minutes @ ..120 => (minutes, "minute"),
        minutes @ ..2880 => (minutes / 60, "hour"),
        minutes => (minutes / 1440, "day"),
    };
    format!("{} ago", counted(count as usize, unit))
}
