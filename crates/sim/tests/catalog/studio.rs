//! A project's own kinds in the preview.

use std::sync::Arc;

use gatewright_model::Project;

use crate::setting::Setting;
use crate::trial::Trial;

const PROJECT: &str = r#"Project(
    version: 1,
    own: (
        components: {"Body": (properties: {"velocity": (type: Vector)})},
        conditions: {
            "speed": (menu: "Custom/Speed", fields: {"limit": (type: Float)}, test: "length(Body.velocity) > limit"),
            "half": (menu: "Custom/Half", test: "length(Body.velocity) / 2 > 1"),
            "named": (menu: "Custom/Named", test: "label('speed', length(Body.velocity)) > 1"),
            "awake": (menu: "Custom/Awake", test: "otherwise(Object.active, false)"),
            "hears": (menu: "Custom/Hears", fields: {"range": (type: Float)}, answer: Game(mock: true)),
        },
    ),
    lists: {"Trial": (rows: [ROW])},
    scenes: {"Here": (objects: {"Target": (components: {COMPONENTS})})},
)"#;

fn result(row: &str, components: &str) -> bool {
    tried(row, components, |trial| trial.result())
}

fn explanation(kind: &str, components: &str) -> String {
    tried(&format!("(kind: \"project/{kind}\")"), components, |trial| trial.explanation())
}

fn tried<T>(row: &str, components: &str, ask: impl Fn(Trial) -> T) -> T {
    let text = PROJECT.replace("ROW", row).replace("COMPONENTS", components);
    let project = Project::from_ron(&text).expect("the project opens");
    let catalog = Arc::new(project.catalog());
    ask(Trial::of_project(project, &catalog, &Setting::of("")))
}

#[test]
fn an_own_kind_reads_an_own_component() {
    let row = r#"(kind: "project/speed", with: {"limit": 4.9})"#;
    assert!(result(row, r#""Body": (values: {"velocity": (3, 0, 4)})"#));
    assert!(!result(row, r#""Body": (values: {"velocity": (3, 0, 3)})"#));
    assert!(!result(row, ""));
}

#[test]
fn a_kind_that_the_game_answers_gives_its_mock_answer_until_a_mock_says_otherwise() {
    let row = r#"(kind: "project/hears", with: {"range": 3})"#;
    assert!(result(row, ""));
    assert!(!result(row, r#""project/hears": (values: {"answer": false})"#));
}

#[test]
fn own_kinds_explain_themselves() {
    let moving = r#""Body": (values: {"velocity": (3, 0, 4)})"#;
    assert_eq!(explanation("named", moving), "speed 5 > 1");
    assert_eq!(explanation("named", ""), "Body is missing on Target");
    assert_eq!(explanation("half", moving), "(length / 2) 2.5 > 1");
    assert_eq!(explanation("awake", ""), "active is true");
    assert_eq!(explanation("hears", ""), "the game answers true");
    let deaf = r#""project/hears": (values: {"answer": false})"#;
    assert_eq!(explanation("hears", deaf), "the game answers false");
}
