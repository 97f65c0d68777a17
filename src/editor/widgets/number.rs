//! The field for a number. What is typed counts only once it is entered or the field is left.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use egui::emath::Numeric;
use egui::{DragValue, Event, Id, Key, Response, RichText, Ui, vec2};
use gatewright_sim::format_number;

use super::inputs::{remark, select_all};
use super::{Status, arithmetic, follow_up};
use crate::editor::theme::colors;

/// What a field remembers while it has the keyboard.
#[derive(Clone)]
struct Typing {
    /// What the field shows meanwhile, so that a number that a run keeps changing stands still.
    held: f64,
    /// None until the text has been changed.
    text: Option<String>,
    /// The pass in which the field was last drawn.
    pass: u64,
}

/// A number that is dragged, or typed as arithmetic. `step` is the change for each point dragged.
pub fn number_field<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    number: N,
    range: RangeInclusive<N>,
    step: f64,
    unit: &str,
) -> Option<N> {
    NumberField { name, number, range, step, unit }.show(ui, &|_| None).number
}

/// A [`number_field`] that can also take text that is no number.
pub struct NumberField<'a, N> {
    pub name: &'a str,
    pub number: N,
    pub range: RangeInclusive<N>,
    pub step: f64,
    pub unit: &'a str,
}

pub struct NumberEntry<N> {
    /// The new number.
    pub number: Option<N>,
    /// What was entered in place of a number.
    pub other: Option<String>,
    /// What the field holds while it has the keyboard.
    pub typed: Option<String>,
}

impl<N: Numeric> NumberField<'_, N> {
    /// `meaning` says what a text that is no number would do, if it would do anything.
    pub fn show(self, ui: &mut Ui, meaning: &dyn Fn(&str) -> Option<String>) -> NumberEntry<N> {
        let Self { name, number, range, step, unit } = self;
        let (id, pass) = (ui.next_auto_id(), ui.ctx().cumulative_pass_nr());
        if follow_up::claim_number(ui, name) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let before = ui.data(|data| data.get_temp::<Typing>(id)).filter(|it| it.pass + 1 >= pass);
        let shown = before.as_ref().map_or(number, |it| N::from_f64(it.held));
        let is_stepped =
            ui.input(|it| it.key_pressed(Key::ArrowUp) || it.key_pressed(Key::ArrowDown));
        let (response, edited, typed) = drag_value(ui, shown, range.clone(), step, unit);
        let response = response.accessible_name(name);
        // An arrow key replaces the text.
        let earlier = before.and_then(|it| it.text).filter(|_| !is_stepped);
        let text = typed.filter(|it| earlier.is_some() || *it != exact_text(shown)).or(earlier);
        let entered = text.as_deref().and_then(|text| typed_number(text, unit, number, &range));

        let dragged = (edited != shown).then_some(edited);
        let mut entry = NumberEntry { number: dragged, other: None, typed: None };
        if keeps_keyboard(ui, &response) {
            if let Some(text) = &text {
                preview(&response, text, entered, meaning);
            }
            entry.typed = text.clone().or_else(|| Some(exact_text(edited)));
            ui.data_mut(|data| data.insert_temp(id, Typing { held: edited.to_f64(), text, pass }));
        } else {
            ui.data_mut(|data| data.remove::<Typing>(id));
            if text.is_some() && !ui.input(|input| input.key_pressed(Key::Escape)) {
                entry.number = entered.filter(|entered| *entered != number);
                entry.other = text.filter(|_| entered.is_none());
            }
        }
        entry
    }
}

/// What a field shows at rest.
pub fn number_text<N: Numeric>(number: N, unit: &str) -> String {
    short_text(number) + &suffix(unit)
}

fn suffix(unit: &str) -> String {
    if unit.is_empty() || unit == "°" { unit.to_owned() } else { format!(" {unit}") }
}

