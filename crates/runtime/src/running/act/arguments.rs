//! The arguments of an effect, which are worked out anew on every tick that it runs.

use std::mem::replace;
use std::sync::atomic::{AtomicU64, Ordering};

use super::evaluator::At;
use super::script::{Expression, Term};
use super::{Actor, Run, Runner, Script, Slot};
use crate::binding::node::{Node, StepItem};
use crate::evaluation::code::Property;
use crate::evaluation::scratch::Room;
use crate::evaluation::situation::Scope;
use crate::values::spare_text;
use crate::{Type, Value, VariableId, Vector};

#[derive(Debug)]
pub(crate) struct Arguments {
    /// Tells whose constants a scratch already holds.
    id: u64,
    /// All of them, with a zero in the places of those that vary.
    pub constants: Box<[Value]>,
    pub varying: Box<[Argument]>,
}

#[derive(Debug)]
pub(crate) struct Argument {
    index: usize,
    term: Term,
    shortcut: Shortcut,
}

/// The usual arguments are a point or a number that is only read, and so need no executor.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Shortcut {
    /// With an index into the program's properties.
    Read(Whose, u32),
    Variable(VariableId),
    None,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Whose {
    Target,
    Variable(VariableId),
    Item(Slot),
}

impl Arguments {
    pub fn new(terms: &[(Term, Type)], script: &Script) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let (mut constants, mut varying) = (Vec::new(), Vec::new());
        for (index, &(term, ref value_type)) in terms.iter().enumerate() {
            let Expression::Value(node) = &script.source(term).expression else { continue };
            constants.push(match (node, value_type) {
                (Node::Constant(value), _) => value.clone(),
                (_, Type::Vector) => Vector::ZERO.into(),
                (_, Type::Float) => 0.0.into(),
                _ => false.into(),
            });
            if !matches!(node, Node::Constant(_)) {
                varying.push(Argument {
                    index,
                    term,
                    shortcut: Shortcut::of(node).unwrap_or(Shortcut::None),
                });
            }
        }
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, constants: constants.into(), varying: varying.into() }
    }

    /// Where a scratch keeps them.
    #[inline(always)]
    pub fn place_in<'r>(&self, room: &'r mut Room) -> &'r mut (u64, Vec<Value>) {
        let count = room.arguments.len();
        &mut room.arguments[self.id as usize % count]
    }

    #[inline(never)]
    fn put_constants(&self, (id, values): &mut (u64, Vec<Value>)) {
        values.drain(..).for_each(spare_text::discard);
        values.extend(self.constants.iter().map(spare_text::copy_of));
        *id = self.id;
    }
}

impl Shortcut {
    fn of(node: &Node) -> Option<Self> {
        let read = match node.unworded() {
            Node::Variable(id) => return Some(Self::Variable(*id)),
            Node::Read(read) if read.open_keys.is_empty() => read,
            _ => return None,
        };
        let whose = match *read.of.unworded() {
            Node::Target => Whose::Target,
            Node::Variable(id) => Whose::Variable(id),
            Node::StepItem(StepItem::Each(slot, _)) => Whose::Item(slot),
            _ => return None,
        };
        Some(Self::Read(whose, read.property as u32))
    }
}

impl<H: Actor> Runner<'_, H> {
    /// Leaves them in the scratch.
    #[inline(always)]
    pub(super) fn work_out_arguments<'s>(
        &mut self,
        arguments: &Arguments,
        is_first: bool,
        run: &Run,
        scope: impl Fn() -> Scope<'s>,
    ) -> Option<()> {
        let place = arguments.place_in(&mut self.scratch.room);
        if place.0 != arguments.id {
            arguments.put_constants(place);
        }
        for argument in &arguments.varying {
            // Only a first call can be a zone's or a hit's, whose target is not the owner's.
            if is_first || self.take_shortcut(arguments, argument, run).is_none() {
                self.work_out_argument(
                    arguments,
                    argument,
                    At { scope: &scope(), run: Some(run) },
                )?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn take_shortcut(&mut self, of: &Arguments, argument: &Argument, run: &Run) -> Option<()> {
        let (host, variables) = (&*self.stage.host, &*self.stage.variables);
        let place = of.place_in(&mut self.scratch.room).1.get_mut(argument.index)?;
        let (whose, index) = match (argument.shortcut, &mut *place) {
            (Shortcut::Read(whose, index), _) => (whose, index),
            (Shortcut::Variable(id), Value::Float(number)) => {
                let &Value::Float(value) = variables.get(id)? else { return None };
                return Some(*number = value);
            }
            _ => return None,
        };
        let object = match whose {
            Whose::Target => self.memory.target(),
            Whose::Variable(id) => variables.object(id),
            Whose::Item(slot) => run.object_item(slot),
        };
        let object = object.filter(|it| host.exists(*it))?;
        let property = Property { id: *self.bound.ids.get(index as usize)?, index };
        match place {
            Value::Vector(point) => *point = property.read(host, object)?,
            Value::Float(number) => *number = property.read(host, object)?,
            _ => return None,
        }
        Some(())
    }

    #[inline(never)]
    fn work_out_argument(&mut self, of: &Arguments, argument: &Argument, at: At) -> Option<()> {
        let (evaluator, memory, observe, room) = self.parts_with_room();
        let value = evaluator.value(argument.term, memory, at, observe)?;
        spare_text::discard(replace(&mut of.place_in(room).1[argument.index], value));
        Some(())
    }
}
