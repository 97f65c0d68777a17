//! Handles that know their program, so that one from before a reload never means something else.

use std::ops::Index;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

/// Tells one binding of an export from all others. Clones of a program share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ProgramId(u32);

impl ProgramId {
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// The limit on a program's size keeps every index within range.
    pub fn handle(self, index: usize) -> Handle {
        Handle { program: self, index: index.try_into().unwrap_or(u32::MAX) }
    }
}

/// A position in one of a program's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    program: ProgramId,
    index: u32,
}

impl Handle {
    /// The position, unless the handle is another program's.
    #[inline]
    pub fn index_in(self, program: ProgramId) -> Option<usize> {
        (self.program == program).then_some(self.index())
    }

    /// The position, for a handle that the program itself has just given out.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A program's assets of one sort.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    program: ProgramId,
    items: Vec<T>,
    /// A watcher and a checklist may share a name.
    by_name: FxHashMap<String, Vec<Handle>>,
}

impl<T> Table<T> {
    pub fn new(program: ProgramId, items: Vec<T>, name: fn(&T) -> &str) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, item) in items.iter().enumerate() {
            by_name.entry(name(item).to_owned()).or_default().push(program.handle(index));
        }
        Self { program, items, by_name }
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        if handle.program == self.program { self.items.get(handle.index()) } else { None }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut()
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = Handle> {
        self.by_name.get(name).into_iter().flatten().copied()
    }
}

impl<T> Index<Handle> for Table<T> {
    type Output = T;

    fn index(&self, handle: Handle) -> &T {
        &self.items[handle.index()]
    }
}
