//! Lets contenders take turns, checks that they agree, and prints how they did.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Outcome;
use super::counts::{self, Counts};
use super::times::Times;

/// The game runs at a fixed step, so hand-written code counts its waits in ticks.
pub const TICKS_A_SECOND: u16 = 60;
pub const TICK: Duration = Duration::from_nanos(16_666_667);
pub const TICK_SECONDS: f32 = (TICK.as_nanos() as f64 / 1e9) as f32;

/// A contender's name on the command line, and in the table.
pub type Label = (&'static str, &'static str);

pub const BY_HAND: Label = ("hand", "Hand-written");
pub const LUA: Label = ("lua", "LuaJIT, with the loop in Lua");

/// Each contender plays in a copy of its own, and the copies have to stay equal.
pub trait World: Clone + PartialEq {
    /// Does what the game does by itself before a tick, such as moving the player. It is not timed,
    /// and brings the world into the cache, as a game's own systems would.
    fn advance(&mut self, tick: usize);

    /// How many agents the next tick is for.
    fn agents(&self) -> usize;
}

pub trait Contender<W> {
    /// Takes a copy of the world, if it cannot read the game's own. This is not timed.
    fn prepare(&mut self, _world: &W) -> Outcome<()> {
        Ok(())
    }

    fn tick(&mut self, world: &mut W) -> Outcome<()>;

    fn report(&self) -> Report<'_>;
}

/// What contenders have to agree on, besides their worlds.
#[derive(Default, PartialEq)]
pub struct Report<'a> {
    /// Each agent's innermost state, or its list's result.
    pub states: Vec<&'a str>,
    /// How many lines the agents have logged so far.
    pub logs: usize,
}

impl Report<'_> {
    pub fn of_results(results: &[bool]) -> Self {
        let states = results.iter().map(|&passed| if passed { "true" } else { "false" });
        Self { states: states.collect(), logs: 0 }
    }
}

struct Lane<W> {
    label: Label,
    contender: Box<dyn Contender<W>>,
    world: W,
    times: Times,
    counts: Counts,
}

/// The first contender is the one that the others are checked and measured against.
pub struct Race<W> {
    title: String,
    world: W,
    ticks: usize,
    lanes: Vec<Lane<W>>,
    agent_ticks: usize,
    /// How many agent ticks have ended in each state.
    visits: BTreeMap<String, usize>,
}

impl<W: World> Race<W> {
    pub fn new(title: String, world: W, ticks: usize) -> Self {
        Self { title, world, ticks, lanes: Vec::new(), agent_ticks: 0, visits: BTreeMap::new() }
    }

    /// Adds a contender, which `start` makes for its copy of the world.
    pub fn with<C: Contender<W> + 'static>(
        mut self,
        label: Label,
        start: impl FnOnce(&mut W) -> Outcome<C>,
    ) -> Outcome<Self> {
        let mut world = self.world.clone();
        let contender = Box::new(start(&mut world)?);
        self.lanes.push(Lane { label, contender, world, times: Times::default(), counts: [0; 3] });
        Ok(self)
    }

    /// Runs every contender, or only the one that is named, as for a profiler.
    pub fn run(mut self, only: Option<&str>) -> Outcome<Self> {
        self.lanes = choose(self.lanes, only, |lane| lane.label)?;
        for tick in 0..self.ticks {
            self.take_turns(tick)?;
            if only.is_none() {
                self.check(tick)?;
            }
        }
        Ok(self)
    }

    fn take_turns(&mut self, tick: usize) -> Outcome<()> {
        let agents = self.lanes[0].world.agents();
        for Lane { contender, world, times, counts, .. } in &mut self.lanes {
            world.advance(tick);
            contender.prepare(world)?;
            counts::add_to(counts, || times.take(agents, || contender.tick(world)))?;
        }
        self.agent_ticks += agents;
        Ok(())
    }

    fn check(&mut self, tick: usize) -> Outcome<()> {
        let (first, title) = (&self.lanes[0], &self.title);
        let expected = first.contender.report();
        for lane in &self.lanes[1..] {
            let difference = difference(&lane.contender.report(), &expected)
                .or_else(|| (lane.world != first.world).then(|| "its world differs".to_owned()));
            if let Some(difference) = difference {
                return Err(format!("{title}, tick {tick}, {}: {difference}", lane.label.1).into());
            }
        }
        for state in expected.states {
            match self.visits.get_mut(state) {
                Some(visits) => *visits += 1,
                None => _ = self.visits.insert(state.to_owned(), 1),
            }
        }
        Ok(())
    }

    /// The states that agents have been in, in alphabetical order.
    #[cfg(test)]
    pub fn visited(&self) -> Vec<&str> {
        self.visits.keys().map(String::as_str).collect()
    }

    pub fn print_times(&self) {
        println!("\n{}: {} agent ticks", self.title, self.agent_ticks);
        let total: usize = self.visits.values().sum();
        let share = |(state, visits): (&String, &usize)| {
            format!("{state} {:.1}%", 100.0 * *visits as f64 / total as f64)
        };
        if total > 0 {
            println!("  {}", self.visits.iter().map(share).collect::<Vec<_>>().join(", "));
        }
        let find = |label| self.lanes.iter().find(|lane| lane.label == label);
        let (by_hand, lua) = (find(BY_HAND), find(LUA));
        let headings =
            [Some("ns each"), by_hand.and(Some("× hand-written")), lua.and(Some("LuaJIT ÷ this"))];
        print_row("", headings.into_iter().flatten());
        for Lane { label, times, .. } in &self.lanes {
            let figures = [
                Some(times.nanos_each()),
                by_hand.map(|by_hand| times.ratio_to(&by_hand.times)),
                lua.map(|lua| lua.times.ratio_to(times)),
            ];
            print_figures(label.1, figures.into_iter().flatten());
        }
    }

    /// For a race in a world that counts.
    pub fn print_counts(&self) {
        print_row("", ["rays each", "reads each", "exists each"]);
        for Lane { label, counts, .. } in &self.lanes {
            print_figures(label.1, counts.map(|count| count as f64 / self.agent_ticks as f64));
        }
    }
}

