//! The lines and heads of arrows.

use egui::{Color32, Pos2, Stroke};

use super::{Brush, Picture};
use crate::diagram::Arrow;
use crate::geometry::direction;

const HEAD_LENGTH: f32 = 9.5;
/// How much thicker a bundle is than a single arrow.
const BUNDLE_WIDTH: f32 = 1.8;

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub color: Color32,
    pub width: f32,
    pub is_dashed: bool,
    /// Whether it stands out, and so lies on top of the others.
    pub is_lit: bool,
    pub glow: f32,
}

impl Look {
    pub fn lit(color: Color32) -> Self {
        Self { color, width: 1.8, is_dashed: false, is_lit: true, glow: 0.0 }
    }
}

impl Picture<'_> {
    pub(super) fn look_of(&self, arrow: &Arrow) -> Look {
        let (palette, link) = (self.brush.palette, &self.diagram.links[arrow.link]);
        let (edge, is_hovered) = (&link.edge, self.hovered.edge() == Some(link.edge.id));
        let is_singled_out = |node: usize| {
            let id = self.diagram.nodes[node].id;
            self.hovered.node() == Some(id)
                || (self.selected_nodes.len() == 1 && self.selected_nodes.contains(&id))
        };
        let plain = |color| Look { width: 1.3, is_lit: false, ..Look::lit(color) };
        let look = match self.lights.verdicts.get(&edge.id) {
            None if edge.is_implied => plain(palette.canvas.lerp_to_gamma(palette.faint, 0.45)),
            _ if self.selected_edges.contains(&edge.id) && !edge.is_implied => {
                Look::lit(palette.accent)
            }
            _ if link.to.is_none() => Look::lit(palette.error),
            Some(true) => Look::lit(palette.passed),
            Some(false) => Look { width: 1.3, ..Look::lit(palette.failed) },
            None if is_hovered => Look::lit(palette.text),
            None if edge.is_off => plain(palette.faint.gamma_multiply(0.7)),
            None if is_singled_out(link.from) => Look { width: 1.3, ..Look::lit(palette.text) },
            None if link.is_wire => plain(palette.weak),
            None => plain(palette.faint),
        };
        let glow = self.lights.glows.get(&edge.id).filter(|glow| **glow > 0.0);
        let glow = glow.map_or(0.0, |glow| glow.min(1.0));
        Look {
            color: look.color.lerp_to_gamma(palette.passed, glow),
            width: look.width + glow + if edge.is_bundle { BUNDLE_WIDTH } else { 0.0 },
            is_dashed: edge.is_off,
            is_lit: look.is_lit || glow > 0.0,
            glow,
        }
    }

    pub(super) fn arrow(&self, arrow: &Arrow, look: &Look) {
        let brush = self.brush;
        brush.arrow(&arrow.path, look);
        if self.diagram.links[arrow.link].to.is_none() {
            let (tip, way) = crate::geometry::along(&arrow.path, 1.0);
            let radius = 3.5 * brush.scale();
            let center = brush.camera.to_screen(tip) + way * radius;
            brush.painter.circle_stroke(center, radius, Stroke::new(1.3, look.color));
        }
    }
}

impl Brush<'_> {
    pub(super) fn arrow(self, graph_path: &[Pos2], look: &Look) {
        let mut path: Vec<_> = graph_path.iter().map(|&it| self.camera.to_screen(it)).collect();
        let Some(tip) = path.pop() else { return };
        let head = (HEAD_LENGTH + look.width - 1.3) * self.scale();
        // The line stops inside the head, or it would blunt the tip.
        while path.len() > 1 && path.pop_if(|point| point.distance(tip) < head).is_some() {}
        let way = direction(path.last().copied().unwrap_or(tip), tip);
        path.push(tip - way * head * 0.8);
        if look.glow > 0.0 {
            let halo = self.palette.passed.gamma_multiply(0.28 * look.glow);
            self.painter.line(path.clone(), Stroke::new(9.0 * self.scale(), halo));
        }
        let stroke = Stroke::new((look.width * self.scale()).max(1.0), look.color);
        if look.is_dashed {
            self.dashed(&path, stroke);
        } else {
            self.painter.line(path, stroke);
        }
        self.arrowhead(tip, way, head, look.color);
    }
}
