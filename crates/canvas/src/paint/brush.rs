//! Text, lines and the ground.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke};

use crate::Palette;
use crate::diagram::measure::{LONGEST_ROW, SMALL_FONT, TITLE_FONT};
use crate::geometry::{GRID, clipped, segments};
use crate::view::{Camera, Detail};

/// Text shrinks with the zoom only down to this size, and is then cut short or left out instead.
pub(super) const LEAST_FONT: f32 = 10.0;
/// A title keeps this size for as long as it has room.
const ROOMY_TITLE_FONT: f32 = 11.0;
/// For titles from further away than any graph opens.
const SQUEEZED_FONT: f32 = 7.5;
const LEAST_GRID_STEP: f32 = 24.0;

#[derive(Clone, Copy)]
pub(crate) struct Brush<'a> {
    pub painter: &'a Painter,
    pub camera: Camera,
    pub palette: &'a Palette,
}

impl Brush<'_> {
    /// Screen points for each unit of a sign or a line's width, which shrink less than the graph.
    pub fn scale(self) -> f32 {
        self.camera.zoom.max(0.72)
    }

    /// In half points, since every size fills the font atlas with glyphs of its own.
    fn font_size(self, size: f32, least: f32) -> f32 {
        ((size * self.camera.zoom * 2.0).floor() / 2.0).max(least)
    }

    pub fn title(self, text: &str, width: f32) -> Arc<Galley> {
        let row = |least| {
            let size = self.font_size(TITLE_FONT, least);
            self.row(text, FontId::new(size, self.palette.strong_font.clone()), width)
        };
        let least = if self.camera.detail() > Detail::Titles { LEAST_FONT } else { SQUEEZED_FONT };
        let roomy = (self.camera.detail() > Detail::Titles).then(|| row(ROOMY_TITLE_FONT));
        roomy.filter(|galley| !galley.elided).unwrap_or_else(|| row(least))
    }

    /// For a label that is drawn at `scale` screen points for each unit of its width.
    pub fn label_font(self, scale: f32) -> FontId {
        FontId::proportional(
            self.font_size(SMALL_FONT * scale / self.camera.zoom + 0.01, LEAST_FONT),
        )
    }

    /// For a card's rows. `share` makes it smaller, where there is room for that.
    pub fn row_font(self, share: f32) -> FontId {
        FontId::proportional(self.font_size(SMALL_FONT * share, LEAST_FONT))
    }

    pub fn small_font(self) -> FontId {
        self.row_font(1.0)
    }

    /// One row of text, cut short to a width.
    pub fn row(self, text: &str, font: FontId, width: f32) -> Arc<Galley> {
        let text = text.chars().take(LONGEST_ROW).collect();
        let mut job = LayoutJob::simple_singleline(text, font, Color32::PLACEHOLDER);
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0).ceil());
        self.painter.layout_job(job)
    }

    pub fn put(self, galley: Arc<Galley>, align: Align2, at: Pos2, color: Color32) {
        let corner = align.anchor_size(at, galley.size()).min;
        self.painter.galley(corner.round_to_pixels(self.painter.pixels_per_point()), galley, color);
    }

    /// Dashes only what is in view, since a line can be very long.
    pub fn dashed(self, path: &[Pos2], stroke: Stroke) {
        let (area, dash) = (self.camera.screen.expand(64.0), 4.5 * self.scale());
        if path.iter().all(|&point| area.contains(point)) {
            self.painter.extend(Shape::dashed_line(path, stroke, dash, 0.8 * dash));
        } else {
            for part in segments(path).filter_map(|segment| clipped(segment, area)) {
                self.painter.extend(Shape::dashed_line(&part, stroke, dash, 0.8 * dash));
            }
        }
    }

    pub fn dashed_rect(self, rect: Rect, stroke: Stroke) {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        self.dashed(&[&corners[..], &corners[..1]].concat(), stroke);
    }

    pub fn ground(self) {
        let Camera { screen, zoom, .. } = self.camera;
        self.painter.rect_filled(screen, 0.0, self.palette.canvas);
        let doublings = (LEAST_GRID_STEP / (GRID * zoom)).log2().ceil();
        let step = GRID * doublings.exp2();
        let first = self.camera.to_screen((self.camera.visible().min / step).ceil() * step);
        let lines = (screen.size() / (step * zoom)).ceil();
        let stroke = Stroke::new(1.0, self.palette.grid.gamma_multiply(0.7));
        for line in 0..lines.x as usize {
            self.painter.vline(first.x + line as f32 * step * zoom, screen.y_range(), stroke);
        }
        for line in 0..lines.y as usize {
            self.painter.hline(screen.x_range(), first.y + line as f32 * step * zoom, stroke);
        }
    }
}
