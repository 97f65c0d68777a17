//! Puts each label on its arrow where it covers the least.

use egui::{Pos2, Rect, Vec2, vec2};

use super::routes::cheapest;
use super::{Arrow, Link};
use crate::geometry::{Segment, along, crosses};
use crate::spatial::SpatialIndex;

const SHARES: [f32; 9] = [0.5, 0.41, 0.59, 0.32, 0.68, 0.23, 0.77, 0.14, 0.86];
/// How far a label moves aside, in halves of its size, and what that costs. Beyond 1 it has left
/// its arrow, and is tied to it by a thread.
const SIDESTEPS: [(f32, f32); 7] =
    [(0.0, 0.0), (0.8, 10.0), (1.4, 70.0), (2.6, 100.0), (4.0, 130.0), (6.0, 160.0), (9.0, 190.0)];
const CLEARANCE: Vec2 = vec2(7.0, 2.0);
const OVERLAP_COST: f32 = 1000.0;
const STRIKE_COST: f32 = 400.0;
const HEAD_COST: f32 = 150.0;
const LINE_COST: f32 = 24.0;
/// For each label so near that neither can grow.
const CRAMPED_COST: f32 = 8.0;
/// In a graph with more arrows than this, a label settles for one of its first few places.
const MOST_FOR_SEARCH: usize = 1000;
const GROWTHS: [f32; 5] = [1.45, 1.3, 1.22, 1.15, 1.08];

#[derive(Clone, Copy, PartialEq)]
enum Taken {
    Label(usize),
    /// The head of an arrow, or a thread.
    Head,
}

pub(super) fn place(
    paths: Vec<(usize, Vec<Pos2>)>,
    links: &[Link],
    boxes: &SpatialIndex<usize>,
    lines: &SpatialIndex<(usize, Segment)>,
) -> Vec<Arrow> {
    let is_thorough = links.len() <= MOST_FOR_SEARCH;
    let mut taken = SpatialIndex::default();
    for (_, path) in paths.iter().filter(|_| is_thorough) {
        let (tip, way) = along(path, 1.0);
        taken.insert(Rect::from_pos(tip - way * 5.0).expand(4.0), Taken::Head);
    }
    let mut arrows = Vec::with_capacity(paths.len());
    for (link, path) in paths {
        let wording = &links[link].wording;
        let tries = if wording.is_bare() || !is_thorough { SHARES.len() } else { usize::MAX };
        let cost = |&(anchor, label): &(Pos2, Rect)| {
            cost(label, link, boxes, &taken, lines) + thread_cost(anchor, label, boxes, &taken)
        };
        let is_loop = links[link].to == Some(links[link].from);
        let crown = is_loop.then(|| (-1.0, crown(&path, wording.size)));
        let spots = crown.into_iter().chain(spots(&path, wording.size).take(tries));
        let (anchor, label) = cheapest(spots, cost)
            .unwrap_or((path[0], Rect::from_center_size(path[0], wording.size)));
        taken.insert(label, Taken::Label(link));
        thread(anchor, label).into_iter().for_each(|it| taken.insert(it, Taken::Head));
        arrows.push(Arrow { link, path, label, anchor, label_room: 1.0 });
    }
    if is_thorough {
        arrows.iter_mut().for_each(|arrow| arrow.label_room = room(arrow, boxes, &taken));
    }
    arrows
}

/// The place just beyond the top of a loop, which leaves the whole loop in sight.
fn crown(path: &[Pos2], size: Vec2) -> (Pos2, Rect) {
    let top = along(path, 0.5).0;
    let outwards = (top.y - path[0].y).signum() * (size.y / 2.0 - 1.0);
    (top, Rect::from_center_size(top + Vec2::Y * outwards, size))
}

/// The places for a label with their anchors, the most wanted first.
fn spots(path: &[Pos2], size: Vec2) -> impl Iterator<Item = (f32, (Pos2, Rect))> {
    let beside = move |(sidestep, price): (f32, f32)| {
        let sides: &[f32] = if sidestep == 0.0 { &[1.0] } else { &[1.0, -1.0] };
        SHARES.into_iter().enumerate().flat_map(move |(rank, share)| {
            let (anchor, way) = along(path, share);
            let half = if way.x.abs() > way.y.abs() { Vec2::Y } else { Vec2::X } * size / 2.0;
            sides.iter().map(move |side| {
                let label = Rect::from_center_size(anchor + half * sidestep * *side, size);
                (price + rank as f32, (anchor, label))
            })
        })
    };
    SIDESTEPS.into_iter().flat_map(beside)
}

fn cost(
    label: Rect,
    link: usize,
    boxes: &SpatialIndex<usize>,
    taken: &SpatialIndex<Taken>,
    lines: &SpatialIndex<(usize, Segment)>,
) -> f32 {
    let area = label.expand2(CLEARANCE);
    let covering = |other: Rect| OVERLAP_COST + other.intersect(area).area();
    let on_boxes: f32 = boxes.touching(area).take(3).map(|(rect, _)| 2.0 * covering(rect)).sum();
    let on_arrows = taken.touching(area).take(6).map(|(rect, taken)| match taken {
        Taken::Label(_) => covering(rect),
        Taken::Head => HEAD_COST,
    });
    let elbows = area.scale_from_center2(vec2(GROWTHS[1], 1.0));
    let beside = taken.touching(elbows).filter(|(_, taken)| *taken != Taken::Head).take(2);
    let crossing =
        lines.touching(area).filter(|(_, (other, line))| *other != link && crosses(line, area));
    let mut crossing: Vec<_> = crossing.take(32).map(|(_, (other, _))| other).collect();
    crossing.sort_unstable();
    crossing.dedup();
    on_boxes
        + on_arrows.sum::<f32>()
        + crossing.len() as f32 * LINE_COST
        + beside.count() as f32 * CRAMPED_COST
}

/// What ties a label to its arrow, if it has left that.
fn thread(anchor: Pos2, label: Rect) -> Option<Rect> {
    (!label.contains(anchor)).then(|| Rect::from_two_pos(anchor, label.clamp(anchor)))
}

/// A thread must not strike through a box or another label.
fn thread_cost(
    anchor: Pos2,
    label: Rect,
    boxes: &SpatialIndex<usize>,
    taken: &SpatialIndex<Taken>,
) -> f32 {
    let is_blocked = |thread: Rect| {
        !boxes.is_clear(thread) || taken.touching(thread).any(|(_, it)| it != Taken::Head)
    };
    if thread(anchor, label).is_some_and(is_blocked) { STRIKE_COST } else { 0.0 }
}

/// How much wider a label can get if its neighbours do the same.
fn room(arrow: &Arrow, boxes: &SpatialIndex<usize>, taken: &SpatialIndex<Taken>) -> f32 {
    let fits = |&growth: &f32| {
        let grown = |rect: Rect| rect.scale_from_center2(vec2(growth, 1.0));
        let label = grown(arrow.label);
        let is_in_the_way = |(rect, taken): (Rect, Taken)| match taken {
            Taken::Label(link) => link != arrow.link && grown(rect).intersects(label),
            Taken::Head => rect.intersects(label),
        };
        boxes.is_clear(label) && !taken.touching(label.expand(48.0)).any(is_in_the_way)
    };
    GROWTHS.into_iter().find(fits).unwrap_or(1.0)
}
