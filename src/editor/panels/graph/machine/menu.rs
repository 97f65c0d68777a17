//! The context menu of a machine's graph and outline.

use egui::Ui;
use gatewright_model::Project;

use super::nesting;
use crate::editor::commands::{
    ARROW_COMMANDS, Command, GROUND_COMMANDS, STATE_COMMANDS, context_menu,
};
use crate::editor::panels::state_color;
use crate::editor::session::{OpenGraph, Piece, Session};
use crate::editor::widgets::picker::{self, Choice};

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    // The menu's lines change with the selection, and so must its width.
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.set_min_width(220.0);
    state_lines(ui, session, graph);
    let groups = match graph.selected.first() {
        Some(Piece::Transition(_)) => ARROW_COMMANDS,
        Some(Piece::InitialArrow) | None => GROUND_COMMANDS,
        Some(_) => STATE_COMMANDS,
    };
    // Only what applies, or the menu would be as tall as a small window.
    let applies = |command: &Command| command.is_enabled(Some(session));
    let groups = groups.iter().map(|group| Vec::from_iter(group.iter().copied().filter(applies)));
    let groups = Vec::from_iter(groups.filter(|group| !group.is_empty()));
    context_menu(ui, session, &Vec::from_iter(groups.iter().map(Vec::as_slice)));
}

fn state_lines(ui: &mut Ui, Session { doc, .. }: &mut Session, graph: &OpenGraph) {
    let paths = graph.all_selected_states();
    if paths.is_empty() {
        return;
    }
    if ui.horizontal(|ui| state_color::picker(ui, doc, graph, &paths)).inner {
        ui.close();
    }
    let leaf = graph.lone_state().filter(|(_, it)| it.states.is_empty() && it.entry.is_empty());
    if let Some((path, state)) = leaf
        && let Some(used) = machine_menu(ui, &doc.project(), graph, &state.uses)
    {
        nesting::use_machine(doc, graph, &path, &used);
    }
    ui.separator();
}

/// The submenu of the machines that a state can use. An empty name stands for none.
fn machine_menu(
    ui: &mut Ui,
    project: &Project,
    graph: &OpenGraph,
    current: &str,
) -> Option<String> {
    picker::submenu(ui, "Use a machine", || {
        let others = project.machines.keys().filter(|name| **name != graph.name);
        let others = others.map(|name| Choice::new(name.clone(), name).current(name == current));
        let none = Choice::new(String::new(), "None").current(current.is_empty());
        others.chain([none]).collect()
    })
}
