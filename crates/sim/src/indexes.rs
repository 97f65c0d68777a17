//! What spares the mock scene a search through all its objects, and keeping that up to date.

use std::sync::Arc;

use foldhash::HashMap;
use gatewright_catalog::{Member, Storage};
use gatewright_runtime::{Object, ValueRef};

use crate::host::MockHost;
use crate::spatial::{Bounds, SpatialIndex};

#[derive(Clone, Debug, Default)]
pub(crate) struct Indexes {
    pub walls: Arc<SpatialIndex>,
    pub areas: Arc<SpatialIndex>,
    pub tagged: Arc<SpatialIndex>,
    /// For the path of each property that has an inverse, the mocks that hold each name in it. It
    /// goes by name, as a mock may name a copy that has yet to be spawned.
    referrers: Arc<HashMap<String, HashMap<String, Vec<Object>>>>,
}

fn update(index: &mut Arc<SpatialIndex>, object: Object, bounds: Option<Bounds>) {
    if index.get(object) != bounds {
        Arc::make_mut(index).set(object, bounds);
    }
}

impl MockHost {
    pub(crate) fn index_scene(&mut self) {
        let spatial = |bounds: fn(&Self, Object) -> Option<Bounds>| {
            let objects = self.objects().filter_map(|it| Some((it, bounds(self, it)?)));
            Arc::new(SpatialIndex::new(objects))
        };
        let inverted = self.catalog.members().values().filter_map(|member| match &member.storage {
            Storage::Inverse(path) => Some((path.clone(), HashMap::default())),
            _ => None,
        });
        let (walls, areas) = (spatial(Self::wall_bounds), spatial(Self::area_bounds));
        self.indexes = Indexes {
            walls,
            areas,
            tagged: spatial(Self::tagged_bounds),
            referrers: Arc::new(inverted.collect()),
        };
        for object in Vec::from_iter(self.objects()) {
            self.index_references(object);
            if self.roster.parent(object).is_none() {
                self.index_activity(object);
            }
        }
        self.long_lists.clear();
    }

    /// For a mock that has been added or removed.
    pub(crate) fn index_mock(&mut self, object: Object) {
        self.index_shapes(object);
        self.index_references(object);
        self.index_activity(object);
        self.long_lists.clear();
    }

    /// For a mock that has been moved or turned.
    pub(crate) fn index_pose(&mut self, object: Object) {
        self.long_lists.forget_query();
        if self.indexes.walls.get(object).or(self.indexes.areas.get(object)).is_some() {
            self.index_shapes(object);
        } else if self.indexes.tagged.get(object).is_some() {
            self.index_tags(object);
        }
    }

    /// Changes one member of a mock.
    pub(crate) fn with_indexing<T>(
        &mut self,
        (object, member): (Object, &Member),
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_it =
            |path: &&String| path.split_once('.') == Some((&member.component, &member.name));
        let inverted = self.indexes.referrers.keys().find(is_it).cloned();
        if let Some(holders) = inverted.as_ref().and_then(|path| self.fellow_holders(object, path))
        {
            holders.retain(|it| *it != object);
        }
        let answer = change(self);
        self.long_lists.forget(object, &member.component);
        if let Some(path) = inverted {
            self.index_reference(object, &path);
            self.long_lists.clear();
        }
        match member.component.as_str() {
            "Wall" | "Area" => self.index_shapes(object),
            "Tags" => self.index_tags(object),
            "Object" if member.name == "active" => self.index_activity(object),
            _ => {}
        }
        answer
    }

    /// The mocks whose property at the path holds this one, in the scene's order.
    pub(crate) fn referrers(&self, object: Object, path: &str) -> Vec<Object> {
        let holders = || self.indexes.referrers.get(path)?.get(self.mock(object)?.0);
        let holders = holders().into_iter().flatten();
        let mut places: Vec<_> = holders.filter_map(|it| self.roster.index_of(*it)).collect();
        places.sort_unstable();
        places.into_iter().filter_map(|place| self.roster.handle_at(place)).collect()
    }

    /// For a mock that is about to be removed.
    pub(crate) fn unindex_references(&mut self, object: Object) {
        for path in self.inverted_paths(object) {
            if let Some(holders) = self.fellow_holders(object, &path) {
                holders.retain(|it| *it != object);
            }
        }
    }

    fn index_shapes(&mut self, object: Object) {
        let (wall, area) = (self.wall_bounds(object), self.area_bounds(object));
        update(&mut self.indexes.walls, object, wall);
        update(&mut self.indexes.areas, object, area);
        self.index_tags(object);
    }

    fn index_tags(&mut self, object: Object) {
        let bounds = self.tagged_bounds(object);
        update(&mut self.indexes.tagged, object, bounds);
    }

    fn index_references(&mut self, object: Object) {
        for path in self.inverted_paths(object) {
            self.index_reference(object, &path);
        }
    }

    /// The paths with an inverse at which the mock names another.
    fn inverted_paths(&self, object: Object) -> Vec<String> {
        let paths = self.indexes.referrers.keys();
        paths.filter(|path| self.name_held(object, path).is_some()).cloned().collect()
    }

    fn index_reference(&mut self, object: Object, path: &str) {
        if let Some(holders) = self.fellow_holders(object, path) {
            holders.push(object);
        }
    }

    /// The entry for the name that the mock holds at the path.
    fn fellow_holders(&mut self, object: Object, path: &str) -> Option<&mut Vec<Object>> {
        let name = self.name_held(object, path)?.to_owned();
        Some(Arc::make_mut(&mut self.indexes.referrers).get_mut(path)?.entry(name).or_default())
    }

    /// Works out which of an object's family are live.
    fn index_activity(&mut self, top: Object) {
        for object in self.roster.family(top) {
            let is_on = self.value_of(object, "Object.active") == Some(ValueRef::Bool(true));
            let is_live = is_on && self.roster.parent(object).is_none_or(|it| self.is_live(it));
            if is_live != self.is_live(object) {
                Arc::make_mut(&mut self.roster).set_live(object, is_live);
            }
        }
    }
}

#[cfg(test)]
mod tests;
