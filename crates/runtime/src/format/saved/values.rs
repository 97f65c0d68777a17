//! Values and draws, to and from their saved form.

use super::{RestoreError, form};
use crate::evaluation::instance::Draws;
use crate::running::act::Script;
use crate::{Instance, Name, Object, Program, Value, Vector};

/// Converts between an enum and the saved one of the same name and variants.
macro_rules! mirror {
    ($name:ident: $($variant:ident),*) => {
        impl From<$name> for form::$name {
            fn from(live: $name) -> Self {
                match live { $($name::$variant => Self::$variant),* }
            }
        }

        impl form::$name {
            fn live(&self) -> $name {
                match self { $(Self::$variant => $name::$variant),* }
            }
        }
    };
}
pub(crate) use mirror;

pub(crate) fn handle(object: Option<Object>) -> Option<form::Handle> {
    object.map(|it| it.0)
}

/// A count or index. None that matters is anywhere near the end of the range.
pub(crate) fn small(number: usize) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

pub(crate) fn coordinates(Vector { x, y, z }: Vector) -> [f32; 3] {
    [x, y, z]
}

pub(crate) fn vector([x, y, z]: [f32; 3]) -> Vector {
    Vector { x, y, z }
}

impl form::Item {
    /// A list is no item.
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(value) => Self::Int(*value),
            Value::Float(value) => Self::Float(*value),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Vector(value) => Self::Vector(coordinates(*value)),
            Value::Object(object) => Self::Object(handle(*object)),
            Value::Name(name) => Self::Name(name.bits()),
            Value::List(_) => return None,
        })
    }

    pub fn live(&self) -> Value {
        match self {
            Self::Bool(value) => Value::Bool(*value),
            Self::Int(value) => Value::Int(*value),
            Self::Float(value) => Value::Float(*value),
            Self::Text(text) => Value::Text(text.clone()),
            Self::Vector(value) => Value::Vector(vector(*value)),
            Self::Object(handle) => Value::Object(handle.map(Object)),
            Self::Name(bits) => Value::Name(Name::from_bits(*bits)),
        }
    }
}

impl form::Value {
    pub fn of(value: &Value) -> Self {
        let items = if let Value::List(items) = value { &items[..] } else { &[] };
        let list = || Self::List(items.iter().filter_map(form::Item::of).collect());
        form::Item::of(value).map_or_else(list, Self::One)
    }

    pub fn live(&self) -> Value {
        match self {
            Self::One(item) => item.live(),
            Self::List(items) => Value::List(items.iter().map(form::Item::live).collect()),
        }
    }
}

impl form::Draws {
    pub fn of(draws: Draws, script: &Script) -> Self {
        let counts =
            draws.counts.iter().map(|(mark, count)| (form::Mark::of(*mark, script), *count));
        Self { seed: draws.seed, id: draws.id, counts: counts.collect() }
    }

    pub fn live(&self, script: &Script) -> Instance {
        let counts = self.counts.iter().filter_map(|(mark, n)| Some((mark.live(script)?, *n)));
        let (mut counts, mut draws) = (Vec::from_iter(counts), Instance::new(self.seed, self.id));
        // In this order each is added at the end.
        counts.sort_unstable();
        counts.into_iter().for_each(|(mark, count)| draws.counts.add(mark, count));
        draws
    }
}

impl<P: Copy, E: Copy> Program<P, E> {
    pub(super) fn save_instance(&self, instance: &Instance) -> form::Draws {
        form::Draws::of(instance.draws(), &Script::default())
    }

    pub(super) fn restore_instance(&self, saved: &form::Draws) -> Result<Instance, RestoreError> {
        Ok(saved.live(&Script::default()))
    }
}
