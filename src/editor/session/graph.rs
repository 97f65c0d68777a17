//! What is open and selected in a machine's graph.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_canvas::{EdgeId, NodeId, Viewport};
use gatewright_model::machine::{Found, Machine, Part, Shelf, split_path};
use gatewright_model::{ListRef, PartId, Referent, Subject};

use super::view::Selection;
use super::{Request, Session};
use crate::editor::dock::Pane;
use crate::editor::panels::Drawing;

/// Something in a graph that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    State(PartId),
    Note(PartId),
    Transition(PartId),
    Entry,
    AnyState,
    /// The arrow from Entry to the initial state.
    InitialArrow,
}

impl Piece {
    pub fn part(self) -> Option<PartId> {
        match self {
            Self::State(id) | Self::Note(id) | Self::Transition(id) => Some(id),
            Self::Entry | Self::AnyState | Self::InitialArrow => None,
        }
    }

    pub fn is_arrow(self) -> bool {
        matches!(self, Self::Transition(_) | Self::InitialArrow)
    }

    /// The number that the canvas knows it by.
    pub fn number(self) -> u64 {
        match self {
            Self::State(id) | Self::Note(id) | Self::Transition(id) => id.bits(),
            Self::Entry => u64::MAX,
            Self::AnyState => u64::MAX - 1,
            Self::InitialArrow => u64::MAX - 2,
        }
    }

    pub fn node(self) -> NodeId {
        NodeId(self.number())
    }

    pub fn edge(self) -> EdgeId {
        EdgeId(self.number())
    }
}

pub struct GraphView {
    /// The parent that is open, or else the top level.
    pub level: PartId,
    pub selected: Vec<Piece>,
    viewports: HashMap<PartId, Viewport>,
    /// The open level as it was last laid out.
    pub drawing: Option<Arc<Drawing>>,
    /// Something to do once the level has been laid out again.
    pub cue: Option<GraphCue>,
    /// Where the context menu was last opened, for what its commands add.
    pub menu_spot: Option<egui::Pos2>,
}

#[derive(Clone, Copy)]
pub enum GraphCue {
    Reveal(Piece),
    Rename(Piece),
    FrameAll,
}

impl GraphView {
    fn new(level: PartId) -> Self {
        Self {
            level,
            selected: Vec::new(),
            viewports: HashMap::new(),
            drawing: None,
            cue: None,
            menu_spot: None,
        }
    }

    pub fn viewport(&mut self) -> &mut Viewport {
        self.viewports.entry(self.level).or_default()
    }

    pub fn is_busy(&self) -> bool {
        self.viewports.get(&self.level).is_some_and(Viewport::is_busy)
    }

    /// Lets go of what an edit has removed.
    pub(super) fn follow(&mut self, machine: &Machine) {
        if machine.find(self.level).is_none() {
            self.level = machine.top.id();
        }
        self.selected.retain(|piece| piece.part().is_none_or(|id| machine.find(id).is_some()));
    }
}

/// The machine that is the active tab, as it is now.
pub struct OpenGraph {
    pub name: String,
    pub machine: Arc<Machine>,
    /// The path of the open level.
    pub level: String,
    pub selected: Vec<Piece>,
}

impl OpenGraph {
    /// The paths of the selected states of the open level. Those beyond its border do not count.
    pub fn selected_states(&self) -> Vec<String> {
        let paths = self.selected.iter().filter_map(|piece| self.path_of(*piece));
        paths.filter(|path| split_path(path).0 == self.level).collect()
    }

    /// The selected states and notes of the open level, and the selected transitions.
    pub fn selected_parts(&self) -> Vec<PartId> {
        let is_own =
            |piece: &&Piece| self.path_of(**piece).is_none_or(|it| split_path(&it).0 == self.level);
        self.selected.iter().filter(is_own).filter_map(|piece| piece.part()).collect()
    }

    pub fn selected_transitions(&self) -> Vec<PartId> {
        self.selected
            .iter()
            .filter(|piece| piece.is_arrow())
            .filter_map(|piece| piece.part())
            .collect()
    }

    pub fn path_of(&self, piece: Piece) -> Option<String> {
        if let Piece::State(id) = piece { self.machine.path_of(id).ok() } else { None }
    }

    pub fn subject(&self, path: &str) -> Subject {
        Subject::new(Referent::State(self.name.clone()), path)
    }
}

impl Session {
    pub fn open_graph(&self) -> Option<OpenGraph> {
        let name = self.view.active_machine()?.to_owned();
        let machine = self.document.project().machines.get(&name)?.clone();
        let graph = self.view.graphs.get(&machine.top.id());
        let level = graph.and_then(|graph| machine.path_of(graph.level).ok()).unwrap_or_default();
        let selected = graph.map(|graph| graph.selected.clone()).unwrap_or_default();
        Some(OpenGraph { name, machine, level, selected })
    }

    pub fn graph_view(&mut self, graph: &OpenGraph) -> &mut GraphView {
        let top = graph.machine.top.id();
        self.view.graphs.entry(top).or_insert_with(|| GraphView::new(top))
    }

    /// Selects pieces of the open graph. A lone transition's conditions become the live list.
    pub fn select_pieces(&mut self, graph: &OpenGraph, pieces: Vec<Piece>) {
        self.view.list = match pieces[..] {
            [Piece::Transition(id)] => Some(ListRef::in_machine(&graph.name, id, Shelf::When)),
            _ => None,
        };
        self.view.selection = Selection::Graph;
        let view = self.graph_view(graph);
        (view.selected, view.menu_spot) = (pieces, None);
    }

    /// Opens a parent, or the top level for an empty path.
    pub fn open_level(&mut self, graph: &OpenGraph, path: &str) {
        if let Some(level) = graph.machine.state(path) {
            self.graph_view(graph).level = level.id();
            self.select_pieces(graph, Vec::new());
        }
    }

    /// Selects a piece of a level, and brings it into view.
    pub fn show_piece(&mut self, graph: &OpenGraph, level: &str, piece: Piece) {
        self.open_level(graph, level);
        self.select_pieces(graph, vec![piece]);
        self.graph_view(graph).cue = Some(GraphCue::Reveal(piece));
        self.requests.push(Request::Show(Pane::Inspector));
    }

    /// Goes to a state or transition of the machine that is the active tab.
    pub fn show_part(&mut self, id: PartId) {
        let Some(graph) = self.open_graph() else { return };
        let is_drawn = |view: &GraphView| {
            view.drawing.as_ref().is_some_and(|it| it.has(Piece::Transition(id)))
        };
        match graph.machine.find(id) {
            Some((path, Found::State(_))) if path.is_empty() => {
                self.show_piece(&graph, "", Piece::Entry)
            }
            Some((path, Found::State(_))) => {
                self.show_piece(&graph, split_path(&path).0, Piece::State(id))
            }
            Some((_, Found::Transition(..))) if is_drawn(self.graph_view(&graph)) => {
                self.show_piece(&graph, &graph.level, Piece::Transition(id));
            }
            Some((path, Found::Transition(part, _))) => {
                let is_entry = matches!(part, Part::Entry(_));
                let level = if is_entry { &path } else { split_path(&path).0 };
                self.show_piece(&graph, level, Piece::Transition(id));
            }
            Some((path, Found::Note(_))) => self.show_piece(&graph, &path, Piece::Note(id)),
            None => {}
        }
    }
}
