//! The way each arrow takes: straight if it can, bent or led round boxes, and apart from its twins.

use egui::emath::Rot2;
use egui::{Pos2, Rect, Vec2, vec2};

use super::curves::{CURVE_STEPS, Lanes, self_loop};
use super::detours::Detours;
use super::nesting::Nesting;
use super::wires::Wirer;
use super::{Arrow, Link, labels};
use crate::geometry::{Outline, Segment, along, crosses, intersect, segments};
use crate::spatial::SpatialIndex;

/// With more arrows than this, they mind boxes and labels but no longer each other's lines.
const MOST_FOR_CARE: usize = 150;
/// With more boxes than this around an arrow, no bend would clear them.
const MOST_OBSTACLES: usize = 40;
/// With more arrows than this, one that no bend clears passes under the boxes.
const MOST_FOR_DETOURS: usize = 400;
const DETOUR_REACH: f32 = 160.0;
const BENDS: [f32; 6] = [16.0, 32.0, 52.0, 76.0, 104.0, 140.0];
const BOX_CLEARANCE: f32 = 9.0;
const BOX_COST: f32 = 400.0;
const CROSSING_COST: f32 = 36.0;
/// What it costs to meet another arrow, by the share of the way. Meeting at an end confuses most.
const CROWDING: [(f32, f32); 5] =
    [(0.0, 56.0), (0.25, 16.0), (0.5, 22.0), (0.75, 16.0), (1.0, 56.0)];
/// Arrows side by side spread no wider for the sake of their labels, which then take turns.
const WIDEST_BUNDLE: f32 = 200.0;
const STUB_LENGTH: f32 = 44.0;

struct Router<'a> {
    outlines: &'a [Outline],
    boxes: &'a SpatialIndex<usize>,
    /// The boxes, with only the headers and borders of frames.
    solids: &'a SpatialIndex<usize>,
    nesting: &'a Nesting,
    links: &'a [Link],
    is_careful: bool,
    /// The pieces of the arrows so far, each with its link. Empty unless careful.
    lines: SpatialIndex<(usize, Segment)>,
    paths: Vec<(usize, Vec<Pos2>)>,
    detours: Detours,
}

/// Arrows for the `chosen` links, in the order of the links.
pub(super) fn arrows(
    outlines: &[Outline],
    boxes: &SpatialIndex<usize>,
    nesting: &Nesting,
    links: &[Link],
    mut chosen: Vec<usize>,
) -> Vec<Arrow> {
    let is_careful = links.len() <= MOST_FOR_CARE;
    let (lines, paths, detours) = Default::default();
    let solids = nesting.solids(outlines);
    let solids = solids.as_ref().unwrap_or(boxes);
    let mut router =
        Router { outlines, boxes, solids, nesting, links, is_careful, lines, paths, detours };
    let ends = |link: usize| {
        let Link { from, to, .. } = links[link];
        (to.map_or(from, |to| to.min(from)), to.map(|to| to.max(from)))
    };
    // Short arrows choose first. Loops and stubs come last, and take what room is left.
    chosen.sort_by_cached_key(|&link| {
        let (a, b) = ends(link);
        let span = |b: usize| outlines[a].rect.center().distance(outlines[b].rect.center()) as u32;
        (b.filter(|&b| b != a).map_or(u32::MAX, span), a, b, links[link].from)
    });
    let mut wirer = Wirer::default();
    for bundle in chosen.chunk_by(|&a, &b| ends(a) == ends(b)) {
        match ends(bundle[0]) {
            _ if links[bundle[0]].is_wire => router.add_wires(&mut wirer, bundle),
            (node, None) => router.add_stubs(node, bundle),
            (a, Some(b)) if a == b => router.add_loops(a, bundle),
            (a, Some(b)) => router.add_bundle([a, b], bundle),
        }
    }
    let mut arrows = labels::place(router.paths, links, solids, &router.lines);
    arrows.sort_by_key(|arrow| arrow.link);
    arrows
}

