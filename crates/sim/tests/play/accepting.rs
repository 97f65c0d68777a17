//! Comparing a failed run with its scenario, and accepting it.

use std::sync::Arc;

use gatewright_sim::Playable;
use gatewright_sim::comparison::{Comparison, Mark};

use crate::game::Game;
use crate::leeway::trial;

/// Hero is busy on ticks 10 to 15, Speed is 4 from tick 3 on, and Other is far from tick 19 on.
const INPUTS: &str = r#"(3, Set("Speed", 4.0)), (10, Signal("Go")), (16, Signal("Stop")),
    (19, Move("Other", (0, 0, 9)))"#;

pub fn compare(game: &Game) -> Comparison {
    let playable = Playable::new(&game.compiled.play_export(), &game.project, &game.catalog)
        .expect("it binds");
    let seed = game.project.scenarios["Trial"].seed;
    Comparison::of(&playable, "Trial", seed, &game.report().failures, || false).expect("it plays")
}

pub fn accept(game: &mut Game) {
    let comparison = compare(game);
    game.edit(|project, _| comparison.accept(Arc::make_mut(&mut project.scenarios["Trial"])));
}

fn with_inputs(steps: &str) -> Game {
    trial(&format!("{INPUTS}, {steps}"))
}

#[test]
fn each_failed_step_is_moved_or_takes_what_the_run_has() {
    let (idle, busy) = (r#"("Hero", Enter, "Idle")"#, r#"("Hero", Enter, "Busy")"#);
    let exit = r#"("Hero", Exit, "Busy")"#;
    let cases = [
        (
            r#"(8, ExpectEvent("Hero", Enter, "Busy"))"#,
            r#"(10, ExpectEvent("Hero", Enter, "Busy"))"#,
        ),
        (
            r#"(2, ExpectEventBy(6, "", Exit, "Idle"))"#,
            r#"(8, ExpectEventBy(12, "", Exit, "Idle"))"#,
        ),
        (
            r#"(0, ExpectEvent("", Enter, "Idle")), (2, ExpectEvent("", Enter, "Idle"))"#,
            r#"(0, ExpectEvent("", Enter, "Idle")), (16, ExpectEvent("", Enter, "Idle"))"#,
        ),
        (r#"(11, ExpectNoEvent("", Exit, "Idle"))"#, r#"(9, ExpectNoEvent("", Exit, "Idle"))"#),
        (r#"(20, ExpectNoEvent("", Exit, "Idle"))"#, r#"(20, ExpectCount("", Exit, "Idle", 1))"#),
        (r#"(20, ExpectCount("", Enter, "", 2))"#, r#"(20, ExpectCount("", Enter, "", 3))"#),
        (r#"(8, ExpectCount("", Exit, "", 1))"#, r#"(10, ExpectCount("", Exit, "", 1))"#),
        (
            r#"(9, ExpectState("Hero", "Main", "Busy"))"#,
            r#"(9, ExpectState("Hero", "Main", "Idle"))"#,
        ),
        (
            r#"(5, ExpectVariableNear("Speed", 2.0, 0.5))"#,
            r#"(5, ExpectVariableNear("Speed", 4.0, 0.5))"#,
        ),
        (r#"(0, ExpectAlways(20, "Near", "Hero"))"#, r#"(0, ExpectAlways(18, "Near", "Hero"))"#),
        (
            &format!("(5, ExpectOrder([{idle}, {busy}]))"),
            &format!("(10, ExpectOrder([{idle}, {busy}]))"),
        ),
        (
            &format!("(20, ExpectOrder([{exit}, {busy}]))"),
            &format!("(20, ExpectOrder([{busy}, {exit}]))"),
        ),
    ];
    for (before, after) in cases {
        let mut game = with_inputs(before);
        accept(&mut game);
        assert_eq!(
            game.project.scenarios["Trial"].steps,
            with_inputs(after).project.scenarios["Trial"].steps
        );
        assert_eq!(game.report().failures, [], "{before}");
    }
}

#[test]
fn what_cannot_be_mended_stays_and_goes_on_failing() {
    let left = [
        r#"(8, ExpectEventBy(12, "Hero", Log, "Bang"))"#,
        r#"(10, ExpectEvent("", Exit, "Idle")), (12, ExpectEvent("", Exit, "Idle"))"#,
        r#"(20, ExpectOrder([("", Enter, "Busy"), ("", Enter, "Busy")]))"#,
        r#"(20, ExpectCount("", Log, "Bang", 2))"#,
        r#"(0, ExpectNever(20, "Near", "Hero"))"#,
        r#"(4, Remove("Wolf 1"))"#,
        // The only other time that it happens is the start.
        r#"(16, ExpectEvent("", Enter, "Idle")), (20, ExpectEvent("", Enter, "Idle"))"#,
    ];
    for steps in left {
        let mut game = with_inputs(steps);
        let before = game.project.scenarios["Trial"].clone();
        accept(&mut game);
        assert_eq!((&game.project.scenarios["Trial"], game.report().failures.len()), (&before, 1));
    }
}

#[test]
fn the_lanes_lead_from_where_an_event_was_expected_to_where_it_came() {
    let comparison = compare(&with_inputs(r#"(2, ExpectEventBy(6, "Hero", Enter, "Busy"))"#));
    let [lanes] = &comparison.lanes[..] else { panic!("{comparison:?}") };
    let told = |marks: &[Mark]| {
        Vec::from_iter(
            marks.iter().map(|it| format!("{}-{} {} {}", it.first, it.last, it.label, it.differs)),
        )
    };
    assert_eq!((&*lanes.object, lanes.expected[0].moved_to), ("Hero", Some(10)));
    assert_eq!(told(&lanes.expected), ["2-6 Busy true"]);
    assert_eq!(told(&lanes.actual), ["0-0 Idle false", "10-10 Busy true", "16-16 Idle false"]);
}
