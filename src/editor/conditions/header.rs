//! A row's one line of controls.

use egui::{Align, CursorIcon, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};
use gatewright_catalog::{Field, Type};
use gatewright_compiler::{row_name, row_title};
use gatewright_model::{Join, Row, Target};

use super::{RowView, selecting, type_menu};
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::session::view::Cue;
use crate::editor::theme::{self, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::values::reference_picker;
use crate::editor::widgets::{
    IconButton, Status, Strip, capitalised, checkbox_at, draft_field, dropdown, paint_text, picker,
};

/// Below this width a row shows its result by icon alone.
const ROOMY: f32 = 480.0;

/// Below this width the result and the switches go on a line of their own.
const NARROW: f32 = 380.0;

/// Takes the room for a row's header.
pub(super) fn allocate(ui: &mut Ui) -> Strip {
    let lines = if ui.available_width() < NARROW { 2.0 } else { 1.0 };
    Strip(ui.allocate_space(egui::vec2(ui.available_width(), lines * ROW_HEIGHT)).1)
}

fn within<R>(ui: &mut Ui, rect: Rect, salt: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let builder = UiBuilder::new()
        .scope_id(ui.scope_id().with(salt))
        .max_rect(rect)
        .layout(Layout::left_to_right(Align::Center));
    contents(&mut ui.new_child(builder))
}

impl RowView<'_> {
    pub(super) fn header(
        &self,
        ui: &mut Ui,
        session: &mut Session,
        mut strip: Strip,
        cue: Option<Cue>,
    ) {
        let is_roomy = strip.0.width() >= ROOMY;
        let line = self.line(ui, session, strip.0);

        let mut second_line = (strip.0.width() < NARROW).then(|| {
            let (first, second) = strip.0.split_top_bottom_at_fraction(0.5);
            strip.0 = first;
            Strip(second)
        });
        self.leading_controls(ui, session, &mut strip);
        // Cut from the right, but made from the left, so that Tab goes through them in reading order.
        let end = second_line.as_mut().unwrap_or(&mut strip);
        let switches = end.right(40.0 + 5.0 * ROW_HEIGHT);
        let result = end.right(if is_roomy { 64.0 } else { 20.0 });
        strip.right(SMALL_GAP);
        let local_target = matches!(self.row.target, Target::Local(_))
            .then(|| strip.right((strip.0.width() * 0.45).min(130.0)));
        self.name(ui, session, strip, &line, cue);
        local_target.into_iter().for_each(|rect| self.local_target(ui, session, rect));
        self.result(ui, result);
        self.switches(ui, session, Strip(switches));
    }

    /// The line behind the controls, which selects, drags and has the context menu.
    fn line(&self, ui: &Ui, session: &mut Session, rect: Rect) -> Response {
        let line = ui.interact(rect, ui.scope_id().with("line"), Sense::CLICK | Sense::DRAG);
        let is_selected = session.view.selected_rows().contains(&self.row.id);
        let name = || format!("Row {}: {}", self.number, self.title());
        line.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, name()));
        selecting::respond(ui, session, self.list.list, self.row, &line);
        line
    }

    fn title(&self) -> String {
        row_title(self.row, self.list.catalog) + if self.row.active { "" } else { " (Disabled)" }
    }

    fn leading_controls(&self, ui: &Ui, session: &mut Session, strip: &mut Strip) {
        let grip = strip.left(16.0);
        paint_text(
            ui,
            grip.translate(egui::vec2(2.0, 0.0)),
            icons::DRAG,
            theme::body(),
            colors(ui).faint,
        );
        let grip = ui.interact(grip, ui.scope_id().with("grip"), Sense::CLICK | Sense::DRAG);
        grip.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.named("Drag")));
        selecting::respond(ui, session, self.list.list, self.row, &grip);
        grip.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to reorder");

        let active = checkbox_at(
            ui,
            strip.left(18.0),
            ui.scope_id().with("active"),
            &self.named("Active"),
            self.row.active,
        );
        if active.on_hover_text("Active. A row that is off is skipped.").clicked() {
            self.set(session, "Switch row", |row| row.active = !row.active);
        }
        let (fold, is_unfolded) = (strip.left(20.0), session.view.is_unfolded(self.row));
        let (icon, tooltip) =
            if is_unfolded { (icons::EXPANDED, "Fold") } else { (icons::COLLAPSED, "Unfold") };
        if !self.row.is_empty()
            && IconButton::new(icon, &self.named("Fold")).tooltip(tooltip).at(ui, fold).clicked()
        {
            session.view.set_unfolded(self.row, !is_unfolded);
        }
        let (width, _) = paint_text(ui, strip.0, &self.number, theme::small(), colors(ui).faint);
        strip.left(width.max(8.0) + 6.0);
    }

    fn name(
        &self,
        ui: &mut Ui,
        session: &mut Session,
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
            type_menu::show(&button, session, self.list.name, self.row.id);
        } else if cue == Some(Cue::Describe) || session.view.describing == Some(self.row.id) {
            within(ui, strip.0, "description", |ui| {
                self.description_field(ui, session, cue == Some(Cue::Describe))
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

    fn description_field(&self, ui: &mut Ui, session: &mut Session, grab: bool) {
        let hint = row_name(self.row, self.list.catalog);
        let draft =
            draft_field(ui, &self.named("Description of"), &self.row.description, &hint, grab);
        let (list, id) = (self.list.name.to_owned(), self.row.id);
        session.view.describing = draft.typed.as_ref().map(|_| id);
        session.on_entered(&draft, move |session, text| {
            session.set(
                "Describe row",
                |it| it.row_mut(&list, id),
                |row| text.clone_into(&mut row.description),
            );
        });
    }

    fn local_target(&self, ui: &mut Ui, session: &mut Session, rect: Rect) {
        let Target::Local(current) = &self.row.target else { return };
        let picked = within(ui, rect, "local", |ui| {
            if self.is_dimmed {
                ui.disable();
            }
            reference_picker(
                ui,
                session,
                &self.named("Local Target of"),
                current,
                &Field::of_type(Type::Object),
            )
        });
        if let Some(object) = picked {
            self.set(session, "Set Local Target", |row| row.target = Target::Local(object));
        }
    }

    fn result(&self, ui: &Ui, rect: Rect) {
        let Some((trace, evaluation)) = self.trace.zip(self.list.evaluation) else { return };
        let status = Status::from(&trace.outcome);
        status.at(ui, rect, &format!("Row {}", self.number)).on_hover_ui(|ui| {
            let seen = evaluation.preview.explain(trace);
            ui.label(capitalised(if seen.is_empty() { status.word() } else { &seen }));
        });
    }

    fn switches(&self, ui: &Ui, session: &mut Session, mut strip: Strip) {
        let (colors, row) = (colors(ui), self.row);
        let (connector, invert, target) =
            (strip.left(40.0), strip.left(ROW_HEIGHT), strip.left(ROW_HEIGHT));
        let (describe, debug, delete) = (strip.left(ROW_HEIGHT), strip.left(ROW_HEIGHT), strip.0);
        let on = |color| if self.is_dimmed { colors.faint } else { color };
        if !self.is_first {
            self.connector(ui, session, connector);
        }
        if !row.is_empty() {
            let name = self.named("Invert");
            let button =
                IconButton::new(icons::INVERT, &name).tooltip("Invert: flip this row's result");
            if button.switch(row.invert, on(colors.invert)).at(ui, invert).clicked() {
                self.set(session, "Invert row", |row| row.invert = !row.invert);
            }
            self.target_switch(ui, session, target);
            let name = self.named("Describe");
            if IconButton::new(icons::DESCRIBE, &name)
                .tooltip("Describe: name the row in your own words")
                .at(ui, describe)
                .clicked()
            {
                session.view.cue = Some((row.id, Cue::Describe));
            }
            let name = self.named("Debug");
            let button = IconButton::new(icons::DEBUG, &name)
                .tooltip("Debug: log each result, and draw the row in the scene");
            if button.switch(row.debug, on(colors.warning)).at(ui, debug).clicked() {
                self.set(session, "Switch Debug", |row| row.debug = !row.debug);
            }
        }
        self.delete_button(ui, session, delete);
    }

    fn connector(&self, ui: &Ui, session: &mut Session, rect: Rect) {
        let colors = colors(ui);
        let (word, color, other, tooltip) = match self.row.join {
            Join::And => (
                "AND",
                colors.and,
                Join::Or,
                "This row and the result above it have to be true. Click for OR.",
            ),
            Join::Or => (
                "OR",
                colors.or,
                Join::And,
                "This row or the result above it has to be true. Click for AND.",
            ),
        };
        let name = self.named("Connector of");
        let button = IconButton::new(word, &name)
            .tooltip(tooltip)
            .colored(if self.is_dimmed { colors.faint } else { color })
            .at(ui, rect);
        ui.ctx().accesskit_node_builder(button.id, |node| node.set_value(word));
        if button.clicked() {
            self.set(session, "Switch connector", |row| row.join = other);
        }
    }

    fn target_switch(&self, ui: &Ui, session: &mut Session, rect: Rect) {
        let is_local = self.row.target != Target::Dynamic;
        let reads_own_property =
            self.row.with.values().any(
                |it| matches!(it, gatewright_model::Operand::Property(read) if read.of.is_none()),
            );
        if !(is_local
            || reads_own_property
            || self.row.check(self.list.catalog).is_some_and(|(_, check)| check.has_target))
        {
            return;
        }
        let (icon, tooltip, other) = if is_local {
            (
                icons::LOCAL,
                "Local Target: always this one object. Click for Dynamic.",
                Target::Dynamic,
            )
        } else {
            (
                icons::DYNAMIC,
                "Dynamic Target: the object handed to the list. Click for Local.",
                Target::Local(String::new()),
            )
        };
        let name = self.named("Local");
        let color = if self.is_dimmed { colors(ui).faint } else { colors(ui).local };
        if IconButton::new(icon, &name)
            .tooltip(tooltip)
            .switch(is_local, color)
            .at(ui, rect)
            .clicked()
        {
            self.set(session, "Switch target", |row| row.target = other);
        }
    }

    fn delete_button(&self, ui: &Ui, session: &mut Session, rect: Rect) {
        let tooltip = if self.row.is_empty() {
            "Delete the row"
        } else {
            "Clear the row to [Null]. Click again to delete it."
        };
        if !IconButton::new(icons::DELETE, &self.named("Delete"))
            .tooltip(tooltip)
            .at(ui, rect)
            .clicked()
        {
            return;
        }
        if self.row.is_empty() {
            session.set(
                "Delete row",
                |project| project.list_mut(self.list.name),
                |list| drop(list.remove(&[self.row.id])),
            );
        } else {
            self.set(session, "Clear row", Row::clear);
        }
    }
}
