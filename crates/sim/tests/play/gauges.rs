//! The present values of formulas and scores, as the editor shows them.

use gatewright_catalog::{Formula, Type};
use gatewright_compiler::Gauges;
use gatewright_model::{Asset, Operand, Row, Sort};
use gatewright_sim::{GaugeValues, Lookout};

use crate::game::{Game, Parts, only};
use crate::logic::game;

/// An action of a state, as one object runs it.
struct Watched<'a> {
    game: &'a Game,
    asset: Asset,
    row: &'a Row,
    gauges: &'a Gauges,
    lookout: Lookout<'a>,
}

impl<'a> Watched<'a> {
    /// `path` is the action's index at each level of groups.
    fn new(game: &'a Game, object: &str, (machine, state): (&str, &str), path: &[usize]) -> Self {
        let state = game.project.machines[machine].state(state).expect("the state");
        let row = path[1..].iter().fold(&state.actions.rows[path[0]], |it, index| &it.rows[*index]);
        let asset = Asset::runnable(Sort::Machine, machine);
        let gauges = game.compiled.gauges(&asset, row.id).expect("gauges");
        let lookout = game.play.watch_asset(object, &asset).expect("it runs that").lookout();
        Self { game, asset, row, gauges, lookout }
    }

    fn values(&self) -> GaugeValues {
        self.lookout.read(self.gauges)
    }

    /// The value of the formula of a Wait.
    fn seconds(&self) -> Option<String> {
        let Operand::Formula(text) = &self.row.with["seconds"] else { panic!("no formula") };
        let vocabulary = &self.game.project.formula_names(&self.asset);
        let formula = Formula { text, catalog: &self.game.catalog, vocabulary };
        let term = formula.expression(&Type::Float, 0, |_, _| None).expect("a sound formula");
        self.lookout.in_words(term, &self.gauges.targets)
    }
}

fn of_action<T>(action: &str, path: &[usize], read: fn(&Watched) -> T) -> T {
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
    read(&Watched::new(parts.game().without_errors().until(0), "Hero", ("Main", "Only"), path))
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
        let wait = format!(r#"(kind: "wait", with: {{"seconds": (formula: "{formula}")}})"#);
        assert_eq!(of_action(&wait, &[0], |it| it.seconds()).as_deref(), value, "{formula}");
    }
}

#[test]
fn an_options_target_is_for_its_actions_and_not_for_its_score() {
    let option = r#"(kind: "best_choice", actions: [(kind: "scored_option", with: {"score": (formula: "target.z + 1")},
        target: Local("Other"), actions: [(kind: "wait", with: {"seconds": (formula: "target.z")})])])"#;
    assert_eq!(of_action(option, &[0, 0], |it| it.values()).score, Some(1.0));
    assert_eq!(of_action(option, &[0, 0, 0], |it| it.seconds()).as_deref(), Some("3"));
}

#[test]
fn each_candidate_shows_its_score_and_the_best_is_marked() {
    let pick = |with| {
        of_action(
            &format!(r#"(kind: "pick", with: {{{with}, "set": (var: "Posts"), "into": "Foe"}})"#),
            &[0],
            |it| it.values(),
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
    let values =
        Watched::new(Game::of_text(&text).until(0), "Dog", ("Hunter", "Hunt"), &[0, 0]).values();
    let scored = values.candidates.iter().map(|it| (&*it.object, it.score.is_some(), it.is_best));
    let expected = [
        ("Hero", false, false),
        ("Orc", false, false),
        ("Imp", true, true),
        ("Troll", false, false),
        ("Wolf", true, false),
    ];
    assert_eq!(scored.collect::<Vec<_>>(), expected);
}

#[test]
fn a_used_machines_formula_has_the_arguments_of_the_watched_use() {
    let mut game = game("uses");
    game.until(0);
    let seconds =
        |object| Watched::new(&game, object, ("Melee", "Strike"), &[0]).seconds().unwrap();
    assert_eq!(["Sir", "Ogre", "Squire"].map(seconds), ["0.3", "0.4", "0.5"]);
}
