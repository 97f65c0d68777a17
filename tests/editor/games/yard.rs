//! A game for the stealth guard, which a test or benchmark ticks by hand.

use std::sync::Arc;
use std::time::Duration;

use gatewright_model::Project;
use gatewright_runtime::link::LinkAddress;
use gatewright_runtime::*;

const PLAYER: Object = Object(0);
const PROPERTIES: [&str; 4] =
    ["Transform.position", "Transform.rotation", "Route.waypoints", "Sight.is_clear"];

/// Nobody moves. The guards stand 100 m apart and look along z, and the player is 12 m before the second.
struct Yard;

impl Host for Yard {
    type Property = usize;

    fn vector(&self, object: Object, property: usize) -> Option<Vector> {
        Some(match (object, PROPERTIES[property]) {
            (_, "Transform.rotation") => Vector::ZERO,
            (PLAYER, _) => Vector::new(200.0, 0.0, 12.0),
            (Object(guard), _) => Vector::new(guard as f32 * 100.0, 0.0, 0.0),
        })
    }

    fn length(&self, _: Object, _: usize, _: &[ValueRef]) -> Option<usize> {
        Some(0)
    }

    fn lookup(&self, _: Object, _: usize, _: &[ValueRef]) -> Option<ValueRef<'_>> {
        Some(ValueRef::Bool(true))
    }

    fn label(&self, object: Object) -> Option<String> {
        Some(format!("Sentry {}", object.0))
    }
}

impl Actor for Yard {
    type Effect = ();

    fn write(&mut self, _: Object, _: usize, _: &[ValueRef], _: &Value) -> bool {
        true
    }

    fn effect(&mut self, _: EffectCall<()>) -> Progress {
        Progress::Running
    }
}

fn bind(export: &Export) -> Result<Program<usize, ()>, LoadError> {
    let id = |it: &Property| PROPERTIES.iter().position(|path| *path == it.path);
    Program::bind_with_effects(export, id, |_| Some(PLAYER), |_| Some(()))
}

pub struct Game(pub Logic<usize, ()>);

impl Game {
    pub fn dialling(guards: u64, project: &Arc<Project>, address: LinkAddress) -> Self {
        let compiled = gatewright_compiler::compile(project, &Arc::new(project.catalog()));
        let mut logic = Logic::new(bind(&compiled.play_export()).expect("it binds"), 1);
        for guard in (1..=guards).map(Object) {
            logic.attach(&Yard, guard, Sort::Machine, "Guard").expect("it has the machine");
        }
        logic.link("Yard", address).expect("it starts");
        Self(logic)
    }

    pub fn play(&mut self, ticks: usize, length: Duration) {
        for _ in 0..ticks {
            match self.0.take_export().as_ref().map(bind) {
                Some(Ok(program)) => self.0.reload(&mut Yard, program, |_, _| {}),
                Some(Err(cause)) => self.0.refuse_export(cause),
                None => {}
            }
            self.0.tick(&mut Yard, length, |_, _| {});
        }
    }
}
