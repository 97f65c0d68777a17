//! The parts of a card, in graph space.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::measure::{Ruler, SMALL_FONT, STRONG_WIDENING, TITLE_FONT};
use crate::geometry::GRID;
use crate::{Node, Section, Shape};

pub(crate) const BAR_HEIGHT: f32 = 26.0;
pub(crate) const HEADING_HEIGHT: f32 = 13.0;
pub(crate) const ROW_HEIGHT: f32 = 16.0;
pub(crate) const INSET: f32 = 7.0;
pub(crate) const SHOWN_ROWS: usize = 5;
/// The room for the sign of a lit line, or of Start and End.
pub(crate) const SIGN_ROOM: f32 = 14.0;
/// What a caption takes above a card and a footer below it.
pub(super) const CAPTION_ROOM: f32 = 18.0;
pub(super) const FOOTER_ROOM: f32 = 32.0;

const LEAST_SECTION_PADDING: f32 = 4.0;
const WIDTHS: [f32; 2] = [100.0, 160.0];
const TERMINAL_WIDTHS: [f32; 2] = [80.0, 120.0];
/// Sizes go in these steps, so that the ports of a card on the grid are on the grid too.
const SIZE_STEP: f32 = 2.0 * GRID;

/// Where wires arrive.
pub(crate) fn in_port(card: Rect) -> Pos2 {
    pos2(card.left(), card.top() + BAR_HEIGHT / 2.0)
}

/// Where wires leave.
pub(crate) fn out_port(card: Rect) -> Pos2 {
    pos2(card.right(), card.top() + BAR_HEIGHT / 2.0)
}

/// The sections that have lines, each with its number.
pub(crate) fn shown_sections(node: &Node) -> impl Iterator<Item = (usize, &Section)> {
    node.sections.iter().enumerate().filter(|(_, section)| !section.lines.is_empty())
}

/// Without its padding.
pub(crate) fn section_height(section: &Section) -> f32 {
    let heading = if section.title.is_empty() { 0.0 } else { HEADING_HEIGHT };
    heading + section.lines.len().min(SHOWN_ROWS + 1) as f32 * ROW_HEIGHT
}

/// Each section's share of the height that their text leaves over.
pub(crate) fn section_padding(node: &Node, card: Rect) -> f32 {
    let filled: f32 = shown_sections(node).map(|(_, section)| section_height(section)).sum();
    (card.height() - BAR_HEIGHT - filled) / shown_sections(node).count().max(1) as f32
}

pub(super) fn size(node: &Node, ruler: &mut Ruler) -> Vec2 {
    let is_terminal = node.shape != Shape::Card;
    let icon = if node.icon.is_empty() && !is_terminal { 0.0 } else { TITLE_FONT + 5.0 };
    let mut content = vec2(icon + ruler.width(&node.title, TITLE_FONT) * STRONG_WIDENING, 0.0);
    for (_, section) in shown_sections(node) {
        for line in section.lines.iter().take(SHOWN_ROWS).chain([&section.title]) {
            content.x = content.x.max(ruler.width(line, SMALL_FONT) + SIGN_ROOM);
        }
        content.y += section_height(section) + LEAST_SECTION_PADDING;
    }
    let size = ((content + vec2(2.0 * INSET, 0.0)) / SIZE_STEP).ceil() * SIZE_STEP;
    let [least, most] = if is_terminal { TERMINAL_WIDTHS } else { WIDTHS };
    vec2(size.x.clamp(least, most), BAR_HEIGHT + size.y)
}

/// A card with the room that its caption and footer may take.
pub(super) fn with_lights(card: Rect) -> Rect {
    card.with_min_y(card.top() - CAPTION_ROOM).with_max_y(card.bottom() + FOOTER_ROOM)
}
