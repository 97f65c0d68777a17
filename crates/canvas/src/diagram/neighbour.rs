//! Stepping from node to node with the keyboard.

use egui::Vec2;

use crate::{Diagram, NodeId};

/// How many times further a step to the side counts than a step ahead.
const SIDEWAYS_COST: f32 = 2.0;

impl Diagram {
    /// The nearest node in a direction, favouring those straight ahead.
    /// Without `from`, or with an unknown one, the first node.
    pub fn neighbour(&self, from: Option<NodeId>, direction: Vec2) -> Option<NodeId> {
        let Some(origin) = from.and_then(|from| Some(self.title_rect(self.node_index(from)?)))
        else {
            return self.nodes.first().map(|node| node.id);
        };
        let way = direction.normalized();
        let candidates = self.nodes.iter().enumerate().filter_map(|(index, node)| {
            let rect = self.title_rect(index);
            let offset = rect.center() - origin.center();
            let (ahead, aside) = (offset.dot(way), offset.dot(way.rot90()).abs());
            // A taller card in the same row has a lower centre, but is not below.
            let reach = rect.size().max(origin.size()).dot(way.abs()) / 2.0;
            let is_beside = ahead < reach.min(aside);
            (ahead > 0.0 && !is_beside).then_some((ahead + SIDEWAYS_COST * aside, node.id))
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }
}
