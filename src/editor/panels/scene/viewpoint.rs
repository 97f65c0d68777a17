//! Where the camera goes, by the user's hand and by itself.

use egui::{Rect, Response, Ui};
use gatewright_catalog::Catalog;
use gatewright_catalog::pack::Gizmo;
use gatewright_model::Scene;
use gatewright_runtime::Vector;
use gatewright_sim::RowGizmo;

use super::camera::Camera;
use super::shapes::{Footprint, arc_points};

/// A circle on the ground that is worth seeing: its centre and radius.
pub type Sight = (Vector, f32);

/// How one scene is being looked at.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub camera: Camera,
    /// Once the user has dragged or zoomed here, only a new object out of view moves the camera.
    is_held: bool,
    objects: usize,
}

impl Viewpoint {
    pub fn framing(view: Rect, scene: &Scene, sights: &[Sight]) -> Self {
        let camera = Camera::framing(view, sights.iter().copied());
        Self { camera, is_held: false, objects: scene.objects.len() }
    }

    /// Brings back into view what has left it, as far as that cannot surprise the user.
    pub fn keep_up(&mut self, view: Rect, scene: &Scene, sights: &[Sight]) {
        let was_resized = self.camera.view.size() != view.size();
        let in_view = |camera: Camera| {
            let places = scene.objects.values().map(|it| camera.to_screen(it.position));
            places.filter(|place| camera.view.contains(*place)).count()
        };
        let before = self.camera;
        self.camera.refit(view);
        let has_lost_some = was_resized && in_view(self.camera) < in_view(before);
        let is_hidden = |(center, radius): &Sight| {
            !self
                .camera
                .uncovered()
                .shrink(radius * self.camera.scale + 12.0)
                .contains(self.camera.to_screen(*center))
        };
        let is_cramped =
            |place| !self.camera.uncovered().shrink(22.0).contains(self.camera.to_screen(place));
        let mut newcomers = scene.objects.values().skip(self.objects);
        if has_lost_some
            || newcomers.any(|mock| is_cramped(mock.position))
            || (!self.is_held && (was_resized || sights.iter().any(is_hidden)))
        {
            *self = Self::framing(view, scene, sights);
        }
        self.objects = scene.objects.len();
    }

    /// Pans and zooms.
    pub fn steer(&mut self, ui: &Ui, ground: &Response) {
        let before = self.camera;
        self.camera.pan(ground.drag_delta());
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ground.contains_pointer()) {
            let factor = ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 300.0).exp());
            if factor != 1.0 {
                self.camera.zoom(factor, pointer);
            }
        }
        // Moving an object by hand must not move the ground under it, then or afterwards.
        let pressed_at = ui.input(|input| input.pointer.press_origin());
        let drags_here = ui.ctx().dragged_id().is_some()
            && pressed_at.is_some_and(|origin| ground.rect.shrink(6.0).contains(origin));
        self.is_held |= self.camera != before || drags_here;
    }
}

/// The mocks with their walls and areas, and the ranges that rows draw.
pub fn sights(scene: &Scene, gizmos: &[RowGizmo], catalog: &Catalog) -> Vec<Sight> {
    let reach = |mock| Footprint::of(mock, catalog).map(|it| it.reach()).fold(0.0, f32::max);
    let mut sights: Vec<_> = scene.objects.values().map(|it| (it.position, reach(it))).collect();
    for gizmo in gizmos {
        match gizmo.shape {
            Gizmo::Circle { center, radius } => sights.push((center.vector(), radius.number())),
            Gizmo::Arc { center, forward, from, to, radius } => {
                let rim = arc_points(center, forward, from.number(), to.number(), radius);
                sights.extend(rim.into_iter().map(|point| (point, 0.0)));
            }
            _ => {}
        }
    }
    sights
}
