//! The Console panel.

use egui::{Frame, ScrollArea, Ui, vec2};

use crate::editor::icons;
use crate::editor::session::{Console, Playback};
use crate::editor::theme::{PADDING, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::{
    IconButton, Item, Status, hint, leaving_room, panel_body, search_field,
};

fn color_of(ui: &Ui, status: Status) -> egui::Color32 {
    match status {
        Status::True => colors(ui).logged_true,
        Status::False => colors(ui).logged_false,
        other => other.color(ui),
    }
}

/// The Console's filters, from the right end of its tab bar.
pub fn console_controls(ui: &mut Ui, console: &mut Console) {
    /// What the tabs themselves need.
    const TABS_WIDTH: f32 = 440.0;
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    ui.add_space(SMALL_GAP);
    if ui.add(IconButton::new(icons::DELETE, "Clear the Console")).clicked() {
        console.clear();
    }
    for status in [Status::False, Status::True] {
        let (name, is_shown) =
            (format!("Show {} results", status.word()), !console.hidden.contains(&status));
        if ui
            .add(IconButton::new(status.icon(), &name).switch(is_shown, color_of(ui, status)))
            .clicked()
        {
            console.hidden.retain(|hidden| *hidden != status);
            console.hidden.extend(is_shown.then_some(status));
        }
    }
    let width = (ui.available_width() - TABS_WIDTH).clamp(48.0, 200.0);
    leaving_room(ui, ui.available_width() - width, |ui| {
        search_field(ui, "Filter the Console", &mut console.filter)
    });
}

pub(super) fn console(ui: &mut Ui, playback: &Playback, console: &Console) {
    if console.is_empty() {
        return panel_body(ui, "none", |ui| {
            hint(
                ui,
                "What happens while playing shows here, and each result of a row with Debug on.",
            )
        });
    }
    let shown = console.shown(playback.tick());
    lines(ui, ScrollArea::vertical().stick_to_bottom(true), shown.len(), |ui, index| {
        let (line, repeats) = shown[index];
        let text = match line.status {
            Status::True | Status::False if !line.object.is_empty() => {
                format!("{} is {} on {}", line.text, line.status.word(), line.object)
            }
            _ => line.text.clone(),
        };
        let (color, repeats) = (
            Some(color_of(ui, line.status)),
            if repeats > 1 { format!("×{repeats}") } else { String::new() },
        );
        Item {
            icon_color: color,
            text_color: color,
            trailing: &repeats,
            ..Item::new(line.status.icon(), &text)
        }
        .show(ui);
    });
}

/// A scrolling list that draws only the lines in view.
pub(super) fn lines(
    ui: &mut Ui,
    area: ScrollArea,
    count: usize,
    mut line: impl FnMut(&mut Ui, usize),
) {
    Frame::new().inner_margin(vec2(0.0, SMALL_GAP)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // The margin lies inside, so that the scroll bar covers no line.
        let area = area.content_margin(vec2(PADDING / 2.0, 0.0));
        area.auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW_HEIGHT,
            count,
            |ui, visible| {
                for index in visible {
                    line(ui, index);
                }
            },
        );
    });
}
