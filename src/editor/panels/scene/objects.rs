//! The mocks in the scene view, which can be picked, moved and turned.

use egui::{
    Align2, CursorIcon, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo,
};
use gatewright_model::{MockObject, Referent, Sort, Subject};
use gatewright_runtime::Vector;

use super::camera::screen_direction;
use super::labels::Label;
use super::shapes::{Canvas, is_inactive};
use crate::editor::commands::{self, ASSET_COMMANDS};
use crate::editor::panels::mock_values::Mock;
use crate::editor::session::{RunControl, Session, TargetChoice};
use crate::editor::theme::{self, colors};
use crate::editor::widgets::Status;

pub const RADIUS: f32 = 8.0;
const HANDLE_DISTANCE: f32 = 34.0;
const SNAP_DEGREES: f32 = 15.0;

pub struct Marker<'a> {
    pub mock: Mock<'a>,
    /// The list's result for it, if it was tried.
    pub result: Option<Status>,
    /// The states that it is in, while playing.
    pub states: String,
    /// Whether it is a mere place in a crowded scene, such as a waypoint or a wall. It is drawn small,
    /// so that the actors stand out.
    pub is_scenery: bool,
    /// Whether the actors in view stand so close that their markers would cover one another.
    pub is_packed: bool,
}

/// Whether a mock runs nothing but a zone, and has nothing but a shape.
pub fn is_mere_place(mock: &MockObject) -> bool {
    let is_shape = |component: &String| ["Wall", "Area", "Object"].contains(&component.as_str());
    MockObject::sorts().all(|sort| sort == Sort::Zone || mock.running(sort).is_empty())
        && mock.components.keys().all(is_shape)
}

/// Whether the markers at these places are many, and need more room than there is between them.
pub fn are_packed(centers: &[Pos2]) -> bool {
    const FEW: usize = 40;
    let (side, ground) = (3.0 * RADIUS, Rect::from_points(centers));
    centers.len() > FEW && centers.len() as f32 * side * side > ground.expand(side / 2.0).area()
}

