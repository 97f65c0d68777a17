//! Parents that are expanded in place, and regions.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use fastrand::Rng;
use gatewright_canvas::*;

use crate::geometry::{assert_apart, random_graph};
use crate::rig::*;

const AIM: NodeId = NodeId(10);
const FIRE: NodeId = NodeId(11);

fn inside(parent: NodeId, node: Node) -> Node {
    Node { parent: Some(parent), ..node }
}

/// Idle, then Combat around Aim and Fire, then Chase, which stands where the frame reaches.
fn combat() -> Rig {
    let nodes = vec![
        node(IDLE, Shape::State, "Idle", -200.0, 0.0),
        node(COMBAT, Shape::Frame, "Combat", 0.0, 0.0),
        inside(COMBAT, node(AIM, Shape::State, "Aim", 1000.0, 1000.0)),
        inside(COMBAT, node(FIRE, Shape::State, "Fire", 1200.0, 1120.0)),
        node(CHASE, Shape::State, "Chase", 200.0, 0.0),
    ];
    Rig::new(nodes, vec![Edge::new(SEES, IDLE, AIM)])
}

fn rect(rig: &Rig, node: NodeId) -> Rect {
    rig.diagram().node_rect(node).expect("it is drawn")
}

/// Does what the editor does with positions.
fn store(rig: &mut Rig, places: &[(NodeId, Pos2)]) {
    for node in &mut rig.caller().nodes {
        node.position = places.iter().find(|it| it.0 == node.id).map(|it| it.1).or(node.position);
    }
    rig.caller().diagram = None;
    rig.0.run();
}

fn fold_combat(rig: &mut Rig) {
    let places = rig.diagram().positions_after_folding(COMBAT);
    rig.caller().nodes.retain(|node| node.parent.is_none());
    rig.caller().nodes[1].shape = Shape::Parent;
    store(rig, &places);
}

/// Some nodes become frames or regions, and take later ones in. With odd seeds all have positions.
fn random_nesting(seed: u64) -> Rig {
    let ((mut nodes, edges), mut rng) = (random_graph(seed), Rng::with_seed(seed));
    let mut frames = vec![(None, seed.is_multiple_of(5))];
    for (index, node) in nodes.iter_mut().enumerate() {
        let (parent, is_parallel) = frames[rng.usize(..frames.len())];
        node.parent = parent;
        let spot = pos2((index % 5) as f32 * 240.0, (index / 5) as f32 * 160.0);
        node.position = (seed % 2 == 1).then_some(spot);
        if is_parallel || rng.usize(..4) == 0 {
            node.shape = if is_parallel { Shape::Region } else { Shape::Frame };
            frames.push((Some(node.id), rng.usize(..4) == 0));
        }
    }
    Rig::new(nodes, edges)
}

#[test]
fn frames_hold_their_nodes_and_no_siblings_overlap_at_any_depth() {
    for seed in 0..40 {
        let rig = random_nesting(seed);
        let nodes = &rig.0.state().nodes;
        for frame in nodes.iter().map(|node| Some(node.id)).chain([None]) {
            let held = nodes.iter().filter(|node| node.parent == frame);
            // Regions touch.
            let held = Vec::from_iter(held.map(|node| rect(&rig, node.id).shrink(0.5)));
            assert_apart(&held, seed);
            let around = frame.map_or(Rect::EVERYTHING, |frame| rect(&rig, frame));
            assert!(held.iter().all(|it| around.contains_rect(*it)), "seed {seed}");
        }
    }
}

#[test]
fn storing_the_positions_moves_nothing() {
    for seed in 40..60 {
        let mut rig = random_nesting(seed);
        let all = |rig: &Rig| Vec::from_iter(rig.diagram().node_ids().map(|it| rect(rig, it)));
        let before = all(&rig);
        for places in [rig.diagram().positions(), rig.diagram().positions_for_adding(None)] {
            store(&mut rig, &places);
            assert_eq!(all(&rig), before, "seed {seed}");
        }
    }
}

#[test]
fn neighbours_make_room_in_their_row_and_come_back_as_it_folds() {
    let mut rig = combat();
    let (frame, control) = (rect(&rig, COMBAT), rig.at("Fold Combat"));
    assert_eq!(rect(&rig, FIRE).center() - rect(&rig, AIM).center(), vec2(200.0, 120.0));
    assert!(rect(&rig, CHASE).left() > frame.right() && rect(&rig, CHASE).center().y == 0.0);
    rig.click(control);
    assert_eq!(rig.intents(), [Intent::Fold(COMBAT)]);
    fold_combat(&mut rig);
    assert_eq!((rect(&rig, CHASE).center(), rect(&rig, COMBAT).min), (pos2(200.0, 0.0), frame.min));
    assert_eq!(rig.at("Expand Combat"), control);
}

#[test]
fn folding_closes_a_gap_that_was_stored() {
    let mut rig = combat();
    let gap = |rig: &Rig| rect(rig, CHASE).left() - rect(rig, COMBAT).right();
    let (before, places) = (gap(&rig), rig.diagram().positions_for_adding(None));
    store(&mut rig, &places);
    fold_combat(&mut rig);
    assert!((before..before + GRID).contains(&gap(&rig)), "{}", gap(&rig));
}

