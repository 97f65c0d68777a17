//! Waiting for some triggers, optional ones, and how a sequence ends.

use std::time::Duration;

use gatewright_runtime::Ending::{Failed, Succeeded};

use crate::machine::rig::export_of;
use crate::saves::reload;
use crate::scene::{Scene, sequence};

/// Optional triggers that complete 0.25, 0.45 and 0.85 s after the enabling, and "Goal" after them.
fn race(awaits: &str) -> String {
    let runner =
        |(name, seconds)| format!(r#"(name: "{name}", optional: true, end: [<after {seconds}>]),"#);
    let runners = [("C", 0.85), ("A", 0.25), ("B", 0.45)].map(runner).concat();
    format!(
        r#"triggers: [{runners} (name: "Goal", after: ["A", "B", "C"], awaits: {awaits},
            start: [<after 1.0>], events: [(step: End(Succeeded))])]"#
    )
}

fn until_reloading(scene: &mut Scene, ticks: usize) -> String {
    let events = (0..ticks).map(|_| {
        scene.sequences.iter_mut().for_each(|it| reload(&scene.program, it));
        reload(&scene.program, &mut scene.variables);
        scene.tick()
    });
    events.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_trigger_starts_when_enough_of_those_before_it_have_completed_at_any_frame_rate() {
    for (awaits, seconds) in
        [("Any", 1.25), ("AtLeast(2)", 1.45), ("All", 1.85), ("AtLeast(3)", 1.85)]
    {
        for rate in [7, 10, 30, 60, 144] {
            let mut scene = Scene::new(&sequence(&race(awaits)));
            scene.step = Duration::from_secs(1) / rate;
            until_reloading(&mut scene, 2 * rate as usize + 2);
            // The first tick only enables it.
            let tick = 1 + (seconds * f64::from(rate) - 1e-6).ceil() as u32;
            assert_eq!(scene.endings(), [(tick, Succeeded)], "{awaits} at {rate}");
        }
    }
}

#[test]
fn a_trigger_that_waits_for_more_than_there_are_never_starts() {
    let mut scene = Scene::new(&sequence(&race("AtLeast(4)")));
    assert!(!scene.until(30).contains("Goal"));
}

#[test]
fn a_reload_that_asks_for_fewer_lets_the_trigger_start() {
    let mut scene = Scene::new(&sequence(&race("All")));
    scene.until(4);
    scene.swap(&sequence(&race("Any")), "A");
    assert_eq!(scene.until(20), "6 -B, 10 -C, 14 +Goal, 14 off");
}

#[test]
fn an_optional_trigger_does_not_keep_its_sequence_running() {
    let mut scene = Scene::new(&sequence(
        r#"clean_up: [<log tidy>], triggers: [
            (name: "A", end: [<after 0.2>]), (name: "B", optional: true, events: [<work 9.0>], end: [<ended>])]"#,
    ));
    assert_eq!(until_reloading(&mut scene, 5), "1 on, 1 +A, 1 +B, 3 -A, 3 off");
    assert_eq!((scene.endings(), scene.world.working), (&[(3, Succeeded)][..], 0));
}

#[test]
fn an_action_ends_the_sequence_as_either_before_a_later_trigger_has_its_turn() {
    for ending in [Succeeded, Failed] {
        let mut scene = Scene::new(&sequence(&format!(
            r#"clean_up: [<log tidy>], triggers: [
                (name: "A", start: [<after 0.2>], events: [(step: End({ending:?})), <log too>]),
                (name: "B", start: [<after 0.2>])]"#
        )));
        assert_eq!(until_reloading(&mut scene, 5), "1 on, 3 +A, 3 too, 3 off, 3 tidy");
        assert_eq!(
            (scene.endings(), scene.sequences[0].ending()),
            (&[(3, ending)][..], Some(ending))
        );
    }
}

#[test]
fn the_disable_list_fails_it_and_stopping_it_ends_it_as_neither() {
    let export = sequence(r#"disable: [<is a>], triggers: [(name: "A", start: [<is b>])]"#);
    let (mut failed, mut stopped) = (Scene::new(&export), Scene::new(&export));
    failed.until(2);
    failed.set("a", true).until(4);
    stopped.until(2);
    stopped.stop();
    assert_eq!((failed.endings(), stopped.endings()), (&[(3, Failed)][..], &[][..]));
}

#[test]
fn rows_see_a_triggers_stage_and_how_a_sequence_has_ended() {
    let quest = r#"(name: "Q", repeat: true, enable: [<not a>], triggers: [
        (name: "A", start: [<after 0.1>], end: [<after 0.1>]),
        (name: "B", start: [<after 0.3>], events: [(step: End(Failed))])])"#;
    for (status, expected) in [
        (r#"AtStage("Q", "A", Unsatisfied)"#, "x....x"),
        (r#"AtStage("Q", "A", Satisfied)"#, ".x...."),
        (r#"AtStage("Q", "A", Complete)"#, "..xxx."),
        (r#"Running("Q")"#, "xxx..x"),
        (r#"Ended("Q", Failed)"#, "...xx."),
        (r#"Ended("Q", Succeeded)"#, "......"),
    ] {
        let asker = format!(
            r#"(name: "S", triggers: [(name: "Keep", start: [<is b>]), (name: "Ask", repeat: true,
            start: [(check: Test(Is({status}, Owner)))])])"#
        );
        let mut scene = Scene::new(&export_of(&format!("sequences: [{quest}, {asker}]")));
        // The enable list fails on the fifth tick, so the sixth starts the quest again.
        let seen = (1..=6).map(|tick| {
            if until_reloading(scene.set("a", tick == 5), 1).contains("+Ask") { 'x' } else { '.' }
        });
        assert_eq!(seen.collect::<String>(), expected, "{status}");
    }
}
