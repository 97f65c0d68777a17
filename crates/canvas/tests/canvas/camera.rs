//! Framing, panning, zooming and the minimap.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2};
use egui_kittest::kittest::Queryable;

use crate::rig::*;

#[test]
fn everything_stays_framed_until_the_user_steers() {
    let mut rig = Rig::guard();
    assert_eq!(rig.caller().viewport.zoom(), 1.0);
    rig.0.set_size(vec2(480.0, 360.0)).run();
    let zoom = rig.caller().viewport.zoom();
    assert!(zoom < 1.0 && rig.has("Note Remember") && !rig.has("Minimap"));
    rig.drag_by("State Idle", vec2(20.0, 20.0));
    rig.0.set_size(vec2(900.0, 600.0)).run();
    assert_eq!(rig.caller().viewport.zoom(), zoom);
    rig.with_viewport(|viewport| viewport.frame_all());
    assert_eq!(rig.caller().viewport.zoom(), 1.0);
}

#[test]
fn four_kinds_of_drag_pan() {
    use PointerButton::{Middle, Primary, Secondary};
    let ways: [(_, fn(&mut Rig)); 4] = [
        (Middle, |_| {}),
        (Secondary, |_| {}),
        (Primary, |rig| rig.hold(Modifiers::ALT)),
        (Primary, |rig| rig.0.key_down(Key::Space)),
    ];
    for (button, prepare) in ways {
        let mut rig = Rig::guard();
        let (before, start, offset) = (rig.at("State Idle"), rig.screen(EMPTY), vec2(40.0, -30.0));
        prepare(&mut rig);
        rig.button(button, start, true);
        rig.button(button, start + offset, false);
        assert_eq!(rig.intents(), []);
        assert_eq!(rig.at("State Idle"), before + offset, "{button:?}");
    }
}

#[test]
fn the_wheel_and_a_pinch_zoom_about_the_pointer() {
    let (unit, delta, phase) = (MouseWheelUnit::Line, vec2(0.0, 2.0), TouchPhase::Move);
    for event in [
        Event::MouseWheel {
            unit,
            delta,
            phase,
            modifiers: Modifiers::NONE,
            source: egui::MouseWheelSource::Wheel,
        },
        Event::Zoom(1.5),
    ] {
        let mut rig = Rig::guard();
        let pointer = rig.at("State Chase");
        rig.move_to(pointer);
        rig.send(event);
        rig.0.run();
        assert!(rig.caller().viewport.zoom() > 1.1);
        assert!(rig.at("State Chase").distance(pointer) < 0.1);
        assert!(rig.caller().viewport.pointer().unwrap().distance(pos2(300.0, 0.0)) < 0.1);
    }
}

#[test]
fn a_drag_at_the_edge_scrolls() {
    let mut rig = Rig::guard();
    let before = rig.caller().viewport.center();
    rig.press(rig.at("State Idle"));
    rig.move_to(pos2(899.0, 300.0));
    rig.0.run_steps(10);
    let after = rig.caller().viewport.center();
    assert!(after.x > before.x + 10.0 && after.y == before.y);
}

#[test]
fn revealing_scrolls_only_to_what_is_out_of_view() {
    let mut rig = Rig::guard();
    rig.with_viewport(|viewport| viewport.look_at(pos2(600.0, 0.0), 1.0));
    rig.with_viewport(|viewport| viewport.reveal(CHASE));
    assert_eq!(rig.caller().viewport.center(), pos2(600.0, 0.0));
    assert!(!rig.has("State Idle"));
    rig.with_viewport(|viewport| viewport.reveal(IDLE));
    assert!(rig.has("State Idle"));
    rig.with_viewport(|viewport| viewport.look_at(pos2(0.0, 5000.0), 1.0));
    rig.with_viewport(|viewport| viewport.reveal_edge(SEES));
    assert!(rig.has("Arrow Idle to Chase"));
}

#[test]
fn a_click_on_the_minimap_goes_there() {
    let mut rig = Rig::guard();
    let middle = rig.caller().viewport.center();
    rig.with_viewport(|viewport| viewport.look_at(pos2(4000.0, 0.0), 1.0));
    rig.0.get_by_label("Minimap").click();
    assert_eq!(rig.intents(), []);
    assert!(rig.caller().viewport.center().distance(middle) < 1.0);
    assert!(!rig.has("Minimap"));
}

#[test]
fn nothing_repaints_while_nothing_happens() {
    let mut rig = Rig::guard();
    rig.caller().lights.active.insert(IDLE, "1 s".into());
    rig.move_to(rig.at("State Idle"));
    rig.with_viewport(|viewport| viewport.start_connecting(IDLE));
    assert_eq!(rig.0.run(), 1);
}
