//! How the user looks at a diagram, and what they are doing to it.

mod camera;
mod clicks;
mod dragging;
mod gestures;
mod hit;
mod mode;
pub(crate) mod rename;
mod steering;

pub(crate) use camera::{Camera, Detail};
pub(crate) use dragging::boxed;
use egui::{Pos2, Rect};
pub(crate) use gestures::Gestures;
pub(crate) use hit::{
    FOLD_RADIUS, GRIP_RADIUS, Target, drop_target, fold_center, handle_center, head_center,
    target_at,
};
pub(crate) use mode::{Mode, Moving, Wire, Wiring};

use crate::{Diagram, EdgeId, NodeId};

#[derive(Clone, Copy, Debug)]
enum Request {
    FrameAll,
    Node(NodeId),
    Whole(NodeId),
    Edge(EdgeId),
}

/// The camera and the gesture under way. Keep one for each level of a graph.
/// What is asked of it happens the next time it is shown.
#[derive(Clone, Debug, Default)]
pub struct Viewport {
    pub(crate) camera: Camera,
    pub(crate) mode: Mode,
    /// Until the user takes over, the camera keeps everything in view.
    pub(crate) is_steered: bool,
    request: Option<Request>,
    /// In screen space, also beyond the canvas.
    pub(crate) pointer: Option<Pos2>,
    pub(crate) is_hovered: bool,
    last_click: Option<clicks::Click>,
}

impl Viewport {
    pub fn frame_all(&mut self) {
        self.request = Some(Request::FrameAll);
    }

    /// Scrolls to a node if it is out of view.
    pub fn reveal(&mut self, node: NodeId) {
        self.request = Some(Request::Node(node));
    }

    /// Brings all of a node into view that has changed its size, zooming out if need be.
    pub fn fit(&mut self, node: NodeId) {
        self.request = Some(if self.is_steered { Request::Whole(node) } else { Request::FrameAll });
    }

    /// Scrolls to an arrow's label if it is out of view.
    pub fn reveal_edge(&mut self, edge: EdgeId) {
        self.request = Some(Request::Edge(edge));
    }

    /// Abandons the gesture, so that nothing results when the button is released.
    pub fn cancel_gesture(&mut self) {
        self.mode = Mode::Idle;
    }

    /// Whether a gesture or a renaming is under way, so that keys belong to the canvas.
    pub fn is_busy(&self) -> bool {
        !matches!(self.mode, Mode::Idle)
    }

    /// The middle of the view, in graph space.
    pub fn center(&self) -> Pos2 {
        self.camera.center
    }

    /// The pointer in graph space, while it is over the canvas.
    pub fn pointer(&self) -> Option<Pos2> {
        self.pointer.filter(|_| self.is_hovered).map(|pointer| self.camera.to_graph(pointer))
    }

    /// Screen points for each unit of graph space.
    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    /// Where a point of the graph was last drawn.
    pub fn to_screen(&self, graph: Pos2) -> Pos2 {
        self.camera.to_screen(graph)
    }

    /// Puts a point of the graph in the middle of the view, at a zoom.
    pub fn look_at(&mut self, graph: Pos2, zoom: f32) {
        self.camera.zoom_about(self.camera.screen.center(), zoom / self.camera.zoom);
        self.camera.look_at(graph);
        (self.is_steered, self.request) = (true, None);
    }

    /// Makes a new arrow follow the pointer until the next click.
    pub fn start_connecting(&mut self, from: NodeId) {
        self.mode = Mode::Wiring(Wiring { wire: Wire::New(from), is_held: false, has_left: true });
    }

    pub fn start_renaming(&mut self, node: NodeId) {
        self.mode = Mode::Renaming { node, draft: None };
        self.request.get_or_insert(Request::Node(node));
    }

    /// Follows changes to the screen area and to the diagram, and does what was asked.
    pub(crate) fn keep_up(&mut self, screen: Rect, diagram: &Diagram) {
        let is_resized = self.camera.screen.size() != screen.size();
        let showed_all = self.camera.visible().contains_rect(diagram.bounds);
        self.camera.screen = screen;
        if !self.mode.suits(diagram) {
            self.cancel_gesture();
        }
        let request = self.request.take_if(|_| screen.is_positive());
        let is_asked = matches!(request, Some(Request::FrameAll));
        self.is_steered &= !is_asked;
        let has_outgrown = !self.camera.visible().contains_rect(diagram.bounds);
        let is_cut_off = is_resized && showed_all && has_outgrown;
        if is_cut_off || (!self.is_steered && (is_asked || is_resized || has_outgrown)) {
            self.camera.frame(diagram.bounds);
        }
        let wanted = match request {
            Some(Request::Node(node)) => diagram.node_index(node).map(|it| diagram.title_rect(it)),
            Some(Request::Whole(node)) => {
                diagram.node_rect(node).inspect(|&rect| self.camera.zoom_out_for(rect))
            }
            Some(Request::Edge(edge)) => diagram.label_rect(edge),
            Some(Request::FrameAll) | None => None,
        };
        self.is_steered |= wanted.is_some_and(|area| self.camera.reveal(area));
    }
}
