//! The diagram as it looks while nodes are being dragged.

use std::sync::OnceLock;

use egui::{Pos2, Rect, Vec2};

use super::{Arrow, Diagram, routes};
use crate::NodeId;
use crate::geometry::{Outline, union};
use crate::spatial::SpatialIndex;

/// Up to this many arrows are all routed afresh, so that nothing jumps on release.
const MOST_TO_REROUTE: usize = 40;

pub(crate) struct Preview {
    pub outlines: Vec<Outline>,
    pub boxes: SpatialIndex<usize>,
    /// By link; nothing where the diagram's own arrow still holds.
    changed: Vec<Option<Arrow>>,
}

impl Preview {
    pub fn new(diagram: &Diagram, moved: &[NodeId], offset: Vec2) -> Self {
        let (mut outlines, links) = (diagram.outlines.clone(), &diagram.links);
        let mut is_moved = vec![false; outlines.len()];
        for node in moved.iter().filter_map(|&node| diagram.node_index(node)) {
            outlines[node].rect = diagram.outlines[node].rect.translate(offset);
            is_moved[node] = true;
        }
        let (mut changed, mut rerouted) = (vec![None; links.len()], Vec::new());
        for (index, link) in links.iter().enumerate() {
            let (tail, head) = (is_moved[link.from], is_moved[link.to.unwrap_or(link.from)]);
            if tail != head || links.len() <= MOST_TO_REROUTE {
                rerouted.push(index);
            } else if tail {
                changed[index] = Some(translated(&diagram.arrows[index], offset));
            }
        }
        let boxes = SpatialIndex::numbering(outlines.iter().map(|outline| outline.rect));
        for arrow in routes::arrows(&outlines, &boxes, links, rerouted) {
            let link = arrow.link;
            changed[link] = Some(arrow);
        }
        Self { outlines, boxes, changed }
    }

    pub fn arrows_in<'a>(&'a self, diagram: &'a Diagram, area: Rect) -> Vec<&'a Arrow> {
        let unchanged = diagram.arrows_in(area).filter(|arrow| self.changed[arrow.link].is_none());
        unchanged.chain(self.changed.iter().flatten().filter(|it| it.touches(area))).collect()
    }
}

impl Diagram {
    /// The diagram as a drag of some nodes shows it. That is much quicker than making it anew, but the
    /// arrows of the other nodes keep their ways.
    #[must_use]
    pub fn with_moved(&self, moved: &[NodeId], offset: Vec2) -> Self {
        let Preview { outlines, boxes, changed } = Preview::new(self, moved, offset);
        let arrows = changed.into_iter().zip(&self.arrows);
        let arrows: Vec<_> = arrows.map(|(new, old)| new.unwrap_or_else(|| old.clone())).collect();
        let rects = outlines.iter().map(|outline| outline.rect);
        Self {
            bounds: union(rects.chain(arrows.iter().map(Arrow::bounds))).unwrap_or(Rect::ZERO),
            arrow_bounds: SpatialIndex::numbering(arrows.iter().map(Arrow::bounds)),
            thumbnail: OnceLock::new(),
            nodes: self.nodes.clone(),
            links: self.links.clone(),
            node_indices: self.node_indices.clone(),
            link_indices: self.link_indices.clone(),
            outlines,
            arrows,
            boxes,
        }
    }
}

fn translated(arrow: &Arrow, offset: Vec2) -> Arrow {
    let path: Vec<Pos2> = arrow.path.iter().map(|&point| point + offset).collect();
    Arrow { path, label: arrow.label.translate(offset), anchor: arrow.anchor + offset, ..*arrow }
}
