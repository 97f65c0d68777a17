//! A graph as the canvas is given it, with the way back from its numbers to the document's parts.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Pos2, pos2};
use gatewright_canvas::{Diagram, Edge, EdgeId, Mark, Node, NodeId, Shape};
use gatewright_catalog::Catalog;
use gatewright_compiler::Problem;
use gatewright_model::machine::{Machine, Point};
use gatewright_model::{PartId, Revision};

use super::bundles::Bundles;
use super::graph::{GraphView, Piece};
use crate::editor::background::{Latest, discard};
use crate::editor::widgets::capitalised;

pub struct Drawing {
    pub diagram: Diagram,
    pub bundles: Bundles,
    pieces: HashMap<u64, Piece>,
    source: Source,
    unreached: Unreached,
    /// Whether it only stands in for the drawing of its source, which is still to be made.
    is_draft: bool,
}

/// What coverage marks, while it is shown.
pub type Unreached = Option<Arc<HashMap<PartId, String>>>;

/// With more boxes and arrows than this, laying a level out takes more than a frame should.
const LARGE: usize = 400;

/// What a drawing was made from.
#[derive(Clone, PartialEq)]
pub enum Source {
    /// Laying a large machine out takes long, so edits elsewhere must not cause it.
    Level(Level),
    Document(Revision),
}

#[derive(Clone)]
pub struct Level {
    pub machine: Arc<Machine>,
    pub path: String,
    pub shows_actions: bool,
    pub catalog: Arc<Catalog>,
    pub problems: Vec<Problem>,
    pub warnings: Arc<[Problem]>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.machine, &other.machine)
            && Arc::ptr_eq(&self.catalog, &other.catalog)
            && self.shows_actions == other.shows_actions
            && (&self.path, &self.problems) == (&other.path, &other.problems)
            && (Arc::ptr_eq(&self.warnings, &other.warnings) || self.warnings == other.warnings)
    }
}

/// A large level's next drawing, which is made in the background.
pub type Redrawing = Latest<(Source, Unreached), Arc<Drawing>>;

impl Drawing {
    /// The drawing of a graph, which is made again if its source has changed.
    /// A large one whose boxes and arrows stay where they are is shown until the next is ready.
    pub fn of<D: FnOnce() -> Description + Send + 'static>(
        ctx: &egui::Context,
        view: &mut GraphView,
        source: Source,
        unreached: Unreached,
        describe: D,
    ) -> Arc<Self> {
        let wanted = (source, unreached);
        let draw = || {
            let (ctx, (source, unreached)) = (ctx.clone(), wanted.clone());
            let earlier = view.drawing.clone().filter(|it| it.is_of_same_level(&source));
            move || {
                let Description { nodes, mut edges, pieces } = describe().with_gaps(&unreached);
                let bundles = Bundles::gather(&mut edges);
                let diagram = match earlier {
                    Some(earlier) => earlier.diagram.redrawn(&ctx, nodes, edges),
                    None => Diagram::new(&ctx, nodes, edges),
                };
                Arc::new(Self { diagram, bundles, pieces, source, unreached, is_draft: false })
            }
        };
        let next = match &view.drawing {
            Some(shown) if shown.is_of(&wanted) => return shown.clone(),
            Some(shown) if shown.can_stand_in_for(&wanted.0) => {
                let ready = view.redrawing.ask(ctx, &wanted, draw);
                let Some((_, ready)) = ready.filter(|(_, it)| it.is_of(&wanted)) else {
                    return shown.clone();
                };
                ready.clone()
            }
            _ => draw()(),
        };
        discard(view.drawing.replace(next.clone()));
        next
    }

    fn is_of(&self, (source, unreached): &(Source, Unreached)) -> bool {
        !self.is_draft && self.source == *source && self.unreached == *unreached
    }

    fn is_of_same_level(&self, source: &Source) -> bool {
        matches!((&self.source, source), (Source::Level(was), Source::Level(is)) if was.path == is.path)
    }

    fn can_stand_in_for(&self, source: &Source) -> bool {
        let (Source::Level(was), Source::Level(is)) = (&self.source, source) else { return false };
        self.pieces.len() > LARGE
            && was.path == is.path
            && was.machine.top.is_arranged_like(&is.machine.top)
    }

    /// A draft of a large level after an edit that has led from one machine to another by shifting
    /// these boxes together. With it no frame waits for the level to be drawn anew.
    pub fn after_shift(
        &self,
        [was, is]: [&Arc<Machine>; 2],
        places: &[(NodeId, Pos2)],
    ) -> Option<Self> {
        let Source::Level(level) = &self.source else { return None };
        let level_of = |machine: &Arc<Machine>| {
            Source::Level(Level { machine: machine.clone(), ..level.clone() })
        };
        let shift =
            |&(node, to): &(NodeId, Pos2)| Some(to - self.diagram.node_rect(node)?.center());
        let offset = shift(places.first()?)?;
        let is_shift =
            places.iter().all(|it| shift(it).is_some_and(|it| (it - offset).length() < 1.0));
        let moved: Vec<_> = places.iter().map(|(node, _)| *node).collect();
        (is_shift && self.can_stand_in_for(&level_of(was))).then(|| Self {
            diagram: self.diagram.with_moved(&moved, offset),
            bundles: self.bundles.clone(),
            pieces: self.pieces.clone(),
            source: level_of(is),
            unreached: self.unreached.clone(),
            is_draft: true,
        })
    }

    pub fn has(&self, piece: Piece) -> bool {
        self.pieces.contains_key(&piece.number())
    }

    pub fn piece(&self, number: u64) -> Option<Piece> {
        self.pieces.get(&number).copied()
    }

    /// What an arrow on the canvas stands for, which is several for a bundle.
    pub fn arrows(&self, edge: EdgeId) -> impl Iterator<Item = Piece> {
        self.bundles.members(edge).into_iter().filter_map(|edge| self.piece(edge.0))
    }

    pub fn boxes(&self) -> Vec<Piece> {
        self.diagram.node_ids().filter_map(|node| self.piece(node.0)).collect()
    }

    /// The pieces that the canvas's places are for, with those places as files hold them.
    pub fn points(&self, places: &[(NodeId, Pos2)]) -> indexmap::IndexMap<Piece, Point> {
        places.iter().filter_map(|(node, at)| Some((self.piece(node.0)?, to_point(*at)))).collect()
    }
}

