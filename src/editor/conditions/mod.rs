//! A list of conditions or actions: one widget, for wherever a list appears.

mod analysis;
mod body;
mod chips;
mod coverage;
mod extras;
mod header;
mod own_values;
mod section;
mod selecting;
mod sentence;
mod switches;
mod type_menu;

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Frame, Margin, Rect, RichText, Stroke, Ui};
use gatewright_catalog::{Catalog, RowSort};
use gatewright_compiler::{Compiled, Problem};
use gatewright_model::edit::Slot;
use gatewright_model::{Join, List, ListRef, Row, RowId};
use gatewright_runtime::trace::{RowTrace, Trace};
use gatewright_sim::Preview;
pub use section::{ListSection, running_actions};

pub use selecting::{select_all, step_selection};

use super::icons;
use super::theme::{self, INDENT, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use super::values::missing_variable_button;
use super::widgets::{
    Button, Status, Strip, checkbox_at, counted, hint, message, paint_text, panel_body,
    right_aligned, skip_or_show, stable, toolbar,
};
use crate::editor::actions;
use crate::editor::session::{Cue, Doc, Evaluation, Session, View};

/// A formula longer than this says nothing at a glance.
const FORMULA_ROWS: usize = 60;

/// What every row of one list is drawn from.
struct ListView<'a> {
    at: &'a ListRef,
    list: &'a List,
    catalog: &'a Catalog,
    /// What ends the accessible names of its controls, where several lists show at once.
    suffix: String,
    problems: HashMap<RowId, Vec<&'a Problem>>,
    /// A condition list's live result.
    live: Option<(&'a Trace, &'a Preview)>,
    /// The actions that are under way.
    running: &'a [RowId],
    /// Those of the options of its Best Choices.
    scores: Arc<HashMap<RowId, f32>>,
    /// The connector that stands for those of all top-level rows.
    forced_join: Option<Join>,
}

/// One row, with its place in the list and its live result.
struct RowView<'a> {
    list: &'a ListView<'a>,
    row: &'a Row,
    /// `3.1` for the first row of the third.
    number: String,
    is_first: bool,
    forced_join: Option<Join>,
    /// Whether it, or a group or list around it, is off.
    is_dimmed: bool,
    trace: Option<&'a RowTrace>,
}

/// Shows the named list, with its header, rows and formula.
pub fn list_editor(ui: &mut Ui, session: &mut Session, name: &str) {
    let (project, catalog, compiled) =
        (session.doc.project(), session.doc.catalog(), session.doc.compiled());
    let (Some(list), at) = (project.lists.get(name), &ListRef::from(name)) else { return };
    let evaluation = session.live.evaluation().filter(|evaluation| evaluation.list == *at);
    let evaluation = evaluation.filter(|_| session.run().edited_since(at).is_none());
    let live = evaluation.as_ref().map(|it| (&it.trace, &it.preview));
    let view = ListView { live, ..ListView::new(at, list, &catalog, &compiled) };
    toolbar(ui, |ui| view.header(ui, &mut session.doc, name, evaluation.as_deref()));
    panel_body(ui, "rows", |ui| {
        let own_problems = compiled.problems_of(name).iter().filter(|it| it.place.row.is_none());
        own_problems.for_each(|it| message(ui, it.severity().into(), &it.message));
        if list.rows.is_empty() {
            hint(ui, "A list without rows is true. Add a condition to give it something to check.");
        }
        view.body(ui, session);
    });
}

impl<'a> ListView<'a> {
    fn new(at: &'a ListRef, list: &'a List, catalog: &'a Catalog, compiled: &'a Compiled) -> Self {
        let mut problems = HashMap::<_, Vec<_>>::new();
        let is_heard = |it: &&Problem| !compiled.silenced().contains(it);
        for problem in compiled.problems_in(&at.asset()).iter().filter(is_heard) {
            if let Some(row) = &problem.place.row {
                problems.entry(row.id).or_default().push(problem);
            }
        }
        Self {
            at,
            list,
            catalog,
            suffix: String::new(),
            problems,
            live: None,
            running: &[],
            scores: Arc::default(),
            forced_join: None,
        }
    }

    fn body(&'a self, ui: &mut Ui, session: &mut Session) {
        let traces = self.live.map_or(&[][..], |(trace, _)| &trace.rows);
        self.rows(ui, session, &self.list.rows, traces, None);
        stable(ui, "footer", |ui| match self.at.name() {
            Some(_) => self.footer(ui, &mut session.doc, &mut session.view),
            // It is added to from its heading.
            None if self.list.sort == RowSort::Action || self.list.all_rows().nth(1).is_none() => {}
            None => drop(ui.horizontal(|ui| {
                self.truth_table_button(ui);
                self.formula(ui);
            })),
        });
        self.warnings(ui, &mut session.doc, &session.analysis);
    }

