//! Changes a run's own copy of the scene.

use std::sync::Arc;

use gatewright_catalog::pack::Scope;
use gatewright_catalog::{Literal, Member, Storage};
use gatewright_model::{MockComponent, MockObject, Scene};
use gatewright_runtime::{Object, Vector};

use crate::host::MockHost;

/// On failure, why the change was refused.
pub(crate) type Changed = Result<(), String>;

impl MockHost {
    /// Takes another scene, in which the mocks that stayed or were renamed keep their handles.
    pub fn set_scene(&mut self, scene: Arc<Scene>) {
        self.sweep();
        let old_names = scene.renamed_since(&self.scene);
        let kept = |name: &str| self.find(old_names.get(name).map_or(name, String::as_str));
        let roster = self.roster.following(&scene, kept);
        let named = self.roster.handles().zip(self.scene.objects.keys());
        let gone = named.filter(|(object, _)| roster.index_of(*object).is_none());
        Arc::make_mut(&mut self.departed).extend(gone.map(|(it, name)| (it, name.clone())));
        self.roster = Arc::new(roster);
        self.scene = scene;
        self.removals += 1;
        self.index_scene();
    }

    /// Appends a top-level mock, under a name that the scene does not have.
    pub fn add(&mut self, name: String, mock: MockObject) -> Object {
        let object = Arc::make_mut(&mut self.roster).new_handle();
        self.add_as(object, name, mock);
        object
    }

    /// The same, with a handle that no mock has.
    pub fn add_as(&mut self, object: Object, name: String, mut mock: MockObject) {
        mock.parent.clear();
        Arc::make_mut(&mut self.scene).objects.insert(name, mock);
        Arc::make_mut(&mut self.roster).append(object);
        self.index_mock(object);
    }

    /// Sets a part of one object's transform alone, as a game tells where each child is itself.
    pub fn set_transform(&mut self, object: Object, part: &str, value: Vector) {
        let Ok(mock) = self.mock_mut(object) else { return };
        match part {
            "position" => mock.position = value,
            "rotation" => mock.rotation = value,
            _ => mock.scale = value,
        }
    }

    /// Removes the object with its children, and returns their names. They stay in the scene until
    /// [`Self::sweep`], but no handle or name finds them.
    pub fn remove(&mut self, top: Object) -> Vec<String> {
        let family = self.roster.family(top);
        let names = family.iter().filter_map(|it| self.mock(*it)).map(|(name, _)| name.to_owned());
        let names: Vec<_> = names.collect();
        Arc::make_mut(&mut self.departed).extend(family.iter().copied().zip(names.clone()));
        family.iter().for_each(|object| self.unindex_references(*object));
        Arc::make_mut(&mut self.roster).remove(top);
        family.iter().for_each(|object| self.index_mock(*object));
        self.removals += 1;
        names
    }

    /// Takes the removed mocks out of the scene. That moves all the others, so it is done once for
    /// many removals.
    pub fn sweep(&mut self) {
        if self.roster.has_gaps() {
            Arc::make_mut(&mut self.roster).sweep(Arc::make_mut(&mut self.scene));
        }
    }

    /// Notes, as a tick begins, which mocks have been removed by now.
    pub fn age_departed(&mut self) {
        self.departed_earlier = self.departed.len();
    }

    /// Forgets the names of those, as that tick has told their last events.
    pub fn forget_departed(&mut self) {
        Arc::make_mut(&mut self.departed).drain(..std::mem::take(&mut self.departed_earlier));
    }

    pub fn mock_mut(&mut self, object: Object) -> Result<&mut MockObject, String> {
        let index = self.roster.index_of(object).ok_or_else(removed)?;
        let mock = Arc::make_mut(&mut self.scene).objects.get_index_mut(index);
        mock.map(|(_, mock)| mock).ok_or_else(removed)
    }

