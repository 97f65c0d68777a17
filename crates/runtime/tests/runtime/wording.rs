//! Words change what a trace shows, and nothing else.

use gatewright_runtime::export::{Check, Expr, List, Quantifier, Row, Search, Wording};
use gatewright_runtime::trace::{Fact, Input, Missing, RowTrace};
use gatewright_runtime::{Compare, Context, Export, Instance, Object, Type, Vector};

use crate::build::{MAIN, each, export, read};
use crate::game::{Game, Thing, bind};

fn worded(words: Wording, term: Expr, values: Vec<Expr>) -> Expr {
    Expr::Worded { words, term: Box::new(term), values }
}

fn phrase(test: Expr) -> Expr {
    worded(Wording::Phrase("has {1}".into(), "has none".into()), test, vec![ammo()])
}

fn label(term: Expr) -> Expr {
    worded(Wording::Label("shots".into()), term, Vec::new())
}

fn ammo() -> Expr {
    read("Weapon.ammo", Type::Int, Vec::new(), Expr::Target, Search::Own)
}

fn is_positive(term: Expr) -> Expr {
    Expr::compare(term, Compare::Greater, Expr::Int(0))
}

fn export_of(test: Expr) -> Export {
    export(vec![List::new(MAIN, vec![Row::new(Check::Test(test))])])
}

fn traced(test: Expr, ammo: Option<i32>) -> RowTrace {
    let (position, friends) = (Vector::FORWARD, Vec::new());
    let thing = Thing {
        removed: false,
        parent: None,
        stats: None,
        grounded: None,
        ammo,
        position,
        friends,
    };
    let (game, program) = (Game(vec![thing]), bind(&export_of(test)).expect("it binds"));
    let variables = program.variables();
    let context = Context::new(&game, &variables).target(Object(0));
    program
        .trace(program.list(MAIN).expect("a main list"), &context, &Instance::new(0, 0))
        .rows
        .remove(0)
}

#[test]
fn a_phrase_replaces_the_comparisons_inside_it_but_keeps_their_inputs() {
    let row = traced(phrase(is_positive(ammo())), Some(3));
    assert_eq!(row.facts, [Fact::Said("has {1}".into(), vec![3.into()])]);
    assert!(matches!(row.inputs[..], [Input::Property { .. }]));
}

#[test]
fn what_is_missing_is_a_fact_unless_the_worded_term_does_without_it() {
    let row = traced(phrase(is_positive(label(ammo()))), None);
    assert!(matches!(row.facts[..], [Fact::Missing(Missing::Component(..))]));

    let row = traced(phrase(Expr::Exists(Box::new(ammo()))), None);
    assert!(matches!(&row.facts[..], [Fact::Said(sentence, _)] if sentence == "has none"));
    assert!(matches!(row.tolerated[..], [Missing::Component(..)]));
}

#[test]
fn constants_fold_through_words() {
    let mut test = Expr::Not(Box::new(phrase(is_positive(label(Expr::Int(2))))));
    test.simplify();
    assert_eq!(test, Expr::Bool(false));
}

#[test]
fn words_do_not_keep_a_loop_from_being_written_out() {
    // 256 items of 3 terms are within the limit, and of 7 they would not be.
    let items = Expr::List(Type::Int, (0..256).map(Expr::Int).collect());
    let mut test =
        each(Quantifier::Any, items, phrase(label(is_positive(Expr::Item("it".into())))));
    test.simplify();
    assert_eq!(test, Expr::Bool(true));
}

#[test]
fn words_cannot_draw_or_phrase_a_number() {
    let draw = Expr::Chance(Box::new(Expr::Float(0.5)));
    let drawing = worded(Wording::Say("{1}".into()), is_positive(ammo()), vec![draw]);
    assert!(bind(&export_of(drawing)).is_err());
    assert!(bind(&export_of(is_positive(phrase(ammo())))).is_err());
}
