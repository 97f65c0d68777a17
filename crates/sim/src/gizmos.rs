//! Works out the shapes that rows with Debug on draw.

use std::convert::Infallible;

use gatewright_catalog::pack::Gizmo;
use gatewright_model::{List, Row, RowId};
use gatewright_runtime::export::{Expr, Target};
use gatewright_runtime::trace::{RowTrace, Trace};
use gatewright_runtime::{Value, Vector};

use crate::Preview;
use crate::probes::{Lookout, Probe};

/// The name of an object that no scene has. No name that a designer gives starts with a space.
const NOBODY: &str = " nobody";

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

impl Lookout<'_> {
    /// The shapes of a list's active rows that have Debug on. One that needs something missing is
    /// left out.
    pub fn gizmos<'a>(
        &self,
        list: &List,
        shapes: impl Fn(RowId) -> &'a [Gizmo<Expr>],
        trace: &Trace,
    ) -> Vec<RowGizmo> {
        let mut probes = Probes::default();
        probes.gather(self.preview, &list.rows, &trace.rows, &shapes);
        let values = self.values(probes.parts);
        let part = |index: &usize| match values.get(*index)? {
            Some(Value::Float(number)) => Some(Measure::Number(*number)),
            Some(Value::Vector(vector)) => Some(Measure::Vector(*vector)),
            _ => None,
        };
        let measured = probes.pending.into_iter().filter_map(|Pending { row, passed, shape }| {
            let shape = shape.try_map(|index, _| part(index).ok_or(())).ok()?;
            Some(RowGizmo { row, passed, shape })
        });
        measured.collect()
    }
}

#[derive(Default)]
struct Probes {
    parts: Vec<Probe>,
    pending: Vec<Pending>,
}

impl Probes {
    fn gather<'a>(
        &mut self,
        preview: &Preview,
        rows: &[Row],
        traces: &[RowTrace],
        shapes: &impl Fn(RowId) -> &'a [Gizmo<Expr>],
    ) {
        for (row, trace) in rows.iter().zip(traces) {
            let Some(passed) = trace.outcome.result() else { continue };
            // The trace knows which object the row's target was, be that the sender or a variable.
            let target = trace.target.and_then(|it| preview.object_name(it)).unwrap_or(NOBODY);
            for gizmo in shapes(row.id) {
                let Ok(shape) =
                    gizmo.try_map(|part, _| Ok::<_, Infallible>(self.add(part, target)));
                self.pending.push(Pending { row: row.id, passed, shape });
            }
            self.gather(preview, &row.rows, &trace.rows, shapes);
        }
    }

    fn add(&mut self, part: &Expr, target: &str) -> usize {
        self.parts
            .push(Probe { targets: vec![Target::Local(target.to_owned())], term: part.clone() });
        self.parts.len() - 1
    }
}
