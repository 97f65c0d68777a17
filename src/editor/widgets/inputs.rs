//! The fields for text.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align2, Id, Key, Margin, Popup, PopupKind, Response, RichText, Stroke, TextEdit, TextFormat,
    Ui, vec2,
};

use super::completion::{Completion, Offer, select_arguments};
use super::spelling::{Typed, respelled};
use super::{Status, follow_up, message};
use crate::editor::icons;
use crate::editor::theme::{self, ROW_HEIGHT, colors};

pub fn select_all(ui: &Ui, field: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    TextEdit::store_state(ui.ctx(), field, state);
}

/// Gives the field of this name the keyboard, if it belongs to something that was just added.
fn take_follow_up(ui: &Ui, name: &str, text: &str) {
    if follow_up::claim_text(ui, name) {
        let id = ui.scope_id().with(name);
        ui.memory_mut(|memory| memory.request_focus(id));
        select_all(ui, id, text);
    }
}

/// A note under a field about what is being typed in it.
pub fn remark(field: &Response, status: Status, text: &str) {
    let note = Popup::from_response(field).kind(PopupKind::Tooltip).gap(2.0).width(240.0);
    note.interactable(false).show(|ui| message(ui, status, text));
}

fn single_line<'t>(ui: &Ui, text: &'t mut String, name: &str, hint: &str) -> TextEdit<'t> {
    TextEdit::singleline(text)
        .id(ui.scope_id().with(name))
        .hint_text(hint.to_owned())
        .margin(Margin::symmetric(8, 2))
        .align(Align2::LEFT_CENTER)
        .min_size(vec2(0.0, ROW_HEIGHT))
        .desired_width(ui.available_width())
}

/// A line of text. Returns the new text at each keystroke.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, hint: &str) -> Option<String> {
    take_follow_up(ui, name, text);
    let mut edited = Typed::load(ui, name, text);
    ui.add(single_line(ui, &mut edited.text, name, hint))
        .accessible_name(name)
        .changed()
        .then(|| edited.finish(ui))
}

/// Several lines of text. Returns the new text at each keystroke.
pub fn text_area(ui: &mut Ui, name: &str, text: &str) -> Option<String> {
    let mut edited = text.to_owned();
    let field = TextEdit::multiline(&mut edited)
        .id(ui.scope_id().with(name))
        .margin(Margin::symmetric(8, 5))
        .desired_width(ui.available_width());
    ui.add(field).accessible_name(name).changed().then_some(edited)
}

pub fn search_field(ui: &mut Ui, name: &str, query: &mut String) -> Response {
    let icon = RichText::new(icons::SEARCH).color(colors(ui).faint);
    let mut edited = Typed::load(ui, name, query);
    let response = ui.add(single_line(ui, &mut edited.text, name, name).prefix(icon));
    if response.changed() {
        *query = edited.finish(ui);
    }
    response.accessible_name(name)
}

/// A line of text that counts only once it is entered or left, such as a name.
pub struct Draft {
    pub response: Response,
    /// What it holds while it has the keyboard.
    pub typed: Option<String>,
    /// What it held when it was entered or left. Escape leaves nothing.
    pub entered: Option<String>,
}

impl Draft {
    /// Takes back the entering, and gives the field the keyboard again.
    pub fn reopen(&mut self) {
        self.typed = self.entered.take();
        self.response.request_focus();
        let kept = self.typed.clone().unwrap_or_default();
        self.response.ctx.data_mut(|data| data.insert_temp(self.response.id.with("draft"), kept));
    }
}

/// With `grab`, the field takes the keyboard and selects its text.
pub fn draft_field(ui: &mut Ui, name: &str, text: &str, hint: &str, grab: bool) -> Draft {
    let Draft { response, typed, entered } = path_field(ui, name, text, hint, grab);
    let respell = |draft: String| if draft == text { draft } else { respelled(ui, &draft) };
    Draft { response, typed: typed.map(respell), entered: entered.map(respell) }
}

/// A [`draft_field`] that keeps the spelling of accents, which matters to the file system.
pub fn path_field(ui: &mut Ui, name: &str, text: &str, hint: &str, grab: bool) -> Draft {
    let (id, grab) = (ui.scope_id().with(name), grab || follow_up::claim_text(ui, name));
    let had_keyboard = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let kept = ui
        .data_mut(|data| data.remove_temp::<String>(id.with("draft")))
        .filter(|_| had_keyboard && !grab);
    let mut draft = kept.unwrap_or_else(|| text.to_owned());
    let response = ui.add(single_line(ui, &mut draft, name, hint)).accessible_name(name);
    if grab {
        response.request_focus();
        select_all(ui, id, text);
    }

    let typed = ui.memory(|memory| memory.has_focus(id)).then(|| draft.clone());
    if let Some(typed) = &typed {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), typed.clone()));
    }
    let abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    let entered = (had_keyboard && typed.is_none() && !abandoned).then_some(draft);
    Draft { response, typed, entered }
}

/// An expression, with its faulty bytes underlined. Returns the new text at each keystroke.
/// Enter leaves it, and Shift+Enter breaks the line. `complete` gets the text before the cursor.
pub fn code_field(
    ui: &mut Ui,
    name: &str,
    source: &str,
    hint: &str,
    fault: Option<Range<usize>>,
    complete: &dyn Fn(&str) -> Vec<Completion>,
) -> Option<String> {
    take_follow_up(ui, name, source);
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job =
            underlined(ui, text.as_str(), fault.clone().filter(|_| text.as_str() == source));
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let (mut edited, id) = (Typed::load(ui, name, source), ui.scope_id().with(name));
    let mut offer = Offer::take(ui, id, &edited.text);
    let completed = offer.respond(ui, id);
    if let Some((text, _)) = &completed {
        edited.text.clone_from(text);
    }
    let field = TextEdit::multiline(&mut edited.text)
        .id(id)
        .font(theme::code())
        .hint_text(hint.to_owned())
        .margin(Margin::symmetric(8, 5))
        .desired_rows(1)
        .desired_width(ui.available_width())
        .return_key(egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, Key::Enter))
        .layouter(&mut layouter);
    let response = ui.add(field).accessible_name(name);
    let finishes = |event: &egui::Event| matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
    if response.has_focus() && ui.input(|input| input.events.iter().any(finishes)) {
        response.surrender_focus();
    }
    if let Some((text, word)) = &completed {
        // A click on the offer has taken the keyboard from the field, and with it the selection.
        if !response.has_focus() {
            select_arguments(ui, id, text, word.clone());
        }
    } else if response.changed() {
        offer = Offer::at_cursor(ui, id, &edited.text, complete);
    }
    if response.has_focus() {
        offer.show(ui, &response);
    }
    (response.changed() || completed.is_some()).then(|| edited.finish(ui))
}

fn underlined(ui: &Ui, text: &str, fault: Option<Range<usize>>) -> LayoutJob {
    let (colors, mut job) = (colors(ui), LayoutJob::default());
    let plain = TextFormat::simple(theme::code(), colors.text);
    let marked = TextFormat {
        color: colors.error,
        underline: Stroke::new(1.5, colors.error),
        ..plain.clone()
    };
    // Something that is missing at the end has no bytes, so the last letter stands for it.
    let last =
        text.trim_end().char_indices().next_back().map_or(0, |it| it.0)..text.trim_end().len();
    let fault = fault.map(|it| if it.is_empty() { last } else { it }).unwrap_or_default();
    job.append(&text[..fault.start], 0.0, plain.clone());
    job.append(&text[fault.clone()], 0.0, marked);
    job.append(&text[fault.end..], 0.0, plain);
    job
}
