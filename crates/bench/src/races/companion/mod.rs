//! The scene "Skirmish" of projects/companion.ron, many times over. The runtime keeps the
//! fighters' object variables.

pub mod by_hand;
mod drivers;
mod field;
mod host;

use drivers::{FighterInstances, FightersInLogic};
use field::{Field, SIZE};

use super::Outcome;
use super::drivers::{LOGIC, PROGRAM};
use super::harness::{BY_HAND, Race, TICKS_A_SECOND};

const SECONDS: usize = 40;

pub fn race<const COUNTS: bool>(export: &str, skirmishes: usize) -> Outcome<Race<Field<COUNTS>>> {
    let (program, fighters) = (host::bind(export)?, skirmishes * SIZE);
    let title = format!("Companions and orcs, {skirmishes} skirmishes");
    Race::new(title, Field::new(skirmishes), SECONDS * usize::from(TICKS_A_SECOND))
        .with(BY_HAND, |_| Ok(by_hand::Fighters::new(fighters)))?
        .with(LOGIC, |field| Ok(FightersInLogic::new(&program, field)))?
        .with(PROGRAM, |_| Ok(FighterInstances::new(&program, fighters)))
}
