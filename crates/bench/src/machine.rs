//! One machine of six states, ticked for every agent, of which 2% get new data on each tick.

use std::time::Duration;

use gatewright_runtime::{Event, MachineInstance, Object, Program, Signals, Stage};

use crate::crowd::{self, Agent, Crowd, Field, Outcome};
use crate::report::Times;

const TICK: Duration = Duration::from_micros(15_625);

#[derive(Clone, Copy, Debug)]
enum State {
    Idle,
    Patrol,
    Chase,
    Attack,
    Flee,
    Rest,
}

const STATE_NAMES: [&str; 6] = ["Idle", "Patrol", "Chase", "Attack", "Flee", "Rest"];

#[derive(Clone, Copy)]
struct Brain {
    state: State,
    seconds: f32,
}

impl Brain {
    fn next(self, agent: &Agent, distance_squared: impl Fn() -> f32) -> Option<State> {
        use State::*;
        let (health, stamina, seconds) = (agent.health, agent.stamina, self.seconds);
        let within = |reach: f32| distance_squared() < reach * reach;
        let beyond = |reach: f32| distance_squared() > reach * reach;
        Some(match self.state {
            Idle if within(8.0) && health > 30.0 => Chase,
            Idle if seconds >= 1.0 && stamina > 40.0 => Patrol,
            Patrol if health < 15.0 && within(12.0) => Flee,
            Patrol if within(10.0) && health > 30.0 => Chase,
            Patrol if seconds >= 3.0 && stamina < 70.0 => Idle,
            Chase if within(6.0) && stamina > 20.0 => Attack,
            Chase if health < 20.0 && within(15.0) => Flee,
            Chase if beyond(14.0) && seconds >= 0.5 => Patrol,
            Attack if health < 20.0 && within(10.0) => Flee,
            Attack if stamina < 20.0 && seconds >= 0.5 => Rest,
            Attack if beyond(7.0) && health > 20.0 => Chase,
            Flee if beyond(15.0) && seconds >= 1.0 => Rest,
            Flee if health > 60.0 && stamina > 30.0 => Idle,
            Rest if within(6.0) && health < 40.0 => Flee,
            Rest if stamina > 50.0 && seconds >= 2.0 => Idle,
            _ => return None,
        })
    }
}

/// Answers how many transitions fired.
#[inline(never)]
fn tick_by_hand(brains: &mut [Brain], crowd: &Crowd) -> usize {
    let (player, mut fired) = (crowd.player(), 0);
    for (brain, agent) in brains.iter_mut().zip(crowd.agents()) {
        brain.seconds += TICK.as_secs_f32();
        if let Some(state) = brain.next(agent, || agent.distance_squared(player)) {
            *brain = Brain { state, seconds: 0.0 };
            fired += 1;
        }
    }
    fired
}

type Turn = fn(&Program<Field>, &mut [MachineInstance], &mut Stage<Crowd>) -> usize;

fn tick_each(
    program: &Program<Field>,
    all: &mut [MachineInstance],
    stage: &mut Stage<Crowd>,
) -> usize {
    let mut fired = 0;
    for instance in all {
        program.tick(instance, stage, TICK, |event| {
            fired += usize::from(matches!(event, Event::Fired(_)))
        });
    }
    fired
}

fn tick_batch(
    program: &Program<Field>,
    all: &mut [MachineInstance],
    stage: &mut Stage<Crowd>,
) -> usize {
    let mut fired = 0;
    program.tick_batch(all, stage, TICK, |_, event| {
        fired += usize::from(matches!(event, Event::Fired(_)))
    });
    fired
}

/// A machine of the project, and each contender's name and way of ticking it.
pub struct Heat {
    machine: &'static str,
    about: &'static str,
    contenders: &'static [(&'static str, Turn)],
}

pub const DECIDING: Heat = Heat {
    machine: "Brain",
    about: "Machine",
    contenders: &[("Gatewright, tick", tick_each), ("Gatewright, tick_batch", tick_batch)],
};

/// The same transitions inside a parent state, with an action that runs in each state.
pub const ACTING: Heat = Heat {
    machine: "Busy brain",
    about: "Nested machine with actions",
    contenders: &[("Gatewright, tick", tick_each)],
};

pub fn race(heat: &Heat, size: usize, ticks: usize) -> Outcome<()> {
    let (program, mut rng) = (crowd::program(size)?, fastrand::Rng::with_seed(2));
    let mut crowd = Crowd::random(size, &mut rng);
    let (mut variables, mut signals) = (program.variables(), Signals::default());
    let stage = &mut Stage::new(&mut crowd, &mut variables, &mut signals);
    let mut brains = vec![Brain { state: State::Idle, seconds: 0.0 }; size];
    let fleets = heat.contenders.iter().map(|_| started(&program, heat.machine, stage));
    let mut fleets = fleets.collect::<Outcome<Vec<_>>>()?;

    let (mut times, mut firings) = (Times::default(), 0);
    for _ in 0..ticks {
        stage.host.stir(0.02, &mut rng);
        stage.host.touch();
        let fired = times.take("Hand-written", size, || tick_by_hand(&mut brains, stage.host));
        firings += fired;
        for ((name, turn), fleet) in heat.contenders.iter().zip(&mut fleets) {
            stage.host.touch();
            let its_firings = times.take(name, size, || turn(&program, fleet, stage));
            if its_firings != fired || !stand_alike(&program, fleet, &brains) {
                return Err(format!("{name} disagrees").into());
            }
        }
    }
    let share = 100.0 * firings as f64 / (size * ticks) as f64;
    times.print(&format!("{}, {size} agents, {share:.1}% fire on a tick", heat.about));
    Ok(())
}

fn started(
    program: &Program<Field>,
    machine: &str,
    stage: &mut Stage<Crowd>,
) -> Outcome<Vec<MachineInstance>> {
    let (machine, size) =
        (program.machine(machine).ok_or("no machine")?, stage.host.agents().len());
    let start = |id| {
        let mut instance = program.instance(machine, Object(id), 1, id);
        program.start(&mut instance, stage, |_| {});
        instance
    };
    Ok((0..size as u64).map(start).collect())
}

fn stand_alike(program: &Program<Field>, fleet: &[MachineInstance], brains: &[Brain]) -> bool {
    fleet.iter().zip(brains).all(|(instance, brain)| {
        let innermost = program.active_states(instance).last();
        innermost.is_some_and(|state| state.path.ends_with(STATE_NAMES[brain.state as usize]))
    })
}
