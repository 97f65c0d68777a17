//! The boxes. Each shape differs from the others in form, not only in colour.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::Picture;
use crate::diagram::measure::{
    FOLD_WIDTH, LINE_HEIGHT, PADDING, SHOWN_LINES, TITLE_HEIGHT, sign_widths, title_with_icon,
};
use crate::view::Detail;
use crate::{Node, Shape};

/// A note lays out no more characters than this.
const LONGEST_NOTE: usize = 2000;
/// How much of its colour a box is filled with.
const HUE_SHARE: f32 = 0.24;

/// A node on the screen.
pub(super) struct Face<'a> {
    pub node: &'a Node,
    pub rect: Rect,
    pub radius: f32,
    pub fill: Color32,
    pub border: Stroke,
    ink: Color32,
}

impl Picture<'_> {
    pub(super) fn node(&self, index: usize) {
        if self.diagram.nodes[index].shape.is_card() {
            return self.card(index);
        } else if self.diagram.nesting.is_frame(index) {
            return self.frame_badge(index);
        }
        let face = self.face(index);
        let (node, caption) = (face.node, self.lights.active.get(&face.node.id));
        if caption.is_some() {
            let (reach, halo) =
                (4.0 * self.brush.scale(), self.brush.palette.passed.gamma_multiply(0.2));
            self.brush.painter.rect_filled(face.rect.expand(reach), face.radius + reach, halo);
        }
        self.body(&face);
        let hides_text =
            if node.shape == Shape::Note { self.note(&face) } else { self.texts(&face) };
        if self.hovered.node() == Some(node.id) {
            self.hides_text_of_hovered.set(hides_text);
        }
        if node.shape.has_fold_control() {
            self.fold_control(node, self.outlines[index].rect);
        }
        if let Some(caption) = caption {
            // A compact box has no room for it over its title, nor all of the width.
            let (lift, overhang) = if node.is_compact { (4.0, 40.0) } else { (2.0, -6.0) };
            let start = face.rect.left_top() + vec2(5.0, -lift) * self.brush.scale();
            self.caption(start, face.rect.width() + overhang * self.brush.scale(), caption);
        }
        if let Some(mark) = &node.mark {
            self.brush.badge(face.rect.right_top() + vec2(-3.0, 2.0), mark);
        }
    }

    pub(super) fn quiet_line(&self) -> Color32 {
        self.brush.palette.line.lerp_to_gamma(self.brush.palette.faint, 0.6)
    }

    pub(super) fn face(&self, index: usize) -> Face<'_> {
        let (palette, camera) = (self.brush.palette, self.brush.camera);
        let (node, outline) = (&self.diagram.nodes[index], self.outlines[index]);
        let wash = |color, share| palette.card.lerp_to_gamma(color, share);
        let hue = self.hue(node);
        let (mut fill, line, ink) = match node.shape {
            Shape::Entry => (palette.weak, palette.weak, palette.canvas),
            Shape::AnyState | Shape::Exit => (palette.canvas, palette.weak, palette.text),
            Shape::Outside => (palette.canvas, palette.faint, palette.weak),
            Shape::Note => (wash(palette.warning, 0.1), wash(palette.warning, 0.35), palette.text),
            _ if let Some(hue) = hue => (wash(hue, HUE_SHARE), wash(hue, 0.75), palette.text),
            Shape::Final => (palette.card, palette.weak, palette.text),
            _ => (wash(palette.field, 0.6), self.quiet_line(), palette.text),
        };
        let is_hovered = self.hovered.node() == Some(node.id);
        let mut border = Stroke::new(1.0, if is_hovered { palette.weak } else { line });
        let is_selected = self.selected_nodes.contains(&node.id);
        if self.lights.active.contains_key(&node.id) && node.shape != Shape::Entry {
            (fill, border) = (wash(palette.passed, 0.16), Stroke::new(1.5, palette.passed));
        } else if is_selected && node.shape != Shape::Note {
            fill = if node.shape == Shape::Entry { palette.accent } else { palette.selected };
        }
        if is_selected {
            border = Stroke::new(2.0, palette.accent);
        }
        // A chosen colour stays, so the border alone tells that it is active or selected.
        fill = hue.map_or(fill, |hue| wash(hue, HUE_SHARE));
        let (rect, radius) = (camera.rect_to_screen(outline.rect), outline.radius * camera.zoom);
        Face { node, rect, radius, fill, border, ink }
    }

    fn body(&self, &Face { node, rect, radius, fill, border, .. }: &Face) {
        let (painter, step) = (self.brush.painter, 3.5 * self.brush.scale());
        let thin = Stroke::new(1.0, border.color);
        if matches!(node.shape, Shape::Parent | Shape::Reference) {
            let behind = rect.translate(Vec2::splat(step));
            painter.rect(behind, radius, self.brush.palette.card, thin, StrokeKind::Inside);
        }
        match node.shape {
            Shape::Outside => {
                painter.rect_filled(rect, 0.0, fill);
                self.brush.dashed_rect(rect, border);
            }
            Shape::Note => {
                let (corner, fold) = (rect.right_bottom(), 3.0 * step.min(rect.height() / 6.0));
                let (up, left) = (corner - Vec2::Y * fold, corner - Vec2::X * fold);
                let sheet = vec![rect.left_top(), rect.right_top(), up, left, rect.left_bottom()];
                painter.add(egui::Shape::convex_polygon(sheet, fill, border));
                painter.line(vec![up, corner - Vec2::splat(fold), left], thin);
            }
            _ => _ = painter.rect(rect, radius, fill, border, StrokeKind::Inside),
        }
        if matches!(node.shape, Shape::Final | Shape::Exit) {
            let inner = (radius - step).max(radius / 2.0);
            painter.rect_stroke(rect.shrink(step), inner, thin, StrokeKind::Inside);
        }
    }

    /// The title and the lines. Like the others here, returns whether any text is hidden.
    fn texts(&self, face: &Face) -> bool {
        let (camera, lines) = (self.brush.camera, &face.node.lines);
        if lines.is_empty() || camera.detail() < Detail::Everything {
            return self.title(face, face.rect) | !lines.is_empty();
        }
        let (head, rest) =
            face.rect.split_top_bottom_at_y(face.rect.top() + TITLE_HEIGHT * camera.zoom);
        let inset = if face.node.shape == Shape::Final { 4.0 * self.brush.scale() } else { 1.0 };
        let divider = Stroke::new(1.0, face.border.color.gamma_multiply(0.4));
        self.brush.painter.hline(rest.x_range().shrink(inset), rest.top(), divider);
        self.title(face, head) | self.lines(lines, rest)
    }

    fn title(&self, face: &Face, mut rect: Rect) -> bool {
        let (brush, node) = (self.brush, face.node);
        let (before, after) = sign_widths(node);
        let (mut before, mut after) = (before * brush.scale(), after * brush.scale());
        if node.shape.has_fold_control() {
            rect.min.x += FOLD_WIDTH * brush.camera.zoom;
        }
        let room = rect.width() - (12.0 * brush.camera.zoom.min(1.0).powi(3)).max(3.0);
        let galley = brush.title(&title_with_icon(node), room);
        // From afar the name matters more than the signs.
        if galley.size().x + before + after > room {
            (before, after) = (0.0, 0.0);
        }
        let (is_elided, width) = (galley.elided, galley.size().x);
        let start = rect.center() + Vec2::X * (before - width - after) / 2.0;
        brush.put(galley, Align2::LEFT_CENTER, start, face.ink);
        let sign = start - Vec2::X * before * 0.65;
        if before > 0.0 && node.shape == Shape::AnyState {
            brush.any_sign(sign, face.ink);
        } else if before > 0.0 {
            brush.initial_sign(sign, face.ink);
        } else if node.is_initial {
            brush.initial_sign(rect.left_top(), brush.palette.text);
        }
        if after > 0.0 {
            brush.opens_sign(start + Vec2::X * (width + after * 0.7), brush.palette.weak);
        }
        is_elided
    }

    pub(super) fn lines(&self, lines: &[String], rect: Rect) -> bool {
        let (brush, zoom) = (self.brush, self.brush.camera.zoom);
        let rect = rect.shrink2(vec2(PADDING * zoom.min(1.0).powi(2), PADDING / 2.0) * zoom);
        let hidden = lines.len().saturating_sub(SHOWN_LINES);
        let more = (hidden > 0).then(|| format!("+{hidden} more"));
        let mut hides_text = hidden > 0;
        for (row, line) in lines.iter().take(SHOWN_LINES).chain(&more).enumerate() {
            let galley = brush.row(line, brush.small_font(), rect.width() + 3.0);
            hides_text |= galley.elided;
            let at = pos2(rect.left(), rect.top() + (row as f32 + 0.5) * LINE_HEIGHT * zoom);
            let color = if row < SHOWN_LINES { brush.palette.weak } else { brush.palette.faint };
            brush.put(galley, Align2::LEFT_CENTER, at, color);
        }
        hides_text
    }

    fn note(&self, face: &Face) -> bool {
        let (brush, zoom) = (self.brush, self.brush.camera.zoom);
        let (rect, font) = (face.rect.shrink(PADDING * zoom), brush.small_font());
        let row_height = (LINE_HEIGHT * zoom).max(font.size * 1.15);
        let text = face.node.title.chars().take(LONGEST_NOTE).collect();
        let mut job = LayoutJob::simple(text, font, face.ink, rect.width());
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(row_height));
        job.wrap.max_rows = ((rect.height() / row_height).round() as usize).max(1);
        let galley = brush.painter.layout_job(job);
        let is_elided = galley.elided;
        brush.put(galley, Align2::LEFT_CENTER, rect.left_center(), face.ink);
        is_elided
    }

    /// The tag of an active node, from a point to the right; a dot if there is nothing to read.
    pub(super) fn caption(&self, start: Pos2, room: f32, caption: &str) {
        let (brush, scale) = (self.brush, self.brush.scale());
        if caption.is_empty() || brush.camera.detail() < Detail::Labels || room < 30.0 * scale {
            brush.painter.circle_filled(start + Vec2::X * 4.0, 4.0, brush.palette.passed);
            return;
        }
        let galley = brush.row(caption, brush.small_font(), room - 10.0 * scale);
        let size = galley.size() + vec2(10.0 * scale, 0.0);
        let tag = Align2::LEFT_CENTER.anchor_size(start, size);
        brush.painter.rect_filled(tag, size.y / 2.0, brush.palette.passed);
        brush.put(galley, Align2::CENTER_CENTER, tag.center(), brush.palette.canvas);
    }
}
