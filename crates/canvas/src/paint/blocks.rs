//! The graph from far away: plain blocks and hairlines in one mesh.

use egui::{Color32, Mesh, Pos2, Rect, Vec2};

use super::Picture;
use crate::geometry::{along, direction};

impl Picture<'_> {
    pub(super) fn blocks(&self) {
        let (camera, palette) = (self.brush.camera, self.brush.palette);
        let mut mesh = Mesh::default();
        let faint = palette.faint.gamma_multiply(0.45);
        for arrow in &self.arrows {
            let id = self.diagram.links[arrow.link].edge.id;
            let color = match self.lights.glows.get(&id) {
                _ if self.selected_edges.contains(&id) => palette.accent,
                Some(&glow) if glow > 0.0 => faint.lerp_to_gamma(palette.passed, glow.min(1.0)),
                _ => faint,
            };
            let ends = [along(&arrow.path, 0.0).0, arrow.tip()];
            add_hairline(&mut mesh, ends.map(|end| camera.to_screen(end)), color);
        }
        for &index in &self.nodes {
            let node = &self.diagram.nodes[index];
            let (color, least) = match &node.mark {
                _ if self.selected_nodes.contains(&node.id) => (palette.accent, 4.0),
                _ if self.lights.is_active(node.id) => (palette.passed, 6.0),
                Some(crate::Mark::Error(_)) => (palette.error, 4.0),
                Some(crate::Mark::Warning(_) | crate::Mark::Unreached(_)) => (palette.warning, 4.0),
                None => (self.hue(node).unwrap_or(palette.weak), 1.5),
            };
            let color = if node.shape.is_frame() { color.gamma_multiply(0.15) } else { color };
            let rect = camera.rect_to_screen(self.outlines[index].rect);
            let size = rect.size().max(Vec2::splat(least));
            mesh.add_colored_rect(Rect::from_center_size(rect.center(), size), color);
        }
        self.brush.painter.add(mesh);
    }
}

fn add_hairline(mesh: &mut Mesh, [start, end]: [Pos2; 2], color: Color32) {
    let (first, half) = (mesh.vertices.len() as u32, direction(start, end).rot90() * 0.5);
    for corner in [start - half, start + half, end + half, end - half] {
        mesh.colored_vertex(corner, color);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}