#[test]
fn a_dragged_node_lands_where_it_is_dropped_and_only_what_it_holds_goes_along() {
    for (name, offset, carried) in [
        ("State Combat/Aim", vec2(-20.0, -80.0), &[AIM][..]),
        ("State Combat/Fire", vec2(-40.0, 70.0), &[FIRE]),
        ("State Combat", vec2(0.0, 100.0), &[AIM, FIRE]),
    ] {
        let mut rig = combat();
        let before = [IDLE, AIM, FIRE].map(|node| (node, rect(&rig, node)));
        rig.drag_by(name, offset);
        let Some(Intent::Move(moves)) = rig.intents().pop() else { panic!("{name} did not move") };
        let places = rig.diagram().positions_after(&moves);
        store(&mut rig, &places);
        for (node, was) in before {
            let wanted = was.translate(if carried.contains(&node) { offset } else { Vec2::ZERO });
            assert_eq!(rect(&rig, node), wanted, "{name}");
        }
    }
}

#[test]
fn arrows_reach_inner_nodes_and_the_floor_is_ground() {
    let mut rig = combat();
    let tip = *rig.diagram().arrow_path(SEES).unwrap().last().unwrap();
    assert!(rect(&rig, AIM).signed_distance_to_pos(tip).abs() < 2.0);
    assert!(rig.has("Arrow Idle to Combat/Aim"));
    let at = rect(&rig, AIM).center() + vec2(0.0, 120.0);
    assert_eq!(rig.diagram().frame_at(at), Some(COMBAT));
    assert_eq!(rig.diagram().position_in(Some(COMBAT), at), pos2(1000.0, 1120.0));
    let floor = rig.screen(at);
    rig.drag(rig.at("Connect from Combat/Aim"), rig.at("State Chase"));
    rig.drag(rig.at("Connect from Combat/Aim"), rig.at("State Combat"));
    rig.drag(rig.at("Connect from Combat/Aim"), floor);
    rig.drag(rig.at("Connect from Idle"), floor);
    let connect = |from, to| Intent::Connect { from, to };
    let create = Intent::CreateAndConnect { from: AIM, at };
    assert_eq!(
        rig.intents(),
        [connect(AIM, CHASE), connect(AIM, COMBAT), create, connect(IDLE, COMBAT)]
    );
    rig.double_click(floor);
    assert_eq!(rig.intents().last(), Some(&Intent::Create { at }));
    rig.drag(floor, rig.at("State Combat/Fire"));
    assert_eq!(rig.intents(), [Intent::Select(Selection::node(FIRE))]);
    rig.drag(rig.at("State Idle"), floor);
    assert_eq!(
        rig.intents().pop(),
        Some(Intent::MoveInto { frame: COMBAT, nodes: vec![(IDLE, at)] })
    );
}

#[test]
fn regions_fill_their_frame_side_by_side_in_their_order() {
    let nodes = vec![
        node(COMBAT, Shape::Frame, "Combat", 0.0, 0.0),
        inside(COMBAT, node(IDLE, Shape::Region, "Legs", 500.0, 70.0)),
        inside(COMBAT, node(CHASE, Shape::Region, "Arms", 0.0, 0.0)),
        inside(CHASE, node(AIM, Shape::State, "Aim", 0.0, 0.0)),
        inside(CHASE, node(FIRE, Shape::State, "Fire", 0.0, 150.0)),
    ];
    let mut rig = Rig::new(nodes, Vec::new());
    let [frame, legs, arms] = [COMBAT, IDLE, CHASE].map(|node| rect(&rig, node));
    assert_eq!((legs.left_bottom(), arms.max), (frame.left_bottom(), frame.max));
    assert_eq!((legs.right_top(), legs.right_bottom()), (arms.left_top(), arms.left_bottom()));
    rig.drag(rig.at("Region Combat/Legs"), rig.at("State Combat/Arms/Fire"));
    assert_eq!(rig.intents().pop(), Some(Intent::Reorder { region: IDLE, onto: CHASE }));
    assert_eq!(rig.diagram().neighbour(Some(CHASE), Vec2::DOWN), Some(AIM));
}

#[test]
fn a_large_frame_costs_only_what_is_in_view() {
    let shapes = |count: u64| {
        let state = |id| {
            inside(COMBAT, node(NodeId(10 + id), Shape::State, "Walk", id as f32 * 200.0, 0.0))
        };
        let frame = node(COMBAT, Shape::Frame, "Combat", 0.0, 0.0);
        let mut rig =
            Rig::new([frame].into_iter().chain((0..count).map(state)).collect(), Vec::new());
        rig.with_viewport(|viewport| viewport.look_at(Pos2::ZERO, 1.0));
        rig.0.output().shapes.len()
    };
    assert_eq!(shapes(10), shapes(2000));
}

#[test]
fn the_only_state_of_a_region_stays_where_it_is_dropped() {
    let lone = inside(IDLE, node(AIM, Shape::State, "Aim", -700.0, 900.0));
    let mut rig = Rig::new(vec![Node::new(IDLE, Shape::Region, "Legs"), lone], Vec::new());
    for offset in [vec2(60.0, 90.0), vec2(-30.0, -40.0)] {
        let wanted = rect(&rig, AIM).translate(offset);
        let places = rig.diagram().positions_after(&[(AIM, wanted.center())]);
        store(&mut rig, &places);
        assert_eq!(rect(&rig, AIM), wanted);
    }
}
