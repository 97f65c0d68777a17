//! Fitting a statechart to a screen, and the zoom at which a graph opens.

use egui::{Pos2, vec2};
use gatewright_canvas::*;

use crate::geometry::assert_apart;
use crate::rig::*;

/// A ring of three states at each of `depth` levels, in which `parents` of them hold another.
fn add_ring(
    graph: &mut (Vec<Node>, Vec<Edge>),
    parent: Option<NodeId>,
    depth: u32,
    parents: usize,
) {
    let mut ids = Vec::new();
    for (index, name) in ["Approach", "Attack", "Recover"].into_iter().enumerate() {
        let (id, is_frame) = (NodeId(graph.0.len() as u64), depth > 1 && index < parents);
        let node = Node::new(id, if is_frame { Shape::Frame } else { Shape::State }, name);
        graph.0.push(Node { parent, is_compact: true, is_initial: index == 0, ..node });
        ids.push(id);
        if is_frame {
            add_ring(graph, Some(id), depth - 1, parents);
        }
    }
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let edge = Edge::new(EdgeId(graph.1.len() as u64), ids[from], ids[to]);
        graph.1.push(Edge { label: "Finished".into(), ..edge });
    }
}

/// 21 states in three levels.
fn statechart() -> Rig {
    let mut graph = Default::default();
    add_ring(&mut graph, None, 3, 2);
    Rig::new(graph.0, graph.1)
}

/// Of all the text that was painted.
fn least_font(rig: &Rig) -> f32 {
    let texts = rig.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => Some(text.galley.job.sections[0].format.font_id.size),
        _ => None,
    });
    texts.reduce(f32::min).expect("some text shows")
}

#[test]
fn three_levels_show_whole_and_readable_in_a_small_window() {
    let mut rig = statechart();
    rig.0.set_size(vec2(720.0, 600.0)).run();
    assert!(!rig.has("Minimap") && least_font(&rig) >= 10.0);
    let (diagram, caller) = (rig.diagram(), rig.0.state());
    let leaves = caller.nodes.iter().filter(|node| node.shape == Shape::State);
    let leaves = leaves.filter_map(|node| diagram.node_rect(node.id));
    let labels = caller.edges.iter().filter_map(|edge| diagram.label_rect(edge.id));
    assert_apart(&Vec::from_iter(leaves.chain(labels)), 0);
}

#[test]
fn a_longer_label_widens_gaps_but_moves_no_box_past_another() {
    let rig = statechart();
    let (nodes, mut edges) = (rig.0.state().nodes.clone(), rig.0.state().edges.clone());
    edges[0].label = "Sees the player and is not hurt and has a weapon".into();
    let after = rig.diagram().redrawn(&rig.0.ctx, nodes, edges.clone());
    let way = |diagram: &Diagram, edge: &Edge| {
        let center = |node| diagram.node_rect(node).unwrap().center();
        center(edge.to.unwrap()) - center(edge.from)
    };
    assert!(edges.iter().all(|edge| way(rig.diagram(), edge).dot(way(&after, edge)) > 0.0));
}

#[test]
fn a_graph_that_is_too_large_opens_at_its_start_until_all_is_asked_for() {
    for (first, rest, name) in
        [(Shape::Entry, Shape::State, "Entry"), (Shape::Start, Shape::Card, "Card First")]
    {
        let other = |id: u64| node(NodeId(id), rest, "Other", id as f32 * -200.0, 0.0);
        let nodes = (1..40).map(other).chain([node(NodeId(0), first, "First", 0.0, 0.0)]);
        let mut rig = Rig::new(nodes.collect(), Vec::new());
        assert!(rig.has(name) && rig.has("Minimap") && least_font(&rig) >= 10.0);
        rig.with_viewport(Viewport::frame_all);
        assert!(!rig.has("Minimap"));
    }
}

#[test]
fn following_moves_the_view_only_to_what_is_out_of_it() {
    let mut rig = Rig::guard();
    rig.with_viewport(|viewport| viewport.look_at(Pos2::ZERO, 2.5));
    rig.with_viewport(|viewport| viewport.follow(vec![IDLE]));
    assert_eq!(rig.caller().viewport.center(), Pos2::ZERO);
    assert!(!rig.has("State Combat"));
    rig.with_viewport(|viewport| viewport.follow(vec![COMBAT]));
    assert!(rig.has("State Combat"));
}
