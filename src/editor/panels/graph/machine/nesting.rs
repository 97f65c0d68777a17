//! What states hold: folding them, making them parallel, and moving states in and out.

use egui::Pos2;
use gatewright_canvas::NodeId;
use gatewright_model::machine::{Found, State, is_inside, split_path};
use gatewright_model::{EditError, Project};

use super::edits::{self, Spot, edit, edit_at};
use crate::editor::session::{Doc, GraphCue, OpenGraph, Piece, View, to_point};

/// The file names only the states that are folded.
pub(super) fn set_expanded(state: &mut State, expanded: bool) {
    state.expanded = (!expanded).then_some(false);
}

/// Expands a parent in place, or folds it. A level that lays itself out goes on doing so.
pub(super) fn fold(doc: &mut Doc, view: &mut View, graph: &OpenGraph, piece: Piece) -> Option<()> {
    let (path, drawing) = (graph.path_of(piece)?, view.graphs.of(graph.id()).drawing.clone()?);
    let expands = !graph.machine.state(&path)?.is_expanded();
    doc.edit(if expands { "Expand state" } else { "Fold state" }, |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        if !expands {
            let places = drawing.diagram.positions_after_folding(piece.node());
            edits::store(machine, graph, &drawing, &places)?;
        }
        machine.state_mut(&path).map(|state| set_expanded(state, expands))
    })?;
    graph.select(view, vec![piece]);
    view.graphs.of(graph.id()).cue = Some(GraphCue::Fit(piece));
    Some(())
}

/// Expands or folds every parent inside the open level.
pub(super) fn fold_all(doc: &mut Doc, view: &mut View, graph: &OpenGraph, expands: bool) {
    doc.edit(if expands { "Expand all" } else { "Fold all" }, |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        for (path, state) in graph.inner_states() {
            if graph.can_fold(&path) && state.is_expanded() != expands {
                set_expanded(machine.state_mut(&path)?, expands);
            }
        }
        Ok(())
    });
    view.graphs.of(graph.id()).start_afresh();
}

pub(super) fn switch_parallel(doc: &mut Doc, view: &mut View, graph: &OpenGraph) -> Option<()> {
    let (path, state) = graph.parallel_target()?;
    doc.edit("Switch parallel", |project, _| {
        let edited = project.machine_mut(&graph.name)?.state_mut(&path)?;
        edited.set_parallel(!state.parallel);
        // They stood beside boxes that are now elsewhere.
        edited.markers.clear();
        if graph.can_fold(&path) {
            set_expanded(edited, edited.parallel || state.is_expanded());
        }
        Ok(())
    })?;
    let is_level = path == graph.level;
    let cue =
        if is_level { GraphCue::FrameReadably } else { GraphCue::Fit(Piece::State(state.id())) };
    view.graphs.of(graph.id()).cue = Some(cue);
    Some(())
}

/// Makes the state at a path use a machine, or none for an empty name.
pub(super) fn use_machine(doc: &mut Doc, graph: &OpenGraph, path: &str, used: &str) {
    doc.set(
        "Use a machine",
        |project| project.machine_mut(&graph.name)?.state_mut(path),
        |state| {
            if state.uses != used {
                state.set_parallel(false);
                state.with.clear();
                used.clone_into(&mut state.uses);
            }
        },
    );
}

pub(super) fn nest(doc: &mut Doc, view: &mut View, graph: &OpenGraph) {
    let shown = view.graphs.of(graph.id());
    let nodes =
        Vec::from_iter(graph.selected_states().iter().filter_map(|path| {
            graph.machine.state(path).map(|state| Piece::State(state.id()).node())
        }));
    let around = shown.drawing.as_ref().and_then(|it| it.diagram.position_around(&nodes));
    let parent = edit(doc, view, graph, "Put states in a parent", |project, catalog| {
        let path = project.nest_states(&graph.name, &graph.selected_states(), catalog)?;
        project.machine_mut(&graph.name)?.state_mut(&path)?.position = around.map(to_point);
        id_at(project, graph, &path)
    });
    if let Some(parent) = parent {
        edits::start_renaming(view, graph, parent);
    }
}

/// Moves the selected states out of their parents.
pub(super) fn move_out(doc: &mut Doc, view: &mut View, graph: &OpenGraph) {
    let outer = |path: &str| split_path(split_path(path).0).0.to_owned();
    move_each(doc, view, graph, "Move states out", &graph.selected_states(), outer);
}

/// Moves the states at some paths into a parent, or to the top level for an empty one.
pub fn move_to(doc: &mut Doc, view: &mut View, graph: &OpenGraph, paths: &[String], parent: &str) {
    let is_carried = |path: &str| paths.iter().any(|outer| is_inside(path, outer));
    let moving = paths.iter().filter(|path| !is_carried(path) && split_path(path).0 != parent);
    let moving = Vec::from_iter(moving.cloned());
    if !moving.is_empty() {
        move_each(doc, view, graph, "Move into a parent", &moving, |_| parent.to_owned());
    }
}

/// The view follows the states that leave the open level.
fn move_each(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    paths: &[String],
    new_parent: impl Fn(&str) -> String,
) -> Option<()> {
    let moved = edits::edit_unplaced(doc, view, graph, label, |project, catalog| {
        let move_one = |path: &String| {
            let path = project.move_state(&graph.name, path, &new_parent(path), catalog)?;
            // Its old place means nothing in another level.
            project.machine_mut(&graph.name)?.state_mut(&path)?.position = None;
            id_at(project, graph, &path)
        };
        paths.iter().map(move_one).collect::<Result<Vec<_>, _>>()
    })?;
    let graph = OpenGraph::of(&doc.project(), view)?;
    graph.show_part(view, moved.first()?.part()?);
    graph.select(view, moved);
    Some(())
}

/// A state's place among its siblings.
pub(super) fn index_of(graph: &OpenGraph, path: &str) -> Option<usize> {
    let (parent, name) = split_path(path);
    graph.machine.state(parent)?.states.get_index_of(name)
}

pub(super) fn reorder(doc: &mut Doc, graph: &OpenGraph, region: &str, index: usize) {
    doc.edit("Reorder regions", |it, _| it.machine_mut(&graph.name)?.reorder_state(region, index));
}

/// Moves the selection into the frame that it was dropped on. The first state goes to where it was
/// dropped, and the others find places near it.
pub(super) fn move_into(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    frame: NodeId,
    at: Pos2,
) -> Option<()> {
    let spot = Spot::near(view, graph, Some(frame), at)?;
    edit_at(doc, view, graph, "Move into a parent", &spot, |project, catalog| {
        let mut position = Some(spot.position);
        for path in graph.selected_states().iter().filter(|it| split_path(it).0 != spot.level) {
            let path = project.move_state(&graph.name, path, &spot.level, catalog)?;
            project.machine_mut(&graph.name)?.state_mut(&path)?.position = position.take();
        }
        let machine = project.machine_mut(&graph.name)?;
        for id in graph.selected_parts() {
            if let Some((_, Found::Note(note))) = graph.machine.find(id) {
                machine.remove(&[id]);
                let notes = &mut machine.state_mut(&spot.level)?.notes;
                notes.push_mut(note.clone()).position = spot.position;
            }
        }
        Ok(())
    })
}

fn id_at(project: &Project, graph: &OpenGraph, path: &str) -> Result<Piece, EditError> {
    let state = project.machines.get(&graph.name).and_then(|machine| machine.state(path));
    state.map(|state| Piece::State(state.id())).ok_or(EditError::Gone)
}
