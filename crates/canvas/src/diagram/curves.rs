//! The forms that arrows take.

use egui::{Pos2, Vec2, vec2};

use super::nesting::End;
use crate::geometry::{Curve, Outline, direction};

pub(super) const CURVE_STEPS: usize = 20;

/// A loop that stands `height` above a box, or below it if that is negative.
pub(crate) fn self_loop(outline: Outline, height: f32) -> Vec<Pos2> {
    let (rect, side) = (outline.rect, -height.signum());
    let foot = rect.center() + vec2(0.0, side * rect.height() / 2.0);
    let half = (height.abs() * 0.6 - 4.0).min(rect.width() / 2.0 - outline.radius);
    let (rise, flare) = (-height / 0.75, half * 1.6 + 14.0);
    let points = [vec2(-half, 0.0), vec2(-flare, rise), vec2(flare, rise), vec2(half, 0.0)];
    Curve(points.map(|offset| foot + offset)).path(0.0, 1.0, CURVE_STEPS)
}

/// Room for `count` arrows between two boxes: close at the ends, `spacing` apart in the middle.
pub(super) struct Lanes {
    pub from: End,
    pub to: End,
    pub count: usize,
    pub spacing: f32,
}

impl Lanes {
    pub fn path(&self, lane: usize, bend: f32, steps: usize) -> Vec<Pos2> {
        let (start, end) = (self.from.aim, self.to.aim);
        let across = direction(start, end).rot90();
        let place = (self.count - 1) as f32 / 2.0 - lane as f32;
        let at_ends = place * 20.0 / self.count as f32;
        // A cubic curve gets three quarters of the way to its control points.
        let bow = across * (place * self.spacing + bend - at_ends) / 0.75;
        let (start, end) = (start + across * at_ends, end + across * at_ends);
        let curve = Curve([start, start.lerp(end, 0.25) + bow, start.lerp(end, 0.75) + bow, end]);
        curve.between(self.from.outline, self.to.outline, if bow == Vec2::ZERO { 1 } else { steps })
    }
}
