//! The result, and each row's part in it.

use egui::text::LayoutJob;
use egui::{Role, Sense, Ui, WidgetInfo, vec2};
use gatewright_model::{Join, List, Referent, Row, RowId, Subject};
use gatewright_runtime::trace::{Outcome, RowTrace, Trace};

use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::session::live::{Evaluation, TargetChoice};
use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, SMALL_GAP, colors, tint};
use crate::editor::widgets::{
    Item, Status, Strip, capitalised, hint, message, paint_text, skip_or_show,
};

const SO_FAR_WIDTH: f32 = 40.0;

pub(super) fn one_target(ui: &mut Ui, session: &mut Session, list: &List, evaluation: &Evaluation) {
    banner(ui, list, evaluation);
    evaluation.warning().iter().for_each(|warning| message(ui, Status::Warning, warning));
    ui.spacing_mut().item_spacing.y = 0.0;
    Lines { evaluation, prefix: "", depth: 0, row: None }.show(
        ui,
        session,
        &evaluation.trace.rows,
        &list.rows,
    );
}

fn reason(trace: &Trace, is_active: bool) -> String {
    match trace.rows.iter().position(|row| row.decided) {
        Some(index) => format!("decided by row {}", index + 1),
        None if is_active => "with nothing to check".to_owned(),
        None => "which is switched off".to_owned(),
    }
}

fn banner(ui: &mut Ui, list: &List, evaluation: &Evaluation) {
    let (status, reason) =
        (Status::from(evaluation.trace.result), reason(&evaluation.trace, list.active));
    let response =
        ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT + GAP), Sense::hover());
    ui.painter().rect_filled(response.rect, RADIUS, tint(status.color(ui)));
    let mut strip = Strip(response.rect.shrink2(vec2(GAP, 0.0)));
    paint_text(
        ui,
        strip.left(23.0),
        status.icon(),
        egui::FontId::proportional(18.0),
        status.color(ui),
    );
    let (width, _) =
        paint_text(ui, strip.0, &capitalised(status.word()), theme::strong(14.0), status.color(ui));
    strip.left(width + GAP);
    paint_text(
        ui,
        strip.0,
        &format!("{}, {reason}", evaluation.list),
        theme::small(),
        colors(ui).weak,
    );
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("Result: {}, {reason}", status.word()))
    });
}

/// The rows of one list or group.
#[derive(Clone, Copy)]
struct Lines<'a> {
    evaluation: &'a Evaluation,
    prefix: &'a str,
    depth: usize,
    /// The row that a click goes to, for the rows of a used list, which are not in the open one.
    row: Option<RowId>,
}

