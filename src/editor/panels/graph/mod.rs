//! The graphs: of a machine's states, and of a sequence's or checklist's cards.

mod cards;
mod drawing;
mod machine;
mod toolbar;

pub use cards::card_lights;
pub use drawing::{Drawing, Redrawing};
use egui::{Pos2, Ui, Vec2};
use gatewright_canvas::{Canvas, Intent, Lights, NodeId, Selection as Picked, Shown};
use gatewright_model::edit::Clipping;
use gatewright_model::{Asset, PartId, Subject};
pub use toolbar::{watch_menu, watch_picker};

use crate::editor::commands::Command;
use crate::editor::modals::{Modal, Progress};
use crate::editor::session::graph::{GraphCue, GraphView, Piece};
use crate::editor::session::{Request, Session};
use crate::editor::widgets::Status;
use crate::editor::{Editor, theme};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    toolbar::show(ui, session);
    if let Some(graph) = session.open_graph() {
        machine::show(ui, session, &graph);
    } else if let Some(board) = session.open_board() {
        cards::show(ui, session, &board);
    }
}

/// Whether a command can run on the open graph, or `None` if it is not for the graph to say.
pub fn is_enabled(session: &Session, command: Command) -> Option<bool> {
    match session.open_board() {
        Some(board) => cards::is_enabled(session, &board, command),
        None => machine::is_enabled(session, command),
    }
}

/// Runs a command for which [`is_enabled`] is true.
pub fn run(ctx: &egui::Context, session: &mut Session, command: Command) -> Option<()> {
    let board = session.open_board();
    if let Command::Cut | Command::Copy = command {
        let clipping = match &board {
            Some(board) => cards::copy(session, board),
            None => machine::copy(session, &session.open_graph()?),
        };
        ctx.copy_text(clipping?.to_ron());
    }
    let view = session.view_of(session.shown_graph()?);
    let (drawing, first) = (view.drawing.clone()?, view.selected.first().copied());
    match (command, board) {
        (Command::Cut, _) => remove_selected(session, "Cut"),
        (Command::Connect, _) => view.viewport().start_connecting(first?.node()),
        (Command::FrameAll, _) => view.cue = Some(GraphCue::FrameAll),
        (Command::Rename, _) => view.cue = Some(GraphCue::Rename(first?)),
        (Command::SelectAll, _) => select(session, drawing.boxes()),
        (Command::Align(align), _) => {
            let places = drawing.diagram.aligned(&picked(&view.selected), align);
            place(session, "Align", &places);
        }
        (_, Some(board)) => cards::run(session, &board, command),
        (_, None) => machine::run(session, command)?,
    }
    Some(())
}

impl Editor {
    pub(in crate::editor) fn auto_layout(&mut self) {
        let Some(session) = &mut self.session else { return };
        let Some(asset) = session.shown_graph() else { return };
        if let Some(board) = session.open_board() {
            session.view_of(asset).cue = Some(GraphCue::FrameAll);
            return cards::lay_out(session, &board);
        }
        let Some(drawing) = session.view_of(asset).drawing.clone() else { return };
        let lay_out = move |progress: &Progress| {
            progress.begin("Finding a place for each box", 0.1)?;
            Some(drawing.diagram.auto_layout())
        };
        self.work("Laying out".to_owned(), lay_out, move |editor, places| {
            let Some(session) = &mut editor.session else { return };
            session.view_of(asset).cue = Some(GraphCue::FrameAll);
            place(session, "Lay out", &places);
        });
    }
}

fn select(session: &mut Session, pieces: Vec<Piece>) {
    match (session.open_board(), session.open_graph()) {
        (Some(board), _) => session.select_cards(&board, pieces),
        (_, graph) => graph.iter().for_each(|graph| session.select_pieces(graph, pieces.clone())),
    }
}

fn place(session: &mut Session, label: &str, places: &[(NodeId, Pos2)]) {
    match (session.open_board(), session.open_graph()) {
        (Some(board), _) => cards::place(session, &board, label, places),
        (_, graph) => graph.iter().for_each(|graph| machine::place(session, graph, label, places)),
    }
}

pub fn remove_selected(session: &mut Session, label: &str) {
    match (session.open_board(), session.open_graph()) {
        (Some(board), _) => cards::remove(session, &board, label),
        (_, graph) => graph.iter().for_each(|graph| machine::remove(session, graph, label)),
    }
}