impl Marker<'_> {
    pub fn show(&self, ui: &Ui, session: &mut Session, canvas: &Canvas) {
        let (name, center) = (self.mock.name, canvas.camera.to_screen(self.mock.object.position));
        let id = ui.scope_id().with(("object", name));
        if !canvas.camera.view.expand(HANDLE_DISTANCE * 2.0).contains(center)
            && !ui.ctx().is_being_dragged(id)
        {
            return;
        }
        let rect = Rect::from_center_size(center, Vec2::splat(2.0 * RADIUS + 6.0));
        let body = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        let is_selected = session.view.selection.object() == Some(name);
        body.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_selected, format!("{name} in the scene"))
        });
        // Of a thousand markers nearly all are at rest, and then have only to be painted.
        let is_touched =
            body.hovered() || body.dragged() || body.clicked() || body.secondary_clicked();
        if self.is_packed && !is_selected && !is_touched {
            return self.paint(ui, canvas, center, false, false);
        }
        // While something that objects run is open, dragging a mock leaves that in the inspector.
        let selects = body.drag_started() && session.view.active_runnable().is_none();
        if body.clicked() || body.secondary_clicked() || selects {
            session.open(Subject::new(Referent::Object, name));
        }
        self.drag(ui, &mut session.control(), canvas, &body);
        body.context_menu(|ui| self.menu(ui, session));
        self.paint(ui, canvas, center, is_selected, body.hovered());
        body.on_hover_cursor(CursorIcon::Move).on_hover_text(name);
        if is_selected {
            self.turn_handle(ui, &mut session.control(), canvas, center);
        }
    }

    fn is_inactive(&self) -> bool {
        is_inactive(self.mock.object)
    }

    fn facing(&self) -> Vec2 {
        screen_direction(Vector::FORWARD.rotated(Vector::UP * self.mock.object.rotation.yaw()))
    }

    fn paint(&self, ui: &Ui, canvas: &Canvas, center: Pos2, is_selected: bool, is_hovered: bool) {
        let (colors, painter, facing) = (colors(ui), canvas.painter, self.facing());
        let edge = if is_selected {
            colors.accent
        } else if is_hovered {
            colors.text
        } else {
            colors.weak
        };
        if self.is_scenery && !is_selected && self.result.is_none() {
            let radius = if self.is_packed { 1.0 } else { 3.0 };
            painter.circle_filled(center, if is_hovered { 4.5 } else { radius }, edge);
            return;
        }
        let edge = if self.is_inactive() { edge.gamma_multiply(0.4) } else { edge };
        if self.is_packed && !is_selected && !is_hovered {
            let color = self.result.map_or(edge, |status| status.color(ui));
            painter.circle_filled(center, 2.5, color);
            return;
        }
        let nose = [
            facing * (RADIUS + 7.0),
            facing * (RADIUS - 2.0) - facing.rot90() * 5.0,
            facing * (RADIUS - 2.0) + facing.rot90() * 5.0,
        ];
        painter.add(Shape::convex_polygon(
            nose.map(|offset| center + offset).to_vec(),
            edge,
            Stroke::NONE,
        ));
        let color = if is_selected { colors.selected } else { colors.field };
        painter.circle(center, RADIUS, color, Stroke::new(1.5, edge));
        if let Some(status) = self.result {
            painter.text(
                center,
                Align2::CENTER_CENTER,
                status.icon(),
                theme::icon(),
                status.color(ui),
            );
        }
    }

    pub fn label(&self, canvas: &Canvas) -> Label<'_> {
        let center = canvas.camera.to_screen(self.mock.object.position);
        Label {
            text: self.mock.name,
            states: &self.states,
            is_minor: self.is_scenery || self.is_inactive(),
            center,
            facing: self.facing(),
        }
    }

    fn drag(&self, ui: &Ui, control: &mut RunControl, canvas: &Canvas, body: &Response) {
        let (camera, position) = (canvas.camera, self.mock.object.position);
        let Some(pointer) =
            body.interact_pointer_pos().filter(|_| body.dragged_by(egui::PointerButton::Primary))
        else {
            return;
        };
        if body.drag_started() {
            let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            ui.data_mut(|data| data.insert_temp(body.id, position - camera.to_world(pressed)));
        }
        let to = camera.to_world(pointer)
            + ui.data(|data| data.get_temp::<Vector>(body.id)).unwrap_or_default();
        let step =
            camera.grid_step() / if ui.input(|input| input.modifiers.shift) { 1.0 } else { 10.0 };
        let to = Vector::new(snapped(to.x, step), position.y, snapped(to.z, step));
        control.edit_mocks("Move object", |scene| scene.move_object(self.mock.name, to));
    }

    fn turn_handle(&self, ui: &Ui, control: &mut RunControl, canvas: &Canvas, center: Pos2) {
        let (accent, knob) = (colors(ui).accent, center + self.facing() * HANDLE_DISTANCE);
        // A mock at the edge of the view has to be turned too.
        let inside = canvas.camera.view.shrink(6.0);
        let knob = if inside.contains(center) { inside.clamp(knob) } else { knob };
        let rect = Rect::from_center_size(knob, Vec2::splat(16.0));
        let handle = ui.interact(rect, ui.scope_id().with("turn"), Sense::DRAG);
        handle.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Turn {}", self.mock.name))
        });
        canvas.painter.line_segment(
            [center + self.facing() * (RADIUS + 7.0), knob],
            Stroke::new(1.0, accent),
        );
        let radius = if handle.hovered() || handle.dragged() { 5.5 } else { 4.0 };
        canvas.painter.circle_filled(knob, radius, accent);
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let yaw = (pointer.x - center.x).atan2(center.y - pointer.y).to_degrees();
            let yaw = snapped(
                yaw,
                if ui.input(|input| input.modifiers.shift) { SNAP_DEGREES } else { 1.0 },
            );
            let rotation = Vector { y: yaw, ..self.mock.object.rotation };
            control.edit_mocks("Turn object", |scene| scene.turn_object(self.mock.name, rotation));
        }
        handle.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to turn. Shift snaps.");
    }

    fn menu(&self, ui: &mut Ui, session: &mut Session) {
        if let Some(list) = session.view.list.as_ref().and_then(|it| it.name()).map(str::to_owned) {
            if ui.button("Use as the target").clicked() {
                session.live.setup_mut(&list).target =
                    TargetChoice::Object(self.mock.name.to_owned());
            }
            ui.separator();
        }
        commands::context_menu(ui, session, ASSET_COMMANDS);
    }
}

/// The nearest multiple of `step`, as the decimal that a person would type.
pub fn snapped(value: f32, step: f32) -> f32 {
    let nearest = (f64::from(value) / f64::from(step)).round() * f64::from(step);
    ((nearest * 1000.0).round() / 1000.0) as f32 + 0.0
}
