//! What commands do to a machine's graph.

use gatewright_model::edit::Shift;
use gatewright_model::machine::split_path;

use super::edits::{self, Spot, edit};
use super::nesting;
use crate::editor::commands::Command;
use crate::editor::panels::graph::ask_to_delete;
use crate::editor::requests::{Request, request};
use crate::editor::session::{Doc, OpenGraph, Piece, Selection, Session, View};
use crate::editor::widgets::Status;

pub fn is_enabled(view: &View, graph: &OpenGraph, command: Command) -> Option<bool> {
    use Command::*;

    let has_keyboard = view.selection == Selection::Graph;
    let (states, arrows) = (|| graph.selected_states().len(), graph.selected_transitions().len());
    let boxes = graph.selected.iter().filter(|piece| !piece.is_arrow()).count();
    let lone = (graph.selected.len() == 1).then(|| graph.selected[0]);
    Some(match command {
        NewState | NewNote | AutoLayout | FrameAll | ExpandAll | FoldAll => true,
        ToggleOutline | ToggleActions | ToggleFollow => true,
        Connect => lone.is_some_and(|it| !it.is_arrow() && !matches!(it, Piece::Note(_))),
        NewNext if lone == Some(Piece::AnyState) => {
            graph.machine.state(&graph.level).is_some_and(|level| !level.parallel)
        }
        MakeInitial | NewNext => {
            graph.lone_state().is_some_and(|(path, _)| !graph.is_region(&path))
        }
        ToggleParallel => graph.parallel_target().is_some(),
        NewChild => graph.lone_state().is_some_and(|(_, state)| state.uses.is_empty()),
        ToggleFold => graph.lone_state().is_some_and(|(path, _)| graph.can_fold(&path)),
        ToggleFinal => states() > 0,
        OpenState => matches!(lone, Some(Piece::State(_))),
        LeaveState => !graph.level.is_empty() || graph.through.is_some(),
        SwitchTransition => arrows > 0,
        Align(_) => boxes > 1,
        _ if !has_keyboard => return None,
        Paste | SelectAll => true,
        Cut | Copy | Duplicate => graph.selected_parts().len() > arrows,
        Delete => !graph.selected_parts().is_empty(),
        Rename => lone.is_some_and(|it| !it.is_arrow()) && !graph.selected_parts().is_empty(),
        FindUsages => matches!(lone, Some(Piece::State(_))),
        Group => states() > 0,
        Ungroup => graph.selected_states().iter().any(|path| path.contains('/')),
        MoveUp | MoveDown => arrows == 1 || region_step(graph, command).is_some(),
        _ => return None,
    })
}

/// The path of the selected region, if that is the whole selection.
fn lone_region(graph: &OpenGraph) -> Option<String> {
    graph.lone_state().map(|(path, _)| path).filter(|path| graph.is_region(path))
}

/// Where among its siblings a command would put the selected region, if it can go there.
fn region_step(graph: &OpenGraph, command: Command) -> Option<usize> {
    let path = lone_region(graph)?;
    let step = if command == Command::MoveUp { -1 } else { 1 };
    let count = graph.machine.state(split_path(&path).0)?.states.len();
    nesting::index_of(graph, &path)?.checked_add_signed(step).filter(|index| *index < count)
}

/// What a command would do to the open machine as things stand, where its usual label does not say.
pub fn label(session: &Session, command: Command) -> Option<String> {
    let graph = || OpenGraph::of(&session.doc.project(), &session.view);
    Some(match command {
        Command::ToggleFold => {
            if graph()?.lone_state()?.1.is_expanded() { "Fold" } else { "Expand" }.to_owned()
        }
        Command::NewChild if graph()?.lone_state()?.1.parallel => "Add a region".to_owned(),
        Command::MoveUp => lone_region(&graph()?).map(|_| "Run it earlier".to_owned())?,
        Command::MoveDown => lone_region(&graph()?).map(|_| "Run it later".to_owned())?,
        Command::ToggleFollow => {
            let followed = session.view.graphs.get(graph()?.id())?.followed.as_ref();
            followed.map(|_| "Stop following the active state".to_owned())?
        }
        Command::OpenState => format!("Open {}", graph()?.lone_state()?.1.used_machine()?),
        Command::ToggleParallel => {
            let graph = graph()?;
            let (path, state) = graph.parallel_target()?;
            let name = if path.is_empty() { "the machine" } else { split_path(&path).1 };
            format!("Make {name} {}parallel", if state.parallel { "not " } else { "" })
        }
        _ => return None,
    })
}

