//! An agent's tick, when one agent in ten sends a signal on every tick.

use std::sync::Arc;

use gatewright_runtime::{Actor, Export, Host, Object, Program};

use super::{Game, Sizes, compare, print_heading};
use crate::races::Outcome;
use crate::races::drivers::{Calls, InLogic, LOGIC, Machines, PROGRAM, SharedProgram, objects};
use crate::races::harness::{Contender, choose};

/// These machines ask nothing of their game.
struct Void;

impl Host for Void {
    type Property = ();
}

impl Actor for Void {
    type Effect = ();
}

#[derive(Clone, Copy)]
struct Traffic {
    about: &'static str,
    /// The machine of every tenth agent.
    sender: &'static str,
    /// How many agents answer each signal.
    listeners: usize,
}

const TRAFFIC: [Traffic; 2] = [
    Traffic { about: "to everyone, and nobody listens for it", sender: "Shouter", listeners: 0 },
    Traffic { about: "to its neighbour, and all listen for it", sender: "Whisperer", listeners: 1 },
];

/// Both sizes are multiples of ten, and the large one of the small one.
pub fn race(sizes: Sizes, only: Option<&str>) -> Outcome<()> {
    let export = Export::from_ron(include_str!("signals.ron"))?;
    let program = Arc::new(Program::bind(&export, |_| None, |_| None)?);
    for traffic in TRAFFIC {
        print_heading(&format!("A tick, when one agent in ten signals {}", traffic.about), sizes);
        for label in choose(vec![LOGIC, PROGRAM], only, |label| *label)? {
            let start = if label == LOGIC { in_logic } else { as_instances };
            compare(label.1, sizes, sizes[1], |agents| {
                Ok(Chatter { driver: start(&program, traffic, agents)?, traffic, agents, ticks: 0 })
            })?;
        }
    }
    Ok(())
}

type Driver = Box<dyn Contender<Void>>;

fn machines(traffic: Traffic, agents: usize) -> impl Iterator<Item = (Object, &'static str)> {
    let machine =
        move |agent: Object| if agent.0.is_multiple_of(10) { traffic.sender } else { "Listener" };
    objects(agents).map(move |agent| (agent, machine(agent)))
}

fn neighbour(agent: Object) -> Option<Object> {
    Some(Object(agent.0 ^ 1))
}

fn in_logic(program: &SharedProgram<Void>, traffic: Traffic, agents: usize) -> Outcome<Driver> {
    let mut driver = InLogic::start(program, &mut Void, machines(traffic, agents))?;
    let attached: Vec<_> = driver.logic.instances().map(|it| (it.id, it.object)).collect();
    for (instance, agent) in attached {
        driver.logic.set_target(instance, neighbour(agent));
    }
    Ok(Box::new(driver))
}

fn as_instances(program: &SharedProgram<Void>, traffic: Traffic, agents: usize) -> Outcome<Driver> {
    let mut driver =
        Machines::start(program, &mut Void, machines(traffic, agents), Calls::OneByOne)?;
    for instance in &mut driver.instances {
        instance.set_target(neighbour(instance.owner()));
    }
    Ok(Box::new(driver))
}

struct Chatter {
    driver: Driver,
    traffic: Traffic,
    agents: usize,
    ticks: usize,
}

impl Game for Chatter {
    /// Checks that each signal has been heard, on the tick after its sending.
    fn rest(&mut self) -> Outcome<()> {
        let expected = self.ticks.saturating_sub(1) * self.agents / 10 * self.traffic.listeners;
        match self.driver.report().logs {
            heard if heard == expected => Ok(()),
            heard => Err(format!("{heard} signals were heard, not {expected}").into()),
        }
    }

    fn work(&mut self, agent_ticks: usize) -> Outcome<()> {
        let ticks = agent_ticks / self.agents;
        self.ticks += ticks;
        (0..ticks).try_for_each(|_| self.driver.tick(&mut Void))
    }
}
