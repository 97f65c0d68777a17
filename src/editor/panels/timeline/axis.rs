//! The stretch of the run that is in view, and its scale.

use egui::{Rangef, Rect, Stroke, Ui};

use crate::editor::theme::{self, SMALL_GAP, colors};
use crate::editor::widgets::paint_text;

/// The whole run is shown as at least this long, so that a young one grows into the view.
const LEAST_SECONDS: f64 = 10.0;
const FEWEST_TICKS: f64 = 10.0;
const LABEL_WIDTH: f32 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub x: Rangef,
    first: f64,
    length: f64,
    /// The length at which all of the run is in view.
    whole: f64,
    start: f64,
    end: u32,
    ticks_per_second: f64,
}

impl Axis {
    pub fn new(
        x: Rangef,
        span: Option<(f64, f64)>,
        (start, end): (u32, u32),
        ticks_per_second: u32,
    ) -> Self {
        let (start, ticks_per_second) = (f64::from(start), f64::from(ticks_per_second));
        let whole =
            (f64::from(end) + 1.0 - start).max(LEAST_SECONDS * ticks_per_second).max(FEWEST_TICKS);
        let mut axis = Self { x, first: start, length: whole, whole, start, end, ticks_per_second };
        if let Some((first, length)) = span {
            axis.set(first, length);
        }
        axis
    }

    fn set(&mut self, first: f64, length: f64) {
        self.length = length.clamp(FEWEST_TICKS, self.whole);
        self.first = first.clamp(self.start, self.start + (self.whole - self.length));
    }

    /// None while the whole run is in view.
    pub fn span(&self) -> Option<(f64, f64)> {
        (self.length < self.whole).then_some((self.first, self.length))
    }

    pub fn keep_in_view(&mut self, tick: u32) {
        if !self.shows(tick) {
            self.set(f64::from(tick) + 1.0 - self.length, self.length);
        }
    }

    /// Zooms about the pointer, and pans.
    pub fn steer(&mut self, ui: &Ui) {
        let (zoom, pan, pointer) =
            ui.input(|it| (it.zoom_delta(), it.smooth_scroll_delta.x, it.pointer.hover_pos()));
        let Some(pointer) = pointer.filter(|_| zoom != 1.0 || pan != 0.0) else { return };
        let length = (self.length / f64::from(zoom)).clamp(FEWEST_TICKS, self.whole);
        let pivot = self.first + self.share(pointer.x) * self.length;
        self.set(pivot - self.share(pointer.x + pan) * length, length);
    }

    fn share(&self, x: f32) -> f64 {
        f64::from((x - self.x.min) / self.x.span())
    }

    pub fn x_of(&self, tick: u32) -> f32 {
        self.x_at(f64::from(tick))
    }

    fn x_at(&self, tick: f64) -> f32 {
        self.x.min + ((tick - self.first) / self.length) as f32 * self.x.span()
    }

    /// The played tick in view that is nearest to a place.
    pub fn tick_at(&self, x: f32) -> u32 {
        ((self.first + self.share(self.x.clamp(x)) * self.length).round() as u32).min(self.end)
    }

    pub fn shows(&self, tick: u32) -> bool {
        (self.first..=self.first + self.length).contains(&f64::from(tick))
    }

    /// The first and last played tick in view.
    pub fn ticks(&self) -> (u32, u32) {
        (self.first.ceil() as u32, ((self.first + self.length) as u32).min(self.end))
    }

    /// How many ticks so many points stand for, and at least one.
    pub fn ticks_in(&self, points: f32) -> u32 {
        ((self.length * f64::from(points / self.x.span())) as u32).max(1)
    }

    /// The ruler, in seconds.
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let least = self.length / self.ticks_per_second * f64::from(LABEL_WIDTH / self.x.span());
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|it| *it >= least);
        let step = step.unwrap_or(10.0 * power);
        let (decimals, line) = (-step.log10().floor() as usize, Stroke::new(1.0, colors(ui).line));
        let first = (self.first / self.ticks_per_second / step).ceil() as u32;
        for seconds in (first..).map(|count| f64::from(count) * step) {
            let x = self.x_at(seconds * self.ticks_per_second);
            if x > self.x.max {
                break;
            }
            ui.painter().vline(x, rect.y_range(), line);
            if x + LABEL_WIDTH / 2.0 < self.x.max {
                let (room, text) =
                    (rect.with_min_x(x + SMALL_GAP), format!("{seconds:.decimals$} s"));
                paint_text(ui, room, &text, theme::small(), colors(ui).weak);
            }
        }
        ui.painter().hline(self.x, rect.bottom(), line);
    }
}
