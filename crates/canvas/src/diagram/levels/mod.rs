//! Arranges a graph from the inside out. What a frame holds is a level with a space of its own, and
//! the frame is then one large box of the level around it.

mod fitting;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use egui::{Pos2, Rect, Vec2, vec2};
pub(super) use fitting::Arrangements;
use fitting::Fitting;
pub(crate) use fitting::MOST_NODES;

use super::measure::corner_radius;
use super::nesting::Nesting;
use super::room::{self, Footprint, Gaps};
use super::{Arrow, Link, placing, routes};
use crate::geometry::{GRID, Outline, snapped, union, within_world};
use crate::spatial::SpatialIndex;
use crate::{Node, Shape};

/// Between a frame and the boxes in it, and between it and their arrows and labels.
pub(super) const FRAME_PADDING: f32 = 14.0;
const ARROW_PADDING: f32 = 10.0;
/// What shows of an arrow from a frame's header, besides its label.
const INWARD_ROOM: f32 = 26.0;
/// Enough to double-click in.
const EMPTY_FRAME: Vec2 = vec2(120.0, 60.0);
/// A region keeps up to this much room free to the left of its states and above them, so that they
/// can be dragged about in it. Positions further out were not made for a region.
const MOST_INDENT: f32 = 400.0;
/// In a level with more arrows than this, the frame is fitted to the boxes alone.
const MOST_TO_FIT: usize = 60;

/// What is arranged.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub nodes: &'a [Node],
    pub links: &'a [Link],
    pub nesting: &'a Nesting,
}

/// The nodes that are directly in one frame, or in none.
#[derive(Clone)]
struct Level {
    boxes: Vec<usize>,
    regions: Vec<usize>,
    /// Each link between two of them or what they hold, with those two.
    links: Vec<(usize, usize, Option<usize>)>,
    /// Room at the top for the arrows that hang from the frame's header.
    headroom: f32,
    /// What the frame has to hold, padding included.
    contents: Rect,
}

#[derive(Clone)]
pub(super) struct Levels {
    /// By frame. Going backwards, each level comes before the one around it.
    levels: BTreeMap<Option<usize>, Level>,
    /// The size of each node's box, which for a frame is the one that it folds to.
    folded: Vec<Vec2>,
    /// What the caller is to store: the centre of that box in its level, before frames make room.
    pub places: Vec<Option<Pos2>>,
    /// Where each node is drawn in its level.
    rects: Vec<Rect>,
    pub arrangements: Arrangements,
}

impl Levels {
    /// A level without positions keeps one of the `arrangements`, if that is of the same boxes.
    pub fn new(
        graph: Graph,
        folded: Vec<Vec2>,
        places: Vec<Option<Pos2>>,
        arrangements: Arrangements,
    ) -> Self {
        let rects = vec![Rect::ZERO; folded.len()];
        let mut all =
            Self { levels: sorted_into_levels(graph), folded, places, rects, arrangements };
        Fitting::arrange_all(&mut all, graph);
        all
    }

    /// All is placed afresh but the notes.
    pub fn laid_out(&self, graph: Graph) -> Self {
        let kept =
            |(node, place): (&Node, &Option<Pos2>)| place.filter(|_| node.shape == Shape::Note);
        Self::new(
            graph,
            self.folded.clone(),
            graph.nodes.iter().zip(&self.places).map(kept).collect(),
            Arrangements::new(),
        )
    }

    /// Moves nodes within their levels. Their frames grow or shrink around them, so that whatever
    /// else those hold stays where it is.
    pub fn shift(&mut self, graph: Graph, moves: &[(usize, Vec2)]) {
        let mut changed = BTreeSet::from_iter(moves.iter().map(|it| graph.nesting.parent(it.0)));
        changed.iter().for_each(|&frame| self.settle(frame));
        for &region in changed.iter().flatten().filter(|&&it| graph.nesting.is_region(it)) {
            self.start_at_origin(region);
        }
        moves.iter().for_each(|&(node, offset)| self.nudge(node, offset));
        while let Some(level) = changed.pop_last() {
            let before = self.levels[&level].contents.min;
            self.arrange(graph, level, None);
            if let Some(frame) = level {
                self.nudge(frame, self.levels[&level].contents.min - before);
                changed.insert(graph.nesting.parent(frame));
            }
        }
    }

