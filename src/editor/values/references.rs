//! Picking a name, object or list from the project's own, or adding one on the spot.

use std::sync::Arc;

use egui::{Response, Ui};
use gatewright_catalog::{Field, Type};
use gatewright_model::{MockObject, NameInfo, Variable};
use indexmap::IndexSet;

use super::signals::signal_menu;
use super::variables::{PER_OBJECT, SHARED};
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu, Taken};
use crate::editor::widgets::{blank_dropdown, capitalised, dropdown};

enum Picked {
    Known(String),
    New(String),
    /// For a field that takes a variable of any type.
    NewVariable(String, Type),
    NewObjectVariable(String),
}

pub fn reference_picker(
    ui: &mut Ui,
    doc: &mut Doc,
    name: &str,
    current: &str,
    field: &Field,
) -> Option<String> {
    reference_menu(&reference_button(ui, name, current, field), doc, current, field)
}

/// Picks the list that a row of the list `own` uses.
pub(super) fn list_picker(
    ui: &mut Ui,
    doc: &mut Doc,
    name: &str,
    current: &str,
    field: &Field,
    own: Option<&str>,
) -> Option<String> {
    pick(&reference_button(ui, name, current, field), doc, current, field, own)
}

pub(super) fn reference_button(ui: &mut Ui, name: &str, current: &str, field: &Field) -> Response {
    match (current, field.empty.as_str()) {
        ("", "") => blank_dropdown(
            ui,
            name,
            format!("Pick {}", field.value_type.with_article().to_lowercase())
                .trim_end_matches(" name"),
        ),
        ("", meaning) => dropdown(ui, name, &capitalised(meaning), Some(colors(ui).weak)),
        _ => dropdown(ui, name, current, None),
    }
}

/// Picks a state of the machine, or a trigger of the sequence, that is called `whole`.
pub fn part_picker(
    ui: &mut Ui,
    doc: &Doc,
    name: &str,
    current: &str,
    field: &Field,
    whole: &str,
) -> Option<String> {
    part_menu(&reference_button(ui, name, current, field), doc, current, field, whole)
}

/// The menu of [`part_picker`], under any button.
pub fn part_menu(
    button: &Response,
    doc: &Doc,
    current: &str,
    field: &Field,
    whole: &str,
) -> Option<String> {
    let project = doc.project();
    let parts = || match field.value_type {
        Type::State => project.states_in_run(whole).into_iter().map(|it| it.0).collect(),
        _ => Vec::from_iter(
            project.sequences.get(whole).iter().flat_map(|it| it.triggers.keys().cloned()),
        ),
    };
    let choice = |part: String| Choice::new(part.clone(), &part).current(part == current);
    picker::popup(button, || parts().into_iter().map(choice).collect())
}

/// The menu of [`reference_picker`], under any button.
pub fn reference_menu(
    button: &Response,
    doc: &mut Doc,
    current: &str,
    field: &Field,
) -> Option<String> {
    pick(button, doc, current, field, None)
}

/// [`reference_menu`] for a row of the list `own_list`.
pub(super) fn pick(
    button: &Response,
    doc: &mut Doc,
    current: &str,
    field: &Field,
    own_list: Option<&str>,
) -> Option<String> {
    if field.value_type == Type::signal() {
        return signal_menu(button, doc, current, field);
    }
    match picker::popup(button, || menu(doc, current, field, own_list))? {
        Picked::Known(name) => Some(name),
        Picked::New(name) => add(doc, name, &field.value_type),
        Picked::NewVariable(name, held) => add(doc, name, &Type::Variable(Box::new(held))),
        Picked::NewObjectVariable(name) => {
            let Type::Variable(held) = &field.value_type else { return None };
            doc.edit("Add variable", |project, _| {
                Ok(project.add_variable(&name, Variable::blank(*held.clone()), true))
            })
        }
    }
}

