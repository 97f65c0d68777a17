//! Where components are found, and what happens when something is missing.

use gatewright_runtime::export::{Expr, Quantifier, Search};
use gatewright_runtime::trace::{Fact, Missing};
use gatewright_runtime::{Compare, Object, Payload, Type};

use crate::build::*;
use crate::game::{GUARD, Game, PLAYER, Thing};

/// The guard, its parent and grandparent, its first child and that one's child, its second child,
/// and its sibling. Each has its place in that order as its health.
fn family() -> Game {
    let mut things: Vec<_> = (0..7_u8).map(|place| Thing::with_health(place.into())).collect();
    for (child, parent) in [(0, 1), (1, 2), (3, 0), (4, 3), (5, 0), (6, 1)] {
        things[child].parent = Some(parent);
    }
    Game(things)
}

fn holder(game: &Game, search: Search) -> Option<u8> {
    let has =
        |place: &u8| Expr::compare(health(search), Compare::Equal, Expr::Float((*place).into()));
    (0..7).find(|place| game.passes(&single(has(place))))
}

/// The holders that a search finds, when each loses its Stats once it has been found.
fn search_order(search: Search) -> Vec<u8> {
    let mut game = family();
    let next = || holder(&game, search).inspect(|place| game.0[usize::from(*place)].stats = None);
    std::iter::from_fn(next).collect()
}

#[test]
fn a_component_is_sought_on_the_target_then_its_parents_then_its_children() {
    assert_eq!(search_order(Search::Hierarchy), [0, 1, 2, 3, 4, 5]);
    assert_eq!(search_order(Search::Upward), [0, 1, 2]);
    assert_eq!(search_order(Search::Own), [0]);
}

#[test]
fn a_component_without_the_value_ends_the_search() {
    let mut game = family();
    game.0[0].stats = Some(vec![("Mana", 1.0)]);
    let trace = game.trace(&single(health_is(Compare::Equal, 1.0)), Some(GUARD), None);
    assert!(!trace.result);
    assert!(matches!(trace.rows[0].facts[..], [Fact::Missing(Missing::Value(GUARD, _))]));
}

#[test]
fn an_inverted_test_passes_without_its_component_and_says_which() {
    let export = main_list(vec![test(health_is(Compare::Less, 20.0)).inverted()]);
    let trace = Game(vec![Thing::default()]).trace(&export, Some(GUARD), None);
    assert!(trace.result);
    let [Fact::Missing(Missing::Component(GUARD, property))] = &trace.rows[0].facts[..] else {
        panic!("{trace:?}");
    };
    assert_eq!(property.component(), "Stats");
}

#[test]
fn not_inside_a_test_does_not_turn_missing_into_true() {
    let export = single(Expr::Not(Box::new(health_is(Compare::Less, 20.0))));
    let trace = Game::default().trace(&export, None, None);
    assert!(!trace.result);
    assert_eq!(trace.rows[0].facts, [Fact::Missing(Missing::Target)]);
}

#[test]
fn a_removed_object_is_missing_however_it_is_reached() {
    let mut game = family();
    (game.0[0].stats, game.0[0].friends) = (None, vec![PLAYER]);
    let is_there = [
        test(health_is(Compare::Equal, 1.0)),
        test(health_is(Compare::Equal, 1.0)).on_object("Player"),
        test(expr(r#"Exists(Object("Player"))"#)),
        test(expr("Exists(Call(Parent, [Target]))")),
        test(expr("Exists(Payload(Object))")),
        test(expr("Payload(Bool)")),
        test(expr(r#"Exists(Read(property: "Social.best_friend", type: Object))"#)),
    ];
    for removed in [false, true] {
        game.0[1].removed = removed;
        for row in &is_there {
            let payload = Some(Payload::Object(Some(PLAYER)));
            let trace = game.trace(&main_list(vec![row.clone()]), Some(GUARD), payload);
            assert_eq!(trace.result, !removed, "{row:?}");
        }
    }
}

#[test]
fn a_cycle_of_parents_does_not_hang() {
    let game =
        Game(vec![Thing::default().below(1), Thing::default().below(0), Thing::default().below(0)]);
    assert!(!game.passes(&single(health_is(Compare::Less, 20.0))));
    assert!(game.passes(&single(expr("Exists(Call(Root, [Target]))"))));
    let below = each(Quantifier::Any, expr("Descendants(Target)"), Expr::Bool(false));
    assert!(!game.passes(&single(below)));
}

#[test]
fn nested_loops_give_up_rather_than_multiply() {
    let game = Game(vec![Thing { friends: vec![Object(0); 1000], ..Thing::default() }]);
    let objects = Type::List(Box::new(Type::Object));
    let friends = read("Social.friends", objects, vec![], Expr::Target, Search::Own);
    let nested =
        (0..4).fold(Expr::Bool(true), |test, _| each(Quantifier::All, friends.clone(), test));
    let trace = game.trace(&single(nested), Some(GUARD), None);
    assert!(!trace.result);
    assert_eq!(trace.rows[0].facts, [Fact::Missing(Missing::LoopResult)]);
}
