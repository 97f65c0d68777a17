//! Sets the mock world up for the runtime to act on, and gathers what comes of it.

use std::cell::RefCell;

use gatewright_runtime::{Event, Object, Stage};

use super::Play;
use super::markers::Shows;
use super::starts::Starts;
use super::trace::Happening;
use super::world::{Upheaval, World};
use crate::Preview;
use crate::effects::MockProgram;

pub(super) struct Aftermath {
    /// Each with the object whose action it was.
    pub happenings: Vec<(Object, Happening)>,
    pub starts: Starts,
    pub upheaval: Upheaval,
}

impl Play {
    /// `asset` names what acts, and `shows` holds the markers that its actions keep up.
    pub(super) fn perform<T>(
        &mut self,
        asset: &str,
        shows: &mut Shows,
        act: impl FnOnce(&MockProgram, &mut Stage<World>, &dyn Fn(Object, Event<'_>)) -> T,
    ) -> (T, Aftermath) {
        let Preview { host, export, program, variables } = &mut self.now;
        let (names, tape) = (host.names.clone(), self.tape.as_ref());
        let name_text =
            |name| program.name_text(name).or_else(|| names.get(&name).map(String::as_str));
        let (happenings, starts) = (&RefCell::new(Vec::new()), Starts::default());
        let observe = &|object, event: Event<'_>| {
            starts.observe(object, event);
            self.tracker.iter().for_each(|tracker| tracker.observe(event));
            tape.iter().for_each(|tape| tape.observe(event));
            let happening = Happening::of(event, asset, export, name_text);
            happenings.borrow_mut().extend(happening.map(|it| (object, it)));
        };
        let mut world = World {
            host,
            program,
            project: &self.project,
            spawner: &mut self.spawner,
            motion: &mut self.motion,
            shows,
            flashes: &mut self.flashes,
            creatures: &mut self.creatures,
            tick_length: self.setup.tick_length(),
            happenings,
            upheaval: Upheaval::default(),
            tape,
        };
        let answer =
            act(program, &mut Stage::new(&mut world, variables, &mut self.signals), observe);
        (answer, Aftermath { upheaval: world.upheaval, happenings: happenings.take(), starts })
    }
}
