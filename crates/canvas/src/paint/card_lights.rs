//! What a card shows while it runs. Each light has a sign of its own, not only a colour.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Rect, StrokeKind, Vec2, vec2};

use super::Brush;
use crate::diagram::cards::SIGN_ROOM;
use crate::diagram::measure::LONGEST_ROW;
use crate::view::Detail;
use crate::{CardLight, LineLight, Tone};

const FOOTER_ROWS: usize = 2;

impl Brush<'_> {
    /// A tag above a card. Returns whether any of its text is hidden.
    pub(super) fn stage(self, card: Rect, light: &CardLight) -> bool {
        let (palette, scale) = (self.palette, self.scale());
        let (fill, rim, ink) = match light.tone {
            Tone::Waiting => (palette.canvas, palette.faint, palette.weak),
            Tone::Active => (palette.passed, palette.passed, palette.canvas),
            Tone::Done => (palette.canvas, palette.passed, palette.passed),
            Tone::Failed => (palette.canvas, palette.failed, palette.failed),
        };
        let height = 15.0 * scale.max(0.9);
        let text = if self.camera.detail() < Detail::Labels { "" } else { &light.caption };
        let galley = self.row(text, self.row_font(0.92), card.width() - 1.5 * height);
        let text_width = if text.is_empty() { 0.0 } else { galley.size().x + 0.5 * height };
        let corner = card.left_top() - Vec2::Y * 2.0 * scale;
        let tag = Align2::LEFT_BOTTOM.anchor_size(corner, vec2(height + text_width, height));
        self.painter.rect(tag, height / 2.0, fill, (1.0, rim), StrokeKind::Inside);
        let sign = tag.left_center() + Vec2::X * height * 0.54;
        match light.tone {
            Tone::Waiting => self.waiting_sign(sign, ink),
            Tone::Active => self.initial_sign(sign, ink),
            Tone::Done => self.check_sign(sign, ink),
            Tone::Failed => self.cross_sign(sign, ink),
        }
        let hides_text = galley.elided || text.len() < light.caption.len();
        self.put(galley, Align2::LEFT_CENTER, tag.left_center() + Vec2::X * 1.1 * height, ink);
        hides_text
    }

    /// Text under a card. Returns whether any of it is hidden.
    pub(super) fn footer(self, card: Rect, text: &str) -> bool {
        if text.is_empty() || self.camera.detail() < Detail::Everything {
            return !text.is_empty();
        }
        let text = text.chars().take(2 * LONGEST_ROW).collect();
        let mut job = LayoutJob::simple(text, self.row_font(0.92), self.palette.weak, card.width());
        job.wrap.max_rows = FOOTER_ROWS;
        let galley = self.painter.layout_job(job);
        let corner = card.left_bottom() + vec2(2.0, 5.0) * self.scale();
        // Hides the wires that pass behind it.
        let plate = Rect::from_min_size(corner, galley.size());
        self.painter.rect_filled(plate, 2.0, self.palette.canvas.gamma_multiply(0.85));
        let is_elided = galley.elided;
        self.put(galley, Align2::LEFT_TOP, corner, self.palette.weak);
        is_elided
    }

    /// Lights a row, and returns the room that is left for its text and the colour of that.
    pub(super) fn line_light(self, row: Rect, light: LineLight) -> (Rect, Color32) {
        let palette = self.palette;
        let (room, place) = row.split_left_right_at_x(row.right() - SIGN_ROOM * self.scale());
        let sign = place.center() + Vec2::X * 2.0 * self.scale();
        match light {
            LineLight::None => return (row, palette.weak.lerp_to_gamma(palette.text, 0.6)),
            LineLight::Passes => self.verdict(sign, true),
            LineLight::Fails => self.verdict(sign, false),
            LineLight::Running(progress) => {
                self.initial_sign(sign, palette.passed);
                if let Some(share) = progress {
                    self.progress_bar(room, share);
                }
            }
            LineLight::Done => self.check_sign(sign, palette.passed),
            LineLight::Stopped => self.stop_sign(sign, palette.weak),
        }
        let is_over = matches!(light, LineLight::Done | LineLight::Stopped);
        (room, if is_over { palette.weak } else { palette.text })
    }

    fn progress_bar(self, row: Rect, share: f32) {
        let thickness = 2.0 * self.scale();
        let track = row.with_min_y(row.bottom() - thickness).translate(Vec2::Y * thickness / 2.0);
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        self.painter.rect_filled(track, 1.0, self.palette.hover);
        let filled = track.split_left_right_at_fraction(share).0;
        self.painter.rect_filled(filled, 1.0, self.palette.passed);
    }
}
