//! The projects in `logic/`, whose scenarios hold the manual's rules. They have to pass as written,
//! saved, exported, and with everything renamed before or during the run.

use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_model::{Project, Referent, Sort, Subject};
use gatewright_runtime::Export;
use gatewright_sim::{EventKind, Play, run_scenario, start_scenario};

use crate::game::{Game, only};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play/logic");

pub fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}.ron")).expect("the project")
}

pub fn game(name: &str) -> Game {
    Game::of_text(&text(name)).without_errors()
}

fn games() -> impl Iterator<Item = Game> {
    ["object-variables", "formulas", "regions", "uses", "choosing", "quests", "five-signals"]
        .into_iter()
        .map(game)
}

fn failures(Game { project, catalog, .. }: &Game, export: &Export) -> Vec<String> {
    let of_scenario = |name: &String| {
        let report = run_scenario(export, project, catalog, name).expect("it plays");
        assert!(report.checked > 0, "{name}");
        Vec::from_iter(report.failures.iter().map(|it| format!("{name}: {it}")))
    };
    project.scenarios.keys().flat_map(of_scenario).collect()
}

/// Gives all that logic can name a name which a formula has to quote.
pub fn rename_all(project: &mut Project, catalog: &Catalog) {
    let mut subjects = Vec::new();
    let mut add = |referent: Referent, names: Vec<&String>| {
        subjects.extend(names.into_iter().map(|it| Subject::new(referent.clone(), it)));
    };
    for (name, machine) in &project.machines {
        add(Referent::MachineParameter(name.clone()), machine.parameters.keys().collect());
        let mut paths = Vec::from_iter(machine.paths());
        paths.sort_by_key(|it| std::cmp::Reverse(it.len()));
        add(Referent::State(name.clone()), paths.iter().collect());
    }
    for (name, sequence) in &project.sequences {
        add(Referent::Trigger(name.clone()), sequence.triggers.keys().collect());
    }
    for (name, list) in &project.lists {
        add(Referent::Parameter(name.clone()), list.parameters.keys().collect());
    }
    add(Referent::Runnable(Sort::Machine), project.machines.keys().collect());
    add(Referent::Runnable(Sort::Sequence), project.sequences.keys().collect());
    add(Referent::Variable, project.all_variables().map(|(name, _)| name).collect());
    add(
        Referent::Name("Tag".into()),
        project.names.get("Tag").into_iter().flat_map(|it| it.keys()).collect(),
    );
    subjects
        .extend(project.object_names().into_iter().map(|it| Subject::new(Referent::Object, it)));
    for subject in subjects {
        project.rename(&subject, &format!("{}'s `2", subject.name), catalog).expect("a free name");
    }
}

