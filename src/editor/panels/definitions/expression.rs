//! An expression's field, with its fault and a menu of the words that it can use.

use std::ops::Range;

use egui::text::CCursor;
use egui::{Id, TextEdit, Ui};
use gatewright_catalog::{Catalog, Member, PackProblem, function_usages, step_usages};

use crate::editor::icons;
use crate::editor::theme::{ROW_HEIGHT, SMALL_GAP};
use crate::editor::values::usage_of;
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    IconButton, Status, assign, code_field, leaving_room, message, select_arguments, stable,
    wide_property,
};

const OBJECTS: [(&str, &str); 3] = [
    ("target", "The row's target."),
    ("self", "The object that runs the list or the machine."),
    ("sender", "The object that sent the signal."),
];

/// What the expressions of one kind, check or gizmo have in common.
#[derive(Clone)]
pub struct Expression<'a> {
    /// It ends their accessible names.
    pub owner: String,
    /// The names that they can use beside the catalog's.
    pub fields: Vec<String>,
    pub fault: Option<&'a PackProblem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Value,
    Steps,
}

impl Expression<'_> {
    /// Edits a test, or a part of a gizmo.
    pub fn value(&self, ui: &mut Ui, catalog: &Catalog, label: &str, source: &mut String) {
        self.row(ui, catalog, label, Holds::Value, source);
    }

    /// Edits a body.
    pub fn steps(&self, ui: &mut Ui, catalog: &Catalog, label: &str, source: &mut String) {
        self.row(ui, catalog, label, Holds::Steps, source);
    }

    fn row(&self, ui: &mut Ui, catalog: &Catalog, label: &str, holds: Holds, source: &mut String) {
        let fault = self.fault.and_then(|fault| {
            let (_, range) = fault.expression.as_ref().filter(|(faulty, _)| faulty == source)?;
            Some((range.clone(), &fault.message))
        });
        let (range, cause) = fault.unzip();
        let name = format!("{label} of {}", self.owner);
        wide_property(ui, label, "Enter finishes, and Shift+Enter starts a new line.", |ui| {
            ui.vertical(|ui| {
                stable(ui, "line", |ui| {
                    ui.horizontal_top(|ui| self.line(ui, catalog, &name, holds, source, range));
                });
                if let Some(cause) = cause {
                    message(ui, Status::Error, cause);
                }
            });
        });
    }

    fn line(
        &self,
        ui: &mut Ui,
        catalog: &Catalog,
        name: &str,
        holds: Holds,
        source: &mut String,
        fault: Option<Range<usize>>,
    ) {
        ui.spacing_mut().item_spacing.x = SMALL_GAP;
        let (example, tooltip) = match holds {
            Holds::Value => ("", "Insert a field, property or function"),
            Holds::Steps => {
                ("Steps, as in [log('Hi'), wait(1)]", "Insert a step, field, property or function")
            }
        };
        let (edited, id) = leaving_room(ui, ROW_HEIGHT, |ui| {
            (
                code_field(ui, name, source, example, fault, &|_| Vec::new()),
                ui.scope_id().with(name),
            )
        });
        assign(source, edited);
        let accessible = format!("Insert into {name}");
        let button = ui.add(IconButton::new(icons::KIND, &accessible).tooltip(tooltip));
        let menu = || self.words(catalog, holds).collect();
        if let Some(word) = picker::popup(&button, menu) {
            insert(ui, id, source, &word);
        }
    }

    fn words(
        &self,
        catalog: &Catalog,
        holds: Holds,
    ) -> impl Iterator<Item = Choice<String>> + use<> {
        let steps = step_usages().filter(|_| holds == Holds::Steps);
        let mut words: Vec<_> = steps.map(|usage| word("Steps", usage, "")).collect();
        words.extend(
            self.fields.iter().map(|name| word("", name.clone(), "One of its own values.")),
        );
        words.extend(OBJECTS.map(|(name, help)| word("", name.to_owned(), help)));
        words.extend(function_usages().map(|usage| word("Functions", usage, "")));
        let of_packs = catalog.function_usages().into_iter();
        words.extend(of_packs.map(|usage| word("Functions of packs", usage, "")));
        // The answers of kinds have paths that cannot be typed.
        let members = catalog.members().values().filter(|it| !it.component.contains('/'));
        words.extend(members.map(|member| property_word(catalog, member)));
        words.into_iter()
    }
}

fn word(folder: &str, text: String, help: &str) -> Choice<String> {
    Choice { folder: folder.to_owned(), help: help.to_owned(), ..Choice::new(text.clone(), text) }
}

fn property_word(catalog: &Catalog, member: &Member) -> Choice<String> {
    Choice {
        detail: member.field.value_type.to_string(),
        ..word(catalog.component_label(&member.component), usage_of(member), &member.field.help)
    }
}

/// Types a word into the field, over what is selected there, and selects the word's arguments.
fn insert(ui: &Ui, field: Id, source: &mut String, word: &str) {
    let state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let byte =
        |at: CCursor| source.char_indices().nth(at.index.into()).map_or(source.len(), |it| it.0);
    let ends = state.cursor.char_range().map(|it| it.sorted_cursors().map(byte));
    let [from, to] = ends.unwrap_or([source.len(); 2]);
    let gap = if source[..from].ends_with(char::is_alphanumeric) { " " } else { "" };
    source.replace_range(from..to, &format!("{gap}{word}"));
    let start = from + gap.len();
    select_arguments(ui, field, source, start..start + word.len());
}
