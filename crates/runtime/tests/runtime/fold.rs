//! Rows, groups, used lists, payloads and Debug lines.

use gatewright_runtime::export::{Check, Expr, List, Row};
use gatewright_runtime::trace::{Fact, Missing, Outcome};
use gatewright_runtime::{Compare, Context, Instance, Payload};

use crate::build::*;
use crate::game::{GUARD, Game, PLAYER, Thing, bind};

fn folds(rows: Vec<Row>) -> bool {
    Game::default().passes(&main_list(rows))
}

fn guard_and_player() -> Game {
    Game(vec![Thing::with_health(10.0), Thing::with_health(90.0)])
}

#[test]
fn rows_fold_without_precedence() {
    assert!(!folds(vec![constant(true), constant(false).or(), constant(false)]));
    assert!(folds(vec![constant(false), constant(false), constant(true).or()]));
}

#[test]
fn the_first_row_that_is_not_skipped_seeds_the_result() {
    assert!(!folds(vec![constant(true).off(), constant(false).or()]));
    assert!(!folds(vec![Row::new(Check::Broken("empty".into())), constant(false).or()]));
}

#[test]
fn a_list_that_is_off_or_has_no_row_left_is_true() {
    let mut off = List::new(MAIN, vec![constant(false)]);
    off.active = false;
    assert!(Game::default().passes(&export([off])));
    assert!(folds(vec![]));
    assert!(folds(vec![constant(false).off()]));
}

#[test]
fn an_empty_group_is_skipped_but_an_empty_used_list_is_true() {
    assert!(folds(vec![group(vec![constant(true).off()]).inverted()]));
    assert!(!folds(vec![constant(false), group(vec![]).or()]));
    let main = List::new(MAIN, vec![constant(false), uses("Empty", vec![]).or()]);
    assert!(Game::default().passes(&export([main, List::new("Empty", vec![])])));
}

#[test]
fn a_trace_shows_every_row_and_the_one_that_decided() {
    let rows = vec![constant(true), constant(false), constant(true).off(), constant(true)];
    let trace = Game::default().trace(&main_list(rows), None, None);
    let seen: Vec<_> =
        trace.rows.into_iter().map(|it| (it.outcome, it.so_far, it.decided)).collect();
    let expected = [
        (Outcome::True, Some(true), false),
        (Outcome::False, Some(false), true),
        (Outcome::Skipped, Some(false), false),
        (Outcome::True, Some(false), false),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_row_that_only_agrees_does_not_take_the_blame() {
    let decider = |rows| {
        let trace = Game::default().trace(&main_list(rows), None, None);
        trace.rows.iter().position(|row| row.decided)
    };
    assert_eq!(decider(vec![constant(false), constant(true), constant(false).or()]), Some(0));
    assert_eq!(decider(vec![constant(true), constant(false), constant(false).or()]), Some(1));
    assert_eq!(decider(vec![constant(true), constant(true), constant(false).or()]), Some(1));
    assert_eq!(decider(vec![constant(false), constant(true), constant(true).or()]), Some(2));
}

#[test]
fn an_argument_is_read_from_the_row_that_gives_it() {
    let below =
        Expr::compare(health(Default::default()), Compare::Less, expr(r#"Parameter("limit")"#));
    let mut weaker = List::new("Weaker", vec![test(below).on_object("Guard")]);
    weaker.parameters = vec![binding("limit", Expr::Float(5.0))];
    let passes =
        |row| guard_and_player().passes(&export([List::new(MAIN, vec![row]), weaker.clone()]));
    let own_health = || vec![binding("limit", health(Default::default()))];
    assert!(!passes(uses("Weaker", vec![])));
    assert!(!passes(uses("Weaker", own_health())));
    assert!(passes(uses("Weaker", own_health()).on_object("Player")));
}

#[test]
fn a_groups_local_target_reaches_its_rows() {
    let strong = || vec![test(health_is(Compare::Greater, 50.0))];
    assert!(!guard_and_player().passes(&main_list(vec![group(strong())])));
    assert!(guard_and_player().passes(&main_list(vec![group(strong()).on_object("Player")])));
}

#[test]
fn payload_int_rounds_halves_to_even() {
    for (payload, read) in [(2.5, 2), (3.5, 4), (-0.5, 0)] {
        let export = single(expr(&format!("Compare(Payload(Int), Equal, Int({read}))")));
        assert!(Game::default().trace(&export, None, Some(Payload::Float(payload))).result);
    }
}

#[test]
fn a_missing_payload_fails_even_not_equal() {
    let export = single(expr("Compare(Payload(Int), NotEqual, Int(1))"));
    let trace = Game::default().trace(&export, None, None);
    assert!(!trace.result);
    assert_eq!(trace.rows[0].facts, [Fact::Missing(Missing::Payload)]);
}

#[test]
fn debug_rows_log_even_when_they_cannot_change_the_result() {
    let rows = vec![
        constant(false),
        constant(false).inverted().logged_as("moot"),
        constant(true).off().logged_as("off"),
        group(vec![uses("Used", vec![]).on_object("Player")]).logged_as("group"),
    ];
    let used = List::new("Used", vec![constant(false).logged_as("inner")]);
    let program = bind(&export([List::new(MAIN, rows), used])).unwrap();
    let (game, variables, mut lines) = (guard_and_player(), program.variables(), Vec::new());
    let context = Context::new(&game, &variables).target(GUARD);
    let list = program.list(MAIN).unwrap();
    let result = program.evaluate_logged(list, &context, &mut Instance::default(), |line| {
        lines.push((line.title.to_owned(), line.result, line.target.unwrap()));
    });
    assert!(!result);
    let expected = [("moot", true, GUARD), ("inner", false, PLAYER), ("group", false, GUARD)];
    assert_eq!(lines, expected.map(|(title, result, target)| (title.to_owned(), result, target)));
}
