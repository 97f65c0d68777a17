//! A few fields in a box under a control. Unlike a menu, it stays while they open menus of their own.

use egui::{Context, Frame, Id, Key, Order, Popup, PopupCloseBehavior, Rect, Stroke, Ui};

use super::stable;
use crate::editor::theme::{PADDING, colors};

const WIDTH: f32 = 380.0;

pub struct Popover(pub Id);

/// The one that is open, and the pass in which it was last shown.
#[derive(Clone, Copy)]
struct Open(Id, u64);

fn slot() -> Id {
    Id::unique("open popover")
}

impl Popover {
    pub fn open(&self, ctx: &Context) {
        let open = Open(self.0, ctx.cumulative_pass_nr());
        ctx.data_mut(|data| data.insert_temp(slot(), open));
    }

    pub fn close(&self, ctx: &Context) {
        ctx.data_mut(|data| data.remove::<Open>(slot()));
    }

    pub fn is_open(&self, ctx: &Context) -> bool {
        let open = ctx.data(|data| data.get_temp(slot()));
        open.is_some_and(|Open(id, pass)| id == self.0 && pass + 1 >= ctx.cumulative_pass_nr())
    }

    /// Shows it while it is open. Escape, Enter in a field, and a press elsewhere close it.
    pub fn show<R>(&self, ui: &Ui, control: Rect, fields: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        let ctx = ui.ctx();
        if !self.is_open(ctx) {
            return None;
        }
        let (had_menu, was_typing) = (Popup::is_any_open(ctx), ctx.text_edit_focused());
        // Hung from the left, it stays put as the control grows with what is typed.
        let left = control.left().min(ctx.content_rect().right() - WIDTH - 2.0 * PADDING);
        let anchor = Rect::from_x_y_ranges(left..=left, control.y_range());
        let popup = Popup::new(self.0, ctx.clone(), anchor, ui.layer_id());
        let popup = popup.close_behavior(PopupCloseBehavior::IgnoreClicks).gap(2.0).width(WIDTH);
        let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.0, colors(ui).faint));
        let shown = popup.frame(frame).show(|ui| {
            ui.set_width(WIDTH);
            stable(ui, "fields", fields)
        });
        let pressed = |key| !had_menu && ctx.input(|input| input.key_pressed(key));
        let is_entered = pressed(Key::Enter) && was_typing && !ctx.text_edit_focused();
        if pressed(Key::Escape) || is_entered || is_pressed_elsewhere(ctx, control) {
            self.close(ctx);
        } else {
            self.open(ctx);
        }
        shown.map(|shown| shown.inner)
    }
}

fn is_pressed_elsewhere(ctx: &Context, control: Rect) -> bool {
    let pointer = ctx.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_pressed()));
    let is_on_popup = |at| ctx.layer_id_at(at).is_some_and(|it| it.order >= Order::Foreground);
    pointer.is_some_and(|at| !control.contains(at) && !is_on_popup(at))
}
