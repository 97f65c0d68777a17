//! `During`, `Pause`, `Range`, `WasFilled` and `EventsEnded`.

use gatewright_runtime::export::Part;
use gatewright_runtime::trace::{Fact, Missing};
use gatewright_runtime::{Object, Value, limits};

use crate::game::PLAYER;
use crate::scene::{Scene, sequence};

const COUNT: &str = r#"Set(Variable("n"), Call(Add, [Variable("n"), Int(1)]))"#;
const SPAWN: &str = r#"Effect((name: "spawn", joins: "others"))"#;

fn event(step: &str) -> Scene {
    let trigger = format!(r#"(name: "A", events: [(title: "it", step: {step})], end: [<ended>])"#);
    Scene::new(&sequence(&format!("triggers: [{trigger}]")))
}

fn during(seconds: &str) -> String {
    let add = r#"Set(Variable("x"), Call(Add, [Variable("x"), Item("share")]))"#;
    format!(r#"During(item: "share", seconds: Float({seconds}), step: Steps([{add}, {COUNT}]))"#)
}

#[test]
fn during_hands_each_tick_its_share() {
    let mut scene = event(&during("0.25"));
    for sum in [0.0, 0.4, 0.8, 1.0, 1.0] {
        scene.tick();
        assert_eq!(scene.get("x"), Value::Float(sum));
    }
    assert_eq!(scene.get("n"), 3.into());
}

#[test]
fn during_no_time_or_among_instant_actions_runs_once_with_all() {
    let clean_up = format!("disable: [<not a>], clean_up: [(step: {})]", during("5.0"));
    for mut scene in
        [event(&during("0.0")), event(&during("-1.0")), Scene::new(&sequence(&clean_up))]
    {
        scene.tick();
        assert_eq!((scene.get("x"), scene.get("n")), (1.0.into(), 1.into()));
    }
}

#[test]
fn during_ends_when_its_step_is_refused() {
    let mut scene =
        event(r#"During(item: "s", seconds: Float(9.0), step: Effect((name: "fail")))"#);
    assert_eq!(scene.until(9), "1 on, 1 +A, 2 !it, 2 -A, 2 off");
}

#[test]
fn pause_is_reported() {
    assert_eq!(event("Pause").tick(), "1 on, 1 +A, 1 pause");
}

#[test]
fn a_range_counts_from_zero_and_is_bounded() {
    let sum = r#"Set(Variable("n"), Call(Add, [Variable("n"), Item("i")]))"#;
    let mut scene = event(&format!(r#"Each(item: "i", of: Range(Int(4)), step: {sum})"#));
    scene.tick();
    assert_eq!(scene.get("n"), 6.into());
    for (end, count) in [(-3, 0), (0, 0), (3, 3), (i32::MAX, limits::VISITS as i32)] {
        let all = format!(
            r#"Each(quantifier: Count, item: "i", of: Range(Int({end})), test: Bool(true))"#
        );
        let mut scene = event(&format!(r#"Set(Variable("n"), {all})"#));
        scene.set("n", -1).tick();
        assert_eq!(scene.get("n"), count.into());
    }
}

#[test]
fn huge_ranges_inside_one_another_end() {
    let each = |step: &str| format!(r#"Each(item: "i", of: Range(Int(2000000000)), step: {step})"#);
    let mut scene = event(&each(&each(COUNT)));
    scene.tick();
    assert_turns_fit_the_budget(&scene);
}

/// A turn that counts costs more than one term, and less than 64.
fn assert_turns_fit_the_budget(scene: &Scene) {
    let Value::Int(turns) = scene.get("n") else { panic!("a count") };
    assert!((limits::WORK / 64..limits::WORK).contains(&(turns as usize)), "{turns}");
}

/// It would take 2^48 turns.
fn endless_test() -> String {
    let all = |test: String, _| {
        format!(r#"Each(quantifier: All, item: "i", of: Range(Int(65536)), test: {test})"#)
    };
    (0..3).fold(r#"Compare(Item("i"), Less, Int(65536))"#.to_owned(), all)
}

#[test]
fn steps_and_the_tests_inside_them_share_one_budget_which_each_tick_renews() {
    let small = r#"Each(quantifier: Count, item: "i", of: Range(Int(3)), test: Bool(true))"#;
    let mut scene = Scene::new(&sequence(&format!(
        r#"triggers: [(name: "A", end: [<after 0.1>], events: [
            (step: Each(item: "x", of: Range(Int(65536)), step: Steps([{COUNT}, Set(Variable("a"), {})]))),
            (step: Set(Variable("n"), {small})),
            (step: Set(Variable("b"), Bool(true))),
        ]), (name: "B", after: ["A"], events: [(step: Set(Variable("n"), {small}))])]"#,
        endless_test()
    )));
    scene.tick();
    assert_eq!([scene.get("n"), scene.get("b")], [1.into(), true.into()]);
    scene.until(4);
    assert_eq!(scene.get("n"), 3.into());
}

#[test]
fn the_rows_of_a_list_share_one_budget() {
    use crate::build::{RowOptions, expr, main_list, test};
    let rows = vec![test(expr(&endless_test())).or(); 2000];
    assert!(!crate::game::Game(vec![Default::default()]).passes(&main_list(rows)));
}

#[test]
fn a_watcher_that_calls_itself_has_one_budget_for_all_its_calls() {
    let mut scene = Scene::new(&crate::scene::watcher(&format!(
        r#"settings: (on_enable: true), entry: (then: [
            (step: Each(item: "x", of: Range(Int(65536)), step: {COUNT})),
            (step: Call((callee: Watcher("W"), method: Evaluate, on: Owner))),
        ])"#
    )));
    scene.tick();
    assert_turns_fit_the_budget(&scene);
}

#[test]
fn all_dead_cannot_pass_before_the_spawn() {
    let none_left =
        r#"Not(Each(quantifier: Any, item: "it", of: Variable("others"), test: Bool(true)))"#;
    let mut scene = Scene::new(&sequence(&format!(
        r#"triggers: [(name: "A", start: [<after 0.2>], events: [(step: {SPAWN})]),
            (name: "B", start: [(check: Test(And([WasFilled(Variable("others")), {none_left}])))])]"#
    )));
    assert_eq!(scene.until(5), "1 on, 3 +A, 4 -A");
    scene.world.removed.push(Object(101));
    assert_eq!(scene.tick(), "6 +B");
}

#[test]
fn a_written_list_was_filled_even_if_its_objects_are_gone() {
    for (items, is_filled) in [("", false), ("NoObject", false), (r#"Object("Player")"#, true)] {
        let mut scene =
            event(&format!(r#"Set(Variable("a"), WasFilled(List(Object, [{items}])))"#));
        scene.world.removed.push(PLAYER);
        assert_eq!(scene.tick(), "1 on, 1 +A");
        assert_eq!(scene.get("a"), is_filled.into());
    }
}

#[test]
fn inserting_never_empties_a_full_list_of_the_dead() {
    for (step, length) in [(r#"Insert("others", NoObject)"#, limits::VISITS), (SPAWN, 1)] {
        let mut scene = event(step);
        scene.world.removed.push(PLAYER);
        scene.set("others", vec![Value::from(PLAYER); limits::VISITS]).tick();
        assert!(matches!(scene.get("others"), Value::List(items) if items.len() == length));
    }
}

#[test]
fn events_ended_is_false_while_unsatisfied_and_missing_outside_a_trigger() {
    let mut scene =
        Scene::new(&sequence(r#"disable: [<ended>], triggers: [(name: "A", start: [<ended>])]"#));
    assert_eq!(scene.until(5), "1 on");
    let facts = |name, part| scene.trace(name, part).unwrap().rows.remove(0).facts;
    assert_eq!(facts("", Part::Disable), [Fact::Missing(Missing::Trigger)]);
    assert_eq!(facts("A", Part::Start), [Fact::Said("events have not ended".into(), vec![])]);
}
