//! Collects each contender's times, and prints them as ratios.

use cpu_time::ThreadTime;

/// The times of contenders that take turns. The first is the one that the others are measured by.
#[derive(Default)]
pub struct Times(Vec<(&'static str, Vec<f64>)>);

impl Times {
    /// Times one turn over a number of agents, by the clock of this thread alone.
    pub fn take<T>(&mut self, name: &'static str, agents: usize, turn: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let outcome = turn();
        let nanos = start.elapsed().as_secs_f64() * 1e9 / agents as f64;
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, turns)) => turns.push(nanos),
            None => self.0.push((name, vec![nanos])),
        }
        outcome
    }

    pub fn print(&self, heading: &str) {
        println!("{heading:<64} {:>9} {:>14}", "ns each", "× hand-written");
        let Some((_, base)) = self.0.first() else { return };
        for (name, turns) in &self.0 {
            // A ratio within each round, so that a busy spell slows both of its sides.
            let ratios = turns.iter().zip(base).map(|(turn, base)| turn / base).collect();
            println!("  {name:<62} {:>9.1} {:>14.2}", median(turns.clone()), median(ratios));
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
