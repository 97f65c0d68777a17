//! The terms and rows that need an owner that ticks: time, signals and holds.

use super::{Lowerer, Lowering};
use crate::binding::node::{Held, Node, Seconds};
use crate::evaluation::instance::mix;
use crate::export::{Expr, Substitution};
use crate::values::time::Span;
use crate::{Type, Value};

/// Keeps a row's hold apart from its count of draws.
const HOLD: u64 = u64::MAX - 2;

impl Lowerer<'_> {
    pub(super) fn seconds(&mut self, seconds: &Expr) -> Lowering<Seconds> {
        self.root.has_spans = true;
        Ok(match self.typed(seconds, &Type::Float)? {
            Node::Constant(Value::Float(seconds)) => Seconds::Fixed(Span::of_seconds(seconds)),
            node => Seconds::Varying(node),
        })
    }

    pub(super) fn heard(&mut self, name: &Expr) -> Lowering<Node> {
        let node = self.typed(name, &Type::Name)?;
        let is_plain = matches!(node.unworded(), Node::Constant(_) | Node::Variable(_));
        let stands_alone = is_plain || (self.root.loops.is_empty() && self.root.passes == 0);
        self.root.listens.push(stands_alone.then(|| node.clone()));
        Ok(Node::Heard(Box::new(node)))
    }

    /// The hold of the row being lowered, or `None` where no owner ticks.
    pub(super) fn held(
        &mut self,
        seconds: &Expr,
        scope: Substitution,
    ) -> Lowering<Option<Box<Held>>> {
        let seconds = self.resolved(seconds, scope)?;
        let seconds = self.seconds(&seconds)?;
        if !self.root.ticks {
            return Ok(None);
        }
        // The rows that lead here tell one use of a list from another.
        let identity = self.root.open_lists.iter().map(|list| list.row).fold(HOLD, mix);
        Ok(Some(Box::new(Held { index: self.draft.new_hold(identity), seconds })))
    }
}
