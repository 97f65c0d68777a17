//! A watcher's responses, targets, payloads and Debug lines.

use gatewright_runtime::export::{Method, Part};
use gatewright_runtime::{Call, Object};

use crate::game::{GUARD, PLAYER};
use crate::scene::{Scene, watcher};

const BELL: Object = Object(2);

#[test]
fn it_responds_with_then_or_else_even_while_disabled() {
    let mut scene =
        Scene::new(&watcher("entry: (when: [<is a>], then: [<log yes>], otherwise: [<log no>])"));
    scene.call(Method::Disable);
    assert_eq!(scene.call(Method::Evaluate), Some(false));
    assert_eq!(scene.set("a", true).call(Method::EvaluateAll), Some(true));
    assert_eq!(scene.events(), "0 ?false, 0 no, 0 ?true, 0 yes");
    assert_eq!([Method::InvokeThen, Method::InvokeElse].map(|it| scene.call(it)), [None; 2]);
    assert_eq!(scene.events(), "0 =true, 0 yes, 0 =false, 0 no");
    scene.call(Method::MoveNext);
    let status = scene.watcher_status();
    assert_eq!((status.current, status.entries[0].last_result), (Some(0), Some(true)));
}

/// Checks that rows and actions both have this target.
#[track_caller]
fn assert_target(scene: &mut Scene, target: Object) {
    assert_eq!(scene.trace("", Part::When).expect("a list").rows[0].target, Some(target));
    scene.set("foe", None).call(Method::Evaluate);
    assert_eq!(scene.get("foe"), target.into());
}

fn aimed(target: &str) -> Scene {
    let entry = "(when: [(check: Test(Exists(Target)))], then: [<set foe Target>])";
    let mut scene = Scene::new(&watcher(&format!("settings: (target: {target}), entry: {entry}")));
    scene.watchers[0].set_target(Some(PLAYER));
    scene
}

#[test]
fn the_settings_name_the_target_or_leave_it_to_the_instance() {
    for (setting, target) in [("Dynamic", PLAYER), ("Self", GUARD), (r#"Local("Bell")"#, BELL)] {
        assert_target(&mut aimed(setting), target);
    }
}

#[test]
fn a_call_gives_another_target_once_or_for_good() {
    let mut scene = aimed(r#"Local("Bell")"#);
    scene.set("foe", None).call_with(&Call::new(Method::Evaluate).target(PLAYER));
    assert_eq!(scene.get("foe"), PLAYER.into());
    assert_target(&mut scene, BELL);
    scene.call_with(&Call::new(Method::SetTarget).target(PLAYER));
    assert_eq!(scene.watcher_status().target, Some(PLAYER));
    assert_target(&mut scene, PLAYER);
    scene.call(Method::ClearTarget);
    assert_target(&mut scene, GUARD);
    scene.stop();
    assert_target(&mut scene, BELL);
}

#[test]
fn a_payload_lasts_for_one_evaluation_and_its_response() {
    let is_two = "(check: Test(Compare(Payload(Int), Equal, Int(2))))";
    let mut scene =
        Scene::new(&watcher(&format!("entry: (when: [{is_two}], then: [<set x Payload(Float)>])")));
    let call = Call::new(Method::Evaluate).payload(Some(2.5.into()));
    assert_eq!((scene.call_with(&call), scene.get("x")), (Some(true), 2.5.into()));
    assert_eq!(scene.call(Method::Evaluate), Some(false));
}

#[test]
fn a_signal_that_the_list_names_gives_the_response_its_sender() {
    let mut scene = Scene::new(&watcher(
        "settings: (repeat: Some(Float(0.0))), entry: (when: [<heard hit>], then: [<set foe Sender>])",
    ));
    assert_eq!(scene.send("hit", BELL, 0).until(2), "1 ?true, 2 ?false");
    assert_eq!(scene.get("foe"), BELL.into());
}

#[test]
fn debug_reports_the_result_and_warns_of_a_list_that_is_off() {
    for (debug, is_off, events) in [
        (true, false, "1 W is false, 1 ?false"),
        (true, true, "1 W is off, 1 W is true, 1 ?true"),
        (false, true, "1 ?true"),
    ] {
        let fields = format!(
            "settings: (on_enable: true, debug: {debug}), entry: (is_off: {is_off}, when: [<is a>])"
        );
        assert_eq!(Scene::new(&watcher(&fields)).tick(), events);
    }
}
