//! The edits that are made on the canvas.

use std::sync::Arc;

use egui::{Pos2, Vec2};
use gatewright_canvas::{Diagram, NodeId};
use gatewright_catalog::Catalog;
use gatewright_model::edit::{Clipping, Origin};
use gatewright_model::machine::{
    EXIT, Found, Machine, Note, Point, child_path, is_within, split_path,
};
use gatewright_model::{EditError, Project};

use super::nesting::set_expanded;
use crate::editor::background::discard;
use crate::editor::panels::graph::{pointed_spot, selected_frame, spot_below};
use crate::editor::session::{
    Doc, Drawing, GraphCue, OpenGraph, Piece, View, marker_name, to_point,
};

/// From a box to the middle of the next, which leaves room for a short label.
const NEXT_DISTANCE: f32 = 140.0;

/// Where something new goes.
pub(super) struct Spot {
    /// The path of the state that is to hold it.
    pub level: String,
    pub position: Point,
    /// That state's frame, unless it is the open level.
    frame: Option<NodeId>,
}

impl Spot {
    fn exactly(
        view: &mut View,
        graph: &OpenGraph,
        frame: Option<NodeId>,
        at: Pos2,
    ) -> Option<Self> {
        let drawing = view.graphs.of(graph.id()).drawing.as_ref()?;
        let level = match frame {
            Some(frame) => graph.path_of(drawing.piece(frame.0)?)?,
            None => graph.level.clone(),
        };
        Some(Self { level, position: to_point(drawing.diagram.position_in(frame, at)), frame })
    }

    /// The free place in a frame that is nearest to a point of the graph.
    pub fn near(
        view: &mut View,
        graph: &OpenGraph,
        frame: Option<NodeId>,
        at: Pos2,
    ) -> Option<Self> {
        let free = view.graphs.of(graph.id()).drawing.as_ref()?.diagram.free_spot_near(frame, at);
        Self::exactly(view, graph, frame, free)
    }

    /// A point that the user has picked. A frame has little room to spare, so there it is a wish.
    pub fn at(view: &mut View, graph: &OpenGraph, at: Pos2) -> Option<Self> {
        match view.graphs.of(graph.id()).drawing.as_ref()?.diagram.frame_at(at) {
            None => Self::exactly(view, graph, None, at),
            frame => Self::near(view, graph, frame, at),
        }
    }

    /// To the right of a box, in its frame.
    fn after(view: &mut View, graph: &OpenGraph, piece: Piece) -> Option<Self> {
        let diagram = &view.graphs.of(graph.id()).drawing.clone()?.diagram;
        let at = diagram.node_rect(piece.node())?.right_center() + Vec2::RIGHT * NEXT_DISTANCE;
        Self::near(view, graph, diagram.parent(piece.node()), at)
    }

    /// Near where the user points, or else near the middle of the view, in the selection's frame.
    pub fn pointed(view: &mut View, graph: &OpenGraph) -> Option<Self> {
        let shown = view.graphs.of(graph.id());
        let diagram = &shown.drawing.clone()?.diagram;
        let (frame, at) = match pointed_spot(shown) {
            Some(at) => (diagram.frame_at(at), at),
            None => (selected_frame(shown), shown.viewport().center()),
        };
        let around = frame.and_then(|frame| diagram.node_rect(frame));
        Self::near(view, graph, frame, around.map_or(at, |rect| rect.clamp(at)))
    }
}

/// Edits the machine, having first stored where the boxes stand. Those that were laid out
/// automatically would otherwise move as the graph changes.
pub(super) fn edit<T>(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
) -> Option<T> {
    edit_placed(doc, view, graph, label, Diagram::positions, change)
}

/// [`edit`] for a change that points at no place. A graph that is laid out automatically stays so,
/// and thereby makes room for what is new.
pub(super) fn edit_unplaced<T>(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
) -> Option<T> {
    if is_fitted(view, graph) {
        doc.edit(label, change)
    } else {
        edit(doc, view, graph, label, change)
    }
}

