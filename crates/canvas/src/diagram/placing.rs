//! Finds room for the nodes that have no position, and for cards that have outgrown theirs.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::{Link, layout};
use crate::geometry::{GRID, crosses, snapped, union, within_world};
use crate::spatial::SpatialIndex;
use crate::{Node, Shape};

pub(super) const CLEARANCE: f32 = 24.0;
/// What a card keeps free around it: beside it, enough for a wire.
const CARD_ROOM: Vec2 = vec2(24.0, 8.0);
const MOST_NUDGES: usize = 8;
const SEARCH_STEP: f32 = 2.0 * GRID;
const MOST_NEIGHBOURS: usize = 16;
const SEARCH_RINGS: i32 = 20;
/// Up to this many newcomers are each put beside a neighbour; more are laid out together.
const FEW: usize = 8;
const MOST_ON_RIM: usize = 32;
/// A box on the rim is no further than about this from its neighbours.
const RIM_REACH: f32 = 600.0;
const RIM_PLACES: usize = 24;
/// As much as an arrow that is longer by this.
const HIDDEN_COST: f32 = 300.0;

/// The centre of every node. `fitted` has those of all but the notes, if none has a position.
pub(super) fn centers(
    nodes: &[Node],
    sizes: &[Vec2],
    links: &[Link],
    fitted: Option<&[Pos2]>,
) -> Vec<Pos2> {
    let mut plan = Plan { sizes, centers: vec![None; nodes.len()], ..Plan::default() };
    let given = |(index, node): (usize, &Node)| Some((index, within_world(node.position?)?));
    let (mut cards, others): (Vec<_>, Vec<_>) =
        nodes.iter().enumerate().filter_map(given).partition(|it| nodes[it.0].shape.is_card());
    cards.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    cards.into_iter().for_each(|(node, at)| plan.put_card(node, at));
    others.into_iter().for_each(|(node, at)| plan.put(node, at));
    let is_state = |&node: &usize| !matches!(nodes[node].shape, Shape::Note);
    let (placed, unplaced): (Vec<_>, Vec<_>) =
        (0..nodes.len()).partition(|&node| plan.centers[node].is_some());
    let (mut states, notes): (Vec<_>, Vec<_>) = unplaced.into_iter().partition(is_state);
    if let Some(fitted) = fitted {
        let mut fitted = Vec::from_iter(states.drain(..).zip(fitted.iter().copied()));
        shift_clear(&mut fitted, sizes, &plan.boxes);
        fitted.into_iter().for_each(|(node, center)| plan.put(node, center));
    }
    if let Some(level) = plan.bounds.filter(|_| states.len() <= MOST_ON_RIM) {
        states
            .retain(|&it| nodes[it].shape != Shape::Outside || !plan.put_on_rim(it, level, links));
    }
    for (group, joins_others) in [(states, placed.iter().any(is_state)), (notes, true)] {
        if joins_others && group.len() <= FEW {
            group.into_iter().for_each(|node| plan.put_beside_neighbour(node, links));
        } else {
            let mut laid_out = layout::layered(nodes, sizes, links, &group);
            shift_clear(&mut laid_out, sizes, &plan.boxes);
            laid_out.into_iter().for_each(|(node, center)| plan.put(node, center));
        }
    }
    plan.centers.into_iter().map(Option::unwrap_or_default).collect()
}

#[derive(Default)]
struct Plan<'a> {
    sizes: &'a [Vec2],
    centers: Vec<Option<Pos2>>,
    boxes: SpatialIndex<usize>,
    bounds: Option<Rect>,
}

