//! Whole frames of the editor, at rest and after an edit.

use std::path::Path;

use egui::accesskit::Node;
use egui::{Event, Key, Modifiers, Pos2, vec2};

use crate::rounds::{in_turns, report};
use crate::window::{Window, button, key, middle, name};

const FRAMES: usize = 201;
const EDITS: usize = 9;
const STALLS: usize = 3;
const STATES_IN_VIEW: usize = 30;

pub fn run(paths: [&Path; 2]) {
    println!("Frames: 5,000 rows, then 50,000");
    let windows = &mut paths.map(Window::opening);
    // Scenarios that have been run are run again after each edit.
    windows.iter_mut().for_each(|window| window.go("Run all"));
    windows.iter_mut().for_each(|window| window.go("Frame all"));
    let whole = in_turns(windows, FRAMES, |window| window.frame([]))[1];

    windows.iter_mut().for_each(zoom_in);
    let close = frame(windows, "Frame, 30 states in view");
    windows.iter_mut().for_each(select_arrow);
    frame(windows, "Frame, a transition selected");
    let after_transition = edit(windows, "Edit of a transition's row");

    windows.iter_mut().for_each(|window| window.go("List 1"));
    let list = frame(windows, "Frame, a list open");
    let after_list = edit(windows, "Edit of a list's row");

    windows.iter_mut().for_each(|window| window.go("Brain"));
    let moved = in_turns(windows, STALLS, move_state);
    let start = in_turns(windows, 1, |window| play_or_pause(window).max(window.settle()));
    frame(windows, "Frame, playing");
    windows.iter_mut().for_each(|window| _ = play_or_pause(window));
    windows.iter_mut().for_each(select_arrow);
    let during_run = in_turns(windows, STALLS, |window| invert(window).max(window.settle()));

    println!(
        "The longest frame of what redoes a whole machine or project: 5,000 rows, then 50,000"
    );
    report("Dropping a state that was dragged", moved, "ms", None);
    report("Starting to play", start, "ms", None);
    report("Edit of a row during a run", during_run, "ms", None);

    println!("50,000 rows: 30 states in view, then all 5,000");
    report("Frame", [close[1], whole], "ms", Some(40.0));
    println!("A frame at rest, then the longest while an edit is analysed and tested");
    for (size, rows) in ["5,000", "50,000"].into_iter().enumerate() {
        report(&format!("A list, {rows} rows"), [list[size], after_list[size]], "ms", None);
        let times = [close[size], after_transition[size]];
        report(&format!("A transition, {rows} rows"), times, "ms", None);
    }
}

/// Each frame runs one tick, so 16.7 ms is full speed.
pub fn crowd(paths: [&Path; 2]) {
    println!("Playing: 50 stealth guards, then 500");
    let windows = &mut paths.map(Window::opening);
    windows.iter_mut().for_each(|window| _ = play_or_pause(window));
    for (what, open) in
        [("Frame, their list open", "Detects player"), ("Frame, their machine open", "Guard")]
    {
        windows.iter_mut().for_each(|window| window.go(open));
        report(what, in_turns(windows, FRAMES, |window| window.frame([])), "ms", Some(12.0));
    }
}

fn play_or_pause(window: &mut Window) -> f64 {
    window.frame([key(Modifiers::NONE, Key::F5)])
}

fn frame(windows: &mut [Window; 2], what: &str) -> [f64; 2] {
    let times = in_turns(windows, FRAMES, |window| window.frame([]));
    report(what, times, "ms", Some(1.5));
    times
}

fn zoom_in(window: &mut Window) {
    let canvas = window.place_of("Graph");
    window.frame([Event::PointerMoved(canvas)]);
    window.frame([]);
    window.frame([Event::Zoom(1000.0)]);
    let is_enough = |_| window.controls("State S", [Event::Zoom(0.98)]).len() >= STATES_IN_VIEW;
    assert!((0..200).any(is_enough), "zooming out shows more states");
    window.settle();
}

/// Selects the arrow nearest to the middle among those that use a list.
fn select_arrow(window: &mut Window) {
    let (canvas, arrows) = (window.place_of("Graph"), window.controls("Arrow S", []));
    let uses_list = |arrow: &&Node| arrow.value().is_some_and(|label| label.contains("List"));
    let place = nearest(canvas, arrows.iter().filter(uses_list));
    press(window, place);
    window.frame([button(place, false)]);
    window.settle();
}

fn press(window: &mut Window, place: Pos2) {
    window.frame([Event::PointerMoved(place)]);
    window.frame([button(place, true)]);
}

fn invert(window: &mut Window) -> f64 {
    let place = window.place_of("Invert row 1");
    press(window, place);
    window.frame([button(place, false)])
}

/// Returns the time of the frame that makes the edit, and of the next, which shows it.
fn move_state(window: &mut Window) -> f64 {
    let (canvas, states) = (window.place_of("Graph"), window.controls("State S", []));
    let (from, before) = (nearest(canvas, states.iter()), window.project());
    let to = from + vec2(0.0, 24.0);
    press(window, from);
    window.frame([Event::PointerMoved(to)]);
    window.frame([]);
    let time = window.frame([button(to, false)]) + window.frame([]);
    assert!(window.project() != before, "the state has moved");
    time.max(window.settle())
}

fn nearest<'a>(place: Pos2, controls: impl Iterator<Item = &'a Node>) -> Pos2 {
    controls.map(middle).min_by_key(|it| it.distance(place) as u32).expect("some are in view")
}

/// Inverts the first row again and again. Returns the longest of the frames that follow an edit.
fn edit(windows: &mut [Window; 2], what: &str) -> [f64; 2] {
    windows.iter_mut().for_each(require_result_at_once);
    let mut editors = windows.each_mut().map(|window| (window, 0.0_f64));
    let times = in_turns(&mut editors, EDITS, |(window, longest)| {
        let time = invert(window);
        *longest = longest.max(window.settle());
        time
    });
    report(what, times, "ms", Some(2.0));
    editors.map(|(_, longest)| longest)
}

/// The frame of the click is all that is timed, so it has to show the new result.
fn require_result_at_once(window: &mut Window) {
    let (place, before) = (window.place_of("Invert row 1"), window.controls("Result:", []));
    press(window, place);
    let after = window.controls("Result:", [button(place, false)]);
    assert!(name(&before[0]).starts_with("Result: true"), "{}", name(&before[0]));
    assert!(name(&after[0]).starts_with("Result: false"), "{}", name(&after[0]));
    window.settle();
}
