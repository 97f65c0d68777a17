//! Swapping the export under a running sequence.

use gatewright_runtime::Export;

use crate::scene::{Scene, sequence};

fn triggers(triggers: &str) -> Export {
    sequence(&format!("triggers: [{triggers}]"))
}

fn on_tick_3(old: &str) -> Scene {
    let mut scene = Scene::new(&triggers(old));
    scene.set("a", true).until(3);
    scene
}

#[test]
fn a_renamed_and_moved_trigger_keeps_its_events_and_holds() {
    let fields = "events: [<log x>, <wait 0.5>], end: [<ended>, <held a 0.5>]";
    let mut scene = on_tick_3(&format!(r#"(name: "A", {fields})"#));
    scene.swap(&triggers(&format!(r#"(name: "New"), (name: "Z", {fields})"#)), "Z");
    assert_eq!(scene.until(9), "4 +New, 5 -New, 6 -Z, 6 off");
}

#[test]
fn events_of_another_shape_are_stopped_and_start_again() {
    let mut scene = on_tick_3(r#"(name: "A", events: [<work 9.0>], end: [<ended>])"#);
    scene.swap(&triggers(r#"(name: "A", events: [<log x>, <work 0.2>], end: [<ended>])"#), "A");
    assert_eq!(scene.until(9), "4 x, 5 -A, 5 off");
    assert_eq!((scene.world.working, scene.world.calls[3].as_str()), (0, "stop 0"));
}

#[test]
fn deleting_a_trigger_stops_its_effects_and_frees_those_that_waited_for_it() {
    let fields = "events: [<work 9.0>]";
    let mut scene = on_tick_3(&format!(
        r#"(name: "A", {fields}, end: [<ended>]), (name: "B", after: ["A"], {fields})"#
    ));
    scene.swap(&triggers(&format!(r#"(name: "B", {fields})"#)), "A");
    assert_eq!((scene.until(9).as_str(), scene.world.working), ("4 +B, 5 -B, 5 off", 0));
}

#[test]
fn a_new_wire_holds_back_a_trigger_that_has_not_started() {
    let first = r#"(name: "A", end: [<after 0.6>])"#;
    let mut scene = on_tick_3(&format!(r#"{first}, (name: "B", start: [<is b>])"#));
    scene.swap(&triggers(&format!(r#"{first}, (name: "B", after: ["A"], start: [<is b>])"#)), "A");
    assert_eq!(scene.set("b", true).until(8), "7 -A, 8 +B");
}
