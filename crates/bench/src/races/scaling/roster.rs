//! Taking a running stealth guard out of a `Logic`, and attaching another.

use std::collections::VecDeque;

use gatewright_runtime::{InstanceId, Object, Sort};

use super::{Game, Sizes, compare, print_heading};
use crate::races::Outcome;
use crate::races::drivers::{InLogic, LOGIC, objects};
use crate::races::guard::machines;
use crate::races::guard::yard::{Plot, Yard};
use crate::races::harness::{Contender, choose};

#[derive(Clone, Copy)]
enum Leaving {
    /// A plain `detach` would leave the stopping to the next tick, which is not timed.
    StopAndDetach,
    RemoveObject,
}

pub fn race(export: &str, sizes: Sizes, only: Option<&str>) -> Outcome<()> {
    choose(vec![LOGIC], only, |label| *label)?;
    print_heading("One guard leaves a Logic, and another is attached", sizes);
    let swaps = sizes[0] / 10;
    for (name, leaving) in [
        ("stop, detach, attach", Leaving::StopAndDetach),
        ("remove_object, attach", Leaving::RemoveObject),
    ] {
        compare(name, sizes, swaps, |guards| Garrison::start(export, guards, swaps, leaving))?;
    }
    Ok(())
}

struct Garrison {
    yard: Yard<false>,
    driver: InLogic<Yard<false>>,
    leaving: Leaving,
    on_duty: Vec<(Object, InstanceId)>,
    /// There are enough of them that none comes back before a tick has passed.
    off_duty: VecDeque<Object>,
    next: usize,
}

impl Garrison {
    fn start(export: &str, guards: usize, swaps: usize, leaving: Leaving) -> Outcome<Self> {
        let mut yard = Yard::new(guards + swaps, Plot::Calm);
        let driver = InLogic::start(&yard.bind(export)?, &mut yard, machines(guards))?;
        let on_duty = driver.logic.instances().map(|it| (it.object, it.id)).collect();
        let off_duty = objects(guards + swaps).skip(guards).collect();
        Ok(Self { yard, driver, leaving, on_duty, off_duty, next: 0 })
    }
}

impl Game for Garrison {
    fn rest(&mut self) -> Outcome<()> {
        self.driver.tick(&mut self.yard)?;
        match self.driver.report().states.len() {
            running if running == self.on_duty.len() => Ok(()),
            running => Err(format!("{running} guards run, not {}", self.on_duty.len()).into()),
        }
    }

    fn work(&mut self, swaps: usize) -> Outcome<()> {
        let Self { yard, driver: InLogic { logic, .. }, on_duty, off_duty, .. } = self;
        for _ in 0..swaps {
            // A prime stride takes guards from all over the roster.
            self.next = (self.next + 7919) % on_duty.len();
            let (guard, instance) = on_duty[self.next];
            match self.leaving {
                Leaving::StopAndDetach => {
                    logic.stop(yard, instance, |_, _| {});
                    logic.detach(instance);
                }
                Leaving::RemoveObject => logic.remove_object(yard, guard, |_, _| {}),
            }
            let relief = off_duty.pop_front().ok_or("no guard is off duty")?;
            on_duty[self.next] = (relief, logic.attach(yard, relief, Sort::Machine, "Guard")?);
            off_duty.push_back(guard);
        }
        Ok(())
    }
}
