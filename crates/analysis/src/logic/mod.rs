//! Turns compiled rows into a circuit.

mod circuit;
mod compare;
mod footing;
mod terms;

use std::collections::{BTreeMap, HashMap, HashSet};

pub(crate) use batsat::Lit;
use gatewright_runtime::export::{Binding, Check, Expr, Join, Row, Target};

pub(crate) use circuit::Circuit;
pub use circuit::Possibility;
use compare::Scale;
pub(crate) use footing::Footing;
pub(crate) use terms::{is_volatile, reads_signal};

use crate::facts::{Facts, Premises};

/// Deeper than the runtime loads, and shallow enough for any stack.
const MOST_USED_LISTS: usize = 20;

/// A row that is not skipped.
pub(crate) struct Node {
    /// Its index among all of its siblings.
    pub index: usize,
    pub join: Join,
    pub invert: bool,
    pub is_held: bool,
    /// Its result, after Invert and its hold.
    pub result: Lit,
    /// The result of the rows down to and including it.
    pub so_far: Lit,
    /// The rows of a group.
    pub rows: Vec<Node>,
    /// The first thing that it, or a list that it uses, rolls anew at each evaluation.
    pub roll: Option<Roll>,
    /// Whether it listens for a signal.
    pub listens: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Roll {
    Chance,
    Number,
}

/// What is not known about a term.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aspect {
    Truth,
    Presence,
    /// Whether it is anything but NaN.
    Number,
}

/// What the terms of a row stand for.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    target: &'a Expr,
    dynamic_target: &'a Expr,
    parameters: &'a [Binding],
    depth: usize,
}

/// A signal that a row names.
#[derive(Clone)]
pub(crate) struct Heard {
    /// `None` if it is known only in play.
    pub name: Option<String>,
    /// Whether it is heard.
    pub lit: Lit,
}

/// Lists that one encoder encodes are evaluated on the same tick, for the same objects.
pub(crate) struct Encoder<'a> {
    pub circuit: Circuit,
    facts: &'a Facts<'a>,
    premises: &'a mut Premises,
    unknowns: HashMap<(Aspect, String), Lit>,
    scales: HashMap<String, Scale>,
    /// Counts the lists, each of which may see another signal's sender and payload.
    occasion: usize,
    /// Counts the terms that are never the same twice.
    volatiles: usize,
    rolls: Vec<Roll>,
    /// Counts the times at which actions may have run between two lists.
    pub moment: usize,
    /// The only project variables that those actions set, if that is known.
    pub written: Option<&'a HashSet<&'a str>>,
    /// The state whose time is read.
    pub clock: usize,
    /// The signals that the lists name, in their order.
    pub heard: Vec<Heard>,
    /// Whether a sender or payload is read.
    pub reads_signal: bool,
    /// Whether a row was left out for an error, so that the list is not yet what is meant.
    pub is_unfinished: bool,
    pub footing: Footing,
    /// The named lists that rows use, directly or not, each with the result of its first use.
    pub used_lists: BTreeMap<String, Lit>,
    /// The named list whose own row has the first roll, if that is in one.
    pub rolling_list: Option<String>,
    /// The named lists that are not looked into, and so may give anything.
    pub unknown_lists: HashSet<String>,
}

impl<'a> Encoder<'a> {
    pub fn new(facts: &'a Facts<'a>, premises: &'a mut Premises) -> Self {
        Self {
            circuit: Circuit::new(),
            facts,
            premises,
            unknowns: HashMap::new(),
            scales: HashMap::new(),
            occasion: 0,
            volatiles: 0,
            rolls: Vec::new(),
            moment: 0,
            written: None,
            clock: 0,
            heard: Vec::new(),
            reads_signal: false,
            is_unfinished: false,
            footing: Footing::default(),
            used_lists: BTreeMap::new(),
            rolling_list: None,
            unknown_lists: HashSet::new(),
        }
    }

    /// Encodes a list whose target and parameters may be anything.
    pub fn list(&mut self, rows: &[Row]) -> Vec<Node> {
        self.list_on(rows, &Expr::DynamicTarget)
    }

    /// The same for rows that look at `target` unless they name their own.
    pub fn list_on(&mut self, rows: &[Row], target: &Expr) -> Vec<Node> {
        self.occasion += 1;
        let dynamic_target = &Expr::DynamicTarget;
        self.rows(rows, Surroundings { target, dynamic_target, parameters: &[], depth: 0 })
    }

    /// The result of a list.
    pub fn result(&self, nodes: &[Node]) -> Lit {
        nodes.last().map_or(self.circuit.always, |last| last.so_far)
    }

