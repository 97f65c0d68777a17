//! Hands the keyboard to the fields of something that was just added or chosen.
//!
//! A blank menu opens and a text field takes the keyboard at once. A number has a value already,
//! so it takes the keyboard only if the user does type, and shortcuts keep working until then.

use egui::{Context, Id, Response, Ui};

use super::{dropdown, picker};
use crate::editor::theme::colors;

/// Enough for a field to appear and to be scrolled into view.
const FRAMES_TO_WAIT: u64 = 4;

#[derive(Clone)]
struct Awaited {
    name_end: String,
    stage: Stage,
    /// The frame in which the stage began.
    frame: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// A blank menu or a text field is to take the keyboard.
    Offered,
    /// A menu has been opened, and the next field waits for the user to type.
    Resting,
    /// The user types, so a number will do too.
    Typed,
}

fn id() -> Id {
    Id::unique("awaited field")
}

/// Has typing go to the first field whose accessible name ends so.
pub fn follow_up(ctx: &Context, name_end: &str) {
    let (name_end, frame) = (name_end.to_owned(), ctx.cumulative_frame_nr());
    ctx.data_mut(|data| data.insert_temp(id(), Awaited { name_end, stage: Stage::Offered, frame }));
    ctx.request_repaint();
}

fn awaited(ctx: &Context) -> Option<Awaited> {
    ctx.data(|data| data.get_temp(id()))
}

pub(super) fn stage(ctx: &Context) -> Option<Stage> {
    awaited(ctx).map(|it| it.stage)
}

pub(super) fn set_stage(ctx: &Context, stage: Stage) {
    if let Some(awaited) = awaited(ctx) {
        let frame = ctx.cumulative_frame_nr();
        ctx.data_mut(|data| data.insert_temp(id(), Awaited { stage, frame, ..awaited }));
    }
}

pub(super) fn cancel(ctx: &Context) {
    ctx.data_mut(|data| data.remove::<Awaited>(id()));
}

/// Whether the field that is about to be drawn is to take the keyboard. It is scrolled to first.
fn is_due(ui: &Ui, name: &str) -> bool {
    let age = awaited(ui.ctx())
        .filter(|it| it.stage != Stage::Resting && name.ends_with(&it.name_end))
        .map(|it| ui.ctx().cumulative_frame_nr().saturating_sub(it.frame));
    let Some(age @ ..=FRAMES_TO_WAIT) = age else { return false };
    let place = egui::Rect::from_min_size(ui.cursor().min, ui.spacing().interact_size);
    // A field in a popover is in view, and must not scroll the panel under it.
    if ui.layer_id().order != egui::Order::Foreground || !ui.clip_rect().contains_rect(place) {
        ui.scroll_to_rect_animation(place, None, egui::style::ScrollAnimation::none());
    }
    ui.ctx().request_repaint();
    // In the frame of the choice, its click would take the keyboard away again.
    age > 0 && ui.clip_rect().contains(place.center())
}

/// Returns true once, for the text field that is to take the keyboard.
pub(super) fn claim_text(ui: &Ui, name: &str) -> bool {
    let is_due = is_due(ui, name);
    if is_due {
        cancel(ui.ctx());
    }
    is_due
}

/// [`claim_text`] for a number, or for the first number of a vector.
pub(super) fn claim_number(ui: &Ui, name: &str) -> bool {
    stage(ui.ctx()) == Some(Stage::Typed) && claim_text(ui, name.trim_end_matches(" x"))
}

/// Shows the `button` of a menu in which something has to be picked, and opens it when it is due.
pub fn blank_menu(ui: &mut Ui, name: &str, button: impl FnOnce(&mut Ui) -> Response) -> Response {
    let (is_due, button) = (is_due(ui, name), button(ui));
    if is_due {
        set_stage(ui.ctx(), Stage::Resting);
        picker::open(&button);
    }
    button
}

/// A dropdown in which something has to be picked, and nothing is yet.
pub fn blank_dropdown(ui: &mut Ui, name: &str, prompt: &str) -> Response {
    blank_menu(ui, name, |ui| dropdown(ui, name, prompt, Some(colors(ui).faint)))
}
