//! The labels of arrows: priority, conditions, verdict and badge.

use egui::{Align2, Color32, CornerRadius, FontId, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Picture;
use super::arrows::Look;
use super::brush::LEAST_FONT;
use crate::Diagram;
use crate::diagram::measure::{LABEL_ROW_HEIGHT, SMALL_FONT};
use crate::diagram::{Arrow, Link};
use crate::view::{Camera, Detail};

fn is_dot(camera: Camera, link: &Link) -> bool {
    link.wording.is_bare() || camera.detail() < Detail::Labels
}

/// Where a label is on the screen. Once its text has stopped shrinking, it takes what room it has.
pub(crate) fn label_rect(camera: Camera, diagram: &Diagram, arrow: &Arrow) -> Rect {
    if is_dot(camera, &diagram.links[arrow.link]) {
        return Rect::from_pos(camera.to_screen(arrow.anchor)).expand(5.0);
    }
    let wanted = (LEAST_FONT / (SMALL_FONT * camera.zoom)).max(1.0);
    let growth = vec2(wanted.min(arrow.label_room), wanted);
    camera.rect_to_screen(arrow.label).scale_from_center2(growth)
}

impl Picture<'_> {
    pub(super) fn label(&self, arrow: &Arrow, look: &Look) {
        let (brush, link) = (self.brush, &self.diagram.links[arrow.link]);
        let rect = label_rect(brush.camera, self.diagram, arrow);
        if !brush.camera.screen.expand(16.0).intersects(rect) {
            return;
        }
        let verdict = self.lights.verdicts.get(&link.edge.id);
        let (verdict_at, badge_at) = if is_dot(brush.camera, link) {
            if !(link.is_wire && link.wording.is_bare()) {
                brush.painter.circle_filled(rect.center(), 2.6 * brush.scale(), look.color);
            }
            (rect.center(), rect.center() - Vec2::Y * verdict.map_or(0.0, |_| 12.0))
        } else {
            let anchor = brush.camera.to_screen(arrow.anchor);
            if !rect.contains(anchor) {
                brush
                    .painter
                    .line_segment([anchor, rect.clamp(anchor)], Stroke::new(1.0, look.color));
                brush.painter.circle_filled(anchor, 2.0 * brush.scale(), look.color);
            }
            self.plate(rect, link, look);
            (
                rect.right_top() + vec2(2.0, 0.0) * brush.scale(),
                rect.left_top() - vec2(3.0, 0.0) * brush.scale(),
            )
        };
        if let Some(&passes) = verdict {
            brush.verdict(verdict_at, passes);
        }
        if let Some(mark) = &link.edge.mark {
            brush.badge(badge_at, mark);
        }
    }

    fn plate(&self, rect: Rect, link: &Link, look: &Look) {
        let (brush, palette) = (self.brush, self.brush.palette);
        let is_selected = self.selected_edges.contains(&link.edge.id);
        let fill = if is_selected { palette.selected } else { palette.canvas };
        let (radius, border) = (
            4.0 * brush.scale(),
            if look.is_lit || link.edge.is_bundle { look.color } else { palette.hover },
        );
        let ink = match (link.edge.is_off, look.is_lit) {
            (true, _) => palette.faint,
            (false, true) => palette.text,
            (false, false) => palette.weak.lerp_to_gamma(palette.text, 0.45),
        };
        let font = brush.label_font(rect.width() / link.wording.size.x);
        if link.edge.is_bundle {
            let behind = rect.translate(Vec2::splat(3.0 * brush.scale()));
            brush.painter.rect(behind, radius, fill, (1.0, look.color), StrokeKind::Inside);
        }
        brush.painter.rect_filled(rect, radius, fill);
        let share = link.wording.priority_width / link.wording.size.x;
        let (number, text) = rect.split_left_right_at_fraction(share);
        if let Some(priority) = link.edge.priority {
            let mut corners = CornerRadius::from(radius);
            if !link.wording.rows.is_empty() {
                (corners.ne, corners.se) = (0, 0);
            }
            brush.painter.rect_filled(number, corners, palette.field);
            let galley = brush.row(&priority.to_string(), font.clone(), f32::INFINITY);
            brush.put(galley, Align2::CENTER_CENTER, number.center(), ink);
        }
        brush.painter.rect_stroke(rect, radius, Stroke::new(1.0, border), StrokeKind::Inside);
        self.rows(&link.wording.rows, text, &font, ink);
    }

    fn rows(&self, rows: &[String], rect: Rect, font: &FontId, ink: Color32) {
        let row_height = (LABEL_ROW_HEIGHT / SMALL_FONT * font.size)
            .min((rect.height() - 2.0) / rows.len().max(1) as f32);
        for (index, row) in rows.iter().enumerate() {
            let galley = self.brush.row(row, font.clone(), rect.width() - 1.0);
            let down = (index as f32 + 0.5 - rows.len() as f32 / 2.0) * row_height;
            self.brush.put(galley, Align2::CENTER_CENTER, rect.center() + Vec2::Y * down, ink);
        }
    }
}
