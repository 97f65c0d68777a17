//! The gestures. They hold ids and graph positions, since the diagram and the camera can change
//! under them.

use egui::{Modifiers, Pos2, Vec2};

use super::Target;
use crate::{Diagram, EdgeId, NodeId};

#[derive(Clone, Debug, Default)]
pub(crate) enum Mode {
    #[default]
    Idle,
    /// The button is down, and it is not yet known whether this is a click or a drag.
    Pressed(Press),
    /// The point of the graph that sticks to the pointer.
    Panning {
        grabbed: Pos2,
    },
    Moving(Moving),
    /// A region is dragged to another place among those of its level.
    Reordering {
        region: NodeId,
    },
    Boxing {
        corner: Pos2,
        adds: bool,
    },
    Wiring(Wiring),
    /// There is no draft until the field has been shown.
    Renaming {
        node: NodeId,
        draft: Option<String>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub target: Target,
    pub screen: Pos2,
    pub graph: Pos2,
    pub modifiers: Modifiers,
}

impl Press {
    pub fn adds(self) -> bool {
        self.modifiers.shift || self.modifiers.command || self.modifiers.ctrl
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Moving {
    pub nodes: Vec<NodeId>,
    /// The node under the pointer, which is the one that snaps.
    pub lead: NodeId,
    pub grabbed: Pos2,
    pub offset: Vec2,
    /// For x and y, the centre of another node that the lead is in line with.
    pub guides: [Option<Pos2>; 2],
}

/// An arrow whose tip follows the pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wiring {
    pub wire: Wire,
    /// Whether it ends when the button is released, rather than at the next click.
    pub is_held: bool,
    /// Whether the pointer has been away from the source, so that coming back means a loop.
    pub has_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wire {
    New(NodeId),
    Existing(EdgeId),
}

impl Wire {
    pub fn source(self, diagram: &Diagram) -> Option<usize> {
        match self {
            Self::New(node) => {
                diagram.node_index(node).filter(|&node| diagram.nodes[node].shape.sends_arrows())
            }
            Self::Existing(edge) => {
                let link = &diagram.links[diagram.link_index(edge)?];
                (!link.edge.is_implied).then_some(link.from)
            }
        }
    }
}

impl Mode {
    /// Whether what the gesture works on is there.
    pub fn suits(&self, diagram: &Diagram) -> bool {
        let has = |node| diagram.node_index(node).is_some();
        match self {
            Self::Idle | Self::Panning { .. } | Self::Boxing { .. } => true,
            Self::Pressed(Press { target, .. }) => {
                target.node().is_none_or(has)
                    && target.edge().is_none_or(|edge| diagram.link_index(edge).is_some())
            }
            Self::Moving(moving) => has(moving.lead),
            Self::Reordering { region } => has(*region),
            Self::Wiring(wiring) => wiring.wire.source(diagram).is_some(),
            Self::Renaming { node, .. } => diagram
                .node_index(*node)
                .is_some_and(|node| diagram.nodes[node].shape.is_renameable()),
        }
    }

    /// Whether it lasts only as long as the button is down.
    pub fn is_held(&self) -> bool {
        match self {
            Self::Idle | Self::Renaming { .. } => false,
            Self::Wiring(wiring) => wiring.is_held,
            _ => true,
        }
    }
}
