//! Properties of layouts, routes and labels, on seeded random graphs.

use egui::{Pos2, Rect, pos2, vec2};
use fastrand::Rng;
use gatewright_canvas::*;

use crate::rig::*;

const LABELS: [&str; 4] = ["", "Health < 20", "After 2 s", "Sees player AND NOT Has tag Scared"];

/// Small enough to be fitted to a screen quickly, or too large for that.
pub fn random_graph(seed: u64) -> (Vec<Node>, Vec<Edge>) {
    let mut rng = Rng::with_seed(seed);
    let count = if rng.bool() { rng.u64(2..8) } else { rng.u64(31..40) };
    let node = |id| Node {
        lines: vec!["Play a sound".into(); rng.usize(..9).saturating_sub(3)],
        ..Node::new(NodeId(id), Shape::State, "Walk ".repeat(rng.usize(1..4)))
    };
    let nodes = (0..count).map(node).collect();
    let edge = |id| Edge {
        label: LABELS[rng.usize(..4)].into(),
        priority: Some(1),
        ..Edge::new(EdgeId(id), NodeId(rng.u64(..count)), NodeId(rng.u64(..count)))
    };
    (nodes, (0..count * 3 / 2).map(edge).collect())
}

fn boxes(rig: &Rig) -> Vec<Rect> {
    let diagram = rig.diagram();
    diagram.positions().iter().filter_map(|&(node, _)| diagram.node_rect(node)).collect()
}

#[track_caller]
pub fn assert_apart(rects: &[Rect], seed: u64) {
    for (index, a) in rects.iter().enumerate() {
        assert!(rects[..index].iter().all(|b| !a.intersects(*b)), "seed {seed}: {a:?}");
    }
}

#[test]
fn a_layout_is_on_the_grid_and_no_boxes_or_labels_overlap() {
    for seed in 0..20 {
        let (nodes, edges) = random_graph(seed);
        let rig = Rig::new(nodes, edges.clone());
        let mut layout = rig.diagram().auto_layout();
        layout.sort_by_key(|&(node, _)| node);
        assert_eq!(layout, rig.diagram().positions());
        assert!(layout.iter().all(|(_, at)| at.x % GRID == 0.0 && at.y % GRID == 0.0));
        let labels = edges.iter().map(|edge| rig.diagram().label_rect(edge.id).unwrap());
        assert_apart(&boxes(&rig).into_iter().chain(labels).collect::<Vec<_>>(), seed);
    }
}

#[test]
fn arrows_run_from_border_to_border() {
    for seed in 20..35 {
        let (nodes, edges) = random_graph(seed);
        let rig = Rig::new(nodes, edges.clone());
        for edge in edges {
            let path = rig.diagram().arrow_path(edge.id).unwrap();
            for (node, end) in [(edge.from, path[0]), (edge.to.unwrap(), path[path.len() - 1])] {
                // A corner of radius 6 cuts up to 1.8 points into the rectangle.
                let distance = rig.diagram().node_rect(node).unwrap().signed_distance_to_pos(end);
                assert!((-2.0..0.5).contains(&distance), "seed {seed}: {distance}");
            }
        }
    }
}

#[test]
fn newcomers_are_put_clear_of_placed_nodes() {
    for seed in 40..55 {
        let (mut nodes, edges) = random_graph(seed);
        let spot = |index: usize| pos2((index % 4) as f32 * 220.0, (index / 4) as f32 * 160.0);
        let placed = nodes.len().div_ceil(2);
        (0..placed).for_each(|index| nodes[index].position = Some(spot(index)));
        let rig = Rig::new(nodes, edges);
        let mut boxes = boxes(&rig);
        assert!((0..placed).all(|index| boxes[index].center() == spot(index)));
        boxes.push(Rect::from_center_size(
            rig.diagram().free_spot_near(None, Pos2::ZERO),
            vec2(96.0, 40.0),
        ));
        assert_apart(&boxes, seed);
    }
}

#[test]
fn a_large_graph_without_cycles_reads_from_left_to_right() {
    for seed in 60..70 {
        let (mut nodes, mut edges) = random_graph(seed);
        nodes.extend((100..130).map(|id| Node::new(NodeId(id), Shape::State, "Alone")));
        edges.retain(|edge| Some(edge.from) < edge.to);
        let rig = Rig::new(nodes, edges.clone());
        let rect = |node| rig.diagram().node_rect(node).unwrap();
        assert!(edges.iter().all(|edge| rect(edge.from).right() < rect(edge.to.unwrap()).left()));
    }
}

fn row_of_three(ends: &[(u64, u64)]) -> Rig {
    let nodes = (0..3).map(|id| node(NodeId(id), Shape::State, "S", id as f32 * 200.0, 0.0));
    let edges =
        ends.iter().zip(0..).map(|(&(a, b), id)| Edge::new(EdgeId(id), NodeId(a), NodeId(b)));
    Rig::new(nodes.collect(), edges.collect())
}

