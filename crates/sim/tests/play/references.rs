//! What the steps of a scenario refer to follows renames.

use gatewright_model::{Asset, Project, Referent, Sort, Subject};

use crate::game::{Game, Parts};

const MAIN: &str =
    r#"initial: "Fight", states: {"Fight": (initial: "Aim", states: {"Aim": ()}), "Rest": ()}"#;

const SCENARIO: &str = r#"scene: "Yard", steps: [
    (0, Set("Posts", ["Other", "Wolf 2"])),
    (0, Turn("Other", 90.0)),
    (0, SetProperty("Hero", "LocalVariables.object", ["Prey"], "Other")),
    (0, Send(name: "Howl", to: "Other", from: "Wolf 1", payload: 2.5)),
    (0, Send(name: "Howl")),
    (0, Remove("Wolf 12")),
    (0, ExpectNotState("Hero", "Main", "Fight/Aim")),
    (0, ExpectList("Near", "Other", true)),
    (0, ExpectEvent("Hero", Enter, "Fight/Aim")),
    (0, ExpectNoEvent("", Transition, "Fight/Aim -> Fight")),
    (0, ExpectNoEvent("Hero", Transition, "Any State -> Fight/Aim")),
    (0, ExpectCount("Other", Spawn, "Wolf 1", 0)),
    (0, ExpectCount("", Signal, "Howl", 0)),
    (0, ExpectEventBy(0, "Hero", Enter, "Fight")),
    (0, ExpectOrder([("Other", Signal, "Howl"), ("Hero", Exit, "Fight")])),
    (0, ExpectAlways(0, "Near", "Other")),
    (0, ExpectNever(0, "Near", "Wolf 1")),
    (0, ExpectVariableNear("Speed", 1.5, 0.25)),
    (0, ExpectPropertyNear("Other", "Transform.position", [], (0.0, 0.0, 3.0), 0.5)),
]"#;

fn game() -> Game {
    Parts { main: MAIN, scenario: SCENARIO, ..Parts::default() }.game().without_errors()
}

#[test]
fn a_rename_changes_every_mention_and_each_is_a_usage() {
    let renames: [(_, _, &[usize]); 9] = [
        (Referent::Object, "Other", &[0, 1, 2, 3, 7, 11, 14, 15, 18]),
        (Referent::Template, "Wolf", &[0, 3, 5, 11, 16]),
        (Referent::Variable, "Posts", &[0]),
        (Referent::List, "Near", &[7, 15, 16]),
        (Referent::Variable, "Speed", &[17]),
        (Referent::Runnable(Sort::Machine), "Main", &[6]),
        (Referent::State("Main".into()), "Fight", &[6, 8, 9, 10, 13, 14]),
        (Referent::Signal, "Howl", &[3, 4, 12, 14]),
        (Referent::Scene, "Yard", &[]),
    ];
    let Game { project, catalog, .. } = game();
    for (referent, old, steps) in renames {
        let subject = Subject::new(referent, old);
        let usages = project.usages(&subject, &catalog);
        let own = usages.iter().filter(|place| place.asset == Asset::Scenario("Trial".into()));
        let found: Vec<usize> = own.filter_map(|it| it.key_after("steps")?.parse().ok()).collect();
        assert_eq!(found, steps, "{old}");

        let mut renamed = Project::clone(&project);
        renamed.rename(&subject, "New", &catalog).unwrap();
        // Some steps have "Near" in their own names.
        let expected = project.to_ron(&catalog).replace(&format!("\"{old}"), "\"New");
        assert_eq!(renamed.to_ron(&catalog), expected.replace(&format!("> {old}"), "> New"));
    }
}

#[test]
fn steps_follow_a_state_to_another_parent() {
    let mut game = game();
    game.edit(|project, catalog| {
        drop(project.move_state("Main", "Fight/Aim", "Rest", catalog).unwrap())
    });
    let text = game.project.to_ron(&game.catalog);
    assert_eq!((text.matches("Rest/Aim").count(), text.matches("Fight/Aim").count()), (4, 0));
}

#[test]
fn steps_are_saved_as_they_were_written() {
    let Game { project, catalog, .. } = game();
    let text = project.to_ron(&catalog);
    for line in SCENARIO.lines().map(str::trim).filter(|line| line.starts_with("(0, ")) {
        assert!(text.contains(line), "{line} is not in {text}");
    }
}

#[test]
fn a_step_with_a_number_that_is_not_finite_or_a_misspelt_field_is_refused() {
    let refusal = |step| {
        let text =
            format!(r#"Project(version: 1, scenarios: {{"Trial": (steps: [(0, {step})])}})"#);
        Project::from_ron(&text).unwrap_err().to_string()
    };
    assert!(refusal(r#"Turn("Hero", NaN)"#).contains("finite"));
    assert!(refusal(r#"ExpectVariableNear("Speed", 1.0, NaN)"#).contains("finite"));
    assert!(refusal(r#"Send(name: "Go", form: "Hero")"#).contains("form"));
}
