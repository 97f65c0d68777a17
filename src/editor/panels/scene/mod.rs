//! The open scene from above, with its mocks and the gizmos of the open list.

mod areas;
mod camera;
mod candidates;
mod effects;
mod labels;
mod objects;
mod shapes;
mod viewpoint;

use camera::Camera;
use egui::{Align, Layout, Rect, Response, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2};
use gatewright_model::{Referent, Scene, Subject};
use gatewright_sim::RowGizmo;
use objects::{Marker, are_packed, is_mere_place, snapped};
use shapes::{Canvas, Footprint};
use viewpoint::Viewpoint;

use super::mock_values::{Home, Mock};
use crate::editor::commands::Command;
use crate::editor::requests::{Request, request};
use crate::editor::session::{Evaluation, RunView, Session};
use crate::editor::theme::{self, GAP, RADIUS, ROW_HEIGHT, SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice, Menu, Picked};
use crate::editor::widgets::{IconButton, Status, dropdown, empty_state, leaving_room};
use crate::editor::{actions, icons};

/// So many mocks need no thinning out, and a bare one among them may well be the player.
const FEW_OBJECTS: usize = 7;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (project, game) =
        (session.doc.project(), session.playback.game().map(|it| it.name.clone()));
    let name = game.clone().or_else(|| session.doc.scene().cloned());
    let Some((name, scene)) = &name.zip(session.run().scene()) else {
        if empty_state(
            ui,
            icons::OBJECT,
            "Mock objects stand in for the game's, so that a list can be tried here.",
            Some("Add a mock object"),
        ) {
            request(ui, Request::Create(Referent::Object));
        }
        return;
    };
    let ground =
        ui.interact(ui.max_rect(), ui.scope_id().with("ground"), Sense::CLICK | Sense::DRAG);
    ground.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene view"));
    let evaluation = session.live.evaluation();
    let id = ui.scope_id().with((
        "viewpoint",
        project.scenes.get_index_of(name),
        &game,
        scene.objects.is_empty() && game.is_some(),
    ));
    let gizmos = &session.live.gizmos(session.run(), session.view.active_runnable());
    let sights = viewpoint::sights(scene, gizmos, &session.doc.catalog());
    let framed = Viewpoint::framing(ground.rect, scene, &sights);
    let mut viewpoint = ui.data(|data| data.get_temp(id)).unwrap_or(framed);
    viewpoint.steer(ui, &ground);
    viewpoint.keep_up(ground.rect, scene, &sights);

    let canvas = Canvas { painter: &ui.painter_at(ground.rect), camera: viewpoint.camera };
    paint_ground(ui, session.run(), &canvas, scene, gizmos);
    if let Some((chooser, candidates)) = session.candidates() {
        candidates::paint(ui, &canvas, scene, &chooser, &candidates);
    }
    areas::handles(ui, session, &canvas, scene);
    let tried = evaluation.as_deref().filter(|it| session.run().settled(&it.list).is_none());
    markers(ui, session, &canvas, scene, tried);
    if let Some(play) = session.playback.play() {
        effects::paint(ui, &canvas, play);
    }
    ground_actions(session, &ground, canvas.camera, name);
    if controls(ui, session, ground.rect, name) {
        viewpoint = framed;
        ui.ctx().request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, viewpoint));
}

fn markers(
    ui: &Ui,
    session: &mut Session,
    canvas: &Canvas,
    scene: &Scene,
    evaluation: Option<&Evaluation>,
) {
    let is_in_crowd = scene.objects.len() > FEW_OBJECTS
        && scene.objects.values().any(|it| it.assets().next().is_some());
    let is_scenery = |mock: &_| is_in_crowd && is_mere_place(mock);
    let actors = scene.objects.values().filter(|mock| !is_scenery(mock));
    let centers = actors.map(|mock| canvas.camera.to_screen(mock.position));
    let is_packed =
        are_packed(&Vec::from_iter(centers.filter(|it| canvas.camera.view.contains(*it))));
    // Among packed markers a name could be anyone's, so only the selected one has its own.
    let selected = session.view.selection.object().map(str::to_owned);
    let is_named = |name: &str| !is_packed || selected.as_deref() == Some(name);
    let marker = |(index, (name, object)): (usize, (_, _))| Marker {
        mock: Mock { home: Home::Scene, name: String::as_str(name), object },
        result: evaluation.and_then(|evaluation| result_for(evaluation, index, name)),
        states: if is_named(name) { session.run().active_states(name) } else { String::new() },
        is_scenery: is_scenery(object),
        is_packed,
    };
    let mut markers: Vec<_> = scene.objects.iter().enumerate().map(marker).collect();
    // The selected one comes last, so that it and its handle lie on top. Who stands in the middle
    // of an area lies on it.
    markers.sort_by_cached_key(|it| {
        let is_selected = selected.as_deref() == Some(it.mock.name);
        (is_selected, !it.is_scenery, !it.mock.object.components.contains_key("Area"))
    });
    let (scenery, actors) = markers.split_at(markers.iter().take_while(|it| it.is_scenery).count());
    scenery.iter().for_each(|marker| marker.show(ui, session, canvas));
    let named = markers.iter().rev().filter(|marker| is_named(marker.mock.name));
    let labels = named.map(|marker| marker.label(canvas)).collect();
    let (under, over) = if is_packed { (actors, &[][..]) } else { (&[][..], actors) };
    under.iter().for_each(|marker| marker.show(ui, session, canvas));
    labels::paint(ui, canvas, labels);
    over.iter().for_each(|marker| marker.show(ui, session, canvas));
    if markers.is_empty() && session.playback.game().is_none() {
        let (middle, text) =
            (canvas.camera.view.center(), "Add a mock object with +, or with a right-click.");
        canvas.painter.text(
            middle,
            egui::Align2::CENTER_CENTER,
            text,
            theme::body(),
            colors(ui).weak,
        );
    }
}

