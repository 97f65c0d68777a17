//! Cards: a title bar over sections of lines.

use egui::{Align2, Color32, CornerRadius, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Picture;
use crate::diagram::cards::{
    BAR_HEIGHT, HEADING_HEIGHT, INSET, ROW_HEIGHT, SHOWN_ROWS, SIGN_ROOM, out_port, section_height,
    section_padding, shown_sections,
};
use crate::view::Detail;
use crate::{CardLight, LineLight, Node, Section, Shape};

const HEADING_SHARE: f32 = 0.85;

/// A card on the screen.
struct Card<'a> {
    node: &'a Node,
    light: Option<&'a CardLight>,
    rect: Rect,
    radius: f32,
    bar_fill: Color32,
    bar_ink: Color32,
    border: Stroke,
}

impl Picture<'_> {
    pub(super) fn card(&self, index: usize) {
        let (brush, graph) = (self.brush, self.outlines[index].rect);
        let card = self.dressed(index);
        let Card { node, rect, radius, border, .. } = card;
        if self.lights.is_active(node.id) {
            let (reach, halo) = (4.0 * brush.scale(), brush.palette.passed.gamma_multiply(0.2));
            brush.painter.rect_filled(rect.expand(reach), radius + reach, halo);
        }
        brush.painter.rect_filled(rect, radius, brush.palette.card);
        let mut hides_text = if brush.camera.detail() < Detail::Everything {
            self.bar(&card, rect) | shown_sections(node).next().is_some()
        } else {
            let bar = rect.with_max_y(rect.top() + BAR_HEIGHT * brush.camera.zoom);
            self.bar(&card, bar) | self.sections(&card, bar.bottom(), section_padding(node, graph))
        };
        brush.painter.rect_stroke(rect, radius, border, StrokeKind::Inside);
        if node.shape.sends_arrows() {
            let (port, rim) = (brush.camera.to_screen(out_port(graph)), brush.palette.weak);
            brush.painter.circle(port, 2.8 * brush.scale(), brush.palette.canvas, (1.2, rim));
        }
        if let Some(light) = card.light {
            hides_text |= brush.stage(rect, light) | brush.footer(rect, &light.footer);
        }
        if let Some(mark) = &node.mark {
            brush.badge(rect.right_top() + vec2(-5.0, -1.0), mark);
        }
        if self.hovered.node() == Some(node.id) {
            self.hides_text_of_hovered.set(hides_text);
        }
    }

    fn dressed(&self, index: usize) -> Card<'_> {
        let (palette, camera) = (self.brush.palette, self.brush.camera);
        let (node, outline) = (&self.diagram.nodes[index], self.outlines[index]);
        let is_selected = self.selected_nodes.contains(&node.id);
        let (is_active, is_terminal) = (self.lights.is_active(node.id), node.shape != Shape::Card);
        let bar_fill = match (is_terminal, is_active, is_selected) {
            (true, true, _) => palette.passed,
            (true, _, true) => palette.accent,
            (true, ..) => palette.weak,
            (false, true, _) => palette.card.lerp_to_gamma(palette.passed, 0.22),
            (false, _, true) => palette.selected,
            (false, ..) => palette.field.lerp_to_gamma(palette.hover, 0.5),
        };
        let border = match (is_selected, is_active) {
            (true, _) => Stroke::new(2.0, palette.accent),
            (_, true) => Stroke::new(1.5, palette.passed),
            _ if is_terminal || self.hovered.node() == Some(node.id) => {
                Stroke::new(1.0, palette.weak)
            }
            _ => Stroke::new(1.0, self.quiet_line()),
        };
        Card {
            light: self.lights.cards.get(&node.id),
            rect: camera.rect_to_screen(outline.rect),
            radius: outline.radius * camera.zoom,
            bar_ink: if is_terminal { palette.canvas } else { palette.text },
            node,
            bar_fill,
            border,
        }
    }

    /// Like the others here, returns whether any text is hidden.
    fn bar(&self, card: &Card, bar: Rect) -> bool {
        let (brush, node) = (self.brush, card.node);
        let mut corners = CornerRadius::from(card.radius);
        if bar.bottom() < card.rect.bottom() - 1.0 {
            (corners.sw, corners.se) = (0, 0);
        }
        brush.painter.rect_filled(bar, corners, card.bar_fill);
        let mut room = bar.shrink2(Vec2::X * INSET * brush.camera.zoom);
        let has_signs = brush.camera.detail() >= Detail::Labels;
        if node.shape != Shape::Card && node.icon.is_empty() && has_signs {
            let sign = room.left_center() + Vec2::X * 6.0 * brush.camera.zoom;
            match node.shape {
                Shape::Start => brush.initial_sign(sign, card.bar_ink),
                _ => brush.stop_sign(sign, card.bar_ink),
            }
            room.min.x += SIGN_ROOM * brush.camera.zoom;
        }
        let text = match node.icon {
            icon if !icon.is_empty() && has_signs => &format!("{icon} {}", node.title),
            _ => &node.title,
        };
        let galley = brush.title(text, room.width() + 2.0);
        let is_elided = galley.elided;
        brush.put(galley, Align2::LEFT_CENTER, room.left_center(), card.bar_ink);
        is_elided
    }

    fn sections(&self, card: &Card, mut top: f32, padding: f32) -> bool {
        let (brush, zoom) = (self.brush, self.brush.camera.zoom);
        let mut hides_text = false;
        for (place, (number, section)) in shown_sections(card.node).enumerate() {
            let bottom = top + (section_height(section) + padding) * zoom;
            let rect = Rect::from_x_y_ranges(card.rect.x_range(), top..=bottom);
            if brush.camera.screen.intersects(rect) {
                if place > 0 {
                    brush.painter.hline(rect.x_range(), top, (1.0, brush.palette.line));
                }
                let light = |line| card.light.map_or(LineLight::None, |it| it.line(number, line));
                let inner = rect.shrink2(vec2(INSET, padding / 2.0) * zoom);
                hides_text |= self.section(section, inner, light);
            }
            top = bottom;
        }
        hides_text
    }

    fn section(&self, section: &Section, rect: Rect, light: impl Fn(usize) -> LineLight) -> bool {
        let (brush, palette) = (self.brush, self.brush.palette);
        let mut rest = rect;
        let mut next_row = |height: f32| {
            let row;
            (row, rest) = rest.split_top_bottom_at_y(rest.top() + height * brush.camera.zoom);
            row
        };
        let hidden = section.lines.len().saturating_sub(SHOWN_ROWS);
        let mut hides_text = hidden > 0;
        if !section.title.is_empty() {
            let row = next_row(HEADING_HEIGHT);
            hides_text |= self.row_text(&section.title, row, HEADING_SHARE, palette.faint);
        }
        for (number, line) in section.lines.iter().take(SHOWN_ROWS).enumerate() {
            let (room, ink) = brush.line_light(next_row(ROW_HEIGHT), light(number));
            hides_text |= self.row_text(line, room, 1.0, ink);
        }
        if hidden > 0 {
            self.row_text(&format!("+{hidden} more"), next_row(ROW_HEIGHT), 1.0, palette.faint);
        }
        hides_text
    }

    fn row_text(&self, text: &str, row: Rect, font_share: f32, ink: Color32) -> bool {
        let galley = self.brush.row(text, self.brush.row_font(font_share), row.width() + 2.0);
        let is_elided = galley.elided;
        self.brush.put(galley, Align2::LEFT_CENTER, row.left_center(), ink);
        is_elided
    }
}
