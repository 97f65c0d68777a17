//! The machine "Guard" of projects/stealth-guard.ron. All guards share one yard, so each hears every
//! other's alert.

pub mod by_hand;
mod host;
pub mod yard;

use gatewright_runtime::Object;
use yard::{Plot, Yard};

use super::Outcome;
use super::drivers::{Calls, InLogic, LOGIC, Machines, PROGRAM, objects};
use super::harness::{BY_HAND, Race, TICKS_A_SECOND};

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
    // The raid lasts until the guards are back on patrol.
    let (about, seconds) = if plot == Plot::Raid { ("in a raid", 25) } else { ("calm", 10) };
    let title = format!("Stealth guard, {about}, {guards} guards");
    Race::new(title, yard, usize::from(seconds * TICKS_A_SECOND))
        .with(BY_HAND, |_| Ok(by_hand::Guards::new(guards)))?
        .with(LOGIC, |yard| InLogic::start(&program, yard, machines(guards)))?
        .with(PROGRAM, |yard| Machines::start(&program, yard, machines(guards), Calls::OneByOne))
}
