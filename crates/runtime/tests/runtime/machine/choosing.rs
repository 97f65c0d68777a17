//! Picking an object, keeping a value, random numbers, and any object as a target.

use std::collections::BTreeSet;

use gatewright_runtime::{Object, Value};

use super::rig::{Rig, export};
use crate::game::{GUARD, PLAYER};
use crate::scene::{Scene, refusal, watcher};

const HEALTH: &str = r#"Read(property: "Stats.value", type: Float, of: Item("it"))"#;

/// On each tick it picks one of "others" into the guard's "mark", and says so if there is none.
fn picker(quantifier: &str, score: &str) -> Rig {
    let best = format!(
        r#"Each(quantifier: {quantifier}, item: "it", of: Variable("others"), test: {score})"#
    );
    let mut rig = Rig::in_state(&format!(
        r#"repeat: Forever, actions: [(step: Group(FirstThatWorks, [(step: Pick(Variable("mark"), {best})), <log none>]))]"#
    ));
    rig.set("others", Value::List((10..16).map(|it| Object(it).into()).collect()));
    rig
}

#[test]
fn pick_takes_the_first_of_the_best_and_passes_over_those_without_a_score() {
    for (quantifier, first, second) in [("Lowest", 12, 14), ("Highest", 13, 15)] {
        let mut rig = picker(quantifier, HEALTH);
        let health = [(11, f32::NAN), (12, -1.0), (13, 7.0), (14, -1.0), (15, 7.0)];
        rig.world.health = health.map(|(id, health)| (Object(id), health)).into();
        assert_eq!((rig.tick(), rig.own(GUARD, "mark")), (String::new(), Object(first).into()));
        rig.world.removed.push(Object(first));
        assert_eq!((rig.tick(), rig.own(GUARD, "mark")), (String::new(), Object(second).into()));
        rig.world.health.clear();
        assert_eq!((rig.tick(), rig.own(GUARD, "mark")), ("3 none".into(), Value::Object(None)));
    }
}

#[test]
fn a_random_score_picks_each_candidate_equally_often() {
    let mut rig = picker("Lowest", "Random(0)");
    let picks: Vec<_> = (0..1200).map(|_| (rig.tick(), rig.own(GUARD, "mark")).1).collect();
    for candidate in 10..16 {
        // 200 are expected, with a standard deviation of 13.
        let count = picks.iter().filter(|it| **it == Object(candidate).into()).count();
        assert!((148..252).contains(&count), "{candidate}: {count}");
    }
}

#[test]
fn random_numbers_of_one_row_are_equal_only_if_they_have_the_same_number() {
    let when = |other| format!("when: [(check: Test(Compare(Random(0), Equal, Random({other}))))]");
    let mut rig = Rig::in_state(&format!(
        r#"repeat: Forever, actions: [({}, step: Log(Text("same"))), ({}, step: Log(Text("other")))]"#,
        when(0),
        when(1)
    ));
    assert_eq!(rig.until_also_reloaded(3), "1 same, 2 same, 3 same");
}

#[test]
fn let_keeps_its_value_while_its_step_runs() {
    let mut rig = Rig::in_state(
        r#"repeat: Forever, actions: [(step: Let(item: "roll", value: Random(0),
            step: During(item: "share", seconds: Float(0.3), step: Set(Variable("x"), Item("roll")))))]"#,
    );
    let mut roll = || {
        rig.reload();
        rig.tick();
        let Value::Float(roll) = rig.get("x") else { panic!("no float") };
        assert!((0.0..1.0).contains(&roll));
        roll.to_bits()
    };
    let laps = [(); 4].map(|()| BTreeSet::from([roll(), roll(), roll()]));
    assert_eq!(laps.each_ref().map(BTreeSet::len), [1; 4]);
    assert_eq!(BTreeSet::from(laps).len(), 4);
}

#[test]
fn let_is_refused_without_its_value() {
    let mut rig = Rig::in_state(
        r#"actions: [(title: "keep", step: Let(item: "it", value: Variable("mark"), step: Log(Text("ran"))))]"#,
    );
    assert_eq!(rig.clone().set_own(GUARD, "mark", PLAYER).tick(), "1 ran");
    assert_eq!(rig.tick(), "1 !keep");
}

/// The mark of the guard's foe.
const FOES_MARK: &str = r#"Value(VariableOf("mark", Variable("foe")))"#;

#[test]
fn a_hold_counts_for_the_object_that_its_target_gives_now() {
    let row =
        format!("(target: {FOES_MARK}, held_for: Some(Float(0.3)), check: Test(Exists(Target)))");
    let mut rig = Rig::in_state(&format!(r#"transitions: [(to: "A", when: [{row}])]"#));
    assert_eq!(rig.until_also_reloaded(5), "");
    assert_eq!(rig.set_own(PLAYER, "mark", Object(8)).until_also_reloaded(7), "");
    assert_eq!(rig.set_own(PLAYER, "mark", Object(9)).until_also_reloaded(11), "11 -A, 11 +A");
}

#[test]
fn an_action_acts_on_any_object_and_is_refused_without_one() {
    let mut rig = Rig::in_state(&format!(
        r#"repeat: Forever, actions: [(title: "arm", target: {FOES_MARK}, step: Set(VariableOf("ammo", Target), Int(1)))]"#
    ));
    assert_eq!(rig.tick(), "1 !arm");
    assert_eq!(rig.set_own(PLAYER, "mark", Object(8)).tick(), "");
    assert_eq!([Object(8), PLAYER].map(|it| rig.own(it, "ammo")), [1.into(), 6.into()]);
}

#[test]
fn a_watcher_looks_at_any_object() {
    let mut scene = Scene::new(&watcher(&format!(
        r#"settings: (target: {FOES_MARK}, repeat: Some(Float(0.0))), entry: (when: [(check: Test(VariableOf("ready", Target)))])"#
    )));
    let [mark, ready] = ["mark", "ready"].map(|it| scene.program.object_variable(it).unwrap());
    scene.variables.set_for(Object(8), ready, true).unwrap();
    assert_eq!(scene.tick(), "1 ?false");
    scene.variables.set_for(PLAYER, mark, Object(8)).unwrap();
    assert_eq!(scene.tick(), "2 ?true");
}

#[test]
fn what_cannot_be_picked_or_aimed_at_is_refused() {
    let lowest = |of| format!(r#"Each(quantifier: Lowest, item: "it", of: {of}, test: Random(0))"#);
    for (action, expected) in [
        (r#"step: Pick(Variable("n"), Owner)"#.into(), "expected object, found int"),
        (r#"step: Pick(Owner, Owner)"#.into(), "expected a variable"),
        (
            format!(r#"step: Pick(Variable("mark"), {})"#, lowest("Range(Int(3))")),
            "expected a list of objects",
        ),
        (
            format!("target: Value({}), step: Pause", lowest(r#"Variable("crowd")"#)),
            "a target cannot be drawn at random",
        ),
        (r#"step: Set(VariableOf("n", Owner), Int(1))"#.into(), r#""n" is no object variable"#),
        ("step: End(Failed)".to_owned(), "only a trigger's event can end a sequence"),
    ] {
        let export = export("", &format!(r#"states: [(name: "A", actions: [({action})])]"#));
        assert_eq!(
            refusal(&export),
            format!(r#"machine "M", state "A", while active, action 1: {expected}"#)
        );
    }
}
