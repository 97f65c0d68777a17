use std::ops::{Range, RangeInclusive};

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align2, DragValue, Id, Key, Margin, Response, RichText, Stroke, TextEdit, TextFormat, Ui, vec2,
};
use gatewright_sim::format_number;

use crate::editor::icons;
use crate::editor::theme::{self, ROW_HEIGHT, colors};

const DEFERS_NUMBERS: &str = "typed numbers wait for Enter";

/// Makes typed numbers count only once they are entered. A running scene would act on the 7 of 70.
pub fn defer_typed_numbers(ui: &Ui, defer: bool) {
    ui.data_mut(|data| data.insert_temp(Id::unique(DEFERS_NUMBERS), defer));
}

/// A number that is dragged or typed, and takes `2,75` for 2.75. `step` is the change for each
/// point dragged.
pub fn number_field<N: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    number: N,
    range: RangeInclusive<N>,
    step: f64,
    unit: &str,
) -> Option<N> {
    let defers = ui.data(|data| data.get_temp(Id::unique(DEFERS_NUMBERS))).unwrap_or(false);
    // A number that the run keeps changing stands still while it is typed over.
    let still = ui.scope_id().with((name, "still"));
    let held = defers.then(|| ui.data_mut(|data| data.remove_temp::<f64>(still))).flatten();
    let number = held.map_or(number, N::from_f64);
    let shown = number_text(number.to_f64(), N::INTEGRAL);
    let suffix = if unit.is_empty() || unit == "°" { unit.to_owned() } else { format!(" {unit}") };
    // The text is rounded, so merely entering and leaving the field must not read it back.
    let parse = |text: &str| parse_number(text, unit).filter(|_| text != shown);
    let mut edited = number;
    let field = DragValue::new(&mut edited)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(step)
        .suffix(RichText::new(suffix).color(colors(ui).weak))
        .custom_formatter(|value, _| number_text(value, N::INTEGRAL))
        .custom_parser(parse)
        .update_while_editing(!defers)
        .clip_text(true)
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    if ui.add(field).accessible_name(name).has_focus() && defers {
        ui.data_mut(|data| data.insert_temp(still, edited.to_f64()));
    }
    (edited != number).then_some(edited)
}

fn number_text(number: f64, whole: bool) -> String {
    let size = number.abs();
    match size {
        _ if whole => number.to_string(),
        1e7.. => format!("{:.3e}", number as f32),
        100.0.. => format_number(number as f32, 2),
        0.01.. => format_number(number as f32, 3),
        _ => format_number(number as f32, 6),
    }
}

fn parse_number(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim();
    let digits = text
        .strip_suffix(unit)
        .unwrap_or(text)
        .replace(',', ".")
        .replace('−', "-")
        .replace(' ', "");
    digits.parse().ok().filter(|number: &f64| (*number as f32).is_finite())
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

/// A line of text. Answers the new text at each keystroke.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, hint: &str) -> Option<String> {
    let mut edited = text.to_owned();
    ui.add(single_line(ui, &mut edited, name, hint))
        .accessible_name(name)
        .changed()
        .then_some(edited)
}

/// Several lines of text. Answers the new text at each keystroke.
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
    ui.add(single_line(ui, query, name, name).prefix(icon)).accessible_name(name)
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
    let id = ui.scope_id().with(name);
    let had_keyboard = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let kept = ui
        .data_mut(|data| data.remove_temp::<String>(id.with("draft")))
        .filter(|_| had_keyboard && !grab);
    let mut draft = kept.unwrap_or_else(|| text.to_owned());
    let response = ui.add(single_line(ui, &mut draft, name, hint)).accessible_name(name);
    if grab {
        response.request_focus();
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(text.chars().count()),
        )));
        TextEdit::store_state(ui.ctx(), id, state);
    }

    let typed = ui.memory(|memory| memory.has_focus(id)).then(|| draft.clone());
    if let Some(typed) = &typed {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), typed.clone()));
    }
    let abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    let entered = (had_keyboard && typed.is_none() && !abandoned).then_some(draft);
    Draft { response, typed, entered }
}

/// An expression, with its faulty bytes underlined. Answers the new text at each keystroke.
/// Enter leaves it, and Shift+Enter breaks the line.
pub fn code_field(
    ui: &mut Ui,
    name: &str,
    source: &str,
    hint: &str,
    fault: Option<Range<usize>>,
) -> Option<String> {
    let colors = colors(ui);
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let text = text.as_str();
        let plain = TextFormat::simple(theme::code(), colors.text);
        let marked = TextFormat {
            color: colors.error,
            underline: Stroke::new(1.5, colors.error),
            ..plain.clone()
        };
        let fault = fault.clone().filter(|_| text == source).unwrap_or_default();
        let mut job = LayoutJob::default();
        job.append(&text[..fault.start], 0.0, plain.clone());
        job.append(&text[fault.clone()], 0.0, marked);
        job.append(&text[fault.end..], 0.0, plain);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let mut edited = source.to_owned();
    let field = TextEdit::multiline(&mut edited)
        .id(ui.scope_id().with(name))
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
    response.changed().then_some(edited)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        assert_eq!(parse_number("2,75", ""), Some(2.75));
        assert_eq!(parse_number(" −3 m", "m"), Some(-3.0));
        assert_eq!(["NaN", "inf", "1e39", "", "x"].map(|text| parse_number(text, "")), [None; 5]);
    }
}
