//! Values that the library reads and writes in the game's own memory, without a callback.

use std::ffi::c_void;

use gatewright_runtime::{Name, Object, Value, ValueRef, Vector};

use crate::value::{name_in, name_out, object_in, object_out};
use crate::{GwObject, GwType, GwVector};

/// One value for each of a range of objects, in the game's memory: an array, or one field of an
/// array of records.
///
/// The library keeps the pointer to this struct, and looks at it on every read. So it has to stay in
/// place until the runtime is freed or a reload has bound another, and the game may change it at any
/// time, also in a callback: when an array grows, set `values` and `count`.
///
/// For an object that the column does not hold, the callbacks are asked as if there were no column.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct GwColumn {
    /// The object of the first value. Those of the others count up from it.
    pub first_object: GwObject,
    /// The first value: a bool, int32_t, float, GwVector, GwName or GwObject. It may be unaligned.
    pub values: *mut c_void,
    /// The bytes from one value to the next.
    pub stride: usize,
    /// How many values there are.
    pub count: usize,
    /// A column of bools that says which objects this one holds. If it is null, it holds all in its
    /// range. That column's own `has` is ignored.
    pub has: *const GwColumn,
    /// The type of the values.
    pub r#type: GwType,
    /// Whether actions set the values in place. If not, they go through the `write` callback.
    pub is_writable: bool,
}

/// The types that a column can have.
pub(crate) const TYPES: [GwType; 6] =
    [GwType::BOOL, GwType::INT, GwType::FLOAT, GwType::VECTOR, GwType::NAME, GwType::OBJECT];

/// A type whose C form is the same in a column as in the content of a `GwValue`.
pub(crate) trait Plain: Sized {
    const TYPE: GwType;

    /// `None` stands for no object.
    unsafe fn load(place: *const u8) -> Option<Self>;
}

macro_rules! plain {
    ($($type:ty: $tag:ident, $c_type:ty, $convert:expr;)*) => {$(
        impl Plain for $type {
            const TYPE: GwType = GwType::$tag;

            #[inline]
            unsafe fn load(place: *const u8) -> Option<Self> {
                $convert(unsafe { place.cast::<$c_type>().read_unaligned() })
            }
        }
    )*};
}

plain! {
    // As a byte, since C can leave any number there.
    bool: BOOL, u8, |byte| Some(byte != 0);
    i32: INT, i32, Some;
    f32: FLOAT, f32, Some;
    Vector: VECTOR, GwVector, |vector| Some(Vector::from(vector));
    Name: NAME, u64, |name| Some(name_in(name));
    Object: OBJECT, u64, object_in;
}

/// The value at a place, if its type is one of [`TYPES`].
#[inline]
pub(crate) unsafe fn load(value_type: GwType, place: *const u8) -> Option<ValueRef<'static>> {
    unsafe {
        match value_type {
            GwType::BOOL => Plain::load(place).map(ValueRef::Bool),
            GwType::INT => Plain::load(place).map(ValueRef::Int),
            GwType::FLOAT => Plain::load(place).map(ValueRef::Float),
            GwType::VECTOR => Plain::load(place).map(ValueRef::Vector),
            GwType::NAME => Plain::load(place).map(ValueRef::Name),
            GwType::OBJECT => Plain::load(place).map(ValueRef::Object),
            _ => None,
        }
    }
}

impl GwColumn {
    /// Where the object's value is, if the column holds it and is of this type.
    #[inline]
    pub(crate) unsafe fn place(&self, object: Object, value_type: GwType) -> Option<*mut u8> {
        let place = self.place_in_range(object, value_type)?;
        match unsafe { self.has.as_ref() } {
            Some(has) if unsafe { *has.place_in_range(object, GwType::BOOL)? } == 0 => None,
            _ => Some(place),
        }
    }

    #[inline]
    fn place_in_range(&self, object: Object, value_type: GwType) -> Option<*mut u8> {
        let index = object.0.wrapping_sub(self.first_object);
        let is_held =
            index < self.count as u64 && self.r#type == value_type && !self.values.is_null();
        is_held.then(|| self.values.cast::<u8>().wrapping_add(index as usize * self.stride))
    }

    /// The object's value in a column of bools.
    #[inline]
    pub(crate) unsafe fn flag(&self, object: Object) -> Option<bool> {
        unsafe { bool::load(self.place(object, GwType::BOOL)?) }
    }

    /// Sets the object's value, or returns `None` if that is left to the callback.
    #[inline]
    pub(crate) unsafe fn store(&self, object: Object, value: &Value) -> Option<()> {
        match *value {
            _ if !self.is_writable => None,
            Value::Bool(value) => unsafe { self.put(object, GwType::BOOL, value) },
            Value::Int(value) => unsafe { self.put(object, GwType::INT, value) },
            Value::Float(value) => unsafe { self.put(object, GwType::FLOAT, value) },
            Value::Vector(Vector { x, y, z }) => unsafe {
                self.put(object, GwType::VECTOR, GwVector { x, y, z })
            },
            Value::Name(name) => unsafe { self.put(object, GwType::NAME, name_out(name)) },
            Value::Object(other) => unsafe { self.put(object, GwType::OBJECT, object_out(other)) },
            _ => None,
        }
    }

    unsafe fn put<T>(&self, object: Object, value_type: GwType, value: T) -> Option<()> {
        unsafe { self.place(object, value_type).map(|it| it.cast::<T>().write_unaligned(value)) }
    }

    /// What keeps it from holding values of this type, as the end of a sentence about it.
    pub(crate) unsafe fn flaw(&self, wanted: GwType) -> Option<String> {
        if self.r#type != wanted {
            return Some(format!(
                "holds {}, and should hold {}",
                self.r#type.noun(),
                wanted.noun()
            ));
        }
        let has = unsafe { self.has.as_ref() }.filter(|it| it.r#type != GwType::BOOL)?;
        Some(format!("has {} as its `has`, which should be a bool", has.r#type.noun()))
    }
}
