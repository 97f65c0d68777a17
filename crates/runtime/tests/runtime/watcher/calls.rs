//! Actions that call watchers, and what is refused at load.

use gatewright_runtime::{Export, limits};

use crate::game::PLAYER;
use crate::machine::rig::export_of;
use crate::scene::{Scene, checklist, refusal, watcher};

/// A watcher that makes a call on enabling, and a checklist of the same name.
fn caller(call: &str) -> Export {
    export_of(&format!(
        r#"watchers: [(name: "W", settings: (on_enable: true), entry: (then: [(title: "call", step: Call(({call})))]))],
        checklists: [(name: "W", entries: [(name: "A"), (name: "B", then: [<set n Payload(Int)>, <set foe Target>])])]"#
    ))
}

const CALLEE: &str = r#"callee: Checklist("W"), method: EvaluateAt"#;

#[test]
fn a_call_takes_its_arguments_along_and_stores_the_result() {
    let mut scene = Scene::new(&caller(&format!(
        r#"{CALLEE}, index: Some(Int(1)), target: Some(Object("Player")), payload: Some(Int(7)), result: "a""#
    )));
    assert_eq!(scene.set("foe", None).tick(), "1 ?true, 1 B?true");
    assert_eq!(["a", "n", "foe"].map(|it| scene.get(it)), [true.into(), 7.into(), PLAYER.into()]);
}

#[test]
fn a_call_that_evaluates_nothing_leaves_the_result_alone() {
    for (arguments, events) in [
        ("index: Some(Int(-1))", "1 ?true"),
        (r#"on: Object("Player")"#, "1 ?true"),
        ("on: Sender", "1 ?true, 1 !call"),
        ("payload: Some(Payload(Int))", "1 ?true, 1 !call"),
    ] {
        let mut scene = Scene::new(&caller(&format!(r#"{CALLEE}, {arguments}, result: "a""#)));
        assert_eq!(scene.set("a", true).tick(), events);
        assert_eq!(scene.get("a"), true.into());
    }
}

#[test]
fn calls_that_keep_causing_calls_end() {
    let mut scene = Scene::new(&caller(r#"callee: Watcher("W"), method: Evaluate"#));
    assert_eq!(scene.tick().matches("?true").count(), 1 + limits::CALLS);
    assert_eq!(scene.signals.dropped_calls(), 1);
    assert_eq!((scene.tick().as_str(), scene.signals.dropped_calls()), ("", 0));
}

#[test]
fn a_flawed_call_is_refused() {
    for (call, cause) in [
        (r#"callee: Watcher("X"), method: Enable"#, r#"there is no watcher "X""#),
        (r#"callee: Checklist("X"), method: Enable"#, r#"there is no checklist "X""#),
        (&format!(r#"{CALLEE}, result: "n""#), "expected bool, found int"),
        (&format!("{CALLEE}, index: Some(Float(1.0))"), "expected int, found float"),
    ] {
        assert_eq!(refusal(&caller(call)), format!(r#"watcher "W", then, action 1: {cause}"#));
    }
}

#[test]
fn a_flaw_is_located() {
    for (export, place) in [
        (watcher("entry: (when: [<is n>])"), r#"watcher "W", conditions, row 1"#),
        (watcher(r#"settings: (target: Variable("n"))"#), r#"watcher "W", target"#),
        (checklist("settings: (repeat: Some(Int(1)))"), r#"checklist "C", repeat"#),
        (checklist(r#"entries: [(name: "A"), (name: "A")]"#), r#"checklist "C", entry "A""#),
        (
            checklist(r#"entries: [(name: "A", otherwise: [<set a Int(1)>])]"#),
            r#"checklist "C", entry "A", else, action 1"#,
        ),
        (export_of(r#"watchers: [(name: "W"), (name: "W")]"#), r#"watcher "W""#),
        (export_of(r#"checklists: [(name: "C"), (name: "C")]"#), r#"checklist "C""#),
    ] {
        assert_eq!(refusal(&export).split_once(": ").unwrap().0, place);
    }
}