/// The first candidate that costs nothing more than its `price`, or else the cheapest.
/// The prices must rise.
pub(super) fn cheapest<T>(
    candidates: impl Iterator<Item = (f32, T)>,
    cost: impl Fn(&T) -> f32,
) -> Option<T> {
    let (mut best, mut least) = (None, f32::INFINITY);
    for (price, candidate) in candidates {
        if price >= least {
            break;
        }
        let total = price + cost(&candidate);
        if total < least {
            (best, least) = (Some(candidate), total);
        }
    }
    best
}

impl Router<'_> {
    fn add(&mut self, link: usize, path: Vec<Pos2>) {
        if self.is_careful {
            segments(&path).for_each(|it| self.lines.insert(Rect::from_points(&it), (link, it)));
        }
        self.paths.push((link, path));
    }

    fn add_wires(&mut self, wirer: &mut Wirer, bundle: &[usize]) {
        for &link in bundle {
            let Link { from, to, .. } = self.links[link];
            let [from, to] = [from, to.unwrap_or(from)].map(|node| self.outlines[node].rect);
            self.add(link, wirer.path(from, to, self.boxes));
        }
    }

    /// All arrows between two nodes, side by side and bent as one.
    fn add_bundle(&mut self, ends: [usize; 2], bundle: &[usize]) {
        let [from, to] = self.nesting.ends(ends, self.outlines);
        let tallest =
            bundle.iter().map(|&link| self.links[link].wording.size.y).fold(0.0, f32::max);
        let spacing = (tallest + 6.0).min(WIDEST_BUNDLE / bundle.len() as f32).max(22.0);
        let lanes = Lanes { from, to, count: bundle.len(), spacing };
        let joins_regions = ends.iter().all(|&node| self.nesting.is_region(node));
        let bend = if joins_regions {
            // The headers are too close for an arrow between them, so it hangs under them.
            let depth = self.nesting.header_size(ends[0]).y + spacing * bundle.len() as f32;
            (to.aim - from.aim).rot90().y.signum() * (depth / 2.0 + BOX_CLEARANCE)
        } else {
            self.best_bend(&lanes, ends)
        };
        for (lane, &link) in bundle.iter().enumerate() {
            let curve = lanes.path(lane, bend, CURVE_STEPS);
            let detour = if joins_regions { None } else { self.detour(&curve, ends) };
            let mut path = detour.unwrap_or(curve);
            if self.links[link].from != ends[0] {
                path.reverse();
            }
            self.add(link, path);
        }
    }

    /// A way round the boxes, for a curve that passes under one.
    fn detour(&mut self, curve: &[Pos2], ends: [usize; 2]) -> Option<Vec<Pos2>> {
        let bounds = Rect::from_points(curve);
        let others = |area| self.nesting.obstacles(self.boxes, area, ends);
        let is_hidden = || others(bounds).any(|(rect, _)| crosses(curve, rect.expand(2.0)));
        if self.links.len() > MOST_FOR_DETOURS || !is_hidden() {
            return None;
        }
        // Twins keep their own ends this way, while the shortest way is the same for all.
        let chord = vec![*curve.first()?, *curve.last()?];
        if !others(bounds).any(|(rect, _)| crosses(&chord, rect.expand(BOX_CLEARANCE))) {
            return Some(chord);
        }
        let near = others(bounds.expand(DETOUR_REACH)).take(MOST_OBSTACLES + 1);
        let obstacles = Some(Vec::from_iter(near)).filter(|it| it.len() <= MOST_OBSTACLES)?;
        let path = self.detours.find(self.nesting.ends(ends, self.outlines), &obstacles)?;
        let is_clear = !others(Rect::from_points(&path)).any(|(rect, _)| crosses(&path, rect));
        is_clear.then_some(path)
    }

    fn best_bend(&self, lanes: &Lanes, ends: [usize; 2]) -> f32 {
        let span = Rect::from_two_pos(lanes.from.aim, lanes.to.aim);
        let reach = BENDS[BENDS.len() - 1] + BOX_CLEARANCE;
        let near = self.nesting.obstacles(self.boxes, span.expand(reach), ends);
        let obstacles = Vec::from_iter(near.take(MOST_OBSTACLES - ends.len()).map(|it| it.0));
        if obstacles.len() + ends.len() >= MOST_OBSTACLES && !self.is_careful {
            return 0.0;
        }
        // A box may stand between the outer lanes of a wide bundle.
        let step = if self.is_careful { lanes.count.div_ceil(8) } else { (lanes.count - 1).max(1) };
        let tried_lanes = || (0..lanes.count).step_by(step);
        let cost = |&bend: &f32| {
            tried_lanes().map(|lane| self.cost(&lanes.path(lane, bend, 8), &obstacles)).sum()
        };
        let bends = [0.0].into_iter().chain(BENDS.into_iter().flat_map(|bend| [bend, -bend]));
        cheapest(bends.map(|bend: f32| (bend.abs(), bend)), cost).unwrap_or(0.0)
    }

    fn cost(&self, path: &[Pos2], obstacles: &[Rect]) -> f32 {
        let bounds = Rect::from_points(path).expand(BOX_CLEARANCE);
        let is_hit = |it: &&Rect| it.intersects(bounds) && crosses(path, it.expand(BOX_CLEARANCE));
        let mut cost = obstacles.iter().filter(is_hit).count() as f32 * BOX_COST;
        if self.is_careful {
            let crowded =
                CROWDING.iter().filter(|(share, _)| self.is_crowded(along(path, *share).0));
            cost += crowded.map(|(_, cost)| cost).sum::<f32>();
            cost += self.crossings(path) as f32 * CROSSING_COST;
        }
        cost
    }

    fn crossings(&self, path: &[Pos2]) -> usize {
        let count = |own: Segment| {
            let near = self.lines.touching(Rect::from_points(&own));
            near.filter(|&(_, (_, other))| intersect(own, other)).count()
        };
        segments(path).map(count).sum()
    }

    fn is_crowded(&self, point: Pos2) -> bool {
        let around = Rect::from_pos(point).expand(7.0);
        self.lines.touching(around).any(|(_, (_, segment))| crosses(&segment, around))
    }

    /// The cost of a path that belongs to one node, with room for a label round it.
    fn cost_beside(&self, node: usize, path: &[Pos2]) -> f32 {
        let area = Rect::from_points(path).expand2(vec2(30.0, 22.0));
        let boxes = self.solids.touching(area).filter(|&(_, other)| other != node).take(4);
        let is_near = |(_, (_, segment)): &(Rect, (usize, Segment))| crosses(segment, area);
        let mut links: Vec<_> =
            self.lines.touching(area).filter(is_near).map(|it| it.1.0).collect();
        links.sort_unstable();
        links.dedup();
        boxes.count() as f32 * BOX_COST + links.len() as f32 * CROSSING_COST
    }

    /// Loops go above or below, wherever there is more room, and nest from there.
    fn add_loops(&mut self, node: usize, bundle: &[usize]) {
        let (outline, mut heights) = (self.nesting.arrow_outline(node, self.outlines), [22.0; 2]);
        for &link in bundle {
            let label = self.links[link].wording.size.y;
            let path = |side: usize| self_loop(outline, heights[side] * [1.0, -1.0][side]);
            let cost = |&side: &usize| heights[side] + self.cost_beside(node, &path(side));
            // Above a region is the header of its frame.
            let sides = [(0.0, 0), (1.0, 1)].into_iter().skip(self.nesting.is_region(node).into());
            let side = cheapest(sides, cost).unwrap_or(1);
            self.add(link, path(side));
            heights[side] += label + 8.0;
        }
    }

    fn add_stubs(&mut self, node: usize, bundle: &[usize]) {
        let outline = self.nesting.arrow_outline(node, self.outlines);
        let mut turns = Vec::new();
        for &link in bundle {
            if turns.is_empty() {
                turns = vec![0.0_f32, 90.0, -90.0, 30.0, -30.0, 150.0, -150.0, 180.0];
            }
            let path = |turn: usize| {
                let way = Rot2::from_angle(turns[turn].to_radians()) * Vec2::RIGHT;
                let tail = outline.border_towards(outline.rect.center() + way);
                let length = STUB_LENGTH + way.abs().dot(self.links[link].wording.size);
                vec![tail, tail + way * length]
            };
            let candidates = (0..turns.len()).map(|turn| (turn as f32, turn));
            let turn = cheapest(candidates, |&it| self.cost_beside(node, &path(it))).unwrap_or(0);
            self.add(link, path(turn));
            turns.remove(turn);
        }
    }
}
