//! The list "Notices player" of projects/guard-senses.ron, evaluated for every guard of a yard.

use super::by_hand::sees;
use super::yard::{Plot, Yard};
use crate::races::Outcome;
use crate::races::body::at_most;
use crate::races::harness::{BY_HAND, Race};
use crate::races::lists::ListByHand;

pub fn race<const COUNTS: bool>(
    export: &str,
    guards: usize,
    rounds: usize,
) -> Outcome<Race<Yard<COUNTS>>> {
    let yard = Yard::new(guards, Plot::Everywhere);
    let program = yard.bind(export)?;
    Race::new(format!("List \"Notices player\", {guards} guards"), yard, rounds)
        .with(BY_HAND, |_| Ok(ListByHand::new(guards, notice_player::<COUNTS>)))?
        .with_list(&program, "Notices player")
}

fn notice_player<const COUNTS: bool>(yard: &Yard<COUNTS>, results: &mut [bool]) {
    let player = yard.body(yard.player).position;
    for (guard, result) in results.iter_mut().enumerate() {
        let way = player - yard.body(guard).position;
        let distance = way.length();
        *result = at_most(distance, 9.0) && sees(guard, way, yard)
            || !at_most(3.0, distance) && !yard.player_is_crouched();
    }
}