    /// The nodes of a frame's level with the places that close the gap as it folds. There are none
    /// where that happens by itself: in a level that is laid out automatically, or has made room.
    pub fn closed_up(&self, graph: Graph, frame: usize) -> Vec<(usize, Pos2)> {
        let level = &self.levels[&graph.nesting.parent(frame)];
        let is_as_given = |&node: &usize| {
            graph.nodes[node].position.and_then(within_world) == Some(self.drawn_place(node))
        };
        let slot = level.boxes.iter().position(|&node| node == frame);
        let Some(slot) = slot.filter(|_| level.boxes.iter().all(is_as_given)) else {
            return Vec::new();
        };
        let rects = Vec::from_iter(level.boxes.iter().map(|&node| self.rects[node]));
        let folded = Rect::from_min_size(rects[slot].min, self.folded[frame]);
        let pulls = room::pulls(&rects, slot, folded, &Gaps::new(&level.own_links(graph)));
        let pulled = level.boxes.iter().zip(pulls).filter(|(_, pull)| *pull != Vec2::ZERO);
        pulled.map(|(&node, pull)| (node, self.drawn_place(node) + pull)).collect()
    }

    /// Makes the places of a level those at which its nodes are drawn.
    pub fn settle(&mut self, frame: Option<usize>) {
        for &node in self.levels.get(&frame).iter().flat_map(|level| &level.boxes) {
            self.places[node] = Some(self.drawn_place(node));
        }
    }

    /// Moves the space of a region so that its corner is the origin, which [`indented`] keeps.
    fn start_at_origin(&mut self, region: usize) {
        let Some(level) = self.levels.get_mut(&Some(region)) else { return };
        let offset = -level.contents.min.to_vec2();
        level.contents = level.contents.translate(offset);
        level.boxes.clone().into_iter().for_each(|node| self.nudge(node, offset));
    }

    fn nudge(&mut self, node: usize, offset: Vec2) {
        self.places[node] = self.places[node].and_then(|place| within_world(place + offset));
    }

    fn drawn_place(&self, node: usize) -> Pos2 {
        self.rects[node].center() - (self.rects[node].size() - self.folded[node]) / 2.0
    }

    fn size(&self, nesting: &Nesting, node: usize) -> Vec2 {
        let Some(level) = self.levels.get(&Some(node)) else { return self.folded[node] };
        let (header, contents) = (nesting.header_size(node), level.contents.size());
        vec2(header.x.max(contents.x), header.y + contents.y).max(self.folded[node])
    }

    /// Where the space of a frame's level has its origin, given where the frame is.
    pub fn origin(&self, nesting: &Nesting, frame: usize, rect: Rect) -> Vec2 {
        let (level, corner) = (&self.levels[&Some(frame)], nesting.head(frame, rect).left_bottom());
        (if level.is_tiled() { corner } else { snapped(corner) }) - level.contents.min
    }

    /// Of all nodes, in graph space.
    pub fn outlines(&self, Graph { nodes, nesting, .. }: Graph) -> Vec<Outline> {
        let mut outlines: Vec<Outline> = Vec::with_capacity(nodes.len());
        for (node, mut rect) in self.rects.iter().copied().enumerate() {
            if let Some(frame) = nesting.parent(node) {
                let (level, around) = (&self.levels[&Some(frame)], outlines[frame].rect);
                rect = rect.translate(self.origin(nesting, frame, around));
                if level.is_tiled() {
                    let is_last = level.regions.last() == Some(&node);
                    rect.max =
                        if is_last { around.max } else { rect.with_max_y(around.bottom()).max };
                }
            }
            outlines.push(Outline { rect, radius: corner_radius(nodes[node].shape, rect.size()) });
        }
        outlines
    }

    pub fn regions(&self, frame: Option<usize>) -> &[usize] {
        self.levels.get(&frame).map_or(&[], |level| &level.regions)
    }

    /// Puts regions side by side from the origin, all of one height. Returns what they cover.
    fn tile(&mut self, nesting: &Nesting, regions: &[usize]) -> Option<Rect> {
        let sizes = Vec::from_iter(regions.iter().map(|&region| self.size(nesting, region)));
        let mut all = Rect::ZERO.with_max_y(sizes.iter().map(|size| size.y).reduce(f32::max)?);
        for (&region, size) in regions.iter().zip(sizes) {
            self.rects[region] = Rect::from_min_size(all.right_top(), vec2(size.x, all.height()));
            self.places[region] = None;
            all.max.x += size.x;
        }
        Some(all)
    }

