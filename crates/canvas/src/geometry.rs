//! Points, outlines and paths, in whichever space the caller works.

use egui::{Pos2, Rect, Vec2, pos2};

/// The step that centres snap to, in graph space.
pub const GRID: f32 = 10.0;
/// Further out, an `f32` is too coarse to draw with.
const WORLD: Rect = Rect { min: pos2(-1e6, -1e6), max: pos2(1e6, 1e6) };

pub(crate) fn snapped(point: Pos2) -> Pos2 {
    (point / GRID).round() * GRID
}

pub(crate) fn within_world(point: Pos2) -> Option<Pos2> {
    (!point.any_nan()).then(|| WORLD.clamp(point))
}

/// The way from one point to another, or to the right if they are the same.
pub(crate) fn direction(from: Pos2, to: Pos2) -> Vec2 {
    if from.distance_sq(to) > 1e-6 { (to - from).normalized() } else { Vec2::RIGHT }
}

pub(crate) fn union(rects: impl Iterator<Item = Rect>) -> Option<Rect> {
    rects.reduce(|a, b| a.union(b))
}

/// The border of a node: a rectangle with round corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub rect: Rect,
    pub radius: f32,
}

impl Outline {
    /// Negative inside.
    pub fn distance(self, point: Pos2) -> f32 {
        self.rect.shrink(self.radius).signed_distance_to_pos(point) - self.radius
    }

    /// Where between `inside` and `outside` a curve crosses this border.
    pub fn crossing(self, curve: impl Fn(f32) -> Pos2, mut inside: f32, mut outside: f32) -> f32 {
        for _ in 0..24 {
            let middle = (inside + outside) / 2.0;
            match self.distance(curve(middle)) {
                distance if distance.abs() < 0.1 => return middle,
                distance if distance < 0.0 => inside = middle,
                _ => outside = middle,
            }
        }
        outside
    }

    pub fn border_towards(self, point: Pos2) -> Pos2 {
        self.border_from(self.rect.center(), point)
    }

    pub fn border_from(self, inside: Pos2, towards: Pos2) -> Pos2 {
        let ray = |length| inside + direction(inside, towards) * length;
        ray(self.crossing(ray, 0.0, self.rect.size().length()))
    }
}

pub(crate) type Segment = [Pos2; 2];

pub(crate) fn segments(path: &[Pos2]) -> impl Iterator<Item = Segment> {
    path.array_windows().copied()
}

/// The part of a segment that lies in a rectangle.
pub(crate) fn clipped([start, end]: Segment, rect: Rect) -> Option<Segment> {
    let (mut enters, mut leaves, run) = (0.0_f32, 1.0_f32, end - start);
    for axis in 0..2 {
        let (low, high) = (rect.min[axis] - start[axis], rect.max[axis] - start[axis]);
        if run[axis] != 0.0 {
            let (a, b) = (low / run[axis], high / run[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters <= leaves).then(|| [start + run * enters, start + run * leaves])
}

pub(crate) fn intersect(a: Segment, b: Segment) -> bool {
    let straddles = |[start, end]: Segment, other: Segment| {
        let [first, second] = other.map(|point| (end - start).rot90().dot(point - start) > 0.0);
        first != second
    };
    straddles(a, b) && straddles(b, a)
}

pub(crate) fn crosses(path: &[Pos2], rect: Rect) -> bool {
    segments(path).any(|segment| clipped(segment, rect).is_some())
}

pub(crate) fn distance_to_path(path: &[Pos2], point: Pos2) -> f32 {
    let distance = |[start, end]: Segment| {
        let share = (point - start).dot(end - start) / start.distance_sq(end).max(1e-6);
        start.lerp(end, share.clamp(0.0, 1.0)).distance(point)
    };
    segments(path).map(distance).fold(f32::INFINITY, f32::min)
}

/// The point at a share of a path's steps, and the path's direction there.
pub(crate) fn along(path: &[Pos2], share: f32) -> (Pos2, Vec2) {
    let steps = path.len().saturating_sub(1);
    let place = share * steps as f32;
    let step = (place as usize).min(steps.saturating_sub(1));
    match path[step..] {
        [start, end, ..] => (start.lerp(end, place - step as f32), direction(start, end)),
        _ => (path.first().copied().unwrap_or_default(), Vec2::RIGHT),
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy)]
pub(crate) struct Curve(pub [Pos2; 4]);

impl Curve {
    pub fn at(self, t: f32) -> Pos2 {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        let (to_b, to_c, to_d) = (3.0 * s * s * t, 3.0 * s * t * t, t * t * t);
        pos2(
            a.x + (b.x - a.x) * to_b + (c.x - a.x) * to_c + (d.x - a.x) * to_d,
            a.y + (b.y - a.y) * to_b + (c.y - a.y) * to_c + (d.y - a.y) * to_d,
        )
    }

    pub fn path(self, start: f32, end: f32, steps: usize) -> Vec<Pos2> {
        (0..=steps)
            .map(|step| self.at(start + (end - start) * step as f32 / steps as f32))
            .collect()
    }

    /// The path from where the curve leaves one outline to where it enters the other.
    pub fn between(self, from: Outline, to: Outline, steps: usize) -> Vec<Pos2> {
        let start = from.crossing(|t| self.at(t), 0.0, 1.0);
        let end = to.crossing(|t| self.at(t), 1.0, 0.0);
        // Boxes that overlap have no gap to draw in.
        if start < end { self.path(start, end, steps) } else { self.path(0.0, 1.0, steps) }
    }
}
