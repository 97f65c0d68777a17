//! A graph with its geometry worked out, all in graph space.

mod align;
mod arrangement;
pub(crate) mod cards;
mod chain;
mod columns;
mod curves;
mod detours;
mod labels;
mod layout;
mod levels;
pub(crate) mod measure;
mod neighbour;
mod nesting;
mod places;
mod placing;
mod preview;
mod room;
mod routes;
mod search;
mod wires;
mod wrapping;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::OnceLock;

pub use align::Align;
pub(crate) use curves::self_loop;
use egui::{Context, Pos2, Rect, TextureHandle, Vec2};
use levels::{Arrangements, Graph, Levels};
use measure::{Ruler, Wording};
use nesting::Nesting;
pub(crate) use nesting::title_row;
pub(crate) use preview::Preview;
pub(crate) use wires::loose_wire;

use crate::geometry::{Outline, along, crosses, union, within_world};
use crate::spatial::SpatialIndex;
use crate::{Edge, EdgeId, Node, NodeId, Shape, view};

/// An edge with its ends looked up. Inside the crate, nodes and edges go by their index.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub edge: Edge,
    pub from: usize,
    pub to: Option<usize>,
    /// How many earlier edges have the same ends.
    pub twins_before: usize,
    pub wording: Wording,
    /// Whether it joins two cards, and so runs from port to port.
    pub is_wire: bool,
}

/// Where a link is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    pub link: usize,
    /// From border to border; two points or more.
    pub path: Vec<Pos2>,
    pub label: Rect,
    /// The point of the path that the label belongs to.
    pub anchor: Pos2,
    /// How many times wider the label can get, to stay readable from afar, and touch nothing.
    pub label_room: f32,
}

impl Arrow {
    pub fn tip(&self) -> Pos2 {
        along(&self.path, 1.0).0
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.path).union(self.label)
    }

    pub fn touches(&self, area: Rect) -> bool {
        self.label.intersects(area) || crosses(&self.path, area)
    }
}

/// A graph, ready to be drawn. Keep it until the graph changes.
#[derive(Clone)]
pub struct Diagram {
    pub(crate) nodes: Vec<Node>,
    pub(crate) nesting: Nesting,
    levels: Levels,
    pub(crate) outlines: Vec<Outline>,
    pub(crate) links: Vec<Link>,
    pub(crate) arrows: Vec<Arrow>,
    pub(crate) boxes: SpatialIndex<usize>,
    arrow_bounds: SpatialIndex<usize>,
    node_indices: HashMap<NodeId, usize>,
    link_indices: HashMap<EdgeId, usize>,
    pub(crate) bounds: Rect,
    /// The point to look at, and the least zoom to open with, if not all of it fits.
    pub(crate) start: Pos2,
    pub(crate) least_zoom: f32,
    /// The minimap's picture, made when it is first needed.
    pub(crate) thumbnail: OnceLock<TextureHandle>,
}

impl Diagram {
    /// A graph of up to this many nodes is laid out to fit a screen, and keeps its arrangement.
    pub const MOST_TO_FIT: usize = levels::MOST_NODES;

    /// Call it during a frame, since it needs the fonts.
    pub fn new(ctx: &Context, nodes: Vec<Node>, edges: Vec<Edge>) -> Self {
        Self::with_arrangements(ctx, nodes, edges, Arrangements::new())
    }

    /// Like [`Self::new`], but a level without positions that has the same boxes as here keeps
    /// their arrangement, however their sizes and arrows have changed.
    #[must_use]
    pub fn redrawn(&self, ctx: &Context, nodes: Vec<Node>, edges: Vec<Edge>) -> Self {
        Self::with_arrangements(ctx, nodes, edges, self.levels.arrangements.clone())
    }

    fn with_arrangements(
        ctx: &Context,
        mut nodes: Vec<Node>,
        edges: Vec<Edge>,
        arrangements: Arrangements,
    ) -> Self {
        let mut ruler = Ruler::new(ctx);
        let mut node_indices = HashMap::new();
        nodes.retain(|node| number_once(&mut node_indices, node.id));
        let (links, link_indices) = link_up(edges, &nodes, &node_indices, &mut ruler);
        nodes.iter_mut().filter(|node| node.shape == Shape::Parent).for_each(Node::fold);
        let nesting = Nesting::new(&nodes, &node_indices, &mut ruler);
        let graph = Graph { nodes: &nodes, links: &links, nesting: &nesting };
        let sizes = nodes.iter().map(|node| ruler.node_size(node)).collect();
        let places = nodes.iter().map(|node| within_world(node.position?)).collect();
        let levels = Levels::new(graph, sizes, places, arrangements);
        let outlines = levels.outlines(graph);
        let rects = || outlines.iter().map(|outline| outline.rect);
        let boxes = SpatialIndex::numbering(rects());
        let arrows =
            routes::arrows(&outlines, &boxes, &nesting, &links, (0..links.len()).collect());
        let cards = rects().zip(&nodes).filter(|(_, node)| node.shape.is_card());
        let lit_cards = cards.map(|(rect, _)| cards::with_lights(rect));
        Self {
            bounds: union(rects().chain(lit_cards).chain(arrows.iter().map(Arrow::bounds)))
                .unwrap_or(Rect::ZERO),
            arrow_bounds: SpatialIndex::numbering(arrows.iter().map(Arrow::bounds)),
            start: view::start(&nodes, rects()),
            least_zoom: view::least_zoom(&nodes),
            thumbnail: OnceLock::new(),
            nodes,
            nesting,
            levels,
            outlines,
            links,
            arrows,
            boxes,
            node_indices,
            link_indices,
        }
    }

