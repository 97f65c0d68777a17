//! The values that the list read, to be changed on the spot, and buttons for what it missed.

use egui::Ui;
use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Catalog, Member, Storage};
use gatewright_model::{ListRef, Project, Referent, Subject};
use gatewright_runtime::Value;
use gatewright_runtime::trace::{Fact, Input, Missing, RowTrace};
use gatewright_sim::Preview;

use crate::editor::commands::Command;
use crate::editor::panels::inspector::variable_field;
use crate::editor::panels::mock_values::{Home, LOCAL_VARIABLES, Labels, Mock, TRANSFORM};
use crate::editor::requests::{Request, request};
use crate::editor::session::{Doc, Evaluation, RunControl, Session, TargetChoice};
use crate::editor::values::constant_editor;
use crate::editor::widgets::{Button, checkbox, heading, hint, property, skip_or_show};
use crate::editor::{actions, icons};

/// Beyond this a list is better tuned in the inspectors.
const MOST_INPUTS: usize = 64;

/// One line of the section.
#[derive(Debug, PartialEq, Hash)]
enum InputLine {
    Variable(String),
    ObjectVariable { object: String, name: String },
    Roll,
    AddTarget,
    AddObject(String),
    AddComponent { object: String, component: String },
    Member { object: String, path: String, key: String },
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, evaluation: &Evaluation) {
    let mut lines = Vec::new();
    gather(&evaluation.trace.rows, evaluation, &session.doc, &mut lines);
    // A run has its own section for variables, and its own rolls.
    lines.retain(|line| {
        session.playback.play().is_none()
            || !matches!(line, InputLine::Variable(_) | InputLine::Roll)
    });
    if lines.is_empty() {
        return;
    }
    heading(ui, "What it reads");
    let revision = session.doc.revision();
    for line in &lines {
        skip_or_show(ui, line, false, |ui| show_line(ui, session, evaluation, line));
    }
    if lines.len() == MOST_INPUTS {
        hint(ui, &format!("Only the first {MOST_INPUTS} values show here."));
    }
    // The best fit could change with the very values that are being tried.
    let was_edited = session.doc.revision() != revision;
    if let Some((target, list)) =
        evaluation.target.clone().zip(evaluation.list.name()).filter(|_| was_edited)
    {
        let setup = session.live.setup_mut(list);
        if setup.target == TargetChoice::BestFit {
            setup.target = TargetChoice::Object(target);
        }
    }
}

fn gather(rows: &[RowTrace], evaluation: &Evaluation, doc: &Doc, lines: &mut Vec<InputLine>) {
    for row in rows {
        if lines.len() == MOST_INPUTS {
            return;
        }
        let read =
            row.inputs.iter().filter_map(|input| line_for(input, evaluation, &doc.catalog()));
        for line in read.chain(row.facts.iter().filter_map(|fact| remedy_for(fact, &doc.project())))
        {
            if !lines.contains(&line) && lines.len() < MOST_INPUTS {
                lines.push(line);
            }
        }
        gather(&row.rows, evaluation, doc, lines);
    }
}

fn remedy_for(fact: &Fact, project: &Project) -> Option<InputLine> {
    match fact {
        Fact::Missing(Missing::Target) => Some(InputLine::AddTarget),
        Fact::Missing(Missing::Named(name)) if project.variable(name).is_none() => {
            Some(InputLine::AddObject(name.clone()))
        }
        _ => None,
    }
}

fn line_for(input: &Input, evaluation: &Evaluation, catalog: &Catalog) -> Option<InputLine> {
    let Input::Property { object, property, keys } = input else {
        return match input {
            Input::Variable(name) => Some(InputLine::Variable(name.clone())),
            Input::ObjectVariable { object, name } => {
                let object = evaluation.preview.object_name(*object)?.to_owned();
                Some(InputLine::ObjectVariable { object, name: name.clone() })
            }
            _ => (*input == Input::Draw).then_some(InputLine::Roll),
        };
    };
    let preview = &evaluation.preview;
    let (member, object) =
        (catalog.member(&property.path)?, preview.object_name(*object)?.to_owned());
    if member.scope == Scope::Attached
        && !preview.scene().objects.get(&object)?.components.contains_key(&member.component)
    {
        return Some(InputLine::AddComponent { object, component: member.component.clone() });
    }
    let key = match (&member.storage, keys.first()) {
        (Storage::Column(_) | Storage::HasEntry(_), Some(key)) => key_text(key, preview)?,
        (Storage::Property | Storage::Inverse(_), _) => String::new(),
        _ => (member.component == TRANSFORM).then(String::new)?,
    };
    Some(InputLine::Member { object, path: property.path.clone(), key })
}

