//! Unity's positions as ours.

use std::collections::BTreeMap;

use gatewright_model::machine::Point;

use crate::controller::Spot;

/// Unity's boxes are lower than ours.
const STRETCH: Spot = (1.0, 1.3);
/// From the corner of a box in Unity to its middle.
const TO_MIDDLE: Spot = (100.0, 20.0);
/// Our largest usual box, with some air.
const ROOM: Point = (190, 70);
const GRID: i32 = 10;
const FARTHEST: f32 = 100_000.0;
/// Beyond this many boxes in a level, those that overlap stay so.
const MOST_TO_SPREAD: usize = 500;

/// Between the middles of two boxes with a label between them: beside each other, and, less the
/// label, above each other.
const LABELLED: Point = (300, 100);
const LABEL_ROW: i32 = 14;
const TALLEST_LABELS: i32 = 200;
/// The width that each arrow adds where many meet.
const FAN: i32 = 20;
const WIDEST_FAN: i32 = 160;

/// The rows of the labels between each two boxes of a level. Unity's arrows have no labels, so its
/// boxes stand too close for ours.
#[derive(Default)]
pub(super) struct Labels {
    heights: BTreeMap<(usize, usize), i32>,
    arrows: BTreeMap<usize, i32>,
}

impl Labels {
    pub fn add(&mut self, from: usize, to: usize, rows: usize) {
        if from == to || rows == 0 {
            return;
        }
        let height = self.heights.entry((from.min(to), from.max(to))).or_default();
        *height = (*height + LABEL_ROW * (rows.min(5) as i32 + 1)).min(TALLEST_LABELS);
        [from, to].into_iter().for_each(|end| *self.arrows.entry(end).or_default() += 1);
    }

    /// Widens the level between boxes that are too close, so that all stay in their order.
    fn make_room(&self, points: &mut [Option<Point>]) {
        for (&(a, b), height) in self.heights.iter().take(MOST_TO_SPREAD) {
            let Some((one, other)) = points[a].zip(points[b]) else { continue };
            let fan = (self.arrows[&a].max(self.arrows[&b]) - 1).saturating_mul(FAN);
            let need = (LABELLED.0 + fan.min(WIDEST_FAN), LABELLED.1 + height / GRID * GRID);
            let has = ((one.0 - other.0).abs(), (one.1 - other.1).abs());
            if has.0 >= need.0 || has.1 >= need.1 {
                continue;
            }
            let is_sideways = has.0 * need.1 >= has.1 * need.0;
            for point in points.iter_mut().flatten() {
                if is_sideways && 2 * point.0 > one.0 + other.0 {
                    point.0 += need.0 - has.0;
                } else if !is_sideways && 2 * point.1 > one.1 + other.1 {
                    point.1 += need.1 - has.1;
                }
            }
        }
    }
}

/// The middles of one level's boxes. One that would cover another moves down. If most stand on one
/// spot, as when a script made them, all are left to the automatic layout.
pub(super) fn arrange(spots: &[Option<Spot>], labels: &Labels) -> Vec<Option<Point>> {
    let mut points: Vec<_> = spots.iter().map(|spot| spot.map(point)).collect();
    let mut order: Vec<_> =
        points.iter().enumerate().filter_map(|(index, it)| Some((index, (*it)?))).collect();
    order.sort_by_key(|&(_, (x, y))| (y, x));
    let largest_pile = order.chunk_by(|a, b| a.1 == b.1).map(<[_]>::len).max().unwrap_or(0);
    if largest_pile > 2 && 2 * largest_pile > order.len() {
        return vec![None; spots.len()];
    }
    let mut placed = Vec::<Point>::new();
    for (index, (x, mut y)) in order.into_iter().take(MOST_TO_SPREAD) {
        while let Some(covered) = placed.iter().rev().find(|it| are_near(**it, (x, y), ROOM)) {
            y = covered.1 + ROOM.1;
        }
        points[index] = Some(*placed.push_mut((x, y)));
    }
    labels.make_room(&mut points);
    points
}

fn are_near(a: Point, b: Point, reach: Point) -> bool {
    (a.0 - b.0).abs() < reach.0 && (a.1 - b.1).abs() < reach.1
}

fn point((x, y): Spot) -> Point {
    let snapped = |it: f32| (it.clamp(-FARTHEST, FARTHEST) / GRID as f32).round() as i32 * GRID;
    (snapped((x + TO_MIDDLE.0) * STRETCH.0), snapped((y + TO_MIDDLE.1) * STRETCH.1))
}

/// A place for a note: the top left corner of the boxes, or left of that if it is taken.
pub(super) fn beside(points: &[Point]) -> Point {
    const REACH: Point = (220, 130);
    let corner = points.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
    let is_taken = |corner| points.iter().any(|it| are_near(*it, corner, REACH));
    match corner {
        Some(corner) if !is_taken(corner) => corner,
        _ => corner.map_or((-REACH.0, 0), |(left, top)| (left - REACH.0, top)),
    }
}
