//! Drags: moving nodes, drawing arrows and selecting with a box.

use std::collections::HashSet;
use std::hash::Hash;

use egui::{Modifiers, Pos2, Rect, Vec2};

use super::mode::Press;
use super::{Camera, Gestures, Mode, Moving, Target, Wire, Wiring, drop_target};
use crate::exchange::Refusal;
use crate::geometry::snapped;
use crate::{Diagram, Intent, NodeId, Selection, Shape};

/// Screen points within which a dragged node falls in line with another.
const GUIDE_REACH: f32 = 4.0;
/// Screen points that an arrow must get away from its source to count as drawn.
const LEAVING: f32 = 12.0;

impl Gestures<'_> {
    pub(super) fn drag_to(&mut self, screen: Pos2, modifiers: Modifiers) {
        if let Mode::Pressed(press) = self.viewport.mode
            && press.screen.distance(screen)
                > self.ground.ctx.options(|it| it.input_options.max_click_dist)
        {
            self.viewport.mode = self.begin_drag(press);
            self.viewport.last_click = None;
            self.viewport.take_over();
        }
        let (diagram, camera) = (self.diagram, self.viewport.camera);
        let graph = camera.to_graph(screen);
        match &mut self.viewport.mode {
            Mode::Panning { grabbed } => {
                self.viewport.camera.pan(screen - camera.to_screen(*grabbed));
                self.viewport.take_over();
            }
            Mode::Moving(moving) if modifiers.alt => {
                (moving.offset, moving.guides) = (graph - moving.grabbed, [None; 2]);
            }
            Mode::Moving(moving) => moving.snap_towards(graph, diagram, camera),
            Mode::Wiring(wiring) => {
                let away = |node: usize| {
                    let head = diagram.nesting.head(node, diagram.outlines[node].rect);
                    head.distance_to_pos(graph) * camera.zoom
                };
                wiring.has_left |= wiring.wire.source(diagram).is_some_and(|it| away(it) > LEAVING);
            }
            _ => {}
        }
    }

    fn begin_drag(&mut self, press: Press) -> Mode {
        let wiring = |wire, has_left| Mode::Wiring(Wiring { wire, is_held: true, has_left });
        match press.target {
            Target::Ground | Target::Floor(_) | Target::Arrow(_) => {
                Mode::Boxing { corner: press.graph, adds: press.adds() }
            }
            Target::Rim(node) | Target::Handle(node) => wiring(Wire::New(node), false),
            Target::Head(edge) => wiring(Wire::Existing(edge), true),
            Target::Body(node) if self.diagram.is_region(node) => {
                self.intents.push(Intent::Select(Selection::node(node)));
                Mode::Reordering { region: node }
            }
            Target::Body(lead) | Target::Fold(lead) => Mode::Moving(Moving {
                nodes: self.select_for_moving(lead, press.adds()),
                lead,
                grabbed: press.graph,
                offset: Vec2::ZERO,
                guides: [None; 2],
            }),
        }
    }

    pub(super) fn drop_region(&mut self, region: NodeId, screen: Pos2) {
        let onto = self.diagram.region_beside(region, self.viewport.camera.to_graph(screen));
        let onto = onto.map(|onto| self.diagram.nodes[onto].id);
        self.intents.extend(onto.map(|onto| Intent::Reorder { region, onto }));
    }

    fn select_for_moving(&mut self, lead: NodeId, adds: bool) -> Vec<NodeId> {
        if self.selection.nodes.contains(&lead) {
            return self.selection.nodes.clone();
        }
        let mut selection = if adds { self.selection.clone() } else { Selection::default() };
        selection.nodes.push(lead);
        self.intents.push(Intent::Select(selection.clone()));
        selection.nodes
    }

    pub(super) fn drop_nodes(&mut self, moving: &Moving, screen: Pos2) {
        let moved = |&id: &NodeId| Some((id, self.diagram.node_rect(id)?.center() + moving.offset));
        let nodes = moving.nodes.iter().filter_map(moved).collect();
        if let Some(frame) = moving.new_frame(self.diagram, self.viewport.camera.to_graph(screen)) {
            self.intents.push(Intent::MoveInto { frame: self.diagram.nodes[frame].id, nodes });
        } else if moving.offset != Vec2::ZERO {
            self.intents.push(Intent::Move(nodes));
        }
    }

    pub(super) fn select_box(&mut self, corner: Pos2, screen: Pos2, adds: bool) {
        let area = Rect::from_two_pos(corner, self.viewport.camera.to_graph(screen));
        self.intents.push(Intent::Select(boxed(
            self.diagram,
            area,
            adds.then_some(self.selection),
        )));
    }

    pub(super) fn drop_wire(&mut self, wiring: Wiring, screen: Pos2) {
        let (diagram, camera) = (self.diagram, self.viewport.camera);
        let source = wiring.wire.source(diagram).filter(|_| camera.screen.contains(screen));
        let Some(source) = source else { return };
        if let Some(reason) = wiring.refusal_at(diagram, camera, screen, self.refusal) {
            self.intents.push(Intent::Refused(reason));
            return;
        }
        let is_retargeted = |edge, to| {
            diagram.link_index(edge).is_some_and(|link| diagram.links[link].to != Some(to))
        };
        let intent = match (wiring.wire, drop_target(diagram, camera, source, screen)) {
            (_, Some(to)) if !wiring.may_end_on(diagram, to) => return,
            (Wire::New(from), Some(to)) => Intent::Connect { from, to: diagram.nodes[to].id },
            (Wire::New(from), None) if wiring.has_left => {
                self.viewport.take_over();
                Intent::CreateAndConnect { from, at: self.spot_at(screen) }
            }
            (Wire::Existing(edge), Some(to)) if is_retargeted(edge, to) => {
                Intent::Retarget { edge, to: diagram.nodes[to].id }
            }
            _ => return,
        };
        self.intents.push(intent);
    }
}

