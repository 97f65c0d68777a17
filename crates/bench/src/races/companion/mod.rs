//! The scene "Skirmish" of projects/companion.ron, many times over. All fighters share one `Logic`,
//! which also keeps their object variables.

pub mod by_hand;
mod field;
mod host;
mod in_logic;

use field::{Field, SIZE};
use in_logic::FightersInLogic;

use super::Outcome;
use super::drivers::LOGIC;
use super::harness::{BY_HAND, Race, TICKS_A_SECOND};

const SECONDS: usize = 40;

pub fn race<const COUNTS: bool>(export: &str, skirmishes: usize) -> Outcome<Race<Field<COUNTS>>> {
    let (program, fighters) = (host::bind(export)?, skirmishes * SIZE);
    let title = format!("Companions and orcs, {skirmishes} skirmishes");
    Race::new(title, Field::new(skirmishes), SECONDS * usize::from(TICKS_A_SECOND))
        .with(BY_HAND, |_| Ok(by_hand::Fighters::new(fighters)))?
        .with(LOGIC, |field| Ok(FightersInLogic::new(program, field)))
}
