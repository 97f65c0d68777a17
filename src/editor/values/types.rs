use egui::Ui;
use gatewright_catalog::pack::NameSet;
use gatewright_catalog::{RowSort, Type};
use gatewright_model::OWN_PACK;

use crate::editor::session::Doc;
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{capitalised, dropdown};

/// What a type is being picked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeUse<'a> {
    /// A variable or a list parameter.
    Variable,
    /// A property of a component in the pack with this entry.
    Property(&'a str),
    /// A field of a kind of this sort, in the pack with this entry.
    Field(&'a str, RowSort),
    /// The key of a table in the pack with this entry.
    Key(&'a str),
}

impl<'a> TypeUse<'a> {
    /// The entry of the pack that declares what this use needs.
    pub fn pack(self) -> &'a str {
        match self {
            Self::Variable => OWN_PACK,
            Self::Property(entry) | Self::Field(entry, _) | Self::Key(entry) => entry,
        }
    }
}

enum Picked {
    Type(Type),
    NewSet(String),
}

pub fn type_label(value_type: &Type) -> String {
    match value_type {
        Type::List(item) if **item == Type::Object => "List of objects (a set)".to_owned(),
        Type::Variable(held) if **held == Type::Any => "Variable of any type".to_owned(),
        Type::Variable(held) => format!("Variable: {held}"),
        Type::Any => "Any type, as picked".to_owned(),
        other => capitalised(&other.to_string()),
    }
}

pub fn type_picker(
    ui: &mut Ui,
    doc: &mut Doc,
    name: &str,
    current: &Type,
    purpose: TypeUse,
) -> Option<Type> {
    let button = dropdown(ui, name, &type_label(current), None);
    match picker::popup(&button, || menu(doc, current, purpose))? {
        Picked::Type(picked) => Some(picked).filter(|picked| picked != current),
        Picked::NewSet(set) => doc.edit("Add set of names", |project, catalog| {
            if !catalog.name_sets().contains_key(&set) {
                project.pack_mut(purpose.pack())?.names.insert(set.clone(), NameSet::default());
            }
            Ok(Type::Name(set))
        }),
    }
}

fn menu(doc: &Doc, current: &Type, purpose: TypeUse) -> Menu<Picked> {
    let names: Vec<_> = doc.catalog().name_sets().keys().cloned().map(Type::Name).collect();
    let mut plain = vec![Type::Bool, Type::Int, Type::Float, Type::Text];
    let mut lists = Vec::new();
    if !matches!(purpose, TypeUse::Key(_)) {
        lists.extend(names.iter().chain(&plain).cloned().map(Type::list_of));
        plain.extend([Type::Vector, Type::Object, Type::list_of(Type::Object)]);
    }
    let mut variables = Vec::new();
    if matches!(purpose, TypeUse::Field(_, RowSort::Action)) {
        let held = [&Type::Any].into_iter().chain(&plain).chain(&names).chain(&lists);
        variables.extend(held.map(|it| Type::Variable(Box::new(it.clone()))));
        plain.extend([Type::Template, Type::Watcher, Type::Checklist, Type::Any]);
    }
    if matches!(purpose, TypeUse::Field(..)) {
        plain.extend([
            Type::Compare,
            Type::ConditionList,
            Type::Machine,
            Type::State,
            Type::Sequence,
            Type::Trigger,
        ]);
    }
    let folders = [
        ("", plain),
        ("Name from a set", names),
        ("List", lists),
        ("Variable to change", variables),
    ];
    let choices = folders.into_iter().flat_map(|(folder, types)| {
        types.into_iter().map(move |it| {
            let choice =
                Choice::new(Picked::Type(it.clone()), type_label(&it)).current(it == *current);
            Choice { folder: folder.to_owned(), help: help(&it).to_owned(), ..choice }
        })
    });
    choices.collect::<Menu<_>>().adding("a set of names", Picked::NewSet)
}

/// Explains the types that only fields have.
fn help(value_type: &Type) -> &'static str {
    match value_type {
        Type::Template => "An object template, for the step spawn.",
        Type::Watcher | Type::Checklist => "One of the project's, for steps such as call.",
        Type::Machine | Type::Sequence => {
            "One of the project's, for in_state, at_stage and sequence_is."
        }
        Type::State | Type::Trigger => {
            "A part of the machine or sequence that another field picks."
        }
        Type::Variable(_) => "A row picks a variable, which the body can read and change.",
        Type::Any => "The type of the variable or property that the row picks in another field.",
        _ => "",
    }
}
