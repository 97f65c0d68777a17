//! Expanded parents, and the regions of parallel ones. They lie under the arrows.

use egui::{Align2, Color32, CornerRadius, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Picture;
use crate::diagram::measure::{FOLD_WIDTH, PADDING, SIGN_WIDTH, title_with_icon};
use crate::diagram::title_row;
use crate::geometry::union;
use crate::view::{Detail, Target, fold_center};
use crate::{Node, Shape};

/// How much of its colour the floor of a frame has.
const FLOOR_SHARE: f32 = 0.06;

impl Picture<'_> {
    pub(super) fn frames(&self) {
        let (brush, nesting) = (self.brush, &self.diagram.nesting);
        // The regions of the open level have no frame of their own to give them a border.
        let regions = self.diagram.regions(None);
        let ends = regions.first().into_iter().chain(regions.last());
        if let Some(all) = union(ends.map(|&region| self.outlines[region].rect)) {
            let (rect, radius) = (brush.camera.rect_to_screen(all), 6.0 * brush.camera.zoom);
            let border = Stroke::new(1.0, self.quiet_line());
            brush.painter.rect(rect, radius, self.floor(0), border, StrokeKind::Inside);
        }
        for &index in self.nodes.iter().filter(|&&index| nesting.is_frame(index)) {
            if nesting.is_region(index) {
                self.region(index)
            } else {
                self.frame(index)
            }
            self.header(index);
        }
    }

    /// Frames within frames take turns in two shades.
    fn floor(&self, depth: usize) -> Color32 {
        let palette = self.brush.palette;
        palette.canvas.lerp_to_gamma(palette.card, [0.7, 0.15][depth % 2])
    }

    fn frame(&self, index: usize) {
        let (brush, nesting) = (self.brush, &self.diagram.nesting);
        let face = self.face(index);
        let around = nesting.outwards(index).skip(1).filter(|&it| !nesting.is_region(it));
        let floor = self.floor(around.count());
        let floor = self.hue(face.node).map_or(floor, |hue| floor.lerp_to_gamma(hue, FLOOR_SHARE));
        brush.painter.rect_filled(face.rect, face.radius, floor);
        let head = brush.camera.rect_to_screen(nesting.head(index, self.outlines[index].rect));
        let corners = CornerRadius { sw: 0, se: 0, ..CornerRadius::from(face.radius) };
        brush.painter.rect_filled(head, corners, face.fill);
        brush.painter.hline(
            head.x_range(),
            head.bottom(),
            (1.0, face.border.color.gamma_multiply(0.4)),
        );
        brush.painter.rect_stroke(face.rect, face.radius, face.border, StrokeKind::Inside);
    }

    fn region(&self, index: usize) {
        let (brush, nesting) = (self.brush, &self.diagram.nesting);
        let face = self.face(index);
        let head = brush.camera.rect_to_screen(nesting.head(index, self.outlines[index].rect));
        if let Some(hue) = self.hue(face.node) {
            brush.painter.rect_filled(face.rect.shrink(1.0), 0.0, hue.gamma_multiply(FLOOR_SHARE));
            brush.painter.rect_filled(head.shrink(1.0), 0.0, face.fill);
        }
        brush.painter.hline(head.x_range().shrink(1.0), head.bottom(), (1.0, brush.palette.line));
        if self.diagram.regions(nesting.parent(index)).first() != Some(&index) {
            let divider = [face.rect.left_top(), face.rect.left_bottom()];
            brush.dashed(&divider, Stroke::new(1.2, brush.palette.faint));
        }
        let is_selected = self.selected_nodes.contains(&face.node.id);
        if is_selected || self.hovered.node() == Some(face.node.id) {
            let stroke =
                if is_selected { face.border } else { Stroke::new(1.0, brush.palette.weak) };
            brush.painter.rect_stroke(
                face.rect.shrink(2.0),
                face.radius,
                stroke,
                StrokeKind::Inside,
            );
        }
    }

    /// The fold control, the title and the lines from the left, and the caption after the title.
    fn header(&self, index: usize) {
        let (brush, camera) = (self.brush, self.brush.camera);
        let (node, graph) = (&self.diagram.nodes[index], self.outlines[index].rect);
        let mut row = camera.rect_to_screen(title_row(graph).shrink2(Vec2::X * PADDING));
        if node.shape == Shape::Frame {
            self.fold_control(node, graph);
            row.min.x += FOLD_WIDTH * brush.scale();
        }
        if node.is_initial {
            brush.initial_sign(
                row.left_center() + Vec2::X * 4.0 * brush.scale(),
                brush.palette.text,
            );
            row.min.x += SIGN_WIDTH * brush.scale();
        }
        // The title stays in view while the corner of its frame is scrolled out.
        let last_start = row.right() - self.diagram.title_rect(index).width() * camera.zoom;
        row.min.x = row.min.x.max((camera.screen.left() + PADDING).min(last_start));
        let galley = brush.title(&title_with_icon(node), row.width());
        let (mut hides_text, width) = (galley.elided, galley.size().x);
        brush.put(galley, Align2::LEFT_CENTER, row.left_center(), brush.palette.text);
        if let Some(caption) = self.lights.active.get(&node.id) {
            let start = row.left_center() + Vec2::X * (width + 8.0 * brush.scale());
            self.caption(start, row.right() - start.x, caption);
        }
        let lines =
            self.diagram.nesting.head(index, graph).with_min_y(title_row(graph).bottom() - PADDING);
        // Lines lose their padding as they get smaller, but here have room to stay under the title.
        let indent = camera.to_screen(graph.min).x
            + PADDING * camera.zoom * (1.0 - camera.zoom.min(1.0).powi(2));
        hides_text |= match camera.detail() {
            Detail::Everything => {
                self.lines(&node.lines, camera.rect_to_screen(lines).with_min_x(indent))
            }
            _ => !node.lines.is_empty(),
        };
        if self.hovered.node() == Some(node.id) {
            self.hides_text_of_hovered.set(hides_text);
        }
    }

    /// A frame's badge, which lies over the arrows. A region's stays inside its pane.
    pub(super) fn frame_badge(&self, index: usize) {
        let node = &self.diagram.nodes[index];
        let inset = if node.shape == Shape::Region { vec2(-28.0, 15.0) } else { vec2(-3.0, 2.0) };
        if let Some(mark) = &node.mark {
            let corner = self.outlines[index].rect.right_top();
            self.brush.badge(self.brush.camera.to_screen(corner + inset), mark);
        }
    }

    pub(super) fn fold_control(&self, node: &Node, graph: Rect) {
        let (brush, center) = (self.brush, fold_center(self.brush.camera, graph));
        let is_hovered = self.hovered == Target::Fold(node.id);
        if is_hovered {
            let plate = Rect::from_pos(center).expand(9.0 * brush.scale());
            brush.painter.rect_filled(plate, 4.0, brush.palette.hover);
        }
        let ink = if is_hovered { brush.palette.text } else { brush.palette.weak };
        match node.shape {
            Shape::Frame => brush.expanded_sign(center, ink),
            _ => brush.opens_sign(center, ink),
        }
    }
}
