//! The edits that are made on the canvas.

use std::sync::Arc;

use egui::Pos2;
use gatewright_canvas::NodeId;
use gatewright_catalog::Catalog;
use gatewright_model::edit::{Clipping, Origin};
use gatewright_model::machine::{EXIT, Found, Machine, Note, child_path, split_path};
use gatewright_model::{EditError, Project};

use crate::editor::background::discard;
use crate::editor::panels::graph::{free_spot, spot_below};
use crate::editor::session::{
    Doc, Drawing, GraphCue, OpenGraph, Piece, View, marker_name, to_point,
};

/// Edits the machine, having first stored where the level's boxes stand. Those that were laid out
/// automatically would otherwise move as the graph changes.
pub(super) fn edit<T>(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
) -> Option<T> {
    let drawing = view.graphs.of(graph.id()).drawing.clone();
    doc.edit(label, |project, catalog| {
        if let Some(drawing) = drawing {
            let machine = project.machine_mut(&graph.name)?;
            // This also lets go of the markers that are no longer drawn.
            machine.state_mut(&graph.level)?.markers.clear();
            store(machine, graph, &drawing, &drawing.diagram.positions())?;
        }
        change(project, catalog)
    })
}

fn store(
    machine: &mut Machine,
    graph: &OpenGraph,
    drawing: &Drawing,
    places: &[(NodeId, Pos2)],
) -> Result<(), EditError> {
    let mut places = drawing.points(places);
    let level = machine.state_mut(&graph.level)?;
    for state in level.states.values_mut() {
        if let Some(at) =
            places.swap_remove(&Piece::State(state.id())).filter(|at| state.position != Some(*at))
        {
            std::sync::Arc::make_mut(state).position = Some(at);
        }
    }
    for note in &mut level.notes {
        note.position = places.swap_remove(&Piece::Note(note.id())).unwrap_or(note.position);
    }
    level.markers.extend(
        places
            .into_iter()
            .map(|(it, at)| (marker_name(it, &graph.path_of(it).unwrap_or_default()), at)),
    );
    level.markers.sort_keys();
    Ok(())
}

pub fn place(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    places: &[(NodeId, Pos2)],
) {
    if let Some(drawing) = view.graphs.of(graph.id()).drawing.clone().filter(|_| !places.is_empty())
    {
        edit(doc, view, graph, label, |project, _| {
            store(project.machine_mut(&graph.name)?, graph, &drawing, places)
        });
        let project = doc.project();
        let moved = project.machines.get(&graph.name).filter(|it| !Arc::ptr_eq(it, &graph.machine));
        if let Some(draft) = moved.and_then(|it| drawing.after_shift([&graph.machine, it], places))
        {
            view.graphs.of(graph.id()).drawing = Some(Arc::new(draft));
            discard(drawing);
        }
    }
}

fn is_child(graph: &OpenGraph, path: &str) -> bool {
    path != EXIT && split_path(path).0 == graph.level
}

/// Joins two boxes. The first arrow from Entry is the one to the initial state, which is no transition.
fn join(
    machine: &mut Machine,
    graph: &OpenGraph,
    from: Piece,
    to: &str,
) -> Result<Piece, EditError> {
    let lacks_initial =
        graph.machine.state(&graph.level).is_some_and(|it| !it.states.contains_key(&it.initial));
    let origin = match from {
        Piece::Entry if lacks_initial && is_child(graph, to) => {
            return machine.make_initial(to).map(|()| Piece::InitialArrow);
        }
        Piece::Entry => Origin::Entry(graph.level.clone()),
        Piece::AnyState => Origin::State(String::new()),
        _ => Origin::State(graph.path_of(from).ok_or(EditError::Gone)?),
    };
    machine.connect(&origin, to).map(Piece::Transition)
}

pub(super) fn connect(doc: &mut Doc, view: &mut View, graph: &OpenGraph, from: Piece, to: Piece) {
    let Some(to) = graph.target_of(to) else { return };
    let arrow = edit(doc, view, graph, "Add transition", |it, _| {
        join(it.machine_mut(&graph.name)?, graph, from, &to)
    });
    if let Some(arrow) = arrow {
        graph.select(view, vec![arrow]);
    }
}

