//! What a game's recording holds.

use std::io::{self, Write};
use std::time::Duration;

use gatewright_runtime::record::reel::TickReader;
use gatewright_runtime::{Object, Sort};

use super::yard::{Game, bell, bind, project, wait_until};
use super::{entries, export_of, ticks_of};

fn numbers(recording: &[u8]) -> Vec<u32> {
    ticks_of(recording).iter().map(|it| it.number()).collect()
}

#[test]
fn it_plays_with_no_project_and_no_game() {
    let expected = [
        "0 Guard 1 Patrol",
        "0 Guard 2 Patrol",
        "15 Guard 1 Chase",
        "29 Guard 1 Rest",
        "35 Guard 2 Chase",
    ];
    assert_eq!(entries(&Game::recording(2).play(40).finish()), expected);
}

#[test]
fn one_that_starts_late_has_the_games_tick_numbers_and_states() {
    let mut game = Game::new(1);
    game.play(20).start_recording();
    assert_eq!(entries(&game.play(20).finish()), ["29 Guard 1 Rest"]);
}

#[test]
fn it_holds_variables_signals_reloads_and_restores() {
    let mut game = Game::recording(4);
    let program = game.play(3).logic.program().clone();
    let (range, asleep) = (program.variable("Range"), program.object_variable("Asleep"));
    game.logic.variables_mut().set(range.expect("it has it"), 7.5).expect("it fits");
    game.logic
        .variables_mut()
        .set_for(Object(2), asleep.expect("it has it"), true)
        .expect("it fits");
    let saved = game.play(14).logic.save();
    let edited = bind(&export_of(&project(&[("8.5", "3.5")])));
    game.logic.reload(&mut game.yard, edited, |_, _| {});
    game.play(23).logic.signals_mut().send(bell(4));
    game.play(5).logic.restore(&saved).expect("its own save");
    let third = game.logic.find(Object(3), Sort::Machine, "Guard").expect("it runs");
    game.logic.detach(third);

    let expected = ["13 Guard 1 Chase", "24 Guard 1 Rest", "40 Guard 4 Rest", "45 Guard 1 Rest"];
    assert_eq!(entries(&game.play(20).finish())[4..], expected);
    assert_eq!(game.entries[4..], expected);
}

#[test]
fn a_game_that_never_closes_its_file_loses_only_the_last_second() {
    let mut game = Game::recording(1);
    game.play(35);
    wait_until(|| numbers(&game.file()).len() >= 30);
    assert_eq!(entries(&game.file()), game.entries);
}

#[test]
fn a_file_that_is_cut_anywhere_plays_its_whole_ticks() {
    let whole = Game::recording(1).play(17).finish();
    let (all, mut counts) = (ticks_of(&whole), Vec::new());
    for length in 10..=whole.len() {
        let ticks = ticks_of(&whole[..length]);
        assert_eq!(ticks, all[..ticks.len()]);
        counts.push(ticks.len());
    }
    counts.dedup();
    assert_eq!(counts, Vec::from_iter(0..=17));

    let mut reader = TickReader::new(&whole[..whole.len() - 1]).expect("it starts well");
    while reader.read().expect("whole ticks").is_some() {}
    assert!(reader.is_cut_short());
}

#[test]
fn memory_keeps_the_time_that_was_asked_for_and_under_two_seconds_more() {
    let mut game = Game::new(5);
    game.logic.keep_recent(Duration::from_secs(3), usize::MAX).expect("it starts");
    let recent = game.play(95).recent();
    assert_eq!(numbers(&recent), Vec::from_iter(60..95));
    assert_eq!(entries(&recent), ["69 Guard 3 Rest", "75 Guard 4 Chase", "89 Guard 4 Rest"]);
    assert_eq!(numbers(&game.play(20).recent()), Vec::from_iter(80..115));
}

#[test]
fn memory_keeps_no_more_bytes_than_it_may() {
    const LIMIT: usize = 40_000;
    let mut game = Game::new(20);
    game.logic.keep_recent(Duration::MAX, LIMIT).expect("it starts");
    let ticks = ticks_of(&game.play(2_000).recent());
    // The first has the export too.
    let bytes: usize = ticks[1..].iter().map(|it| it.byte_count()).sum();
    assert!((LIMIT / 2..=LIMIT).contains(&bytes), "{bytes}");
    assert_eq!(ticks.last().map(|it| it.number()), Some(1_999));
}

#[test]
fn nothing_is_saved_where_nothing_is_kept() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("bug.gwrec");
    let refusal = Game::new(1).play(3).logic.save_recent(&path).expect_err("nothing is kept");
    assert!(refusal.to_string() == "no ticks have been kept" && !path.exists());
}

#[test]
fn a_full_disk_is_told_and_does_not_stop_the_game() {
    struct Disk(usize);
    impl Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut game = Game::new(1);
    game.logic.record_into(Disk(100)).expect("the start fits");
    assert_eq!(game.play(400).entries, Game::new(1).play(400).entries);
    assert_eq!(
        game.logic.stop_recording().map_err(|it| it.kind()),
        Err(io::ErrorKind::StorageFull)
    );
}
