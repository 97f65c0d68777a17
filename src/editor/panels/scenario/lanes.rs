//! Draws the expected run above the actual one, with a line from each step to where it has moved.

use egui::{Color32, Rangef, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use gatewright_sim::comparison::{Lanes, Mark};

use crate::editor::icons;
use crate::editor::session::{Failed, Outcome};
use crate::editor::theme::{self, RADIUS, ROW_HEIGHT, SMALL_GAP, colors, tint};
use crate::editor::widgets::{paint_text, text_width};

const TITLE_WIDTH: f32 = 64.0;
const LINK_HEIGHT: f32 = 14.0;
const RULER_HEIGHT: f32 = 20.0;
pub const HEIGHT: f32 = 2.0 * ROW_HEIGHT + LINK_HEIGHT + RULER_HEIGHT;
/// After the last tick, for the labels of its marks.
const END_ROOM: f32 = 72.0;
const TICK_LABEL_WIDTH: f32 = 56.0;
const LEAST_LABEL_WIDTH: f32 = 28.0;
const MOST_TIP_LINES: usize = 8;
/// How near the pointer has to be to a mark.
const GRIP: f32 = 5.0;

#[derive(Clone, Copy)]
struct Scale {
    x: Rangef,
    last: u32,
}

impl Scale {
    fn x_of(self, tick: u32) -> f32 {
        self.x.min + self.x.span() * tick.min(self.last) as f32 / self.last as f32
    }

    fn place_of(self, mark: &Mark) -> f32 {
        self.x_of(mark.tick)
    }
}

/// Returns the mark that was clicked.
pub fn show<'a>(ui: &Ui, rect: Rect, lanes: &'a Lanes, outcome: &Outcome) -> Option<&'a Mark> {
    let (upper, rest) = rect.split_top_bottom_at_y(rect.top() + ROW_HEIGHT);
    let (lower, ruler) = rest
        .with_min_y(rest.top() + LINK_HEIGHT)
        .split_top_bottom_at_y(upper.bottom() + LINK_HEIGHT + ROW_HEIGHT);
    let left = rect.left() + TITLE_WIDTH + SMALL_GAP;
    let last = lanes.actual.last().map_or(0, |it| it.last).max(outcome.scenario.ticks).max(1);
    let scale = Scale { x: Rangef::new(left, (rect.right() - END_ROOM).max(left + 1.0)), last };
    paint_ruler(ui, ruler, scale);
    for mark in &lanes.expected {
        if let Some(tick) = mark.moved_to {
            let ends =
                [pos2(scale.place_of(mark), upper.bottom()), pos2(scale.x_of(tick), lower.top())];
            ui.painter().line_segment(ends, Stroke::new(1.5, colors(ui).failed));
        }
    }
    let lane = |title, rect, marks| Lane { title, rect, marks, scale }.show(ui, outcome);
    lane("Expected", upper, &lanes.expected).or(lane("Actual", lower, &lanes.actual))
}

fn paint_ruler(ui: &Ui, rect: Rect, scale: Scale) {
    let color = colors(ui).faint;
    paint_text(ui, rect.with_max_x(rect.left() + TITLE_WIDTH), "Tick", theme::small(), color);
    let least = scale.last as f32 * TICK_LABEL_WIDTH / scale.x.span();
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
    let step = steps.find(|it| *it as f32 >= least).unwrap_or(usize::MAX);
    for tick in (0..=scale.last).step_by(step) {
        let x = scale.x_of(tick);
        ui.painter().vline(x, rect.top()..=rect.top() + SMALL_GAP, Stroke::new(1.0, color));
        paint_text(ui, rect.with_min_x(x + 2.0), &tick.to_string(), theme::small(), color);
    }
}

struct Lane<'a> {
    title: &'static str,
    rect: Rect,
    marks: &'a [Mark],
    scale: Scale,
}

