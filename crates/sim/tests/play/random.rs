//! What holds for any project, tried on random ones.

use std::collections::HashMap;

use gatewright_model::machine::split_path;
use gatewright_runtime::Export;
use gatewright_sim::{EventKind, TraceEvent, run_scenario};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::game::{Game, Parts};

const PATHS: &[&str] = &["A", "B", "B/C", "B/D", "B/D/E", "F"];

const ROWS: &[&str] = &[
    r#"kind: "chance", with: {"weight": 0.4}"#,
    r#"kind: "chance", with: {"weight": 0.6, "per_visit": true}"#,
    r#"kind: "after", with: {"seconds": 0.2}"#,
    r#"kind: "signal", with: {"name": "Go"}"#,
    r#"kind: "list", with: {"list": "Near"}, held_for: 0.2"#,
    r#"kind: "bool", with: {"a": (var: "Flag")}, join: Or, debug: true"#,
];

const INSTANT: &[&str] = &[
    r#"kind: "log", with: {"text": "Hi"}"#,
    r#"kind: "signal", with: {"name": "Go"}"#,
    r#"kind: "set", with: {"variable": "Flag", "value": true}"#,
    r#"kind: "change_stat", with: {"check": "Add"}"#,
    r#"kind: "activate", target: Local("Other")"#,
    r#"kind: "deactivate", target: Local("Other")"#,
    r#"kind: "remove", target: Sender"#,
    r#"kind: "spawn", with: {"template": "Wolf", "set": "Pack"}, when: (rows: [(kind: "object_set", with: {"check": "Empty", "set": (var: "Pack")})])"#,
    r#"kind: "show_message", with: {"text": "Psst"}"#,
    r#"kind: "call_checklist", with: {"check": "Move To Next", "checklist": "Chores"}"#,
    r#"kind: "call_watcher", with: {"check": "Disable", "watcher": "Eye"}, target: Local("Other")"#,
    r#"kind: "choice", actions: [(kind: "log", with: {"text": "Heads"}), (kind: "log", with: {"text": "Tails"})]"#,
];

const LASTING: &[&str] = &[
    r#"kind: "wait", with: {"seconds": 0.2}"#,
    r#"kind: "patrol", with: {"waypoints": (var: "Posts"), "speed": 9}"#,
    r#"kind: "face", with: {"to": "Post"}"#,
    r#"kind: "play_effect", with: {"effect": "Dust", "seconds": 0.3}"#,
    r#"kind: "move_objects", with: {"objects": (var: "Posts"), "seconds": 0.4}"#,
];

const INPUTS: &[&str] = &[
    r#"Signal("Go")"#,
    r#"Set("Flag", false)"#,
    r#"Move("Post", (9, 0, 0))"#,
    r#"Remove("Other")"#,
    r#"Call(on: "Hero", callee: Checklist("Chores"), method: EvaluateAll)"#,
    r#"Call(on: "Other", callee: Watcher("Eye"), method: Enable)"#,
    r#"Remove("Wolf 1")"#,
    r#"SetProperty("Hero", "Object.active", [], false)"#,
    r#"SetProperty("Hero", "Object.active", [], true)"#,
];

