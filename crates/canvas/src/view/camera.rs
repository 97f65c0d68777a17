//! Between graph space and the screen.

use egui::{Pos2, Rect, Vec2};

use crate::geometry::within_world;

const LEAST_ZOOM: f32 = 0.002;
const MOST_ZOOM: f32 = 2.5;
/// Screen points kept free round what is framed or revealed.
const MARGIN: f32 = 14.0;
/// From here on labels show, and no text is smaller than ten points.
pub(super) const LABELS_ZOOM: f32 = 0.62;
/// From here on the lines of boxes and cards show too.
pub(super) const LINES_ZOOM: f32 = 0.78;

/// How much is drawn at a zoom.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    Blocks,
    Titles,
    Labels,
    Everything,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    /// The point of the graph in the middle of the screen area.
    pub center: Pos2,
    pub zoom: f32,
    pub screen: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Pos2::ZERO, zoom: 1.0, screen: Rect::ZERO }
    }
}

pub(super) fn zoom_to_fit(graph: Vec2, screen: Vec2) -> f32 {
    let room = (screen - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0));
    (room / graph.max(Vec2::splat(1.0))).min_elem().clamp(LEAST_ZOOM, 1.0)
}

impl Camera {
    pub fn to_screen(self, graph: Pos2) -> Pos2 {
        self.screen.center() + (graph - self.center) * self.zoom
    }

    pub fn to_graph(self, screen: Pos2) -> Pos2 {
        self.center + (screen - self.screen.center()) / self.zoom
    }

    pub fn rect_to_screen(self, graph: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(graph.min), self.to_screen(graph.max))
    }

    /// The part of the graph that is in view.
    pub fn visible(self) -> Rect {
        Rect::from_center_size(self.center, self.screen.size() / self.zoom)
    }

    pub fn detail(self) -> Detail {
        match self.zoom {
            ..0.2 => Detail::Blocks,
            ..LABELS_ZOOM => Detail::Titles,
            ..LINES_ZOOM => Detail::Labels,
            _ => Detail::Everything,
        }
    }

    pub fn look_at(&mut self, graph: Pos2) {
        self.center = within_world(graph).unwrap_or(self.center);
    }

    pub fn pan(&mut self, screen_delta: Vec2) {
        self.look_at(self.center - screen_delta / self.zoom);
    }

    /// Zooms, keeping what is under the pointer there.
    pub fn zoom_about(&mut self, screen: Pos2, factor: f32) {
        let anchor = self.to_graph(screen);
        if !factor.is_nan() {
            self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        }
        self.pan(screen - self.to_screen(anchor));
    }

    pub fn frame(&mut self, graph: Rect) {
        self.zoom = zoom_to_fit(graph.size(), self.screen.size());
        self.look_at(graph.center());
    }

    /// The centre that has a point as near the middle as it gets while the view stays on the graph.
    pub fn center_towards(self, point: Pos2, graph: Rect) -> Pos2 {
        let hidden = graph.expand(MARGIN / self.zoom).size() - self.visible().size();
        Rect::from_center_size(graph.center(), hidden.max(Vec2::ZERO)).clamp(point)
    }

    /// Frames an area if it is larger than the view, but zooms out no further than `least`.
    pub fn zoom_out_for(&mut self, graph: Rect, least: f32) {
        if (graph.size() - self.visible().size()).max_elem() > 0.0 {
            self.zoom = zoom_to_fit(graph.size(), self.screen.size()).max(least.min(self.zoom));
        }
    }

    /// Scrolls no further than it takes to show an area, and returns whether it had to.
    pub fn reveal(&mut self, graph: Rect) -> bool {
        let is_hidden = !self.visible().contains_rect(graph);
        if is_hidden {
            let slack =
                (self.visible().size() - graph.expand(MARGIN / self.zoom).size()).max(Vec2::ZERO);
            self.look_at(Rect::from_center_size(graph.center(), slack).clamp(self.center));
        }
        is_hidden
    }
}
