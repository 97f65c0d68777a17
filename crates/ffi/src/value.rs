//! Values as C holds them.

use std::ffi::c_char;

use gatewright_runtime::{Name, Object, Type, Value, ValueRef, Vector};

use crate::status::Result;
use crate::{GwStatus, column, pointer};

/// The game's own number for one of its objects: a pointer, an id, or an index plus 1.
pub type GwObject = u64;

/// No object.
pub const GW_NO_OBJECT: GwObject = 0;

/// What a property of the game as a whole is read from, such as line of sight.
pub const GW_WORLD: GwObject = 0xFFFF_FFFF_FFFF_FFFF;

/// A stat, tag, signal or other designer's name, as gw_name hashes it. The empty name is 0.
pub type GwName = u64;

pub(crate) fn object_in(object: GwObject) -> Option<Object> {
    (object != GW_NO_OBJECT).then_some(Object(object))
}

pub(crate) fn required(object: GwObject, role: &str) -> Result<Object> {
    let refusal = || GwStatus::BAD_ARGUMENT.because(format!("the {role} is no object"));
    object_in(object).ok_or_else(refusal)
}

pub(crate) fn object_out(object: Option<Object>) -> GwObject {
    object.map_or(GW_NO_OBJECT, |it| it.0)
}

/// So that a zeroed field means none, 0 stands for the empty name, as does that name's hash.
pub(crate) fn name_in(name: GwName) -> Name {
    if name == 0 { Name::NONE } else { Name::from_bits(name) }
}

pub(crate) fn name_out(name: Name) -> GwName {
    if name == Name::NONE { 0 } else { name.bits() }
}

/// Borrowed UTF-8, with no zero at its end. Print it with "%.*s".
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct GwText {
    /// It may be null if the text is empty.
    pub bytes: *const c_char,
    /// In bytes.
    pub length: usize,
}

impl GwText {
    /// Borrows a text, without a lifetime to say for how long.
    pub fn new(text: &str) -> Self {
        // An empty str dangles, and C's string functions want a real pointer even for no bytes.
        let bytes = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
        Self { bytes, length: text.len() }
    }

    pub(crate) unsafe fn read<'a>(self) -> Result<&'a str> {
        let bytes = unsafe { pointer::slice(self.bytes.cast(), self.length, "a text") }?;
        str::from_utf8(bytes).map_err(|it| GwStatus::BAD_TEXT.because(format!("a text has {it}")))
    }
}

impl Default for GwText {
    fn default() -> Self {
        Self::new("")
    }
}

/// A point, a direction or Euler angles in degrees. X is right, Y is up and Z is forward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs, reason = "they are the axes")]
pub struct GwVector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<GwVector> for Vector {
    fn from(GwVector { x, y, z }: GwVector) -> Self {
        Self { x, y, z }
    }
}

/// The type of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct GwType(pub u32);

#[allow(missing_docs, reason = "they are the runtime's types")]
impl GwType {
    pub const MISSING: GwType = GwType(0);
    pub const BOOL: GwType = GwType(1);
    pub const INT: GwType = GwType(2);
    pub const FLOAT: GwType = GwType(3);
    pub const TEXT: GwType = GwType(4);
    pub const VECTOR: GwType = GwType(5);
    pub const OBJECT: GwType = GwType(6);
    pub const NAME: GwType = GwType(7);
    pub const LIST: GwType = GwType(8);
}

impl GwType {
    /// The type, or that of a list's items.
    pub(crate) fn of_item(value_type: &Type) -> Self {
        match value_type {
            Type::Bool => Self::BOOL,
            Type::Int => Self::INT,
            Type::Float => Self::FLOAT,
            Type::Text => Self::TEXT,
            Type::Vector => Self::VECTOR,
            Type::Object => Self::OBJECT,
            Type::Name => Self::NAME,
            Type::List(item) => Self::of_item(item),
            _ => Self::MISSING,
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        let nouns =
            ["nothing", "a bool", "an int", "a float", "a text", "a vector", "an object", "a name"];
        let rest = if self == Self::LIST { "a list" } else { "a value of an unknown type" };
        nouns.get(self.0 as usize).unwrap_or(&rest)
    }
}

/// The borrowed items of a list, none of which is a list.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct GwItems {
    /// It may be null if there are none.
    pub items: *const GwValue,
    /// How many there are.
    pub count: usize,
}

/// What a value holds, by its type.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(missing_docs, reason = "there is one for each type")]
pub union GwContent {
    pub boolean: bool,
    pub integer: i32,
    pub number: f32,
    pub text: GwText,
    pub vector: GwVector,
    pub object: GwObject,
    pub name: GwName,
    pub list: GwItems,
    /// Gives it one size on every platform.
    pub room: [u64; 2],
}

