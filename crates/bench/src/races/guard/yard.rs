//! A yard of 40 by 40 m with two walls, many guards and one player.
//!
//! An object's handle is its index: first the guards, then two waypoints for each, then the player.

use gatewright_runtime::Vector;

use crate::races::body::{self, Body, Wall};
use crate::races::counts::{self, Question};
use crate::races::draws::draw;
use crate::races::harness::{TICK_SECONDS, TICKS_A_SECOND, World};

const FAR_AWAY: Vector = Vector::new(1000.0, 0.0, 0.0);

/// Those of the example's courtyard.
const WALLS: [Wall; 2] = [[[-5.0, 0.75], [5.0, 1.25]], [[6.0, 13.5], [16.0, 14.5]]];

/// The player makes for each of these for 3 s at 7 m/s, and so rests at each for a while.
const RAID: [Vector; 4] = [
    Vector::new(10.0, 0.0, 9.0),
    Vector::new(2.0, 0.0, -4.0),
    Vector::new(-8.0, 0.0, 3.0),
    Vector::new(-2.0, 0.0, 6.0),
];
const RAID_START: Vector = Vector::new(19.0, 0.0, 16.0);
const LEG_TICKS: usize = 3 * TICKS_A_SECOND as usize;

/// What the player does.
#[derive(Clone, Copy, PartialEq)]
pub enum Plot {
    /// Stays 1 km away.
    Calm,
    /// Runs through the yard for 12 s, crouching on the third leg, and is then far away.
    Raid,
    /// Is somewhere else on every tick, so that the processor cannot learn the guards' results.
    Everywhere,
}

impl Plot {
    /// A raid lasts until the guards are back on patrol.
    pub fn ticks(self) -> usize {
        usize::from(TICKS_A_SECOND) * if self == Self::Raid { 25 } else { 10 }
    }
}

/// A guard's local variables and route.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Guard {
    pub sight_range: f32,
    pub last_known: Vector,
    pub route: [u32; 2],
}

#[derive(Clone, PartialEq)]
pub struct Yard<const COUNTS: bool> {
    pub plot: Plot,
    pub bodies: Vec<Body>,
    pub guards: Vec<Guard>,
    pub player: usize,
    pub is_crouched: bool,
}

impl<const COUNTS: bool> Yard<COUNTS> {
    pub fn new(guards: usize, plot: Plot) -> Self {
        let guard = |index| Guard {
            sight_range: [10.0, 14.0, 6.0][index % 3],
            last_known: Vector::ZERO,
            route: [0, 1].map(|stop| (guards + 2 * index + stop) as u32),
        };
        let player = 3 * guards;
        let bodies = (0..player).map(scattered).chain([Body::at(FAR_AWAY)]).collect();
        Self { plot, bodies, guards: (0..guards).map(guard).collect(), player, is_crouched: false }
    }

    #[inline]
    pub fn body(&self, object: usize) -> &Body {
        counts::note::<COUNTS>(Question::Read);
        &self.bodies[object]
    }

    #[inline]
    pub fn guard(&self, object: usize) -> &Guard {
        counts::note::<COUNTS>(Question::Read);
        &self.guards[object]
    }

    #[inline]
    pub fn player_is_crouched(&self) -> bool {
        counts::note::<COUNTS>(Question::Read);
        self.is_crouched
    }

    /// The ray cast: whether no wall is between two objects.
    #[inline]
    pub fn is_clear(&self, from: usize, to: usize) -> bool {
        counts::note::<COUNTS>(Question::Ray);
        is_clear(self.bodies[from].position, self.bodies[to].position)
    }

    fn raid(&mut self, tick: usize) {
        let (player, leg) = (&mut self.bodies[self.player], tick / LEG_TICKS);
        match RAID.get(leg) {
            _ if tick == 0 => player.position = RAID_START,
            Some(&stop) => _ = player.walk(stop, 7.0, 0.0, TICK_SECONDS),
            None => player.position = FAR_AWAY,
        }
        self.is_crouched = leg == 2;
    }
}

impl<const COUNTS: bool> World for Yard<COUNTS> {
    fn advance(&mut self, tick: usize) {
        match self.plot {
            Plot::Calm => {}
            Plot::Raid => self.raid(tick),
            Plot::Everywhere => {
                self.bodies[self.player] = scattered(self.player + tick);
                self.is_crouched = tick % 2 == 1;
            }
        }
        let bodies = self.bodies.iter().map(|body| body.position.x);
        let guards = self.guards.iter().map(|guard| guard.sight_range);
        std::hint::black_box(bodies.chain(guards).sum::<f32>());
    }

    fn agents(&self) -> usize {
        self.guards.len()
    }
}

/// A place and a heading in the yard that depend only on the number.
fn scattered(number: usize) -> Body {
    let [x, z, yaw] = [0, 1, 2].map(|part| draw([number as u64, part]));
    let position = Vector::new(40.0 * x - 20.0, 0.0, 40.0 * z - 20.0);
    Body { position, rotation: Vector::UP * (360.0 * yaw) }
}

pub fn is_clear(from: Vector, to: Vector) -> bool {
    body::is_clear(&WALLS, from, to)
}
