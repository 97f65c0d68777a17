//! The problems of object variables, formulas, regions, uses and quests.

use gatewright_compiler::Code;

use crate::problems::{assert_problem, compiled};

const NAMES: &str = r#"variables: {"Gold": 3}, object_variables: {"Ammo": 2, "Crowd": (type: List(Object), value: [])},
    sequences: {"Quest": (triggers: {"Key": ()})}, scenes: {"Yard": (objects: {"Hero": ()})}"#;

/// The machine `M` has one state, `A`, with these fields.
fn with_state(fields: &str) -> String {
    let used = r#""U": (parameters: {"Reach": 1.0}, initial: "In", states: {"In": ()})"#;
    format!(r#"{NAMES}, machines: {{"M": (initial: "A", states: {{"A": ({fields})}}), {used}}}"#)
}

#[test]
fn a_fault_of_a_formula_has_its_bytes() {
    for (formula, part, hint) in [
        ("Gold > Amo", "Amo", "did you mean \"Ammo\""),
        ("Hero.Amo > 1", "Hero.Amo", "did you mean \"Ammo\""),
        ("Hero.Gold > 1", "Hero.Gold", "a project variable"),
        ("Gold + 1", "Gold + 1", "expected a bool"),
        ("`Gold > 1", "`Gold > 1", "no closing backtick"),
        ("Stats.value['Helth'] > 1", "'Helth'", "did you mean \"Health\""),
        ("in_state(Hero, 'N', 'A')", "'N'", "no machine"),
        ("in_state(Hero, 'M', Gold)", "Gold", "in quotes"),
        ("at_stage(Hero, 'Quest', 'Kye', 'Complete')", "'Kye'", "did you mean \"Key\""),
        ("random_int(1, 2.5) > 1", "2.5", "use round"),
    ] {
        let fields = with_state(&format!(
            r#"can_enter: (rows: [(kind: "formula", with: {{"test": "{formula}"}})])"#
        ));
        assert_problem(
            &fields,
            "faulty-formula machines/M/states/A/can_enter/rows/0/with/test",
            hint,
        );
        let (text, range) = compiled(&fields).problems()[0].expression.clone().unwrap();
        assert_eq!(&text[range], part);
    }
}

#[test]
fn the_faults_of_states_are_located_and_the_rest_plays() {
    let random = r#"(formula: "random()")"#;
    let pick = r#"(kind: "pick", with: {"set": (var: "Crowd"), "into": "Ammo"})"#;
    for (fields, code, steps, hint) in [
        (
            r#"parallel: true, initial: "B", states: {"B": ()}"#,
            "faulty-state",
            "initial",
            "no initial state",
        ),
        (
            r#"parallel: true, history: true, states: {"B": ()}"#,
            "faulty-state",
            "history",
            "no history",
        ),
        (
            r#"parallel: true, states: {"B": (entry: [(to: "A/C")]), "C": ()}"#,
            "faulty-state",
            "states/B/entry",
            "junction",
        ),
        (r#"uses: "V""#, "unknown-machine", "uses", "V"),
        (r#"uses: "M""#, "cycle", "uses", "itself"),
        (r#"uses: "U", initial: "B", states: {"B": ()}"#, "faulty-state", "uses", "of its own"),
        (r#"uses: "U", parallel: true"#, "faulty-state", "parallel", "how its states start"),
        (r#"uses: "U", with: {"Reach": true}"#, "wrong-type", "with/Reach", "a float"),
        (
            r#"uses: "U", with: {"Reach": (param: "Reach")}"#,
            "unknown-parameter",
            "with/Reach",
            "Reach",
        ),
        (r#"with: {"Reach": 1}"#, "faulty-state", "with", "uses no machine"),
        (
            r#"uses: "U", transitions: [(to: "A/Im")]"#,
            "unknown-state",
            "transitions/0/to",
            "\"A/In\"",
        ),
        (
            &format!(
                r#"actions: [(kind: "wander", with: {{"around": (formula: "if random() < 0.5 then Hero else self"), "radius": {random}, "speed": {random}, "pause": {random}}})]"#
            ),
            "wrong-type",
            "actions/0",
            "at most 3",
        ),
        (
            r#"actions: [(kind: "end_sequence")]"#,
            "misplaced-action",
            "actions/0",
            "trigger's events",
        ),
        (
            r#"on_enter: [(kind: "repeat", with: {"forever": true})]"#,
            "lasting-action",
            "on_enter/0",
            "takes time",
        ),
        (&format!("actions: [{pick}]"), "wrong-type", "actions/0/with/into", "an object"),
        (
            r#"actions: [(kind: "log", with: {"text": "a"}, target: (formula: "highest(it in Crowd: random())"))]"#,
            "wrong-type",
            "actions/0/target",
            "random",
        ),
        (
            r#"actions: [(kind: "wait", with: {"seconds": (var: "Gold", of: "Hero")})]"#,
            "unknown-variable",
            "actions/0/with/seconds",
            "project variable",
        ),
    ] {
        let fields = with_state(fields);
        assert_problem(&fields, &format!("{code} machines/M/states/A/{steps}"), hint);
        assert_eq!(compiled(&fields).play_export().find_needs().err(), None, "{fields}");
    }
}

#[test]
fn a_scenario_has_to_say_whose_variable_it_means() {
    for (step, code, hint) in [
        (r#"Set("Ammo", 1)"#, "faulty-scenario", "SetFor"),
        (r#"ExpectVariable("Ammo", 1)"#, "faulty-scenario", "ExpectVariableOf"),
        (r#"SetFor("Hero", "Gold", 1)"#, "unknown-variable", "project variable"),
        (r#"SetFor("Hero", "Ammo", true)"#, "wrong-type", "an int"),
        (r#"ExpectEnding("Hero", "Quest", Failed)"#, "faulty-scenario", "Quest"),
    ] {
        let fields = format!(r#"{NAMES}, scenarios: {{"T": (steps: [(0, {step})])}}"#);
        let compiled = compiled(&fields);
        let [problem] = compiled.problems() else { panic!("not one problem for {step}") };
        assert!(problem.code.name() == code && problem.message.contains(hint), "{problem}");
    }
}

/// Each machine has `width` states that use the next, and the last uses `last`.
fn codes_of_chain(length: usize, width: usize, last: &str) -> Vec<Code> {
    let machine = |index: usize| {
        let used = if index + 1 == length { last.to_owned() } else { (index + 1).to_string() };
        let states: String = (0..width).map(|it| format!(r#""{it}": (uses: "{used}"),"#)).collect();
        format!(r#""{index}": (initial: "0", states: {{{states}}}),"#)
    };
    let compiled =
        compiled(&format!("machines: {{{}}}", (0..length).map(machine).collect::<String>()));
    assert_eq!(compiled.play_export().find_needs().err(), None);
    compiled.problems().iter().map(|it| it.code).collect()
}

#[test]
fn uses_that_go_round_or_multiply_are_refused_without_being_written_out() {
    assert_eq!(codes_of_chain(16, 1, ""), []);
    assert_eq!(codes_of_chain(17, 1, ""), [Code::OverLimit]);
    assert_eq!(codes_of_chain(30, 10, "0"), [Code::Cycle; 300]);
    let multiplied = codes_of_chain(12, 10, "");
    assert!(!multiplied.is_empty() && multiplied.iter().all(|it| *it == Code::OverLimit));
}
