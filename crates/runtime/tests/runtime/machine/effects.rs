//! What actions ask of the game.

use gatewright_runtime::Refusal;

use super::actions::objects;
use super::rig::Rig;
use crate::game::{GUARD, PLAYER};

#[test]
fn a_lasting_effect_is_called_on_each_tick_with_the_time_that_is_left() {
    let mut rig = Rig::in_state("actions: [<wait 0.1>, <work 0.2>, <wait 0.1>, <log end>]");
    assert_eq!(rig.until(9), "1 work Running, 4 end");
    assert_eq!(rig.world.calls, ["work 0 0", "work 0 0.1", "work 0 0.1"]);
}

#[test]
fn an_effect_that_is_refused_at_once_spends_nothing() {
    let mut rig = Rig::in_state(
        r#"actions: [(title: "x", step: Effect((name: "fail", lasting: true))), <wait 0.1>, <log end>]"#,
    );
    assert_eq!(rig.until(9), "1 fail Refused, 1 !x, 1 end");
}

#[test]
fn a_refusal_tells_a_missing_target_from_a_game_that_says_no() {
    let mut rig = Rig::in_state(
        r#"actions: [(step: Effect((name: "fail"))), (step: Effect((name: "fail", target: NoObject)))]"#,
    );
    rig.tick();
    assert_eq!(rig.refusals, [Refusal::Declined, Refusal::Missing]);
}

#[test]
fn leaving_a_state_stops_its_effects_before_its_exit_actions() {
    let mut rig = Rig::in_state(
        r#"actions: [<work 9.0>], on_exit: [(step: Set(Read(property: "A.b", type: Float), Float(1.0)))]"#,
    );
    rig.tick();
    rig.stop();
    assert_eq!(rig.world.calls, ["work 0 0.1", "stop 0", "write 0 0 Float(1.0)"]);
}

#[test]
fn nothing_lasts_in_an_instant_place() {
    let mut rig = Rig::in_state("on_exit: [<wait 9.0>, <work 9.0>, <log end>]");
    assert_eq!(rig.stop(), "0 -A, 0 work Running, 0 end");
    assert_eq!(rig.world.calls, ["work 0 0", "stop 0"]);
}

#[test]
fn an_effect_keeps_its_target_and_is_stopped_when_that_is_removed() {
    let mut rig = Rig::in_state("actions: [<work 9.0>, <log next>]");
    rig.instance.set_target(Some(PLAYER));
    rig.tick();
    rig.instance.set_target(None);
    rig.tick();
    rig.world.removed.push(PLAYER);
    assert_eq!(rig.tick(), "3 !, 3 next");
    assert_eq!(rig.world.calls, ["work 1 0.1", "work 1 0.1", "stop 1"]);
}

#[test]
fn a_spawned_object_joins_its_set() {
    let mut rig = Rig::in_state(
        r#"repeat: Times(2), actions: [(step: Effect((name: "spawn", joins: "others")))]"#,
    );
    rig.until(5);
    assert_eq!(rig.get("others"), objects(&[101, 102]));
}

#[test]
fn an_owner_may_remove_itself() {
    let mut rig = Rig::in_state(
        r#"actions: [(step: Effect((name: "remove"))), <work 1.0>], transitions: [(to: "A")]"#,
    );
    assert_eq!(rig.tick(), "1 remove Done, 1 !, 1 -A, 1 +A");
}

#[test]
fn a_write_goes_where_a_read_would_find_the_component_or_else_to_the_object_named() {
    let mut rig = Rig::in_state(
        r#"actions: [(target: Local("Sword"), step: Group(InOrder, [
            (step: Set(Read(property: "A.b", type: Float, keys: [Name("Fixed")]), Float(1.0))),
            (title: "own", step: Set(Read(property: "A.b", type: Float, search: Own), Float(2.0))),
            (target: Self, step: Set(Read(property: "A.c", type: Object, keys: [Variable("word")]), NoObject)),
        ]))]"#,
    );
    rig.world.health.insert(GUARD, 0.0);
    assert_eq!(rig.tick(), "1 !own");
    assert_eq!(
        rig.world.calls,
        ["write 0 0 Float(1.0)", "write 3 0 Float(2.0)", "write 0 1 Object(None)"]
    );
}