    /// The room that all of it takes, in graph space.
    pub fn size(&self) -> Vec2 {
        self.bounds.size()
    }

    /// How many labels found no room on their arrows.
    pub fn displaced_labels(&self) -> usize {
        let is_on_box =
            |label: Rect| self.boxes.touching(label).any(|(_, node)| !self.nesting.is_frame(node));
        let labelled = self.arrows.iter().filter(|it| !self.links[it.link].wording.is_bare());
        labelled.filter(|it| !it.label.contains(it.anchor) || is_on_box(it.label)).count()
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().map(|node| node.id)
    }

    /// The frame that a node is in.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[self.nesting.parent(self.node_index(node)?)?].id)
    }

    /// The regions of a frame, or those outside all, from left to right.
    pub(crate) fn regions(&self, frame: Option<usize>) -> &[usize] {
        self.levels.regions(frame)
    }

    pub(crate) fn is_region(&self, node: NodeId) -> bool {
        self.node_index(node).is_some_and(|node| self.nesting.is_region(node))
    }

    /// The region of the same level that is nearest to a point, unless that is this one.
    pub(crate) fn region_beside(&self, region: NodeId, graph: Pos2) -> Option<usize> {
        let region = self.node_index(region)?;
        let regions = self.regions(self.nesting.parent(region));
        let reaches = |&&other: &&usize| graph.x <= self.outlines[other].rect.right();
        regions.iter().find(reaches).or(regions.last()).copied().filter(|&it| it != region)
    }

    /// A node's box, or the title of a frame.
    pub(crate) fn title_rect(&self, node: usize) -> Rect {
        self.nesting.title(node, self.outlines[node].rect)
    }

    /// The titles of the frames around a node and its own, as in `Fight/Aim`.
    pub(crate) fn path(&self, node: usize) -> String {
        let titles = self.nesting.outwards(node).map(|it| self.nodes[it].shown_title());
        let mut titles = Vec::from_iter(titles);
        titles.reverse();
        titles.join("/")
    }

    pub fn node_rect(&self, node: NodeId) -> Option<Rect> {
        Some(self.outlines[self.node_index(node)?].rect)
    }

    pub fn label_rect(&self, edge: EdgeId) -> Option<Rect> {
        Some(self.arrows[self.link_index(edge)?].label)
    }

    /// The points of an arrow, from its tail to its tip.
    pub fn arrow_path(&self, edge: EdgeId) -> Option<&[Pos2]> {
        Some(&self.arrows[self.link_index(edge)?].path)
    }

    /// The way that a new wire between two cards would take.
    pub(crate) fn wire_between(&self, from: Rect, to: Rect) -> Vec<Pos2> {
        wires::Wirer::default().path(from, to, &self.boxes)
    }

    pub(crate) fn node_index(&self, node: NodeId) -> Option<usize> {
        self.node_indices.get(&node).copied()
    }

    pub(crate) fn link_index(&self, edge: EdgeId) -> Option<usize> {
        self.link_indices.get(&edge).copied()
    }

    pub(crate) fn arrows_in(&self, area: Rect) -> impl Iterator<Item = &Arrow> {
        let near = self.arrow_bounds.numbers_in(area).into_iter().map(|link| &self.arrows[link]);
        near.filter(move |arrow| arrow.touches(area))
    }
}

/// Gives an id the next index, and returns whether it is new.
fn number_once<Id: Eq + std::hash::Hash>(indices: &mut HashMap<Id, usize>, id: Id) -> bool {
    let next = indices.len();
    match indices.entry(id) {
        Entry::Vacant(vacant) => {
            vacant.insert(next);
            true
        }
        Entry::Occupied(_) => false,
    }
}

fn link_up(
    edges: Vec<Edge>,
    nodes: &[Node],
    node_indices: &HashMap<NodeId, usize>,
    ruler: &mut Ruler,
) -> (Vec<Link>, HashMap<EdgeId, usize>) {
    let (mut indices, mut twins) = (HashMap::new(), HashMap::new());
    let link = |edge: Edge| {
        let from = *node_indices.get(&edge.from)?;
        number_once(&mut indices, edge.id).then(|| {
            let to = edge.to.and_then(|to| node_indices.get(&to).copied());
            let twins_before = *twins.entry((from, to)).and_modify(|it| *it += 1).or_insert(0);
            let is_wire =
                to.is_some_and(|to| [from, to].iter().all(|&it| nodes[it].shape.is_card()));
            Link { wording: ruler.wording(&edge), edge, from, to, twins_before, is_wire }
        })
    };
    (edges.into_iter().filter_map(link).collect(), indices)
}
