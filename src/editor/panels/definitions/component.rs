use egui::Ui;
use gatewright_catalog::pack::{Component, Scope, Table};
use gatewright_catalog::{Field, Type};
use gatewright_model::{EditError, Referent, Subject};

use super::fields::Declarations;
use super::{fault_of, free_name, heading_with_add, text_row, title};
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::{TypeUse, name_field, type_picker};
use crate::editor::widgets::{
    Button, IconButton, Status, checkbox, hint, leaving_room, message, property, stable,
};

pub fn component_editor(ui: &mut Ui, session: &mut Session, name: &str) {
    let project = session.project();
    let Some((entry, declared)) =
        project.own_packs().find_map(|(entry, _, pack)| Some((entry, pack.components.get(name)?)))
    else {
        return;
    };
    let fault = fault_of(session, &Subject::new(Referent::Component, name));
    title(
        ui,
        name,
        "something that objects have, with properties for tests to read",
        fault.as_ref(),
    );
    fault.iter().for_each(|fault| message(ui, Status::Error, &fault.message));

    let (mut edited, revision) = (declared.clone(), session.document().revision());
    let declarations = Declarations {
        referent: Referent::Member(name.to_owned()),
        type_use: TypeUse::Property(entry),
    };
    stable(ui, "head", |ui| head(ui, name, &mut edited));
    stable(ui, "properties", |ui| properties(ui, session, &declarations, name, &mut edited));
    stable(ui, "tables", |ui| tables(ui, session, &declarations, entry, &mut edited));
    let current = session.project();
    let is_as_shown = session.document().revision() == revision
        || current.own_packs().any(|(.., pack)| pack.components.get(name) == Some(declared));
    if edited != *declared && is_as_shown {
        session.set(
            "Edit component",
            |it| it.pack_mut(entry)?.components.get_mut(name).ok_or(EditError::Gone),
            |it| *it = edited,
        );
    }
}

fn head(ui: &mut Ui, name: &str, component: &mut Component) {
    text_row(
        ui,
        "Label",
        "the component",
        name,
        "What the inspector calls it.",
        &mut component.label,
    );
    text_row(ui, "Help", "the component", "", "", &mut component.help);
    let help = "Otherwise it is added to mocks one by one, and is searched for through parents and children.";
    if let Some(on) = property(ui, "On every object", help, |ui| {
        checkbox(ui, "On every object", component.scope == Scope::Everywhere)
    }) {
        component.scope = if on { Scope::Everywhere } else { Scope::Attached };
    }
}

fn unused(component: &Component, stem: &str) -> String {
    free_name(stem, |name| component.member_names().any(|member| member == name))
}

fn properties(
    ui: &mut Ui,
    session: &mut Session,
    declarations: &Declarations,
    name: &str,
    component: &mut Component,
) {
    if heading_with_add(ui, "Properties", "Add property") {
        component.properties.insert(unused(component, "property"), Field::of_type(Type::Float));
    }
    declarations.show(ui, session, &mut component.properties);
    if let Some(first) = component.properties.keys().next() {
        hint(ui, &format!("A test reads one as {name}.{first}"));
    }
}

fn tables(
    ui: &mut Ui,
    session: &mut Session,
    declarations: &Declarations,
    entry: &str,
    component: &mut Component,
) {
    if heading_with_add(ui, "Tables", "Add table") {
        let mut table = Table::keyed_by(Type::Text);
        table.has = unused(component, "has");
        component.tables.insert(unused(component, "entries"), table);
    }
    if component.tables.is_empty() {
        hint(
            ui,
            "A table has its properties once for each key, as Stats has a value for each stat.",
        );
    }
    let column_name = unused(component, "column");
    for (index, (name, table)) in component.tables.iter_mut().enumerate() {
        stable(ui, index, |ui| {
            table_head(
                ui,
                session,
                &Subject::new(declarations.referent.clone(), name),
                entry,
                table,
            );
            declarations.show(ui, session, &mut table.columns);
            if ui
                .add(Button::flat(icons::ADD, "Add column"))
                .accessible_name(format!("Add column to {name}"))
                .clicked()
            {
                table.columns.insert(column_name.clone(), Field::of_type(Type::Float));
            }
            hint(
                ui,
                &format!(
                    "A test reads a column as .column[key], asks for an entry with .{}[key], and gets all keys as .{name}",
                    table.has
                ),
            );
            ui.separator();
        });
    }
}

fn table_head(
    ui: &mut Ui,
    session: &mut Session,
    subject: &Subject,
    entry: &str,
    table: &mut Table,
) {
    let owner = format!("table {}", subject.name);
    property(ui, "Table", "", |ui| {
        leaving_room(ui, ROW_HEIGHT, |ui| {
            name_field(ui, session, &format!("Name of {owner}"), subject, false)
        });
        if ui.add(IconButton::new(icons::DELETE, &format!("Delete {owner}"))).clicked() {
            session.ask_to_delete(subject.clone());
        }
    });
    if let Some(key) = property(ui, "Key", "", |ui| {
        type_picker(ui, session, &format!("Key of {owner}"), &table.key, TypeUse::Key(entry))
    }) {
        (table.key, table.starts_with) = (key, Vec::new());
    }
}
