//! One set of names, such as the stats.

use egui::Ui;
use gatewright_model::edit::Membership;
use gatewright_model::{EditError, NameInfo, Referent, Subject};

use super::title_line;
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::Doc;
use crate::editor::theme::{ROW_HEIGHT, SMALL_GAP};
use crate::editor::values::{name_editor, name_field};
use crate::editor::widgets::{
    IconButton, Item, Status, Strip, await_name, draft_field, heading, hint, leaving_room, one_of,
    property, stable, takes_name, typed_number,
};

const NUMBER_WIDTH: f32 = 76.0;

const MEMBERSHIPS: &[(Membership, &str, &str)] = &[
    (Membership::Open, "Open", "A name has to be listed, and any picker can add one."),
    (Membership::Closed, "Closed", "There are only these, as in a dropdown."),
    (Membership::Free, "Free", "Any text is a name, listed or not."),
];

pub(super) fn show(ui: &mut Ui, doc: &mut Doc, set: &str) {
    let (project, catalog) = (doc.project(), doc.catalog());
    let mut strip = title_line(ui, icons::NAMES, &format!("{set} names"));
    let membership = catalog.name_sets().get(set).map_or(Membership::Open, Membership::of);
    let is_closed = membership == Membership::Closed;
    let added = !is_closed
        && IconButton::new(icons::ADD, "Add name").at(ui, strip.right(ROW_HEIGHT)).clicked();
    if project.owns_set(set) {
        own_set(ui, doc, set, strip);
        membership_field(ui, doc, set, membership);
    }
    let own = project.names.get(set);
    hint(
        ui,
        &if is_closed {
            "The names of a closed set are fixed.".to_owned()
        } else if project.names_in(set, &catalog).is_empty() {
            format!(
                "There are no {set} names yet. Add one with +, or type one into any field that takes one."
            )
        } else {
            "A name can carry a fixed number, which Payload Int reads when the name is the payload."
                .to_owned()
        },
    );
    if added && let Some(name) = add_name(doc, set, "New name") {
        await_name(ui, Subject::new(Referent::in_set(set), name));
    }
    for (index, (name, info)) in own.iter().flat_map(|names| names.iter()).enumerate() {
        stable(ui, index, |ui| ui.horizontal(|ui| own_name(ui, doc, set, name, info)));
    }
    let declared = catalog.name_sets().get(set).into_iter().flat_map(|set| &set.values);
    let declared: Vec<_> =
        declared.filter(|name| !own.is_some_and(|own| own.contains_key(*name))).collect();
    if !declared.is_empty() && !is_closed {
        heading(ui, "From the packs");
    }
    for name in declared {
        let number = project
            .number_of(set, name, &catalog)
            .map(|number| number.to_string())
            .unwrap_or_default();
        let line = Item { trailing: &number, ..Item::new("", name) }.show(ui);
        if !is_closed && line.on_hover_text("Click to give it a number of your own").clicked() {
            add_name(doc, set, name);
        }
    }
}

fn add_name(doc: &mut Doc, set: &str, name: &str) -> Option<String> {
    doc.edit("Add name", |project, _| {
        Ok(project.names.entry(set.to_owned()).or_default().add(name, NameInfo::default()))
    })
}

/// The name of a set that is the project's to change, and its buttons at the end of `title`.
fn own_set(ui: &mut Ui, doc: &mut Doc, set: &str, mut title: Strip) {
    let subject = Subject::new(Referent::NameSet, set);
    let mut button =
        |icon, name| IconButton::new(icon, name).at(ui, title.right(ROW_HEIGHT)).clicked();
    if button(icons::DELETE, "Delete the set of names") {
        request(ui, Request::Delete(subject.clone()));
    }
    if button(icons::SEARCH, "Show the usages") {
        request(ui, Request::ShowUsages(subject.clone()));
    }
    name_editor(ui, doc, &subject);
}

fn membership_field(ui: &mut Ui, doc: &mut Doc, set: &str, current: Membership) {
    let picked = property(ui, "The set is", "Which names belong to the set.", |ui| {
        one_of(ui, "Membership of the set", current, MEMBERSHIPS)
    });
    if let Some(membership) = picked {
        doc.edit("Change the set of names", |it, _| it.set_membership(set, membership));
    }
}

fn own_name(ui: &mut Ui, doc: &mut Doc, set: &str, name: &str, info: &NameInfo) {
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    let subject = Subject::new(Referent::in_set(set), name);
    let grab = takes_name(ui, &subject);
    leaving_room(ui, NUMBER_WIDTH + ROW_HEIGHT, |ui| {
        name_field(ui, doc, &format!("Name {name}"), &subject, grab)
    });
    let shown = info.number.map(|number| number.to_string()).unwrap_or_default();
    let draft = leaving_room(ui, ROW_HEIGHT, |ui| {
        draft_field(ui, &format!("Number of {name}"), &shown, "Number", false)
    });
    let (own_set, own_name) = (set.to_owned(), name.to_owned());
    let current = info.number.unwrap_or_default();
    doc.on_entered(&draft, move |doc, text| set_number(doc, &own_set, &own_name, text, current));
    if ui.add(IconButton::new(icons::DELETE, &format!("Delete the name {name}"))).clicked() {
        request(ui, Request::Delete(subject));
    }
}

fn set_number(doc: &mut Doc, set: &str, name: &str, typed: &str, current: i32) {
    let number = typed_number(typed, "", current, &(i32::MIN..=i32::MAX));
    if number.is_none() && !typed.is_empty() {
        return doc.tell(Status::Error, format!("\"{typed}\" is not a whole number"));
    }
    doc.set(
        "Set number",
        |it| it.names.get_mut(set).and_then(|names| names.get_mut(name)).ok_or(EditError::Gone),
        |info| info.number = number,
    );
}
