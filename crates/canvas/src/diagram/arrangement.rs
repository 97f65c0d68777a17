//! A small level as rows or columns of boxes, with just the gaps that its labels need.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, Vec2, vec2};

use super::Link;
use super::layout::pooled;
use super::nesting::CORNER_ROOM;
use crate::geometry::{Segment, snapped};

/// How many ways a frame offers to arrange what it holds, from tall to wide.
pub(super) const FORMS: usize = 4;
/// Snapping takes up to a step of the grid from it, and what is left must not count as crowded.
const LEAST_GAP: f32 = 28.0;
/// What shows of an arrow beside its label, across and down.
const ARROW_ROOM: Vec2 = vec2(36.0, 26.0);
/// Labels grow by about this much to stay readable from afar.
const LABEL_GROWTH: f32 = 1.2;
/// Even a bare arrow has a dot to click, and may get a badge.
const LEAST_LABEL: Vec2 = vec2(16.0, 14.0);
/// For the stack behind the label of a bundle, and its larger head.
const BUNDLE_ROOM: f32 = 10.0;
const LOOP_HEIGHT: f32 = 22.0;
const SLACK_STEP: f32 = 14.0;
const SWEEPS: usize = 2;

/// Which box stands where. It holds no measures, so it outlasts changes to names and labels.
#[derive(Clone, Debug)]
pub(super) struct Arrangement {
    /// The boxes of each row or column, in order. None is empty.
    pub lines: Vec<Vec<usize>>,
    /// The axis along which each line runs: 0 for rows, 1 for columns.
    pub axis: usize,
    /// By box, the form that it takes.
    pub forms: Vec<usize>,
    /// How many steps wider than needed all gaps are.
    pub slack: u8,
}

/// A box of the level.
pub(super) struct Block {
    /// By form. They differ only for a frame whose contents are still to be arranged.
    pub sizes: [Vec2; FORMS],
    pub is_frame: bool,
    /// What its self loops take above or below it.
    pub loop_room: f32,
}

/// All arrows between two boxes.
pub(super) struct Tie {
    pub ends: [usize; 2],
    /// For an end inside a frame, where it lies from the frame's corner, by form.
    pub ports: [Option<[Vec2; FORMS]>; 2],
    /// The labels, one above the other.
    pub labels: Vec2,
    pub is_one_way: bool,
}

/// What is to be arranged.
pub(super) struct Blocks {
    pub blocks: Vec<Block>,
    pub ties: Vec<Tie>,
}

impl Blocks {
    /// Each link comes with the boxes that are or hold its ends, and with the ports in those.
    pub fn new<'a>(
        mut blocks: Vec<Block>,
        links: impl Iterator<Item = (&'a Link, [usize; 2], [Option<[Vec2; FORMS]>; 2])>,
    ) -> Self {
        let mut ties = BTreeMap::new();
        for (link, ends @ [from, to], ports) in links {
            let stack = if link.edge.is_bundle { BUNDLE_ROOM } else { 0.0 };
            let label = link.wording.size.max(LEAST_LABEL) + Vec2::splat(stack);
            if from == to {
                blocks[from].loop_room = blocks[from].loop_room.max(LOOP_HEIGHT + label.y);
                continue;
            }
            let first = Tie { ends, ports, labels: Vec2::ZERO, is_one_way: true };
            let tie = ties.entry([from.min(to), from.max(to)]).or_insert(first);
            let between = if tie.labels.y > 0.0 { 6.0 } else { 0.0 };
            tie.labels = vec2(tie.labels.x.max(label.x), tie.labels.y + between + label.y);
            tie.is_one_way &= tie.ends == ends;
        }
        Self { blocks, ties: ties.into_values().collect() }
    }

    /// Where each box is. The centres are on the grid.
    pub fn rects(&self, arrangement: &Arrangement) -> Vec<Rect> {
        let mut placing = Placing::new(self, arrangement);
        for _ in 0..SWEEPS {
            (0..arrangement.lines.len()).for_each(|line| placing.straighten(line));
        }
        let on_grid = |rect: &Rect| Rect::from_center_size(snapped(rect.center()), rect.size());
        placing.rects.iter().map(on_grid).collect()
    }

    /// The points inside its two boxes between which a tie runs.
    pub fn aims(&self, tie: &Tie, rects: &[Rect], forms: &[usize]) -> Segment {
        let area = |end: usize| {
            let (block, rect) = (tie.ends[end], rects[tie.ends[end]]);
            match &tie.ports[end] {
                Some(port) => Rect::from_pos(rect.min + port[forms[block]]),
                None if self.blocks[block].is_frame => rect.shrink(CORNER_ROOM),
                None => Rect::from_pos(rect.center()),
            }
        };
        let (from, to) = (area(0), area(1));
        let between = from.intersect(to).center();
        [from.clamp(between), to.clamp(between)]
    }
}

