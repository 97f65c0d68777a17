//! What is open and selected in a graph, and in a machine's above all.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gatewright_canvas::{EdgeId, NodeId, Viewport};
use gatewright_model::machine::{
    EXIT, Found, Machine, Part, State, child_path, is_inside, split_path,
};
use gatewright_model::sequence::Sequence;
use gatewright_model::{Asset, ListRef, ListSlot, PartId, Project, Referent, Sort, Subject};

use super::drawing::{Drawing, Redrawing};
use super::outline::Outline;
use super::uses::{Use, UseIds};
use super::{Board, Pane, Selection, View};
use crate::editor::background::discard;
use crate::editor::session::Doc;

/// Something in a graph that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    State(PartId),
    Note(PartId),
    Transition(PartId),
    /// A trigger, or an entry of a checklist.
    Card(PartId),
    /// From a trigger to one that waits for it.
    Wire(PartId, PartId),
    /// Where a graph begins: Entry, Enable, or a checklist's settings.
    Entry,
    /// Where a graph of cards ends, or a machine's Exit.
    End,
    AnyState,
    /// The arrow from Entry to the initial state.
    InitialArrow,
}

impl Piece {
    pub fn part(self) -> Option<PartId> {
        match self {
            Self::State(id) | Self::Note(id) | Self::Transition(id) | Self::Card(id) => Some(id),
            Self::Wire(..) | Self::Entry | Self::End | Self::AnyState | Self::InitialArrow => None,
        }
    }

    pub fn is_arrow(self) -> bool {
        matches!(self, Self::Transition(_) | Self::Wire(..) | Self::InitialArrow)
    }

