//! Seeded random expressions against the parser and the checker.

use gatewright_catalog::{Argument, Arguments, Catalog, Check, function_names};
use gatewright_runtime::export::{self, Expr};
use gatewright_runtime::{Compare, Export, Type};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::catalog_testing;

const PIECES: &str = "( ) [ ] , . : + - * / % < <= == != = ' \" and or not in if then else true 1 \
                      2.5 1e99 speed größe stat other crowd order list target Stats value x ≥ 🐺";

/// Tokens in any order, which mostly tries the parser.
fn jumble() -> impl Strategy<Value = String> {
    let known: Vec<_> = PIECES.split(' ').chain(function_names()).map(str::to_owned).collect();
    let piece = prop_oneof![9 => select(known), 1 => any::<char>().prop_map(String::from)];
    let spaced = (piece, select(&["", " ", "\u{a0}"][..])).prop_map(|(piece, gap)| piece + gap);
    prop::collection::vec(spaced, 0..12).prop_map(|pieces| pieces.concat())
}

/// Grows a text by putting smaller ones in the place of `A` and `B` in the templates.
fn grown(
    leaves: &'static [&'static str],
    templates: &'static [&'static str],
) -> impl Strategy<Value = String> {
    select(leaves).prop_map(str::to_owned).prop_recursive(6, 24, 2, move |smaller| {
        (select(templates), smaller.clone(), smaller)
            .prop_map(|(template, a, b)| template.replace('A', &a).replace('B', &b))
    })
}

/// Sound syntax with any types, which mostly tries the checker.
fn any_types() -> impl Strategy<Value = String> {
    grown(
        &["true", "1", "2.5", "'é'", "up", "speed", "größe", "stat", "other", "crowd", "order"],
        &[
            "(A) == (B)",
            "(A) + (B)",
            "(A) in [B]",
            "(A).x < 1",
            "exists(A)",
            "otherwise(A, B)",
            "if A then B else B",
            "count(it in A: B) > 0",
            "Stats(A).has[B]",
            "is_tagged(A, B)",
            "compare(A, order, B)",
        ],
    )
}

/// Sound syntax and types, so that only a limit can refuse it.
fn well_typed() -> impl Strategy<Value = String> {
    grown(
        &["true", "größe > speed", "other in crowd", "Stats.has[stat]", "empty(ancestors(other))"],
        &[
            "(A) and (B)",
            "not (A) or (B)",
            "own(otherwise(A, B))",
            "(A) in [B, false]",
            "any(other in crowd: A)",
            "compare(count(item in descendants(other): A), order, if B then 1 else speed)",
        ],
    )
}

/// Has the runtime load the check's test, with a value in each field.
fn load(check: &Check, catalog: &Catalog) -> Result<(), String> {
    let arguments = Arguments::from([
        ("speed", Argument::Value(Expr::Float(1.5))),
        ("größe", Argument::Value(Expr::Int(2))),
        ("stat", Argument::Value(Expr::Name("Health".into()))),
        ("other", Argument::Value(Expr::Owner)),
        ("crowd", Argument::Value(Expr::List(Type::Object, vec![Expr::Target]))),
        ("order", Argument::Compare(Compare::Less)),
        ("list", Argument::List("Used".into())),
    ]);
    let test = check.test(catalog, &arguments).map_err(|error| error.message)?;
    let rows = vec![export::Row::new(export::Check::Test(test))];
    let mut export = Export::default();
    export.lists.push(export::List::new("Trial", rows).into());
    export.lists.push(export::List::new("Used", Vec::new()).into());
    export.find_needs().map(drop).map_err(|error| error.to_string())
}

/// Asserts that each test either has a fault within its own text or loads. Answers the faults.
fn faults_of(tests: &[String]) -> Vec<String> {
    let catalog = catalog_testing(tests);
    let accepted: Vec<_> = catalog.conditions().filter(|kind| kind.pack == "studio").collect();
    assert_eq!(accepted.len() + catalog.problems().len(), tests.len());
    for kind in accepted {
        assert_eq!(load(&kind.checks()[0], &catalog), Ok(()), "{}", kind.id);
    }
    for problem in catalog.problems() {
        let (source, range) = problem.expression.clone().expect("the fault is in the test");
        assert!(source.get(range).is_some(), "{problem:?}");
    }
    catalog.problems().iter().map(ToString::to_string).collect()
}

/// Building a catalog takes far longer than checking a test, so each case holds many tests.
fn batch(test: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(test, 1..100)
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_located_or_loads(tests in batch(prop_oneof![jumble(), any_types()])) {
        for fault in faults_of(&tests) {
            prop_assert!(fault.contains(", test, at character "), "{fault}");
        }
    }

    #[test]
    fn a_well_typed_test_loads_or_names_a_limit(tests in batch(well_typed())) {
        for fault in faults_of(&tests) {
            prop_assert!(fault.contains("at most") || fault.contains("limit of"), "{fault}");
        }
    }
}
