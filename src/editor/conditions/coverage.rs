//! The mark on a row with an outcome that no scenario reaches.

use egui::{Rect, Ui};

use super::RowView;
use crate::editor::icons;
use crate::editor::session::TestRuns;
use crate::editor::theme::{self, GAP, colors};
use crate::editor::widgets::{Strip, label_area, paint_text, text_width};

/// With less room than this beside the row's name, the mark is its icon alone.
const ROOM_FOR_WORDS: f32 = 400.0;
const ICON_WIDTH: f32 = 18.0;

impl RowView<'_> {
    /// How much of `room` the mark takes.
    pub(super) fn coverage_width(&self, ui: &Ui, tests: &TestRuns, room: f32) -> f32 {
        match self.gap_in_coverage(tests) {
            None => 0.0,
            Some(_) if room < ROOM_FOR_WORDS => ICON_WIDTH,
            Some(words) => ICON_WIDTH + text_width(ui, &words, theme::small()) + GAP,
        }
    }

    pub(super) fn coverage_mark(&self, ui: &Ui, tests: &TestRuns, rect: Rect) {
        let Some(words) = self.gap_in_coverage(tests) else { return };
        let (mut room, color) = (Strip(rect), colors(ui).warning);
        let mark = label_area(ui, rect, "coverage", || self.named(&format!("{words}:")));
        paint_text(ui, room.left(ICON_WIDTH), icons::UNREACHED, theme::icon(), color);
        paint_text(ui, room.0, &words, theme::small(), color);
        mark.on_hover_text(format!("{words} in any scenario"));
    }

    fn gap_in_coverage(&self, tests: &TestRuns) -> Option<String> {
        Some(format!("Never {}", tests.gaps()?.rows.get(&self.row.id)?.word()))
    }
}
