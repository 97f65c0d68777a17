//! What a row or a watcher looks at in place of the Dynamic Target.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Type};
use gatewright_compiler::target_name;
use gatewright_model::{ListRef, Operand, Role, RowId, Target};

use super::OperandEditor;
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{blank_dropdown, dropdown};

pub fn target_picker(ui: &mut Ui, doc: &mut Doc, name: &str, current: &Target) -> Option<Target> {
    let button = match current {
        Target::Local(object) if object.is_empty() => blank_dropdown(ui, name, "Pick an object"),
        Target::Dynamic => dropdown(ui, name, "The object that runs it", Some(colors(ui).weak)),
        _ => dropdown(ui, name, &target_name(current), None),
    };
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
        objects
            .chain(variables)
            .chain(roles)
            .map(choice)
            .chain(values)
            .collect::<Menu<_>>()
            .adding("an object", Err)
    };
    picker::popup(&button, menu)?
        .map_or_else(|new| doc.add_mock(&new, &[]).map(Target::Local), Some)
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
    Some(
        match (OperandEditor { list, row, label: "Target", name, field }).show(ui, doc, operand)? {
            Operand::Constant(Literal::Text(object)) => Target::Local(object),
            Operand::Role(Role::Owner) => Target::Owner,
            Operand::Role(Role::Sender) => Target::Sender,
            other => Target::Value(other),
        },
    )
}
