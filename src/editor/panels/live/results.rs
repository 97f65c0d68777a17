//! The result, and each row's part in it.

use egui::{Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use gatewright_model::{List, ListRef, ListSlot, Row, RowId};
use gatewright_runtime::trace::{RowTrace, Trace};

use super::row_line::RowLine;
use crate::editor::icons;
use crate::editor::session::{Evaluation, Live, Session, TargetChoice, tab_of};
use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, colors, tint};
use crate::editor::widgets::{
    Item, Status, Strip, capitalised, hint, message, paint_text, skip_or_show,
};

/// More rows than this scroll on their own, so that the values under them stay within reach.
const ROWS_HEIGHT: f32 = 10.5 * ROW_HEIGHT;

pub(super) fn one_target(ui: &mut Ui, session: &mut Session, list: &List, evaluation: &Evaluation) {
    banner(ui, list, evaluation);
    if let Some(warning) = &evaluation.warning {
        message(ui, Status::Warning, warning);
    }
    if evaluation.list.name().is_none() {
        super::why::of_list(ui, session, &evaluation.list);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let lines = Lines { evaluation, prefix: "", depth: 0, row: None };
    let area = ScrollArea::vertical().max_height(ROWS_HEIGHT).min_scrolled_height(ROWS_HEIGHT);
    area.show(ui, |ui| lines.show(ui, session, &evaluation.trace.rows, &list.rows));
}

fn reason(trace: &Trace, is_active: bool) -> String {
    match trace.rows.iter().position(|row| row.decided) {
        Some(index) => format!("decided by row {}", index + 1),
        None if is_active && trace.rows.is_empty() => "with nothing to check".to_owned(),
        None if is_active => "as all its rows are skipped".to_owned(),
        None => "which is switched off".to_owned(),
    }
}

fn result_words(trace: &Trace, evaluation: &Evaluation) -> String {
    let caveat = if evaluation.warning.is_some() { " (incomplete)" } else { "" };
    format!("{}{caveat}", trace.result)
}

fn banner(ui: &mut Ui, list: &List, evaluation: &Evaluation) {
    let (status, reason) =
        (evaluation.status_of(&evaluation.trace), reason(&evaluation.trace, list.active));
    let result = result_words(&evaluation.trace, evaluation);
    let which = match &evaluation.list {
        ListRef::Inner { slot, .. } if *slot != ListSlot::When => {
            capitalised(&slot.field().replace('_', " ")) + " for"
        }
        _ => "For".to_owned(),
    };
    let for_target = format!("{which} {}", evaluation.target.as_deref().unwrap_or("no object"));
    let subject = evaluation.list.name().unwrap_or(&for_target);
    let response =
        ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT + GAP), Sense::hover());
    ui.painter().rect_filled(response.rect, RADIUS, tint(status.color(ui)));
    let mut strip = Strip(response.rect.shrink2(vec2(GAP, 0.0)));
    let font = egui::FontId::proportional(18.0);
    paint_text(ui, strip.left(23.0), status.icon(), font, status.color(ui));
    let (width, _) =
        paint_text(ui, strip.0, &capitalised(&result), theme::strong(14.0), status.color(ui));
    strip.left(width + GAP);
    paint_text(ui, strip.0, &format!("{subject}, {reason}"), theme::small(), colors(ui).weak);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("Result: {result}, {reason}"))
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
            if own.is_some_and(|row| session.doc.new_row() == Some(row.id)) {
                continue;
            }
            skip_or_show(ui, index, false, |ui| {
                let (number, row) =
                    (format!("{}{}", self.prefix, index + 1), own.map(|row| row.id).or(self.row));
                let line =
                    RowLine { trace, number: &number, depth: self.depth, is_joined: is_seeded };
                if line.show(ui, &self.evaluation.preview).clicked()
                    && let Some(tab) = tab_of(&self.evaluation.list)
                {
                    session.open(tab);
                    session.view.show_rows(&session.doc.project(), row.into_iter().collect());
                }
                let inner =
                    Lines { prefix: &format!("{number}."), depth: self.depth + 1, row, ..self };
                inner.show(ui, session, &trace.rows, own.map_or(&[], |row| &row.rows));
            });
            is_seeded = trace.so_far.is_some();
        }
    }
}

/// The list against every mock. A click on one makes it the target.
pub(super) fn each_object(ui: &mut Ui, live: &mut Live, list: &str, evaluation: &Evaluation) {
    if evaluation.each_object.is_empty() {
        return hint(ui, "The scene has no mock objects yet.");
    }
    let passing = evaluation.each_object.iter().filter(|(_, trace)| trace.result).count();
    hint(ui, &format!("\"{list}\" is true for {passing} of {}.", evaluation.each_object.len()));
    if let Some(warning) = &evaluation.warning {
        message(ui, Status::Warning, warning);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (name, trace) in &evaluation.each_object {
        skip_or_show(ui, name, false, |ui| {
            let status = Status::from(trace.result);
            let accessible = format!("{name} gives {}", result_words(trace, evaluation));
            let item = Item {
                icon_color: Some(status.color(ui)),
                name: Some(&accessible),
                detail: &deciding_values(trace, evaluation),
                trailing: icons::COLLAPSED,
                ..Item::new(status.icon(), name)
            };
            if item.show(ui).clicked() {
                live.setup_mut(list).target = TargetChoice::Object(name.clone());
                live.all_objects = false;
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