#[test]
fn an_arrow_bends_round_a_box_in_its_way() {
    let rig = row_of_three(&[(0, 2)]);
    let (path, between) = (rig.diagram().arrow_path(EdgeId(0)).unwrap(), boxes(&rig)[1]);
    assert!(path.len() > 10 && path.iter().all(|&point| !between.contains(point)));
}

#[test]
fn opposite_and_parallel_arrows_and_loops_stay_apart() {
    let rig = row_of_three(&[(0, 1), (1, 0), (0, 1), (2, 2), (2, 2), (2, 2)]);
    let path = |id| rig.diagram().arrow_path(EdgeId(id)).unwrap();
    for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(path(a).iter().all(|p| path(b).iter().all(|q| p.distance(*q) > 4.0)), "{a} {b}");
    }
}

#[test]
fn twins_stay_apart_beside_a_box() {
    let nodes = [(0.0, 0.0), (600.0, 0.0), (300.0, 60.0), (300.0, -130.0)];
    let nodes =
        nodes.iter().zip(0..).map(|(&(x, y), id)| node(NodeId(id), Shape::State, "S", x, y));
    let edge = |id| Edge { label: LABELS[3].into(), ..Edge::new(EdgeId(id), NodeId(0), NodeId(1)) };
    let rig = Rig::new(nodes.collect(), (0..5).map(edge).collect());
    let path = |id| rig.diagram().arrow_path(EdgeId(id)).unwrap();
    assert!((0..5).all(|a| (0..a).all(|b| path(a) != path(b))));
}

#[test]
fn a_state_of_another_level_stands_clear_of_this_one() {
    let at =
        |id: u64| node(NodeId(id), Shape::State, "S", (id % 2 * 700) as f32, (id / 2 * 400) as f32);
    let nodes = (0..4).map(at).chain([Node::new(NodeId(4), Shape::Outside, "Far")]);
    let rig = Rig::new(nodes.collect(), vec![Edge::new(EdgeId(0), NodeId(0), NodeId(4))]);
    let boxes = boxes(&rig);
    assert!(!boxes[0].union(boxes[3]).intersects(boxes[4]));
    assert!(boxes[0].center().distance(boxes[4].center()) < 200.0);
}

#[test]
fn aligning_shares_a_side_and_spreading_evens_the_gaps() {
    let places = [(0.0, 0.0), (120.0, 50.0), (400.0, 300.0)];
    let nodes =
        places.iter().zip(0..).map(|(&(x, y), id)| node(NodeId(id), Shape::State, "S", x, y));
    let rig = Rig::new(nodes.collect(), Vec::new());
    let all = Selection { nodes: (0..3).map(NodeId).collect(), edges: Vec::new() };
    let middle_one = |align| rig.diagram().aligned(&all, align)[1].1;
    let across = [Align::Left, Align::CenterX, Align::Right, Align::SpreadX].map(middle_one);
    assert_eq!(across, [0.0, 200.0, 400.0, 200.0].map(|x| pos2(x, 50.0)));
    let down = [Align::Top, Align::CenterY, Align::Bottom, Align::SpreadY].map(middle_one);
    assert_eq!(down, [0.0, 150.0, 300.0, 150.0].map(|y| pos2(120.0, y)));
}

#[test]
fn what_is_out_of_view_is_not_drawn() {
    let shapes = |count: u64| {
        let nodes =
            (0..count).map(|id| node(NodeId(id), Shape::State, "S", id as f32 * 200.0, 0.0));
        let edges = (1..count).map(|id| Edge::new(EdgeId(id), NodeId(id - 1), NodeId(id)));
        let mut rig = Rig::new(nodes.collect(), edges.collect());
        rig.with_viewport(|viewport| viewport.look_at(Pos2::ZERO, 1.0));
        rig.0.output().shapes.len()
    };
    assert_eq!(shapes(10), shapes(1000));
}

#[test]
fn a_diagram_with_a_moved_node_has_its_arrows_on_that() {
    let (nodes, edges) = random_graph(3);
    let (rig, moved, offset) =
        (Rig::new(nodes, edges.clone()), edges[0].from, egui::vec2(0.0, 4000.0));
    let after = rig.diagram().with_moved(&[moved], offset);
    for (node, center) in rig.diagram().positions() {
        let wanted = if node == moved { center + offset } else { center };
        assert_eq!(after.node_rect(node).unwrap().center(), wanted);
    }
    for edge in edges {
        let tail = after.arrow_path(edge.id).unwrap()[0];
        assert!(after.node_rect(edge.from).unwrap().expand(8.0).contains(tail));
    }
}
