//! A row's controls and its sentence.

use egui::{
    Align, CursorIcon, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use gatewright_catalog::RowSort;
use gatewright_compiler::{row_name, row_title};
use gatewright_sim::format_number;

use super::chips::Lines;
use super::sentence::sentence;
use super::{RowView, selecting, type_menu};
use crate::editor::icons;
use crate::editor::session::{Cue, Doc, Session, View};
use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::{
    IconButton, Status, Strip, capitalised, checkbox_at, draft_field, dropdown, follow_up,
    label_area, paint_text, picker, text_width, with_tooltip,
};

/// Below this width a row shows its result by icon alone.
const ROOMY: f32 = 560.0;
/// Below this width most sentences do not fit between the controls.
const CRAMPED: f32 = 380.0;
/// With less room than this between the controls, a long sentence goes under them.
const LEAST_COLUMN: f32 = 220.0;
/// The widths of the grip, the Active box and the fold arrow.
const LEADING: [f32; 3] = [16.0, 18.0, 20.0];
const SCORE_WIDTH: f32 = 44.0;
const TYPE_MENU_WIDTH: f32 = 380.0;

fn within<R>(ui: &mut Ui, rect: Rect, salt: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let builder = UiBuilder::new()
        .scope_id(ui.scope_id().with(salt))
        .max_rect(rect)
        .layout(Layout::left_to_right(Align::Center));
    contents(&mut ui.new_child(builder))
}

/// The parts of a row's first line. They stay where they are, however long the sentence gets.
struct FirstLine {
    whole: Rect,
    leading: Rect,
    /// What is left for the sentence.
    gap: Rect,
    score: Rect,
    coverage: Rect,
    result: Rect,
    switches: Rect,
}

impl FirstLine {
    /// The first line of a sentence that is too long for the gap.
    fn room_to_wrap(&self) -> Rect {
        if self.gap.width() >= LEAST_COLUMN {
            return self.gap;
        }
        self.whole.translate(vec2(0.0, ROW_HEIGHT)).shrink2(vec2(GAP, 0.0))
    }
}

/// What stands between a row's controls.
enum Name {
    TypeMenu,
    Description,
    Sentence(Lines),
}

impl RowView<'_> {
    pub(super) fn header(&self, ui: &mut Ui, session: &mut Session, cue: Option<Cue>) {
        let first = self.first_line(ui, session);
        let (name, room) = self.lay_out_name(ui, session, &first, cue);
        let margin =
            if room.height() > ROW_HEIGHT || room.top() > first.gap.top() { 2.0 } else { 0.0 };
        let height = room.bottom() - first.whole.top() + margin;
        let (_, rect) = ui.allocate_space(vec2(first.whole.width(), height));
        let line = self.line(ui, session, rect);

        // Made from the left, so that Tab goes through them in reading order.
        self.leading_controls(ui, session, &mut Strip(first.leading));
        let (doc, view) = (&mut session.doc, &mut session.view);
        match name {
            Name::TypeMenu => self.type_menu(ui, doc, view, room, cue == Some(Cue::OpenTypeMenu)),
            Name::Description => within(ui, room, "description", |ui| {
                self.description_field(ui, doc, view, cue == Some(Cue::Describe))
            }),
            Name::Sentence(lines) => self.sentence(ui, doc, view, lines, room.min),
        }
        if !self.row.description.is_empty() {
            line.on_hover_ui(|ui| _ = ui.label(row_name(self.row, self.list.catalog)));
        }
        self.score(ui, first.score);
        self.coverage_mark(ui, &session.tests, first.coverage);
        if doc.new_row() != Some(self.row.id) {
            self.result(ui, first.result);
        }
        self.switches(ui, doc, view, Strip(first.switches));
    }

    fn first_line(&self, ui: &Ui, session: &Session) -> FirstLine {
        let whole = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
        let mut strip = Strip(whole);
        let number = text_width(ui, &self.number, theme::small()).max(8.0) + SMALL_GAP;
        let leading = strip.left(LEADING.iter().sum::<f32>() + number);
        let switches = strip.right(self.switches_width(whole.width() < CRAMPED));
        let has_word = self.row.sort == RowSort::Condition && whole.width() >= ROOMY;
        let result = strip.right(if has_word { 64.0 } else { 20.0 });
        strip.right(SMALL_GAP);
        let coverage = strip.right(self.coverage_width(ui, &session.tests, strip.0.width()));
        let has_score = self.list.scores.contains_key(&self.row.id);
        let score = strip.right(if has_score { SCORE_WIDTH } else { 0.0 });
        FirstLine { whole, leading, gap: strip.0, score, coverage, result, switches }
    }

    fn lay_out_name(
        &self,
        ui: &Ui,
        session: &Session,
        first: &FirstLine,
        cue: Option<Cue>,
    ) -> (Name, Rect) {
        let (gap, room) = (first.gap, first.room_to_wrap());
        if self.row.is_empty() {
            return (Name::TypeMenu, gap.with_max_x(gap.right().min(gap.left() + TYPE_MENU_WIDTH)));
        }
        if cue == Some(Cue::Describe) || session.view.rows.describing == Some(self.row.id) {
            return (Name::Description, room);
        }
        let phrases = sentence(self.row, &session.doc.project(), self.list.catalog);
        let lines = Lines::new(ui, phrases, room.width());
        let size = lines.size.max(Vec2::splat(ROW_HEIGHT));
        let corner = if size.x <= gap.width() { gap.min } else { room.min };
        (Name::Sentence(lines), Rect::from_min_size(corner, size))
    }

    /// The line behind the controls, which selects, drags and has the context menu.
    fn line(&self, ui: &Ui, session: &mut Session, rect: Rect) -> Response {
        let line = ui.interact(rect, ui.scope_id().with("line"), Sense::CLICK | Sense::DRAG);
        let is_selected = session.view.selection.rows().contains(&self.row.id);
        if is_selected {
            ui.painter().rect_filled(rect, RADIUS, colors(ui).selected);
        }
        let name = || format!("Row {}{}: {}", self.number, self.list.suffix, self.title());
        line.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, name()));
        selecting::respond(ui, session, self.list, self.row, &line);
        line
    }

    fn title(&self) -> String {
        row_title(self.row, self.list.catalog) + if self.row.active { "" } else { " (Disabled)" }
    }

    fn leading_controls(&self, ui: &Ui, session: &mut Session, strip: &mut Strip) {
        let [grip, active, fold] = LEADING.map(|width| strip.left(width));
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
        with_tooltip(grip.on_hover_cursor(CursorIcon::Grab), "Drag to reorder");

        let active = checkbox_at(
            ui,
            active,
            ui.scope_id().with("active"),
            &self.named("Active"),
            self.row.active,
        );
        if with_tooltip(active, "Active. A row that is off is skipped.").clicked() {
            self.set(&mut session.doc, "Switch row", |row| row.active = !row.active);
        }
        let is_unfolded = session.view.rows.is_unfolded(self.row);
        let (icon, tooltip) =
            if is_unfolded { (icons::EXPANDED, "Fold") } else { (icons::COLLAPSED, "Unfold") };
        if !self.row.is_empty()
            && IconButton::new(icon, &self.named("Fold")).tooltip(tooltip).at(ui, fold).clicked()
        {
            session.view.rows.set_unfolded(self.row, !is_unfolded);
        }
        paint_text(ui, strip.0, &self.number, theme::small(), colors(ui).faint);
    }

    fn type_menu(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View, rect: Rect, opens: bool) {
        let is_new = doc.new_row() == Some(self.row.id);
        let ink = if is_new { colors(ui).weak } else { colors(ui).error };
        let name = self.named("Type of");
        let button = within(ui, rect, "type", |ui| dropdown(ui, &name, "[Null]", Some(ink)));
        if opens {
            picker::open(&button);
        }
        if type_menu::show(&button, doc, view, self.list.at, self.row).is_some() {
            follow_up(ui.ctx(), &self.named("of"));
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

    /// The present score of an option of a Best Choice.
    fn score(&self, ui: &Ui, rect: Rect) {
        let Some(score) = self.list.scores.get(&self.row.id) else { return };
        let text = format_number(*score, 2);
        let ink = if self.is_running() { colors(ui).passed } else { colors(ui).weak };
        paint_text(ui, rect, &text, theme::code(), ink);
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
        let badge = status.at(ui, rect, &format!("Row {}{}", self.number, self.list.suffix));
        if badge.contains_pointer() {
            let seen = preview.explain(trace);
            badge.on_hover_text(capitalised(if seen.is_empty() { status.word() } else { &seen }));
        }
    }
}
