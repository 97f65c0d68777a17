//! Runs the list "Can attack" against a game's own structs. Pass an export's path to run another.

use gatewright_runtime::{Context, Export, Host, Instance, Object, Program, Vector};

struct Actor {
    health: f32,
    grounded: bool,
    position: Vector,
}
struct World(Vec<Actor>);

#[derive(Clone, Copy)]
enum Field {
    Health,
    Grounded,
    Position,
}

impl Host for World {
    type Property = Field;
    fn float(&self, object: Object, _health: Field) -> Option<f32> {
        Some(self.0.get(object.0 as usize)?.health)
    }
    fn bool(&self, object: Object, _grounded: Field) -> Option<bool> {
        Some(self.0.get(object.0 as usize)?.grounded)
    }
    fn vector(&self, object: Object, _position: Field) -> Option<Vector> {
        Some(self.0.get(object.0 as usize)?.position)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args().nth(1).map(std::fs::read_to_string).transpose()?;
    let export =
        Export::from_ron(text.as_deref().unwrap_or(include_str!("can_attack.export.ron")))?;
    let fields = [
        ("Stats.value[Health]", Field::Health),
        ("Animal.grounded", Field::Grounded),
        ("Transform.position", Field::Position),
    ];
    let program = Program::bind(
        &export,
        |property| fields.iter().find(|(name, _)| *name == property.signature()).map(|it| it.1),
        |name| (name == "Player").then_some(Object(1)),
    )?;
    let can_attack = program.list("Can attack").ok_or("the export has no list \"Can attack\"")?;
    let (variables, mut instance) = (program.variables(), Instance::default());

    for (health, distance, grounded) in
        [(100.0, 3.0, true), (10.0, 3.0, true), (100.0, 9.0, true), (10.0, 9.0, false)]
    {
        let guard = Actor { health, grounded, position: Vector::ZERO };
        let player = Actor { health: 100.0, grounded: true, position: Vector::FORWARD * distance };
        let world = World(vec![guard, player]);
        let context = Context::new(&world, &variables).target(Object(0));
        let result = program.evaluate(can_attack, &context, &mut instance);
        println!("health {health}, distance {distance}, grounded {grounded}: {result}");
    }
    Ok(())
}
