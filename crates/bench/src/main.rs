//! Times the runtime beside its peers, and prints ratios:
//! `cargo run --release -p gatewright-bench --example race -- [RACE [CONTENDER]]`.
//!
//! Contenders take turns in one process, and have to agree on every state and position.

mod projects;
mod races;
mod scripted;

use projects::export;
use races::Outcome;
use races::crowd::{list, machine};
use races::guard::{self, yard::Plot};

fn main() -> Outcome<()> {
    let (name, only) = (std::env::args().nth(1), std::env::args().nth(2));
    let wants = |race: &str| name.as_deref().is_none_or(|name| race.starts_with(name));
    let only = only.as_deref();
    for (race, plot) in [("guard-calm", Plot::Calm), ("guard-raid", Plot::Raid)] {
        if wants(race) {
            let export = export(projects::GUARD)?;
            guard::race::<false>(&export, 1_000, plot)?.run(only)?.print_times();
            if only.is_none() {
                guard::race::<true>(&export, 1_000, plot)?.run(None)?.print_counts();
                guard::race::<false>(&export, 10_000, plot)?.run(None)?.print_times();
            }
        }
    }
    let crowd = export(projects::CROWD)?;
    if wants("list") {
        scripted::list::join(list::race(&crowd, 10_000, 100)?)?.run(only)?.print_times();
    }
    if wants("machine") {
        machine::race(&crowd, &machine::DECIDING, 100_000)?.run(only)?.print_times();
        machine::race(&crowd, &machine::ACTING, 10_000)?.run(only)?.print_times();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contenders_agree() -> Outcome<()> {
        let (guard, crowd) = (export(projects::GUARD)?, export(projects::CROWD)?);
        assert_eq!(guard::race::<false>(&guard, 5, Plot::Calm)?.run(None)?.visited(), ["Patrol"]);
        let raid = guard::race::<false>(&guard, 20, Plot::Raid)?.run(None)?;
        assert_eq!(raid.visited(), ["Chase/Confront", "Chase/Run", "Patrol", "Search"]);
        scripted::list::join(list::race(&crowd, 500, 2)?)?.run(None)?;
        machine::race(&crowd, &machine::DECIDING, 100)?.run(None)?;
        machine::race(&crowd, &machine::ACTING, 100)?.run(None)?;
        Ok(())
    }
}
