//! The code of tests. Connectors, Invert, `and`, `or` and `not` all become jumps, so a row that cannot
//! change the result is never reached.

use super::emit::Emitter;
use super::graph::{Id, Kind};
use super::interval::{Angles, Floats, Ints};
use crate::evaluation::code::{Exits, Label, OpKind, OtherOp};
use crate::export::{Function, Join};
use crate::values::scalar::Scalar;
use crate::{Compare, Value};

/// A row's connector and result.
type Row = (Join, Id);

impl Emitter<'_> {
    pub(super) fn test(&mut self, id: Id, exits: Exits) -> Label {
        if self.is_deaf && self.needs_signal(id) {
            return exits.on_false;
        }
        if let Some(start) = self.routines[id.index()] {
            return self.push(OpKind::Call(self.graph.lasting_register(id), start), exits);
        }
        let (term, Exits { on_true, on_false, .. }) = (&self.graph[id], exits);
        match (&term.kind, &term.args[..]) {
            (Kind::Not, &[inner]) => self.test(inner, exits.swapped()),
            (Kind::And, terms) => self.chain(terms, on_true, |on_true| Exits { on_true, ..exits }),
            (Kind::Or, terms) => {
                self.chain(terms, on_false, |on_false| Exits { on_false, ..exits })
            }
            (Kind::Fold(joins), results) => self.fold(joins, results, exits),
            (Kind::If, &[condition, then, otherwise]) => {
                let (on_true, on_false) = (self.test(then, exits), self.test(otherwise, exits));
                self.test(condition, Exits { on_true, on_false, ..exits })
            }
            (Kind::Otherwise, &[first, second]) => {
                let on_missing = self.test(second, exits);
                self.test(first, Exits { on_missing, ..exits })
            }
            (Kind::Given, &[needed, then]) => {
                let on_true = self.test(then, exits);
                self.has(needed, Exits { on_true, ..exits })
            }
            (Kind::Do, &[ref effects @ .., last]) => {
                let last = self.test(last, exits);
                self.chain(effects, last, Exits::all)
            }
            (Kind::Loop(..), _) => self.each(id, exits),
            _ => self.single_test(id, exits),
        }
    }

    /// Whether the test is plainly false unless a signal is heard.
    fn needs_signal(&self, id: Id) -> bool {
        let (graph, term) = (self.graph, &self.graph[id]);
        let is_heard =
            |id: Id| graph[id].kind == Kind::Heard && graph[graph[id].args[0]].constant().is_some();
        let is_signal_row = |row: &Id| matches!((&graph[*row].kind, &graph[*row].args[..]), (Kind::Otherwise, &[test, _]) if is_heard(test));
        match &term.kind {
            Kind::Fold(joins) => {
                joins[1..].iter().all(|it| *it == Join::And) && term.args.iter().any(is_signal_row)
            }
            _ => is_heard(id),
        }
    }

    /// Tests one after another. `exits` tells where each leads, given the start of the next.
    fn chain(&mut self, terms: &[Id], mut next: Label, exits: impl Fn(Label) -> Exits) -> Label {
        for term in terms.iter().rev() {
            next = self.test(*term, exits(next));
        }
        next
    }

    /// Rows fold from the left, so the last run of rows with one connector can settle the result by
    /// itself. Such runs go first for as long as they are cheap, each in its own order.
    fn fold(&mut self, joins: &[Join], results: &[Id], exits: Exits) -> Label {
        let rows: Vec<Row> = joins.iter().copied().zip(results.iter().copied()).collect();
        let (rest, early) = rows.split_at(rows.len() - self.cheap_ending(&rows));
        let mut next = self.in_order(rest, exits);
        for (join, row) in early.chunk_by(|a, b| a.0 == b.0).flat_map(|run| run.iter().rev()) {
            next = match join {
                Join::And => self.test(*row, Exits { on_true: next, ..exits }),
                Join::Or => self.test(*row, Exits { on_false: next, ..exits }),
            };
        }
        next
    }

    /// How many of the last rows lie in runs that make only single comparisons of stored values.
    fn cheap_ending(&self, rows: &[Row]) -> usize {
        let runs = || rows.get(1..).unwrap_or_default().chunk_by(|a, b| a.0 == b.0);
        let later_runs = runs().rev().take(runs().count().saturating_sub(1));
        let is_cheap = |(_, row): &Row| self.graph[*row].cost <= 1;
        later_runs.take_while(|run| run.iter().all(is_cheap)).map(<[_]>::len).sum()
    }

    fn in_order(&mut self, rows: &[Row], mut exits: Exits) -> Label {
        let mut start = exits.on_true;
        for (join, row) in rows.iter().rev() {
            start = self.test(*row, exits);
            // An AND row matters only after a true result, and an OR row after a false one.
            match join {
                Join::And => exits.on_true = start,
                Join::Or => exits.on_false = start,
            }
        }
        start
    }

    fn has(&mut self, id: Id, exits: Exits) -> Label {
        let register = self.graph.register(id);
        match &self.graph[id] {
            term if !term.is_loaded() => self.value(id, exits.on_true, exits.on_missing),
            term if term.scalar == Scalar::Object => {
                self.operation(OpKind::HasObject(register), &[id], exits)
            }
            _ => self.operation(OtherOp::Has(register), &[id], exits),
        }
    }

    fn single_test(&mut self, id: Id, exits: Exits) -> Label {
        let (graph, term) = (self.graph, &self.graph[id]);
        let operand = |index: usize| graph.register(term.args[index]);
        let kind = match (&term.kind, &term.args[..]) {
            _ if term.constant() == Some(&Value::Bool(true)) => return exits.on_true,
            _ if term.constant().is_some() => return exits.on_false,
            (Kind::Exists, &[of]) => {
                return self.has(of, Exits { on_missing: exits.on_false, ..exits });
            }
            (Kind::Compare(how), &[left, right]) => {
                return self.comparison(left, *how, right, exits);
            }
            (Kind::Log(row), &[result]) => {
                return self.branching(result, exits, |it| OpKind::Log(Box::new(row.clone()), it));
            }
            (Kind::Remember, &[quiet, logging]) => {
                let register = graph.lasting_register(quiet);
                return self.branching(logging, exits, |it| OtherOp::Remember(register, it).into());
            }
            (Kind::After(Some(span)), _) => return self.push(OpKind::After(*span), exits),
            (Kind::HasHeld(row, Some(span)), _) => {
                return self.push(OpKind::HasHeld(Box::new(*row), *span), exits);
            }
            (Kind::After(None), _) => OtherOp::After(operand(0)),
            (Kind::HasHeld(row, None), _) => OtherOp::HasHeld(*row, operand(0)),
            (Kind::Heard, _) => OtherOp::Heard(operand(0)),
            (Kind::Chance(chance), _) => OtherOp::Chance(*chance, operand(0)),
            (Kind::EventsEnded, _) => OtherOp::EventsEnded,
            (Kind::IsBeingFilled(set), of) => {
                OtherOp::IsBeingFilled(*set, of.first().map(|_| operand(0)))
            }
            (Kind::Sample(row), _) => OtherOp::Sample(*row),
            (Kind::Collect, _) => OtherOp::CollectItem(operand(0)),
            _ => return self.operation(OpKind::IsTrue(graph.register(id)), &[id], exits),
        };
        self.operation(kind, &term.args, exits)
    }

    /// Tests a term, and goes on at `on_true` after an operation that is told the result.
    pub(super) fn branching(&mut self, id: Id, exits: Exits, op: impl Fn(bool) -> OpKind) -> Label {
        let [on_true, on_false] = [true, false].map(|result| self.push(op(result), exits));
        self.test(id, Exits { on_true, on_false, ..exits })
    }

    fn comparison(&mut self, left: Id, compare: Compare, right: Id, exits: Exits) -> Label {
        if let Some(constant) = self.graph[right].constant()
            && let Some(start) = self.comparison_with(left, compare, constant, exits)
        {
            return start;
        }
        let (a, b) = (self.graph.register(left), self.graph.register(right));
        if let (Kind::Function(Function::Distance), &[from, to]) =
            (&self.graph[left].kind, &self.graph[left].args[..])
        {
            let kind = OpKind::CompareDistance(
                self.graph.register(from),
                self.graph.register(to),
                compare,
                b,
            );
            return self.operation(kind, &[from, to, right], exits);
        }
        let (kind, exits) = match self.graph[left].scalar {
            Scalar::Int => (OtherOp::CompareInts(a, compare, b).into(), exits),
            Scalar::Float => (OpKind::CompareFloats(a, compare, b), exits),
            Scalar::Object => (OtherOp::SameObject(a, b).into(), on_sameness(compare, exits)),
            _ => (OtherOp::Compare(a, compare, b).into(), exits),
        };
        self.operation(kind, &[left, right], exits)
    }

    fn comparison_with(
        &mut self,
        id: Id,
        compare: Compare,
        constant: &Value,
        exits: Exits,
    ) -> Option<Label> {
        let register = self.graph.register(id);
        Some(match *constant {
            Value::Bool(wanted) if compare.sameness(wanted) => self.test(id, exits),
            Value::Bool(_) => self.test(id, exits.swapped()),
            Value::Name(name) => {
                self.operation(OpKind::NameIs(register, name), &[id], on_sameness(compare, exits))
            }
            Value::Text(ref text) => {
                let kind = OpKind::TextIs(register, text.as_str().into());
                self.operation(kind, &[id], on_sameness(compare, exits))
            }
            Value::Int(int) => {
                self.operation(OpKind::IntIn(register, Ints::passing(compare, int)?), &[id], exits)
            }
            Value::Float(float) => self.comparison_with_float(id, compare, float, exits)?,
            _ => return None,
        })
    }

    /// A distance or an angle is compared without its root or arc tangent.
    fn comparison_with_float(
        &mut self,
        id: Id,
        compare: Compare,
        constant: f32,
        exits: Exits,
    ) -> Option<Label> {
        let (graph, term) = (self.graph, &self.graph[id]);
        let operand = |index: usize| graph.register(term.args[index]);
        let kind = match term.kind {
            Kind::Function(Function::Distance) => {
                let squares = Floats::with_roots_passing(compare, constant)?;
                OpKind::DistanceIn(operand(0), operand(1), squares)
            }
            Kind::Function(Function::Angle) => {
                OtherOp::AngleIn(operand(0), operand(1), Angles::passing(compare, constant)).into()
            }
            _ => {
                let floats = Floats::passing(compare, constant)?;
                return Some(self.operation(
                    OpKind::FloatIn(graph.register(id), floats),
                    &[id],
                    exits,
                ));
            }
        };
        Some(self.operation(kind, &term.args, exits))
    }
}

/// The exits of an operation that tests whether two values are the same.
fn on_sameness(compare: Compare, exits: Exits) -> Exits {
    if compare.sameness(true) { exits } else { exits.swapped() }
}
