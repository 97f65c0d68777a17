//! A state machine's graph.

mod commands;
mod edits;
mod lights;
mod sketch;

pub(super) use commands::{is_enabled, remove, run};
pub(super) use edits::{copy, paste_states, place};
use egui::Ui;
use gatewright_canvas::Intent;

use super::drawing::{Drawing, Level, Source};
use crate::editor::commands::{ARROW_COMMANDS, GROUND_COMMANDS, STATE_COMMANDS, context_menu};
use crate::editor::session::Session;
use crate::editor::session::graph::{OpenGraph, Piece};

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let (id, asset) = (graph.machine.top.id(), graph.asset());
    let level = Level {
        machine: graph.machine.clone(),
        path: graph.level.clone(),
        catalog: session.catalog(),
        problems: session.compiled().problems_in(&asset).to_vec(),
        warnings: session.warnings.of_asset(&asset),
    };
    let source = Source::Level(level.clone());
    let drawing = Drawing::of(ui.ctx(), session, id, source, move || sketch::describe(&level));
    let lights = lights::of(session, graph);
    let shown = super::canvas(ui, session, id, &drawing, &lights, &|_, _| None);
    for intent in shown.intents {
        // An earlier intent may have changed the machine or the selection.
        if let Some(graph) = session.open_graph() {
            carry_out(session, &graph, &drawing, intent);
        }
    }
    shown.response.context_menu(|ui| {
        let commands = match graph.selected.first() {
            Some(Piece::Transition(_)) => ARROW_COMMANDS,
            Some(Piece::InitialArrow) | None => GROUND_COMMANDS,
            Some(_) => STATE_COMMANDS,
        };
        context_menu(ui, session, commands);
    });
}

fn carry_out(
    session: &mut Session,
    graph: &OpenGraph,
    drawing: &Drawing,
    intent: Intent,
) -> Option<()> {
    let piece = |number| drawing.piece(number);
    match intent {
        Intent::Connect { from, to } => {
            edits::connect(session, graph, piece(from.0)?, piece(to.0)?)
        }
        Intent::CreateAndConnect { from, at } => {
            edits::add_state(session, graph, at, piece(from.0))
        }
        Intent::Create { at } => edits::add_state(session, graph, at, None),
        Intent::Retarget { edge, to } => {
            edits::retarget(session, graph, piece(edge.0)?, piece(to.0)?)
        }
        Intent::Open(node) => commands::open(session, graph, piece(node.0)?),
        Intent::Rename { node, name } => edits::rename(session, graph, piece(node.0)?, &name),
        _ => {}
    }
    Some(())
}
