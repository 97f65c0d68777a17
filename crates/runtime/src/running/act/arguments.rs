//! The arguments of an effect, which are worked out anew on every tick that it runs.

use std::mem::replace;
use std::sync::atomic::{AtomicU64, Ordering};

use super::evaluator::At;
use super::script::{Expression, Term};
use super::{Actor, Run, Runner, Script, Slot, Stage};
use crate::binding::node::{Node, StepItem};
use crate::evaluation::code::{Arithmetic, Property};
use crate::evaluation::execute::Plain;
use crate::evaluation::scratch::Room;
use crate::values::own_values::Bookmark;
use crate::values::spare_text;
use crate::{Object, Type, Value, VariableId, Vector};

#[derive(Debug)]
pub(crate) struct Arguments {
    /// Tells whose constants a scratch already holds.
    id: u64,
    /// All of them, with a zero in the places of those that vary.
    pub constants: Box<[Value]>,
    /// Each with its position.
    pub varying: Box<[(usize, Term)]>,
    /// The same, if all have one.
    shortcuts: Option<Box<[(usize, Shortcut)]>>,
}

/// The usual arguments are a point or a number that is only read, or one sum or product. Those need
/// no executor.
#[derive(Debug)]
#[repr(u8)]
enum Shortcut {
    /// With an index into the program's properties.
    Read(Whose, u32),
    Variable(VariableId),
    /// The owner's.
    Stored(VariableId),
    Floats(Box<(Operand, Arithmetic, Operand)>),
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Constant(f32),
    Variable(VariableId),
    /// The owner's.
    Stored(VariableId),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Whose {
    Target,
    Owner,
    Variable(VariableId),
    /// The object in a variable of the owner's.
    Stored(VariableId),
    Item(Slot),
}

impl Arguments {
    pub fn new(terms: &[(Term, Type)], script: &Script) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let (mut constants, mut varying, mut shortcuts) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &(term, ref value_type)) in terms.iter().enumerate() {
            let Expression::Value(node) = &script.source(term).expression else { continue };
            constants.push(match (node, value_type) {
                (Node::Constant(value), _) => value.clone(),
                (_, Type::Vector) => Vector::ZERO.into(),
                (_, Type::Float) => 0.0.into(),
                _ => false.into(),
            });
            if !matches!(node, Node::Constant(_)) {
                varying.push((index, term));
                shortcuts.push(Shortcut::of(node, value_type).map(|it| (index, it)));
            }
        }
        let (id, shortcuts) =
            (NEXT.fetch_add(1, Ordering::Relaxed), shortcuts.into_iter().collect());
        Self { id, constants: constants.into(), varying: varying.into(), shortcuts }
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

impl Operand {
    fn of(node: &Node) -> Option<Self> {
        match node.unworded() {
            Node::Constant(value) => f32::of_value(value).map(Self::Constant),
            Node::Variable(id) => Some(Self::Variable(*id)),
            _ => owners_variable(node).map(Self::Stored),
        }
    }
}

impl Shortcut {
    fn of(node: &Node, value_type: &Type) -> Option<Self> {
        match (node.unworded(), value_type) {
            (Node::Call(function, operands), Type::Float) => {
                let [a, b] = &operands[..] else { return None };
                let formula = (Operand::of(a)?, Arithmetic::of(*function)?, Operand::of(b)?);
                Some(Self::Floats(formula.into()))
            }
            _ if !matches!(value_type, Type::Vector | Type::Float) => None,
            (Node::Read(read), _) if read.open_keys.is_empty() => {
                Some(Self::Read(Whose::of(&read.of)?, read.property as u32))
            }
            (Node::Variable(id), _) => Some(Self::Variable(*id)),
            _ => owners_variable(node).map(Self::Stored),
        }
    }
}

impl Whose {
    fn of(node: &Node) -> Option<Self> {
        Some(match *node.unworded() {
            Node::Target => Self::Target,
            Node::Owner => Self::Owner,
            Node::Variable(id) => Self::Variable(id),
            Node::StepItem(StepItem::Each(slot, _)) => Self::Item(slot),
            _ => Self::Stored(owners_variable(node)?),
        })
    }
}

fn owners_variable(node: &Node) -> Option<VariableId> {
    match node.unworded() {
        Node::Stored(id, of) if matches!(**of, Node::Owner | Node::OwnerHandle) => Some(*id),
        _ => None,
    }
}

/// These are calls of their own, so that effects which do without them pay nothing.
impl<H: Actor> Stage<'_, H> {
    #[inline(never)]
    fn stored(&self, id: VariableId, owner: Object, bookmark: &Bookmark) -> Option<&Value> {
        let first = self.variables.get(id).filter(|_| self.host.exists(owner))?;
        Some(self.variables.own.get_at(bookmark, owner, id.0.index()).unwrap_or(first))
    }

