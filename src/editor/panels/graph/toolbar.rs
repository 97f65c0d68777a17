//! The line above the canvas: the way back up, the watched object, and the tools.

use std::collections::HashSet;

use egui::{Align, Frame, Layout, RichText, Ui, vec2};
use gatewright_model::machine::split_path;
use gatewright_model::{Asset, Project, Sort};
use gatewright_runtime::export::Method;

use crate::editor::commands::{self, ALIGN_COMMANDS, Command};
use crate::editor::panels::watcher::method_button;
use crate::editor::requests::request;
use crate::editor::session::{Board, OpenGraph, RunControl, Session, View};
use crate::editor::theme::{SMALL_GAP, colors};
use crate::editor::widgets::picker::{self, Choice};
use crate::editor::widgets::{Button, IconButton, capitalised, stable};
use crate::editor::{actions, icons};

/// A narrower toolbar leaves out some tools that the Graph menu has too.
const ROOM_FOR_ALL_TOOLS: f32 = 520.0;
/// With less left, the picker of the watched object would crowd out the breadcrumb.
const ROOM_FOR_INVITATION: f32 = 240.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let Some(asset) = session.view.active_runnable() else { return };
    Frame::new().inner_margin(vec2(SMALL_GAP, 2.0)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                stable(ui, "tools", |ui| tools(ui, session, &asset));
                if let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view) {
                    let is_on = session.view.graphs.of(graph.id()).followed.is_some();
                    switch(ui, Command::ToggleFollow, icons::FOLLOW, is_on);
                }
                stable(ui, "watch", |ui| watch_picker(ui, session, &asset));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.shrink_clip_rect(ui.max_rect());
                    match (OpenGraph::of(&session.doc.project(), &session.view), &asset) {
                        (Some(graph), _) => {
                            let is_on = session.view.graphs.of(graph.id()).outline.is_shown;
                            switch(ui, Command::ToggleOutline, icons::OUTLINE, is_on);
                            breadcrumb(ui, &session.doc.project(), &mut session.view, &graph)
                        }
                        (None, Asset::Runnable(Sort::Checklist, _)) => {
                            checklist_methods(ui, &mut session.control(), &asset)
                        }
                        (None, _) => {}
                    }
                });
            });
        });
    });
    ui.add_space(-ui.spacing().item_spacing.y);
}

fn switch(ui: &mut Ui, command: Command, icon: &str, is_on: bool) {
    let tooltip = command.tooltip(ui.ctx());
    let button = IconButton::new(icon, command.label()).switch(is_on, colors(ui).accent);
    if stable(ui, icon, |ui| ui.add(button.tooltip(&tooltip))).clicked() {
        request(ui, command);
    }
}

fn checklist_methods(ui: &mut Ui, control: &mut RunControl, asset: &Asset) {
    ui.spacing_mut().item_spacing.x = SMALL_GAP;
    for (method, label, help) in [
        (
            Method::Evaluate,
            "Evaluate Current",
            "Evaluates the current entry, and moves on if it passes.",
        ),
        (Method::EvaluateAll, "Evaluate All", "Evaluates each entry in order, without moving on."),
        (Method::Restart, "Restart", "Goes back to the first entry, with none completed."),
    ] {
        if method_button(ui, control.run(), asset, label, help) {
            control.call(asset, method, 0, None, None);
        }
    }
}

fn breadcrumb(ui: &mut Ui, project: &Project, view: &mut View, graph: &OpenGraph) {
    let users = graph.through.iter().flat_map(|through| through.users.iter().enumerate());
    for (index, (machine, path)) in users {
        let label = format!("{machine}: {}", split_path(path).1);
        let button = stable(ui, ("user", index), |ui| ui.add(Button::flat(icons::MACHINE, &label)));
        let button = button.accessible_name(format!("Go back to {machine}"));
        if button.on_hover_text(format!("Back to {path} in {machine}")).clicked() {
            graph.show_user(project, view, index);
        }
        ui.label(RichText::new(icons::COLLAPSED).color(colors(ui).faint));
    }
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
            graph.open_level(view, path);
        }
    }
}

fn tools(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    let has_room = ui.available_width() >= ROOM_FOR_ALL_TOOLS;
    Command::Enlarge.icon_button(ui, icons::ENLARGE);
    Command::FrameAll.icon_button(ui, icons::FRAME);
    // A checklist is a chain, which lays itself out.
    if !matches!(asset, Asset::Runnable(Sort::Checklist, _)) {
        Command::AutoLayout.icon_button(ui, icons::LAYOUT);
        if has_room {
            let align = ui.add(IconButton::new(icons::ALIGN, "Align the selection"));
            egui::Popup::menu(&align)
                .show(|ui| commands::context_menu(ui, session, &[ALIGN_COMMANDS]));
            Command::NewNote.icon_button(ui, icons::NOTE);
        }
    }
    if let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view) {
        let shows_actions = session.view.graphs.of(graph.id()).shows_actions();
        switch(ui, Command::ToggleActions, icons::ACTIONS, shows_actions);
        if has_room {
            parallel_switch(ui, session, &graph);
        }
    }
    let noun =
        Board::of(&session.doc.project(), &session.view).map_or("state", |board| board.noun());
    let name = format!("New {noun}");
    let tooltip = format!("{name}  {}", Command::NewState.shortcut_text(ui.ctx()));
    let button = ui.add(Button::flat(icons::ADD, &capitalised(noun))).accessible_name(name);
    if button.on_hover_text(tooltip).clicked() {
        request(ui, Command::NewState);
    }
}

