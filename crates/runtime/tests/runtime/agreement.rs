//! Every way of evaluating a list gives the same result.

use gatewright_runtime::export::{Check, Expr, Row};
use gatewright_runtime::trace::{DebugLine, RowTrace};
use gatewright_runtime::{Compare, Context, Export, Instance, Object};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::build::MAIN;
use crate::game::bind;
use crate::plain::Plain;
use crate::random::{Situation, exports, flag, situation, variables};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn plain_result(export: &Export, Situation { game, target, owner, payload }: &Situation) -> bool {
    let (target, payload, owner) = (*target, *payload, owner.or(*target));
    let parameters = Vec::new();
    Plain { export, game, payload, owner, target, dynamic_target: target, parameters, item: None }
        .list(MAIN, target, &[])
}

/// Evaluates the main list in each situation in turn, holding all paths to one result and state.
fn agreed_results(export: &Export, situations: &[Situation]) -> Vec<bool> {
    let program = bind(export).expect("a sound export");
    let (list, variables) = (program.list(MAIN).expect("a main list"), variables(&program));
    let (mut fast, mut logged) = (Instance::new(3, 4), Instance::new(3, 4));
    let has_passes = format!("{export:?}").contains("Passes");
    let evaluate = |Situation { game, target, owner, payload }: &Situation| {
        let context =
            Context::new(game, &variables).target(*target).owner(*owner).payload(*payload);
        let trace = program.trace(list, &context, &fast);
        assert_eq!(program.evaluate(list, &context, &mut fast), trace.result);
        let mut lines = Vec::new();
        let log = |line: DebugLine| lines.push((line.result, line.target));
        assert_eq!(program.evaluate_logged(list, &context, &mut logged, log), trace.result);
        // A trace does not show the rows inside a `Passes` term.
        if !has_passes {
            assert_eq!(lines, debug_lines(export, &export.lists[0].rows, &trace.rows));
        }
        assert_eq!(fast, logged);
        assert_eq!(deciding_result(&trace.rows), trace.result);
        trace.result
    };
    situations.iter().map(evaluate).collect()
}

/// The result and target of each Debug row that has a result, inner rows first.
fn debug_lines(export: &Export, rows: &[Row], traces: &[RowTrace]) -> Vec<(bool, Option<Object>)> {
    let lines = rows.iter().zip(traces).flat_map(|(row, trace)| {
        let inner = match &row.check {
            Check::Group(rows) => &rows[..],
            Check::List { name, .. } => {
                &export.lists.iter().find(|it| it.name == *name).expect("the list").rows
            }
            _ => &[],
        };
        let own = trace.outcome.result().filter(|_| row.debug).map(|result| (result, trace.target));
        debug_lines(export, inner, &trace.rows).into_iter().chain(own)
    });
    lines.collect()
}

/// More than one sweep takes, with some that are gone and one that never was.
fn crowd() -> Vec<Object> {
    (0..300).map(|index| Object(index * index / 5 % 7)).collect()
}

fn assert_batch_is_a_loop(export: &Export, Situation { game, owner, payload, .. }: &Situation) {
    let program = bind(export).expect("a sound export");
    let (list, variables) = (program.list(MAIN).expect("a main list"), variables(&program));
    let context = || Context::new(game, &variables).owner(*owner).payload(*payload);
    let (mut looped, mut batched) = (Instance::new(3, 4), Instance::new(3, 4));
    let evaluate = |target| program.evaluate(list, &context().target(target), &mut looped);
    let expected: Vec<_> = crowd().into_iter().map(evaluate).collect();
    let mut results: Vec<_> = expected.iter().map(|passes| !passes).collect();
    program.evaluate_batch(list, &context(), &mut batched, &crowd(), &mut results);
    assert_eq!((results, batched), (expected, looped));
}

fn deciding_result(rows: &[RowTrace]) -> bool {
    rows.iter().find(|row| row.decided).and_then(|row| row.outcome.result()).unwrap_or(true)
}

fn chance() -> BoxedStrategy<Expr> {
    let roll = |number| Expr::compare(Expr::Random(number), Compare::Less, Expr::Float(0.5));
    prop_oneof![Just(Expr::Chance(Box::new(Expr::Float(0.5)))), (0..2_u32).prop_map(roll)].boxed()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_paths_agree_with_a_plain_fold(export in exports(flag()), situations in vec(situation(), 8)) {
        let expected: Vec<_> = situations.iter().map(|it| plain_result(&export, it)).collect();
        prop_assert_eq!(agreed_results(&export, &situations), expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_batch_gives_what_a_loop_gives(
        plain in exports(flag()),
        drawing in exports(chance()),
        situation in situation(),
    ) {
        assert_batch_is_a_loop(&plain, &situation);
        assert_batch_is_a_loop(&drawing, &situation);
    }

    #[test]
    fn all_paths_draw_alike_before_and_after_a_round_trip(
        export in exports(chance()),
        situations in vec(situation(), 8),
    ) {
        let read_back = Export::from_ron(&export.to_ron()?)?;
        prop_assert_eq!(&read_back, &export);
        prop_assert_eq!(agreed_results(&read_back, &situations), agreed_results(&export, &situations));
    }
}
