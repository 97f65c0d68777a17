//! One level of a machine, described for the canvas.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Pos2, pos2};
use gatewright_canvas::{Diagram, Edge, Mark, Node, NodeId, Shape};
use gatewright_catalog::Catalog;
use gatewright_compiler::{Compiled, Problem, brief_title, transition_label};
use gatewright_model::machine::{Machine, Part, Point, Repeat, State, Transition, is_within};
use gatewright_model::{Asset, PartId};

use crate::editor::icons;
use crate::editor::session::graph::{OpenGraph, Piece};
use crate::editor::widgets::capitalised;

pub struct Drawing {
    pub(super) diagram: Diagram,
    pieces: HashMap<u64, Piece>,
    /// What it was drawn from.
    source: (Arc<Machine>, String, Arc<Catalog>, Vec<Problem>),
}

impl Drawing {
    pub(super) fn new(
        ctx: &egui::Context,
        graph: &OpenGraph,
        catalog: Arc<Catalog>,
        compiled: &Compiled,
    ) -> Self {
        let problems = compiled.problems_in(&Asset::Machine(graph.name.clone())).to_vec();
        let mut sketch = Sketch {
            machine: &graph.machine,
            path: &graph.level,
            level: graph.machine.state(&graph.level).unwrap_or(&graph.machine.top),
            catalog: &catalog,
            nodes: Vec::new(),
            edges: Vec::new(),
            pieces: HashMap::new(),
        };
        sketch.add_nodes();
        sketch.add_arrows();
        sketch.add_marks(&problems);
        let Sketch { nodes, edges, pieces, .. } = sketch;
        let source = (graph.machine.clone(), graph.level.clone(), catalog, problems);
        Self { diagram: Diagram::new(ctx, nodes, edges), pieces, source }
    }

    pub(super) fn is_of(
        &self,
        graph: &OpenGraph,
        catalog: &Arc<Catalog>,
        compiled: &Compiled,
    ) -> bool {
        let (machine, level, known_catalog, problems) = &self.source;
        Arc::ptr_eq(machine, &graph.machine)
            && Arc::ptr_eq(known_catalog, catalog)
            && *level == graph.level
            && problems == compiled.problems_in(&Asset::Machine(graph.name.clone()))
    }

    pub fn has(&self, piece: Piece) -> bool {
        self.pieces.contains_key(&piece.number())
    }

    pub(super) fn piece(&self, number: u64) -> Option<Piece> {
        self.pieces.get(&number).copied()
    }
}

/// What [`State::markers`] calls a box that is no child of the level. A path starts with a slash.
pub(super) fn marker_name(piece: Piece, path: &str) -> String {
    match piece {
        Piece::Entry => "Entry".to_owned(),
        Piece::AnyState => "Any State".to_owned(),
        _ => format!("/{path}"),
    }
}

pub(super) fn to_point(position: Pos2) -> Point {
    (position.x.round() as i32, position.y.round() as i32)
}

fn to_position((x, y): Point) -> Pos2 {
    pos2(x as f32, y as f32)
}

struct Sketch<'a> {
    machine: &'a Machine,
    path: &'a str,
    level: &'a State,
    catalog: &'a Catalog,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pieces: HashMap<u64, Piece>,
}

/// Where an end of a transition lies, as the level sees it.
#[derive(Clone, Copy, PartialEq)]
enum End<'a> {
    /// A child, with the rest of the path if the end lies deeper.
    Child(PartId, &'a str),
    Outside,
}

impl<'a> Sketch<'a> {
    fn add_nodes(&mut self) {
        self.marker(Piece::Entry, Shape::Entry, "");
        if self.path.is_empty() {
            self.marker(Piece::AnyState, Shape::AnyState, "");
        }
        for (name, state) in self.level.states.iter() {
            let shape = match (state.states.is_empty(), state.is_final) {
                (false, _) => Shape::Parent,
                (true, true) => Shape::Final,
                (true, false) => Shape::State,
            };
            let (lines, icon) =
                (self.summary(state), if state.history { icons::HISTORY } else { "" });
            let is_initial = *name == self.level.initial;
            let node = self.node(Piece::State(state.id()), shape, name, state.position);
            (node.is_initial, node.lines, node.icon) = (is_initial, lines, icon);
        }
        for note in &self.level.notes {
            self.node(Piece::Note(note.id()), Shape::Note, &note.text, Some(note.position));
        }
    }

    fn node(
        &mut self,
        piece: Piece,
        shape: Shape,
        title: &str,
        position: Option<Point>,
    ) -> &mut Node {
        self.pieces.insert(piece.number(), piece);
        self.nodes.push_mut(Node {
            position: position.map(to_position),
            ..Node::new(piece.node(), shape, title)
        })
    }

    /// Adds a box that is no child of the level, unless it is there.
    fn marker(&mut self, piece: Piece, shape: Shape, path: &str) -> NodeId {
        if !self.pieces.contains_key(&piece.number()) {
            self.node(
                piece,
                shape,
                path,
                self.level.markers.get(&marker_name(piece, path)).copied(),
            );
        }
        piece.node()
    }

