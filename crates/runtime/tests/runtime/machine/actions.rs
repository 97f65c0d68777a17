//! The order and timing of actions, and what they do to variables.

use std::time::Duration;

use gatewright_runtime::{Object, Value};

use super::rig::Rig;
use crate::game::PLAYER;

fn events_of(actions: &str) -> String {
    Rig::in_state(&format!("actions: [{actions}]")).until(20)
}

#[test]
fn a_tick_is_spent_once_and_not_by_instant_actions_or_waits_of_nothing() {
    assert_eq!(events_of("<log a>, <wait 0.1>, <log b>, <wait 0.1>, <log c>"), "1 a, 1 b, 2 c");
    assert_eq!(events_of("<wait 0.0>, <wait -1.0>, <wait 0.1>, <wait 0.0>, <log a>"), "1 a");
    assert_eq!(events_of("<wait 0.15>, <wait 0.15>, <log a>"), "3 a");
    let nan = "(step: Wait(Call(Divide, [Variable(\"x\"), Variable(\"x\")]))), <wait 0.1>, <log a>";
    assert_eq!(events_of(nan), "1 a");
}

#[test]
fn ticks_that_are_rounded_down_still_end_a_wait_on_time() {
    let mut rig = Rig::in_state(r#"actions: [(step: Wait(Variable("x"))), <log a>]"#);
    rig.step = Duration::from_nanos(33_333_333);
    rig.set("x", 1.0).tick();
    assert_eq!(rig.set("x", 9.0).until(99), "30 a", "the length is read as the wait starts");
}

#[test]
fn each_iteration_starts_on_the_next_tick() {
    assert_eq!(Rig::in_state("repeat: Times(3), actions: [<log a>]").until(9), "1 a, 2 a, 3 a");
}

#[test]
fn together_each_action_gets_the_time_and_runs_once() {
    let mut rig = Rig::in_state(
        r#"together: true, repeat: Times(2), actions: [<log a>,
            (step: Steps([Wait(Float(0.3)), Log(Text("slow"))])), (step: Steps([Wait(Float(0.1)), Log(Text("fast"))]))]"#,
    );
    assert_eq!(rig.until(9), "1 a, 1 fast, 3 slow, 4 a, 4 fast, 6 slow");
    assert_eq!(
        events_of("(step: Group(Together, [<wait 0.1>, <log a>])), <wait 0.1>, <log b>"),
        "1 a, 2 b"
    );
}

#[test]
fn a_list_goes_on_after_a_refusal_but_steps_do_not() {
    let actions = r#"(title: "x", step: Steps([Broken("why"), Log(Text("never"))])),
        (when: [<is a>], step: Log(Text("gated"))), (active: false, step: Log(Int(1))), <log on>"#;
    assert_eq!(events_of(actions), "1 !x, 1 on");
}

#[test]
fn a_group_is_done_if_any_action_is_or_none_is_on() {
    let shut = "(when: [<is a>], step: Steps([]))";
    for order in ["InOrder", "Together", "OneOf"] {
        let then = |actions: &str| {
            events_of(&format!(
                r#"(step: Steps([Group({order}, [{actions}]), Log(Text("done"))]))"#
            ))
        };
        assert_eq!(then(shut), "");
        assert_eq!(then(&format!("{shut}, <wait 0.2>, {shut}")), "2 done");
        assert_eq!(then("(active: false, step: Steps([]))"), "1 done");
    }
}

#[test]
fn gates_and_branches_are_decided_at_the_start() {
    let mut rig = Rig::in_state(
        r#"actions: [(when: [<not a>], step: If(Variable("a"), Log(Text("no")),
            Steps([Set(Variable("a"), Bool(true)), Wait(Float(0.3)), Log(Text("yes"))])))]"#,
    );
    assert_eq!(rig.until(9), "3 yes");
}

