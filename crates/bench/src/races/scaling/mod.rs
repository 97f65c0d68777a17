//! Work that should cost the same in a large game as in a small one.

pub mod roster;
pub mod signals;

use super::Outcome;
use super::harness::{print_figures, print_row};
use super::times::Times;

/// The numbers of agents in the small game and in the large one.
pub type Sizes = [usize; 2];

const ROUNDS: usize = 50;

trait Game {
    /// What happens between two turns. This is not timed.
    fn rest(&mut self) -> Outcome<()>;

    /// Does the work this many times.
    fn work(&mut self, times: usize) -> Outcome<()>;
}

fn print_heading(title: &str, [small, large]: Sizes) {
    println!("\n{title}");
    print_row("", [format!("ns among {small}"), format!("ns among {large}"), "ratio".to_owned()]);
}

/// Lets a game of each size take turns at the same amount of work, and prints a row.
fn compare<G: Game>(
    name: &str,
    [small, large]: Sizes,
    work: usize,
    start: impl Fn(usize) -> Outcome<G>,
) -> Outcome<()> {
    let mut games = [(start(small)?, Times::default()), (start(large)?, Times::default())];
    for _ in 0..ROUNDS {
        for (game, times) in &mut games {
            game.rest()?;
            times.take(work, || game.work(work))?;
        }
    }
    let [(_, small), (_, large)] = &games;
    print_figures(name, [small.nanos_each(), large.nanos_each(), large.ratio_to(small)]);
    Ok(())
}
