//! Using cards and their wires.

use egui::pos2;
use egui_kittest::kittest::Queryable;
use gatewright_canvas::*;

use crate::rig::*;

const LOCK: NodeId = NodeId(1);
const WAVE: NodeId = NodeId(2);
const SPIKES: NodeId = NodeId(3);
const LONG_LINE: &str = "Spawn three skeletons at the far end of the room";

/// Enable, Lock, Wave and Disable in a row, and Spikes under Lock, which also leads to Wave.
fn sequence() -> Rig {
    let mut nodes = vec![
        node(NodeId(0), Shape::Start, "Enable", 0.0, 0.0),
        node(LOCK, Shape::Card, "Lock", 200.0, 0.0),
        node(WAVE, Shape::Card, "Wave", 400.0, 0.0),
        node(SPIKES, Shape::Card, "Spikes", 200.0, 200.0),
        node(NodeId(4), Shape::End, "Disable", 600.0, 0.0),
    ];
    nodes[3].sections = vec![section("Events", &[LONG_LINE])];
    let mut edges = wires(&[(0, 1), (1, 2), (3, 2), (2, 4)]);
    edges[0].is_implied = true;
    Rig::new(nodes, edges)
}

#[test]
fn no_wire_arrives_at_start_or_leaves_end() {
    let mut rig = sequence();
    assert!(!rig.has("Connect from Disable"));
    rig.drag(rig.at("Connect from Spikes"), rig.at("Card Enable"));
    rig.drag(rig.at("Connect from Spikes"), rig.at("Card Disable"));
    assert_eq!(rig.intents(), [Intent::Connect { from: SPIKES, to: NodeId(4) }]);
}

#[test]
fn only_a_plain_card_is_renamed() {
    for (name, is_renamed) in [("Card Enable", false), ("Card Disable", false), ("Card Lock", true)]
    {
        let mut rig = sequence();
        rig.double_click(rig.at(name));
        assert_eq!(rig.has("Name on the canvas"), is_renamed, "{name}");
    }
}

#[test]
fn a_bare_wire_can_be_selected_unless_it_is_implied() {
    let mut rig = sequence();
    rig.click(rig.at("Arrow Lock to Wave"));
    rig.click(rig.at("Arrow Enable to Lock"));
    let selections = [Selection::edge(EdgeId(1)), Selection::default()];
    assert_eq!(rig.intents(), selections.map(Intent::Select));
    assert!(!rig.has("End of arrow Enable to Lock"));
    rig.drag(rig.screen(pos2(70.0, -40.0)), rig.screen(pos2(140.0, 40.0)));
    assert_eq!(rig.intents(), [Intent::Select(Selection::default())]);
}

#[test]
fn of_merged_wires_the_selected_one_is_retargeted() {
    for edge in [EdgeId(1), EdgeId(2)] {
        let mut rig = sequence();
        rig.caller().selection = Selection::edge(edge);
        rig.drag(rig.at("End of arrow Lock to Wave"), rig.at("Card Disable"));
        assert_eq!(rig.intents(), [Intent::Retarget { edge, to: NodeId(4) }]);
    }
}

#[test]
fn a_refused_wire_tells_why_before_and_after_it_is_dropped() {
    let mut rig = sequence();
    rig.caller().refused = Some((WAVE, LOCK));
    rig.press(rig.at("Connect from Wave"));
    for (name, is_refused) in [("Card Spikes", false), ("Card Lock", true)] {
        rig.move_to(rig.at(name));
        rig.0.run();
        assert_eq!(rig.has(REASON), is_refused, "{name}");
    }
    rig.release(rig.at("Card Lock"));
    rig.drag(rig.at("End of arrow Wave to Disable"), rig.at("Card Lock"));
    assert_eq!(rig.intents(), [REASON; 2].map(|reason| Intent::Refused(reason.into())));
    assert!(!rig.has(REASON));
}

#[test]
fn a_wire_that_is_put_back_is_not_refused() {
    let mut rig = sequence();
    rig.caller().refused = Some((WAVE, NodeId(4)));
    rig.drag(rig.at("End of arrow Wave to Disable"), rig.at("Card Disable"));
    assert_eq!(rig.intents(), []);
}

#[test]
fn a_card_tells_its_light_and_its_whole_text() {
    let mut rig = sequence();
    let (caption, footer) = ("Unsatisfied".into(), "Waits for Lock".into());
    rig.caller().lights.cards.insert(WAVE, CardLight { caption, footer, ..CardLight::default() });
    rig.move_to(rig.at("Card Spikes"));
    rig.0.run_steps(60);
    let value = rig.0.get_by_label("Card Wave").value();
    assert_eq!(value.as_deref(), Some("Unsatisfied. Waits for Lock"));
    assert!(rig.has(&format!("Spikes\nEvents\n{LONG_LINE}")));
}
