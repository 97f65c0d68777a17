//! Rows that have to be true for a while.

use gatewright_runtime::trace::{Fact, Missing, Outcome};

use super::rig::Rig;
use crate::build::{RowOptions, constant, expr, main_list, single};
use crate::game::{GUARD, Game, PLAYER, Thing};

fn leaving_when(lists: &str, rows: &str) -> Rig {
    Rig::with_lists(
        lists,
        &format!(r#"states: [(name: "B"), (name: "A", transitions: [(to: "B", when: [{rows}])])]"#),
    )
}

const HEALTHY: &str = r#"(name: "Healthy", rows: [(held_for: Some(Float(0.3)),
    check: Test(Exists(Read(property: "Stats.value", type: Float))))])"#;

#[test]
fn an_always_true_row_held_for_a_time_equals_after_that_time() {
    for row in ["(held_for: Some(Float(0.3)), check: Test(Bool(true)))", "<after 0.3>"] {
        let mut rig = Rig::in_state(&format!(r#"transitions: [(to: "A", when: [{row}])]"#));
        assert_eq!(rig.until(7), "3 -A, 3 +A, 6 -A, 6 +A");
    }
}

#[test]
fn a_row_counts_while_it_is_moot_or_not_tried() {
    let mut moot = leaving_when("", "<is b>, <held a 0.3>");
    moot.set("a", true).until(3);
    assert_eq!(moot.set("b", true).tick(), "4 -A, 4 +B");
    let mut untried = Rig::in_state(
        r#"actions: [<wait 0.5>], transitions: [(to: "A", check: OnStateFinished, when: [<held a 0.3>])]"#,
    );
    assert_eq!(untried.set("a", true).until(5), "5 -A, 5 +A");
}

#[test]
fn nested_holds_add_up() {
    let mut rig = leaving_when("", "(held_for: Some(Float(0.2)), check: Group([<held a 0.3>]))");
    assert_eq!(rig.set("a", true).until(9), "6 -A, 6 +B");
}

#[test]
fn each_use_of_a_list_counts_apart() {
    let list = r#"(name: "L", parameters: [(name: "p", value: Bool(false))],
        rows: [(key: 5, held_for: Some(Float(0.3)), check: Test(Parameter("p")))])"#;
    let uses = |name| {
        format!(r#"(check: List(name: "L", arguments: [(name: "p", value: Variable("{name}"))]))"#)
    };
    let mut rig = leaving_when(list, &format!("{}, {}", uses("a"), uses("b")));
    rig.set("a", true).until(4);
    assert_eq!(rig.set("b", true).until(20), "8 -A, 8 +B");
}

#[test]
fn another_target_starts_from_nothing() {
    let mut rig = leaving_when(HEALTHY, r#"(check: List(name: "Healthy"))"#);
    rig.world.health.extend([(GUARD, 1.0), (PLAYER, 1.0)]);
    rig.until(2);
    rig.instance.set_target(Some(PLAYER));
    assert_eq!(rig.until(9), "6 -A, 6 +B");
}

#[test]
fn every_item_of_a_loop_counts_though_the_loop_stops_early() {
    let all = r#"(check: Test(And([Variable("a"),
        Each(quantifier: All, item: "it", of: Variable("crowd"), test: Passes("Healthy", Item("it")))])))"#;
    let mut rig = leaving_when(HEALTHY, all);
    rig.world.health.insert(gatewright_runtime::Object(2), 1.0);
    rig.until(4);
    rig.world.health.insert(PLAYER, 1.0);
    rig.until(6);
    assert_eq!(rig.set("a", true).until(20), "8 -A, 8 +B");
}

#[test]
fn any_state_counts_across_states_and_restarts_when_it_fires() {
    let mut rig = Rig::started(
        r#"any: [(to: "A", reenter: true, when: [<held a 0.3>], actions: [<log any>])],
        states: [(name: "A", transitions: [(to: "A")])]"#,
    );
    let events = rig.set("a", true).until(8);
    assert_eq!(
        events.split(", ").filter(|it| it.ends_with("any")).collect::<Vec<_>>(),
        ["4 any", "7 any"]
    );
}

#[test]
fn can_enter_counts_while_its_state_is_not_active_and_restarts_on_entry() {
    let mut rig = Rig::started(
        r#"states: [(name: "A", transitions: [(to: "B")]), (name: "B", can_enter: [<held a 0.3>],
            on_enter: [(when: [<held a 0.3>], step: Log(Text("in")))], transitions: [(to: "A")])]"#,
    );
    assert_eq!(rig.set("a", true).until(7), "4 -A, 4 +B, 4 in, 5 -B, 5 +A, 7 -A, 7 +B, 7 in");
}

#[test]
fn gates_count_while_their_state_is_active() {
    let gated = |text| format!(r#"(when: [<held a 0.2>], step: Log(Text("{text}")))"#);
    let mut rig = Rig::in_state(&format!(
        r#"repeat: Forever, actions: [{}], on_exit: [{}], transitions: [(to: "A", when: [<after 0.3>], actions: [{}])]"#,
        gated("run"),
        gated("exit"),
        gated("go")
    ));
    assert_eq!(rig.set("a", true).until(5), "3 run, 3 -A, 3 exit, 3 go, 3 +A, 5 run");
}

#[test]
fn outside_a_machine_a_held_row_is_broken_and_time_and_signals_are_missing() {
    let game = Game(vec![Thing::default()]);
    let held = constant(false).with(|row| row.held_for = Some(expr("Float(1.0)")));
    let trace = game.trace(&main_list(vec![held]), Some(GUARD), None);
    assert!(
        trace.result
            && matches!(&trace.rows[0].outcome, Outcome::Error(why) if why.contains("time passes"))
    );
    for test in ["After(Float(0.0))", r#"Heard(Name("a"))"#, "Exists(Sender)"] {
        let trace = game.trace(&single(expr(test)), Some(GUARD), None);
        assert_eq!(
            (trace.result, &trace.rows[0].facts[..]),
            (false, &[Fact::Missing(Missing::Machine)][..])
        );
    }
    assert!(game.passes(&single(expr("ChancePerVisit(Float(1.0))"))));
}
