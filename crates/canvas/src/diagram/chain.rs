//! The automatic layout of cards: strictly left to right, with the longest chain along the top.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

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
/// About as many as a small window shows.
const FEW_ROWS: usize = 3;

/// Centres on the grid for the `members`.
pub(super) fn centers(
    nodes: &[Node],
    sizes: &[Vec2],
    links: &[Link],
    flow: &Flow,
    members: &[usize],
) -> Vec<(usize, Pos2)> {
    let order = forward_order(nodes, flow, members);
    let mut column_of = column_numbers(nodes, flow, &order);
    let onward = chain_lengths(flow, &order, &column_of);
    let mut row_of = row_numbers(flow, &in_columns(members, &column_of), &column_of, &onward);
    fold_loose_cards(nodes, flow, members, &mut column_of, &mut row_of);
    let columns = in_columns(members, &column_of);
    let (ports, label_gaps) =
        (port_heights(sizes, members, &row_of), label_gaps(links, &column_of));
    let (mut centers, mut left) = (Vec::new(), 0.0);
    for (number, column) in columns.iter().enumerate() {
        let corner = |node: usize| pos2(left, ports[row_of[node]] - BAR_HEIGHT / 2.0);
        centers.extend(column.iter().map(|&it| (it, snapped(corner(it) + sizes[it] / 2.0))));
        let mut next = columns.get(number + 1).into_iter().flatten();
        let branches = column.len() > 1
            || next.any(|&it| row_of[it] != row_of[column[0]] || flow.previous[it].len() > 1);
        let gap = if branches { BRANCHING_GAP } else { LEAST_GAP };
        let width = column.iter().map(|&node| sizes[node].x).fold(0.0, f32::max);
        left = on_grid(left + width + gap.max(label_gaps[column_of[column[0]]]));
    }
    centers
}

fn in_columns(members: &[usize], column_of: &[usize]) -> Vec<Vec<usize>> {
    let mut sorted = members.to_vec();
    sorted.sort_by_key(|&node| column_of[node]);
    sorted.chunk_by(|&a, &b| column_of[a] == column_of[b]).map(<[_]>::to_vec).collect()
}

/// Cards that only follow Start and lead nowhere would make the first column tower over the rest.
/// The lowest of them take the free places under the other columns instead.
fn fold_loose_cards(
    nodes: &[Node],
    flow: &Flow,
    members: &[usize],
    column_of: &mut [usize],
    row_of: &mut [usize],
) {
    let is_loose = |&node: &usize| {
        nodes[node].shape == Shape::Card && column_of[node] == 1 && flow.next[node].is_empty()
    };
    let low = members.iter().copied().filter(|&node| row_of[node] >= FEW_ROWS);
    let low = Vec::from_iter(low.filter(is_loose));
    let kept = members.iter().filter(|node| !(row_of[**node] >= FEW_ROWS && is_loose(node)));
    let taken: HashSet<_> = kept.map(|&node| (column_of[node], row_of[node])).collect();
    let columns = BTreeSet::from_iter(taken.iter().map(|it| it.0).filter(|it| *it > 0).chain([1]));
    let places = (1..).flat_map(|row| columns.iter().map(move |&column| (column, row)));
    for (node, place) in low.into_iter().zip(places.filter(|place| !taken.contains(place))) {
        (column_of[node], row_of[node]) = place;
    }
}

/// By node: the row of the topmost node that leads to it, or the next free one below.
fn row_numbers(
    flow: &Flow,
    columns: &[Vec<usize>],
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
    let mut heights = vec![0.0_f32; members.len() + 1];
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
