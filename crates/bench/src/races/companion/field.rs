//! Skirmishes of two companions against three orcs. One that is decided starts again at once, with
//! new fighters in the same slots.

use std::ops::Range;

use gatewright_runtime::{Object, Vector};

use crate::races::body::{self, Body, Wall};
use crate::races::counts::{self, Question};
use crate::races::draws::draw;
use crate::races::harness::{TICKS_A_SECOND, World};
use crate::races::rooms::room::Stat;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Ally,
    Enemy,
}

/// What the scene says of one fighter.
pub struct Role {
    pub side: Side,
    position: Vector,
    health: f32,
    pub reach: f32,
    pub damage: f32,
    pub potions: u8,
}

const fn ally(x: f32, reach: f32, damage: f32, potions: u8) -> Role {
    let position = Vector::new(x, 0.0, -6.0);
    Role { side: Side::Ally, position, health: 100.0, reach, damage, potions }
}

const fn orc(x: f32, z: f32, health: f32, damage: f32) -> Role {
    let position = Vector::new(x, 0.0, z);
    Role { side: Side::Enemy, position, health, reach: 2.0, damage, potions: 0 }
}

/// The fighters in a skirmish.
pub const SIZE: usize = 5;
const ROLES: [Role; SIZE] = [
    ally(-2.0, 1.5, 25.0, 1),
    ally(3.0, 2.5, 15.0, 2),
    orc(-4.0, 5.0, 70.0, 8.0),
    orc(8.0, 5.0, 40.0, 8.0),
    orc(1.0, 7.0, 100.0, 14.0),
];

const BOULDER: Wall = [[3.0, 0.0], [5.0, 1.0]];
const NEARBY: f32 = 15.0;
/// An orc never catches a companion who flees, so a skirmish is called off after this many ticks.
const LONGEST: usize = 20 * TICKS_A_SECOND as usize;

#[derive(Clone, Copy, PartialEq)]
pub struct Fighter {
    /// Its slot, and above that the tick on which it came. So no handle is used again.
    pub handle: Object,
    pub body: Body,
    pub health: Stat,
    pub exists: bool,
}

impl Fighter {
    /// It stands up to 3 m from its place in the scene, and a companion may come wounded.
    fn new(slot: usize, tick: usize) -> Self {
        let (role, handle) = (role(slot), Object((tick as u64) << u32::BITS | slot as u64));
        let [x, z, wounds] = [0, 1, 2].map(|part| draw([handle.0, part]));
        let body = Body::at(role.position + Vector::new(6.0 * x - 3.0, 0.0, 6.0 * z - 3.0));
        let value =
            role.health - if role.side == Side::Ally { (80.0 * wounds).floor() } else { 0.0 };
        let health = Stat { value, min: 0.0, max: 100.0, is_enabled: true, is_immune: false };
        Self { handle, body, health, exists: true }
    }

    fn came_on(&self) -> usize {
        (self.handle.0 >> u32::BITS) as usize
    }
}

#[inline]
pub fn slot(handle: Object) -> usize {
    handle.0 as u32 as usize
}

#[inline]
pub fn role(slot: usize) -> &'static Role {
    &ROLES[slot % SIZE]
}

/// The slots of one side in the skirmish that has this slot.
#[inline]
fn slots_of(side: Side, slot: usize) -> Range<usize> {
    let first = slot - slot % SIZE;
    if side == Side::Ally { first..first + 2 } else { first + 2..first + SIZE }
}

#[derive(Clone, PartialEq)]
pub struct Field<const COUNTS: bool> {
    pub fighters: Vec<Fighter>,
    /// The slots whose fighters have come on this tick.
    pub arrivals: Vec<usize>,
}

impl<const COUNTS: bool> Field<COUNTS> {
    pub fn new(skirmishes: usize) -> Self {
        let fighters = (0..skirmishes * SIZE).map(|slot| Fighter::new(slot, 0)).collect();
        Self { fighters, arrivals: Vec::new() }
    }

    #[inline]
    pub fn fighter(&self, slot: usize) -> &Fighter {
        counts::note::<COUNTS>(Question::Read);
        &self.fighters[slot]
    }

    #[inline]
    pub fn position(&self, slot: usize) -> Vector {
        self.fighter(slot).body.position
    }

    #[inline]
    pub fn has(&self, slot: usize) -> bool {
        counts::note::<COUNTS>(Question::Exists);
        self.fighters[slot].exists
    }

    /// The property `Object.nearby`.
    #[inline]
    pub fn nearby(&self, slot: usize, side: Side) -> impl Iterator<Item = usize> {
        let position = self.fighters[slot].body.position;
        slots_of(side, slot).filter(move |other| {
            let other = &self.fighters[*other];
            other.exists && other.body.position.distance(position) <= NEARBY
        })
    }

    #[inline]
    pub fn is_clear(&self, from: usize, to: usize) -> bool {
        counts::note::<COUNTS>(Question::Ray);
        let [from, to] = [from, to].map(|slot| self.fighters[slot].body.position);
        body::is_clear(&[BOULDER], from, to)
    }

    fn is_over(&self, first: usize, tick: usize) -> bool {
        let is_beaten = |side| slots_of(side, first).all(|slot| !self.fighters[slot].exists);
        is_beaten(Side::Ally)
            || is_beaten(Side::Enemy)
            || tick >= self.fighters[first].came_on() + LONGEST
    }
}

impl<const COUNTS: bool> World for Field<COUNTS> {
    fn advance(&mut self, tick: usize) {
        self.arrivals.clear();
        for first in (0..self.fighters.len()).step_by(SIZE) {
            if tick == 0 || self.is_over(first, tick) {
                self.arrivals.extend(first..first + SIZE);
            }
        }
        for &slot in &self.arrivals {
            self.fighters[slot] = Fighter::new(slot, tick);
        }
    }

    fn agents(&self) -> usize {
        self.fighters.iter().filter(|fighter| fighter.exists).count()
    }
}
