//! Seeded agents, in random order.

use std::sync::Arc;

use fastrand::Rng;
use gatewright_runtime::{Actor, Export, Host, Name, Object, Program, Property, Vector};

use crate::races::Outcome;
use crate::races::drivers::SharedProgram;
use crate::races::harness::World;

pub const MODES: [&str; 5] = ["Attack", "Block", "Dodge", "Eat", "Taunt"];
pub const STATES: [&str; 2] = ["Idle", "Chase"];
pub const DODGE: Name = Name::new("Dodge");
pub const CHASE: Name = Name::new("Chase");

#[derive(Clone, Copy, PartialEq)]
pub struct Agent {
    pub health: f32,
    pub stamina: f32,
    pub position: Vector,
    pub ammo: i32,
    pub mode: Name,
    pub state: Name,
    pub grounded: bool,
    pub is_boss: bool,
}

impl Agent {
    /// Numbers are odd 64ths, so that none ties with a bound and `f32` and `f64` peers agree.
    pub fn random(rng: &mut Rng) -> Self {
        let mut within = |low: i16, high: i16| f32::from(rng.i16(low * 64..high * 64) | 1) / 64.0;
        let (health, stamina) = (within(0, 100), within(0, 100));
        let position = Vector::new(within(-17, 17), within(0, 4), within(-17, 17));
        Self {
            health,
            stamina,
            position,
            ammo: if rng.f32() < 0.85 { rng.i32(1..30) } else { 0 },
            mode: Name::new(MODES[rng.usize(..MODES.len())]),
            state: Name::new(STATES[usize::from(rng.f32() < 0.75)]),
            grounded: rng.f32() < 0.85,
            is_boss: rng.f32() < 0.2,
        }
    }

    pub fn distance_squared(&self, to: Vector) -> f32 {
        let offset = self.position - to;
        offset.dot(offset)
    }
}

/// An agent's handle is its index. The player comes after the last.
#[derive(Clone, PartialEq)]
pub struct Crowd {
    bodies: Vec<Agent>,
    /// How many agents are drawn to get new data before each tick.
    changes: usize,
    rng: Rng,
}

impl Crowd {
    pub fn random(size: usize, changes: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut bodies: Vec<_> = (0..=size).map(|_| Agent::random(&mut rng)).collect();
        bodies[size].position = Vector::new(0.5, 1.0, -0.25);
        Self { bodies, changes, rng }
    }

    pub fn bind(&self, export: &str) -> Outcome<SharedProgram<Self>> {
        let player = |_: &str| Some(Object(self.members().len() as u64));
        Ok(Arc::new(Program::bind(&Export::from_ron(export)?, Field::of, player)?))
    }

    pub fn members(&self) -> &[Agent] {
        &self.bodies[..self.bodies.len() - 1]
    }

    pub fn player(&self) -> Vector {
        self.bodies[self.bodies.len() - 1].position
    }

    fn body(&self, object: Object) -> Option<&Agent> {
        self.bodies.get(object.0 as usize)
    }
}

impl World for Crowd {
    fn advance(&mut self, _tick: usize) {
        for _ in 0..self.changes {
            let agent = self.rng.usize(..self.bodies.len() - 1);
            self.bodies[agent] = Agent::random(&mut self.rng);
        }
        std::hint::black_box(self.bodies.iter().fold(0, |bits, agent| bits ^ agent.ammo));
    }

    fn agents(&self) -> usize {
        self.members().len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Health,
    Stamina,
    Position,
    Ammo,
    Mode,
    State,
    Grounded,
    IsBoss,
}

impl Field {
    fn of(property: &Property) -> Option<Self> {
        Some(match property.signature().as_str() {
            "Stats.value[Health]" => Self::Health,
            "Stats.value[Stamina]" => Self::Stamina,
            "Transform.position" => Self::Position,
            "LocalVariables.int[Ammo]" => Self::Ammo,
            "Animal.mode" => Self::Mode,
            "Animal.state" => Self::State,
            "Animal.grounded" => Self::Grounded,
            "Tags.has[Boss]" => Self::IsBoss,
            _ => return None,
        })
    }
}

impl Host for Crowd {
    type Property = Field;

    #[inline]
    fn bool(&self, object: Object, field: Field) -> Option<bool> {
        match field {
            Field::Grounded => Some(self.body(object)?.grounded),
            Field::IsBoss => Some(self.body(object)?.is_boss),
            _ => None,
        }
    }

    #[inline]
    fn int(&self, object: Object, _ammo: Field) -> Option<i32> {
        Some(self.body(object)?.ammo)
    }

    #[inline]
    fn float(&self, object: Object, field: Field) -> Option<f32> {
        match field {
            Field::Health => Some(self.body(object)?.health),
            Field::Stamina => Some(self.body(object)?.stamina),
            _ => None,
        }
    }

    #[inline]
    fn vector(&self, object: Object, _position: Field) -> Option<Vector> {
        Some(self.body(object)?.position)
    }

    #[inline]
    fn name(&self, object: Object, field: Field) -> Option<Name> {
        match field {
            Field::Mode => Some(self.body(object)?.mode),
            Field::State => Some(self.body(object)?.state),
            _ => None,
        }
    }
}

impl Actor for Crowd {
    type Effect = ();
}
