//! What is under the pointer. Reaches are in screen points, so they feel the same at any zoom.

use egui::{Pos2, Rect, Vec2};

use super::{Camera, Detail};
use crate::diagram::{Arrow, cards, title_row};
use crate::geometry::{Outline, along, distance_to_path};
use crate::{Diagram, EdgeId, NodeId, Selection, Shape};

pub(crate) const GRIP_RADIUS: f32 = 7.0;
pub(crate) const FOLD_RADIUS: f32 = 10.0;
const LINE_REACH: f32 = 5.0;
const RIM_OUTSIDE: f32 = 5.0;
/// In graph space, so that a small box keeps a body to drag.
const RIM_INSIDE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Ground,
    /// The ground inside a frame.
    Floor(NodeId),
    /// A box, or the header of a frame.
    Body(NodeId),
    Fold(NodeId),
    Rim(NodeId),
    Handle(NodeId),
    Arrow(EdgeId),
    Head(EdgeId),
}

impl Target {
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Body(node) | Self::Fold(node) | Self::Rim(node) | Self::Handle(node) => {
                Some(node)
            }
            _ => None,
        }
    }

    pub fn edge(self) -> Option<EdgeId> {
        match self {
            Self::Arrow(edge) | Self::Head(edge) => Some(edge),
            _ => None,
        }
    }

    pub fn is_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Floor(_))
    }

    pub fn is_in(self, selection: &Selection) -> bool {
        self.node().is_some_and(|node| selection.nodes.contains(&node))
            || self.edge().is_some_and(|edge| selection.edges.contains(&edge))
    }

    pub fn alone(self) -> Selection {
        Selection { nodes: Vec::from_iter(self.node()), edges: Vec::from_iter(self.edge()) }
    }
}

/// Where a node's connect handle is on the screen.
pub(crate) fn handle_center(camera: Camera, shape: Shape, graph: Rect) -> Pos2 {
    camera.to_screen(match shape {
        Shape::Frame => title_row(graph).right_center(),
        Shape::Region => title_row(graph).right_center() - Vec2::X * 12.0,
        _ if shape.is_card() => cards::out_port(graph),
        _ => graph.right_center(),
    })
}

/// Where the control that folds or expands a parent is on the screen.
pub(crate) fn fold_center(camera: Camera, graph: Rect) -> Pos2 {
    camera.to_screen(title_row(graph).left_center()) + Vec2::X * 14.0 * camera.zoom.max(0.6)
}

/// Where an arrow's head is grabbed on the screen.
pub(crate) fn head_center(camera: Camera, arrow: &Arrow) -> Pos2 {
    let (tip, way) = along(&arrow.path, 1.0);
    camera.to_screen(tip) - way * 6.0
}

pub(crate) fn target_at(
    diagram: &Diagram,
    selection: &Selection,
    camera: Camera,
    screen: Pos2,
) -> Target {
    let graph = camera.to_graph(screen);
    let around = Rect::from_pos(graph).expand(2.0 * GRIP_RADIUS / camera.zoom);
    let nodes = diagram.boxes.numbers_in(around);
    let ground = diagram.frame_at(graph).map_or(Target::Ground, Target::Floor);
    if camera.detail() == Detail::Blocks {
        let body = node_within(diagram, &nodes, graph, 2.0 / camera.zoom);
        return body.map_or(ground, |node| Target::Body(diagram.nodes[node].id));
    }
    let edge = |arrow: &Arrow| &diagram.links[arrow.link].edge;
    // A label can be drawn wider than its place.
    let arrows = diagram.arrows_in(around.expand(32.0));
    let mut arrows: Vec<_> = arrows.filter(|arrow| !edge(arrow).is_implied).collect();
    // Of the wires that merge at a port, the selected one is grabbed.
    if let [selected] = selection.edges[..] {
        arrows.sort_by_key(|arrow| edge(arrow).id != selected);
    }
    let near = Near { diagram, camera, screen, graph, nodes, arrows };
    near.fold_control()
        .or_else(|| near.grip())
        .or_else(|| near.label())
        .or_else(|| near.node())
        .or_else(|| near.line())
        .or_else(|| near.frame_rim())
        .unwrap_or(ground)
}

/// The node that an arrow from `source` would be dropped on, whether or not it accepts one. Inside
/// the frames that the source is in, the floor is ground like any other.
pub(crate) fn drop_target(
    diagram: &Diagram,
    camera: Camera,
    source: usize,
    screen: Pos2,
) -> Option<usize> {
    let (graph, reach) = (camera.to_graph(screen), GRIP_RADIUS / camera.zoom);
    let nodes = diagram.boxes.numbers_in(Rect::from_pos(graph).expand(reach));
    node_within(diagram, &nodes, graph, reach)
        .or_else(|| frame_bordering(diagram, &nodes, graph, reach))
        .or_else(|| {
            diagram.frame_index_at(graph).filter(|&it| !diagram.nesting.is_within(source, it))
        })
}

