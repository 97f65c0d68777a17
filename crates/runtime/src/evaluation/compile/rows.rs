//! Reads rows into a graph.
//!
//! A list's result leaves out the rows that cannot change it. A Debug row has to report all the same,
//! and a held row has to be sampled, so each of those is also gathered into a pass of its own. The
//! passes share their terms with the result, and so ask the game nothing twice.

use std::mem::take;

use super::graph::{Graph, Id, Kind};
use crate::Object;
use crate::binding::node::{Check, Held, Node, Row};
use crate::evaluation::code::{DebugRow, HeldRow, RowTarget};
use crate::values::scalar::Scalar;

/// A list or an expression that is evaluated by itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub value: Id,
    /// Samples its held rows, if it has any.
    pub sample: Option<Id>,
}

/// A term, and the same with the Debug lines of the lists that it uses.
#[derive(Clone, Copy)]
pub(super) struct Both {
    pub quiet: Id,
    pub logging: Id,
}

impl From<Id> for Both {
    fn from(id: Id) -> Self {
        Self { quiet: id, logging: id }
    }
}

pub(crate) struct Reader<'a> {
    pub graph: Graph<'a>,
    /// Whether Debug rows report.
    logs_debug: bool,
    /// The object that the nearest `Passes` hands to its list.
    pub(super) passed: Option<Id>,
    /// The type of the items of each enclosing loop.
    pub(super) loops: Vec<Scalar>,
    logs: Vec<Id>,
    pub(super) samples: Vec<Id>,
}

impl<'a> Reader<'a> {
    pub fn new(graph: Graph<'a>, logs_debug: bool) -> Self {
        let (passed, loops, logs, samples) = Default::default();
        Self { graph, logs_debug, passed, loops, logs, samples }
    }

    pub fn list(&mut self, rows: &[Row]) -> Root {
        let value = self.whole_list(rows);
        self.root(value)
    }

    pub(super) fn root(&mut self, value: Both) -> Root {
        Root { value: value.logging, sample: self.samples_since(0) }
    }

    /// Takes the samples that have been gathered since there were `count`, as one term.
    pub(super) fn samples_since(&mut self, count: usize) -> Option<Id> {
        let samples = self.samples.split_off(count);
        (!samples.is_empty()).then(|| self.graph.test(Kind::Do, &samples))
    }

    pub(super) fn whole_list(&mut self, rows: &[Row]) -> Both {
        let outer = take(&mut self.logs);
        let quiet = self.fold(rows);
        let mut logs = std::mem::replace(&mut self.logs, outer);
        logs.push(quiet);
        Both { quiet, logging: self.graph.test(Kind::Do, &logs) }
    }

    /// With no row left, a list is true.
    fn fold(&mut self, rows: &[Row]) -> Id {
        let (mut joins, mut results) = (Vec::new(), Vec::new());
        for row in rows.iter().filter(|row| row.counts()) {
            joins.push(row.join);
            results.push(self.row(row));
        }
        match results.is_empty() {
            true => self.graph.constant(true.into()),
            false => self.graph.test(Kind::Fold(joins.into()), &results),
        }
    }

    // Groups and used lists recurse through here, so all other work is kept out of its stack frame.
    fn row(&mut self, row: &Row) -> Id {
        let result = match &row.check {
            Check::Test(test) => self.row_test(test),
            Check::Group(rows) | Check::List(rows) => self.fold(rows),
            Check::Off(_) | Check::Broken(_) => self.fold(&[]),
        };
        self.finish_row(row, result)
    }

    fn finish_row(&mut self, row: &Row, mut result: Id) -> Id {
        if row.invert {
            result = self.graph.test(Kind::Not, &[result]);
        }
        if let Some(held) = &row.held {
            result = self.held(row, held, result);
        }
        if row.debug && self.logs_debug {
            let (target, term) = self.target_of(row);
            let line = DebugRow { title: row.title.clone(), target };
            let log = self.graph.test(Kind::Log(line), &[result]);
            let log = self.after(term, log);
            self.logs.push(log);
        }
        result
    }

    fn row_test(&mut self, test: &Node) -> Id {
        let test = self.term(test);
        self.false_if_missing(test)
    }

    /// If the term logs, it does so among the Debug rows, and its result is kept from there.
    fn false_if_missing(&mut self, test: Both) -> Id {
        let no = self.graph.constant(false.into());
        let Both { quiet, logging } = self.both(Kind::Otherwise, &[test, no.into()], Scalar::Bool);
        if logging != quiet {
            self.logs.push(self.graph.test(Kind::Remember, &[quiet, logging]));
        }
        quiet
    }

    fn held(&mut self, row: &Row, held: &Held, result: Id) -> Id {
        let passed = self.passed.map(|it| self.graph.register(it));
        let (target, term) = self.target_of(row);
        let row = HeldRow { row: held.index, target, passed };
        let sample = self.graph.test(Kind::Sample(row), &[]);
        let sample = self.after(term, sample);
        self.samples.push(self.graph.test(Kind::And, &[result, sample]));
        let has_held = self.timed(&held.seconds, |span| Kind::HasHeld(row, span));
        let has_held = self.false_if_missing(has_held);
        let has_held = self.after(term, has_held);
        // The clock is the cheaper to ask.
        self.graph.test(Kind::And, &[has_held, result])
    }

    /// Also returns the term that has to be worked out first, if the target needs one.
    fn target_of(&mut self, row: &Row) -> (RowTarget, Option<Id>) {
        let target = match (&row.target, self.passed) {
            (Node::Variable(id), _) => RowTarget::Variable(*id),
            (Node::Owner, _) => RowTarget::Owner,
            (Node::Sender, _) => RowTarget::Sender,
            (Node::Target, Some(passed)) => RowTarget::Passed(self.graph.register(passed)),
            (Node::Target, None) => RowTarget::Dynamic,
            (other, _) => {
                let (samples, object) = (self.samples.len(), self.term(other).quiet);
                self.samples.truncate(samples);
                let none = self.graph.constant(Object::WORLD.into());
                let term = self.graph.add(Kind::Otherwise, &[object, none], Scalar::Object);
                return (RowTarget::Passed(self.graph.register(term)), Some(term));
            }
        };
        (target, None)
    }

    fn after(&mut self, needed: Option<Id>, test: Id) -> Id {
        needed.map_or(test, |it| self.graph.test(Kind::Given, &[it, test]))
    }
}
