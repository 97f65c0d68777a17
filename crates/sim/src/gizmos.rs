//! Works out the shapes that rows with Debug on draw.

use std::sync::Arc;

use gatewright_catalog::pack::Gizmo;
use gatewright_compiler::Compiled;
use gatewright_model::{List, Row, RowId, Target};
use gatewright_runtime::export::{self, Check, Expr, Function};
use gatewright_runtime::trace::{Fact, RowTrace, Trace};
use gatewright_runtime::{Compare, Value, Vector};

use crate::{Preview, Question};

/// One part of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Number(f32),
    Vector(Vector),
}

impl Measure {
    pub fn number(self) -> f32 {
        if let Self::Number(number) = self { number } else { 0.0 }
    }

    pub fn vector(self) -> Vector {
        if let Self::Vector(vector) = self { vector } else { Vector::ZERO }
    }
}

/// A shape in the scene, with the row that draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct RowGizmo {
    pub row: RowId,
    /// The row's result, after Invert.
    pub passed: bool,
    pub shape: Gizmo<Measure>,
}

struct Pending {
    row: RowId,
    passed: bool,
    /// The shape, with each part as an index into the probes.
    shape: Gizmo<usize>,
}

impl Preview {
    /// The shapes of the list's active rows that have Debug on. One that needs something missing is
    /// left out.
    pub fn gizmos(
        &self,
        list: &List,
        compiled: &Compiled,
        question: Question,
        trace: &Trace,
    ) -> Vec<RowGizmo> {
        let mut gatherer =
            Gatherer { compiled, list: question.list, probes: Vec::new(), pending: Vec::new() };
        gatherer.rows(&list.rows, &trace.rows, &Target::Dynamic);
        if gatherer.pending.is_empty() {
            return Vec::new();
        }
        let measures = self.measure(gatherer.probes, compiled, question).unwrap_or_default();
        let measured = gatherer.pending.into_iter().filter_map(|Pending { row, passed, shape }| {
            let shape =
                shape.try_map(|index, _| measures.get(*index).copied().flatten().ok_or(())).ok()?;
            Some(RowGizmo { row, passed, shape })
        });
        measured.collect()
    }

    /// The runtime answers only lists, so each part is the left side of a row's comparison, in a
    /// list with the same parameters. The trace then holds its value.
    fn measure(
        &self,
        probes: Vec<export::Row>,
        compiled: &Compiled,
        question: Question,
    ) -> Option<Vec<Option<Measure>>> {
        let mut export = compiled.preview_export(question.list);
        Arc::make_mut(export.lists.first_mut()?).rows = probes;
        let probe = Self::bind(&export, self.host.clone(), Default::default()).ok()?;
        let measure = |row: &RowTrace| match row.facts.last()? {
            Fact::Compared(seen, ..) => match seen.value {
                Value::Float(number) => Some(Measure::Number(number)),
                Value::Vector(vector) => Some(Measure::Vector(vector)),
                _ => None,
            },
            _ => None,
        };
        Some(probe.trace(question)?.rows.iter().map(measure).collect())
    }
}

struct Gatherer<'a> {
    compiled: &'a Compiled,
    list: &'a str,
    probes: Vec<export::Row>,
    pending: Vec<Pending>,
}

impl Gatherer<'_> {
    fn rows(&mut self, rows: &[Row], traces: &[RowTrace], outer_target: &Target) {
        for (row, trace) in rows.iter().zip(traces) {
            let Some(passed) = trace.outcome.result() else { continue };
            let target = if row.target == Target::Dynamic { outer_target } else { &row.target };
            for gizmo in self.compiled.gizmos(self.list, row.id) {
                let Ok(shape) = gizmo
                    .try_map(|part, _| Ok::<_, std::convert::Infallible>(self.probe(part, target)));
                self.pending.push(Pending { row: row.id, passed, shape });
            }
            self.rows(&row.rows, &trace.rows, target);
        }
    }

    fn probe(&mut self, part: &Expr, target: &Target) -> usize {
        // Loading folds a comparison of two constants, which would leave no value in the trace.
        let doubled = Expr::Call(Function::Add, vec![part.clone(), part.clone()]);
        let test = Expr::compare(part.clone(), Compare::Equal, doubled);
        let mut row = export::Row::new(Check::Test(test));
        row.target = target.clone();
        self.probes.push(row);
        self.probes.len() - 1
    }
}
