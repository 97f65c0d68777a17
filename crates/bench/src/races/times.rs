//! Collects the times of contenders that take turns.

use cpu_time::ThreadTime;

/// Turns are dealt out in order to this many samples. So each sample covers the whole race, its calm
/// and its busy spells alike, and the median of the samples leaves out a hiccup of the machine.
const SAMPLES: usize = 5;

/// One contender's times, by the clock of this thread alone.
#[derive(Default)]
pub struct Times {
    nanos: [f64; SAMPLES],
    agents: [usize; SAMPLES],
    turns: usize,
}

impl Times {
    /// Times one turn over a number of agents.
    pub fn take<T>(&mut self, agents: usize, turn: impl FnOnce() -> T) -> T {
        // Reading this clock is a system call, so what one reading costs is taken off.
        let (before, start) = (ThreadTime::now(), ThreadTime::now());
        let outcome = timed_turn(turn);
        let time = start.elapsed().saturating_sub(start.duration_since(before));
        self.nanos[self.turns % SAMPLES] += time.as_nanos() as f64;
        self.agents[self.turns % SAMPLES] += agents;
        self.turns += 1;
        outcome
    }

    pub fn nanos_each(&self) -> f64 {
        median(self.samples())
    }

    /// Compares within each sample, so that a busy spell of the machine slows both sides.
    pub fn ratio_to(&self, other: &Self) -> f64 {
        median(self.samples().zip(other.samples()).map(|(own, others)| own / others))
    }

    fn samples(&self) -> impl Iterator<Item = f64> {
        let taken = self.nanos.iter().zip(self.agents).take(self.turns);
        taken.map(|(nanos, agents)| nanos / agents as f64)
    }
}

/// Gives a profiler one function that holds all that is timed.
#[inline(never)]
fn timed_turn<T>(turn: impl FnOnce() -> T) -> T {
    turn()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
