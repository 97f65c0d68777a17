//! The positions for the caller to store. Each is in the space of its node's level, as
//! [`Node::position`](crate::Node::position) is. Regions have none.

use std::collections::HashSet;

use egui::{Pos2, Rect, Vec2, vec2};

use super::levels::{FRAME_PADDING, Graph, Levels};
use super::measure::{LINE_HEIGHT, PADDING, PARENT_SIZE, STATE_SIZE, TITLE_HEIGHT};
use super::placing::{self, CLEARANCE};
use crate::geometry::{GRID, snapped, union, within_world};
use crate::{Diagram, Node, NodeId, Shape};

impl Diagram {
    pub(super) fn graph(&self) -> Graph<'_> {
        Graph { nodes: &self.nodes, links: &self.links, nesting: &self.nesting }
    }

    fn positions_of(&self, levels: &Levels) -> Vec<(NodeId, Pos2)> {
        let places = self.nodes.iter().zip(&levels.places);
        places.filter_map(|(node, place)| Some((node.id, (*place)?))).collect()
    }

    /// Whether it is small enough to be fitted to a screen, and no box has a position.
    pub fn is_fitted(&self) -> bool {
        let is_free = |node: &Node| {
            node.position.is_none() || matches!(node.shape, Shape::Note | Shape::Region)
        };
        self.nodes.len() <= Self::MOST_TO_FIT && self.nodes.iter().all(is_free)
    }

    /// Positions that keep every node where it is, also those that were placed automatically.
    pub fn positions(&self) -> Vec<(NodeId, Pos2)> {
        self.positions_of(&self.levels)
    }

    /// [`Self::positions`] for adding a node to a frame, or outside all. That level then stands as
    /// it is drawn, so that the new node stays where it is put.
    pub fn positions_for_adding(&self, frame: Option<NodeId>) -> Vec<(NodeId, Pos2)> {
        let mut levels = self.levels.clone();
        levels.settle(frame.and_then(|frame| self.node_index(frame)));
        self.positions_of(&levels)
    }

    /// [`Self::positions`] once nodes have these centres in graph space.
    pub fn positions_after(&self, moves: &[(NodeId, Pos2)]) -> Vec<(NodeId, Pos2)> {
        let offset =
            |&(node, to): &(NodeId, Pos2)| Some((node, to - self.node_rect(node)?.center()));
        self.positions_of(&self.shifted(moves.iter().filter_map(offset)))
    }

    /// What a moved frame holds goes with it, and so does not move by itself as well.
    pub(super) fn shifted(&self, moves: impl Iterator<Item = (NodeId, Vec2)>) -> Levels {
        let known = moves.filter_map(|(node, offset)| Some((self.node_index(node)?, offset)));
        let mut moves = Vec::from_iter(known.filter(|&(node, _)| !self.nesting.is_region(node)));
        let moved: HashSet<_> = moves.iter().map(|&(node, _)| node).collect();
        moves.retain(|&(node, _)| {
            !self.nesting.outwards(node).skip(1).any(|it| moved.contains(&it))
        });
        let mut levels = self.levels.clone();
        levels.shift(self.graph(), &moves);
        levels
    }

    /// New positions for the neighbours of a frame that is about to fold, which close the gap.
    pub fn positions_after_folding(&self, frame: NodeId) -> Vec<(NodeId, Pos2)> {
        let places = self.node_index(frame).map(|it| self.levels.closed_up(self.graph(), it));
        places.into_iter().flatten().map(|(node, at)| (self.nodes[node].id, at)).collect()
    }

    /// Fresh positions for all but the notes, and clear of those.
    pub fn auto_layout(&self) -> Vec<(NodeId, Pos2)> {
        let mut places = self.positions_of(&self.levels.laid_out(self.graph()));
        let is_note =
            |node| self.node_index(node).is_some_and(|it| self.nodes[it].shape == Shape::Note);
        places.retain(|&(node, _)| !is_note(node));
        places
    }

    /// The position of a new frame around some nodes, at which they stay about where they are.
    pub fn position_around(&self, nodes: &[NodeId]) -> Option<Pos2> {
        let held = union(nodes.iter().filter_map(|&node| self.node_rect(node)))?;
        let corner =
            snapped(held.min - Vec2::splat(FRAME_PADDING + GRID / 2.0)) - Vec2::Y * TITLE_HEIGHT;
        let folded = vec2(PARENT_SIZE.x, TITLE_HEIGHT + LINE_HEIGHT + PADDING);
        Some(self.position_in(self.parent(*nodes.first()?), corner + folded / 2.0))
    }

    /// The innermost frame at a point of the graph.
    pub fn frame_at(&self, graph: Pos2) -> Option<NodeId> {
        self.frame_index_at(graph).map(|frame| self.nodes[frame].id)
    }

    pub(crate) fn frame_index_at(&self, graph: Pos2) -> Option<usize> {
        let nodes = self.boxes.touching(Rect::from_pos(graph)).map(|(_, node)| node);
        nodes.filter(|&node| self.nesting.is_frame(node)).max()
    }

    /// The position, in a frame or outside all, of a point of the graph.
    pub fn position_in(&self, frame: Option<NodeId>, graph: Pos2) -> Pos2 {
        let frame =
            frame.and_then(|it| self.node_index(it)).filter(|&it| self.nesting.is_frame(it));
        graph
            - frame.map_or(Vec2::ZERO, |it| {
                self.levels.origin(&self.nesting, it, self.outlines[it].rect)
            })
    }

    /// The nearest point of the grid where a new state of a frame, or one outside all, covers no
    /// box and no label. The frame may have to grow for it, to the right or down.
    pub fn free_spot_near(&self, frame: Option<NodeId>, wanted: Pos2) -> Pos2 {
        let frame = frame.and_then(|frame| self.node_index(frame));
        let is_member = |node: usize| self.nesting.parent(node) == frame;
        let (mut bounds, mut corner) = (self.bounds, Rect::EVERYTHING.min);
        if let Some(frame) = frame {
            bounds = self.outlines[frame].rect;
            // A new state may stand as near to the border as those that are there.
            corner = self.nesting.head(frame, bounds).left_bottom()
                - Vec2::splat(CLEARANCE - FRAME_PADDING);
        }
        let is_free = |rect: Rect| {
            let mut arrows = self.arrows_in(rect).filter(|it| it.label.intersects(rect));
            rect.min.max(corner) == rect.min
                && !self.boxes.touching(rect).any(|(_, node)| is_member(node))
                && !arrows.any(|arrow| is_member(self.links[arrow.link].from))
        };
        let least = corner + STATE_SIZE / 2.0 + Vec2::splat(CLEARANCE);
        placing::free_spot(
            within_world(wanted).unwrap_or_default().max(least),
            STATE_SIZE,
            bounds,
            is_free,
        )
    }
}
