//! How a checklist moves through its entries.

use gatewright_runtime::Call;
use gatewright_runtime::export::Method;

use crate::scene::{Scene, checklist};

const A: &str = r#"(name: "A", when: [<is a>], then: [<log yes>], otherwise: [<log no>])"#;
const B: &str = r#"(name: "B", when: [<is b>])"#;
const EVERY_TICK: &str = "settings: (repeat: Some(Float(0.0)))";

fn scene(fields: &str) -> Scene {
    Scene::new(&checklist(&format!("entries: [{A}, {B}], {fields}")))
}

/// The current entry, and which are completed.
fn standing(scene: &Scene) -> (Option<usize>, Vec<bool>) {
    let status = scene.watcher_status();
    (status.current, status.entries.iter().map(|it| it.is_completed).collect())
}

#[test]
fn it_stays_on_false_moves_on_by_one_on_true_and_loops() {
    let mut scene = scene(EVERY_TICK);
    assert_eq!(scene.set("b", true).tick(), "1 A?false, 1 no");
    assert_eq!(scene.set("a", true).tick(), "2 A?true, 2 yes");
    assert_eq!(standing(&scene), (Some(1), vec![true, false]));
    assert_eq!(scene.tick(), "3 B?true");
    assert_eq!(standing(&scene), (Some(0), vec![false, false]));
}

#[test]
fn with_once_it_is_done_after_the_last_until_it_is_restarted() {
    let mut scene = scene(&format!("once: true, {EVERY_TICK}"));
    assert_eq!(scene.set("a", true).set("b", true).until(9), "1 A?true, 1 yes, 2 B?true");
    assert_eq!(scene.call(Method::Evaluate), None);
    assert_eq!(standing(&scene), (None, vec![true, true]));
    scene.call(Method::Restart);
    assert_eq!(standing(&scene), (Some(0), vec![false, false]));
}

#[test]
fn evaluate_all_and_at_respond_and_record_but_leave_the_current_entry() {
    let mut scene = scene("");
    assert_eq!(scene.set("b", true).call(Method::EvaluateAll), Some(false));
    assert_eq!(scene.events(), "0 A?false, 0 no, 0 B?true");
    assert_eq!(scene.watcher_status().entries[0].last_result, Some(false));
    assert_eq!(standing(&scene), (Some(0), vec![false, true]));
    let at = |index| Call::new(Method::EvaluateAt).index(index);
    assert_eq!(scene.set("a", true).call_with(&at(0)), Some(true));
    assert_eq!(scene.call_with(&at(2)), None);
    assert_eq!(standing(&scene), (Some(0), vec![true, true]));
}

#[test]
fn move_next_reset_all_and_enabling_evaluate_nothing() {
    let mut scene = scene("");
    scene.set("a", true).tick();
    scene.call(Method::MoveNext);
    assert_eq!(standing(&scene), (Some(1), vec![false, false]));
    scene.call(Method::InvokeElse);
    scene.call(Method::MoveNext);
    assert_eq!(scene.events(), "1 B=false");
    scene.call(Method::Evaluate);
    scene.call(Method::ResetAll);
    assert_eq!(standing(&scene), (Some(1), vec![false, false]));
    scene.call(Method::EvaluateAll);
    scene.call(Method::Disable);
    scene.call(Method::Enable);
    assert_eq!(standing(&scene), (Some(0), vec![false, false]));
}

#[test]
fn an_entrys_time_and_holds_restart_when_it_becomes_current() {
    for row in ["<after 0.2>", "<held b 0.2>"] {
        let fields = format!(r#"{EVERY_TICK}, entries: [{A}, (name: "B", when: [{row}])]"#);
        let mut scene = Scene::new(&checklist(&fields));
        scene.set("b", true).until(4);
        assert_eq!(scene.set("a", true).until(7), "5 A?true, 5 yes, 6 B?false, 7 B?true");
    }
}

#[test]
fn one_without_entries_evaluates_nothing() {
    let mut scene = Scene::new(&checklist(EVERY_TICK));
    for method in [
        Method::Evaluate,
        Method::EvaluateAll,
        Method::InvokeThen,
        Method::MoveNext,
        Method::Restart,
    ] {
        assert_eq!(scene.call(method), None);
    }
    assert_eq!((scene.until(3).as_str(), standing(&scene)), ("", (None, vec![])));
}

#[test]
fn entries_are_carried_over_by_name() {
    let mut scene = scene(EVERY_TICK);
    scene.set("a", true).tick();
    scene.swap(&checklist(&format!(r#"entries: [(name: "Z"), (name: "New"), {B}]"#)), "Z");
    assert_eq!(standing(&scene), (Some(2), vec![true, false, false]));
    scene.swap(&checklist(r#"entries: [(name: "Z"), (name: "New")]"#), "A");
    assert_eq!(standing(&scene), (Some(1), vec![true, false]));
}