    /// Places the nodes of a level, once the levels inside those have been arranged.
    /// `fitted` has the centres of all its boxes but the notes.
    fn arrange(&mut self, graph: Graph, frame: Option<usize>, fitted: Option<&[Pos2]>) {
        let mut level = self.levels.remove(&frame).unwrap_or_default();
        let panes = self.tile(graph.nesting, &level.regions);
        let is_placed = level.boxes.iter().all(|&node| self.places[node].is_some());
        let makes_room = panes.is_some() || level.boxes.iter().any(|&it| graph.takes_room(it));
        // Links matter only for finding places and making room, and a large level has many.
        let links = if is_placed && !makes_room { Vec::new() } else { level.own_links(graph) };
        let is_pushed = self.place_boxes(graph, &level, panes, &links, fitted);
        if let Some(frame) = frame {
            let contents = self.contents(graph, &level, panes);
            let is_indented = graph.nesting.is_region(frame) && panes.is_none();
            level.contents = if is_indented { indented(contents) } else { contents };
        }
        self.levels.insert(frame, level);
        // Room that was made is not stored, so that folding the frame gives it back.
        if !(is_pushed && is_placed) {
            self.settle(frame);
        }
    }

    /// Returns whether any had to make room for a frame.
    fn place_boxes(
        &mut self,
        graph: Graph,
        level: &Level,
        panes: Option<Rect>,
        links: &[Link],
        fitted: Option<&[Pos2]>,
    ) -> bool {
        let mut sizes = Vec::from_iter(level.boxes.iter().map(|&it| self.size(graph.nesting, it)));
        let footprint = |(&node, &size): (&usize, &Vec2)| {
            let folded = Rect::from_center_size(self.places[node]?, self.folded[node]);
            let is_frame = graph.nesting.is_frame(node);
            let drawn = if is_frame { Rect::from_min_size(folded.min, size) } else { folded };
            Some(Footprint { folded, drawn, takes_room: graph.takes_room(node) })
        };
        let mut footprints = Vec::from_iter(level.boxes.iter().zip(&sizes).map(footprint));
        footprints
            .extend(panes.map(|it| Some(Footprint { folded: it, drawn: it, takes_room: true })));
        sizes.extend(panes.map(|it| it.size()));
        let shifts = match footprints.iter().flatten().any(|it| it.takes_room) {
            true => room::shifts(&footprints, &Gaps::new(links)),
            false => vec![Vec2::ZERO; sizes.len()],
        };
        // Regions have no places to store, so they stay and the rest gives way.
        let back = shifts.get(level.boxes.len()).copied().unwrap_or_default();
        let stand_in = |(slot, &node): (usize, &usize)| {
            let Node { id, shape, is_initial, .. } = graph.nodes[node];
            let position = footprints[slot].map(|it| it.drawn.center() + shifts[slot] - back);
            Node { position, is_initial, ..Node::new(id, shape, "") }
        };
        let members = level.boxes.iter().chain(level.regions.first());
        let stand_ins = Vec::from_iter(members.enumerate().map(stand_in));
        let centers = placing::centers(&stand_ins, &sizes, links, fitted);
        for (slot, &node) in level.boxes.iter().enumerate() {
            self.rects[node] = Rect::from_center_size(centers[slot], sizes[slot]);
        }
        shifts.iter().any(|&shift| shift != Vec2::ZERO)
    }

