//! What a stealth guard keeps, and what its ticks allocate.

use allocation_counter::measure;

use crate::races::Outcome;
use crate::races::drivers::{Calls, InLogic, LOGIC, Machines, PROGRAM, SharedProgram};
use crate::races::guard::yard::{Plot, Yard};
use crate::races::guard::{by_hand, machines};
use crate::races::harness::{BY_HAND, Contender, World, print_figures, print_row};

pub fn print(export: &str, guards: usize) -> Outcome<()> {
    println!("\nStealth guard, memory, {guards} guards");
    println!(
        "  Bytes of a guard with its heap, and allocations in a tick of all, once they have been through a raid"
    );
    print_row("", ["bytes", "calm", "another raid"]);
    let yard = Yard::new(guards, Plot::Raid);
    let program = yard.bind(export)?;
    let by_hand = figures(yard.clone(), |_| Ok(by_hand::Guards::new(guards)), |all| all)?;
    print_figures(BY_HAND.1, by_hand);
    // All that the `Logic` keeps besides the program counts towards its guards.
    let start = |yard: &mut _| InLogic::start(&program, yard, machines(guards));
    print_figures(LOGIC.1, figures(yard.clone(), start, |driver| driver.logic)?);
    print_figures(PROGRAM.1, of_instances(yard, &program)?);
    Ok(())
}

fn of_instances(yard: Yard<false>, program: &SharedProgram<Yard<false>>) -> Outcome<[f64; 3]> {
    let guards = machines(yard.agents());
    let start = |yard: &mut _| Machines::start(program, yard, guards, Calls::OneByOne);
    figures(yard, start, |driver| driver.instances.into_boxed_slice())
}

/// `guards_of` picks the part of the contender whose bytes count.
fn figures<C: Contender<Yard<false>>, G>(
    mut yard: Yard<false>,
    start: impl FnOnce(&mut Yard<false>) -> Outcome<C>,
    guards_of: impl FnOnce(C) -> G,
) -> Outcome<[f64; 3]> {
    let mut contender = start(&mut yard)?;
    let mut play = |plot| allocations_a_tick(&mut contender, &mut yard, plot);
    play(Plot::Raid)?;
    let (calm, raid) = (play(Plot::Calm)?, play(Plot::Raid)?);
    let guards = guards_of(contender);
    let bytes = -measure(|| drop(guards)).bytes_current;
    Ok([bytes as f64 / yard.agents() as f64, calm, raid])
}

fn allocations_a_tick(
    contender: &mut impl Contender<Yard<false>>,
    yard: &mut Yard<false>,
    plot: Plot,
) -> Outcome<f64> {
    yard.plot = plot;
    let mut outcome = Ok(());
    let allocations = measure(|| {
        outcome = (0..plot.ticks()).try_for_each(|tick| {
            yard.advance(tick);
            contender.tick(yard)
        });
    });
    outcome.map(|()| allocations.count_total as f64 / plot.ticks() as f64)
}

#[test]
fn a_guard_takes_at_most_256_bytes_and_its_ticks_allocate_nothing() -> Outcome<()> {
    let yard = Yard::new(12, Plot::Raid);
    let program = yard.bind(&crate::projects::export(crate::projects::GUARD)?)?;
    let [bytes, calm, _] = of_instances(yard, &program)?;
    assert!(bytes <= 256.0, "{bytes} bytes");
    assert_eq!(calm, 0.0);
    Ok(())
}
