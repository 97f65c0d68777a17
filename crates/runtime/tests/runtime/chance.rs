//! Random draws.

use gatewright_runtime::export::{Expr, List, Row};
use gatewright_runtime::trace::Fact;
use gatewright_runtime::{Context, Export, Instance, Name, Value};

use crate::build::*;
use crate::game::{Game, bind};

fn chance(weight: f32, key: u32) -> Row {
    test(Expr::Chance(Box::new(Expr::Float(weight)))).with(|row| row.key = key)
}

/// The results of evaluating the main list again and again, with a look before each.
fn results(export: &Export, instance: &mut Instance, times: usize) -> Vec<bool> {
    let program = bind(export).expect("a sound export");
    let (list, game, variables) =
        (program.list(MAIN).expect("a main list"), Game::default(), program.variables());
    let context = Context::new(&game, &variables);
    let evaluate = |_| {
        let foreseen = program.trace(list, &context, instance);
        assert_eq!(program.trace(list, &context, instance), foreseen, "looking changed the draws");
        assert_eq!(program.evaluate(list, &context, instance), foreseen.result);
        foreseen.result
    };
    (0..times).map(evaluate).collect()
}

fn run(rows: Vec<Row>) -> Vec<bool> {
    results(&main_list(rows), &mut Instance::new(1, 2), 64)
}

fn share(export: &Export) -> f32 {
    results(export, &mut Instance::default(), 4000).iter().filter(|it| **it).count() as f32 / 4000.0
}

#[test]
fn weight_zero_never_passes_and_one_always_does() {
    assert_eq!(share(&main_list(vec![chance(0.0, 5)])), 0.0);
    assert_eq!(share(&main_list(vec![chance(1.0, 5)])), 1.0);
}

#[test]
fn a_row_passes_as_often_as_its_weight_says() {
    assert!((share(&main_list(vec![chance(0.3, 5)])) - 0.3).abs() < 0.03);
}

#[test]
fn rows_terms_and_uses_draw_apart() {
    let coin = || Expr::Chance(Box::new(Expr::Float(0.5)));
    let twice = List::new(MAIN, vec![uses("Coin", vec![]), uses("Coin", vec![])]);
    for both in [
        main_list(vec![chance(0.5, 0), chance(0.5, 0)]),
        main_list(vec![chance(0.5, 1), chance(0.5, 2)]),
        single(Expr::And(vec![coin(), coin()])),
        single(each(
            gatewright_runtime::export::Quantifier::All,
            expr("List(Vector, [Vector((0, 0, 0)), Vector((0, 0, 0))])"),
            coin(),
        )),
        export([twice, List::new("Coin", vec![chance(0.5, 9)])]),
    ] {
        assert!((share(&both) - 0.25).abs() < 0.03, "{both:?}");
    }
}

#[test]
fn draws_go_by_the_seed_and_the_instance() {
    let draws =
        |seed, id| results(&main_list(vec![chance(0.5, 5)]), &mut Instance::new(seed, id), 64);
    assert_eq!(draws(1, 2), draws(1, 2));
    assert_ne!(draws(1, 2), draws(1, 3));
    assert_ne!(draws(1, 2), draws(2, 2));
    assert_ne!(draws(1, 2), draws(2, 1));
}

#[test]
fn inserting_or_moving_rows_changes_no_keyed_rows_draws() {
    let alone = run(vec![chance(0.5, 5)]);
    assert_eq!(run(vec![chance(1.0, 6), chance(0.5, 5), chance(1.0, 0)]), alone);
    assert_eq!(run(vec![constant(true), group(vec![chance(0.5, 5)])]), alone);
}

#[test]
fn an_evaluation_counts_whether_or_not_the_row_is_reached() {
    let mut instance = Instance::new(1, 2);
    results(&main_list(vec![constant(false), chance(0.5, 5)]), &mut instance, 10);
    let later = results(&main_list(vec![chance(0.5, 5)]), &mut instance, 54);
    assert_eq!(later, run(vec![chance(0.5, 5)])[10..]);
}

#[test]
fn a_saved_instance_carries_on_where_it_was() {
    let (export, mut instance) = (main_list(vec![chance(0.5, 5)]), Instance::new(1, 2));
    results(&export, &mut instance, 10);
    let mut restored = instance.clone();
    crate::saves::reload(&crate::game::bind(&export).unwrap(), &mut restored);
    assert_eq!(results(&export, &mut restored, 64), results(&export, &mut instance, 64));
}

/// The draw function as `docs/runtime.md` gives it.
fn documented_draw(seed: u64, id: u64, site: u64, count: u64) -> f32 {
    let hash = [seed, id, site, count, 0].into_iter().fold(0, documented_mix);
    (hash >> 40) as f32 / 16_777_216.0
}

fn documented_mix(hash: u64, number: u64) -> u64 {
    let z = (hash ^ number).wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

#[test]
fn draws_follow_the_documented_function() {
    let export = main_list(vec![chance(0.5, 5), chance(0.5, 0)]);
    let (program, mut instance) = (bind(&export).unwrap(), Instance::new(1, 2));
    results(&export, &mut instance, 3);
    let (game, variables) = (Game::default(), program.variables());
    let trace =
        program.trace(program.list(MAIN).unwrap(), &Context::new(&game, &variables), &instance);
    let by_position = documented_mix(Name::new(MAIN).bits(), 1);
    for (row, site) in trace.rows.iter().zip([5, by_position]) {
        let [Fact::Compared(roll, ..)] = &row.facts[..] else { panic!("{row:?}") };
        assert_eq!(roll.value, Value::Float(documented_draw(1, 2, site, 3)));
    }
}
