//! Going back in a recording, and making mocks of one of its ticks.

use std::sync::Arc;

use gatewright_runtime::Object;
use gatewright_runtime::record::reel::RecordedTick;
use gatewright_sim::timeline::{SharedReel, Timeline};
use gatewright_sim::{EventKind, Play, Playable};

use super::yard::{Game, project};
use super::{blank_play, export_of, ticks_of};

fn timeline(ticks: impl IntoIterator<Item = RecordedTick>) -> (Timeline, SharedReel) {
    let reel = SharedReel::default();
    ticks.into_iter().for_each(|tick| reel.lock().push(tick));
    (Timeline::of_recording(reel.clone(), blank_play(&project(&[]))), reel)
}

fn take_all_in(timeline: &mut Timeline) {
    while timeline.take_in(false).expect("whole ticks").is_some() {}
}

/// How far the player has walked, which is the number of the tick.
fn walked(play: &Play) -> f32 {
    play.scene().objects["Player"].position.x
}

#[test]
fn every_tick_can_be_gone_back_to_in_any_order() {
    let (mut timeline, _) = timeline(ticks_of(&Game::recording(40).play(700).finish()));
    take_all_in(&mut timeline);
    for tick in [699, 1, 350, 349, 698, 10, 600] {
        let play = timeline.seek(tick).expect("it has the tick");
        assert_eq!((play.tick(), walked(&play)), (Some(tick), tick as f32));
    }
}

#[test]
fn a_tick_in_a_gap_stands_for_the_last_before() {
    let ticks = ticks_of(&Game::recording(5).play(60).finish());
    let (mut timeline, _) =
        timeline(ticks.into_iter().filter(|it| !(14..33).contains(&it.number())));
    take_all_in(&mut timeline);
    // Ticks 33 to 39 have no snapshot to start from.
    let found = [13, 20, 39, 40, 59].map(|tick| timeline.seek(tick).map(|it| walked(&it)));
    assert_eq!(found, [13.0, 13.0, 13.0, 40.0, 59.0].map(Some));
}

#[test]
fn the_timeline_starts_where_a_trimmed_reel_does() {
    let mut ticks = ticks_of(&Game::recording(10).play(101).finish());
    let last = ticks.pop().expect("it has ticks");
    let second_half = ticks[50..].iter().map(RecordedTick::byte_count).sum();
    let (mut timeline, reel) = timeline(ticks);
    take_all_in(&mut timeline);
    assert!(reel.trim(second_half).expect("it can be cut"));
    reel.lock().push(last);
    take_all_in(&mut timeline);
    assert_eq!((timeline.start(), timeline.end()), (50, 100));
    assert_eq!(timeline.seek(3).map(|it| walked(&it)), Some(50.0));
}

/// The states that are entered on the first tick after a moment, in its mocks.
fn next_in_mocks(game: &mut Game, change: impl FnOnce(&mut Play)) -> Vec<String> {
    let (mut timeline, _) = timeline(ticks_of(&game.finish()));
    take_all_in(&mut timeline);
    let mut project = project(&[]);
    let moment = timeline.head().expect("a tick").as_mocks(&project, Some("Guard 1"));
    Arc::make_mut(&mut project).scenes.add("Moment", Arc::new(moment.scene.clone()));
    let playable = Playable::new(&export_of(&project), &project, &Arc::new(project.catalog()));
    let mut play =
        Play::resume(&playable.expect("it loads"), "Moment", &moment).expect("it resumes");
    change(&mut play);
    let entries = play.step(&[]).into_iter().filter(|it| it.event == EventKind::Enter);
    entries.map(|it| format!("{} {}", it.object, it.name)).collect()
}

#[test]
fn mocks_of_a_moment_have_its_states_and_positions() {
    let widen = |play: &mut Play| play.set_variable("Range", &20.5.into()).expect("it fits");
    // At tick 20 the first guard chases already, and the second is 20 m away.
    assert_eq!(next_in_mocks(Game::recording(3).play(21), |_| {}), [""; 0]);
    assert_eq!(next_in_mocks(Game::recording(3).play(21), widen), ["Guard 2 Chase"]);
}

#[test]
fn a_ray_that_the_game_blocked_stays_blocked_in_the_mocks() {
    let mut game = Game::recording(1);
    game.logic.watch(Object(1), true);
    game.yard.is_foggy = true;
    assert_eq!(next_in_mocks(game.play(17), |_| {}), [""; 0]);
}
