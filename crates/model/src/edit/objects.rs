//! Arranging the mock objects of a scene. Children follow their parent.

use std::collections::HashMap;

use gatewright_catalog::{Catalog, Literal, Type};
use gatewright_runtime::Vector;

use super::EditError;
use crate::{Hierarchy, Identity, MockComponent, MockObject, Scene};

impl Scene {
    /// Adds an object at a free spot near the origin, and returns its name.
    pub fn add_object(&mut self, wanted_name: &str) -> String {
        let taken =
            |spot: &Vector| self.objects.values().any(|it| it.position.distance(*spot) < 1.0);
        let mut spots = (0..)
            .map(|index| Vector::new((index / 3 * 3) as f32, 0.0, [0.0, 3.0, -3.0][index % 3]));
        let position = spots.find(|spot| !taken(spot)).unwrap_or_default();
        self.objects.add(wanted_name, MockObject::at(position))
    }

    /// The names of the object and of everything below it.
    fn family(&self, top: &str) -> Vec<String> {
        let hierarchy = Hierarchy::of(self);
        let family = self.objects.get_index_of(top).map(|top| hierarchy.family(top));
        family.into_iter().flatten().map(|mock| hierarchy.name(mock).to_owned()).collect()
    }

    fn change_family(
        &mut self,
        top: &str,
        change: impl Fn(&mut MockObject),
    ) -> Result<(), EditError> {
        for name in self.family(top) {
            let object = self.objects.get_mut(&name).ok_or(EditError::Gone)?;
            change(object);
            if !(object.position.length() + object.rotation.length()).is_finite() {
                return Err(EditError::Refused("that is too far out".to_owned()));
            }
        }
        Ok(())
    }

    pub fn move_object(&mut self, name: &str, to: Vector) -> Result<(), EditError> {
        let from = self.objects.get(name).ok_or(EditError::Gone)?.position;
        self.change_family(name, |object| object.position = to + (object.position - from))
    }

    /// Sets the object's Euler angles. Its children swing round with its yaw.
    pub fn turn_object(&mut self, name: &str, rotation: Vector) -> Result<(), EditError> {
        let object = self.objects.get(name).ok_or(EditError::Gone)?;
        let (pivot, yaw) = (object.position, Vector::UP * (rotation.y - object.rotation.y));
        // Swinging by nothing would still round the children's positions.
        if yaw != Vector::ZERO {
            self.change_family(name, |object| {
                object.position = pivot + (object.position - pivot).rotated(yaw);
                object.rotation = object.rotation + yaw;
            })?;
        }
        self.objects.get_mut(name).ok_or(EditError::Gone)?.rotation = rotation;
        Ok(())
    }

    /// Gives the object another parent, or none for an empty name. It stays where it is.
    pub fn set_parent(&mut self, name: &str, parent: &str) -> Result<(), EditError> {
        if !parent.is_empty() && !self.objects.contains_key(parent) {
            return Err(EditError::Gone);
        }
        if self.is_within(parent, name) {
            return Err(EditError::Refused(format!("\"{name}\" cannot go inside itself")));
        }
        parent.clone_into(&mut self.objects.get_mut(name).ok_or(EditError::Gone)?.parent);
        Ok(())
    }

    /// Removes an object. Its children stay, under its parent.
    pub fn remove_object(&mut self, name: &str) {
        let Some(removed) = self.objects.shift_remove(name) else { return };
        let children = self.objects.values_mut().filter(|object| object.parent == name);
        children.for_each(|child| child.parent.clone_from(&removed.parent));
    }

    /// Copies an object and its children a little to the side, and returns the copy's name. What
    /// pointed at one of the originals points, in a copy, at its copy.
    pub fn duplicate_object(&mut self, name: &str, catalog: &Catalog) -> Result<String, EditError> {
        let mut copies = HashMap::new();
        for original in self.family(name) {
            let mut copy = self.objects[&original].clone();
            copy.identity = Identity::default();
            copy.position.x += 2.0;
            let copy_name = self.objects.add(&original, copy);
            copies.insert(original, copy_name);
        }
        let retarget = |name: &mut String| {
            if let Some(copy) = copies.get(name) {
                name.clone_from(copy);
            }
        };
        for copy in copies.values() {
            let object = &mut self.objects[copy];
            retarget(&mut object.parent);
            retarget(&mut object.target);
            for (component, mock) in object.components.iter_mut() {
                object_names_in(component, mock, catalog).for_each(&retarget);
            }
        }
        copies.remove(name).ok_or(EditError::Gone)
    }
}

fn object_names_in<'a>(
    component: &'a str,
    mock: &'a mut MockComponent,
    catalog: &'a Catalog,
) -> impl Iterator<Item = &'a mut String> {
    let entries = mock.tables.values_mut().flat_map(|table| table.values_mut());
    let values = entries.chain([&mut mock.values]).flat_map(|values| values.iter_mut());
    let objects = values.filter(move |(name, _)| {
        catalog
            .member(&format!("{component}.{name}"))
            .is_some_and(|it| *it.field.value_type.item() == Type::Object)
    });
    let items = objects.flat_map(|(_, value)| match value {
        Literal::List(items) => items.as_mut_slice(),
        single => std::slice::from_mut(single),
    });
    items.filter_map(|item| if let Literal::Text(name) = item { Some(name) } else { None })
}