fn is_fitted(view: &mut View, graph: &OpenGraph) -> bool {
    view.graphs.of(graph.id()).drawing.as_ref().is_some_and(|it| it.diagram.is_fitted())
}

/// [`edit`] for putting something at a spot.
pub(super) fn edit_at<T>(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    spot: &Spot,
    change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
) -> Option<T> {
    edit_placed(doc, view, graph, label, |it| it.positions_for_adding(spot.frame), change)
}

fn edit_placed<T>(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    positions: impl FnOnce(&Diagram) -> Vec<(NodeId, Pos2)>,
    change: impl FnOnce(&mut Project, &Catalog) -> Result<T, EditError>,
) -> Option<T> {
    let drawing = view.graphs.of(graph.id()).drawing.clone();
    doc.edit(label, |project, catalog| {
        if let Some(drawing) = drawing {
            let machine = project.machine_mut(&graph.name)?;
            // This also lets go of the markers that are no longer drawn.
            machine.state_mut(&graph.level)?.markers.clear();
            store(machine, graph, &drawing, &positions(&drawing.diagram))?;
        }
        change(project, catalog)
    })
}

/// Only the states whose positions change are copied.
pub(super) fn store(
    machine: &mut Machine,
    graph: &OpenGraph,
    drawing: &Drawing,
    positions: &[(NodeId, Pos2)],
) -> Result<(), EditError> {
    let mut points = drawing.points(positions);
    for (path, state) in graph.machine.levels().filter(|(path, _)| is_within(path, &graph.level)) {
        // The level's own box can only be one beyond its border.
        if path != graph.level
            && let Some(at) = points.swap_remove(&Piece::State(state.id()))
            && state.position != Some(at)
        {
            machine.state_mut(&path)?.position = Some(at);
        }
        for (index, note) in state.notes.iter().enumerate() {
            if let Some(at) =
                points.swap_remove(&Piece::Note(note.id())).filter(|at| *at != note.position)
            {
                machine.state_mut(&path)?.notes[index].position = at;
            }
        }
    }
    let markers = &mut machine.state_mut(&graph.level)?.markers;
    let name = |piece| marker_name(piece, &graph.path_of(piece).unwrap_or_default());
    markers.extend(points.into_iter().map(|(piece, at)| (name(piece), at)));
    markers.sort_keys();
    Ok(())
}

/// Stores the positions of an automatic layout.
pub fn lay_out(doc: &mut Doc, view: &mut View, graph: &OpenGraph, positions: &[(NodeId, Pos2)]) {
    edit_placed(doc, view, graph, "Lay out", |_| positions.to_vec(), |_, _| Ok(()));
}

/// Hands all that is drawn back to the automatic layout.
pub fn forget_positions(doc: &mut Doc, view: &mut View, graph: &OpenGraph) {
    doc.edit("Lay out", |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        machine.state_mut(&graph.level)?.markers.clear();
        for (path, _) in graph.inner_states().filter(|(path, _)| graph.shows(path)) {
            let state = machine.state_mut(&path)?;
            // A folded state's own markers still stand beside its children.
            if state.is_expanded() {
                state.markers.clear();
            }
            state.position = None;
        }
        Ok(())
    });
    view.graphs.of(graph.id()).start_afresh();
}

