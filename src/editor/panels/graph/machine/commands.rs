//! What commands do to a machine's graph.

use gatewright_model::edit::Shift;
use gatewright_model::machine::split_path;
use gatewright_model::{EditError, Project};

use super::edits::{self, edit};
use crate::editor::commands::Command;
use crate::editor::panels::graph::{ask_to_delete, free_spot};

use crate::editor::session::Session;
use crate::editor::session::graph::{OpenGraph, Piece};
use crate::editor::session::view::Selection;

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

pub fn run(session: &mut Session, command: Command) -> Option<()> {
    let graph = &session.open_graph()?;
    let first = graph.selected.first().copied();
    match command {
        Command::NewState => {
            let at = free_spot(session.graph_view(graph));
            edits::add_state(session, graph, at, None);
        }
        Command::NewNote => edits::add_note(session, graph),
        Command::OpenState => open(session, graph, first?),
        Command::LeaveState => session.show_part(graph.machine.state(&graph.level)?.id()),
        Command::FindUsages => session.show_usages(graph.subject(&graph.path_of(first?)?)),
        Command::Duplicate => edits::duplicate(session, graph),
        Command::Delete => ask_to_delete(
            session,
            &graph.asset(),
            graph.selected_states().iter().map(|it| graph.subject(it)).collect(),
        ),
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