fn parallel_switch(ui: &mut Ui, session: &Session, graph: &OpenGraph) {
    let (command, target) = (Command::ToggleParallel, graph.parallel_target());
    let (is_on, tooltip) =
        (target.as_ref().is_some_and(|(_, it)| it.parallel), command.label_in(Some(session)));
    let button = IconButton::new(icons::PARALLEL, command.label()).switch(is_on, colors(ui).accent);
    if ui.add_enabled(target.is_some(), button.tooltip(&tooltip)).clicked() {
        request(ui, command);
    }
}

enum Picked {
    /// A machine, and the path in a run of it of a state that uses the open one.
    Use(String, String),
    NoUse,
    Watch(String),
    Give(String),
    New(String),
}

/// Chooses whose copy of the asset shows, or gives the asset to an object.
pub fn watch_picker(ui: &mut Ui, session: &mut Session, asset: &Asset) {
    let watched = session.run().watched(&running_asset(session, asset));
    let has_room = ui.available_width() >= ROOM_FOR_INVITATION;
    let invitation = if has_room { "Run it on an object…" } else { "Run on…" };
    let button = ui.add(Button::flat(icons::WATCH, watched.as_deref().unwrap_or(invitation)));
    let button = button
        .accessible_name("Watched object")
        .on_hover_text("The object whose states and results show");
    watch_menu(&button, session, asset);
}

/// What the watched object runs: the asset, or the machine through which that is watched.
fn running_asset(session: &Session, asset: &Asset) -> Asset {
    open_graph(session, asset).map_or_else(|| asset.clone(), |graph| graph.running_asset())
}

fn open_graph(session: &Session, asset: &Asset) -> Option<OpenGraph> {
    OpenGraph::of(&session.doc.project(), &session.view).filter(|graph| graph.asset() == *asset)
}

/// The uses of the open machine, and the way back to watching it on its own.
fn use_choices(project: &Project, graph: &OpenGraph) -> Vec<Choice<Picked>> {
    let mut choices = Vec::new();
    for machine in project.machines.keys() {
        let states = project.states_in_run(machine).into_iter();
        for (path, _) in states.filter(|(_, state)| state.used_machine() == Some(&graph.name)) {
            let is_watched = graph
                .through
                .as_ref()
                .is_some_and(|it| (&it.machine, &it.path) == (machine, &path));
            let (label, picked) =
                (format!("{machine}: {path}"), Picked::Use(machine.clone(), path));
            let detail = "Watch this use".to_owned();
            choices.push(Choice { detail, ..Choice::new(picked, label).current(is_watched) });
        }
    }
    choices.extend(
        graph
            .through
            .as_ref()
            .map(|_| Choice::new(Picked::NoUse, format!("{} on its own", graph.name))),
    );
    choices
}

/// The menu of [`watch_picker`], under any button.
pub fn watch_menu(button: &egui::Response, session: &mut Session, asset: &Asset) {
    let (project, graph) = (session.doc.project(), open_graph(session, asset));
    let asset = &running_asset(session, asset);
    let menu = || {
        let watched = session.run().watched(asset);
        let (runners, scene) =
            (session.run().runners(asset), session.run().scene().unwrap_or_default());
        let watch = |name: &String| {
            Choice::new(Picked::Watch(name.clone()), name).current(watched.as_ref() == Some(name))
        };
        // Only the game can give its own objects an asset.
        let is_mock = session.playback.game().is_none();
        let taken = HashSet::<_>::from_iter(&runners);
        let others = scene.objects.keys().filter(|name| is_mock && !taken.contains(name));
        let give = |name: &String| Choice {
            detail: format!("Give it the {}", asset.noun()),
            ..Choice::new(Picked::Give(name.clone()), name)
        };
        let menu = runners
            .iter()
            .map(watch)
            .chain(graph.iter().flat_map(|graph| use_choices(&project, graph)))
            .chain(others.map(give))
            .collect::<picker::Menu<_>>();
        if is_mock { menu.adding("an object", Picked::New) } else { menu }
    };
    let (object, runs_it) = match picker::popup(button, menu) {
        Some(Picked::Watch(name)) => (Some(name), true),
        Some(Picked::Give(name)) => (Some(name), false),
        Some(Picked::New(name)) => (session.doc.add_named_mock(&name), false),
        Some(Picked::Use(machine, path)) => {
            return session.view.watch_use(&project, &machine, &path);
        }
        Some(Picked::NoUse) if let Some(graph) = graph => {
            return session.view.leave_use(graph.id());
        }
        Some(Picked::NoUse) | None => return,
    };
    let Some(object) = object else { return };
    if !runs_it {
        actions::give(&mut session.doc, &object, asset);
    }
    session.playback.watch(&object);
}
