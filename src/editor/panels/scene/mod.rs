//! The open scene from above, with its mocks and the gizmos of the open list.

mod camera;
mod objects;
mod shapes;

use camera::Camera;
use egui::{Align, Layout, Rect, Response, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2};
use gatewright_catalog::pack::Gizmo;
use gatewright_model::{Referent, Scene, Subject};
use objects::{Marker, snapped};
use shapes::{Canvas, Footprint};

use super::mock_values::Mock;
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::session::live::Evaluation;
use crate::editor::theme::{GAP, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice, Menu};
use crate::editor::widgets::{IconButton, dropdown, empty_state, leaving_room};

/// How one scene is being looked at.
#[derive(Clone, Copy)]
struct Viewpoint {
    camera: Camera,
    /// Until the user pans or zooms, the camera keeps everything in view by itself.
    is_automatic: bool,
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (project, name) = (session.project(), session.view.scene.clone());
    let Some((name, scene)) = name.and_then(|name| project.scenes.get_key_value(&name)) else {
        if empty_state(
            ui,
            icons::OBJECT,
            "Mock objects stand in for the game's, so that a list can be tried here.",
            Some("Add a mock object"),
        ) {
            session.create(Referent::Object);
        }
        return;
    };
    let ground =
        ui.interact(ui.max_rect(), ui.scope_id().with("ground"), Sense::CLICK | Sense::DRAG);
    ground.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene view"));
    let evaluation = session.live.evaluation();
    let id = ui.scope_id().with(("viewpoint", project.scenes.get_index_of(name)));
    let framed = framing(ground.rect, scene, session, evaluation.as_deref());
    let mut viewpoint = ui
        .data(|data| data.get_temp(id))
        .unwrap_or(Viewpoint { camera: framed, is_automatic: true });
    viewpoint.follow(ui, &ground, framed);

    let canvas = Canvas { painter: &ui.painter_at(ground.rect), camera: viewpoint.camera };
    paint_ground(ui, session, &canvas, scene, evaluation.as_deref());
    for (index, (object_name, object)) in scene.objects.iter().enumerate() {
        let result =
            evaluation.as_ref().and_then(|evaluation| result_for(evaluation, index, object_name));
        Marker { mock: Mock { scene: name, name: object_name, object }, result }
            .show(ui, session, &canvas);
    }
    ground_actions(session, &ground, canvas.camera, name);
    viewpoint.is_automatic |= controls(ui, session, ground.rect, name);
    // Moving an object by hand must not move the ground under it, then or afterwards.
    viewpoint.is_automatic &= ui.ctx().dragged_id().is_none()
        || !ground.contains_pointer()
        || !starts_here(ui, ground.rect);
    ui.data_mut(|data| data.insert_temp(id, viewpoint));
}

fn starts_here(ui: &Ui, view: Rect) -> bool {
    ui.input(|input| input.pointer.press_origin())
        .is_some_and(|origin| view.shrink(GAP).contains(origin))
}

impl Viewpoint {
    fn follow(&mut self, ui: &Ui, ground: &Response, framed: Camera) {
        self.camera.view = ground.rect;
        if self.is_automatic {
            self.camera = framed;
        }
        let before = self.camera;
        self.camera.pan(ground.drag_delta());
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ground.contains_pointer()) {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            if factor != 1.0 {
                self.camera.zoom(factor, pointer);
            }
        }
        self.is_automatic &= self.camera == before;
    }
}

fn framing(
    view: Rect,
    scene: &Scene,
    session: &Session,
    evaluation: Option<&Evaluation>,
) -> Camera {
    let catalog = session.catalog();
    let objects = scene.objects.values().map(|it| {
        (it.position, Footprint::of(it, &catalog).map(|it| it.reach()).fold(0.0, f32::max))
    });
    let ranges =
        evaluation.iter().flat_map(|it| &it.gizmos).filter_map(|gizmo| match gizmo.shape {
            Gizmo::Circle { center, radius } => Some((center.vector(), radius.number())),
            _ => None,
        });
    Camera::framing(view, objects.chain(ranges))
}

