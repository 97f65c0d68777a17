//! The automatic layout of cards: strictly left to right, with the longest chain along the top.

use std::cmp::Reverse;

use egui::{Pos2, Vec2, pos2};

use super::Link;
use super::cards::{BAR_HEIGHT, CAPTION_ROOM, FOOTER_ROOM};
use super::columns::Flow;
use crate::geometry::{GRID, snapped};
use crate::{Node, Shape};

/// Between two lone cards, whose wire is straight.
const LEAST_GAP: f32 = 30.0;
/// Where wires fan out or in.
const BRANCHING_GAP: f32 = 40.0;
/// Holds a footer, a wire and a caption.
const ROW_GAP: f32 = FOOTER_ROOM + GRID + CAPTION_ROOM;
/// What shows of a wire on both sides of its label.
const WIRE_ROOM: f32 = 34.0;

/// Centres on the grid for the `members`.
pub(super) fn centers(
    nodes: &[Node],
    sizes: &[Vec2],
    links: &[Link],
    flow: &Flow,
    members: &[usize],
) -> Vec<(usize, Pos2)> {
    let order = forward_order(nodes, flow, members);
    let column_of = column_numbers(nodes, flow, &order);
    let onward = chain_lengths(flow, &order, &column_of);
    let mut by_column = members.to_vec();
    by_column.sort_by_key(|&node| column_of[node]);
    let columns: Vec<_> = by_column.chunk_by(|&a, &b| column_of[a] == column_of[b]).collect();
    let row_of = row_numbers(flow, &columns, &column_of, &onward);
    let (ports, label_gaps) =
        (port_heights(sizes, members, &row_of), label_gaps(links, &column_of));
    let (mut centers, mut left) = (Vec::new(), 0.0);
    for (number, &column) in columns.iter().enumerate() {
        let corner = |node: usize| pos2(left, ports[row_of[node]] - BAR_HEIGHT / 2.0);
        centers.extend(column.iter().map(|&it| (it, snapped(corner(it) + sizes[it] / 2.0))));
        let mut next = columns.get(number + 1).into_iter().copied().flatten();
        let branches = column.len() > 1
            || next.any(|&it| row_of[it] != row_of[column[0]] || flow.previous[it].len() > 1);
        let gap = if branches { BRANCHING_GAP } else { LEAST_GAP };
        let width = column.iter().map(|&node| sizes[node].x).fold(0.0, f32::max);
        left = on_grid(left + width + gap.max(label_gaps[column_of[column[0]]]));
    }
    centers
}

/// By node: the row of the topmost node that leads to it, or the next free one below.
fn row_numbers(
    flow: &Flow,
    columns: &[&[usize]],
    column_of: &[usize],
    onward: &[usize],
) -> Vec<usize> {
    let mut row_of = vec![0; column_of.len()];
    for column in columns {
        let wish = |&node: &usize| {
            let before = flow.previous[node].iter().filter(|&&it| column_of[it] < column_of[node]);
            (before.map(|&it| row_of[it]).min().unwrap_or(0), Reverse(onward[node]), node)
        };
        let mut wishes: Vec<_> = column.iter().map(wish).collect();
        wishes.sort_unstable();
        let mut free = 0;
        for (wish, _, node) in wishes {
            row_of[node] = wish.max(free);
            free = row_of[node] + 1;
        }
    }
    row_of
}

/// By row. Rows run through all columns, so that a long wire can pass between two of them.
fn port_heights(sizes: &[Vec2], members: &[usize], row_of: &[usize]) -> Vec<f32> {
    let mut heights = vec![0.0_f32; members.len()];
    members.iter().for_each(|&it| heights[row_of[it]] = heights[row_of[it]].max(sizes[it].y));
    let step =
        |port: &mut f32, height| Some(std::mem::replace(port, on_grid(*port + height + ROW_GAP)));
    heights.into_iter().scan(0.0, step).collect()
}

fn on_grid(least: f32) -> f32 {
    (least / GRID).ceil() * GRID
}

/// An order in which only the wires that close a cycle point backwards.
fn forward_order(nodes: &[Node], flow: &Flow, members: &[usize]) -> Vec<usize> {
    let mut roots = members.to_vec();
    roots.sort_by_key(|&it| (nodes[it].shape != Shape::Start, !flow.previous[it].is_empty()));
    let (mut is_seen, mut finished) = (vec![false; nodes.len()], Vec::new());
    // A stack of its own, since a chain can be longer than the call stack is deep.
    let mut stack: Vec<_> = roots.into_iter().rev().map(|node| (node, false)).collect();
    while let Some((node, is_finished)) = stack.pop() {
        if is_finished {
            finished.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            stack.push((node, true));
            stack.extend(flow.next[node].iter().rev().map(|&next| (next, false)));
        }
    }
    finished.reverse();
    finished
}

/// By node: Start in column 0, End after all others, and the rest past all that lead to them.
fn column_numbers(nodes: &[Node], flow: &Flow, order: &[usize]) -> Vec<usize> {
    let mut column_of = vec![0; nodes.len()];
    for &node in order {
        let last_before = flow.previous[node].iter().map(|&it| column_of[it]).max().unwrap_or(0);
        column_of[node] = match nodes[node].shape {
            Shape::Start | Shape::End => 0,
            _ => last_before + 1,
        };
    }
    let ends = order.iter().filter(|&&node| nodes[node].shape == Shape::End);
    ends.for_each(|&node| column_of[node] = nodes.len() + 1);
    column_of
}

/// By node, how many wires the longest chain from it has.
fn chain_lengths(flow: &Flow, order: &[usize], column_of: &[usize]) -> Vec<usize> {
    let mut lengths = vec![0; column_of.len()];
    for &node in order.iter().rev() {
        let after = flow.next[node].iter().filter(|&&next| column_of[next] > column_of[node]);
        lengths[node] = after.map(|&next| lengths[next] + 1).max().unwrap_or(0);
    }
    lengths
}

/// By column number, the gap that the labels after it need.
fn label_gaps(links: &[Link], column_of: &[usize]) -> Vec<f32> {
    let mut gaps = vec![0.0_f32; column_of.len() + 2];
    for link in links.iter().filter(|link| !link.wording.is_bare()) {
        if link.to.is_some_and(|to| column_of[to] > column_of[link.from]) {
            let gap = &mut gaps[column_of[link.from]];
            *gap = gap.max(link.wording.size.x + WIRE_ROOM);
        }
    }
    gaps
}