/// Returns the number as dragged or stepped, and the text if it was edited or left in this frame.
fn drag_value<N: Numeric>(
    ui: &mut Ui,
    mut number: N,
    range: RangeInclusive<N>,
    step: f64,
    unit: &str,
) -> (Response, N, Option<String>) {
    let (id, ctx, typed) = (ui.next_auto_id(), ui.ctx().clone(), OnceLock::new());
    let has_keyboard = || has_keyboard(&ctx, id);
    let was_button = !has_keyboard();
    let field = DragValue::new(&mut number)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(if N::INTEGRAL && has_keyboard() { 1.0 } else { step })
        .suffix(RichText::new(suffix(unit)).color(colors(ui).weak))
        .custom_formatter(|value, _| match has_keyboard() {
            true => exact_text(N::from_f64(value)),
            false => short_text(N::from_f64(value)),
        })
        // egui hands over the text at each keystroke, and must store none of it.
        .custom_parser(|text| {
            if !was_button {
                typed.get_or_init(|| text.to_owned());
            }
            None
        })
        .clip_text(true)
        .min_size(vec2(ui.available_width(), ui.spacing().interact_size.y));
    let response = ui.add(field);
    if was_button && response.clicked() {
        select_all(ui, id, &exact_text(number));
    }
    (response, number, typed.into_inner())
}

fn has_keyboard(ctx: &egui::Context, id: Id) -> bool {
    ctx.memory(|memory| memory.has_focus(id))
}

/// A press elsewhere or a turn of the wheel leaves the field at once. By the end of the click or
/// the scrolling it may be off the screen, and could not report what was typed.
fn keeps_keyboard(ui: &Ui, field: &Response) -> bool {
    let leaves = |event: &Event| match event {
        Event::PointerButton { pressed: true, .. } => !field.contains_pointer(),
        other => matches!(other, Event::MouseWheel { .. }),
    };
    if has_keyboard(ui.ctx(), field.id) && ui.input(|input| input.events.clone()).iter().any(leaves)
    {
        field.surrender_focus();
    }
    has_keyboard(ui.ctx(), field.id)
}

/// Says under the field what entering the text would give, unless that is plain to see.
fn preview<N: Numeric>(
    field: &Response,
    text: &str,
    entered: Option<N>,
    meaning: &dyn Fn(&str) -> Option<String>,
) {
    match entered.map(exact_text) {
        Some(result) if result.parse::<f64>().ok() == text.trim().parse().ok() => {}
        Some(result) => remark(field, Status::Info, &format!("= {result}")),
        None if text.trim().is_empty() => {}
        None if let Some(meaning) = meaning(text) => remark(field, Status::Info, &meaning),
        None => remark(field, Status::Warning, "Not a number that fits, so the value stays"),
    }
}

/// What the text gives in a field that holds `current`, brought within the field's range. A whole
/// number drops its fraction. None if it is no number, or too large for the type.
pub fn typed_number<N: Numeric>(
    text: &str,
    unit: &str,
    current: N,
    range: &RangeInclusive<N>,
) -> Option<N> {
    let text = text.trim();
    let mut value =
        arithmetic::evaluate(text.strip_suffix(unit).unwrap_or(text), current.to_f64())?;
    if N::INTEGRAL {
        // `0.29*100` comes out a hair under 29.
        value = if (value - value.round()).abs() < 1e-6 { value.round() } else { value.trunc() };
    }
    let fits = value.abs() <= N::MAX.to_f64() || value == N::MIN.to_f64();
    fits.then(|| N::from_f64(value.max(range.start().to_f64()).min(range.end().to_f64())))
}

fn exact_text<N: Numeric>(number: N) -> String {
    if N::INTEGRAL { number.to_f64().to_string() } else { (number.to_f64() as f32).to_string() }
}

fn short_text<N: Numeric>(number: N) -> String {
    let float = number.to_f64() as f32;
    match float.abs() {
        _ if N::INTEGRAL => exact_text(number),
        1e7.. => format!("{float:.3e}"),
        100.0.. => format_number(float, 2),
        0.01.. => format_number(float, 3),
        _ => format_number(float, 6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_fitted_to_its_type_and_range() {
        let int = |text| typed_number(text, "", 7, &(i32::MIN..=100));
        assert_eq!(["10/4", "-10/4", "0.29*100", "500"].map(int), [2, -2, 29, 100].map(Some));
        assert_eq!(["2^31", "-2^31", "-2^31-1"].map(int), [None, Some(i32::MIN), None]);
        let float = |text| typed_number(text, "m", 7.0, &(f32::MIN..=f32::MAX));
        assert_eq!([" −3 m", "10/4", "1e39"].map(float), [Some(-3.0), Some(2.5), None]);
    }
}
