//! A whole machine, and the faults that are common in state machine tools.

use super::rig::{Rig, export};
use crate::game::PLAYER;

#[test]
fn the_sentry_patrols_fights_and_goes_down() {
    let notices =
        r#"(name: "Notices", rows: [(check: Test(Compare(Variable("x"), Less, Float(12.0))))])"#;
    let sentry = r#"initial: "Patrol", any: [(to: "Down", when: [<heard out>])], states: [
        (name: "Patrol", actions: [<wait 0.5>], repeat: Forever, transitions: [
            (to: "Fight", check: OnIterationComplete, when: [(check: List(name: "Notices"))]),
        ]),
        (name: "Fight", initial: "Aim", history: true, on_enter: [<set a Bool(true)>], on_exit: [<log over>], states: [
            (name: "Aim", transitions: [(to: "Fight/Fire", when: [
                <after 0.3>, (check: Test(Compare(Variable("n"), Greater, Int(0)))),
            ])]),
            (name: "Fire", actions: [<log Bang>, <wait 0.2>], repeat: Times(2), transitions: [
                (to: "Fight/Aim", check: OnStateFinished, actions: [<set n Int(0)>]),
            ]),
        ]),
        (name: "Down", is_final: true),
    ]"#;
    let mut rig = Rig::new(&export(notices, sentry), 1);
    assert_eq!(rig.set("x", 20.0).set("n", 2).start(), "0 +Patrol");
    assert_eq!(rig.until(6), "");
    assert_eq!(
        rig.set("x", 11.0).until(17),
        "10 -Patrol, 10 +Fight, 10 +Fight/Aim, 13 -Fight/Aim, 13 +Fight/Fire, 14 Bang, 16 Bang, \
         17 -Fight/Fire, 17 +Fight/Aim"
    );
    assert_eq!((rig.get("a"), rig.get("n")), (true.into(), 0.into()));
    assert_eq!(rig.send("out").until(25), "18 -Fight/Aim, 18 -Fight, 18 over, 18 +Down");
}

#[test]
fn a_removed_target_is_gone_on_the_next_tick() {
    let mut rig = Rig::started(
        r#"states: [(name: "B"), (name: "A", transitions: [(to: "B", when: [(invert: true, check: Test(Exists(Target)))])])]"#,
    );
    rig.instance.set_target(Some(PLAYER));
    assert_eq!(rig.until(2), "");
    rig.world.removed.push(PLAYER);
    assert_eq!(rig.tick(), "3 -A, 3 +B");
}

#[test]
fn two_objects_keep_their_properties_and_timers_apart() {
    let mut rig = Rig::in_state(
        r#"actions: [<wait 0.3>, (step: Set(Read(property: "Local.x", type: Float), Float(5.0)))]"#,
    );
    rig.world.health.extend([(rig.instance.owner(), 0.0), (PLAYER, 0.0)]);
    rig.until(3);
    rig.instance = rig.program.instance(rig.instance.machine(), PLAYER, 1, 1);
    rig.start();
    rig.until(5);
    assert_eq!(rig.world.health.values().collect::<Vec<_>>(), [&5.0, &0.0]);
    rig.tick();
    assert_eq!(rig.world.health[&PLAYER], 5.0);
}

#[test]
fn an_instant_loop_hops_once_a_tick() {
    let mut rig = Rig::started(
        r#"states: [(name: "A", transitions: [(to: "B")]), (name: "B", transitions: [(to: "A")])]"#,
    );
    assert_eq!(rig.until(3), "1 -A, 1 +B, 2 -B, 2 +A, 3 -A, 3 +B");
}

#[test]
fn a_wait_lasts_its_full_second_on_each_lap() {
    let mut rig = Rig::started(
        r#"states: [(name: "A", transitions: [(to: "B")]),
            (name: "B", actions: [<wait 1.0>], transitions: [(to: "A", check: OnStateFinished)])]"#,
    );
    assert_eq!(rig.until(22), "1 -A, 1 +B, 11 -B, 11 +A, 12 -A, 12 +B, 22 -B, 22 +A");
}

#[test]
fn finished_is_not_inherited() {
    let mut rig = Rig::started(
        r#"states: [(name: "A", actions: [<wait 0.1>], transitions: [(to: "B")]),
            (name: "B", actions: [<wait 0.3>], transitions: [(to: "A", check: OnStateFinished)])]"#,
    );
    assert_eq!(rig.until(4), "1 -A, 1 +B, 4 -B, 4 +A");
}

#[test]
fn a_state_stays_finished_until_its_rows_pass() {
    let mut rig = Rig::started(
        r#"states: [(name: "B"),
            (name: "A", actions: [<wait 1.0>], transitions: [(to: "B", check: OnStateFinished, when: [<not a>])])]"#,
    );
    assert_eq!(rig.set("a", true).until(19), "");
    assert_eq!(rig.set("a", false).tick(), "20 -A, 20 +B");
}

#[test]
fn a_signal_that_is_passed_over_does_nothing_later() {
    let mut rig = Rig::started(
        r#"any: [(to: "A", when: [<heard a>]), (to: "B", when: [<heard b>])], states: [(name: "A"), (name: "B")]"#,
    );
    assert_eq!(rig.send("a").until(3), "");
    assert_eq!(rig.send("b").until(9), "4 -A, 4 +B");
}

#[test]
fn a_glimpse_restarts_a_hold() {
    let mut rig = Rig::started(
        r#"states: [(name: "B"), (name: "A", transitions: [(to: "B", when: [
            (invert: true, held_for: Some(Float(2.0)), check: Test(Variable("a"))),
        ])])]"#,
    );
    rig.until(9);
    rig.set("a", true).until(14);
    assert_eq!(rig.set("a", false).until(50), "35 -A, 35 +B");
}

#[test]
fn stopping_runs_each_exit_action_once_inner_first() {
    let mut rig = Rig::in_state(
        r#"initial: "B", on_exit: [<log outer>], states: [(name: "B", on_exit: [<log inner>])]"#,
    );
    assert_eq!(rig.start(), "", "it is running already");
    assert_eq!(rig.stop(), "0 -A/B, 0 inner, 0 -A, 0 outer");
    assert_eq!((rig.stop(), rig.until(3)), (String::new(), String::new()));
    assert_eq!(rig.start(), "3 +A, 3 +A/B");
}
