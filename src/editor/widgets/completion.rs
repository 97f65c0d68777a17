//! The list under a field of code that completes the name which is being typed.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{EventFilter, Id, Key, Modifiers, Popup, PopupKind, Rect, TextEdit, Ui};

use super::Item;

const MOST_LINES: usize = 8;
const WIDTH: f32 = 300.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub icon: &'static str,
    /// What is typed in place of the bytes that it replaces.
    pub text: String,
    pub detail: String,
    pub replaces: Range<usize>,
}

/// What is on offer under one field.
#[derive(Clone, Default)]
pub(super) struct Offer {
    completions: Vec<Completion>,
    highlighted: usize,
    /// The text that they were found for.
    source: String,
    /// Where its lines were drawn.
    lines: Vec<Rect>,
}

fn slot(field: Id) -> Id {
    field.with("completions")
}

impl Offer {
    /// What the field offered in the last frame, if it still has that text.
    pub fn take(ui: &Ui, field: Id, source: &str) -> Self {
        let kept = ui.data_mut(|data| data.remove_temp::<Self>(slot(field)));
        kept.filter(|it| it.source == source).unwrap_or_default()
    }

    /// What completes the text before the cursor.
    pub fn at_cursor(
        ui: &Ui,
        field: Id,
        source: &str,
        complete: &dyn Fn(&str) -> Vec<Completion>,
    ) -> Self {
        let cursor = TextEdit::load_state(ui.ctx(), field).and_then(|it| it.cursor.char_range());
        let end = cursor.and_then(|it| source.char_indices().nth(it.primary.index.into()));
        let mut completions = complete(&source[..end.map_or(source.len(), |it| it.0)]);
        completions.truncate(MOST_LINES);
        Self { completions, source: source.to_owned(), ..Self::default() }
    }

    /// Takes the keys and clicks that are meant for it, before the field sees them. Returns the
    /// completed text, and where the new word is in it.
    pub fn respond(&mut self, ui: &Ui, field: Id) -> Option<(String, Range<usize>)> {
        let count = Some(self.completions.len()).filter(|it| *it > 0)?;
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        self.highlighted =
            (self.highlighted + presses(Key::ArrowDown) + presses(Key::ArrowUp) * (count - 1))
                % count;
        let by_key = (presses(Key::Tab) + presses(Key::Enter) > 0).then_some(self.highlighted);
        let click = ui.input(|input| {
            input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked())
        });
        let by_click = click.and_then(|at| self.lines.iter().position(|line| line.contains(at)));
        let Completion { text, replaces, .. } = &self.completions[by_key.or(by_click)?];
        let mut source = self.source.clone();
        source.replace_range(replaces.clone(), text);
        let word = replaces.start..replaces.start + text.len();
        select_arguments(ui, field, &source, word.clone());
        *self = Self::default();
        Some((source, word))
    }

    /// Shows it under the field, and keeps it for the next frame.
    pub fn show(mut self, ui: &Ui, field: &egui::Response) {
        if self.completions.is_empty() {
            return;
        }
        let keys = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(field.id, keys));
        let popup = Popup::from_response(field).kind(PopupKind::Tooltip).gap(2.0).width(WIDTH);
        let lines = popup.show(|ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 0.0;
            let line = |(index, it): (usize, &Completion)| {
                let (name, selected) =
                    (format!("Complete as {}", it.text), index == self.highlighted);
                Item {
                    name: Some(&name),
                    trailing: &it.detail,
                    selected,
                    ..Item::new(it.icon, &it.text)
                }
                .show(ui)
                .rect
            };
            self.completions.iter().enumerate().map(line).collect()
        });
        self.lines = lines.map(|it| it.inner).unwrap_or_default();
        ui.data_mut(|data| data.insert_temp(slot(field.id), self));
    }
}

/// Gives the field the keyboard, with the cursor after a word that was put in. If that is a call,
/// its arguments are selected, to be typed over.
pub fn select_arguments(ui: &Ui, field: Id, source: &str, word: Range<usize>) {
    let text = &source[word.clone()];
    let open =
        text.find(['(', '[']).filter(|_| text.ends_with([')', ']']) && !text.ends_with("']"));
    let ends = open.map_or([word.end; 2], |open| [word.start + open + 1, word.end - 1]);
    let [start, end] = ends.map(|at| CCursor::new(source[..at].chars().count()));
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    TextEdit::store_state(ui.ctx(), field, state);
    ui.memory_mut(|memory| memory.request_focus(field));
}
