//! Keeps the long lists that have been read. The runtime asks for one item at a time, and working
//! the whole list out for each would take quadratic time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use gatewright_runtime::{Object, ValueRef};

use crate::host::Values;

/// A list with fewer items is not worth keeping.
const SHORTEST: usize = 12;

type Items = Arc<[ValueRef<'static>]>;

#[derive(Debug, Default)]
pub(crate) struct LongLists {
    stored: Mutex<HashMap<Object, Vec<KeptList>>>,
    /// Any change of the scene may change the answer to a query, so only the latest is kept.
    latest: Mutex<Option<(Query, Items)>>,
}

/// An object, a property and its open keys.
type Query = (Object, usize, Vec<ValueRef<'static>>);

#[derive(Debug)]
struct KeptList {
    property: usize,
    component: String,
    items: Items,
}

/// A copy of the scene goes its own way, and so starts with none.
impl Clone for LongLists {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LongLists {
    fn lists(&self) -> MutexGuard<'_, HashMap<Object, Vec<KeptList>>> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, object: Object, property: usize) -> Option<Items> {
        let lists = self.lists();
        Some(lists.get(&object)?.iter().find(|it| it.property == property)?.items.clone())
    }

    /// Keeps a list if it is long, and borrows no text from the scene.
    pub fn offer(&self, object: Object, property: usize, component: &str, items: &[ValueRef]) {
        if items.len() >= SHORTEST
            && let Some(items) = items.iter().map(|item| unborrowed(*item)).collect()
        {
            let list = KeptList { property, component: component.to_owned(), items };
            self.lists().entry(object).or_default().push(list);
        }
    }

    /// The answer to a query, which `answer` works out unless that was the latest.
    pub fn query<'a>(
        &self,
        (object, property): (Object, usize),
        keys: &[ValueRef],
        answer: impl FnOnce() -> Option<Values<'a>>,
    ) -> Option<Items> {
        let query =
            (object, property, keys.iter().map(|key| unborrowed(*key)).collect::<Option<_>>()?);
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.as_ref().is_none_or(|(asked, _)| *asked != query) {
            *latest = Some((query, answer()?.into_iter().map(unborrowed).collect::<Option<_>>()?));
        }
        latest.as_ref().map(|(_, items)| items.clone())
    }

    pub fn forget_query(&mut self) {
        self.latest = Mutex::default();
    }

    pub fn forget(&mut self, object: Object, component: &str) {
        self.forget_query();
        if let Some(lists) = self.lists().get_mut(&object) {
            lists.retain(|it| it.component != component);
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

fn unborrowed(item: ValueRef) -> Option<ValueRef<'static>> {
    Some(match item {
        ValueRef::Bool(value) => ValueRef::Bool(value),
        ValueRef::Int(value) => ValueRef::Int(value),
        ValueRef::Float(value) => ValueRef::Float(value),
        ValueRef::Vector(value) => ValueRef::Vector(value),
        ValueRef::Name(value) => ValueRef::Name(value),
        ValueRef::Object(value) => ValueRef::Object(value),
        _ => return None,
    })
}
