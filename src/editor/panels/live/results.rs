//! The result, and each row's part in it.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};
use gatewright_model::{Join, List, Referent, Row, RowId, Subject};
use gatewright_runtime::trace::{Outcome, RowTrace, Trace};

use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::session::live::{Evaluation, TargetChoice};
use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, SMALL_GAP, colors, tint};
use crate::editor::widgets::{Item, Status, Strip, capitalised, hint, paint_text, skip_or_show};

pub(super) fn one_target(ui: &mut Ui, session: &mut Session, list: &List, evaluation: &Evaluation) {
    banner(ui, list, evaluation);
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
        None if is_active => "no row counts".to_owned(),
        None => "the list is off".to_owned(),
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
            if trace.title.starts_with("[NOT]") { format!("NOT ({it})") } else { it }
        });
        let name = format!("Live row {number}: {text}");
        let response = Item { name: Some(&name), ..Item::new("", "") }.show(ui);
        if trace.decided && self.depth == 0 {
            ui.painter().rect_filled(
                response.rect.with_max_x(response.rect.left() + 2.0).shrink2(vec2(0.0, 3.0)),
                1.0,
                status.color(ui),
            );
        }
        let mut strip = Strip(response.rect.shrink2(vec2(SMALL_GAP, 0.0)));
        strip.left(SMALL_GAP + (self.depth as f32 * GAP).min(48.0));
        let (width, _) = paint_text(ui, strip.0, number, theme::small(), colors.faint);
        strip.left(width.max(8.0) + 5.0);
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
        if let Some(so_far) = so_far {
            paint_text(
                ui,
                strip.right(44.0),
                &format!("= {}", so_far.word()),
                theme::small(),
                colors.faint,
            );
            strip.right(SMALL_GAP);
        }
        paint_text(
            ui,
            strip.0,
            &text,
            theme::body(),
            if trace.outcome == Outcome::Skipped { colors.faint } else { colors.text },
        );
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