    /// Moves and turns the object. Its children follow, and swing round with its yaw.
    pub fn place(&mut self, top: Object, position: Vector, rotation: Vector) -> Changed {
        let (_, before) = self.mock(top).ok_or_else(removed)?;
        let (from, yaw) = (before.position, Vector::UP * (rotation.y - before.rotation.y));
        let mut poses = vec![(top, position, rotation)];
        for child in self.roster.family(top).into_iter().skip(1) {
            let (_, mock) = self.mock(child).ok_or_else(removed)?;
            // Swinging by nothing would still round the position.
            let offset = mock.position - from;
            let offset = if yaw == Vector::ZERO { offset } else { offset.rotated(yaw) };
            poses.push((child, position + offset, mock.rotation + yaw));
        }
        let mut parts = poses.iter().flat_map(|(_, position, rotation)| [*position, *rotation]);
        if !parts.all(|part| Literal::Vector(part).is_finite()) {
            return Err("that is too far out".to_owned());
        }
        for (object, position, rotation) in poses {
            let mock = self.mock_mut(object)?;
            (mock.position, mock.rotation) = (position, rotation);
            self.index_pose(object);
        }
        Ok(())
    }

    /// Gives a member of the object's own component a value. A missing entry of a table is added.
    pub fn store(
        &mut self,
        object: Object,
        member: &Member,
        keys: &[Literal],
        value: Literal,
    ) -> Changed {
        if !value.is_finite() {
            return Err("a number has to be finite".to_owned());
        }
        if let ("Transform", Literal::Vector(vector)) = (member.component.as_str(), &value) {
            return self.store_transform(object, &member.name, *vector);
        }
        self.with_indexing((object, member), |host| {
            host.store_in_component(object, member, keys, value)
        })
    }

    fn store_in_component(
        &mut self,
        object: Object,
        member: &Member,
        keys: &[Literal],
        value: Literal,
    ) -> Changed {
        match (&member.storage, keys) {
            (Storage::Property, []) => {
                self.component_mut(object, member)?.values.insert(member.name.clone(), value);
            }
            (Storage::Column(table), [key]) => {
                let entry = self.entry_name(object, member, table, key);
                let columns = self.component_mut(object, member)?.entry(table, &entry);
                columns.insert(member.name.clone(), value);
            }
            (Storage::HasEntry(table), [key]) => {
                let entry = self.entry_name(object, member, table, key);
                let component = self.component_mut(object, member)?;
                if value == Literal::Bool(true) {
                    component.entry(table, &entry);
                } else if let Some(entries) = component.tables.get_mut(table) {
                    entries.shift_remove(&entry);
                }
            }
            _ => return Err(format!("{} cannot be set", member.path())),
        }
        Ok(())
    }

    fn store_transform(&mut self, object: Object, part: &str, value: Vector) -> Changed {
        let mock = self.mock_mut(object)?;
        let (position, rotation) = (mock.position, mock.rotation);
        match part {
            "position" => return self.place(object, value, rotation),
            "rotation" => return self.place(object, position, value),
            _ => mock.scale = value,
        }
        Ok(())
    }

    /// The name of the key's entry, which an existing one may spell in its own way: `1.0` for 1.
    fn entry_name(&self, object: Object, member: &Member, table: &str, key: &Literal) -> String {
        let existing = || {
            let key = self.value(key, member.keys.first()?)?;
            let entries =
                self.mock(object)?.1.components.get(&member.component)?.tables.get(table)?;
            self.find_entry(entries, member, key).map(|(name, _)| name.clone())
        };
        existing().unwrap_or_else(|| key.to_string())
    }

    fn component_mut(
        &mut self,
        object: Object,
        member: &Member,
    ) -> Result<&mut MockComponent, String> {
        let (name, mock) = self.mock(object).ok_or_else(removed)?;
        if member.scope != Scope::Everywhere && !mock.components.contains_key(&member.component) {
            let component = self.catalog.component_label(&member.component);
            return Err(format!("{component} is missing on {name}"));
        }
        Ok(self.mock_mut(object)?.components.entry(member.component.clone()).or_default())
    }
}

fn removed() -> String {
    "the object has been removed".to_owned()
}
