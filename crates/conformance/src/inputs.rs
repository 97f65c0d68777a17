//! What a game does in the middle of a tick.

use std::time::Duration;

use gatewright_model::scenario::{DamageMethod, Step, ZoneMethod};
use gatewright_runtime::{Call, Hit, Object, Signal, Sort, Value};
use gatewright_sim::{MockGame, Overlap};

/// Something that a game tells its logic.
#[derive(Clone, Debug)]
pub enum Input {
    Set(String, Value),
    SetFor(Object, String, Value),
    /// An object, its machine, and the path of a state.
    GoTo(Object, String, String),
    Send(Signal),
    Call(Object, Sort, String, Call),
    Hit(Hit),
    CallZone(Object, ZoneMethod, Option<Object>),
    CallDamageable(Object, DamageMethod, String),
    Overlap(Overlap),
    /// The game has removed or switched objects, and wants that noticed before it goes on.
    Refresh,
}

/// A binding, between the beginning of a tick and its end.
pub trait Inputs {
    /// Reads or changes the world.
    fn with_game<T>(&mut self, act: impl FnOnce(&mut MockGame) -> T) -> T;

    fn give(&mut self, input: Input);
}

/// One tick of a run.
#[derive(Clone, Debug)]
pub struct Frame {
    pub tick: u32,
    pub length: Duration,
    pub(crate) steps: Vec<Step>,
}

impl Frame {
    /// Lets the world's time pass, before the tick begins.
    pub fn move_on(&self, game: &mut MockGame) {
        if self.tick > 0 {
            game.move_on(self.tick);
        }
    }

    /// Carries out the scenario's steps, and then reports what the physics finds.
    pub fn act(&self, binding: &mut impl Inputs) {
        for step in &self.steps {
            if matches!(
                step,
                Step::GoTo(..) | Step::Hit(_) | Step::CallZone { .. } | Step::CallDamageable { .. }
            ) {
                binding.give(Input::Refresh);
            }
            if let Some(input) = binding.with_game(|game| input_of(step, game)) {
                binding.give(input);
            }
        }
        if self.tick > 0 {
            binding.give(Input::Refresh);
            for overlap in binding.with_game(MockGame::sense) {
                binding.give(Input::Overlap(overlap));
            }
        }
    }
}

/// A step that changes the world does so here, and gives no input.
fn input_of(step: &Step, game: &mut MockGame) -> Option<Input> {
    Some(match step {
        Step::Signal(name) => Input::Send(game.signal(name, ["", ""], None)),
        Step::Send { name, to, from, payload } => {
            Input::Send(game.signal(name, [to, from], payload.as_ref()))
        }
        Step::Call { on, callee, .. } => {
            let asset = callee.asset();
            let sort = asset.sort()?;
            Input::Call(game.find(on)?, sort, asset.name().to_owned(), game.call(step)?)
        }
        Step::Hit(hit) => Input::Hit(game.hit(hit)?),
        Step::CallZone { on, method, visitor } => {
            Input::CallZone(game.find(on)?, *method, game.find(visitor))
        }
        Step::CallDamageable { on, method, profile } => {
            Input::CallDamageable(game.find(on)?, *method, profile.clone())
        }
        Step::Set(name, _) => {
            game.apply(step).unwrap();
            Input::Set(name.clone(), game.variable(name)?.clone())
        }
        Step::SetFor(on, name, _) => {
            game.apply(step).unwrap();
            own_value(on, name, game)?
        }
        Step::SetProperty(on, path, keys, _) if path.starts_with("LocalVariables.") => {
            game.apply(step).unwrap();
            own_value(on, keys.first()?.as_text()?, game)?
        }
        Step::GoTo(on, machine, path) => Input::GoTo(game.find(on)?, machine.clone(), path.clone()),
        _ => {
            game.apply(step).unwrap();
            return None;
        }
    })
}

/// Hands on what a step has just given an object, if the name is that of an object variable.
fn own_value(on: &str, name: &str, game: &MockGame) -> Option<Input> {
    let object = game.find(on)?;
    Some(Input::SetFor(object, name.to_owned(), game.variable_of(object, name)?.clone()))
}
