//! Random lists, whose suggestions are carried out as a scenario's steps.

use gatewright_model::scenario::Step;
use gatewright_sim::{Effort, Play, Question};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::lists::{ALARM, NEAR, number, yard};
use crate::stage::{of_list, played, steps};

fn of_variables() -> BoxedStrategy<String> {
    let compare = ["Equal", "NotEqual", "Less", "LessEqual", "Greater", "GreaterEqual"];
    prop_oneof![
        Just(ALARM.to_owned()),
        Just(ALARM.replace("Alarm", "Open")),
        (proptest::sample::select(compare.to_vec()), 2..7)
            .prop_map(|(compare, bound)| number("int", "Ammo", compare, bound)),
    ]
    .boxed()
}

fn of_anything() -> BoxedStrategy<String> {
    let fixed = [
        NEAR,
        r#"kind: "list", with: {"list": "Near"}"#,
        r#"kind: "view_cone", with: {"to": "Player", "angle": 40.0, "range": 15.0}"#,
        r#"kind: "stats", with: {"check": "Value", "stat": "Health", "compare": "Less", "value": 20}"#,
    ];
    prop_oneof![
        of_variables(),
        proptest::sample::select(fixed.to_vec()).prop_map(str::to_owned),
        (-9.0f32..9.0).prop_map(|bound| number("float", "Heat", "Less", bound)),
    ]
    .boxed()
}

fn rows(check: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    fn list(check: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
        let row = (check, any::<bool>(), any::<bool>()).prop_map(|(check, invert, or)| {
            format!("({check}, invert: {invert}, join: {}),", if or { "Or" } else { "And" })
        });
        proptest::collection::vec(row, 1..4).prop_map(|rows| rows.concat())
    }
    let group = |inner| list(inner).prop_map(|rows| format!(r#"kind: "group", rows: [{rows}]"#));
    list(check.prop_recursive(2, 8, 3, group))
}

fn with_rows(rows: &str) -> String {
    yard(&format!(r#"lists: {{"Main": (rows: [{rows}]), "Near": (rows: [({NEAR})])}}"#), "")
}

fn result(play: &Play, steps: &[Step]) -> Option<bool> {
    let mut copy = play.clone();
    copy.step(steps);
    copy.preview().evaluate(Question { list: "Main", target: Some("Guard"), ..Question::default() })
}

proptest! {
    #![proptest_config(Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_suggestion_flips_the_result_and_needs_each_of_its_changes(rows in rows(of_anything())) {
        let text = with_rows(&rows);
        let play = played(&text, 0);
        let why = of_list(&text, "Main", "Guard").why(Effort::QUICK).unwrap();
        for steps in why.suggestions.iter().map(steps) {
            prop_assert_ne!(result(&play, &steps), result(&play, &[]));
            for index in 0..steps.len() {
                let fewer = [&steps[..index], &steps[index + 1..]].concat();
                prop_assert_eq!(result(&play, &fewer), result(&play, &[]));
            }
        }
    }

    #[test]
    fn over_variables_the_first_suggestion_is_as_short_as_brute_force(rows in rows(of_variables())) {
        use gatewright_catalog::Literal::{Bool, Int};
        let text = with_rows(&rows);
        let (play, mut flipping) = (played(&text, 0), Vec::new());
        for (bits, ammo) in (0..4).flat_map(|bits| (1..8).map(move |ammo| (bits, ammo))) {
            let sets = [
                (bits & 1 == 1).then(|| Step::Set("Alarm".into(), Bool(true))),
                (bits & 2 == 2).then(|| Step::Set("Open".into(), Bool(false))),
                (ammo != 4).then(|| Step::Set("Ammo".into(), Int(ammo))),
            ];
            let sets: Vec<_> = sets.into_iter().flatten().collect();
            flipping.extend((result(&play, &sets) != result(&play, &[])).then_some(sets.len()));
        }
        let why = of_list(&text, "Main", "Guard").why(Effort::THOROUGH).unwrap();
        prop_assert_eq!(why.suggestions.first().map(|it| it.changes.len()), flipping.into_iter().min());
    }
}