fn key_text(key: &Value, preview: &Preview) -> Option<String> {
    match key {
        Value::Text(text) => Some(text.clone()),
        Value::Name(name) => {
            preview.name_text(*name).filter(|it| !it.is_empty()).map(str::to_owned)
        }
        _ => Some(preview.value_text(key)),
    }
}

/// The tables and keys of a mock's component whose values the rows tried to read.
fn entries_read(
    rows: &[RowTrace],
    preview: &Preview,
    catalog: &Catalog,
    mock: Mock,
    component: &str,
) -> Vec<(String, String)> {
    let entry = |input: &Input| {
        let Input::Property { object, property, keys } = input else { return None };
        let member = catalog.member(&property.path).filter(|it| it.component == component)?;
        let Storage::Column(table) = &member.storage else { return None };
        let key = keys.first().filter(|_| preview.object_name(*object) == Some(mock.name))?;
        Some((table.clone(), key_text(key, preview)?))
    };
    let of_row = |row: &RowTrace| {
        let mut entries = entries_read(&row.rows, preview, catalog, mock, component);
        entries.extend(row.inputs.iter().filter_map(entry));
        entries
    };
    rows.iter().flat_map(of_row).collect()
}

fn show_line(ui: &mut Ui, session: &mut Session, evaluation: &Evaluation, line: &InputLine) {
    let catalog = session.doc.catalog();
    let mock = |name| {
        Some(Mock {
            home: Home::Scene,
            name,
            object: evaluation.preview.scene().objects.get(name)?,
        })
    };
    match line {
        InputLine::Variable(name) => variable(ui, &mut session.control(), name, "Live"),
        InputLine::ObjectVariable { object, name } => {
            object_variable(ui, &mut session.control(), object, name, "Live")
        }
        InputLine::Roll if ui.add(Button::filled("Roll again").icon(icons::ROLL)).clicked() => {
            request(ui, Command::RollAgain)
        }
        InputLine::AddTarget if add_button(ui, "Add a mock target") => {
            add_target(session, &evaluation.list)
        }
        InputLine::AddObject(name) if add_button(ui, &format!("Add {name} to the scene")) => {
            drop(session.doc.add_named_mock(name))
        }
        InputLine::AddComponent { object, component } => {
            if add_button(ui, &format!("Add {} to {object}", catalog.component_label(component)))
                && let Some((mock, declared)) =
                    mock(object).zip(catalog.components().get(component))
            {
                mock.add_component(&mut session.control(), component, declared);
                for (table, key) in entries_read(
                    &evaluation.trace.rows,
                    &evaluation.preview,
                    &catalog,
                    mock,
                    component,
                ) {
                    mock.set_entry(&mut session.control(), component, &table, &key, true);
                }
            }
        }
        InputLine::Member { object, path, key } => {
            if let Some((mock, member)) = mock(object).zip(catalog.member(path)) {
                let is_target = evaluation.target.as_ref() == Some(object);
                member_line(ui, &mut session.control(), mock, member, key, is_target);
            }
        }
        _ => {}
    }
}

fn add_button(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::filled(label).icon(icons::ADD)).clicked()
}

