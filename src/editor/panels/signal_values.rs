//! The fields of what is sent into the run by hand: a signal, or a call of a watcher.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};

use crate::editor::session::Doc;
use crate::editor::values::{constant_editor, reference_picker};
use crate::editor::widgets::{assign, leaving_room, one_of, property};

/// It is given its label and its accessible name.
pub(super) fn object_row(
    ui: &mut Ui,
    doc: &mut Doc,
    (label, name): (&str, &str),
    while_empty: &str,
    object: &mut String,
) {
    let mut field = Field::of_type(Type::Object);
    while_empty.clone_into(&mut field.empty);
    if let Some(picked) =
        property(ui, label, "", |ui| reference_picker(ui, doc, name, object, &field))
    {
        *object = picked;
    }
}

/// The payload of a signal that is declared with one of this type.
pub(super) fn declared_payload_row(
    ui: &mut Ui,
    doc: &mut Doc,
    value_type: Type,
    payload: &mut Literal,
) {
    let mut field = Field::of_type(value_type);
    if field.is_required() {
        "none".clone_into(&mut field.empty);
    }
    let edited = property(ui, "Payload", "", |ui| {
        constant_editor(ui, doc, "Payload of the signal", payload, &field)
    });
    assign(payload, edited);
}

/// `owner` ends its accessible names.
pub(super) fn payload_row(ui: &mut Ui, doc: &mut Doc, owner: &str, payload: &mut Option<Literal>) {
    const TYPES: [Type; 4] = [Type::Bool, Type::Int, Type::Float, Type::Text];
    let sorts = [
        (None, "None", ""),
        (Some(0), "Bool", ""),
        (Some(1), "Int", ""),
        (Some(2), "Float", ""),
        (Some(3), "Text", ""),
    ];
    let current = TYPES
        .iter()
        .position(|it| payload.as_ref().and_then(Literal::plain_type).as_ref() == Some(it));
    property(ui, "Payload", "", |ui| {
        let room = if current.is_some() { (ui.available_width() - 78.0).max(0.0) } else { 0.0 };
        if let Some(sort) = leaving_room(ui, room, |ui| {
            one_of(ui, &format!("Payload type of {owner}"), current, &sorts)
        }) {
            *payload = sort.map(|index| Literal::blank(&TYPES[index]));
        } else if let Some((value, index)) = payload.as_mut().zip(current) {
            let field = &Field::of_type(TYPES[index].clone());
            let edited = constant_editor(ui, doc, &format!("Payload of {owner}"), value, field);
            assign(value, edited);
        }
    });
}
