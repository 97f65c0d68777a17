//! What commands do to a graph.

use gatewright_model::edit::Shift;
use gatewright_model::machine::split_path;
use gatewright_model::{Asset, EditError, Project};

use super::edits::{self, edit};
use super::picked;
use crate::editor::commands::Command;
use crate::editor::modals::Modal;
use crate::editor::session::graph::{GraphCue, OpenGraph, Piece};
use crate::editor::session::view::Selection;
use crate::editor::session::{Request, Session};

/// Whether a command can run on the open graph, or `None` if it is not for the graph to say.
pub fn is_enabled(session: &Session, command: Command) -> Option<bool> {
    use Command::*;
    let graph = session.open_graph()?;
    let has_keyboard = session.view.selection == Selection::Graph;
    let (states, arrows) = (|| graph.selected_states().len(), graph.selected_transitions().len());
    let boxes = graph.selected.iter().filter(|piece| !piece.is_arrow()).count();
    let lone = (graph.selected.len() == 1).then(|| graph.selected[0]);
    Some(match command {
        NewState | NewNote | AutoLayout | FrameAll => true,
        Connect => lone.is_some_and(|it| !it.is_arrow() && !matches!(it, Piece::Note(_))),
        MakeInitial => states() == 1,
        ToggleFinal => states() > 0,
        OpenState => matches!(lone, Some(Piece::State(_))),
        LeaveState => !graph.level.is_empty(),
        SwitchTransition => arrows > 0,
        Align(_) => boxes > 1,
        _ if !has_keyboard => return None,
        Paste | SelectAll => true,
        Cut | Copy | Duplicate => graph.selected_parts().len() > arrows,
        Delete => !graph.selected_parts().is_empty(),
        Rename => lone.is_some_and(|it| !it.is_arrow()) && !graph.selected_parts().is_empty(),
        FindUsages => matches!(lone, Some(Piece::State(_))),
        Group => states() > 0,
        Ungroup => states() > 0 && !graph.level.is_empty(),
        MoveUp | MoveDown => arrows == 1,
        _ => return None,
    })
}

pub fn copied_states(session: &mut Session) -> Option<String> {
    let graph = session.open_graph()?;
    edits::copy(session, &graph).map(|clipping| clipping.to_ron())
}

/// Runs a command for which [`is_enabled`] is true.
pub fn run(session: &mut Session, command: Command) -> Option<()> {
    let graph = &session.open_graph()?;
    let (first, drawing) =
        (graph.selected.first().copied(), session.graph_view(graph).drawing.clone()?);
    match command {
        Command::NewState => {
            let at = edits::free_spot(session, graph);
            edits::add_state(session, graph, at, None);
        }
        Command::NewNote => edits::add_note(session, graph),
        Command::Connect => session.graph_view(graph).viewport().start_connecting(first?.node()),
        Command::OpenState => open(session, graph, first?),
        Command::LeaveState => session.show_part(graph.machine.state(&graph.level)?.id()),
        Command::FrameAll => session.graph_view(graph).cue = Some(GraphCue::FrameAll),
        Command::AutoLayout => {
            edits::place(session, graph, "Lay out", &drawing.diagram.auto_layout());
            session.graph_view(graph).cue = Some(GraphCue::FrameAll);
        }
        Command::Align(align) => {
            edits::place(session, graph, "Align", &drawing.diagram.aligned(&picked(graph), align))
        }
        Command::SelectAll => {
            let boxes = drawing
                .diagram
                .positions()
                .into_iter()
                .filter_map(|(node, _)| drawing.piece(node.0));
            session.select_pieces(graph, boxes.collect());
        }
        Command::Rename => edits::start_renaming(session, graph, first?),
        Command::FindUsages => session.show_usages(graph.subject(&graph.path_of(first?)?)),
        Command::Duplicate => edits::duplicate(session, graph),
        Command::Cut => remove(session, graph, "Cut"),
        Command::Delete => ask_to_delete(session, graph),
        Command::Group => nest(session, graph),
        Command::Ungroup => move_out(session, graph),
        _ => change(session, graph, command),
    }
    Some(())
}

