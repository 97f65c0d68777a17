//! A copy of the mock world in columns. It is made anew, at another address, after each change.

use std::cell::{Cell, RefCell};

use gatewright_ffi::*;
use gatewright_runtime::export::Keys;
use gatewright_runtime::{Host, Object, Property, Type, Value};
use gatewright_sim::MockGame;

use crate::values::{from_c, to_c};

#[derive(Clone, Copy)]
#[repr(C)]
struct Record {
    content: GwContent,
    has: bool,
}

/// It is boxed, as the library keeps pointers to its columns.
pub struct Store {
    pub column: Cell<GwColumn>,
    has: Cell<GwColumn>,
    records: RefCell<Vec<Cell<Record>>>,
    /// What the mocks have for each object.
    copied: RefCell<Vec<Option<Value>>>,
}

impl Store {
    fn new(r#type: GwType, is_writable: bool) -> Box<Self> {
        let column =
            GwColumn { first_object: 1, stride: size_of::<Record>(), ..GwColumn::default() };
        let store = Box::new(Self {
            column: Cell::new(column),
            has: Cell::new(GwColumn { r#type: GwType::BOOL, ..column }),
            records: RefCell::default(),
            copied: RefCell::default(),
        });
        store.column.set(GwColumn { r#type, is_writable, has: store.has.as_ptr(), ..column });
        store
    }

    fn of(property: &Property) -> Option<Box<Self>> {
        let r#type = match property.value_type {
            _ if matches!(property.keys, Keys::Open(_)) => return None,
            Type::Bool => GwType::BOOL,
            Type::Int => GwType::INT,
            Type::Float => GwType::FLOAT,
            Type::Vector => GwType::VECTOR,
            Type::Name => GwType::NAME,
            Type::Object => GwType::OBJECT,
            _ => return None,
        };
        // Setting anything else may clamp it or change more, which only a callback can do.
        Some(Self::new(r#type, property.path.starts_with("LocalVariables.")))
    }

    fn fill(&self, count: u64, read: impl Fn(Object) -> Option<Value>) {
        let values: Vec<_> = (1..=count).map(Object).map(read).collect();
        let record = |value: &Option<Value>| {
            let content = value.as_ref().map(|it| to_c(it, &mut Vec::new())).unwrap_or_default();
            Cell::new(Record { content: content.r#as, has: value.is_some() })
        };
        let mut records: Vec<_> = values.iter().map(record).collect();
        let (first, count) = (records.as_mut_ptr(), records.len());
        let has = first.wrapping_byte_add(std::mem::offset_of!(Record, has));
        self.column.update(|it| GwColumn { values: first.cast(), count, ..it });
        self.has.update(|it| GwColumn { values: has.cast(), count, ..it });
        self.records.replace(records);
        self.copied.replace(values);
    }

    /// The values that the library has set since this was last called.
    fn take_writes(&self, mut write: impl FnMut(Object, &Value)) {
        let (records, r#type) = (self.records.borrow(), self.column.get().r#type);
        for (index, copied) in self.copied.borrow_mut().iter_mut().enumerate() {
            let Some(copied) = copied else { continue };
            let now = unsafe {
                from_c(&GwValue { r#type, padding: 0, r#as: records[index].get().content })
            };
            if now != *copied {
                write(Object(index as u64 + 1), &now);
                *copied = now;
            }
        }
    }
}

pub struct Columns {
    /// For each property, with the mocks' id for it.
    pub properties: Vec<Option<(Box<Store>, usize)>>,
    pub exists: Box<Store>,
    pub active: Box<Store>,
}

impl Columns {
    pub fn new(properties: &[(Property, usize)]) -> Self {
        Self {
            properties: properties.iter().map(|(it, id)| Some((Store::of(it)?, *id))).collect(),
            exists: Store::new(GwType::BOOL, false),
            active: Store::new(GwType::BOOL, false),
        }
    }

    pub fn copy(&self, game: &MockGame) {
        let (host, count) = (game.host(), game.objects().map(|it| it.0).max().unwrap_or(0));
        self.exists.fill(count, |on| Some(host.exists(on).into()));
        self.active.fill(count, |on| host.exists(on).then(|| host.is_active(on).unwrap().into()));
        for (store, id) in self.properties.iter().flatten() {
            let read = |on| host.exists(on).then(|| host.item(on, *id, &[], 0))?;
            store.fill(count, |on| read(on).map(Value::from));
        }
    }

    /// Gives the mocks what the library has written in place.
    pub fn write_back(&self, game: &RefCell<MockGame>) {
        let stores = self.properties.iter().flatten();
        for (store, id) in stores.filter(|(it, _)| it.column.get().is_writable) {
            store.take_writes(|on, to| assert!(game.borrow_mut().write(on, *id, &[], to)));
        }
    }
}
