//! The first pick for a field that takes objects: one of them, or a variable that holds a set.

use egui::Ui;
use gatewright_catalog::{Field, Literal, Source, Type};
use gatewright_model::{Operand, PropertyRead, Variable};

use super::references::other_types;
use crate::editor::icons;
use crate::editor::session::Doc;
use crate::editor::theme::colors;
use crate::editor::widgets::picker::{self, Choice, Menu, Taken};
use crate::editor::widgets::{blank_dropdown, capitalised, dropdown, follow_up};

const SET: &str = "Set";

/// The property that has the objects with a tag within a radius.
pub(super) const NEARBY: &str = "Object.nearby";

enum Picked {
    Object(String),
    Set(String),
    NewObject(String),
    NewSet(String),
    Nearby,
}

pub(super) fn takes_set(field: &Field) -> bool {
    field.source == Source::Any
        && matches!(&field.value_type, Type::List(it) if **it == Type::Object)
}

pub(super) fn set_picker(ui: &mut Ui, doc: &mut Doc, name: &str, field: &Field) -> Option<Operand> {
    let accessible = format!("Add to {name}");
    let button = match field.empty.as_str() {
        "" => blank_dropdown(ui, &accessible, "Pick an object or a set"),
        meaning => dropdown(ui, &accessible, &capitalised(meaning), Some(colors(ui).weak)),
    };
    let lone = |object| Operand::Constant(Literal::List(vec![Literal::Text(object)]));
    match picker::popup(&button, || menu(doc, field))? {
        Picked::Object(name) => Some(lone(name)),
        Picked::Set(name) => Some(Operand::Variable(name)),
        Picked::Nearby => {
            let (property, keys) = (NEARBY.to_owned(), vec!["".into(), 10.0.into()]);
            follow_up(ui.ctx(), &format!("Tag of {name}"));
            Some(Operand::Property(Box::new(PropertyRead { property, keys, of: None })))
        }
        Picked::NewObject(name) => doc.add_mock(&name, &[]).map(lone),
        Picked::NewSet(name) => doc.edit("Add variable", |project, _| {
            let set = Variable::blank(field.value_type.clone());
            Ok(Operand::Variable(project.add_variable(&name, set, false)))
        }),
    }
}

fn menu(doc: &Doc, field: &Field) -> Menu<Picked> {
    let project = doc.project();
    let sets = project.all_variables().filter(|(_, it)| it.value_type == field.value_type);
    let sets = sets.map(|(name, _)| Choice {
        icon: icons::VARIABLE,
        detail: SET.to_owned(),
        ..Choice::new(Picked::Set(name.clone()), name)
    });
    let objects = project.object_names().into_iter().map(|name| Choice {
        icon: icons::OBJECT,
        ..Choice::new(Picked::Object(name.to_owned()), name)
    });
    let taken = other_types("variable", project.all_variables(), &field.value_type);
    let nearby = Choice {
        icon: icons::NAMES,
        help: "The game finds them, so nobody has to keep a set up to date.".to_owned(),
        ..Choice::new(Picked::Nearby, "Those with a tag nearby")
    };
    sets.chain(objects)
        .chain([nearby])
        .collect::<Menu<_>>()
        .adding_as(
            "an object or a set",
            &[("Mock object", Picked::NewObject), (SET, Picked::NewSet)],
        )
        .refusing(taken.into_iter().map(|it| Taken { way: Some(SET), ..it }))
}
