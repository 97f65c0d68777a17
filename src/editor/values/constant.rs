use std::ops::RangeInclusive;

use egui::{Response, Ui};
use gatewright_catalog::{Field, Literal, Type};
use gatewright_runtime::{Compare, Vector};

use super::reference_picker;
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::{ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    Button, IconButton, NumberEntry, NumberField, capitalised, checkbox, dropdown, follow_up,
    leaving_room, number_field, stable, text_field,
};

/// Edits a constant of the field's type, and returns the new one. `name` is its accessible name.
pub fn constant_editor(
    ui: &mut Ui,
    doc: &mut Doc,
    name: &str,
    value: &Literal,
    field: &Field,
) -> Option<Literal> {
    match (value, &field.value_type) {
        _ if !value.fits(&field.value_type) => misfit(ui, name, &value.to_string(), field),
        (Literal::Bool(on), _) => checkbox(ui, name, *on).map(Literal::Bool),
        (Literal::Int(_) | Literal::Float(_), _) => {
            number_editor(ui, name, value, field, &|_| None).number
        }
        (Literal::Vector(vector), _) => {
            vector_editor(ui, name, *vector, field).map(Literal::Vector)
        }
        (Literal::Text(text), Type::Text) => {
            text_field(ui, name, text, &field.empty).map(Literal::Text)
        }
        (Literal::Text(text), Type::Compare) => compare_picker(ui, name, Compare::from_name(text)?),
        (Literal::Text(text), _) => reference_picker(ui, doc, name, text, field).map(Literal::Text),
        (Literal::List(items), _) => list_editor(ui, doc, name, items, field).map(Literal::List),
    }
}

/// Edits an int or a float. For `meaning`, see [`NumberField::show`].
pub(super) fn number_editor(
    ui: &mut Ui,
    name: &str,
    value: &Literal,
    field: &Field,
    meaning: &dyn Fn(&str) -> Option<String>,
) -> NumberEntry<Literal> {
    fn widened<N>(entry: NumberEntry<N>, literal: fn(N) -> Literal) -> NumberEntry<Literal> {
        let NumberEntry { number, other, typed } = entry;
        NumberEntry { number: number.map(literal), other, typed }
    }
    let unit = &field.unit;
    if let (Literal::Int(number), Type::Int) = (value, &field.value_type) {
        let field = NumberField { name, number: *number, range: int_range(field), step: 0.1, unit };
        return widened(field.show(ui, meaning), Literal::Int);
    }
    let number = value.as_number().unwrap_or_default();
    let field = NumberField { name, number, range: field.range(), step: drag_step(field), unit };
    widened(field.show(ui, meaning), Literal::Float)
}

fn int_range(field: &Field) -> RangeInclusive<i32> {
    field.min.map_or(i32::MIN, |min| min as i32)..=field.max.map_or(i32::MAX, |max| max as i32)
}

/// A value of the wrong type, which can only be replaced.
pub(super) fn misfit(ui: &mut Ui, name: &str, text: &str, field: &Field) -> Option<Literal> {
    let button = dropdown(ui, name, text, Some(colors(ui).error));
    picker::popup(&button, || {
        [Choice::new(field.default_value(), "Reset to the default")].into_iter().collect()
    })
}

fn drag_step(field: &Field) -> f64 {
    match (field.min, field.max) {
        (Some(min), Some(max)) if max > min => (f64::from(max) - f64::from(min)).min(200.0) / 200.0,
        _ if field.unit == "°" => 1.0,
        _ if field.unit == "m" => 0.05,
        _ if field.unit == "s" => 0.02,
        _ => 0.5,
    }
}

