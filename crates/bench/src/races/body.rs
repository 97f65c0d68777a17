//! The geometry that all contenders share.

use gatewright_runtime::{Progress, Vector};

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Body {
    pub position: Vector,
    /// Euler angles in degrees. Bodies stay upright, so only `y` changes.
    pub rotation: Vector,
}

impl Body {
    pub fn at(position: Vector) -> Self {
        Self { position, rotation: Vector::ZERO }
    }

    /// The effect `move`: faces the point and walks towards it. Returns whether it has arrived.
    #[inline]
    pub fn walk(&mut self, to: Vector, speed: f32, within: f32, seconds: f32) -> bool {
        let way = to - self.position;
        let length = way.length();
        let (left, stride) = (length - within, speed * seconds);
        if left <= 0.0 {
            return true;
        }
        self.rotation.y = heading(way);
        let arrives = left <= stride;
        self.position = to - way * (if arrives { within } else { length - stride } / length);
        arrives
    }

    /// The effect `turn`, in degrees a second. Returns whether it now faces the point.
    #[inline]
    pub fn turn(&mut self, to: Vector, speed: f32, seconds: f32) -> bool {
        let left =
            (heading(to - self.position) - self.rotation.y + 180.0).rem_euclid(360.0) - 180.0;
        let most = speed * seconds;
        self.rotation.y += left.clamp(-most, most);
        left.abs() <= most
    }
}

#[inline]
fn heading(way: Vector) -> f32 {
    way.x.atan2(way.z).to_degrees()
}

/// Whether a direction is within a view cone of 90 degrees.
#[inline]
pub fn is_in_view(rotation: Vector, way: Vector) -> bool {
    let ((sine, cosine), length) = (rotation.y.to_radians().sin_cos(), way.length());
    let margin = way.x * sine + way.z * cosine - length * std::f32::consts::FRAC_1_SQRT_2;
    if margin.abs() > 1e-4 * length {
        return margin > 0.0;
    }
    // On the very edge, rounding decides. That is rare, so it can afford to round as rows do.
    at_most(Vector::FORWARD.rotated(rotation).angle(way), 45.0)
}

/// The least and the greatest x and z.
pub type Wall = [[f32; 2]; 2];

/// Whether no wall is between two points. It clips the line to each, one axis after the other.
#[inline]
pub fn is_clear(walls: &[Wall], from: Vector, to: Vector) -> bool {
    let (start, way) = ([from.x, from.z], [to.x - from.x, to.z - from.z]);
    walls.iter().all(|[least, greatest]| {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let [one, other] = [least, greatest].map(|side| (side[axis] - start[axis]) / way[axis]);
            enters = enters.max(one.min(other));
            leaves = leaves.min(one.max(other));
        }
        enters > leaves
    })
}

/// `<=` with the tolerance that rows have for numbers from 1 up. Without it, contenders would part
/// ways once in some millions of ticks.
#[inline]
pub fn at_most(number: f32, limit: f32) -> bool {
    number - limit <= 1e-6 * number
}

#[inline]
pub fn progress(has_ended: bool) -> Progress {
    if has_ended { Progress::Done } else { Progress::Running }
}
