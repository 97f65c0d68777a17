//! A yard of 40 by 40 m with two walls. `guards.c` and `Guards.cs` do the same sums in the same
//! order, so that all agree to the bit.
//!
//! The bodies are the guards, then two waypoints for each, and then the player.

use std::time::Duration;

use gatewright_runtime::Vector;

pub const TICK: Duration = Duration::from_nanos(16_666_667);

const FAR_AWAY: Vector = Vector::new(1000.0, 0.0, 0.0);

/// The least x and z of each wall, and the greatest.
const WALLS: [[f32; 4]; 2] = [[-5.0, 0.75, 5.0, 1.25], [6.0, 13.5, 16.0, 14.5]];

/// The player starts at the first, and makes for each of the others for 3 s.
const RAID: [[f32; 2]; 5] = [[19.0, 16.0], [10.0, 9.0], [2.0, -4.0], [-8.0, 3.0], [-2.0, 6.0]];
const LEG_TICKS: usize = 180;

#[derive(Clone, Copy, Default)]
pub struct Body {
    pub position: Vector,
    pub rotation: Vector,
    pub last_known: Vector,
    pub sight_range: f32,
    pub is_crouched: bool,
}

pub fn bodies(guards: usize) -> Vec<Body> {
    let mut state = 1_u32;
    let mut draw = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / 16_777_216.0
    };
    let scattered = |index: usize| Body {
        position: Vector::new(40.0 * draw() - 20.0, 0.0, 40.0 * draw() - 20.0),
        rotation: Vector::new(0.0, 360.0 * draw(), 0.0),
        sight_range: [10.0, 14.0, 6.0][index % 3],
        ..Body::default()
    };
    (0..3 * guards).map(scattered).chain([Body { position: FAR_AWAY, ..Body::default() }]).collect()
}

/// The indices of a guard's waypoints.
pub fn route(guard: usize, guards: usize) -> [usize; 2] {
    [guards + 2 * guard, guards + 2 * guard + 1]
}

impl Body {
    /// The effect `move`. Returns whether it has arrived.
    #[inline]
    pub fn walk(&mut self, to: Vector, speed: f32, within: f32, seconds: f32) -> bool {
        let (x, z) = (to.x - self.position.x, to.z - self.position.z);
        let length = (x * x + z * z).sqrt();
        let (left, stride) = (length - within, speed * seconds);
        if left <= 0.0 {
            return true;
        }
        let behind = if left <= stride { within } else { length - stride } / length;
        self.rotation.y = heading(x, z);
        (self.position.x, self.position.z) = (to.x - x * behind, to.z - z * behind);
        left <= stride
    }

    /// The effect `turn`. Returns whether it faces the point.
    #[inline]
    pub fn turn(&mut self, to: Vector, speed: f32, seconds: f32) -> bool {
        let way = heading(to.x - self.position.x, to.z - self.position.z) - self.rotation.y;
        let (left, most) = (way - 360.0 * ((way + 180.0) / 360.0).floor(), speed * seconds);
        self.rotation.y += left.clamp(-most, most);
        left.abs() <= most
    }

    /// Moves the player before this tick of the raid.
    pub fn raid(&mut self, tick: usize) {
        let (leg, point) = (tick / LEG_TICKS, |[x, z]: [f32; 2]| Vector::new(x, 0.0, z));
        match RAID.get(leg + 1) {
            _ if tick == 0 => self.position = point(RAID[0]),
            Some(&stop) => _ = self.walk(point(stop), 7.0, 0.0, 1.0 / 60.0),
            None => self.position = FAR_AWAY,
        }
        self.is_crouched = leg == 2;
    }
}

#[inline]
fn heading(x: f32, z: f32) -> f32 {
    x.atan2(z) * 57.29578
}

/// The ray cast: whether no wall is between two points.
#[inline]
pub fn is_clear(from: Vector, to: Vector) -> bool {
    let (x, z) = (to.x - from.x, to.z - from.z);
    WALLS.iter().all(|&[left, near, right, far]| {
        let is_beside = from.x < left && to.x < left
            || from.x > right && to.x > right
            || from.z < near && to.z < near
            || from.z > far && to.z > far;
        // Otherwise the line misses the wall only if it passes all its corners on one side.
        let side = x * ((near + far) * 0.5 - from.z) - z * ((left + right) * 0.5 - from.x);
        is_beside || side.abs() * 2.0 > x.abs() * (far - near) + z.abs() * (right - left)
    })
}

/// Sums up the number of Enter and Debug events, and each guard's body and state.
pub fn checksum<'a>(events: u64, guards: impl Iterator<Item = (&'a Body, &'a str)>) -> u64 {
    let numbers = guards.flat_map(|(body, state)| {
        let floats = [body.position.x, body.position.z, body.rotation.y, body.last_known.x];
        floats.map(f32::to_bits).into_iter().chain(state.bytes().map(u32::from))
    });
    numbers.fold(events, |sum, number| (sum ^ u64::from(number)).wrapping_mul(0x0100_0000_01b3))
}
