//! The way a wire takes between two cards: a curve if it can, or else along a lane round them.

use egui::{Pos2, Rangef, Rect, Vec2, pos2, vec2};

use super::cards::{CAPTION_ROOM, FOOTER_ROOM, in_port, out_port, with_lights};
use super::routes::cheapest;
use crate::geometry::{Curve, crosses, direction};
use crate::spatial::SpatialIndex;

/// The straight end that holds the arrowhead.
const NECK: f32 = 9.0;
/// The width of a bend that keeps to the gap between two columns.
const BEND_WIDTH: f32 = 38.0;
/// How far from its ports a detour turns. They differ, so that two in one gap stay apart.
const EXIT: f32 = 11.0;
const ENTRY: f32 = 18.0;
const CORNER_RADIUS: f32 = 12.0;
const CLEARANCE: f32 = 4.0;
const LANE_SPACING: f32 = 7.0;
/// How far above and below its ports a wire looks for cards.
const REACH: f32 = 320.0;
const MOST_OBSTACLES: usize = 32;
/// Only this many of the latest lanes are kept apart.
const MOST_LANES: usize = 64;
const CARD_COST: f32 = 2000.0;
/// For a lane that runs through the place of a caption or a footer.
const LIGHTS_COST: f32 = 60.0;
const CURVE_STEPS: usize = 16;
const CORNER_STEPS: usize = 5;

/// The level stretch of a detour.
struct Lane {
    ports: [Pos2; 2],
    y: f32,
}

#[derive(Default)]
pub(super) struct Wirer {
    lanes: Vec<Lane>,
}

/// A wire between two points, whatever lies in its way.
pub(crate) fn loose_wire(start: Pos2, end: Pos2) -> Vec<Pos2> {
    if start.y == end.y && start.x < end.x {
        return vec![start, end];
    }
    let neck = end - Vec2::X * NECK;
    let run = neck - start;
    let least = (run.length() / 4.0).min(if run.x > 0.0 { 22.0 } else { 90.0 });
    let pull = Vec2::X * (run.x / 2.0).max(least);
    let mut path = Curve([start, start + pull, neck - pull, neck]).path(0.0, 1.0, CURVE_STEPS);
    path.push(end);
    path
}

impl Wirer {
    pub fn path(&mut self, from: Rect, to: Rect, boxes: &SpatialIndex<usize>) -> Vec<Pos2> {
        let ports @ [start, end] = [out_port(from), in_port(to)];
        let span = Rect::from_two_pos(start, end);
        let others = |reach| {
            let near = boxes.touching(span.expand2(vec2(ENTRY + CLEARANCE, reach)));
            near.map(|(rect, _)| rect).filter(|it| ![from, to].contains(it)).take(MOST_OBSTACLES)
        };
        if end.x - start.x > NECK {
            let between: Vec<_> = others(CLEARANCE).collect();
            if let Some(path) = curves(ports).find(|path| cards_hit(path, &between) == 0) {
                return path;
            }
        }
        self.detour(ports, &others(REACH).chain([from, to]).collect::<Vec<_>>())
    }

    /// The last two of the `cards` are the wire's own.
    fn detour(&mut self, ports: [Pos2; 2], cards: &[Rect]) -> Vec<Pos2> {
        let [start, end] = ports;
        let beside = |card: &Rect| {
            let (above, below) = (card.top() - CAPTION_ROOM, card.bottom() + FOOTER_ROOM);
            [(above - CLEARANCE, -LANE_SPACING), (below + CLEARANCE, LANE_SPACING)]
        };
        let priced = |lane: (f32, f32)| ((lane.0 - start.y).abs() + (lane.0 - end.y).abs(), lane);
        let mut lanes: Vec<_> = cards.iter().flat_map(beside).map(priced).collect();
        lanes.sort_by(|a, b| a.0.total_cmp(&b.0));
        lanes.dedup();
        let ways = lanes
            .into_iter()
            .map(|(price, (y, step))| (price, corners(ports, self.free_y(ports, y, step), cards)));
        let (others, own) = cards.split_at(cards.len().saturating_sub(2));
        // The first and last stretches touch the wire's own cards.
        let cost = |way: &[Pos2; 6]| {
            let lights_hit = cards.iter().filter(|&&card| crosses(&way[2..4], with_lights(card)));
            (cards_hit(&way[1..5], own) + cards_hit(way, others)) as f32 * CARD_COST
                + lights_hit.count() as f32 * LIGHTS_COST
        };
        let Some(way) = cheapest(ways, cost) else { return loose_wire(start, end) };
        self.lanes.push(Lane { ports, y: way[2].y });
        rounded(&way)
    }

