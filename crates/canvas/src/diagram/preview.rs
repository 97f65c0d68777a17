//! The diagram as it looks while nodes are being dragged.

use std::sync::OnceLock;

use egui::{Pos2, Rect, Vec2};

use super::levels::FRAME_PADDING;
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
        let nesting = &diagram.nesting;
        for node in moved.iter().filter_map(|&node| diagram.node_index(node)) {
            is_moved[node] = !nesting.is_region(node);
        }
        for (node, outline) in outlines.iter_mut().enumerate() {
            is_moved[node] |= nesting.parent(node).is_some_and(|frame| is_moved[frame]);
            if is_moved[node] {
                outline.rect = outline.rect.translate(offset);
            }
        }
        grow_frames(diagram, &mut outlines, &is_moved);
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
        for arrow in routes::arrows(&outlines, &boxes, nesting, links, rerouted) {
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
            start: self.start,
            least_zoom: self.least_zoom,
            thumbnail: OnceLock::new(),
            levels: self.shifted(moved.iter().map(|&node| (node, offset))),
            nesting: self.nesting.clone(),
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

/// Stretches each frame around the nodes that are dragged in it. Regions wait for the drop.
fn grow_frames(Diagram { nesting, .. }: &Diagram, outlines: &mut [Outline], is_moved: &[bool]) {
    let mut is_changed = is_moved.to_vec();
    for node in (0..outlines.len()).rev() {
        if let Some(frame) = nesting.parent(node)
            && (is_changed[node] && !is_moved[frame] && !nesting.is_region(frame))
        {
            let mut needed = outlines[node].rect.expand(FRAME_PADDING / 2.0);
            needed.min.y -= nesting.header_size(frame).y;
            outlines[frame].rect = outlines[frame].rect.union(needed);
            is_changed[frame] = true;
        }
    }
}

fn translated(arrow: &Arrow, offset: Vec2) -> Arrow {
    let path: Vec<Pos2> = arrow.path.iter().map(|&point| point + offset).collect();
    Arrow { path, label: arrow.label.translate(offset), anchor: arrow.anchor + offset, ..*arrow }
}
