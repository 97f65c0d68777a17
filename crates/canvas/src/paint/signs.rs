//! Small signs, drawn as shapes so that they need no icon font.

use egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::Brush;
use crate::Mark;

impl Brush<'_> {
    fn points(self, center: Pos2, offsets: &[(f32, f32)]) -> Vec<Pos2> {
        offsets.iter().map(|&(x, y)| center + vec2(x, y) * self.scale()).collect()
    }

    fn strokes(self, center: Pos2, offsets: &[(f32, f32)], color: Color32) {
        self.painter.line(self.points(center, offsets), Stroke::new(1.5 * self.scale(), color));
    }

    fn polygon(self, center: Pos2, offsets: &[(f32, f32)], color: Color32) {
        self.painter.add(Shape::convex_polygon(self.points(center, offsets), color, Stroke::NONE));
    }

    fn disc(self, center: Pos2, radius: f32, color: Color32) {
        let rim = Stroke::new(1.0, self.palette.canvas);
        self.painter.circle(center, radius * self.scale(), color, rim);
    }

    pub(super) fn initial_sign(self, center: Pos2, color: Color32) {
        self.polygon(center, &[(-3.5, -4.5), (4.0, 0.0), (-3.5, 4.5)], color);
    }

    pub(super) fn any_sign(self, center: Pos2, color: Color32) {
        for (x, y) in [(0.0, 4.6), (4.0, 2.3), (4.0, -2.3)] {
            self.strokes(center, &[(-x, -y), (x, y)], color);
        }
    }

    pub(super) fn opens_sign(self, center: Pos2, color: Color32) {
        self.strokes(center, &[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)], color);
    }

    pub(super) fn expanded_sign(self, center: Pos2, color: Color32) {
        self.strokes(center, &[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)], color);
    }

    pub(super) fn plus_sign(self, center: Pos2, color: Color32) {
        self.strokes(center, &[(-3.0, 0.0), (3.0, 0.0)], color);
        self.strokes(center, &[(0.0, -3.0), (0.0, 3.0)], color);
    }

    pub(super) fn stop_sign(self, center: Pos2, color: Color32) {
        self.polygon(center, &[(-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)], color);
    }

    pub(super) fn check_sign(self, center: Pos2, color: Color32) {
        self.strokes(center, &[(-3.8, 0.2), (-1.2, 2.9), (3.8, -2.9)], color);
    }

    pub(super) fn cross_sign(self, center: Pos2, color: Color32) {
        self.strokes(center, &[(-2.4, -2.4), (2.4, 2.4)], color);
        self.strokes(center, &[(-2.4, 2.4), (2.4, -2.4)], color);
    }

    pub(super) fn waiting_sign(self, center: Pos2, color: Color32) {
        self.painter.circle_stroke(center, 3.2 * self.scale(), Stroke::new(1.2, color));
    }

    pub(super) fn breakpoint(self, center: Pos2) {
        self.disc(center, 5.5, self.palette.error);
    }

    pub(super) fn verdict(self, center: Pos2, passes: bool) {
        let ink = self.palette.canvas;
        if passes {
            self.disc(center, 6.0, self.palette.passed);
            self.strokes(center, &[(-3.0, 0.2), (-0.9, 2.3), (3.0, -2.2)], ink);
        } else {
            self.disc(center, 6.0, self.palette.failed);
            self.cross_sign(center, ink);
        }
    }

    /// An exclamation mark: in a disc for an error, in a triangle for a warning. What is
    /// unreached has a struck ring.
    pub(super) fn badge(self, center: Pos2, mark: &Mark) {
        match mark {
            Mark::Error(_) => self.disc(center, 7.0, self.palette.error),
            Mark::Warning(_) => {
                self.polygon(center, &[(0.0, -8.5), (8.0, 6.0), (-8.0, 6.0)], self.palette.warning);
            }
            Mark::Unreached(_) => {
                self.disc(center, 7.5, self.palette.warning);
                self.disc(center, 5.8, self.palette.canvas);
                return self.strokes(center, &[(-4.4, 4.4), (4.4, -4.4)], self.palette.warning);
            }
        }
        self.strokes(center, &[(0.0, -3.8), (0.0, 1.0)], self.palette.canvas);
        self.strokes(center, &[(0.0, 2.4), (0.0, 4.0)], self.palette.canvas);
    }

    pub(super) fn arrowhead(self, tip: Pos2, way: Vec2, length: f32, color: Color32) {
        let (base, half) = (tip - way * length, way.rot90() * length * 0.42);
        self.painter.add(Shape::convex_polygon(
            vec![tip, base - half, base + half],
            color,
            Stroke::NONE,
        ));
    }
}