/// Adds a state, with an arrow from a box if one is given, and starts renaming it.
pub(super) fn add_state(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    at: Pos2,
    from: Option<Piece>,
) {
    let state = edit(doc, view, graph, "Add state", |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        let path = machine.add_state(&graph.level, "State", Some(to_point(at)))?;
        from.map(|from| join(machine, graph, from, &path)).transpose()?;
        machine.state_mut(&path).map(|state| Piece::State(state.id()))
    });
    if let Some(state) = state {
        start_renaming(view, graph, state);
    }
}

pub(super) fn add_note(doc: &mut Doc, view: &mut View, graph: &OpenGraph) {
    let note = Note::new("Note", to_point(free_spot(view.graphs.of(graph.id()))));
    let piece = Piece::Note(note.id());
    edit(doc, view, graph, "Add note", |project, _| {
        project
            .machine_mut(&graph.name)?
            .state_mut(&graph.level)
            .map(|level| level.notes.push(note))
    });
    start_renaming(view, graph, piece);
}

pub(super) fn start_renaming(view: &mut View, graph: &OpenGraph, piece: Piece) {
    graph.select(view, vec![piece]);
    view.graphs.of(graph.id()).cue = Some(GraphCue::Rename(piece));
}

pub(super) fn rename(doc: &mut Doc, graph: &OpenGraph, piece: Piece, name: &str) {
    if let Some(path) = graph.path_of(piece) {
        doc.rename(&graph.subject(&path), &child_path(split_path(&path).0, name.trim()));
    } else if let Piece::Note(id) = piece {
        doc.set(
            "Edit note",
            |it| it.machine_mut(&graph.name)?.note_mut(id),
            |it| name.clone_into(&mut it.text),
        );
    }
}

pub(super) fn retarget(doc: &mut Doc, view: &mut View, graph: &OpenGraph, arrow: Piece, to: Piece) {
    let Some(to) = graph.target_of(to) else { return };
    edit(doc, view, graph, "Retarget transition", |project, _| match arrow {
        Piece::Transition(id) => project.machine_mut(&graph.name)?.retarget(id, &to),
        _ if is_child(graph, &to) => project.machine_mut(&graph.name)?.make_initial(&to),
        _ => Err(EditError::Refused("the initial state has to be one of this level".to_owned())),
    });
}

pub fn paste_states(doc: &mut Doc, view: &mut View, graph: &OpenGraph, clipping: Clipping) {
    let at = free_spot(view.graphs.of(graph.id()));
    paste_at(doc, view, graph, "Paste states", clipping, at);
}

pub(super) fn duplicate(doc: &mut Doc, view: &mut View, graph: &OpenGraph) {
    if let Some((clipping, at)) = copy(doc, view, graph).zip(spot_below(view.graphs.of(graph.id())))
    {
        paste_at(doc, view, graph, "Duplicate states", clipping, at);
    }
}

/// The selected states and notes, with the places that they are drawn at.
pub fn copy(doc: &Doc, view: &mut View, graph: &OpenGraph) -> Option<Clipping> {
    let (mut project, drawing) =
        (Project::clone(&doc.project()), view.graphs.of(graph.id()).drawing.clone()?);
    store(project.machine_mut(&graph.name).ok()?, graph, &drawing, &drawing.diagram.positions())
        .ok()?;
    project.copy_states(&graph.name, &graph.selected_parts(), &doc.catalog())
}

fn paste_at(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    clipping: Clipping,
    at: Pos2,
) {
    let pieces = edit(doc, view, graph, label, |project, _| {
        let ids = project.paste_states(&graph.name, &graph.level, to_point(at), clipping)?;
        let machine = project.machine_mut(&graph.name)?;
        let piece = |id| {
            if let Some((_, Found::Note(_))) = machine.find(id) {
                Piece::Note(id)
            } else {
                Piece::State(id)
            }
        };
        Ok(ids.into_iter().map(piece).collect::<Vec<_>>())
    });
    if let Some(pieces) = pieces {
        view.graphs.of(graph.id()).cue = pieces.first().copied().map(GraphCue::Reveal);
        graph.select(view, pieces);
    }
}
