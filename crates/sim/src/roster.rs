//! Which handle stands for which mock, and how the mocks nest.

use foldhash::HashMap;
use gatewright_model::{Hierarchy, Scene};
use gatewright_runtime::Object;

/// The handles of a scene's mocks. One that has been given out never stands for another mock.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// In scene order. A removed mock keeps its place in both until they are swept.
    entries: Vec<Entry>,
    /// Only of the mocks that have not been removed.
    indices: HashMap<Object, usize>,
    last_handle: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    handle: Object,
    parent: Option<Object>,
    children: Vec<Object>,
    presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Live,
    /// It or one of its parents is switched off.
    Inactive,
    Removed,
}

impl Roster {
    /// The roster of a scene, in which `kept` tells the handle that a mock has had so far.
    pub fn following(&self, scene: &Scene, kept: impl Fn(&str) -> Option<Object>) -> Self {
        let mut roster = Self { last_handle: self.last_handle, ..Self::default() };
        for name in scene.objects.keys() {
            let handle = kept(name).unwrap_or_else(|| roster.new_handle());
            roster.append(handle);
        }
        let hierarchy = Hierarchy::of(scene);
        for index in 0..scene.objects.len() {
            if let Some(parent) = hierarchy.parent(index) {
                let child = roster.entries[index].handle;
                roster.entries[index].parent = Some(roster.entries[parent].handle);
                roster.entries[parent].children.push(child);
            }
        }
        roster
    }

    /// Takes an object out with its family.
    pub fn remove(&mut self, top: Object) {
        if let Some(parent) = self.parent(top).and_then(|it| self.index_of(it)) {
            let siblings = &mut self.entries[parent].children;
            if let Some(place) = siblings.iter().position(|it| *it == top) {
                siblings.remove(place);
            }
        }
        for object in self.family(top) {
            if let Some(index) = self.indices.remove(&object) {
                self.entries[index].presence = Presence::Removed;
            }
        }
    }

    /// Whether removed mocks still have a place.
    pub fn has_gaps(&self) -> bool {
        self.entries.len() > self.indices.len()
    }

    /// Closes the places of the removed mocks, here and in the scene.
    pub fn sweep(&mut self, scene: &mut Scene) {
        let mut stays = self.entries.iter().map(|entry| entry.presence != Presence::Removed);
        scene.objects.retain(|_, _| stays.next() == Some(true));
        self.entries.retain(|entry| entry.presence != Presence::Removed);
        self.indices = self.entries.iter().map(|entry| entry.handle).zip(0..).collect();
    }

    pub fn is_live(&self, object: Object) -> bool {
        self.index_of(object).is_some_and(|index| self.entries[index].presence == Presence::Live)
    }

    pub fn set_live(&mut self, object: Object, is_live: bool) {
        if let Some(index) = self.index_of(object) {
            self.entries[index].presence =
                if is_live { Presence::Live } else { Presence::Inactive };
        }
    }

    /// None is 0, which the C interface takes for no object.
    pub fn new_handle(&mut self) -> Object {
        self.last_handle += 1;
        Object(self.last_handle)
    }

    /// Adds a top-level mock at the end of the scene.
    pub fn append(&mut self, handle: Object) {
        self.indices.insert(handle, self.entries.len());
        self.entries.push(Entry {
            handle,
            parent: None,
            children: Vec::new(),
            presence: Presence::Live,
        });
    }

    pub fn handles(&self) -> impl Iterator<Item = Object> {
        (0..self.entries.len()).filter_map(|index| self.handle_at(index))
    }

    pub fn handle_at(&self, index: usize) -> Option<Object> {
        self.entries.get(index).filter(|it| it.presence != Presence::Removed).map(|it| it.handle)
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
