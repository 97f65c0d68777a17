//! Exports that make no sense, or are over a limit.

use gatewright_runtime::export::{Expr, List, Quantifier, Row};
use gatewright_runtime::{Export, LoadError};

use crate::build::*;
use crate::game::{Game, Thing, bind};

#[track_caller]
fn assert_refused(export: &Export, expected: &str) {
    let cause = bind(export).map(drop).expect_err("a refusal").to_string();
    assert!(cause.contains(expected), "{cause:?} does not say {expected:?}");
}

/// The main list and `links` more, each made of what `rows` puts around a use of the next.
fn chain(links: usize, last: Row, rows: impl Fn(Row) -> Vec<Row>) -> Export {
    let name = |index| if index == 0 { MAIN.to_owned() } else { format!("List {index}") };
    let users =
        (0..links).map(|index| List::new(name(index), rows(uses(&name(index + 1), vec![]))));
    export(users.chain([List::new(name(links), vec![last])]))
}

fn grouped(levels: usize, row: Row) -> Row {
    (0..levels).fold(row, |row, _| group(vec![row]))
}

fn deep_test(depth: usize) -> Expr {
    (1..depth).fold(Expr::Target, |term, _| Expr::Exists(Box::new(term)))
}

#[test]
fn an_ill_typed_test_is_refused_with_its_place_and_cause() {
    for (text, cause) in [
        ("Int(1)", "expected bool, found int"),
        ("Compare(Int(1), Less, Float(2))", "expected int, found float"),
        (r#"Compare(Text("a"), Less, Text("b"))"#, "Less needs numbers, not text"),
        ("Exists(Call(Add, [Bool(true)]))", "Add does not take [Bool]"),
        ("Exists(Ancestors(Target))", "expected one value, found a list"),
        (r#"Each(quantifier: Any, item: "it", of: Target, test: Bool(true))"#, "expected a list"),
        (r#"Variable("Alarm")"#, r#"there is no variable "Alarm""#),
        (r#"Parameter("Range")"#, r#"there is no parameter "Range""#),
        (r#"Item("it")"#, r#"no loop declares "it""#),
        (r#"Passes("Other", Target)"#, r#"there is no list "Other""#),
        ("Chance(Float(inf))", "numbers have to be finite"),
        ("Compare(Float(NaN), Less, Float(2))", "numbers have to be finite"),
    ] {
        let export = main_list(vec![constant(true), group(vec![test(expr(text))])]);
        assert_refused(&export, &format!("list \"Main\", row 2.1: {cause}"));
    }
}

#[test]
fn declarations_are_checked() {
    let with_variables = |variables| {
        let mut export = Export::default();
        export.variables = variables;
        export
    };
    let with_parameters = |parameters| {
        let mut list = List::new(MAIN, vec![]);
        list.parameters = parameters;
        export([list])
    };
    for (bindings, cause) in [
        (vec![binding("A", Expr::Int(1)); 2], "\"A\": the name is used twice"),
        (vec![binding("A", Expr::Target)], "\"A\": its value has to be a constant"),
        (vec![binding("A", expr("List(Int, [Bool(true)])"))], "every item has to be of type int"),
    ] {
        assert_refused(&with_variables(bindings.clone()), cause);
        assert_refused(&with_parameters(bindings), cause);
    }
    assert_refused(&export(vec![List::new(MAIN, vec![]); 2]), "the name is used twice");
    let user = List::new(MAIN, vec![uses("Used", vec![binding("A", Expr::Int(1))])]);
    assert_refused(&export([user, List::new("Used", vec![])]), "has no parameter \"A\"");
}

#[test]
fn cycles_are_refused() {
    assert_refused(&main_list(vec![uses(MAIN, vec![])]), "the list \"Main\" uses itself");
    let passes = test(expr(r#"Passes("Main", Target)"#));
    assert_refused(&chain(3, passes, |row| vec![row]), "the list \"Main\" uses itself");
}

#[test]
fn another_version_is_not_bound() {
    let mut export = Export::default();
    export.version = 2;
    assert_eq!(export.find_needs(), Err(LoadError::Version(2)));
}

#[test]
fn nesting_is_refused_just_beyond_its_limits() {
    let loops = |depth| {
        (0..depth).fold(Expr::Bool(true), |test, _| {
            each(Quantifier::All, expr("Ancestors(Target)"), test)
        })
    };
    let shapes: [(&dyn Fn(usize) -> Export, _, _); 4] = [
        (&|depth| main_list(vec![grouped(depth, constant(true))]), 16, "levels of groups"),
        (&|depth| chain(depth, constant(true), |row| vec![row]), 16, "levels of lists using lists"),
        (&|depth| single(deep_test(depth)), 64, "levels of terms in a test"),
        (&|depth| single(loops(depth)), 4, "levels of any, all and count"),
    ];
    for (shape, limit, what) in shapes {
        assert!(Game(vec![Thing::default()]).passes(&shape(limit)), "{what}");
        assert_refused(&shape(limit + 1), &format!("over the limit of {limit} {what}"));
    }
}

#[test]
fn the_deepest_mix_of_groups_lists_and_terms_fits_the_stack() {
    let mix = |depth| chain(16, grouped(16, test(deep_test(depth))), |row| vec![grouped(16, row)]);
    assert!(Game(vec![Thing::default()]).passes(&mix(340 - 17 * 17)));
    assert_refused(&mix(341 - 17 * 17), "over the limit of 340 levels");
}

#[test]
fn the_deepest_tests_that_use_lists_fit_the_stack() {
    let list = |index: usize| {
        let passes = Expr::Passes(format!("List {}", index + 1), Box::new(Expr::Target));
        let same = |term, _| {
            Expr::compare(term, gatewright_runtime::Compare::Equal, expr("Exists(World)"))
        };
        List::new(format!("List {index}"), vec![test((0..53).fold(passes, same))])
    };
    let ends = [List::new(MAIN, vec![uses("List 0", vec![])]), List::new("List 6", vec![])];
    assert!(Game(vec![Thing::default()]).passes(&export((0..6).map(list).chain(ends))));
}

#[test]
fn lists_that_multiply_are_refused() {
    let export = chain(15, constant(true), |row| vec![row; 10]);
    assert_refused(&export, "over the limit of 10000 rows brought in by used lists");
}

#[test]
fn arguments_that_multiply_are_refused() {
    let tenfold = || vec![binding("p", Expr::And(vec![expr(r#"Parameter("p")"#); 10]))];
    let lists = (0..10).map(|index| {
        let mut list =
            List::new(format!("{index}"), vec![uses(&format!("{}", index + 1), tenfold())]);
        list.parameters = vec![binding("p", Expr::Bool(true))];
        list.rows.truncate(usize::from(index < 9));
        list
    });
    let mut export = export(lists);
    let first = uses("0", vec![binding("p", expr("Payload(Bool)"))]);
    export.lists.push(List::new(MAIN, vec![first]).into());
    assert_refused(&export, "over the limit of 10000 terms in a test");
}

#[test]
fn a_long_text_counts_towards_the_size() {
    let long = Expr::Exists(Box::new(Expr::Text("x".repeat(1 << 20))));
    assert_refused(&single(long), "over the limit of 10000 terms in a test");
}