#[test]
fn a_cooldown_counts_from_each_start_across_visits_and_is_shared_by_name() {
    let cooling = |name, text| {
        format!(
            r#"(cooldown: Some((seconds: Float(0.3), name: "{name}")), step: Log(Text("{text}")))"#
        )
    };
    let state = |actions: [String; 2]| {
        Rig::in_state(&format!(r#"actions: [{}], transitions: [(to: "A")]"#, actions.join(",")))
    };
    let logs = |mut rig: Rig| {
        let events = rig.until(5);
        events.split(", ").filter(|it| !it.ends_with('A')).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(logs(state([cooling("", "a"), cooling("", "b")])), "1 a, 1 b, 4 a, 4 b");
    assert_eq!(logs(state([cooling("both", "a"), cooling("both", "b")])), "1 a, 4 a");
}

#[test]
fn variables_are_set_unset_and_copied() {
    let mut rig = Rig::in_state(
        r#"actions: [(step: Set(Variable("others"), Variable("crowd"))), <set foe NoObject>,
            (step: Set(Variable("crowd"), List(Object, [Owner]))),
            (title: "missing", step: Insert("crowd", Variable("foe")))]"#,
    );
    assert_eq!(rig.tick(), "1 !missing");
    assert_eq!(rig.get("foe"), Value::Object(None));
    assert_eq!((rig.get("others"), rig.get("crowd")), (objects(&[1, 2]), objects(&[0])));
}

pub fn objects(handles: &[u64]) -> Value {
    Value::List(handles.iter().map(|handle| Object(*handle).into()).collect())
}

#[test]
fn a_list_holds_an_item_once() {
    let mut rig = Rig::in_state(
        r#"actions: [(step: Steps([Insert("crowd", Owner), Insert("crowd", Owner), Take("crowd", Variable("foe"))]))]"#,
    );
    rig.tick();
    assert_eq!(rig.get("crowd"), objects(&[2, 0]));
}

#[test]
fn each_goes_through_the_items_that_it_started_with_and_that_still_exist() {
    let state = r#"actions: [(step: Each(item: "it", of: Variable("crowd"),
        step: Steps([Take("crowd", Item("it")), Wait(Float(0.1)), Insert("others", Item("it")), Log(Text("turn"))])))]"#;
    let mut rig = Rig::in_state(state);
    assert_eq!(rig.until(9), "1 turn, 2 turn");
    assert_eq!((rig.get("crowd"), rig.get("others")), (objects(&[]), objects(&[1, 2])));
    let mut rig = Rig::in_state(state);
    rig.world.removed.push(PLAYER);
    assert_eq!(rig.until(9), "1 turn");
}

#[test]
fn loops_that_multiply_are_refused_rather_than_hang() {
    let each = |step, _| format!(r#"Each(item: "it", of: Variable("crowd"), step: {step})"#);
    let mut rig =
        Rig::in_state(&format!("actions: [(step: {})]", (0..4).fold("Steps([])".to_owned(), each)));
    assert!(rig.set("crowd", objects(&(0..1000).collect::<Vec<_>>())).tick().starts_with("1 !"));
}

#[test]
fn loops_side_by_side_keep_their_items_whatever_their_size() {
    let each = |items: &str, seconds, step: &str| {
        format!(
            r#"(step: Each(item: "it", of: List({items}), step: Steps([Wait(Float({seconds})), {step}])))"#
        )
    };
    let texts = r#"Text, [Text(""), Text("Große Türen öffnen"), Text("12345678")]"#;
    let vectors = "Vector, [Vector((1, 2, 3)), Vector((4, 5, 6))]";
    let (says, sets) = (r#"Log(Item("it"))"#, r#"Set(Variable("x"), Call(Z, [Item("it")]))"#);
    // The first loop ends early, and the others move into its room.
    let loops =
        [each("Int, [Int(1)]", 0.1, "Pause"), each(vectors, 0.2, sets), each(texts, 0.2, says)];
    for is_saved in [false, true] {
        let mut rig = Rig::in_state(&format!("together: true, actions: [{}]", loops.join(", ")));
        for (tick, said, x) in
            [(2, "2 ", 3.0), (4, "4 Große Türen öffnen", 6.0), (6, "6 12345678", 6.0)]
        {
            rig.until(tick - 1);
            if is_saved {
                crate::saves::reload(&rig.program, &mut rig.instance);
            }
            assert_eq!((rig.tick().as_str(), rig.get("x")), (said, x.into()));
        }
    }
}
