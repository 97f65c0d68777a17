//! The arguments of an effect, which are worked out anew on every tick that it runs.

use std::mem::replace;
use std::sync::atomic::{AtomicU64, Ordering};

use super::evaluator::At;
use super::script::{Expression, Term};
use super::{Actor, Run, Runner, Script, Slot};
use crate::binding::node::{Node, StepItem};
use crate::evaluation::code::{Arithmetic, Property};
use crate::evaluation::execute::Plain;
use crate::evaluation::scratch::Room;
use crate::values::own_values::Bookmark;
use crate::values::spare_text;
use crate::{Host, Object, Type, Value, VariableId, Variables, Vector};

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
    Own(Box<OwnShortcut>),
}

/// Those that may look the owner's object variables up.
#[derive(Debug)]
enum OwnShortcut {
    Variable(VariableId),
    /// Of the object in a variable, with an index into the program's properties.
    Read(VariableId, u32),
    Floats(Operand, Arithmetic, Operand),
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

    #[inline(always)]
    fn number(self, (variables, bookmark): (&Variables, &Bookmark), owner: Object) -> Option<f32> {
        match self {
            Self::Constant(number) => Some(number),
            Self::Variable(id) => f32::of_value(variables.get(id)?),
            Self::Stored(id) => f32::of_value(variables.get_at(bookmark, owner, id)?),
        }
    }
}

impl Shortcut {
    fn of(node: &Node, value_type: &Type) -> Option<Self> {
        match (node.unworded(), value_type) {
            (Node::Call(function, operands), Type::Float) => {
                let [a, b] = &operands[..] else { return None };
                let how = Arithmetic::of(*function)?;
                Some(Self::Own(OwnShortcut::Floats(Operand::of(a)?, how, Operand::of(b)?).into()))
            }
            _ if !matches!(value_type, Type::Vector | Type::Float) => None,
            (Node::Read(read), _) if read.open_keys.is_empty() => {
                let index = read.property as u32;
                Some(match owners_variable(&read.of) {
                    Some(id) => Self::Own(OwnShortcut::Read(id, index).into()),
                    None => Self::Read(Whose::of(&read.of)?, index),
                })
            }
            (Node::Variable(id), _) => Some(Self::Variable(*id)),
            _ => Some(Self::Own(OwnShortcut::Variable(owners_variable(node)?).into())),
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
            _ => return None,
        })
    }
}

fn owners_variable(node: &Node) -> Option<VariableId> {
    match node.unworded() {
        Node::Stored(id, of) if matches!(**of, Node::Owner | Node::OwnerHandle) => Some(*id),
        _ => None,
    }
}

impl OwnShortcut {
    /// A call of its own, so that effects which do without it pay nothing.
    #[inline(never)]
    fn put<H: Host>(
        &self,
        place: &mut Value,
        (host, ids): (&H, &[H::Property]),
        (variables, bookmark): (&Variables, &Bookmark),
        owner: Object,
    ) -> Option<()> {
        host.exists(owner).then_some(())?;
        let own = |id| variables.get_at(bookmark, owner, id);
        match *self {
            Self::Variable(id) => set_plain(place, own(id)?),
            Self::Read(id, index) => {
                read_into(place, (host, ids), Object::of_value(own(id)?)?, index)
            }
            Self::Floats(a, how, b) => {
                let Value::Float(result) = place else { return None };
                let lookup = (variables, bookmark);
                *result = how.of_floats(a.number(lookup, owner)?, b.number(lookup, owner)?);
                Some(())
            }
        }
    }
}

impl<H: Actor> Runner<'_, H> {
    /// Leaves them in the scratch, unless one needs the executor.
    #[inline(always)]
    pub(super) fn take_shortcuts(&mut self, of: &Arguments, run: &Run) -> Option<()> {
        let (id, values) = of.place_in(&mut self.scratch.room);
        let (host, variables) = (&*self.stage.host, &*self.stage.variables);
        for &(position, ref shortcut) in of.shortcuts.as_ref().filter(|_| *id == of.id)? {
            let place = values.get_mut(position)?;
            match *shortcut {
                Shortcut::Read(whose, index) => {
                    let object = match whose {
                        Whose::Target => self.memory.target(),
                        Whose::Owner => Some(self.memory.owner),
                        Whose::Variable(id) => variables.object(id),
                        Whose::Item(slot) => run.object_item(slot),
                    };
                    read_into(place, (host, &self.bound.ids), object?, index)?;
                }
                Shortcut::Variable(id) => set_plain(place, variables.get(id)?)?,
                Shortcut::Own(ref own) => {
                    let lookup = (variables, &self.scratch.registers.bookmark);
                    own.put(place, (host, &self.bound.ids), lookup, self.memory.owner)?;
                }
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

/// Reads the property with this index, if the object exists.
#[inline(always)]
fn read_into<H: Host>(
    place: &mut Value,
    (host, ids): (&H, &[H::Property]),
    object: Object,
    index: u32,
) -> Option<()> {
    host.exists(object).then_some(())?;
    let property = Property { id: *ids.get(index as usize)?, index };
    match place {
        Value::Vector(point) => *point = property.read(host, object)?,
        Value::Float(number) => *number = property.read(host, object)?,
        _ => return None,
    }
    Some(())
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
