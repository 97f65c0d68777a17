//! The graphs: of a machine's states, and of a sequence's or checklist's cards.

mod cards;
mod machine;
mod toolbar;

pub use cards::card_lights;
use egui::{Pos2, Ui, Vec2};
use gatewright_canvas::{Canvas, Diagram, Intent, Lights, NodeId, Selection as Picked, Shown};
use gatewright_model::edit::Clipping;
use gatewright_model::{Asset, PartId, Project, Subject};
use indexmap::IndexSet;
pub use machine::{label, move_to as move_states};
pub use toolbar::{watch_menu, watch_picker};

use crate::editor::commands::Command;
use crate::editor::modals::{Modal, Progress};
use crate::editor::requests::request;
use crate::editor::session::{
    Board, Doc, Drawing, Graph, GraphCue, GraphView, OpenGraph, Piece, Session, View,
};
use crate::editor::widgets::Status;
use crate::editor::{Editor, theme};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    toolbar::show(ui, session);
    match Graph::of(&session.doc.project(), &session.view) {
        Some(Graph::Machine(graph)) => machine::show(ui, session, &graph),
        Some(Graph::Cards(board)) => cards::show(ui, session, &board),
        None => {}
    }
}

/// Whether a command can run on the open graph, or `None` if it is not for the graph to say.
pub fn is_enabled(project: &Project, view: &View, command: Command) -> Option<bool> {
    match Graph::of(project, view)? {
        Graph::Machine(graph) => machine::is_enabled(view, &graph, command),
        Graph::Cards(board) => cards::is_enabled(view, &board, command),
    }
}

/// Runs a command for which [`is_enabled`] is true.
pub fn run(ctx: &egui::Context, doc: &mut Doc, view: &mut View, command: Command) -> Option<()> {
    let graph = Graph::of(&doc.project(), view)?;
    if let Command::Cut | Command::Copy = command {
        let clipping = match &graph {
            Graph::Cards(board) => cards::copy(doc, view, board),
            Graph::Machine(graph) => machine::copy(doc, view, graph),
        };
        ctx.copy_text(clipping?.to_ron());
    }
    let shown = view.graphs.of(graph.id());
    let (drawing, first) = (shown.drawing.clone()?, shown.selected.first().copied());
    match (command, &graph) {
        (Command::Cut, _) => remove_selected(doc, view, "Cut"),
        (Command::Connect, _) => shown.viewport().start_connecting(first?.node()),
        (Command::FrameAll, _) => shown.cue = Some(GraphCue::FrameAll),
        (Command::Rename, _) => shown.cue = Some(GraphCue::Rename(first?)),
        (Command::SelectAll, _) => graph.select(view, drawing.boxes()),
        (Command::Align(align), _) => {
            let places = drawing.diagram.aligned(&picked(&shown.selected, &drawing), align);
            place(doc, view, "Align", &places);
        }
        (_, Graph::Cards(board)) => cards::run(ctx, doc, view, board, command),
        (_, Graph::Machine(graph)) => machine::run(ctx, doc, view, graph, command)?,
    }
    Some(())
}

impl Editor {
    pub(in crate::editor) fn auto_layout(&mut self) {
        let Some(session) = &mut self.session else { return };
        let Some(asset) = session.view.shown_graph(&session.doc.project()) else { return };
        if let Some(board) = Board::of(&session.doc.project(), &session.view) {
            session.view.graphs.of(asset).cue = Some(GraphCue::FrameReadably);
            return cards::lay_out(&mut session.doc, &board);
        }
        let Some(drawing) = session.view.graphs.of(asset).drawing.clone() else { return };
        if drawing.diagram.node_ids().nth(Diagram::MOST_TO_FIT).is_none()
            && let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view)
        {
            return machine::forget_positions(&mut session.doc, &mut session.view, &graph);
        }
        let lay_out = move |progress: &Progress| {
            progress.begin("Finding a place for each box", 0.1)?;
            Some(drawing.diagram.auto_layout())
        };
        self.work("Laying out".to_owned(), lay_out, move |editor, places| {
            let Some(session) = &mut editor.session else { return };
            session.view.graphs.of(asset).cue = Some(GraphCue::FrameReadably);
            if let Some(graph) = OpenGraph::of(&session.doc.project(), &session.view) {
                machine::lay_out(&mut session.doc, &mut session.view, &graph, &places);
            }
        });
    }
}

fn place(doc: &mut Doc, view: &mut View, label: &str, places: &[(NodeId, Pos2)]) {
    match Graph::of(&doc.project(), view) {
        Some(Graph::Cards(board)) => cards::place(doc, view, &board, label, places),
        Some(Graph::Machine(graph)) => machine::place(doc, view, &graph, label, places),
        None => {}
    }
}

pub fn remove_selected(doc: &mut Doc, view: &mut View, label: &str) {
    match Graph::of(&doc.project(), view) {
        Some(Graph::Cards(board)) => cards::remove(doc, view, &board, label),
        Some(Graph::Machine(graph)) => machine::remove(doc, view, &graph, label),
        None => {}
    }
}

pub fn paste(doc: &mut Doc, view: &mut View, graph: &Graph, clipping: Clipping) {
    match graph {
        Graph::Cards(board) => cards::paste(doc, view, board, clipping),
        Graph::Machine(graph) => machine::paste_states(doc, view, graph, clipping),
    }
}