    fn rows(&mut self, rows: &[Row], around: Surroundings) -> Vec<Node> {
        let mut nodes: Vec<Node> = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            if !self.circuit.afford(1) {
                break;
            }
            let Some(mut node) = self.row(index, row, around) else { continue };
            node.so_far = match (nodes.last(), row.join) {
                (None, _) => node.result,
                (Some(above), Join::And) => self.circuit.and(above.so_far, node.result),
                (Some(above), Join::Or) => self.circuit.or(above.so_far, node.result),
            };
            nodes.push(node);
        }
        nodes
    }

    fn row(&mut self, index: usize, row: &Row, around: Surroundings) -> Option<Node> {
        if !row.active {
            return None;
        }
        let target = &match &row.target {
            Target::Dynamic => around.target.clone(),
            own => self.closed(&own.term(), around),
        };
        let (rolls, heard) = (self.rolls.len(), self.heard.len());
        let (result, rows) = self.check(&row.check, Surroundings { target, ..around })?;
        let mut result = if row.invert { !result } else { result };
        if row.held_for.is_some() {
            self.footing.has_blind_spot = true;
            let has_lasted = self.circuit.unknown();
            result = self.circuit.and(result, has_lasted);
        }
        Some(Node {
            index,
            join: row.join,
            invert: row.invert,
            is_held: row.held_for.is_some(),
            result,
            so_far: result,
            rows,
            roll: self.rolls.get(rolls).copied(),
            listens: self.heard.len() > heard,
        })
    }

    fn check(&mut self, check: &Check, around: Surroundings) -> Option<(Lit, Vec<Node>)> {
        match check {
            Check::Test(test) => {
                let test = self.closed(test, around);
                let truth = self.truth(&test, around.depth);
                Some((self.circuit.and(truth.is_present, truth.value), Vec::new()))
            }
            Check::Group(rows) => {
                let nodes = self.rows(rows, around);
                Some((nodes.last()?.so_far, nodes))
            }
            Check::List { name, arguments } => {
                let close = |it: &Binding| Binding {
                    name: it.name.clone(),
                    value: self.closed(&it.value, around),
                };
                let arguments = arguments.iter().map(close).collect();
                Some((self.used_list(name, around.target, arguments, around.depth), Vec::new()))
            }
            _ => {
                self.is_unfinished = true;
                None
            }
        }
    }

    fn used_list(
        &mut self,
        name: &str,
        target: &Expr,
        mut parameters: Vec<Binding>,
        depth: usize,
    ) -> Lit {
        if depth >= MOST_USED_LISTS {
            self.circuit.give_up();
            return self.circuit.always;
        }
        let list = self.premises.list(self.facts, name);
        let Some(list) = list.filter(|_| !self.unknown_lists.contains(name)) else {
            self.footing.has_blind_spot = true;
            return self.circuit.unknown();
        };
        parameters.extend(list.parameters.iter().cloned());
        let (parameters, depth) = (&parameters, depth + 1);
        let has_rolled = !self.rolls.is_empty();
        let rows = if list.active { &list.rows[..] } else { &[] };
        let nodes =
            self.rows(rows, Surroundings { target, dynamic_target: target, parameters, depth });
        if !has_rolled && !self.rolls.is_empty() {
            self.rolling_list.get_or_insert_with(|| name.to_owned());
        }
        let result = self.result(&nodes);
        if !self.used_lists.contains_key(name) {
            self.used_lists.insert(name.to_owned(), result);
        }
        result
    }

    /// The term without wording, and with its surroundings put in.
    fn closed(&mut self, term: &Expr, around: Surroundings) -> Expr {
        let mut term = term.clone();
        self.close(&mut term, around);
        term.simplify();
        self.name_holders(&mut term);
        term
    }

    fn close(&self, term: &mut Expr, around: Surroundings) {
        while let Expr::Worded { term: inner, .. } = term {
            *term = std::mem::take(inner);
        }
        let meant = match term {
            Expr::Target => Some(around.target),
            Expr::DynamicTarget => Some(around.dynamic_target),
            Expr::Parameter(name) => {
                around.parameters.iter().find(|it| it.name == *name).map(|it| &it.value)
            }
            _ => None,
        };
        match meant {
            _ if self.circuit.has_given_up()
                || !self.circuit.afford(meant.map_or(1, Expr::size)) => {}
            Some(meant) => *term = meant.clone(),
            None => term.terms_mut().into_iter().for_each(|it| self.close(it, around)),
        }
    }
}