pub fn paste(session: &mut Session, clipping: Clipping) {
    match (session.open_board(), session.open_graph()) {
        (Some(board), _) => cards::paste(session, &board, clipping),
        (_, Some(graph)) => machine::paste_states(session, &graph, clipping),
        _ => {}
    }
}

/// Selects the nearest box in a direction.
pub fn step_selection(session: &mut Session, direction: Vec2) -> Option<()> {
    let view = session.view_of(session.shown_graph()?);
    let (drawing, from) =
        (view.drawing.clone()?, view.selected.iter().find(|piece| !piece.is_arrow()));
    let next =
        drawing.piece(drawing.diagram.neighbour(from.map(|piece| piece.node()), direction)?.0)?;
    view.cue = Some(GraphCue::Reveal(next));
    select(session, vec![next]);
    Some(())
}

/// The arrows of a graph are in plain sight, so only usages in other assets are worth a question.
fn ask_to_delete(session: &mut Session, asset: &Asset, subjects: Vec<Subject>) {
    let mut usages = session.project().usages_of_any(&subjects, &session.catalog());
    usages.retain(|place| place.asset != *asset);
    match subjects.into_iter().next().filter(|_| !usages.is_empty()) {
        Some(subject) => {
            session.requests.push(Request::Modal(Modal::Usages { subject, usages, deleting: true }))
        }
        None => remove_selected(session, "Delete"),
    }
}

/// Draws the canvas. The intents that are alike for all graphs are carried out, and the rest answered.
fn canvas(
    ui: &mut Ui,
    session: &mut Session,
    asset: PartId,
    drawing: &Drawing,
    lights: &Lights,
    refusal: &dyn Fn(NodeId, NodeId) -> Option<String>,
) -> Shown {
    let breakpoints = session.playback.breakpoints.parts().iter().map(|it| it.bits()).collect();
    let lights = &Lights { breakpoints, ..lights.clone() };
    let (view, palette) = (session.view_of(asset), theme::canvas_palette(ui));
    take_cue(view, drawing);
    let canvas = Canvas {
        diagram: &drawing.diagram,
        selection: &picked(&view.selected),
        lights,
        palette: &palette,
    };
    let mut shown = canvas.show_with(ui, view.viewport(), refusal);
    if !shown.intents.is_empty() {
        ui.ctx().request_repaint();
    }
    shown.intents.retain(|intent| {
        match intent {
            Intent::Select(Picked { nodes, edges }) => {
                let numbers =
                    nodes.iter().map(|node| node.0).chain(edges.iter().map(|edge| edge.0));
                select(session, numbers.filter_map(|number| drawing.piece(number)).collect());
            }
            Intent::Move(moves) => place(session, "Move", moves),
            Intent::Menu { at } => session.view_of(asset).menu_spot = Some(*at),
            Intent::Refused(reason) => session.tell(Status::Error, reason),
            _ => return true,
        }
        false
    });
    shown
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

fn picked(selected: &[Piece]) -> Picked {
    let (arrows, boxes): (Vec<Piece>, _) = selected.iter().partition(|piece| piece.is_arrow());
    Picked {
        nodes: boxes.into_iter().map(Piece::node).collect(),
        edges: arrows.into_iter().map(Piece::edge).collect(),
    }
}

/// Where something new goes: at the context menu or the pointer, or else in the middle of the view.
fn free_spot(view: &mut GraphView) -> Pos2 {
    let wanted =
        view.menu_spot.take().or(view.viewport().pointer()).unwrap_or(view.viewport().center());
    view.drawing.as_ref().map_or(wanted, |drawing| drawing.diagram.free_spot_near(wanted))
}

/// Where a copy of the selected boxes goes: right under them.
fn spot_below(view: &GraphView) -> Option<Pos2> {
    let diagram = &view.drawing.as_ref()?.diagram;
    let boxes = view
        .selected
        .iter()
        .filter(|it| it.part().is_some())
        .filter_map(|it| diagram.node_rect(it.node()));
    let (first, all) = (boxes.clone().next()?, boxes.reduce(|a, b| a.union(b))?);
    Some(diagram.free_spot_near(first.center() + Vec2::DOWN * (all.height() + 40.0)))
}