/// Selects the nearest box in a direction.
pub fn step_selection(project: &Project, view: &mut View, direction: Vec2) -> Option<()> {
    let graph = Graph::of(project, view)?;
    let shown = view.graphs.of(graph.id());
    let (drawing, from) =
        (shown.drawing.clone()?, shown.selected.iter().find(|piece| !piece.is_arrow()));
    let next =
        drawing.piece(drawing.diagram.neighbour(from.map(|piece| piece.node()), direction)?.0)?;
    shown.cue = Some(GraphCue::Reveal(next));
    graph.select(view, vec![next]);
    Some(())
}

/// The arrows of a graph are in plain sight, so only usages in other assets are worth a question.
fn ask_to_delete(
    ctx: &egui::Context,
    doc: &mut Doc,
    view: &mut View,
    asset: &Asset,
    subjects: Vec<Subject>,
) {
    let mut usages = doc.project().usages_of_any(&subjects, &doc.catalog());
    usages.retain(|place| place.asset != *asset);
    match subjects.into_iter().next().filter(|_| !usages.is_empty()) {
        Some(subject) => request(ctx, Modal::Delete { subject, usages }),
        None => remove_selected(doc, view, "Delete"),
    }
}

/// Draws the canvas. The intents that are alike for all graphs are carried out, and the rest returned.
fn canvas(
    ui: &mut Ui,
    Session { doc, view, playback, .. }: &mut Session,
    asset: PartId,
    drawing: &Drawing,
    lights: &Lights,
    refusal: &dyn Fn(NodeId, NodeId) -> Option<String>,
) -> Shown {
    let breakpoints = playback.breakpoints.parts().iter().map(|it| it.bits()).collect();
    let lights = &mut Lights { breakpoints, ..lights.clone() };
    drawing.bundles.light(lights);
    let (state, palette) = (view.graphs.of(asset), &theme::canvas_palette(ui));
    take_cue(state, drawing);
    let selection = &picked(&state.selected, drawing);
    let canvas = Canvas { diagram: &drawing.diagram, selection, lights, palette };
    let mut shown = canvas.show_with(ui, state.viewport(), refusal);
    if !shown.intents.is_empty() {
        ui.ctx().request_repaint();
    }
    shown.intents.retain(|intent| {
        match intent {
            Intent::Select(Picked { nodes, edges })
                if let Some(graph) = Graph::of(&doc.project(), view) =>
            {
                let boxes = nodes.iter().filter_map(|node| drawing.piece(node.0));
                let arrows = edges.iter().flat_map(|edge| drawing.arrows(*edge));
                graph.select(view, boxes.chain(arrows).collect());
            }
            Intent::Move(moves) => place(doc, view, "Move", moves),
            Intent::Menu { at } => view.graphs.of(asset).menu_spot = Some(*at),
            Intent::Refused(reason) => doc.tell(Status::Error, reason),
            _ => return true,
        }
        false
    });
    shown
}

fn take_cue(view: &mut GraphView, drawing: &Drawing) {
    match view.cue.take() {
        Some(GraphCue::FrameAll) => view.viewport().frame_all(),
        Some(GraphCue::FrameReadably) => view.viewport().frame_readably(),
        Some(GraphCue::Reveal(piece)) if piece.is_arrow() => {
            view.viewport().reveal_edge(drawing.bundles.drawn_as(piece.edge()))
        }
        Some(GraphCue::Reveal(piece)) => view.viewport().reveal(piece.node()),
        Some(GraphCue::Fit(piece)) => view.viewport().fit(piece.node()),
        Some(GraphCue::Rename(piece)) if drawing.has(piece) => {
            view.viewport().reveal(piece.node());
            view.viewport().start_renaming(piece.node());
        }
        _ => {}
    }
}

fn picked(selected: &[Piece], drawing: &Drawing) -> Picked {
    let (arrows, boxes): (Vec<Piece>, _) = selected.iter().partition(|piece| piece.is_arrow());
    let edges: IndexSet<_> = arrows.iter().map(|it| drawing.bundles.drawn_as(it.edge())).collect();
    Picked { nodes: boxes.into_iter().map(Piece::node).collect(), edges: Vec::from_iter(edges) }
}

/// Where the user points: at the context menu, or else with the pointer.
fn pointed_spot(view: &mut GraphView) -> Option<Pos2> {
    view.menu_spot.take().or(view.viewport().pointer())
}

/// Where a new card goes: where the user points, or else in the middle of the view.
fn free_spot(view: &mut GraphView) -> Pos2 {
    let wanted = pointed_spot(view).unwrap_or(view.viewport().center());
    view.drawing.as_ref().map_or(wanted, |drawing| drawing.diagram.free_spot_near(None, wanted))
}

/// Where a copy of the selected boxes goes: right under them, in the frame of the first.
fn spot_below(view: &GraphView) -> Option<Pos2> {
    let diagram = &view.drawing.as_ref()?.diagram;
    let boxes = view
        .selected
        .iter()
        .filter(|it| it.part().is_some())
        .filter_map(|it| diagram.node_rect(it.node()));
    let (first, all) = (boxes.clone().next()?, boxes.reduce(|a, b| a.union(b))?);
    let below = first.center() + Vec2::DOWN * (all.height() + 40.0);
    Some(diagram.free_spot_near(selected_frame(view), below))
}

/// The frame that the first of the selected boxes is in.
fn selected_frame(view: &GraphView) -> Option<NodeId> {
    let first = view.selected.iter().find(|it| it.part().is_some() && !it.is_arrow())?;
    view.drawing.as_ref()?.diagram.parent(first.node())
}
