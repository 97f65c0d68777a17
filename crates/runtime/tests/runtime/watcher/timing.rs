//! When a watcher evaluates by itself.

use std::time::Duration;

use gatewright_runtime::export::Method;

use crate::scene::{Scene, watcher};

fn scene(settings: &str, rows: &str) -> Scene {
    Scene::new(&watcher(&format!("settings: ({settings}), entry: (when: [{rows}])")))
}

#[test]
fn it_evaluates_on_enable_and_on_disable_only_if_asked() {
    for (settings, events) in [
        ("", ["", ""]),
        ("on_enable: true", ["1 ?true", ""]),
        ("on_disable: true", ["", "5 ?true"]),
    ] {
        let mut scene = scene(settings, "");
        assert_eq!(scene.stop(), "");
        assert_eq!([scene.until(5), scene.stop()], events);
    }
}

#[test]
fn a_repeat_never_evaluates_twice_on_the_first_tick() {
    for on_enable in [false, true] {
        let repeating =
            |seconds| scene(&format!("on_enable: {on_enable}, repeat: Some(Float({seconds}))"), "");
        assert_eq!(repeating("0.3").until(8), "1 ?true, 4 ?true, 7 ?true");
        assert_eq!(repeating("0.0").until(2), "1 ?true, 2 ?true");
    }
}

#[test]
fn repeats_do_not_drift() {
    let mut uneven = scene("repeat: Some(Float(0.25))", "");
    assert_eq!(uneven.until(11), "1 ?true, 4 ?true, 6 ?true, 9 ?true, 11 ?true");
    for nanos in [333_333_333, 333_333_334] {
        let mut thirds = scene("repeat: Some(Float(1.0))", "");
        thirds.step = Duration::from_nanos(nanos);
        thirds.until(9_000);
        assert_eq!(thirds.until(9_004), "9001 ?true, 9004 ?true");
    }
}

#[test]
fn a_long_tick_leaves_no_backlog() {
    let mut scene = scene("repeat: Some(Float(0.3))", "");
    scene.step = Duration::from_secs(3);
    assert_eq!(scene.until(2), "1 ?true, 2 ?true");
    scene.step = Duration::from_millis(100);
    assert_eq!(scene.until(5), "5 ?true");
}

#[test]
fn disable_ends_the_repeats_until_enable_or_a_stop() {
    let mut scene = scene("on_enable: true, on_disable: true, repeat: Some(Float(0.2))", "");
    scene.tick();
    assert_eq!(scene.call(Method::Enable), None);
    assert_eq!([Method::Disable; 2].map(|it| scene.call(it)), [Some(true), None]);
    assert_eq!(scene.until(9), "1 ?true");
    assert!(!scene.watcher_status().is_enabled);
    scene.call(Method::Enable);
    assert_eq!(scene.until(12), "9 ?true, 11 ?true");
    scene.call(Method::Disable);
    scene.stop();
    assert_eq!(scene.tick(), "13 ?true");
}

#[test]
fn being_enabled_just_before_its_own_tick_evaluates_once() {
    let mut scene = scene("on_enable: true, repeat: Some(Float(0.0))", "");
    scene.call(Method::Disable);
    assert_eq!(scene.tick(), "");
    scene.start_tick();
    scene.call(Method::Enable);
    scene.finish_tick();
    assert_eq!(scene.until(3), "2 ?true, 3 ?true");
}

#[test]
fn time_and_holds_count_from_enabling_on_every_tick_tried_or_not() {
    for row in ["<after 0.3>", "<held a 0.3>"] {
        let mut scene = scene("", row);
        scene.set("a", true).until(3);
        assert_eq!(scene.call(Method::Evaluate), Some(false));
        scene.tick();
        assert_eq!(scene.call(Method::Evaluate), Some(true));
        scene.call(Method::Disable);
        scene.call(Method::Enable);
        assert_eq!(scene.call(Method::Evaluate), Some(false));
    }
}
