//! The automatic layout of a large level: columns from left to right, each node level with its neighbours.
//!
//! The layered-layout crates take seconds for 200 states and spread cyclic graphs very wide.

use egui::{Pos2, Vec2, pos2};

use super::columns::{Columns, Flow};
use super::{Link, chain};
use crate::Node;
use crate::geometry::{GRID, snapped};

const ROW_GAP: f32 = 64.0;
const LOOP_ROOM: f32 = 24.0;
/// Added to the height of a node with an arrow to another in its column.
const UPRIGHT_ROOM: f32 = 28.0;
/// What shows of an arrow on both sides of its label.
const ARROW_ROOM: f32 = 48.0;
const LABEL_GAP: f32 = 16.0;
const TALLEST_LABELS: f32 = 320.0;
/// Added to a gap for each label in it beyond the first few, up to a limit.
const CROWD_ROOM: f32 = 16.0;
const FEW_LABELS: usize = 4;
const WIDEST_CROWD: f32 = 128.0;
const SWEEPS: usize = 4;

struct Layout<'a> {
    sizes: &'a [Vec2],
    flow: Flow,
    /// Heights with the room that is kept free above and below.
    heights: Vec<f32>,
    column_of: Vec<usize>,
    y: Vec<f32>,
}

/// Centres on the grid for the `members`.
pub(super) fn layered(
    nodes: &[Node],
    sizes: &[Vec2],
    links: &[Link],
    members: &[usize],
) -> Vec<(usize, Pos2)> {
    let mut layout = Layout::new(sizes, links, members);
    if members.iter().any(|&node| nodes[node].shape.is_card()) {
        return chain::centers(nodes, sizes, links, &layout.flow, members);
    }
    let Columns { mut columns, has_cycles } = Columns::new(nodes, &layout.flow, members);
    for (number, column) in columns.iter().enumerate() {
        column.iter().for_each(|&node| layout.column_of[node] = number);
        layout.stack(column.iter().map(|&node| (node, 0.0)).collect());
    }
    layout.make_room_for_upright_arrows(members);
    layout.make_room_for_labels(links);
    for _ in 0..SWEEPS {
        columns.iter_mut().rev().for_each(|column| layout.level(column));
        columns.iter_mut().for_each(|column| layout.level(column));
    }
    // A graph without cycles is read from left to right, so it is folded only when huge.
    let longest = ((members.len() as f32).sqrt() * 1.5).max(if has_cycles { 10.0 } else { 48.0 });
    let per_band = columns.len().div_ceil(columns.len().div_ceil(longest as usize).max(1));
    layout.spread(&columns, &layout.gaps(links, columns.len()), per_band.max(1))
}

/// How far each of some boxes that are packed tight slides, given how far it wishes to and how much
/// that counts. Boxes that would overlap form a run, which moves as one.
pub(super) fn pooled(wishes: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
    let mut runs: Vec<(f32, f32, usize)> = Vec::new();
    for (mut shift, mut weight) in wishes {
        let mut count = 1;
        while let Some((before, its_weight, more)) = runs.pop_if(|(before, ..)| *before > shift) {
            shift = (shift * weight + before * its_weight) / (weight + its_weight);
            (weight, count) = (weight + its_weight, count + more);
        }
        runs.push((shift, weight, count));
    }
    runs.into_iter().flat_map(|(shift, _, count)| std::iter::repeat_n(shift, count)).collect()
}

impl<'a> Layout<'a> {
    fn new(sizes: &'a [Vec2], links: &[Link], members: &[usize]) -> Self {
        let count = sizes.len();
        let mut is_member = vec![false; count];
        members.iter().for_each(|&node| is_member[node] = true);
        let mut flow = Flow { next: vec![Vec::new(); count], previous: vec![Vec::new(); count] };
        let mut heights: Vec<_> = sizes.iter().map(|size| size.y + ROW_GAP).collect();
        for link in links.iter().filter(|link| is_member[link.from]) {
            match link.to {
                Some(to) if to == link.from => heights[to] += LOOP_ROOM + link.wording.size.y,
                Some(to) if is_member[to] => {
                    flow.next[link.from].push(to);
                    flow.previous[to].push(link.from);
                }
                _ => {}
            }
        }
        Self { sizes, flow, heights, column_of: vec![usize::MAX; count], y: vec![0.0; count] }
    }