/// A value of any type. Zeroed, it is missing.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GwValue {
    /// Which field of `as` holds it.
    pub r#type: GwType,
    /// Unused.
    pub padding: u32,
    /// Its content.
    pub r#as: GwContent,
}

impl Default for GwValue {
    fn default() -> Self {
        Self { r#type: GwType::MISSING, padding: 0, r#as: GwContent { room: [0; 2] } }
    }
}

impl From<ValueRef<'_>> for GwValue {
    #[inline]
    fn from(value: ValueRef<'_>) -> Self {
        match value {
            ValueRef::Bool(it) => Self::with(GwType::BOOL, |to| to.boolean = it),
            ValueRef::Int(it) => Self::with(GwType::INT, |to| to.integer = it),
            ValueRef::Float(it) => Self::with(GwType::FLOAT, |to| to.number = it),
            ValueRef::Text(it) => Self::with(GwType::TEXT, |to| to.text = GwText::new(it)),
            ValueRef::Vector(Vector { x, y, z }) => {
                Self::with(GwType::VECTOR, |to| to.vector = GwVector { x, y, z })
            }
            ValueRef::Object(it) => Self::with(GwType::OBJECT, |to| to.object = it.0),
            ValueRef::Name(it) => Self::with(GwType::NAME, |to| to.name = name_out(it)),
            _ => Self::default(),
        }
    }
}

impl GwValue {
    fn with(value_type: GwType, fill: impl FnOnce(&mut GwContent)) -> Self {
        let mut value = Self { r#type: value_type, ..Self::default() };
        fill(&mut value.r#as);
        value
    }

    /// Borrows a value that is no list.
    #[inline]
    pub(crate) fn single(value: &Value) -> Self {
        match value {
            Value::Object(None) => Self::with(GwType::OBJECT, |_| {}),
            _ => value.borrowed().map(Self::from).unwrap_or_default(),
        }
    }

    /// A copy of any value, with its texts and items in `room`.
    pub(crate) fn lend(value: &Value, room: &bumpalo::Bump) -> Self {
        let items = match value {
            Value::Text(text) => return ValueRef::Text(room.alloc_str(text)).into(),
            Value::List(items) => items.iter().map(|item| Self::lend(item, room)),
            _ => return Self::single(value),
        };
        let items = room.alloc_slice_fill_iter(items);
        Self::with(GwType::LIST, |to| {
            to.list = GwItems { items: items.as_ptr(), count: items.len() }
        })
    }

    /// A value that is no list, unless it is missing or no object.
    #[inline]
    pub(crate) unsafe fn read_single<'a>(&self) -> Result<Option<ValueRef<'a>>> {
        match self.r#type {
            GwType::MISSING => Ok(None),
            GwType::TEXT => Ok(Some(ValueRef::Text(unsafe { self.r#as.text.read() }?))),
            plain if column::TYPES.contains(&plain) => {
                Ok(unsafe { column::load(plain, self.content()) })
            }
            other => Err(other.is_out_of_place()),
        }
    }

    #[inline]
    pub(crate) fn content(&self) -> *const u8 {
        (&raw const self.r#as).cast()
    }

    /// A copy of a value that is not missing.
    pub(crate) unsafe fn read(&self) -> Result<Value> {
        if self.r#type != GwType::LIST {
            return unsafe { self.read_item() };
        }
        let GwItems { items, count } = unsafe { self.r#as.list };
        let items = unsafe { pointer::slice(items, count, "a list") }?;
        items.iter().map(|it| unsafe { it.read_item() }).collect::<Result<_>>().map(Value::List)
    }

    unsafe fn read_item(&self) -> Result<Value> {
        match unsafe { self.read_single() }? {
            Some(value) => Ok(value.into()),
            None if self.r#type == GwType::OBJECT => Ok(Value::Object(None)),
            None => Err(self.r#type.is_out_of_place()),
        }
    }

    /// A copy of a payload, of which there may be none.
    pub(crate) unsafe fn read_payload(payload: *const Self) -> Result<Option<Value>> {
        match unsafe { payload.as_ref() } {
            None | Some(Self { r#type: GwType::MISSING, .. }) => Ok(None),
            Some(Self { r#type: GwType::VECTOR | GwType::LIST, .. }) => {
                Err(GwStatus::WRONG_TYPE.because("a payload cannot be a vector or a list"))
            }
            Some(payload) => unsafe { payload.read_item() }.map(Some),
        }
    }
}

impl GwType {
    fn is_out_of_place(self) -> crate::status::Error {
        GwStatus::WRONG_TYPE.because(format!("a single value is called for, not {}", self.noun()))
    }
}
