//! Lining up and spreading out the selected nodes.

use egui::{Pos2, Rect};

use crate::geometry::union;
use crate::{Diagram, NodeId, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    CenterX,
    Right,
    Top,
    CenterY,
    Bottom,
    /// Equal gaps from left to right.
    SpreadX,
    /// Equal gaps from top to bottom.
    SpreadY,
}

impl Diagram {
    /// New centres for the selected nodes, or none if there are fewer than two.
    pub fn aligned(&self, selection: &Selection, align: Align) -> Vec<(NodeId, Pos2)> {
        let known = |&node: &NodeId| Some((node, self.node_rect(node)?));
        let boxes: Vec<_> = selection.nodes.iter().filter_map(known).collect();
        let Some(all) = union(boxes.iter().map(|(_, rect)| *rect)).filter(|_| boxes.len() > 1)
        else {
            return Vec::new();
        };
        match align {
            Align::Left => lined_up(boxes, all, 0, -0.5),
            Align::CenterX => lined_up(boxes, all, 0, 0.0),
            Align::Right => lined_up(boxes, all, 0, 0.5),
            Align::Top => lined_up(boxes, all, 1, -0.5),
            Align::CenterY => lined_up(boxes, all, 1, 0.0),
            Align::Bottom => lined_up(boxes, all, 1, 0.5),
            Align::SpreadX => spread(boxes, all, 0),
            Align::SpreadY => spread(boxes, all, 1),
        }
    }
}

/// `side` is the line to share, in sizes from the centre.
fn lined_up(boxes: Vec<(NodeId, Rect)>, all: Rect, axis: usize, side: f32) -> Vec<(NodeId, Pos2)> {
    let place = |(node, rect): (NodeId, Rect)| {
        let mut center = rect.center();
        center[axis] = all.center()[axis] + side * (all.size() - rect.size())[axis];
        (node, center)
    };
    boxes.into_iter().map(place).collect()
}

fn spread(mut boxes: Vec<(NodeId, Rect)>, all: Rect, axis: usize) -> Vec<(NodeId, Pos2)> {
    boxes.sort_by(|(_, a), (_, b)| a.center()[axis].total_cmp(&b.center()[axis]));
    let filled: f32 = boxes.iter().map(|(_, rect)| rect.size()[axis]).sum();
    let gap = ((all.size()[axis] - filled) / (boxes.len() - 1) as f32).max(0.0);
    let mut next = all.min[axis];
    let place = |(node, rect): (NodeId, Rect)| {
        let mut center = rect.center();
        center[axis] = next + rect.size()[axis] / 2.0;
        next += rect.size()[axis] + gap;
        (node, center)
    };
    boxes.into_iter().map(place).collect()
}
