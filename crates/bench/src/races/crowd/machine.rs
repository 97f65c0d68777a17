//! One machine of six states, ticked for every agent, of which 2% get new data on each tick.

use super::world::{Agent, Crowd};
use crate::races::Outcome;
use crate::races::drivers::{BATCH, Calls, InLogic, LOGIC, Machines, PROGRAM, objects};
use crate::races::harness::{BY_HAND, Contender, Race, Report, TICKS_A_SECOND};

/// A machine of the project.
pub struct Variant {
    name: &'static str,
    about: &'static str,
    /// In the order of [`State`].
    pub paths: [&'static str; 6],
}

pub const DECIDING: Variant = Variant {
    name: "Brain",
    about: "Machine that only decides",
    paths: ["Idle", "Patrol", "Chase", "Attack", "Flee", "Rest"],
};

/// The same transitions inside a parent state, with an action that runs in each state.
pub const ACTING: Variant = Variant {
    name: "Busy brain",
    about: "Nested machine with actions",
    paths: [
        "Alive/Idle",
        "Alive/Patrol",
        "Alive/Chase",
        "Alive/Attack",
        "Alive/Flee",
        "Alive/Rest",
    ],
};

pub fn race(export: &str, variant: &Variant, size: usize) -> Outcome<Race<Crowd>> {
    let crowd = Crowd::random(size, size / 50);
    let program = crowd.bind(export)?;
    let machines = || objects(size).map(|agent| (agent, variant.name));
    let brains = vec![Brain { state: State::Idle, ticks: 0 }; size];
    Race::new(format!("{}, {size} agents", variant.about), crowd, 300)
        .with(BY_HAND, |_| Ok(Brains { brains, paths: variant.paths }))?
        .with(LOGIC, |crowd| InLogic::start(&program, crowd, machines()))?
        .with(PROGRAM, |crowd| Machines::start(&program, crowd, machines(), Calls::OneByOne))?
        .with(BATCH, |crowd| Machines::start(&program, crowd, machines(), Calls::Batched))
}

#[derive(Clone, Copy, Debug)]
enum State {
    Idle,
    Patrol,
    Chase,
    Attack,
    Flee,
    Rest,
}

#[derive(Clone, Copy)]
struct Brain {
    state: State,
    ticks: u32,
}

impl Brain {
    fn next(self, agent: &Agent, distance_squared: impl Fn() -> f32) -> Option<State> {
        use State::*;
        let (health, stamina) = (agent.health, agent.stamina);
        let after = |seconds: f32| self.ticks >= (seconds * f32::from(TICKS_A_SECOND)) as u32;
        let within = |reach: f32| distance_squared() < reach * reach;
        let beyond = |reach: f32| distance_squared() > reach * reach;
        Some(match self.state {
            Idle if within(8.0) && health > 30.0 => Chase,
            Idle if after(1.0) && stamina > 40.0 => Patrol,
            Patrol if health < 15.0 && within(12.0) => Flee,
            Patrol if within(10.0) && health > 30.0 => Chase,
            Patrol if after(3.0) && stamina < 70.0 => Idle,
            Chase if within(6.0) && stamina > 20.0 => Attack,
            Chase if health < 20.0 && within(15.0) => Flee,
            Chase if beyond(14.0) && after(0.5) => Patrol,
            Attack if health < 20.0 && within(10.0) => Flee,
            Attack if stamina < 20.0 && after(0.5) => Rest,
            Attack if beyond(7.0) && health > 20.0 => Chase,
            Flee if beyond(15.0) && after(1.0) => Rest,
            Flee if health > 60.0 && stamina > 30.0 => Idle,
            Rest if within(6.0) && health < 40.0 => Flee,
            Rest if stamina > 50.0 && after(2.0) => Idle,
            _ => return None,
        })
    }
}

struct Brains {
    brains: Vec<Brain>,
    paths: [&'static str; 6],
}

impl Contender<Crowd> for Brains {
    fn tick(&mut self, crowd: &mut Crowd) -> Outcome<()> {
        let player = crowd.player();
        for (brain, agent) in self.brains.iter_mut().zip(crowd.members()) {
            brain.ticks += 1;
            if let Some(state) = brain.next(agent, || agent.distance_squared(player)) {
                *brain = Brain { state, ticks: 0 };
            }
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let states = self.brains.iter().map(|brain| self.paths[brain.state as usize]);
        Report { states: states.collect(), logs: 0 }
    }
}