pub fn run(
    ctx: &egui::Context,
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    command: Command,
) -> Option<()> {
    let first = graph.selected.first().copied();
    match command {
        Command::NewState => {
            let spot = Spot::pointed(view, graph)?;
            edits::add_state(doc, view, graph, &spot, None);
        }
        Command::NewNext => edits::add_next(doc, view, graph, first?)?,
        Command::NewChild => edits::add_unplaced(doc, view, graph, &graph.lone_state()?.0, None)?,
        Command::ToggleOutline => view.graphs.of(graph.id()).outline.is_shown ^= true,
        Command::ToggleActions => {
            let shown = view.graphs.of(graph.id());
            shown.chosen_actions = Some(!shown.shows_actions());
        }
        Command::ToggleFollow => {
            let followed = &mut view.graphs.of(graph.id()).followed;
            *followed = followed.is_none().then(Vec::new);
        }
        Command::MoveUp | Command::MoveDown if let Some(index) = region_step(graph, command) => {
            nesting::reorder(doc, graph, &lone_region(graph)?, index)
        }
        Command::ToggleFold => nesting::fold(doc, view, graph, first?)?,
        Command::ExpandAll => nesting::fold_all(doc, view, graph, true),
        Command::FoldAll => nesting::fold_all(doc, view, graph, false),
        Command::ToggleParallel => nesting::switch_parallel(doc, view, graph)?,
        Command::NewNote => edits::add_note(doc, view, graph)?,
        Command::OpenState => open(doc, view, graph, first?),
        Command::LeaveState if graph.level.is_empty() => {
            graph.show_user(&doc.project(), view, graph.through.as_ref()?.users.len() - 1)?
        }
        Command::LeaveState => graph.show_part(view, graph.machine.state(&graph.level)?.id()),
        Command::FindUsages => {
            request(ctx, Request::ShowUsages(graph.subject(&graph.path_of(first?)?)))
        }
        Command::Duplicate => edits::duplicate(doc, view, graph)?,
        Command::Delete => ask_to_delete(
            ctx,
            doc,
            view,
            &graph.asset(),
            graph.selected_states().iter().map(|it| graph.subject(it)).collect(),
        ),
        Command::Group => nesting::nest(doc, view, graph),
        Command::Ungroup => nesting::move_out(doc, view, graph),
        _ => change(doc, graph, command),
    }
    Some(())
}

/// Opens a state or the machine that it uses, or goes to a state beyond the level's border.
pub(super) fn open(doc: &mut Doc, view: &mut View, graph: &OpenGraph, piece: Piece) {
    let Some((path, id)) = graph.path_of(piece).zip(piece.part()) else { return };
    match graph.machine.state(&path).and_then(|state| state.used_machine()) {
        _ if !graph.shows(&path) => graph.show_part(view, id),
        Some(used) => {
            if graph.open_use(&doc.project(), view, &path).is_none() {
                doc.tell(Status::Error, format!("there is no machine \"{used}\""));
            }
        }
        None => graph.open_level(view, &path),
    }
}

fn change(doc: &mut Doc, graph: &OpenGraph, command: Command) {
    let (states, arrows) = (graph.selected_states(), graph.selected_transitions());
    let label = if matches!(command, Command::MoveUp | Command::MoveDown) {
        "Change priority"
    } else {
        command.label()
    };
    doc.edit(label, |project, _| {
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

pub fn remove(doc: &mut Doc, view: &mut View, graph: &OpenGraph, label: &str) {
    edit(doc, view, graph, label, |project, _| {
        project.machine_mut(&graph.name).map(|it| it.remove(&graph.selected_parts()))
    });
}
