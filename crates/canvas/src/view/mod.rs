//! How the user looks at a diagram, and what they are doing to it.

mod camera;
mod clicks;
mod dragging;
mod framing;
mod gestures;
mod hit;
mod mode;
pub(crate) mod rename;
mod steering;

pub(crate) use camera::{Camera, Detail};
pub(crate) use dragging::boxed;
use egui::Pos2;
use framing::{Framing, Request};
pub(crate) use framing::{least_zoom, start};
pub(crate) use gestures::Gestures;
pub(crate) use hit::{
    FOLD_RADIUS, GRIP_RADIUS, Target, drop_target, fold_center, handle_center, head_center,
    target_at,
};
pub(crate) use mode::{Mode, Moving, Wire, Wiring};

use crate::NodeId;

/// The camera and the gesture under way. Keep one for each level of a graph.
/// What is asked of it happens the next time it is shown.
#[derive(Clone, Debug, Default)]
pub struct Viewport {
    pub(crate) camera: Camera,
    pub(crate) mode: Mode,
    framing: Framing,
    request: Option<Request>,
    /// The centre that the camera is gliding to.
    destination: Option<Pos2>,
    /// In screen space, also beyond the canvas.
    pub(crate) pointer: Option<Pos2>,
    pub(crate) is_hovered: bool,
    last_click: Option<clicks::Click>,
}

impl Viewport {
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
        self.request = None;
        self.take_over();
    }

    /// Makes a new arrow follow the pointer until the next click.
    pub fn start_connecting(&mut self, from: NodeId) {
        self.mode = Mode::Wiring(Wiring { wire: Wire::New(from), is_held: false, has_left: true });
    }

    pub fn start_renaming(&mut self, node: NodeId) {
        self.mode = Mode::Renaming { node, draft: None };
        self.request.get_or_insert(Request::Node(node));
    }
}
