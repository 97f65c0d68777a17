//! Object variables, formulas, used machines and quests on the command line.

use serde_json::json;

use crate::support::{Folder, edited, place_of};

const GAME: &str = r#"Project(
    version: 1,
    variables: {
        "Gold": 25,
        "Price": 10,
    },
    object_variables: {
        "Ammo": 0,
    },
    lists: {
        "Can pay": (rows: [
            (kind: "formula", with: {"test": "Gold >= Price * 3"}),
        ]),
        "Armed": (rows: [
            (kind: "formula", with: {"test": "Ammo + Archer.Ammo > 12"}),
        ]),
    },
    machines: {
        "Melee": (parameters: {"Reach": 1.5, "Pace": 1.0}, initial: "Hit", states: {
            "Hit": (actions: [(kind: "wait", with: {"seconds": (formula: "\t1 / `Reach`")})]),
        }),
        "Knight": (initial: "Fight", states: {"Fight": (uses: "Melee", with: {"Reach": 3.0})}),
    },
    sequences: {
        "Plain": (triggers: {"Only": ()}),
        "Won": (triggers: {"Only": (), "Bonus": (optional: true)}),
        "Lost": (triggers: {"Only": (events: [(kind: "end_sequence", with: {"check": "Failed"})])}),
    },
    scenes: {"Yard": (objects: {
        "Archer": (variables: {"Ammo": 12}, machines: ["Knight"], sequences: ["Plain", "Won", "Lost"]),
        "Cook": (),
    })},
    scenarios: {"Day": (ticks: 3)},
)"#;

#[test]
fn check_points_at_the_faulty_part_and_the_rest_still_plays() {
    for (old, new, at, code) in [
        ("Price * 3", "Prize * 3", "Prize", "faulty-formula"),
        ("`Reach`", "`Räch` + 1", "`Räch`", "faulty-formula"),
        ("`Reach`", "sqrt(true) + 1", "sqrt(true)", "faulty-formula"),
        ("Archer.Ammo", "Archer.Gold", "Archer.Gold", "faulty-formula"),
        ("Gold >= Price * 3", "in_state(self, 'Knight', 'Hit')", "'Hit'", "faulty-formula"),
        (r#""Ammo": 0,"#, r#""Ammo": 0, "Gold": 77,"#, "77", "name-taken"),
        (r#""Reach": 3.0"#, r#""Raech": 77"#, "77", "unknown-parameter"),
        (r#""Melee", with: {"Reach": 3.0}"#, r#""Knight""#, r#""Knight")"#, "cycle"),
        (
            r#""Pace": 1.0"#,
            r#""Prey": (type: Object, value: "")"#,
            r#""Melee", with"#,
            "missing-argument",
        ),
        (r#""Ammo": 12"#, r#""Amo": 77"#, "77", "unknown-variable"),
    ] {
        let text = edited(GAME, old, new);
        let (folder, place) = (Folder::with(&text), place_of(&text, at));
        folder
            .run(&["check", "game.ron"])
            .exits(1)
            .prints(&format!("game.ron:{place}: error[{code}]"));
        folder.run(&["run", "game.ron", "Day"]).exits(0).prints("enter       Fight");
    }
}

#[test]
fn eval_shows_the_values_in_a_formula() {
    let ran = Folder::with(GAME).run(&["eval", "game.ron", "Can pay", "--json"]).exits(0).json();
    let detail = ran["rows"][0]["detail"].as_str().unwrap();
    assert!(
        ["Gold 25", "(Price * 3) 30", "Price 10"].iter().all(|it| detail.contains(it)),
        "{detail}"
    );
}

#[test]
fn eval_sets_an_object_variable_for_the_target_or_a_named_object() {
    let folder = Folder::with(GAME);
    let eval =
        |more: &[&str]| folder.run(&[&["eval", "game.ron", "Armed", "--json"], more].concat());
    let result =
        |target, set| eval(&["--target", target, "--set", set]).exits(0).json()["result"].clone();
    assert_eq!(
        [result("Cook", "Ammo=0"), result("Cook", "Ammo=1"), result("Archer", "Ammo=6")],
        [false, true, false]
    );
    assert_eq!([result("Cook", "Archer.Ammo=13"), result("Archer", "Cook.Ammo=-99")], [true, true]);
    eval(&["--set", "Ammo=1"]).refuses("pass --target, or write OBJECT.Ammo");
    eval(&["--set", "Cok.Ammo=1"]).refuses("did you mean \"Cook\"");
    eval(&["--set", "Cook.Ammo=many"]).refuses("holds an int");
    let why = eval(&["--target", "Cook", "--why"]).exits(0).json();
    assert!(why["flips"].as_array().unwrap().contains(&json!({"set": {"Cook.Ammo": 1}})), "{why}");
}

#[test]
fn run_tells_how_a_quest_ends_and_with_all_how_any_sequence_does() {
    let endings = |more: &[&str]| {
        let ran = Folder::with(GAME)
            .run(&[&["run", "game.ron", "Day", "--json"], more].concat())
            .exits(0);
        let events =
            ran.stdout.lines().map(|it| serde_json::from_str::<serde_json::Value>(it).unwrap());
        let endings =
            events.filter(|it| it["event"] == "succeeded" || it["event"] == "sequence failed");
        let mut endings = Vec::from_iter(
            endings.map(|it| format!("{} {}", it["name"], it["event"]).replace('"', "")),
        );
        endings.sort();
        endings
    };
    assert_eq!(endings(&[]), ["Lost sequence failed", "Won succeeded"]);
    assert_eq!(endings(&["--all"]), ["Lost sequence failed", "Plain succeeded", "Won succeeded"]);
}

#[test]
fn merge_joins_edits_of_the_new_fields_and_minds_a_rename_of_what_a_formula_names() {
    let merge = |ours: &str, theirs: &str| {
        let folder = Folder::with(ours);
        folder.write("base.ron", GAME);
        folder.write("theirs.ron", theirs);
        (
            folder.run(&["merge", "base.ron", "game.ron", "theirs.ron"]).status,
            folder.read("game.ron"),
        )
    };
    let ours =
        edited(&edited(GAME, "\"Reach\": 3.0", "\"Reach\": 4.0"), "\"Ammo\": 12", "\"Ammo\": 9");
    let change = |text: &str| {
        edited(&edited(text, "\"Pace\": 1.0", "\"Pace\": 2.0"), "Price * 3", "Price * 4")
    };
    assert_eq!(merge(&ours, &change(GAME)), (Some(0), change(&ours)));
    assert_eq!(
        merge(&GAME.replace("Ammo", "Arrows"), &edited(GAME, "Price * 3", "Price * Ammo")).0,
        Some(1)
    );
}