    /// On the grid, so that a frame grows in whole steps.
    fn contents(&self, graph: Graph, level: &Level, panes: Option<Rect>) -> Rect {
        let rects = || level.boxes.iter().map(|&node| self.rects[node]).chain(panes);
        let Some(boxes) = union(rects()).filter(|_| !level.boxes.is_empty()) else {
            return panes.unwrap_or(Rect::from_min_size(Pos2::ZERO, EMPTY_FRAME));
        };
        let mut all = boxes.expand(FRAME_PADDING);
        all.min.y -= level.headroom;
        if level.links.len() <= MOST_TO_FIT {
            let outlines = Vec::from_iter(rects().map(|rect| Outline { rect, radius: 0.0 }));
            let (index, links) = (SpatialIndex::numbering(rects()), level.own_links(graph));
            let every = (0..links.len()).collect();
            let arrows = routes::arrows(&outlines, &index, &Nesting::default(), &links, every);
            let bounds = arrows.iter().map(Arrow::bounds);
            all = bounds.fold(all, |all, arrow| all.union(arrow.expand(ARROW_PADDING)));
        }
        Rect::from_min_max((all.min / GRID).floor() * GRID, (all.max / GRID).ceil() * GRID)
    }
}

fn indented(contents: Rect) -> Rect {
    let start = |at: f32| if (0.0..=MOST_INDENT).contains(&at) { 0.0 } else { at };
    contents.with_min_x(start(contents.left())).with_min_y(start(contents.top()))
}

impl Graph<'_> {
    /// Whether the neighbours of a node give way to it: a frame, or a box that its lines have
    /// made larger than it may have been when they were placed.
    fn takes_room(self, node: usize) -> bool {
        let is_grown = self.nodes.len() <= MOST_NODES && !self.nodes[node].lines.is_empty();
        is_grown || self.nesting.is_frame(node)
    }
}

impl Default for Level {
    fn default() -> Self {
        let (boxes, regions, links) = Default::default();
        Self { boxes, regions, links, headroom: 0.0, contents: Rect::ZERO }
    }
}

impl Level {
    /// Whether regions fill the frame from edge to edge.
    fn is_tiled(&self) -> bool {
        self.boxes.is_empty() && !self.regions.is_empty()
    }

    /// Its links, with their ends numbered as its boxes are. All regions count as one last box.
    fn own_links(&self, graph: Graph) -> Vec<Link> {
        let slots: HashMap<_, _> = self.boxes.iter().copied().zip(0..).collect();
        let slot = |node: usize| slots.get(&node).copied().unwrap_or(slots.len());
        let has_box = |node: &usize| slots.contains_key(node);
        let links =
            self.links.iter().filter(|(_, from, to)| has_box(from) || to.iter().any(has_box));
        let own = |&(link, from, to): &(usize, usize, Option<usize>)| Link {
            from: slot(from),
            to: to.map(slot),
            ..graph.links[link].clone()
        };
        links.map(own).collect()
    }
}

fn sorted_into_levels(Graph { nodes, links, nesting }: Graph) -> BTreeMap<Option<usize>, Level> {
    let frames = (0..nodes.len()).filter(|&node| nesting.is_frame(node)).map(Some);
    let mut levels = BTreeMap::from_iter(frames.chain([None]).map(|it| (it, Level::default())));
    for node in 0..nodes.len() {
        let level = levels.entry(nesting.parent(node)).or_default();
        if nesting.is_region(node) { &mut level.regions } else { &mut level.boxes }.push(node);
    }
    for (index, link) in links.iter().enumerate() {
        let (from, to) = match link.to.filter(|&to| to != link.from) {
            Some(to) => siblings_around(nesting, link.from, to),
            None => (link.from, link.to),
        };
        let is_inward = to == Some(from) && link.to != Some(link.from);
        let ends = [link.from, link.to.unwrap_or(link.from)];
        let under_headers = match ends.map(|end| nesting.is_region(end)) {
            _ if is_inward => &[from][..],
            [true, true] => &ends,
            _ => &[],
        };
        for &frame in under_headers {
            let level = levels.entry(Some(frame)).or_default();
            level.headroom = level.headroom.max(link.wording.size.y + INWARD_ROOM);
        }
        if !is_inward {
            levels.entry(nesting.parent(from)).or_default().links.push((index, from, to));
        }
    }
    levels
}

/// The two nodes of one level that are or hold these. If one holds the other, it is both.
fn siblings_around(nesting: &Nesting, mut from: usize, mut to: usize) -> (usize, Option<usize>) {
    // The later of two different parents cannot be around the other node.
    while nesting.parent(from) != nesting.parent(to) {
        let deeper = if nesting.parent(from) > nesting.parent(to) { &mut from } else { &mut to };
        *deeper = nesting.parent(*deeper).unwrap_or(*deeper);
    }
    (from, Some(to))
}