struct Placing<'a> {
    level: &'a Blocks,
    arrangement: &'a Arrangement,
    line_of: Vec<usize>,
    rects: Vec<Rect>,
    /// By box, its middle along its line while that is packed tight.
    packed: Vec<f32>,
    /// By line, how much shorter it is than the longest.
    spare: Vec<f32>,
}

impl<'a> Placing<'a> {
    /// Packs each line tight, and centres it.
    fn new(level: &'a Blocks, arrangement: &'a Arrangement) -> Self {
        let Arrangement { lines, axis, forms, .. } = arrangement;
        let (count, along, across) = (forms.len(), *axis, 1 - axis);
        let mut line_of = vec![0; count];
        for (number, line) in lines.iter().enumerate() {
            line.iter().for_each(|&block| line_of[block] = number);
        }
        let (after_box, after_line) = gaps(level, arrangement, &line_of);
        let size = |block: usize| level.blocks[block].sizes[forms[block]];
        let room = |block: usize| size(block) + Vec2::Y * 2.0 * level.blocks[block].loop_room;
        let (mut rects, mut packed) = (vec![Rect::ZERO; count], vec![0.0; count]);
        let (mut lengths, mut edge) = (Vec::with_capacity(lines.len()), 0.0);
        for (line, gap) in lines.iter().zip(after_line) {
            let thickness = line.iter().map(|&block| room(block)[across]).fold(0.0, f32::max);
            let (mut center, mut length, mut gap_before) = (Pos2::ZERO, 0.0, 0.0);
            center[across] = edge + thickness / 2.0;
            for &block in line {
                packed[block] = length + gap_before + room(block)[along] / 2.0;
                rects[block] = Rect::from_center_size(center, size(block));
                (length, gap_before) = (length + gap_before + room(block)[along], after_box[block]);
            }
            lengths.push(length);
            edge += thickness + gap;
        }
        let longest = lengths.iter().copied().fold(0.0, f32::max);
        let spare = Vec::from_iter(lengths.into_iter().map(|length| longest - length));
        let mut placing = Self { level, arrangement, line_of, rects, packed, spare };
        for block in 0..count {
            placing.slide(block, placing.spare[placing.line_of[block]] / 2.0);
        }
        placing
    }

    fn slide(&mut self, block: usize, shift: f32) {
        let mut center = self.rects[block].center();
        center[self.arrangement.axis] = self.packed[block] + shift;
        self.rects[block].set_center(center);
    }

    /// Slides the boxes of a line towards those that they are tied to, as far as there is room.
    fn straighten(&mut self, line: usize) {
        let Arrangement { lines, axis, forms, .. } = self.arrangement;
        if self.spare[line] == 0.0 {
            return;
        }
        let wish = |&block: &usize| {
            let (mut pull, mut count) = (0.0, 0.0_f32);
            for tie in &self.level.ties {
                let [from, to] = tie.ends;
                if (from == block || to == block) && self.line_of[from] != self.line_of[to] {
                    let [start, end] = self.level.aims(tie, &self.rects, forms);
                    pull += if from == block { end - start } else { start - end }[*axis];
                    count += 1.0;
                }
            }
            let shift = self.rects[block].center()[*axis] - self.packed[block];
            // A box without such ties gives way to the others.
            (shift + pull / count.max(1.0), count.max(0.01))
        };
        let shifts = pooled(lines[line].iter().map(wish));
        for (&block, shift) in lines[line].iter().zip(shifts) {
            self.slide(block, shift.clamp(0.0, self.spare[line]));
        }
    }
}

/// The gap after each box in its line, and that after each line.
fn gaps(level: &Blocks, arrangement: &Arrangement, line_of: &[usize]) -> (Vec<f32>, Vec<f32>) {
    let Arrangement { lines, axis, slack, .. } = arrangement;
    let slack = f32::from(*slack) * SLACK_STEP;
    let mut after_box = vec![LEAST_GAP + slack; line_of.len()];
    let mut after_line = vec![LEAST_GAP + slack; lines.len()];
    for &Tie { ends: [a, b], labels, .. } in &level.ties {
        let needed = labels * LABEL_GROWTH + ARROW_ROOM + Vec2::splat(slack);
        if line_of[a].abs_diff(line_of[b]) == 1 {
            let gap = &mut after_line[line_of[a].min(line_of[b])];
            *gap = gap.max(needed[1 - axis]);
        } else if let Some(pair) =
            lines[line_of[a]].windows(2).find(|pair| *pair == [a, b] || *pair == [b, a])
        {
            after_box[pair[0]] = after_box[pair[0]].max(needed[*axis]);
        }
    }
    (after_box, after_line)
}
