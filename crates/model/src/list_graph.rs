use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{List, Project, Row};

/// Which named lists use which, with the cycles, depths and sizes that follow from it.
///
/// Lists go by their index in [`Project::lists`]. Uses that lie on a cycle count towards neither
/// depth nor size, since they are errors and are never written out.
#[derive(Clone, Debug)]
pub struct ListGraph {
    lists: Vec<Measures>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Measures {
    /// Lists that can reach one another share this number.
    cycle: usize,
    depth: usize,
    own_rows: usize,
    used_rows: usize,
}

impl ListGraph {
    pub fn new(project: &Project) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        let mut lists = vec![Measures::default(); project.lists.len()];
        let nodes: Vec<_> = lists.iter().map(|_| graph.add_node(())).collect();
        for (index, list) in project.lists.values().enumerate() {
            let rows = list.all_rows().inspect(|_| lists[index].own_rows += 1);
            for used in
                rows.filter_map(Row::used_list).filter_map(|it| project.lists.get_index_of(it))
            {
                graph.add_edge(nodes[index], nodes[used], ());
            }
        }
        // Components come in post-order, so a used list is measured before its users.
        for (cycle, members) in kosaraju_scc(&graph).iter().enumerate() {
            members.iter().for_each(|node| lists[node.index()].cycle = cycle);
            members.iter().for_each(|node| measure(&mut lists, &graph, *node));
        }
        Self { lists }
    }

    /// Whether the graph stays as it is when one list takes the other's place.
    pub fn sees_alike(one: &List, other: &List) -> bool {
        one.all_rows().map(Row::used_list).eq(other.all_rows().map(Row::used_list))
    }

    /// Whether `user` using `used` lies on a cycle.
    pub fn is_cycle(&self, user: usize, used: usize) -> bool {
        self.lists[user].cycle == self.lists[used].cycle
    }

    /// The length of the longest chain of uses that starts at the list.
    pub fn depth(&self, list: usize) -> usize {
        self.lists[list].depth
    }

    /// The rows that the list brings in from others, counting each use.
    pub fn used_rows(&self, list: usize) -> usize {
        self.lists[list].used_rows
    }
}

fn measure(lists: &mut [Measures], graph: &DiGraph<(), ()>, node: NodeIndex) {
    for used in graph.neighbors(node) {
        let (used, user) = (lists[used.index()], &mut lists[node.index()]);
        if used.cycle != user.cycle {
            user.depth = user.depth.max(used.depth + 1);
            user.used_rows =
                user.used_rows.saturating_add(used.own_rows).saturating_add(used.used_rows);
        }
    }
}
