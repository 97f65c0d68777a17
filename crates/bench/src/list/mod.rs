//! One list of eight rows, evaluated for every agent.

mod native;
mod scripted;

use gatewright_runtime::{Context, Instance, ListId, Object, Program, Variables};

use crate::crowd::{self, Crowd, Field, Outcome};
use crate::report::Times;

trait Contender {
    /// Takes a copy of the crowd, if it cannot read the game's own. This is not timed.
    fn prepare(&mut self, crowd: &Crowd) -> Outcome<()> {
        crowd.touch();
        Ok(())
    }

    fn evaluate(&mut self, crowd: &Crowd, results: &mut [bool]) -> Outcome<()>;
}

/// Each round has a new crowd, since a processor learns the branches of 10,000 agents by heart.
pub fn race(size: usize, rounds: usize) -> Outcome<()> {
    let mut contenders: [(_, Box<dyn Contender>); _] = [
        ("Hand-written", Box::new(native::HandWritten)),
        ("Gatewright, evaluate", Box::new(OneByOne(Loaded::new(size)?))),
        ("Gatewright, evaluate_batch", Box::new(Batched(Loaded::new(size)?))),
        ("Box<dyn Condition> for each row", Box::new(native::Boxed::new())),
        ("LuaJIT, called for each agent", Box::new(scripted::LuaCalls::new()?)),
        ("LuaJIT, with the loop in Lua too", Box::new(scripted::LuaLoop::new()?)),
        ("datalogic-rs", Box::new(scripted::JsonLogic::new()?)),
        ("rhai", Box::new(scripted::Rhai::new()?)),
    ];
    let (mut times, mut rng, mut passes) = (Times::default(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..rounds {
        let (crowd, mut agreed) = (Crowd::random(size, &mut rng), None);
        for (name, contender) in &mut contenders {
            let mut results = vec![false; size];
            contender.prepare(&crowd)?;
            times.take(name, size, || contender.evaluate(&crowd, &mut results))?;
            if *agreed.get_or_insert_with(|| results.clone()) != results {
                return Err(format!("{name} disagrees").into());
            }
        }
        passes += agreed.into_iter().flatten().filter(|passed| *passed).count();
    }
    times.print(&format!("List, {size} agents, {}% pass", 100 * passes / (size * rounds)));
    Ok(())
}

struct Loaded {
    program: Program<Field>,
    list: ListId,
    variables: Variables,
    instance: Instance,
    agents: Vec<Object>,
}

impl Loaded {
    fn new(size: usize) -> Outcome<Self> {
        let program = crowd::program(size)?;
        let (list, variables) = (program.list("Can attack").ok_or("no list")?, program.variables());
        let agents = (0..size as u64).map(Object).collect();
        Ok(Self { program, list, variables, instance: Instance::default(), agents })
    }
}

struct OneByOne(Loaded);

impl Contender for OneByOne {
    fn evaluate(&mut self, crowd: &Crowd, results: &mut [bool]) -> Outcome<()> {
        let Loaded { program, list, variables, instance, agents } = &mut self.0;
        for (agent, result) in agents.iter().zip(results) {
            let context = Context::new(crowd, variables).target(*agent);
            *result = program.evaluate(*list, &context, instance);
        }
        Ok(())
    }
}

struct Batched(Loaded);

impl Contender for Batched {
    fn evaluate(&mut self, crowd: &Crowd, results: &mut [bool]) -> Outcome<()> {
        let Loaded { program, list, variables, instance, agents } = &mut self.0;
        program.evaluate_batch(*list, &Context::new(crowd, variables), instance, agents, results);
        Ok(())
    }
}
