//! Editors for a studio's own kinds and components.
//!
//! Each shows a copy of the definition, and stores it back as one edit if the copy was changed.
//! Only renames and deletes go another way, as they reach into the rest of the project.

mod component;
mod fields;
mod gizmos;
mod kind;
mod words;

pub(super) use component::component_editor;
use egui::Ui;
use gatewright_compiler::Problem;
use gatewright_model::{Referent, Subject};
pub(super) use kind::kind_editor;

use crate::editor::icons;
use crate::editor::session::{Session, subject_at};
use crate::editor::theme::{self, ROW_HEIGHT, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{
    IconButton, Status, Strip, dropdown, heading, hint, paint_text, property, text_field,
};

/// The fault that keeps a kind or component out of the catalog.
fn fault_of(session: &Session, subject: &Subject) -> Option<Problem> {
    let (project, compiled) = (session.project(), session.compiled());
    compiled
        .problems()
        .iter()
        .find(|problem| subject_at(&problem.place, &project).as_ref() == Some(subject))
        .cloned()
}

fn title(ui: &mut Ui, name: &str, about: &str, fault: Option<&Problem>) {
    let mut strip = Strip::allocate(ui);
    let status = if fault.is_some() { Status::Error } else { Status::True };
    let state = strip.right(96.0);
    paint_text(
        ui,
        state,
        &format!(
            "{}  {}",
            status.icon(),
            if fault.is_some() { "Has a fault" } else { "Ready to use" }
        ),
        theme::small(),
        status.color(ui),
    );
    let (width, _) = paint_text(ui, strip.0, name, theme::strong(14.0), colors(ui).text);
    strip.left(width + theme::GAP);
    paint_text(ui, strip.0, about, theme::small(), colors(ui).faint);
}

/// A labelled line of text that is changed in place. `owner` ends its accessible name.
fn text_row(ui: &mut Ui, label: &str, owner: &str, hint: &str, help: &str, text: &mut String) {
    if let Some(edited) =
        property(ui, label, help, |ui| text_field(ui, &format!("{label} of {owner}"), text, hint))
    {
        *text = edited;
    }
}

/// A section's title with a + button. Answers whether that was clicked.
fn heading_with_add(ui: &mut Ui, title: &str, button: &str) -> bool {
    let add = heading(ui, title).right(ROW_HEIGHT);
    IconButton::new(icons::ADD, button).at(ui, add).clicked()
}

/// `stem`, or else the first of `stem_2`, `stem_3`… that is free.
fn free_name(stem: &str, is_taken: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    std::iter::once(stem.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

/// Shows which of the project's own packs holds something, and answers the entry and the name of
/// another that it is to move to.
fn home_picker(ui: &mut Ui, session: &Session, current_entry: &str) -> Option<(String, String)> {
    let project = session.project();
    let label = |entry: &str| {
        if entry == gatewright_model::OWN_PACK {
            "This project".to_owned()
        } else {
            entry.to_owned()
        }
    };
    let picked = property(ui, "Lives in", "A pack file lets several projects share it.", |ui| {
        let button = dropdown(ui, "Lives in", &label(current_entry), None);
        let choices = project.own_packs().map(|(entry, name, _)| {
            Choice::new((entry.to_owned(), name.to_owned()), label(entry))
                .current(entry == current_entry)
        });
        picker::popup(&button, || choices.collect())
    });
    picked.filter(|(entry, _)| entry != current_entry)
}

/// The inspector's part for a kind.
pub(super) fn kind_home(ui: &mut Ui, session: &mut Session, id: &str) {
    let Some((entry, name)) = session.project().home_of_kind(id) else { return };
    if let Some((_, pack)) = home_picker(ui, session, &entry) {
        session.rename(&Subject::new(Referent::Kind, id), &format!("{pack}/{name}"));
    }
    hint(ui, &format!("Files and exports call it {id}."));
}

/// The inspector's part for a component.
pub(super) fn component_home(ui: &mut Ui, session: &mut Session, name: &str) {
    let Some(from) = session.project().home_of_component(name) else { return };
    if let Some((to, _)) = home_picker(ui, session, &from) {
        session.edit("Move component", |project, _| {
            let moved = project.pack_mut(&from)?.components.shift_remove_entry(name);
            project.pack_mut(&to).map(|pack| pack.components.extend(moved))
        });
    }
    hint(ui, "Tests refer to the component by this name, and a game binds its properties by it.");
}
