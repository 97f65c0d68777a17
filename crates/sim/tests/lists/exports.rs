//! The text that games load.

use gatewright_runtime::Export;
use gatewright_sim::Question;

use crate::trial::{FALSE, HURT, Trial, on};

fn busy_project() -> Trial {
    Trial::of_lists(&format!(
        r#""Main": (rows: [
            ({HURT}, invert: true, debug: true, description: "Hurt \"badly\""),
            (kind: "tags", with: {{"check": "Has Any Tag", "tags": ["Boss"]}}, active: false),
            (kind: "group", join: Or, target: Local("Sword"), rows: [
                (kind: "chance", with: {{"weight": 0.5}}, key: 9),
                (kind: "list", with: {{"list": "Near", "Reach": (var: "Ammo")}}),
            ]),
        ]),
        "Near": (parameters: {{"Reach": 1.0}}, rows: [
            (kind: "distance", with: {{"to": (var: "Foe"), "compare": "Less", "distance": (param: "Reach")}}),
        ])"#
    ))
}

fn exported(trial: &Trial) -> Export {
    Export::from_ron(&trial.compiled.export_text().expect("no errors")).expect("a readable export")
}

#[test]
fn an_export_evaluates_as_its_project_does() {
    let trial = busy_project();
    let from_text = trial.preview_of(&exported(&trial), "Yard");
    for list in ["Main", "Near"] {
        for target in ["Guard", "Sword", "Player", "Crate"] {
            for seed in 0..4 {
                let question = Question { list, seed, ..on(target) };
                assert_eq!(from_text.trace(question), Some(trial.trace(question)));
            }
        }
    }
}

#[test]
fn an_export_has_the_same_bytes_each_time_and_after_a_save() {
    let trial = busy_project();
    let text = trial.compiled.export_text().unwrap();
    assert_eq!(busy_project().compiled.export_text().unwrap(), text);
    let saved = Trial::of_text(&trial.project.to_ron(&trial.catalog));
    assert_eq!(saved.compiled.export_text().unwrap(), text);
}

#[test]
fn an_export_keeps_disabled_rows_but_needs_only_what_the_others_read() {
    let export = exported(&busy_project());
    assert!(!export.lists[0].rows[1].active);
    let properties: Vec<_> = export.needs.properties.iter().map(|it| it.signature()).collect();
    assert_eq!(properties, ["Stats.value[Health]", "Transform.position"]);
    assert_eq!(export.needs.objects, ["Player", "Guard", "Sword"]);
}

#[test]
fn errors_block_the_export_and_warnings_do_not() {
    for rows in ["()", "(active: false)", r#"(kind: "group", rows: [()])"#] {
        let errors =
            Trial::of_rows(&format!("({FALSE}), {rows}")).compiled.export_text().unwrap_err();
        assert_eq!(errors.len(), 1, "{rows}");
    }
    let warned = Trial::of_rows(r#"(kind: "chance", with: {"weight": 2})"#).compiled;
    assert_eq!(warned.problems().len(), 1);
    assert!(warned.export_text().is_ok());
}

#[test]
fn sixteen_levels_of_groups_are_exported() {
    let rows =
        (0..16).fold(format!("({HURT})"), |row, _| format!(r#"(kind: "group", rows: [{row}])"#));
    let trial = Trial::of_rows(&rows);
    let preview = trial.preview_of(&exported(&trial), "Yard");
    assert_eq!(["Guard", "Player"].map(|it| preview.evaluate(on(it))), [Some(true), Some(false)]);
}
