//! Single rows, and lists that code edits.

use gatewright_runtime::export::{Expr, List, Row};
use gatewright_runtime::{Context, Instance, ListId, Payload};

use crate::build::*;
use crate::game::{Game, bind};

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/edit_list.rs"]
mod edit_list;

#[test]
fn a_tool_edits_a_list_and_swaps_it_in() {
    let expected = [
        "Built: false",
        "With a row for Mana: true",
        "Still true, as the game does not provide Stats.value[Luck] (float)",
        "With that row off: false",
        "With the list off: true",
    ];
    assert_eq!(edit_list::story().unwrap(), expected);
}

fn nested() -> List {
    let inner = vec![
        Row::test("No", Expr::Bool(false)).off(),
        test(expr("Payload(Bool)")).inverted().logged_as("Not sent"),
    ];
    let rows = vec![constant(false), group(inner), Row::test("No", Expr::Bool(false))];
    List::new(MAIN, rows)
}

#[test]
fn a_row_is_found_by_title_or_position() {
    let other = List::new("Other", vec![Row::test("Elsewhere", Expr::Bool(true))]);
    let program = bind(&export([other, nested()])).unwrap();
    let list = program.list(MAIN).unwrap();
    let first = program.row(list, "No").unwrap();
    assert_eq!(Some(first), program.row_at(list, &[1, 0]));
    assert_eq!([program.row(list, "Elsewhere"), program.row(first, "No")], [None; 2]);
    for path in [&[][..], &[3], &[0, 0], &[1, 2]] {
        assert_eq!(program.row_at(list, path), None, "{path:?}");
    }
}

#[test]
fn a_row_is_evaluated_alone_with_its_invert_and_debug() {
    let program = bind(&export([nested()])).unwrap();
    let (game, variables) = (Game::default(), program.variables());
    let context = Context::new(&game, &variables).payload(Payload::Bool(false));
    let run = |row: ListId| {
        let (instance, mut lines) = (&mut Instance::default(), 0);
        let result = program.evaluate_logged(row, &context, instance, |_| lines += 1);
        assert_eq!(program.evaluate(row, &context, instance), result);
        let trace = program.trace(row, &context, instance);
        assert_eq!((trace.result, trace.rows.len()), (result, 1));
        (result, lines)
    };
    let at = |path: &[usize]| run(program.row_at(program.list(MAIN).unwrap(), path).unwrap());
    assert_eq!([at(&[0]), at(&[1]), at(&[2])], [(false, 0), (true, 1), (false, 0)]);
    assert_eq!([at(&[1, 0]), at(&[1, 1])], [(true, 0), (true, 1)]);
}

#[test]
fn a_row_draws_as_it_would_in_its_list() {
    let program = bind(&single(expr("Chance(Float(0.5))"))).unwrap();
    let (game, variables, list) =
        (Game::default(), program.variables(), program.list(MAIN).unwrap());
    let draws = |id| {
        let mut instance = Instance::new(1, 1);
        [(); 32].map(|()| program.evaluate(id, &Context::new(&game, &variables), &mut instance))
    };
    assert_eq!(draws(program.row_at(list, &[0]).unwrap()), draws(list));
}

#[test]
fn an_edit_reaches_into_groups_and_leaves_clones_alone() {
    let original = export([nested()]);
    let mut edited = original.clone();
    edited.list_mut(MAIN).unwrap().row_mut("Not sent").unwrap().active = false;
    assert_ne!(edited, original);
    edited.put_list(nested());
    assert_eq!(edited, original);
}
