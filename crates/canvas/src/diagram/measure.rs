//! How large nodes and labels are in graph space, from glyph widths instead of laid-out text.

use std::borrow::Cow;
use std::collections::HashMap;

use egui::{Context, FontId, Vec2, vec2};

use super::{cards, wrapping};
use crate::geometry::GRID;
use crate::{Edge, Node, Shape};

pub(crate) const TITLE_FONT: f32 = 13.0;
pub(crate) const SMALL_FONT: f32 = 11.5;
pub(crate) const TITLE_HEIGHT: f32 = 30.0;
pub(crate) const LINE_HEIGHT: f32 = 16.0;
pub(crate) const PADDING: f32 = 10.0;
/// The room for a sign beside a title, such as that of the initial state.
pub(crate) const SIGN_WIDTH: f32 = 13.0;
pub(crate) const FOLD_WIDTH: f32 = 16.0;
pub(crate) const SHOWN_LINES: usize = 4;
pub(crate) const STATE_SIZE: Vec2 = vec2(96.0, 40.0);
pub(crate) const LABEL_ROW_HEIGHT: f32 = 13.5;
const LABEL_PADDING: f32 = 5.0;

const WIDEST_NODE: f32 = 200.0;
const WIDEST_HEADER: f32 = 280.0;
/// For the time that a frame has been active, after its title.
const CAPTION_ROOM: f32 = 50.0;
/// Leaves room for a caption that names the active state of the other graph.
const REFERENCE_SIZE: Vec2 = vec2(150.0, 40.0);
/// A summary is cut to it, so that a frame keeps its corner while states come and go.
pub(super) const PARENT_SIZE: Vec2 = vec2(150.0, 40.0);
const COMPACT_SIZE: Vec2 = vec2(56.0, 28.0);
/// From afar a title shrinks less than its box, so a compact box is this much wider than its text.
const COMPACT_WIDENING: f32 = 1.12;
const NOTE_WIDTH: f32 = 180.0;
const NOTE_ROWS: usize = 24;
/// The palette's strong font is not known yet, and is about this much wider.
pub(super) const STRONG_WIDENING: f32 = 1.08;
/// No row shows more characters than this.
pub(crate) const LONGEST_ROW: usize = 96;

/// The text of an arrow's label, broken into rows.
#[derive(Clone, Debug)]
pub(crate) struct Wording {
    pub rows: Vec<String>,
    pub priority_width: f32,
    pub size: Vec2,
}

impl Wording {
    /// Whether there is only a dot to click.
    pub fn is_bare(&self) -> bool {
        self.rows.is_empty() && self.priority_width == 0.0
    }
}

pub(crate) fn corner_radius(shape: Shape, size: Vec2) -> f32 {
    match shape {
        Shape::Entry | Shape::AnyState | Shape::Exit => size.min_elem().min(STATE_SIZE.y) / 2.0,
        Shape::Start | Shape::End => cards::BAR_HEIGHT / 2.0,
        Shape::Note => 2.0,
        _ => 6.0,
    }
}

/// The room that signs take to the left and to the right of a title.
pub(crate) fn sign_widths(node: &Node) -> (f32, f32) {
    let width = |is_there| if is_there { SIGN_WIDTH } else { 0.0 };
    (width(node.is_initial || node.shape == Shape::AnyState), width(node.shape == Shape::Reference))
}

pub(crate) fn title_with_icon(node: &Node) -> Cow<'_, str> {
    match node.icon {
        "" => node.shown_title().into(),
        icon => format!("{icon} {}", node.shown_title()).into(),
    }
}

pub(super) struct Ruler<'a> {
    ctx: &'a Context,
    /// Widths at a font size of 1.
    ascii: [Option<f32>; 128],
    others: HashMap<char, f32>,
}

impl<'a> Ruler<'a> {
    pub fn new(ctx: &'a Context) -> Self {
        Self { ctx, ascii: [None; 128], others: HashMap::new() }
    }

    fn glyph_width(&mut self, glyph: char) -> f32 {
        let font = FontId::proportional(TITLE_FONT);
        let measure = || match self.ctx.fonts_mut(|fonts| fonts.glyph_width(&font, glyph)) {
            // A fallback font may still turn up for it.
            0.0 => 1.0,
            width => width / TITLE_FONT,
        };
        match self.ascii.get_mut(glyph as usize) {
            Some(width) => *width.get_or_insert_with(measure),
            None => *self.others.entry(glyph).or_insert_with(measure),
        }
    }

