//! What the graphs of parents and of waits have in common.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

/// A number for each of `count` nodes, which those share that can reach one another. So an edge
/// lies on a cycle if both its ends have the same number. Any other leads to a lower number.
pub(crate) fn cycles(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.map(|(from, to)| (nodes[from], nodes[to])));
    let mut numbers = vec![0; count];
    for (number, members) in kosaraju_scc(&graph).iter().enumerate() {
        members.iter().for_each(|node| numbers[node.index()] = number);
    }
    numbers
}
