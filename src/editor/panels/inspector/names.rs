//! One set of names, such as the stats.

use egui::Ui;
use gatewright_model::{EditError, NameInfo, Referent, Subject};

use super::title_line;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::theme::{ROW_HEIGHT, SMALL_GAP};
use crate::editor::values::name_field;
use crate::editor::widgets::{
    IconButton, Item, Status, draft_field, heading, hint, leaving_room, stable,
};

const NUMBER_WIDTH: f32 = 76.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session, set: &str) {
    let (project, catalog) = (session.project(), session.catalog());
    let add = title_line(ui, icons::NAMES, &format!("{set} names")).right(ROW_HEIGHT);
    if IconButton::new(icons::ADD, "Add name").at(ui, add).clicked() {
        session.set(
            "Add name",
            |it| Ok(&mut it.names),
            |names| {
                drop(names.entry(set.to_owned()).or_default().add("New name", NameInfo::default()))
            },
        );
    }
    hint(
        ui,
        "A name can carry a fixed number, which Payload Int reads when the name is the payload.",
    );
    let own = project.names.get(set);
    for (index, (name, info)) in own.iter().flat_map(|names| names.iter()).enumerate() {
        stable(ui, index, |ui| ui.horizontal(|ui| own_name(ui, session, set, name, info)));
    }
    let declared = catalog.name_sets().get(set).into_iter().flat_map(|set| &set.values);
    let declared: Vec<_> =
        declared.filter(|name| !own.is_some_and(|own| own.contains_key(*name))).collect();
    if !declared.is_empty() {
        heading(ui, "From the packs");
    }
    for name in declared {
        let number = project
            .number_of(set, name, &catalog)
            .map(|number| number.to_string())
            .unwrap_or_default();
        let line = Item { trailing: &number, ..Item::new("", name) }.show(ui);
        if line.on_hover_text("Click to give it a number of your own").clicked() {
            session.set(
                "Add name",
                |it| Ok(&mut it.names),
                |names| {
                    drop(names.entry(set.to_owned()).or_default().add(name, NameInfo::default()))
                },
            );
        }
    }
}

fn own_name(ui: &mut Ui, session: &mut Session, set: &str, name: &str, info: &NameInfo) {
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    let subject = Subject::new(Referent::Name(set.to_owned()), name);
    leaving_room(ui, NUMBER_WIDTH + ROW_HEIGHT, |ui| {
        name_field(ui, session, &format!("Name {name}"), &subject, false)
    });
    let shown = info.number.map(|number| number.to_string()).unwrap_or_default();
    let draft = leaving_room(ui, ROW_HEIGHT, |ui| {
        draft_field(ui, &format!("Number of {name}"), &shown, "Number", false)
    });
    let (own_set, own_name) = (set.to_owned(), name.to_owned());
    session.on_entered(&draft, move |session, text| set_number(session, &own_set, &own_name, text));
    if ui.add(IconButton::new(icons::DELETE, &format!("Delete the name {name}"))).clicked() {
        session.ask_to_delete(subject);
    }
}

fn set_number(session: &mut Session, set: &str, name: &str, typed: &str) {
    let number = typed.parse().ok();
    if number.is_none() && !typed.is_empty() {
        return session.tell(Status::Error, format!("\"{typed}\" is not a whole number"));
    }
    session.set(
        "Set number",
        |it| it.names.get_mut(set).and_then(|names| names.get_mut(name)).ok_or(EditError::Gone),
        |info| info.number = number,
    );
}
