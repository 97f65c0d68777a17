//! The line above the canvas: the way back up, the watched object, and the tools.

use egui::{Align, Frame, Layout, RichText, Ui, vec2};
use gatewright_model::machine::split_path;

use crate::editor::commands::{self, ALIGN_COMMANDS, Command};
use crate::editor::icons;
use crate::editor::session::Session;
use crate::editor::session::graph::OpenGraph;
use crate::editor::theme::{SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, IconButton, stable};

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    Frame::new().inner_margin(vec2(SMALL_GAP, 2.0)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                stable(ui, "tools", |ui| tools(ui, session));
                stable(ui, "watch", |ui| watch_picker(ui, session, graph));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    breadcrumb(ui, session, graph)
                });
            });
        });
    });
    ui.add_space(-ui.spacing().item_spacing.y);
}

fn breadcrumb(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    ui.shrink_clip_rect(ui.max_rect());
    let outwards = std::iter::successors(Some(graph.level.as_str()), |it| {
        (!it.is_empty()).then(|| split_path(it).0)
    });
    // The machine itself and the innermost levels are the ones worth the room.
    let mut levels: Vec<_> =
        outwards.enumerate().filter(|(index, it)| *index < 3 || it.is_empty()).collect();
    levels.reverse();
    for (_, path) in levels {
        let name = if path.is_empty() { &graph.name } else { split_path(path).1 };
        if !path.is_empty() {
            ui.label(RichText::new(icons::COLLAPSED).color(colors(ui).faint));
        }
        let icon = if path.is_empty() { icons::MACHINE } else { icons::STATE };
        if stable(ui, path, |ui| ui.add(Button::flat(icon, name)))
            .accessible_name(format!("Go to {name}"))
            .clicked()
        {
            session.open_level(graph, path);
        }
    }
}

fn tools(ui: &mut Ui, session: &mut Session) {
    Command::Enlarge.icon_button(ui, session, icons::ENLARGE);
    Command::FrameAll.icon_button(ui, session, icons::FRAME);
    Command::AutoLayout.icon_button(ui, session, icons::LAYOUT);
    let align = ui.add(IconButton::new(icons::ALIGN, "Align the selected states"));
    egui::Popup::menu(&align).show(|ui| commands::context_menu(ui, session, &[ALIGN_COMMANDS]));
    Command::NewNote.icon_button(ui, session, icons::NOTE);
    let (add, command) = (ui.add(Button::flat(icons::ADD, "State")), Command::NewState);
    if add.accessible_name(command.label()).on_hover_text(command.tooltip(ui.ctx())).clicked() {
        session.request(command);
    }
}

enum Picked {
    Watch(String),
    Give(String),
    New(String),
}

/// Chooses whose machine lights up, or gives the machine to an object.
fn watch_picker(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let watched = session.watched(&graph.name);
    let button =
        ui.add(Button::flat(icons::WATCH, watched.as_deref().unwrap_or("Run it on an object…")));
    let button = button
        .accessible_name("Watched object")
        .on_hover_text("The object whose states and results show");
    let menu = || {
        let (runners, scene) =
            (session.runners(&graph.name), session.shown_scene().unwrap_or_default());
        let watch = |name: &String| {
            Choice::new(Picked::Watch(name.clone()), name).current(watched.as_ref() == Some(name))
        };
        let others = scene.objects.keys().filter(|name| !runners.contains(name));
        let give = |name: &String| Choice {
            detail: "Give it the machine".to_owned(),
            ..Choice::new(Picked::Give(name.clone()), name)
        };
        runners
            .iter()
            .map(watch)
            .chain(others.map(give))
            .collect::<picker::Menu<_>>()
            .adding("an object", Picked::New)
    };
    let (object, runs_it) = match picker::popup(&button, menu) {
        Some(Picked::Watch(name)) => (Some(name), true),
        Some(Picked::Give(name)) => (Some(name), false),
        Some(Picked::New(name)) => (session.add_mock(&name, &[]), false),
        None => return,
    };
    if let Some((object, scene)) =
        object.as_ref().zip(session.view.scene.clone()).filter(|_| !runs_it)
    {
        session.set(
            "Add machine",
            |it| it.object_mut(&scene, object),
            |it| it.machines.push(graph.name.clone()),
        );
    }
    session.watching.chosen = object;
}
