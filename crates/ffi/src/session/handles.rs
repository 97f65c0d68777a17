//! What handles stand for.
//!
//! No number is given out twice in a process, so a handle that has been freed, or that is of another
//! sort or runtime, is simply not found.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::atomic::{AtomicU64, Ordering};

use gatewright_runtime::Object;

use super::runner::Runner;
use crate::GwStatus;
use crate::status::{Error, Result};

fn new_handle() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn bad_handle(noun: &str, handle: u64) -> Error {
    GwStatus::BAD_HANDLE.because(format!("this runtime has no {noun} with the handle {handle}"))
}

/// The names that a game has looked up, each with its id in the present program if it has one.
pub(super) struct Lookups<Key, Id> {
    noun: &'static str,
    entries: BTreeMap<u64, (Key, Result<Id>)>,
}

impl<Key: PartialEq, Id: Copy> Lookups<Key, Id> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, entries: BTreeMap::new() }
    }

    pub fn handle_for(&mut self, key: Key, id: Id) -> u64 {
        let known = self.entries.iter().find(|(_, (it, _))| *it == key);
        let handle = known.map_or_else(new_handle, |(handle, _)| *handle);
        self.entries.insert(handle, (key, Ok(id)));
        handle
    }

    pub fn get(&self, handle: u64) -> Result<Id> {
        self.entries.get(&handle).ok_or_else(|| bad_handle(self.noun, handle))?.1.clone()
    }

    /// Fails like [`Lookups::get`].
    pub fn key(&self, handle: u64) -> Result<&Key> {
        self.get(handle).map(|_| &self.entries[&handle].0)
    }

    pub fn look_up_again(&mut self, find: impl Fn(&Key) -> Result<Id>) {
        self.entries.values_mut().for_each(|(key, id)| *id = find(key));
    }
}

/// The instances, in the order of their making.
#[derive(Default)]
pub(super) struct Runners {
    by_handle: BTreeMap<u64, Runner>,
    by_owner: BTreeSet<(Object, u64)>,
}

impl Runners {
    pub fn insert(&mut self, runner: Runner) -> u64 {
        let handle = new_handle();
        self.by_owner.insert((runner.owner, handle));
        self.by_handle.insert(handle, runner);
        handle
    }

    pub fn remove(&mut self, handle: u64) {
        if let Some(runner) = self.by_handle.remove(&handle) {
            self.by_owner.remove(&(runner.owner, handle));
        }
    }

    pub fn get(&self, handle: u64) -> Result<&Runner> {
        self.by_handle.get(&handle).ok_or_else(|| bad_handle("instance", handle))
    }

    pub fn get_mut(&mut self, handle: u64) -> Result<&mut Runner> {
        self.by_handle.get_mut(&handle).ok_or_else(|| bad_handle("instance", handle))
    }

    pub fn after(&self, handle: u64) -> Option<u64> {
        let mut later = self.by_handle.range((Bound::Excluded(handle), Bound::Unbounded));
        later.next().map(|(handle, _)| *handle)
    }

    pub fn of(&self, owner: Object) -> impl Iterator<Item = (u64, &Runner)> {
        let handles = self.by_owner.range((owner, 0)..=(owner, u64::MAX));
        handles.filter_map(|(_, handle)| Some((*handle, self.by_handle.get(handle)?)))
    }

    pub fn first_of(&self, owner: Object) -> Option<u64> {
        self.of(owner).next().map(|(handle, _)| handle)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &Runner)> {
        self.by_handle.iter().map(|(handle, runner)| (*handle, runner))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Runner> {
        self.by_handle.values_mut()
    }
}