impl Wiring {
    pub fn may_end_on(self, diagram: &Diagram, node: usize) -> bool {
        diagram.nodes[node].shape.accepts_arrows()
            && (self.has_left || self.wire.source(diagram) != Some(node))
    }

    /// The caller's reason against dropping the wire here. Putting it back needs no consent.
    pub fn refusal_at(
        self,
        diagram: &Diagram,
        camera: Camera,
        screen: Pos2,
        refusal: Refusal,
    ) -> Option<String> {
        let from = self.wire.source(diagram)?;
        let to = drop_target(diagram, camera, from, screen)?;
        let is_put_back = match self.wire {
            Wire::New(_) => false,
            Wire::Existing(edge) => diagram.links[diagram.link_index(edge)?].to == Some(to),
        };
        let is_asked = self.may_end_on(diagram, to) && !is_put_back;
        is_asked.then(|| refusal(diagram.nodes[from].id, diagram.nodes[to].id))?
    }
}

impl Moving {
    /// The frame that the nodes would go into if they were dropped at a point: one that the lead
    /// is not in yet, and that is not being dragged itself. Only states and notes change frames.
    pub fn new_frame(&self, diagram: &Diagram, graph: Pos2) -> Option<usize> {
        let Diagram { nodes, nesting, .. } = diagram;
        let (frame, lead) = (diagram.frame_index_at(graph)?, diagram.node_index(self.lead)?);
        let is_marker = !nodes[lead].shape.is_renameable() || nodes[lead].shape == Shape::Outside;
        let is_dragged = nesting.outwards(frame).any(|it| self.nodes.contains(&nodes[it].id));
        (!is_marker && !is_dragged && !nesting.is_within(lead, frame)).then_some(frame)
    }

    /// Puts the lead in line with a node in view if one is close, or else on the grid.
    fn snap_towards(&mut self, graph: Pos2, diagram: &Diagram, camera: Camera) {
        let Some(lead) = diagram.node_index(self.lead) else { return };
        if diagram.nesting.is_frame(lead) {
            // Whole steps keep what it holds on the grid.
            self.offset = snapped((graph - self.grabbed).to_pos2()).to_vec2();
            return;
        }
        let start = diagram.outlines[lead].rect.center();
        let free = start + (graph - self.grabbed);
        let moved: HashSet<_> = self.nodes.iter().collect();
        let mut center = snapped(free);
        for axis in 0..2 {
            let miss = |other: Pos2| (other[axis] - free[axis]).abs();
            let is_in_line = |other: Pos2| {
                miss(other) * camera.zoom <= GUIDE_REACH || other[axis] == center[axis]
            };
            self.guides[axis] = diagram
                .boxes
                .touching(camera.visible())
                .filter(|(rect, it)| {
                    is_in_line(rect.center())
                        && !diagram.nesting.is_frame(*it)
                        && !moved.contains(&diagram.nodes[*it].id)
                })
                .map(|(rect, _)| rect.center())
                .min_by_key(|&other| (miss(other) as u32, other.distance(free) as u32));
            center[axis] = self.guides[axis].map_or(center[axis], |other| other[axis]);
        }
        self.offset = center - start;
    }
}

/// The nodes that a box touches, and the frames and labels that it holds, after those that are `kept`.
pub(crate) fn boxed(diagram: &Diagram, area: Rect, kept: Option<&Selection>) -> Selection {
    let is_caught = |&node: &usize| {
        !diagram.nesting.is_frame(node) || area.contains_rect(diagram.outlines[node].rect)
    };
    let nodes = diagram.boxes.numbers_in(area).into_iter().filter(is_caught);
    let nodes = nodes.map(|node| diagram.nodes[node].id);
    let arrows = diagram.arrows_in(area).filter(|arrow| area.contains(arrow.label.center()));
    let edges = arrows.map(|arrow| &diagram.links[arrow.link].edge);
    let edges = edges.filter(|edge| !edge.is_implied).map(|edge| edge.id);
    let kept = kept.cloned().unwrap_or_default();
    Selection { nodes: joined(kept.nodes, nodes), edges: joined(kept.edges, edges) }
}

fn joined<Id: Copy + Eq + Hash>(kept: Vec<Id>, more: impl Iterator<Item = Id>) -> Vec<Id> {
    let mut seen = HashSet::new();
    kept.into_iter().chain(more).filter(|&id| seen.insert(id)).collect()
}