/// Moves boxes to these centres in graph space.
pub fn place(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    label: &str,
    places: &[(NodeId, Pos2)],
) {
    if let Some(drawing) = view.graphs.of(graph.id()).drawing.clone().filter(|_| !places.is_empty())
    {
        edit_placed(doc, view, graph, label, |it| it.positions_after(places), |_, _| Ok(()));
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
    let lacks_initial = graph
        .machine
        .state(&graph.level)
        .is_some_and(|it| !it.parallel && !it.states.contains_key(&it.initial));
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
    let arrow = edit_unplaced(doc, view, graph, "Add transition", |it, _| {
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
    spot: &Spot,
    from: Option<Piece>,
) {
    let state = edit_at(doc, view, graph, "Add state", spot, |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        let path = add_to(machine, &spot.level, Some(spot.position))?;
        from.map(|from| join(machine, graph, from, &path)).transpose()?;
        machine.state_mut(&path).map(|state| Piece::State(state.id()))
    });
    if let Some(state) = state {
        start_renaming(view, graph, state);
    }
}

/// Adds a state beside another, with an arrow from that.
pub(super) fn add_next(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    from: Piece,
) -> Option<()> {
    if is_fitted(view, graph) {
        let path = graph.path_of(from);
        let parent = path.as_deref().map_or(graph.level.as_str(), |path| split_path(path).0);
        add_unplaced(doc, view, graph, parent, Some(from))
    } else {
        let spot = Spot::after(view, graph, from)?;
        add_state(doc, view, graph, &spot, Some(from));
        Some(())
    }
}

/// Adds a state inside another, which expands to show it, and leaves its place to the layout.
pub(super) fn add_unplaced(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    parent: &str,
    from: Option<Piece>,
) -> Option<()> {
    let state = edit_unplaced(doc, view, graph, "Add state", |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        let path = add_to(machine, parent, None)?;
        if parent != graph.level {
            set_expanded(machine.state_mut(parent)?, true);
        }
        from.map(|from| join(machine, graph, from, &path)).transpose()?;
        machine.state_mut(&path).map(|state| Piece::State(state.id()))
    })?;
    if is_fitted(view, graph) {
        view.graphs.of(graph.id()).start_afresh();
    }
    start_renaming(view, graph, state);
    Some(())
}

/// Returns the new state's path. Regions stand in their order, and so need no position.
fn add_to(machine: &mut Machine, level: &str, at: Option<Point>) -> Result<String, EditError> {
    match machine.state(level).is_some_and(|it| it.parallel) {
        true => machine.add_state(level, "Region", None),
        false => machine.add_state(level, "State", at),
    }
}

pub(super) fn add_note(doc: &mut Doc, view: &mut View, graph: &OpenGraph) -> Option<()> {
    let spot = Spot::pointed(view, graph)?;
    let note = Note::new("Note", spot.position);
    let piece = Piece::Note(note.id());
    edit_at(doc, view, graph, "Add note", &spot, |project, _| {
        project.machine_mut(&graph.name)?.state_mut(&spot.level).map(|level| level.notes.push(note))
    })?;
    start_renaming(view, graph, piece);
    Some(())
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

pub(super) fn retarget(
    doc: &mut Doc,
    view: &mut View,
    graph: &OpenGraph,
    arrows: &[Piece],
    to: Piece,
) {
    let Some(to) = graph.target_of(to) else { return };
    edit_unplaced(doc, view, graph, "Retarget transition", |project, _| {
        let machine = project.machine_mut(&graph.name)?;
        arrows.iter().try_for_each(|arrow| match arrow {
            Piece::Transition(id) => machine.retarget(*id, &to),
            _ if is_child(graph, &to) => machine.make_initial(&to),
            _ => {
                Err(EditError::Refused("the initial state has to be one of this level".to_owned()))
            }
        })
    });
}

pub fn paste_states(doc: &mut Doc, view: &mut View, graph: &OpenGraph, clipping: Clipping) {
    if let Some(spot) = Spot::pointed(view, graph) {
        paste_at(doc, view, graph, "Paste states", clipping, &spot);
    }
}

pub(super) fn duplicate(doc: &mut Doc, view: &mut View, graph: &OpenGraph) -> Option<()> {
    let shown = view.graphs.of(graph.id());
    let (frame, at) = (selected_frame(shown), spot_below(shown)?);
    let (clipping, spot) = (copy(doc, view, graph)?, Spot::exactly(view, graph, frame, at)?);
    paste_at(doc, view, graph, "Duplicate states", clipping, &spot);
    Some(())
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
    spot: &Spot,
) {
    let pieces = edit_at(doc, view, graph, label, spot, |project, _| {
        let ids = project.paste_states(&graph.name, &spot.level, spot.position, clipping)?;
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
