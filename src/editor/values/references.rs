//! Picking a name, object or list from the project's own, or adding one on the spot.

use std::sync::Arc;

use egui::{Response, Ui};
use gatewright_catalog::{Field, Type};
use gatewright_model::NameInfo;

use crate::editor::session::Session;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{capitalised, dropdown};

enum Picked {
    Known(String),
    New(String),
}

pub fn reference_picker(
    ui: &mut Ui,
    session: &mut Session,
    name: &str,
    current: &str,
    field: &Field,
) -> Option<String> {
    let button = match (current, field.empty.as_str()) {
        ("", "") => dropdown(
            ui,
            name,
            &format!("Pick {}", field.value_type.with_article()),
            Some(colors(ui).faint),
        ),
        ("", meaning) => dropdown(ui, name, &capitalised(meaning), Some(colors(ui).weak)),
        _ => dropdown(ui, name, current, None),
    };
    reference_menu(&button, session, current, field)
}

/// The menu of [`reference_picker`], under any button.
pub fn reference_menu(
    button: &Response,
    session: &mut Session,
    current: &str,
    field: &Field,
) -> Option<String> {
    match picker::popup(button, || menu(session, current, field))? {
        Picked::Known(name) => Some(name),
        Picked::New(name) => add(session, name, &field.value_type),
    }
}

fn menu(session: &Session, current: &str, field: &Field) -> Menu<Picked> {
    let (project, catalog) = (session.project(), session.catalog());
    let (names, is_open): (Vec<&str>, _) = match &field.value_type {
        Type::Name(set) => (
            project.names_in(set, &catalog),
            !catalog.name_sets().get(set).is_some_and(|it| it.closed),
        ),
        Type::Object => (project.object_names().into_iter().collect(), true),
        _ => {
            let lists = project.lists.keys().map(String::as_str);
            (lists.filter(|name| session.view.active_list() != Some(name)).collect(), true)
        }
    };
    let choice = |name: &str, label| {
        Choice::new(Picked::Known(name.to_owned()), label).current(name == current)
    };
    let nothing = (!field.empty.is_empty()).then(|| choice("", capitalised(&field.empty)));
    let menu: Menu<_> = nothing
        .into_iter()
        .chain(names.into_iter().map(|name| choice(name, name.to_owned())))
        .collect();
    if is_open { menu.adding(field.value_type.with_article(), Picked::New) } else { menu }
}

fn add(session: &mut Session, name: String, value_type: &Type) -> Option<String> {
    match value_type {
        Type::Object => session.add_mock(&name, &[]),
        Type::Name(set) => session.edit("Add name", |project, _| {
            project.names.entry(set.clone()).or_default().insert(name.clone(), NameInfo::default());
            Ok(name)
        }),
        _ => session.edit("Add list", |project, _| Ok(project.lists.add(&name, Arc::default()))),
    }
}
