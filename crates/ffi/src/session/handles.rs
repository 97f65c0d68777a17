//! What handles stand for.
//!
//! No number is given out twice in a process, so a handle that has been freed, or that is of another
//! sort or runtime, is simply not found.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU64, Ordering};

use gatewright_runtime::{InstanceId, Object};

use crate::GwStatus;
use crate::status::{Error, Result};

/// The lower half of the range is left to instances, which the runtime numbers.
pub(crate) fn new_handle() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1 << 63);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn bad_handle(noun: &str, handle: u64) -> Error {
    GwStatus::BAD_HANDLE.because(format!("this runtime has no {noun} with the handle {handle}"))
}

/// The names that a game has looked up, each with its id in the present program if it has one.
pub(crate) struct Lookups<Key, Id> {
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

/// The instances that the game has made and not freed. A handle stays good after its owner has left
/// the game, and the logic has forgotten it.
#[derive(Default)]
pub(crate) struct Instances {
    owners: HashMap<InstanceId, Object>,
    by_owner: HashMap<Object, Vec<InstanceId>>,
}

impl Instances {
    pub fn insert(&mut self, instance: InstanceId, owner: Object) {
        self.owners.insert(instance, owner);
        self.by_owner.entry(owner).or_default().push(instance);
    }

    pub fn get(&self, handle: u64) -> Result<InstanceId> {
        let known = Some(InstanceId::from_bits(handle)).filter(|it| self.has(*it));
        known.ok_or_else(|| bad_handle("instance", handle))
    }

    pub fn has(&self, instance: InstanceId) -> bool {
        self.owners.contains_key(&instance)
    }

    pub fn remove(&mut self, instance: InstanceId) {
        let Some(owner) = self.owners.remove(&instance) else { return };
        let own = self.by_owner.entry(owner).or_default();
        own.retain(|it| *it != instance);
        if own.is_empty() {
            self.by_owner.remove(&owner);
        }
    }

    pub fn remove_owner(&mut self, owner: Object) {
        for instance in self.by_owner.remove(&owner).unwrap_or_default() {
            self.owners.remove(&instance);
        }
    }
}
