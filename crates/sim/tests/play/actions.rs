//! Every built-in action, by the cases in `actions.txt` and `arena_actions.txt`, and the rows that need a machine.

use std::collections::HashSet;

use gatewright_catalog::{Catalog, RowSort};
use gatewright_sim::EventKind::{Effect, Enter, Log};

use crate::game::{Game, Parts, only};
use crate::pit::{Pit, WELCOME};

const TABLE: &str = include_str!("actions.txt");
const ARENA_TABLE: &str = include_str!("arena_actions.txt");

const EAR: &str = r#""Ear": (initial: "Only", states: {"Only": (transitions: [
    (to: "Only", when: (rows: [(kind: "signal", with: {"name": "Ping"})]), actions: [
        (kind: "log", with: {"text": "Ping"}),
        (kind: "log", with: {"text": "True"}, when: (rows: [(kind: "payload_bool")])),
        (kind: "log", with: {"text": "Seven"}, when: (rows: [(kind: "payload_int", with: {"value": 7})])),
        (kind: "log", with: {"text": "Word"}, when: (rows: [(kind: "payload_string", with: {"value": "word"})])),
        (kind: "set", with: {"variable": "Foe", "value": (role: Payload)}),
    ]),
])})"#;

/// `Judge` passes for a payload of 7, true or "word", or for a target near `Post`. `Pulse` passes on
/// every tick. Of the `Chores`, only `Cook` can fail, and does while `Flag` is false.
const CALLEES: &str = r#"
watchers: {
    "Judge": (when: (rows: [
        (kind: "payload_int", with: {"value": 7}),
        (kind: "payload_bool", join: Or),
        (kind: "payload_string", with: {"value": "word"}, join: Or),
        (kind: "nearby", with: {"to": "Post", "distance": 1}, join: Or),
    ])),
    "Pulse": (repeat: 0),
},
checklists: {"Chores": (entries: {
    "Sweep": (then: [(kind: "set", with: {"variable": "Foe", "value": (role: DynamicTarget)})]),
    "Cook": (when: (rows: [(kind: "bool", with: {"a": (var: "Flag")})])),
    "Rest": (),
})},"#;

struct Case {
    line: usize,
    kind: &'static str,
    variant: Option<&'static str>,
    actions: String,
    steps: &'static str,
}

fn cases(table: &'static str) -> Vec<Case> {
    let mut cases = Vec::<Case>::new();
    let lines = table.lines().zip(1..);
    for (text, line) in lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#')) {
        if let Some((action, case)) = text.strip_prefix('+').zip(cases.last_mut()) {
            case.actions += &format!(", {action}");
            continue;
        }
        let parts: Vec<_> = text.split('|').map(str::trim).collect();
        let [check, with, fields, steps] = parts[..] else { panic!("line {line}: {text}") };
        let (kind, variant) =
            check.split_once(" / ").map_or((check, None), |it| (it.0, Some(it.1)));
        let check = variant.map(|name| format!("\"check\": {name:?}, ")).unwrap_or_default();
        let actions = format!("(kind: {kind:?}, with: {{{check}{with}}}, {fields})");
        cases.push(Case { line, kind, variant, actions, steps });
    }
    cases
}

