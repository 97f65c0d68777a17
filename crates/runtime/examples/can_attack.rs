//! Runs the list "Can attack" against a game's own structs. Pass an export's path to run another.

use gatewright_runtime::{Context, Export, Host, Instance, Object, Program, Property, Vector};

const GUARD: Object = Object(0);
const PLAYER: Object = Object(1);

/// A guard at the origin, and a player some distance ahead.
#[derive(Debug)]
pub struct Yard {
    pub health: f32,
    pub distance: f32,
    pub grounded: bool,
}

impl Host for Yard {
    // With one property of each type, the getters need no id to tell them apart.
    type Property = ();
    fn float(&self, object: Object, _health: ()) -> Option<f32> {
        (object == GUARD).then_some(self.health)
    }
    fn bool(&self, object: Object, _grounded: ()) -> Option<bool> {
        (object == GUARD).then_some(self.grounded)
    }
    fn vector(&self, object: Object, _position: ()) -> Option<Vector> {
        Some(if object == PLAYER { Vector::FORWARD * self.distance } else { Vector::ZERO })
    }
}

pub fn answers(export: &Export) -> Result<[(Yard, bool); 4], Box<dyn std::error::Error>> {
    let provided = ["Stats.value[Health]", "Animal.grounded", "Transform.position"];
    let property = |wanted: &Property| provided.contains(&&*wanted.signature()).then_some(());
    let program = Program::bind(export, property, |name| (name == "Player").then_some(PLAYER))?;
    let list = program.list("Can attack").ok_or("the export has no list \"Can attack\"")?;
    let (variables, mut instance) = (program.variables(), Instance::default());
    let cases = [(100.0, 3.0, true), (10.0, 3.0, true), (100.0, 9.0, true), (10.0, 9.0, false)];
    Ok(cases.map(|(health, distance, grounded)| {
        let yard = Yard { health, distance, grounded };
        let context = Context::new(&yard, &variables).target(GUARD);
        let answer = program.evaluate(list, &context, &mut instance);
        (yard, answer)
    }))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args_os().nth(1).map(std::fs::read_to_string).transpose()?;
    let text = file.as_deref().unwrap_or(include_str!("can_attack.export.ron"));
    for (yard, answer) in answers(&Export::from_ron(text)?)? {
        println!("{yard:?} can attack: {answer}");
    }
    Ok(())
}
