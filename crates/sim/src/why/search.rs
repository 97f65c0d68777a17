//! A best-first search over sets of changes. Each step mends one row that is in the way.

use std::collections::HashSet;

use gatewright_catalog::Literal;
use gatewright_runtime::Vector;
use gatewright_runtime::trace::{Fact, RowTrace};

use super::guesses::{self, Guess, Guesser, Sweep};
use super::rows::{self, Blame};
use super::subject::{Goal, Inquiry, Reading};
use super::{Change, Effort, Knob, Suggestion, phrases};

/// Rows that undo each other's changes would otherwise use up all the work.
const MOST_RETRIES: usize = 4;
/// Enough to get from a million to a thousandth.
const MOST_HALVINGS: usize = 32;

pub(super) struct Search<'a> {
    pub inquiry: &'a Inquiry,
    pub goal: Goal,
    effort: Effort,
    spent: usize,
    open: Vec<Node>,
    known: HashSet<Vec<String>>,
    found: Vec<Suggestion>,
}

struct Node {
    changes: Vec<Change>,
    reading: Reading,
    steps: usize,
    /// The fewest changes that it could end with, the rows left to mend, and its size.
    rank: (usize, usize, u64),
}

/// A row that is in the way in a node.
struct Obstacle<'a> {
    node: &'a Node,
    gate: usize,
    path: &'a [usize],
    row: &'a RowTrace,
    want: bool,
}

impl<'a> Search<'a> {
    pub fn new(inquiry: &'a Inquiry, goal: Goal, effort: Effort) -> Self {
        let (spent, open, known, found) = Default::default();
        Self { inquiry, goal, effort, spent, open, known, found }
    }

    /// The suggestions, and whether the work ran out.
    pub fn run(mut self, reading: Reading) -> (Vec<Suggestion>, bool) {
        self.open.push(Node { changes: Vec::new(), reading, steps: 0, rank: (0, 0, 0) });
        while self.spent < self.effort.work
            && self.found.len() < self.effort.suggestions
            && let Some(best) = (0..self.open.len()).min_by_key(|it| self.open[*it].rank)
        {
            let node = self.open.swap_remove(best);
            if self.found.iter().any(|it| covers(&node.changes, &it.changes)) {
                continue;
            }
            if node.reading.is_ripe() { self.settle(&node) } else { self.expand(&node) }
        }
        let mut found = std::mem::take(&mut self.found);
        found.sort_by_key(|it| (it.changes.len(), self.size(&it.changes)));
        (found, self.effort.work > 0 && self.spent >= self.effort.work)
    }