    /// The number that the canvas knows it by.
    pub fn number(self) -> u64 {
        match self {
            Self::State(id) | Self::Note(id) | Self::Transition(id) | Self::Card(id) => id.bits(),
            // Ids count up from 0, and so stay far below these.
            Self::Wire(from, to) => (1 << 62) ^ (from.bits() << 31) ^ to.bits(),
            Self::End => u64::MAX - 3,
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

/// How each graph is being looked at, by the id of its asset.
#[derive(Default)]
pub struct Graphs(HashMap<PartId, GraphView>);

impl Graphs {
    pub fn get(&self, asset: PartId) -> Option<&GraphView> {
        self.0.get(&asset)
    }

    pub fn of(&mut self, asset: PartId) -> &mut GraphView {
        self.0.entry(asset).or_insert_with(|| GraphView::new(asset))
    }

    pub(super) fn follow(&mut self, project: &Project) {
        self.0.retain(|asset, graph| graph.follow(*asset, project));
    }
}

pub struct GraphView {
    /// The parent that is open, or else the top level.
    pub level: PartId,
    pub selected: Vec<Piece>,
    viewports: HashMap<PartId, Viewport>,
    /// The open level as it was last laid out.
    pub drawing: Option<Arc<Drawing>>,
    pub(super) redrawing: Redrawing,
    /// Something to do once the level has been laid out again.
    pub cue: Option<GraphCue>,
    /// Where the context menu was last opened, for what its commands add.
    pub menu_spot: Option<egui::Pos2>,
    pub(super) watched_use: Option<UseIds>,
    pub outline: Outline,
    /// Whether boxes list their actions, once the user has said so.
    pub chosen_actions: Option<bool>,
    /// By level.
    pub densities: HashMap<PartId, Density>,
    /// While the view follows the run, the paths of the states that it last went to.
    pub followed: Option<Vec<String>>,
}

/// Whether the boxes of a level list their actions, unless the user says otherwise.
#[derive(Clone, Copy)]
pub enum Density {
    /// They do if the size that the level then has fits the canvas.
    Measured { size: egui::Vec2, shows_actions: bool },
    /// They do not, as their labels would be crowded out.
    Crowded,
    /// They do, as the level fits no screen either way.
    TooLarge,
}

#[derive(Clone, Copy)]
pub enum GraphCue {
    Reveal(Piece),
    /// Shows all of a box that has changed its size.
    Fit(Piece),
    Rename(Piece),
    FrameAll,
    /// Frames the graph as when it opens.
    FrameReadably,
}

impl GraphView {
    fn new(level: PartId) -> Self {
        Self {
            level,
            selected: Vec::new(),
            viewports: HashMap::new(),
            drawing: None,
            redrawing: Redrawing::default(),
            cue: None,
            menu_spot: None,
            watched_use: None,
            outline: Outline::default(),
            chosen_actions: None,
            densities: HashMap::new(),
            followed: None,
        }
    }

    pub fn shows_actions(&self) -> bool {
        self.chosen_actions.unwrap_or(match self.densities.get(&self.level) {
            Some(Density::Measured { shows_actions, .. }) => *shows_actions,
            Some(Density::Crowded) => false,
            Some(Density::TooLarge) | None => true,
        })
    }

    /// Has the open level arranged and framed as if it had just been opened.
    pub fn start_afresh(&mut self) {
        self.densities.remove(&self.level);
        discard(self.drawing.take());
        *self.viewport() = Viewport::default();
    }

    pub fn viewport(&mut self) -> &mut Viewport {
        self.viewports.entry(self.level).or_default()
    }

    pub fn is_busy(&self) -> bool {
        self.viewports.get(&self.level).is_some_and(Viewport::is_busy)
    }

    /// Lets go of what an edit has removed. Returns whether the asset with this id is still there.
    fn follow(&mut self, asset: PartId, project: &Project) -> bool {
        if let Some(machine) = project.machines.values().find(|it| it.top.id() == asset) {
            if machine.find(self.level).is_none() {
                self.level = asset;
            }
            self.selected.retain(|piece| piece.part().is_none_or(|id| machine.find(id).is_some()));
        } else if let Some(sequence) = project.sequences.values().find(|it| it.id() == asset) {
            self.selected.retain(|piece| is_in_sequence(*piece, sequence));
        } else if let Some(checklist) = project.checklists.values().find(|it| it.id() == asset) {
            self.selected
                .retain(|piece| piece.part().is_none_or(|id| checklist.entry(id).is_some()));
        } else {
            return false;
        }
        true
    }
}

fn is_in_sequence(piece: Piece, sequence: &Sequence) -> bool {
    match piece {
        Piece::Card(id) => sequence.trigger(id).is_some(),
        Piece::Note(id) => sequence.notes.iter().any(|note| note.id() == id),
        Piece::Wire(from, to) => sequence
            .trigger(from)
            .zip(sequence.trigger(to))
            .is_some_and(|((earlier, _), (_, later))| later.after.contains(earlier)),
        _ => true,
    }
}

/// The graph that is the active tab.
pub enum Graph {
    Machine(OpenGraph),
    Cards(Board),
}

impl Graph {
    pub fn of(project: &Project, view: &View) -> Option<Self> {
        OpenGraph::of(project, view)
            .map(Self::Machine)
            .or_else(|| Board::of(project, view).map(Self::Cards))
    }

    pub fn id(&self) -> PartId {
        match self {
            Self::Machine(graph) => graph.id(),
            Self::Cards(board) => board.id,
        }
    }

    pub fn select(&self, view: &mut View, pieces: Vec<Piece>) {
        match self {
            Self::Machine(graph) => graph.select(view, pieces),
            Self::Cards(board) => board.select(view, pieces),
        }
    }
}

/// The machine that is the active tab, as it is now.
pub struct OpenGraph {
    pub name: String,
    pub machine: Arc<Machine>,
    /// The path of the open level.
    pub level: String,
    pub selected: Vec<Piece>,
    /// The use that it is watched through. See [`View::watched_use`].
    pub through: Option<Use>,
}

/// Whether a state that is drawn is a frame around its children. A region always is.
pub fn shows_children(parent: &State, state: &State) -> bool {
    parent.parallel || (state.is_expanded() && holds_children(state))
}

fn holds_children(state: &State) -> bool {
    state.used_machine().is_none() && (state.parallel || !state.states.is_empty())
}

/// The paths of the states around a state, from the inside out, and last the machine's own.
fn outer_paths(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |it| (!it.is_empty()).then(|| split_path(it).0)).skip(1)
}

impl OpenGraph {
    pub fn of(project: &Project, view: &View) -> Option<Self> {
        let name = view.tabs.active_name(&Referent::Runnable(Sort::Machine))?.to_owned();
        let machine = project.machines.get(&name)?.clone();
        let graph = view.graphs.get(machine.top.id());
        let level = graph.and_then(|graph| machine.path_of(graph.level).ok()).unwrap_or_default();
        let selected = graph.map(|graph| graph.selected.clone()).unwrap_or_default();
        let through = view.watched_use(project, &name);
        Some(Self { name, machine, level, selected, through })
    }

    pub fn id(&self) -> PartId {
        self.machine.top.id()
    }

    pub fn asset(&self) -> Asset {
        Asset::Runnable(Sort::Machine, self.name.clone())
    }

    /// The machine that the watched object runs: this one, or the outermost one that uses it.
    pub fn running_asset(&self) -> Asset {
        Asset::runnable(Sort::Machine, self.through.as_ref().map_or(&self.name, |it| &it.machine))
    }

    /// The path that a state of this machine has in the watched run.
    pub fn path_in_run(&self, path: &str) -> String {
        child_path(self.through.as_ref().map_or("", |it| &it.path), path)
    }

    /// The part of a path of the watched run that lies in this machine, if any does.
    pub fn own_path<'a>(&self, path_in_run: &'a str) -> Option<&'a str> {
        let Some(through) = &self.through else { return Some(path_in_run) };
        path_in_run.strip_prefix(&through.path)?.strip_prefix('/')
    }

