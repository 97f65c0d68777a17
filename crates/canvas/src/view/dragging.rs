//! Drags: moving nodes, drawing arrows and selecting with a box.

use std::collections::HashSet;
use std::hash::Hash;

use egui::{Modifiers, Pos2, Rect, Vec2};

use super::mode::Press;
use super::{Camera, Gestures, Mode, Moving, Target, Wire, Wiring, drop_target};
use crate::exchange::Refusal;
use crate::geometry::snapped;
use crate::{Diagram, Intent, NodeId, Selection};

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
            (self.viewport.is_steered, self.viewport.last_click) = (true, None);
        }
        let (diagram, camera) = (self.diagram, self.viewport.camera);
        let graph = camera.to_graph(screen);
        match &mut self.viewport.mode {
            Mode::Panning { grabbed } => {
                self.viewport.camera.pan(screen - camera.to_screen(*grabbed));
                self.viewport.is_steered = true;
            }
            Mode::Moving(moving) if modifiers.alt => {
                (moving.offset, moving.guides) = (graph - moving.grabbed, [None; 2]);
            }
            Mode::Moving(moving) => moving.snap_towards(graph, diagram, camera),
            Mode::Wiring(wiring) => {
                let away = |node: usize| diagram.outlines[node].distance(graph) * camera.zoom;
                wiring.has_left |= wiring.wire.source(diagram).is_some_and(|it| away(it) > LEAVING);
            }
            _ => {}
        }
    }

    fn begin_drag(&mut self, press: Press) -> Mode {
        let wiring = |wire, has_left| Mode::Wiring(Wiring { wire, is_held: true, has_left });
        match press.target {
            Target::Ground | Target::Arrow(_) => {
                Mode::Boxing { corner: press.graph, adds: press.adds() }
            }
            Target::Rim(node) | Target::Handle(node) => wiring(Wire::New(node), false),
            Target::Head(edge) => wiring(Wire::Existing(edge), true),
            Target::Body(lead) => Mode::Moving(Moving {
                nodes: self.select_for_moving(lead, press.adds()),
                lead,
                grabbed: press.graph,
                offset: Vec2::ZERO,
                guides: [None; 2],
            }),
        }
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

    pub(super) fn drop_nodes(&mut self, moving: &Moving) {
        let moved = |&id: &NodeId| Some((id, self.diagram.node_rect(id)?.center() + moving.offset));
        if moving.offset != Vec2::ZERO {
            self.intents.push(Intent::Move(moving.nodes.iter().filter_map(moved).collect()));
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
        if !camera.screen.contains(screen) {
            return;
        }
        if let Some(reason) = wiring.refusal_at(diagram, camera, screen, self.refusal) {
            self.intents.push(Intent::Refused(reason));
            return;
        }
        let is_retargeted = |edge, to| {
            diagram.link_index(edge).is_some_and(|link| diagram.links[link].to != Some(to))
        };
        let intent = match (wiring.wire, drop_target(diagram, camera, screen)) {
            (_, Some(to)) if !wiring.may_end_on(diagram, to) => return,
            (Wire::New(from), Some(to)) => Intent::Connect { from, to: diagram.nodes[to].id },
            (Wire::New(from), None) if wiring.has_left => {
                self.viewport.is_steered = true;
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
        let (from, to) = (self.wire.source(diagram)?, drop_target(diagram, camera, screen)?);
        let is_put_back = match self.wire {
            Wire::New(_) => false,
            Wire::Existing(edge) => diagram.links[diagram.link_index(edge)?].to == Some(to),
        };
        let is_asked = self.may_end_on(diagram, to) && !is_put_back;
        is_asked.then(|| refusal(diagram.nodes[from].id, diagram.nodes[to].id))?
    }
}

impl Moving {
    /// Puts the lead in line with a node in view if one is close, or else on the grid.
    fn snap_towards(&mut self, graph: Pos2, diagram: &Diagram, camera: Camera) {
        let Some(start) = diagram.node_rect(self.lead).map(|rect| rect.center()) else { return };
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
                    is_in_line(rect.center()) && !moved.contains(&diagram.nodes[*it].id)
                })
                .map(|(rect, _)| rect.center())
                .min_by_key(|&other| (miss(other) as u32, other.distance(free) as u32));
            center[axis] = self.guides[axis].map_or(center[axis], |other| other[axis]);
        }
        self.offset = center - start;
    }
}

/// The nodes that a box touches and the arrows whose labels it holds, after those that are `kept`.
pub(crate) fn boxed(diagram: &Diagram, area: Rect, kept: Option<&Selection>) -> Selection {
    let nodes = diagram.boxes.numbers_in(area).into_iter().map(|node| diagram.nodes[node].id);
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
