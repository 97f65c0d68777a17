//! What scenarios find, and what is found in them.

use gatewright_model::scenario::MAX_TICKS;
use gatewright_sim::{Playable, ScenarioRun, run_scenario};

use crate::game::{Game, Parts, steps};

/// Logs `Bang` on ticks 1 and 2, and is in `Fight/Aim` from tick 2 on.
const MAIN: &str = r#"initial: "Idle", states: {
    "Idle": (actions: [(kind: "log", with: {"text": "Bang"})], repeat: Times(2), transitions: [(to: "Fight", check: OnStateFinished)]),
    "Fight": (initial: "Aim", states: {"Aim": ()}),
}"#;

fn with_scenario(scenario: &str) -> Game {
    Parts { main: MAIN, scenario, ..Parts::default() }.game()
}

fn on_tick_3(step: &str) -> Game {
    with_scenario(&format!("ticks: 3, steps: [(3, {step})]"))
}

#[test]
fn expectations_that_are_met_pass() {
    let met = [
        r#"ExpectState("Hero", "Main", "Fight")"#,
        r#"ExpectNotState("Hero", "Main", "Idle")"#,
        r#"ExpectVariable("Speed", 1.5000001)"#,
        r#"ExpectProperty("Hero", "Stats.value", ["Health"], 50)"#,
        r#"ExpectProperty("", "Sight.is_clear", ["Hero", "Post"], true)"#,
        r#"ExpectList("Near", "Hero", true)"#,
        r#"ExpectList("Near", "", false)"#,
        r#"ExpectNoEvent("Other", Log, "")"#,
        r#"ExpectNoEvent("Wolf 1", Log, "")"#,
        r#"ExpectCount("", Enter, "", 3)"#,
        r#"ExpectCount("Hero", Transition, "Idle -> Fight", 1)"#,
    ];
    for step in met {
        let report = on_tick_3(step).without_errors().report();
        assert_eq!((report.failures, report.checked), (vec![], 1), "{step}");
    }
}

