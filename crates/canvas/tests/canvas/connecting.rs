//! Drawing and retargeting arrows.

use egui::{pos2, vec2};
use gatewright_canvas::{Edge, EdgeId, Intent};

use crate::rig::*;

#[test]
fn a_drag_from_the_handle_or_the_rim_connects() {
    let mut rig = Rig::guard();
    rig.drag(rig.at("Connect from Idle"), rig.at("State Combat"));
    rig.drag(rig.screen(pos2(300.0, 19.0)), rig.at("State Idle"));
    let connect = |from, to| Intent::Connect { from, to };
    assert_eq!(rig.intents(), [connect(IDLE, COMBAT), connect(CHASE, IDLE)]);
}

#[test]
fn a_handle_and_a_head_in_one_place_can_both_be_grabbed() {
    let mut rig = Rig::guard();
    rig.caller().edges = vec![Edge::new(SEES, CHASE, IDLE)];
    rig.caller().diagram = None;
    rig.0.run();
    rig.drag(rig.at("Connect from Idle"), rig.at("State Combat"));
    rig.drag(rig.at("End of arrow Chase to Idle"), rig.at("State Combat"));
    assert_eq!(
        rig.intents(),
        [Intent::Connect { from: IDLE, to: COMBAT }, Intent::Retarget { edge: SEES, to: COMBAT }]
    );
}

#[test]
fn coming_back_makes_a_loop_but_never_leaving_does_not() {
    let mut rig = Rig::guard();
    rig.drag(rig.at("Connect from Idle"), rig.at("State Idle"));
    assert_eq!(rig.intents(), []);
    rig.press(rig.at("Connect from Idle"));
    rig.move_to(rig.screen(EMPTY));
    rig.release(rig.at("State Idle"));
    assert_eq!(rig.intents(), [Intent::Connect { from: IDLE, to: IDLE }]);
}

#[test]
fn a_drop_on_the_ground_creates_and_connects() {
    let mut rig = Rig::guard();
    rig.drag(rig.at("Connect from Any State"), rig.screen(EMPTY + vec2(3.0, 3.0)));
    assert_eq!(rig.intents(), [Intent::CreateAndConnect { from: ANY, at: EMPTY }]);
}

#[test]
fn a_drop_that_makes_no_sense_does_nothing() {
    let mut rig = Rig::guard();
    for end in [rig.at("Any State"), rig.at("Note Remember")] {
        rig.drag(rig.at("Connect from Idle"), end);
    }
    for end in [rig.at("Any State"), rig.at("State Chase"), rig.screen(EMPTY)] {
        rig.drag(rig.at("End of arrow Idle to Chase"), end);
    }
    rig.drag(rig.at("Connect from Idle"), pos2(2000.0, 300.0));
    assert_eq!(rig.intents(), []);
}

#[test]
fn a_stub_can_be_given_a_target() {
    let mut rig = Rig::guard();
    rig.caller().edges.push(Edge::new(EdgeId(7), COMBAT, None));
    rig.caller().diagram = None;
    rig.0.run();
    rig.drag(rig.at("End of arrow Combat to nothing"), rig.at("State Idle"));
    assert_eq!(rig.intents(), [Intent::Retarget { edge: EdgeId(7), to: IDLE }]);
}

#[test]
fn a_started_arrow_follows_until_a_click() {
    let mut rig = Rig::guard();
    rig.with_viewport(|viewport| viewport.start_connecting(CHASE));
    rig.move_to(rig.screen(EMPTY));
    assert_eq!(rig.intents(), []);
    rig.click(rig.at("State Combat"));
    assert_eq!(rig.intents(), [Intent::Connect { from: CHASE, to: COMBAT }]);
    assert!(!rig.caller().viewport.is_busy());
}

#[test]
fn a_click_on_the_handle_starts_an_arrow() {
    let mut rig = Rig::guard();
    rig.click(rig.at("Connect from Combat"));
    rig.click(rig.at("State Idle"));
    assert_eq!(rig.intents().last(), Some(&Intent::Connect { from: COMBAT, to: IDLE }));
}

#[test]
fn no_arrow_starts_at_a_note() {
    let mut rig = Rig::guard();
    rig.with_viewport(|viewport| viewport.start_connecting(NOTE));
    assert!(!rig.caller().viewport.is_busy());
}
