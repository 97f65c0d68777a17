//! What the analysis says of a list, under its rows.

use egui::{Align, Layout, Ui, vec2};
use gatewright_catalog::RowSort;
use gatewright_compiler::{Code, Problem};

use super::ListView;
use crate::editor::icons;
use crate::editor::modals::Modal;
use crate::editor::panels::remedies::remedies;
use crate::editor::requests::request;
use crate::editor::session::{Analysis, Doc};
use crate::editor::theme::{ROW_HEIGHT, SMALL_GAP};
use crate::editor::widgets::{IconButton, Status, hint, message, stable};

/// The Problems panel has them all.
const MOST_SHOWN: usize = 5;

/// The width that a message needs to have labelled buttons beside it.
const WIDE: f32 = 460.0;

impl ListView<'_> {
    pub(super) fn warnings(&self, ui: &mut Ui, doc: &mut Doc, analysis: &Analysis) {
        let found = analysis.warnings().clone();
        let warnings = found.of_list(self.at);
        for (index, warning) in warnings.iter().take(MOST_SHOWN).enumerate() {
            stable(ui, ("warning", index), |ui| warning_line(ui, doc, warning));
        }
        if warnings.len() > MOST_SHOWN {
            hint(ui, &format!("{} more are in Problems.", warnings.len() - MOST_SHOWN));
        }
    }

    pub(super) fn truth_table_button(&self, ui: &mut Ui) {
        let name = format!("Truth table{}", self.suffix);
        if self.list.sort == RowSort::Condition
            && self.list.all_rows().nth(1).is_some()
            && ui.add(IconButton::new(icons::TRUTH_TABLE, &name).tooltip("Truth table")).clicked()
        {
            request(ui, Modal::TruthTable(self.at.clone(), Default::default()));
        }
    }
}

fn warning_line(ui: &mut Ui, doc: &mut Doc, warning: &Problem) {
    let row = warning.place.row.as_ref().map(|row| format!("row {}: ", row.number()));
    let text = row.unwrap_or_default() + &warning.full_message();
    let is_stacked = matches!(warning.code, Code::MixedConnectors | Code::SignalNeverSent)
        && ui.available_width() < WIDE;
    if is_stacked {
        message(ui, Status::Warning, &text);
    }
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
        remedies(ui, doc, warning, false);
        if !is_stacked {
            ui.vertical(|ui| {
                ui.add_space(SMALL_GAP);
                message(ui, Status::Warning, &text);
            });
        }
    });
}
