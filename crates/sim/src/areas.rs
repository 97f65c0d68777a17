//! Which creatures stand in which areas.

use foldhash::HashMap;
use gatewright_runtime::arena::Contact;
use gatewright_runtime::{Name, Object, ValueRef, Vector};

use crate::host::MockHost;
use crate::spatial::{Bounds, around_ball, around_box};

/// The region of an object's Area.
enum Region {
    Box { center: Vector, yaw: f32, size: Vector },
    Sphere { center: Vector, radius: f32 },
}

impl Region {
    fn bounds(&self) -> Bounds {
        match *self {
            Self::Box { center, yaw, size } => around_box(center, yaw, size),
            Self::Sphere { center, radius } => around_ball(center, radius),
        }
    }

    /// Its edge counts as inside, give or take what turning a float loses.
    fn touches(&self, ball: Ball) -> bool {
        const SLACK: f32 = 1e-5;
        let gap = match *self {
            Self::Sphere { center, radius } => ball.center.distance(center) - radius,
            Self::Box { center, yaw, size } => {
                let local = <[f32; 3]>::from((ball.center - center).unrotated(Vector::UP * yaw));
                let size = <[f32; 3]>::from(size);
                let beyond = |axis: usize| (local[axis].abs() - size[axis].abs() / 2.0).max(0.0);
                Vector::from([0, 1, 2].map(beyond)).length()
            }
        };
        gap <= ball.radius + SLACK
    }
}

/// The room that a part of a creature takes up.
#[derive(Clone, Copy)]
struct Ball {
    center: Vector,
    radius: f32,
}

impl MockHost {
    pub(crate) fn is_creature(&self, object: Object) -> bool {
        self.mock(object).is_some_and(|(_, mock)| mock.components.find("Animal").is_some())
    }

    /// The nearest creature, from the object upwards.
    pub(crate) fn creature_of(&self, object: Object) -> Option<Object> {
        self.with_parents(object).find(|it| self.is_creature(*it))
    }

    pub(crate) fn position(&self, object: Object) -> Option<Vector> {
        self.mock(object).map(|(_, mock)| mock.position)
    }

    /// Each live part of a creature that is in one of the zones, unless that creature carries it. They
    /// come in the order of the zones, and then in that of the scene.
    pub(crate) fn contacts(&self, zones: &[Object]) -> Vec<Contact> {
        self.contacts_among(zones, |bounds| self.indexes.areas.near(bounds))
    }

    /// `near` gives the areas that are worth testing against a collider with these bounds.
    pub(crate) fn contacts_among<I: Iterator<Item = Object>>(
        &self,
        zones: &[Object],
        near: impl Fn(Bounds) -> I,
    ) -> Vec<Contact> {
        if zones.is_empty() {
            return Vec::new();
        }
        let zone = |(rank, &it)| Some((it, (rank, self.region(it)?, self.creature_of(it))));
        let zones: HashMap<_, _> = zones.iter().enumerate().filter_map(zone).collect();
        let collider = |it| Some((it, self.creature_of(it)?, self.ball(it)?));
        let colliders = self.objects().filter(|it| self.is_live(*it)).filter_map(collider);
        let mut contacts = Vec::new();
        for (collider, visitor, ball) in colliders {
            for zone in near(around_ball(ball.center, ball.radius)) {
                if let Some((rank, region, carrier)) = zones.get(&zone)
                    && *carrier != Some(visitor)
                    && region.touches(ball)
                {
                    contacts.push((*rank, Contact::new(zone, visitor, collider)));
                }
            }
        }
        contacts.sort_by_key(|(rank, _)| *rank);
        contacts.into_iter().map(|(_, contact)| contact).collect()
    }

    pub(crate) fn area_bounds(&self, object: Object) -> Option<Bounds> {
        self.region(object).map(|region| region.bounds())
    }

    /// An object without a Collider is a point, and one whose Collider is off touches nothing.
    fn ball(&self, object: Object) -> Option<Ball> {
        let radius = match self.value_of(object, "Collider.radius") {
            Some(ValueRef::Float(radius)) => radius.max(0.0),
            _ => 0.0,
        };
        let is_off = self.value_of(object, "Collider.enabled") == Some(ValueRef::Bool(false));
        Some(Ball { center: self.position(object).filter(|_| !is_off)?, radius })
    }

    /// Whether a push has thrown it into the air, and does not let it steer there.
    pub(crate) fn is_adrift(&self, object: Object) -> bool {
        let is = |path, value| self.value_of(object, path) == Some(ValueRef::Bool(value));
        is("Animal.launched", true) && is("Animal.air_control", false)
    }

    fn region(&self, object: Object) -> Option<Region> {
        let ((_, mock), value) = (self.mock(object)?, |path| self.value_of(object, path));
        let (center, yaw) = (mock.position, mock.rotation.yaw());
        let is_sphere = value("Area.shape")? == ValueRef::Name(Name::new("Sphere"));
        match value(if is_sphere { "Area.radius" } else { "Area.size" })? {
            ValueRef::Float(radius) => Some(Region::Sphere { center, radius }),
            ValueRef::Vector(size) => Some(Region::Box { center, yaw, size }),
            _ => None,
        }
    }
}
