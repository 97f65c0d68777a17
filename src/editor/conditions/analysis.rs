//! What the analysis says of a list, under its rows.

use egui::{Align, Layout, Ui, vec2};
use gatewright_catalog::Sort;

use super::ListView;
use crate::editor::icons;
use crate::editor::panels::remedies::remedies;
use crate::editor::session::Session;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::widgets::{IconButton, Status, hint, message, stable};

/// The Problems panel has them all.
const MOST_SHOWN: usize = 5;

impl ListView<'_> {
    pub(super) fn warnings(&self, ui: &mut Ui, session: &mut Session) {
        let found = session.warnings.clone();
        let warnings = found.of_list(self.at);
        for (index, warning) in warnings.iter().take(MOST_SHOWN).enumerate() {
            let row = warning.place.row.as_ref().map(|row| format!("row {}: ", row.number()));
            let text = row.unwrap_or_default() + &warning.message;
            let (size, layout) =
                (vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Min));
            stable(ui, index, |ui| {
                ui.allocate_ui_with_layout(size, layout, |ui| {
                    remedies(ui, session, warning, false);
                    ui.vertical(|ui| message(ui, Status::Warning, &text));
                })
            });
        }
        if warnings.len() > MOST_SHOWN {
            hint(ui, &format!("{} more are in Problems.", warnings.len() - MOST_SHOWN));
        }
    }

    pub(super) fn truth_table_button(&self, ui: &mut Ui, session: &mut Session) {
        let name = format!("Truth table{}", self.suffix);
        if self.list.sort == Sort::Condition
            && self.list.all_rows().nth(1).is_some()
            && ui.add(IconButton::new(icons::TRUTH_TABLE, &name).tooltip("Truth table")).clicked()
        {
            session.show_truth_table(self.at);
        }
    }
}