    /// What a state does, a line for each action.
    fn summary(&self, state: &State) -> Vec<String> {
        let running = if state.repeat == Repeat::Once { icons::PLAY } else { icons::REPEAT };
        let lists = [
            (icons::ENTER, &state.on_enter),
            (running, &state.actions),
            (icons::EXIT, &state.on_exit),
        ];
        let lines = lists.into_iter().flat_map(|(icon, list)| {
            let actions = list.rows.iter().filter(|action| action.active);
            actions.map(move |action| format!("{icon} {}", brief_title(action, self.catalog)))
        });
        let children: Vec<_> = state.states.keys().take(4).map(String::as_str).collect();
        (!children.is_empty()).then(|| children.join(", ")).into_iter().chain(lines).collect()
    }

    fn end<'p>(&self, path: &'p str) -> End<'p> {
        let inside =
            path.get(self.path.len()..).filter(|_| is_within(path, self.path)).unwrap_or_default();
        let inside = inside.trim_start_matches('/');
        let (child, rest) = inside.split_once('/').unwrap_or((inside, ""));
        self.level.states.get(child).map_or(End::Outside, |child| End::Child(child.id(), rest))
    }

    fn add_arrows(&mut self) {
        for (path, state) in self.machine.levels() {
            state.all_transitions().for_each(|(part, it)| self.add_arrow(&path, state, part, it));
        }
        if !self.level.states.is_empty() {
            let initial =
                self.level.states.get(&self.level.initial).map(|it| Piece::State(it.id()).node());
            let mut edge = Edge::new(Piece::InitialArrow.edge(), Piece::Entry.node(), initial);
            edge.label = if self.level.entry.is_empty() { "" } else { "Otherwise" }.to_owned();
            self.pieces.insert(edge.id.0, Piece::InitialArrow);
            self.edges.push(edge);
        }
    }

    fn add_arrow(&mut self, path: &str, source: &State, part: Part, transition: &Transition) {
        let target = self.machine.state(&transition.to).filter(|_| !transition.to.is_empty());
        let (from, to) = (self.end(path), target.map(|_| self.end(&transition.to)));
        let (is_entry, index, siblings) = match part {
            Part::Entry(index) => (true, index, source.entry.len()),
            Part::Transition(index) => (false, index, source.transitions.len()),
            _ => return,
        };
        // An arrow that leads nowhere, or out of its parent's entry, shows where it starts.
        let starts_here = path == self.path && (is_entry || path.is_empty());
        let is_shown = match (from, to) {
            (End::Child(..), _) if is_entry => false,
            (End::Child(one, deeper), Some(End::Child(other, rest))) => {
                one != other || (deeper, rest) == ("", "")
            }
            (End::Child(..), _) | (_, Some(End::Child(..))) => true,
            (End::Outside, _) => starts_here,
        };
        if !is_shown {
            return;
        }
        let start = match from {
            End::Child(id, _) => Piece::State(id).node(),
            _ if is_entry => Piece::Entry.node(),
            _ if path.is_empty() => self.marker(Piece::AnyState, Shape::AnyState, ""),
            _ => self.marker(Piece::State(source.id()), Shape::Outside, path),
        };
        let end = target.zip(to).map(|(target, to)| match to {
            End::Child(id, _) => Piece::State(id).node(),
            End::Outside => self.marker(Piece::State(target.id()), Shape::Outside, &transition.to),
        });
        let piece = Piece::Transition(transition.id());
        let mut edge = Edge::new(piece.edge(), start, end);
        edge.label = label(from, to, capitalised(&transition_label(transition, self.catalog)));
        (edge.priority, edge.is_off) = ((siblings > 1).then_some(index + 1), !transition.active);
        self.pieces.insert(piece.number(), piece);
        self.edges.push(edge);
    }

    /// Puts each problem on its arrow, or else on the box that holds it.
    fn add_marks(&mut self, problems: &[Problem]) {
        let mut marks = HashMap::new();
        for (problem, inner) in
            problems.iter().filter_map(|it| Some((it, it.place.inner.as_ref()?)))
        {
            let piece = match self.end(&inner.state) {
                _ if inner.transition.is_some()
                    && self.pieces.contains_key(&inner.holder.bits()) =>
                {
                    Piece::Transition(inner.holder)
                }
                End::Child(id, _) => Piece::State(id),
                _ if inner.state == self.path && problem.place.steps == ["initial"] => Piece::Entry,
                End::Outside => continue,
            };
            let text = capitalised(&problem.message);
            let mark = if problem.is_error() { Mark::Error(text) } else { Mark::Warning(text) };
            let known = marks.entry(piece.number()).or_insert_with(|| mark.clone());
            if let Mark::Warning(_) = known {
                *known = mark;
            }
        }
        self.nodes.iter_mut().for_each(|node| node.mark = marks.remove(&node.id.0));
        self.edges.iter_mut().for_each(|edge| edge.mark = marks.remove(&edge.id.0));
    }
}

/// An arrow from or to a state inside a parent says which.
fn label(from: End, to: Option<End>, conditions: String) -> String {
    let deeper = |end| if let Some(End::Child(_, rest)) = end { rest } else { "" };
    let route = match (deeper(Some(from)), deeper(to)) {
        ("", "") => return conditions,
        (from, "") => format!("From {from}"),
        ("", to) => format!("To {to}"),
        (from, to) => format!("{from} to {to}"),
    };
    if conditions.is_empty() { route } else { format!("{route}: {conditions}") }
}
