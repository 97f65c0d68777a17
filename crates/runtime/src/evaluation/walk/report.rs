//! Tells what each row gave. Like the executor, it leaves out the rows that cannot change the result.

use std::ops::ControlFlow;

use super::Walker;
use crate::binding::node::Row;
use crate::export::Join;
use crate::running::act::script::Expression;
use crate::{Host, RowKey};

pub(crate) type Report<'a> = dyn FnMut(RowKey, bool) + 'a;

impl<'a, 'log, H: Host> Walker<'a, 'log, H> {
    pub fn reporting(self, report: &'log mut Report<'log>) -> Self {
        Self { report: Some(report), ..self }
    }

    /// Goes through an action's expression, for the rows of the lists that it uses.
    pub fn expression(&mut self, expression: &'a Expression) {
        match expression {
            Expression::Value(node) => _ = self.value(node),
            Expression::Place(read) => _ = read.terms().try_for_each(|it| self.value(it).map(drop)),
            Expression::Items(items, _) => {
                _ = self.visit(items, &mut |_, _| ControlFlow::Continue(()))
            }
        }
    }

    pub(super) fn reported_fold(&mut self, rows: &'a [Row]) -> Option<bool> {
        let mut so_far = None;
        for row in rows {
            if so_far.is_none_or(|so_far| so_far == (row.join == Join::And))
                && let Some(result) = self.outcome(row).result()
            {
                so_far = Some(result);
                if let Some(report) = &mut self.report {
                    report(row.key, result);
                }
            }
        }
        so_far
    }
}
