//! Selecting, moving and the context menu.

use egui::{Key, Modifiers, PointerButton, pos2, vec2};
use egui_kittest::kittest::Queryable;
use gatewright_canvas::{Intent, Selection};

use crate::rig::*;

#[test]
fn a_click_selects_a_node_a_label_a_line_or_nothing() {
    let mut rig = Rig::guard();
    let on_line = rig.screen(pos2(80.0, 2.0));
    for place in [rig.at("State Idle"), rig.at("Arrow Idle to Chase"), rig.screen(EMPTY), on_line] {
        rig.click(place);
    }
    let expected =
        [Selection::node(IDLE), Selection::edge(SEES), Selection::default(), Selection::edge(SEES)];
    assert_eq!(rig.intents(), expected.map(Intent::Select));
}

#[test]
fn shift_and_ctrl_clicks_toggle() {
    let mut rig = Rig::guard();
    rig.click(rig.at("State Idle"));
    rig.hold(Modifiers::SHIFT);
    rig.click(rig.at("State Chase"));
    assert_eq!(rig.caller().selection.nodes, [IDLE, CHASE]);
    rig.hold(Modifiers::CTRL);
    rig.click(rig.at("State Idle"));
    assert_eq!(rig.caller().selection.nodes, [CHASE]);
}

#[test]
fn a_box_selects_and_with_shift_adds() {
    let mut rig = Rig::guard();
    rig.drag(rig.screen(pos2(-80.0, -50.0)), rig.screen(pos2(280.0, 60.0)));
    assert_eq!(
        rig.intents(),
        [Intent::Select(Selection { nodes: vec![IDLE, CHASE], edges: vec![SEES] })]
    );
    rig.hold(Modifiers::SHIFT);
    rig.drag(rig.screen(pos2(400.0, 220.0)), rig.screen(pos2(300.0, 0.0)));
    assert_eq!(rig.caller().selection.nodes, [IDLE, CHASE, COMBAT]);
}

#[test]
fn a_drag_previews_then_moves_once_onto_the_grid() {
    let mut rig = Rig::guard();
    let (start, label) = (rig.at("State Idle"), rig.at("Arrow Idle to Chase"));
    rig.press(start);
    rig.move_to(start + vec2(33.0, 78.0));
    assert_eq!(rig.at("State Idle"), start + vec2(30.0, 80.0));
    assert!(rig.at("Arrow Idle to Chase").y > label.y + 20.0);
    assert_eq!(rig.intents(), [Intent::Select(Selection::node(IDLE))]);
    rig.release(start + vec2(33.0, 78.0));
    assert_eq!(rig.intents(), [Intent::Move(vec![(IDLE, pos2(30.0, 80.0))])]);
}

#[test]
fn the_selection_moves_as_one_and_alt_frees_it() {
    let mut rig = Rig::guard();
    rig.caller().selection.nodes = vec![IDLE, CHASE];
    rig.hold(Modifiers::ALT);
    rig.drag_by("State Chase", vec2(13.0, 27.0));
    assert_eq!(
        rig.intents(),
        [Intent::Move(vec![(IDLE, pos2(13.0, 27.0)), (CHASE, pos2(313.0, 27.0))])]
    );
}

#[test]
fn a_node_falls_in_line_with_one_that_is_off_the_grid() {
    let mut rig = Rig::guard();
    rig.caller().nodes[1].position = Some(pos2(300.0, 64.0));
    rig.caller().diagram = None;
    rig.0.run();
    rig.drag_by("State Idle", vec2(0.0, 62.0));
    assert_eq!(rig.intents().last(), Some(&Intent::Move(vec![(IDLE, pos2(0.0, 64.0))])));
}

#[test]
fn escape_and_delete_abandon_every_drag() {
    for key in [Key::Escape, Key::Delete] {
        for name in ["State Idle", "Connect from Idle", "End of arrow Idle to Chase", "Graph"] {
            let mut rig = Rig::guard();
            rig.caller().selection = Selection::node(IDLE);
            let end = rig.at("State Combat");
            rig.press(rig.at(name));
            rig.move_to(end);
            assert!(rig.caller().viewport.is_busy());
            rig.key(key);
            rig.release(end);
            assert_eq!(rig.intents(), [], "{key:?} on {name}");
            assert!(!rig.caller().saw_delete);
        }
    }
}

#[test]
fn a_drag_ends_when_its_node_vanishes() {
    let mut rig = Rig::guard();
    rig.caller().selection = Selection::node(IDLE);
    rig.press(rig.at("State Idle"));
    rig.move_to(rig.screen(EMPTY));
    rig.caller().nodes.remove(0);
    rig.caller().diagram = None;
    rig.release(rig.screen(EMPTY));
    assert_eq!(rig.intents(), []);
}

#[test]
fn a_secondary_click_selects_unless_selected_and_opens_the_menu() {
    let menu = |x, y| Intent::Menu { at: pos2(x, y) };
    let cases = [
        (pos2(0.0, 0.0), vec![menu(0.0, 0.0)]),
        (pos2(300.0, 0.0), vec![Intent::Select(Selection::node(CHASE)), menu(300.0, 0.0)]),
        (pos2(150.0, 0.0), vec![Intent::Select(Selection::edge(SEES)), menu(150.0, 0.0)]),
        (EMPTY, vec![Intent::Select(Selection::default()), menu(EMPTY.x, EMPTY.y)]),
    ];
    for (graph, expected) in cases {
        let mut rig = Rig::guard();
        rig.caller().selection.nodes = vec![IDLE, COMBAT];
        rig.button(PointerButton::Secondary, rig.screen(graph), true);
        rig.button(PointerButton::Secondary, rig.screen(graph), false);
        assert_eq!(rig.intents(), expected);
        rig.0.get_by_label("Menu item").click();
        assert_eq!(rig.intents(), []);
    }
}

#[test]
fn a_double_click_creates_on_the_ground_and_opens_a_parent() {
    let mut rig = Rig::guard();
    rig.double_click(rig.screen(EMPTY + vec2(2.0, -3.0)));
    assert_eq!(rig.intents().last(), Some(&Intent::Create { at: EMPTY }));
    rig.double_click(rig.at("State Combat"));
    assert_eq!(rig.intents(), [Intent::Select(Selection::node(COMBAT)), Intent::Open(COMBAT)]);
}
