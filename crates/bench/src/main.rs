//! Times the runtime beside hand-written Rust and its peers:
//! `cargo run --release -p gatewright-bench --example race -- [RACE [CONTENDER]]`.
//!
//! Contenders take turns in one process, and have to agree on every state and position.
//!
//! `RACE` is one of [`RACES`], or the start of some, such as `guard`. `CONTENDER`, such as `hand`,
//! `logic`, `program` or `lua`, runs alone and at one size. That is for a profiler, which finds all
//! that is timed under `timed_turn`.

mod memory;
mod projects;
mod races;
mod scripted;

use std::process::ExitCode;

use projects::export;
use races::crowd::{list, machine};
use races::guard::yard::Plot;
use races::guard::{self, senses};
use races::harness::{Race, World};
use races::rooms::boss::BossFight;
use races::rooms::trap::TrapRoom;
use races::rooms::{self, Example, Rooms};
use races::scaling::{roster, signals};
use races::{Outcome, companion};
use scripted::lua::{self, Scripted};

/// The name of the one contender that is to run, if any.
type Only<'a> = Option<&'a str>;
type Run = fn(Only) -> Outcome<()>;

const RACES: [(&str, Run); 11] = [
    ("guard-calm", |only| race_guards(Plot::Calm, only)),
    ("guard-raid", |only| race_guards(Plot::Raid, only)),
    ("guard-memory", measure_guards),
    ("boss", |only| race_rooms::<BossFight>(projects::BOSS, only)),
    ("trap", |only| race_rooms::<TrapRoom>(projects::TRAP, only)),
    ("companion", race_companions),
    ("senses", race_senses),
    ("list", race_list),
    ("machine", race_machines),
    ("signals", |only| signals::race([100, 10_000], only)),
    ("roster", |only| roster::race(&export(projects::GUARD)?, [1_000, 10_000], only)),
];

fn main() -> ExitCode {
    let (name, only) = (std::env::args().nth(1).unwrap_or_default(), std::env::args().nth(2));
    if let Err(error) = run(&name, only.as_deref()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(name: &str, only: Only) -> Outcome<()> {
    let mut chosen = RACES.iter().filter(|(race, _)| race.starts_with(name)).peekable();
    if chosen.peek().is_none() {
        return Err(format!("the races are {}", RACES.map(|(race, _)| race).join(", ")).into());
    }
    chosen.try_for_each(|(_, run)| run(only))
}

/// Runs a race, and then the same in a world that counts questions.
fn time_and_count(timed: Race<impl World>, counted: Race<impl World>, only: Only) -> Outcome<()> {
    timed.run(only)?.print_times();
    if only.is_none() {
        counted.run(None)?.print_counts();
    }
    Ok(())
}

fn race_guards(plot: Plot, only: Only) -> Outcome<()> {
    let export = export(projects::GUARD)?;
    let timed = |guards| lua::join(guard::race::<false>(&export, guards, plot)?);
    time_and_count(timed(1_000)?, guard::race::<true>(&export, 1_000, plot)?, only)?;
    if only.is_none() {
        timed(10_000)?.run(None)?.print_times();
    }
    Ok(())
}

fn measure_guards(only: Only) -> Outcome<()> {
    // It has nothing for a profiler.
    if only.is_some() { Ok(()) } else { memory::print(&export(projects::GUARD)?, 1_000) }
}

fn race_rooms<E: Example>(project: &str, only: Only) -> Outcome<()>
where
    Rooms<E, false>: Scripted,
{
    let export = export(project)?;
    let timed = lua::join(rooms::race::<E, false>(&export, 1_000)?)?;
    time_and_count(timed, rooms::race::<E, true>(&export, 1_000)?, only)
}

fn race_companions(only: Only) -> Outcome<()> {
    let export = export(projects::COMPANION)?;
    let timed = companion::race::<false>(&export, 200)?;
    time_and_count(timed, companion::race::<true>(&export, 200)?, only)
}

fn race_senses(only: Only) -> Outcome<()> {
    let export = export(projects::SENSES)?;
    let timed = senses::race::<false>(&export, 10_000, 100)?;
    time_and_count(timed, senses::race::<true>(&export, 10_000, 100)?, only)
}

fn race_list(only: Only) -> Outcome<()> {
    let race = list::race(&export(projects::CROWD)?, 10_000, 100)?;
    scripted::list::join(race)?.run(only)?.print_times();
    Ok(())
}

fn race_machines(only: Only) -> Outcome<()> {
    let export = export(projects::CROWD)?;
    machine::race(&export, &machine::DECIDING, 100_000)?.run(only)?.print_times();
    machine::race(&export, &machine::ACTING, 10_000)?.run(only)?.print_times();
    Ok(())
}

#[cfg(test)]
mod the_contenders_agree {
    use super::*;
    use crate::races::guard::by_hand;
    use crate::races::rooms::{boss, trap};

    /// Agreement says little unless the agents have been through all their states.
    fn check(race: Race<impl World>, states: &[&str]) -> Outcome<()> {
        let mut states = states.to_vec();
        states.sort_unstable();
        assert_eq!(race.run(None)?.visited(), states);
        Ok(())
    }

    #[test]
    fn on_guards() -> Outcome<()> {
        let export = export(projects::GUARD)?;
        check(lua::join(guard::race(&export, 3, Plot::Calm)?)?, &["Patrol"])?;
        check(lua::join(guard::race(&export, 12, Plot::Raid)?)?, &by_hand::STATES)
    }

    #[test]
    fn on_bosses() -> Outcome<()> {
        let race = rooms::race::<BossFight, false>(&export(projects::BOSS)?, 10)?;
        check(lua::join(race)?, &boss::STATES)
    }

    #[test]
    fn on_traps() -> Outcome<()> {
        let race = rooms::race::<TrapRoom, false>(&export(projects::TRAP)?, 5)?;
        check(lua::join(race)?, &trap::STATES)
    }

    #[test]
    fn on_companions() -> Outcome<()> {
        let race = companion::race::<false>(&export(projects::COMPANION)?, 20)?;
        check(race, &companion::by_hand::STATES)
    }

    #[test]
    fn on_lists() -> Outcome<()> {
        check(senses::race::<true>(&export(projects::SENSES)?, 200, 10)?, &["true", "false"])?;
        let race = list::race(&export(projects::CROWD)?, 500, 2)?;
        check(scripted::list::join(race)?, &["true", "false"])
    }

    #[test]
    fn on_machines() -> Outcome<()> {
        let export = export(projects::CROWD)?;
        for variant in [machine::DECIDING, machine::ACTING] {
            check(machine::race(&export, &variant, 100)?, &variant.paths)?;
        }
        Ok(())
    }

    /// These check their own counts of signals and guards.
    #[test]
    fn at_both_sizes() -> Outcome<()> {
        signals::race([10, 50], None)?;
        roster::race(&export(projects::GUARD)?, [20, 50], None)
    }
}
