//! The ways of moving the camera that also work in the middle of a gesture.

use egui::{PointerButton, Response, Vec2, vec2};

use super::{Mode, Viewport};

const ZOOM_PER_SCROLLED_POINT: f32 = 0.003;
/// A drag this near to the canvas's edge scrolls, the faster the further out it is.
const EDGE_ZONE: f32 = 14.0;
const FASTEST_AT: f32 = 60.0;
const EDGE_SPEED: f32 = 14.0;

impl Viewport {
    pub(super) fn steer(&mut self, ground: &Response) {
        let before = (self.camera.center, self.camera.zoom);
        if [PointerButton::Middle, PointerButton::Secondary].iter().any(|&it| ground.dragged_by(it))
        {
            self.camera.pan(ground.drag_delta());
        }
        self.follow_wheel(ground);
        self.scroll_at_edges(ground);
        if before != (self.camera.center, self.camera.zoom) {
            self.take_over();
        }
        self.glide(&ground.ctx);
    }

    fn follow_wheel(&mut self, ground: &Response) {
        let Some(pointer) = self.pointer.filter(|_| self.is_hovered) else { return };
        let (scrolled, pinched) = ground.ctx.input_mut(|input| {
            (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta())
        });
        if scrolled != Vec2::ZERO || pinched != 1.0 {
            self.camera.pan(vec2(scrolled.x, 0.0));
            self.camera.zoom_about(pointer, pinched * (scrolled.y * ZOOM_PER_SCROLLED_POINT).exp());
        }
    }

    fn scroll_at_edges(&mut self, ground: &Response) {
        let is_carrying = !matches!(self.mode, Mode::Pressed(_) | Mode::Panning { .. });
        let (is_down, seconds) = ground.ctx.input(|it| (it.pointer.primary_down(), it.stable_dt));
        let calm = self.camera.screen.shrink(EDGE_ZONE);
        if let Some(pointer) = self.pointer
            && (is_carrying && self.mode.is_held() && is_down)
            && (calm.is_positive() && !calm.contains(pointer))
        {
            let fastest = Vec2::splat(FASTEST_AT);
            let depth = (calm.clamp(pointer) - pointer).clamp(-fastest, fastest);
            self.camera.pan(depth * EDGE_SPEED * seconds.min(0.05));
            ground.ctx.request_repaint();
        }
    }
}