impl Lines<'_> {
    fn show(self, ui: &mut Ui, session: &mut Session, traces: &[RowTrace], rows: &[Row]) {
        let mut is_seeded = false;
        for (index, trace) in traces.iter().enumerate() {
            let own = rows.get(index);
            skip_or_show(ui, index, false, |ui| {
                let (number, row) =
                    (format!("{}{}", self.prefix, index + 1), own.map(|row| row.id).or(self.row));
                if self.line(ui, trace, &number, is_seeded).clicked() {
                    session.open(Subject::new(Referent::List, &self.evaluation.list));
                    session.show_rows(row.into_iter().collect());
                }
                let inner =
                    Lines { prefix: &format!("{number}."), depth: self.depth + 1, row, ..self };
                inner.show(ui, session, &trace.rows, own.map_or(&[], |row| &row.rows));
            });
            is_seeded = trace.so_far.is_some();
        }
    }

    fn line(self, ui: &mut Ui, trace: &RowTrace, number: &str, is_joined: bool) -> egui::Response {
        let (colors, status) = (colors(ui), Status::from(&trace.outcome));
        let seen = Some(self.evaluation.preview.explain(trace)).filter(|seen| !seen.is_empty());
        let text = seen.map_or(trace.title.to_string(), |it| {
            if trace.invert && trace.outcome.result().is_some() {
                format!("NOT ({it})")
            } else {
                it
            }
        });
        let name = format!("Live row {number}: {text}");
        // The values are the point of this panel, so they wrap rather than being cut short.
        let indent = SMALL_GAP + (self.depth as f32 * GAP).min(48.0);
        let number_width = 6.0 * number.len() as f32 + 6.0;
        let room =
            ui.available_width() - indent - number_width - 48.0 - SO_FAR_WIDTH - 3.0 * SMALL_GAP;
        let ink = if trace.outcome == Outcome::Skipped { colors.faint } else { colors.text };
        let mut job = LayoutJob::simple(text.clone(), theme::body(), ink, room.max(48.0));
        job.wrap.max_rows = 3;
        let galley = ui.painter().layout_job(job);
        let response = ui.allocate_response(
            vec2(ui.available_width(), (galley.size().y + GAP).max(ROW_HEIGHT)),
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, &name));
        if response.hovered() {
            ui.painter().rect_filled(response.rect, RADIUS, colors.field);
        }
        if trace.decided && self.depth == 0 {
            ui.painter().rect_filled(
                response.rect.with_max_x(response.rect.left() + 2.0).shrink2(vec2(0.0, 3.0)),
                1.0,
                status.color(ui),
            );
        }
        let first_line = response.rect.with_max_y(response.rect.top() + ROW_HEIGHT);
        let mut strip = Strip(first_line.shrink2(vec2(SMALL_GAP, 0.0)));
        strip.left(indent);
        paint_text(ui, strip.left(number_width), number, theme::small(), colors.faint);
        let (word, color) =
            if trace.join == Join::And { ("AND", colors.and) } else { ("OR", colors.or) };
        let counts = is_joined && trace.outcome.result().is_some();
        paint_text(
            ui,
            strip.left(28.0),
            if counts { word } else { "" },
            theme::strong(10.0),
            color,
        );
        paint_text(ui, strip.left(20.0), status.icon(), theme::icon(), status.color(ui));
        let so_far = trace.so_far.map(Status::from);
        let running = so_far.map(|it| format!("= {}", it.word())).unwrap_or_default();
        paint_text(ui, strip.right(SO_FAR_WIDTH), &running, theme::small(), colors.faint);
        ui.painter().galley(strip.0.left_top() + vec2(0.0, SMALL_GAP), galley, ink);
        let so_far =
            so_far.map(|it| format!("\nThe result so far is {}.", it.word())).unwrap_or_default();
        response.on_hover_text(format!(
            "{} is {}.\n{}{so_far}",
            trace.title,
            status.word(),
            capitalised(&text)
        ))
    }
}

/// The list against every mock. A click on one makes it the target.
pub(super) fn each_object(ui: &mut Ui, session: &mut Session, evaluation: &Evaluation) {
    if evaluation.each_object.is_empty() {
        return hint(ui, "The scene has no mock objects yet.");
    }
    let passing = evaluation.each_object.iter().filter(|(_, trace)| trace.result).count();
    hint(
        ui,
        &format!(
            "\"{}\" is true for {passing} of {}.",
            evaluation.list,
            evaluation.each_object.len()
        ),
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    for (name, trace) in &evaluation.each_object {
        skip_or_show(ui, name, false, |ui| {
            let status = Status::from(trace.result);
            let accessible = format!("{name} gives {}", status.word());
            let item = Item {
                icon_color: Some(status.color(ui)),
                name: Some(&accessible),
                detail: &deciding_values(trace, evaluation),
                trailing: icons::COLLAPSED,
                ..Item::new(status.icon(), name)
            };
            if item.show(ui).clicked() {
                session.live.setup(&evaluation.list).target = TargetChoice::Object(name.clone());
                session.live.all_objects = false;
            }
        });
    }
}

/// What the innermost deciding row saw.
fn deciding_values(trace: &Trace, evaluation: &Evaluation) -> String {
    fn decider(rows: &[RowTrace]) -> Option<&RowTrace> {
        rows.iter().find(|row| row.decided)
    }
    let innermost = std::iter::successors(decider(&trace.rows), |row| decider(&row.rows)).last();
    innermost.map(|row| evaluation.preview.explain(row)).unwrap_or_default()
}
