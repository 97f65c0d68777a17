//! Leads an arrow from corner to corner round the boxes, where no single curve clears them.

use std::collections::HashMap;

use egui::{Pos2, Rect, Vec2, vec2};

use super::nesting::End;
use crate::geometry::{Curve, crosses, direction, segments};

/// How far the first arrow to round a corner keeps from it, and each later one from the last.
const MARGIN: f32 = 14.0;
const LANE: f32 = 11.0;
const CLEARANCE: f32 = 5.0;
const TURN_COST: f32 = 40.0;
const ROUNDING: f32 = 18.0;
/// Labels go by the share of a path's steps, so these are of one length.
const STEP: f32 = 7.0;
const MOST_STEPS: usize = 200;
const DIAGONALS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

/// A node, and one of the [`DIAGONALS`].
type Corner = (usize, usize);

#[derive(Default)]
pub(super) struct Detours {
    /// How many arrows go round each corner.
    traffic: HashMap<Corner, usize>,
}

impl Detours {
    pub fn find(&mut self, ends: [End; 2], obstacles: &[(Rect, usize)]) -> Option<Vec<Pos2>> {
        let walls: Vec<_> = obstacles.iter().map(|(rect, _)| rect.expand(CLEARANCE)).collect();
        let is_free = |point: Pos2| {
            !walls.iter().chain(ends.iter().map(|it| &it.outline.rect)).any(|it| it.contains(point))
        };
        let corners =
            obstacles.iter().flat_map(|&(rect, node)| (0..4).map(move |it| (rect, (node, it))));
        let (mut points, corners): (Vec<_>, Vec<_>) = corners
            .map(|(rect, corner)| (self.beside(rect, corner), corner))
            .filter(|(point, _)| is_free(*point))
            .unzip();
        points.extend(ends.map(|it| it.aim));
        let way = shortest(&points, &walls)?;
        for corner in way.iter().filter_map(|&point| corners.get(point)) {
            *self.traffic.entry(*corner).or_default() += 1;
        }
        let mut way: Vec<_> = way.into_iter().map(|point| points[point]).collect();
        let last = way.len() - 1;
        (way[0], way[last]) =
            (ends[0].border_towards(way[1]), ends[1].border_towards(way[last - 1]));
        Some(evenly(&rounded(&way)))
    }

    fn beside(&self, rect: Rect, corner: Corner) -> Pos2 {
        let lanes = self.traffic.get(&corner).copied().unwrap_or(0) as f32;
        rect.center()
            + DIAGONALS[corner.1] * (rect.size() / 2.0 + Vec2::splat(MARGIN + lanes * LANE))
    }
}

/// The way from the last point but one to the last, by A* over the points that see each other.
fn shortest(points: &[Pos2], walls: &[Rect]) -> Option<Vec<usize>> {
    let (start, goal) = (points.len() - 2, points.len() - 1);
    let (mut costs, mut before) = (vec![f32::INFINITY; points.len()], vec![None; points.len()]);
    let mut open: Vec<_> = (0..points.len()).collect();
    costs[start] = 0.0;
    loop {
        let estimate =
            |place: &usize| costs[open[*place]] + points[open[*place]].distance(points[goal]);
        let best = (0..open.len()).min_by(|a, b| estimate(a).total_cmp(&estimate(b)))?;
        let here = Some(open.swap_remove(best)).filter(|it| costs[*it].is_finite())?;
        if here == goal {
            let mut way: Vec<_> = std::iter::successors(Some(goal), |it| before[*it]).collect();
            way.reverse();
            return Some(way);
        }
        for &next in &open {
            let line = [points[here], points[next]];
            let (cost, span) =
                (costs[here] + line[0].distance(line[1]) + TURN_COST, Rect::from_points(&line));
            if cost < costs[next]
                && !walls.iter().any(|it| it.intersects(span) && crosses(&line, *it))
            {
                (costs[next], before[next]) = (cost, Some(here));
            }
        }
    }
}

fn rounded(way: &[Pos2]) -> Vec<Pos2> {
    let turns = way.array_windows().flat_map(|&[from, corner, to]| {
        let back = |other: Pos2| {
            corner + direction(corner, other) * ROUNDING.min(corner.distance(other) / 2.0)
        };
        Curve([back(from), corner, corner, back(to)]).path(0.0, 1.0, 6)
    });
    way.first().copied().into_iter().chain(turns).chain(way.last().copied()).collect()
}

/// The same path in steps of one length.
fn evenly(path: &[Pos2]) -> Vec<Pos2> {
    let length: f32 = segments(path).map(|[from, to]| from.distance(to)).sum();
    let steps = ((length / STEP) as usize).clamp(1, MOST_STEPS);
    let (mut even, mut passed) = (Vec::with_capacity(steps + 1), 0.0);
    for [from, to] in segments(path) {
        let due = |done: usize| length * done as f32 / steps as f32 - passed;
        while even.len() < steps && due(even.len()) <= from.distance(to) {
            even.push(from + direction(from, to) * due(even.len()));
        }
        passed += from.distance(to);
    }
    even.extend(path.last());
    even
}
