//! Looking at a run, and at a machine while nothing plays.

use std::time::Duration;

use gatewright_catalog::pack::Gizmo;
use gatewright_model::Place;
use gatewright_model::{Asset, Sort};
use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::{Vector, Verdict};
use gatewright_sim::{EventKind, Measure, Play, Question};

use crate::game::Game;

const MAIN: &str = r#"initial: "A", states: {
    "A": (
        on_enter: [(kind: "set", with: {"variable": "Speed", "value": 2.5})],
        actions: [(kind: "wait", with: {"seconds": 5})],
        transitions: [
            (to: "B", when: (rows: [(kind: "distance", with: {"to": "Other", "distance": (var: "Speed")}, target: Self, debug: true)])),
            (to: "B", check: OnStateFinished),
            (to: "B", when: (rows: [(kind: "distance", with: {"to": "Hero", "distance": 1}, target: Sender, debug: true)])),
            (to: "B", when: (rows: [(kind: "distance", with: {"to": "Hero", "distance": 1}, target: Variable("Foe"), debug: true)])),
        ],
    ),
    "B": (),
}"#;

fn transition(index: usize) -> Site {
    Site::new("A", Part::Transition(index))
}

fn explanation(play: &Play, object: &str, index: usize) -> String {
    let trace = play.watch(object, "Main").and_then(|it| it.trace(&transition(index)));
    play.preview().explain(&trace.expect("a list").rows[0])
}

/// The centre and radius of the circle that a transition draws.
fn circle(game: &Game, index: usize) -> Option<(Vector, f32)> {
    let lists = game.project.machines["Main"].state("A")?.lists("A");
    let (inner, list) = lists.into_iter().find(|(it, _)| it.site() == Some(transition(index)))?;
    let at = Place::from(Asset::runnable(Sort::Machine, "Main")).inside(inner).list()?;
    let trace = game.play.watch("Hero", "Main")?.trace(&transition(index))?;
    let shapes = |row| game.compiled.gizmos(at.clone(), row);
    let gizmos = game.play.watch("Hero", "Main")?.lookout().gizmos(list, shapes, &trace);
    gizmos.into_iter().find_map(|gizmo| match gizmo.shape {
        Gizmo::Circle { center: Measure::Vector(center), radius } => {
            Some((center, radius.number()))
        }
        _ => None,
    })
}

#[test]
fn a_watch_shows_states_actions_and_verdicts() {
    let mut game = Game::of_machine(MAIN);
    let watch = game.until(3).play.watch("Hero", "Main").unwrap();
    assert_eq!(watch.active(), [("A".to_owned(), Duration::from_millis(300))]);
    assert_eq!(watch.running_actions(), [Site::new("A", Part::Running).then(0)]);
    let verdicts = [(transition(0), Verdict::RowsFail), (transition(1), Verdict::NotFinished)];
    assert_eq!(watch.verdicts()[..2], verdicts);
    assert_eq!(explanation(&game.play, "Hero", 0), "distance 3 < Speed 2.5");
    assert_eq!(explanation(&game.play, "Hero", 2), "no signal has come from an object");
    assert!(game.play.watch("Other", "Main").is_none());
}

#[test]
fn events_tell_the_site_of_a_transition_and_the_result_of_a_debug_row() {
    let mut game = Game::of_machine(MAIN);
    let events = &game.at(1, r#"Move("Other", (0, 0, 2))"#).events;
    let of = |kind| events.iter().find(|it| it.event == kind).unwrap();
    assert_eq!(of(EventKind::Debug).result, Some(true));
    let fired = of(EventKind::Transition);
    assert_eq!((fired.name.as_str(), &fired.site), ("A -> B", &Some(transition(0))));
}

#[test]
fn a_preview_evaluates_named_lists_against_the_run() {
    let mut game = Game::of_machine(MAIN);
    let near = Question { list: "Near", target: Some("Hero"), ..Question::default() };
    let before = game.until(0).play.preview();
    let after = game.at(1, r#"Move("Other", (0, 0, 9))"#).play.preview();
    assert_eq!([before.evaluate(near), after.evaluate(near)], [Some(true), Some(false)]);
}

#[test]
fn shapes_use_present_values_and_whatever_the_row_looks_at() {
    let mut game = Game::of_machine(MAIN);
    game.at(1, r#"Move("Hero", (1, 0, 0))"#);
    assert_eq!(circle(&game, 0), Some((Vector::RIGHT, 2.5)));
    assert_eq!([circle(&game, 2), circle(&game, 3)], [None, None]);
    game.at(2, r#"Set("Foe", "Post")"#);
    assert_eq!(circle(&game, 3), Some((game.position("Post"), 1.0)));
}

#[test]
fn at_rest_no_action_has_run_and_any_object_can_stand_in() {
    let Game { project, catalog, compiled, .. } = Game::of_machine(MAIN);
    let export = compiled.asset_export(&Asset::runnable(Sort::Machine, "Main"));
    let at_rest =
        |object| Play::at_rest(&export, &project, &catalog, Some("Yard"), "Main", object).unwrap();
    assert_eq!(explanation(&at_rest(Some("Hero")), "Hero", 0), "distance 3 < Speed 1.5");
    assert_eq!(explanation(&at_rest(Some("Post")), "Post", 0), "distance 4 < Speed 1.5");
    assert!(explanation(&at_rest(None), "", 0).ends_with("is missing"));
    assert_eq!(at_rest(Some("Post")).runners("Main"), ["Hero"]);
}
