//! The entries that make up nearly all of a tick, written straight as the bytes that postcard gives them.
//! Going through serde for these would cost more than the logic itself.

use super::format::{About, Datum, EffectAnswer, Entry, Question};
use crate::{Object, ValueRef, Vector};

/// An [`Entry`] that holds no heap memory and names no new object. A `u32` is a property's number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Short {
    Exists(Object),
    IsActive(Object, Option<bool>),
    Bool(Object, u32, bool),
    Float(Object, u32, f32),
    Vector(Object, u32, Vector),
    Write(bool),
    EffectIsDone,
    EffectIsRunning,
}

impl From<Short> for Entry {
    fn from(short: Short) -> Self {
        let answer = |object, about, value| {
            Self::Answer(Question { object, about }, Some(Datum::from(value)))
        };
        match short {
            Short::Exists(object) => Self::Exists(object),
            Short::IsActive(object, is_active) => Self::IsActive(object, is_active),
            Short::Bool(object, id, it) => answer(object, About::Bool(id), ValueRef::Bool(it)),
            Short::Float(object, id, it) => answer(object, About::Float(id), ValueRef::Float(it)),
            Short::Vector(object, id, it) => {
                answer(object, About::Vector(id), ValueRef::Vector(it))
            }
            Short::Write(is_done) => Self::Write(is_done),
            Short::EffectIsDone => Self::Effect(EffectAnswer::Done),
            Short::EffectIsRunning => Self::Effect(EffectAnswer::Running),
        }
    }
}

/// A vector's answer is the longest.
const LONGEST: usize = 32;

impl Short {
    /// Each number is the index of a variant, and a 1 before a value stands for `Some`.
    #[inline(always)]
    pub fn write_to(self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend_from_slice(&[0; LONGEST]);
        let Some(room) = bytes.last_chunk_mut() else { return };
        let pen = Pen { room, length: 0 };
        let Pen { length, .. } = match self {
            Self::Exists(object) => pen.put([0]).number(object.0),
            Self::IsActive(object, None) => pen.put([1]).number(object.0).put([0]),
            Self::IsActive(object, Some(it)) => pen.put([1]).number(object.0).put([1, it.into()]),
            Self::Bool(object, id, it) => pen.question(object, 5, id).put([1, 0, it.into()]),
            Self::Float(object, id, it) => pen.question(object, 7, id).put([1, 2]).float(it),
            Self::Vector(object, id, Vector { x, y, z }) => {
                pen.question(object, 9, id).put([1, 4]).float(x).float(y).float(z)
            }
            Self::Write(is_done) => pen.put([4, is_done.into()]),
            Self::EffectIsDone => pen.put([5, 0]),
            Self::EffectIsRunning => pen.put([5, 2]),
        };
        bytes.truncate(start + length);
    }
}

struct Pen<'a> {
    room: &'a mut [u8; LONGEST],
    length: usize,
}

impl Pen<'_> {
    #[inline(always)]
    fn put<const N: usize>(self, bytes: [u8; N]) -> Self {
        self.room[self.length..self.length + N].copy_from_slice(&bytes);
        Self { length: self.length + N, ..self }
    }

    /// Seven bits to a byte, whose high bit says that another follows.
    #[inline(always)]
    fn number(mut self, mut number: u64) -> Self {
        while number >= 0x80 {
            self = self.put([number as u8 | 0x80]);
            number >>= 7;
        }
        self.put([number as u8])
    }

    #[inline(always)]
    fn float(self, value: f32) -> Self {
        self.put(value.to_le_bytes())
    }

    #[inline(always)]
    fn question(self, object: Object, about: u8, property: u32) -> Self {
        self.put([2]).number(object.0).put([about]).number(property.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_the_bytes_of_its_entry() -> postcard::Result<()> {
        for (object, id) in [(0, 0), (127, 128), (16_384, 5), (u64::MAX, u32::MAX)] {
            let object = Object(object);
            for short in [
                Short::Exists(object),
                Short::IsActive(object, None),
                Short::IsActive(object, Some(id == 0)),
                Short::Bool(object, id, id == 0),
                Short::Float(object, id, -1.5),
                Short::Vector(object, id, Vector::new(0.1, f32::NAN, 3e20)),
                Short::Write(id == 0),
                Short::EffectIsDone,
                Short::EffectIsRunning,
            ] {
                let mut bytes = vec![9];
                short.write_to(&mut bytes);
                assert_eq!(bytes[1..], postcard::to_allocvec(&Entry::from(short))?, "{short:?}");
            }
        }
        Ok(())
    }
}