    fn header(&self, ui: &mut Ui, doc: &mut Doc, name: &str, evaluation: Option<&Evaluation>) {
        let (colors, mut strip) = (colors(ui), Strip::allocate(ui));
        let id = ui.scope_id().with("active");
        let active = checkbox_at(ui, strip.left(22.0), id, "List active", self.list.active);
        if active.on_hover_text("A list that is off is true").clicked() {
            doc.set(
                "Switch list",
                |project| project.list_mut(self.at),
                |list| list.active = !list.active,
            );
        }
        strip.left(SMALL_GAP);
        if let Some(evaluation) = evaluation {
            let target = evaluation.target.as_deref().unwrap_or("no target");
            Status::from(evaluation.trace.result)
                .at(ui, strip.right(56.0), "The list")
                .on_hover_text(format!("The result for {target}"));
            if let Some(warning) = &evaluation.warning {
                let badge = Status::Warning.at(ui, strip.right(24.0), "The result");
                badge.on_hover_text(warning);
            }
        }
        let title = if self.list.active { name.to_owned() } else { format!("{name} (Disabled)") };
        let ink = if self.list.active { colors.text } else { colors.faint };
        let (width, _) = paint_text(ui, strip.0, &title, theme::strong(14.0), ink);
        strip.left(width + theme::GAP);
        let mut about = counted(self.list.rows.len(), "row");
        if let Some(owner) = self.catalog.owners().get(&self.list.owner) {
            about = format!("{about} · the Dynamic Target is {}", owner.target);
        }
        paint_text(ui, strip.0, &about, theme::small(), colors.faint);
    }

    fn rows(
        &'a self,
        ui: &mut Ui,
        session: &mut Session,
        rows: &'a [Row],
        traces: &'a [RowTrace],
        group: Option<&RowView>,
    ) {
        for (index, row) in rows.iter().enumerate() {
            let is_cued = session
                .view
                .rows
                .cue
                .is_some_and(|(id, _)| id == row.id || row.is_group() || row.when.is_some());
            skip_or_show(ui, row.id, is_cued, |ui| {
                let number = group.map_or(String::new(), |group| format!("{}.", group.number))
                    + &(index + 1).to_string();
                let is_dimmed =
                    !row.active || group.map_or(!self.list.active, |group| group.is_dimmed);
                RowView {
                    list: self,
                    row,
                    number,
                    is_first: index == 0,
                    forced_join: self.forced_join.filter(|_| group.is_none()),
                    is_dimmed,
                    trace: traces.get(index),
                }
                .show(ui, session);
            });
        }
    }

    fn footer(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View) {
        ui.horizontal(|ui| {
            if ui.add(Button::flat(icons::ADD, "Add condition")).clicked() {
                actions::add_row(doc, view, self.at, Slot::End(None));
            }
            selecting::drop_zone(ui, doc, view, self, ui.max_rect(), |_| Slot::End(None));
            self.truth_table_button(ui);
            self.formula(ui);
        });
    }

    fn formula(&self, ui: &mut Ui) {
        let rows = self.list.all_rows().take(FORMULA_ROWS + 1).count();
        if self.list.sort == RowSort::Action || !(2..=FORMULA_ROWS).contains(&rows) {
            return;
        }
        let is_broken = |row: &Row| {
            self.problems.get(&row.id).is_some_and(|it| it.iter().any(|it| it.is_error()))
        };
        let mut read = self.list.clone();
        read.rows.iter_mut().for_each(|row| row.join = self.forced_join.unwrap_or(row.join));
        if let Some(formula) = read.formula(&is_broken).filter(|formula| formula.contains('(')) {
            right_aligned(ui, |ui| {
                let label = egui::Label::new(
                    RichText::new(&formula).font(theme::code()).color(colors(ui).weak),
                );
                ui.add(label.wrap()).on_hover_text(
                    "How the list reads. Rows fold from top to bottom, with no precedence.",
                );
            });
        }
    }
}

/// Scrolls to a row, with the line under it too as far as there is room.
fn bring_into_view(ui: &Ui, card: Rect) {
    let mut wanted = card.expand(SMALL_GAP);
    wanted
        .set_height((wanted.height() + ROW_HEIGHT).min(ui.clip_rect().height() - 2.0 * theme::GAP));
    ui.scroll_to_rect_animation(wanted, None, egui::style::ScrollAnimation::none());
}

