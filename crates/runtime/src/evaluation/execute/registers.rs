//! Where code keeps its values while it runs. Nothing here outlasts a tick, so instances stay small.

use std::cell::{Cell, RefCell};

use super::loops::Cursor;
use crate::evaluation::code::{Code, Label, Life};
use crate::running::act::HoldKey;
use crate::values::own_values::Bookmark;
use crate::values::time::Nanos;
use crate::{Host, Name, Object, Value, Vector, limits};

#[derive(Default)]
pub(crate) struct Registers {
    stored: Vec<Stored>,
    /// The Dynamic Target, which most rows read from.
    pub(super) target: Stored,
    pub(super) owner: Stored,
    pub bookmark: Bookmark,
    /// The id of the code that has last used them.
    code: u64,
    /// By [`Life`]. A value is known while its stamp is no lower, so raising one forgets them all.
    since: [Cell<u64>; Life::COUNT],
    latest_stamp: Cell<u64>,
    /// By register, as far as needed.
    pub(super) texts: RefCell<Vec<String>>,
    /// By the register of their loop, as far as needed.
    pub(super) cursors: RefCell<Vec<Cursor>>,
    /// By depth. They tell the turns of loops apart, so that each gets its own draws.
    pub(super) turns: [Cell<u64>; limits::LOOPS],
    /// How long ago the latest of the spans that code has found over has ended.
    pub latest_end: Cell<Option<Nanos>>,
    /// The held rows that code has found true.
    pub samples: RefCell<Vec<HoldKey>>,
    /// The items that code has collected.
    pub collected: RefCell<Vec<Value>>,
}

impl Registers {
    /// Makes room for the code, and forgets all that is not its constants.
    #[inline]
    pub fn prepare<P>(&mut self, code: &Code<P>) {
        if self.code != code.id {
            self.code = code.id;
            self.forget(Life::Constant);
            // A getter that has panicked may have left some of other code's behind.
            self.samples.get_mut().clear();
            if self.stored.len() < code.sources.len() {
                self.grow(code.sources.len());
            }
        }
        self.forget(Life::World);
    }

    #[cold]
    fn grow(&mut self, registers: usize) {
        self.stored.resize_with(registers, Stored::default);
    }

    #[inline]
    pub fn forget(&self, life: Life) {
        self.latest_stamp.set(self.latest_stamp.get() + 1);
        self.since[life as usize].set(self.latest_stamp.get());
    }

    #[inline]
    pub(super) fn since(&self, life: Life) -> u64 {
        self.since[life as usize].get()
    }

    #[inline]
    pub(super) fn stored(&self) -> &[Stored] {
        &self.stored
    }
}

/// The contents of one register. Its type tells which field holds the value.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Stored {
    pub stamp: Cell<u64>,
    whole: Cell<u64>,
    vector: Cell<Vector>,
    float: Cell<f32>,
}

impl Stored {
    /// Its value, if that has been set since then.
    #[inline(always)]
    pub fn get<T: Plain>(&self, since: u64) -> Option<T> {
        if self.stamp.get() >= since { Some(T::of(self)) } else { None }
    }

    #[inline(always)]
    pub fn keep<T: Plain>(&self, value: T, stamp: u64) {
        self.stamp.set(stamp);
        value.store(self);
    }

    #[inline]
    pub fn forget(&self) {
        self.stamp.set(0);
    }

    /// While the code that it stands for runs, it holds the labels to go on at.
    #[inline]
    pub fn set_return(&self, on_true: Label, on_false: Label) {
        self.whole.set(u64::from(on_true) << Label::BITS | u64::from(on_false));
    }

    #[inline]
    pub fn return_label(&self, result: bool) -> Label {
        (self.whole.get() >> (u32::from(result) * Label::BITS)) as Label
    }
}

/// A type that operations work on directly.
pub(crate) trait Plain: Copy {
    fn of(stored: &Stored) -> Self;
    fn store(self, stored: &Stored);
    fn of_value(value: &Value) -> Option<Self>;
    fn ask<H: Host>(host: &H, object: Object, property: H::Property) -> Option<Self>;
}

macro_rules! plain {
    ($type:ty, $getter:ident, $pattern:pat => $value:expr, $field:ident, $read:expr, $write:expr) => {
        impl Plain for $type {
            #[inline(always)]
            fn of(stored: &Stored) -> Self {
                $read(stored.$field.get())
            }
            #[inline(always)]
            fn store(self, stored: &Stored) {
                stored.$field.set($write(self));
            }
            #[inline(always)]
            fn of_value(value: &Value) -> Option<Self> {
                if let $pattern = *value { Some($value) } else { None }
            }
            #[inline(always)]
            fn ask<H: Host>(host: &H, object: Object, property: H::Property) -> Option<Self> {
                host.$getter(object, property)
            }
        }
    };
}

plain!(bool, bool, Value::Bool(it) => it, whole, |it| it != 0, u64::from);
plain!(i32, int, Value::Int(it) => it, whole, |it| it as i32, |it| it as u64);
plain!(f32, float, Value::Float(it) => it, float, |it| it, |it| it);
plain!(Vector, vector, Value::Vector(it) => it, vector, |it| it, |it| it);
plain!(Name, name, Value::Name(it) => it, whole, Name::from_bits, Name::bits);
plain!(Object, object, Value::Object(Some(it)) => it, whole, Object, |it: Object| it.0);
