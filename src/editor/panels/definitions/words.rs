//! An expression's field, with its fault and a menu of the words that it can use.

use egui::Ui;
use gatewright_catalog::{Catalog, function_usages};
use gatewright_compiler::Problem;

use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::{ROW_HEIGHT, SMALL_GAP};
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{
    IconButton, Status, code_field, leaving_room, message, stable, wide_property,
};

/// `fields` are the names that it can use beside the catalog's. `owner` ends its accessible name.
pub fn expression_row(
    ui: &mut Ui,
    session: &Session,
    label: &str,
    owner: &str,
    fields: Vec<String>,
    source: &mut String,
    fault: Option<&Problem>,
) {
    let own_fault = fault.and_then(|fault| {
        Some((fault, fault.expression.as_ref().filter(|(faulty, _)| faulty == source)?.1.clone()))
    });
    let name = format!("{label} of {owner}");
    wide_property(ui, label, "", |ui| {
        ui.vertical(|ui| {
            stable(ui, "line", |ui| {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = SMALL_GAP;
                    line(
                        ui,
                        session,
                        &name,
                        fields,
                        source,
                        own_fault.as_ref().map(|(_, range)| range.clone()),
                    );
                });
            });
            if let Some((fault, _)) = own_fault {
                // The field itself shows where the fault is.
                message(
                    ui,
                    Status::Error,
                    fault.message.split_once(": ").map_or(&fault.message, |(_, cause)| cause),
                );
            }
        });
    });
}

fn line(
    ui: &mut Ui,
    session: &Session,
    name: &str,
    fields: Vec<String>,
    source: &mut String,
    fault: Option<std::ops::Range<usize>>,
) {
    let (edited, id) = leaving_room(ui, ROW_HEIGHT, |ui| {
        (code_field(ui, name, source, "", fault), ui.scope_id().with(name))
    });
    edited.into_iter().for_each(|edited| *source = edited);
    let accessible = format!("Insert into {name}");
    let button = ui.add(
        IconButton::new(icons::KIND, &accessible).tooltip("Insert a field, property or function"),
    );
    if let Some(word) = picker::popup(&button, || words(&session.catalog(), fields)) {
        let cursor =
            egui::TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
        let at = cursor
            .and_then(|cursor| source.char_indices().nth(cursor.primary.index.into()))
            .map_or(source.len(), |(byte, _)| byte);
        let gap = if source[..at].ends_with(char::is_alphanumeric) { " " } else { "" };
        source.insert_str(at, &format!("{gap}{word}"));
    }
}

fn words(catalog: &Catalog, fields: Vec<String>) -> Menu<String> {
    let word = |folder: &str, text: String, help: &str| Choice {
        folder: folder.to_owned(),
        help: help.to_owned(),
        ..Choice::new(text.clone(), text)
    };
    let fields = fields.into_iter().chain(["target".to_owned()]).map(|name| word("", name, ""));
    let functions = function_usages().map(|usage| word("Functions", usage, ""));
    let properties =
        catalog.members().iter().filter(|(path, _)| !path.contains('/')).map(|(path, member)| {
            let keys: Vec<_> = member
                .keys
                .iter()
                .map(|key| key.name_set().map_or("key".to_owned(), str::to_lowercase))
                .collect();
            let text =
                if keys.is_empty() { path.clone() } else { format!("{path}[{}]", keys.join(", ")) };
            Choice {
                detail: member.field.value_type.to_string(),
                ..word(catalog.component_label(&member.component), text, &member.field.help)
            }
        });
    fields.chain(functions).chain(properties).collect()
}