impl RowView<'_> {
    fn show(&self, ui: &mut Ui, session: &mut Session) {
        let colors = colors(ui);
        let is_cued = session.view.rows.cue.is_some_and(|(id, _)| id == self.row.id);
        let cue = self.take_cue(ui, &mut session.view);
        let is_unfolded = session.view.rows.is_unfolded(self.row) && !self.row.is_empty();
        let card = Frame::new().fill(colors.card).corner_radius(RADIUS).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.header(ui, session, cue);
            if cue == Some(Cue::EnterFields) {
                // With nothing focused, the next control to be drawn takes the keyboard.
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
            }
            self.details(ui, session, is_unfolded && self.has_body());
        });
        if is_cued {
            bring_into_view(ui, card.response.rect);
        }
        let takes_rows = is_unfolded && self.row.is_group();
        selecting::drop_zone(
            ui,
            &mut session.doc,
            &mut session.view,
            self.list,
            card.response.rect,
            |lower_half| match (lower_half, self.row.rows.first()) {
                (false, _) => Slot::Before(self.row.id),
                (true, Some(first)) if takes_rows => Slot::Before(first.id),
                (true, None) if takes_rows => Slot::End(Some(self.row.id)),
                (true, _) => Slot::After(self.row.id),
            },
        );
        if takes_rows {
            self.group_rows(ui, session);
        }
    }

    /// What the row is to do now. A menu opens only beside a row in view, so that waits for the scroll.
    fn take_cue(&self, ui: &Ui, view: &mut View) -> Option<Cue> {
        let (_, mut cue) = view.rows.cue.filter(|(id, _)| *id == self.row.id)?;
        if cue == Cue::EnterFields && self.row.is_empty() {
            cue = Cue::OpenTypeMenu;
        }
        let is_in_view = ui.clip_rect().y_range().contains(ui.cursor().top() + ROW_HEIGHT / 2.0);
        if cue == Cue::OpenTypeMenu && !is_in_view && ui.clip_rect().height() > 2.0 * ROW_HEIGHT {
            return None;
        }
        if cue == Cue::EnterFields {
            view.rows.set_unfolded(self.row, true);
        }
        view.rows.cue = None;
        Some(cue)
    }

    /// The row's fields, if they are showing, and its problems.
    fn details(&self, ui: &mut Ui, session: &mut Session, shows_fields: bool) {
        let problems = self.list.problems.get(&self.row.id).filter(|_| !self.row.is_empty());
        if !shows_fields && problems.is_none() {
            return;
        }
        let left = if ui.available_width() > 420.0 { 52 } else { 8 };
        Frame::new().inner_margin(Margin { left, right: 8, top: 4, bottom: 8 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = SMALL_GAP;
            if shows_fields {
                stable(ui, "fields", |ui| self.body(ui, session));
            }
            for problem in problems.into_iter().flatten() {
                message(ui, problem.severity().into(), &problem.message);
                missing_variable_button(ui, &mut session.doc, problem);
            }
        });
    }

    fn group_rows(&self, ui: &mut Ui, session: &mut Session) {
        // Deep groups in a narrow panel give up their indent before their rows lose their controls.
        let indent = if ui.available_width() > 300.0 { INDENT } else { 2.0 };
        let inner = Frame::new().inner_margin(Margin { left: indent as i8, ..Margin::ZERO }).show(
            ui,
            |ui| {
                let traces = self.trace.map_or(&[][..], |trace| &trace.rows);
                self.list.rows(ui, session, &self.row.rows, traces, Some(self));
                let buttons = |ui: &mut Ui| {
                    self.option_button(ui, &mut session.doc, &mut session.view);
                    let is_of_actions = self.list.list.sort == RowSort::Action;
                    let label = if is_of_actions { "Add action" } else { "Add to group" };
                    let button = ui.add(Button::flat(icons::ADD, label));
                    self.hold_button(ui, &mut session.doc);
                    button
                };
                let button = stable(ui, "add", |ui| ui.horizontal(buttons).inner);
                let line = Rect::from_min_size(
                    button.rect.min,
                    egui::vec2(ui.available_width(), ROW_HEIGHT),
                );
                selecting::drop_zone(
                    ui,
                    &mut session.doc,
                    &mut session.view,
                    self.list,
                    line,
                    |_| Slot::End(Some(self.row.id)),
                );
                if button
                    .accessible_name(format!("Add to group {}{}", self.number, self.list.suffix))
                    .clicked()
                {
                    let slot = Slot::End(Some(self.row.id));
                    actions::add_row(&mut session.doc, &mut session.view, self.list.at, slot);
                }
            },
        );
        let rect = inner.response.rect;
        let stroke = Stroke::new(1.0, colors(ui).hover);
        ui.painter().vline(rect.left() + indent / 2.0, rect.y_range(), stroke);
    }

    /// Changes this row as one labelled edit.
    fn set(&self, doc: &mut Doc, label: &str, change: impl FnOnce(&mut Row)) {
        doc.set(label, |project| project.row_mut(self.list.at, self.row.id), change);
    }

    /// The accessible name of one of its controls: `Invert row 2`.
    fn named(&self, control: &str) -> String {
        format!("{control} row {}{}", self.number, self.list.suffix)
    }
}
