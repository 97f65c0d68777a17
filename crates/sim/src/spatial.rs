//! Finds the mocks that are near a place or a line, without looking at the others.

use foldhash::HashMap;
use gatewright_runtime::{Object, Vector};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, SelectionFunction};

/// Every box is widened by this share of its numbers, which is far more than rounding can lose. So
/// the index never leaves out what an exact test would find.
const MARGIN: f32 = 1e-4;

/// A box along the world's axes. In doubles, the volume of the largest is still finite.
pub(crate) type Bounds = AABB<[f64; 3]>;

type Entry = GeomWithData<Rectangle<[f64; 3]>, Object>;

/// The bounds of a box that is turned about the vertical.
pub(crate) fn around_box(center: Vector, yaw: f32, size: Vector) -> Bounds {
    let [x, y, z] = <[f32; 3]>::from(size).map(|side| f64::from(side.abs()) / 2.0);
    let ahead = Vector::FORWARD.rotated(Vector::UP * yaw);
    let (sin, cos) = (f64::from(ahead.x.abs()), f64::from(ahead.z.abs()));
    around(center, [x * cos + z * sin, y, x * sin + z * cos])
}

pub(crate) fn around_ball(center: Vector, radius: f32) -> Bounds {
    around(center, [radius.max(0.0).into(); 3])
}

fn around(center: Vector, reach: [f64; 3]) -> Bounds {
    let center = <[f32; 3]>::from(center).map(f64::from);
    let largest = center.iter().chain(&reach).fold(1.0, |most, it| it.abs().max(most));
    let margin = largest * f64::from(MARGIN);
    let corner = |side: f64| [0, 1, 2].map(|axis| center[axis] + side * (reach[axis] + margin));
    AABB::from_corners(corner(-1.0), corner(1.0))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SpatialIndex {
    tree: RTree<Entry>,
    bounds: HashMap<Object, Bounds>,
}

fn entry((object, bounds): (Object, Bounds)) -> Entry {
    Entry::new(Rectangle::from_aabb(bounds), object)
}

impl SpatialIndex {
    pub fn new(objects: impl Iterator<Item = (Object, Bounds)>) -> Self {
        let objects = Vec::from_iter(objects);
        let tree = RTree::bulk_load(objects.iter().copied().map(entry).collect());
        Self { tree, bounds: objects.into_iter().collect() }
    }

    pub fn get(&self, object: Object) -> Option<Bounds> {
        self.bounds.get(&object).copied()
    }

    /// Adds or moves an object, or takes it out for no bounds.
    pub fn set(&mut self, object: Object, bounds: Option<Bounds>) {
        if let Some(old) = self.bounds.remove(&object) {
            self.tree.remove(&entry((object, old)));
        }
        if let Some(new) = bounds {
            self.tree.insert(entry((object, new)));
            self.bounds.insert(object, new);
        }
    }

    /// The objects that may overlap the bounds, in no particular order.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = Object> {
        self.tree.locate_in_envelope_intersecting(bounds).map(|entry| entry.data)
    }

    /// The objects that a segment may touch, in no particular order.
    pub fn along(&self, start: Vector, end: Vector) -> impl Iterator<Item = Object> {
        self.tree.locate_with_selection_function(Segment { start, end }).map(|entry| entry.data)
    }
}

struct Segment {
    start: Vector,
    end: Vector,
}

impl SelectionFunction<Entry> for Segment {
    fn should_unpack_parent(&self, bounds: &Bounds) -> bool {
        let center = Vector::from(bounds.center().map(|part| part as f32));
        let size = [0, 1, 2].map(|axis| (bounds.upper()[axis] - bounds.lower()[axis]) as f32);
        let (start, end) = (self.start - center, self.end - center);
        let parts = [start.into(), end.into(), size].into_iter().flatten();
        let margin = MARGIN * parts.fold(0.0, |most, it: f32| it.abs().max(most));
        touches_box(start, end, size.map(|side| side + margin).into())
    }
}

/// Whether a segment touches a box that is centred on the origin. Each axis narrows down the share
/// of the segment that can be inside.
pub(crate) fn touches_box(start: Vector, end: Vector, size: Vector) -> bool {
    let [start, step, size] = [start, end - start, size].map(<[f32; 3]>::from);
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for ((start, step), size) in start.into_iter().zip(step).zip(size) {
        let half = size.abs() / 2.0;
        if step != 0.0 {
            let (one, other) = ((-half - start) / step, (half - start) / step);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if start.abs() > half {
            return false;
        }
    }
    enters <= leaves
}
