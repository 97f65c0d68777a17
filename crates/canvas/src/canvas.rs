//! One frame of the canvas: input first, then the picture.

use std::borrow::Cow;

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo};

use crate::diagram::Preview;
use crate::exchange::Refusal;
use crate::paint::{Brush, Picture};
use crate::view::{Gestures, Mode, Target, boxed, rename, target_at};
use crate::{Diagram, Intent, Lights, NodeId, Palette, Selection, Viewport, access, minimap};

#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub diagram: &'a Diagram,
    pub selection: &'a Selection,
    pub lights: &'a Lights,
    pub palette: &'a Palette,
}

pub struct Shown {
    /// In the order in which they are to be carried out.
    pub intents: Vec<Intent>,
    /// Reports a secondary click anywhere on the canvas, so a context menu can hang on it.
    pub response: Response,
}

impl Canvas<'_> {
    /// Fills the room that is left in `ui`.
    pub fn show(self, ui: &mut Ui, viewport: &mut Viewport) -> Shown {
        self.show_with(ui, viewport, &|_, _| None)
    }

    /// Like [`Self::show`], but asks `refusal` why a wire from one node to another may not be made.
    /// It is asked only while a wire's loose end is over a node.
    pub fn show_with(
        self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        refusal: &dyn Fn(NodeId, NodeId) -> Option<String>,
    ) -> Shown {
        let Self { diagram, selection, palette, .. } = self;
        let screen = room(ui);
        let ground = ui.allocate_rect(screen, Sense::CLICK | Sense::DRAG);
        ground.widget_info(|| WidgetInfo::labeled(Role::Canvas, ui.is_enabled(), "Graph"));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(screen));
        ui.shrink_clip_rect(screen);

        let mut intents = Vec::new();
        viewport.keep_up(screen, diagram);
        Gestures { diagram, selection, viewport, refusal, ground: &ground, intents: &mut intents }
            .follow();
        if screen.is_positive() {
            let reason = self.reason_against_wire(viewport, refusal);
            self.draw(ui, &ground, viewport, reason.is_some(), &mut intents);
            if let Some(reason) = reason {
                access::tell_refusal(ui, ground.id.with("refusal"), &reason, palette);
            }
            minimap::show(ui, ground.id.with("minimap"), viewport, diagram, palette);
            intents.extend(rename::show(ui, ground.id.with("name"), viewport, diagram, palette));
        }
        if !intents.is_empty() {
            // The caller's answer to them shows in the next frame.
            ui.ctx().request_repaint();
        }
        Shown { intents, response: ground }
    }

    fn reason_against_wire(self, viewport: &Viewport, refusal: Refusal) -> Option<String> {
        let Mode::Wiring(wiring) = viewport.mode else { return None };
        let pointer = viewport.pointer.filter(|&it| viewport.camera.screen.contains(it))?;
        wiring.refusal_at(self.diagram, viewport.camera, pointer, refusal)
    }

    fn draw(
        self,
        ui: &Ui,
        ground: &Response,
        viewport: &Viewport,
        is_wire_refused: bool,
        intents: &mut Vec<Intent>,
    ) {
        let preview = match &viewport.mode {
            Mode::Moving(moving) => Some(Preview::new(self.diagram, &moving.nodes, moving.offset)),
            _ => None,
        };
        let hovered = self.hovered(ground, viewport);
        if let Some(cursor) = cursor(&viewport.mode, hovered, ground) {
            ui.ctx().set_cursor_icon(cursor);
        }
        let brush = Brush { painter: ui.painter(), camera: viewport.camera, palette: self.palette };
        let selection = self.shown_selection(viewport);
        let canvas = Canvas { selection: &selection, ..self };
        let picture = Picture::new(brush, canvas, viewport, preview.as_ref(), hovered);
        picture.paint();
        picture.gesture(is_wire_refused);
        intents.extend(access::describe(ui, ground.id, &picture));
    }

    fn hovered(self, ground: &Response, viewport: &Viewport) -> Target {
        match (&viewport.mode, viewport.pointer) {
            (Mode::Pressed(press), _) => press.target,
            (Mode::Idle, Some(pointer)) if ground.hovered() && !ground.dragged() => {
                target_at(self.diagram, self.selection, viewport.camera, pointer)
            }
            _ => Target::Ground,
        }
    }

    /// While a box is drawn, what it would select.
    fn shown_selection(&self, viewport: &Viewport) -> Cow<'_, Selection> {
        match (&viewport.mode, viewport.pointer) {
            (&Mode::Boxing { corner, adds }, Some(pointer)) => {
                let area = Rect::from_two_pos(corner, viewport.camera.to_graph(pointer));
                Cow::Owned(boxed(self.diagram, area, adds.then_some(self.selection)))
            }
            _ => Cow::Borrowed(self.selection),
        }
    }
}

/// The room that is left, made finite and not negative.
fn room(ui: &Ui) -> Rect {
    let available = ui.available_rect_before_wrap();
    let corner = if available.min.is_finite() { available.min } else { Pos2::ZERO };
    Rect::from_min_size(
        corner,
        available.size().max(Vec2::ZERO).min(ui.ctx().content_rect().size()),
    )
}

fn cursor(mode: &Mode, hovered: Target, ground: &Response) -> Option<CursorIcon> {
    match (mode, hovered) {
        (Mode::Panning { .. } | Mode::Moving(_) | Mode::Reordering { .. }, _) => {
            Some(CursorIcon::Grabbing)
        }
        (Mode::Idle, _) if ground.dragged_by(egui::PointerButton::Middle) => {
            Some(CursorIcon::Grabbing)
        }
        (Mode::Wiring(_), _) | (_, Target::Rim(_) | Target::Handle(_)) => {
            Some(CursorIcon::Crosshair)
        }
        (_, Target::Fold(_)) => Some(CursorIcon::PointingHand),
        (_, Target::Head(_)) => Some(CursorIcon::Grab),
        _ => None,
    }
}
