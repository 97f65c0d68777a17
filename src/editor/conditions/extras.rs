//! What a row can have beside the fields of its kind: a condition's hold, an action's gate, a choice's options.

use egui::Ui;
use gatewright_catalog::{Field, RowSort, Type};
use gatewright_model::edit::Slot;
use gatewright_model::{Row, SCORED_OPTION_KIND, Target, WHILE_KIND};

use super::{ListSection, RowView};
use crate::editor::session::{Doc, Session, View};
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::OperandEditor;
use crate::editor::widgets::{Button, IconButton, follow_up, leaving_room, stable};
use crate::editor::{actions, icons};

const HOLD_HELP: &str = "The row passes only once it has been true on every tick for this long.";

/// The kinds that choose among options, each with the kind of those.
const CHOICES: [(&str, &str); 2] = [("choice", "option"), ("best_choice", SCORED_OPTION_KIND)];

/// The field for the time that a row is held.
pub(super) fn hold_field() -> Field {
    let (unit, help) = ("s".to_owned(), HOLD_HELP.to_owned());
    Field { min: Some(0.0), unit, help, ..Field::of_type(Type::Float) }
}

impl RowView<'_> {
    /// Whether it shows anything of its own when it is unfolded.
    pub(super) fn has_body(&self) -> bool {
        let has_fields =
            self.row.check(self.list.catalog).is_some_and(|(_, it)| !it.fields.is_empty());
        !self.row.is_group()
            || has_fields
            || self.row.held_for.is_some()
            || self.row.gate().is_some()
            || self.row.kind == WHILE_KIND
            || matches!(self.row.target, Target::Value(_))
    }

    pub(super) fn can_be_held(&self) -> bool {
        self.row.sort == RowSort::Condition && self.row.held_for.is_none()
    }

    pub(super) fn hold_button(&self, ui: &mut Ui, doc: &mut Doc) {
        if self.can_be_held() {
            let button = ui.add(Button::flat(icons::HOLD, "Hold for a time"));
            if button.accessible_name(self.named("Hold")).on_hover_text(HOLD_HELP).clicked() {
                self.set(doc, "Hold row", |row| row.set_held_for(Some(1.0.into())));
                follow_up(ui.ctx(), &self.named("Held for of"));
            }
        }
    }

    pub(super) fn hold(&self, ui: &mut Ui, doc: &mut Doc) {
        let Some(seconds) = &self.row.held_for else { return };
        let field = hold_field();
        let (list, name) = (self.list.at, self.named("Held for of"));
        let editor = OperandEditor {
            list,
            row: Some(self.row.id),
            label: "Held for",
            name: &name,
            field: &field,
        };
        ui.horizontal_top(|ui| {
            let edited = leaving_room(ui, ROW_HEIGHT, |ui| {
                ui.vertical(|ui| editor.show(ui, doc, seconds)).inner
            });
            let name = self.named("Stop holding");
            let removed = ui
                .add(IconButton::new(icons::CLOSE, &name).tooltip("Do not hold the row"))
                .clicked();
            if edited.is_some() || removed {
                self.set(doc, "Set Held for", |row| row.set_held_for(edited));
            }
        });
    }

    /// The weights or scores of a choice are on its options, which nobody would guess.
    pub(super) fn option_button(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View) {
        let kinds = CHOICES.iter().find(|(choice, _)| self.row.kind == *choice);
        let Some(option) = kinds.and_then(|it| self.list.catalog.kind(self.row.sort, it.1)) else {
            return;
        };
        let button = ui.add(Button::flat(icons::ADD, "Add option")).on_hover_text(&option.help);
        if button.accessible_name(self.named("Add option to")).clicked()
            && let Some(check) = option.check(None)
        {
            let mut row = Row::empty(self.row.sort);
            row.set_kind(option, check);
            view.select_rows_of(self.list.at, Vec::new());
            let number = format!("{}.{}", self.number, self.row.rows.len() + 1);
            follow_up(ui.ctx(), &format!("of row {number}{}", self.list.suffix));
            actions::edit_rows(doc, view, "Add option", |list, _| {
                list.insert(Slot::End(Some(self.row.id)), vec![row])
            });
        }
    }

    pub(super) fn gate(&self, ui: &mut Ui, session: &mut Session) {
        let (title, help) = match self.row.gate() {
            _ if self.row.kind == WHILE_KIND => {
                ("As long as", "Its actions are stopped, and it is refused, as soon as this fails.")
            }
            Some(_) => ("Only if", "The action is refused unless this passes as it starts."),
            None => return,
        };
        let section = ListSection::new(self.list.at.gate_of(self.row.id), title, help);
        let section = ListSection { while_empty: "always", ..section };
        stable(ui, "gate", |ui| section.show_as(ui, session, &self.named("the gate of")));
    }
}
