//! One room with a player, a few things that stand in it, and those that are spawned.

use gatewright_runtime::Vector;

use crate::races::body::{Body, at_most};
use crate::races::counts::{self, Question};

/// An object's handle is its index in its room.
pub const PLAYER: usize = 0;
/// The object that runs the room's logic: the boss, or the trap.
pub const OWNER: usize = 1;

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Stat {
    pub value: f32,
    pub min: f32,
    pub max: f32,
    pub is_enabled: bool,
    pub is_immune: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Thing {
    pub body: Body,
    pub health: Stat,
    /// The size of its area, which is a box.
    pub area: Vector,
    /// For how many seconds its animation has played.
    pub played: f32,
    pub is_roaring: bool,
    pub exists: bool,
}

impl Thing {
    pub fn at(position: Vector) -> Self {
        Self { body: Body::at(position), exists: true, ..Self::default() }
    }

    pub fn with_health(self, max: f32) -> Self {
        let health = Stat { value: max, min: 0.0, max, is_enabled: true, is_immune: false };
        Self { health, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Room<const COUNTS: bool> {
    /// The room's place among all, which sets its draws apart.
    pub number: u32,
    /// How many objects it has had. Handles are not used again.
    pub count: u32,
    pub removals: u32,
    /// Whether the player strikes a blow on this tick that the logic has to hear of.
    pub has_blow: bool,
    pub things: [Thing; 12],
}

impl<const COUNTS: bool> Room<COUNTS> {
    pub fn new(number: usize, scene: &[Thing]) -> Self {
        let mut things = [Thing::default(); 12];
        things[..scene.len()].copy_from_slice(scene);
        let (number, count) = (number as u32, scene.len() as u32);
        Self { number, count, removals: 0, has_blow: false, things }
    }

    #[inline]
    pub fn thing(&self, object: usize) -> &Thing {
        counts::note::<COUNTS>(Question::Read);
        &self.things[object]
    }

    #[inline]
    pub fn has(&self, object: usize) -> bool {
        counts::note::<COUNTS>(Question::Exists);
        self.things.get(object).is_some_and(|thing| thing.exists)
    }

    #[inline]
    pub fn position(&self, object: usize) -> Vector {
        self.thing(object).body.position
    }

    #[inline]
    pub fn is_dead(&self, object: usize) -> bool {
        self.thing(object).health.value <= self.thing(object).health.min
    }

    /// The effect `spawn`.
    pub fn spawn(&mut self, at: Vector) -> usize {
        let object = self.count as usize;
        self.things[object] = Thing::at(at).with_health(100.0);
        self.count += 1;
        object
    }

    /// The effect `remove`.
    pub fn remove(&mut self, object: usize) {
        self.things[object].exists = false;
        self.removals += 1;
    }

    /// The effects `play_animation` and `play_effect`. Returns whether it has ended.
    #[inline]
    pub fn play(&mut self, owner: usize, length: f32, seconds: f32, is_first: bool) -> bool {
        let played = &mut self.things[owner].played;
        *played = if is_first { seconds } else { *played + seconds };
        // Sixtieths do not add up exactly.
        *played >= length - 1e-4
    }

    /// The effect `project/strike`, on the player. Returns whether it has ended.
    #[inline]
    pub fn strike(&mut self, owner: usize, strike: Strike, seconds: f32, is_first: bool) -> bool {
        let has_ended = self.play(owner, strike.wind_up, seconds, is_first);
        let [own, players] = [owner, PLAYER].map(|object| self.things[object].body.position);
        if has_ended && own.distance(players) <= strike.reach {
            let health = &mut self.things[PLAYER].health.value;
            *health = (*health - strike.damage).max(0.0);
        }
        has_ended
    }

    /// What the action Change Stat does.
    pub fn hurt(&mut self, object: usize, damage: f32) {
        let stat = || &self.thing(object).health;
        if stat().is_enabled && !stat().is_immune {
            let value = (stat().value - damage).clamp(stat().min, stat().max);
            self.things[object].health.value = value;
        }
    }

    /// What the condition In Area tests.
    #[inline]
    pub fn is_inside(&self, object: usize, area: usize) -> bool {
        let way = self.position(object) - self.position(area);
        let (sine, cosine) = self.thing(area).body.rotation.y.to_radians().sin_cos();
        let half = self.thing(area).area * 0.5;
        at_most((way.x * cosine - way.z * sine).abs(), half.x)
            && at_most(way.y.abs(), half.y)
            && at_most((way.x * sine + way.z * cosine).abs(), half.z)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Strike {
    pub damage: f32,
    pub wind_up: f32,
    pub reach: f32,
}