fn some_of(items: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = String> {
    vec(items, 0..=most).prop_map(|items| format!("[{}]", items.join(", ")))
}

fn actions(kinds: Vec<&'static str>, most: usize) -> impl Strategy<Value = String> {
    some_of(select(kinds).prop_map(|action| format!("({action})")), most)
}

fn rows(most: usize) -> impl Strategy<Value = String> {
    let row = (select(ROWS), any::<bool>());
    some_of(row.prop_map(|(row, invert)| format!("({row}, invert: {invert})")), most)
}

fn transitions(most: usize) -> impl Strategy<Value = String> {
    let check = select(&["Continuous", "OnStateFinished", "OnIterationComplete"][..]);
    let parts = (select(PATHS), check, rows(2), actions(INSTANT.to_vec(), 1));
    let transition = parts.prop_map(|(to, check, rows, actions)| {
        format!("(to: {to:?}, check: {check}, when: (rows: {rows}), actions: {actions})")
    });
    some_of(transition, most)
}

fn state() -> impl Strategy<Value = String> {
    let (instant, running) =
        (|| actions(INSTANT.to_vec(), 1), actions([INSTANT, LASTING, LASTING].concat(), 3));
    let repeat = select(&["Once", "Times(2)", "Forever"][..]);
    let parts = (instant(), instant(), running, repeat, any::<bool>(), transitions(2));
    parts.prop_map(|(enter, exit, running, repeat, together, transitions)| {
        format!("on_enter: {enter}, on_exit: {exit}, actions: {running}, repeat: {repeat}, together: {together}, transitions: {transitions}")
    })
}

fn trigger() -> impl Strategy<Value = String> {
    let end = prop_oneof![rows(1), Just(r#"[(kind: "events_ended")]"#.to_owned())];
    let parts = (rows(1), actions([INSTANT, LASTING, LASTING].concat(), 2), end, any::<bool>());
    parts.prop_map(|(start, events, end, repeat)| {
        format!("start: (rows: {start}), events: {events}, end: (rows: {end}), repeat: {repeat}")
    })
}

fn sequence() -> impl Strategy<Value = String> {
    let parts = (
        rows(1),
        rows(1),
        actions(INSTANT.to_vec(), 1),
        any::<bool>(),
        proptest::array::uniform3(trigger()),
    );
    parts.prop_map(|(enable, disable, clean_up, repeat, [a, b, c])| {
        let triggers = format!(r#""A": ({a}), "B": ({b}), "C": ({c}, after: ["A"])"#);
        format!("enable: (rows: {enable}), disable: (rows: {disable}), clean_up: {clean_up}, repeat: {repeat}, triggers: {{{triggers}}}")
    })
}

fn entry() -> impl Strategy<Value = String> {
    let parts = (rows(2), actions(INSTANT.to_vec(), 1), actions(INSTANT.to_vec(), 1));
    parts.prop_map(|(rows, then, otherwise)| {
        format!("when: (rows: {rows}), then: {then}, else: {otherwise}")
    })
}

fn assets() -> impl Strategy<Value = String> {
    let settings = || {
        select(&["repeat: 0", "on_enable: true, repeat: 0.3", "on_disable: true, debug: true"][..])
    };
    let parts = (sequence(), settings(), settings(), proptest::array::uniform3(entry()));
    parts.prop_map(|(sequence, eye, chores, [a, b, c])| {
        format!(
            r#"sequences: {{"Show": ({sequence})}}, watchers: {{"Eye": ({eye}, {a})}},
            checklists: {{"Chores": ({chores}, entries: {{"B": ({b}), "C": ({c})}})}},"#
        )
    })
}

/// A machine, one asset of each other sort, and a scenario for them.
fn project() -> impl Strategy<Value = (String, String, String)> {
    let machine = (transitions(1), any::<bool>(), proptest::array::uniform5(state()));
    let machine = machine.prop_map(|(any, history, [a, b, c, d, e])| {
        let inner = format!(r#""C": ({c}), "D": ({d}, initial: "E", states: {{"E": ({e})}})"#);
        let b = format!(r#"{b}, history: {history}, initial: "C", states: {{{inner}}}"#);
        format!(
            r#"initial: "B", any: {any}, states: {{"A": ({a}), "B": ({b}), "F": (is_final: true)}}"#
        )
    });
    let step = (0..=25, select(INPUTS)).prop_map(|(tick, input)| format!("({tick}, {input})"));
    let scenario = (any::<u64>(), some_of(step, 6));
    (
        machine,
        assets(),
        scenario.prop_map(|(seed, steps)| format!("seed: {seed}, ticks: 25, steps: {steps}")),
    )
}

fn game((main, assets, scenario): &(String, String, String)) -> Game {
    let hero = r#"watchers: ["Eye"], checklists: ["Chores"], sequences: ["Show"],"#;
    let other = &format!(r#"{hero} machines: ["Main"]"#);
    Parts { main, assets, scenario, hero, other, wolf: other, machines: "" }.game().without_errors()
}

/// Holds each entry and exit to the states that are open, and answers those of each object.
fn open_states(events: &[TraceEvent]) -> HashMap<&str, Vec<&str>> {
    let mut open = HashMap::<_, Vec<_>>::new();
    for event in events {
        let (stack, path) = (open.entry(event.object.as_str()).or_default(), event.name.as_str());
        if event.event == EventKind::Enter {
            assert_eq!(stack.last().copied().unwrap_or_default(), split_path(path).0, "{event:?}");
            stack.push(path);
        } else if event.event == EventKind::Exit {
            assert_eq!(stack.pop(), Some(path), "{event:?}");
        }
    }
    open
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn entries_and_exits_balance(parts in project()) {
        let mut game = game(&parts);
        let mut run = gatewright_sim::ScenarioRun::new(game.project.scenarios["Trial"].clone());
        while !run.is_over(&game.play) {
            game.events.extend(run.step(&mut game.play).0);
        }
        for (object, open) in open_states(&game.events) {
            prop_assert_eq!(open.last().copied().unwrap_or_default(), game.state(object, "Main"));
        }
        game.play.set_scene(Default::default());
        game.until(26);
        prop_assert!(open_states(&game.events).values().all(Vec::is_empty));
        prop_assert_eq!(game.seen(EventKind::Enabled).len(), game.seen(EventKind::Disabled).len());
    }

    #[test]
    fn a_seed_fixes_the_trace(parts in project()) {
        prop_assert_eq!(game(&parts).report(), game(&parts).report());
    }

    #[test]
    fn the_exported_text_plays_as_its_project_does(parts in project()) {
        let game = game(&parts);
        let exported = Export::from_ron(&game.compiled.export_text().unwrap()).unwrap();
        let report = run_scenario(&exported, &game.project, &game.catalog, "Trial").unwrap();
        prop_assert_eq!(report, game.report());
    }

    #[test]
    fn swapping_in_the_same_logic_changes_nothing(parts in project(), tick in 0..20_u32) {
        let (mut plain, mut swapped) = (game(&parts), game(&parts));
        swapped.until(tick).edit(|_, _| {});
        prop_assert_eq!(&swapped.until(25).events, &plain.until(25).events);
        prop_assert_eq!(swapped.play.markers(), plain.play.markers());
    }
}

#[test]
fn another_seed_or_object_draws_otherwise() {
    let main = r#"initial: "A", states: {"A": (actions: [(kind: "log", with: {"text": "Won"}, when: (rows: [(kind: "chance")]))], repeat: Forever)}"#;
    let wins = |seed: u64, object: &str| {
        let scenario = &format!("seed: {seed}, ticks: 64");
        let parts = Parts { main, scenario, other: r#"machines: ["Main"]"#, ..Parts::default() };
        let events = parts.game().report().events;
        events.into_iter().filter(|it| it.object == object).map(|it| it.tick).collect::<Vec<_>>()
    };
    assert_ne!(wins(1, "Hero"), wins(2, "Hero"));
    assert_ne!(wins(1, "Hero"), wins(1, "Other"));
}
