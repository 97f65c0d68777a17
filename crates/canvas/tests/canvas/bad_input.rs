//! Descriptions that make no sense are still drawn.

use egui::{Pos2, pos2, vec2};
use fastrand::Rng;
use gatewright_canvas::*;

use crate::rig::*;

const NUMBERS: [f32; 8] = [0.0, 0.0, 30.0, -200.0, 1e30, f32::NAN, f32::INFINITY, f32::MIN];
const SHAPES: [Shape; 14] = [
    Shape::State,
    Shape::Final,
    Shape::Parent,
    Shape::Frame,
    Shape::Region,
    Shape::Reference,
    Shape::Entry,
    Shape::AnyState,
    Shape::Exit,
    Shape::Outside,
    Shape::Note,
    Shape::Card,
    Shape::Start,
    Shape::End,
];

fn odd_point(rng: &mut Rng) -> Pos2 {
    pos2(NUMBERS[rng.usize(..8)], NUMBERS[rng.usize(..8)])
}

fn odd_text(rng: &mut Rng) -> String {
    ["", " ", "巡逻 中", "é\n\t", "مرحبا", "Wide"][rng.usize(..6)]
        .repeat([1, 1, 3000][rng.usize(..3)])
}

fn odd_graph(rng: &mut Rng, shapes: &[Shape]) -> Rig {
    let mut nodes = Vec::new();
    for _ in 0..rng.usize(..10) {
        nodes.push(Node {
            position: rng.bool().then(|| odd_point(rng)),
            parent: rng.bool().then(|| NodeId(rng.u64(..6))),
            lines: vec![odd_text(rng); rng.usize(..7)],
            sections: vec![
                Section {
                    title: odd_text(rng),
                    lines: vec![odd_text(rng); rng.usize(..8)]
                };
                rng.usize(..4)
            ],
            is_initial: rng.bool(),
            mark: rng.bool().then(|| Mark::Warning(odd_text(rng))),
            ..Node::new(NodeId(rng.u64(..6)), shapes[rng.usize(..shapes.len())], odd_text(rng))
        });
    }
    let edge = |_| Edge {
        label: odd_text(rng),
        priority: [None, Some(0), Some(usize::MAX)][rng.usize(..3)],
        is_implied: rng.bool(),
        is_off: rng.bool(),
        ..Edge::new(EdgeId(rng.u64(..12)), NodeId(rng.u64(..7)), NodeId(rng.u64(..7)))
    };
    Rig::new(nodes, (0..14).map(edge).collect())
}

#[test]
fn odd_graphs_survive_any_use() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut rig = odd_graph(rng, [&SHAPES, &SHAPES[10..], &SHAPES[2..5]][seed as usize % 3]);
        let all = Selection { nodes: (0..8).map(NodeId).collect(), edges: vec![EdgeId(1)] };
        let diagram = rig.diagram();
        let places = [
            diagram.positions(),
            diagram.auto_layout(),
            diagram.positions_after(&diagram.aligned(&all, Align::SpreadX)),
            diagram.positions_after_folding(NodeId(1)),
        ];
        assert!(places.concat().iter().all(|(_, at)| at.is_finite()), "seed {seed}");
        assert!(diagram.free_spot_near(Some(NodeId(1)), odd_point(rng)).is_finite());
        rig.caller().lights.glows.extend((0..).map(EdgeId).zip(NUMBERS));
        rig.caller().lights.active.insert(NodeId(1), odd_text(rng));
        let lines = vec![NUMBERS.map(|it| LineLight::Running(Some(it)))[3..].to_vec(), Vec::new()];
        let light =
            CardLight { tone: Tone::Active, caption: odd_text(rng), footer: odd_text(rng), lines };
        rig.caller().lights.cards.extend((0..4).map(|id| (NodeId(id), light.clone())));
        rig.diagram().neighbour(Some(NodeId(1)), odd_point(rng).to_vec2());
        for zoom in [1.0, 0.3, 0.0, f32::NAN, 1e9] {
            rig.caller().selection = all.clone();
            rig.caller().viewport.look_at(odd_point(rng), zoom);
            rig.drag(pos2(450.0, 300.0), pos2(rng.f32() * 900.0, rng.f32() * 600.0));
            rig.caller().viewport.start_renaming(NodeId(rng.u64(..7)));
            rig.0.step();
            rig.0.ctx.tessellate(rig.0.output().shapes.clone(), 1.0);
        }
        rig.caller().viewport.frame_all();
        rig.0.set_size(vec2(0.0, 0.0)).run_steps(2);
        assert!(rig.caller().viewport.center().is_finite());
    }
}

#[test]
fn repeated_ids_count_once_and_unknown_ends_dangle_or_vanish() {
    let nodes = vec![
        node(IDLE, Shape::State, "First", 0.0, 0.0),
        node(IDLE, Shape::State, "Second", 9.0, 0.0),
    ];
    let rig =
        Rig::new(nodes, vec![Edge::new(EdgeId(1), IDLE, CHASE), Edge::new(EdgeId(2), CHASE, IDLE)]);
    assert_eq!(rig.diagram().positions(), [(IDLE, Pos2::ZERO)]);
    assert!(rig.has("Arrow First to nothing"));
    assert_eq!(rig.diagram().arrow_path(EdgeId(2)), None);
}

#[test]
fn an_empty_graph_can_be_added_to() {
    let mut rig = Rig::new(Vec::new(), Vec::new());
    rig.double_click(rig.at("Graph"));
    assert_eq!(rig.intents().last(), Some(&Intent::Create { at: Pos2::ZERO }));
}
