//! The code that leaves a term's value in its register.

use super::emit::Emitter;
use super::graph::{Id, Kind};
use crate::Value;
use crate::evaluation::code::{Arithmetic, Exits, Label, OpKind, OtherOp, Register};
use crate::export::Function;
use crate::values::scalar::Scalar;

impl Emitter<'_> {
    pub(super) fn values(&mut self, terms: &[Id], mut next: Label, on_missing: Label) -> Label {
        for term in terms.iter().rev() {
            next = self.value(*term, next, on_missing);
        }
        next
    }

    pub(super) fn value(&mut self, id: Id, next: Label, on_missing: Label) -> Label {
        let term = &self.graph[id];
        if term.is_loaded() || matches!(term.kind, Kind::Item(_) | Kind::Known(_)) {
            return self.values(&term.args, next, on_missing);
        }
        let exits = Exits { on_true: next, on_false: next, on_missing };
        // A lookup asks by itself whether it is known.
        let is_lookup = matches!(term.kind, Kind::Read { .. });
        if is_lookup || !self.is_shared(id) || self.routines[id.index()].is_some() {
            return self.computation(id, exits);
        }
        let register = self.graph.lasting_register(id);
        let on_missing = self.push(OtherOp::Forget(register), Exits::all(on_missing));
        let on_false = self.computation(id, Exits { on_missing, ..exits });
        self.push(OpKind::Recall(register), Exits { on_false, ..exits })
    }

    fn computation(&mut self, id: Id, exits: Exits) -> Label {
        let (term, own) = (&self.graph[id], self.graph.register(id));
        match (&term.kind, &term.args[..]) {
            (Kind::Function(function), args) => {
                self.operation(self.function(id, *function), args, exits)
            }
            (&Kind::Read { property, search }, args) => {
                let access = self.access(property, search, args);
                self.operation(
                    OtherOp::Lookup(self.graph.lasting_register(id), access),
                    args,
                    exits,
                )
            }
            (&Kind::Random(draw), _) => self.push(OtherOp::Random(own, draw), exits),
            _ if term.scalar == Scalar::Bool => {
                self.branching(id, exits, |it| OtherOp::SetBool(own, it).into())
            }
            (Kind::If, &[condition, then, otherwise]) => {
                let [on_true, on_false] = [then, otherwise].map(|it| self.copy(own, it, exits));
                self.test(condition, Exits { on_true, on_false, ..exits })
            }
            (Kind::Otherwise, &[first, second]) => {
                let on_missing = self.copy(own, second, exits);
                self.copy(own, first, Exits { on_missing, ..exits })
            }
            _ => self.each(id, exits),
        }
    }

    fn copy(&mut self, to: Register, from: Id, exits: Exits) -> Label {
        let kind = match (self.graph[from].constant(), self.graph[from].scalar) {
            (Some(&Value::Float(number)), _) => OtherOp::SetFloat(to, number),
            (_, Scalar::Float) => OtherOp::CopyFloat(to, self.graph.register(from)),
            _ => OtherOp::Copy(to, self.graph.register(from)),
        };
        self.operation(kind, &[from], exits)
    }

    fn function(&self, id: Id, function: Function) -> OpKind {
        use Function as F;
        use Scalar::{Float, Int, Vector};
        let (term, own) = (&self.graph[id], self.graph.register(id));
        let operands: Box<[_]> = term.args.iter().map(|it| self.graph.register(*it)).collect();
        OpKind::from(match (function, Arithmetic::of(function), term.scalar, &operands[..]) {
            (_, Some(how), Float, &[a, b]) => return OpKind::Floats(own, a, how, b),
            (F::Add | F::Subtract, Some(how), Vector, &[a, b]) => {
                return OpKind::Vectors(own, a, how, b);
            }
            (_, Some(how), Int, &[a, b]) => OtherOp::Ints(own, a, how, b),
            (F::Abs, _, Float, &[a]) => OtherOp::Abs(own, a),
            (F::ToFloat, .., &[a]) => OtherOp::ToFloat(own, a),
            (F::X, .., &[a]) => OtherOp::Part(own, a, 0),
            (F::Y, .., &[a]) => OtherOp::Part(own, a, 1),
            (F::Z, .., &[a]) => OtherOp::Part(own, a, 2),
            (F::Multiply, .., &[a, b]) => OtherOp::Scale(own, a, b),
            (F::Length, _, Float, &[a]) => OtherOp::Length(own, a),
            (F::Distance, .., &[a, b]) => OtherOp::Distance(own, a, b),
            (F::Rotate, .., &[a, b]) => OtherOp::Rotate(own, a, b),
            (F::Unrotate, .., &[a, b]) => OtherOp::Unrotate(own, a, b),
            (F::Vector, .., &[x, y, z]) => OtherOp::Vector(own, [x, y, z]),
            _ => OtherOp::Function(own, function, operands),
        })
    }
}
