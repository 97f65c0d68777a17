//! The mark on a row with an outcome that no scenario reaches.

use egui::{Role, Sense, Ui, WidgetInfo};

use super::RowView;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::{self, GAP, colors};
use crate::editor::widgets::{Strip, paint_text, text_width};

/// With less room than this beside the row's name, the mark is its icon alone.
const ROOM_FOR_WORDS: f32 = 300.0;
const ICON_WIDTH: f32 = 18.0;

impl RowView<'_> {
    /// Takes its room from the right of `strip`.
    pub(super) fn coverage_mark(&self, ui: &Ui, session: &Session, strip: &mut Strip) {
        let Some(never) = session.coverage.gaps().and_then(|it| it.rows.get(&self.row.id)) else {
            return;
        };
        let (words, color) = (format!("Never {}", never.word()), colors(ui).warning);
        let has_room = strip.0.width() >= ROOM_FOR_WORDS;
        let width = if has_room { text_width(ui, &words, theme::small()) + GAP } else { 0.0 };
        let mut room = Strip(strip.right(ICON_WIDTH + width));
        let mark = ui.interact(room.0, ui.scope_id().with("coverage"), Sense::hover());
        paint_text(ui, room.left(ICON_WIDTH), icons::UNREACHED, theme::icon(), color);
        if has_room {
            paint_text(ui, room.0, &words, theme::small(), color);
        }
        let name = || self.named(&format!("{words}:"));
        mark.widget_info(|| WidgetInfo::labeled(Role::Label, true, name()));
        mark.on_hover_text(format!("{words} in any scenario"));
    }
}
