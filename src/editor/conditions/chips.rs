//! Lays out a row's sentence in lines, and shows its values as chips.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, Galley, Id, Pos2, Rect, Ui, Vec2, pos2, vec2};
use gatewright_catalog::{Field, Literal, Type};
use gatewright_model::{Operand, Target};

use super::RowView;
use super::sentence::{Home, Meaning, Phrase, Value};
use crate::editor::session::{Doc, View};
use crate::editor::theme::{self, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::values::{OperandEditor, as_target, part_menu, row_target_menu};
use crate::editor::widgets::{
    Chip, blank_menu, follow_up, number_text, picker, text_width, with_tooltip,
};

/// A longer text or formula is cut short.
const MOST_LINES: usize = 4;
/// What a title shows for a value that has yet to be picked.
const BLANK: &str = "?";

/// A sentence, broken into lines.
#[derive(Default)]
pub(super) struct Lines {
    phrases: Vec<Placed>,
    pub size: Vec2,
}

struct Placed {
    id: Id,
    phrase: Phrase,
    text: Arc<Galley>,
    /// From the corner of the sentence.
    rect: Rect,
}

impl Lines {
    pub fn new(ui: &Ui, phrases: Vec<Phrase>, width: f32) -> Self {
        // Chips keep their ids, and so their drags and menus, as words come and go.
        let mut chips = 0;
        let measure = |phrase: Phrase| {
            chips += usize::from(phrase.is_chip());
            Placed::new(ui, ui.scope_id().with(("chip", chips)), phrase, width)
        };
        let mut lines =
            Self { phrases: phrases.into_iter().map(measure).collect(), size: Vec2::ZERO };
        lines.wrap(width);
        lines
    }

    fn wrap(&mut self, width: f32) {
        let mut at = Pos2::ZERO;
        for word in self.phrases.chunk_by_mut(|_, next| next.phrase.is_joined) {
            let needed: f32 = word.iter().map(|it| it.rect.width()).sum();
            if at.x > 0.0 && at.x + needed > width {
                at = pos2(0.0, self.size.y);
            }
            for placed in word {
                placed.rect = placed.rect.translate(at.to_vec2());
                at.x = placed.rect.right();
                self.size = self.size.max(placed.rect.max.to_vec2());
            }
            at.x += SMALL_GAP;
        }
    }
}

impl Placed {
    fn new(ui: &Ui, id: Id, phrase: Phrase, most_width: f32) -> Self {
        let padding = if phrase.is_chip() { 2.0 * Chip::PADDING } else { 0.0 };
        let font = match phrase.meaning {
            Meaning::Not => theme::strong(11.5),
            _ => theme::body(),
        };
        let mut job = LayoutJob::simple_singleline(phrase.shown(), font, Color32::PLACEHOLDER);
        let max_width = (most_width - padding).max(1.0);
        job.wrap = TextWrapping { max_width, max_rows: MOST_LINES, ..TextWrapping::default() };
        let text = ui.painter().layout_job(job);
        let least = match &phrase.meaning {
            Meaning::Words | Meaning::Not => 0.0,
            Meaning::Check | Meaning::Target => Chip::LEAST_WIDTH,
            Meaning::Value(value) => least_width(ui, id, value),
        };
        let width = (text.size().x.ceil() + padding).max(least.min(most_width));
        let height = if text.rows.len() > 1 { text.size().y + 2.0 * SMALL_GAP } else { ROW_HEIGHT };
        Self { id, phrase, text, rect: Rect::from_min_size(Pos2::ZERO, vec2(width, height)) }
    }
}

/// A vector has a field for each axis, and a number grows as it is typed.
fn least_width(ui: &Ui, id: Id, value: &Value) -> f32 {
    let Some(Literal::Vector(vector)) = value.operand.constant() else {
        return Chip::typed_width(ui, id).unwrap_or_default().max(Chip::LEAST_WIDTH);
    };
    let parts = &<[f32; 3]>::from(*vector)[..if value.field.planar { 2 } else { 3 }];
    let widths = parts.iter().map(|it| text_width(ui, &number_text(*it, ""), theme::body()));
    (widths.fold(Chip::LEAST_WIDTH, f32::max) + 2.0 * Chip::PADDING) * parts.len() as f32
}

impl Phrase {
    fn is_chip(&self) -> bool {
        !matches!(self.meaning, Meaning::Words | Meaning::Not)
    }

    fn is_blank(&self) -> bool {
        self.is_chip() && self.text == BLANK
    }

    /// A blank says what it is for.
    fn shown(&self) -> String {
        match &self.meaning {
            Meaning::Value(value) if self.is_blank() => format!("{}?", value.label),
            _ if self.is_blank() => "Target?".to_owned(),
            _ => self.text.replace('\n', " "),
        }
    }
}

impl RowView<'_> {
    pub(super) fn sentence(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        view: &mut View,
        lines: Lines,
        corner: Pos2,
    ) {
        let has_chips = lines.phrases.iter().any(|it| it.phrase.is_chip());
        for Placed { id, phrase, text, rect } in lines.phrases {
            let (rect, ink) = (rect.translate(corner.to_vec2()), self.ink(ui, &phrase, has_chips));
            let chip = |name, text| Chip { id, rect, name: self.named(name), text, ink };
            match &phrase.meaning {
                Meaning::Words | Meaning::Not => {
                    ui.painter().galley(
                        rect.left_center() - vec2(0.0, text.size().y / 2.0),
                        text,
                        ink,
                    );
                }
                Meaning::Check => {
                    let button = chip("Check in", text).button(ui);
                    self.check_menu(&button, doc, view);
                }
                Meaning::Target => {
                    let is_local = self.row.target != Target::Dynamic;
                    let name = if is_local { "Local Target of" } else { "Target in" };
                    self.target_chip(ui, doc, view, &chip(name, text));
                }
                Meaning::Value(value) => {
                    let name = format!("{} in", value.label);
                    self.value_chip(ui, doc, view, &chip(&name, text), value);
                }
            }
        }
    }

    fn ink(&self, ui: &Ui, phrase: &Phrase, has_chips: bool) -> Color32 {
        let colors = colors(ui);
        match &phrase.meaning {
            _ if self.is_dimmed => colors.faint,
            _ if phrase.is_blank() => colors.error,
            Meaning::Not => colors.invert,
            Meaning::Words if has_chips && self.row.description.is_empty() => colors.weak,
            Meaning::Target if self.row.target != Target::Dynamic => colors.local,
            Meaning::Value(value) if is_bound(value) => colors.accent,
            _ => colors.text,
        }
    }

    fn value_chip(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View, chip: &Chip, value: &Value) {
        let Value { home, label, field, operand } = value;
        let edited = match self.whole_of(field) {
            Some(whole) => {
                let current = operand.text().unwrap_or_default();
                part_menu(&chip.button(ui), doc, current, field, whole).map(|it| it.as_str().into())
            }
            None => self.operand_chip(ui, doc, chip, (label, field), operand),
        };
        match (edited, home) {
            (None, _) => {}
            (Some(operand), Home::Field(name)) => self.set_field(doc, view, name, label, operand),
            (seconds, Home::Hold) => self.set(doc, "Set Held for", |row| row.set_held_for(seconds)),
        }
    }

    fn operand_chip(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        chip: &Chip,
        (label, field): (&str, &Field),
        operand: &Operand,
    ) -> Option<Operand> {
        let (list, row, name) =
            (self.list.at, Some(self.row.id), &self.named(&format!("{label} of")));
        OperandEditor { list, row, label, name, field }.chip(ui, doc, chip, operand)
    }

    fn target_chip(&self, ui: &mut Ui, doc: &mut Doc, view: &mut View, chip: &Chip) {
        let picked = match &self.row.target {
            Target::Value(operand) => {
                let field = ("Target", &Field::of_type(Type::Object));
                self.operand_chip(ui, doc, chip, field, operand).map(as_target)
            }
            current => self.target_menu(ui, doc, view, chip, current),
        };
        if let Some(target) = picked {
            self.set(doc, "Set Local Target", |row| row.target = target);
        }
    }

    fn target_menu(
        &self,
        ui: &mut Ui,
        doc: &mut Doc,
        view: &mut View,
        chip: &Chip,
        current: &Target,
    ) -> Option<Target> {
        let button = match current {
            Target::Local(object) if object.is_empty() => {
                chip.fields(ui, |ui| blank_menu(ui, &chip.name, |ui| chip.button(ui)))
            }
            _ => chip.button(ui),
        };
        if !picker::is_wanted(&button) {
            with_tooltip(button, "The row's target. Dynamic is the object handed to the list.");
            return None;
        }
        let target = row_target_menu(&button, doc, current)?;
        if matches!(target, Target::Value(_)) {
            view.rows.set_unfolded(self.row, true);
            follow_up(ui.ctx(), &self.named("Target of"));
        }
        Some(target)
    }
}

/// Whether the value comes from, or goes to, somewhere else.
fn is_bound(value: &Value) -> bool {
    value.operand.constant().is_none()
        || value.operand.formula(&value.field).is_some()
        || matches!(value.field.value_type, Type::Variable(_))
}