    /// Steps aside from the lanes of other wires, unless they share a port with this one.
    fn free_y(&self, ports: [Pos2; 2], y: f32, step: f32) -> f32 {
        let span =
            |[start, end]: [Pos2; 2]| Rangef::new(start.x + EXIT, end.x - ENTRY).as_positive();
        let is_taken = |y: f32| {
            self.lanes.iter().rev().take(MOST_LANES).any(|lane| {
                (lane.y - y).abs() < LANE_SPACING - 1.0
                    && lane.ports[0] != ports[0]
                    && lane.ports[1] != ports[1]
                    && span(lane.ports).intersects(span(ports))
            })
        };
        (0..6).map(|steps| y + step * steps as f32).find(|&y| !is_taken(y)).unwrap_or(y)
    }
}

/// One bend all the way, one just before the end, and one just after the start.
fn curves([start, end]: [Pos2; 2]) -> impl Iterator<Item = Vec<Pos2>> {
    let is_long = end.x - start.x > BEND_WIDTH && start.y != end.y;
    let late = move || [vec![start], loose_wire(pos2(end.x - BEND_WIDTH, start.y), end)].concat();
    let early = move || [loose_wire(start, pos2(start.x + BEND_WIDTH, end.y)), vec![end]].concat();
    let bends = std::iter::once_with(late).chain(std::iter::once_with(early));
    std::iter::once(loose_wire(start, end)).chain(bends.take(if is_long { 2 } else { 0 }))
}

fn cards_hit(path: &[Pos2], cards: &[Rect]) -> usize {
    cards.iter().filter(|card| crosses(path, card.expand(CLEARANCE))).count()
}

/// Out of the port, to the lane at `y`, along it, and into the other port.
fn corners([start, end]: [Pos2; 2], y: f32, cards: &[Rect]) -> [Pos2; 6] {
    // A wider card above or below a port pushes the upright stretch outwards.
    let in_the_way = |x: f32, port: Pos2| {
        let upright = Rect::from_two_pos(pos2(x, port.y), pos2(x, y)).expand(CLEARANCE);
        cards.iter().filter(move |card| card.intersects(upright))
    };
    let (exit, entry) = (start.x + EXIT, end.x - ENTRY);
    let exit = in_the_way(exit, start).map(|card| card.right() + EXIT).fold(exit, f32::max);
    let entry = in_the_way(entry, end).map(|card| card.left() - ENTRY).fold(entry, f32::min);
    [start, pos2(exit, start.y), pos2(exit, y), pos2(entry, y), pos2(entry, end.y), end]
}

fn rounded(corners: &[Pos2; 6]) -> Vec<Pos2> {
    let mut path = vec![corners[0]];
    for [before, corner, after] in corners.array_windows().copied() {
        let [enters, leaves] = [before, after].map(|other| {
            corner + direction(corner, other) * (corner.distance(other) / 2.0).min(CORNER_RADIUS)
        });
        let curve = Curve([enters, enters.lerp(corner, 0.6), leaves.lerp(corner, 0.6), leaves]);
        path.extend(curve.path(0.0, 1.0, CORNER_STEPS));
    }
    path.push(corners[5]);
    // A repeated point has no direction, and would be drawn as a spike.
    path.dedup_by(|a, b| a.distance_sq(*b) < 1e-4);
    if path.len() > 1 { path } else { vec![corners[0], corners[5]] }
}
