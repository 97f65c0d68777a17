//! Runs the export of projects/stealth-guard.ron for a guard who has the player in view.

use std::collections::HashMap;
use std::time::Duration;

use gatewright_runtime::*;

const PLAYER: Object = Object(1);
const GUARD: Object = Object(2);

/// A property's id is its index. The yard keeps the first two for each object.
const PROPERTIES: [&str; 4] =
    ["Transform.position", "Transform.rotation", "Route.waypoints", "Sight.is_clear"];
const POSITION: usize = 0;
const ROTATION: usize = 1;

/// The game: a yard without walls or routes. The runtime keeps the object variables.
struct Yard(HashMap<Object, [Vector; 2]>);

impl Host for Yard {
    type Property = usize;

    fn vector(&self, object: Object, property: usize) -> Option<Vector> {
        self.0.get(&object)?.get(property).copied()
    }
    fn length(&self, _: Object, _route: usize, _: &[ValueRef]) -> Option<usize> {
        Some(0)
    }
    fn lookup(&self, _: Object, _is_sight_clear: usize, _: &[ValueRef]) -> Option<ValueRef<'_>> {
        Some(ValueRef::Bool(true))
    }
}

impl Actor for Yard {
    type Effect = ();

    fn write(&mut self, object: Object, property: usize, _: &[ValueRef], value: &Value) -> bool {
        let slot = self.0.get_mut(&object).and_then(|it| it.get_mut(property));
        let (Some(slot), &Value::Vector(vector)) = (slot, value) else { return false };
        *slot = vector;
        true
    }

    /// Carries out `turn(to, speed)` at once, and `move(to, speed, within)` a step at a time.
    fn effect(&mut self, call: EffectCall<()>) -> Progress {
        let body = self.0.entry(call.target).or_default();
        let [Value::Vector(to), ref rest @ ..] = *call.arguments else { return Progress::Refused };
        let way = to - body[POSITION];
        body[ROTATION].y = way.x.atan2(way.z).to_degrees();
        let [Value::Float(speed), Value::Float(within)] = *rest else { return Progress::Done };
        let (left, reach) = ((way.length() - within).max(0.0), speed * call.seconds);
        body[POSITION] = body[POSITION] + way * (left.min(reach) / way.length().max(1e-6));
        if left <= reach { Progress::Done } else { Progress::Running }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name an export to run")?;
    let export = Export::from_ron(&std::fs::read_to_string(path)?)?;
    let id = |it: &Property| PROPERTIES.iter().position(|path| *path == it.path);
    let program = Program::bind_with_effects(&export, id, |_| Some(PLAYER), |_| Some(()))?;
    let player = [Vector::new(-1.0, 0.0, 4.0), Vector::ZERO];
    let mut yard = Yard([(PLAYER, player), (GUARD, [Vector::ZERO; 2])].into());
    let sight_range = program.object_variable("Sight range").ok_or("the guard cannot see")?;
    let mut logic = Logic::new(program, 1);
    logic.variables_mut().set_for(GUARD, sight_range, 14.0)?;
    logic.attach(&yard, GUARD, Sort::Machine, "Guard")?;
    for tick in 0..30 {
        logic.tick(&mut yard, Duration::from_millis(100), |_, event| {
            if let Event::Enter(state) = event {
                println!("tick {tick}: the guard enters {state}");
            }
        });
    }
    Ok(())
}
