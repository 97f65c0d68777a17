//! Explains an evaluation. It visits the rows and terms as they were written, and takes notes.

mod labels;
mod live;
mod loops;
mod record;
mod report;
mod terms;
mod wording;

use record::Notes;
use report::Report;

use crate::binding::node::{Check, Node, Row, StepItem};
use crate::binding::program::Bound;
use crate::evaluation::budget::Budget;
use crate::evaluation::situation::Subject;
use crate::export::Join;
use crate::trace::{Outcome, RowTrace};
use crate::{Host, Object, Value, ValueRef, Variables, limits};

/// A term was missing. A trace notes which, at the place where it was found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Absent;

type Answer<T> = Result<T, Absent>;

/// The result of the rows so far, and the row that a person would blame for it.
#[derive(Default)]
struct Fold {
    so_far: Option<bool>,
    decider: Option<usize>,
    /// The decider changed the result or made a row moot, so a row that agrees does not replace it.
    is_settled: bool,
}

impl Fold {
    fn add(&mut self, index: usize, join: Join, result: bool) {
        let matters = self.so_far.is_none_or(|so_far| so_far == (join == Join::And));
        let changes = matters && self.so_far == Some(!result);
        if changes || (matters && !self.is_settled) {
            (self.so_far, self.decider) = (Some(result), Some(index));
        }
        self.is_settled |= changes || !matters;
    }
}

pub(crate) struct Walker<'a, 'log, H: Host> {
    bound: &'a Bound<H::Property>,
    host: &'a H,
    variables: &'a Variables,
    subject: &'a dyn Subject,
    target: Option<Object>,
    /// The object that the nearest `Passes` handed to its list.
    passed: Option<Object>,
    items: [ValueRef<'a>; limits::LOOPS],
    /// Tells the turns of the enclosing loops apart, so that each gets its own draws.
    turn: u64,
    /// The items of the enclosing steps.
    pub step_items: &'a [(StepItem, Value)],
    pub budget: Budget,
    /// Notes on the row being walked, when tracing.
    notes: Option<Notes>,
    /// Hears what each row gave, when reporting that.
    report: Option<&'log mut Report<'log>>,
    /// Whether it also goes through the terms that cannot change the result.
    is_thorough: bool,
}

impl<'a, H: Host> Walker<'a, '_, H> {
    pub fn new(
        bound: &'a Bound<H::Property>,
        host: &'a H,
        variables: &'a Variables,
        subject: &'a dyn Subject,
    ) -> Self {
        Self {
            bound,
            host,
            variables,
            subject,
            target: subject.target(),
            passed: None,
            items: [ValueRef::Bool(false); limits::LOOPS],
            turn: 0,
            step_items: &[],
            budget: Budget::default(),
            notes: None,
            report: None,
            is_thorough: false,
        }
    }

    /// Has it ask the game all that the rows could, were their numbers other.
    #[cfg(feature = "record")]
    pub fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    /// Goes through terms whose values do not matter.
    fn visit_moot(&mut self, terms: impl IntoIterator<Item = &'a Node>) {
        if self.is_thorough {
            terms.into_iter().for_each(|term| _ = self.value(term));
        }
    }

    pub fn trace(mut self, rows: &'a [Row]) -> (bool, Vec<RowTrace>) {
        self.notes = Some(Notes::default());
        let result = self.list(rows);
        (result, self.notes.map(|notes| notes.rows).unwrap_or_default())
    }

    pub fn list(&mut self, rows: &'a [Row]) -> bool {
        self.fold(rows).unwrap_or(true)
    }

    /// The rows' result, or `None` if all are skipped.
    fn fold(&mut self, rows: &'a [Row]) -> Option<bool> {
        if self.report.is_some() {
            return self.reported_fold(rows);
        }
        let mut fold = Fold::default();
        for (index, row) in rows.iter().enumerate() {
            let outer = self.notes.as_mut().map(std::mem::take);
            let outcome = self.outcome(row);
            if let Some(result) = outcome.result() {
                fold.add(index, row.join, result);
            }
            self.finish_row(row, outcome, fold.so_far, outer);
        }
        if let Some(row) = self.notes.as_mut().and_then(|notes| notes.rows.get_mut(fold.decider?)) {
            row.decided = true;
        }
        fold.so_far
    }

    fn outcome(&mut self, row: &'a Row) -> Outcome {
        if let Check::Broken(cause) = &row.check {
            return Outcome::Error(cause.clone());
        }
        match (self.present_result(row), &row.held) {
            (None, _) => Outcome::Skipped,
            (Some(result), None) => result.into(),
            (Some(result), Some(held)) => self.has_held(row, held, result).unwrap_or(false).into(),
        }
    }

    /// The row's result after Invert, whether or not it has held.
    fn present_result(&mut self, row: &'a Row) -> Option<bool> {
        let result = match &row.check {
            Check::Broken(_) => None,
            Check::Off(rows) | Check::Group(rows) => self.fold(rows),
            Check::List(rows) => Some(self.list(rows)),
            Check::Test(test) => Some(self.truth(test).unwrap_or(false)),
        };
        result.map(|result| result != row.invert)
    }

    fn target_of(&mut self, row: &'a Row) -> Option<Object> {
        match row.target {
            Node::Variable(id) => self.variables.object(id),
            Node::Owner => self.subject.owner(),
            Node::Sender => self.subject.situation()?.sender(),
            Node::Target => self.target,
            _ => {
                if let Value::Object(object) = self.shown(&row.target) {
                    object
                } else {
                    None
                }
            }
        }
    }

    fn finish_row(
        &mut self,
        row: &'a Row,
        outcome: Outcome,
        so_far: Option<bool>,
        outer: Option<Notes>,
    ) {
        let target = self.target_of(row);
        if let (Some(mut outer), Some(notes)) = (outer, self.notes.take()) {
            outer.rows.push(notes.into_trace(row, outcome, so_far, target));
            self.notes = Some(outer);
        }
    }

    /// Evaluates a used list against another target. A trace keeps its inputs, but not its rows.
    fn passes(&mut self, target: Object, rows: &'a [Row]) -> bool {
        let outer = (self.target.replace(target), self.passed.replace(target));
        let result = self.list(rows);
        (self.target, self.passed) = outer;
        self.note_used_list(target, result);
        result
    }
}
