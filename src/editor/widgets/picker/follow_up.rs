//! Opens the menu of the blank that a choice has just left, since that has to be filled in next.

use egui::{Context, Id, Response, Ui};

use crate::editor::theme::colors;
use crate::editor::widgets::dropdown;

/// Enough for the blank to appear and to be scrolled into view.
const FRAMES_TO_WAIT: u64 = 4;

#[derive(Clone)]
struct Awaited {
    name_end: String,
    frame: u64,
}

fn id() -> Id {
    Id::unique("awaited blank")
}

/// Opens the first [`blank_dropdown`] to appear whose accessible name ends so, if there is one.
pub fn follow_up(ctx: &Context, name_end: &str) {
    let awaited = Awaited { name_end: name_end.to_owned(), frame: ctx.cumulative_frame_nr() };
    ctx.data_mut(|data| data.insert_temp(id(), awaited));
    ctx.request_repaint();
}

/// A dropdown in which something has to be picked, and nothing is yet.
pub fn blank_dropdown(ui: &mut Ui, name: &str, prompt: &str) -> Response {
    let button = dropdown(ui, name, prompt, Some(colors(ui).faint));
    let awaited = ui.data(|data| data.get_temp::<Awaited>(id()));
    let age = awaited
        .filter(|it| name.ends_with(&it.name_end))
        .map(|it| ui.ctx().cumulative_frame_nr().saturating_sub(it.frame));
    let Some(age @ ..=FRAMES_TO_WAIT) = age else { return button };
    // In the frame of the choice, its click would close this menu again.
    if age > 0 && ui.clip_rect().contains(button.rect.center()) {
        ui.data_mut(|data| data.remove::<Awaited>(id()));
        super::open(&button);
    } else {
        ui.scroll_to_rect_animation(button.rect, None, egui::style::ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
    button
}
