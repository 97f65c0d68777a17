//! What can be grabbed, and what a gesture would do if it ended now.

use egui::{Color32, Pos2, Rect, Stroke, StrokeKind};

use super::arrows::Look;
use super::{Brush, Picture};
use crate::NodeId;
use crate::diagram::cards::{in_port, out_port};
use crate::diagram::measure::STATE_SIZE;
use crate::diagram::{loose_wire, self_loop};
use crate::geometry::{Outline, snapped};
use crate::view::{Mode, Moving, Target, Wire, Wiring, drop_target, handle_center, head_center};

impl Picture<'_> {
    pub(super) fn grips(&self) {
        if !matches!(self.viewport.mode, Mode::Idle | Mode::Pressed(_)) {
            return;
        }
        let (brush, accent) = (self.brush, self.brush.palette.accent);
        for &index in &self.nodes {
            let node = &self.diagram.nodes[index];
            let is_the_selection =
                self.selected_nodes.len() == 1 && self.selected_nodes.contains(&node.id);
            if node.shape.sends_arrows()
                && (is_the_selection || self.hovered.node() == Some(node.id))
            {
                let is_ready =
                    [Target::Handle(node.id), Target::Rim(node.id)].contains(&self.hovered);
                let ground = brush.palette.canvas;
                let (fill, ink) = if is_ready { (accent, ground) } else { (ground, accent) };
                let center = handle_center(brush.camera, node.shape, self.outlines[index].rect);
                brush.painter.circle(center, 6.0 * brush.scale(), fill, Stroke::new(1.2, accent));
                brush.plus_sign(center, ink);
            }
        }
        for arrow in &self.arrows {
            let edge = self.diagram.links[arrow.link].edge.id;
            let is_the_selection =
                self.selected_edges.len() == 1 && self.selected_edges.contains(&edge);
            if is_the_selection || self.hovered.edge() == Some(edge) {
                let (center, wash) = (head_center(brush.camera, arrow), accent.gamma_multiply(0.2));
                brush.painter.circle(center, 7.5 * brush.scale(), wash, Stroke::new(1.0, accent));
            }
        }
    }

    pub fn gesture(&self, is_wire_refused: bool) {
        let Some(pointer) = self.viewport.pointer else { return };
        let (brush, accent) = (self.brush, self.brush.palette.accent);
        match &self.viewport.mode {
            Mode::Boxing { corner, .. } => {
                let rect = Rect::from_two_pos(brush.camera.to_screen(*corner), pointer);
                let (wash, stroke) = (accent.gamma_multiply(0.08), Stroke::new(1.0, accent));
                brush.painter.rect(rect, 2.0, wash, stroke, StrokeKind::Inside);
            }
            Mode::Moving(moving) => {
                self.guides(moving);
                if let Some(frame) = moving.new_frame(self.diagram, brush.camera.to_graph(pointer))
                {
                    self.ring(frame, accent);
                }
            }
            Mode::Reordering { region } => self.new_place_of(*region, pointer),
            Mode::Wiring(wiring) => self.wire(*wiring, pointer, is_wire_refused),
            _ => {}
        }
    }

    /// A bar at the border that a dragged region would go to.
    fn new_place_of(&self, region: NodeId, pointer: Pos2) {
        let Brush { painter, camera, palette } = self.brush;
        let onto = self.diagram.region_beside(region, camera.to_graph(pointer));
        let Some((from, onto)) = self.diagram.node_index(region).zip(onto) else { return };
        let rect = camera.rect_to_screen(self.outlines[onto].rect);
        let x = if onto < from { rect.left() } else { rect.right() };
        painter.vline(x, rect.y_range(), Stroke::new(4.0, palette.accent));
    }

    fn guides(&self, moving: &Moving) {
        let Some(lead) = self.diagram.node_index(moving.lead) else { return };
        let (brush, lead) = (self.brush, self.outlines[lead]);
        for &other in moving.guides.iter().flatten() {
            let ends = [lead.border_towards(other), other].map(|end| brush.camera.to_screen(end));
            brush.dashed(&ends, Stroke::new(1.0, brush.palette.accent.gamma_multiply(0.7)));
        }
    }

    fn wire(&self, wiring: Wiring, pointer: Pos2, is_refused: bool) {
        let Some(source) = wiring.wire.source(self.diagram) else { return };
        let (brush, palette) = (self.brush, self.brush.palette);
        let graph = brush.camera.to_graph(pointer);
        match drop_target(self.diagram, brush.camera, source, pointer) {
            Some(node) if wiring.may_end_on(self.diagram, node) => {
                let color = if is_refused { palette.error } else { palette.accent };
                let look = Look { is_dashed: is_refused, ..Look::lit(color) };
                brush.arrow(&self.path_to_node(source, node), &look);
                self.ring(node, color);
            }
            Some(node) if node == source => {}
            Some(_) => {
                let look = Look { is_dashed: true, ..Look::lit(palette.faint) };
                brush.arrow(&self.path_to_point(source, graph), &look);
                brush.painter.ctx().set_cursor_icon(egui::CursorIcon::NotAllowed);
            }
            None => self.wire_to_ground(wiring.wire, source, graph),
        }
    }

    /// A new wire ends at a ghost of the node that it would create.
    fn wire_to_ground(&self, wire: Wire, source: usize, graph: Pos2) {
        let (brush, look) = (self.brush, Look::lit(self.brush.palette.accent));
        let ghost = Rect::from_center_size(snapped(graph), STATE_SIZE);
        let head = self.diagram.nesting.head(source, self.outlines[source].rect);
        if matches!(wire, Wire::New(_)) && !ghost.intersects(head) {
            let rect = brush.camera.rect_to_screen(ghost);
            brush.dashed_rect(rect, Stroke::new(1.0, look.color));
            brush.plus_sign(rect.center(), look.color);
            let to = Outline { rect: ghost, radius: 0.0 };
            brush.arrow(&self.path_to_outline(source, to, self.is_card(source)), &look);
        } else {
            brush.arrow(&self.path_to_point(source, graph), &look);
        }
    }

    /// Marks the node that a drop would go to.
    fn ring(&self, node: usize, color: Color32) {
        let (camera, to) = (self.brush.camera, self.outlines[node]);
        let (rect, radius) = (camera.rect_to_screen(to.rect), to.radius * camera.zoom);
        self.brush.painter.rect_stroke(rect, radius, Stroke::new(2.0, color), StrokeKind::Outside);
    }

    /// A loose arrow starts at a frame's header, so that it can lead in as well as out.
    fn tail_outline(&self, node: usize) -> Outline {
        let outline = self.outlines[node];
        Outline { rect: self.diagram.nesting.head(node, outline.rect), ..outline }
    }

    fn is_card(&self, node: usize) -> bool {
        self.diagram.nodes[node].shape.is_card()
    }

    fn path_to_node(&self, source: usize, node: usize) -> Vec<Pos2> {
        let (from, to) = (self.outlines[source], self.outlines[node]);
        if self.is_card(source) && self.is_card(node) {
            self.diagram.wire_between(from.rect, to.rect)
        } else if node == source {
            self_loop(self.diagram.nesting.arrow_outline(source, self.outlines), 28.0)
        } else {
            let [from, to] = self.diagram.nesting.ends([source, node], self.outlines);
            vec![from.border_towards(to.aim), to.border_towards(from.aim)]
        }
    }

    fn path_to_outline(&self, source: usize, to: Outline, uses_ports: bool) -> Vec<Pos2> {
        let from = self.tail_outline(source);
        if uses_ports {
            loose_wire(out_port(from.rect), in_port(to.rect))
        } else {
            vec![from.border_towards(to.rect.center()), to.border_towards(from.rect.center())]
        }
    }

    fn path_to_point(&self, source: usize, graph: Pos2) -> Vec<Pos2> {
        let from = self.tail_outline(source);
        if self.is_card(source) {
            loose_wire(out_port(from.rect), graph)
        } else {
            vec![from.border_towards(graph), graph]
        }
    }
}
