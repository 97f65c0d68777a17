//! Unity's positions as ours.

use gatewright_model::machine::Point;

use crate::controller::Spot;

/// Unity's boxes are lower than ours, and its arrows have no labels that need room.
const STRETCH: Spot = (1.2, 1.5);
/// From the corner of a box in Unity to its middle.
const TO_MIDDLE: Spot = (100.0, 20.0);
/// Our largest usual box, with some air.
const ROOM: Point = (170, 70);
const GRID: f32 = 10.0;
const FARTHEST: f32 = 100_000.0;
/// Beyond this many boxes in a level, those that overlap stay so.
const MOST_TO_SPREAD: usize = 500;

/// The middles of one level's boxes. One that would cover another moves down. If most stand on one
/// spot, as when a script made them, all are left to the automatic layout.
pub(super) fn arrange(spots: &[Option<Spot>]) -> Vec<Option<Point>> {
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
        let is_covered =
            |it: &&Point, y: i32| (it.0 - x).abs() < ROOM.0 && (it.1 - y).abs() < ROOM.1;
        while let Some(covered) = placed.iter().rev().find(|it| is_covered(it, y)) {
            y = covered.1 + ROOM.1;
        }
        points[index] = Some(*placed.push_mut((x, y)));
    }
    points
}

fn point((x, y): Spot) -> Point {
    let snapped = |it: f32| ((it.clamp(-FARTHEST, FARTHEST) / GRID).round() * GRID) as i32;
    (snapped((x + TO_MIDDLE.0) * STRETCH.0), snapped((y + TO_MIDDLE.1) * STRETCH.1))
}

/// A place for a note, to the left of the boxes and level with the highest.
pub(super) fn beside(points: impl Iterator<Item = Point>) -> Point {
    let (left, top) = points.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
    (left - 220, top)
}
