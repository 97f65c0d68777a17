use serde_json::{Value, json};

use crate::support::{Folder, Ran, SAMPLE, edited, line_of};

const TRACE: &str = include_str!("../data/sample.trace.jsonl");
const RUN: [&str; 4] = ["run", "game.ron", "Intruder", "--json"];

fn events(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
}

#[test]
fn the_sample_gives_exactly_its_trace() {
    let ran = Folder::with(SAMPLE).run(&RUN).exits(0);
    assert!(ran.stdout.lines().eq(TRACE.lines()) && ran.stderr.is_empty(), "{ran:#?}");
}

#[test]
fn a_failed_expectation_is_told_and_changes_no_status() {
    let line = line_of(SAMPLE, "(18, ExpectState");
    let told = format!(
        "game.ron:{line}: tick 18: expected Guard to be in Down of Sentry, but it is in Fight/Aim"
    );
    Folder::with(edited(SAMPLE, r#", sequences: ["Lockdown"]"#, ""))
        .run(&RUN)
        .exits(0)
        .tells(&told);
}

#[test]
fn a_seed_fixes_the_trace_and_another_gives_another() {
    let boss = include_str!("../../projects/boss.ron");
    let name = "Of 200 attacks, one in four is a Slam";
    let trace = |seed: u32| {
        let project = edited(boss, "ticks: 4450,", &format!("seed: {seed}, ticks: 4450,"));
        Folder::with(project).run(&["run", "game.ron", name]).exits(0).stdout
    };
    let first = trace(7);
    assert!(first == trace(7) && first != trace(8));
}

#[test]
fn people_get_a_line_for_each_event() {
    let ran = Folder::with(SAMPLE).run(&RUN[..3]).exits(0);
    assert_eq!(ran.stdout.lines().count(), TRACE.lines().count());
    let words = ["14", "Guard", "Sentry", "log", "Bang"];
    assert!(ran.stdout.lines().any(|line| line.split_whitespace().eq(words)), "{ran:#?}");
}

#[test]
fn all_adds_the_chatty_events() {
    let all = events(&Folder::with(SAMPLE).run(&[&RUN[..], &["--all"]].concat()).exits(0).stdout);
    let first = |kind: &str| all.iter().find(|event| event["event"] == kind).unwrap();
    let fired = first("transition");
    assert_eq!([&fired["tick"], &fired["name"]], [&json!(10), &json!("Patrol -> Fight")]);
    assert_eq!(fired["site"], "state \"Patrol\", transition 1");
    assert_eq!([&first("debug")["tick"], &first("debug")["result"]], [&json!(5), &json!(false)]);
}

#[test]
fn an_exported_file_runs_in_place_of_the_projects_logic() {
    let folder = Folder::with(SAMPLE);
    folder.run(&["export", "game.ron", "-o", "out.ron"]).exits(0);
    folder.write("game.ron", edited(SAMPLE, "Bang", "Click"));
    let with_program = [&RUN[..], &["--program", "out.ron"]].concat();
    assert_eq!(events(&folder.run(&with_program).exits(0).stdout), events(TRACE));

    folder.write("out.ron", folder.read("out.ron").replace("Transform.position", "Motor.position"));
    folder.run(&with_program).refuses("out.ron: it needs a pack that the project lacks");
    folder.write("out.ron", "Export(");
    folder.run(&with_program).refuses("out.ron:1:");
}

#[test]
fn a_project_with_errors_still_plays() {
    let broken = edited(SAMPLE, r#"(to: "Fight/Aim", check"#, r#"(to: "Fight/Am", check"#);
    let ran = Folder::with(broken).run(&RUN).exits(0).tells("error[unknown-state]");
    // The guard never leaves Fight/Fire, so the sequence runs until it is told that all is clear.
    let before_17 = events(TRACE).into_iter().filter(|event| event["tick"].as_u64() < Some(17));
    let end = json!({"tick": 24, "object": "Bell", "asset": "Lockdown", "event": "disabled", "name": "Lockdown"});
    assert_eq!(events(&ran.stdout), before_17.chain([end]).collect::<Vec<_>>());
}

#[test]
fn an_unknown_scenario_is_bad_usage() {
    Folder::with(SAMPLE).run(&["run", "game.ron", "Intrudr"]).refuses("did you mean \"Intruder\"?");
}

#[test]
fn a_scenario_that_cannot_be_played_exits_with_1() {
    let faults = [
        ("ticks_per_second: 10", "ticks_per_second: 0", "1 to 10000 ticks"),
        ("ticks: 25", "ticks: 4000000000", "over the limit of 1000000"),
        (r#"scene: "Yard""#, r#"scene: "Yrad""#, "did you mean \"Yard\"?"),
    ];
    for (old, new, told) in faults {
        let ran = Folder::with(edited(SAMPLE, old, new)).run(&RUN).exits(1).tells(told);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_long_run_ends_when_its_reader_leaves() {
    let folder = Folder::with(
        r#"Project(version: 1,
        machines: {"Blink": (initial: "On", states: {"On": (transitions: [(to: "On")])})},
        scenes: {"Room": (objects: {"Lamp": (machines: ["Blink"])})},
        scenarios: {"Long": (ticks: 1000000, steps: [(1000000, ExpectNoEvent("", Exit, ""))])})"#,
    );
    let mut command = folder.command(&["run", "game.ron", "Long"]);
    command.stdout(std::io::pipe().unwrap().1);
    assert_eq!(Ran::from(command).exits(0).stderr, "", "the last tick is never reached");
}

#[test]
fn the_trace_names_the_check_by_which_a_zone_refuses() {
    let arena = Folder::with(include_str!("../../projects/shield-parry.ron"));
    let name = "The spring heals one hurt creature at a time";
    let all = events(&arena.run(&["run", "game.ron", name, "--json"]).exits(0).stdout);
    let first = |kind: &str| all.iter().find(|event| event["event"] == kind).unwrap();
    assert_eq!(first("blocked")["name"], "Knight: Conditions");
    assert_eq!(
        [&first("failed")["asset"], &first("failed")["name"]],
        ["Healing spring", "Bandit: Limit"]
    );
}
