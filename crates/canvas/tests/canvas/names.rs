//! What screen readers and tooltips say.

use egui_kittest::kittest::Queryable;
use gatewright_canvas::{Edge, EdgeId, Intent, Mark, NodeId, Selection, Shape};

use crate::rig::*;

#[test]
fn everything_in_view_has_a_name() {
    let mut rig = Rig::guard();
    let caller = rig.caller();
    caller.nodes.push(node(NodeId(6), Shape::Entry, "", -150.0, 0.0));
    caller.nodes.push(node(NodeId(7), Shape::Outside, "Flee", 450.0, 100.0));
    caller.edges.extend([Edge::new(EdgeId(2), IDLE, CHASE), Edge::new(EdgeId(3), NodeId(6), IDLE)]);
    caller.lights.active.insert(IDLE, "1.2 s".into());
    caller.diagram = None;
    rig.0.run();
    for name in
        ["Graph", "Entry", "Outside Flee", "Arrow Idle to Chase 2", "End of arrow Idle to Chase 2"]
    {
        assert!(rig.has(name), "{name}");
    }
    assert_eq!(rig.0.get_by_label("State Idle").value().as_deref(), Some("1.2 s"));
    rig.0.get_by_label("Arrow Entry to Idle").click();
    assert_eq!(rig.intents(), [Intent::Select(Selection::edge(EdgeId(3)))]);
}

#[test]
fn a_screen_reader_can_select() {
    let mut rig = Rig::guard();
    rig.0.get_by_label("State Chase").click_accesskit();
    assert_eq!(rig.intents(), [Intent::Select(Selection::node(CHASE))]);
}

#[test]
fn hovering_tells_a_problem_and_a_whole_label() {
    let mut rig = Rig::guard();
    let label = "Sees the player AND Health > 20 AND NOT Has tag Scared AND Ammo > 0";
    rig.caller().nodes[0].mark = Some(Mark::Error("Nothing leads here".into()));
    rig.caller().edges[0].label = label.into();
    rig.caller().diagram = None;
    rig.0.run();
    for (name, tip) in [("State Idle", "Nothing leads here"), ("Arrow Idle to Chase", label)] {
        rig.move_to(rig.at(name));
        rig.0.run_steps(60);
        assert!(rig.has(tip), "{tip}");
    }
}
