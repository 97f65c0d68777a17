//! Runs [`Code`]. Every list and term of a game goes through here.
//!
//! The operations of the usual rows are in one small loop, which the compiler can keep in the
//! processor's registers. It calls out for the [others](Executor::other_op).

mod load;
mod loops;
mod operands;
mod other_ops;
mod registers;
mod timing;

use std::hint::black_box;

use operands::Operands;
pub(crate) use registers::{Plain, Registers};

use super::budget::Budget;
use super::code::{Arithmetic, Code, DebugRow, Exits, Label, Life, Op, OpKind, PASS, RowTarget};
use super::situation::Subject;
use crate::binding::program::Bound;
use crate::trace::DebugLine;
use crate::{Event, Host, Name, Object, Value, Variables, Vector};

pub(crate) type Observer<'a> = dyn FnMut(Event<'_>) + 'a;

/// Code, and a game that stays as it is meanwhile.
pub(crate) struct Executor<'a, H: Host> {
    pub code: &'a Code<H::Property>,
    /// They have to be [prepared](Registers::prepare) for this code.
    pub registers: &'a Registers,
    pub bound: &'a Bound<H::Property>,
    pub host: &'a H,
    pub variables: &'a Variables,
    /// Those of the variables, or none if they are another program's.
    values: &'a [Value],
    pub budget: &'a Budget,
}

impl<H: Host> Clone for Executor<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for Executor<'_, H> {}

impl Exits {
    #[inline(always)]
    pub fn after(&self, passes: bool) -> Label {
        if passes {
            // Keeps this a branch. As a conditional move it would hold the next operation up until
            // the host has answered, and then mispredict the jump to it all the same.
            black_box(());
            self.on_true
        } else {
            self.on_false
        }
    }
}

impl<'a, H: Host> Executor<'a, H> {
    #[inline(always)]
    pub fn new(
        (code, registers): (&'a Code<H::Property>, &'a Registers),
        bound: &'a Bound<H::Property>,
        (host, variables): (&'a H, &'a Variables),
        budget: &'a Budget,
    ) -> Self {
        let values = variables.values_for(bound.symbols.program);
        Self { code, registers, bound, host, variables, values, budget }
    }

    /// Whether the code from `start` on ends in [`PASS`].
    #[inline(always)]
    pub fn passes(&self, start: Label, subject: &impl Subject, observe: &mut Observer) -> bool {
        self.run(start, subject, observe) == PASS
    }

    /// Follows the jumps from `start` to an outcome.
    #[inline(never)]
    pub fn run(&self, start: Label, subject: &impl Subject, observe: &mut Observer) -> Label {
        self.registers.forget(Life::Evaluation);
        // Otherwise the compiler loads all that any operation might need before the first one runs,
        // which takes longer than most lists do.
        let operands = Operands::new(black_box(self), black_box(subject));
        let (ops, mut next) = (&self.code.ops[..], start);
        while let Some(op) = ops.get(next as usize) {
            next = operands.step(op, observe).unwrap_or(op.exits.on_missing);
        }
        next
    }

    #[inline(always)]
    fn log(&self, row: &DebugRow, result: bool, of: &impl Subject, observe: &mut Observer) {
        let target = self.row_target(row.target, of);
        observe(Event::Debug(DebugLine { title: &row.title, result, target }));
    }

    #[inline(always)]
    fn row_target(&self, target: RowTarget, of: &impl Subject) -> Option<Object> {
        match target {
            RowTarget::Dynamic => of.target(),
            _ => self.local_target(target, of),
        }
    }

    #[inline(never)]
    fn local_target(&self, target: RowTarget, of: &impl Subject) -> Option<Object> {
        match target {
            RowTarget::Dynamic => of.target(),
            RowTarget::Owner => of.owner(),
            RowTarget::Sender => of.situation()?.sender(),
            RowTarget::Variable(id) => self.variables.object(id),
            RowTarget::Passed(object) => self.object(object, of).filter(|it| *it != Object::WORLD),
        }
    }
}

impl<H: Host, S: Subject> Operands<'_, H, S> {
    /// Returns where the operation leads, unless it misses a value.
    #[inline(always)]
    fn step(self, op: &Op, observe: &mut Observer) -> Option<Label> {
        let (Op { kind, exits }, Self { executor, subject, .. }) = (op, self);
        let passes = match *kind {
            OpKind::IsTrue(it) => self.get(it)?,
            OpKind::IntIn(it, ints) => ints.contains(self.get(it)?),
            OpKind::FloatIn(it, floats) => floats.contains(self.get(it)?),
            OpKind::NameIs(it, name) => self.get::<Name>(it)? == name,
            OpKind::TextIs(it, ref text) => return executor.text_is(it, (text, exits), subject),
            OpKind::HasObject(it) => return self.object(it).map(|_| exits.on_true),
            OpKind::DistanceIn(a, b, squares) => {
                let offset = self.get::<Vector>(a)? - self.get(b)?;
                squares.contains(offset.dot(offset))
            }
            OpKind::CompareDistance(a, b, how, limit) => {
                how.floats(self.get::<Vector>(a)?.distance(self.get(b)?), self.get(limit)?)
            }
            OpKind::CompareFloats(a, how, b) => how.floats(self.get(a)?, self.get(b)?),
            OpKind::After(span) => executor.has_ended(span, subject.situation()?.scope.time),
            OpKind::HasHeld(ref row, span) => {
                executor.has_ended(span, executor.time_held(row, subject)?)
            }
            OpKind::Floats(to, a, how, b) => {
                self.set(to, how.of_floats(self.get(a)?, self.get(b)?));
                return Some(exits.on_true);
            }
            OpKind::Vectors(to, a, how, b) => {
                let (a, b) = (self.get::<Vector>(a)?, self.get(b)?);
                self.set(to, if how == Arithmetic::Add { a + b } else { a - b });
                return Some(exits.on_true);
            }
            OpKind::Recall(it) => self.recall(it),
            OpKind::Call(result, start) => match self.known(result) {
                Some(passes) => passes,
                None => {
                    self.stored(result).set_return(exits.on_true, exits.on_false);
                    return Some(start);
                }
            },
            OpKind::Return(to, result) => {
                let label = self.stored(to).return_label(result);
                self.keep(to, result);
                return Some(label);
            }
            OpKind::Log(ref row, result) => {
                executor.log(row, result, subject, observe);
                return Some(exits.on_true);
            }
            OpKind::Other(ref other) => return executor.other_op(other, exits, subject),
        };
        Some(exits.after(passes))
    }
}
