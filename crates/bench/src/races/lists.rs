//! The ways in which a game evaluates a list for each agent, as contenders in any world.

use gatewright_runtime::logic::Question;
use gatewright_runtime::{Actor, Context, Instance, ListId, Logic, Object};

use super::Outcome;
use super::drivers::{BATCH, Calls, LOGIC, PROGRAM, SEED, SharedProgram, objects};
use super::harness::{Contender, Race, Report, World};

impl<H: World + Actor<Property: Ord> + 'static> Race<H> {
    /// Adds each of Gatewright's ways as a contender.
    pub fn with_list(self, program: &SharedProgram<H>, name: &str) -> Outcome<Self> {
        let list = program.list(name).ok_or("no such list")?;
        let start = |calls| {
            move |world: &mut H| {
                Ok(List::<H> {
                    logic: Logic::new(program.clone(), SEED),
                    calls,
                    list,
                    instance: Instance::default(),
                    agents: objects(world.agents()).collect(),
                    results: vec![false; world.agents()],
                })
            }
        };
        self.with(LOGIC, start(None))?
            .with(PROGRAM, start(Some(Calls::OneByOne)))?
            .with(BATCH, start(Some(Calls::Batched)))
    }
}

struct List<H: Actor> {
    logic: Logic<H::Property, H::Effect>,
    /// How the program is called, unless the `Logic` is asked.
    calls: Option<Calls>,
    list: ListId,
    instance: Instance,
    agents: Vec<Object>,
    results: Vec<bool>,
}

impl<H: Actor<Property: Ord>> Contender<H> for List<H> {
    fn tick(&mut self, world: &mut H) -> Outcome<()> {
        let Self { logic, calls, list, instance, agents, results } = self;
        let (program, variables) = (&**logic.program(), logic.variables());
        let context = || Context::new(&*world, variables);
        match calls {
            None => {
                for (agent, result) in agents.iter().zip(results) {
                    *result = logic.evaluate(world, Question::new(*list).target(*agent))?;
                }
            }
            Some(Calls::OneByOne) => {
                for (agent, result) in agents.iter().zip(results) {
                    *result = program.evaluate(*list, &context().target(*agent), instance);
                }
            }
            Some(Calls::Batched) => {
                program.evaluate_batch(*list, &context(), instance, agents, results)
            }
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        Report::of_results(&self.results)
    }
}

/// A list as a programmer would write it: a function that gives every agent's result.
pub struct ListByHand<F> {
    evaluate: F,
    results: Vec<bool>,
}

impl<F> ListByHand<F> {
    pub fn new(agents: usize, evaluate: F) -> Self {
        Self { evaluate, results: vec![false; agents] }
    }
}

impl<W, F: Fn(&W, &mut [bool])> Contender<W> for ListByHand<F> {
    fn tick(&mut self, world: &mut W) -> Outcome<()> {
        (self.evaluate)(world, &mut self.results);
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        Report::of_results(&self.results)
    }
}