/// Adds a mock that suits the list's owner, or else a bare one to be named.
fn add_target(session: &mut Session, list: &ListRef) {
    let (project, catalog) = (session.doc.project(), session.doc.catalog());
    let owner = project.list(list).and_then(|list| catalog.owners().get(&list.owner));
    let (name, components) =
        owner.map_or(("Target", &[][..]), |owner| (&owner.mock, &owner.components));
    let Some(name) = session.doc.add_mock(name, components) else { return };
    match list.name() {
        Some(list) => session.live.setup_mut(list).target = TargetChoice::Object(name.clone()),
        None => actions::give(&mut session.doc, &name, &list.asset()),
    }
    session.open(Subject::new(Referent::Object, name));
    session.view.start_renaming();
}

/// `whose` starts its accessible name.
pub(super) fn variable(ui: &mut Ui, control: &mut RunControl, name: &str, whose: &str) {
    let Some(variable) = control.run().variable(name) else { return };
    let (accessible, field) = (format!("{whose} {name}"), variable_field(&variable));
    let editor =
        |ui: &mut Ui| constant_editor(ui, control.doc, &accessible, &variable.value, &field);
    if let Some(value) = property(ui, name, "A project variable", editor) {
        control.set_variable(name, &value);
    }
}

/// [`variable`] for one of which each object has its own.
pub(super) fn object_variable(
    ui: &mut Ui,
    control: &mut RunControl,
    object: &str,
    name: &str,
    whose: &str,
) {
    let scene = control.run().scene().unwrap_or_default();
    let Some(variable) =
        scene.objects.get(object).and_then(|it| control.run().variable_of(object, it, name))
    else {
        return;
    };
    let (accessible, field) = (format!("{whose} {name} of {object}"), variable_field(&variable));
    let editor =
        |ui: &mut Ui| constant_editor(ui, control.doc, &accessible, &variable.value, &field);
    if let Some(value) = property(ui, &format!("{object}'s {name}"), "An object variable", editor) {
        control.set_variable_for(object, name, &value);
    }
}

fn member_line(
    ui: &mut Ui,
    control: &mut RunControl,
    mock: Mock,
    member: &Member,
    key: &str,
    is_target: bool,
) {
    let label = member.field.label_for(&member.name);
    let what = match &member.storage {
        Storage::HasEntry(_) => format!("Has {key}"),
        Storage::Column(_) if member.name == "value" || member.component == LOCAL_VARIABLES => {
            key.to_owned()
        }
        Storage::Column(_) => format!("{key} {}", label.to_lowercase()),
        _ => label,
    };
    let shown =
        if is_target { what.clone() } else { format!("{} {}", mock.name, what.to_lowercase()) };
    let labels = Labels { shown: &shown, accessible: &format!("Live {what} of {}", mock.name) };
    match &member.storage {
        Storage::HasEntry(table) => {
            let present = mock.has_entry(&member.component, table, key);
            let switched = property(ui, &shown, "", |ui| checkbox(ui, labels.accessible, present));
            if let Some(present) = switched {
                mock.set_entry(control, &member.component, table, key, present);
            }
        }
        Storage::Column(table) if !mock.has_entry(&member.component, table, key) => {
            if add_button(ui, &format!("Add {key} to {}", mock.name)) {
                mock.set_entry(control, &member.component, table, key, true);
            }
        }
        Storage::Inverse(path) => add_referrer(ui, control, mock, path),
        Storage::Query => mock.transform_field(ui, control, &member.name, labels),
        _ => mock.member_field(ui, control, member, key, labels),
    }
}

/// Offers a new mock whose property at `path` points at this one, such as an item that it uses.
fn add_referrer(ui: &mut Ui, control: &mut RunControl, mock: Mock, path: &str) {
    let catalog = control.doc.catalog();
    let Some(pointer) = catalog.member(path) else { return };
    let (label, role) =
        (catalog.component_label(&pointer.component), pointer.field.label_for(&pointer.name));
    if add_button(ui, &format!("New {label} with {} as its {}", mock.name, role.to_lowercase()))
        && let Some(name) = control.doc.add_mock(label, std::slice::from_ref(&pointer.component))
    {
        Mock { name: &name, ..mock }.set_component(
            control,
            "Add object",
            &pointer.component,
            |component| {
                component.values.insert(pointer.name.clone(), mock.name.into());
            },
        );
        request(ui, Request::Open(Subject::new(Referent::Object, name)));
    }
}