    #[inline(never)]
    fn work_out(
        &self,
        &(a, how, b): &(Operand, Arithmetic, Operand),
        owner: Object,
        bookmark: &Bookmark,
    ) -> Option<f32> {
        let number = |operand| match operand {
            Operand::Constant(number) => Some(number),
            Operand::Variable(id) => f32::of_value(self.variables.get(id)?),
            Operand::Stored(id) => f32::of_value(self.stored(id, owner, bookmark)?),
        };
        Some(how.of_floats(number(a)?, number(b)?))
    }
}

impl<H: Actor> Runner<'_, H> {
    /// Leaves them in the scratch, unless one needs the executor.
    #[inline(always)]
    pub(super) fn take_shortcuts(&mut self, of: &Arguments, run: &Run) -> Option<()> {
        let (id, values) = of.place_in(&mut self.scratch.room);
        let (stage, bookmark) = (&self.stage, &self.scratch.registers.bookmark);
        let host = &*stage.host;
        for &(position, ref shortcut) in of.shortcuts.as_ref().filter(|_| *id == of.id)? {
            let place = values.get_mut(position)?;
            let (whose, index) = match *shortcut {
                Shortcut::Read(whose, index) => (whose, index),
                Shortcut::Variable(id) => {
                    set_plain(place, stage.variables.get(id)?)?;
                    continue;
                }
                Shortcut::Stored(id) => {
                    set_plain(place, stage.stored(id, self.memory.owner, bookmark)?)?;
                    continue;
                }
                Shortcut::Floats(ref formula) => {
                    let Value::Float(number) = place else { return None };
                    *number = stage.work_out(formula, self.memory.owner, bookmark)?;
                    continue;
                }
            };
            let object = match whose {
                Whose::Target => self.memory.target(),
                Whose::Owner => Some(self.memory.owner),
                Whose::Variable(id) => stage.variables.object(id),
                Whose::Stored(id) => {
                    Object::of_value(stage.stored(id, self.memory.owner, bookmark)?)
                }
                Whose::Item(slot) => run.object_item(slot),
            };
            let object = object.filter(|it| host.exists(*it))?;
            let property = Property { id: *self.bound.ids.get(index as usize)?, index };
            match place {
                Value::Vector(point) => *point = property.read(host, object)?,
                Value::Float(number) => *number = property.read(host, object)?,
                _ => return None,
            }
        }
        Some(())
    }

    /// Leaves them in the scratch.
    #[inline(never)]
    pub(super) fn work_out_arguments(&mut self, of: &Arguments, at: At) -> Option<()> {
        let (evaluator, memory, observe, room) = self.parts_with_room();
        let place = of.place_in(room);
        if place.0 != of.id {
            of.put_constants(place);
        }
        for &(position, term) in &of.varying {
            let value = evaluator.value(term, memory, at, observe)?;
            spare_text::discard(replace(&mut place.1[position], value));
        }
        Some(())
    }
}

#[inline(always)]
fn set_plain(place: &mut Value, value: &Value) -> Option<()> {
    match (place, value) {
        (Value::Float(place), Value::Float(value)) => *place = *value,
        (Value::Vector(place), Value::Vector(value)) => *place = *value,
        _ => return None,
    }
    Some(())
}
