//! One level of a machine, with its expanded parents, described for the canvas.

use gatewright_canvas::{Node, NodeId, Shape};
use gatewright_catalog::Catalog;
use gatewright_compiler::{Problem, brief_title, transition_label};
use gatewright_model::PartId;
use gatewright_model::machine::{
    EXIT, Machine, Part, Repeat, State, Transition, is_within, split_path,
};

use crate::editor::icons;
use crate::editor::session::{Description, Level, Piece, marker_name, shows_children};

pub(super) fn describe(
    Level { machine, path, shows_actions, catalog, problems, warnings }: &Level,
) -> Description {
    let level = machine.state(path).unwrap_or(&machine.top);
    let mut sketch = Sketch { machine, path, level, catalog, drawn: Description::default() };
    sketch.add_nodes();
    sketch.add_arrows();
    if !shows_actions {
        sketch.drawn.nodes.iter_mut().for_each(make_compact);
    }
    let marks: Vec<_> = problems
        .iter()
        .chain(warnings.iter())
        .filter_map(|it| Some((sketch.bearer_of(it)?, it)))
        .collect();
    sketch.drawn.marked(marks)
}

struct Sketch<'a> {
    machine: &'a Machine,
    path: &'a str,
    level: &'a State,
    catalog: &'a Catalog,
    drawn: Description,
}

/// Where an end of a transition lies, as the level sees it.
#[derive(Clone, Copy, PartialEq)]
enum End<'a> {
    /// A state that is drawn, with the rest of the path if the end is folded away in it.
    Child(PartId, &'a str),
    Outside,
}

impl<'a> Sketch<'a> {
    fn add_nodes(&mut self) {
        if !self.level.parallel {
            self.marker(Piece::Entry, Shape::Entry, "");
        }
        if self.path.is_empty() {
            self.marker(Piece::AnyState, Shape::AnyState, "");
        }
        self.add_contents(self.level, None);
    }

    /// Adds the children and notes of the level, or those of a state to its frame.
    fn add_contents(&mut self, parent: &State, frame: Option<NodeId>) {
        for (name, state) in parent.states.iter() {
            let (piece, lines) = (Piece::State(state.id()), self.lines(state));
            let node = self.drawn.node(piece, shape(parent, state), name, state.position);
            (node.parent, node.lines, node.icon) = (frame, lines, icon(state));
            (node.is_initial, node.summary) =
                (!parent.parallel && *name == parent.initial, summary(state));
            node.note.clone_from(&state.note);
            node.hue = state.color.map(|color| color as usize);
            if shows_children(parent, state) {
                self.add_contents(state, Some(piece.node()));
            }
        }
        for note in &parent.notes {
            let piece = Piece::Note(note.id());
            self.drawn.node(piece, Shape::Note, &note.text, Some(note.position)).parent = frame;
        }
    }

    /// Adds a box that is no child of the level, unless it is there.
    fn marker(&mut self, piece: Piece, shape: Shape, path: &str) -> NodeId {
        if !self.drawn.has(piece) {
            let at = self.level.markers.get(&marker_name(piece, path)).copied();
            let node = self.drawn.node(piece, shape, path, at);
            // A long title loses its end, which here is what matters.
            if path.matches('/').count() > 1 {
                (node.title, node.note) = (format!("…/{}", split_path(path).1), path.to_owned());
            }
        }
        piece.node()
    }

    /// What a state does: the machine that it uses, and a line for each action.
    fn lines(&self, state: &State) -> Vec<String> {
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
        let used = state.used_machine().map(|used| format!("{} uses {used}", icons::MACHINE));
        used.into_iter().chain(lines).collect()
    }