fn paint_ground(ui: &Ui, run: RunView, canvas: &Canvas, scene: &Scene, gizmos: &[RowGizmo]) {
    let catalog = run.doc.catalog();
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
    areas::paint_zones(ui, run, canvas, scene);
    gizmos.iter().for_each(|gizmo| canvas.gizmo(ui, gizmo));
}

fn result_for(evaluation: &Evaluation, index: usize, name: &str) -> Option<Status> {
    let as_target = (evaluation.target.as_deref() == Some(name)).then_some(&evaluation.trace);
    let trace = evaluation.each_object.get(index).map(|(_, trace)| trace).or(as_target)?;
    Some(evaluation.status_of(trace))
}

fn ground_actions(session: &mut Session, ground: &Response, camera: Camera, scene: &str) {
    if ground.clicked() && session.view.selection.object().is_some() {
        session.view.select_rows(Vec::new());
    }
    if let Some(pointer) = ground.interact_pointer_pos().filter(|_| ground.secondary_clicked()) {
        ground.ctx.data_mut(|data| data.insert_temp(ground.id, camera.to_world(pointer)));
    }
    if session.playback.game().is_some() {
        return;
    }
    ground.context_menu(|ui| {
        if ui.button("Add an object here").clicked() {
            let spot: gatewright_runtime::Vector =
                ui.data(|data| data.get_temp(ground.id)).unwrap_or_default();
            let spot =
                <[f32; 3]>::from(spot).map(|part| snapped(part, camera.grid_step() / 2.0)).into();
            actions::create(session, Referent::Object);
            if let Some(name) = session.view.selection.object().map(str::to_owned) {
                session.doc.edit("Add object", |project, _| {
                    project.scene_mut(scene)?.move_object(&name, spot)
                });
                // A run takes no positions from the document once it has the object.
                session.control().edit_mocks("Add object", |scene| scene.move_object(&name, spot));
            }
        }
    });
}

/// The controls in the corner of the view. Returns whether everything is to be brought into view.
fn controls(ui: &mut Ui, session: &mut Session, view: Rect, current: &str) -> bool {
    let is_game = session.playback.game().is_some();
    let width: f32 = if is_game { 2.0 * ROW_HEIGHT + SMALL_GAP } else { 218.0 };
    let corner = Rect::from_min_size(
        view.min + vec2(GAP, GAP),
        vec2(width.min(view.width() - 2.0 * GAP).max(0.0), ROW_HEIGHT),
    );
    ui.painter().rect_filled(corner, RADIUS, colors(ui).panel);
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .scope_id(ui.scope_id().with("controls"))
            .max_rect(corner)
            .layout(Layout::left_to_right(Align::Center)),
    );
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    if !is_game {
        mock_controls(ui, session, current);
    }
    let frame = ui.add(IconButton::new(icons::FRAME, "Bring everything into view"));
    Command::EnlargeScene.icon_button(ui, icons::ENLARGE);
    frame.clicked()
}

fn mock_controls(ui: &mut Ui, session: &mut Session, current: &str) {
    let project = session.doc.project();
    let button = leaving_room(ui, 3.0 * ROW_HEIGHT + 2.0 * SMALL_GAP, |ui| {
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
                .doc
                .edit("Add scene", |project, _| Ok(project.scenes.add(&name, Default::default()))),
            None => None,
        };
    if let Some(name) = picked {
        session.open(Subject::new(Referent::Scene, name));
    }
    if ui.add(IconButton::new(icons::ADD, "Add an object to the scene")).clicked() {
        request(ui, Request::Create(Referent::Object));
    }
}
