//! What scenarios reach, and what they leave out.

use std::sync::Arc;

use gatewright_compiler::compile;
use gatewright_model::Project;
use gatewright_sim::coverage::{Coverage, Tracker};
use gatewright_sim::{run_scenario, start_scenario};

/// Plays every scenario, and holds each to the run that it gives without a tracker.
fn coverage(text: &str) -> Coverage {
    let project = Arc::new(Project::from_ron(text).expect("the project is RON"));
    let (catalog, tracker) = (Arc::new(project.catalog()), Tracker::default());
    let compiled = compile(&project, &catalog);
    let export = compiled.play_export();
    for name in project.scenarios.keys() {
        let (mut run, mut play) =
            start_scenario(&export, &project, &catalog, name).expect("it starts");
        play.cover(&tracker);
        let mut events = Vec::new();
        while !run.is_over(&play) {
            events.extend(run.step(&mut play).0);
        }
        let plain = run_scenario(&export, &project, &catalog, name).expect("it plays");
        assert_eq!(events, plain.events, "{name}");
    }
    Coverage::of(&project, &catalog, compiled.problems(), &tracker.reached())
}

/// The gaps of a scene in which `object` runs `assets`. `YES` is a true row and `NO` a false one.
fn gaps(assets: &str, object: &str, steps: &str) -> Vec<String> {
    let text = format!(
        r#"Project(version: 1, variables: {{"N": 1}}, {assets},
        scenes: {{"S": (objects: {{"O": ({object})}})}},
        scenarios: {{"T": (scene: "S", ticks: 4, steps: [{steps}])}})"#
    );
    let row =
        |b| format!(r#"kind: "int", with: {{"a": (var: "N"), "compare": "Equal", "b": {b}}}"#);
    let found = coverage(&text.replace("YES", &row(1)).replace("NO", &row(2)));
    found.gaps.iter().map(|it| format!("{}: {}", it.place, it.never.word())).collect()
}

#[test]
fn a_row_that_cannot_change_the_result_is_not_evaluated_even_with_debug_on() {
    let machine = r#"machines: {"M": (initial: "A", states: {"B": (), "A": (transitions: [
        (to: "B", when: (rows: [(NO), (YES, debug: true), (YES, join: Or, invert: true)])),
        (to: "B", active: false, when: (rows: [(YES)])),
    ])})}"#;
    let transition = r#"machine "M", state "A", transition 1"#;
    let expected = [
        r#"machine "M", state "B": entered"#.to_owned(),
        format!("{transition}: fired"),
        format!("{transition}, row 1: true"),
        format!("{transition}, row 2: evaluated"),
        format!("{transition}, row 3: true"),
    ];
    assert_eq!(gaps(machine, r#"machines: ["M"]"#, ""), expected);
}

#[test]
fn rows_count_through_groups_and_named_lists_unless_they_are_off_or_broken() {
    let assets = r#"lists: {
        "Inner": (rows: [(kind: "group", rows: [(YES), (NO, join: Or)]), (NO, active: false)]),
        "Outer": (rows: [(kind: "nonsense"), (kind: "group"), (kind: "list", with: {"list": "Inner"})]),
    }"#;
    let once = r#"(1, ExpectList("Outer", "O", true))"#;
    let expected = [
        r#"list "Inner", row 1: false"#,
        r#"list "Inner", row 1.1: false"#,
        r#"list "Inner", row 1.2: evaluated"#,
        r#"list "Outer", row 3: false"#,
    ];
    assert_eq!(gaps(assets, "", once), expected);
    let twice = format!(r#"{once}, (2, Set("N", 3)), (2, ExpectList("Outer", "O", false))"#);
    assert_eq!(gaps(assets, "", &twice), [r#"list "Inner", row 1.2: true"#]);
}

#[test]
fn a_trigger_counts_once_it_has_completed() {
    let sequence = r#"sequences: {"Q": (triggers: {
        "Done": (), "Stuck": (end: (rows: [(NO)])), "Later": (after: ["Stuck"], start: (rows: [(YES)])),
    })}"#;
    let expected = [
        r#"sequence "Q", trigger "Stuck": completed"#,
        r#"sequence "Q", trigger "Later": satisfied"#,
        r#"sequence "Q", trigger "Stuck", end, row 1: true"#,
        r#"sequence "Q", trigger "Later", start, row 1: evaluated"#,
    ];
    assert_eq!(gaps(sequence, r#"sequences: ["Q"]"#, ""), expected);
}

#[test]
fn gates_count_and_a_list_that_is_never_tested_does_not() {
    let machine = r#"machines: {"M": (initial: "A", states: {"A": (
        can_exit: (rows: [(YES)]),
        on_enter: [(kind: "group", actions: [(kind: "log", when: (rows: [(NO)]))])],
    )})}"#;
    let expected = [
        r#"machine "M", state "A", can exit, row 1: evaluated"#,
        r#"machine "M", state "A", on enter, action 1.1, row 1: true"#,
    ];
    assert_eq!(gaps(machine, r#"machines: ["M"]"#, ""), expected);
}

/// They share one name, and still do not share their outcomes.
#[test]
fn the_rows_of_every_sort_of_asset_count() {
    let assets = r#"packs: ["creatures"],
        watchers: {"X": (on_enable: true, when: (rows: [(YES)]))},
        checklists: {"X": (on_enable: true, entries: {"E": (when: (rows: [(NO)]))})},
        zones: {"X": (conditions: (rows: [(YES)]), activation_reaction: [(kind: "log", when: (rows: [(NO)]))])},
        damageables: {"X": (default: (
            can_receive: (rows: [(YES)]), multipliers: {"M": (value: 2, when: (rows: [(NO)]))},
        ))},
        reactions: {"X": (actions: [(kind: "log", when: (rows: [(YES)]))])}"#;
    let objects = r#"watchers: ["X"], checklists: ["X"], zones: ["X"], components: {"Area": ()}),
        "P": (damageables: ["X"], components: {
            "Animal": (), "Stats": (tables: {"stats": {"Health": {}}}),
        }"#;
    let found = gaps(assets, objects, r#"(2, Hit((part: "P", amount: 1.0, reaction: "X")))"#);
    let nevers: Vec<_> = found.iter().filter_map(|it| it.rsplit(": ").next()).collect();
    assert_eq!(nevers, ["false", "true", "false", "true", "false", "true", "false"], "{found:#?}");
}

#[test]
fn tracking_changes_no_run_of_the_examples() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../projects");
    let files = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let texts = files.filter_map(|path| std::fs::read_to_string(path).ok());
    let projects = texts.filter(|text| Project::from_ron(text).is_ok());
    assert!(projects.map(|text| coverage(&text).row_outcomes.reached).sum::<usize>() > 0);
}

#[test]
fn what_any_use_reaches_counts_for_the_used_machine() {
    let machines = r#"machines: {
        "M": (initial: "Use", states: {"Use": (uses: "U")}),
        "U": (initial: "A", any: [(to: "B", when: (rows: [(YES)]))], states: {"A": (), "B": (), "C": ()}),
    }"#;
    let steps = r#"(3, Set("N", 2)), (3, GoTo("O", "M", "Use/A"))"#;
    assert_eq!(gaps(machines, r#"machines: ["M"]"#, steps), [r#"machine "U", state "C": entered"#]);
}
