//! The machine "Guard" of projects/stealth-guard.ron. All guards share one yard, so each hears every
//! other's alert.

pub mod by_hand;
mod host;
pub mod senses;
pub mod yard;

use gatewright_runtime::Object;
use yard::{Plot, Yard};

use super::Outcome;
use super::drivers::{Calls, InLogic, LOGIC, Machines, PROGRAM, QUIET, objects};
use super::harness::{BY_HAND, Race};

pub fn machines(guards: usize) -> impl Iterator<Item = (Object, &'static str)> {
    objects(guards).map(|guard| (guard, "Guard"))
}

pub fn race<const COUNTS: bool>(
    export: &str,
    guards: usize,
    plot: Plot,
) -> Outcome<Race<Yard<COUNTS>>> {
    let yard = Yard::new(guards, plot);
    let program = yard.bind(export)?;
    let about = if plot == Plot::Raid { "in a raid" } else { "calm" };
    let title = format!("Stealth guard, {about}, {guards} guards");
    let race = Race::new(title, yard, plot.ticks())
        .with(BY_HAND, |_| Ok(by_hand::Guards::new(guards)))?
        .with(LOGIC, |yard| InLogic::start(&program, yard, machines(guards)))?
        .with(QUIET, |yard| Ok(InLogic::start(&program, yard, machines(guards))?.without_debug()))?
        .with(PROGRAM, |yard| Machines::start(&program, yard, machines(guards), Calls::OneByOne));
    #[cfg(feature = "record")]
    let race = race?.with(super::drivers::RECORDING, |yard| {
        InLogic::start(&program, yard, machines(guards))?.recording()
    });
    race
}
