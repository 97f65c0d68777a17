//! Many arrows from one box to another, drawn as one with a count.

use std::collections::HashMap;

use gatewright_canvas::{Edge, EdgeId, Lights, Mark};

use super::Piece;

/// Fewer arrows than this read well enough side by side.
const LEAST: usize = 3;

/// The canvas knows a bundle by the id of its first arrow.
#[derive(Clone, Default)]
pub struct Bundles {
    members: HashMap<EdgeId, Vec<EdgeId>>,
    bundle_of: HashMap<EdgeId, EdgeId>,
}

impl Bundles {
    /// Replaces the edges of each bundle with one.
    pub(super) fn gather(edges: &mut Vec<Edge>) -> Self {
        let mut twins = HashMap::<_, Vec<usize>>::new();
        for (index, edge) in edges.iter().enumerate() {
            if let Some(to) = edge.to.filter(|_| edge.id != Piece::InitialArrow.edge()) {
                twins.entry((edge.from, to)).or_default().push(index);
            }
        }
        let mut bundles = Self::default();
        for indices in twins.into_values().filter(|indices| indices.len() >= LEAST) {
            let members = Vec::from_iter(indices.iter().map(|&index| &edges[index]));
            let bundle = joined(&members);
            bundles.bundle_of.extend(members.iter().map(|edge| (edge.id, bundle.id)));
            bundles.members.insert(bundle.id, members.iter().map(|edge| edge.id).collect());
            edges[indices[0]] = bundle;
        }
        edges.retain(|edge| bundles.drawn_as(edge.id) == edge.id);
        bundles
    }

    /// The arrow on the canvas that stands for this one.
    pub fn drawn_as(&self, edge: EdgeId) -> EdgeId {
        self.bundle_of.get(&edge).copied().unwrap_or(edge)
    }

    /// What an arrow on the canvas stands for.
    pub fn members(&self, edge: EdgeId) -> Vec<EdgeId> {
        self.members.get(&edge).cloned().unwrap_or_else(|| vec![edge])
    }

    /// A bundle passes, glows or has a breakpoint if any of its arrows does.
    pub fn light(&self, lights: &mut Lights) {
        for (edge, passes) in std::mem::take(&mut lights.verdicts) {
            *lights.verdicts.entry(self.drawn_as(edge)).or_default() |= passes;
        }
        for (edge, glow) in std::mem::take(&mut lights.glows) {
            let brightest = lights.glows.entry(self.drawn_as(edge)).or_default();
            *brightest = brightest.max(glow);
        }
        lights.breakpoints =
            lights.breakpoints.iter().map(|&it| self.drawn_as(EdgeId(it)).0).collect();
    }
}

fn joined(members: &[&Edge]) -> Edge {
    let line = |edge: &&Edge| {
        let label = if edge.label.is_empty() { "Always" } else { &edge.label };
        format!("• {label}{}", if edge.is_off { " (off)" } else { "" })
    };
    let marks = members.iter().filter_map(|edge| edge.mark.as_ref());
    Edge {
        label: format!("{} transitions", members.len()),
        note: Vec::from_iter(members.iter().map(line)).join("\n"),
        is_bundle: true,
        is_off: members.iter().all(|edge| edge.is_off),
        mark: marks.min_by_key(|mark| !matches!(mark, Mark::Error(_))).cloned(),
        ..Edge::new(members[0].id, members[0].from, members[0].to)
    }
}