#[derive(Default)]
pub struct Description {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pieces: HashMap<u64, Piece>,
}

impl Description {
    pub fn has(&self, piece: Piece) -> bool {
        self.pieces.contains_key(&piece.number())
    }

    pub fn node(
        &mut self,
        piece: Piece,
        shape: Shape,
        title: &str,
        position: Option<Point>,
    ) -> &mut Node {
        self.pieces.insert(piece.number(), piece);
        let position = position.map(|(x, y)| pos2(x as f32, y as f32));
        self.nodes.push_mut(Node { position, ..Node::new(piece.node(), shape, title) })
    }

    pub fn edge(&mut self, piece: Piece, from: NodeId, to: Option<NodeId>) -> &mut Edge {
        self.pieces.insert(piece.number(), piece);
        self.edges.push_mut(Edge::new(piece.edge(), from, to))
    }

    /// Marks what no scenario reaches. There is room for one sign, which then tells of problems too.
    fn with_gaps(mut self, unreached: &Unreached) -> Self {
        let add = |number, mark: &mut Option<Mark>| {
            let piece = self.pieces.get(&number).and_then(|it| it.part());
            let Some(gap) = piece.and_then(|id| unreached.as_ref()?.get(&id)) else { return };
            *mark = Some(match mark.take() {
                Some(Mark::Error(problem)) => Mark::Error(format!("{problem}\n{gap}")),
                Some(Mark::Warning(problem)) => Mark::Unreached(format!("{gap}\n{problem}")),
                _ => Mark::Unreached(gap.clone()),
            });
        };
        self.nodes.iter_mut().for_each(|it| add(it.id.0, &mut it.mark));
        self.edges.iter_mut().for_each(|it| add(it.id.0, &mut it.mark));
        self
    }

    /// Puts problems on pieces. An error wins over a warning.
    pub fn marked<'a>(mut self, problems: impl IntoIterator<Item = (Piece, &'a Problem)>) -> Self {
        let mut marks = HashMap::new();
        for (piece, problem) in problems {
            let text = capitalised(&problem.full_message());
            let mark = if problem.is_error() { Mark::Error(text) } else { Mark::Warning(text) };
            if !matches!(marks.get(&piece.number()), Some(Mark::Error(_))) {
                marks.insert(piece.number(), mark);
            }
        }
        self.nodes.iter_mut().for_each(|node| node.mark = marks.remove(&node.id.0));
        self.edges.iter_mut().for_each(|edge| edge.mark = marks.remove(&edge.id.0));
        self
    }
}

/// What a machine's `markers` call a box that is no child of the level. A path starts with a slash.
pub fn marker_name(piece: Piece, path: &str) -> String {
    match piece {
        Piece::Entry => "Entry".to_owned(),
        Piece::AnyState => "Any State".to_owned(),
        Piece::End => "Exit".to_owned(),
        _ => format!("/{path}"),
    }
}

pub fn to_point(position: Pos2) -> Point {
    (position.x.round() as i32, position.y.round() as i32)
}
