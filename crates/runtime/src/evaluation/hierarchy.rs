//! Walks over a host's parents and children. Every walk is bounded, as a host may hold a cycle,
//! and passes over objects that have been removed.

use std::ops::ControlFlow;

use crate::export::Search;
use crate::{Host, Object, Type, ValueRef, limits};

/// An object's parents, nearest first.
#[derive(Default)]
pub(crate) struct Ancestors {
    latest: Option<Object>,
    levels: usize,
}

impl Ancestors {
    pub fn of(object: Object) -> Self {
        Self { latest: Some(object), levels: 0 }
    }

    pub fn next<H: Host>(&mut self, host: &H) -> Option<Object> {
        while self.levels < limits::HIERARCHY_DEPTH {
            (self.latest, self.levels) = (host.parent(self.latest?), self.levels + 1);
            if host.exists(self.latest?) {
                return self.latest;
            }
        }
        None
    }
}

pub(crate) fn ancestors<H: Host>(host: &H, object: Object) -> impl Iterator<Item = Object> {
    let mut ancestors = Ancestors::of(object);
    std::iter::from_fn(move || ancestors.next(host))
}

/// Everything below an object, depth first.
#[derive(Default)]
pub(crate) struct Descendants {
    /// Each object on the way down, and the index of its next child.
    path: Vec<(Object, usize)>,
    visits: usize,
}

impl Descendants {
    pub fn restart(&mut self, top: Object) {
        self.path.clear();
        self.path.push((top, 0));
        self.visits = 0;
    }

    pub fn next<H: Host>(&mut self, host: &H) -> Option<Object> {
        while self.visits < limits::VISITS {
            let may_descend = self.path.len() <= limits::HIERARCHY_DEPTH;
            let (parent, index) = self.path.last_mut()?;
            let Some(child) = may_descend.then(|| host.child(*parent, *index)).flatten() else {
                self.path.pop();
                continue;
            };
            (*index, self.visits) = (*index + 1, self.visits + 1);
            self.path.push((child, 0));
            if host.exists(child) {
                return Some(child);
            }
        }
        None
    }
}

/// Visits everything below the object, until `visit` breaks.
pub(crate) fn visit_descendants<H: Host, B>(
    host: &H,
    object: Object,
    visit: &mut impl FnMut(Object) -> ControlFlow<B>,
) -> ControlFlow<B> {
    thread_local! {
        /// Keeps the room for the path, so that a search allocates nothing.
        static SPARE: std::cell::Cell<Descendants> = std::cell::Cell::default();
    }
    let mut descendants = SPARE.try_with(|it| it.take()).unwrap_or_default();
    descendants.restart(object);
    let end = std::iter::from_fn(|| descendants.next(host)).try_for_each(visit);
    // It fails only on a thread that is ending.
    let _ = SPARE.try_with(|it| it.set(descendants));
    end
}

/// The nearest object that has the property's component, and its answer.
///
/// `None` means that nothing in reach has the component.
#[inline]
pub(crate) fn find<H: Host, T>(
    host: &H,
    start: Object,
    property: H::Property,
    search: Search,
    read: impl Fn(Object) -> Option<T>,
) -> Option<(Object, Option<T>)> {
    let mut ask = |object| match read(object) {
        None if !host.has_component(object, property) => ControlFlow::Continue(()),
        answer => ControlFlow::Break((object, answer)),
    };
    let mut walk = || {
        ask(start)?;
        if search == Search::Own || start == Object::WORLD {
            return ControlFlow::Continue(());
        }
        ancestors(host, start).try_for_each(&mut ask)?;
        if search == Search::Upward {
            return ControlFlow::Continue(());
        }
        visit_descendants(host, start, &mut ask)
    };
    walk().break_value()
}

/// Asks one object for a single value, with the getter for its type.
#[inline]
pub(crate) fn ask<'a, H: Host>(
    host: &'a H,
    object: Object,
    id: H::Property,
    keys: &[ValueRef],
    wanted: &Type,
) -> Option<ValueRef<'a>> {
    match wanted {
        _ if !keys.is_empty() => host.lookup(object, id, keys).filter(|it| it.is(wanted)),
        Type::Bool => host.bool(object, id).map(ValueRef::Bool),
        Type::Int => host.int(object, id).map(ValueRef::Int),
        Type::Float => host.float(object, id).map(ValueRef::Float),
        Type::Text => host.text(object, id).map(ValueRef::Text),
        Type::Vector => host.vector(object, id).map(ValueRef::Vector),
        Type::Name => host.name(object, id).map(ValueRef::Name),
        Type::Object => host.object(object, id).map(ValueRef::Object),
        Type::List(_) => None,
    }
}
