//! The items of the loops that are under way, as they were when each started.
//!
//! They lie in a [`Run`] after its `fixed` slots, in the order of the loops' own slots. Each loop has
//! a [`Header`] and then its items, and its slot has the index of the present item's first word.

use std::ops::Range;

use super::step::Each;
use super::{Run, Slot};
use crate::binding::node::StepItem;
use crate::values::scalar::Scalar;
use crate::{Name, Object, Value, Vector};

#[derive(Clone, Copy)]
struct Header {
    slot: Slot,
    /// How many words follow. A loop has at least one, so a word of zero ends the loops.
    length: u32,
}

impl Header {
    fn of(word: u64) -> Option<Self> {
        (word != 0).then_some(Self { slot: (word >> 32) as Slot, length: word as u32 })
    }

    fn word(self) -> u64 {
        u64::from(self.slot) << 32 | u64::from(self.length)
    }
}

impl Run {
    /// The slot of each loop, and the words of its header and items.
    fn loops(&self, fixed: Slot) -> impl Iterator<Item = (Slot, Range<usize>)> {
        let mut at = fixed as usize;
        std::iter::from_fn(move || {
            let (Header { slot, length }, start) = (Header::of(*self.0.get(at)?)?, at);
            at += 1 + length as usize;
            Some((slot, start..at))
        })
    }

    fn words_of(&self, slot: Slot, fixed: Slot) -> Option<Range<usize>> {
        self.loops(fixed).find(|(own, _)| *own == slot).map(|(_, words)| words)
    }

    fn end_of_loops(&self, fixed: Slot) -> usize {
        self.loops(fixed).last().map_or(fixed as usize, |(_, words)| words.end)
    }

    pub(super) fn first_loop_in(&self, slots: &Range<Slot>, fixed: Slot) -> Option<Slot> {
        self.loops(fixed).map(|(slot, _)| slot).find(|slot| slots.contains(slot))
    }

    /// Starts a loop at the first of its items. Fails without any, or if they take 32 GB.
    pub fn start_loop(&mut self, slot: Slot, items: &[Value], fixed: Slot) -> Option<()> {
        let length =
            u32::try_from(items.iter().map(width_of).sum::<usize>()).ok().filter(|it| *it > 0)?;
        let (size, end) = (1 + length as usize, self.end_of_loops(fixed));
        let start = self.loops(fixed).find(|(other, _)| *other > slot).map_or(end, |it| it.1.start);
        self.reserve(end + size);
        self.move_loops(start..end, start + size);
        self.0[start] = Header { slot, length }.word();
        items.iter().fold(start + 1, |at, item| at + write(item, &mut self.0[at..]));
        self.set(slot, start as u64 + 1);
        Some(())
    }

    /// Goes on to the next item, and returns whether there is one.
    pub fn next_item(&mut self, each: &Each, fixed: Slot) -> bool {
        let at = self.get(each.slot) as usize;
        let next = at + width_at(&self.0[at..], each.item_type);
        self.set(each.slot, next as u64);
        self.words_of(each.slot, fixed).is_some_and(|words| next < words.end)
    }

    pub fn end_loop(&mut self, slot: Slot, fixed: Slot) {
        let Some(words) = self.words_of(slot, fixed) else { return };
        let end = self.end_of_loops(fixed);
        self.move_loops(words.end..end, words.start);
        self.0[end - words.len()..end].fill(0);
        self.set(slot, 0);
    }

    fn move_loops(&mut self, words: Range<usize>, to: usize) {
        let mut at = words.start;
        while let Some(Header { slot, length }) =
            self.0[at..words.end].first().and_then(|it| Header::of(*it))
        {
            self.set(slot, self.get(slot) - words.start as u64 + to as u64);
            at += 1 + length as usize;
        }
        self.0.copy_within(words, to);
    }

    /// The present item of a loop over objects.
    #[inline]
    pub fn object_item(&self, slot: Slot) -> Option<Object> {
        self.0.get(*self.0.get(slot as usize)? as usize).map(|word| Object(*word))
    }

    pub fn item(&self, item: StepItem) -> Option<Value> {
        match item {
            StepItem::Each(slot, item_type) => {
                read(self.0.get(self.get(slot) as usize..)?, item_type)
            }
            StepItem::Share(slot) => Some(Value::Float(f32::from_bits(self.get(slot) as u32))),
        }
    }

    /// All the items of a loop, and the index of the present one.
    pub fn items(&self, each: &Each, fixed: Slot) -> Option<(Vec<Value>, usize)> {
        let words = self.words_of(each.slot, fixed)?;
        let next = |at: &usize| {
            Some(at + width_at(&self.0[*at..], each.item_type)).filter(|it| *it < words.end)
        };
        let starts = || std::iter::successors(Some(words.start + 1), next);
        let items = starts().filter_map(|at| read(&self.0[at..], each.item_type)).collect();
        Some((items, starts().position(|at| at as u64 == self.get(each.slot))?))
    }
}

fn width_of(item: &Value) -> usize {
    match item {
        Value::Text(text) => 1 + text.len().div_ceil(8),
        Value::Vector(_) => 3,
        _ => 1,
    }
}

fn width_at(words: &[u64], item_type: Scalar) -> usize {
    match item_type {
        Scalar::Text => 1 + (words[0] as usize).div_ceil(8),
        Scalar::Vector => 3,
        _ => 1,
    }
}

/// Returns the item's width. A text is its length and then its bytes.
fn write(item: &Value, words: &mut [u64]) -> usize {
    match item {
        Value::Bool(value) => words[0] = (*value).into(),
        Value::Int(value) => words[0] = value.cast_unsigned().into(),
        Value::Float(value) => words[0] = value.to_bits().into(),
        Value::Name(name) => words[0] = name.bits(),
        Value::Object(object) => words[0] = object.unwrap_or(Object::WORLD).0,
        Value::Vector(it) => {
            words[..3].copy_from_slice(&[it.x, it.y, it.z].map(|it| it.to_bits().into()))
        }
        Value::Text(text) => {
            words[0] = text.len() as u64;
            for (word, bytes) in words[1..].iter_mut().zip(text.as_bytes().chunks(8)) {
                *word = bytes.iter().rfold(0, |word, byte| word << 8 | u64::from(*byte));
            }
        }
        Value::List(_) => words[0] = 0,
    }
    width_of(item)
}

fn read(words: &[u64], item_type: Scalar) -> Option<Value> {
    let (first, float) = (*words.first()?, |word: u64| f32::from_bits(word as u32));
    Some(match item_type {
        Scalar::Bool => Value::Bool(first != 0),
        Scalar::Int => Value::Int(first as i32),
        Scalar::Float => Value::Float(float(first)),
        Scalar::Name => Name::from_bits(first).into(),
        Scalar::Object => Object(first).into(),
        Scalar::Vector => Vector::from(words.first_chunk::<3>()?.map(float)).into(),
        Scalar::Text => {
            let bytes = words[1..].iter().flat_map(|word| word.to_le_bytes()).take(first as usize);
            String::from_utf8(bytes.collect()).ok()?.into()
        }
    })
}