/// The frame whose border is within reach of a point. Regions share theirs, and so have none.
fn frame_bordering(diagram: &Diagram, nodes: &[usize], graph: Pos2, reach: f32) -> Option<usize> {
    let frames = nodes.iter().filter(|&&node| diagram.nodes[node].shape == Shape::Frame);
    frames.copied().rfind(|&frame| diagram.outlines[frame].distance(graph).abs() <= reach)
}

/// The topmost box or header that holds a point, or else one within reach of it.
fn node_within(diagram: &Diagram, nodes: &[usize], graph: Pos2, reach: f32) -> Option<usize> {
    let distance = |node: usize| {
        let outline = diagram.outlines[node];
        Outline { rect: diagram.nesting.head(node, outline.rect), ..outline }.distance(graph)
    };
    let within = |reach| nodes.iter().rfind(|&&node| distance(node) <= reach);
    within(0.0).or_else(|| within(reach)).copied()
}

fn nearest(candidates: impl Iterator<Item = (f32, Target)>, reach: f32) -> Option<Target> {
    let in_reach = candidates.filter(|(distance, _)| *distance <= reach);
    in_reach.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
}

struct Near<'a> {
    diagram: &'a Diagram,
    camera: Camera,
    screen: Pos2,
    graph: Pos2,
    nodes: Vec<usize>,
    arrows: Vec<&'a Arrow>,
}

impl Near<'_> {
    fn edge(&self, arrow: &Arrow) -> EdgeId {
        self.diagram.links[arrow.link].edge.id
    }

    fn fold_control(&self) -> Option<Target> {
        let Diagram { nodes, outlines, .. } = self.diagram;
        let parents = self.nodes.iter().filter(|&&node| nodes[node].shape.has_fold_control());
        let controls = parents.map(|&node| {
            let center = fold_center(self.camera, outlines[node].rect);
            (center.distance(self.screen), Target::Fold(nodes[node].id))
        });
        nearest(controls, FOLD_RADIUS * self.camera.zoom.max(0.6))
    }

    fn frame_rim(&self) -> Option<Target> {
        let reach = RIM_OUTSIDE / self.camera.zoom;
        let frame = frame_bordering(self.diagram, &self.nodes, self.graph, reach)?;
        Some(Target::Rim(self.diagram.nodes[frame].id))
    }

    fn grip(&self) -> Option<Target> {
        let Diagram { nodes, outlines, .. } = self.diagram;
        let senders = self.nodes.iter().filter(|&&node| nodes[node].shape.sends_arrows());
        let handles = senders.map(|&it| {
            (
                handle_center(self.camera, nodes[it].shape, outlines[it].rect),
                Target::Handle(nodes[it].id),
            )
        });
        let is_on_box =
            node_within(self.diagram, &self.nodes, self.graph, -1.0).is_some_and(|node| {
                !nodes[node].shape.is_frame() && outlines[node].distance(self.graph) < -RIM_INSIDE
            });
        let heads = self.arrows.iter().filter(|_| !is_on_box);
        let heads = heads.map(|it| (head_center(self.camera, it), Target::Head(self.edge(it))));
        let grips = handles.chain(heads).map(|(at, target)| (at.distance(self.screen), target));
        nearest(grips, GRIP_RADIUS * self.camera.zoom.clamp(0.7, 1.0))
    }

    fn label(&self) -> Option<Target> {
        let is_under = |arrow: &&&Arrow| {
            crate::paint::label_rect(self.camera, self.diagram, arrow).contains(self.screen)
        };
        self.arrows.iter().rfind(is_under).map(|arrow| Target::Arrow(self.edge(arrow)))
    }

    fn node(&self) -> Option<Target> {
        let reach = RIM_OUTSIDE / self.camera.zoom;
        let index = node_within(self.diagram, &self.nodes, self.graph, reach)?;
        let (node, outline) = (&self.diagram.nodes[index], self.diagram.outlines[index]);
        let has_rim = node.shape.sends_arrows() && node.shape != Shape::Region;
        let is_rim = has_rim && outline.distance(self.graph) > -RIM_INSIDE;
        Some(if is_rim { Target::Rim(node.id) } else { Target::Body(node.id) })
    }

    fn line(&self) -> Option<Target> {
        let lines = self.arrows.iter();
        let lines =
            lines.map(|it| (distance_to_path(&it.path, self.graph), Target::Arrow(self.edge(it))));
        nearest(lines, LINE_REACH / self.camera.zoom)
    }
}
