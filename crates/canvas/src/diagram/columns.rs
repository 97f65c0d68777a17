//! Which column of the automatic layout each node stands in.

use std::collections::VecDeque;

use crate::{Node, Shape};

/// Who leads to whom among the nodes being laid out, without self transitions.
pub(super) struct Flow {
    pub next: Vec<Vec<usize>>,
    pub previous: Vec<Vec<usize>>,
}

impl Flow {
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        self.next[node].iter().chain(&self.previous[node]).copied()
    }
}

pub(super) struct Columns {
    /// From left to right.
    pub columns: Vec<Vec<usize>>,
    pub has_cycles: bool,
}

impl Columns {
    pub fn new(nodes: &[Node], flow: &Flow, members: &[usize]) -> Self {
        let ordered = by_longest_path(flow, members);
        let has_cycles = ordered.is_none();
        let mut ranked = ordered.unwrap_or_else(|| by_shortest_path(nodes, flow, members));
        ranked.sort_by_key(|&(_, rank)| rank);
        // A column that would tower over the rest is split.
        let tallest = ((members.len() as f32).sqrt() * 1.5).max(5.0) as usize;
        let ranks = ranked.chunk_by(|a, b| a.1 == b.1).flat_map(|rank| rank.chunks(tallest));
        let columns = ranks.map(|column| column.iter().map(|&(node, _)| node).collect()).collect();
        Self { columns, has_cycles }
    }
}

/// Makes every arrow point to the right, which only a graph without cycles allows.
fn by_longest_path(flow: &Flow, members: &[usize]) -> Option<Vec<(usize, usize)>> {
    let mut waits_for: Vec<_> = flow.previous.iter().map(Vec::len).collect();
    let mut queue: VecDeque<_> =
        members.iter().filter(|&&node| waits_for[node] == 0).map(|&node| (node, 0)).collect();
    let mut ranked = Vec::new();
    while let Some((node, rank)) = queue.pop_front() {
        ranked.push((node, rank));
        for &next in &flow.next[node] {
            waits_for[next] -= 1;
            if waits_for[next] == 0 {
                queue.push_back((next, rank + 1));
            }
        }
    }
    (ranked.len() == members.len()).then_some(ranked)
}

/// Ranks by the steps from the start. Breaking a machine's many cycles instead would string
/// its states out in one long row.
fn by_shortest_path(nodes: &[Node], flow: &Flow, members: &[usize]) -> Vec<(usize, usize)> {
    let mut starts = members.to_vec();
    starts.sort_by_key(|&node| {
        let is_led_to = !flow.previous[node].is_empty();
        (nodes[node].shape != Shape::Entry, !nodes[node].is_initial, is_led_to)
    });
    let (mut ranks, mut ranked) = (vec![None::<usize>; nodes.len()], Vec::new());
    for start in starts {
        // A late start, such as Any State, stands just before most of what it leads to.
        let mut targets = Vec::from_iter(flow.next[start].iter().filter_map(|&next| ranks[next]));
        targets.sort_unstable();
        let median = targets.get(targets.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let mut queue = VecDeque::from([(start, median.saturating_sub(1))]);
        while let Some((node, rank)) = queue.pop_front() {
            if ranks[node].is_none() {
                ranks[node] = Some(rank);
                ranked.push((node, rank));
                queue.extend(flow.next[node].iter().map(|&next| (next, rank + 1)));
            }
        }
    }
    ranked
}
