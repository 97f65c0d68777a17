//! The editor while it shows a running game.

use std::path::Path;
use std::time::Duration;

use gatewright_runtime::link::LinkAddress;

use crate::measure::megabytes;
use crate::rounds::{in_turns, report};
use crate::window::{Window, name};
use crate::yard::Game;

const TICK: Duration = Duration::from_nanos(16_666_667);
const MINUTE: usize = 3_600;

/// Each frame takes one tick in, so 16.7 ms is full speed.
pub fn run(project: &Path) {
    println!("A running game: 100 stealth guards, then 1,000");
    let pairs = &mut [100, 1_000].map(|guards| connected(project, guards));
    report("Frame, with the Timeline open", in_turns(pairs, 601, frame), "ms", Some(12.0));
    let longest = |pair: &mut _| (0..120).map(|_| frame(pair)).fold(0.0, f64::max);
    report("The longest frame in 2 s", in_turns(pairs, 5, longest), "ms", None);
    let minute = |pair: &mut _| megabytes(|| (0..MINUTE).for_each(|_| _ = frame(pair)));
    report("Memory for a minute more", in_turns(pairs, 1, minute), "MB", None);
}

fn connected(project: &Path, guards: u64) -> (Window, Game) {
    const WAITING: &str = "Waiting for a game at ";
    let mut window = Window::opening(project);
    ["Listen for a game", "Timeline"].into_iter().for_each(|command| window.go(command));
    let socket = name(&window.controls(WAITING, [])[0])[WAITING.len()..].to_owned();
    let address = LinkAddress::new(&socket, "").expect("it is loopback");
    let game = Game::dialling(guards, &window.project().expect("it is open"), address);
    let mut pair = (window, game);
    while pair.0.controls("Running", []).is_empty() {
        frame(&mut pair);
    }
    pair
}

fn frame((window, game): &mut (Window, Game)) -> f64 {
    game.play(1, TICK);
    // The tick passes through the threads of both sides.
    std::thread::sleep(Duration::from_millis(2));
    window.frame([])
}