    fn make_room_for_upright_arrows(&mut self, members: &[usize]) {
        for &node in members {
            if self.flow.neighbours(node).any(|other| self.column_of[other] == self.column_of[node])
            {
                self.heights[node] += UPRIGHT_ROOM;
            }
        }
    }

    /// Makes each node as high as the labels on one side of it.
    fn make_room_for_labels(&mut self, links: &[Link]) {
        let mut stacks = vec![[0.0_f32; 2]; self.sizes.len()];
        for link in links {
            let Some(to) = link.to else { continue };
            let (from_column, to_column) = (self.column_of[link.from], self.column_of[to]);
            if from_column != to_column && from_column.max(to_column) != usize::MAX {
                let (side, height) = (usize::from(from_column < to_column), link.wording.size.y);
                stacks[link.from][side] += height + LABEL_GAP;
                stacks[to][1 - side] += height + LABEL_GAP;
            }
        }
        for (height, [left, right]) in self.heights.iter_mut().zip(stacks) {
            *height = height.max(left.max(right).min(TALLEST_LABELS));
        }
    }

    /// Sorts a column by where its nodes' neighbours are, and moves each node towards them.
    fn level(&mut self, column: &mut [usize]) {
        let wish = |&node: &usize| {
            let (sum, count) = self
                .flow
                .neighbours(node)
                .filter(|&other| self.column_of[other] != self.column_of[node])
                .fold((0.0, 0.0), |(sum, count), other| (sum + self.y[other], count + 1.0));
            (node, if count > 0.0 { sum / count } else { self.y[node] })
        };
        let mut wishes: Vec<_> = column.iter().map(wish).collect();
        wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
        column.iter_mut().zip(&wishes).for_each(|(slot, &(node, _))| *slot = node);
        self.stack(wishes);
    }

    /// Puts nodes as near to the heights they wish for as they fit, in the given order.
    fn stack(&mut self, wishes: Vec<(usize, f32)>) {
        let mut filled = 0.0;
        for &(node, _) in &wishes {
            self.y[node] = filled + self.heights[node] / 2.0;
            filled += self.heights[node];
        }
        let shifts = pooled(wishes.iter().map(|&(node, wish)| (wish - self.y[node], 1.0)));
        wishes.iter().zip(shifts).for_each(|(&(node, _), shift)| self.y[node] += shift);
    }

    /// The gap after each column, wide enough for the labels in it.
    fn gaps(&self, links: &[Link], columns: usize) -> Vec<f32> {
        let mut gaps = vec![(ARROW_ROOM, 0_usize); columns];
        for link in links.iter().filter(|link| !link.wording.is_bare()) {
            let (from, to) = (self.column_of[link.from], link.to.map(|to| self.column_of[to]));
            if let Some(to) = to.filter(|&to| from.abs_diff(to) == 1) {
                let (gap, labels) = &mut gaps[from.min(to)];
                (*gap, *labels) = (gap.max(link.wording.size.x + ARROW_ROOM), *labels + 1);
            }
        }
        let crowd = |labels: usize| labels.saturating_sub(FEW_LABELS) as f32 * CROWD_ROOM;
        gaps.into_iter().map(|(gap, labels)| gap + crowd(labels).min(WIDEST_CROWD)).collect()
    }

    /// Sets the columns side by side, in bands that snake back and forth to keep arrows short.
    fn spread(&self, columns: &[Vec<usize>], gaps: &[f32], per_band: usize) -> Vec<(usize, Pos2)> {
        let (mut centers, mut band_top, mut edge, mut way) = (Vec::new(), 0.0, 0.0, 1.0);
        for (band, gaps) in columns.chunks(per_band).zip(gaps.chunks(per_band)) {
            let reach = |side: f32| {
                let nodes = band.iter().flatten();
                nodes.map(|&it| side * self.y[it] + self.heights[it] / 2.0).fold(f32::MIN, f32::max)
            };
            let (middle, mut gap_before) = (band_top + reach(-1.0), 0.0);
            for (column, &gap) in band.iter().zip(gaps) {
                let width = column.iter().map(|&node| self.sizes[node].x).fold(0.0, f32::max);
                let x = way * ((way * edge + gap_before + width / 2.0) / GRID).ceil() * GRID;
                centers
                    .extend(column.iter().map(|&it| (it, snapped(pos2(x, middle + self.y[it])))));
                (edge, gap_before) = (x + way * width / 2.0, gap);
            }
            (band_top, way) = (middle + reach(1.0) + ROW_GAP, -way);
        }
        centers
    }
}
