//! Times the stealth guard through Rust, C, C# and Bevy, and checks that all make the same moves.
//!
//! `run` in this crate's folder builds the contenders and starts this. The arguments are `--check`
//! to leave out the timing, the export, and then `LABEL=COMMAND` for each other program.

#[cfg(feature = "bevy")]
mod in_bevy;
mod in_process;
mod in_rust;
mod race;
mod yard;

use race::Entrant;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1).peekable();
    let is_check = arguments.next_if_eq("--check").is_some();
    let path = arguments.next().ok_or("name the export of projects/stealth-guard.ron")?;
    let export = gatewright_runtime::Export::from_ron(&std::fs::read_to_string(&path)?)?;

    let mut entrants = vec![Entrant::new("Rust", in_rust::InRust::new(export.clone()))];
    for argument in arguments {
        let (label, command) = argument.split_once('=').ok_or("expected LABEL=COMMAND")?;
        entrants.push(Entrant::new(label, in_process::InProcess::start(command, &path)?));
    }
    #[cfg(feature = "bevy")]
    entrants.push(Entrant::new("Bevy", in_bevy::InBevy::new(export)));

    if is_check { race::check(&mut entrants) } else { race::report(&mut entrants) }
}