/// Opens a state of this level, or goes to one beyond its border.
pub(super) fn open(session: &mut Session, graph: &OpenGraph, piece: Piece) {
    match graph.path_of(piece).zip(piece.part()) {
        Some((path, _)) if split_path(&path).0 == graph.level => session.open_level(graph, &path),
        Some((_, id)) => session.show_part(id),
        None => {}
    }
}

fn change(session: &mut Session, graph: &OpenGraph, command: Command) {
    let (states, arrows) = (graph.selected_states(), graph.selected_transitions());
    let label = if matches!(command, Command::MoveUp | Command::MoveDown) {
        "Change priority"
    } else {
        command.label()
    };
    session.edit(label, |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        let (mut states, mut arrows) = (states.iter(), arrows.into_iter());
        match command {
            Command::MakeInitial => states.try_for_each(|path| machine.make_initial(path)),
            Command::ToggleFinal => {
                states.try_for_each(|path| machine.state_mut(path).map(|it| it.is_final ^= true))
            }
            Command::SwitchTransition => {
                arrows.try_for_each(|id| machine.transition_mut(id).map(|it| it.active ^= true))
            }
            Command::MoveUp => arrows.try_for_each(|id| machine.shift_transition(id, Shift::Up)),
            Command::MoveDown => {
                arrows.try_for_each(|id| machine.shift_transition(id, Shift::Down))
            }
            _ => Ok(()),
        }
    });
}

/// The arrows of this level are in plain sight, so only usages elsewhere are worth a question.
fn ask_to_delete(session: &mut Session, graph: &OpenGraph) {
    let (project, catalog) = (session.project(), session.catalog());
    let mut usages = project.usages_of_any(
        &graph.selected_states().iter().map(|it| graph.subject(it)).collect::<Vec<_>>(),
        &catalog,
    );
    usages.retain(|place| !matches!(place.asset, Asset::Machine(_)));
    match graph.selected_states().first().filter(|_| !usages.is_empty()) {
        Some(first) => {
            let modal = Modal::Usages { subject: graph.subject(first), usages, deleting: true };
            session.requests.push(Request::Modal(modal));
        }
        None => remove(session, graph, "Delete"),
    }
}

pub fn remove(session: &mut Session, graph: &OpenGraph, label: &str) {
    edit(session, graph, label, |project, _| {
        project.machine_mut(&graph.name).map(|it| it.remove(&graph.selected_parts()))
    });
}

fn nest(session: &mut Session, graph: &OpenGraph) {
    let parent = edit(session, graph, "Put states in a parent", |project, catalog| {
        let path = project.nest_states(&graph.name, &graph.selected_states(), catalog)?;
        id_at(project, graph, &path)
    });
    parent.into_iter().for_each(|parent| edits::start_renaming(session, graph, parent));
}

fn move_out(session: &mut Session, graph: &OpenGraph) {
    let outer = split_path(&graph.level).0;
    let moved = edit(session, graph, "Move states out", |project, catalog| {
        let move_one = |path: String| {
            let path = project.move_state(&graph.name, &path, outer, catalog)?;
            // Its old place means nothing in the outer level.
            project.machine_mut(&graph.name)?.state_mut(&path)?.position = None;
            id_at(project, graph, &path)
        };
        graph.selected_states().into_iter().map(move_one).collect()
    });
    if let Some((moved, graph)) = moved.zip(session.open_graph()) {
        session.open_level(&graph, outer);
        session.select_pieces(&graph, moved);
    }
}

fn id_at(project: &Project, graph: &OpenGraph, path: &str) -> Result<Piece, EditError> {
    let state = project.machines.get(&graph.name).and_then(|machine| machine.state(path));
    state.map(|state| Piece::State(state.id())).ok_or(EditError::Gone)
}
