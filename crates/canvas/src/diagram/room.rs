//! Makes room around a frame, and closes the gap that one leaves as it folds.

use std::collections::HashMap;

use egui::{Rect, Vec2};

use super::Link;
use crate::geometry::GRID;
use crate::spatial::SpatialIndex;

/// What comes closer to a frame than this is in its way.
const CLEARANCE: f32 = 16.0;
/// The gap that is made, on top of the room for labels.
const GAP: f32 = 50.0;
/// A folding frame draws its neighbours in, if one is as near as this beyond their gap.
const NEAR: f32 = 80.0;

/// A placed node of one level. A frame grows from its folded box to the right and down.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub folded: Rect,
    pub drawn: Rect,
    /// Whether others give way to it.
    pub takes_room: bool,
}

/// The room that the labels between two nodes take.
pub(super) struct Gaps(HashMap<[usize; 2], Vec2>);

impl Gaps {
    pub fn new(links: &[Link]) -> Self {
        let mut labels = HashMap::<_, Vec2>::new();
        for (link, to) in links.iter().filter_map(|link| Some((link, link.to?))) {
            let largest = labels.entry([link.from.min(to), link.from.max(to)]).or_default();
            *largest = largest.max(link.wording.size);
        }
        Self(labels)
    }

    fn between(&self, a: usize, b: usize) -> Vec2 {
        self.0.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default() + Vec2::splat(GAP)
    }
}

/// Along one axis, a node has to move `distance` further than the node `after`.
#[derive(Clone, Copy)]
struct Push {
    after: usize,
    distance: f32,
}

/// How far each node moves right and down, so that no frame covers another node. None overtakes
/// another, so rows stay rows and columns stay columns.
pub(super) fn shifts(nodes: &[Option<Footprint>], gaps: &Gaps) -> Vec<Vec2> {
    let placed = Vec::from_iter(nodes.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))));
    let index = SpatialIndex::numbering(placed.iter().map(|(_, it)| it.drawn));
    let mut pushes = [(); 2].map(|()| vec![Vec::new(); nodes.len()]);
    for &frame in placed.iter().filter(|(_, it)| it.takes_room) {
        let near = index.touching(frame.1.drawn.expand(CLEARANCE)).map(|(_, at)| placed[at]);
        for other in near.filter(|other| !other.1.takes_room || other.0 > frame.0) {
            let (axis, node, push) = parting(frame, other, gaps.between(frame.0, other.0));
            pushes[axis][node].push(push);
        }
    }
    let mut shifts = vec![Vec2::ZERO; nodes.len()];
    for (axis, pushes) in pushes.iter().enumerate() {
        let place = |(_, node): &(usize, Footprint)| node.folded.center()[axis];
        let (mut order, mut shift) = (placed.clone(), 0.0_f32);
        order.sort_by(|a, b| place(a).total_cmp(&place(b)));
        for line in order.chunk_by(|a, b| place(a) == place(b)) {
            let needed = |node: usize, shifts: &[Vec2]| {
                let each = pushes[node].iter().map(|it| shifts[it.after][axis] + it.distance);
                each.fold(0.0, f32::max)
            };
            shift = line.iter().map(|(node, _)| needed(*node, &shifts)).fold(shift, f32::max);
            for &(node, _) in line {
                // Only nodes on the very same spot need more than their line does.
                shift = shift.max(needed(node, &shifts));
                shifts[node][axis] = shift;
            }
        }
    }
    shifts
}

/// The axis along which two nodes part, the one that moves, and how far. They part the way that
/// their folded boxes lie apart, and else the shorter way.
fn parting(a: (usize, Footprint), b: (usize, Footprint), gap: Vec2) -> (usize, usize, Push) {
    let [across, down] = [0, 1].map(|axis| {
        let key = |(index, node): (usize, Footprint)| (node.folded.center()[axis], index);
        let (first, second) = if key(a) < key(b) { (a, b) } else { (b, a) };
        let distance = first.1.drawn.max[axis] + gap[axis] - second.1.drawn.min[axis];
        let overlaps = first.1.folded.max[axis] > second.1.folded.min[axis];
        let push = Push { after: first.0, distance: (distance / GRID).ceil() * GRID };
        ((overlaps, distance), (axis, second.0, push))
    });
    if across.0 <= down.0 { across.1 } else { down.1 }
}

/// How far each node moves left and up as one of them shrinks to `folded`.
pub(super) fn pulls(rects: &[Rect], frame: usize, folded: Rect, gaps: &Gaps) -> Vec<Vec2> {
    let (open, mut now) = (rects[frame], rects.to_vec());
    now[frame] = folded;
    for axis in 0..2 {
        let (movers, stayers): (Vec<usize>, Vec<_>) =
            (0..rects.len()).partition(|&node| rects[node].min[axis] >= open.max[axis]);
        let is_near = |&node: &usize| {
            rects[node].intersects(open.expand2(gaps.between(frame, node) + Vec2::splat(NEAR)))
        };
        if !movers.iter().any(is_near) {
            continue;
        }
        let staying = SpatialIndex::numbering(stayers.iter().map(|&node| now[node]));
        let mut pull = open.max[axis] - folded.max[axis];
        for &node in &movers {
            let mut swept = now[node].expand(CLEARANCE);
            swept.min[axis] -= pull + GAP;
            for (rect, other) in staying.touching(swept) {
                let gap = gaps.between(node, stayers[other])[axis];
                pull = pull.min(now[node].min[axis] - rect.max[axis] - gap);
            }
        }
        let step = [Vec2::LEFT, Vec2::UP][axis] * (pull.max(0.0) / GRID).floor() * GRID;
        movers.into_iter().for_each(|node| now[node] = now[node].translate(step));
    }
    now.iter().zip(rects).map(|(now, was)| now.min - was.min).collect()
}
