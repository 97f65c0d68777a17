//! A row's one line of controls.

use egui::{Align, CursorIcon, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};
use gatewright_catalog::RowSort;
use gatewright_compiler::{row_name, row_title};
use gatewright_model::Target;
use gatewright_sim::format_number;

use super::{RowView, selecting, type_menu};
use crate::editor::icons;
use crate::editor::session::{Cue, Doc, Session, View};
use crate::editor::theme::{self, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::values::target_picker;
use crate::editor::widgets::{
    IconButton, Status, Strip, capitalised, checkbox_at, draft_field, dropdown, follow_up,
    label_area, paint_text, picker, text_width,
};

/// Below this width a row shows its result by icon alone.
const ROOMY: f32 = 480.0;

/// What a line needs beside its switches, for its name to be readable.
const LEAST_WIDTH: f32 = 220.0;

fn within<R>(ui: &mut Ui, rect: Rect, salt: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let builder = UiBuilder::new()
        .scope_id(ui.scope_id().with(salt))
        .max_rect(rect)
        .layout(Layout::left_to_right(Align::Center));
    contents(&mut ui.new_child(builder))
}

impl RowView<'_> {
    /// Takes the room for a row's header.
    pub(super) fn allocate_header(&self, ui: &mut Ui) -> Strip {
        let lines = if self.is_cramped(ui.available_width()) { 2.0 } else { 1.0 };
        Strip(ui.allocate_space(egui::vec2(ui.available_width(), lines * ROW_HEIGHT)).1)
    }

    /// Whether the result and the switches go on a line of their own.
    fn is_cramped(&self, width: f32) -> bool {
        let local_target = if self.row.target == Target::Dynamic || self.list.at.name().is_some() {
            0.0
        } else {
            80.0
        };
        width < self.switches_width() + LEAST_WIDTH + local_target
    }

    pub(super) fn header(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        mut strip: Strip,
        cue: Option<Cue>,
    ) {
        let is_roomy = strip.0.width() >= ROOMY;
        let line = self.line(ui, session, strip.0);

        let mut second_line = self.is_cramped(strip.0.width()).then(|| {
            let (first, second) = strip.0.split_top_bottom_at_fraction(0.5);
            strip.0 = first;
            Strip(second)
        });
        self.leading_controls(ui, session, &mut strip);
        // Cut from the right, but made from the left, so that Tab goes through them in reading order.
        let end = second_line.as_mut().unwrap_or(&mut strip);
        let switches = end.right(self.switches_width());
        let is_idle_action = self.row.sort == RowSort::Action && !self.is_running();
        let result = end.right(if is_idle_action {
            0.0
        } else if is_roomy {
            64.0
        } else {
            20.0
        });
        strip.right(SMALL_GAP);
        self.coverage_mark(ui, &session.tests, &mut strip);
        self.score(ui, &mut strip);
        let local_target = (self.row.target != Target::Dynamic)
            .then(|| strip.right((strip.0.width() * 0.45).min(130.0)));
        self.name(ui, &mut session.doc, &mut session.view, strip, &line, cue);
        if let Some(rect) = local_target {
            self.local_target(ui, &mut session.doc, &mut session.view, rect);
        }
        self.result(ui, result);
        self.switches(ui, &mut session.doc, &mut session.view, Strip(switches));
    }

    /// The line behind the controls, which selects, drags and has the context menu.
    fn line(&self, ui: &Ui, session: &mut Session, rect: Rect) -> Response {
        let line = ui.interact(rect, ui.scope_id().with("line"), Sense::CLICK | Sense::DRAG);
        let is_selected = session.view.selection.rows().contains(&self.row.id);
        let name = || format!("Row {}{}: {}", self.number, self.list.suffix, self.title());
        line.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, name()));
        selecting::respond(ui, session, self.list, self.row, &line);
        line
    }

    fn title(&self) -> String {
        row_title(self.row, self.list.catalog) + if self.row.active { "" } else { " (Disabled)" }
    }

    fn leading_controls(&self, ui: &Ui, session: &mut Session, strip: &mut Strip) {
        let grip = strip.left(16.0);
        if session.playback.breakpoints.has_row(self.row.id) {
            ui.painter().circle_filled(grip.center(), 4.5, colors(ui).error);
            label_area(ui, grip, "breakpoint", || self.named("Breakpoint on"));
        } else {
            let rect = grip.translate(egui::vec2(2.0, 0.0));
            paint_text(ui, rect, icons::DRAG, theme::body(), colors(ui).faint);
        }
        let grip = ui.interact(grip, ui.scope_id().with("grip"), Sense::CLICK | Sense::DRAG);
        grip.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.named("Drag")));
        selecting::respond(ui, session, self.list, self.row, &grip);
        grip.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to reorder");

        let active = checkbox_at(
            ui,
            strip.left(18.0),
            ui.scope_id().with("active"),
            &self.named("Active"),
            self.row.active,
        );
        if active.on_hover_text("Active. A row that is off is skipped.").clicked() {
            self.set(&mut session.doc, "Switch row", |row| row.active = !row.active);
        }
        let (fold, is_unfolded) = (strip.left(20.0), session.view.rows.is_unfolded(self.row));
        let (icon, tooltip) =
            if is_unfolded { (icons::EXPANDED, "Fold") } else { (icons::COLLAPSED, "Unfold") };
        if !self.row.is_empty()
            && IconButton::new(icon, &self.named("Fold")).tooltip(tooltip).at(ui, fold).clicked()
        {
            session.view.rows.set_unfolded(self.row, !is_unfolded);
        }
        let (width, _) = paint_text(ui, strip.0, &self.number, theme::small(), colors(ui).faint);
        strip.left(width.max(8.0) + 6.0);
    }

    fn name(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        view: &mut View,
        strip: Strip,
        line: &Response,
        cue: Option<Cue>,
    ) {
        if self.row.is_empty() {
            let rect = strip.0.with_max_x(strip.0.right().min(strip.0.left() + 380.0));
            let button = within(ui, rect, "type", |ui| {
                dropdown(ui, &self.named("Type of"), "[Null]", Some(colors(ui).error))
            });
            if cue == Some(Cue::OpenTypeMenu) {
                picker::open(&button);
            }
            if type_menu::show(&button, doc, view, self.list.at, self.row).is_some() {
                follow_up(ui.ctx(), &self.named("of"));
            }
        } else if cue == Some(Cue::Describe) || view.rows.describing == Some(self.row.id) {
            within(ui, strip.0, "description", |ui| {
                self.description_field(ui, doc, view, cue == Some(Cue::Describe))
            });
        } else {
            let ink = if self.is_dimmed { colors(ui).faint } else { colors(ui).text };
            let (_, cut) = paint_text(ui, strip.0, &self.title(), theme::body(), ink);
            if cut || !self.row.description.is_empty() {
                line.clone().on_hover_text(if cut {
                    self.title()
                } else {
                    row_name(self.row, self.list.catalog)
                });
            }
        }
    }

    fn description_field(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View, grab: bool) {
        let hint = row_name(self.row, self.list.catalog);
        let draft =
            draft_field(ui, &self.named("Description of"), &self.row.description, &hint, grab);
        let (list, id) = (self.list.at.clone(), self.row.id);
        view.rows.describing = draft.typed.as_ref().map(|_| id);
        doc.on_entered(&draft, move |doc, text| {
            doc.set(
                "Describe row",
                |it| it.row_mut(&list, id),
                |row| text.clone_into(&mut row.description),
            );
        });
    }

    fn local_target(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View, rect: Rect) {
        let picked = within(ui, rect, "local", |ui| {
            if self.is_dimmed {
                ui.disable();
            }
            target_picker(ui, doc, &self.named("Local Target of"), &self.row.target)
        });
        if let Some(target) = picked {
            if matches!(target, Target::Value(_)) {
                view.rows.set_unfolded(self.row, true);
                follow_up(ui.ctx(), &self.named("Target of"));
            }
            self.set(doc, "Set Local Target", |row| row.target = target);
        }
    }

    /// The present score of an option of a Best Choice.
    fn score(&self, ui: &Ui, strip: &mut Strip) {
        let Some(score) = self.list.scores.get(&self.row.id) else { return };
        let text = format_number(*score, 2);
        let rect = strip.right(text_width(ui, &text, theme::code()) + 2.0 * SMALL_GAP);
        let ink = if self.is_running() { colors(ui).passed } else { colors(ui).weak };
        paint_text(ui, rect.shrink2(egui::vec2(SMALL_GAP, 0.0)), &text, theme::code(), ink);
        label_area(ui, rect, "score", || format!("{}: {text}", self.named("Score of")))
            .on_hover_text("Its present score");
    }

    fn is_running(&self) -> bool {
        self.list.running.contains(&self.row.id)
    }

    fn result(&self, ui: &Ui, rect: Rect) {
        if self.is_running() {
            paint_text(ui, rect, icons::RUNNING, theme::icon(), colors(ui).passed);
            label_area(ui, rect, "running", || self.named("Running:")).on_hover_text("Running");
        }
        let Some((trace, (_, preview))) = self.trace.zip(self.list.live) else { return };
        let status = Status::from(&trace.outcome);
        status.at(ui, rect, &format!("Row {}{}", self.number, self.list.suffix)).on_hover_ui(
            |ui| {
                let seen = preview.explain(trace);
                ui.label(capitalised(if seen.is_empty() { status.word() } else { &seen }));
            },
        );
    }
}