    fn end<'p>(&self, path: &'p str) -> End<'p> {
        let inside =
            path.get(self.path.len()..).filter(|_| is_within(path, self.path)).unwrap_or_default();
        let (mut parent, mut inside, mut end) =
            (self.level, inside.trim_start_matches('/'), End::Outside);
        loop {
            let (name, rest) = inside.split_once('/').unwrap_or((inside, ""));
            let Some(child) = parent.states.get(name) else { return end };
            end = End::Child(child.id(), rest);
            if !shows_children(parent, child) {
                return end;
            }
            (parent, inside) = (child, rest);
        }
    }

    /// The state at a path. For one inside a used machine, it is the state that uses that.
    fn target(&self, to: &str) -> Option<&'a State> {
        let length = self.machine.use_on(to).map_or(to.len(), |(length, _)| length);
        self.machine.state(&to[..length]).filter(|_| !to.is_empty())
    }

    fn add_arrows(&mut self) {
        for (path, state) in self.machine.levels() {
            state.all_transitions().for_each(|(part, it)| self.add_arrow(&path, state, part, it));
        }
        if !self.level.states.is_empty() && !self.level.parallel {
            let initial =
                self.level.states.get(&self.level.initial).map(|it| Piece::State(it.id()).node());
            let edge = self.drawn.edge(Piece::InitialArrow, Piece::Entry.node(), initial);
            edge.label = if self.level.entry.is_empty() { "" } else { "Otherwise" }.to_owned();
        }
    }

    fn add_arrow(&mut self, path: &str, source: &State, part: Part, transition: &Transition) {
        let target = self.target(&transition.to);
        let (from, to) = (self.end(path), target.map(|_| self.end(&transition.to)));
        let (is_entry, index, siblings) = match part {
            Part::Entry(index) => (true, index, source.entry.len()),
            Part::Transition(index) => (false, index, source.transitions.len()),
            _ => return,
        };
        // An arrow that leads nowhere, or out of its parent's entry, shows where it starts.
        let starts_here = path == self.path && (is_entry || path.is_empty());
        let is_shown = match (from, to) {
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
            _ if is_entry => self.marker(Piece::Entry, Shape::Entry, ""),
            _ if path.is_empty() => self.marker(Piece::AnyState, Shape::AnyState, ""),
            _ => self.marker(Piece::State(source.id()), Shape::Outside, path),
        };
        let end = target.zip(to).map(|(target, to)| match to {
            End::Child(id, _) => Piece::State(id).node(),
            End::Outside => self.marker(Piece::State(target.id()), Shape::Outside, &transition.to),
        });
        let exits = transition.to == EXIT;
        let end = end.or_else(|| exits.then(|| self.marker(Piece::End, Shape::Exit, "")));
        let edge = self.drawn.edge(Piece::Transition(transition.id()), start, end);
        edge.label = label(from, to, transition_label(transition, self.catalog));
        if is_entry && matches!(from, End::Child(_, "")) && !source.states.is_empty() {
            edge.label = format!("On entry: {}", edge.label).trim_end_matches(": ").to_owned();
        }
        (edge.priority, edge.is_off) = ((siblings > 1).then_some(index + 1), !transition.active);
    }

    /// A problem shows on its arrow, or else on the box that holds it.
    fn bearer_of(&self, problem: &Problem) -> Option<Piece> {
        let inner = problem.place.inner.as_ref()?;
        match self.end(&inner.state) {
            _ if inner.transition.is_some() && self.drawn.has(Piece::Transition(inner.holder)) => {
                Some(Piece::Transition(inner.holder))
            }
            End::Child(id, _) => Some(Piece::State(id)),
            End::Outside => (inner.state == self.path && problem.place.steps == ["initial"])
                .then_some(Piece::Entry),
        }
    }
}

/// Its lines go to its tooltip.
fn make_compact(node: &mut Node) {
    let note = Some(std::mem::take(&mut node.note)).filter(|note| !note.is_empty());
    node.note = Vec::from_iter(node.lines.drain(..).chain(note)).join("\n");
    node.is_compact = true;
}

fn shape(parent: &State, state: &State) -> Shape {
    match state {
        _ if parent.parallel => Shape::Region,
        _ if shows_children(parent, state) => Shape::Frame,
        _ if state.used_machine().is_some() => Shape::Reference,
        _ if state.parallel || !state.states.is_empty() => Shape::Parent,
        _ if state.is_final => Shape::Final,
        _ => Shape::State,
    }
}

fn icon(state: &State) -> &'static str {
    match state {
        _ if state.parallel => icons::PARALLEL,
        _ if state.history => icons::HISTORY,
        _ if !state.note.is_empty() => icons::NOTE,
        _ => "",
    }
}

/// The names of a state's first few children.
fn summary(state: &State) -> String {
    let children: Vec<_> = state.states.keys().take(3).map(String::as_str).collect();
    let more = if state.states.len() > children.len() { ", …" } else { "" };
    children.join(", ") + more
}

/// An arrow from or to a state inside a folded parent says which.
fn label(from: End, to: Option<End>, conditions: String) -> String {
    let deeper = |end| if let Some(End::Child(_, rest)) = end { split_path(rest).1 } else { "" };
    let route = match (deeper(Some(from)), deeper(to)) {
        ("", "") => return conditions,
        (from, "") => format!("From {from}"),
        ("", to) => format!("To {to}"),
        (from, to) => format!("{from} to {to}"),
    };
    if conditions.is_empty() { route } else { format!("{route}: {conditions}") }
}