fn vector_editor(ui: &mut Ui, name: &str, vector: Vector, field: &Field) -> Option<Vector> {
    let mut parts = <[f32; 3]>::from(vector);
    let axes = if field.planar { &["x", "y"][..] } else { &["x", "y", "z"] };
    let step = if field.unit == "°" { 1.0 } else { 0.05 };
    ui.spacing_mut().button_padding.x = SMALL_GAP;
    let gap = ui.spacing().item_spacing.x;
    for (index, axis) in axes.iter().enumerate() {
        let later = (axes.len() - 1 - index) as f32;
        let width = (ui.available_width() - later * gap) / (later + 1.0);
        let room = ui.available_width() - width - gap;
        let part = |ui: &mut Ui| {
            number_field(ui, &format!("{name} {axis}"), parts[index], field.range(), step, "")
        };
        if let Some(number) = leaving_room(ui, room, part) {
            parts[index] = number;
        }
    }
    Some(Vector::from(parts)).filter(|edited| *edited != vector)
}

fn compare_label(compare: Compare) -> String {
    let words = match compare {
        Compare::Equal => "Equal",
        Compare::NotEqual => "Not equal",
        Compare::Less => "Less",
        Compare::LessEqual => "Less or equal",
        Compare::Greater => "Greater",
        Compare::GreaterEqual => "Greater or equal",
    };
    format!("{words}  {}", compare.symbol())
}

fn compare_picker(ui: &mut Ui, name: &str, current: Compare) -> Option<Literal> {
    compare_menu(&dropdown(ui, name, &compare_label(current), None), current)
}

pub(super) fn compare_menu(button: &Response, current: Compare) -> Option<Literal> {
    let choice = |compare: Compare| Choice {
        keywords: compare.symbol().replace('≤', "<=").replace('≥', ">=").replace('≠', "!="),
        ..Choice::new(compare.name().into(), compare_label(compare)).current(compare == current)
    };
    picker::popup(button, || Compare::ALL.into_iter().map(choice).collect())
}

fn list_editor(
    ui: &mut Ui,
    doc: &mut Doc,
    name: &str,
    items: &[Literal],
    field: &Field,
) -> Option<Vec<Literal>> {
    let mut item_field = field.clone();
    item_field.value_type = field.value_type.item().clone();
    (item_field.default, item_field.empty) = (None, String::new());
    let mut edited = items.to_vec();
    let column = ui.vertical(|ui| {
        for (index, item) in items.iter().enumerate() {
            let item_name = format!("{name}, item {}", index + 1);
            stable(ui, index, |ui| {
                ui.horizontal(|ui| {
                    let editor =
                        |ui: &mut Ui| constant_editor(ui, doc, &item_name, item, &item_field);
                    if let Some(value) = leaving_room(ui, ROW_HEIGHT, editor) {
                        edited[index] = value;
                    }
                    if ui
                        .add(
                            IconButton::new(icons::CLOSE, &format!("Remove {item_name}"))
                                .tooltip("Remove"),
                        )
                        .clicked()
                    {
                        edited.remove(index);
                    }
                })
            });
        }
        stable(ui, "add", |ui| {
            item_adder(ui, doc, name, items.is_empty().then_some(&field.empty), &item_field)
        })
    });
    if let Some(item) = column.inner {
        edited.push(item);
        follow_up(ui.ctx(), &format!("{name}, item {}", edited.len()));
    }
    (edited != items).then_some(edited)
}

/// The last line of a list. `while_empty` says what an empty list means.
fn item_adder(
    ui: &mut Ui,
    doc: &mut Doc,
    name: &str,
    while_empty: Option<&String>,
    item: &Field,
) -> Option<Literal> {
    let button = ui
        .horizontal(|ui| {
            if let Some(meaning) = while_empty.filter(|meaning| !meaning.is_empty()) {
                ui.colored_label(colors(ui).weak, capitalised(meaning));
            }
            ui.add(Button::flat(icons::ADD, "Add")).accessible_name(format!("Add to {name}"))
        })
        .inner;
    if matches!(item.value_type, Type::Name(_) | Type::Object) {
        return super::references::reference_menu(&button, doc, "", item).map(Literal::Text);
    }
    button.clicked().then(|| item.default_value())
}
