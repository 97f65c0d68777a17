//! The memory that the timeline of an hour takes, and what a seek costs early and late in it.
//!
//! The 50 objects are the stealth guard example's intruder, copies of its guards, and what they
//! need to walk their routes. `TIMELINE_MINUTES` gives another length.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gatewright_compiler::compile;
use gatewright_model::Project;
use gatewright_runtime::Vector;
use gatewright_sim::timeline::{KEYFRAME_SPACING, Probe, Timeline};
use gatewright_sim::{Play, Setup};

const OBJECTS: usize = 50;
const TICKS_A_MINUTE: u32 = 3600;
const SEEKS: u32 = 24;

fn crowded_courtyard() -> Result<Play, Box<dyn Error>> {
    let mut project = Project::from_ron(include_str!("../../../projects/stealth-guard.ron"))?;
    let scene = project.scene_mut("Courtyard")?;
    for index in 0..OBJECTS - scene.objects.len() {
        let mut guard = scene.objects[index % 3].clone();
        guard.position.x += index as f32 * 0.1;
        scene.objects.add("Guard", guard);
    }
    let (catalog, project) = (Arc::new(project.catalog()), Arc::new(project));
    let setup = Setup { scene: Some("Courtyard".to_owned()), ..Setup::default() };
    Ok(Play::new(&compile(&project, &catalog).play_export(), &project, &catalog, setup)?)
}

/// The most that the process has held, where the system tells.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000)
}

/// For the first ten seconds of every minute, the user drags something.
fn play_until(end: u32, mut play: Play) -> Timeline {
    let mut timeline = Timeline::new(None);
    timeline.plot(&[Probe::Distance("Player".to_owned(), "Gate guard".to_owned())]);
    for tick in 0..=end {
        timeline.step(&mut play);
        if tick % TICKS_A_MINUTE < 600 {
            let mut scene = play.scene().clone();
            let to = Vector { x: 4.0 + (tick % 600) as f32 / 600.0, y: 0.0, z: 6.0 };
            Arc::make_mut(&mut scene).move_object("Cart", to).ok();
            timeline.change(&mut play, |play| play.set_scene(scene));
        }
    }
    timeline
}

/// To a tick of the last minute but one, of which only the keyframes are kept.
fn time_seek(timeline: &mut Timeline, turn: u32) -> Duration {
    let tick = timeline.end() - 2 * TICKS_A_MINUTE + turn * (KEYFRAME_SPACING / 2 + 7);
    let start = Instant::now();
    black_box(timeline.seek(tick));
    start.elapsed()
}

/// A frame of a drag backwards through the run's first minute.
fn time_drag(timeline: &mut Timeline) -> Duration {
    let start = Instant::now();
    (0..TICKS_A_MINUTE).rev().step_by(7).for_each(|tick| drop(black_box(timeline.approach(tick))));
    start.elapsed() / TICKS_A_MINUTE.div_ceil(7)
}

fn main() -> Result<(), Box<dyn Error>> {
    let minutes = std::env::var("TIMELINE_MINUTES").map_or(Ok(60), |it| it.parse::<u32>())?.max(2);
    let play = crowded_courtyard()?;
    let mut long = play_until(minutes * TICKS_A_MINUTE, play.clone());
    match peak_megabytes() {
        Some(peak) => println!("{minutes} minutes, {OBJECTS} objects: {peak} MB at the peak"),
        None => println!("This system does not tell its memory."),
    }
    let mut short = play_until(2 * TICKS_A_MINUTE, play);
    let (mut early, mut late) = (Duration::ZERO, Duration::ZERO);
    for turn in 0..SEEKS {
        early += time_seek(&mut short, turn);
        late += time_seek(&mut long, turn);
    }
    let ratio = late.as_secs_f64() / early.as_secs_f64();
    println!("A seek after {minutes} minutes: {ratio:.2} times one after 2 ({:?})", early / SEEKS);
    let (frame, seek) = (time_drag(&mut long), late / SEEKS);
    let ratio = frame.as_secs_f64() / seek.as_secs_f64();
    println!("A frame of a drag: {ratio:.2} times a seek ({frame:?})");
    Ok(())
}
