//! The present values of formulas and scores, as the editor shows them.

use gatewright_model::{Asset, Sort};
use gatewright_sim::GaugeValues;

use crate::game::{Game, Parts, only};
use crate::logic::game;

/// Those of an action of a state, by its index at each level of groups.
fn read(game: &Game, object: &str, (machine, state): (&str, &str), path: &[usize]) -> GaugeValues {
    let top =
        &game.project.machines[machine].state(state).expect("the state").actions.rows[path[0]];
    let row = path[1..].iter().fold(top, |group, index| &group.rows[*index]);
    let asset = Asset::runnable(Sort::Machine, machine);
    let gauges = game.compiled.gauges(&asset, row.id).expect("gauges");
    game.play.watch_asset(object, &asset).expect("it runs that").lookout().read(gauges)
}

fn of_action(action: &str, path: &[usize]) -> GaugeValues {
    let machines = r#""Mood": (initial: "Calm", states: {"Calm": ()}), "Dog": (initial: "Is", states: {"Is": (uses: "Mood")})"#;
    let main = &only(&format!("actions: [{action}]"));
    let assets = r#"object_variables: {"Rank": 2},"#;
    let parts = Parts {
        main,
        machines,
        assets,
        other: r#"machines: ["Dog"], variables: {"Rank": 5}"#,
        ..Parts::default()
    };
    read(parts.game().without_errors().until(0), "Hero", ("Main", "Only"), path)
}

fn scores(values: &GaugeValues) -> Vec<(&str, Option<f32>, bool)> {
    values.candidates.iter().map(|it| (&*it.object, it.score, it.is_best)).collect()
}

#[test]
fn a_formula_shows_its_value_unless_something_is_missing() {
    for (formula, value) in [
        ("1 / Speed", Some("0.667")),
        ("2", Some("2")),
        ("Rank + Other.Rank", Some("7")),
        ("sum(it in Posts: it.z)", Some("6")),
        ("if in_state(Other, 'Mood', 'Calm') then 1 else 2", Some("1")),
        ("if in_state(self, 'Mood', 'Calm') then 1 else 2", Some("2")),
        ("Foe.x", None),
        ("sum(it in Posts: Foe.x)", None),
    ] {
        let values = of_action(
            &format!(r#"(kind: "wait", with: {{"seconds": (formula: "{formula}")}})"#),
            &[0],
        );
        assert_eq!(
            values.formulas,
            [("seconds".to_owned(), value.map(str::to_owned))],
            "{formula}"
        );
    }
}

#[test]
fn an_options_target_is_for_its_actions_and_not_for_its_score() {
    let option = r#"(kind: "best_choice", actions: [(kind: "scored_option", with: {"score": (formula: "target.z + 1")},
        target: Local("Other"), actions: [(kind: "wait", with: {"seconds": (formula: "target.z")})])])"#;
    assert_eq!(of_action(option, &[0, 0]).score, Some(1.0));
    assert_eq!(of_action(option, &[0, 0, 0]).formulas[0].1.as_deref(), Some("3"));
}

#[test]
fn each_candidate_shows_its_score_and_the_best_is_marked() {
    let pick = |with| {
        of_action(
            &format!(r#"(kind: "pick", with: {{{with}, "set": (var: "Posts"), "into": "Foe"}})"#),
            &[0],
        )
    };
    assert_eq!(
        scores(&pick(r#""check": "Farthest""#)),
        [("Other", Some(3.0), false), ("Post", Some(5.0), true)]
    );
    let lowest = pick(r#""check": "Lowest", "score": (formula: "target.Rank")"#);
    assert_eq!(scores(&lowest), [("Other", Some(5.0), false), ("Post", Some(2.0), true)]);
    let tie = pick(r#""check": "Highest", "score": 1"#);
    assert_eq!(scores(&tie), [("Other", Some(1.0), true), ("Post", Some(1.0), false)]);
}

#[test]
fn a_candidate_that_the_filter_leaves_out_has_no_score() {
    let text = crate::logic::text("choosing").replace("3]\"), ", "20]\"), \"list\": \"Is hurt\", ");
    let values = read(Game::of_text(&text).until(0), "Dog", ("Hunter", "Hunt"), &[0, 0]);
    let scored = values.candidates.iter().map(|it| (&*it.object, it.score.is_some(), it.is_best));
    let expected = [
        ("Hero", false, false),
        ("Orc", false, false),
        ("Imp", true, true),
        ("Troll", false, false),
        ("Wolf", true, false),
    ];
    assert_eq!(scored.collect::<Vec<_>>(), expected);
    assert_eq!(values.formulas[0].1.as_deref(), Some("Hero, Orc, Imp, Troll, Wolf"));
}

#[test]
fn a_used_machines_formula_has_the_arguments_of_the_watched_use() {
    let mut game = game("uses");
    game.until(0);
    let seconds =
        |object| read(&game, object, ("Melee", "Strike"), &[0]).formulas.remove(0).1.unwrap();
    assert_eq!(["Sir", "Ogre", "Squire"].map(seconds), ["0.3", "0.4", "0.5"]);
}