#[test]
fn the_scenarios_pass_on_the_export() {
    let of_export = |game: Game| {
        assert_eq!(game.codes(), [""; 0]);
        let text = game.compiled.export_text().expect("it exports");
        failures(&game, &Export::from_ron(&text).expect("it loads"))
    };
    assert_eq!(games().flat_map(of_export).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_saved_project_opens_as_it_was_and_saves_the_same() {
    for Game { project, catalog, compiled, .. } in games() {
        let saved = project.to_ron(&catalog);
        let again = Game::of_text(&saved);
        assert_eq!(again.project.to_ron(&catalog), saved);
        assert_eq!(again.compiled.export_text(), compiled.export_text());
    }
}

#[test]
fn the_scenarios_pass_with_everything_renamed() {
    let renamed = |Game { mut project, catalog, .. }: Game| {
        rename_all(Arc::make_mut(&mut project), &catalog);
        let game = Game::of_text(&project.to_ron(&catalog)).without_errors();
        failures(&game, &game.compiled.play_export())
    };
    assert_eq!(games().flat_map(renamed).collect::<Vec<_>>(), [""; 0]);
}

fn step(play: &mut Play, scenario: &str, tick: u32) -> Vec<EventKind> {
    let project = play.played_project().clone();
    let steps = project.scenarios[scenario].steps.iter();
    let inputs =
        steps.filter(|(at, it)| *at == tick && !it.is_expectation()).map(|(_, it)| it.clone());
    play.step(&inputs.collect::<Vec<_>>()).iter().map(|it| it.event).collect()
}

#[test]
fn renaming_everything_during_a_run_changes_nothing_that_happens() {
    for mut game in games() {
        let (project, export) = (game.project.clone(), game.compiled.play_export());
        game.edit(rename_all);
        for (name, scenario) in &project.scenarios {
            let (_, mut plain) = start_scenario(&export, &project, &game.catalog, name).unwrap();
            (0..3).for_each(|tick| drop(step(&mut plain, name, tick)));
            let mut edited = plain.clone();
            edited.swap(&game.compiled.play_export(), &game.project, &game.catalog).unwrap();
            for tick in 3..=scenario.ticks {
                assert_eq!(
                    step(&mut edited, name, tick),
                    step(&mut plain, name, tick),
                    "{name}, tick {tick}"
                );
            }
            let numbers = |play: &Play| {
                let variables = play.played_project().object_variables.keys();
                let own = |name| {
                    play.scene()
                        .objects
                        .keys()
                        .map(move |it| play.variable_of(it, name)?.as_number())
                };
                variables.map(String::as_str).flat_map(own).collect::<Vec<_>>()
            };
            assert_eq!(numbers(&edited), numbers(&plain), "{name}");
        }
    }
}

#[test]
fn a_random_pick_comes_to_each_candidate_and_to_no_other() {
    let mut game = game("choosing");
    let mut foe = |tick| {
        game.at(tick, r#"Signal("Random")"#).play.variable_of("Hero", "Foe").unwrap().to_string()
    };
    let picked: std::collections::BTreeSet<_> = (1..40).map(&mut foe).collect();
    assert_eq!(Vec::from_iter(picked), ["Imp", "Wolf"]);
}

#[test]
fn regions_are_entered_in_order_and_left_in_reverse() {
    let mut game = game("regions");
    let paths = ["Alive", "Alive/Legs", "Alive/Legs/Stand", "Alive/Arms", "Alive/Arms/Rest"];
    assert_eq!(
        game.at(1, r#"Signal("Bang")"#).seen(EventKind::Enter)[..5],
        paths.map(|it| format!("0 {it}"))
    );
    assert!(game.seen(EventKind::Exit)[..5].iter().rev().eq(&paths.map(|it| format!("1 {it}"))));
}

#[test]
fn wandering_goes_to_ever_new_points_within_the_radius() {
    let wander = r#"repeat: Forever, actions: [(kind: "wander", with: {"around": "Post", "radius": (formula: "random(1, 2)"), "speed": 99, "pause": 0.3})]"#;
    let (mut game, mut stops) = (Game::of_machine(&only(wander)), Vec::new());
    (2..60).for_each(|tick| stops.push(game.until(tick).position("Hero")));
    assert!(
        stops.iter().all(|it| it.y == 0.0 && it.distance(game.position("Post")) <= 2.0),
        "{stops:?}"
    );
    stops.dedup();
    assert!(stops.len() > 12, "{stops:?}");
}

#[test]
fn a_project_that_declares_its_local_variables_plays_as_before() {
    let counting = r#"repeat: Times(3), actions: [
        (kind: "add_property", with: {"property": (property: "LocalVariables.int", keys: ["Steps"]), "amount": 2}),
        (kind: "log", with: {"text": "Far"}, when: (rows: [(kind: "int", with: {"a": (property: "LocalVariables.int", keys: ["Steps"]), "b": 14})])),
    ]"#;
    for declaration in ["", r#"object_variables: {"Steps": 0},"#] {
        let mut game = Game::of_text(&format!(
            r#"Project(version: 1, {declaration} machines: {{"M": ({})}}, scenes: {{"Yard": (objects: {{
                "Hero": (machines: ["M"], components: {{"LocalVariables": (tables: {{"ints": {{"Steps": {{"int": 10}}}}}})}}),
            }})}})"#,
            only(counting)
        ));
        assert_eq!(
            (game.until(9).seen(EventKind::Log), game.codes()),
            (vec!["2 Far".to_owned()], vec![])
        );
    }
}