impl<'a> Lane<'a> {
    /// Returns the mark that was clicked.
    fn show(&self, ui: &Ui, outcome: &Outcome) -> Option<&'a Mark> {
        let (title, track) = self.rect.split_left_right_at_x(self.rect.left() + TITLE_WIDTH);
        paint_text(ui, title, self.title, theme::body(), colors(ui).text);
        ui.painter().rect_filled(track, RADIUS, colors(ui).card);
        self.paint_marks(ui);
        self.paint_labels(ui);

        let response = ui.interact(track, ui.scope_id().with(self.title), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.name()));
        let x = response.hover_pos().or(response.interact_pointer_pos())?.x;
        let is_near = |it: &&Mark| {
            (self.scale.x_of(it.first) - GRIP..=self.scale.x_of(it.last) + GRIP).contains(&x)
        };
        let mut near: Vec<_> = self.marks.iter().filter(is_near).collect();
        near.sort_by_key(|it| !it.differs);
        let first = *near.first()?;
        let tip: Vec<_> = near.iter().take(MOST_TIP_LINES).map(|it| tip(it, outcome)).collect();
        response.on_hover_text(tip.join("\n")).clicked().then_some(first)
    }

    /// For a screen reader, which is told of what differs.
    fn name(&self) -> String {
        let differing = self.marks.iter().filter(|it| it.differs).take(MOST_TIP_LINES);
        format!("{} run. {}", self.title, differing.map(words).collect::<Vec<_>>().join(". "))
    }

    fn paint_marks(&self, ui: &Ui) {
        for differs in [false, true] {
            let mut painted = f32::MIN;
            for mark in self.marks.iter().filter(|it| it.differs == differs) {
                let (x, color) = (self.scale.place_of(mark), color_of(ui, mark));
                if x - painted < 2.0 {
                    continue;
                }
                let span = self.scale.x_of(mark.first)..=self.scale.x_of(mark.last);
                let window = Rect::from_x_y_ranges(span, self.rect.y_range().shrink(2.0));
                ui.painter().rect_filled(window, 2.0, tint(color));
                ui.painter().vline(x, self.rect.y_range(), Stroke::new(1.5, color));
                painted = x;
            }
        }
    }

    /// Marks that stand together share the room up to the next. One that differs speaks for them, or
    /// else the last, which is the innermost state.
    fn paint_labels(&self, ui: &Ui) {
        let are_together =
            |a: &Mark, b: &Mark| self.scale.place_of(b) - self.scale.place_of(a) < GRIP;
        let mut groups = self.marks.chunk_by(are_together).peekable();
        while let Some(group) = groups.next() {
            let (Some(mark), Some(last)) = (group.iter().max_by_key(|it| it.differs), group.last())
            else {
                continue;
            };
            let end = groups.peek().map_or(self.rect.right(), |next| self.scale.place_of(&next[0]));
            let room = Rect::from_x_y_ranges(self.scale.place_of(last)..=end, self.rect.y_range());
            let room = room.shrink2(vec2(SMALL_GAP, 0.0));
            let (icon, color) = match mark.differs {
                true => (icons::FAILED, colors(ui).failed),
                false => ("", colors(ui).text),
            };
            let fits = |text: &String| text_width(ui, text, theme::small()) <= room.width();
            let with_icon = |label: &str| format!("{icon} {label}").trim_start().to_owned();
            let end_of_path = || with_icon(mark.label.rsplit('/').next().unwrap_or_default());
            if room.width() > LEAST_LABEL_WIDTH {
                let text = Some(with_icon(&mark.label)).filter(fits).unwrap_or_else(end_of_path);
                paint_text(ui, room, &text, theme::small(), color);
            }
        }
    }
}

fn color_of(ui: &Ui, mark: &Mark) -> Color32 {
    if mark.differs { colors(ui).failed } else { colors(ui).faint }
}

fn words(Mark { first, last, label, .. }: &Mark) -> String {
    match first == last {
        true => format!("Tick {first}: {label}"),
        false => format!("Ticks {first} to {last}: {label}"),
    }
}

fn tip(mark: &Mark, outcome: &Outcome) -> String {
    let failure = mark.step.and_then(|it| outcome.describe(Failed::Step(it)));
    failure.unwrap_or_else(|| words(mark))
}