#[test]
fn a_failure_says_what_was_expected_and_what_happened() {
    let unmet = [
        (
            r#"ExpectState("Hero", "Main", "Idle")"#,
            "Hero to be in Idle of Main, but it is in Fight/Aim",
        ),
        (
            r#"ExpectNotState("Hero", "Main", "Fight")"#,
            "Hero not to be in Fight of Main, but it is in Fight/Aim",
        ),
        (r#"ExpectVariable("Speed", 1.501)"#, "Speed to be 1.501, but it is 1.5"),
        (r#"ExpectVariable("Pack", ["Hero"])"#, "Pack to be [Hero], but it is []"),
        (
            r#"ExpectProperty("Hero", "Stats.value", ["Health"], 5)"#,
            "Stats.value(Health) of Hero to be 5, but it is 50",
        ),
        (
            r#"ExpectProperty("Hero", "Stats.value", ["Mana"], 5)"#,
            "Stats.value(Mana) of Hero to be 5, but Hero has no such value",
        ),
        (r#"ExpectList("Near", "Post", false)"#, r#""Near" to be false for Post, but it is true"#),
        (
            r#"ExpectEvent("Hero", Log, "Bang")"#,
            r#"log "Bang" from Hero on this tick, but it last happened at tick 2"#,
        ),
        (r#"ExpectNoEvent("", Exit, "")"#, "no exit event so far, but it happened once, at tick 2"),
        (
            r#"ExpectCount("", Log, "Bang", 1)"#,
            r#"log "Bang" once so far, but it happened 2 times, from tick 1 to tick 2"#,
        ),
        (r#"Remove("Wolf 1")"#, r#"to remove Wolf 1, but the scene has no object "Wolf 1" now"#),
    ];
    for (step, text) in unmet {
        let failures = on_tick_3(step).without_errors().report().failures;
        assert!(
            failures[0].to_string().starts_with(&format!("tick 3: expected {text}")),
            "{failures:?}"
        );
    }
}

#[test]
fn a_faulty_step_is_a_located_error_and_never_passes() {
    let faulty = [
        (r#"Set("Cuont", 1)"#, "unknown-variable", r#"did you mean "Count"?"#),
        (r#"Set("Count", 1.5)"#, "wrong-type", "expected an int"),
        (r#"Set("Foe", "Psot")"#, "unknown-object", r#"did you mean "Post"?"#),
        (r#"ExpectVariable("Flag", 0)"#, "wrong-type", "expected a bool"),
        (r#"Move("Hreo", (0, 0, 0))"#, "unknown-object", r#"did you mean "Hero"?"#),
        (r#"Turn("", 0)"#, "blank-field", "pick an object"),
        (r#"Remove("Wlof 2")"#, "unknown-object", r#"did you mean "Wolf 2"?"#),
        (r#"Signal("")"#, "blank-field", "pick a signal"),
        (r#"Send(name: "Go", from: "Otehr")"#, "unknown-object", r#"did you mean "Other"?"#),
        (r#"Send(name: "Go", payload: [1])"#, "wrong-type", "a payload is"),
        (
            r#"SetProperty("Hero", "Stats.valeu", ["Health"], 1)"#,
            "unknown-property",
            r#"did you mean "Stats.value"?"#,
        ),
        (r#"SetProperty("Hero", "Stats.value", [], 1)"#, "wrong-type", "takes 1 key, not 0"),
        (r#"SetProperty("Hero", "Object.name", [], "Bob")"#, "faulty-scenario", "cannot be set"),
        (
            r#"SetProperty("Post", "Stats.value", ["Health"], 1)"#,
            "faulty-scenario",
            "Stats is missing on Post",
        ),
        (
            r#"ExpectProperty("Hero", "Stats.value", ["Helth"], 1)"#,
            "unknown-name",
            r#"did you mean "Health"?"#,
        ),
        (r#"ExpectNotState("Hero", "Mian", "Idle")"#, "unknown-machine", r#"did you mean "Main"?"#),
        (
            r#"ExpectNotState("Hero", "Main", "Aim")"#,
            "unknown-state",
            r#"did you mean "Fight/Aim"?"#,
        ),
        (r#"ExpectNotState("Post", "Main", "Idle")"#, "faulty-scenario", "does not run"),
        (r#"ExpectList("Naer", "", false)"#, "unknown-list", r#"did you mean "Near"?"#),
        (r#"ExpectAlways(3, "Naer", "")"#, "unknown-list", r#"did you mean "Near"?"#),
        (r#"ExpectNever(3, "Near", "Hreo")"#, "unknown-object", r#"did you mean "Hero"?"#),
        (r#"ExpectAlways(2, "Near", "Hero")"#, "faulty-scenario", "tick 2, comes before"),
        (r#"ExpectAlways(4, "Near", "Hero")"#, "faulty-scenario", "tick 4 comes after the last"),
        (r#"ExpectEventBy(2, "Hero", Log, "")"#, "faulty-scenario", "tick 2, comes before"),
        (r#"ExpectEventBy(4294967295, "", Log, "")"#, "faulty-scenario", "after the last"),
        (r#"ExpectEventBy(3, "", Enter, "Idel")"#, "unknown-state", r#"did you mean "Idle"?"#),
        (r#"ExpectOrder([])"#, "faulty-scenario", "at least two"),
        (r#"ExpectOrder([("", Log, ""), ("", Exit, "Idel")])"#, "unknown-state", "Idle"),
        (r#"ExpectVariableNear("Speed", 1.5, -0.5)"#, "faulty-scenario", "0 or more, not -0.5"),
        (r#"ExpectVariableNear("Flag", false, 1.0)"#, "faulty-scenario", "a number or a vector"),
        (r#"ExpectNoEvent("Hreo", Log, "")"#, "unknown-object", r#"did you mean "Hero"?"#),
        (r#"ExpectNoEvent("", Enter, "Idel")"#, "unknown-state", r#"did you mean "Idle"?"#),
        (r#"ExpectNoEvent("Hero", Transition, "Idle")"#, "faulty-scenario", "two ends"),
        (r#"ExpectNoEvent("Hero", Effect, "project/dash")"#, "unknown-kind", "project/dash"),
        (r#"ExpectCount("", Spawn, "Wolf", 0)"#, "unknown-object", r#"did you mean "Wolf 1"?"#),
    ];
    for (step, code, hint) in faulty {
        let game = on_tick_3(step);
        let [problem] = game.compiled.problems() else { panic!("{step}: {:?}", game.codes()) };
        assert_eq!(
            (problem.code.name(), problem.place.key_after("steps")),
            (code, Some("0")),
            "{step}"
        );
        assert!(problem.message.contains(hint), "{step}: {problem}");
        assert_eq!(game.report().failures.len(), 1, "{step}");
        assert!(game.compiled.export_text().is_ok());
    }
}

#[test]
fn a_step_after_the_last_tick_fails() {
    let game = with_scenario(r#"ticks: 3, steps: [(4, ExpectVariable("Count", 0))]"#);
    assert_eq!(game.codes(), ["faulty-scenario"]);
    assert_eq!(game.report().failures[0].happened, "the scenario ends at tick 3");
}

#[test]
fn steps_go_by_their_ticks_and_inputs_come_before_expectations() {
    let steps = r#"(2, ExpectVariable("Count", 2)), (2, Set("Count", 2)), (1, Set("Count", 1)), (1, ExpectVariable("Count", 1))"#;
    assert_eq!(with_scenario(&format!("ticks: 2, steps: [{steps}]")).report().failures, []);
}

#[test]
fn a_scenario_that_cannot_be_played_is_refused() {
    let too_long = format!("ticks: {}", MAX_TICKS + 1);
    let refused = [
        (r#"scene: "Yrad""#, "unknown-scene", "no scene"),
        (&too_long, "over-limit", "limit of 1000000"),
        ("ticks_per_second: 0", "faulty-scenario", "1 to 10000"),
    ];
    for (fields, code, cause) in refused {
        let game =
            Game::of_text(&format!(r#"Project(version: 1, scenarios: {{"Trial": ({fields})}})"#));
        assert_eq!(game.codes(), [code]);
        let error =
            run_scenario(&game.compiled.play_export(), &game.project, &game.catalog, "Trial");
        assert!(error.unwrap_err().to_string().contains(cause), "{fields}");
    }
}

#[test]
fn steps_read_as_sentences() {
    let steps = steps(
        r#"Turn("Hero", 90), Send(name: "Hit", to: "Hero", from: "Other", payload: 3), ExpectVariable("Foe", "")"#,
    );
    let sentences: Vec<_> = steps.iter().map(ToString::to_string).collect();
    assert_eq!(
        sentences,
        ["Turn Hero to 90°", r#"Send "Hit" with 3 from Other to Hero"#, r#"Expect Foe to be """#]
    );
}

#[test]
fn logic_that_is_loaded_once_finds_the_objects_of_each_scene() {
    let game = Game::of_text(
        r#"Project(version: 1,
            variables: {"Foe": (type: Object, value: "B"), "Pair": (type: List(Object), value: ["A", "B"])},
            lists: {"Near": (rows: [(kind: "distance", with: {"to": "B", "compare": "Less", "distance": 5})])},
            scenes: {
                "Close": (objects: {"A": (), "B": (position: (1, 0, 0))}),
                "Far": (objects: {"B": (position: (9, 0, 0)), "C": (), "A": ()}),
                "Alone": (objects: {"C": (), "A": ()}),
            },
            scenarios: {
                "Close": (scene: "Close", ticks: 0, steps: [(0, ExpectList("Near", "A", true)),
                    (0, ExpectVariable("Foe", "B")), (0, ExpectVariable("Pair", ["A", "B"]))]),
                "Far": (scene: "Far", ticks: 0, steps: [(0, ExpectList("Near", "A", false)),
                    (0, ExpectVariable("Foe", "B")), (0, ExpectVariable("Pair", ["A", "B"]))]),
                "Alone": (scene: "Alone", ticks: 0, steps: [(0, ExpectList("Near", "A", false)),
                    (0, ExpectVariable("Foe", "")), (0, ExpectVariable("Pair", ["A"]))]),
            })"#,
    );
    let playable =
        Playable::new(&game.compiled.play_export(), &game.project, &game.catalog).unwrap();
    for name in ["Close", "Far", "Alone", "Close"] {
        let (mut run, mut play) = ScenarioRun::start(&playable, name).unwrap();
        assert_eq!((run.step(&mut play).1, run.checked()), (Vec::new(), 3), "{name}");
    }
}
