//! Draws what is in view, in screen space.

mod arrows;
mod blocks;
mod brush;
mod card_lights;
mod cards;
mod frames;
mod gesture;
mod labels;
mod nodes;
mod signs;

use std::cell::Cell;
use std::collections::HashSet;

pub(crate) use brush::Brush;
use egui::Color32;
pub(crate) use labels::label_rect;

use crate::diagram::{Arrow, Preview};
use crate::geometry::Outline;
use crate::view::{Detail, Mode, Target, Wire, Wiring};
use crate::{Canvas, Diagram, EdgeId, Lights, Node, NodeId, Viewport};

/// Badges, captions, footers and grown labels reach this far beyond their owners, in graph space.
const OVERHANG: f32 = 48.0;

/// What one frame shows.
pub(crate) struct Picture<'a> {
    pub brush: Brush<'a>,
    pub diagram: &'a Diagram,
    pub lights: &'a Lights,
    /// Of all nodes, with the dragged ones moved.
    pub outlines: &'a [Outline],
    pub nodes: Vec<usize>,
    pub arrows: Vec<&'a Arrow>,
    pub hovered: Target,
    /// Found out while painting, so that a tooltip can make up for it.
    pub hides_text_of_hovered: Cell<bool>,
    viewport: &'a Viewport,
    selected_nodes: HashSet<NodeId>,
    selected_edges: HashSet<EdgeId>,
}

impl<'a> Picture<'a> {
    pub fn new(
        brush: Brush<'a>,
        Canvas { diagram, selection, lights, .. }: Canvas<'a>,
        viewport: &'a Viewport,
        preview: Option<&'a Preview>,
        hovered: Target,
    ) -> Self {
        let area = brush.camera.visible().expand(OVERHANG);
        let (outlines, boxes, mut arrows) = match preview {
            Some(preview) => (&preview.outlines, &preview.boxes, preview.arrows_in(diagram, area)),
            None => (&diagram.outlines, &diagram.boxes, diagram.arrows_in(area).collect()),
        };
        if let Mode::Wiring(Wiring { wire: Wire::Existing(edge), .. }) = viewport.mode {
            arrows.retain(|arrow| diagram.links[arrow.link].edge.id != edge);
        }
        Self {
            nodes: boxes.numbers_in(area),
            hides_text_of_hovered: Cell::new(false),
            selected_nodes: selection.nodes.iter().copied().collect(),
            selected_edges: selection.edges.iter().copied().collect(),
            brush,
            diagram,
            lights,
            outlines,
            arrows,
            hovered,
            viewport,
        }
    }

    pub fn paint(&self) {
        self.brush.ground();
        if self.brush.camera.detail() == Detail::Blocks {
            self.blocks();
        } else {
            self.frames();
            let mut arrows: Vec<_> = self.arrows.iter().map(|&it| (it, self.look_of(it))).collect();
            let is_implied = |arrow: &Arrow| self.diagram.links[arrow.link].edge.is_implied;
            arrows.sort_by_key(|(arrow, look)| (look.is_lit, !is_implied(arrow)));
            arrows.iter().for_each(|(arrow, look)| self.arrow(arrow, look));
            self.nodes.iter().for_each(|&node| self.node(node));
            arrows.iter().for_each(|(arrow, look)| self.label(arrow, look));
            self.breakpoints();
            self.grips();
        }
    }

    fn hue(&self, node: &Node) -> Option<Color32> {
        self.brush.palette.hues.get(node.hue?).copied()
    }

    /// At the bottom left corners, which badges, captions and verdicts leave free.
    fn breakpoints(&self) {
        let (camera, has_one) = (self.brush.camera, |it| self.lights.breakpoints.contains(&it));
        let nodes = self.nodes.iter().filter(|it| has_one(self.diagram.nodes[**it].id.0));
        let arrows = self.arrows.iter().filter(|it| has_one(self.diagram.links[it.link].edge.id.0));
        let boxes = nodes.map(|node| {
            camera.rect_to_screen(self.diagram.nesting.head(*node, self.outlines[*node].rect))
        });
        let labels = arrows.map(|arrow| label_rect(camera, self.diagram, arrow));
        boxes.chain(labels).for_each(|rect| self.brush.breakpoint(rect.left_bottom()));
    }
}
