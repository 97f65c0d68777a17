//! Every built-in kind and component, through the editor's own menus.

use egui::{Key, vec2};
use gatewright::editor::Preferences;
use gatewright_catalog::pack::{Answer, Scope};
use gatewright_catalog::{Catalog, Field, RowKind, Source, Type};

use crate::driver::{CMD, Driver};

/// What to search for in a field that a new row leaves blank, if it has to be filled in.
fn filling(field: &Field) -> Option<&'static str> {
    match field.value_type.item() {
        _ if field.source == Source::Property => Some("stats value"),
        _ if !field.is_required() || !field.default_value().is_empty() => None,
        Type::ConditionList => Some("Can attack"),
        Type::Object => Some("Player"),
        Type::State => Some("Idle"),
        Type::Trigger => Some("Trigger"),
        _ => Some("Sample"),
    }
}

fn add_and_fill(editor: &mut Driver, condition: &RowKind) {
    editor.add_row(&condition.menu.replace('/', " "));
    let row = editor.project().lists["Trial"].rows[0].clone();
    assert_eq!(row.kind, condition.id, "{}", condition.menu);
    for (name, field) in row.fields(&condition.checks()[0]) {
        let control = format!("{} of row 1", field.label_for(name));
        let control = if matches!(field.value_type, Type::List(_)) {
            format!("Add to {control}")
        } else {
            control
        };
        if field.source == Source::Formula {
            editor.fill(&control, "1 < 2");
        } else if let Some(search) = filling(field) {
            editor.pick(&control, search);
        }
    }
}

fn every_kind_of(packs: &[&str]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut editor = Driver::start_with(Preferences::default(), vec2(1280.0, 1000.0));
    editor.click("Example Can attack").command("New machine").enter("Sample");
    editor.command("New sequence").enter("Sample").command("New list").enter("Trial");
    for condition in Catalog::builtin().conditions().filter(|it| packs.contains(&it.pack.as_str()))
    {
        add_and_fill(&mut editor, condition);
        let results =
            if condition.answer == Answer::Group { &["skipped"][..] } else { &["true", "false"] };
        assert!(
            results.iter().any(|it| editor.shows(&format!("Row 1 is {it}"))),
            "{}: {:#?}",
            condition.id,
            editor.names()
        );
        editor
            .choosing(&folder.path().join("trial.ron"), |it| it.press(CMD, Key::E))
            .sees("Exported");
        editor.key(Key::Delete);
    }
}

#[test]
fn every_core_kind_is_added_previewed_and_exported() {
    every_kind_of(&["core"]);
}

#[test]
fn every_kind_of_the_other_packs_is_added_previewed_and_exported() {
    let others: Vec<_> =
        Catalog::builtin().packs().iter().map(String::as_str).filter(|it| *it != "core").collect();
    every_kind_of(&others);
}

#[test]
fn every_component_is_added_to_a_mock() {
    let mut editor = Driver::example("Can attack");
    editor.click("The object Player");
    for (name, component) in
        Catalog::builtin().components().iter().filter(|(_, it)| it.scope == Scope::Attached)
    {
        let label = component.label_for(name);
        editor.pick("Add a component", label).sees("No problems");
        assert!(
            editor.project().scenes[0].objects["Player"].components.contains_key(name),
            "{name}"
        );
        editor.click(&format!("Remove {label}"));
    }
}
