//! Which frame each node is in, and what that means for the arrows around it.

use std::collections::HashMap;

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::measure::{Ruler, TITLE_HEIGHT};
use crate::geometry::Outline;
use crate::spatial::SpatialIndex;
use crate::{Node, NodeId, Shape};

/// An arrow meets a frame no nearer to a corner than this.
pub(super) const CORNER_ROOM: f32 = 24.0;
/// The piece of a header at which the arrows between a frame and a node inside it end.
const PORT_SIZE: Vec2 = vec2(32.0, 8.0);

/// By node. The default is that of any graph without frames.
#[derive(Clone, Default)]
pub(crate) struct Nesting {
    /// A frame always comes before what it holds.
    parents: Vec<Option<usize>>,
    headers: Vec<Option<Header>>,
}

#[derive(Clone, Copy)]
struct Header {
    /// What its text takes.
    size: Vec2,
    is_region: bool,
}

/// One end of an arrow.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub outline: Outline,
    /// The point inside the outline that the arrow heads for.
    pub aim: Pos2,
}

impl End {
    /// Where the line from its aim to a point crosses its outline.
    pub fn border_towards(self, point: Pos2) -> Pos2 {
        self.outline.border_from(self.aim, point)
    }
}

impl Nesting {
    pub(super) fn new(nodes: &[Node], indices: &HashMap<NodeId, usize>, ruler: &mut Ruler) -> Self {
        let parent = |(index, node): (usize, &Node)| {
            let parent = *indices.get(&node.parent?)?;
            (parent < index && nodes[parent].shape.is_frame()).then_some(parent)
        };
        let header = |node: &Node| {
            let is_region = node.shape == Shape::Region;
            node.shape.is_frame().then(|| Header { size: ruler.header_size(node), is_region })
        };
        Self {
            parents: nodes.iter().enumerate().map(parent).collect(),
            headers: nodes.iter().map(header).collect(),
        }
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        *self.parents.get(node)?
    }

    fn header(&self, node: usize) -> Option<Header> {
        *self.headers.get(node)?
    }

    pub fn is_frame(&self, node: usize) -> bool {
        self.header(node).is_some()
    }

    pub fn is_region(&self, node: usize) -> bool {
        self.header(node).is_some_and(|header| header.is_region)
    }

    /// A node and the frames around it, from the inside out.
    pub fn outwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&inner| self.parent(inner))
    }

    /// Whether `node` is `frame`, or lies inside it at any depth.
    pub fn is_within(&self, node: usize, frame: usize) -> bool {
        self.outwards(node).any(|outer| outer == frame)
    }

    /// What a frame's title and lines take. It is nothing for other nodes.
    pub(super) fn header_size(&self, node: usize) -> Vec2 {
        self.header(node).map_or(Vec2::ZERO, |header| header.size)
    }

    /// The bar across the top of a frame, or the whole of any other node.
    pub fn head(&self, node: usize, rect: Rect) -> Rect {
        self.header(node).map_or(rect, |header| rect.with_max_y(rect.top() + header.size.y))
    }

    /// The part of [`Self::head`] that has text on it.
    pub fn title(&self, node: usize, rect: Rect) -> Rect {
        self.header(node).map_or(rect, |header| Rect::from_min_size(rect.min, header.size))
    }

    /// Regions touch each other, so their arrows end at their titles.
    pub fn arrow_outline(&self, node: usize, outlines: &[Outline]) -> Outline {
        let Outline { rect, radius } = outlines[node];
        Outline { rect: if self.is_region(node) { self.title(node, rect) } else { rect }, radius }
    }

    /// The ends of an arrow between two different nodes. It meets a frame where that is nearest.
    pub fn ends(&self, [a, b]: [usize; 2], outlines: &[Outline]) -> [End; 2] {
        let [a, b] = [(a, b), (b, a)].map(|(own, other)| self.end_area(own, other, outlines));
        let between = a.1.intersect(b.1).center();
        [a, b].map(|(outline, aims)| End { outline, aim: aims.clamp(between) })
    }

    /// The outline at which an arrow to `other` ends, and the points that it may head for.
    fn end_area(&self, node: usize, other: usize, outlines: &[Outline]) -> (Outline, Rect) {
        let mut outline = self.arrow_outline(node, outlines);
        if self.is_within(other, node) {
            let head = self.head(node, outlines[node].rect);
            let center = pos2(outlines[other].rect.center().x, head.bottom() - PORT_SIZE.y / 2.0);
            outline = Outline { rect: Rect::from_center_size(center, PORT_SIZE), radius: 0.0 };
        } else if self.is_frame(node) && !self.is_region(node) {
            return (outline, outline.rect.shrink(CORNER_ROOM));
        }
        (outline, Rect::from_pos(outline.rect.center()))
    }

    /// What an arrow between two nodes has to go round, of those that touch an area: boxes, the
    /// frames that it has no business in, and the titles of the others.
    pub(super) fn obstacles<'a>(
        &'a self,
        boxes: &'a SpatialIndex<usize>,
        area: Rect,
        ends: [usize; 2],
    ) -> impl Iterator<Item = (Rect, usize)> {
        let is_open = move |frame: usize| {
            self.is_region(frame) || ends.iter().any(|&end| self.is_within(end, frame))
        };
        let others = boxes.touching(area).filter(move |(_, node)| !ends.contains(node));
        others.filter(move |&(_, node)| self.parent(node).is_none_or(is_open)).map(
            move |(rect, node)| match self.is_frame(node) && is_open(node) {
                true => (self.title(node, rect), node),
                false => (rect, node),
            },
        )
    }

    /// What labels keep off: boxes, and the headers and borders of frames. There is nothing to add
    /// to the boxes in a graph without frames.
    pub(super) fn solids(&self, outlines: &[Outline]) -> Option<SpatialIndex<usize>> {
        self.headers.iter().flatten().next()?;
        let mut solids = SpatialIndex::default();
        for (node, &Outline { rect, .. }) in outlines.iter().enumerate() {
            solids.insert(self.head(node, rect), node);
            if self.is_frame(node) {
                solids.insert(rect.with_max_x(rect.left()), node);
                solids.insert(rect.with_min_x(rect.right()), node);
                solids.insert(rect.with_min_y(rect.bottom()), node);
            }
        }
        Some(solids)
    }
}

/// The first row of a box or a frame.
pub(crate) fn title_row(rect: Rect) -> Rect {
    rect.with_max_y(rect.top() + TITLE_HEIGHT)
}
