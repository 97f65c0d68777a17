//! A recorded test survives tuning, and fails once the logic changes.

use std::sync::Arc;

use gatewright_model::scenario::{Scenario, Step};
use gatewright_sim::timeline::{Strictness, Timeline};

use crate::accepting::accept;
use crate::game::{Game, Parts};

const GUARD: &str = include_str!("../../../../projects/stealth-guard.ron");

fn edited(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

/// The stealth guard, which runs and searches at this speed.
fn guard(speed: f32) -> String {
    let speed = format!(r#""speed": {speed:?}"#);
    edited(&edited(GUARD, r#""speed": 3.5"#, &speed), r#""speed": 2.5"#, &speed)
}

/// The first scene, left to itself for a time.
fn record(mut game: Game, rate: u32, seconds: u32, strictness: Strictness) -> Scenario {
    let mut timeline = Timeline::new(None);
    game.restart_at(rate);
    (0..=rate * seconds).for_each(|_| _ = timeline.step(&mut game.play));
    let mut recording = timeline.record(&game.play).expect("it records");
    recording.advance(u32::MAX);
    recording.set_strictness(strictness);
    recording.scenario()
}

fn with_test(text: &str, scenario: &Scenario) -> Game {
    let mut game = Game::of_text(text);
    game.edit(|project, _| drop(project.scenarios.add("Trial", Arc::new(scenario.clone()))));
    game.without_errors()
}

#[test]
fn a_recording_of_the_guard_survives_a_speed_of_3_2_for_3() {
    // These end during the chase, just before a guard gives up, and after all have.
    for seconds in [6, 11, 16] {
        let recorded = |strictness| record(Game::of_text(&guard(3.0)), 60, seconds, strictness);
        let (tolerant, exact) = (recorded(Strictness::default()), recorded(Strictness::Exact));
        for speed in [3.0, 3.2, 2.8] {
            let failures = with_test(&guard(speed), &tolerant).report().failures;
            assert_eq!(failures, [], "{speed} m/s for {seconds} s");
        }
        assert_eq!(with_test(&guard(3.0), &exact).report().failures, []);
        assert_ne!(with_test(&guard(3.2), &exact).report().failures, [], "the speed matters");
    }
}

#[test]
fn a_recording_of_the_guard_fails_once_its_logic_changes() {
    let (text, changes) = (
        guard(3.0),
        [
            (
                r#"(to: "Patrol", check: OnStateFinished)"#,
                r#"(to: "Chase", check: OnStateFinished)"#,
            ),
            (
                r#"with: {"name": "Alert"}, description: "An ally"#,
                r#"with: {"name": "Help"}, description: "An ally"#,
            ),
            ("invert: true, held_for: 3.0", "held_for: 3.0"),
            ("held_for: 3.0", "held_for: 6.0"),
            ("repeat: Times(3)", "repeat: Forever"),
            (r#"initial: "Run""#, r#"initial: "Confront""#),
        ],
    );
    let scenario = record(Game::of_text(&text), 60, 16, Strictness::default());
    for (old, new) in changes {
        assert_ne!(with_test(&edited(&text, old, new), &scenario).report().failures, [], "{new}");
    }
}

#[test]
fn accepting_a_much_slower_or_faster_guard_makes_its_test_pass_with_every_step_kept() {
    for (strictness, speed) in
        [(Strictness::Exact, 3.2), (Strictness::Exact, 2.8), (Strictness::Tolerant, 2.0)]
    {
        let scenario = record(Game::of_text(&guard(3.0)), 60, 16, strictness);
        let mut game = with_test(&guard(speed), &scenario);
        assert_ne!(game.report().failures, [], "{speed}");
        accept(&mut game);
        assert_eq!(game.report().failures, [], "{speed}");
        assert_eq!(game.project.scenarios["Trial"].steps.len(), scenario.steps.len());
    }
}

#[test]
fn a_recording_expects_no_order_between_regions_and_expects_the_lists_that_never_change() {
    let region = |seconds: f32| {
        let rows = format!(
            r#"(kind: "after", with: {{"seconds": {seconds}}}), (kind: "list", with: {{"list": "Near"}})"#
        );
        format!(
            r#"(initial: "A", states: {{"A": (transitions: [(to: "SELF/B", when: (rows: [{rows}]))]), "B": ()}})"#
        )
    };
    let game = |left, right, scenario| {
        let (left, right) = (region(left).replace("SELF", "L"), region(right).replace("SELF", "R"));
        let main = &format!(r#"parallel: true, states: {{"L": {left}, "R": {right}}}"#);
        Parts { main, scenario, ..Parts::default() }.game().without_errors()
    };
    let scenario = record(game(2.0, 2.1, ""), 10, 4, Strictness::default());
    assert!(scenario.steps.contains(&(0, Step::ExpectAlways(40, "Near".into(), "Hero".into()))));
    assert_eq!(scenario.steps.iter().filter(|it| matches!(it.1, Step::ExpectOrder(_))).count(), 2);
    let mut swapped = game(2.1, 2.0, "");
    swapped.edit(|project, _| project.scenarios["Trial"] = Arc::new(scenario));
    assert_eq!(swapped.report().failures, []);
}
