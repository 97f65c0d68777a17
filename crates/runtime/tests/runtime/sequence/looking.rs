//! What a debugger sees of a sequence.

use std::time::Duration;

use gatewright_runtime::EventStatus::{Done, Idle, Refused, Running, Stopped};
use gatewright_runtime::export::{Part, Site};
use gatewright_runtime::{Phase, TriggerStage};

use crate::scene::{Scene, sequence};

#[test]
fn the_status_tells_stages_waits_and_the_progress_of_events() {
    let mut scene = Scene::new(&sequence(
        r#"triggers: [(name: "A", end: [<is a>], events: [
            (active: false, step: Pause), <log x>, (when: [<is b>], step: Pause), <wait 0.8>,
            <work 9.0>, <work 2.0 timed>, (step: During(item: "s", seconds: Float(0.4), step: Steps([])))]),
        (name: "B", after: ["A"])]"#,
    ));
    assert_eq!(scene.sequence_status().phase, Phase::Waiting);
    scene.until(3);
    let status = scene.sequence_status();
    let [first, second] = &status.triggers[..] else { panic!("two triggers") };
    assert_eq!((status.phase, first.stage), (Phase::Running, TriggerStage::Satisfied));
    assert_eq!((first.time, second.time), (Duration::from_millis(200), Duration::ZERO));
    assert_eq!(first.events[..3], [Idle, Done, Refused]);
    assert_eq!(first.events[3..], [Some(0.25), None, Some(0.1), Some(0.5)].map(Running));
    assert_eq!(second.waits_for, ["A"]);
    let running: Vec<_> = (3..7).map(|index| Site::new("A", Part::Events).then(index)).collect();
    assert_eq!(scene.program.running_events(&scene.sequences[0]), running);

    scene.set("a", true).tick();
    let status = scene.sequence_status();
    assert_eq!(
        (status.triggers[0].stage, status.triggers[0].completions),
        (TriggerStage::Complete, 1)
    );
    assert_eq!(status.triggers[0].events[3..], [Stopped; 4]);
    assert!(status.triggers[1].waits_for.is_empty());
    assert_eq!(scene.program.running_events(&scene.sequences[0]), []);
}

#[test]
fn a_trace_goes_by_the_triggers_clock_and_an_empty_disable_list_is_false() {
    let mut scene = Scene::new(&sequence(
        r#"triggers: [(name: "A", start: [<after 0.2>], end: [<after 0.2>, <not a>])]"#,
    ));
    scene.set("a", true).until(4);
    let passes = |scene: &mut Scene| scene.set("a", false).trace("A", Part::End).unwrap().result;
    assert!(!passes(&mut scene));
    scene.set("a", true).tick();
    assert!(passes(&mut scene));
    assert!(scene.trace("", Part::Enable).unwrap().result);
    assert!(!scene.trace("", Part::Disable).unwrap().result);
    assert_eq!(scene.trace("B", Part::Start), None);
}
