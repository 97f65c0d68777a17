//! Which handle stands for which mock, and how the mocks nest.

use std::collections::{HashMap, HashSet};

use gatewright_model::Scene;
use gatewright_runtime::Object;

/// The handles of a scene's mocks. One that has been given out never stands for another mock.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// In scene order.
    entries: Vec<Entry>,
    indices: HashMap<Object, usize>,
    last_handle: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    handle: Object,
    parent: Option<Object>,
    children: Vec<Object>,
}

impl Roster {
    /// The roster of a scene, in which `kept` tells the handle that a mock has had so far.
    pub fn following(&self, scene: &Scene, kept: impl Fn(&str) -> Option<Object>) -> Self {
        let mut roster = Self { last_handle: self.last_handle, ..Self::default() };
        for name in scene.objects.keys() {
            let handle = kept(name).unwrap_or_else(|| roster.new_handle());
            roster.append(handle);
        }
        for (index, (name, object)) in scene.objects.iter().enumerate() {
            let is_sound = !object.parent.is_empty() && !scene.is_within(&object.parent, name);
            if let Some(parent) = scene.objects.get_index_of(&object.parent).filter(|_| is_sound) {
                let child = roster.entries[index].handle;
                roster.entries[index].parent = Some(roster.entries[parent].handle);
                roster.entries[parent].children.push(child);
            }
        }
        roster
    }

    /// Gives a handle to a top-level mock at the end of the scene.
    pub fn push(&mut self) -> Object {
        let handle = self.new_handle();
        self.append(handle);
        handle
    }

    /// Takes whole families out.
    pub fn remove(&mut self, gone: &HashSet<Object>) {
        self.entries.retain(|entry| !gone.contains(&entry.handle));
        self.indices.clear();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.children.retain(|child| !gone.contains(child));
            self.indices.insert(entry.handle, index);
        }
    }

    /// None is 0, which the C interface takes for no object.
    fn new_handle(&mut self) -> Object {
        self.last_handle += 1;
        Object(self.last_handle)
    }

    fn append(&mut self, handle: Object) {
        self.indices.insert(handle, self.entries.len());
        self.entries.push(Entry { handle, parent: None, children: Vec::new() });
    }

    pub fn handles(&self) -> impl Iterator<Item = Object> {
        self.entries.iter().map(|entry| entry.handle)
    }

    pub fn handle_at(&self, index: usize) -> Option<Object> {
        self.entries.get(index).map(|entry| entry.handle)
    }

    /// The mock's place in the scene.
    pub fn index_of(&self, object: Object) -> Option<usize> {
        self.indices.get(&object).copied()
    }

    pub fn parent(&self, object: Object) -> Option<Object> {
        self.entries[self.index_of(object)?].parent
    }

    pub fn children(&self, object: Object) -> &[Object] {
        self.index_of(object).map_or(&[], |index| &self.entries[index].children)
    }

    /// The object and everything below it, each parent before its children.
    pub fn family(&self, top: Object) -> Vec<Object> {
        let (mut family, mut pending) = (Vec::new(), vec![top]);
        while let Some(object) = pending.pop() {
            family.push(object);
            pending.extend(self.children(object).iter().rev());
        }
        family
    }
}