    pub fn width(&mut self, text: &str, font_size: f32) -> f32 {
        text.chars().take(LONGEST_ROW).map(|glyph| self.glyph_width(glyph)).sum::<f32>() * font_size
    }

    /// For a frame, the size of the box that it folds to.
    pub fn node_size(&mut self, node: &Node) -> Vec2 {
        let least = match node.shape {
            Shape::Note => return self.note_size(&node.title),
            shape if shape.is_card() => return cards::size(node, self),
            Shape::Frame => {
                let mut folded = node.clone();
                folded.fold();
                return self.node_size(&folded);
            }
            Shape::Entry | Shape::AnyState | Shape::Exit => COMPACT_SIZE,
            Shape::Parent => PARENT_SIZE,
            Shape::Reference if node.is_compact => vec2(STATE_SIZE.x, COMPACT_SIZE.y),
            _ if node.is_compact => COMPACT_SIZE,
            Shape::Reference => REFERENCE_SIZE,
            _ => STATE_SIZE,
        };
        let width = self.text_width(node);
        let height = match node.lines.len().min(SHOWN_LINES + 1) {
            0 => 0.0,
            rows => TITLE_HEIGHT + rows as f32 * LINE_HEIGHT + PADDING,
        };
        (vec2(width.min(WIDEST_NODE), height).max(least) / 2.0).ceil() * 2.0
    }

    /// What a box needs for its title, signs and lines.
    fn text_width(&mut self, node: &Node) -> f32 {
        let (before, after) = sign_widths(node);
        let fold = if node.shape.has_fold_control() { FOLD_WIDTH } else { 0.0 };
        let icon = if node.icon.is_empty() { 0.0 } else { TITLE_FONT + 5.0 };
        let widening = STRONG_WIDENING * if node.is_compact { COMPACT_WIDENING } else { 1.0 };
        let title = self.width(node.shown_title(), TITLE_FONT) * widening;
        let summaries = usize::from(node.shape == Shape::Parent && !node.summary.is_empty());
        let lines = node.lines.iter().take(SHOWN_LINES).skip(summaries);
        let lines = lines.map(|line| self.width(line, SMALL_FONT));
        let spare = if node.is_compact { -4.0 } else { 4.0 };
        lines.fold(fold + before + icon + title + after + spare, f32::max) + 2.0 * PADDING + 2.0
    }

    /// What the title and lines of a frame take, in whole steps of the grid.
    pub fn header_size(&mut self, node: &Node) -> Vec2 {
        let lines = node.lines.len().min(SHOWN_LINES + 1) as f32 * LINE_HEIGHT;
        (vec2(self.text_width(node).min(WIDEST_HEADER) + CAPTION_ROOM, TITLE_HEIGHT + lines) / GRID)
            .ceil()
            * GRID
    }

    fn note_size(&mut self, text: &str) -> Vec2 {
        let room = NOTE_WIDTH - 2.0 * PADDING - 4.0;
        let mut rows = 0;
        for paragraph in text.split('\n').take(NOTE_ROWS) {
            let mut filled = 0.0;
            rows += 1;
            for word in paragraph.split_inclusive(' ') {
                let width = self.width(word, SMALL_FONT);
                if filled > 0.0 && filled + width > room {
                    (rows, filled) = (rows + 1, 0.0);
                }
                rows += (width / room) as usize;
                filled += width % room;
            }
        }
        vec2(NOTE_WIDTH, rows.min(NOTE_ROWS) as f32 * LINE_HEIGHT + 2.0 * PADDING)
    }

    pub fn wording(&mut self, edge: &Edge) -> Wording {
        let rows = wrapping::rows(&edge.label, |row| self.width(row, SMALL_FONT));
        let digits = edge.priority.map(|priority| priority.checked_ilog10().unwrap_or(0) + 1);
        let priority_width = digits.map_or(0.0, |digits| 9.0 + 7.0 * digits as f32);
        let widest = rows.iter().map(|row| self.width(row, SMALL_FONT)).reduce(f32::max);
        let text =
            widest.map_or(0.0, |it| it.min(wrapping::WIDEST_ROW) + 2.0 * LABEL_PADDING + 2.0);
        let height = rows.len().max(1) as f32 * LABEL_ROW_HEIGHT + 4.5;
        let size = match priority_width + text {
            0.0 => Vec2::splat(12.0),
            width => vec2(width, height),
        };
        Wording { rows, priority_width, size }
    }
}
