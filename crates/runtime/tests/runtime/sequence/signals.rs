//! Which signal gives the Sender and Payload.

use gatewright_runtime::Value;

use crate::game::{GUARD, PLAYER};
use crate::scene::{Scene, sequence};

const NOTE: &str =
    r#"(step: Steps([Set(Variable("foe"), Sender), Set(Variable("n"), Payload(Int))]))"#;

fn noted(scene: &Scene) -> (Value, Value) {
    (scene.get("foe"), scene.get("n"))
}

#[test]
fn the_signal_that_enables_is_there_for_triggers_and_clean_up() {
    let mut scene = Scene::new(&sequence(&format!(
        r#"enable: [<heard go>], clean_up: [{NOTE}],
        triggers: [(name: "A", start: [<after 0.2>], events: [{NOTE}], end: [<is a>])]"#
    )));
    scene.send("other", PLAYER, 1).send("go", GUARD, 7).until(3);
    assert_eq!(noted(&scene), (GUARD.into(), 7.into()));
    scene.set("n", 0).stop();
    assert_eq!(noted(&scene), (GUARD.into(), 7.into()));
}

#[test]
fn each_trigger_keeps_its_own_signal_and_hands_it_to_those_that_wait_for_it() {
    let mut scene = Scene::new(&sequence(&format!(
        r#"triggers: [
            (name: "A", start: [<heard one>], events: [(step: Group(InOrder, [<wait 0.3>, {NOTE}]))], end: [<ended>]),
            (name: "B", start: [<heard two>], events: [{NOTE}]),
            (name: "C", after: ["B"], start: [<after 0.5>], events: [{NOTE}])]"#
    )));
    scene.send("one", GUARD, 1).tick();
    scene.send("two", PLAYER, 2).tick();
    assert_eq!(noted(&scene), (PLAYER.into(), 2.into()));
    scene.until(4);
    assert_eq!(noted(&scene), (GUARD.into(), 1.into()));
    scene.until(8);
    assert_eq!(noted(&scene), (PLAYER.into(), 2.into()));
}

#[test]
fn end_and_disable_lists_test_the_payload_of_the_signal_that_they_name() {
    let rows = "[<heard hit>, (check: Test(Compare(Payload(Int), Greater, Int(5))))]";
    let ends = format!(r#"triggers: [(name: "A", end: {rows})]"#);
    let disables = format!(r#"disable: {rows}, triggers: [(name: "A", end: [<is a>])]"#);
    for (fields, events) in [(ends, "3 -A, 3 off"), (disables, "3 off")] {
        let mut scene = Scene::new(&sequence(&fields));
        scene.tick();
        assert_eq!(scene.send("hit", PLAYER, 1).tick(), "");
        assert_eq!(scene.send("hit", PLAYER, 1).send("hit", PLAYER, 9).tick(), events);
    }
}