    /// None once the work has run out.
    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.spent += work;
        (self.spent < self.effort.work).then_some(())
    }

    fn read(&mut self, changes: &[Change]) -> Option<Reading> {
        self.spend(1)?;
        let reading = self.inquiry.read(changes, self.goal)?;
        self.spent += reading.work();
        Some(reading)
    }

    fn make_room(&mut self, node: &Node) {
        for change in self.inquiry.ways_out(&node.reading.now) {
            let changes = with(&node.changes, change);
            let Some(reading) = self.read(&changes) else { continue };
            let node = self.node(changes, reading, node);
            self.open.push(node);
        }
    }

    fn expand(&mut self, node: &Node) {
        if node.reading.lacks_room && !self.effort.only_variables {
            return self.make_room(node);
        }
        let Some(gate) = node.reading.gates.iter().position(|it| it.cost() > 0) else { return };
        let (list, now) = (&node.reading.gates[gate], &node.reading.now);
        // A long list of alternatives must leave work for checking the first of them.
        let stop_at = self.spent + self.effort.work.saturating_sub(self.spent) / 2;
        for (path, want) in rows::in_the_way(&list.trace.rows, list.want, Blame::Next) {
            let Some(row) = rows::row_at(&list.trace.rows, &path) else { continue };
            let obstacle = Obstacle { node, gate, path: &path, row, want };
            for guess in
                (Guesser { inquiry: self.inquiry, now, row, made: &node.changes }).guesses()
            {
                self.follow(&guess, &obstacle);
            }
            if self.spent >= stop_at && !self.open.is_empty() {
                return;
            }
        }
    }

    fn follow(&mut self, guess: &Guess, obstacle: &Obstacle) {
        let (Guess::OneOf(knob, _) | Guess::Along(Sweep { knob, .. })) = guess;
        if self.effort.only_variables && !matches!(knob, Knob::Variable(_) | Knob::VariableOf(..)) {
            return;
        }
        let nodes = match guess {
            Guess::Along(line) => Vec::from_iter(self.nearest(line, obstacle)),
            Guess::OneOf(_, values) => {
                let changes = values.iter().map(|to| Change { knob: knob.clone(), to: to.clone() });
                changes.filter_map(|change| self.attempt(change, obstacle)).collect()
            }
        };
        for node in nodes {
            let mut key: Vec<_> = node.changes.iter().map(|it| format!("{it:?}")).collect();
            key.sort();
            if node.steps <= node.changes.len() + MOST_RETRIES && self.known.insert(key) {
                self.open.push(node);
            }
        }
    }

    /// The first place along the line that makes a difference to the row.
    fn nearest(&mut self, line: &Sweep, obstacle: &Obstacle) -> Option<Node> {
        let mut stops = line.stops.iter().enumerate();
        let (index, mut best) =
            stops.find_map(|(index, it)| Some((index, self.attempt(line.at(*it), obstacle)?)))?;
        let mut near = index.checked_sub(1).map_or(line.start, |it| line.stops[it]);
        let mut far = line.stops[index];
        for _ in 0..MOST_HALVINGS {
            let middle = (near.midpoint(far) * line.grid).round() / line.grid;
            if middle <= near.min(far) || middle >= near.max(far) {
                break;
            }
            match self.attempt(line.at(middle), obstacle) {
                Some(node) => (far, best) = (middle, node),
                None => near = middle,
            }
        }
        Some(best)
    }

    /// The obstacle's node with one more change, if the row then goes another way.
    fn attempt(&mut self, change: Change, obstacle: &Obstacle) -> Option<Node> {
        let Obstacle { node, gate, path, row, want } = *obstacle;
        let changes = with(&node.changes, change);
        let reading = self.read(&changes)?;
        let gate_now =
            reading.gates.get(gate).filter(|it| it.name == node.reading.gates[gate].name);
        let row_now = gate_now.and_then(|it| rows::row_at(&it.trace.rows, path));
        let differs = |now: &RowTrace| rows::row_cost(now, want) == 0 || has_got_further(row, now);
        if !reading.is_met && !row_now.is_none_or(differs) {
            return None;
        }
        Some(self.node(changes, reading, node))
    }

    fn node(&self, changes: Vec<Change>, reading: Reading, parent: &Node) -> Node {
        let left = reading.cost() + usize::from(reading.lacks_room);
        let rank = (changes.len() + left, left, self.size(&changes));
        Node { changes, reading, steps: parent.steps + 1, rank }
    }

    /// Keeps the least of a node's changes that still work.
    fn settle(&mut self, node: &Node) {
        let confirmed = self.confirm(&node.changes, &node.reading);
        let Some(mut best) = confirmed.or_else(|| self.bolder(node)) else { return };
        let mut index = 0;
        while index < best.changes.len() {
            match self.check(&[&best.changes[..index], &best.changes[index + 1..]].concat()) {
                Some(fewer) => (best, index) = (fewer, 0),
                None => index += 1,
            }
        }
        if best.changes.is_empty() {
            // Waiting is all that it takes.
            self.open.clear();
        }
        let is_minimal = self.spent < self.effort.work || best.changes.len() <= 1;
        if is_minimal && !self.found.iter().any(|it| covers(&best.changes, &it.changes)) {
            self.found.retain(|it| !covers(&it.changes, &best.changes));
            self.found.push(best);
        }
    }

    fn check(&mut self, changes: &[Change]) -> Option<Suggestion> {
        let reading = self.read(changes).filter(Reading::is_ripe)?;
        self.confirm(changes, &reading)
    }

    /// Things move while a copy plays on, so a change that only just works may need some room.
    fn bolder(&mut self, node: &Node) -> Option<Suggestion> {
        let now = self.inquiry.now();
        let scaled = |by: f32| node.changes.iter().map(|it| overdone(it, by, now)).collect();
        let mut tries: Vec<Vec<Change>> = [1.1, 1.3, 2.0].map(scaled).into();
        tries.extend(self.spots(node).into_iter().map(|it| with(&node.changes, it)));
        tries.retain(|it| *it != node.changes);
        tries.sort_by_cached_key(|it| self.size(it));
        tries.iter().find_map(|changes| self.check(changes))
    }

    /// Places for the object that a node moves, round the others that its rows look at.
    fn spots(&self, node: &Node) -> Vec<Change> {
        let moved = node.changes.iter().find_map(|it| match &it.knob {
            Knob::Position(name) => self.inquiry.now().host.find(name).map(|object| (it, object)),
            _ => None,
        });
        let Some((change, object)) = moved else { return Vec::new() };
        let host = &self.inquiry.now().host;
        let rows = node.reading.gates.iter().flat_map(|it| &it.trace.rows);
        let other = rows.flat_map(placed_within).find(|it| *it != object);
        let places = other.and_then(|it| host.position(it)).zip(host.position(object));
        let Some((centre, from)) = places else { return Vec::new() };
        let ring = |radius: f32| {
            let way =
                move |turn: u8| Vector::FORWARD.rotated(Vector::UP * (f32::from(turn) * 30.0));
            (0..12).map(move |turn| Vector { y: from.y, ..centre + way(turn) * radius })
        };
        let mut spots: Vec<_> = [2.0, 4.0, 7.0].into_iter().flat_map(ring).collect();
        spots.sort_by(|one, other| one.distance(from).total_cmp(&other.distance(from)));
        let to_spot = |it| Change { knob: change.knob.clone(), to: guesses::tidy(it, from) };
        spots.into_iter().map(to_spot).collect()
    }

    /// In millionths, where doubling a number, ten metres and a half turn are about one.
    fn size(&self, changes: &[Change]) -> u64 {
        let size = |change: &Change| {
            let from = guesses::present(&change.knob, self.inquiry.now());
            let numbers = from.as_ref().and_then(Literal::as_number).zip(change.to.as_number());
            match (&change.knob, from, &change.to, numbers) {
                (Knob::Yaw(_), _, _, Some((from, to))) => (to - from).abs() / 180.0,
                (_, _, _, Some((from, to))) => (to - from).abs() / from.abs().max(1.0),
                (_, Some(Literal::Vector(from)), Literal::Vector(to), _) => {
                    from.distance(*to) / 10.0
                }
                _ => 1.0,
            }
        };
        (changes.iter().map(size).sum::<f32>() * 1e6) as u64
    }
}

