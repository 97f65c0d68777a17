//! A state machine's graph.

mod commands;
mod drawing;
mod edits;
mod lights;
mod toolbar;

use std::sync::Arc;

pub use commands::{copied_states, is_enabled, remove, run};
pub use drawing::Drawing;
pub use edits::paste_states;
use egui::Ui;
use gatewright_canvas::{Canvas, Intent, Selection as Picked};

use crate::editor::commands::{self as table, ARROW_COMMANDS, GROUND_COMMANDS, STATE_COMMANDS};
use crate::editor::session::Session;
use crate::editor::session::graph::{GraphCue, GraphView, OpenGraph, Piece};
use crate::editor::theme;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let Some(graph) = session.open_graph() else { return };
    toolbar::show(ui, session, &graph);
    let Some(graph) = session.open_graph() else { return };
    let drawing = up_to_date(ui.ctx(), session, &graph);
    let (lights, palette) = (lights::of(session, &graph), theme::canvas_palette(ui));
    let view = session.graph_view(&graph);
    take_cue(view, &drawing);
    let canvas = Canvas {
        diagram: &drawing.diagram,
        selection: &picked(&graph),
        lights: &lights,
        palette: &palette,
    };
    let shown = canvas.show(ui, view.viewport());
    for intent in shown.intents {
        // An earlier intent may have changed the machine or the selection.
        if let Some(graph) = session.open_graph() {
            carry_out(session, &graph, &drawing, intent);
        }
        ui.ctx().request_repaint();
    }
    shown.response.context_menu(|ui| {
        let commands = match graph.selected.first() {
            Some(Piece::Transition(_)) => ARROW_COMMANDS,
            Some(Piece::InitialArrow) | None => GROUND_COMMANDS,
            Some(_) => STATE_COMMANDS,
        };
        table::context_menu(ui, session, commands);
    });
}

fn up_to_date(ctx: &egui::Context, session: &mut Session, graph: &OpenGraph) -> Arc<Drawing> {
    let (catalog, compiled) = (session.catalog(), session.compiled());
    let known = &mut session.graph_view(graph).drawing;
    known.take_if(|drawing| !drawing.is_of(graph, &catalog, &compiled));
    known.get_or_insert_with(|| Arc::new(Drawing::new(ctx, graph, catalog, &compiled))).clone()
}

fn take_cue(view: &mut GraphView, drawing: &Drawing) {
    match view.cue.take() {
        Some(GraphCue::FrameAll) => view.viewport().frame_all(),
        Some(GraphCue::Reveal(piece)) if piece.is_arrow() => {
            view.viewport().reveal_edge(piece.edge())
        }
        Some(GraphCue::Reveal(piece)) => view.viewport().reveal(piece.node()),
        Some(GraphCue::Rename(piece)) if drawing.has(piece) => {
            view.viewport().reveal(piece.node());
            view.viewport().start_renaming(piece.node());
        }
        _ => {}
    }
}

fn picked(graph: &OpenGraph) -> Picked {
    let (arrows, boxes): (Vec<Piece>, _) =
        graph.selected.iter().partition(|piece| piece.is_arrow());
    Picked {
        nodes: boxes.into_iter().map(Piece::node).collect(),
        edges: arrows.into_iter().map(Piece::edge).collect(),
    }
}

fn carry_out(
    session: &mut Session,
    graph: &OpenGraph,
    drawing: &Drawing,
    intent: Intent,
) -> Option<()> {
    let piece = |number| drawing.piece(number);
    match intent {
        Intent::Select(Picked { nodes, edges }) => {
            let numbers = nodes.iter().map(|node| node.0).chain(edges.iter().map(|edge| edge.0));
            session.select_pieces(graph, numbers.filter_map(piece).collect());
        }
        Intent::Move(moves) => edits::place(session, graph, "Move", &moves),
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
        Intent::Menu { at } => session.graph_view(graph).menu_spot = Some(at),
    }
    Some(())
}
