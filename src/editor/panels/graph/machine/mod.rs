//! A state machine's graph.

mod commands;
mod density;
mod edits;
mod follow;
mod lights;
mod menu;
mod nesting;
mod outline;
mod sketch;

use std::sync::Arc;

pub use commands::label;
pub(super) use commands::{is_enabled, remove, run};
pub(super) use edits::{copy, forget_positions, lay_out, paste_states, place};
use egui::Ui;
use gatewright_canvas::Intent;
pub use nesting::move_to;

use self::edits::Spot;
use crate::editor::session::{
    Doc, Drawing, GraphView, Level, OpenGraph, Piece, Session, Source, View,
};

pub(super) fn show(ui: &mut Ui, session: &mut Session, graph: &OpenGraph) {
    let (lights, innermost) = lights::of(session.run(), graph);
    if session.view.graphs.of(graph.id()).outline.is_shown {
        outline::show(ui, session, graph, &lights);
    }
    // The outline may have changed the machine or the level.
    let Some(graph) = &OpenGraph::of(&session.doc.project(), &session.view) else { return };
    let drawing = drawing(ui, session, graph);
    let shown = super::canvas(ui, session, graph.id(), &drawing, &lights, &|_, _| None);
    follow::keep_up(ui.ctx(), session.view.graphs.of(graph.id()), graph, innermost);
    for intent in shown.intents {
        // An earlier intent may have changed the machine or the selection.
        if let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view) {
            carry_out(&mut session.doc, &mut session.view, &graph, &drawing, intent);
        }
    }
    shown.response.context_menu(|ui| menu::show(ui, session, graph));
}

fn drawing(ui: &Ui, session: &mut Session, graph: &OpenGraph) -> Arc<Drawing> {
    let Session { doc, view, analysis, tests, .. } = session;
    let asset = graph.asset();
    let draw = |view: &mut GraphView, shows_actions| {
        let level = Level {
            machine: graph.machine.clone(),
            path: graph.level.clone(),
            shows_actions,
            catalog: doc.catalog(),
            problems: doc.compiled().problems_in(&asset).to_vec(),
            warnings: analysis.warnings().of_asset(&asset),
        };
        let (source, unreached) =
            (Source::Level(level.clone()), tests.gaps().map(|gaps| gaps.parts.clone()));
        Drawing::of(ui.ctx(), view, source, unreached, move || sketch::describe(&level))
    };
    density::drawing(view.graphs.of(graph.id()), graph, ui.available_size(), draw)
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
            // Of a bundle only the selected arrows go, if any is selected.
            let (selected, others): (Vec<Piece>, _) =
                drawing.arrows(edge).partition(|it| graph.selected.contains(it));
            let arrows = if selected.is_empty() { others } else { selected };
            edits::retarget(doc, view, graph, &arrows, piece(to.0)?)
        }
        Intent::Reorder { region, onto } => {
            let index = nesting::index_of(graph, &graph.path_of(piece(onto.0)?)?)?;
            nesting::reorder(doc, graph, &graph.path_of(piece(region.0)?)?, index)
        }
        Intent::Open(node) => commands::open(doc, view, graph, piece(node.0)?),
        Intent::Rename { node, name } => edits::rename(doc, graph, piece(node.0)?, &name),
        _ => {}
    }
    Some(())
}
