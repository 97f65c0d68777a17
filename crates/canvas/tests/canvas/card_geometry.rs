//! Where cards and wires lie.

use egui::{Rect, Vec2};
use gatewright_canvas::*;

use crate::rig::*;

fn card(id: u64, shape: Shape, lines: usize) -> Node {
    let sections = vec![section("Events", &vec!["Spawn"; lines])];
    Node { sections, ..Node::new(NodeId(id), shape, format!("Card {id}")) }
}

fn rect(rig: &Rig, id: u64) -> Rect {
    rig.diagram().node_rect(NodeId(id)).expect("a known node")
}

/// The main chain is 0 1 2 3 6 7. Beside it, 5 follows 0 and 4 follows 1.
const TRAP_ROOM: [(u64, u64); 11] =
    [(0, 5), (0, 1), (1, 4), (1, 2), (2, 3), (3, 6), (6, 7), (4, 7), (5, 7), (6, 1), (3, 3)];

fn trap_room() -> Rig {
    let triggers = (1..7).map(|id| card(id, Shape::Card, id as usize % 4));
    let nodes = [card(0, Shape::Start, 1), card(7, Shape::End, 0)].into_iter().chain(triggers);
    Rig::new(nodes.collect(), wires(&TRAP_ROOM))
}

#[test]
fn a_section_grows_to_five_lines_and_a_count() {
    let rig =
        Rig::new([2, 6, 60].map(|lines| card(lines, Shape::Card, lines as usize)).into(), vec![]);
    assert!(rect(&rig, 2).height() < rect(&rig, 6).height());
    assert_eq!(rect(&rig, 6).height(), rect(&rig, 60).height());
}

#[test]
fn the_longest_chain_runs_straight_and_tight_from_start_to_end() {
    let rig = trap_room();
    for [before, after] in [0, 1, 2, 3, 6, 7].map(|id| rect(&rig, id)).array_windows() {
        assert_eq!(before.top(), after.top());
        assert!((30.0..=40.0).contains(&(after.left() - before.right())));
    }
    assert!(rect(&rig, 4).top() > rect(&rig, 2).bottom());
}

#[test]
fn wires_run_from_port_to_port_and_through_no_card() {
    let rig = trap_room();
    for (edge, (from, to)) in (0..).zip(TRAP_ROOM) {
        let path = rig.diagram().arrow_path(EdgeId(edge)).expect("a known edge");
        let half_a_title = Vec2::Y * 13.0;
        assert_eq!(path[0], rect(&rig, from).right_top() + half_a_title);
        assert_eq!(path[path.len() - 1], rect(&rig, to).left_top() + half_a_title);
        for [a, b] in path.array_windows() {
            for point in (0..50).map(|step| a.lerp(*b, step as f32 / 50.0)) {
                let is_inside = |id| rect(&rig, id).shrink(0.5).contains(point);
                assert!(!(0..8).any(is_inside), "{from} to {to} at {point}");
            }
        }
    }
}

#[test]
fn a_long_loop_never_snakes() {
    let ring: Vec<_> = (0..200).map(|id| (id, (id + 1) % 200)).collect();
    let rig = Rig::new((0..200).map(|id| card(id, Shape::Card, 1)).collect(), wires(&ring));
    assert!((1..200).all(|id| rect(&rig, id - 1).right() < rect(&rig, id).left()));
    assert_eq!(rig.diagram().auto_layout(), rig.diagram().positions());
}

#[test]
fn start_is_first_and_end_last_even_without_wires() {
    let nodes = vec![card(2, Shape::End, 0), card(1, Shape::Card, 0), card(0, Shape::Start, 0)];
    let rig = Rig::new(nodes, Vec::new());
    assert!((1..3).all(|id| rect(&rig, id - 1).right() < rect(&rig, id).left()));
}

#[test]
fn the_neighbour_is_the_nearest_node_that_way() {
    let rig = trap_room();
    let step = |from, way| rig.diagram().neighbour(Some(NodeId(from)), way).map(|node| node.0);
    assert_eq!(rig.diagram().neighbour(None, Vec2::LEFT), Some(NodeId(0)));
    assert_eq!(
        [step(1, Vec2::RIGHT), step(1, Vec2::LEFT), step(1, Vec2::DOWN)],
        [2, 0, 5].map(Some)
    );
    assert_eq!(step(4, Vec2::UP), Some(2));
    // Shorter cards in the same row have higher centres, but are not above.
    assert_eq!([step(3, Vec2::UP), step(7, Vec2::RIGHT), step(1, Vec2::ZERO)], [None; 3]);
}

#[test]
fn cards_that_lead_nowhere_fill_the_room_under_the_chain() {
    let triggers = (1..9).map(|id| card(id, Shape::Card, 1));
    let nodes = [card(0, Shape::Start, 1), card(9, Shape::End, 0)].into_iter().chain(triggers);
    let ends = [(0, 1), (1, 2), (2, 9)].into_iter().chain((3..9).map(|loose| (0, loose)));
    let rig = Rig::new(nodes.collect(), wires(&Vec::from_iter(ends)));
    let rects = Vec::from_iter((0..10).map(|id| rect(&rig, id)));
    crate::geometry::assert_apart(&rects, 0);
    let rows = std::collections::HashSet::<_>::from_iter(rects.iter().map(|it| it.top() as i32));
    assert_eq!(rows.len(), 3);
}
