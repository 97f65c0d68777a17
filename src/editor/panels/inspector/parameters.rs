//! The parameters of a named list or a machine.

use egui::Ui;
use gatewright_catalog::Type;
use gatewright_model::{Asset, EditError, Project, Subject, Variable};

use super::variable_fields;
use crate::editor::icons;
use crate::editor::requests::{Request, request};
use crate::editor::session::Doc;
use crate::editor::theme::ROW_HEIGHT;
use crate::editor::values::name_field;
use crate::editor::widgets::{
    IconButton, card, follow_up, heading, hint, leaving_room, property, stable,
};

pub(super) fn show(ui: &mut Ui, doc: &mut Doc, asset: &Asset) {
    let project = doc.project();
    let Some((parameters, referent)) = project.parameters_of(asset).zip(asset.parameter_referent())
    else {
        return;
    };
    let add = heading(ui, "Parameters").right(ROW_HEIGHT);
    if IconButton::new(icons::ADD, "Add parameter").at(ui, add).clicked() {
        let added = doc.edit("Add parameter", |project, _| {
            Ok(project
                .parameters_mut(asset)
                .ok_or(EditError::Gone)?
                .add("Parameter", Variable::blank(Type::Float)))
        });
        if let Some(parameter) = added {
            follow_up(ui.ctx(), &format!("Name of parameter {parameter}"));
        }
    }
    if parameters.is_empty() {
        let user = if matches!(asset, Asset::List(_)) {
            "row using this list"
        } else {
            "state or object using this machine"
        };
        hint(ui, &format!("A parameter is a value that each {user} can set for itself."));
    }
    for (index, (name, declared)) in parameters.iter().enumerate() {
        let subject = Subject::new(referent.clone(), name);
        stable(ui, index, |ui| card(ui, |ui| fields(ui, doc, asset, &subject, declared)));
    }
}

fn fields(ui: &mut Ui, doc: &mut Doc, asset: &Asset, subject: &Subject, declared: &Variable) {
    let (name, owner) = (&subject.name, format!("parameter {}", subject.name));
    property(ui, "Name", "", |ui| {
        leaving_room(ui, ROW_HEIGHT, |ui| {
            name_field(ui, doc, &format!("Name of {owner}"), subject, false)
        });
        if ui.add(IconButton::new(icons::DELETE, &format!("Delete {owner}"))).clicked() {
            request(ui, Request::Delete(subject.clone()));
        }
    });
    let default =
        variable_fields(ui, doc, &owner, "Default", declared, |it| parameter_mut(it, asset, name));
    if let Some(value) = default {
        let changed = Variable::holding(declared.value_type.clone(), &value);
        doc.set("Set value", |it| parameter_mut(it, asset, name), |it| *it = changed);
    }
}

fn parameter_mut<'a>(
    project: &'a mut Project,
    asset: &Asset,
    name: &str,
) -> Result<&'a mut Variable, EditError> {
    project.parameters_mut(asset).and_then(|it| it.get_mut(name)).ok_or(EditError::Gone)
}
