//! One row's line in the live panel: what it saw, its outcome, and the result so far.

use egui::text::LayoutJob;
use egui::{Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use gatewright_model::Join;
use gatewright_runtime::trace::{Outcome, RowTrace};
use gatewright_sim::Preview;

use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::{Status, Strip, capitalised, paint_text};

const CONNECTOR_WIDTH: f32 = 28.0;
const OUTCOME_WIDTH: f32 = 20.0;
const SO_FAR_WIDTH: f32 = 40.0;
const MOST_TEXT_LINES: usize = 3;

pub struct RowLine<'a> {
    pub trace: &'a RowTrace,
    pub number: &'a str,
    pub depth: usize,
    /// Whether a row above has seeded the result, without which a connector means nothing.
    pub is_joined: bool,
}

impl RowLine<'_> {
    pub fn show(&self, ui: &mut Ui, preview: &Preview) -> Response {
        let (colors, text) = (colors(ui), preview.caption(self.trace));
        let ink = if self.trace.outcome == Outcome::Skipped { colors.faint } else { colors.text };
        let mut columns = Columns::cut(ui, self);
        // The values are the point of this panel, so they wrap rather than being cut short.
        let mut job = LayoutJob::simple(text.clone(), theme::body(), ink, columns.text.width());
        job.wrap.max_rows = MOST_TEXT_LINES;
        let galley = ui.painter().layout_job(job);

        let size = vec2(ui.available_width(), ROW_HEIGHT.max(galley.size().y + GAP));
        let response = ui.allocate_response(size, Sense::CLICK);
        let name = || format!("Live row {}: {text}", self.number);
        response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, name()));
        self.paint_background(ui, &response);
        self.paint_marks(ui, &columns);
        columns.text.min.y += SMALL_GAP;
        ui.painter().galley(columns.text.min, galley, ink);
        response.on_hover_text(self.tooltip(&text))
    }

    fn counts(&self) -> bool {
        self.trace.outcome.result().is_some()
    }

    fn status(&self) -> Status {
        Status::from(&self.trace.outcome)
    }

    fn tooltip(&self, text: &str) -> String {
        let so_far = self.trace.so_far.map(|it| format!("\nThe result so far is {it}."));
        let (title, outcome) = (&self.trace.title, self.status().word());
        format!("{title} is {outcome}.\n{}{}", capitalised(text), so_far.unwrap_or_default())
    }

    fn paint_background(&self, ui: &Ui, response: &Response) {
        if response.hovered() {
            ui.painter().rect_filled(response.rect, RADIUS, colors(ui).field);
        }
        if self.trace.decided && self.depth == 0 {
            let bar = Strip(response.rect.shrink2(vec2(0.0, 3.0))).left(2.0);
            ui.painter().rect_filled(bar, 1.0, self.status().color(ui));
        }
    }

    fn paint_marks(&self, ui: &Ui, columns: &Columns) {
        let (colors, status) = (colors(ui), self.status());
        paint_text(ui, columns.number, self.number, theme::small(), colors.faint);
        if self.is_joined && self.counts() {
            let (word, color) = match self.trace.join {
                Join::And => ("AND", colors.and),
                Join::Or => ("OR", colors.or),
            };
            paint_text(ui, columns.connector, word, theme::strong(10.0), color);
        }
        paint_text(ui, columns.outcome, status.icon(), theme::icon(), status.color(ui));
        if let Some(so_far) = self.trace.so_far {
            paint_text(ui, columns.so_far, &format!("= {so_far}"), theme::small(), colors.faint);
        }
    }
}

/// The parts of the next line of a `Ui`.
struct Columns {
    number: Rect,
    connector: Rect,
    outcome: Rect,
    so_far: Rect,
    text: Rect,
}

impl Columns {
    fn cut(ui: &Ui, line: &RowLine) -> Self {
        let whole = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
        let mut strip = Strip(whole.shrink2(vec2(SMALL_GAP, 0.0)));
        strip.left(SMALL_GAP + GAP * line.depth.min(6) as f32);
        Self {
            number: strip.left(6.0 * (line.number.len() + 1) as f32),
            connector: strip.left(CONNECTOR_WIDTH),
            outcome: strip.left(OUTCOME_WIDTH),
            so_far: strip.right(SO_FAR_WIDTH),
            text: strip.left((strip.0.width() - SMALL_GAP).max(0.0)),
        }
    }
}