fn paint_ground(
    ui: &Ui,
    session: &Session,
    canvas: &Canvas,
    scene: &Scene,
    evaluation: Option<&Evaluation>,
) {
    let catalog = session.catalog();
    canvas.grid(ui);
    for mock in scene.objects.values() {
        Footprint::of(mock, &catalog).for_each(|footprint| canvas.footprint(ui, mock, &footprint));
        if let Some(parent) = scene.objects.get(&mock.parent) {
            canvas.painter.line_segment(
                [parent.position, mock.position].map(|it| canvas.camera.to_screen(it)),
                Stroke::new(1.0, colors(ui).hover),
            );
        }
    }
    evaluation.iter().flat_map(|it| &it.gizmos).for_each(|gizmo| canvas.gizmo(ui, gizmo));
}

fn result_for(evaluation: &Evaluation, index: usize, name: &str) -> Option<bool> {
    let as_target = (evaluation.target.as_deref() == Some(name)).then_some(evaluation.trace.result);
    evaluation.each_object.get(index).map(|(_, trace)| trace.result).or(as_target)
}

fn ground_actions(session: &mut Session, ground: &Response, camera: Camera, scene: &str) {
    if ground.clicked() && session.view.selected_object().is_some() {
        session.view.select_rows(Vec::new());
    }
    if let Some(pointer) = ground.interact_pointer_pos().filter(|_| ground.secondary_clicked()) {
        ground.ctx.data_mut(|data| data.insert_temp(ground.id, camera.to_world(pointer)));
    }
    ground.context_menu(|ui| {
        if ui.button("Add an object here").clicked() {
            let spot: gatewright_runtime::Vector =
                ui.data(|data| data.get_temp(ground.id)).unwrap_or_default();
            let spot =
                <[f32; 3]>::from(spot).map(|part| snapped(part, camera.grid_step() / 2.0)).into();
            session.create(Referent::Object);
            if let Some(name) = session.view.selected_object().map(str::to_owned) {
                session.edit("Add object", |project, _| {
                    project.scene_mut(scene)?.move_object(&name, spot)
                });
            }
        }
    });
}

enum Picked {
    Known(String),
    New(String),
}

/// The controls in the corner of the view. Answers whether everything is to be brought into view.
fn controls(ui: &mut Ui, session: &mut Session, view: Rect, current: &str) -> bool {
    let corner = Rect::from_min_size(
        view.min + vec2(GAP, GAP),
        vec2(190.0_f32.min(view.width() - 2.0 * GAP).max(0.0), ROW_HEIGHT),
    );
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .scope_id(ui.scope_id().with("controls"))
            .max_rect(corner)
            .layout(Layout::left_to_right(Align::Center)),
    );
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    let project = session.project();
    let button = leaving_room(ui, 2.0 * ROW_HEIGHT + SMALL_GAP, |ui| {
        dropdown(ui, "Open scene", current, None)
    });
    let scenes = project
        .scenes
        .keys()
        .map(|name| Choice::new(Picked::Known(name.clone()), name).current(name == current));
    let picked =
        match picker::popup(&button, || scenes.collect::<Menu<_>>().adding("a scene", Picked::New))
        {
            Some(Picked::Known(name)) => Some(name),
            Some(Picked::New(name)) => session
                .edit("Add scene", |project, _| Ok(project.scenes.add(&name, Default::default()))),
            None => None,
        };
    picked.into_iter().for_each(|name| session.open(Subject::new(Referent::Scene, name)));
    if ui.add(IconButton::new(icons::ADD, "Add an object to the scene")).clicked() {
        session.create(Referent::Object);
    }
    ui.add(IconButton::new(icons::FRAME, "Bring everything into view")).clicked()
}