    /// The states inside the open level at any depth, whether they are drawn or not.
    pub fn inner_states(&self) -> impl Iterator<Item = (String, &State)> {
        self.machine.levels().filter(|(path, _)| is_inside(path, &self.level))
    }

    fn with_parent(&self, path: &str) -> Option<(&State, &State)> {
        let parent = self.machine.state(outer_paths(path).next()?)?;
        Some((parent, parent.states.get(split_path(path).1)?))
    }

    fn is_frame(&self, path: &str) -> bool {
        self.with_parent(path).is_some_and(|(parent, state)| shows_children(parent, state))
    }

    /// Whether the state at a path is a parent that is no region.
    pub fn can_fold(&self, path: &str) -> bool {
        self.with_parent(path).is_some_and(|(parent, it)| !parent.parallel && holds_children(it))
    }

    /// Whether a state is drawn in the open level, or in a frame there. Those beyond its border are not.
    pub fn shows(&self, path: &str) -> bool {
        let mut around = outer_paths(path).take_while(|outer| *outer != self.level);
        is_inside(path, &self.level) && around.all(|outer| self.is_frame(outer))
    }

    /// The state at a path if it is drawn, or else the folded one or the use that it is inside.
    pub fn box_showing<'a>(&self, path: &'a str) -> Option<&'a str> {
        let mut outwards = std::iter::once(path).chain(outer_paths(path));
        outwards.find(|it| self.machine.state(it).is_some() && self.shows(it))
    }

    pub fn is_region(&self, path: &str) -> bool {
        self.with_parent(path).is_some_and(|(parent, _)| parent.parallel)
    }

    /// Changes the states at some paths in one step.
    pub fn change_states(
        &self,
        doc: &mut Doc,
        label: &str,
        paths: &[String],
        change: impl Fn(&mut State),
    ) {
        doc.edit(label, |project, _| {
            let machine = project.machine_mut(&self.name)?;
            paths.iter().try_for_each(|path| machine.state_mut(path).map(&change))
        });
    }

    /// The paths of the selected states, wherever they are.
    pub fn all_selected_states(&self) -> Vec<String> {
        self.selected.iter().filter_map(|piece| self.path_of(*piece)).collect()
    }

    /// The open level if the children of this state are drawn in it, or else the outermost such level.
    fn level_showing<'a>(&self, parent: &'a str) -> &'a str {
        let mut levels = std::iter::once(parent).chain(outer_paths(parent));
        levels.find(|level| *level == self.level || !self.is_frame(level)).unwrap_or_default()
    }

    /// The paths of the selected states that are drawn, but for those inside another of them.
    pub fn selected_states(&self) -> Vec<String> {
        self.outermost_selected().into_iter().filter_map(|(_, path)| path).collect()
    }

    /// Those states, and the selected notes and transitions.
    pub fn selected_parts(&self) -> Vec<PartId> {
        self.outermost_selected().into_iter().filter_map(|(piece, _)| piece.part()).collect()
    }

    /// Each state comes with its path.
    fn outermost_selected(&self) -> Vec<(Piece, Option<String>)> {
        let mut all = Vec::from_iter(self.selected.iter().map(|it| (*it, self.path_of(*it))));
        all.retain(|(_, path)| path.as_ref().is_none_or(|path| self.shows(path)));
        let paths: HashSet<String> = all.iter().filter_map(|(_, path)| path.clone()).collect();
        let is_carried = |path: &str| outer_paths(path).any(|outer| paths.contains(outer));
        all.retain(|(piece, path)| match piece {
            Piece::Note(id) => self
                .machine
                .find(*id)
                .is_some_and(|(holder, _)| !paths.contains(&holder) && !is_carried(&holder)),
            _ => !path.as_deref().is_some_and(is_carried),
        });
        all
    }

    /// The state that is the whole selection, with its path, if it is drawn.
    pub fn lone_state(&self) -> Option<(String, &State)> {
        let [piece] = self.selected[..] else { return None };
        let path = self.path_of(piece).filter(|path| self.shows(path))?;
        self.machine.state(&path).map(|state| (path, state))
    }

    /// What the switch for parallel acts on: the selected state, or with no selection the open level.
    pub fn parallel_target(&self) -> Option<(String, &State)> {
        let level = || Some((self.level.clone(), self.machine.state(&self.level)?));
        let target = if self.selected.is_empty() { level() } else { self.lone_state() };
        target.filter(|(_, state)| state.uses.is_empty())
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

    /// What a transition to this box leads to.
    pub fn target_of(&self, piece: Piece) -> Option<String> {
        self.path_of(piece).or_else(|| (piece == Piece::End).then(|| EXIT.to_owned()))
    }

    pub fn subject(&self, path: &str) -> Subject {
        Subject::new(Referent::State(self.name.clone()), path)
    }

    /// Selects pieces. A lone transition's conditions become the live list.
    pub fn select(&self, view: &mut View, pieces: Vec<Piece>) {
        let list = match pieces[..] {
            [Piece::Transition(id)] => Some(ListRef::in_machine(&self.name, id, ListSlot::When)),
            _ => None,
        };
        view.select_in_graph(self.id(), pieces, list);
    }

    /// Opens a parent, or the top level for an empty path.
    pub fn open_level(&self, view: &mut View, path: &str) {
        if let Some(level) = self.machine.state(path) {
            view.graphs.of(self.id()).level = level.id();
            self.select(view, Vec::new());
        }
    }

    /// Opens the machine that the state at a path uses, watched through that state.
    pub fn open_use(&self, project: &Project, view: &mut View, path: &str) -> Option<()> {
        let used = self.machine.state(path)?.used_machine()?;
        project.machines.get(used)?;
        view.watch_use(project, self.running_asset().name(), &self.path_in_run(path));
        Self::activate(project, view, used)?.open_level(view, "");
        Some(())
    }

    /// Goes back to one of [`Use::users`], and selects it.
    pub fn show_user(&self, project: &Project, view: &mut View, index: usize) -> Option<()> {
        let Use { machine: outermost, users, .. } = self.through.as_ref()?;
        let (machine, path) = users.get(index)?;
        view.leave_use(self.id());
        view.leave_use(project.machines.get(machine)?.top.id());
        let outer = Vec::from_iter(users[..index].iter().map(|(_, path)| path.as_str()));
        view.watch_use(project, outermost, &outer.join("/"));
        let graph = Self::activate(project, view, machine)?;
        graph.show_part(view, graph.machine.state(path)?.id());
        Some(())
    }

    fn activate(project: &Project, view: &mut View, machine: &str) -> Option<Self> {
        view.activate(Subject::new(Referent::Runnable(Sort::Machine), machine));
        Self::of(project, view)
    }

    /// Selects a state, a transition or a note, and brings it into view.
    pub fn show_part(&self, view: &mut View, id: PartId) {
        let Some((path, found)) = self.machine.find(id) else { return };
        let drawing = view.graphs.of(self.id()).drawing.as_ref();
        let is_drawn = drawing.is_some_and(|it| it.has(Piece::Transition(id)));
        let (level, piece) = match found {
            Found::State(_) if path.is_empty() => ("", Piece::Entry),
            Found::State(_) => (self.level_showing(split_path(&path).0), Piece::State(id)),
            Found::Transition(..) if is_drawn => (&*self.level, Piece::Transition(id)),
            Found::Transition(Part::Entry(_), _) => {
                (self.level_showing(&path), Piece::Transition(id))
            }
            Found::Transition(..) => {
                (self.level_showing(split_path(&path).0), Piece::Transition(id))
            }
            Found::Note(_) => (self.level_showing(&path), Piece::Note(id)),
        };
        self.open_level(view, level);
        self.select(view, vec![piece]);
        view.graphs.of(self.id()).cue = Some(GraphCue::Reveal(piece));
        view.reveal(Pane::Inspector);
    }
}

impl View {
    /// The id of the asset whose graph is the active tab.
    pub fn shown_graph(&self, project: &Project) -> Option<PartId> {
        project.id_of(&self.active_runnable().filter(|_| self.tabs.shows_graph())?)
    }

    /// Selects pieces of a graph, and makes one of their lists the live one.
    pub(super) fn select_in_graph(
        &mut self,
        asset: PartId,
        pieces: Vec<Piece>,
        list: Option<ListRef>,
    ) {
        (self.list, self.selection) = (list, Selection::Graph);
        let graph = self.graphs.of(asset);
        (graph.selected, graph.menu_spot) = (pieces, None);
    }
}
