//! What a row or a watcher looks at in place of the Dynamic Target.

use egui::{Response, Ui};
use gatewright_catalog::{Field, Literal, Type};
use gatewright_compiler::target_name;
use gatewright_model::{ListRef, Operand, Role, RowId, Target};

use super::OperandEditor;
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{blank_dropdown, capitalised, dropdown};

const DYNAMIC: (Target, &str, &str) = (Target::Dynamic, "Dynamic", "Handed to the list");

pub fn target_picker(ui: &mut Ui, doc: &mut Doc, name: &str, current: &Target) -> Option<Target> {
    let button = match current {
        Target::Local(object) if object.is_empty() => blank_dropdown(ui, name, "Pick an object"),
        Target::Dynamic => dropdown(ui, name, "The object that runs it", Some(colors(ui).weak)),
        _ => dropdown(ui, name, &target_name(current), None),
    };
    target_menu(&button, doc, current, &[])
}

/// The menu of a row's target, under any button.
pub fn row_target_menu(button: &Response, doc: &mut Doc, current: &Target) -> Option<Target> {
    target_menu(button, doc, current, &[DYNAMIC])
}

/// The menu of a field for one object. It has all that a target can be.
pub(super) fn object_menu(
    button: &Response,
    doc: &mut Doc,
    current: &Operand,
    field: &Field,
) -> Option<Operand> {
    let current = match current {
        Operand::Variable(name) => Target::Variable(name.clone()),
        Operand::Role(Role::DynamicTarget) => Target::Dynamic,
        other => as_target(other.clone()),
    };
    let blank = capitalised(&field.empty);
    let more = [DYNAMIC, (Target::Local(String::new()), &blank, "")];
    let more = if blank.is_empty() { &more[..1] } else { &more };
    Some(match target_menu(button, doc, &current, more)? {
        Target::Dynamic => Operand::Role(Role::DynamicTarget),
        Target::Owner => Operand::Role(Role::Owner),
        Target::Sender => Operand::Role(Role::Sender),
        Target::Local(object) => Literal::Text(object).into(),
        Target::Variable(name) => Operand::Variable(name),
        Target::Value(operand) => operand,
    })
}

/// `more` are further choices, each with its label and detail.
fn target_menu(
    button: &Response,
    doc: &mut Doc,
    current: &Target,
    more: &[(Target, &str, &str)],
) -> Option<Target> {
    let project = doc.project();
    let menu = || {
        let objects =
            project.object_names().into_iter().map(|name| (Target::Local(name.to_owned()), ""));
        let variables = project.all_variables().filter(|(_, it)| it.value_type == Type::Object);
        let variables = variables.map(|(name, _)| (Target::Variable(name.clone()), "Variable"));
        let roles = [(Target::Owner, "Runs the list"), (Target::Sender, "Sent the signal")];
        let choice = |(target, detail): (Target, &str)| {
            let (label, is_current) = (target_name(&target), target == *current);
            Choice {
                detail: detail.to_owned(),
                ..Choice::new(Ok(target), label).current(is_current)
            }
        };
        let values = [
            (Operand::Property(Box::default()), "A property of an object", icons::PROPERTY),
            (Operand::Formula(String::new()), "A formula", icons::KIND),
        ];
        let values = values.map(|(value, label, icon)| Choice {
            icon,
            ..Choice::new(Ok(Target::Value(value)), label)
        });
        let more = more.iter().map(|(target, label, detail)| Choice {
            label: (*label).to_owned(),
            ..choice((target.clone(), detail))
        });
        objects
            .chain(variables)
            .chain(roles)
            .map(choice)
            .chain(more)
            .chain(values)
            .collect::<Menu<_>>()
            .adding("an object", Err)
    };
    picker::popup(button, menu)?.map_or_else(|new| doc.add_mock(&new, &[]).map(Target::Local), Some)
}

/// The field of a target that takes more than a pick from the menu.
pub fn target_details(
    ui: &mut Ui,
    doc: &mut Doc,
    (list, row): (&ListRef, Option<RowId>),
    name: &str,
    current: &Target,
) -> Option<Target> {
    let Target::Value(operand) = current else { return None };
    let field = &Field::of_type(Type::Object);
    OperandEditor { list, row, label: "Target", name, field }.show(ui, doc, operand).map(as_target)
}

/// The target that the value of a field for one object stands for.
pub fn as_target(operand: Operand) -> Target {
    match operand {
        Operand::Constant(Literal::Text(object)) => Target::Local(object),
        Operand::Role(Role::Owner) => Target::Owner,
        Operand::Role(Role::Sender) => Target::Sender,
        other => Target::Value(other),
    }
}