impl Plan<'_> {
    fn put(&mut self, node: usize, center: Pos2) {
        let rect = Rect::from_center_size(center, self.sizes[node]);
        self.centers[node] = Some(center);
        self.boxes.insert(rect, node);
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.union(rect)));
    }

    /// Cards grow as they fill, so one gives way to those that it would touch: right or down.
    fn put_card(&mut self, node: usize, mut center: Pos2) {
        for _ in 0..MOST_NUDGES {
            let room = Rect::from_center_size(center, self.sizes[node]).expand2(CARD_ROOM);
            let touched = self.boxes.touching(room.shrink(1.0)).map(|(rect, _)| rect);
            let Some(in_the_way) = union(touched) else { break };
            let depth = ((in_the_way.max - room.min) / GRID).ceil() * GRID;
            center += if depth.x <= depth.y { vec2(depth.x, 0.0) } else { vec2(0.0, depth.y) };
        }
        self.put(node, center);
    }

    /// After what leads to it, before what it leads to, or else under everything.
    fn put_beside_neighbour(&mut self, node: usize, links: &[Link]) {
        let (size, bounds) = (self.sizes[node], self.bounds.unwrap_or(Rect::ZERO));
        let beside = |link: &Link| {
            let (other, side) = match link.to? {
                to if to == node => (link.from, Vec2::RIGHT),
                to if link.from == node => (to, Vec2::LEFT),
                _ => return None,
            };
            let reach = (size.x + self.sizes[other].x) / 2.0 + link.wording.size.x + 44.0;
            // Cards line up by their title bars.
            let drop = if link.is_wire { (size.y - self.sizes[other].y) / 2.0 } else { 0.0 };
            Some(self.centers[other]? + side * reach + Vec2::Y * drop)
        };
        let under = bounds.left_bottom() + size / 2.0 + vec2(0.0, 2.0 * CLEARANCE);
        let wanted = links.iter().find_map(beside).unwrap_or(under);
        let taken = self.taken_by_labels(node, links);
        self.put(node, free_spot(wanted, size, bounds, |rect| self.is_free(rect, &taken)));
    }

    /// Puts a state of another level at the edge of this one, where its arrows are short and clear.
    /// Returns whether there was room.
    fn put_on_rim(&mut self, node: usize, level: Rect, links: &[Link]) -> bool {
        let (size, taken) = (self.sizes[node], self.taken_by_labels(node, links));
        let neighbours = links.iter().filter_map(|link| self.neighbour(node, link));
        let neighbours = Vec::from_iter(neighbours.take(MOST_NEIGHBOURS));
        let Some(near) = union(neighbours.iter().copied()) else { return false };
        let inner = level.intersect(near.expand(RIM_REACH));
        let rims =
            [2.0, 5.0, 8.0].map(|it| inner.expand2(size / 2.0 + Vec2::splat(it * CLEARANCE)));
        let is_free = |spot: &Pos2| {
            self.is_free(Rect::from_center_size(*spot, size).expand(CLEARANCE), &taken)
        };
        let arrow_cost = |spot: Pos2, other: &Rect| {
            let line = [spot, other.center()];
            let boxes = self.boxes.touching(Rect::from_points(&line));
            let in_the_way =
                boxes.filter(|(it, _)| it != other && crosses(&line, it.expand(CLEARANCE)));
            spot.distance(line[1]) + in_the_way.count() as f32 * HIDDEN_COST
        };
        let priced = |spot| (neighbours.iter().map(|it| arrow_cost(spot, it)).sum::<f32>(), spot);
        let spots = rims.into_iter().flat_map(around).filter(is_free).map(priced);
        let best = spots.min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, spot)| self.put(node, spot)).is_some()
    }

    fn is_free(&self, rect: Rect, taken: &[Rect]) -> bool {
        self.boxes.is_clear(rect) && !taken.iter().any(|it| it.intersects(rect))
    }

    /// The box at the other end of a link, if it has its place.
    fn neighbour(&self, node: usize, link: &Link) -> Option<Rect> {
        let other = match (link.from, link.to?) {
            (from, other) | (other, from) if from == node => other,
            _ => return None,
        };
        Some(Rect::from_center_size(self.centers[other]?, self.sizes[other]))
    }

    /// Each neighbour's box, with room around it for the label of the arrow between them.
    fn taken_by_labels(&self, node: usize, links: &[Link]) -> Vec<Rect> {
        let around = |link: &Link| {
            let rect = self.neighbour(node, link)?;
            Some(rect.expand2(link.wording.size + Vec2::Y * 2.0 * CLEARANCE))
        };
        links
            .iter()
            .filter(|it| !it.wording.is_bare())
            .filter_map(around)
            .take(MOST_NEIGHBOURS)
            .collect()
    }
}

/// Places on the grid along all sides of a rectangle.
fn around(rect: Rect) -> impl Iterator<Item = Pos2> {
    (0..RIM_PLACES).flat_map(move |place| {
        let share = place as f32 / RIM_PLACES as f32;
        let sides = [(share, 0.0), (1.0, share), (1.0 - share, 1.0), (0.0, 1.0 - share)];
        sides.map(|(x, y)| snapped(rect.min + rect.size() * vec2(x, y)))
    })
}

/// Moves a group as one to below the obstacles, if it touches any of them.
fn shift_clear(group: &mut [(usize, Pos2)], sizes: &[Vec2], obstacles: &SpatialIndex<usize>) {
    let rects = group.iter().map(|&(node, center)| Rect::from_center_size(center, sizes[node]));
    let Some(area) = union(rects).map(|area| area.expand(2.0 * CLEARANCE)) else { return };
    if !obstacles.is_clear(area) {
        let in_the_way = obstacles.touching(area.with_max_y(f32::MAX));
        let lowest = in_the_way.map(|(rect, _)| rect.bottom()).fold(f32::MIN, f32::max);
        let shift = snapped(pos2(0.0, lowest - area.top())).to_vec2();
        group.iter_mut().for_each(|(_, center)| *center += shift);
    }
}

/// Searches outwards in rings, and gives up to a place under `bounds`.
pub(super) fn free_spot(
    wanted: Pos2,
    size: Vec2,
    bounds: Rect,
    is_free: impl Fn(Rect) -> bool,
) -> Pos2 {
    let wanted = snapped(wanted);
    let nearest_in = |ring: i32| {
        let steps =
            (-ring..=ring).flat_map(|it| [(it, ring), (it, -ring), (ring, it), (-ring, it)]);
        steps
            .map(|(x, y)| wanted + vec2(x as f32, y as f32) * SEARCH_STEP)
            .filter(|&spot| is_free(Rect::from_center_size(spot, size).expand(CLEARANCE)))
            .min_by(|a, b| a.distance_sq(wanted).total_cmp(&b.distance_sq(wanted)))
    };
    let under = snapped(pos2(wanted.x, bounds.bottom() + size.y / 2.0 + 2.0 * CLEARANCE));
    (0..SEARCH_RINGS).find_map(nearest_in).unwrap_or(under)
}