fn placed_within(row: &RowTrace) -> Vec<gatewright_runtime::Object> {
    guesses::placed(row).into_iter().chain(row.rows.iter().flat_map(placed_within)).collect()
}

/// The change, made so many times as large.
fn overdone(change: &Change, by: f32, now: &crate::Preview) -> Change {
    let to = match (guesses::present(&change.knob, now), &change.to) {
        (Some(Literal::Float(from)), Literal::Float(to)) => {
            Literal::Float(((from + (to - from) * by) * 10.0).round() / 10.0)
        }
        (Some(Literal::Vector(from)), Literal::Vector(to)) => {
            guesses::tidy(from + (*to - from) * by, from)
        }
        (_, to) => to.clone(),
    };
    Change { knob: change.knob.clone(), to }
}

/// The changes, with this one in place of any other to the same thing.
fn with(changes: &[Change], change: Change) -> Vec<Change> {
    let is_payload = |knob: &Knob| matches!(knob, Knob::Payload | Knob::ObjectPayload);
    let is_same =
        |it: &Change| it.knob == change.knob || (is_payload(&it.knob) && is_payload(&change.knob));
    let mut changes: Vec<_> = changes.iter().filter(|it| !is_same(it)).cloned().collect();
    changes.push(change);
    changes
}

/// Whether `more` changes everything that `fewer` does.
fn covers(more: &[Change], fewer: &[Change]) -> bool {
    fewer.iter().all(|one| more.iter().any(|other| one.knob == other.knob))
}

/// Whether a test of several terms has got past the one that it stopped at.
fn has_got_further(before: &RowTrace, now: &RowTrace) -> bool {
    let is_missing = |row: &RowTrace| row.facts.iter().any(|it| matches!(it, Fact::Missing(_)));
    let truths = |row: &RowTrace| row.facts.iter().filter_map(phrases::truth).collect::<Vec<_>>();
    let (was, is) = (truths(before), truths(now));
    !is_missing(now) && (is_missing(before) || (is.len() >= was.len() && is != was))
}
