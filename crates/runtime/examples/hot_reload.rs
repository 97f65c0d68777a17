//! Swaps new exports in under a running machine. A bad one leaves the old one running.

use std::error::Error;
use std::time::Duration;

use gatewright_runtime::{Actor, Event, Export, Host, MachineInstance, Object, Program};
use gatewright_runtime::{Signals, Stage, Variables};

struct World;

impl Host for World {
    type Property = ();
}

impl Actor for World {
    type Effect = ();
}

pub struct Game {
    program: Program<()>,
    variables: Variables,
    signals: Signals,
    door: MachineInstance,
}

fn load(text: &str) -> Result<Program<()>, Box<dyn Error>> {
    Ok(Program::bind(&Export::from_ron(text)?, |_| None, |_| None)?)
}

impl Game {
    pub fn new(text: &str) -> Result<Self, Box<dyn Error>> {
        let program = load(text)?;
        let door = program.instance(program.machine("Door").ok_or("no door")?, Object(1), 0, 1);
        Ok(Self { variables: program.variables(), signals: Signals::default(), door, program })
    }

    /// Nothing changes until all that can fail has been done.
    pub fn reload(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        let (old, program) = (&self.program, load(text)?);
        *self = Self {
            variables: program.carry(old, &self.variables)?,
            signals: program.carry(old, &self.signals)?,
            door: program.carry(old, &self.door)?,
            program,
        };
        Ok(())
    }

    /// Lets a second pass, and tells the state that the door has entered.
    pub fn tick(&mut self) -> Option<String> {
        let (mut world, mut entered) = (World, None);
        let mut observe = |event: Event<'_>| {
            if let Event::Enter(path) = event {
                entered = Some(path.to_owned());
            }
        };
        let stage = &mut Stage::new(&mut world, &mut self.variables, &mut self.signals);
        stage.signals.advance();
        self.program.start(&mut self.door, stage, &mut observe);
        self.program.tick(&mut self.door, stage, Duration::from_secs(1), &mut observe);
        entered
    }
}

/// A door that goes from Open to `next` after three seconds.
pub fn door(next: &str) -> String {
    format!(
        r#"Export(version: 1, machines: [(name: "Door", initial: "Open", states: [
            (name: "{next}"),
            (name: "Open", transitions: [(to: "{next}", when: [(check: Test(After(Float(3.0))))])]),
        ])])"#
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(&door("Shut"))?;
    for text in [&door("Locked"), &door("Locked")[..60], "Export(version: 1)"] {
        if let Err(cause) = game.reload(text) {
            println!("Keeping the old export: {cause}");
        }
        println!("Entered {:?}", game.tick());
    }
    Ok(())
}
