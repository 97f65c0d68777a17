//! Between the world, seen from above, and the screen. +X is to the right and +Z is up the screen.

use egui::{Pos2, Rect, Vec2, vec2};
use gatewright_runtime::Vector;

const SCALES: std::ops::RangeInclusive<f32> = 0.05..=400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world's x and z at the middle of the view.
    center: Vec2,
    /// Points on the screen for each metre.
    pub scale: f32,
    pub view: Rect,
}

fn flat(point: Vector) -> Vec2 {
    vec2(point.x, point.z)
}

/// The scene's buttons cover this much of the top of a view.
const BUTTONS_HEIGHT: f32 = 32.0;

/// A view's size, less its buttons and the margin that names need.
fn room_in(view: Rect) -> Vec2 {
    (view.size() - vec2(48.0, 56.0 + BUTTONS_HEIGHT)).max(Vec2::splat(16.0))
}

/// A world direction as one on the screen, of length 1, or zero if it points straight up or down.
pub fn screen_direction(direction: Vector) -> Vec2 {
    let direction = vec2(direction.x, -direction.z);
    if direction.length() > 1e-4 { direction.normalized() } else { Vec2::ZERO }
}

impl Camera {
    /// A camera that shows each circle, given by its centre and radius.
    pub fn framing(view: Rect, circles: impl Iterator<Item = (Vector, f32)>) -> Self {
        let boxes = circles.map(|(center, radius)| {
            Rect::from_center_size(flat(center).to_pos2(), Vec2::splat(2.0 * radius.abs()))
        });
        let world = boxes.filter(Rect::is_finite).reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO);
        let scale = (room_in(view) / world.size().max(Vec2::splat(6.0))).min_elem();
        let scale = scale.clamp(*SCALES.start(), 32.0);
        let center = world.center().to_vec2() + vec2(0.0, BUTTONS_HEIGHT / 2.0 / scale);
        Self { center, scale, view }
    }

    /// The part of the view that its buttons do not cover.
    pub fn uncovered(self) -> Rect {
        self.view.with_min_y(self.view.top() + BUTTONS_HEIGHT)
    }

    pub fn to_screen(self, point: Vector) -> Pos2 {
        let offset = (flat(point) - self.center) * self.scale;
        // Far beyond the view, exact places no longer matter, and huge ones upset the tessellator.
        self.view.center() + vec2(offset.x, -offset.y).clamp(Vec2::splat(-1e6), Vec2::splat(1e6))
    }

    /// The point on the ground under a place on the screen.
    pub fn to_world(self, place: Pos2) -> Vector {
        let offset = (place - self.view.center()) / self.scale;
        Vector::new(self.center.x + offset.x, 0.0, self.center.y - offset.y)
    }

    /// Moves to another view and keeps the same ground in it, as when its panel is resized.
    pub fn refit(&mut self, view: Rect) {
        let factor = room_in(view).min_elem() / room_in(self.view).min_elem();
        self.scale = (self.scale * factor).clamp(*SCALES.start(), *SCALES.end());
        self.view = view;
    }

    pub fn pan(&mut self, screen_delta: Vec2) {
        self.center -= vec2(screen_delta.x, -screen_delta.y) / self.scale;
    }

    /// Zooms, keeping what is under the pointer there.
    pub fn zoom(&mut self, factor: f32, pointer: Pos2) {
        let anchor = self.to_world(pointer);
        self.scale = (self.scale * factor).clamp(*SCALES.start(), *SCALES.end());
        self.pan(pointer - self.to_screen(anchor));
    }

    /// The metres between grid lines: a power of ten, or five times one.
    pub fn grid_step(self) -> f32 {
        let least = 14.0 / self.scale;
        let power = 10_f32.powf(least.log10().ceil());
        if power / 2.0 >= least { power / 2.0 } else { power }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn forward_is_up_the_screen_and_zooming_holds_the_pointer() {
        let mut camera = Camera {
            center: Vec2::ZERO,
            scale: 10.0,
            view: Rect::from_min_size(Pos2::ZERO, vec2(200.0, 100.0)),
        };
        assert_eq!(camera.to_screen(Vector::new(2.0, 7.0, 3.0)), pos2(120.0, 20.0));
        camera.zoom(2.0, pos2(120.0, 20.0));
        assert_eq!(camera.to_world(pos2(120.0, 20.0)), Vector::new(2.0, 0.0, 3.0));
    }
}