/// Keeps the one contender that is named, or else all.
pub fn choose<C>(mut all: Vec<C>, only: Option<&str>, label: fn(&C) -> Label) -> Outcome<Vec<C>> {
    let names: Vec<_> = all.iter().map(|contender| label(contender).0).collect();
    all.retain(|contender| only.is_none_or(|name| name == label(contender).0));
    if all.is_empty() {
        return Err(format!("the contenders of this race are {}", names.join(", ")).into());
    }
    Ok(all)
}

fn difference(own: &Report, expected: &Report) -> Option<String> {
    let agents = own.states.len().max(expected.states.len());
    match (0..agents).find(|&agent| own.states.get(agent) != expected.states.get(agent)) {
        Some(agent) => {
            let [own, expected] =
                [own, expected].map(|it| *it.states.get(agent).unwrap_or(&"gone"));
            Some(format!("agent {agent} is {own}, not {expected}"))
        }
        None => {
            (own != expected).then(|| format!("{} lines logged, not {}", own.logs, expected.logs))
        }
    }
}

pub fn print_row(name: &str, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    let cells: String = cells.into_iter().map(|cell| format!("{:>16}", cell.as_ref())).collect();
    println!("  {name:<36}{cells}");
}

pub fn print_figures(name: &str, figures: impl IntoIterator<Item = f64>) {
    let decimals = |figure: f64| if figure < 1.0 { 3 } else { 2 };
    print_row(name, figures.into_iter().map(|figure| format!("{figure:.*}", decimals(figure))));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number that the game leaves alone.
    impl World for u32 {
        fn advance(&mut self, _tick: usize) {}

        fn agents(&self) -> usize {
            1
        }
    }

    /// Adds to the world on each tick, and stays in one state.
    struct Adder(u32, &'static str);

    impl Contender<u32> for Adder {
        fn tick(&mut self, world: &mut u32) -> Outcome<()> {
            *world += self.0;
            Ok(())
        }

        fn report(&self) -> Report<'_> {
            Report { states: vec![self.1], logs: 0 }
        }
    }

    fn complaint(rival: Adder) -> Outcome<Option<String>> {
        let race = Race::new("Sums".to_owned(), 0, 3).with(BY_HAND, |_| Ok(Adder(1, "Up")))?;
        let outcome = race.with(("rival", "Rival"), |_| Ok(rival))?.run(None);
        Ok(outcome.err().map(|error| error.to_string()))
    }

    #[test]
    fn another_state_or_world_ends_the_race() -> Outcome<()> {
        assert_eq!(complaint(Adder(1, "Up"))?, None);
        let (state, world) = (complaint(Adder(1, "Down"))?, complaint(Adder(2, "Up"))?);
        assert_eq!(state.as_deref(), Some("Sums, tick 0, Rival: agent 0 is Down, not Up"));
        assert_eq!(world.as_deref(), Some("Sums, tick 0, Rival: its world differs"));
        Ok(())
    }
}
