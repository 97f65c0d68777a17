//! A state machine's graph.

mod commands;
mod edits;
mod lights;
mod nesting;
mod sketch;

pub use commands::label;
pub(super) use commands::{is_enabled, remove, run};
pub(super) use edits::{copy, lay_out, paste_states, place};
use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{PopupCloseBehavior, Ui};
use gatewright_canvas::Intent;
use gatewright_model::Project;

use self::edits::Spot;
use crate::editor::commands::{ARROW_COMMANDS, GROUND_COMMANDS, STATE_COMMANDS, context_menu};
use crate::editor::session::{Doc, Drawing, Level, OpenGraph, Piece, Session, Source, View};
use crate::editor::widgets::picker::{self, Choice};

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let (id, asset) = (graph.machine.top.id(), graph.asset());
    let level = Level {
        machine: graph.machine.clone(),
        path: graph.level.clone(),
        catalog: session.doc.catalog(),
        problems: session.doc.compiled().problems_in(&asset).to_vec(),
        warnings: session.analysis.warnings().of_asset(&asset),
    };
    let source = Source::Level(level.clone());
    let unreached = session.tests.gaps().map(|gaps| gaps.parts.clone());
    let drawing = Drawing::of(ui.ctx(), session.view.graphs.of(id), source, unreached, move || {
        sketch::describe(&level)
    });
    let lights = lights::of(session.run(), graph);
    let shown = super::canvas(ui, session, id, &drawing, &lights, &|_, _| None);
    for intent in shown.intents {
        // An earlier intent may have changed the machine or the selection.
        if let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view) {
            carry_out(&mut session.doc, &mut session.view, &graph, &drawing, intent);
        }
    }
    shown.response.context_menu(|ui| {
        // The menu's lines change with the selection, and so must its width.
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let commands = match graph.selected.first() {
            Some(Piece::Transition(_)) => ARROW_COMMANDS,
            Some(Piece::InitialArrow) | None => GROUND_COMMANDS,
            Some(_) => STATE_COMMANDS,
        };
        if let Some((path, state)) =
            graph.lone_state().filter(|(_, it)| it.states.is_empty() && it.entry.is_empty())
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            if let Some(used) = machine_menu(ui, &session.doc.project(), graph, &state.uses) {
                nesting::use_machine(&mut session.doc, graph, &path, &used);
            }
            ui.separator();
        }
        context_menu(ui, session, commands);
    });
}

/// The submenu of the machines that a state can use. An empty name stands for none.
fn machine_menu(
    ui: &mut Ui,
    project: &Project,
    graph: &OpenGraph,
    current: &str,
) -> Option<String> {
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (_, shown) = SubMenuButton::new("Use a machine").config(stays_open).ui(ui, |ui| {
        ui.set_width(240.0);
        let others = project.machines.keys().filter(|name| **name != graph.name);
        let others = others.map(|name| Choice::new(name.clone(), name).current(name == current));
        let none = Choice::new(String::new(), "None").current(current.is_empty());
        let id = ui.scope_id().with("machines");
        picker::contents(ui, id, others.chain([none]).collect()).inspect(|_| ui.close())
    });
    shown?.inner
}

fn carry_out(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    drawing: &Drawing,
    intent: Intent,
) -> Option<()> {
    let piece = |number| drawing.piece(number);
    match intent {
        Intent::Connect { from, to } => {
            edits::connect(doc, view, graph, piece(from.0)?, piece(to.0)?)
        }
        Intent::CreateAndConnect { from, at } => {
            let spot = Spot::at(view, graph, at)?;
            edits::add_state(doc, view, graph, &spot, piece(from.0))
        }
        Intent::Create { at } => {
            let spot = Spot::at(view, graph, at)?;
            edits::add_state(doc, view, graph, &spot, None)
        }
        Intent::MoveInto { frame, nodes } => {
            nesting::move_into(doc, view, graph, frame, nodes.first()?.1)?
        }
        Intent::Fold(node) => nesting::fold(doc, view, graph, piece(node.0)?)?,
        Intent::Retarget { edge, to } => {
            edits::retarget(doc, view, graph, piece(edge.0)?, piece(to.0)?)
        }
        Intent::Open(node) => commands::open(doc, view, graph, piece(node.0)?),
        Intent::Rename { node, name } => edits::rename(doc, graph, piece(node.0)?, &name),
        _ => {}
    }
    Some(())
}
