//! Which creatures stand in which areas.

use gatewright_runtime::arena::Contact;
use gatewright_runtime::{Name, Object, ValueRef, Vector};

use crate::host::MockHost;

/// The region of an object's Area.
enum Region {
    Box { center: Vector, yaw: f32, size: Vector },
    Sphere { center: Vector, radius: f32 },
}

impl Region {
    /// Its edge counts as inside, give or take what turning a float loses.
    fn holds(&self, point: Vector) -> bool {
        const SLACK: f32 = 1e-5;
        match *self {
            Self::Sphere { center, radius } => point.distance(center) <= radius + SLACK,
            Self::Box { center, yaw, size } => {
                let local = <[f32; 3]>::from((point - center).unrotated(Vector::UP * yaw));
                let mut axes = local.into_iter().zip(<[f32; 3]>::from(size));
                axes.all(|(offset, size)| offset.abs() <= size.abs() / 2.0 + SLACK)
            }
        }
    }
}

impl MockHost {
    pub(crate) fn is_creature(&self, object: Object) -> bool {
        self.mock(object).is_some_and(|(_, mock)| mock.components.contains_key("Animal"))
    }

    /// The nearest creature, from the object upwards.
    pub(crate) fn creature_of(&self, object: Object) -> Option<Object> {
        self.with_parents(object).find(|it| self.is_creature(*it))
    }

    pub(crate) fn position(&self, object: Object) -> Option<Vector> {
        self.mock(object).map(|(_, mock)| mock.position)
    }

    /// Each live part of a creature that is in one of the zones, unless that creature carries it.
    pub(crate) fn contacts(&self, zones: &[Object]) -> Vec<Contact> {
        if zones.is_empty() {
            return Vec::new();
        }
        let collider = |it| Some((it, self.creature_of(it)?, self.position(it)?));
        let colliders: Vec<_> = self.objects().filter_map(collider).collect();
        let mut contacts = Vec::new();
        for (zone, region) in zones.iter().filter_map(|it| Some((*it, self.region(*it)?))) {
            let carrier = self.creature_of(zone);
            let inside = colliders.iter().filter(|(collider, visitor, at)| {
                region.holds(*at) && Some(*visitor) != carrier && self.is_live(*collider)
            });
            contacts.extend(inside.map(|(it, visitor, _)| Contact::new(zone, *visitor, *it)));
        }
        contacts
    }

    fn region(&self, object: Object) -> Option<Region> {
        let ((_, mock), value) = (self.mock(object)?, |path| self.value_of(object, path));
        let (center, yaw) = (mock.position, mock.rotation.y);
        let is_sphere = value("Area.shape")? == ValueRef::Name(Name::new("Sphere"));
        match value(if is_sphere { "Area.radius" } else { "Area.size" })? {
            ValueRef::Float(radius) => Some(Region::Sphere { center, radius }),
            ValueRef::Vector(size) => Some(Region::Box { center, yaw, size }),
            _ => None,
        }
    }
}
