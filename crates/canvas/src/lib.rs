//! The graph canvas.
#![allow(unused)]
mod exchange;
mod graph;
use egui::Pos2;
pub use exchange::*;
pub use graph::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    CenterX,
    Right,
    Top,
    CenterY,
    Bottom,
    SpreadX,
    SpreadY,
}
pub struct Diagram(Vec<Node>);
impl Diagram {
    pub fn new(ctx: &egui::Context, nodes: Vec<Node>, edges: Vec<Edge>) -> Self {
        Self(nodes)
    }
    pub fn positions(&self) -> Vec<(NodeId, Pos2)> {
        self.0.iter().map(|node| (node.id, node.position.unwrap_or_default())).collect()
    }
    pub fn auto_layout(&self) -> Vec<(NodeId, Pos2)> {
        self.positions()
    }
    pub fn aligned(&self, selection: &Selection, align: Align) -> Vec<(NodeId, Pos2)> {
        Vec::new()
    }
    pub fn free_spot_near(&self, near: Pos2) -> Pos2 {
        near
    }
}
#[derive(Clone, Debug, Default)]
pub struct Viewport {
    center: Pos2,
}
impl Viewport {
    pub fn frame_all(&mut self) {}
    pub fn reveal(&mut self, node: NodeId) {}
    pub fn reveal_edge(&mut self, edge: EdgeId) {}
    pub fn cancel_gesture(&mut self) {}
    pub fn is_busy(&self) -> bool {
        false
    }
    pub fn center(&self) -> Pos2 {
        self.center
    }
    pub fn pointer(&self) -> Option<Pos2> {
        None
    }
    pub fn start_connecting(&mut self, from: NodeId) {}
    pub fn start_renaming(&mut self, node: NodeId) {}
}
pub struct Canvas<'a> {
    pub diagram: &'a Diagram,
    pub selection: &'a Selection,
    pub lights: &'a Lights,
    pub palette: &'a Palette,
}
pub struct Shown {
    pub intents: Vec<Intent>,
    pub response: egui::Response,
}
impl Canvas<'_> {
    pub fn show(self, ui: &mut egui::Ui, viewport: &mut Viewport) -> Shown {
        Shown {
            intents: Vec::new(),
            response: ui
                .allocate_rect(ui.available_rect_before_wrap(), egui::Sense::click_and_drag()),
        }
    }
}
