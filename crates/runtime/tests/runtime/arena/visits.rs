//! Entering, staying in and leaving zones.

use gatewright_runtime::arena::{ZoneCheck, ZoneOutcome};
use gatewright_runtime::export::ZoneMethod;

use super::rig::*;

fn doors(fields: &str) -> Rig {
    Rig::zone(&format!("{} {fields}", logging("", "on_enter on_exit on_failed")))
}

#[test]
fn a_visit_runs_its_parts_in_order() {
    let entry = "mark prepare on_enter enter_reaction apply activation_reaction on_active";
    let exit = "release unmark on_exit exit_reaction";
    let parts = logging("", &format!("{entry} while_inside {exit}"));
    let mut rig = Rig::zone(&format!("automatic: true, {parts}"));
    assert_eq!(rig.enter(KNIGHT), ZoneOutcome::Activated);
    assert_eq!(rig.logs(), entry.replace(' ', ", "));
    rig.tick(10);
    assert_eq!(rig.logs(), "while_inside");
    rig.exit(KNIGHT);
    rig.tick(10);
    assert_eq!(rig.logs(), exit.replace(' ', ", "));
}

#[test]
fn several_colliders_enter_and_exit_once() {
    let mut rig = doors("");
    assert_eq!(rig.touch(KNIGHT, HEAD), ZoneOutcome::Entered);
    assert_eq!([rig.touch(KNIGHT, EYE), rig.touch(KNIGHT, HEAD)], [ZoneOutcome::AlreadyInside; 2]);
    assert_eq!(rig.program.zone_status(&rig.arena, PAD).unwrap().colliders, [HEAD, EYE]);
    assert_eq!([HEAD, EYE, EYE].map(|it| rig.leave(KNIGHT, it)), [false, true, false]);
    assert_eq!(rig.logs(), "on_enter, on_exit");
}

#[test]
fn filters_are_silent_and_look_at_the_collider_or_the_visitor() {
    let mut rig = doors(&format!("layer: [{}], tags: [{}], bone: [{}]", is("a"), is("b"), is("c")));
    for (check, object, property) in [
        (ZoneCheck::Layer, HEAD, "a"),
        (ZoneCheck::Tags, KNIGHT, "b"),
        (ZoneCheck::Bone, HEAD, "c"),
    ] {
        assert_eq!(rig.touch(KNIGHT, HEAD), ZoneOutcome::Filtered(check));
        rig.set(object, property, 1.0);
    }
    assert_eq!((rig.logs(), rig.events("")), (String::new(), vec![]));
    assert_eq!(rig.touch(KNIGHT, HEAD), ZoneOutcome::Entered);
    rig.touch(KNIGHT, EYE);
    assert!(rig.leave(KNIGHT, HEAD), "a filtered collider does not keep him inside");
}

#[test]
fn release_learns_whether_the_visitor_activated() {
    let mut rig = Rig::zone(&format!("release: [{}]", set("used", "Payload(Float)")));
    rig.enter(KNIGHT);
    rig.enter(ORC);
    rig.call(ZoneMethod::Activate, ORC);
    rig.exit(KNIGHT);
    rig.exit(ORC);
    assert_eq!([rig.get(KNIGHT, "used"), rig.get(ORC, "used")], [0.0, 1.0]);
}

#[test]
fn the_zone_id_reports_no_refusals() {
    let broken = r#"[(step: Broken(""))]"#;
    let mut rig = Rig::zone(&format!("mark: {broken}, while_inside: {broken}, unmark: {broken}"));
    rig.enter(KNIGHT);
    rig.tick(10);
    rig.exit(KNIGHT);
    assert!(rig.events("Refused").is_empty());
}

#[test]
fn removed_visitors_and_colliders_exit_and_free_their_place() {
    for removed in [KNIGHT, HEAD] {
        let mut rig = doors("automatic: true, limit: Some(Int(1))");
        rig.touch(KNIGHT, HEAD);
        rig.world.removed.push(removed);
        assert_eq!(rig.enter(ORC), ZoneOutcome::Activated);
        assert_eq!(rig.logs(), "on_enter, on_exit, on_enter");
        assert_eq!(rig.visitors(), [[ORC], [ORC]]);
    }
}

#[test]
fn a_visitor_who_is_made_to_exit_has_to_leave_before_entering_again() {
    let mut rig = doors("automatic: true");
    rig.enter(KNIGHT);
    assert!(rig.call(ZoneMethod::Remove, KNIGHT));
    assert_eq!(rig.visitors(), [[], []]);
    assert_eq!(rig.touch(KNIGHT, HEAD), ZoneOutcome::AlreadyInside);
    assert!(!rig.exit(KNIGHT) && !rig.leave(KNIGHT, HEAD));
    rig.enter(KNIGHT);
    assert_eq!(rig.logs(), "on_enter, on_exit, on_enter");
}

#[test]
fn resets_forget_without_an_exit_and_release_on_leaving() {
    let mut rig = doors(&format!("automatic: true, {}", logging("", "unmark release")));
    rig.enter(KNIGHT);
    rig.enter(ORC);
    rig.call(ZoneMethod::ResetStored, KNIGHT);
    assert_eq!(rig.visitors(), [[ORC], [ORC]]);
    rig.call(ZoneMethod::ResetAll, None);
    assert_eq!(rig.visitors(), [[], []]);
    rig.exit(KNIGHT);
    assert_eq!(rig.logs(), "on_enter, on_enter, unmark, unmark, release");
}

#[test]
fn disabling_makes_those_inside_exit_and_enabling_lets_those_there_enter() {
    let mut rig = doors("");
    rig.enter(KNIGHT);
    rig.call(ZoneMethod::Disable, None);
    assert_eq!(rig.enter(ORC), ZoneOutcome::Disabled);
    assert!(!rig.call(ZoneMethod::ForceActivate, ORC));
    rig.exit(KNIGHT);
    assert_eq!(rig.logs(), "on_enter, on_exit");
    rig.call(ZoneMethod::Enable, None);
    assert_eq!(rig.visitors()[0], [ORC]);
}

#[test]
fn those_inside_exit_when_the_zone_goes_away() {
    let mut rig = doors("");
    rig.enter(KNIGHT);
    let mut other = rig.clone();
    assert!(
        rig.act(|program, arena, stage, observe| program.remove_zone(arena, stage, PAD, observe))
    );
    other.world.removed.push(PAD);
    other.tick(10);
    for mut rig in [rig, other] {
        assert_eq!(rig.logs(), "on_enter, on_exit");
        assert_eq!(rig.enter(ORC), ZoneOutcome::NoZone);
        assert!(!rig.call(ZoneMethod::Enable, None));
        assert_eq!(rig.events("Fault"), ["Pad Fault(NoZone)"]);
    }
}