fn menu(doc: &Doc, current: &str, field: &Field, own_list: Option<&str>) -> Menu<Picked> {
    let (project, catalog) = (doc.project(), doc.catalog());
    let in_use = match &field.value_type {
        Type::Name(set) if catalog.name_sets().get(set).is_some_and(|it| it.free) => {
            project.names_in_use(set, &catalog)
        }
        _ => IndexSet::new(),
    };
    let (names, is_open): (IndexSet<&str>, _) = match &field.value_type {
        Type::Name(set) => (
            project
                .names_in(set, &catalog)
                .into_iter()
                .chain(in_use.iter().map(String::as_str))
                .collect(),
            !catalog.name_sets().get(set).is_some_and(|it| it.closed),
        ),
        Type::Object => (project.object_names(), true),
        Type::Watcher => (project.watchers.keys().map(String::as_str).collect(), false),
        Type::Checklist => (project.checklists.keys().map(String::as_str).collect(), false),
        Type::Machine => (project.machines.keys().map(String::as_str).collect(), false),
        Type::Sequence => (project.sequences.keys().map(String::as_str).collect(), false),
        Type::Reaction => (project.reactions.keys().map(String::as_str).collect(), true),
        Type::Profile => (
            project
                .damageables
                .values()
                .flat_map(|it| it.all_profiles())
                .map(|(name, _)| name)
                .collect(),
            false,
        ),
        Type::Template => (project.templates.keys().map(String::as_str).collect(), true),
        Type::Variable(held) => {
            let fitting = project
                .all_variables()
                .filter(|(_, it)| **held == Type::Any || **held == it.value_type);
            (fitting.map(|(name, _)| name.as_str()).collect(), true)
        }
        Type::ConditionList => {
            let lists = project.lists.keys().map(String::as_str);
            (lists.filter(|name| own_list != Some(name)).collect(), true)
        }
        _ => (IndexSet::new(), false),
    };
    let choice = |name: &str, label| {
        Choice::new(Picked::Known(name.to_owned()), label).current(name == current)
    };
    let nothing = (!field.empty.is_empty()).then(|| choice("", capitalised(&field.empty)));
    let menu: Menu<_> = nothing
        .into_iter()
        .chain(names.into_iter().filter(|it| !it.is_empty()).map(|it| choice(it, it.to_owned())))
        .collect();
    match &field.value_type {
        Type::Variable(held) if **held == Type::Any => menu.adding_as(
            "a variable",
            &[
                ("Float", |name| Picked::NewVariable(name, Type::Float)),
                ("Int", |name| Picked::NewVariable(name, Type::Int)),
                ("Bool", |name| Picked::NewVariable(name, Type::Bool)),
                ("Text", |name| Picked::NewVariable(name, Type::Text)),
                ("Vector", |name| Picked::NewVariable(name, Type::Vector)),
                ("Object", |name| Picked::NewVariable(name, Type::Object)),
            ],
        ),
        other @ Type::Variable(held) => menu
            .adding_as(
                other.with_article(),
                &[(SHARED, Picked::New), (PER_OBJECT, Picked::NewObjectVariable)],
            )
            .refusing(other_types("variable", project.all_variables(), held)),
        other @ Type::ConditionList => {
            let reason = "a list cannot use itself.".to_owned();
            let own = own_list.map(|name| Taken { name: name.to_owned(), reason, way: None });
            menu.adding(other.with_article(), Picked::New).refusing(own)
        }
        other if is_open => menu.adding(other.with_article(), Picked::New),
        _ => menu,
    }
}

/// The variables or parameters that are not of the wanted type, each with the reason to refuse it.
pub(super) fn other_types<'a>(
    noun: &str,
    declared: impl Iterator<Item = (&'a String, &'a Variable)>,
    wanted: &Type,
) -> Vec<Taken> {
    let taken = |(name, variable): (&String, &Variable)| {
        let (held, wanted) = (variable.value_type.with_article(), wanted.with_article());
        let reason = format!("the {noun} \"{name}\" holds {held}, and this field takes {wanted}.");
        Taken { name: name.clone(), reason, way: None }
    };
    declared.filter(|(_, it)| it.value_type != *wanted).map(taken).collect()
}

fn add(doc: &mut Doc, name: String, value_type: &Type) -> Option<String> {
    match value_type {
        Type::Object => doc.add_mock(&name, &[]),
        Type::Reaction => {
            doc.edit("Add reaction", |project, _| Ok(project.reactions.add(&name, Arc::default())))
        }
        Type::Template => doc.edit("Add template", |project, _| {
            Ok(project.templates.add(&name, MockObject::default()))
        }),
        Type::Variable(held) => doc.edit("Add variable", |project, _| {
            Ok(project.add_variable(&name, Variable::blank(held.with_any_as(&Type::Float)), false))
        }),
        Type::Name(set) => doc.edit("Add name", |project, _| {
            project.names.entry(set.clone()).or_default().insert(name.clone(), NameInfo::default());
            Ok(name)
        }),
        Type::ConditionList => {
            doc.edit("Add list", |project, _| Ok(project.lists.add(&name, Arc::default())))
        }
        _ => None,
    }
}
