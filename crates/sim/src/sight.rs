//! Line of sight against the scene's walls.

use gatewright_runtime::{Host, Object, ValueRef, Vector};

use crate::host::MockHost;
use crate::spatial::{Bounds, around_box, touches_box};

impl MockHost {
    /// Whether no active wall stands between two objects, unless one of them is not in the scene.
    pub(crate) fn is_sight_clear(&self, from: Object, to: Object) -> Option<bool> {
        let (start, end) = (self.position(from)?, self.position(to)?);
        Some(!self.indexes.walls.along(start, end).any(|wall| self.hides(wall, from, to)))
    }

    /// Neither end hides itself, so that a door can be seen.
    pub(crate) fn hides(&self, wall: Object, from: Object, to: Object) -> bool {
        let crosses = || {
            let (center, yaw, size) = self.wall(wall)?;
            let local = |it| Some((self.position(it)? - center).unrotated(Vector::UP * yaw));
            Some(touches_box(local(from)?, local(to)?, size))
        };
        crosses() == Some(true)
            && self.is_live(wall)
            && self.with_parents(wall).all(|it| it != from && it != to)
    }

    pub(crate) fn with_parents(&self, object: Object) -> impl Iterator<Item = Object> {
        std::iter::successors(Some(object), |object| self.parent(*object))
    }

    pub(crate) fn wall_bounds(&self, object: Object) -> Option<Bounds> {
        self.wall(object).map(|(center, yaw, size)| around_box(center, yaw, size))
    }

    /// The middle, yaw and size of an object's Wall.
    fn wall(&self, object: Object) -> Option<(Vector, f32, Vector)> {
        let ValueRef::Vector(size) = self.value_of(object, "Wall.size")? else { return None };
        self.mock(object).map(|(_, mock)| (mock.position, mock.rotation.yaw(), size))
    }
}
