//! Recordings and messages that have been changed at random.

use std::sync::Arc;

use gatewright_conformance::replay;
use gatewright_runtime::Object;
use gatewright_runtime::link::protocol::{self, Breakpoint, Command};
use gatewright_runtime::record::frame::{Frame, FrameReader, Kind, write_signature};
use gatewright_runtime::record::reel::TickReader;
use gatewright_runtime::record::{RecordError, TICK_BYTES};
use gatewright_sim::Comparison;

use super::yard::{Game, bell, project};
use super::{blank_play, export_of};

fn sample() -> Vec<u8> {
    let mut game = Game::new(2);
    game.logic.watch(Object(1), true);
    game.play(12).start_recording();
    let saved = game.play(5).logic.save();
    game.logic.signals_mut().send(bell(2));
    game.play(3).logic.restore(&saved).expect("its own save");
    game.play(5).finish()
}

fn frames_of(recording: &[u8]) -> Vec<Frame> {
    let mut reader = FrameReader::of_file(recording).expect("a recording");
    std::iter::from_fn(|| reader.read().expect("whole frames")).collect()
}

fn file_of(frames: &[Frame]) -> Vec<u8> {
    let mut file = Vec::new();
    write_signature(&mut file).expect("a vector takes all");
    frames.iter().for_each(|it| it.write_to(&mut file).expect("a vector takes all"));
    file
}

fn mutate(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let place = random.usize(..bytes.len());
    match random.u8(..4) {
        0 => _ = bytes.remove(place),
        1 => bytes.insert(place, random.u8(..)),
        2 => _ = bytes.splice(place..place, [0xff; 4]),
        _ => bytes[place] ^= random.u8(1..),
    }
}

#[test]
fn a_changed_byte_is_refused_with_its_cause() {
    let (sample, mut random) = (sample(), fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let (mut bytes, place) = (sample.clone(), random.usize(..sample.len()));
        bytes[place] ^= random.u8(1..);
        let cause = replay(&bytes).expect_err("it is refused").to_string();
        let expected = match place {
            0..8 => "this is not a Gatewright recording",
            8..10 => "and this release reads version 1",
            _ => "does not match its checksum",
        };
        assert!(cause.ends_with(expected), "byte {place}: {cause}");
    }
}

/// Checksums stop accidents, but not a faulty writer.
#[test]
fn damage_behind_good_checksums_is_refused_or_plays_without_a_panic() {
    let (sample, project) = (frames_of(&sample()), project(&[]));
    let (blank, export, catalog) =
        (blank_play(&project), export_of(&project), Arc::new(project.catalog()));
    let mut refusals = 0;
    for seed in 0..400 {
        let (mut frames, mut random) = (sample.clone(), fastrand::Rng::with_seed(seed));
        let (place, other) = (random.usize(..frames.len()), random.usize(..frames.len()));
        let (Frame { kind, tick, .. }, mut bytes) =
            (frames[place].clone(), frames[place].bytes().expect("whole"));
        match random.u8(..10) {
            0 => frames.swap(place, other),
            1 => _ = frames.remove(place),
            _ => {
                (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
                frames[place] = Frame::new(kind, tick, &bytes).expect("it is small");
            }
        }
        let (file, mut play) = (file_of(&frames), blank.clone());
        let mut comparison = Comparison::new(export.clone(), &project, &catalog).expect("it loads");
        let mut play_all = || -> Result<(), RecordError> {
            let mut reader = TickReader::new(&file[..])?;
            while let Some(tick) = reader.read()? {
                play.replay(&tick)?;
                comparison.take(&tick)?;
            }
            Ok(())
        };
        if let Err(cause) = play_all() {
            assert!(cause.to_string().starts_with("it is damaged: at tick"), "{seed}: {cause}");
            refusals += 1;
        }
    }
    assert!(refusals > 100, "only {refusals}");
}

#[test]
fn a_changed_message_is_never_taken_for_another() {
    let commands = [
        Command::Pause,
        Command::Watch(vec![Object(1), Object(2)]),
        Command::Breakpoints(vec![Breakpoint::Enter("Guard".into(), "Chase".into())]),
        Command::Signal((&bell(2)).into()),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for command in commands.iter().cycle().take(2_000) {
        let mut bytes = Vec::new();
        protocol::message(command).expect("it is small").write_to(&mut bytes).expect("a vector");
        mutate(&mut bytes, &mut random);
        if let Ok(Some(frame)) = FrameReader::new(&bytes[..]).read() {
            assert_eq!(frame.decode::<Command>().ok().as_ref(), Some(command));
        }
    }
}

#[test]
fn an_oversized_part_is_refused_from_its_header_alone() {
    let mut file = file_of(&[]);
    // The kind, the tick, the size, the body's length and its checksum.
    let header = [Kind::Tick as u32, 0, u32::MAX, u32::MAX, 0].map(u32::to_le_bytes);
    file.extend(header.as_flattened());
    file.extend(crc32fast::hash(header.as_flattened()).to_le_bytes());
    let cause = replay(&file).expect_err("it is refused").to_string();
    assert_eq!(
        cause,
        format!("it has a part of {} bytes, and the limit is {TICK_BYTES}", u32::MAX)
    );
}