#[test]
fn every_case_passes() {
    let failures = cases(TABLE).into_iter().flat_map(|Case { line, actions, steps, .. }| {
        let main = &only(&format!("actions: [{actions}]"));
        let scenario = &format!("ticks: 30, steps: [{steps}]");
        let other = r#"machines: ["Ear"], watchers: ["Judge", "Pulse"], checklists: ["Chores"]"#;
        let parts =
            Parts { main, machines: EAR, assets: CALLEES, other, scenario, ..Parts::default() };
        let failures = parts.game().without_errors().report().failures;
        failures.into_iter().map(move |failure| format!("actions.txt:{line}: {failure}"))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_case_in_the_arena_passes() {
    let failures =
        cases(ARENA_TABLE).into_iter().flat_map(|Case { line, actions, steps, .. }| {
            let (zone, body) =
                (&format!("automatic: false, limit: 0, {WELCOME}"), r#"profiles: {"Armour": ()}"#);
            let steps =
                &format!(r#"(0, Move("Fox", (0, 0, 0))), (0, Move("Hare", (0, 0, 0))), {steps}"#);
            let pit = Pit { zone, body, actions: &actions, steps, ..Pit::default() };
            let failures = pit.game().report().failures;
            failures.into_iter().map(move |failure| format!("arena_actions.txt:{line}: {failure}"))
        });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_kind_and_variant_has_a_case() {
    let all = [TABLE, ARENA_TABLE].into_iter().flat_map(cases);
    let covered: HashSet<_> = all.map(|case| (case.kind, case.variant)).collect();
    let wanted = Catalog::builtin().kinds(RowSort::Action).flat_map(|kind| {
        kind.checks().iter().map(|check| (kind.id.as_str(), check.name.as_deref()))
    });
    // Only a trigger can hold it, so `logic/quests.ron` has its cases.
    let wanted = wanted.filter(|(kind, _)| *kind != "end_sequence");
    assert_eq!(wanted.filter(|it| !covered.contains(it)).collect::<Vec<_>>(), []);
}

fn a_to_b_when(row: &str) -> Game {
    Game::of_machine(&format!(
        r#"initial: "A", states: {{"A": (transitions: [(to: "B", when: (rows: [{row}]))]), "B": ()}}"#
    ))
}

#[test]
fn after_passes_once_the_state_has_lasted() {
    let mut game = a_to_b_when(r#"(kind: "after", with: {"seconds": 0.7})"#);
    assert_eq!(game.until(20).seen(Enter), ["0 A", "7 B"]);
}

#[test]
fn signal_passes_on_its_own_name_when_it_reaches_the_owner() {
    let mut game = a_to_b_when(r#"(kind: "signal", with: {"name": "Go"})"#);
    game.at(1, r#"Signal("Stay")"#).at(2, r#"Send(name: "Go", to: "Other")"#);
    assert_eq!(game.at(3, r#"Send(name: "Go", to: "Hero")"#).seen(Enter), ["0 A", "3 B"]);
}

#[test]
fn a_chance_per_visit_keeps_its_roll_until_the_state_is_entered_again() {
    // Each visit lasts ten ticks, on each of which the action is tried.
    let logs_per_visit = |per_visit: bool| {
        let mut game = Game::of_machine(&only(&format!(
            r#"actions: [(kind: "log", with: {{"text": "Won"}}, when: (rows: [(kind: "chance", with: {{"per_visit": {per_visit}}})]))],
            repeat: Times(10), transitions: [(to: "Only", check: OnStateFinished)]"#
        )));
        let wins = game.until(400).events.iter().filter(|it| it.event == Log);
        let on = |visit| wins.clone().filter(|it| (it.tick - 1) / 10 == visit).count();
        (0..40).map(on).collect::<HashSet<_>>()
    };
    assert_eq!(logs_per_visit(true), HashSet::from([0, 10]));
    assert!(logs_per_visit(false).iter().any(|wins| (1..10).contains(wins)));
}

#[test]
fn a_move_takes_its_time_exactly_at_any_rate_and_place() {
    let ways =
        [(0.0, 3.0, 3.0, 1), (1000.0, 1003.0, 3.0, 1), (70.0, 0.0, 3.5, 20), (0.1, 0.8, 0.1, 7)];
    for ((from, to, speed, seconds), rate) in
        ways.iter().flat_map(|way| [7, 30, 60, 144].map(|it| (way, it)))
    {
        let mut game = Game::of_machine(&only(&format!(
            r#"actions: [(kind: "move_to", with: {{"check": "Point", "to": ({to}, 0, 0), "speed": {speed}}}), (kind: "log", with: {{"text": "There"}})]"#
        )));
        game.restart_at(rate)
            .at(0, &format!(r#"Move("Hero", ({from}, 0, 0))"#))
            .until(seconds * rate + 1);
        assert_eq!(game.seen(Log), [format!("{} There", seconds * rate)], "{from} at {rate}");
        assert_eq!(game.position("Hero").x, *to);
    }
}

#[test]
fn an_action_of_the_games_is_traced_and_plays_its_mock_body() {
    let mut game = Game::of_text(
        r#"Project(version: 1,
        own: (actions: {
            "dash": (menu: "Own/Dash", fields: {"far": (type: Float)}, answer: Effect(lasting: true), body: "move(target, vector(far, 0, 0), 10, 0)"),
            "shout": (menu: "Own/Shout", answer: Effect(lasting: false)),
        }),
        machines: {"Main": (initial: "Only", states: {"Only": (actions: [
            (kind: "project/dash", with: {"far": 3}, target: Local("Other")),
            (kind: "group", actions: [(kind: "project/shout")]),
        ])})},
        scenes: {"Yard": (objects: {"Hero": (machines: ["Main"]), "Other": ()})})"#,
    )
    .without_errors();
    assert_eq!(game.until(9).seen(Effect), ["1 project/dash", "3 project/shout"]);
    assert_eq!([game.position("Hero").x, game.position("Other").x], [0.0, 3.0]);
}
