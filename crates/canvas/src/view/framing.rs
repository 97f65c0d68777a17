//! How the camera moves by itself: as a graph opens, and to what the caller wants seen.

use egui::{Context, Pos2, Rect, Vec2};

use super::Viewport;
use super::camera::{LABELS_ZOOM, LINES_ZOOM, zoom_to_fit};
use crate::geometry::union;
use crate::{Diagram, EdgeId, Node, NodeId, Shape};

/// A graph of which only a part can be shown opens this much nearer than it would have to.
const READING_SHARE: f32 = 1.1;
/// How quickly a glide slows down, per second.
const GLIDE_RATE: f32 = 14.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Framing {
    /// All of the graph if its text can be read then, and else its start.
    #[default]
    Readable,
    Whole,
    /// The user has taken over.
    Steered,
}

#[derive(Clone, Debug)]
pub(super) enum Request {
    Frame(Framing),
    Node(NodeId),
    Fit(NodeId),
    Edge(EdgeId),
    Follow(Vec<NodeId>),
}

impl Viewport {
    pub fn frame_all(&mut self) {
        self.request = Some(Request::Frame(Framing::Whole));
    }

    /// Shows the graph as when it opens: whole if its text can be read then, and else its start.
    pub fn frame_readably(&mut self) {
        self.request = Some(Request::Frame(Framing::Readable));
    }

    /// Scrolls to a node if it is out of view.
    pub fn reveal(&mut self, node: NodeId) {
        self.request = Some(Request::Node(node));
    }

    /// Brings all of a node into view that has changed its size, zooming out if need be.
    pub fn fit(&mut self, node: NodeId) {
        self.request = Some(Request::Fit(node));
    }

    /// Scrolls to an arrow's label if it is out of view.
    pub fn reveal_edge(&mut self, edge: EdgeId) {
        self.request = Some(Request::Edge(edge));
    }

    /// Glides to some nodes if any is out of view. If they do not all fit, the first one counts.
    pub fn follow(&mut self, nodes: Vec<NodeId>) {
        self.request.get_or_insert(Request::Follow(nodes));
    }

    /// Whether the user has moved the camera or a node since the graph was last framed.
    pub fn is_steered(&self) -> bool {
        self.framing == Framing::Steered
    }

    /// Whether a graph of this size shows whole on a canvas of that one, with the lines of its boxes.
    pub fn shows_lines(graph: Vec2, screen: Vec2) -> bool {
        zoom_to_fit(graph, screen) >= LINES_ZOOM
    }

    pub(super) fn take_over(&mut self) {
        (self.framing, self.destination) = (Framing::Steered, None);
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
        if let Some(Request::Frame(framing)) = request {
            (self.framing, self.destination) = (framing, None);
        }
        let is_asked = matches!(request, Some(Request::Frame(_) | Request::Fit(_)));
        let has_outgrown = !self.camera.visible().contains_rect(diagram.bounds);
        let is_due = is_asked || is_resized || has_outgrown;
        match self.framing {
            Framing::Whole if is_due => self.camera.frame(diagram.bounds),
            Framing::Readable if is_due => self.open(diagram),
            Framing::Steered if is_resized && showed_all && has_outgrown => {
                self.camera.zoom_out_for(diagram.bounds, diagram.least_zoom);
                self.camera.look_at(self.camera.center_towards(self.camera.center, diagram.bounds));
            }
            _ => {}
        }
        if let Some(request) = request {
            self.serve(request, diagram);
        }
    }

    fn open(&mut self, diagram: &Diagram) {
        self.camera.frame(diagram.bounds);
        if self.camera.zoom < diagram.least_zoom {
            self.camera.zoom = diagram.least_zoom * READING_SHARE;
            self.camera.look_at(self.camera.center_towards(diagram.start, diagram.bounds));
        }
    }

    fn serve(&mut self, request: Request, diagram: &Diagram) {
        let title = |node| diagram.node_index(node).map(|it| diagram.title_rect(it));
        let wanted = match request {
            Request::Node(node) => title(node),
            Request::Fit(node) => diagram
                .node_rect(node)
                .inspect(|&rect| self.camera.zoom_out_for(rect, diagram.least_zoom)),
            Request::Edge(edge) => diagram.label_rect(edge),
            Request::Follow(nodes) => {
                return self
                    .head_for(&Vec::from_iter(nodes.into_iter().filter_map(title)), diagram);
            }
            Request::Frame(_) => None,
        };
        if wanted.is_some_and(|area| self.camera.reveal(area)) {
            self.take_over();
        }
    }

    fn head_for(&mut self, rects: &[Rect], diagram: &Diagram) {
        let view = self.camera.visible();
        let view = Rect::from_center_size(self.destination.unwrap_or(view.center()), view.size());
        let all =
            union(rects.iter().copied()).filter(|it| (it.size() - view.size()).max_elem() < 0.0);
        if let Some(area) = all.or(rects.first().copied()).filter(|it| !view.contains_rect(*it)) {
            self.take_over();
            self.destination = Some(self.camera.center_towards(area.center(), diagram.bounds));
        }
    }

    pub(super) fn glide(&mut self, ctx: &Context) {
        let Some(destination) = self.destination.filter(|_| !self.is_busy()) else { return };
        let share = 1.0 - (-GLIDE_RATE * ctx.input(|input| input.stable_dt)).exp();
        let next = self.camera.center.lerp(destination, share);
        let has_arrived = next.distance(destination) * self.camera.zoom < 1.0;
        self.camera.look_at(if has_arrived { destination } else { next });
        self.destination.take_if(|_| has_arrived);
        ctx.request_repaint();
    }
}

/// The least zoom at which all the text of some nodes is drawn.
pub(crate) fn least_zoom(nodes: &[Node]) -> f32 {
    let is_small = |node: &Node| node.is_compact || node.shape == Shape::Note;
    if nodes.iter().all(is_small) { LABELS_ZOOM } else { LINES_ZOOM }
}

/// Where one starts to read a graph.
pub(crate) fn start(nodes: &[Node], rects: impl Iterator<Item = Rect>) -> Pos2 {
    let rank = |(node, _): &(&Node, Rect)| {
        (!matches!(node.shape, Shape::Entry | Shape::Start), node.shape != Shape::Region)
    };
    nodes.iter().zip(rects).min_by_key(rank).map_or(Pos2::ZERO, |(_, rect)| rect.min)
}
