//! Goes through the items of a loop.

use std::cell::RefMut;

use super::Executor;
use crate::evaluation::code::{Access, Exits, Items, Label, Life, Loop, Register};
use crate::evaluation::hierarchy::{Ancestors, Descendants};
use crate::evaluation::instance::mix;
use crate::evaluation::situation::Subject;
use crate::values::spare_text;
use crate::{Host, Object, Value, ValueRef, Vector, limits};

/// How far a loop has come.
#[derive(Default)]
pub(super) struct Cursor {
    indices: std::ops::Range<usize>,
    /// The turns so far.
    tested: u64,
    /// The lowest score so far.
    pub lowest: Option<f32>,
    /// The object that has the list.
    holder: Option<Object>,
    ancestors: Ancestors,
    descendants: Descendants,
}

impl<'a, H: Host> Executor<'a, H> {
    /// That of the loop whose result goes to this register.
    pub(super) fn cursor(&self, own: Register) -> RefMut<'a, Cursor> {
        let index = own.index as usize;
        RefMut::map(self.registers.cursors.borrow_mut(), |cursors| {
            if cursors.len() <= index {
                cursors.resize_with(index + 1, Cursor::default);
            }
            &mut cursors[index]
        })
    }

    #[inline(never)]
    pub(super) fn start_loop(&self, each: &Loop, of: &impl Subject) -> Option<()> {
        let mut cursor = self.cursor(each.own);
        // A count or a sum of any type starts at zero.
        self.set(each.own, 0);
        self.set(each.own, 0.0);
        self.set(each.own, Vector::ZERO);
        (cursor.tested, cursor.lowest, cursor.holder) = (0, None, None);
        match &each.items {
            Items::Listed(terms) => cursor.indices = 0..terms.len(),
            Items::Variable(id) => cursor.indices = 0..self.variables.list(*id, None)?.len(),
            Items::Stored(id, holder) => {
                cursor.holder = Some(self.object(*holder, of)?);
                cursor.indices = 0..self.variables.list(*id, cursor.holder)?.len();
            }
            Items::Range(count) => {
                let count = usize::try_from(self.plain::<i32>(*count, of)?).unwrap_or(0);
                cursor.indices = 0..count.min(limits::VISITS);
            }
            Items::Read(access) => {
                let (holder, length) = self.list_property(access, of)?;
                (cursor.holder, cursor.indices) = (Some(holder), 0..length.min(limits::VISITS));
            }
            Items::Ancestors(below) => cursor.ancestors = Ancestors::of(self.object(*below, of)?),
            Items::Descendants(top) => cursor.descendants.restart(self.object(*top, of)?),
        }
        Some(())
    }

    fn list_property(&self, access: &Access, of: &impl Subject) -> Option<(Object, usize)> {
        let (start, id) = (self.object(access.of, of)?, self.bound.ids[access.property]);
        let (holder, length) = self.with_values(&access.open_keys, of, |keys| {
            self.search(access.property, start, access.search, |it| self.host.length(it, id, keys))
        })??;
        Some((holder, length?))
    }

    #[inline(never)]
    pub(super) fn next_item(&self, each: &Loop, exits: &Exits, of: &impl Subject) -> Option<Label> {
        let mut cursor = self.cursor(each.own);
        if let Items::Listed(starts) = &each.items {
            return Some(cursor.indices.next().map_or(exits.on_false, |index| starts[index]));
        }
        while let Some(item) = self.advance(&each.items, &mut cursor, of) {
            if self.begin_turn(each, &mut cursor, item)? {
                return Some(exits.on_true);
            }
        }
        Some(exits.on_false)
    }

    fn advance(
        &self,
        items: &Items,
        cursor: &mut Cursor,
        of: &impl Subject,
    ) -> Option<ValueRef<'a>> {
        match items {
            Items::Variable(id) | Items::Stored(id, _) => {
                let items = self.variables.list(*id, cursor.holder)?;
                cursor.indices.find_map(|index| items.get(index)?.borrowed())
            }
            Items::Range(_) => cursor.indices.next().map(|number| ValueRef::Int(number as i32)),
            Items::Read(access) => {
                let (holder, id) = (cursor.holder?, self.bound.ids[access.property]);
                let wanted =
                    self.bound.symbols.properties[access.property].value_type.item_type()?;
                self.with_values(&access.open_keys, of, |keys| {
                    let item = |index| self.host.item(holder, id, keys, index);
                    cursor.indices.find_map(|index| item(index).filter(|it| it.is(wanted)))
                })?
            }
            Items::Ancestors(_) => cursor.ancestors.next(self.host).map(ValueRef::Object),
            Items::Descendants(_) => cursor.descendants.next(self.host).map(ValueRef::Object),
            Items::Listed(_) => None,
        }
    }

    #[inline(never)]
    pub(super) fn offer_item(
        &self,
        each: &Loop,
        item: Register,
        of: &impl Subject,
    ) -> Option<bool> {
        let Some(item) = self.value(item, of) else { return Some(false) };
        let has_turn = self.begin_turn(each, &mut self.cursor(each.own), item.borrowed()?);
        spare_text::discard(item);
        has_turn
    }

    /// Returns whether the item gets a turn, unless the budget is spent.
    #[inline]
    fn begin_turn(&self, each: &Loop, cursor: &mut Cursor, item: ValueRef) -> Option<bool> {
        let Some(turn) = each.turn else { return Some(true) };
        self.budget.spend(turn.cost).then_some(())?;
        let Some(item) = self.living(item) else { return Some(false) };
        cursor.tested += 1;
        self.registers.turns[turn.depth].set(mix(self.turn_at(turn.depth), cursor.tested));
        self.registers.forget(Life::TURNS[turn.depth]);
        self.store(turn.item, item);
        Some(true)
    }

    /// Notes the score if it is. NaN never is.
    pub(super) fn is_lowest_so_far(&self, own: Register, score: f32) -> bool {
        let lowest = &mut self.cursor(own).lowest;
        let is_lowest = lowest.map_or(!score.is_nan(), |it| score < it);
        if is_lowest {
            *lowest = Some(score);
        }
        is_lowest
    }

    /// What the draws go by inside this many loops.
    pub(super) fn turn_at(&self, depth: usize) -> u64 {
        depth.checked_sub(1).map_or(0, |innermost| self.registers.turns[innermost].get())
    }

    /// Fails if the list is too long.
    #[inline(never)]
    pub(super) fn collect(&self, item: Register, of: &impl Subject) -> Option<()> {
        let item = self.with_values(&[item], of, |values| Value::from(values[0]))?;
        let mut collected = self.registers.collected.borrow_mut();
        (collected.len() < limits::VISITS).then(|| collected.push(item))
    }
}
