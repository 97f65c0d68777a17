//! The toggles at the right end of a row's line.

use egui::{Rect, Ui};
use gatewright_catalog::RowSort;
use gatewright_model::edit::Slot;
use gatewright_model::{Join, Operand, Row, Target};

use super::RowView;
use crate::editor::session::{Cue, Doc, View};
use crate::editor::theme::{ROW_HEIGHT, colors};
use crate::editor::widgets::{IconButton, Strip, follow_up};
use crate::editor::{actions, icons};

const CONNECTOR_WIDTH: f32 = 40.0;

impl RowView<'_> {
    /// A cramped first row gives the room of the connector that it lacks to its sentence.
    pub(super) fn switches_width(&self, is_cramped: bool) -> f32 {
        let has_connector = self.row.sort == RowSort::Condition && !(self.is_first && is_cramped);
        self.buttons_width() + if has_connector { CONNECTOR_WIDTH } else { 0.0 }
    }

    fn buttons_width(&self) -> f32 {
        match self.row.sort {
            _ if self.row.is_empty() => ROW_HEIGHT,
            RowSort::Condition => 5.0 * ROW_HEIGHT,
            RowSort::Action => 4.0 * ROW_HEIGHT,
        }
    }

    pub(super) fn switches(&self, ui: &Ui, doc: &mut Doc, view: &mut View, mut strip: Strip) {
        let connector = strip.left((strip.0.width() - self.buttons_width()).max(0.0));
        let (is_condition, delete) = (self.row.sort == RowSort::Condition, strip.right(ROW_HEIGHT));
        if is_condition && !self.is_first {
            self.connector(ui, doc, connector);
        }
        if !self.row.is_empty() {
            let first = strip.left(ROW_HEIGHT);
            if is_condition {
                self.invert_switch(ui, doc, first)
            } else {
                self.gate_switch(ui, doc, view, first)
            }
            self.target_switch(ui, doc, strip.left(ROW_HEIGHT));
            self.describe_button(ui, view, strip.left(ROW_HEIGHT));
            if is_condition {
                self.debug_switch(ui, doc, strip.0);
            }
        }
        self.delete_button(ui, doc, delete);
    }

    /// The colour of a switch that is on.
    fn lit(&self, ui: &Ui, color: egui::Color32) -> egui::Color32 {
        if self.is_dimmed { colors(ui).faint } else { color }
    }

    fn invert_switch(&self, ui: &Ui, doc: &mut Doc, rect: Rect) {
        let name = self.named("Invert");
        let button =
            IconButton::new(icons::INVERT, &name).tooltip("Invert: flip this row's result");
        if button.switch(self.row.invert, self.lit(ui, colors(ui).invert)).at(ui, rect).clicked() {
            self.set(doc, "Invert row", |row| row.invert = !row.invert);
        }
    }

    fn gate_switch(&self, ui: &Ui, doc: &mut Doc, view: &mut View, rect: Rect) {
        let (name, is_gated) = (self.named("Gate"), self.row.gate().is_some());
        let button = IconButton::new(icons::GATE, &name)
            .tooltip("Gate: run the action only if some conditions pass");
        if button.switch(is_gated, self.lit(ui, colors(ui).accent)).at(ui, rect).clicked() {
            if !is_gated {
                actions::add_row(doc, view, &self.list.at.gate_of(self.row.id), Slot::End(None));
            }
            view.rows.set_unfolded(self.row, true);
        }
    }

    fn describe_button(&self, ui: &Ui, view: &mut View, rect: Rect) {
        let name = self.named("Describe");
        let button = IconButton::new(icons::DESCRIBE, &name)
            .tooltip("Describe: name the row in your own words");
        if button.at(ui, rect).clicked() {
            view.rows.cue = Some((self.row.id, Cue::Describe));
        }
    }

    fn debug_switch(&self, ui: &Ui, doc: &mut Doc, rect: Rect) {
        let name = self.named("Debug");
        let button = IconButton::new(icons::DEBUG, &name)
            .tooltip("Debug: log each result, and draw the row in the scene");
        if button.switch(self.row.debug, self.lit(ui, colors(ui).warning)).at(ui, rect).clicked() {
            self.set(doc, "Switch Debug", |row| row.debug = !row.debug);
        }
    }

    fn connector(&self, ui: &Ui, doc: &mut Doc, rect: Rect) {
        let colors = colors(ui);
        let (word, color, other, tooltip) = match self.forced_join.unwrap_or(self.row.join) {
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
        let tooltip = if self.forced_join.is_some() {
            "The transition's Combine sets this. Pick \"In order\" there to change it."
        } else {
            tooltip
        };
        let button =
            IconButton::new(word, &name).tooltip(tooltip).colored(self.lit(ui, color)).at(ui, rect);
        ui.ctx().accesskit_node_builder(button.id, |node| node.set_value(word));
        if button.clicked() && self.forced_join.is_none() {
            self.set(doc, "Switch connector", |row| row.join = other);
        }
    }

    fn target_switch(&self, ui: &Ui, doc: &mut Doc, rect: Rect) {
        let is_local = self.row.target != Target::Dynamic;
        let reads_own_property = self.row.kind == "formula"
            || self.row.with.values().any(|it| match it {
                Operand::Property(read) => read.of.is_none(),
                other => matches!(other, Operand::Formula(_)),
            });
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
        let color = self.lit(ui, colors(ui).local);
        let button = IconButton::new(icon, &name).tooltip(tooltip).switch(is_local, color);
        if button.at(ui, rect).clicked() {
            self.set(doc, "Switch target", |row| row.target = other);
            follow_up(ui.ctx(), &self.named("Local Target of"));
        }
    }

    fn delete_button(&self, ui: &Ui, doc: &mut Doc, rect: Rect) {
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
            doc.set(
                "Delete row",
                |project| project.list_mut(self.list.at),
                |list| drop(list.remove(&[self.row.id])),
            );
        } else {
            self.set(doc, "Clear row", Row::clear);
        }
    }
}
