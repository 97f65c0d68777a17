//! Lets the contenders take turns, and prints their times.

use std::time::Duration;

use crate::Outcome;

/// What the player does.
#[derive(Clone, Copy, PartialEq)]
pub enum Plot {
    /// Stays 1 km away.
    Calm,
    /// Runs through the yard for 12 s, and is then far away.
    Raid,
}

/// The yard of guards, run in one way. Times are those of the thread's CPU.
pub trait Contender {
    /// Makes a new yard, and starts its guards.
    fn start(&mut self, plot: Plot, guards: usize) -> Outcome;

    fn tick(&mut self, count: usize) -> Outcome<Duration>;

    /// Removes each guard and adds it again, and then ticks.
    fn replace_guards(&mut self, count: usize) -> Outcome<Duration>;

    /// The [checksum](crate::yard::checksum) of where the guards stand.
    fn checksum(&mut self) -> Outcome<u64>;
}

/// The CPU time that it takes to do something so many times.
pub fn timed(count: usize, mut work: impl FnMut() -> Outcome) -> Outcome<Duration> {
    let start = cpu_time::ThreadTime::now();
    (0..count).try_for_each(|_| work())?;
    Ok(start.elapsed())
}

pub struct Entrant {
    label: String,
    contender: Box<dyn Contender>,
}

impl Entrant {
    pub fn new(label: &str, contender: impl Contender + 'static) -> Self {
        Self { label: label.to_owned(), contender: Box::new(contender) }
    }
}

/// Some work, in slices that are short enough for all to meet the same load on the machine.
struct Race {
    plot: Plot,
    guards: usize,
    work: fn(&mut dyn Contender, usize) -> Outcome<Duration>,
    slices: usize,
    /// How often a slice does the work.
    count: usize,
}

/// The first lets the JIT compilers settle.
const ROUNDS: usize = 5;

impl Race {
    fn of_ticks(plot: Plot, guards: usize, seconds: usize) -> Self {
        Self { plot, guards, work: |it, count| it.tick(count), slices: seconds * 3, count: 20 }
    }

    fn of_replacing(guards: usize, count: usize) -> Self {
        let work = |it: &mut dyn Contender, count| it.replace_guards(count);
        Self { plot: Plot::Calm, guards, work, slices: 3, count }
    }

    /// Each entrant's nanoseconds for a guard, from the best time that it has had for each slice.
    fn run(&self, entrants: &mut [Entrant], rounds: usize) -> Outcome<Vec<f64>> {
        let mut best = vec![vec![Duration::MAX; self.slices]; entrants.len()];
        for _ in 0..rounds {
            entrants.iter_mut().try_for_each(|it| it.contender.start(self.plot, self.guards))?;
            for slice in 0..self.slices {
                for (entrant, best) in entrants.iter_mut().zip(&mut best) {
                    let time = (self.work)(&mut *entrant.contender, self.count)?;
                    best[slice] = best[slice].min(time);
                }
                agree(entrants, slice)?;
            }
        }
        let turns = (self.guards * self.slices * self.count) as f64;
        Ok(best.iter().map(|it| it.iter().sum::<Duration>().as_nanos() as f64 / turns).collect())
    }
}

fn agree(entrants: &mut [Entrant], slice: usize) -> Outcome {
    let [first, others @ ..] = entrants else { return Ok(()) };
    let expected = first.contender.checksum()?;
    for Entrant { label, contender } in others {
        if contender.checksum()? != expected {
            return Err(format!("{label} differs from {} after slice {slice}", first.label).into());
        }
    }
    Ok(())
}

pub fn check(entrants: &mut [Entrant]) -> Outcome {
    Race::of_ticks(Plot::Raid, 12, 25).run(entrants, 1)?;
    Race::of_replacing(12, 1).run(entrants, 1)?;
    println!("All {} contenders agree.", entrants.len());
    Ok(())
}

pub fn report(entrants: &mut [Entrant]) -> Outcome {
    // The raid lasts until the guards are back on patrol.
    let raid = Race::of_ticks(Plot::Raid, 1000, 25).run(entrants, ROUNDS)?;
    let calm = Race::of_ticks(Plot::Calm, 1000, 10).run(entrants, ROUNDS)?;
    println!("A guard's tick among 1,000, and against Rust's\n");
    print_table(entrants, ["Calm", "Ratio", "Raid", "Ratio"], |at| {
        [time(calm[at]), ratio(calm[at], calm[0]), time(raid[at]), ratio(raid[at], raid[0])]
    });

    let mut pair = |race: fn(usize) -> Race| -> Outcome<_> {
        Ok((race(1000).run(entrants, ROUNDS)?, race(10_000).run(entrants, ROUNDS)?))
    };
    let ticks = pair(|guards| Race::of_ticks(Plot::Calm, guards, 1))?;
    let replacing = pair(|guards| Race::of_replacing(guards, 10_000 / guards))?;
    for (title, (few, many)) in
        [("A calm guard's tick", ticks), ("Removing a guard, adding it and starting it", replacing)]
    {
        println!("{title}, by the size of the crowd\n");
        print_table(entrants, ["1,000", "10,000", "Ratio"], |at| {
            [time(few[at]), time(many[at]), ratio(many[at], few[at])]
        });
    }
    Ok(())
}

fn time(nanoseconds: f64) -> String {
    format!("{nanoseconds:.0} ns")
}

fn ratio(time: f64, base: f64) -> String {
    format!("{:.2}", time / base)
}

fn print_table<const N: usize>(
    entrants: &[Entrant],
    heads: [&str; N],
    cells: impl Fn(usize) -> [String; N],
) {
    let print = |label: &str, cells: [String; N]| {
        println!("| {label:24} |{}", cells.map(|cell| format!(" {cell:>9} |")).concat());
    };
    print("Through", heads.map(str::to_owned));
    print("---", heads.map(|_| "---:".to_owned()));
    for (at, entrant) in entrants.iter().enumerate() {
        print(&entrant.label, cells(at));
    }
    println!();
}
