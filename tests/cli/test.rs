use serde_json::json;

use crate::support::{Folder, Ran, SAMPLE, edited, line_of};

fn failing() -> String {
    edited(SAMPLE, r#"ExpectVariable("Ammo", 0)"#, r#"ExpectVariable("Ammo", 1)"#)
}

#[test]
fn scenarios_that_pass_exit_with_0() {
    let folder = Folder::with(SAMPLE);
    let ran = folder.run(&["test", "game.ron"]).exits(0);
    ran.prints("ok      game.ron: Intruder (4 expectations)").prints("1 passed, 0 failed");
    let results = json!({"passed": 1, "failed": 0, "errors": 0, "failures": []});
    assert_eq!(folder.run(&["test", "game.ron", "--json"]).exits(0).json(), results);
}

#[test]
fn a_failure_says_what_was_expected_what_happened_and_where() {
    let (folder, line) = (Folder::with(failing()), line_of(&failing(), "(17, Expect"));
    let ran = folder.run(&["test", "game.ron"]).exits(1).prints("0 passed, 1 failed");
    ran.prints(&format!("game.ron:{line}: tick 17: expected Ammo to be 1, but it is 0"));
    let failure = json!({
        "file": "game.ron", "line": line, "scenario": "Intruder", "tick": 17,
        "expected": "Ammo to be 1", "happened": "it is 0",
    });
    assert_eq!(
        folder.run(&["test", "game.ron", "--json"]).exits(1).json()["failures"],
        json!([failure])
    );
}

#[test]
fn it_counts_the_scenarios_of_all_files() {
    let folder = Folder::with(SAMPLE);
    folder.write("twice.ron", edited(&failing(), r#""Sentry", "Down""#, r#""Sentry", "Patrol""#));
    folder.write("none.ron", "Project(version: 1)");
    let ran = folder.run(&["test", "game.ron", "twice.ron", "none.ron", "--json"]).exits(1);
    let results = ran.tells("none.ron: the project has no scenarios").json();
    assert_eq!([&results["passed"], &results["failed"]], [1, 1]);
    assert_eq!(results["failures"].as_array().unwrap().len(), 2);
    folder.run(&["test", "game.ron", "absent.ron"]).refuses("absent.ron: cannot read the file");
    folder.run(&["test"]).refuses("<FILE>");
}

#[test]
fn a_scenario_with_an_error_fails_and_does_not_block_the_export() {
    let faults = [
        (
            r#"Move("Player""#,
            r#"Move("Playr""#,
            "tick 7: expected to move Playr",
            "did you mean \"Player\"?",
        ),
        (r#"scene: "Yard""#, r#"scene: "Yrad""#, "expected to play it", "did you mean \"Yard\"?"),
        ("ticks: 25", "ticks: 17", "tick 18: expected", "comes after the last"),
    ];
    for (old, new, expected, happened) in faults {
        let folder = Folder::with(edited(SAMPLE, old, new));
        folder.run(&["test", "game.ron"]).exits(1).prints(expected).prints(happened);
        folder.run(&["check", "game.ron"]).exits(1).prints(happened);
        folder.run(&["export", "game.ron", "-o", "out.ron"]).exits(0);
    }
}

#[test]
fn an_error_in_the_logic_exits_with_1_though_the_scenarios_pass() {
    let folder = Folder::with(edited(
        SAMPLE,
        r#"(kind: "log", with: {"text": "Bang"})"#,
        r#"(kind: "lgo")"#,
    ));
    let ran = folder.run(&["test", "game.ron", "--junit", "out.xml"]).exits(1);
    ran.tells("error[unknown-kind]").prints("1 passed, 0 failed, 1 error");
    assert!(folder.read("out.xml").contains(r#"<testsuites tests="2" failures="0" errors="1">"#));
}

#[test]
fn junit_keeps_a_users_text_as_text() {
    let project = edited(&failing(), "\"Intruder\"", r#""<b> & \"c\" ]]>\u{1b}""#);
    let (folder, line) = (Folder::with(&project), line_of(&project, "(17, Expect"));
    folder.write("good.ron", SAMPLE);
    folder.run(&["test", "game.ron", "good.ron", "--junit", "out.xml"]).exits(1);
    let failure = format!("game.ron:{line}: tick 17: expected Ammo to be 1, but it is 0");
    let expected = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="2" failures="1" errors="0">
  <testsuite name="game.ron" tests="1" failures="1" errors="0">
    <testcase classname="game" name="&lt;b&gt; &amp; &quot;c&quot; ]]&gt; ">
      <failure message="{failure}">{failure}</failure>
    </testcase>
  </testsuite>
  <testsuite name="good.ron" tests="1" failures="0" errors="0">
    <testcase classname="good" name="Intruder"/>
  </testsuite>
</testsuites>
"#
    );
    assert_eq!(folder.read("out.xml"), expected);
}

#[test]
fn junit_leaves_out_what_xml_cannot_hold() {
    let name = r#""a\u{0}\u{b}\u{fffe}\u{ffff}é😀""#;
    let folder = Folder::with(edited(SAMPLE, "\"Intruder\"", name));
    folder.run(&["test", "game.ron", "--junit", "out.xml"]).exits(0);
    assert!(folder.read("out.xml").contains(r#"name="a    é😀"/>"#));
}

#[test]
fn coverage_names_each_gap_with_its_line_and_fails_nothing() {
    let folder = Folder::with(
        r#"Project(version: 1, machines: {"Door": (initial: "Shut", states: {
            "Shut": (transitions: [(to: "Open", when: (rows: [
                (kind: "signal", with: {"name": "Knock"}, description: "Knocked")]))]),
            "Open": ()})},
        scenes: {"Yard": (objects: {"Gate": (machines: ["Door"])})},
        scenarios: {"Quiet": (scene: "Yard", ticks: 3)})"#,
    );
    (folder.run(&["test", "game.ron", "--coverage"]).exits(0))
        .prints("covered game.ron: 1 of 2 states, 0 of 1 transitions, 1 of 2 row outcomes")
        .prints(
            r#"game.ron:2: never fired: machine "Door", state "Shut", transition 1: Shut -> Open"#,
        )
        .prints(r#"game.ron:4: never entered: machine "Door", state "Open""#);
    let results = folder.run(&["test", "game.ron", "--coverage", "--json"]).json();
    let (coverage, place) =
        (&results["coverage"][0], r#"machine "Door", state "Shut", transition 1, row 1"#);
    assert_eq!(coverage["row_outcomes"], json!({"reached": 1, "total": 2}));
    let gap = json!({"line": 3, "place": place, "title": "Knocked", "never": "true"});
    assert_eq!(coverage["gaps"][1], gap);
}

#[test]
fn junit_never_replaces_a_project() {
    let folder = Folder::with(SAMPLE);
    folder.run(&["test", "game.ron", "--junit", "./game.ron"]).refuses("made from this file");
    assert_eq!(folder.read("game.ron"), SAMPLE);
    folder.run(&["test", "game.ron", "--junit", "absent/out.xml"]).exits(2).tells("out.xml");
}

#[test]
fn the_examples_pass() {
    let example = |name| format!("{}/projects/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    Folder::empty()
        .run(&["test", &example("stealth-guard"), &example("boss")])
        .exits(0)
        .prints(" 0 failed");
}

#[test]
fn a_refused_file_is_a_failure_in_the_junit_report() {
    let folder = Folder::with(SAMPLE);
    folder.write("v1.2/boss.old.ron", "Project(\n<<<<<<< HEAD\n");
    let files = ["./v1.2/boss.old.ron", "absent.ron", "game.ron"];
    let ran = folder.run(&[&["test", "--junit", "out.xml"], &files[..]].concat());
    ran.refuses("boss.old.ron:2:1: this is a merge conflict").tells("absent.ron: cannot read");
    let report = folder.read("out.xml");
    for wanted in [
        r#"<testsuites tests="3" failures="2" errors="0">"#,
        r#"<testcase classname="v1_2.boss_old" name="The project opens">"#,
        r#"<failure message="./v1.2/boss.old.ron:2: expected to open it, but this is a merge"#,
        r#"<testcase classname="game" name="Intruder"/>"#,
    ] {
        assert!(report.contains(wanted), "{wanted} is not in {report}");
    }
}

/// Tests a scenario of 3 ticks, in which the Knight runs these actions and takes 10 damage on tick 1.
fn test_steps(actions: &str, steps: &str) -> Ran {
    let project = format!(
        r#"Project(version: 1, damageables: {{"Body": ()}}, templates: {{"Imp": ()}},
        machines: {{"M": (initial: "A", states: {{"A": (actions: [{actions}], repeat: Forever)}})}},
        scenes: {{"Y": (objects: {{"Post": (), "Knight": (machines: ["M"], damageables: ["Body"],
            components: {{"Stats": (tables: {{"stats": {{"Health": {{}}}}}})}})}})}},
        scenarios: {{"S": (ticks: 3, steps: [(1, Hit((part: "Knight", amount: 10.0))), {steps}])}})"#
    );
    Folder::with(project).run(&["test", "game.ron"])
}

#[test]
fn amounts_are_compared_as_numbers() {
    for amount in ["10", "10.0", "10.00", "010", "+10", "1e1", " 10", "10,0", "10.001"] {
        test_steps("", &format!(r#"(1, ExpectEvent("Knight", Damaged, "{amount}"))"#)).exits(0);
        test_steps("", &format!(r#"(2, ExpectNoEvent("Knight", Damaged, "{amount}"))"#))
            .exits(1)
            .prints("it happened once, at tick 1");
    }
    test_steps("", r#"(2, ExpectNoEvent("Knight", Damaged, "10.01"))"#).exits(0);
}

#[test]
fn a_number_that_no_event_could_have_fails_its_step() {
    for name in ["ten", "10 Health", "NaN"] {
        let step = format!(r#"(2, ExpectNoEvent("Knight", Damaged, "{name}"))"#);
        test_steps("", &step).exits(1).prints("goes by its amount");
    }
    for name in ["Imp 01", "Imp 0", "Imp +1"] {
        let step = format!(r#"(2, ExpectNoEvent("", Spawn, "{name}"))"#);
        test_steps("", &step).exits(1).prints("did you mean \"Imp 1\"?");
    }
}

#[test]
fn the_numbers_in_a_title_are_compared_as_numbers_and_those_in_a_log_line_as_text() {
    let refused = r#"(kind: "change_stat", with: {"check": "Add", "amount": 5.0}, target: Local("Post"), description: "Heal by [5]")"#;
    let never = |title| format!(r#"(3, ExpectNoEvent("Knight", Refused, "{title}"))"#);
    test_steps(refused, &never("Heal by [5.0]")).exits(1).prints("it happened");
    test_steps(refused, &never("Heal by [5.5]")).exits(0);
    let log = r#"(kind: "log", with: {"text": "v1.10"})"#;
    test_steps(log, r#"(3, ExpectNoEvent("Knight", Log, "v1.1"))"#).exits(0);
}

#[test]
fn an_error_fails_a_scenario_that_does_not_expect_it() {
    let spawns = r#"(kind: "spawn", with: {"template": "Imp"}),"#.repeat(1001);
    let limit = "spawning stops at the limit of 1000 copies";
    let failure = format!("game.ron:5: tick 1: expected no error, but {limit} (on Knight)");
    for steps in
        ["", r#"(3, ExpectCount("Post", Error, "", 0))"#, r#"(0, ExpectNoEvent("", Error, ""))"#]
    {
        test_steps(&spawns, steps).exits(1).prints(&failure);
    }
    test_steps(&spawns, &format!(r#"(1, ExpectEvent("Knight", Error, "{limit}"))"#)).exits(0);
    test_steps(&spawns, r#"(3, ExpectCount("", Error, "", 1))"#).exits(0);
    test_steps(&spawns, r#"(3, ExpectNoEvent("", Error, ""))"#).exits(1);
}

/// The coin turns to Heads for one seed in two, which its scenario does not expect.
const COIN: &str = r#"Project(version: 1,
    machines: {"Coin": (initial: "Tails", states: {"Heads": (), "Tails": (transitions: [
        (to: "Heads", when: (rows: [(kind: "signal", with: {"name": "Toss"}), (kind: "chance")])),
    ])})},
    scenes: {"Table": (objects: {"Penny": (machines: ["Coin"])})},
    scenarios: {"A toss": (seed: 5, ticks: 2, steps: [
        (1, Signal("Toss")),
        (2, ExpectState("Penny", "Coin", "Tails")),
    ])},
)"#;

#[test]
fn many_seeds_tell_which_fail_and_how_to_replay_one() {
    let folder = Folder::with(COIN);
    let alone =
        |seed: &u64| folder.run(&["test", "game.ron", "--json", "--seed", &seed.to_string()]);
    let failing: Vec<_> = (5..15).filter(|seed| alone(seed).json()["failed"] == 1).collect();
    assert!((1..10).contains(&failing.len()), "{failing:?}");
    let (first, line) = (failing[0].to_string(), line_of(COIN, "(2, Expect"));
    let list = failing.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");

    let ran = folder.run(&["test", "game.ron", "--seeds", "10", "--junit", "out.xml"]).exits(1);
    let failure = format!("game.ron:{line}: seed {first}: tick 2: expected Penny to be in Tails");
    let ran =
        ran.prints(&format!("A toss ({} of 10 seeds: {list})", failing.len())).prints(&failure);
    ran.prints(&format!("gatewright run game.ron \"A toss\" --seed {first}"));
    let report = folder.read("out.xml");
    assert!(
        report.contains(&failure) && report.contains(&format!("failed seeds: {list}")),
        "{report}"
    );

    let results = folder.run(&["test", "game.ron", "--seeds", "10", "--json"]).exits(1).json();
    assert_eq!([&results["seeds"], &results["failures"][0]["seed"]], [10, failing[0]]);
    assert_eq!(
        results["failed_seeds"],
        json!([{"file": "game.ron", "scenario": "A toss", "seeds": failing}])
    );
    folder.run(&["run", "game.ron", "A toss", "--seed", &first]).exits(0).prints("Heads");
}

#[test]
fn a_count_of_seeds_has_limits() {
    let folder = Folder::with(SAMPLE);
    folder.run(&["test", "game.ron", "--seeds", "3"]).exits(0).prints("(4 expectations, 3 seeds)");
    for count in ["0", "10001", "99999999999999999999", "many"] {
        folder.run(&["test", "game.ron", "--seeds", count]).refuses("--seeds");
    }
}
